# A mode names no ruleset. Its scenarios do, to show each pairing.
scenarios:
  energy_reads_the_throw_as_a_margin_of_one:
    packs: [energy, odds_and_evens]
    mode: odds_and_evens
    characters:
      ada: {}
      bram: {class: fighter}
      troll: {npc: true, energy: 7}
      rat: {npc: true, energy: 4}
    steps:
      - do: ada test call=odd fingers=11 fingers=0
        refused: from 0 to 10
      - do: ada test call=even fingers=0 fingers=10
        expect: [result.success, result.margin == 1, ada.energy == 10]
      - do: bram test call=odd fingers=2 fingers=2 tags=physical
        expect: [result.margin == -1, bram.energy == 9]
      - do: troll attack ada call=odd ada.fingers=1 gm.fingers=2
        expect: [not result.success, troll.energy == 6]
      - do: ada attack bram call=odd ada.fingers=1 bram.fingers=2
        expect: [result.success, bram.energy == 8]
      - do: troll attack rat
        expect: [rat.energy == 2]

  unisystem_reads_it_as_ten_or_eight:
    packs: [unisystem, odds_and_evens]
    mode: odds_and_evens
    characters:
      raven: {}
      guard: {npc: true}
    steps:
      - do: raven simple_test strength difficulty=impossible call=odd raven.fingers=3 gm.fingers=4
        expect: [result.total == 10, result.levels == 1]
      - do: raven resist guard dexterity stealth perception notice call=odd raven.fingers=3 guard.fingers=3
        expect: [not result.success, result.total == 8]
