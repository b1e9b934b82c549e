scenarios:
  hounds_take_turns_on_the_casters_side:
    characters: &characters
      mira: {class: wizard, spells: [kennel, shield, charm]}
      troll: {npc: true, energy: 7}
    encounters: &encounters
      hunt:
        sides: {party: [mira], foes: [troll]}
    steps:
      - do: gm fight hunt
      - do: mira cast kennel rolls=2
        expect:
          - fight.order == [mira, hound_1, hound_2, troll]
          - fight.turn == hound_1 and side_of(hound_2) == "party"
      - do: gm next
        expect:
          - has(hound_1, down) and fight.turn == hound_2

  they_vanish_after_an_hour:
    characters: *characters
    encounters: *encounters
    steps:
      - do: mira cast kennel rolls=3
      - do: gm wait 59
        expect: [count(characters) == 5]
      - do: gm wait 1
        expect: [count(characters) == 2]

  they_vanish_with_the_spell:
    characters: *characters
    encounters: *encounters
    steps:
      - do: gm fight hunt
      - do: mira cast kennel rolls=1
      - do: mira dismiss
        expect:
          - fight.order == [mira, troll] and fight.turn == troll
