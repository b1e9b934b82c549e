scenarios:
  continual_light:
    places:
      here: {dark: true}
      cave: {neighbours: [here], dark: true}
    characters:
      mira: {class: wizard, spells: [continual_light]}
      orin: {class: wizard, spells: [magic_missile, fireball]}
      troll: {npc: true, energy: 10}
      bat: {npc: true, energy: 3, place: cave}
    steps:
      - do: orin cast magic_missile troll
        refused: cannot see
      - do: mira cast continual_light
      - do: orin cast magic_missile troll
        expect: [troll.energy == 7]
      - do: orin cast magic_missile bat
        refused: cannot see

  continual_light_enhanced:
    places:
      cave: {neighbours: [here], dark: true}
    characters:
      mira: {class: wizard, spells: [continual_light]}
      orin: {class: wizard, spells: [magic_missile, fireball]}
      bat: {npc: true, energy: 3, place: cave}
    steps:
      - do: mira cast continual_light extra=1 difficulty=1
      - do: orin cast magic_missile bat
        expect: [bat.energy == 0]

  whisper:
    places:
      hall: {neighbours: [here]}
      attic: {neighbours: [hall]}
    characters:
      mira: {class: wizard, spells: [whisper]}
      orin: {class: wizard, spells: [whisper], place: attic}
      ada: {}
    steps:
      - do: mira cast whisper orin hello
        refused: has not seen
      - do: ada move hall
      - do: ada move attic
      - do: mira cast whisper ada come back, it's a trap
        expect: [mira.energy == 9]
      - do: gm new_day
      - do: mira cast whisper ada hello
        refused: has not seen

  whisper_enhanced:
    characters:
      mira: {class: wizard, spells: [whisper]}
      ada: {}
    steps:
      - do: mira cast whisper ada message="Step lightly." extra=1 difficulty=1
      - do: ada test difficulty=6 bid=5 adjust=+1
        expect: [result.success]
      - do: ada test difficulty=6 bid=5 adjust=+1
        expect: [not result.success]

  detect_magic:
    characters:
      mira: {class: wizard, spells: [detect_magic]}
    steps:
      - do: mira cast detect_magic
        expect:
          - not has(mira, attuned)
      - do: gm thing idol magical=true
      - do: mira cast detect_magic
      - do: mira test difficulty=6 bid=5 tags=arcana adjust=+1
        expect: [result.success]

  detect_magic_finds_a_spell_cast_from_next_door:
    places:
      hall: {neighbours: [here]}
    characters:
      mira: {class: wizard, spells: [detect_magic]}
      orin: {class: wizard, spells: [shield, wall_of_force], place: hall}
    steps:
      - do: orin cast shield mira
      - do: mira cast detect_magic
        expect:
          - has(mira, attuned)
      - do: gm new_scene
      - do: orin cast wall_of_force here
      - do: mira cast detect_magic
        expect:
          - has(mira, attuned)

  detect_magic_enhanced:
    characters:
      mira: {class: wizard, spells: [detect_magic, magic_missile]}
      orin: {class: wizard, spells: [invisibility]}
    steps:
      - do: orin cast invisibility
      - do: mira cast detect_magic extra=1 difficulty=1
      - do: mira cast magic_missile orin
        expect: [orin.energy == 0]

  magic_missile:
    characters:
      mira: {class: wizard, spells: [magic_missile]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast magic_missile troll
        expect: [mira.energy == 7, troll.energy == 7]

  magic_missile_enhanced:
    characters:
      mira: {class: wizard, spells: [magic_missile]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast magic_missile troll extra=4 difficulty=2
        expect: [mira.energy == 3, troll.energy == 3]

  push_pull:
    places:
      hall: {neighbours: [here]}
      attic: {neighbours: [hall]}
    things:
      crate: {place: hall}
    characters:
      mira: {class: wizard, spells: [push_pull]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast push_pull troll attic
        refused: not next to
      - do: mira cast push_pull troll hall
      - do: mira cast push_pull crate here
        expect: [troll.place == hall, crate.place == here]

  push_pull_enhanced:
    places:
      hall: {neighbours: [here]}
    things:
      crate: {locked: true}
    characters:
      mira: {class: wizard, spells: [push_pull]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast push_pull crate hall extra=1 difficulty=1
        expect: [crate.open]
      - do: gm fight
      - do: mira cast push_pull troll hall extra=1 difficulty=1
        expect: [fight.round == 2, fight.turn == mira]

  knock:
    things:
      chest: {locked: true}
      hatch: {stuck: true}
    characters:
      mira: {class: wizard, spells: [knock]}
    steps:
      - do: mira cast knock chest
        expect: [chest.open, not chest.locked, not hatch.open]

  knock_enhanced:
    things:
      chest: {locked: true}
      hatch: {barred: true}
    characters:
      mira: {class: wizard, spells: [knock]}
    steps:
      - do: mira cast knock chest extra=1 difficulty=1
        expect: [chest.open, hatch.open]

  charm:
    characters:
      mira: {class: wizard, spells: [charm]}
      ada: {}
      troll: {npc: true, energy: 3}
    steps:
      - do: mira cast charm troll
      - do: troll attack mira bid=1
        refused: charmed
      - do: troll attack ada bid=3
      - do: gm new_scene
      - do: troll attack mira bid=1
        expect: [result.success]

  charm_enhanced:
    characters:
      mira: {class: wizard, spells: [charm]}
      ada: {}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast charm troll extra=1 difficulty=1
      - do: troll attack ada bid=3
        refused: charmed

  shield:
    characters:
      mira: {class: wizard, spells: [shield]}
      orin: {class: wizard, spells: [magic_missile, fireball]}
      ada: {}
    steps:
      - do: mira cast shield orin
      - do: orin test difficulty=5 bid=5
      - do: orin cast magic_missile ada
        expect:
          - orin.energy == 7 and has(orin, shielded)
      - do: ada attack orin ada.bid=7 orin.bid=1
        expect:
          - orin.energy == 7 and not has(orin, shielded) and not has(mira, active_spell)

  shield_enhanced:
    characters:
      mira: {class: wizard, spells: [shield]}
      ada: {}
    steps:
      - do: mira cast shield ada extra=1 difficulty=1
      - do: ada test difficulty=9 bid=1
      - do: ada test difficulty=9 bid=1
        expect: [ada.energy == 10]
      - do: ada test difficulty=9 bid=1
        expect: [ada.energy == 2]

  mist_form:
    places:
      hall: {neighbours: [here]}
    things:
      door: {between: [here, hall], locked: true}
    characters:
      mira: {class: wizard, spells: [mist_form]}
      orin: {class: wizard, spells: [shield]}
      vex: {class: wizard, spells: [fireball]}
    steps:
      - do: mira cast mist_form
      - do: orin cast shield mira
      - do: mira attack vex bid=1 bid=1
        refused: mist
      - do: vex cast fireball mira
        expect:
          - mira.energy == 5 and has(mira, shielded)
      - do: orin dismiss
      - do: mira test difficulty=4 bid=2
      - do: mira move hall
        expect: [mira.energy == 3, mira.place == hall]

  mist_form_enhanced:
    characters:
      mira: {class: wizard, spells: [mist_form]}
      orin: {class: wizard, spells: [magic_missile, fireball]}
    steps:
      - do: mira cast mist_form extra=1 difficulty=1
      - do: orin cast magic_missile mira
        refused: cannot see

  levitation:
    places:
      hall: {neighbours: [here]}
    characters:
      mira: {class: wizard, spells: [levitation]}
      orin: {class: wizard, spells: [magic_missile, fireball]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast levitation troll
      - do: troll attack orin bid=1
        refused: in the air
      - do: orin attack troll bid=1
        refused: in the air
      - do: troll move hall
        refused: float
      - do: troll float up
      - do: orin cast magic_missile troll
        expect: [troll.height == 2, troll.energy == 7]
      - do: mira dismiss
      - do: orin attack troll bid=7
        expect: [troll.energy == 6]

  levitation_enhanced:
    places:
      hall: {neighbours: [here]}
    characters:
      mira: {class: wizard, spells: [levitation]}
    steps:
      - do: mira cast levitation mira extra=1 difficulty=1
      - do: mira move hall
        expect: [mira.place == hall, mira.height == 1]

  fireball:
    places:
      hall: {neighbours: [here]}
    characters:
      mira: {class: wizard, spells: [fireball]}
      orin: {class: wizard, spells: [invisibility]}
      troll: {npc: true, energy: 10}
      rat: {npc: true, energy: 2, place: hall}
    steps:
      - do: mira cast fireball troll,rat
        refused: one place
      - do: orin cast invisibility
      - do: mira cast fireball troll,orin
        expect: [troll.energy == 3, orin.energy == 0]

  fireball_enhanced:
    characters:
      mira: {class: wizard, spells: [fireball]}
      ada: {}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast fireball troll,ada extra=2 difficulty=2
        expect: [troll.energy == 1, ada.energy == 1, mira.energy == 1]

  invisibility:
    things:
      lever: {}
    characters:
      mira: {class: wizard, spells: [invisibility]}
      orin: {class: wizard, spells: [magic_missile, fireball]}
      rat: {npc: true, energy: 1}
    steps:
      - do: mira cast invisibility
      - do: rat attack mira bid=1
        refused: cannot see
      - do: orin cast magic_missile mira
        refused: cannot see
      - do: mira interact lever
        expect: [mira.visible]
      - do: mira rest
      - do: mira cast invisibility
      - do: mira attack rat bid=2
        expect:
          - mira.visible and not has(mira, active_spell)

  invisibility_ends_with_any_casting:
    options: {new_spell_ends_old: if_lasting}
    characters:
      mira: {class: wizard, spells: [invisibility, detect_magic]}
    steps:
      - do: mira cast invisibility
      - do: mira cast detect_magic
        expect: [mira.visible]

  invisibility_enhanced:
    things:
      lever: {}
    characters:
      mira: {class: wizard, spells: [invisibility]}
    steps:
      - do: mira cast invisibility extra=1 difficulty=1
      - do: mira interact lever
        expect: [not mira.visible]
      - do: mira interact lever
        expect: [mira.visible]

  lightning_bolt:
    places:
      hall: {neighbours: [here]}
    characters:
      mira: {class: wizard, spells: [lightning_bolt]}
      ada: {}
      troll: {npc: true, energy: 10, place: hall}
    steps:
      - do: mira cast lightning_bolt ada,troll
        expect: [ada.energy == 3, troll.energy == 3]

  lightning_bolt_enhanced:
    characters:
      mira: {class: wizard, spells: [lightning_bolt]}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast lightning_bolt troll extra=1 difficulty=1
        expect: [troll.energy == 2]

  teleport:
    places:
      vault: {neighbours: [here]}
      moon: {}
    things:
      door: {between: [here, vault], locked: true}
    characters:
      mira: {class: wizard, spells: [teleport]}
      ada: {}
    steps:
      - do: mira cast teleport moon
        refused: too far
      - do: mira cast teleport vault knows_place=false
        refused: unknown
      - do: mira cast teleport vault
        expect: [mira.place == vault, ada.place == here]

  teleport_enhanced:
    places:
      hall: {neighbours: [here]}
    characters:
      mira: {class: wizard, spells: [teleport]}
      ada: {}
      troll: {npc: true, energy: 10}
    steps:
      - do: mira cast teleport hall extra=1 difficulty=1
        expect: [ada.place == hall, troll.place == here]

  wall_of_force:
    places:
      hall: {neighbours: [here]}
      attic: {neighbours: [hall]}
      yard: {neighbours: [here]}
    characters:
      mira: {class: wizard, spells: [wall_of_force]}
      orin: {class: wizard, spells: [mist_form, magic_missile], place: hall}
      vex: {class: wizard, spells: [lightning_bolt], place: attic}
    steps:
      - do: mira cast wall_of_force hall
        expect:
          - can_see(orin, mira)
      - do: orin cast magic_missile mira
        refused: wall of force
      - do: vex cast lightning_bolt mira
        refused: wall of force
      - do: orin cast mist_form
      - do: orin move here
        refused: wall of force
      - do: mira move yard
      - do: mira dismiss
      - do: orin move here

  wall_of_force_enhanced:
    places:
      hall: {neighbours: [here]}
      yard: {neighbours: [here]}
    characters:
      mira: {class: wizard, spells: [wall_of_force]}
    steps:
      - do: mira cast wall_of_force hall extra=1 difficulty=1
      - do: mira move yard
        refused: wall of force

  an_area_spell_is_an_attack:
    characters:
      mira: {class: wizard, spells: [fireball, charm]}
      orin: {class: wizard, spells: [lightning_bolt]}
      ada: {}
      rat: {npc: true, energy: 1}
    steps:
      - do: mira cast charm orin
      - do: orin cast lightning_bolt rat,mira
        refused: charmed
      - do: ada flee rat bid=1
      - do: mira cast fireball rat,ada
        refused: has fled
      - do: orin attack rat bid=5
      - do: mira cast fireball rat,orin
        expect: [orin.energy == 3]
