creation:
  energy_character:
    name: Making a Character
    text: Pick a class. If it has a spell budget, pick starting spells that cost no more than that together.
    ruling:
      - A new character starts with the other PCs. If it is not clear where that is, the player picks a place.
    effect: |
      if any(classes) then
        ask_for(actor.class, "Which class?")
        if actor.class.spell_budget != none then
          buy(actor.spells, actor.class.spell_budget, cost=it.cost, prompt="Which spells do you start with?")
        end
      end
      if not was_given(actor.place) and actor.place == here and count(places) > 1 then
        let others = characters where it != actor
        let spots = unique(each(others where not it.npc and not has(it, dead), it.place))
        if count(spots) == 1 then
          actor.place = first(spots)
        else
          actor.place = choose(places, "Where do you start?", name="start")
        end
      end

scenarios:
  a_new_wizard_buys_spells_within_the_budget:
    steps:
      - do: gm new Mira class=wizard spells=fireball,teleport,shield
        refused: you have 10 left
      - do: gm new Mira class=wizard spells=fireball,shield
        expect: [mira.class == wizard, "mira.spells == [fireball, shield]", mira.energy == 10]

  a_new_character_joins_the_others_unless_a_place_is_given:
    places:
      camp: {neighbours: [ford]}
      ford: {}
    characters:
      bram: {place: camp}
      ogre: {npc: true, energy: 9, place: ford}
    steps:
      - do: gm new Zed class=thief
        expect: [zed.place == camp]
      - do: gm new Ida class=thief place=ford
        expect: [ida.place == ford]
      - do: gm new Tam class=thief start=ford
        expect: [tam.place == ford]
