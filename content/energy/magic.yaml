kinds:
  spells:
    text: What wizards cast.
    needs: [name, cost, effect or text or deals or heals or grants]
    fields:
      cost: {text: The Energy that it takes., min: 0}
      harm: {name: damage, type: number or none, text: A number for its effect to use. It does nothing on its own.}
      deals:
        text: The damage that it deals to each target, such as 3 or 1d6.
        type: dice or none
        reads: It deals {value} damage to each target.
      heals:
        text: The Energy that it gives back to each target.
        type: dice or none
        reads: It gives each target {value} Energy back.
      grants:
        text: The condition that it gives to each target.
        type: condition or none
        reads: Each target gets the condition {value}.
      for_minutes:
        text: The condition ends after so many minutes.
        type: number or none
        min: 1
        reads: That ends after {value} [minute|minutes].
      for_rounds:
        text: The condition ends after this round and so many more.
        type: number or none
        min: 0
        reads: That ends after this round and {value} more.
      until_next:
        text: The condition ends with the target's next `test` or `loss` of Energy, or with the `scene` or the `day`.
        one_of: [none, test, loss, scene, day]
        default: none
        reads: That lasts until the next {value}.
      resist:
        text: Each target may resist it, which `negates` it or `halves` its damage.
        one_of: [none, negates, halves]
        default: none
        reads: A target may resist, which {value} it.
      resist_each_turn:
        text: A target may resist after each of its turns, which ends the condition.
        type: flag
        reads: A target may resist after each of its turns, to end the condition.
      range:
        text: How far away each of its targets may be.
        one_of: [none, self, touch, sight, near, far, anywhere]
        default: none
      quick: {type: flag, text: Casting it does not use the turn.}
      casting_minutes: {type: number or none, min: 1, text: "Casting it takes so many minutes, outside a fight."}
      tags: list of tag
      lasting:
        text: It stays as the caster's active spell.
        type: flag
        default: self.grants != none or uses(self, casting)  # or its effect mentions `casting`
      enhanced: {type: text, text: What its enhanced form adds.}
    scripts:
      effect:
        text: What it does. `extra` is 0 unless it is enhanced. What should end with the spell lasts `until=casting`.
        given: {caster: character, extra: number, casting: active active_spell}
        default: |
          if self.deals == none and self.heals == none and self.grants == none then
            say("The GM tells what happens.")
          else
            apply_spell(self, caster, extra)
          end
      backfire:
        text: What a failed enhancement does, if the GM says that it backfires.
        given: {caster: character, shortfall: number}
        default: damage(caster, shortfall)
    # A parameter with a `check` of its own does without these.
    param_checks:
      character: aim(actor, answer)
      thing: aim(actor, answer)
    # What comes with some of the fields above. These checks take the place of the two just above.
    implies:
      a_target:
        if_any: [deals, heals, grants]
        params:
          target: {type: character, prompt: "At whom?"}
      a_limited_reach:
        if_any: [range, deals, heals, grants]
        param_checks:
          character or thing or place: require_range(actor, self, answer)
          list of character or thing or place: for one in answer do require_range(actor, self, one) end
      an_attack:
        if_any: [deals]
        param_checks:
          character or thing: if answer is character then announce(targeting, actor, answer) end
          list of character: aim_widely(actor, answer)
          place: aim_widely(actor, characters where it.place == answer)
    key_hints:
      damage: "write `deals: 3` or `deals: 1d6`"
      duration: write `for_minutes`, `for_rounds` or `until_next` beside `grants`
      area: "write `params: {area: place}`, which takes everyone in one place"
      ritual: "write `casting_minutes: 10`"
      casting_time: "write `casting_minutes: 10`, or `quick: true`"
    warn_if_unread:
      harm: to deal damage with no script, write `deals` in its place; or read it in the `effect`, as `self.harm`
      deals: &replaced_by_effect an `effect` replaces what the fields do, unless it calls `apply_spell(self, caster, extra)`
      heals: *replaced_by_effect
      grants: *replaced_by_effect
      for_minutes: *replaced_by_effect
      for_rounds: *replaced_by_effect
      until_next: *replaced_by_effect
      resist: *replaced_by_effect
      resist_each_turn: *replaced_by_effect
    check: |
      let timed = self.for_minutes != none or self.for_rounds != none or self.until_next != "none"
      if self.grants == none and (timed or self.resist_each_turn) then
        warn("{self} says when its condition ends, but has none. Name one with `grants`.")
      end
      if self.resist == halves and self.deals == none and self.harm == none then
        warn("{self} is halved by resisting, but has no damage to halve. Add `deals`, or write `resist: negates`.")
      end
      require(not self.quick or self.casting_minutes == none, "{self} cannot both be quick and take minutes to cast.")

