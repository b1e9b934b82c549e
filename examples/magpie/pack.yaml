pack:
  id: magpie
  name: Magpie
  version: 1.0.0
  license: MIT
  requires:
    energy: ">=1,<2"
  text: A spell that borrows another.

spells:
  magpie:
    name: Magpie
    cost: 3
    text: >-
      Steal a spell that costs 5 or less. You may cast it once, for free. It goes back when the scene ends.
    params:
      target: character
      loot:
        type: spell
        one_of: target.known_spells where it.cost <= 5 and it not in actor.known_spells
        prompt: Which spell do you steal?
    effect: |
      give(target, robbed, spell=loot, until=new_scene)
      give(caster, holding_loot, spell=loot, until=new_scene)
      say("{caster} steals {loot} from {target}.")

conditions:
  robbed:
    text: A spell is missing.
    stacks: true
    fields: {spell: spell}
    modifiers:
      known_spells: {remove: self.spell}
  holding_loot:
    text: May cast a stolen spell once, for free.
    stacks: true
    fields: {spell: spell}
    modifiers:
      known_spells: {add: self.spell}
    when:
      pricing: |
        if event.spell == self.spell then
          event.cost = 0
          remove(self)
        end
