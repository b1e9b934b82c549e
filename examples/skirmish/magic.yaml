kinds:
  spells:
    text: Each uses up a slot of its level or higher.
    needs: [name, effect]
    fields:
      level: {min: 1, max: 9}
    scripts:
      effect:
        given: {caster: character}

actions:
  cast:
    text: Casts a spell, with the lowest slot that will do.
    params:
      spell: {type: spell, one_of: actor.spells}
    effect: |
      let slot = lowest(actor.slots where it >= spell.level)
      require(slot != none, "{actor} has no slot left for {spell}.")
      actor.slots -= slot
      say("{actor} casts {spell}.")
      spell.effect(actor)
      result.success = true

rules:
  slots:
    text: Slots come back each day.
    when:
      new_day: for who in characters do who.slots = who.daily_slots end

spells:
  bless:
    name: Bless
    level: 1
    text: An ally has a morale bonus of 1 to hit, for three rounds.
    params: {target: character}
    effect: give(target, blessed, until=rounds(3))
  heroism:
    name: Heroism
    level: 2
    text: An ally has a morale bonus of 2 to hit, for ten minutes.
    params: {target: character}
    effect: give(target, heroic, until=minutes(10))
  glimmer:
    name: Glimmer
    level: 1
    text: A foe is exposed until the end of your next turn.
    params: {target: character}
    effect: give(target, exposed, until=turn_end(caster))

conditions:
  blessed:
    modifiers:
      to_hit: {add: 1, group: morale}
  heroic:
    modifiers:
      to_hit: {add: 2, group: morale}
