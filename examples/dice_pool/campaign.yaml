campaign:
  name: A Fistful of Dice
  packs: [unisystem, .]  # or energy
  mode: dice_pool

characters:
  raven: {dexterity: 3, stealth: 2, brawling: 2, weapon: punch}
  guard: {npc: true, notice: 1, weapon: bat}
