kinds:
  weapons:
    text: A weapon's damage is one die, multiplied. In its fixed value, the die counts as half its sides.
    fields:
      skill: skill
      die: {name: die sides, text: How many sides its die has., min: 1, max: 1000}
      times: {name: multiplier, text: What the die is multiplied by. Strength if left out., type: number or none}
      ranged: {text: The target cannot resist it., type: flag}
      tags: list of tag

weapons:
  punch: {skill: brawling, die: 4}
  short_sword: {skill: hand_weapon, die: 6, tags: [stabbing]}
  bat: {skill: hand_weapon, die: 8}
  small_pistol: {skill: guns, die: 4, times: 2, ranged: true, tags: [handgun]}
  pistol: {skill: guns, die: 6, times: 4, ranged: true, tags: [handgun]}
  magnum: {skill: guns, die: 8, times: 4, ranged: true, tags: [handgun, large_calibre]}
  heavy_rifle: {skill: guns, die: 8, times: 5, ranged: true, tags: [large_calibre]}

rules:
  attacks:
    order: 30
    text: >-
      An attack is a Task of Dexterity and the weapon's skill. In melee, a target who is not down resists with
      Dexterity and the best of Dodge, Brawling and Hand Weapon, unless the GM gives a difficulty.
    ruling: Where those skills tie, the one that is named first is the one used.

options:
  damage:
    text: A hit takes its `fixed` value from life, or its `rolled` one; or life stays, and hits leave `wounds`.
    values: [fixed, rolled, wounds]

actions:
  attack:
    text: Tries to hit someone, with a Task of Dexterity and the weapon's skill. In melee the target resists.
    example: attack guard pistol
    params:
      target:
        type: character
        prompt: Whom do you attack?
        check: require(answer != actor, "{actor} needs someone else to attack.")
      weapon: &weapon_at_hand
        type: weapon
        default: actor.weapon
        prompt: With what?
        # Their own weapon, or bare hands. A line may still name any other.
        offer_if: answer == actor.weapon or answer.skill == skills.brawling
      location: {one_of: [head, torso, limb], default: torso, typed_only: true}
    check: require_able(actor)
    effect: |
      let rating = actor.dexterity + actor[weapon.skill]
      let difficulty = ask(gm, difficulty, default=none, typed_only=true)
      if difficulty == none and not weapon.ranged and target.standing then
        let best = highest([skills.dodge, skills.brawling, skills.hand_weapon], by=target[it])
        let defence = target.dexterity + target[best]
        report(resisted_check(actor, rating, target, defence, dexterity, weapon.skill, dexterity, best))
      else
        report(make_check(actor, rating, difficulty, dexterity, weapon.skill))
      end
      if result.success then
        hit(actor, target, weapon, location)
      end

  wound:
    text: Applies a hit that has already landed in the story, with no check. The GM must agree to it.
    offer_if: not has(actor, down)
    ask_gm_first: "Do you agree that {actor} hits {target}? Weapon: {weapon}. Location: {location}."
    example: wound guard bat location=limb
    free: true
    params:
      target: {type: character, prompt: "Who is hit?"}
      weapon: *weapon_at_hand
      location: {one_of: [head, torso, limb], default: torso, typed_only: true}
    effect: |
      result.success = true
      say("{actor} hits {target} ({weapon}, {location}).")
      hit(actor, target, weapon, location)

events:
  hitting:
    text: >-
      A hit is about to do its damage. A trigger may change `amount`. Where hits leave wounds, that is the
      weapon's average.
    fields:
      target: character
      amount: number
      attacker: character
      weapon: weapon
      location: [head, torso, limb]

procedures:
  hit:
    reads: let {attacker} hit {target} with {weapon} in the {location}
    given:
      attacker: character
      target: character
      weapon: weapon
      location: [head, torso, limb]
    effect: |
      let blow = announce(hitting, target, damage_of(weapon, attacker), attacker, weapon, location)
      if blow.cancelled or blow.amount <= 0 then
        say("The hit does {blow.target} no harm.")
      elif options.damage == wounds then
        inflict(blow.target, severity_of(blow.amount, weapon, blow.location))
      else
        damage(blow.target, blow.amount)
      end

  damage_of:
    reads: the damage of {weapon} in the hands of {attacker}
    given: {weapon: weapon, attacker: character}
    returns: number
    effect: |
      let times = if weapon.times == none then attacker.strength else weapon.times end
      if options.damage == rolled then
        return roll(1, weapon.die, by=attacker) * times
      elif options.damage == wounds and options.wound_average == mean then
        # A mean of 9½ is still under 10, and one of 20½ is over 20.
        let twice = (weapon.die + 1) * times
        return if twice > 40 then round_up(twice / 2) else round_down(twice / 2) end
      end
      return round_down(weapon.die / 2) * times

  damage:
    reads: deal {amount} damage to {who}
    text: Takes life.
    given: {who: character, amount: number}
    effect: |
      if who.npc then
        say("{who} takes {amount} damage.")
      else
        say("{who} takes {amount} damage, and has {who.life - amount} life left.")
      end
      who.life -= amount

tactics:
  default:
    text: Attacks the first opponent who is standing.
    effect: play(attack, first(opponents(actor)))
