scenarios:
  initiative_sets_the_order:
    characters: &characters
      knight: {max_hp: 14, armour_class: 16, to_hit: 4, damage_die: 8}
      priest: {armour_class: 13, to_hit: 1, spells: [bless, heroism, glimmer], slots: [1, 1, 2]}
      chief: {npc: true, max_hp: 8, armour_class: 14, to_hit: 3, quickness: 2}
      goblin: {npc: true, max_hp: 5, armour_class: 12, to_hit: 2}
    encounters: &encounters
      raid:
        text: The goblins scatter when their chief falls, and get away with the loot after five rounds.
        sides: {party: [knight, priest], goblins: [chief, goblin]}
        victory: |
          if not chief.standing then
            end_fight("party")
          elif fight.round > 5 then
            end_fight("goblins")
          end
    steps:
      - do: gm fight raid rolls=10,3,9,20
        expect:
          - fight.order == [goblin, chief, knight, priest]
      - do: knight attack chief
        refused: Goblin's turn

  advantage_is_the_better_of_two_dice:
    characters: *characters
    encounters: *encounters
    steps:
      - do: priest cast glimmer chief
      - do: knight attack chief rolls=3,10,5
        expect: [result.total == 14, chief.hp == 3]

  bonuses_of_one_type_do_not_stack:
    characters: *characters
    encounters: *encounters
    steps:
      - do: priest cast bless knight
        expect: [knight.to_hit == 5]
      - do: priest cast heroism knight
        expect: [knight.to_hit == 6]

  slots_run_out_and_come_back:
    characters: *characters
    encounters: *encounters
    steps:
      - do: priest cast heroism knight
      - do: priest cast heroism priest
        refused: no slot
      - do: gm new_day
        expect:
          - priest.slots == [1, 1, 2]

  a_dodge_lasts_until_the_next_turn:
    characters: *characters
    encounters: *encounters
    steps:
      - do: gm fight raid order=knight,chief,priest,goblin
      - do: knight dodge
      - do: chief attack knight rolls=14
        expect: [not result.success]
      - do: gm skip
      - do: gm skip
        expect: [knight.armour_class == 16]

  the_fight_is_won_when_the_chief_falls:
    characters: *characters
    encounters: *encounters
    steps:
      - do: gm fight raid order=knight
      - do: knight attack chief rolls=15,8
        expect:
          - fight.winner == "party" and goblin.standing
