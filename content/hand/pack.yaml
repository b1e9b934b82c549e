pack:
  id: hand
  name: A Hand of Cards
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  text: Players choose their luck from a secret hand, and must play the bad cards too.
  requires:
    cards: ">=1,<2"

modes:
  hand:
    like: cards
    name: A Hand of Cards
    text: >-
      Each player holds six cards that nobody else sees, and picks one for each check, before learning the
      difficulty or the opponent's card. Any further card comes from the deck. A hand is refilled only when
      it is empty. On an action that a player began, the GM may have them draw from the deck instead, so that
      low cards cannot be thrown away on trifles.
    ruling: NPCs hold no hand, and draw.
    resolve: |
      for side in sides do
        let who = side.who
        if not who.npc and not (who == actor and ask(gm, from_deck)) then
          fill_hand(who)
          let card = ask(who, card)
          who.hand -= card
          who.turned_up = [card]
        end
      end
      reveal()
      for side in sides do
        lead(side, if any(side.who.turned_up) then first(side.who.turned_up) else top_card(side.who) end)
      end
      for side in sides do
        discard(side.who)
        fill_hand(side.who)
      end

questions:
  card:
    text: The card that a player picks from their hand.
    type: card
    one_of: who.hand
    check: require(answer in who.hand, "{answer} is not in {who}'s hand.")
    secret: true
    prompt: Which card do you play?
    help: >-
      The card is your luck, and higher is better. A number counts as itself. A ten draws again and may rise, and an
      ace is 1 and may fall below 0. A face card is 5, or 10 if the next card of your deck is a face too.
      {if options.jokers == wild then "A joker draws a card: red succeeds by luck, and black is a mishap." else "" end}
      You get new cards only when your hand is empty, so the low ones must be played too.
  from_deck:
    text: The GM has the player draw from the deck, and leave the hand alone.
    default: false
    typed_only: true

stats:
  hand:
    text: The cards that you pick from for a check. Nobody else sees them, and six more come when the last is played.
    type: pile of card
    seen_by: player
    on_start: fill_hand(self)

rules:
  hands_after_a_shuffle:
    name: Hands after a Shuffle
    text: When the GM makes the decks whole for a new evening, each player gives up their hand and is dealt a new one.
    when:
      deck_restored: |
        event.who.hand = []
        fill_hand(event.who)

procedures:
  fill_hand:
    text: Deals six cards to a player whose hand is empty.
    given: {who: character}
    effect: |
      if who.npc or any(who.hand) then
        stop
      end
      while count(who.hand) < 6 do
        let card = if options.jokers == wild then top_card(who) else no_joker(who) end
        who.turned_up = who.turned_up where it.wild and options.jokers == discard
        who.hand += card
      end
      discard(who)
      tell(who, "{who}'s new hand is {who.hand}.")
