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

options:
  overbid_loss:
    name: The Cost of Overbidding
    text: >-
      What a number above the DS costs: `one` Energy, as the rule says, or the `difference`, as the published
      example of the rickety bridge plays it.
    values: [one, difference]

rules:
  tests:
    order: 20
    text: |
      When a hero tries something uncertain, the GM secretly picks a Difficulty Score (DS) from 1 to 10, and may
      describe the risk. The player secretly bids from 1 up to their Energy. Both are shown together.
      The bid itself is not spent.

      | The number is | Result | Energy |
      |---|---|---|
      | equal to the DS | success | regain 1 |
      | higher | success | lose {if options.overbid_loss == one then "1" else "the difference" end} |
      | lower | failure | lose the difference |

  advantage:
    order: 25
    text: >-
      With Advantage, a player may move their number up or down by 1 after the reveal, but not above their
      Energy. The GM grants it, or a class does.
    ruling:
      - The number cannot fall below 1.
      - Advantage does not stack.

  other_modes:
    name: In Other Modes
    order: 28
    text: Where players do not pick their numbers, tests change a little.
    ruling:
      - A PC's number is their luck, but at least 1. In a mode with no luck, it is their Energy.
      - Advantage adds 1.
      - >-
        A success costs nothing, except in a mode with no luck, where it costs 1: a fresh PC could otherwise
        never fail. A failure costs the difference.
      - >-
        A stroke of luck is the opposing number + 1, and a mishap is 0. If both sides have luck, the
        defender's counts.

questions:
  difficulty:
    name: DS
    text: The GM's secret Difficulty Score.
    type: number or band
    min: 1
    max: 10
    secret: true
    prompt: How hard is it? Pick the Difficulty Score (DS). {band_list()}
  advantage:
    text: The GM grants Advantage.
    default: false
    typed_only: true
  adjust:
    name: adjustment
    text: With Advantage, how a player moves their number.
    default: 0
    min: -1
    max: 1
  feat:
    text: Whether a test with no tags is one at which the character's class is good.
    default: false

actions:
  test:
    text: Tries something uncertain, against a DS that the GM picks.
    example: test
    params:
      tags: {type: list of tag, by: gm, default: [], typed_only: true, text: What sort of test it is.}
    check: require(not actor.npc, "NPCs make no tests.")
    effect: report(take_test(actor, secret_ds(), tags))

events:
  testing:
    text: Someone is about to make a test. `cancel()` means that there is no test.
    fields: {who: character, ds: number, tags: list of tag}
  tested:
    text: A test or a flight is decided, and not yet paid for. Set `again` to have it tried again instead.
    fields: {who: character, success: flag, margin: number, tags: list of tag, again: flag}
  seeking_advantage:
    text: Set `granted` to give Advantage. `fighting` is true for an attack, a defence or a flight.
    fields: {who: character, tags: list of tag, fighting: flag, granted: flag}

