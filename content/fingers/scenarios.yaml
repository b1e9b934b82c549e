# A mode names no ruleset. Its scenarios do, to show each pairing.
scenarios:
  a_pool_for_a_ruleset_that_has_none:
    packs: [unisystem, fingers]
    mode: fingers
    characters:
      raven: {energy: 6}
    steps:
      - do: raven simple_test strength bid=7
        refused: from 1 to 6
      - do: raven simple_test strength bid=5
        expect: [result.total == 9, raven.energy == 7]
      - do: raven simple_test strength bid=7
        expect: [result.total == 11, raven.energy == 6]
      - do: raven simple_test strength ruling=success
        expect: [raven.energy == 6]
      - do: raven difficult_test strength bid=1
        expect: [result.total == 3, raven.energy == 0, raven.standing]
      - do: raven simple_test strength
        expect: [result.total == 4]
      - do: raven rest
        expect: [raven.energy == 10]

  each_pool_goes_by_its_owners_total:
    packs: [unisystem, fingers]
    mode: fingers
    characters:
      raven: {}
      guard: {npc: true}
    steps:
      - do: raven resist guard dexterity stealth perception notice raven.bid=10 guard.bid=4
        expect: [result.success, result.total == 12, raven.energy == 9, guard.energy == 7]

  a_ruleset_with_energy_keeps_its_own_rules:
    packs: [energy, fingers]
    mode: fingers
    options: {overbid_loss: difference}
    characters:
      ada: {}
    steps:
      - do: ada test difficulty=4 bid=7
        expect: [ada.energy == 7]
