pack:
  id: kennel
  name: Kennel
  version: 1.0.0
  license: MIT
  requires:
    energy: ">=1,<2"
  text: Summoned hounds that take turns of their own.

spells:
  kennel:
    name: Kennel
    cost: 4
    text: 1d4 hounds come to your side. They vanish after an hour, or when the spell ends.
    enhanced: One more hound comes.
    effect: |
      for each in numbers(1, 1d4 + min(extra, 1)) do
        let dog = make(hound, follows=caster, place=caster.place)
        give(dog, summoned, until=[casting, minutes(60)])
      end

characters:
  hound: {template: true, npc: true, energy: 3}

conditions:
  summoned:
    text: Here only while the magic holds.
    on_start: say("{bearer} bounds out of the air.")
    on_end: |
      say("{bearer} fades away.")
      vanish(bearer)
