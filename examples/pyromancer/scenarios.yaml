scenarios:
  fire_is_cheaper_from_level_three:
    characters: &characters
      ash: {class: pyromancer, level: 2, spells: [fireball, spark]}
      cinder: {class: pyromancer, level: 5, spells: [fireball, spark]}
      troll: {npc: true, energy: 10}
    steps:
      - do: ash cast fireball troll
        expect: [ash.energy == 3]
      - do: ash rest
      - do: gm level_up ash
      - do: ash cast fireball troll
        expect: [ash.energy == 4]
      - do: ash cast spark troll
        expect: [ash.energy == 3]

  a_second_try_once_a_day:
    characters: *characters
    steps:
      - do: cinder test difficulty=6 bid=2 try_again=yes bid=6
        expect: [result.success, cinder.energy == 10]
      - do: cinder test difficulty=6 bid=4 try_again=yes bid=6
        expect: [not result.success, cinder.energy == 8]
      - do: gm new_day
      - do: cinder test difficulty=6 bid=4 try_again=yes bid=7
        expect: [result.success]

  not_before_level_five:
    characters: *characters
    steps:
      - do: ash test difficulty=6 bid=2 try_again=yes bid=6
        expect: [not result.success]
