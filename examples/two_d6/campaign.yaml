campaign:
  name: At a Price
  packs: [unisystem, .]  # or energy
  mode: two_d6

characters:
  raven: {dexterity: 3, stealth: 2, brawling: 2, weapon: punch}
  guard: {npc: true, notice: 1, weapon: bat}
