campaign:
  name: Light Fingers
  packs: [.]

characters:
  mira: {class: wizard, spells: [magpie, teleport]}
  orin: {class: wizard, spells: [magic_missile, fireball]}
