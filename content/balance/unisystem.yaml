# The fights in which `rulewright balance` tries the weapons, and whatever else a character can hold, of a pack that
# builds on Unisystem.
campaign:
  name: Set Encounters for Unisystem
  format: 1
  packs: [unisystem]

characters:
  trial_hero: {name: The Hero, dexterity: 3, brawling: 2, hand_weapon: 2, guns: 2, weapon: bat}
  trial_foe: {name: The Foe, npc: true, dexterity: 3, brawling: 2, hand_weapon: 2, weapon: bat}
  trial_gunman: {name: The Gunman, npc: true, guns: 2, weapon: pistol}
  trial_brawler: {name: The Brawler, npc: true, strength: 3, brawling: 3, weapon: punch}

rules:
  trial_wear:
    text: Nobody comes to these fights fresh, so that they differ even in a mode with no luck.
    when:
      fight_start: for who in fight.order do who.life -= 1d12 end

encounters:
  against_a_bat:
    sides: {party: [trial_hero], foes: [trial_foe]}
  against_a_pistol:
    sides: {party: [trial_hero], foes: [trial_gunman]}
  against_two:
    sides: {party: [trial_hero], foes: [trial_brawler, trial_foe]}
