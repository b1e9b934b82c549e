spells:
  continual_light:
    name: Continual Light
    cost: 1
    tags: [light]
    text: A steady glow goes with you, and lights the place where you stand.
    enhanced: It lights the neighbouring places too.
    effect: give(caster, glowing, reach=if extra > 0 then 2 else 1 end, until=casting)

  whisper:
    name: Whisper
    cost: 1
    tags: [mind]
    text: Your words reach one person whom you have seen today, and nobody else.
    enhanced: The advice is good. They have Advantage on their next test today.
    ruling: Whoever hears a whisper has as good as seen the caster, and can whisper back.
    params:
      target:
        type: character
        prompt: To whom do you whisper?
        check: |
          require(answer in actor.seen_today or can_see(actor, answer), "{actor} has not seen {answer} today.")
          require(not walled_off(actor.place, answer.place), "A wall of force shelters {answer}.")
      message: {type: text, secret: true, prompt: "What do you whisper?"}
    effect: |
      tell(target, "{caster} whispers: {message}")
      target.seen_today = unique(target.seen_today + caster)
      if extra > 0 then
        give(target, forewarned, until=[tested, new_day])
      end

  detect_magic:
    name: Detect Magic
    cost: 1
    tags: [sense]
    text: You learn which things in this place are magical, and which spells are at work in it.
    enhanced: For the rest of the scene you see the invisible.
    ruling: If you find any magic, you have Advantage on tests of arcana for the rest of the scene.
    effect: |
      let found = each(things where it.magical and caster.place in places_of(it), it.name)
      for who in characters do
        for held in active(who, active_spell) where is_at_work(it, caster.place) do
          found += "{who}'s {held.spell}"
        end
      end
      if any(found) then
        tell(caster, "{caster} senses magic in {found}.")
        give(caster, attuned, until=new_scene)
      else
        tell(caster, "{caster} senses no magic here.")
      end
      if extra > 0 then
        give(caster, second_sight, until=new_scene)
      end

  magic_missile:
    name: Magic Missile
    cost: 3
    harm: 3
    tags: [force]
    text: A dart of light deals {self.harm} damage to someone whom you can see.
    enhanced: It deals the extra Energy as further damage.
    ruling: It counts as an attack, so it cannot be aimed at the fallen or the fled, nor at your charmer.
    params:
      target:
        type: character
        prompt: At whom?
        check: |
          aim(actor, answer)
          announce(targeting, actor, answer)
    effect: damage(target, self.harm + extra)

  push_pull:
    name: Push or Pull
    cost: 3
    tags: [force]
    text: An unseen hand moves a character or a thing to a neighbouring place.
    enhanced: It lands hard. A character loses their next turn, and a thing bursts open.
    params:
      target:
        type: character or thing
        prompt: What do you move?
        check: |
          aim(actor, answer)
          require(count(places_of(answer)) == 1, "{answer} is a door, and stays where it is.")
      to:
        type: place
        prompt: Where to?
        check: require_way(target, target.place, answer)
    effect: |
      if target is character and announce(moving, target, to).cancelled then
        stop
      end
      target.place = to
      say("{target} slides to {to}.")
      if extra > 0 and target is character then
        give(target, winded, until=[turn_end(target), new_scene])
      elif extra > 0 then
        spring_open(target)
      end

  knock:
    name: Knock
    cost: 3
    tags: [force]
    text: A locked, barred or stuck thing springs open.
    enhanced: So does every other thing in your place.
    params:
      target: {type: thing, prompt: "What do you open?"}
    effect: |
      spring_open(target)
      if extra > 0 then
        for thing in things where not it.open and caster.place in places_of(it) do
          spring_open(thing)
        end
      end

  charm:
    name: Charm
    cost: 3
    tags: [mind]
    text: Someone takes you for a friend, and will not attack you.
    enhanced: They will not attack your allies either.
    ruling: It lasts for the scene.
    params:
      target: {type: character, prompt: "Whom do you charm?", offer_if: "answer != actor and not has(answer, dead)"}
    effect: ends_with(casting, give(target, charmed, source=caster, wholly=extra > 0, until=[casting, new_scene]))

  shield:
    name: Shield
    cost: 3
    tags: [ward]
    text: A ward takes the whole of someone's next loss of Energy.
    enhanced: It takes two losses.
    ruling: It takes strain and damage, but never a payment. A loss of 0 does not use it up.
    params:
      target: {type: character, prompt: "Whom do you shield?", offer_if: "not has(answer, dead)"}
    effect: |
      require(not has(target, dead), "{target} is dead, and past shielding.")
      ends_with(casting, give(target, shielded, uses=if extra > 0 then 2 else 1 end, until=casting))

  mist_form:
    name: Mist Form
    cost: 5
    tags: [change]
    text: You thin into mist. You take no damage, and can seep past shut doors.
    enhanced: The mist is too thin to see.
    ruling:
      - Strain still counts.
      - There is no melee by a mist or against one.
      - Damage that a mist ignores does not use up a shield.
    effect: give(caster, misty, thin=extra > 0, until=casting)

  levitation:
    name: Levitation
    cost: 5
    tags: [force]
    text: Someone hangs in the air, and can float up or down. There is no melee between them and the ground.
    enhanced: They can also drift from place to place.
    params:
      target: {type: character, prompt: "Whom do you lift?"}
    effect: give(target, levitating, drifts=extra > 0, until=casting)

  fireball:
    name: Fireball
    cost: 7
    harm: 7
    range: near
    tags: [fire]
    text: A burst of flame deals {self.harm} damage to each one in a small area.
    enhanced: It deals the extra Energy as further damage to each.
    ruling: The GM names who is caught. They are all in your place or in one neighbour, and may be friends, or unseen.
    params:
      targets:
        type: list of character
        by: gm
        prompt: Who is caught in the blast?
        check: |
          require(count(unique(each(answer, it.place))) == 1, "A fireball bursts in one place.")
          aim_widely(actor, answer)
    effect: for target in targets do damage(target, self.harm + extra) end

  invisibility:
    name: Invisibility
    cost: 7
    tags: [light]
    text: Nobody can see you, attack you or aim at you, until you attack, cast or handle something.
    enhanced: It outlasts the first time that you attack or handle something.
    effect: ends_with(casting, give(caster, invisible, slips=min(extra, 1), until=[casting, casting_spell]))

  lightning_bolt:
    name: Lightning Bolt
    cost: 7
    harm: 7
    range: far
    tags: [lightning]
    text: A bolt deals {self.harm} damage to each one along a line, which may cross places.
    enhanced: It deals the extra Energy as further damage to each.
    ruling: The line reaches only places to which some way leads.
    params:
      targets:
        type: list of character
        by: gm
        prompt: Who stands in the line?
        check: aim_widely(actor, answer)
    effect: for target in targets do damage(target, self.harm + extra) end

  teleport:
    name: Teleport
    cost: 7
    tags: [change]
    text: You step to a nearby place that you see or know, past any barrier.
    enhanced: The allies beside you come too.
    ruling: Up to three steps away is nearby. The GM may rule otherwise, and says what you know.
    params:
      to:
        type: place
        prompt: Where to?
        check: require(answer != actor.place, "{actor} is already at {answer}.")
    effect: |
      let reachable = sees_into(caster, to) or ask(gm, knows_place, default=to in within(caster.place, 3))
      require(reachable, "{to} is too far, or unknown to {caster}.")
      let company = allies(caster) where extra > 0 and it.place == caster.place
      for who in [caster] + company do
        if not announce(moving, who, to).cancelled then
          who.place = to
          say("{who} vanishes, and appears at {to}.")
        end
      end

  wall_of_force:
    name: Wall of Force
    cost: 7
    tags: [force, ward]
    text: A clear wall parts your place from one neighbour. Only sight and teleportation pass it.
    enhanced: It closes every way out of your place.
    ruling: It stops mist, lightning and every other spell.
    params:
      to:
        type: place
        prompt: Towards which place?
        check: require(answer in actor.place.neighbours, "{answer} is not next to {actor.place}.")
    effect: |
      for other in caster.place.neighbours where it == to or extra > 0 do
        give(caster.place, walled, other=other, source=caster, until=casting)
        say("A wall of force rises between {caster.place} and {other}.")
      end
