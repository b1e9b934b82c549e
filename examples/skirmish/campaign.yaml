campaign:
  name: The Goblin Chief
  packs: [.]

characters:
  knight: {max_hp: 14, armour_class: 16, to_hit: 4, damage_die: 8}
  priest: {armour_class: 13, to_hit: 1, spells: [bless, heroism, glimmer], slots: [1, 1, 2]}
  chief: {npc: true, max_hp: 8, armour_class: 14, to_hit: 3, quickness: 2}
  goblin: {npc: true, max_hp: 5, armour_class: 12, to_hit: 2}

encounters:
  raid:
    text: The goblins scatter when their chief falls, and get away with the loot after five rounds.
    sides: {party: [knight, priest], goblins: [chief, goblin]}
    victory: |
      if not chief.standing then
        end_fight("party")
      elif fight.round > 5 then
        end_fight("goblins")
      end
