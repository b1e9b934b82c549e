campaign:
  name: A War of Words
  packs: [.]

characters:
  mira: {class: wizard, spells: [unsay, magic_missile, mist_form]}
  orin: {class: wizard, spells: [unsay, shield, levitation]}
