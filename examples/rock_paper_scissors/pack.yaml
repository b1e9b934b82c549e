pack:
  id: rock_paper_scissors
  name: Rock, Paper, Scissors
  version: 1.0.0
  license: MIT
  text: A mode of sealed choices.

modes:
  rock_paper_scissors:
    name: Rock, Paper, Scissors
    text: The player throws against the GM, or against an opponent. A tie is thrown again.
    gives: verdict
    pure_chance: true
    resolve: |
      let side = first(sides)
      let other = if count(sides) == 2 then last(sides).who else gm end
      while side.margin == 0 do
        let mine = ask(side.who, sign)
        let theirs = ask(other, sign)
        reveal()
        say("{side.who} throws {mine}, and {other} throws {theirs}.")
        if mine != theirs then
          side.margin = if mine.beats == theirs then 1 else -1 end
        end
      end

kinds:
  signs:
    text: What a hand can show.
    fields: {beats: sign}

signs:
  rock: {beats: scissors}
  paper: {beats: rock}
  scissors: {beats: paper}

questions:
  sign: {type: sign, secret: true, prompt: "Rock, paper or scissors?"}
