pack:
  id: odds_and_evens
  name: Odds and Evens
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  text: An even chance, with nothing but hands.

modes:
  odds_and_evens:
    name: Odds and Evens
    text: >-
      The player calls odd or even. Player and GM then show some fingers at the same moment, and the player
      succeeds if the sum is as called. Difficulty and skill play no part.
    ruling:
      - Each shows from 0 to 10 fingers.
      - The throw is a margin of +1 or −1.
      - When two characters contend there is one throw. The actor calls, and the opponent shows in the GM's place.
    gives: verdict
    pure_chance: true
    resolve: |
      let caller = first(sides).who
      let other = if count(sides) == 2 then last(sides).who else gm end
      first(sides).margin = if calls_it_right(caller, other) then 1 else -1 end

procedures:
  calls_it_right:
    given: {caller: character, other: character}
    returns: flag
    effect: |
      let call = ask(caller, call)
      let mine = ask(caller, fingers)
      let theirs = ask(other, fingers)
      reveal()
      let thrown = if remainder(mine + theirs, 2) == 1 then "odd" else "even" end
      say("{caller} calls {call} and shows {mine}, and {other} shows {theirs}: {mine + theirs} is {thrown}.")
      return thrown == call

questions:
  call:
    one_of: [odd, even]
    prompt: Odd or even?
    help: You and the other side each show some fingers. You succeed if their sum is odd or even as you called.
  fingers:
    name: number of fingers
    min: 0
    max: 10
    secret: true
    prompt: How many fingers do you show?
    help: Both numbers are added, and only whether the sum is odd or even counts. No number is better than another.
