scenarios:
  equal_regains_higher_costs_one_lower_costs_the_difference:
    characters:
      ada: {energy: 8}
    steps:
      - do: ada test difficulty=risky bid=6
        expect: [result.success, result.total == 6, result.margin == 0, ada.energy == 9]
      - do: ada test difficulty=easy bid=9
        expect: [result.success, result.margin == 6, ada.energy == 8]
      - do: ada test difficulty=deadly bid=6
        expect: [not result.success, result.margin == -3, ada.energy == 5]
      - do: ada test difficulty=10 bid=1
        expect:
          - ada.energy == 0 and has(ada, down)

  a_bid_and_a_ds_have_their_limits:
    characters:
      ada: {energy: 5}
    steps:
      - do: ada test difficulty=5 bid=6
        refused: from 1 to 5
      - do: ada test difficulty=0 bid=1
        refused: from 1 to 10

  the_rickety_bridge_by_the_rule:
    characters:
      ada: {}
    steps:
      - do: ada test difficulty=7 bid=9
        expect: [result.success, ada.energy == 9]

  the_rickety_bridge_by_the_example:
    options: {overbid_loss: difference}
    characters:
      ada: {}
    steps:
      - do: ada test difficulty=7 bid=9
        expect: [result.success, ada.energy == 8]

  advantage_moves_the_number_within_its_limits:
    characters:
      ada: {energy: 5}
    steps:
      - do: ada test difficulty=6 bid=5 advantage=true adjust=+1
        refused: true
      - do: ada test difficulty=1 bid=1 advantage=true adjust=-1
        refused: true
      - do: ada test difficulty=4 bid=3 advantage=true adjust=+1
        expect: [result.total == 4, ada.energy == 6]
      - do: ada test difficulty=4 bid=3 advantage=true
        expect: [result.total == 3, ada.energy == 5]

  advantage_does_not_stack:
    characters:
      bram: {class: fighter}
    steps:
      - do: bram test difficulty=6 bid=4 tags=physical advantage=true adjust=+1 adjust=+1
        expect: [result.total == 5]

  the_gm_is_asked_about_a_feat_when_there_is_no_tag:
    characters:
      bram: {class: fighter}
    steps:
      - do: bram test difficulty=6 bid=5 feat=yes adjust=+1
        expect: [result.total == 6]
      - do: bram test difficulty=6 bid=5 adjust=+1
        expect: [result.total == 5]
      - do: bram test difficulty=6 bid=5 tags=finesse feat=yes adjust=+1
        expect: [result.total == 5]

  a_thief_has_advantage_by_each_tag:
    characters:
      pip: {class: thief}
    steps:
      - do: pip test difficulty=6 bid=5 tags=lockpicking adjust=+1
        expect: [result.success]
      - do: pip test difficulty=6 bid=5 tags=physical,dexterity adjust=+1
        expect: [result.success]
      - do: pip test difficulty=6 bid=5 tags=physical adjust=+1
        expect: [not result.success]

  a_peek_is_spent_until_a_new_day:
    characters:
      pip: {class: thief}
      troll: {npc: true, energy: 4}
    steps:
      - do: pip attack troll bid=5 peek=true
        expect:
          - not has(pip, peeked)
      - do: pip test difficulty=9 peek=true back_out=true
        expect: [not result.success, pip.energy == 10]
      - do: pip rest
      - do: pip test difficulty=4 peek=true bid=4
        refused: today's peek
      - do: gm new_day
      - do: pip test difficulty=4 peek=true bid=4
        expect:
          - result.success and has(pip, peeked)
