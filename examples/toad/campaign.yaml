campaign:
  name: The Pond
  packs: [.]

characters:
  mira: {class: wizard, spells: [toad, mist_form]}
  orin: {class: wizard, spells: [magic_missile, fireball]}
  troll: {npc: true, energy: 7}