rules:
  magic:
    order: 50
    text: >-
      A wizard pays a spell's cost in Energy, and it works with no test. A wizard has one active spell: casting
      ends it first, and it can be dismissed at will. A scroll teaches its spell for good, and is used up.
    ruling:
      - A wizard may pay down to 0. The spell works, and a lasting one lasts.
      - The old spell ends even if the new one fails.
      - A spell's single target must be one that the caster can see, unless the spell says otherwise.
      - A spell that deals damage to an area is an attack on each one in it, but may catch those who are down.
      - Casting uses the turn, unless the spell is quick. A spell that takes minutes cannot be cast in a fight.
  enhancing:
    order: 55
    text: >-
      A wizard may put extra Energy into a spell, against a secret DS. If the extra reaches the DS, the spell
      is enhanced. If not, it does nothing, and the GM may say that it backfires. All the Energy is spent
      either way. This is the same in every mode.
    ruling:
      - Advantage moves the number, not what is spent.
      - An enhanced damage spell deals the extra as further damage to each target.
      - A backfire, unless the spell has its own, damages the caster by the shortfall.

options:
  new_spell_ends_old:
    name: Ending the Active Spell
    text: Whether casting `always` ends the active spell, or only `if_lasting`, so that an instant spell leaves it.
    values: [always, if_lasting]

stats:
  spells:
    name: starting spells
    text: The spells that it starts with. Their costs add up to the spell budget of the class.
    type: list of spell
    seen_by: nobody
    check: |
      may_know(self, self.spells)
      require(unique(self.spells) == self.spells, "{self} has the same spell twice.")
      if self.class.spell_budget != none then
        let cost = sum(self.spells, by=it.cost)
        let budget = self.class.spell_budget
        require(cost <= budget, "{self}'s spells cost {cost} together, and the budget is {budget}.")
        if cost < budget then
          warn("{self}'s spells cost {cost} together, which leaves some of the budget of {budget} unspent.")
        end
      end
  learned:
    name: learned spells
    text: Spells that lie outside the budget.
    type: list of spell
    seen_by: nobody
    check: may_know(self, self.learned)
  known_spells:
    name: spells
    text: Every spell that it can cast.
    type: list of spell
    formula: unique(self.spells + self.learned)
  scrolls: {type: list of spell, text: A wizard can learn the spell on each for good. That uses the scroll up.}
  spell_at_work:
    text: The spell whose effect is under way. Damage that its caster deals meanwhile has its tags.
    type: spell or none
    seen_by: nobody
    transient: true

questions:
  backfire:
    default: false
    prompt: The spell fails. Does it backfire?
    help: Unless the spell has a backfire of its own, the caster takes as much damage as the extra fell short.

conditions:
  active_spell:
    text: Keeps a lasting spell going. A wizard has one at a time, and may dismiss it at will.
    ends_when_unused: true  # it ends with the last thing that the spell gave `until=casting`
    fields: {spell: spell}
    on_end: say("{bearer}'s {self.spell} ends.")

actions:
  cast:
    text: Casts a spell, which costs Energy and works with no test. Extra Energy may enhance it, at a risk.
    params:
      spell:
        type: spell
        one_of: actor.known_spells
        check: require(answer in actor.known_spells, "{actor} does not know {answer}.")
        prompt: Which spell?
        help: >-
          {if options.new_spell_ends_old == always then "Casting any spell ends your active one."
          else "Casting a lasting spell ends your active one." end}
      extra:
        name: extra Energy
        text: Further Energy that tries to enhance the spell.
        help: >-
          You pay this on top of the cost, and the GM picks a secret Difficulty Score (DS) from 1 to 10. If the extra
          reaches it, the spell is enhanced: one that deals damage adds the extra to it. If not, the spell does
          nothing, and all the Energy is still spent. The GM may then say that it backfires, which as a rule costs you
          as much Energy again as the extra fell short by. With 0 there is no risk.
        default: 0
        min: 0
        typed_only: true
    check: require(actor.class.spell_budget != none, "{actor} is no wizard, and casts no spells.")
    effect: |
      if spell.quick then
        keep_turn()
      elif spell.casting_minutes != none then
        require(not in_a_fight(actor), "{spell} takes minutes to cast, and there is no time in a fight.")
        pass_time(spell.casting_minutes)
      end
      let cost = max(0, announce(pricing, actor, spell, spell.cost, extra).cost)
      say("{actor} casts {spell}.")
      pay(actor, cost + extra)
      if spell.lasting or options.new_spell_ends_old == always then
        remove(actor, active_spell)
      end
      ask_params(actor, spell)
      if announce(casting_spell, actor, spell, extra, caught_by(spell, actor)).cancelled then
        stop
      end
      result.success = extra == 0 or enhances(spell, extra)
      if result.success then
        work(spell, actor, extra)
      end

  dismiss:
    text: Ends the active spell.
    offer_if: has(actor, active_spell)
    free: true
    check: require(actor.class.spell_budget != none or has(actor, active_spell), "{actor} has no spell to dismiss.")
    effect: |
      if not has(actor, active_spell) then
        say("{actor} has no active spell.")
      end
      remove(actor, active_spell)

  learn:
    text: Learns a spell for good from a scroll, which is used up.
    params:
      spell:
        type: spell
        one_of: actor.scrolls
        prompt: Which scroll?
        check: |
          require(answer in actor.scrolls, "{actor} has no scroll of {answer}.")
          require(answer not in actor.spells + actor.learned, "{actor} already knows {answer}.")
          may_know(actor, [answer])
    check: |
      require(actor.class.spell_budget != none, "{actor} is no wizard, and learns no spells.")
      require(any(actor.scrolls), "{actor} has no scroll.")
    effect: |
      actor.scrolls -= spell
      actor.learned += spell
      say("{actor} learns {spell}, and the scroll crumbles.")

