kinds:
  cards:
    text: A playing card. A deck has one of each, and a second joker.
    in_book: false
    fields:
      value: {default: 0}
      colour: {one_of: [none, red, black], default: none}
      face: flag
      wild: flag

cards:
  joker: {name: Joker, wild: true, also_called: [JK, 🃏]}

  ace_of_clubs: {name: A♣, value: 1, colour: black, also_called: [AC, A♧, 1C, A of clubs]}
  two_of_clubs: {name: 2♣, value: 2, colour: black, also_called: [2C, 2♧, 2 of clubs]}
  three_of_clubs: {name: 3♣, value: 3, colour: black, also_called: [3C, 3♧, 3 of clubs]}
  four_of_clubs: {name: 4♣, value: 4, colour: black, also_called: [4C, 4♧, 4 of clubs]}
  five_of_clubs: {name: 5♣, value: 5, colour: black, also_called: [5C, 5♧, 5 of clubs]}
  six_of_clubs: {name: 6♣, value: 6, colour: black, also_called: [6C, 6♧, 6 of clubs]}
  seven_of_clubs: {name: 7♣, value: 7, colour: black, also_called: [7C, 7♧, 7 of clubs]}
  eight_of_clubs: {name: 8♣, value: 8, colour: black, also_called: [8C, 8♧, 8 of clubs]}
  nine_of_clubs: {name: 9♣, value: 9, colour: black, also_called: [9C, 9♧, 9 of clubs]}
  ten_of_clubs: {name: 10♣, value: 10, colour: black, also_called: [10C, 10♧, TC, T♣, 10 of clubs]}
  jack_of_clubs: {name: J♣, value: 5, colour: black, face: true, also_called: [JC, J♧, J of clubs]}
  queen_of_clubs: {name: Q♣, value: 5, colour: black, face: true, also_called: [QC, Q♧, Q of clubs]}
  king_of_clubs: {name: K♣, value: 5, colour: black, face: true, also_called: [KC, K♧, K of clubs]}

  ace_of_diamonds: {name: A♦, value: 1, colour: red, also_called: [AD, A♢, 1D, A of diamonds]}
  two_of_diamonds: {name: 2♦, value: 2, colour: red, also_called: [2D, 2♢, 2 of diamonds]}
  three_of_diamonds: {name: 3♦, value: 3, colour: red, also_called: [3D, 3♢, 3 of diamonds]}
  four_of_diamonds: {name: 4♦, value: 4, colour: red, also_called: [4D, 4♢, 4 of diamonds]}
  five_of_diamonds: {name: 5♦, value: 5, colour: red, also_called: [5D, 5♢, 5 of diamonds]}
  six_of_diamonds: {name: 6♦, value: 6, colour: red, also_called: [6D, 6♢, 6 of diamonds]}
  seven_of_diamonds: {name: 7♦, value: 7, colour: red, also_called: [7D, 7♢, 7 of diamonds]}
  eight_of_diamonds: {name: 8♦, value: 8, colour: red, also_called: [8D, 8♢, 8 of diamonds]}
  nine_of_diamonds: {name: 9♦, value: 9, colour: red, also_called: [9D, 9♢, 9 of diamonds]}
  ten_of_diamonds: {name: 10♦, value: 10, colour: red, also_called: [10D, 10♢, TD, T♦, 10 of diamonds]}
  jack_of_diamonds: {name: J♦, value: 5, colour: red, face: true, also_called: [JD, J♢, J of diamonds]}
  queen_of_diamonds: {name: Q♦, value: 5, colour: red, face: true, also_called: [QD, Q♢, Q of diamonds]}
  king_of_diamonds: {name: K♦, value: 5, colour: red, face: true, also_called: [KD, K♢, K of diamonds]}

  ace_of_hearts: {name: A♥, value: 1, colour: red, also_called: [AH, A♡, 1H, A of hearts]}
  two_of_hearts: {name: 2♥, value: 2, colour: red, also_called: [2H, 2♡, 2 of hearts]}
  three_of_hearts: {name: 3♥, value: 3, colour: red, also_called: [3H, 3♡, 3 of hearts]}
  four_of_hearts: {name: 4♥, value: 4, colour: red, also_called: [4H, 4♡, 4 of hearts]}
  five_of_hearts: {name: 5♥, value: 5, colour: red, also_called: [5H, 5♡, 5 of hearts]}
  six_of_hearts: {name: 6♥, value: 6, colour: red, also_called: [6H, 6♡, 6 of hearts]}
  seven_of_hearts: {name: 7♥, value: 7, colour: red, also_called: [7H, 7♡, 7 of hearts]}
  eight_of_hearts: {name: 8♥, value: 8, colour: red, also_called: [8H, 8♡, 8 of hearts]}
  nine_of_hearts: {name: 9♥, value: 9, colour: red, also_called: [9H, 9♡, 9 of hearts]}
  ten_of_hearts: {name: 10♥, value: 10, colour: red, also_called: [10H, 10♡, TH, T♥, 10 of hearts]}
  jack_of_hearts: {name: J♥, value: 5, colour: red, face: true, also_called: [JH, J♡, J of hearts]}
  queen_of_hearts: {name: Q♥, value: 5, colour: red, face: true, also_called: [QH, Q♡, Q of hearts]}
  king_of_hearts: {name: K♥, value: 5, colour: red, face: true, also_called: [KH, K♡, K of hearts]}

  ace_of_spades: {name: A♠, value: 1, colour: black, also_called: [AS, A♤, 1S, A of spades]}
  two_of_spades: {name: 2♠, value: 2, colour: black, also_called: [2S, 2♤, 2 of spades]}
  three_of_spades: {name: 3♠, value: 3, colour: black, also_called: [3S, 3♤, 3 of spades]}
  four_of_spades: {name: 4♠, value: 4, colour: black, also_called: [4S, 4♤, 4 of spades]}
  five_of_spades: {name: 5♠, value: 5, colour: black, also_called: [5S, 5♤, 5 of spades]}
  six_of_spades: {name: 6♠, value: 6, colour: black, also_called: [6S, 6♤, 6 of spades]}
  seven_of_spades: {name: 7♠, value: 7, colour: black, also_called: [7S, 7♤, 7 of spades]}
  eight_of_spades: {name: 8♠, value: 8, colour: black, also_called: [8S, 8♤, 8 of spades]}
  nine_of_spades: {name: 9♠, value: 9, colour: black, also_called: [9S, 9♤, 9 of spades]}
  ten_of_spades: {name: 10♠, value: 10, colour: black, also_called: [10S, 10♤, TS, T♠, 10 of spades]}
  jack_of_spades: {name: J♠, value: 5, colour: black, face: true, also_called: [JS, J♤, J of spades]}
  queen_of_spades: {name: Q♠, value: 5, colour: black, face: true, also_called: [QS, Q♤, Q of spades]}
  king_of_spades: {name: K♠, value: 5, colour: black, face: true, also_called: [KS, K♤, K of spades]}
