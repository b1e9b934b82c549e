campaign:
  name: Shoulder to Shoulder
  packs: [.]

places:
  yard: {neighbours: [here]}

characters:
  mira: {class: wizard, spells: [yoke, mist_form, knock]}
  orin: {class: wizard, spells: [yoke, mist_form, knock]}
  bram: {}
  troll: {npc: true, energy: 9}
