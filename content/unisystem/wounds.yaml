kinds:
  severities:
    singular: severity
    text: The grades of wound, by a weapon's average damage.
    fields:
      rank: number
      damage: range
      condition: condition

severities:
  light: {rank: 1, damage: 9 or less, condition: light_wound, also_called: [light_wound]}
  serious: {rank: 2, damage: 10-20, condition: serious_wound, also_called: [serious_wound]}
  critical: {rank: 3, damage: 21+, condition: critical_wound, also_called: [critical_wound]}

rules:
  wounds:
    order: 40
    text: >-
      Where the damage option is set to wounds, a hit leaves a wound and life stays as it is. A handgun's hit to the torso is at
      least serious, and a large calibre in the head is critical. A hit that is not direct is one grade
      lighter, but at least light. The GM may name the severity instead. Treatment stops a wound from
      getting worse.
    ruling:
      - An average over 20 is critical.
      - A stab to the torso is at least serious.

options:
  wound_average:
    name: A Weapon's Average
    text: Whether a weapon's average is the `mean` of its dice or its `fixed` value.
    values: [mean, fixed]

conditions:
  light_wound:
    text: It stops nobody, but untreated it may get worse overnight.
    stacks: true
    fields:
      treated: {type: flag, seen_by: everyone}
    when:
      new_day: |
        if not self.treated and not has(bearer, dead) and ask(gm, worsens, prompt="Does {bearer}'s light wound get worse?") then
          remove(self)
          inflict(bearer, serious)
        end

  serious_wound:
    text: It may drop the victim. Untreated, it kills after a time that the GM sets.
    stacks: true
    fields:
      treated: {type: flag, seen_by: everyone}
      minutes_left: {type: number or none, seen_by: gm}
    on_start: |
      if ask(gm, drops, prompt="Does {bearer} drop?") then
        give(bearer, down, until=self)
      end
      self.minutes_left = ask(gm, dies_in)
    when:
      time_passed: |
        if not self.treated and self.minutes_left != none then
          self.minutes_left -= event.minutes
          if self.minutes_left <= 0 then
            give(bearer, dead)
          end
        end

  critical_wound:
    text: It drops the victim at once, and kills unless the GM says otherwise.
    stacks: true
    on_start: |
      give(bearer, down, until=self)
      if ask(gm, dies, prompt="Does {bearer} die?") then
        give(bearer, dead)
      end

questions:
  severity: {type: severity or none, typed_only: true, text: The GM names the grade of a wound.}
  direct: {default: true, typed_only: true, text: Whether a hit is direct.}
  drops: {default: false, help: Whoever drops is down until this wound is healed.}
  dies: {default: true, help: "A critical wound usually kills. With no, the victim lives, but is down until it is healed."}
  worsens: {default: false, help: "If it gets worse it becomes a serious wound, which can kill unless it is treated."}
  dies_in:
    type: number or none
    min: 1
    secret: true
    prompt: Untreated, in how many minutes does it kill? With none, you will say when.
  amount: {min: 0, prompt: "How much?"}

actions:
  treat:
    by: anyone
    text: Stops someone's wounds from getting worse.
    params:
      who: {type: character, prompt: "Whom do you treat?"}
    check: require_able(actor)
    effect: |
      for wound in active(who, light_wound) do wound.treated = true end
      for wound in active(who, serious_wound) do wound.treated = true end
      result.success = true
      say("{who}'s wounds are treated.")

  hurt:
    by: gm
    text: Harms someone with no weapon, by an amount or with a wound of some severity.
    example: hurt guard 8
    params:
      who: {type: character, prompt: "Who is hurt?"}
      amount: {type: number or none, min: 0, typed_only: true}
    effect: |
      let severity = ask(gm, severity)
      if severity != none then
        inflict(who, severity)
        stop
      end
      if amount == none then
        amount = ask(gm, amount)
      end
      if options.damage != wounds then
        damage(who, amount)
      elif amount > 0 then
        inflict(who, look_up(severities, amount))
      end

  heal:
    by: gm
    text: Gives life back, or ends a wound.
    example: heal guard 8
    params:
      who:
        type: character
        prompt: Who is healed?
        check: require(not has(answer, dead), "{answer} is dead.")
      amount: {type: number or none, min: 0, typed_only: true}
      wound: {type: severity or none, typed_only: true}
    effect: |
      if wound != none then
        require(has(who, wound.condition), "{who} has no {wound.condition}.")
        say("{who}'s {wound.condition} heals.")
        remove(first(active(who, wound.condition)))
      elif amount == none then
        amount = ask(gm, amount)
      end
      if amount != none then
        heal(who, amount)
      end

procedures:
  heal:
    reads: heal {who} by {amount}
    text: Gives life back, up to where it started.
    given: {who: character, amount: number}
    effect: |
      update_starting_life(who)
      let gained = max(0, min(amount, who.starting_life - who.life))
      if not has(who, dead) then
        say("{who} regains {gained} life.")
        who.life += gained
      end

  severity_of:
    given:
      average: number
      weapon: weapon
      location: [head, torso, limb]
    returns: severity
    effect: |
      let named = ask(gm, severity)
      if named != none then
        return named
      end
      let rank = look_up(severities, average).rank
      if location == torso and (handgun in weapon.tags or stabbing in weapon.tags) then
        rank = max(rank, serious.rank)
      elif location == head and large_calibre in weapon.tags then
        rank = critical.rank
      end
      if not ask(gm, direct) then
        rank = max(rank - 1, light.rank)
      end
      return first(severities where it.rank == rank)

  inflict:
    reads: give {who} a wound that is {severity}
    text: Gives a wound.
    given: {who: character, severity: severity}
    effect: |
      say("{who} takes a {severity.condition}.")
      give(who, severity.condition)
