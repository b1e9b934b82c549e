pack:
  id: yoke
  name: Yoke
  version: 1.0.0
  license: MIT
  requires:
    energy: ">=1,<2"
  text: An aura that shares harm, and never loops.

spells:
  yoke:
    name: Yoke
    cost: 2
    text: Allies in your place pass half of their damage on to you, rounded down.
    effect: give(caster, yoked, until=casting)

conditions:
  yoked:
    text: Takes half the damage of allies in the same place.
    # A trigger does not answer what it has set off itself, so two yokes come to an end.
    when_anyone:
      losing_energy: |
        let near = event.who.place == bearer.place and event.who in allies(bearer)
        if event.cause == damage and near and bearer.standing then
          let share = round_down(event.amount / 2)
          event.amount -= share
          damage(bearer, share, source=event.source)
        end
