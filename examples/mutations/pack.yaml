pack:
  id: mutations
  name: Mutations
  version: 1.0.0
  license: MIT
  requires:
    energy: ">=1,<2"
  text: A new kind of entry, checked and printed like spells.

kinds:
  mutations:
    text: A lasting change to the body. Nobody can bear more than 5 taint.
    held: true  # whoever has one gets its triggers and modifiers
    needs: [name, text]
    fields:
      taint: {min: 1, max: 5, text: How much it weighs on its bearer.}
      part: [skin, eyes, limbs]
      advantage: list of tag

stats:
  mutations:
    type: list of mutation
    check: bearable(self, self.mutations)

mutations:
  stone_skin:
    name: Stone Skin
    text: You take 1 less damage, but your maximum Energy is 1 lower.
    taint: 3
    part: skin
    modifiers:
      max_energy: {add: -1}
    when:
      losing_energy: if event.cause == damage then event.amount -= 1 end
  third_eye:
    name: Third Eye
    text: You see the invisible.
    taint: 2
    part: eyes
    modifiers:
      sees_the_unseen: {set: true}
  gecko_hands:
    name: Gecko Hands
    text: You have Advantage when climbing.
    taint: 1
    part: limbs
    advantage: [climbing]

rules:
  mutant_gifts:
    text: A mutation gives Advantage on tests with its tags.
    when:
      seeking_advantage: |
        for mutation in event.who.mutations do
          if any(event.tags where it in mutation.advantage) then event.granted = true end
        end

procedures:
  bearable:
    reads: refuse unless {who} can bear {borne}
    given: {who: character, borne: list of mutation}
    effect: |
      let taint = sum(borne, by=it.taint)
      require(taint <= 5, "{who} cannot bear {taint} taint.")

actions:
  mutate:
    by: gm
    text: Gives someone a mutation.
    params:
      who: character
      mutation: {type: mutation, one_of: mutations - who.mutations}
    effect: |
      bearable(who, who.mutations + mutation)
      who.mutations += mutation
      say("{who} gains {mutation}.")
