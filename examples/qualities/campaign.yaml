campaign:
  name: A Crew for Hire
  packs: [unisystem, .]
  text: Each new player buys a character with points.

characters:
  wren: {dexterity: 4, stealth: 2, qualities: [cat_footed], drawbacks: [in_debt]}
