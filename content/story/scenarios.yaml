# A mode names no ruleset. Its scenarios do, to show each pairing.
scenarios:
  energy_uses_energy_and_a_success_costs_one:
    packs: [energy, story]
    mode: story
    characters:
      bram: {class: fighter, energy: 8}
      troll: {npc: true, energy: 5}
    steps:
      - do: bram test difficulty=deadly tags=physical
        expect: [result.success, result.total == 9, bram.energy == 7]
      - do: bram attack troll
        expect: [result.margin == 3, bram.energy == 7, troll.energy == 2]
      - do: bram test difficulty=deadly
        expect: [not result.success, bram.energy == 5]
      - do: bram flee troll
        expect:
          - has(bram, fled) and bram.energy == 4

  unisystem_uses_the_rating:
    packs: [unisystem, story]
    mode: story
    characters:
      raven: {dexterity: 4, lock_picking: 5}
    steps:
      - do: raven task dexterity lock_picking difficulty=very_difficult
        expect: [result.success, result.margin == 0]
