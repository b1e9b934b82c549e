campaign:
  name: The Glowing Marsh
  packs: [.]

characters:
  ada: {mutations: [gecko_hands]}
  troll: {npc: true, energy: 7}
