options:
  carrying:
    name: Carrying
    text: Whether a character's `capacity` limits the `slots` that its items fill, or their `weight`.
    values: [unlimited, slots, weight]

stats:
  capacity:
    unless: [stats.capacity]
    text: The most that it can carry, in slots or in weight. It counts only if the `carrying` option says so.
    default: 10
    min: 0
    seen_by: nobody
  capacity_in_force:
    name: capacity
    text: How much it can carry. A sheet shows it only where carrying is limited.
    type: number or none
    formula: if options.carrying == unlimited then none else self.capacity end
  load:
    text: The slots that its items fill, or their weight.
    type: number or none
    formula: if options.carrying == unlimited then none else sum(self.items, by=load_of(it)) end

procedures:
  load_of:
    reads: the load of {item}
    text: The slots that an item fills, or its weight. Part of a bundle fills whole slots, but weighs only its share.
    given: {item: item}
    returns: number
    effect: |
      if options.carrying == weight then
        return round_up(item.weight * how_many(item) / item.bundle)
      end
      return item.slots * round_up(how_many(item) / item.bundle)

  require_room:
    reads: refuse if {who} carries too much
    text: Refuses if someone carries more than they can.
    given: {who: character}
    effect: |
      if who.load != none and who.load > who.capacity then
        let load = if options.carrying == weight then "a weight of {who.load}" else "{who.load} slots" end
        refuse("{who} cannot carry that much: it comes to {load}, and the most is {who.capacity}.")
      end
