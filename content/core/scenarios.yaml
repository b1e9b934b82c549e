scenarios:
  a_fight_with_no_rules_is_a_draw:
    characters:
      ann: {}
      bob: {npc: true}
    steps:
      - do: gm next
        refused: no fight
      - do: gm fight
      - do: gm fight
        refused: under way
      - do: gm fight_on
        expect: [not fight.on, fight.winner == "draw"]

  the_gm_steers_the_turns:
    characters:
      ann: {}
      bob: {npc: true}
      cal: {}
    steps:
      - do: gm fight order=bob,ann
        expect:
          - fight.order == [bob, ann]
          - side_of(cal) == none
      - do: bob pass
      - do: gm skip
        expect: [fight.round == 2, fight.turn == bob]
      - do: gm end_fight
        expect: [not fight.on]
      - do: gm fight
      - do: gm new_scene
        expect: [not fight.on]
