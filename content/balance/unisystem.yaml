# The fights and checks in which `rulewright balance` tries the weapons, and whatever else a character can hold, of a
# pack that builds on Unisystem.
campaign:
  name: Set Encounters for Unisystem
  format: 1
  packs: [unisystem]

kinds:
  trial_checks:
    text: A line that the hero plays outside a fight, once for each value of the parameter that `over` names.
    fields: {line: text, over: text}
  trial_standards:
    text: What one point buys when a character is made. A kind with costs and no built-in entries is held to these.
    held: true

trial_checks:
  tests: {line: simple_test, over: attribute}
  tasks: {line: task attribute=intelligence, over: skill}

trial_standards:
  trial_strength: {name: a level of Strength, modifiers: {strength: {add: 1}}}
  trial_dexterity: {name: a level of Dexterity, modifiers: {dexterity: {add: 1}}}
  trial_intelligence: {name: a level of Intelligence, modifiers: {intelligence: {add: 1}}}
  trial_stealth: {name: a level of Stealth, modifiers: {stealth: {add: 1}}}

stats:
  trial_level: {text: How hard the hero's fight is. The command seeks the level of an even fight., default: 7, min: 0, max: 22}
  trial_standards: list of trial_standard

characters:
  trial_hero: {name: The Hero, dexterity: 3, brawling: 2, hand_weapon: 2, guns: 2, weapon: bat}
  trial_foe: {name: The Foe, npc: true, dexterity: 3, brawling: 2, hand_weapon: 2, weapon: bat}
  trial_gunman: {name: The Gunman, npc: true, guns: 2, weapon: pistol}
  trial_brawler: {name: The Brawler, npc: true, strength: 3, brawling: 3, weapon: punch}

rules:
  trial_training:
    text: The hero has a level in every skill, so that an entry has one to take away.
    when:
      game_start: for skill in skills do trial_hero[skill] = max(1, base(trial_hero[skill])) end

  trial_wear:
    text: >-
      Nobody comes to these fights fresh, so that they differ even in a mode with no luck. The hero's life is worked out
      again, since an entry may have changed an attribute. The foes' life grows with the level, ever faster.
    priority: 100
    when:
      fight_start: |
        let level = trial_hero.trial_level
        trial_hero.life = max(1, trial_hero.natural_life - 1d12)
        for who in opponents(trial_hero) do
          who.life = level + round_down(level * level / 5) + 1d8
        end

encounters:
  against_a_bat:
    sides: {party: [trial_hero], foes: [trial_foe]}
  against_a_pistol:
    sides: {party: [trial_hero], foes: [trial_gunman]}
  against_two:
    sides: {party: [trial_hero], foes: [trial_brawler, trial_foe]}
