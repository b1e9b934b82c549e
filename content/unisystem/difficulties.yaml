kinds:
  difficulties:
    text: How hard a check is. With no luck, the rating must reach the number. With luck, the modifier is added.
    fields:
      numbers: {type: range or none, text: The Difficulty Numbers that belong to it.}
      number: {type: number, text: The Difficulty Number that its name means.}
      modifier: {type: number, text: What it adds to a total in a mode with luck.}
  success_levels:
    text: How well a check went. Past the last row, each further 3 is one more level.
    fields:
      totals: range
      levels: number

difficulties:
  easy: {numbers: 1-2, number: 1, modifier: 5}
  challenging: {numbers: 3-5, number: 4, modifier: 0}
  difficult: {numbers: 6-8, number: 7, modifier: -2}
  very_difficult: {numbers: 9-10, number: 9, modifier: -4}
  heroic: {numbers: 11-12, number: 11, modifier: -7}
  impossible: {numbers: 13-15, number: 14, modifier: -10}

success_levels:
  failure: {totals: 8 or less, levels: 0}
  adequate: {totals: 9-10, levels: 1}
  decent: {totals: 11-12, levels: 2}
  good: {totals: 13-14, levels: 3}
  very_good: {totals: 15-16, levels: 4}
  excellent: {totals: 17-20, levels: 5}
  extraordinary: {totals: 21+, levels: 6}

questions:
  difficulty:
    text: A Difficulty Number, or the name of a difficulty.
    type: number or difficulty
    min: 1
    max: 15
    default: challenging
    secret: true
    prompt: How hard is it? {difficulty_list()}
    help: >-
      {words_for_mode(with_luck="Each difficulty adds its modifier to luck and rating, and a total of 9 succeeds.",
      ratings_alone="The character succeeds if their rating reaches this number.",
      chance_alone="In this mode chance alone decides, whatever the difficulty.")}

procedures:
  difficulty_list:
    returns: text
    effect: |
      let named = each(sorted(difficulties, by=it.number), "{it} is {it.number}")
      return "{named}."

  levels_of:
    reads: the levels of success for {total}
    text: The levels of success that a total earns.
    given: {total: number}
    returns: number
    effect: return look_up(success_levels, total).levels + max(0, round_down((total - 21) / 3))
