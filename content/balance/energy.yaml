# The fights in which `rulewright balance` tries the spells and classes of a pack that builds on Energy.
campaign:
  name: Set Encounters for Energy
  format: 1
  packs: [energy]

classes:
  trial_class: {name: No Class, text: Has no gift but that it can cast what it has learned., spell_budget: 0}

characters:
  trial_hero: {name: The Hero, class: trial_class}
  trial_ally: {name: The Ally}
  trial_foe: {name: The Foe, npc: true}
  trial_second: {name: The Second Foe, npc: true}

rules:
  trial_wear:
    text: Nobody comes to these fights fresh. Bids hold no chance, so each fight would otherwise have one result.
    when:
      fight_start: |
        trial_hero.energy = 4 + 1d6
        trial_ally.energy = 8
        trial_foe.energy = 5 + 1d5
        trial_second.energy = trial_foe.energy - 1

encounters:
  one_against_one:
    sides: {party: [trial_hero], foes: [trial_foe]}
  two_against_one:
    sides: {party: [trial_hero, trial_ally], foes: [trial_foe]}
  two_against_two:
    sides: {party: [trial_hero, trial_ally], foes: [trial_foe, trial_second]}
