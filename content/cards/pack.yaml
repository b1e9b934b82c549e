pack:
  id: cards
  name: Cards
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  text: A deck for each character, in place of the die.
  requires:
    d10: ">=1,<2"

modes:
  cards:
    name: Cards
    text: >-
      Each character has a deck of 54, jokers included, and draws where they would roll a d10. An ace is 1 and
      a number is itself. A face card is 5 and draws another card: if that is a face too, the draw is 10.
      An ace starts the Rule of 1, and a ten the Rule of 10. Two faces start nothing.
    ruling:
      - NPCs have decks too.
      - Each further roll of the Rules of 10 and 1 is a whole draw, so a ten and two faces make 15 and stop.
      - >-
        Cards are discarded when the check ends. The discards become the deck only when a card must be drawn
        and the deck is empty.
    throw: return worth(who, no_joker(who))
    resolve: |
      for side in sides do
        lead_from_deck(side)
      end
      for side in sides do
        discard(side.who)
      end

options:
  jokers:
    text: >-
      `discard`: draw another card in a joker's place. `wild`: a joker that is a check's first card draws one
      more. If that is black, the check is a spectacular failure; if red, it succeeds by luck.
    ruling: Under `wild`, any joker but the first card of a check is discarded and replaced.
    values: [discard, wild]

stats:
  deck:
    type: pile of card
    default: whole_deck()
    seen_by: nobody
  discards:
    type: pile of card
    seen_by: nobody
  turned_up:
    text: The cards of the check under way.
    type: list of card
    seen_by: nobody

actions:
  shuffle:
    by: gm
    text: Makes every deck whole again, for a new evening. Whoever holds a hand is dealt a new one.
    effect: |
      say("Every deck is whole again, and shuffled.")
      for who in characters do
        reset(who.deck)
        who.discards = []
        who.turned_up = []
        announce(deck_restored, who)
      end

events:
  deck_restored:
    text: The GM has made someone's deck whole again. Any card of theirs that is kept elsewhere is back in it.
    fields: {who: character}

procedures:
  whole_deck:
    text: The cards that a deck has at the start, and after the GM shuffles. Patch this to play with other cards.
    returns: list of card
    effect: return cards + joker

  lead_from_deck:
    text: Settles a side whose check starts with the top card of its deck.
    given: {side: side}
    effect: lead(side, top_card(side.who))

  lead:
    text: Settles a side whose check starts with this card.
    given: {side: side, card: card}
    effect: |
      let who = side.who
      if options.jokers == wild and card.wild then
        if no_joker(who).colour == red then
          side.twist = luck
          say("{who} turns up {who.turned_up}: a stroke of luck!")
        else
          side.twist = mishap
          say("{who} turns up {who.turned_up}: a mishap!")
        end
        stop
      end
      if card.wild then
        card = no_joker(who)
      end
      side.luck = open_ended(who, worth(who, card))
      say("{who} turns up {who.turned_up}, for a luck of {side.luck}.")

  worth:
    text: What a card counts for. A face draws another.
    given: {who: character, card: card}
    returns: throw
    effect: |
      let value = card.value
      if card.face and no_joker(who).face then
        return throw(10, natural=false)
      end
      return throw(value)

  top_card:
    text: Turns up the next card of someone's deck.
    given: {who: character}
    returns: card
    effect: |
      if not any(who.deck) then
        who.deck = who.discards
        who.discards = []
        say("{who} shuffles the discards into a new deck.")
      end
      let card = draw(who.deck)
      require(card != none, "{who} has no card left to draw.")
      who.turned_up += card
      return card

  no_joker:
    text: Turns up cards until one is not a joker.
    given: {who: character}
    returns: card
    effect: |
      let card = top_card(who)
      while card.wild do
        card = top_card(who)
      end
      return card

  discard:
    given: {who: character}
    effect: |
      who.discards += who.turned_up
      who.turned_up = []
