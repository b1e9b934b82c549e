rules:
  spell_ranges:
    name: Range
    order: 53
    text: |
      A spell's range holds for everything that it is aimed at: characters, things and places, one or many.

      | Range | Reaches |
      |---|---|
      | self | the caster alone |
      | touch | what is in the caster's place, at the caster's height, and not invisible |
      | sight | what the caster can see |
      | near | the caster's place and its neighbours, seen or not |
      | far | every place to which some way leads, seen or not |
      | anywhere | every place |
    ruling:
      - No range passes a wall of force.
      - A spell that names no range goes by sight, unless it says otherwise.

procedures:
  require_range:
    reads: refuse unless {target} is in range when {caster} casts {spell}
    text: Refuses a target that is out of a spell's range. With no range, it goes by sight.
    given: {caster: character, spell: spell, target: character or thing or place}
    effect: |
      let start = caster.place
      let spots = if target is place then [target] else places_of(target) end
      if spell.range == "self" then
        require(target == caster or target == start, "{spell} works only on its caster.")
      elif spell.range == touch then
        require(start in spots, "{spell} needs a touch, and {target} is out of reach. {caster} is at {start}.")
        if target is character and target != caster then
          require(target.height == caster.height, "{spell} needs a touch, and one of them hangs in the air.")
          require(shows_to(target, caster), "{caster} cannot see {target}.")
        end
      elif spell.range == near then
        require(any(spots where it in within(start, 1)), "{target} is too far away for {spell}. It reaches only {start} and its neighbours.")
      elif spell.range == far then
        require(any(spots where it in within(start, count(places))), "No way leads from {start} to {target}.")
      elif spell.range != anywhere then
        let seen = if target is place then sees_into(caster, target) else can_see(caster, target) end
        require(seen, "{caster} cannot see {target}.")
      end
      require(any(spots where not walled_off(start, it)), "A wall of force is in the way.")
