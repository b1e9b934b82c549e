pack:
  id: dice_pool
  name: A Pool of d6
  version: 1.0.0
  license: MIT
  text: A mode in which the rating is a number of dice.

modes:
  dice_pool:
    name: A Pool of d6
    text: >-
      Roll as many d6 as your rating, and at least one. The best die counts: it needs a 4, or a 5 if the
      difficulty is above your rating. Against someone else, it must beat theirs. Two sixes count as an 8.
    gives: verdict
    resolve: |
      let side = first(sides)
      let best = best_die(side)
      result.critical = best > 6
      if side.needs == none then
        side.margin = best - best_die(last(sides))
      else
        side.margin = best - (if side.needs > side.flat then 5 else 4 end)
      end

procedures:
  best_die:
    given: {side: side}
    returns: number
    effect: |
      let rolled = faces(max(1, side.flat), 6, by=side.who)
      say("{side.who} rolls {rolled}.")
      return if count(rolled where it == 6) >= 2 then 8 else first(rolled) end

result:
  critical: flag
