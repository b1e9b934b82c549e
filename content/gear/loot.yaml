kinds:
  loot:
    singular: heap
    text: Items and coins that nobody carries. With no `place`, and not `inside` a thing, it is in everyone's reach.
    live: true
    fields:
      place: {type: place or none, text: Where it lies.}
      inside:
        text: The thing that holds it, which must be open.
        type: thing or none
        check: require(self.inside == none or self.place == none, "{self} is where {self.inside} is, so it needs no place.")
      items: {type: list of item, on_change: "put_away(self, before)"}
      coins: {default: 0, min: 0}
      dropped: {type: flag, seen_by: nobody, text: It is what characters have dropped there. It goes once it is empty.}

rules:
  loot:
    order: 810
    text: >-
      A character can take what lies in its own place, what is in an open thing there, and what an NPC there carries
      who is no longer standing.

actions:
  search:
    unless: [actions.search]
    text: Tells what there is to take.
    free: true
    effect: |
      let found = each(items_in_reach(actor), counted(it, how_many(it)))
      if coins_in_reach(actor) > 0 then
        found += in_coins(coins_in_reach(actor))
      end
      say(if any(found) then "{actor} finds {found}." else "{actor} finds nothing to take." end)

  take:
    text: Picks up an item in reach. A number after it takes only so many.
    params:
      item:
        type: item
        prompt: What do you take?
        one_of: items_in_reach(actor)
        check: require(answer in items_in_reach(actor), "{actor} finds no {answer} to take.{shut_things(actor)}")
      quantity: {type: number, min: 1, max: how_many(item), default: how_many(item), typed_only: true}
    check: require(any(items_in_reach(actor)), "{actor} finds no item to take.{shut_things(actor)}")
    effect: |
      say("{actor} takes {counted(item, quantity)}.")
      actor.items += part_of(item, quantity)
      require_room(actor)
      for heap in loot where it.dropped and not any(it.items) and it.coins == 0 do
        vanish(heap)
      end

  take_coins:
    text: Picks up all the coins in reach.
    check: require(coins_in_reach(actor) > 0, "{actor} finds no coins to take.{shut_things(actor)}")
    effect: |
      say("{actor} takes {in_coins(coins_in_reach(actor))}.")
      actor.coins += coins_in_reach(actor)
      for heap in loot_in_reach(actor) do heap.coins = 0 end
      for other in fallen_in_reach(actor) do other.coins = 0 end

  drop:
    text: Leaves an item where the character stands. A number after it drops only so many.
    free: true
    params:
      item: {type: item, prompt: "Which item?", one_of: actor.items, check: "require_carried(actor, answer)"}
      quantity: {type: number, min: 1, max: how_many(item), default: how_many(item), typed_only: true}
    check: require(any(actor.items), "{actor} carries nothing.")
    effect: |
      say("{actor} drops {counted(item, quantity)}.")
      let floor = first(loot where it.dropped and it.inside == none and it.place == actor.place)
      if floor == none then
        floor = make(heap, id="Dropped items", place=actor.place, dropped=true)
      end
      floor.items += part_of(item, quantity)

  stow:
    unless: [actions.stow]
    text: Puts an item into an open thing. A number after it stows only so many.
    params:
      thing:
        type: thing
        prompt: Into what?
        check: |
          require(answer.place == actor.place, "{answer} is out of {actor}'s reach.")
          require(answer.open, "{answer} is shut.")
      item: {type: item, prompt: "Which item?", one_of: actor.items, check: "require_carried(actor, answer)"}
      quantity: {type: number, min: 1, max: how_many(item), default: how_many(item), typed_only: true}
    check: |
      require(any(actor.items), "{actor} carries nothing.")
      require(any(things where it.place == actor.place), "There is nothing in {actor}'s reach.")
    effect: |
      say("{actor} puts {counted(item, quantity)} in {thing}.")
      let contents = first(loot where it.inside == thing)
      if contents == none then
        contents = make(heap, id="Stowed items", inside=thing, dropped=true)
      end
      contents.items += part_of(item, quantity)

procedures:
  loot_in_reach:
    given: {who: character}
    returns: list of heap
    effect: |
      let lying = loot where it.inside == none and (it.place == none or it.place == who.place)
      return lying + (loot where it.inside.open and it.inside.place == who.place)

  fallen_in_reach:
    given: {who: character}
    returns: list of character
    effect: return characters where it != who and it.npc and it.place == who.place and not it.standing

  items_in_reach:
    reads: the items that {who} could take
    text: The items that someone could take.
    given: {who: character}
    returns: list of item
    effect: |
      let found = []
      for heap in loot_in_reach(who) do found += heap.items end
      for other in fallen_in_reach(who) do found += other.items end
      return found

  coins_in_reach:
    reads: the coins that {who} could take
    given: {who: character}
    returns: number
    effect: return sum(loot_in_reach(who), by=it.coins) + sum(fallen_in_reach(who), by=it.coins)

  shut_things:
    text: A hint for someone who finds nothing. It is the same whether or not the thing holds loot.
    given: {who: character}
    returns: text
    effect: return if any(things where it.place == who.place and not it.open) then " Something here is shut." else "" end
