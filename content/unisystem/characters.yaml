kinds:
  attributes:
    text: What a character is made of. Humans have 1 to 6 in each, and 2 is average. Other beings go beyond.
    stat: {default: 2, min: 0, on_change: update_starting_life(self)}

attributes:
  strength: {text: Muscle.}
  dexterity: {text: Speed and a steady hand.}
  constitution: {text: Health and stamina.}
  intelligence: {text: Memory and reasoning.}
  perception: {text: The senses.}
  willpower: {text: Nerve and force of character.}

rules:
  life:
    order: 10
    text: Life starts at 4 × (Strength + Constitution) + 10, and may go below 0.
    ruling:
      - Healing gives life back up to its start, which moves by 4 with each point of Strength or Constitution.
      - Life itself does not move with them. It may then be below its start until healed, or above it until hurt.
      - At 0 life or less a character is down. Healing above 0 gets them up.
      - Whoever is down or dead makes no check.
    when:
      # A modifier of an attribute sets off no `on_change`.
      acted: if event.who != gm then update_starting_life(event.who) end

procedures:
  update_starting_life:
    text: >-
      Moves `starting_life` by as much as `natural_life` has changed. It is stored, and no formula, so that a file, a
      script or the GM can set it.
    given: {who: character}
    effect: |
      if who.life_from_attributes != none and who.life_from_attributes != who.natural_life then
        who.starting_life += who.natural_life - who.life_from_attributes
      end

stats:
  life:
    text: Hits take it away, unless they leave wounds instead. At 0 or less a character is down, and makes no check.
    type: number
    default: self.natural_life
    on_change: |
      let fallen = active(self, down) where it.for_want_of_life
      if self.life > 0 then
        remove(first(fallen))
      elif not any(fallen) then
        give(self, down, for_want_of_life=true)
      end
  natural_life:
    formula: 4 * (self.strength + self.constitution) + 10
    seen_by: nobody
  starting_life:
    text: The most that healing gives back.
    type: number
    default: max(self.natural_life, self.life)
    on_change: if self.starting_life != before then self.life_from_attributes = self.natural_life end
  life_from_attributes:
    text: What `natural_life` was when `starting_life` last changed. It is `none` while a character is being made.
    type: number or none
    seen_by: nobody
    on_start: if self.life_from_attributes == none then self.life_from_attributes = self.natural_life end
  weapon:
    text: The weapon that it carries, and usually attacks with.
    type: weapon or none

conditions:
  down:
    text: Out of action. Makes no check.
    stacks: true  # each cause is mended on its own
    fields: {for_want_of_life: flag}
    modifiers:
      standing: {set: false}
    on_start: if count(active(bearer, down)) == 1 then say("{bearer} is down.") end
    on_end: if bearer.standing then say("{bearer} gets up.") end
  dead:
    text: Beyond help.
    modifiers:
      standing: {set: false}
    on_start: say("{bearer} is dead.")
    when:
      acting: refuse("{bearer} is dead.")

actions:
  npc:
    name: NPC
    by: gm
    text: Brings in an average NPC.
    example: npc clerk
    params:
      id: {type: text, prompt: "What is it called?"}
      hidden: {type: flag, default: false, typed_only: true, text: The players do not learn of it until you show it.}
    effect: |
      let who = make(character, id=id, npc=true)
      if hidden then
        hide_from_players(who)
        tell(gm, "{who} is in play, hidden from the players.")
      else
        say("{who} appears.")
      end

  kill:
    by: gm
    text: Says that a character is dead.
    params:
      who: {type: character, prompt: "Who dies?"}
    effect: give(who, dead)
