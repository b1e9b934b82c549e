# What the spells leave behind. Nothing here names a spell, so any spell can be removed.

conditions:
  glowing:
    text: Lights the place where it stands.
    active_text: >-
      {if reach > 1 then "Lights the place where it stands, and the neighbouring places."
      else "Lights the place where it stands." end}
    tags: [magic]
    fields:
      reach: {default: 1, seen_by: everyone}
    modifiers:
      light: {at_least: self.reach}
    on_start: say("Light spreads from {bearer}.")

  forewarned:
    text: Has Advantage on the next test.
    seen_by: owner
    when:
      seeking_advantage: if not event.fighting then event.granted = true end

  attuned:
    text: Has Advantage on tests of arcana.
    tags: [arcana]
    seen_by: owner
    when:
      seeking_advantage: if arcana in event.tags then event.granted = true end

  second_sight:
    text: Sees the invisible.
    modifiers:
      sees_the_unseen: {set: true}

  winded:
    text: Loses the next turn of a fight.
    on_start: say("{bearer} is winded.")
    when:
      turn_start: cancel()

  charmed:
    text: Will not attack the charmer.
    active_text: >-
      {if wholly then "Will not attack the charmer or their allies." else "Will not attack the charmer." end}
    tags: [magic]
    stacks: true
    fields:
      wholly: {type: flag, seen_by: everyone}
    on_start: say("{bearer} takes {self.source} for a friend.")
    when:
      targeting: |
        let friend = event.target == self.source or (self.wholly and event.target in allies(self.source))
        require(event.attacker != bearer or not friend, "{bearer} is charmed, and will not attack {event.target}.")

  shielded:
    text: The next strain or damage is cancelled.
    active_text: >-
      Cancels the whole of a strain or of damage. Losses that it will still cancel: {uses}.
    tags: [magic]
    stacks: true
    fields:
      uses: {default: 1, seen_by: everyone}
    on_start: say("A shield shimmers around {bearer}.")
    when:
      losing_energy: |
        if event.cause != payment and event.amount > 0 then
          cancel()
          say("The shield spares {bearer} the loss of {event.amount} Energy.")
          self.uses -= 1
          if self.uses <= 0 then
            remove(self)
          end
        end

  misty:
    text: Takes no damage, passes shut doors, and neither strikes nor is struck.
    active_text: >-
      Takes no damage, passes shut doors, and neither strikes nor is struck.
      {if thin then "It is too thin to see." else "" end}
    tags: [magic]
    priority: 10  # before a shield, which is then not used up
    fields:
      thin: {type: flag, seen_by: everyone}
    modifiers:
      passes_doors: {set: true}
      visible: {set: false, if: self.thin}
    on_start: say("{bearer} thins into mist.")
    when:
      targeting: require(not event.melee, "{bearer} is a mist, and neither strikes nor is struck.")
      losing_energy: |
        if event.cause == damage then
          cancel()
          say("It passes through {bearer} like wind through fog.")
        end

  levitating:
    text: Hangs in the air, out of reach from the ground.
    active_text: >-
      Hangs in the air at a height of {height}, out of reach from the ground.
      {if drifts then "It can drift from place to place." else "It can only float up or down." end}
    tags: [magic]
    stacks: true
    fields:
      height: {default: 1, min: 1, seen_by: everyone}
      drifts: {type: flag, seen_by: everyone}
    modifiers:
      height: {at_least: self.height}
    on_start: say("{bearer} rises into the air.")
    when:
      moving: require(self.drifts or not event.walking, "{bearer} hangs in the air, and can only float up or down.")

  invisible:
    text: Cannot be seen, attacked or aimed at.
    active_text: >-
      Cannot be seen, attacked or aimed at.
      {if slips > 0 then "Casting ends this, but it outlasts one attack or the handling of one thing."
      else "Attacking, casting or handling something ends this." end}
    tags: [magic]
    fields:
      slips: {type: number, seen_by: owner}
    modifiers:
      visible: {set: false}
    on_start: say("{bearer} fades from sight.")
    when:
      attacking: if event.attacker == bearer then slip(self) end
      interacting: slip(self)

questions:
  knows_place:
    type: flag
    prompt: Is that place nearby, and does the caster know it?

actions:
  float:
    text: Floats up or down while levitating. Melee needs the same height.
    params:
      direction: {one_of: [up, down], prompt: "Up or down?"}
    check: require(has(actor, levitating), "{actor} is on the ground.")
    effect: |
      for lift in active(actor, levitating) do
        lift.height += if direction == up then 1 else -1 end
      end
      say("{actor} floats at a height of {actor.height}.")

procedures:
  slip:
    text: Someone invisible gives themselves away.
    given: {cover: active invisible}
    effect: |
      cover.slips -= 1
      if cover.slips < 0 then
        remove(cover)
      end

  spring_open:
    given: {thing: thing}
    effect: |
      unfasten(thing)
      thing.open = true
      say("{thing} springs open.")

  is_at_work:
    text: Whether a lasting spell is in a place, in its caster or in something that it has left there.
    given: {casting: active active_spell, place: place}
    returns: flag
    effect: |
      let caster = casting.bearer
      for who in characters where it.place == place do
        if who == caster or any(active(who) where it.source == caster and magic in it.condition.tags) then
          return true
        end
      end
      for near in [place] + place.neighbours do
        if any(active(near, walled) where it.source == caster and place in [near, it.other]) then
          return true
        end
      end
      return false