events:
  pricing:
    text: A spell is about to be paid for. A trigger may change `cost`. `extra` is paid on top of it.
    fields: {caster: character, spell: spell, cost: number, extra: number}
  casting_spell:
    text: >-
      A spell is paid for, and about to work. `cancel()` stops it, and the payment stands. `aimed_at` lists its
      targets, or everyone in the place at which it is aimed.
    fields:
      caster: character
      spell: spell
      extra: number
      aimed_at: {type: list of character, default: []}

procedures:
  work:
    reads: make {spell} take effect for {caster} at no cost
    text: Makes a spell take effect, with no payment. The caster is asked its `params`.
    given:
      spell: spell
      caster: character
      extra: {default: 0}
    effect: |
      let casting = none
      if spell.lasting then
        remove(caster, active_spell)
        casting = give(caster, active_spell, spell=spell, source=caster)
      end
      let earlier = caster.spell_at_work
      if caster is character then caster.spell_at_work = spell end
      spell.effect(caster, extra, casting)
      if caster is character then caster.spell_at_work = earlier end

  ends_with:
    reads: end {casting} as soon as {condition} ends
    text: Has a spell end as soon as a condition that it gave does, even if it keeps others going.
    given: {casting: active active_spell, condition: active condition}
    effect: |
      if casting != none and condition != none then
        reschedule(casting, until=condition)
      end

  enhances:
    text: Whether the actor's extra Energy, already paid, reaches the GM's DS.
    given: {spell: spell, extra: number}
    returns: flag
    effect: |
      let ds = ds_of(ask(gm, difficulty))
      result.total = if ask(gm, advantage) then adjusted(actor, extra, actor.energy + extra, ds) else extra end
      result.margin = result.total - ds
      if result.margin >= 0 then
        say("The spell is enhanced, with {result.total} against a DS of {ds}.")
        return true
      end
      say("The spell fizzles, with {result.total} against a DS of {ds}.")
      if ask(gm, backfire) then
        say("It backfires!")
        spell.backfire(actor, -result.margin)
      end
      return false

  may_know:
    text: Refuses spells that someone's class does not allow.
    given: {who: character, spells: list of spell}
    effect: |
      for spell in spells do
        require(who.class.spell_budget != none, "{who} cannot know {spell} without a class that has a spell_budget, such as the wizard's.")
        require(who.class.spell_list == none or spell in who.class.spell_list, "{spell} is not on the spell_list of {who.class}.")
      end

  aim_widely:
    reads: refuse unless {caster} can attack all of {targets}
    text: Refuses an attack on an area if a wall, a charm or a flight protects anyone in it.
    given: {caster: character, targets: list of character}
    effect: |
      for target in targets do
        require(not walled_off(caster.place, target.place), "A wall of force is in the way.")
        announce(targeting, caster, target, area=true)
      end

  aim:
    reads: refuse unless {caster} can aim at {target}
    text: Refuses a target that the caster cannot see, or that a wall shelters.
    given: {caster: character, target: character or thing}
    effect: |
      require(can_see(caster, target), "{caster} cannot see {target}.")
      require(any(places_of(target) where not walled_off(caster.place, it)), "A wall of force shelters {target}.")
