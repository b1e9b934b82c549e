# A mode names no ruleset. Its scenarios do, to show each pairing.
scenarios:
  the_rule_of_ten:
    packs: [unisystem, d10]
    mode: d10
    characters:
      raven: {strength: 0}
    steps:
      - do: raven simple_test strength rolls=10,3
        expect: [result.total == 10]
      - do: raven simple_test strength rolls=10,7
        expect: [result.total == 12]
      - do: raven simple_test strength rolls=10,1
        expect: [result.total == 10]
      - do: raven simple_test strength rolls=10,10,8
        expect: [result.total == 18]
      - do: raven simple_test strength rolls=10,10,10,2
        expect: [result.total == 20]

  the_rule_of_one:
    packs: [unisystem, d10]
    mode: d10
    characters:
      raven: {strength: 0}
    steps:
      - do: raven simple_test strength rolls=1,10
        expect: [result.total == 1]
      - do: raven simple_test strength rolls=1,5
        expect: [result.total == 1]
      - do: raven simple_test strength rolls=1,4
        expect: [result.total == -1]
      - do: raven simple_test strength rolls=1,2
        expect: [result.total == -3]
      - do: raven simple_test strength rolls=1,1,7
        expect: [result.total == -5]
      - do: raven simple_test strength rolls=1,1,2
        expect: [result.total == -8]
      - do: raven simple_test strength rolls=1,1,1,7
        expect: [result.total == -10]

  energy_raises_luck_to_one_and_then_adds_advantage:
    packs: [energy, d10]
    mode: d10
    characters:
      ada: {energy: 5}
      troll: {npc: true, energy: 7}
    steps:
      - do: ada test difficulty=3 advantage=true rolls=1,2
        expect: [result.total == 2, ada.energy == 4]
      - do: ada test difficulty=deadly advantage=true rolls=10,9
        expect: [result.total == 15, ada.energy == 4]
      - do: ada test difficulty=4 rolls=4
        expect: [result.success, ada.energy == 4]
      - do: troll attack ada rolls=9
        expect: [result.total == 7, troll.energy == 5]
      - do: ada flee troll rolls=8
        expect:
          - has(ada, fled) and ada.energy == 4
