campaign:
  name: Wild Weather
  packs: [.]

characters:
  mira: {class: wizard, spells: [surge, mist_form, magic_missile]}
  troll: {npc: true, energy: 10}
  rat: {npc: true, energy: 2}
