campaign:
  name: Paying for It Later
  packs: [unisystem, .]  # or energy
  mode: tokens

characters:
  raven: {dexterity: 3, stealth: 2, brawling: 2, weapon: punch}
  guard: {npc: true, notice: 1, weapon: bat}
