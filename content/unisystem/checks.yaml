# The tables are in `difficulties.yaml`, and how a total is made and reported is in `totals.yaml`.

rules:
  checks:
    name: Tasks and Tests
    order: 20
    text: >-
      The rating of a Task is an attribute plus a skill. That of a Simple Test is twice an attribute, and that
      of a Difficult Test is the attribute alone. Add luck, the difficulty's modifier and any other: 9 or
      more succeeds. In a mode with no luck, the rating must reach the Difficulty Number instead.
    ruling:
      - The number that each difficulty's name means, and its modifier with luck.
      - A stroke of luck counts as a total of 9, and a mishap as 0.
      - Where a mode gives only a verdict, its margin is added to 9.
      - One verdict settles both sides of a resisted action. In a mode of pure chance, no rating or modifier counts.
  resisted_actions:
    order: 25
    text: >-
      Both make a Task. The actor needs 9 or more, and more than the opponent. In a mode with no luck, the
      higher rating wins, and a careful defence or a dirty trick is a modifier.
    ruling:
      - The defender wins a tie.
      - The actor's mishap or the defender's luck means failure. Otherwise the actor's luck means success.
  the_last_word:
    order: 28
    text: The GM may settle any check with a ruling, to reward good roleplaying or to keep the story true.
    ruling: It works in any mode, and counts as a total of 9 or 0. Nothing is drawn, rolled, bid or called.

questions:
  ruling:
    text: The GM settles the check with no comparison.
    one_of: [none, success, failure]
    default: none
    typed_only: true
  modifier:
    text: What the GM adds to the actor's total.
    default: 0
    typed_only: true
  their_modifier:
    text: What the GM adds to the opponent's total.
    default: 0
    typed_only: true

actions:
  task:
    text: Tries something with an attribute and a skill.
    example: task dexterity lock_picking
    params:
      attribute: {type: attribute, prompt: "Which attribute?"}
      skill:
        type: skill
        prompt: Which skill?
        help: >-
          {words_for_mode(with_luck="Your rating is the attribute plus the skill. Luck is added to that, and a total of 9 or more succeeds.",
          ratings_alone="Your rating is the attribute plus the skill. That must reach the GM's Difficulty Number.",
          chance_alone="In this mode chance alone decides, whatever the rating.")}
    check: require_able(actor)
    effect: report(make_check(actor, actor[attribute] + actor[skill], attribute_used=attribute, skill_used=skill))

  simple_test:
    text: Tries something with twice an attribute.
    example: simple_test strength
    params:
      attribute:
        type: attribute
        prompt: Which attribute?
        help: >-
          {words_for_mode(with_luck="Your rating is twice the attribute. Luck is added to that, and a total of 9 or more succeeds.",
          ratings_alone="Your rating is twice the attribute. That must reach the GM's Difficulty Number.",
          chance_alone="In this mode chance alone decides, whatever the rating.")}
    check: require_able(actor)
    effect: report(make_check(actor, 2 * actor[attribute], attribute_used=attribute))

  difficult_test:
    text: Tries something with an attribute alone.
    example: difficult_test willpower
    params:
      attribute:
        type: attribute
        prompt: Which attribute?
        help: >-
          {words_for_mode(with_luck="Your rating is the attribute alone. Luck is added to that, and a total of 9 or more succeeds.",
          ratings_alone="Your rating is the attribute alone. That must reach the GM's Difficulty Number.",
          chance_alone="In this mode chance alone decides, whatever the rating.")}
    check: require_able(actor)
    effect: report(make_check(actor, actor[attribute], attribute_used=attribute))

  resist:
    text: Makes a Task against someone else's Task.
    example: resist guard dexterity stealth perception notice
    params:
      opponent:
        type: character
        prompt: Against whom?
        help: >-
          {words_for_mode(with_luck="Each adds luck to an attribute and a skill. You need 9 or more, and more than they have.",
          ratings_alone="Each adds an attribute and a skill. The higher wins, and they win a tie.",
          chance_alone="In this mode chance alone decides, whatever the ratings.")}
        check: |
          require(answer != actor, "{actor} needs someone else to contend with.")
          require_able(answer)
      attribute: {type: attribute, prompt: "Which attribute?"}
      skill: {type: skill, prompt: "Which skill?"}
      their_attribute: {type: attribute, prompt: "Which attribute does {opponent} use?"}
      their_skill: {type: skill, prompt: "Which skill does {opponent} use?"}
    check: require_able(actor)
    effect: |
      let mine = actor[attribute] + actor[skill]
      let theirs = opponent[their_attribute] + opponent[their_skill]
      report(resisted_check(actor, mine, opponent, theirs, attribute, skill, their_attribute, their_skill))

