campaign:
  name: Steel and Kevlar
  packs: [.]

characters:
  raven: {strength: 3, hand_weapon: 3, guns: 2, weapon: short_sword}
  guard: {npc: true, armour: kevlar_vest, weapon: bat}
