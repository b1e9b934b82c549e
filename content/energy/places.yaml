kinds:
  places:
    text: Somewhere to stand.
    live: true
    fields:
      neighbours:
        text: The places one step away. It is enough to list them on one side.
        type: list of place
        seen_by: everyone
        on_change: |
          for other in self.neighbours where self not in it.neighbours do
            other.neighbours += self
          end
      dark: {type: flag, seen_by: everyone, text: Nobody is seen in it without a light.}

  things:
    text: Something to handle.
    live: true
    fields:
      place: {type: place, default: here}
      between:
        text: Two places. This makes it a door, which bars that way until it is open.
        type: list of place
        check: require(not any(self.between) or count(unique(self.between)) == 2, "A door stands between two places.")
        on_change: |
          if any(self.between) and last(self.between) not in first(self.between).neighbours then
            first(self.between).neighbours += last(self.between)
          end
      open: flag
      locked: flag
      barred: flag
      stuck: flag
      magical: {type: flag, seen_by: gm}

places:
  here: {unless: [places.here]}

stats:
  place: {type: place, default: here, seen_by: everyone, text: Where it stands. Melee needs the same place.}
  visible: {type: flag, formula: true, seen_by: nobody, text: False while it is invisible.}
  sees_the_unseen: {type: flag, formula: false, seen_by: nobody, text: It sees the invisible.}
  passes_doors: {type: flag, formula: false, seen_by: nobody, text: A shut door does not stop it.}
  height: {formula: 0, seen_by: nobody, text: How far above the ground it is.}
  light: {formula: 0, seen_by: nobody, text: "1 lights its own place, and 2 the neighbours as well."}
  seen_today: {type: list of character, seen_by: nobody, text: Kept only for those who cast spells.}

patch:
  stats:
    present:
      formula: not self.npc or any(characters where not it.npc and (it.place == self.place or can_see(it, self)))

rules:
  places:
    name: Places and Things
    order: 40
    text: No map is needed. The GM makes up places and things as the story reaches them.
    ruling:
      - Everyone and everything stands in a place. Melee needs the same place.
      - A character sees into its own place and its neighbours, but not into a dark one, nor through a shut door.
      - A door bars the way until it is open. A locked, barred or stuck thing does not open by hand.
    when:
      game_start: look_around()
      acted: look_around()
      new_day: for who in characters do who.seen_today = [] end

actions:
  move:
    text: Walks to a neighbouring place.
    params:
      place:
        type: place
        prompt: Where to?
        check: require_way(actor, actor.place, answer)
    check: require(any(actor.place.neighbours), "There is nowhere to go from {actor.place}.")
    effect: |
      if not announce(moving, actor, place, walking=true).cancelled then
        actor.place = place
        result.success = true
        say("{actor} goes to {place}.")
      end

  interact:
    text: Handles a thing in reach, and opens it.
    params:
      thing:
        type: thing
        prompt: What do you handle?
        check: require(actor.place in places_of(answer), "{answer} is out of {actor}'s reach. {actor} is at {actor.place}.")
    check: require(any(things where actor.place in places_of(it)), "There is nothing in {actor}'s reach.")
    effect: |
      require(not thing.locked, "{thing} is locked.")
      require(not thing.barred, "{thing} is barred.")
      require(not thing.stuck, "{thing} is stuck.")
      if not announce(interacting, actor, thing).cancelled then
        thing.open = true
        result.success = true
        say("{actor} opens {thing}.")
      end

  place:
    by: gm
    text: Makes up a new place.
    example: place ledge
    params:
      id: {type: text, prompt: "What is it called?"}
      neighbours: {type: list of place, default: [here], typed_only: true}
      dark: {default: false, typed_only: true}
    effect: |
      let made = make(place, id=id, neighbours=neighbours, dark=dark)
      say("There is a new place: {made}.")

  thing:
    by: gm
    text: Makes up a new thing.
    example: thing chest locked=true
    params:
      id: {type: text, prompt: "What is it called?"}
      locked: {default: false, typed_only: true}
      place: {type: place, default: here, typed_only: true}
      between: {type: list of place, default: [], typed_only: true}
      magical: {default: false, secret: true, typed_only: true}
    effect: |
      let made = make(thing, id=id, locked=locked, place=place, between=between, magical=magical)
      say("There is a new thing: {made}.")

  unlock:
    by: gm
    text: Frees a locked, barred or stuck thing, as after a good test.
    params:
      thing: {type: thing, prompt: "Which thing?"}
    effect: |
      unfasten(thing)
      say("{thing} can be opened now.")

