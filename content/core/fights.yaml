events:
  fight_start:
    text: The sides and the order are set.
  fight_end:
    text: A fight is over. `winner` is a side, or "draw".
    fields: {winner: text}
  round_start:
    text: A round begins.
  round_end:
    text: Everyone has had a turn.
  turn_start:
    text: Someone's turn begins, whether or not they stand. `cancel()` makes them lose it.
    fields: {who: character}
  turn_end:
    text: Someone's turn ends.
    fields: {who: character}

questions:
  out_of_turn:
    text: The GM lets a character act when it is not their turn. It uses no turn.
    default: false
    typed_only: true

rules:
  fights:
    text: >-
      In a fight, characters take turns until one side or none is left standing. An action uses the turn,
      unless it is free. Whoever is not standing, or not in the fight, acts outside the order.
    order: 900
    priority: -100
    when:
      fight_start: say("A fight begins. The order is {fight.order}.")
      round_start: say("Round {fight.round}.")
      turn_start: if event.who.standing then say("It is {event.who}'s turn.") end
      fight_end: |
        if event.winner == "draw" then
          say("The fight ends with no winner.")
        else
          say("The fight is over, and the winning side is: {event.winner}.")
        end

actions:
  fight:
    unless: [actions.fight]
    by: gm
    text: Starts an encounter. With none, the sides that the GM picks fight, or else the PCs and the NPCs who are present.
    params:
      encounter: {type: encounter or none, prompt: "Which encounter? With none, the PCs fight the NPCs."}
      order:
        text: The turn order. With no encounter and no sides, only these take part.
        type: list of character
        default: []
        typed_only: true
      party: {type: list of character or none, typed_only: true, text: Who is on the party's side.}
      foes: {type: list of character or none, typed_only: true, text: Who is against them.}
    check: require(not fight.on, "A fight is under way.")
    effect: start_fight(encounter, order, party, foes)

  next:
    unless: [actions.next]
    by: gm
    text: Plays the turn under way by that character's tactic.
    check: require(fight.on, "There is no fight under way.")
    effect: take_turn()

  skip:
    unless: [actions.skip]
    by: gm
    text: Passes over the turn under way.
    check: require(fight.on, "There is no fight under way.")
    effect: end_turn()

  fight_on:
    unless: [actions.fight_on]
    by: gm
    text: Plays every turn by tactic until the fight is over. After 100 rounds it is a draw.
    check: require(fight.on, "There is no fight under way.")
    effect: |
      let last_round = fight.round + 100
      while fight.on and fight.round < last_round do
        take_turn()
      end
      end_fight()

  end_fight:
    unless: [actions.end_fight]
    by: gm
    text: Stops the fight, with no winner.
    check: require(fight.on, "There is no fight under way.")
    effect: end_fight()

  pass:
    unless: [actions.pass]
    text: Lets the turn go by.
    check: require(fight.turn == actor, "It is not {actor}'s turn in a fight.")
    effect: say("{actor} waits.")
