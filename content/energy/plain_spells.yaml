# A spell with no `effect` does what its fields say. The fields are declared in `magic.yaml`.

rules:
  plain_spells:
    name: Damage, Healing and Conditions
    order: 52
    text: A spell may deal damage, heal, or grant a condition to each of its targets.
    ruling:
      - The dice are rolled once for all the targets, and the extra Energy of an enhanced spell is added.
      - A spell that is aimed at a place, and at nobody, takes everyone in that place, friends and the caster too.
      - A spell that deals damage counts as an attack, so it cannot be aimed at the fled, nor at your charmer.
      - A spell that grants a condition is a lasting one unless it says otherwise, and the condition ends with it.

procedures:
  apply_spell:
    reads: do what the fields of {spell} say, as cast by {caster}
    text: >-
      Does what a spell's `deals`, `heals` and `grants` say, to the targets of the casting unless others are given in
      `to`. It gives back those who did not resist.
    given:
      spell: spell
      caster: character
      extra: {default: 0}
      to: list of character or none
    returns: list of character
    effect: |
      let harm = if spell.deals == none then 0 else roll(spell.deals, by=caster) + extra end
      let cure = if spell.heals == none then 0 else roll(spell.heals, by=caster) + extra end
      let casting = if spell.lasting then first(active(caster, active_spell)) else none end
      let affected = []
      let granted = false
      for target in if to == none then caught_by(spell, caster) else to end do
        if spell.resist == "none" or not resists(target, caster, spell.tags) then
          affected += target
          damage(target, harm, source=caster, tags=spell.tags)
          if cure > 0 then
            heal(target, cure)
          end
          if spell.grants != none and grant_condition(spell, caster, target, casting) != none then
            granted = true
          end
        elif spell.resist == halves then
          damage(target, round_down(harm / 2), source=caster, tags=spell.tags)
        end
      end
      # A spell whose condition took hold of nobody has nothing to keep going.
      if casting != none and spell.grants != none and not granted then
        remove(casting)
      end
      return affected

  caught_by:
    reads: those at whom {caster} casts {spell}
    text: The characters at whom a spell is being cast or, if it names none, everyone in the places that it names.
    given: {spell: spell, caster: character}
    returns: list of character
    effect: |
      let named = named_in_params(caster, spell, character)
      let area = named_in_params(caster, spell, place)
      return if any(named) then named else characters where it.place in area end

  grant_condition:
    text: Gives one target the condition that a spell `grants`, until the first of its ends.
    given: {spell: spell, caster: character, target: character, casting: active active_spell or none}
    returns: active condition or none
    effect: |
      let clock = if spell.for_minutes == none then none else minutes(spell.for_minutes) end
      let turns = if spell.for_rounds == none then none else rounds(spell.for_rounds) end
      let held = none
      if spell.until_next == test then
        held = give(target, spell.grants, source=caster, until=[casting, clock, turns, tested])
      elif spell.until_next == loss then
        held = give(target, spell.grants, source=caster, until=[casting, clock, turns, lost_energy])
      elif spell.until_next == scene then
        held = give(target, spell.grants, source=caster, until=[casting, clock, turns, new_scene])
      elif spell.until_next == day then
        held = give(target, spell.grants, source=caster, until=[casting, clock, turns, new_day])
      else
        held = give(target, spell.grants, source=caster, until=[casting, clock, turns])
      end
      if held != none then
        say("{target} is under {spell}.")
        if spell.resist_each_turn then
          give(target, struggling_free, from_spell=spell, source=caster, until=held)
        end
      end
      return held
