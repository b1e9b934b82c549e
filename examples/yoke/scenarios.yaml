scenarios:
  an_ally_passes_on_half:
    places: &places
      yard: {neighbours: [here]}
    characters: &characters
      mira: {class: wizard, spells: [yoke, mist_form, knock]}
      orin: {class: wizard, spells: [yoke, mist_form, knock]}
      bram: {}
      troll: {npc: true, energy: 9}
    steps:
      - do: mira cast yoke
      - do: troll attack bram bid=4
        expect: [bram.energy == 7, mira.energy == 6]

  a_foe_passes_on_nothing:
    places: *places
    characters: *characters
    steps:
      - do: mira cast yoke
      - do: bram attack troll bid=10
      - do: bram attack troll bid=10
        expect: [troll.energy == 6, mira.energy == 8]

  leaving_stops_it:
    places: *places
    characters: *characters
    steps:
      - do: mira cast yoke
      - do: mira move yard
      - do: troll attack bram bid=4
        expect: [bram.energy == 5, mira.energy == 8]

  two_yokes_come_to_an_end:
    places: *places
    characters: *characters
    steps:
      - do: mira cast yoke
      - do: orin cast yoke
      - do: troll attack mira bid=1
        expect: [mira.energy == 2, orin.energy == 6]
