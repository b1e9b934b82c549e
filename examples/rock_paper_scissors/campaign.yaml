campaign:
  name: On Three
  packs: [unisystem, .]  # or energy
  mode: rock_paper_scissors

characters:
  raven: {dexterity: 3, stealth: 2, brawling: 2, weapon: punch}
  guard: {npc: true, notice: 1, weapon: bat}
