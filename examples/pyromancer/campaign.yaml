campaign:
  name: Trial by Fire
  packs: [.]

characters:
  ash: {class: pyromancer, level: 2, spells: [fireball, spark]}
  cinder: {class: pyromancer, level: 5, spells: [fireball, spark]}
  troll: {npc: true, energy: 10}
