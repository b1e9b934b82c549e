pack:
  id: unsay
  name: Unsay
  version: 1.0.0
  license: MIT
  requires:
    energy: ">=1,<2"
  text: A counterspell, which can be countered in turn.

spells:
  unsay:
    name: Unsay
    cost: 2
    text: When you see someone cast, you may pay {self.cost} to cancel their spell. What they paid stays paid.
    effect: refuse("Unsay only answers someone else's spell.")

questions:
  counter: {default: false}

rules:
  unsaying:
    text: Each bystander who knows Unsay is asked in turn. Unsaying is a casting too, so it can be unsaid.
    repeats: true  # this trigger may answer the event that it announces
    when:
      casting_spell: |
        for who in characters where it != event.caster and unsay in it.known_spells do
          let able = who.standing and who.energy >= unsay.cost and can_see(who, event.caster)
          if able and ask(who, counter, prompt="Do you unsay {event.caster}'s {event.spell}?") then
            say("{who} unsays it.")
            pay(who, unsay.cost)
            if not announce(casting_spell, who, unsay).cancelled then
              cancel()
              stop
            end
          end
        end
