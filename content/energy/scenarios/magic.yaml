scenarios:
  casting_needs_a_wizard_the_spell_and_the_energy:
    characters:
      mira: {class: wizard, energy: 5, spells: [mist_form], learned: [fireball]}
      bram: {class: fighter}
    steps:
      - do: bram cast mist_form
        refused: no wizard
      - do: mira cast shield mira
        refused: does not know
      - do: mira cast fireball bram
        refused: costs 7
      - do: mira cast mist_form
        expect:
          - has(mira, down) and has(mira, misty)

  a_new_spell_ends_the_old_even_if_it_fails:
    characters:
      mira: {class: wizard, spells: [mist_form, detect_magic]}
    steps:
      - do: mira cast mist_form
      - do: mira cast detect_magic extra=1 difficulty=5
        expect:
          - not result.success and not has(mira, misty) and mira.energy == 3

  an_instant_spell_may_leave_the_old_one:
    options: {new_spell_ends_old: if_lasting}
    characters:
      mira: {class: wizard, spells: [mist_form, detect_magic, continual_light]}
    steps:
      - do: mira cast mist_form
      - do: mira cast detect_magic
        expect:
          - has(mira, misty)
      - do: mira cast continual_light
        expect:
          - not has(mira, misty)
      - do: mira dismiss
      - do: mira dismiss
        expect:
          - not has(mira, glowing)

  advantage_moves_the_number_and_not_what_is_spent:
    characters:
      mira: {class: wizard, spells: [magic_missile]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast magic_missile troll extra=7 difficulty=8 advantage=true adjust=+1
        refused: true
      - do: mira cast magic_missile troll extra=2 difficulty=3 advantage=true adjust=+1
        expect: [result.total == 3, mira.energy == 5, troll.energy == 5]

  a_backfire_deals_the_shortfall:
    characters:
      mira: {class: wizard, spells: [magic_missile]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast magic_missile troll extra=1 difficulty=risky backfire=true
        expect: [not result.success, mira.energy == 1, troll.energy == 10]

  enhancing_is_the_same_in_every_mode:
    mode: cards
    characters:
      mira: {class: wizard, spells: [magic_missile]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast magic_missile troll extra=3 difficulty=easy
        expect: [troll.energy == 4, count(mira.deck) == 54]

  a_spell_with_no_effect_is_paid_for:
    spells:
      omen: {name: Omen, cost: 2, text: Crows gather.}
    characters:
      mira: {class: wizard, spells: [omen]}
    steps:
      - do: mira cast omen
        expect: [result.success, mira.energy == 8]

  a_scroll_teaches_once_and_outside_the_budget:
    characters:
      mira: {class: wizard, spells: [fireball, knock], scrolls: [shield, knock]}
      bram: {scrolls: [shield]}
    steps:
      - do: bram learn shield
        refused: no wizard
      - do: mira learn knock
        refused: already knows
      - do: mira learn shield
      - do: mira cast shield bram
        expect:
          - mira.scrolls == [knock]
          - has(bram, shielded)

  a_spell_list_bars_other_scrolls:
    classes:
      lamplighter: {name: Lamplighter, spell_budget: 1, spell_list: [continual_light]}
    characters:
      wick: {class: lamplighter, spells: [continual_light], scrolls: [fireball]}
    steps:
      - do: wick learn fireball
        refused: spell_list
