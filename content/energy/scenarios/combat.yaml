scenarios:
  the_lower_number_loses_the_difference:
    characters:
      ada: {}
      troll: {npc: true, energy: 7}
    steps:
      - do: ada attack troll bid=9
        expect: [result.success, result.margin == 2, ada.energy == 10, troll.energy == 5]
      - do: ada attack troll bid=2
        expect: [not result.success, result.margin == -3, ada.energy == 7]
      - do: troll attack ada bid=5
        expect: [not result.success, ada.energy == 6, troll.energy == 4]

  a_winning_bid_may_be_a_strain:
    options: {attack_overbid: strain, overbid_loss: difference}
    characters:
      ada: {}
      troll: {npc: true, energy: 7}
    steps:
      - do: ada attack troll bid=9
        expect: [ada.energy == 8, troll.energy == 5]
      - do: troll attack ada bid=6
        expect: [ada.energy == 7, troll.energy == 4]
      - do: troll attack ada bid=1
        expect: [ada.energy == 4, troll.energy == 4]

  the_attacker_adjusts_first_and_gets_the_gms_advantage:
    characters:
      ada: {}
      bram: {class: fighter}
    steps:
      - do: ada attack bram bid=5 bid=5 advantage=true adjust=+1 adjust=-1
        expect: [result.margin == 2, bram.energy == 8]

  two_npcs_compare_their_ds:
    characters:
      troll: {npc: true, energy: 7}
      rat: {npc: true, energy: 5}
    steps:
      - do: rat attack troll
        expect: [result.margin == -2, rat.energy == 3]
      - do: rat attack rat
        refused: someone else

  a_flight_is_a_test_against_the_opponents_energy:
    characters:
      bram: {class: fighter, energy: 7}
      troll: {npc: true, energy: 6}
    steps:
      - do: bram flee troll bid=1
        expect: [not result.success, bram.energy == 7]
      - do: bram flee troll bid=5 adjust=+1
        expect:
          - bram.energy == 8 and has(bram, fled)
      - do: bram attack troll bid=8
        refused: has fled
      - do: bram test difficulty=3 bid=3
      - do: bram rest
      - do: gm new_scene
      - do: bram attack troll bid=8
        expect: [result.success]

  a_failed_flight_may_cost_energy:
    options: {flee_failure: lose_energy}
    characters:
      ada: {}
      troll: {npc: true, energy: 6}
    steps:
      - do: ada flee troll bid=2
        expect: [ada.energy == 6]

  an_npc_flees_with_its_ds:
    characters:
      ada: {energy: 5}
      troll: {npc: true, energy: 7}
      rat: {npc: true, energy: 2}
    steps:
      - do: troll flee ada
        expect:
          - has(troll, fled) and troll.energy == 7
      - do: rat flee ada
        expect: [not result.success, rat.energy == 2]

  a_fight_goes_by_turns_until_a_side_is_down:
    characters:
      ada: {energy: 8, tactic: all_in}
      troll: {npc: true, energy: 7}
    steps:
      - do: gm fight
      - do: troll attack ada bid=1
        refused: Ada's turn
      - do: ada rest
        refused: no rest in a fight
      - do: gm fight_on
        expect: [fight.winner == "party", ada.energy == 8]

  both_sides_down_is_a_draw:
    characters:
      ada: {energy: 1}
      rat: {npc: true, energy: 1}
    steps:
      - do: gm fight
      - do: gm next
        expect: [fight.winner == "draw"]
