kinds:
  items:
    text: Something to carry. Whoever is given one gets a copy of their own.
    live: true
    templates: true
    held: true
    fields:
      description: {type: text, seen_by: everyone, text: "What it is, for an item that is made up in play."}
      charges: {type: number or none, min: 0, seen_by: everyone, text: How many more times it can be used.}
      quantity:
        text: How many there are. Using one uses it up, and those of one name are kept together.
        type: number or none
        min: 1
        seen_by: everyone
      tags: {type: list of tag, seen_by: everyone}
      worn_on: {type: text, seen_by: everyone, text: "Where it is worn or held, such as `body`. One item fits there."}
      must_equip:
        name: must be equipped
        text: It works only while it is equipped.
        type: flag
        default: self.worn_on != ""
        seen_by: everyone
      equipped: {type: flag, seen_by: everyone}
      in_effect:
        text: Whether its modifiers and triggers count, and it can be used.
        type: flag
        formula: self.equipped or not self.must_equip
        seen_by: nobody
      slots: {default: 1, min: 0, seen_by: everyone, text: The slots that it fills. A bulky item fills 2.}
      weight: {default: 1, min: 0, seen_by: everyone, text: What it weighs.}
      bundle:
        text: How many of it `slots` and `weight` are for.
        type: number
        default: if self.quantity == none then 1 else self.quantity end
        min: 1
        seen_by: nobody
    check: require(self.charges == none or self.quantity == none, "{self} can have charges or a quantity, but not both.")
    scripts:
      effect:
        text: What using it does.
        given: {user: character}
        default: say("The GM tells what happens.")
    # A parameter with a `check` of its own does without this.
    param_checks:
      character: require(can_see(actor, answer), "{actor} cannot see {answer}.")

stats:
  items:
    text: What it carries.
    type: list of item
    check: require_room(self)
    on_start: |
      for item in self.items where it.must_equip do
        if worn_instead(self, item) == none then item.equipped = true end
      end
    on_change: put_away(self, before)
  coins: {default: 0, min: 0}

rules:
  gear:
    order: 800
    text: >-
      An item works while it is carried, unless it says that it must be equipped. Using one takes a charge if it has
      charges, and uses one up if it has a quantity. Items and coins change hands only within one place.
    ruling:
      - A character starts with its items equipped, as far as they fit. What it gets later is not.
      - An item with no charges left stays, and its modifiers and triggers still count.
      - In a fight, dropping an item does not use the turn.

events:
  using_item:
    text: Someone is about to use an item, and has spent its charge.
    fields: {who: character, item: item}

actions:
  use:
    text: Uses an item. Some items ask for more, such as a target.
    params:
      item:
        type: item
        prompt: Which item?
        one_of: actor.items
        check: |
          require_carried(actor, answer)
          require(answer.in_effect, "{answer} must be equipped first.")
          require(answer.charges != 0, "{answer} has no charges left.")
    check: require(any(actor.items), "{actor} carries nothing.")
    effect: |
      say("{actor} uses {item}.")
      ask_params(actor, item)
      use_up(actor, item)
      if not announce(using_item, actor, item).cancelled then
        result.success = true
        item.effect(actor)
      end

  equip:
    unless: [actions.equip]
    text: Puts an item on, or takes it in hand, in place of whatever is there.
    params:
      item:
        type: item
        prompt: Which item?
        one_of: actor.items
        check: |
          require_carried(actor, answer)
          require(answer.must_equip, "{answer} works without being equipped.")
          require(not answer.equipped, "{answer} is equipped already.")
    check: require(any(actor.items where it.must_equip), "{actor} carries nothing that must be equipped.")
    effect: |
      let old = worn_instead(actor, item)
      if old != none then
        old.equipped = false
        say("{actor} puts {old} away.")
      end
      item.equipped = true
      say("{actor} equips {item}.")

  unequip:
    unless: [actions.unequip]
    text: Takes an item off, and still carries it.
    params:
      item:
        type: item
        prompt: Which item?
        one_of: actor.items
        check: require(answer in actor.items and answer.equipped, "{actor} does not have {answer} equipped.")
    check: require(any(actor.items where it.equipped), "{actor} has nothing equipped.")
    effect: |
      item.equipped = false
      say("{actor} puts {item} away.")

  give:
    text: Hands an item to someone. A number after it gives only so many.
    params:
      other: {type: character, prompt: "To whom?", check: "require_beside(actor, answer)"}
      item: {type: item, prompt: "Which item?", one_of: actor.items, check: "require_carried(actor, answer)"}
      quantity: {type: number, min: 1, max: how_many(item), default: how_many(item), typed_only: true}
    check: require(any(actor.items), "{actor} carries nothing.")
    effect: |
      say("{actor} gives {other} {counted(item, quantity)}.")
      other.items += part_of(item, quantity)
      require_room(other)

  pay:
    text: Hands coins to someone.
    params:
      other: {type: character, prompt: "To whom?", check: "require_beside(actor, answer)"}
      amount:
        type: number
        prompt: How many coins?
        min: 1
        max: actor.coins
    check: require(actor.coins > 0, "{actor} has no coins.")
    effect: |
      actor.coins -= amount
      other.coins += amount
      say("{actor} pays {other} {in_coins(amount)}.")

