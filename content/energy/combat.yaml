rules:
  combat:
    order: 30
    text: >-
      An attack compares two numbers: a PC gets one as in a test, and an NPC uses its DS. Whoever has the lower number
      loses the difference in Energy. If they are equal, both lose 1. A fight goes on until one side is down.
    ruling:
      - These losses replace the gains and losses of a test.
      - A PC whom an NPC attacks bids too. Two PCs both bid in secret, and the attacker adjusts first.
      - Advantage or Disadvantage that the GM grants goes to the attacker.
      - The damage is melee damage. What the attacker deals has the tags of the attack.
  flight:
    order: 35
    text: >-
      To flee is a test whose DS is the opponent's Energy. Whoever succeeds is out of the fight until the
      scene ends.
    ruling:
      - An NPC flees with its DS as its number, and its Energy does not change.
      - In every mode a flight is a test, and no contest. The opponent has nothing to bid, draw or show.

options:
  attack_overbid:
    name: Overbidding in Combat
    text: >-
      Whether a winning bid in combat is `free`, as published, or a `strain` as it is in a test. When it is
      free, bidding everything is always best.
    values: [free, strain]
  flee_failure:
    name: A Failed Flight
    text: What a failed flight costs. `lose_turn` is only the turn; `lose_energy` is the difference too.
    values: [lose_turn, lose_energy]

actions:
  attack:
    text: >-
      Fights someone in the same place, hand to hand. Whoever has the lower number loses the difference in Energy,
      and that may be the attacker.
    example: attack troll
    params:
      target:
        type: character
        prompt: Whom do you attack?
        check: |
          require(answer != actor, "{actor} needs someone else to attack.")
          if answer.place != actor.place then
            require(can_see(actor, answer), "{answer} is not here, within reach. {actor} is at {actor.place}.")
            refuse("{answer} is not here, within reach. {actor} is at {actor.place}, and {answer} is at {answer.place}.")
          end
          require(answer.height == actor.height, "{answer} is out of reach: one of them hangs in the air.")
          require(shows_to(answer, actor), "{actor} cannot see {answer}.")
          announce(targeting, actor, answer, melee=true)
      tags: {type: list of tag, by: gm, default: [], typed_only: true}
    effect: |
      if announce(attacking, actor, target).cancelled then
        stop
      end
      # Each side's number, with any Advantage and Disadvantage.
      let attacker = side_for(actor,
        has_advantage(actor, tags, fighting=true, granted=ask(gm, advantage), foe=target, is_attacker=true),
        announce(seeking_disadvantage, actor, tags, fighting=true, granted=ask(gm, disadvantage), foe=target,
          is_attacker=true).granted)
      let defender = side_for(target,
        has_advantage(target, [], fighting=true, granted=false, foe=actor, is_attacker=false),
        announce(seeking_disadvantage, target, fighting=true, foe=actor).granted)
      attacker.stakes = attack_stakes()
      defender.stakes = attacker.stakes
      let outcome = compare(attacker, defender)
      outcome.success = outcome.margin > 0
      report(outcome)
      let numbers = figures_for_mode(", {outcome.total} against {outcome.total - outcome.margin}")
      if outcome.margin > 0 then
        say("{actor} attacks {target} and wins{numbers}.")
        beat(actor, target, outcome.margin, tags)
      elif outcome.margin < 0 then
        say("{actor} attacks {target} and loses{numbers}.")
        beat(target, actor, -outcome.margin, [])
      else
        say("{actor} attacks {target}, and they are evenly matched{numbers}.")
        damage(target, 1, source=actor, tags=tags, melee=true)
        damage(actor, 1, source=target, tags=[], melee=true)
      end
      announce(attack_over, actor, target, outcome.success)

  flee:
    text: >-
      Runs from an opponent, in a test whose Difficulty Score (DS) is their Energy. Whoever gets away stays out of
      every fight until the scene ends.
    offer_if: in_a_fight(actor)
    example: flee troll
    params:
      opponent:
        type: character
        prompt: From whom do you flee?
        offer_if: answer in opponents(actor)
        check: |
          require(answer != actor, "{actor} needs someone else to flee from.")
          require(answer.standing, "{answer} is out of the fight, so there is no need to flee.")
      tags: {type: list of tag, by: gm, default: [], typed_only: true}
    check: require(not has(actor, fled), "{actor} has already fled.")
    effect: |
      let outcome = try_against(actor, opponent.energy, tags, fighting=true, foe=opponent)
      report(outcome)
      if outcome.success or options.flee_failure == lose_energy then
        settle_up(actor, outcome)
      end
      if outcome.success then
        give(actor, fled, until=new_scene)
        if side_of(actor) == none then
          say("{actor} stays out of any fight until the scene ends.")
        end
      end

conditions:
  fled:
    text: Out of the fight until the scene ends. Neither attacks nor is attacked.
    modifiers:
      standing: {set: false}
    on_start: say("{bearer} gets away.")
    when:
      targeting: refuse("{bearer} has fled, and is out of the fight.")

events:
  targeting:
    text: >-
      May this attack be aimed? `require` forbids it. It is also asked of attacks that are never made, so
      a trigger should change nothing.
    fields: {attacker: character, target: character, melee: flag, area: flag}
    about: [attacker, target]
  attacking:
    text: An attack is about to be made, hand to hand.
    fields: {attacker: character, target: character}
    about: [attacker, target]
  attack_over:
    text: An attack has been made, hand to hand, and its damage dealt. `success` is whether the attacker won.
    fields: {attacker: character, target: character, success: flag}
    about: [attacker, target]

procedures:
  attack_stakes:
    text: Tells a player what a bid wins or costs, in an attack or a defence.
    returns: text
    effect: |
      let rule = "Your bid is compared with your opponent's number, which for an NPC is its Energy. Whoever is lower loses the difference in Energy. If they are equal, you both lose 1."
      if options.attack_overbid == free then
        return "{rule} A high bid costs nothing."
      elif options.overbid_loss == one then
        return "{rule} A winning bid costs you 1 Energy."
      end
      return "{rule} A winning bid costs you the difference too."

  beat:
    given:
      winner: character
      loser: character
      margin: number
      tags: {type: list of tag, default: []}
    effect: |
      damage(loser, margin, source=winner, tags=tags, melee=true)
      if options.attack_overbid == strain and not winner.npc then
        settle_winning_bid(winner, margin)
      end

tactics:
  default:
    text: Attacks the first standing opponent within reach. It never moves, so with nobody in reach it loses the turn.
    effect: |
      for foe in opponents(actor) do
        if foe.place == actor.place and foe.height == actor.height then
          play(attack, foe)
        end
      end
      # The refusal tells the table why the turn is lost.
      play(attack, first(opponents(actor)))
  all_in:
    text: Attacks the first standing opponent within reach, and always bids everything.
    answers:
      bid: who.energy
