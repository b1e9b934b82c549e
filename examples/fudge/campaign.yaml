campaign:
  name: A Bell Curve
  packs: [unisystem, .]  # or energy
  mode: fudge

characters:
  raven: {dexterity: 3, stealth: 2, brawling: 2, weapon: punch}
  guard: {npc: true, notice: 1, weapon: bat}
