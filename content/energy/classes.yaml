kinds:
  classes:
    text: What a hero is good at.
    held: true
    needs: [name]
    fields:
      advantage:
        text: It has Advantage on tests with any of these tags.
        type: list of tag
      spell_budget:
        text: What its starting spells may cost together. Only a class with a budget casts.
        type: number or none
        min: 0
      spell_list:
        text: The only spells that it can know. Any spell, if left out.
        type: list of spell or none
        check: |
          if self.spell_list != none and any(self.spell_list) and self.spell_budget == none then
            warn("{self} has a spell_list but no spell_budget, so it casts nothing. Add one, even `spell_budget: 0`.")
          end

stats:
  class: {type: class or none, seen_by: everyone, text: What a hero is good at.}

classes:
  fighter:
    name: Fighter
    text: Strong and hard to scare. Has Advantage on physical tests, and on every attack, defence and flight.
    advantage: [physical]
    when:
      seeking_advantage: if event.fighting then event.granted = true end

  thief:
    name: Thief
    text: >-
      Quick of hand and eye. Has Advantage on tests of {self.advantage}. Once a day, may peek at the DS
      of a test before bidding.
    ruling:
      - The DS that the thief has seen stands.
      - The thief may back out after a peek. There is then no test, and the peek is spent.
      - There is no peek in an attack or a flight.
    advantage: [lockpicking, finesse, dexterity]
    when:
      testing: |
        if ask(bearer, peek, typed_only=has(bearer, peeked) or mode.pure_chance) then
          require(not has(bearer, peeked), "{bearer} has had today's peek.")
          give(bearer, peeked, until=new_day)
          tell(bearer, "The DS is {event.ds}.")
          if ask(bearer, back_out) then
            say("{bearer} thinks better of it.")
            cancel()
          end
        end

  wizard:
    name: Wizard
    text: Starts with spells whose costs add up to {self.spell_budget}, and learns more from scrolls.
    spell_budget: 10

questions:
  peek:
    default: false
    prompt: Do you use today's peek at the DS?
    help: >-
      Once a day you may see the Difficulty Score (DS), the number that you must reach, before you try. You can then
      still back out.
  back_out:
    default: false
    prompt: Do you back out?
    help: If you back out there is no test, so you neither succeed nor lose Energy. Today's peek is spent either way.

conditions:
  peeked:
    text: Has used today's peek.
