rules:
  advantage:
    order: 25
    text: >-
      With Advantage, a player may move their number up or down by 1 after the reveal, but not above their
      Energy. The GM grants it, or a class does.
    ruling:
      - The number cannot fall below 1.
      - Advantage does not stack.
      - >-
        Disadvantage is its mirror: after the reveal, the GM may move the number by 1. Where nobody picks the number,
        as with an NPC in a fight, it is 1 lower.
      - Disadvantage does not stack, and whoever has both has neither.

questions:
  advantage:
    text: The GM grants Advantage.
    default: false
    typed_only: true
  disadvantage:
    text: The GM imposes Disadvantage.
    default: false
    typed_only: true
  hindrance:
    text: With Disadvantage, how the GM moves a player's number.
    help: The new number counts for everything. It cannot fall below 1.
    default: -1
    min: -1
    max: 1
  adjust:
    name: adjustment
    text: With Advantage, how a player moves their number.
    help: The new number counts for everything, so one step can turn a miss into a match. Moving it costs nothing.
    default: 0
    min: -1
    max: 1
  feat:
    text: Whether a test with no tags is one at which the character's class is good.
    help: A class has Advantage on some sorts of test. Answer yes if what the player described is of that sort.
    default: false

events:
  seeking_advantage:
    text: >-
      Set `granted` to give a PC Advantage. `fighting` is true for an attack, a defence or a flight, and `foe` is then
      the opponent. `is_attacker` is true for an attack alone.
    fields:
      who: character
      tags: list of tag
      fighting: flag
      granted: flag
      foe: character or none
      is_attacker: flag
  seeking_disadvantage:
    text: Set `granted` to give a PC or an NPC Disadvantage. The fields are those of `seeking_advantage`.
    fields:
      who: character
      tags: list of tag
      fighting: flag
      granted: flag
      foe: character or none
      is_attacker: flag

procedures:
  has_advantage:
    given:
      who: character
      tags: list of tag
      fighting: flag
      granted: flag
      foe: character or none
      is_attacker: {default: false}
    returns: flag
    effect: |
      if who.npc or mode.pure_chance then
        return false
      end
      let gifts = who.class.advantage
      granted = granted or any(tags where it in gifts)
      granted = announce(seeking_advantage, who, tags, fighting, granted, foe, is_attacker).granted
      if not granted and not fighting and any(gifts) and not any(tags) then
        return ask(gm, feat, prompt="Does this test count as {either(gifts)}? If so, {who} has Advantage.")
      end
      return granted

  adjusted:
    text: Lets someone with Advantage move their number by 1, staying from 1 to `most`.
    given: {who: character, number: number, most: number, against: number or none}
    returns: number
    effect: |
      let facing = if against == none then "" else " against {against}" end
      let prompt = "You have Advantage, with {number}{facing}. Add 1, take 1 away (-1), or keep it (0)?"
      return number + ask(who, adjust, min=max(-1, 1 - number), max=max(0, min(1, most - number)), prompt=prompt)

  set_back:
    text: Lets the GM move the number of someone with Disadvantage by 1, but not below 1.
    given: {who: character, number: number}
    returns: number
    effect: |
      let prompt = "{who} has Disadvantage, with {number}. Take 1 away (-1), add 1, or keep it (0)?"
      return max(1, number + ask(gm, hindrance, prompt=prompt))
