pack:
  id: energy
  name: Energy
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  default_mode: fingers
  usual_check:
    line: test
    vary: difficulty=easy,risky,deadly
    cost: energy
  text: >-
    A game for two people and their hands. One number, Energy, is a hero's strength, health and magic at
    once. There is no chance in it, only secret choices.
