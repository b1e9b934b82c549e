pack:
  id: skirmish
  name: A d20 Skirmish
  version: 1.0.0
  license: MIT
  text: A whole game that needs no other pack.

stats:
  hp:
    name: hit points
    default: self.max_hp
    type: number
    min: 0
    max: self.max_hp
    on_change: if self.hp == 0 then give(self, fallen) else remove(self, fallen) end
  max_hp: {name: maximum hit points, default: 10, min: 1}
  armour_class: {default: 10}
  to_hit: {default: 0}
  damage_die: {default: 6, min: 1, max: 100}
  quickness: {default: 0}
  spells: list of spell
  slots: {type: list of number, text: The level of each spell slot that is left today.}
  daily_slots: {type: list of number, default: self.slots}

conditions:
  fallen:
    text: Out of hit points, and out of the fight.
    modifiers:
      standing: {set: false}
    on_start: say("{bearer} falls.")
    when:
      acting: refuse("{bearer} has fallen.")
  dodging:
    text: Has 2 more armour class until their next turn.
    modifiers:
      armour_class: {add: 2, group: dodge}
  exposed:
    text: Attacks against them have advantage, which is the better of two dice.

actions:
  attack:
    text: Rolls a d20 against the target's armour class.
    params:
      target: {type: character, one_of: opponents(actor)}
    effect: |
      result.total = (if has(target, exposed) then 2d20kh1 else 1d20 end) + actor.to_hit
      result.margin = result.total - target.armour_class
      result.success = result.margin >= 0
      say("{actor} {if result.success then 'hits' else 'misses' end} {target}, with {result.total}.")
      if result.success then
        hurt(target, roll(1, actor.damage_die))
      end
  dodge:
    text: Spends the turn on defence.
    effect: |
      give(actor, dodging, until=turn_start(actor))
      say("{actor} dodges.")

procedures:
  hurt:
    reads: deal {amount} damage to {who}
    given: {who: character, amount: number}
    effect: |
      say("{who} takes {amount} damage.")
      who.hp -= amount
  # Every fight uses a procedure of this name, unless its encounter has its own script.
  initiative:
    given: {who: character}
    returns: number
    effect: return roll(1, 20, by=who) + who.quickness

tactics:
  default:
    effect: play(attack, first(opponents(actor)))
