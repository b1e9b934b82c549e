# The game's test, from top to bottom: the rule, the action, and then its steps in order.
# Advantage is in `advantage.yaml`, and how a bid, a die or a card becomes a number is in `numbers.yaml`.

rules:
  tests:
    order: 20
    text: |
      When a hero tries something uncertain, the GM secretly picks a Difficulty Score (DS) from 1 to 10, and may
      describe the risk. {number_in_this_mode()}

      | The number is | Result | Energy |
      |---|---|---|
      | equal to the DS | success | {success_in_this_mode(is_exact=true)} |
      | higher | success | {success_in_this_mode(is_exact=false)} |
      | lower | failure | lose the difference |

options:
  overbid_loss:
    name: The Cost of Overbidding
    text: >-
      What a number above the DS costs: `one` Energy, as the rule says, or the `difference`, as the published
      example of the rickety bridge plays it.
    values: [one, difference]

kinds:
  bands:
    text: Names for the usual Difficulty Scores.
    needs: [ds]
    fields:
      ds: {name: DS, min: 1, max: 10}

bands:
  easy: {ds: 3}
  risky: {ds: 6}
  deadly: {ds: 9}

actions:
  test:
    text: >-
      Tries something uncertain. The GM secretly picks how hard it is, as a Difficulty Score (DS) from 1 to 10.
      {stakes_in_this_mode()}
    example: test
    params:
      tags: {type: list of tag, by: gm, default: [], typed_only: true, text: What sort of test it is.}
    check: require(not actor.npc, "NPCs make no tests.")
    effect: |
      let ds = secret_ds()                      # The GM picks the DS.
      let outcome = take_test(actor, ds, tags)  # The steps below.
      report(outcome)                           # It becomes the `result` of the action.

procedures:
  take_test:
    reads: a test of {who} against DS {ds}
    text: A whole test, with its gain or loss. An NPC's number is its DS, and costs it nothing.
    given:
      who: character
      ds: number
      tags: {type: list of tag, default: []}
    returns: outcome
    effect: |
      # Others may step in first, as a thief does who peeks and backs out.
      let test = announce(testing, who, ds, tags)
      if test.cancelled then
        return outcome(success=false)
      end
      let outcome = try_against(who, test.ds, test.tags, fighting=false)
      settle_up(who, outcome)
      return outcome

  try_against:
    text: Compares someone's number with a DS, and changes no Energy.
    given: {who: character, ds: number, tags: list of tag, fighting: flag, foe: character or none}
    returns: outcome
    effect: |
      let advantage = has_advantage(who, tags, fighting, granted=ask(gm, advantage), foe=foe, is_attacker=false)
      let hindered = announce(seeking_disadvantage, who, tags, fighting, ask(gm, disadvantage), foe).granted
      let outcome = none
      let again = true
      while again do
        # The player bids against the GM's DS, and both are shown. The margin is the number less the DS.
        let player = side_for(who, advantage, hindered)
        player.stakes = test_stakes(fleeing=fighting)
        outcome = compare(player, side(gm, fixed=ds))
        # Equal or higher is a success.
        outcome.success = outcome.margin >= 0
        let verdict = if outcome.success then "succeeds" else "fails" end
        let figures = figures_for_mode(", with {outcome.total} against a DS of {ds}")
        say("{who} {verdict}{figures}.")
        # Once is all, unless some other rule grants another try.
        let event = announce(tested, who, outcome.success, outcome.margin, tags)
        again = event.again
      end
      return outcome

  test_stakes:
    text: Tells a player what a bid wins or costs, in a test or a flight.
    given: {fleeing: flag}
    returns: text
    effect: |
      let ds = "The Difficulty Score (DS) is the GM's secret number for how hard this is, from 1 to 10."
      if fleeing then ds = "The Difficulty Score (DS) is your opponent's Energy." end
      return "{ds} {bid_stakes(fleeing)}"

  stakes_in_this_mode:
    text: Says what a test wins or costs, before it is begun.
    returns: text
    effect: |
      let unchosen = "If you reach the DS, you succeed at no cost. If not, you fail and lose the difference in Energy."
      return words_for_mode(with_luck=unchosen, chance_alone=unchosen,
        ratings_alone="A success costs 1 Energy. If you fail, you lose as much Energy as you fell short by.",
        by_choice="You bid a number against the DS. {bid_stakes(fleeing=false)}")

  number_in_this_mode:
    text: Says where a hero's number comes from.
    returns: text
    effect: |
      let unchosen = "The mode then settles the hero's number, and nobody bids."
      return words_for_mode(with_luck=unchosen, ratings_alone=unchosen,
        chance_alone="The mode then says by how much the hero succeeds or fails, which counts as the difference. If the mode is pure chance, no DS is picked.",
        by_choice="The player secretly bids from 1 up to their Energy. Both are shown together. The bid itself is not spent.")

  success_in_this_mode:
    text: Says what a success does to a hero's Energy.
    given: {is_exact: flag}
    returns: text
    effect: |
      let bid = if is_exact then "regain 1" elif options.overbid_loss == one then "lose 1" else "lose the difference" end
      return words_for_mode(with_luck="no change", chance_alone="no change", ratings_alone="lose 1", by_choice=bid)

  bid_stakes:
    text: Says what comes of a bid that matches the DS, of a higher one and of a lower one.
    given: {fleeing: flag}
    returns: text
    effect: |
      let higher = "Bid higher, and you succeed but lose 1 Energy."
      let lower = "Bid lower, and you fail and lose the difference in Energy."
      if options.overbid_loss == difference then
        higher = "Bid higher, and you succeed but lose the difference in Energy."
      end
      if fleeing and options.flee_failure == lose_turn then
        lower = "Bid lower, and you fail, which costs only your turn."
      end
      return "Match it, and you succeed and regain 1 Energy. {higher} {lower} The bid itself is not spent."

  settle_up:
    text: The gain or loss of a test.
    given: {who: character, outcome: outcome}
    effect: |
      if who.npc then
        stop
      elif not outcome.success then
        # Lower than the DS: lose the difference, which is the margin without its minus sign.
        strain(who, -outcome.margin)
      elif mode.gives == nothing then
        # In a mode with no luck and no bid, such as `story`, every success costs 1.
        strain(who, 1)
      else
        settle_winning_bid(who, outcome.margin)
      end

  settle_winning_bid:
    text: The gain or loss of a bid that was high enough. A number that the player did not pick is free.
    given: {who: character, margin: number}
    effect: |
      if not mode.chosen then
        # The number came from a die or a card, so a success neither costs nor gives anything.
        stop
      elif margin > 0 then
        # Higher than the DS: lose 1, or the difference.
        strain(who, overbid(margin))
      elif who.energy < who.max_energy then
        # Equal to the DS: regain 1, up to the maximum.
        who.energy += 1
        say("Just right! {who} regains 1 Energy, and now has {who.energy}.")
      end

  overbid:
    text: What it costs to bid this much too high.
    given: {margin: number}
    returns: number
    effect: return if options.overbid_loss == one then 1 else margin end

events:
  testing:
    text: Someone is about to make a test. `cancel()` means that there is no test.
    fields: {who: character, ds: number, tags: list of tag}
  tested:
    text: A test or a flight is decided, and not yet paid for. Set `again` to have it tried again instead.
    fields: {who: character, success: flag, margin: number, tags: list of tag, again: flag}
