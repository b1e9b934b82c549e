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
          side.luck = ask(side.who, bid, max=pool, prompt="How many fingers do you show?")
        end
      end
      reveal()
      for side in sides do
        say("{side.who} shows {side.luck}.")
      end

questions:
  bid:
    text: The number of fingers that a player shows.
    min: 1
    secret: true

# The rest is for a ruleset that has no Energy of its own.

stats:
  energy:
    unless: [stats.energy]
    name: Energy
    text: The pool from which bids are drawn.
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