procedures:
  carried:
    reads: the {item} that {who} carries
    text: Someone's own copy of an item, or `none`. The item may be given by its name, in quotes.
    given: {who: character, item: item or text}
    returns: item or none
    effect: |
      let name = "{item}"
      return first(who.items where it.name == name)

  use_up:
    reads: make {who} use up one of {item}
    text: Takes one charge from an item that someone carries, or one from its quantity.
    given: {who: character, item: item}
    effect: |
      if item.charges != none then
        item.charges -= 1
      elif item.quantity == 1 then
        who.items -= item
        vanish(item)
      elif item.quantity != none then
        item.quantity -= 1
      end

  how_many:
    reads: the quantity of {item}
    text: An item's quantity, or 1 if it has none.
    given: {item: item}
    returns: number
    effect: return if item.quantity == none then 1 else item.quantity end

  part_of:
    text: So many of an item. If that is not all of them, they are split off as a new copy.
    given: {item: item, quantity: number}
    returns: item
    effect: |
      if quantity >= how_many(item) then
        return item
      end
      item.quantity -= quantity
      return make(item, quantity=quantity)

  put_away:
    text: >-
      Runs when a holder's items change. What is new leaves its last holder and is no longer equipped, and
      quantities of one name are joined.
    given: {holder: character or heap, before: list of item}
    effect: |
      for item in holder.items where it not in before do
        for other in characters where it != holder and item in it.items do
          other.items -= item
          item.equipped = false
        end
        for other in loot where it != holder and item in it.items do
          other.items -= item
        end
      end
      let kept = unique(holder.items)
      for item in kept where it.quantity != none do
        let same = first(kept where it.quantity != none and it.name == item.name)
        if same != item then
          same.quantity += item.quantity
          kept -= item
          vanish(item)
        end
      end
      if holder is character then holder.items = kept elif holder is heap then holder.items = kept end

  worn_instead:
    text: The equipped item that is where this one is worn, or `none`.
    given: {who: character, item: item}
    returns: item or none
    effect: return first(who.items where it.equipped and it.worn_on != "" and it.worn_on == item.worn_on)

  require_carried:
    reads: refuse unless {who} carries {item}
    given: {who: character, item: item}
    effect: require(item in who.items, "{who} does not carry {item}.")

  require_beside:
    reads: refuse unless {who} is beside {other}
    given: {who: character, other: character}
    effect: |
      require(other != who, "{who} must choose someone else.")
      require(other.place == who.place, "{other} is out of {who}'s reach.")

  counted:
    text: An item as a message names it, with a number if it has a quantity.
    given: {item: item, quantity: number}
    returns: text
    effect: return if item.quantity == none then "{item}" else "{item} ({quantity})" end

  in_coins:
    reads: "{amount} in coins"
    given: {amount: number}
    returns: text
    effect: return if amount == 1 then "1 coin" else "{amount} coins" end
