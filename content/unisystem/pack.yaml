pack:
  id: unisystem
  name: Unisystem
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  default_mode: cards
  usual_check:
    line: simple_test dexterity
    vary: difficulty=easy,challenging,difficult,very_difficult,heroic,impossible
    cost: energy  # only `fingers` has it
  text: >-
    Attributes, skills and a target of 9, for games from horror to heists.

    This is an unofficial implementation of mechanics only. Unisystem belongs to Eden Studios. The base game
    and the weapons come from public summaries and open implementations, not from the publisher's text.