events:
  moving:
    text: Someone is about to change place, on foot or by magic.
    fields: {who: character, to: place, walking: flag}
  interacting:
    text: Someone is about to handle a thing.
    fields: {who: character, thing: thing}

conditions:
  walled:
    text: Only sight and teleportation pass between this place and the other.
    on: place
    stacks: true
    fields:
      other: {type: place, seen_by: everyone}

procedures:
  unfasten:
    reads: unfasten {thing}
    given: {thing: thing}
    effect: |
      thing.locked = false
      thing.barred = false
      thing.stuck = false

  places_of:
    reads: the places where {what} is
    text: Where something is. A door is on both its sides.
    given: {what: character or thing}
    returns: list of place
    effect: return if what is thing and any(what.between) then what.between else [what.place] end

  shut_door:
    text: A door that bars the way between two places, or `none`.
    given: {one: place, other: place}
    returns: thing or none
    effect: return first(things where not it.open and one in it.between and other in it.between)

  wall_between:
    reads: a wall stands between {one} and {other}
    given: {one: place, other: place}
    returns: flag
    effect: return other in each(active(one, walled), it.other) or one in each(active(other, walled), it.other)

  within:
    reads: the places within {steps} [step|steps] of {start}
    text: The places that are at most so many steps away.
    given:
      start: place
      steps: number
      past_walls: {default: true}
    returns: list of place
    effect: |
      let found = [start]
      let edge = [start]
      while steps > 0 and any(edge) do
        let beyond = []
        for place in edge do
          beyond += place.neighbours where it not in found and (past_walls or not wall_between(place, it))
        end
        edge = unique(beyond)
        found += edge
        steps -= 1
      end
      return found

  walled_off:
    reads: "{one} is walled off from {other}"
    text: Whether a wall stands between two neighbours, or across every way from one place to another.
    given: {one: place, other: place}
    returns: flag
    effect: |
      if one == other or not any(places where has(it, walled)) then
        return false
      end
      let far = count(places)
      return wall_between(one, other) or (other in within(one, far) and other not in within(one, far, past_walls=false))

  require_way:
    reads: refuse unless {what} can go from {start} to {to}
    text: Refuses unless something can go in one step from one place to another.
    given: {what: character or thing, start: place, to: place}
    effect: |
      require(to != start, "{what} is already at {to}.")
      require(to in start.neighbours, "{to} is not next to {start}.")
      require(not wall_between(start, to), "A wall of force bars the way.")
      let door = shut_door(start, to)
      require(door == none or (what is character and what.passes_doors), "{door} is shut.")

  is_dark:
    reads: "{place} is dark"
    given: {place: place}
    returns: flag
    effect: return place.dark and not any(characters where it.light > 0 and place in within(it.place, it.light - 1))

  sees_into:
    reads: "{who} can see into {place}"
    given: {who: character, place: place}
    returns: flag
    effect: |
      let near = place == who.place or (place in who.place.neighbours and shut_door(who.place, place) == none)
      return near and not is_dark(place)

  shows_to:
    text: Whether someone is not invisible to a watcher.
    given: {who: character, watcher: character}
    returns: flag
    effect: return who.visible or watcher.sees_the_unseen

  can_see:
    reads: "{who} can see {what}"
    text: Whether someone can see a character or a thing. They can always find themselves.
    given: {who: character, what: character or thing}
    returns: flag
    effect: |
      if what == who then
        return true
      elif what is character and not shows_to(what, who) then
        return false
      end
      return any(places_of(what) where sees_into(who, it))

  look_around:
    effect: |
      for who in characters where it.class.spell_budget != none do
        let new = characters where it not in who.seen_today and can_see(who, it)
        if any(new) then
          who.seen_today = characters where it in who.seen_today or it in new
        end
      end
