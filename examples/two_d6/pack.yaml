pack:
  id: two_d6
  name: Two d6
  version: 1.0.0
  license: MIT
  text: A mode with three outcomes.

modes:
  two_d6:
    name: Two d6
    text: >-
      Roll 2d6, and add half of what your rating has over the difficulty, from −3 to +3. 6 or less is a miss,
      7 to 9 a success at a price, and 10 or more a full success.
    gives: verdict
    resolve: |
      let side = first(sides)
      let against = if side.needs == none then last(sides).flat else side.needs end
      let total = 2d6 + max(-3, min(3, round_down((side.flat - against) / 2)))
      result.grade = look_up(grades, total)
      side.margin = result.grade.margin
      say("{side.who} makes {total}: {result.grade}.")
      if result.grade == at_a_price then
        side.who.prices_owed += 1
      end

kinds:
  grades:
    text: What a total means.
    fields: {totals: range, margin: number}

grades:
  miss: {totals: 6 or less, margin: -2}
  at_a_price: {name: Success at a Price, totals: 7-9, margin: 1}
  full: {name: Full Success, totals: 10+, margin: 3}

result:
  grade: grade or none

stats:
  prices_owed: {type: number, text: Complications that the GM may call in.}
