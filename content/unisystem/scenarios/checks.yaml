scenarios:
  attributes_skills_and_life_have_defaults:
    characters:
      raven: {strength: 3}
      ogre: {npc: true, strength: 9, constitution: 8, brawling: 12}
    steps:
      - expect: [raven.willpower == 2, raven.stealth == 0, raven.life == 30, ogre.life == 78]

  the_three_ratings:
    mode: d10
    characters:
      raven: {dexterity: 4, lock_picking: 5}
    steps:
      - do: raven task dexterity lock_picking rolls=3
        expect: [result.total == 12, result.margin == 3, result.twist == "none"]
      - do: raven simple_test dexterity rolls=3
        expect: [result.total == 11]
      - do: raven difficult_test dexterity modifier=1 rolls=3
        expect: [result.total == 8, not result.success]

  levels_of_success:
    mode: d10
    characters:
      raven: {}
    steps:
      - do: raven difficult_test strength rolls=5 modifier=1
        expect: [result.levels == 0]
      - do: raven difficult_test strength rolls=5 modifier=2
        expect: [result.levels == 1]
      - do: raven difficult_test strength rolls=5 modifier=3
        expect: [result.levels == 1]
      - do: raven difficult_test strength rolls=5 modifier=4
        expect: [result.levels == 2]
      - do: raven difficult_test strength rolls=5 modifier=6
        expect: [result.levels == 3]
      - do: raven difficult_test strength rolls=5 modifier=8
        expect: [result.levels == 4]
      - do: raven difficult_test strength rolls=5 modifier=10
        expect: [result.levels == 5]
      - do: raven difficult_test strength rolls=5 modifier=13
        expect: [result.levels == 5]
      - do: raven difficult_test strength rolls=5 modifier=14
        expect: [result.levels == 6]
      - do: raven difficult_test strength rolls=5 modifier=16
        expect: [result.levels == 6]
      - do: raven difficult_test strength rolls=5 modifier=17
        expect: [result.levels == 7]

  with_luck_a_number_stands_for_its_band:
    mode: d10
    characters:
      raven: {}
    steps:
      - do: raven simple_test strength difficulty=2 rolls=5
        expect: [result.total == 14]
      - do: raven simple_test strength difficulty=5 rolls=5
        expect: [result.total == 9]
      - do: raven simple_test strength difficulty=6 rolls=5
        expect: [result.total == 7]
      - do: raven simple_test strength difficulty=very_difficult rolls=5
        expect: [result.total == 5]
      - do: raven simple_test strength difficulty=12 rolls=5
        expect: [result.total == 2]
      - do: raven simple_test strength difficulty=15 rolls=5
        expect: [result.total == -1]
      - do: raven simple_test strength difficulty=16
        refused: from 1 to 15

  a_resisted_action_needs_nine_and_more_than_the_opponent:
    mode: d10
    characters:
      raven: {}
      guard: {npc: true}
    steps:
      - do: raven resist guard dexterity stealth perception notice rolls=7,7
        expect: [not result.success, result.total == 9]
      - do: raven resist guard dexterity stealth perception notice rolls=6,2
        expect: [not result.success]
      - do: raven resist guard dexterity stealth perception notice rolls=7,7 their_modifier=-1
        expect: [result.success]

  with_no_luck_the_rating_must_reach_the_number:
    mode: story
    characters:
      raven: {dexterity: 4, lock_picking: 5}
    steps:
      - do: raven difficult_test dexterity
        expect: [result.success, result.margin == 0, result.levels == 1]
      - do: raven task dexterity lock_picking difficulty=easy
        expect: [result.total == 9, result.margin == 8, result.levels == 5]
      - do: raven task dexterity lock_picking difficulty=heroic modifier=1
        expect: [not result.success, result.margin == -1, result.levels == 0]

  with_no_luck_the_higher_rating_wins:
    mode: story
    characters:
      raven: {stealth: 1}
      guard: {npc: true}
    steps:
      - do: raven resist guard dexterity stealth perception notice
        expect: [result.success, result.total == 3]
      - do: raven resist guard dexterity stealth perception notice their_modifier=1
        expect: [not result.success, result.levels == 0]

  a_ruling_draws_nothing:
    characters:
      raven: {}
      guard: {npc: true}
    steps:
      - do: raven simple_test strength difficulty=impossible ruling=success
        expect: [result.success, result.total == 9, count(raven.deck) == 54]
      - do: raven resist guard dexterity stealth perception notice ruling=failure
        expect: [not result.success, result.total == 0, count(guard.deck) == 54]

  whoever_is_down_makes_no_check:
    characters:
      raven: {}
      guard: {npc: true}
    steps:
      - do: gm hurt raven 30
        expect:
          - raven.life == -4 and has(raven, down)
      - do: raven simple_test strength
        refused: is down
      - do: guard resist raven dexterity stealth perception notice
        refused: is down
      - do: gm heal raven 4
        expect:
          - has(raven, down)
      - do: gm heal raven 100
        expect:
          - raven.life == 26 and not has(raven, down)
      - do: gm kill raven
      - do: gm heal raven 1
        refused: dead

  the_gm_brings_in_an_npc_with_its_own_deck:
    steps:
      - do: gm npc clerk
        expect: [clerk.life == 26, count(clerk.deck) == 54]
