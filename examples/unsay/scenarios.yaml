scenarios:
  nobody_has_to_answer:
    characters: &characters
      mira: {class: wizard, spells: [unsay, magic_missile, mist_form]}
      orin: {class: wizard, spells: [unsay, shield, levitation]}
    steps:
      - do: mira cast magic_missile orin
        expect: [mira.energy == 7, orin.energy == 7]

  a_cancelled_spell_stays_paid_for:
    characters: *characters
    steps:
      - do: mira cast magic_missile orin orin.counter=yes
        expect: [not result.success, mira.energy == 7, orin.energy == 8]

  a_counter_can_be_countered:
    characters: *characters
    steps:
      - do: mira cast magic_missile orin orin.counter=yes mira.counter=yes
        expect: [result.success, mira.energy == 5, orin.energy == 5]

  and_that_one_too:
    characters: *characters
    steps:
      - do: mira cast magic_missile orin orin.counter=yes mira.counter=yes orin.counter=yes
        expect: [not result.success, mira.energy == 5, orin.energy == 6]

  it_is_not_cast_on_its_own:
    characters: *characters
    steps:
      - do: mira cast unsay
        refused: only answers
