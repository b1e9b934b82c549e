campaign:
  name: The Museum Job
  format: 1
  packs: [unisystem]
  text: |
    The Harrow Museum shows a stolen family portrait as its own, and tonight Raven and Stacy mean to take it
    back. A guard stands at the staff entrance. Behind him is a corridor, and at its end a locked storeroom.

    One of you is the GM. When a character tries something, name an attribute and a skill, and the GM says
    how hard it is.

    Stacy goes first: she tries to
    [talk the guard round](move: stacy resist guard intelligence smooth_talking willpower notice).
  gm_notes: |
    1. The guard resists Stacy's story with Willpower and Notice. If the player tells a really good one,
       [rule it a success](move: stacy resist guard intelligence smooth_talking willpower notice ruling=success).
    2. The storeroom lock is a Task. When Raven [picks it](move: raven task dexterity lock_picking), answer Difficult.
    3. On the way out, the curator is working late. [Reveal the curator](move: gm show curator), and have Raven
       [sneak past](move: raven resist curator dexterity stealth perception notice).
    4. If anything goes badly, the guard reaches for his bat: [start the fight](move: gm fight caught).
    5. Try another way to play: with [a hand of cards](move: mode hand), or [with no luck at all](move: mode story).
       The characters stay the same.

characters:
  raven: {dexterity: 4, perception: 3, lock_picking: 5, stealth: 3, dodge: 2, brawling: 1, weapon: punch}
  stacy: {intelligence: 3, willpower: 3, smooth_talking: 4, acting: 2, first_aid: 2, brawling: 2, weapon: punch}
  guard:
    text: Bored, broad, and an hour from the end of his shift.
    npc: true
    strength: 3
    constitution: 3
    notice: 2
    hand_weapon: 2
    weapon: bat
  curator: {npc: true, intelligence: 4, perception: 3, notice: 1, research: 4, gm_only: true}

encounters:
  caught:
    name: Caught in the Act
    sides: {thieves: [raven, stacy], museum: [guard]}

scenarios:
  ravens_lock_opens_in_a_story:
    mode: story
    steps:
      - do: raven task dexterity lock_picking difficulty=difficult
        expect: [result.success, result.total == 9, result.margin == 2]
  stacy_talks_her_way_past_the_guard:
    steps:
      - do: stacy resist guard intelligence smooth_talking willpower notice stacy.cards=6H guard.cards=4C
        expect: [result.success, result.total == 13]
