scenarios:
  a_pc_starts_with_ten_energy_and_no_class:
    characters:
      ada: {}
    steps:
      - expect: [ada.energy == 10, ada.max_energy == 10, ada.class == none]

  a_condition_lowers_the_maximum_but_never_raises_it:
    conditions:
      weary: {modifiers: {max_energy: {add: -3}}}
      mighty: {modifiers: {max_energy: {add: 5}}}
    actions:
      become: {params: {state: condition}, effect: "give(actor, state, until=new_day)"}
    characters:
      ada: {}
      bram: {}
    steps:
      - do: ada become weary
      - do: ada rest
        expect: [ada.energy == 7]
      - do: bram become mighty
      - do: bram rest
        expect: [bram.energy == 10]
      - do: gm new_day
        expect: [ada.energy == 10]

  npcs_make_no_tests_and_rest_to_where_they_started:
    characters:
      ada: {}
      troll: {npc: true, energy: 6}
    steps:
      - do: troll test difficulty=3
        refused: NPCs make no tests
      - do: ada attack troll bid=10
        expect: [troll.energy == 2]
      - do: gm new_day
        expect: [troll.energy == 2]
      - do: troll rest
        expect: [troll.energy == 6]

  whoever_is_down_only_rests:
    characters:
      ada: {energy: 0}
      mira: {class: wizard, spells: [magic_missile]}
    steps:
      - do: ada attack mira bid=1
        refused: can only rest
      - do: mira attack ada bid=1
        refused: already down
      - do: mira flee ada bid=1
        refused: out of the fight
      - do: mira cast magic_missile ada
        refused: already down
      - do: ada rest hours=3
        refused: at least 4 hours
      - do: ada rest hours=4
        expect:
          - ada.energy == 10
          - not has(ada, down)

  healing_stops_at_the_maximum_and_never_raises_the_dead:
    actions:
      mend: {by: gm, params: {who: character, amount: number}, effect: "heal(who, amount)"}
    characters:
      ada: {energy: 0}
      bram: {energy: 0}
    steps:
      - do: gm mend ada 25
        expect:
          - ada.energy == 10
          - not has(ada, down)
      - do: gm kill bram
      - do: gm mend bram 5
      - do: gm new_day
        expect:
          - bram.energy == 0
          - has(bram, dead)
      - do: bram rest
        refused: dead

  a_new_day_ends_a_charm_and_a_flight_but_no_other_spell:
    characters:
      mira: {class: wizard, spells: [charm]}
      orin: {class: wizard, spells: [mist_form]}
      ada: {}
      troll: {npc: true, energy: 3}
    steps:
      - do: mira cast charm troll
      - do: orin cast mist_form
      - do: ada flee troll bid=3
      - do: gm new_day
        expect:
          - not has(troll, charmed) and not has(mira, active_spell)
          - not has(ada, fled)
          - has(orin, misty) and orin.energy == 10
