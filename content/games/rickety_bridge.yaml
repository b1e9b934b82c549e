campaign:
  name: The Rickety Bridge
  format: 1
  packs: [energy]
  text: |
    The village bell has been stolen, and the tracks lead to an old tower beyond the gorge. Bram the fighter,
    Pip the thief and Mira the wizard stand before a rickety rope bridge. Something large snores on the far side.

    One of you is the GM, who tells the story. The others play the heroes. When a hero tries something risky,
    the GM picks a secret number for how hard it is, and the player picks a secret number for how hard they try.
    Matching it is best of all.

    Bram goes first: he [tests his footing on the bridge](move: bram test), and if he succeeds he
    [walks to the far bank](move: bram move far_bank).
  gm_notes: |
    1. The bridge is a test with a DS of 7. Whoever passes moves to the far bank.
    2. The troll wakes. The heroes can [fight it](move: gm fight troll_toll), flee, or charm it.
    3. The tower door is locked. Pip can pick it with a test at a DS of 5, and you then
       [unlock the door](move: gm unlock tower_door). Or Mira can learn Knock from her scroll.
    4. The tower is dark, and a goblin guards the bell. Mira's light shows both. The goblin must be beaten or
       charmed.
    5. The heroes can rest whenever the story allows. They win when one of them interacts with the bell.

places:
  here: {name: The Cliff Path}
  far_bank: {name: The Far Bank, neighbours: [here]}
  tower: {name: The Tower, neighbours: [far_bank], dark: true}

things:
  tower_door: {name: The Tower Door, between: [far_bank, tower], locked: true}
  bell: {name: The Bell, place: tower, magical: true, gm_only: true}

characters:
  bram: {class: fighter}
  pip: {class: thief}
  mira: {class: wizard, spells: [magic_missile, shield, charm, continual_light], scrolls: [knock]}
  troll:
    text: It has kept this bridge for a hundred years, and is not fond of visitors.
    gm_notes: It would take a song as its toll.
    npc: true
    energy: 7
    place: far_bank
  goblin: {npc: true, energy: 4, place: tower, gm_only: true}

encounters:
  troll_toll:
    name: The Troll's Toll
    sides: {heroes: [bram, pip, mira], monsters: [troll]}
    tactics: {bram: cross_and_fight, pip: cross_and_fight, mira: cross_and_fight, troll: nearest_hero}

conditions:
  met: {seen_by: nobody}

rules:
  the_story:
    gm_only: true
    when:
      acted: |
        let lit = goblin is character and not is_dark(goblin.place)
        if lit and not has(goblin, met) and any(characters where not it.npc and can_see(it, goblin)) then
          give(goblin, met)
          say("A Goblin blinks in the light. Behind it hangs The Bell!")
        end
      interacting: |
        if event.thing == bell then
          require(not goblin.standing or has(goblin, charmed), "The Goblin stands in the way.")
          say("{event.who} pulls the rope, and the bell rings out over the gorge. Far below, the village cheers.")
          say("The heroes have won. The end!")
          cancel()
        end

tactics:
  cross_and_fight:
    text: Crosses to the troll and attacks it.
    effect: |
      if actor.place != troll.place then
        play(move, troll.place)
      end
      play(attack, troll)
  nearest_hero:
    text: Attacks a hero within reach, or waits for one.
    effect: |
      let near = opponents(actor) where it.place == actor.place
      if any(near) then
        play(attack, first(near))
      end

scenarios:
  the_bell_can_be_won_back:
    steps:
      - do: bram test difficulty=7 bid=7
      - do: bram move far_bank
      - do: pip move far_bank
      - do: mira move far_bank
      - do: mira cast charm troll
      - do: pip test difficulty=5 bid=4 feat=yes adjust=+1
        expect: [result.success]
      - do: gm unlock tower_door
      - do: pip interact tower_door
      - do: mira move tower
      - do: mira cast continual_light
      - do: bram move tower
      - do: bram interact bell
        refused: stands in the way
      - do: bram attack goblin bid=9
      - do: bram interact bell
        expect:
          - has(goblin, met) and has(goblin, down)
