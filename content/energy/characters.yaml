rules:
  energy:
    order: 10
    text: >-
      A player character (PC) starts with 10 Energy, and never has more. Everything hard costs some. At 0 a
      character is down, and the GM says whether that means out cold or dead.

      A non-player character (NPC) starts with 1 to 10. Its Energy is also its Difficulty Score (DS), so it
      gets easier as it is hurt.
    ruling:
      - NPCs make no tests.
      - An NPC's maximum is the Energy that it started with.

  days:
    name: Rest and New Days
    order: 15
    text: >-
      Four hours of rest bring a living character back to full Energy. A new day does the same for every
      living PC, and brings back what can be used once a day.
    ruling:
      - >-
        Rests that follow one another with nothing between share the same hours. Whoever rests a second time
        starts new ones.
      - The GM can rest every PC at once.
      - A rest alone brings back no once-a-day use.
      - A new day is also a new scene. That ends a charm and a flight, but no other lasting spell.
    when:
      new_day: |
        for who in characters where not it.npc and not has(it, dead) do
          who.energy = who.max_energy
        end

stats:
  energy:
    name: Energy
    text: >-
      Strength, health and magic at once. Failures, blows and spells use it up. At 0 a character is down, and can only
      rest. A rest or a new day brings it all back.
    default: 10
    min: 0
    max: self.max_energy
    check: require(self.energy > 0 or not self.npc, "An NPC starts with at least 1 Energy.")
    on_change: |
      if self.energy == 0 then
        give(self, down)
      elif not has(self, dead) then
        remove(self, down)
      end
  max_energy:
    name: maximum Energy
    text: A condition may lower it. Nothing raises it above 10.
    default: if self.npc then self.energy else 10 end
    min: 0
    max: 10

conditions:
  down:
    text: Out of Energy. Can only rest, and cannot be attacked or fled from.
    modifiers:
      standing: {set: false}
    on_start: say("{bearer} is down.")
    on_end: if bearer.energy > 0 then say("{bearer} gets up.") end
    when:
      acting: require(event.action == rest, "{bearer} is down, and can only rest.")
      targeting: require(event.target != bearer or event.area, "{bearer} is already down.")
  dead:
    text: The dead never recover.
    priority: 1
    modifiers:
      standing: {set: false}
      max_energy: {at_most: 0}
    on_start: |
      say("{bearer} is dead.")
      remove(bearer, active_spell)
    when:
      acting: refuse("{bearer} is dead.")
  just_rested_in:
    text: Its source has just rested in this place, and nothing but other rests has happened since.
    on: place
    stacks: true
    seen_by: nobody
    fields: {hours: number}
    when_anyone:
      acted: if event.action != rest then remove(self) end

actions:
  rest:
    by: anyone
    text: Rests for 4 hours or more, back to full Energy. The GM can rest every PC at once.
    params:
      hours:
        default: 8
        max: 10000
        typed_only: true
        check: require(answer >= 4, "A rest takes at least 4 hours.")
    check: require(not any(resters(actor) where in_a_fight(it)), "There is no rest in a fight.")
    effect: |
      if actor != gm then
        take_rest([actor], hours)
      else
        # Each PC's own conditions and class hear of it, as if their player had typed the line.
        let sleepers = resters(gm) where not announce(acting, it, rest).cancelled
        take_rest(sleepers, hours)
        for who in sleepers where it is character do
          announce(acted, who, rest)
        end
      end

  kill:
    by: gm
    text: Says that a character is dead.
    params:
      who: {type: character, prompt: "Who dies?"}
    effect: give(who, dead)

  npc:
    name: NPC
    by: gm
    text: Brings in a new NPC.
    example: npc goblin 4
    params:
      id: {type: text, prompt: "What is it called?"}
      energy: {name: Energy, min: 1, max: 10, secret: true, prompt: "How much Energy does {id} have?"}
      place: {type: place, default: here, typed_only: true}
      hidden: {type: flag, default: false, typed_only: true, text: The players do not learn of it until you show it.}
    effect: |
      let who = make(character, id=id, npc=true, energy=energy, place=place)
      if hidden then
        hide_from_players(who)
        tell(gm, "{who} is in play, hidden from the players.")
      else
        say("{who} appears.")
      end

