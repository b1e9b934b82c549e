scenarios:
  with_energy:
    packs: [energy, dice_pool]
    mode: dice_pool
    characters:
      ada: {energy: 3}
    steps:
      - do: ada test difficulty=easy rolls=1,4,2
        expect: [result.success, not result.critical]
      - do: ada test difficulty=risky rolls=1,4,2
        expect: [not result.success, ada.energy == 2]

  with_unisystem:
    packs: [unisystem, dice_pool]
    mode: dice_pool
    characters:
      raven: {stealth: 2}
      guard: {npc: true}
    steps:
      - do: raven task dexterity stealth rolls=6,1,6,3
        expect: [result.critical, result.total == 13]
      - do: raven resist guard dexterity stealth perception notice raven.rolls=5,1,1,1 guard.rolls=5,2
        expect: [not result.success]
