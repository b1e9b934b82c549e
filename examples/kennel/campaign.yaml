campaign:
  name: The Hunt
  packs: [.]

characters:
  mira: {class: wizard, spells: [kennel, shield, charm]}
  troll: {npc: true, energy: 7}

encounters:
  hunt:
    sides: {party: [mira], foes: [troll]}
