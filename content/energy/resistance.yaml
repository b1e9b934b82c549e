rules:
  resisting_spells:
    name: Resisting a Spell
    order: 54
    text: >-
      Some spells can be resisted. The target throws a number from 1 to 10 and adds half its Energy, rounded down.
      With 11 or more it resists. The spell says whether that negates it or halves its damage, and whether the
      target may try again after each of its turns in a fight.
    ruling:
      - This is no test, and costs no Energy. It is the same for PCs and NPCs, and in every mode.
      - A throw of 1 never resists, and a throw of 10 always does.
      - Whoever resists gains no condition from the spell. Half damage is rounded down.

options:
  resistance_throw:
    name: The Throw to Resist
    text: >-
      Whether the throw is a ten-sided `die`, or `fingers`. With fingers, target and caster each secretly show from 1
      to 10. The throw is their sum, less 10 if that is over 10.
    values: [die, fingers]

questions:
  resist_fingers:
    name: number of fingers
    min: 1
    max: 10
    secret: true
    prompt: How many fingers do you show, for the throw to resist?
    help: Both numbers are added, less 10 if that is over 10. A high result helps the target to resist.

events:
  resisting_spell:
    text: Someone is about to try to resist. A trigger may change the `bonus` that is added to the throw.
    fields: {who: character, caster: character, tags: list of tag, bonus: number}

conditions:
  struggling_free:
    text: May resist a spell after each turn, which ends the condition that the spell grants.
    stacks: true
    seen_by: nobody
    fields: {from_spell: spell}
    when:
      turn_end: |
        if resists(bearer, self.source, self.from_spell.tags) then
          remove(bearer, self.from_spell.grants)
        end

procedures:
  resists:
    reads: "{who} resists"
    text: Whether someone resists a spell, a poison or the like.
    given:
      who: character
      caster: {type: character, default: actor}
      tags: {type: list of tag, default: []}
      bonus: {default: 0}
    returns: flag
    effect: |
      bonus = announce(resisting_spell, who, caster, tags, bonus + round_down(who.energy / 2)).bonus
      let thrown = throw_to_resist(who, caster)
      let resisted = thrown == 10 or (thrown > 1 and thrown + bonus >= 11)
      say(if resisted then "{who} throws {thrown}, and resists." else "{who} throws {thrown}, and fails to resist." end)
      return resisted

  throw_to_resist:
    text: A number from 1 to 10 that neither side can count on.
    given: {who: character, caster: character}
    returns: number
    effect: |
      if options.resistance_throw == die then
        return roll(1, 10, by=who)
      end
      let shown = ask(who, resist_fingers) + ask(if caster is character then caster else gm end, resist_fingers)
      reveal()
      return if shown > 10 then shown - 10 else shown end
