scenarios:
  with_energy:
    packs: [energy, tokens]
    mode: tokens
    characters:
      ada: {}
    steps:
      - do: ada test spend=yes
        expect: [result.success, ada.tokens == 0]
      - do: ada test spend=yes
        refused: true
      - do: ada test
        expect: [not result.success, ada.tokens == 1, ada.energy == 9]

  with_unisystem:
    packs: [unisystem, tokens]
    mode: tokens
    characters:
      raven: {}
    steps:
      - do: raven simple_test strength spend=no
        expect: [not result.success, raven.tokens == 2]
      - do: raven simple_test strength spend=yes
        expect: [result.success, raven.tokens == 1]
