pack:
  id: story
  name: Story
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  text: No luck at all. What a character is good at decides.

modes:
  story:
    name: Story
    text: >-
      Nothing is rolled, drawn or bid. A character succeeds if their rating reaches the difficulty, and of two
      who contend, the better one wins. Good play at the table earns a modifier or a ruling from the GM.
    gives: nothing
    resolve: stop
