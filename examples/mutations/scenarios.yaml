scenarios:
  a_mutation_lends_its_modifiers_and_triggers:
    characters: &characters
      ada: {mutations: [gecko_hands]}
      troll: {npc: true, energy: 7}
    steps:
      - do: gm mutate ada stone_skin
        expect: [ada.energy == 9]
      - do: troll attack ada bid=4
        expect: [ada.energy == 7]

  its_fields_are_read_by_rules:
    characters: *characters
    steps:
      - do: ada test difficulty=6 bid=5 tags=climbing adjust=+1
        expect: [result.success]

  taint_has_a_limit:
    characters: *characters
    steps:
      - do: gm mutate ada stone_skin
      - do: gm mutate ada third_eye
        refused: cannot bear 6 taint
