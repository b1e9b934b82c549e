scenarios:
  a_toad_has_a_toads_sheet:
    characters: &characters
      mira: {class: wizard, spells: [toad, mist_form]}
      orin: {class: wizard, spells: [magic_missile, fireball]}
      troll: {npc: true, energy: 7}
    steps:
      - do: mira cast toad orin
        expect: [orin.energy == 2, orin.class == none]
      - do: orin cast magic_missile troll
        refused: no wizard
      - do: mira dismiss
        expect: [orin.energy == 10, orin.class == wizard]

  damage_beyond_the_toad_reaches_the_original:
    characters: *characters
    steps:
      - do: mira cast toad troll
      - do: orin cast magic_missile troll
        expect:
          - troll.energy == 6 and not has(troll, toad_form) and not has(mira, active_spell)

  less_stays_with_the_toad:
    characters: *characters
    steps:
      - do: mira cast toad troll
      - do: orin attack troll bid=3
        expect: [troll.energy == 1]
      - do: mira dismiss
        expect: [troll.energy == 7]
