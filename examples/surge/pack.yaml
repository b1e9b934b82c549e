pack:
  id: surge
  name: Surge
  version: 1.0.0
  license: MIT
  requires:
    energy: ">=1,<2"
  text: Wild magic, with a table whose rows are scripts.

spells:
  surge:
    name: Surge
    cost: 2
    text: Roll one to four d6. The highest is damage. If any two match, roll a d6 on the table of wild magic.
    params:
      target: character
      dice: {min: 1, max: 4, prompt: "How many dice?"}
    effect: |
      let rolled = faces(dice, 6)
      say("{caster} rolls {rolled}.")
      damage(target, first(rolled) + extra)
      if count(unique(rolled)) < dice then
        let row = look_up(wild_magic, 1d6)
        say("Wild magic: {row}!")
        row.happens(caster)
      end

kinds:
  wild_magic:
    singular: wild_effect
    text: What happens when a Surge runs wild.
    fields: {roll: range}
    scripts:
      happens:
        given: {caster: character}

wild_magic:
  slumber:
    roll: 1-2
    text: The weakest one present falls asleep.
    happens: |
      let weakest = lowest(characters where it.place == caster.place and it.standing, by=it.energy)
      if weakest != none then
        give(weakest, asleep, until=[lost_energy, minutes(10)])
      end
  echo:
    roll: 3-4
    text: Another spell that the caster knows goes off, at random and for free.
    happens: |
      let spell = pick(caster.known_spells - surge)
      if spell != none then
        say("{spell} goes off.")
        work(spell, caster)
      end
  whim:
    roll: 5-6
    text: The GM says what happens.
    happens: say(ask(gm, whim))

questions:
  whim: {type: text, default: The air smells of plums., prompt: "What strange thing happens?"}

conditions:
  asleep:
    text: Sleeps for ten minutes, or until hurt.
    on_start: say("{bearer} falls asleep.")
    when:
      acting: refuse("{bearer} is asleep.")
      turn_start: cancel()
