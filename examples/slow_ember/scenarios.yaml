scenarios:
  it_grows_bursts_and_burns_for_two_turns:
    characters:
      mira: {class: wizard, spells: [slow_ember, fireball]}
      troll: {npc: true, energy: 10}
    steps:
      - do: gm fight
      - do: mira cast slow_ember troll
      - do: troll pass
      - do: mira pass
      - do: troll pass
      - do: mira dismiss
        expect: [troll.energy == 7]
      - do: mira pass
        expect: [troll.energy == 6]
      - do: troll pass
      - do: mira pass
        expect: [troll.energy == 5]
      - do: troll pass
      - do: mira pass
        expect:
          - troll.energy == 5 and not has(troll, burning)
          - mira.damage_dealt == 5