events:
  losing_energy:
    text: >-
      Someone is about to lose Energy. A trigger may change the amount, or who loses it. `damage_tags` says what kind
      of damage it is, and `in_melee` whether it is dealt hand to hand.
    fields:
      who: character
      amount: number
      cause: [damage, strain, payment]
      source: character
      damage_tags: {type: list of tag, default: []}
      in_melee: {default: false}
  lost_energy:
    text: Someone has lost Energy. `beyond` is the part of the loss that they did not have.
    fields:
      who: character
      amount: number
      cause: [damage, strain, payment]
      source: character
      beyond: number
      damage_tags: {type: list of tag, default: []}
      in_melee: {default: false}
  healing:
    text: Someone is about to be healed.
    fields: {who: character, amount: number}

procedures:
  resters:
    text: Who rests on someone's line. For the GM, that is every living PC.
    given: {who: character}
    returns: list of character
    effect: return if who == gm then characters where not it.npc and not has(it, dead) else [who] end

  take_rest:
    reads: let {sleepers} rest for {hours} [hour|hours]
    text: Rests some characters together. Only the hours that others have not just rested go by.
    given: {sleepers: list of character, hours: number}
    effect: |
      if any(rests_in_a_row() where it.source in sleepers) then
        for earlier in rests_in_a_row() do remove(earlier) end
      end
      let gone_by = highest(rests_in_a_row(), by=it.hours).hours
      pass_time(max(0, hours - gone_by) * 60)
      for who in sleepers where it is character do
        give(who.place, just_rested_in, source=who, hours=hours)
        who.energy = who.max_energy
        say("{who} rests for {hours} hours{energy_left(who, who.energy)}.")
      end

  rests_in_a_row:
    text: The rests that have followed one another up to now.
    returns: list of active just_rested_in
    effect: |
      let found = []
      for place in places do found += active(place, just_rested_in) end
      return found

  in_a_fight:
    reads: "{who} is in a fight"
    given: {who: character}
    returns: flag
    effect: return side_of(who) != none and not has(who, fled)

  damage:
    reads: deal {n} damage to {who}
    text: >-
      Deals `n` damage. `source` is who gets the credit. `tags` are its kinds, such as fire; if they are left out, they
      are those of the spell that the source is casting.
    given:
      who: character
      n: number
      source: {type: character, default: actor}
      tags: list of tag or none
      melee: {default: false}
    effect: lose_energy(who, n, damage, source, if tags == none then source.spell_at_work.tags else tags end, melee)

  strain:
    reads: strain {who} by {amount} Energy
    text: Takes the Energy that an effort costs.
    given: {who: character, amount: number}
    effect: lose_energy(who, amount, strain, who)

  pay:
    reads: make {who} pay {amount} Energy
    text: Takes a price, or refuses the line if they cannot afford it.
    given: {who: character, amount: number}
    effect: |
      require(who.energy >= amount, "That costs {amount} Energy, and {who} has {who.energy}.")
      lose_energy(who, amount, payment, who)

  lose_energy:
    given:
      who: character
      amount: number
      cause: [damage, strain, payment]
      source: character
      tags: {type: list of tag, default: []}
      melee: {default: false}
    effect: |
      if amount <= 0 or who.energy == 0 then
        stop
      end
      let loss = announce(losing_energy, who, amount, cause, source, tags, melee)
      who = loss.who
      if loss.cancelled or loss.amount <= 0 or who.energy == 0 then
        stop
      end
      let lost = min(loss.amount, who.energy)
      say("{who} {if cause == payment then 'pays' else 'loses' end} {lost} Energy{energy_left(who, who.energy - lost)}.")
      who.energy -= lost
      announce(lost_energy, who, lost, cause, loss.source, loss.amount - lost, tags, melee)

  heal:
    reads: heal {who} by {n}
    text: Gives `n` Energy back, up to the maximum. It gets the fallen up, but not the dead.
    given: {who: character, n: number}
    effect: |
      let care = announce(healing, who, n)
      who = care.who
      let gained = min(care.amount, who.max_energy - who.energy)
      if gained > 0 and not care.cancelled then
        who.energy += gained
        say("{who} regains {gained} Energy{energy_left(who, who.energy)}.")
      end

  energy_left:
    reads: the words for {who} having {left} Energy left
    text: The end of a sentence about Energy. An NPC's is its DS, so that stays unsaid.
    given: {who: character, left: number}
    returns: text
    effect: return if who.npc then "" else ", and now has {left}" end
