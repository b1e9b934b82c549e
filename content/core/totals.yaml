# A mode answers with a number, a verdict or nothing. These read all three, so that a ruleset need not.
# Call them after `contest`.

procedures:
  total_from_mode:
    text: >-
      A side's total: its luck and `bonus`, or its `flat` rating where the mode gives no number. A verdict is
      added to `par`, the total that just succeeds, if that is given. Luck counts as at least `least_luck`.
    given: {side: side, par: number or none, least_luck: number or none}
    returns: number
    effect: |
      if mode.gives == number then
        return side.bonus + (if least_luck == none then side.luck else max(least_luck, side.luck) end)
      elif mode.gives == verdict and par != none then
        return par + side.margin
      end
      return side.flat

  outcome_from_mode:
    text: >-
      The first side's total and margin against another side. A verdict overrides the totals. Otherwise a stroke
      of luck beats the opposing total by 1, and if both sides have one, the second side's counts.
    given: {one: side, total: number, other: side, their_total: number}
    returns: outcome
    effect: |
      if mode.gives == verdict and one.fixed == none then
        total = their_total + one.margin
      elif mode.gives == verdict and other.fixed == none then
        their_total = total + other.margin
      elif other.twist == luck then
        their_total = total + 1
      elif one.twist == luck then
        total = their_total + 1
      end
      return outcome(total=total, margin=total - their_total, twist=one.twist)

  value_for_mode:
    reads: "{usual}, or {ratings_alone} where the mode gives no number"
    text: >-
      Picks between two values of a rule, such as the total to reach: the `usual` one, or the one for when
      `ratings_alone` decide.
    given: {usual: number, ratings_alone: number}
    returns: number
    effect: return if mode.gives == nothing then ratings_alone else usual end

  words_for_mode:
    text: Picks the explanation of a rule that fits the mode.
    given: {with_luck: text, ratings_alone: text, chance_alone: text, by_choice: text or none}
    returns: text
    effect: |
      if mode.chosen and by_choice != none then return by_choice end
      return if mode.gives == number then with_luck elif mode.gives == nothing then ratings_alone else chance_alone end

  figures_for_mode:
    text: The part of a message that quotes the totals. It is left out after a verdict, where nobody had a number.
    given: {figures: text}
    returns: text
    effect: return if mode.gives == verdict then "" else figures end
