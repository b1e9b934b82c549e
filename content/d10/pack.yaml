pack:
  id: d10
  name: A Ten-Sided Die
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  text: One d10, open at both ends.

modes:
  d10:
    name: A d10
    text: Roll a ten-sided die. That is your luck, unless it shows a 10 or a 1.
    throw: return throw(roll(1, 10, by=who))
    resolve: |
      for side in sides do
        side.luck = open_ended(side.who, self.throw(side.who))
        say("{side.who} rolls for a luck of {side.luck}.")
      end

# A mode that builds on this one gives its own `throw`, and keeps both rules below.
patch:
  kinds:
    modes:
      scripts:
        throw:
          text: Whatever stands in for one roll of the die.
          given: {who: character}
          returns: throw

records:
  throw:
    text: A number from 1 to 10. Only a natural one starts or continues the Rule of 10.
    fields:
      value: number
      natural: {default: true}

procedures:
  open_ended:
    text: The luck that a first throw leads to.
    given: {who: character, thrown: throw}
    returns: number
    effect: |
      if thrown.value == 10 and thrown.natural then
        return rule_of_ten(who)
      elif thrown.value == 1 then
        return rule_of_one(who)
      end
      return thrown.value

  rule_of_ten:
    given: {who: character}
    returns: number
    effect: |
      let luck = 10
      let again = mode.throw(who)
      while again.value == 10 and again.natural do
        luck += 5
        again = mode.throw(who)
      end
      return luck + max(0, again.value - 5)

  rule_of_one:
    given: {who: character}
    returns: number
    effect: |
      let luck = 0
      let again = mode.throw(who)
      if again.value >= 5 then
        return 1
      end
      while again.value == 1 do
        luck -= 5
        again = mode.throw(who)
      end
      return luck + min(0, again.value - 5)

rules:
  rule_of_ten:
    name: The Rule of 10
    order: 10
    text: >-
      After a natural 10, roll again and add whatever that roll has above 5. Another natural 10 adds 5,
      and you roll once more. So 10, 7 makes 12, and 10, 10, 8 makes 18.
  rule_of_one:
    name: The Rule of 1
    order: 20
    text: >-
      After a 1, roll again. With 5 or more, the 1 stays. A 2, 3 or 4 turns it into −3, −2 or −1. Each further
      1 takes 5 from nothing and rolls once more, and a closing 2, 3 or 4 takes its 3, 2 or 1 as well.
      So 1, 2 makes −3, and 1, 1, 2 makes −8.
    ruling: Open implementations differ on a run of 1s. This is the commonest reading.
