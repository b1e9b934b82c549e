scenarios:
  with_energy:
    packs: [energy, fudge]
    mode: fudge
    characters:
      ada: {}
    steps:
      - do: ada test difficulty=risky rolls=1,1,0,-1
        expect: [result.success, result.total == 6]
      - do: ada test difficulty=risky rolls=-1,-1,-1,-1
        expect: [not result.success, ada.energy == 5]

  with_unisystem:
    packs: [unisystem, fudge]
    mode: fudge
    characters:
      raven: {dexterity: 3, stealth: 2}
      guard: {npc: true}
    steps:
      - do: raven resist guard dexterity stealth perception notice rolls=0,0,0,0,1,1,0,0
        expect: [result.success, result.total == 10]