procedures:
  take_test:
    text: A whole test, with its gain or loss. An NPC's number is its DS, and costs it nothing.
    given:
      who: character
      ds: number
      tags: {type: list of tag, default: []}
    returns: outcome
    effect: |
      let test = announce(testing, who, ds, tags)
      if test.cancelled then
        return outcome()
      end
      let outcome = try_against(who, test.ds, test.tags, fighting=false)
      settle_up(who, outcome)
      return outcome

  try_against:
    text: Compares someone's number with a DS, and changes no Energy.
    given: {who: character, ds: number, tags: list of tag, fighting: flag}
    returns: outcome
    effect: |
      let advantage = has_advantage(who, tags, fighting, granted=ask(gm, advantage))
      let outcome = none
      let again = true
      while again do
        outcome = compare(side_for(who, advantage), side(gm, fixed=ds))
        outcome.success = outcome.margin >= 0
        let verdict = if outcome.success then "succeeds" else "fails" end
        if mode.gives == "verdict" then
          say("{who} {verdict}.")
        else
          say("{who} {verdict}, with {outcome.total} against a DS of {ds}.")
        end
        again = announce(tested, who, outcome.success, outcome.margin, tags).again
      end
      return outcome

  settle_up:
    text: The gain or loss of a test.
    given: {who: character, outcome: outcome}
    effect: |
      if who.npc then
        stop
      elif not outcome.success then
        strain(who, -outcome.margin)
      elif mode.gives == nothing then
        strain(who, 1)
      elif mode.chosen and outcome.margin > 0 then
        strain(who, overbid(outcome.margin))
      elif mode.chosen and who.energy < who.max_energy then
        who.energy += 1
        say("Just right! {who} regains 1 Energy, and now has {who.energy}.")
      end

  overbid:
    text: What it costs to bid this much too high.
    given: {margin: number}
    returns: number
    effect: return if options.overbid_loss == one then 1 else margin end

  secret_ds:
    text: Asks the GM for the DS, unless the mode has no use for one.
    returns: number
    effect: |
      if mode.pure_chance then
        return ds_of(ask(gm, difficulty, default=5, typed_only=true))
      end
      return ds_of(ask(gm, difficulty))

  band_list:
    returns: text
    effect: |
      let named = each(sorted(bands, by=it.ds), "{it} is {it.ds}")
      return if any(named) then "{named}." else "" end

  ds_of:
    given: {difficulty: number or band}
    returns: number
    effect: return if difficulty is band then difficulty.ds else difficulty end

  has_advantage:
    given: {who: character, tags: list of tag, fighting: flag, granted: flag}
    returns: flag
    effect: |
      if who.npc or mode.pure_chance then
        return false
      end
      let gifts = who.class.advantage
      granted = announce(seeking_advantage, who, tags, fighting, granted or any(tags where it in gifts)).granted
      if not granted and not fighting and any(gifts) and not any(tags) then
        return ask(gm, feat, prompt="Does this test count as {either(gifts)}? If so, {who} has Advantage.")
      end
      return granted

  side_for:
    given: {who: character, advantage: flag}
    returns: side
    effect: |
      if who.npc then
        return side(who, fixed=who.energy)
      end
      let bonus = if advantage then 1 else 0 end
      return side(who, bonus=bonus, flat=who.energy + bonus, pool=who.energy)

  compare:
    text: Has the mode settle two sides. The total and the margin are the first one's.
    given: {one: side, other: side}
    returns: outcome
    effect: |
      one.needs = other.fixed
      other.needs = one.fixed
      contest([one, other])
      let mine = number_of(one)
      let theirs = number_of(other)
      if mode.gives == verdict and one.fixed == none then
        mine = theirs + one.margin
      elif mode.gives == verdict and other.fixed == none then
        theirs = mine + other.margin
      elif other.twist == luck then
        theirs = mine + 1
      elif one.twist == luck then
        mine = theirs + 1
      end
      for side in [one, other] where it.fixed == none do
        announce(judged, side.who, side, if side.who == one.who then mine - theirs else theirs - mine end)
      end
      return outcome(total=mine, margin=mine - theirs, twist=one.twist)

  number_of:
    text: A side's number, with its Advantage.
    given: {side: side}
    returns: number
    effect: |
      if side.fixed != none then
        return side.fixed
      elif side.twist == mishap then
        return 0
      elif mode.gives != number then
        return side.flat
      elif not mode.chosen then
        return max(1, side.luck) + side.bonus
      elif side.bonus > 0 then
        return adjusted(side.who, side.luck, side.pool, side.needs)
      end
      return side.luck

  adjusted:
    text: Lets someone with Advantage move their number by 1, staying from 1 to `most`.
    given: {who: character, number: number, most: number, against: number or none}
    returns: number
    effect: |
      let facing = if against == none then "" else " against {against}" end
      let prompt = "You have Advantage, with {number}{facing}. Add 1, take 1 away (-1), or keep it (0)?"
      return number + ask(who, adjust, min=max(-1, 1 - number), max=max(0, min(1, most - number)), prompt=prompt)

  report:
    text: Makes an outcome the result of the action.
    given: {outcome: outcome}
    effect: |
      result.success = outcome.success
      result.total = outcome.total
      result.margin = outcome.margin
      result.twist = outcome.twist