events:
  checking:
    text: Someone is about to make a check, or to resist one. A trigger may change `rating`. A Test uses no skill.
    fields:
      who: character
      rating: number
      attribute_used: attribute or none
      skill_used: skill or none
  checked:
    text: The actor's check is decided.
    fields:
      who: character
      success: flag
      margin: number
      attribute_used: attribute or none
      skill_used: skill or none

procedures:
  make_check:
    reads: a check by {who} with a rating of {rating}
    text: A Task or a Test. The GM is asked for the difficulty, unless it is given here.
    given:
      who: character
      rating: number
      difficulty: number or difficulty or none
      attribute_used: attribute or none
      skill_used: skill or none
    returns: outcome
    effect: |
      require_able(who)
      let ruling = ask(gm, ruling)
      if ruling != none then
        return ruled(who, ruling == success)
      end
      if difficulty == none then
        difficulty = ask(gm, difficulty, typed_only=mode.pure_chance)
      end
      let band = if difficulty is difficulty then difficulty else look_up(difficulties, difficulty) end
      let side = side_for(who, rating, ask(gm, modifier), attribute_used, skill_used)
      let with_luck = mode.gives == number
      if with_luck then
        require(band != none, "No difficulty has the number {difficulty}.")
        side.needs = 9
        side.bonus += band.modifier
      else
        side.needs = if difficulty is difficulty then difficulty.number else difficulty end
      end
      contest([side])
      let total = total_of(side)
      let margin = total - value_for_mode(9, ratings_alone=side.needs)
      let outcome = outcome(margin >= 0, total, margin, side.twist)
      let verdict = if outcome.success then "succeeds" else "fails" end
      if side.twist != none then
        say("{who} {verdict}.")
      elif with_luck then
        say("{who} {verdict}, with {total} against 9: luck {side.luck}, rating {side.flat}, {band} {band.modifier}.")
      else
        let figures = figures_for_mode(", with {total} against a Difficulty Number of {side.needs}")
        say("{who} {verdict}{figures}.")
      end
      announce(judged, who, side, outcome.margin)
      announce(checked, who, outcome.success, outcome.margin, attribute_used, skill_used)
      return outcome

  resisted_check:
    reads: a check by {who} at {rating} against {opponent} at {their_rating}
    text: One Task against another. The outcome is the first one's.
    given:
      who: character
      rating: number
      opponent: character
      their_rating: number
      attribute_used: attribute or none
      skill_used: skill or none
      their_attribute_used: attribute or none
      their_skill_used: skill or none
    returns: outcome
    effect: |
      require_able(who)
      let ruling = ask(gm, ruling)
      if ruling != none then
        return ruled(who, ruling == success)
      end
      let mine = side_for(who, rating, ask(gm, modifier), attribute_used, skill_used)
      let theirs = side_for(opponent, their_rating, ask(gm, their_modifier), their_attribute_used, their_skill_used)
      contest([mine, theirs])
      let total = total_of(mine)
      let their_total = total_of(theirs)
      let margin = total - value_for_mode(9, ratings_alone=their_total)
      let outcome = outcome(margin >= 0 and total > their_total, total, margin, mine.twist)
      if mine.twist == mishap or theirs.twist == luck then
        outcome.success = false
      elif mine.twist == luck then
        outcome.success = true
      end
      say("{who} {if outcome.success then 'succeeds' else 'fails' end}, with {total} against {opponent}'s {their_total}.")
      announce(judged, who, mine, total - 9)
      announce(judged, opponent, theirs, their_total - 9)
      announce(checked, who, outcome.success, outcome.margin, attribute_used, skill_used)
      return outcome

  ruled:
    given: {who: character, success: flag}
    returns: outcome
    effect: |
      say("The GM rules that {who} {if success then 'succeeds' else 'fails' end}.")
      return if success then outcome(true, 9, 0) else outcome(false, 0, -9) end

  require_able:
    reads: refuse unless {who} is able to act
    given: {who: character}
    effect: require(not has(who, down) and not has(who, dead), "{who} is {if has(who, dead) then 'dead' else 'down' end}, and can do no such thing.")
