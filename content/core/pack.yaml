pack:
  id: core
  name: Core
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  text: What every game has. Characters, time, fights, and the one call at which rulesets and modes meet.

kinds:
  characters:
    text: Someone in the game. The ruleset adds the stats.
    live: true

stats:
  npc:
    name: NPC
    text: The GM plays this character.
    type: flag
    seen_by: everyone
  standing:
    text: Whether it can still fight. A ruleset's conditions set this to false.
    type: flag
    formula: true
    seen_by: nobody
  present:
    text: Whether a fight that names nobody takes it in. A ruleset with places patches this.
    type: flag
    formula: true
    seen_by: nobody
  follows:
    text: In a fight it joins this character's side.
    type: character or none
    seen_by: everyone
  tactic:
    text: How it fights when nobody plays it.
    type: tactic or none
    seen_by: gm

events:
  game_start:
    text: Everyone has come into play, and nobody has acted.
  arriving:
    text: A character has been made in play.
    fields: {who: character}
  acting:
    text: A character starts an action. `require` refuses it.
    fields: {who: character, action: action}
  acted:
    text: A character, or the GM, has finished an action.
    fields: {who: character, action: action}
  gaining:
    text: A character is about to gain a condition.
    fields: {who: character, condition: condition}
