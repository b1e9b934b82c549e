pack:
  id: pyromancer
  name: Pyromancer
  version: 1.0.0
  license: MIT
  requires:
    energy: ">=1,<2"
  text: A class with levels.

stats:
  level: {default: 1, min: 1, max: 10}

classes:
  pyromancer:
    name: Pyromancer
    text: >-
      From level 3, fire spells cost 1 less, but at least 1. From level 5, once a day, a failed test may be
      tried again.
    spell_budget: 8
    when:
      pricing: |
        if bearer.level >= 3 and fire in event.spell.tags and event.cost > 1 then
          event.cost -= 1
        end
      tested: |
        if bearer.level >= 5 and not event.success and not has(bearer, rekindled) and ask(bearer, try_again) then
          give(bearer, rekindled, until=new_day)
          event.again = true
        end

spells:
  spark:
    name: Spark
    cost: 1
    tags: [fire]
    text: A spark deals 1 damage.
    params:
      target: character
    effect: damage(target, 1 + extra)

questions:
  try_again: {default: false, prompt: "Do you try again?"}

conditions:
  rekindled:
    text: Has had today's second try.

actions:
  level_up:
    by: gm
    text: Raises a character by one level.
    params:
      who: character
    effect: |
      who.level += 1
      say("{who} is now level {who.level}.")
