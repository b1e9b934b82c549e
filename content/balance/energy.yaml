# The fights and tests in which `rulewright balance` tries the entries of a pack that builds on Energy.
campaign:
  name: Set Encounters for Energy
  format: 1
  packs: [energy]

kinds:
  trial_checks:
    text: A line that the hero plays outside a fight, once for each value of the parameter that `over` names.
    fields: {line: text, over: text}

trial_checks:
  plain: {line: test}
  tagged: {line: test, over: tags}

stats:
  trial_level: {text: How hard the hero's fight is. The command seeks the level of an even fight., default: 6, min: 0, max: 12}

classes:
  trial_class: {name: No Class, text: Has no gift but that it can cast what it has learned., spell_budget: 0}

characters:
  trial_hero: {name: The Hero, class: trial_class}
  trial_ally: {name: The Ally}
  trial_foe: {name: The Foe, npc: true}
  trial_second: {name: The Second Foe, npc: true}
  trial_archer: {name: The Archer, npc: true}

actions:
  trial_shot:
    text: Hurts without a bid. In melee alone, whoever wins is never hurt, so no protection would show.
    params:
      target:
        type: character
        check: |
          require(answer.visible, "{answer} cannot be seen.")
          announce(targeting, actor, answer)
    check: require(actor == trial_archer, "Only the archer shoots.")
    effect: damage(target, 2)

rules:
  trial_wear:
    text: >-
      Nobody comes to these fights fresh. Bids hold no chance, so each fight would otherwise have one result.
      At level 0 the hero has full Energy, and can afford any spell.
    priority: 100
    when:
      fight_start: |
        let level = trial_hero.trial_level
        trial_hero.energy = if level == 0 then 10 else 5 + 1d5 - max(0, level - 9) end
        trial_ally.energy = 7
        trial_foe.energy = if level == 0 then 8 else max(1, level - 2 + 1d5) end
        trial_second.energy = max(1, trial_foe.energy - 1)
        trial_archer.energy = trial_foe.energy

encounters:
  one_against_one:
    sides: {party: [trial_hero], foes: [trial_foe]}
  against_an_archer:
    sides: {party: [trial_hero], foes: [trial_archer]}
    tactics: {trial_archer: trial_shot trial_hero}
  two_against_two:
    sides: {party: [trial_hero, trial_ally], foes: [trial_foe, trial_second]}
