# How a rating becomes a total, and how a check becomes the result of an action.

result:
  levels: {type: number, text: The levels of success.}

procedures:
  side_for:
    given:
      who: character
      rating: number
      modifier: number
      attribute_used: attribute or none
      skill_used: skill or none
    returns: side
    effect: |
      rating = announce(checking, who, rating, attribute_used, skill_used).rating + modifier
      return side(who, bonus=rating, flat=rating)

  total_of:
    given: {side: side}
    returns: number
    effect: |
      if side.twist != none then
        return if side.twist == luck then 9 else 0 end
      end
      return total_from_mode(side, par=9)

  report:
    reads: make {outcome} the result
    text: Makes an outcome the result of the action.
    given: {outcome: outcome}
    effect: |
      result.success = outcome.success
      result.total = outcome.total
      result.margin = outcome.margin
      result.twist = outcome.twist
      result.levels = levels_of(9 + outcome.margin)
      if not outcome.success then
        # A total of 9 or more keeps its levels when an opponent beats it. A rating that only ties has none.
        result.levels = value_for_mode(result.levels, ratings_alone=0)
      end
      if result.success and result.levels > 1 then
        say("That is {result.levels} levels of success.")
      end
