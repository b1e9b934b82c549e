campaign:
  name: A Slow Fuse
  packs: [.]

characters:
  mira: {class: wizard, spells: [slow_ember, fireball]}
  troll: {npc: true, energy: 10}
