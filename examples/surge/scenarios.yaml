scenarios:
  with_no_match_it_is_only_damage:
    characters: &characters
      mira: {class: wizard, spells: [surge, mist_form, magic_missile]}
      troll: {npc: true, energy: 10}
      rat: {npc: true, energy: 2}
    steps:
      - do: mira cast surge troll 3 rolls=2,5,1
        expect: [troll.energy == 5]
      - do: mira cast surge troll 5
        refused: from 1 to 4

  the_weakest_falls_asleep:
    characters: *characters
    steps:
      - do: mira cast surge troll 2 rolls=3,3,1
        expect:
          - has(rat, asleep)
      - do: rat attack mira bid=5
        refused: asleep
      - do: gm wait 10
        expect:
          - not has(rat, asleep)

  a_known_spell_goes_off:
    characters: *characters
    steps:
      - do: mira cast surge target=troll dice=2 rolls=1,1,3,2 target=rat
        expect: [rat.energy == 0, mira.energy == 8]
      - do: mira cast surge troll 2 rolls=1,1,4,1
        expect:
          - has(mira, misty)

  the_gm_is_asked:
    characters: *characters
    steps:
      - do: mira cast surge troll 2 rolls=2,2,6 whim="It rains frogs."
        expect: [troll.energy == 8]
