scenarios:
  with_energy:
    packs: [energy, rock_paper_scissors]
    mode: rock_paper_scissors
    characters:
      ada: {}
    steps:
      - do: ada test ada.sign=rock gm.sign=rock ada.sign=paper gm.sign=scissors
        expect: [not result.success, ada.energy == 9]

  with_unisystem:
    packs: [unisystem, rock_paper_scissors]
    mode: rock_paper_scissors
    characters:
      raven: {}
      guard: {npc: true}
    steps:
      - do: raven resist guard dexterity stealth perception notice raven.sign=rock guard.sign=scissors
        expect: [result.success, result.total == 10]
