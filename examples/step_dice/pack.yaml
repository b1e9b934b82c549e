pack:
  id: step_dice
  name: Step Dice
  version: 1.0.0
  license: MIT
  text: >-
    A trait is a die, from d4 to d12. Roll it beside a d6. Both explode, and the higher counts: 4 succeeds,
    and 8 succeeds with a flourish.

kinds:
  weapons:
    text: What to fight with.
    fields: {damage: dice}

weapons:
  fists: {damage: d4, text: "Bare hands deal {self.damage}."}
  sabre: {damage: d8+1, text: "A sabre deals {self.damage}."}
  musket: {damage: 2d8, text: "A musket deals {self.damage}."}

stats:
  fighting: {type: dice, default: d6}
  wits: {type: dice, default: d6}
  weapon: {type: weapon, default: fists}
  toughness: {default: 6, text: Damage causes a wound for each time that it reaches this.}
  wounds: {default: 0, min: 0, max: 3, shown_as: boxes}

conditions:
  inspired:
    text: Fighting and Wits are one die larger.
    modifiers: {fighting: {step: 1}, wits: {step: 1}}
  rattled:
    text: Fighting is one die smaller.
    modifiers: {fighting: {step: -1}}

procedures:
  trait_roll:
    reads: a trait roll of {trait}
    given: {trait: dice}
    returns: number
    effect: return max(roll(trait, explode=true), d6!)

actions:
  puzzle:
    text: Work something out with Wits.
    effect: |
      result.total = trait_roll(actor.wits)
      result.success = result.total >= 4
      say("{actor} makes {result.total}.")

  strike:
    text: Attack with Fighting. The weapon's dice explode, and a flourish adds a d6 that does too.
    params: {target: character}
    effect: |
      let hit = trait_roll(actor.fighting)
      result.success = hit >= 4
      if not result.success then
        say("{actor} misses.")
        stop
      end
      let harm = roll(actor.weapon.damage, explode=true) + (if hit >= 8 then d6! else 0 end)
      target.wounds += round_down(harm / max(1, target.toughness))
      say("{actor} deals {harm} to {target}.")

  taunt:
    text: With Wits, leave someone rattled for the scene.
    params: {target: character}
    effect: |
      result.success = trait_roll(actor.wits) >= 4
      if result.success then give(target, rattled, until=new_scene) end

  rally:
    text: Inspire someone for the scene.
    params: {target: character}
    effect: give(target, inspired, until=new_scene)

  train:
    text: Make Fighting one die larger for good, up to d12.
    effect: |
      require(base(actor.fighting) < d12, "{actor} has nothing left to learn.")
      actor.fighting = step(base(actor.fighting))
      say("{actor} now fights with {actor.fighting}.")
