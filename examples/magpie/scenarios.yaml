scenarios:
  a_stolen_spell_is_cast_once_and_goes_back:
    characters:
      mira: {class: wizard, spells: [magpie, teleport]}
      orin: {class: wizard, spells: [magic_missile, fireball]}
    steps:
      - do: mira cast magpie orin fireball
        refused: true
      - do: mira cast magpie orin magic_missile
      - do: orin cast magic_missile mira
        refused: does not know
      - do: mira cast magic_missile orin
        expect: [mira.energy == 7, orin.energy == 7]
      - do: mira cast magic_missile orin
        refused: does not know
      - do: gm new_scene
      - do: orin cast magic_missile mira
        expect: [mira.energy == 4]
