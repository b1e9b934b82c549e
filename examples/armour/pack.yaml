pack:
  id: armour
  name: Armour and Damage Types
  version: 1.0.0
  license: MIT
  requires:
    unisystem: ">=1,<2"
  text: Armour takes from a hit, and what gets through from a blade is doubled.

kinds:
  armours:
    text: What a character wears.
    fields:
      stops: {min: 0, text: What it takes from each hit.}
      covers_head: flag

armours:
  leather_jacket: {stops: 2}
  kevlar_vest: {stops: 8}
  plate: {stops: 12, covers_head: true}

stats:
  armour: armour or none

patch:
  kinds:
    weapons:
      fields:
        damage_type: {one_of: [blunt, blade, bullet], default: blunt}
  weapons:
    short_sword: {damage_type: blade}
    small_pistol: {damage_type: bullet}
    pistol: {damage_type: bullet}
    magnum: {damage_type: bullet}
    heavy_rifle: {damage_type: bullet}

rules:
  armour:
    text: Armour takes its value from a hit that it covers. What gets through from a blade is doubled.
    when:
      hitting: |
        let worn = event.target.armour
        if event.location != head or worn.covers_head then
          event.amount -= worn.stops
        end
        if event.weapon.damage_type == blade then
          event.amount = 2 * event.amount
        end
