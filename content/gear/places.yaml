# The least that loot needs of places and things. Each entry gives way to a ruleset's own, such as Energy's.

kinds:
  places:
    unless: [kinds.places]
    text: Somewhere to stand. The GM moves characters there.
    live: true

  things:
    unless: [kinds.things]
    text: Something that can hold loot, such as a chest.
    live: true
    fields:
      place: place or none
      open: flag
      locked: flag

stats:
  place: {type: place or none, unless: [stats.place]}

actions:
  interact:
    unless: [actions.interact]
    text: Opens a thing in reach.
    params:
      thing:
        type: thing
        prompt: What do you open?
        check: require(answer.place == actor.place, "{answer} is out of {actor}'s reach.")
    check: require(any(things where it.place == actor.place), "There is nothing in {actor}'s reach.")
    effect: |
      require(not thing.locked, "{thing} is locked.")
      thing.open = true
      say("{actor} opens {thing}.")

procedures:
  can_see:
    reads: "{who} can see {what}"
    unless: [procedures.can_see]
    text: Whether someone can see a character, which is so in the same place.
    given: {who: character, what: character}
    returns: flag
    effect: return what.place == who.place
