pack:
  id: fingers
  name: Fingers
  version: 1.0.0
  format: 1
  authors: [The rulewright project]
  license: MIT
  text: No chance at all. Each player picks a number in secret, and all are shown at once.

modes:
  fingers:
    name: Fingers
    text: >-
      Hide your hands and pick a number, from 1 up to your Energy. On the count of three, everyone shows
      their fingers. That number is your luck.
    chosen: true
    resolve: |
      for side in sides do
        let pool = if side.pool == none then side.who.energy else side.pool end
        if pool > 0 then
          side.luck = ask(side.who, bid, max=pool, prompt="How many fingers do you show?", help=side.stakes)
        end
      end
      reveal()
      for side in sides do
        say("{side.who} shows {side.luck}.")
      end

questions:
  bid:
    text: The number of fingers that a player shows.
    help: >-
      You pick in secret, and the number is your luck for this check, so a higher one is likelier to succeed.
      {announce(explaining_bid).costs}
    min: 1
    secret: true

events:
  explaining_bid:
    text: A player is told what a bid means. A rule that makes bids cost something says so in `costs`.
    fields: {costs: text}

# The rest is for a ruleset that has no Energy of its own.

stats:
  energy:
    unless: [stats.energy]
    name: Energy
    text: The pool from which bids are drawn. At 0 your luck is 0, until a rest fills it.
    default: 10
    min: 0
    max: 10

rules:
  the_pool:
    unless: [stats.energy]
    ruling: >-
      Each character has a pool of 10 Energy, and bids from 1 up to what is left in it; with an empty pool,
      luck is 0. A total that is just enough wins 1 back. A higher one costs 1, and a lower one costs the
      difference. A rest fills the pool.
    text: Bidding wears a character down.
    when:
      explaining_bid: |
        event.costs = "The bid itself is not spent. If your total is just enough, you regain 1 Energy. If it is higher, you lose 1. If it is lower, you lose the difference."
      judged: |
        if event.margin == 0 then
          event.who.energy += 1
        elif event.margin > 0 then
          event.who.energy -= 1
        else
          event.who.energy -= abs(event.margin)
        end
        if not event.who.npc then
          say("{event.who} has {event.who.energy} Energy.")
        end
      acted: if event.action == rest then event.who.energy = 10 end

actions:
  rest:
    unless: [actions.rest]
    text: Rests for 4 hours or more, which fills the pool.
    params:
      hours: {default: 8, min: 4, max: 10000, typed_only: true}
    effect: |
      say("{actor} rests for {hours} hours.")
      pass_time(hours * 60)
