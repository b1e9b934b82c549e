scenarios:
  with_energy:
    packs: [energy, two_d6]
    mode: two_d6
    characters:
      ada: {energy: 8}
    steps:
      - do: ada test difficulty=risky rolls=3,3
        expect: [result.success, result.grade == at_a_price, ada.prices_owed == 1]
      - do: ada test difficulty=risky rolls=2,3
        expect: [not result.success, result.grade == miss, ada.energy == 6]

  with_unisystem:
    packs: [unisystem, two_d6]
    mode: two_d6
    characters:
      raven: {dexterity: 4, stealth: 2}
      guard: {npc: true}
    steps:
      - do: raven task dexterity stealth rolls=4,5
        expect: [result.grade == full, result.total == 12]
      - do: raven resist guard dexterity stealth perception notice rolls=2,3
        expect: [result.success, result.grade == at_a_price]
