pack:
  id: unisystem
  name: Unisystem
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  default_mode: cards
  text: >-
    Attributes, skills and a target of 9, for games from horror to heists.

    This is an unofficial implementation of mechanics only. Unisystem belongs to Eden Studios. The base game
    and the weapons come from public summaries and open implementations, not from the publisher's text.
