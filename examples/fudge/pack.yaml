pack:
  id: fudge
  name: Four Fudge Dice
  version: 1.0.0
  license: MIT
  text: A mode with a bell curve.

modes:
  fudge:
    name: Four Fudge Dice
    text: Roll four dice marked −, blank and +. Your luck is 5, moved up or down by their sum.
    resolve: |
      for side in sides do
        side.luck = 5 + 4dF
        say("{side.who} rolls for a luck of {side.luck}.")
      end
