# Where the numbers of a test or an attack come from: the GM's DS, and each side's bid or luck.

rules:
  other_modes:
    name: In Other Modes
    order: 28
    text: Where players do not pick their numbers, tests change a little.
    ruling:
      - A PC's number is their luck, but at least 1. In a mode with no luck, it is their Energy.
      - Advantage adds 1, and Disadvantage takes 1 away.
      - Where a mode gives only a verdict, there is no number. In a mode of pure chance, Advantage plays no part.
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
    help: >-
      The Difficulty Score (DS) is the number that the player must reach, from 1 to 10. They do not see it until
      their own number is set. The further they fall short, the worse it is for them.

procedures:
  secret_ds:
    reads: the DS that the GM sets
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
    reads: the DS of {difficulty}
    given: {difficulty: number or band}
    returns: number
    effect: return if difficulty is band then difficulty.ds else difficulty end

  side_for:
    given:
      who: character
      advantage: flag
      disadvantage: {default: false}
    returns: side
    effect: |
      if who.npc then
        return side(who, fixed=if disadvantage then who.energy - 1 else who.energy end)
      end
      let bonus = if advantage == disadvantage then 0 elif advantage then 1 else -1 end
      return side(who, bonus=bonus, flat=who.energy + bonus, pool=who.energy)

  compare:
    text: Has the mode settle two sides. The total and the margin are the first one's.
    given: {one: side, other: side}
    returns: outcome
    effect: |
      one.needs = other.fixed
      other.needs = one.fixed
      contest([one, other])
      let outcome = outcome_from_mode(one, number_of(one), other, number_of(other))
      for side in [one, other] where it.fixed == none do
        announce(judged, side.who, side, if side.who == one.who then outcome.margin else -outcome.margin end)
      end
      return outcome

  number_of:
    text: A side's number, with its Advantage or Disadvantage.
    given: {side: side}
    returns: number
    effect: |
      if side.fixed != none then
        return side.fixed
      elif side.twist == mishap then
        return 0
      elif mode.chosen and mode.gives == number then
        # A bid stands as it is, unless Advantage or Disadvantage moves it.
        if side.bonus < 0 then
          return set_back(side.who, side.luck)
        end
        return if side.bonus > 0 then adjusted(side.who, side.luck, side.pool, side.needs) else side.luck end
      end
      return total_from_mode(side, least_luck=1)

  report:
    reads: make {outcome} the result
    text: Makes an outcome the result of the action.
    given: {outcome: outcome}
    effect: |
      result.success = outcome.success
      result.total = outcome.total
      result.margin = outcome.margin
      result.twist = outcome.twist
