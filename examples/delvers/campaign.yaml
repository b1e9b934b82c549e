campaign:
  name: The Sunken Stair
  packs: [.]
  text: "Each new player rolls a delver. Odo has been down before, and can [level up](move: odo level up)."

characters:
  odo: {might: 13, grace: 9, wits: 8, kit: [a spear], experience: 120}
