scenarios:
  every_weapons_fixed_damage:
    characters:
      raven: {strength: 3}
      ogre: {npc: true, life: 100}
    steps:
      - do: raven wound ogre punch
        expect: [ogre.life == 94]
      - do: raven wound ogre short_sword
        expect: [ogre.life == 85]
      - do: raven wound ogre bat
        expect: [ogre.life == 73]
      - do: raven wound ogre small_pistol
        expect: [ogre.life == 69]
      - do: raven wound ogre pistol
        expect: [ogre.life == 57]
      - do: raven wound ogre magnum
        expect: [ogre.life == 41]
      - do: raven wound ogre heavy_rifle
        expect: [ogre.life == 21]

  rolled_damage_is_one_die_multiplied:
    options: {damage: rolled}
    characters:
      raven: {strength: 3}
      guard: {npc: true}
    steps:
      - do: raven wound guard punch rolls=5
        refused: from 1 to 4
      - do: raven wound guard punch rolls=4
      - do: raven wound guard small_pistol rolls=3
        expect: [guard.life == 8]

  melee_is_resisted_with_the_best_defence:
    mode: d10
    characters:
      raven: {brawling: 3}
      guard: {npc: true, dodge: 1, hand_weapon: 4}
    steps:
      - do: raven attack guard punch rolls=6,5
        expect: [not result.success, guard.life == 26]
      - do: raven attack guard punch rolls=7,5
        expect: [guard.life == 22]
      - do: raven attack guard punch difficulty=challenging rolls=4
        expect: [guard.life == 18]
      - do: gm hurt guard 18
      - do: raven attack guard punch rolls=4
        expect: [guard.life == -4]

  a_shot_is_a_plain_task:
    mode: d10
    characters:
      raven: {guns: 3, weapon: pistol}
      guard: {npc: true, dodge: 6}
    steps:
      - do: raven attack guard rolls=4
        expect: [guard.life == 14]

  wounds_go_by_the_mean:
    options: {damage: wounds}
    characters:
      raven: {strength: 3}
      ann: {}
      bob: {}
      cal: {}
    steps:
      - do: raven wound ann punch
      - do: raven wound bob short_sword location=limb
      - do: raven wound cal heavy_rifle location=limb dies=false
        expect:
          - has(ann, light_wound) and has(bob, serious_wound) and has(cal, critical_wound)
          - ann.life == 26 and has(cal, down) and not has(bob, down)

  wounds_may_go_by_the_fixed_value:
    options: {damage: wounds, wound_average: fixed}
    characters:
      raven: {strength: 3}
      ann: {}
      bob: {}
      cal: {}
    steps:
      - do: raven wound bob short_sword location=limb
      - do: raven wound cal heavy_rifle location=limb
        expect:
          - has(bob, light_wound) and has(cal, serious_wound)

  where_it_lands_matters:
    options: {damage: wounds}
    characters:
      raven: {strength: 3}
      ann: {}
      bob: {}
      cal: {}
    steps:
      - do: ann wound bob short_sword
      - do: ann wound cal small_pistol direct=false
      - do: cal wound ann magnum location=head
        expect:
          - has(bob, serious_wound) and has(cal, light_wound) and has(ann, dead)
      - do: cal wound raven punch direct=false
        expect:
          - has(raven, light_wound)

  the_gm_may_name_the_severity:
    options: {damage: wounds}
    characters:
      raven: {strength: 3}
      ann: {}
      bob: {}
      cal: {}
    steps:
      - do: raven wound ann heavy_rifle severity=light
      - do: gm hurt bob severity=serious
      - do: gm hurt cal 21
        expect:
          - has(ann, light_wound) and has(bob, serious_wound) and has(cal, dead)

  an_untreated_light_wound_may_worsen:
    options: {damage: wounds}
    characters:
      ann: {}
      bob: {}
    steps:
      - do: gm hurt ann 3
      - do: gm hurt bob 3
      - do: bob treat ann
      - do: gm new_day
        expect:
          - has(bob, light_wound)
      - do: gm new_day worsens=true worsens=true
        expect:
          - has(ann, light_wound) and not has(ann, serious_wound)
          - has(bob, serious_wound) and not has(bob, light_wound)

  an_untreated_serious_wound_kills_in_time:
    options: {damage: wounds}
    characters:
      ann: {}
      bob: {}
    steps:
      - do: gm hurt ann 12 dies_in=30
      - do: gm hurt bob 12 dies_in=30
      - do: gm wait 29
      - do: bob treat ann
        expect:
          - not has(bob, dead)
      - do: gm wait 1
        expect:
          - has(bob, dead) and not has(ann, dead)

  healing_a_wound_ends_the_down_that_it_caused:
    options: {damage: wounds}
    characters:
      ann: {}
    steps:
      - do: gm hurt ann severity=serious drops=true
      - do: gm hurt ann severity=critical dies=false
      - do: gm heal ann wound=light
        refused: has no
      - do: gm heal ann wound=critical_wound
        expect:
          - has(ann, down)
      - do: gm heal ann wound=serious
        expect:
          - not has(ann, down) and not has(ann, serious_wound)
