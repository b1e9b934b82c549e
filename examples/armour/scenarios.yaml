scenarios:
  armour_takes_from_a_hit:
    characters: &characters
      raven: {strength: 3, hand_weapon: 3, guns: 2, weapon: short_sword}
      guard: {npc: true, armour: kevlar_vest, weapon: bat}
    steps:
      - do: raven wound guard pistol
        expect: [guard.life == 22]
      - do: raven wound guard punch
        expect: [guard.life == 22]
      - do: raven wound guard pistol location=head
        expect: [guard.life == 10]

  a_blade_doubles_what_gets_through:
    characters: *characters
    steps:
      - do: raven wound guard short_sword
        expect: [guard.life == 24]
      - do: guard wound raven short_sword
        expect: [raven.life == 18]

  it_lightens_wounds_too:
    characters: *characters
    options: {damage: wounds}
    steps:
      - do: raven wound guard pistol location=limb
        expect:
          - has(guard, light_wound)
