"""Every way of writing something in the language, as the rows from which `generated_packs` makes packs.

To add a function, a form or a type, add a line to ROWS: what it gives, then how it is written. `<number>` is a hole for
any row that gives a number, and `<flag with tile>` is one in which `it` is a tile. `do` rows are statements. A row that
is marked `!` runs another script of the pack, and is left out of `<… inner>` holes so that nothing calls itself.
"""

ROWS = """
number   1
number   2
number   0
number   n
number   1d2
number   1dF
number   2d2kh1
number   2d2kl1
number   d2
number   3D2DL1
number   1d2ro1
number   2d2cs>=2
number   min(1d2!, <number>)
number   (roll(<dice>) + max(d2, <number>, roll(1, 2)))
number   (if <flag> then roll(<dice>) elif <flag> then d2 else <number> end - 1d2)
number   if <flag> then <number> elif <flag> then <number> elif <flag> then 1 else <number> end
number   roll(<dice>, by=<who>)
number   shared.doom
number   <who>.bonds[<who>]
number   <who>.marks[<tile>]
number   roll_on(omens).roll
number   roll_on(omens, modifier=<number>).luck
number!  roll_on(fates, who=<who>).roll
number   result.total
number   fight.round
number   <who>.hp
number   <who>.power
number   <who>.might
number   <who>[<skill>]
number   draw(<who>.chips)
number   base(<who>.might)
number   <tile>.pips
number   <tile>.shade
number   <box>.size
number   <active>.level
number   <row>.prize
number   <thing>.weight
number   (<number> + <number>)
number   (<number> - <number>)
number   (<number> * <number>)
number   (-<number>)
number   (+<number>)
number   if <flag> then <number> else <number> end
number   min(<number>, <number>)
number   max(<number>, <number>, <number>)
number   abs(<number>)
number   remainder(<number>, 3)
number   round_down(<number> / 2)
number   round_up(<number> / 2)
number   round_nearest(<number> / 3)
number   roll(1, 2, by=<who>)
number   count(<tiles>)
number   count(<people>)
number   count(active(<who>))
number   sum(<numbers>)
number   sum(<tiles>, by=<number with tile>)
number   ask(<who>, bid)
number   ask(<who>, bid, min=0, max=1)
number   buy(<who>.charms, 1, cost=<number>)
number   spend([climb], 1, max=2)
number!  helper(<number>)
number!  weigh(<tile>)
number!  score(<who>)
tile!    turn_up(<who>)
number!  <charm>.invoke(<who>)
number!  announce(struck, <who>, <number>, <tile>).amount

flag     true
flag     false
flag     (1d2 == 1)
flag     result.success
flag     <tile>.red
flag     (<number> < <number>)
flag     (<number> <= <number>)
flag     (<number> > <number>)
flag     (<number> >= <number>)
flag     (<number> != <number>)
flag     (<who> == actor)
flag     (<tile> == <tile>)
flag     (<tile> != none)
flag     (<tiles> == <tiles>)
flag     (<text> == <text>)
flag     (<who>.mood == <word>)
flag     (<who>.mood < <word>)
flag     (<who>.die >= <dice>)
flag     (<who>.die == <dice>)
flag     (<who>.marks == <who>.marks)
flag     (options.style == bold)
flag     (<flag> and <flag>)
flag     (<flag> or <flag>)
flag     (not <flag>)
flag     (<tile> in <tiles>)
flag     (<tile> not in <tiles>)
flag     (<number> in <row>.span)
flag     (<tag> in <charm>.tags)
flag     (<either> is character)
flag     (side_of(<who>) == "left")
flag     any(<tiles>)
flag     was_given(<who>.hp)
flag     has(<who>, warded)
flag     (uses(<charm>, user) or sets(spark, luck))
flag     ask(<who>, sure)

tile     t
tile     b
tile     draw(ann.bag)
tile     draw(bob.bag)
tile     draw(<who>.held)
tile     <who>.best
tile     draw(shared.pool)
tile     <who>.gifts[<who>]
tile     roll_on(omens).token
tile     <tile>.twin
tile     <box>.content
tile     choose(<tiles>, "Which?", default=none)
tile     first(<tiles>)
tile     last(<tiles>)
tile     pick(<tiles>)
tile     lowest(<tiles>, by=<number with tile>)
tile     highest(<tiles>, by=<number with tile>)
tile     if <flag> then <tile> else <tile> end
tile     ask(<who>, which, one_of=<tiles>, default=none)

tiles    ann.held
tiles    ann.bag
tiles    ann.kept
tiles    base(ann.held)
tiles    bob.kept
tiles    keys(<who>.marks)
tiles    ask(<who>, pair)
tiles    [a, d]
tiles    tiles
tiles    [<tile>, <tile>]
tiles    (<tiles> + <tile>)
tiles    (<tiles> + <tiles>)
tiles    (<tiles> - <tile>)
tiles    (<tiles> - <tiles>)
tiles    (<tiles> where <flag with tile>)
tiles    if <flag> then <tiles> else <tiles> end
tiles    unique(<tiles>)
tiles    reversed(<tiles>)
tiles    sorted(<tiles>, by=<number with tile>)
tiles    each(<tiles>, <tile with tile>)

numbers  [1, 2]
numbers  numbers(1, 3)
numbers  faces(2, 2)
numbers  faces(2d2ro1kh1)
numbers  [<number>, <number>]
numbers  sorted(<numbers>)
numbers  each(<tiles>, <number with tile>)

text     "A"
text     ann.note
text     <tile>.name
text     <tile>.text
text     <charm>.text
text     roll_on(omens).text
text     "{<who>.marks} {<who>.die} {<who>.mood}"
text     "{<tile>}"
text     "{<number>} and {<flag>}"
text     either(<tiles>)

who      ann
who      bob
who      actor
who      if <flag> then ann else bob end
people   characters
people   keys(<who>.bonds)
people   named_in_params(<who>, <charm>, character)
people   allies(<who>)
people   opponents(<who>)
thing    rock
thing!   make(thing, weight=<number>)
either   ann.aim
either   if <flag> then <who> else <thing> end
skill    climb
skill    pick(skills)
word     calm
word     angry
word     step(<who>.mood, <number>)
dice     d2
dice     2d2+1
dice     <who>.die
dice     base(<who>.die)
dice     step(<who>.die, -1)
tag      fire
charm    spark
charm    pick(charms)
row      low
row      look_up(rows, <number>)
box      crate
box      box(<number>, <tile>)
active   first(active(ann, warded))
active!  give(<who>, warded, level=<number>)
active!  give(<who>, warded, until=<end>)
end      new_scene
end      minutes(1)
end      rounds(1)
end      turn_start(<who>)
end      turn_end(<who>, 1)

do       n += 1
do       n = <number>
do       n += roll(1, 13)
do       n = min(n + 1d2!, <number>)
do       if n >= <number> then result.total += 1 end
do       t = <tile>
do       let _unused = <box>
do       result.total += <number>
do       result.total = 2 * result.total - <number>
do       result.success = <flag>
do       <who>.hp -= <number>
do       <who>[<skill>] += <number>
do       <who>.best = <tile>
do       <who>.note = <text>
do       <who>.mood = <word>
do       <who>.die = <dice>
do       <who>.bonds[<who>] += <number>
do       <who>.marks[<tile>] = <number>
do       <who>.gifts[<who>] = <tile>
do       shared.doom += <number>
do       shared.pool += <tile>
do       keep_turn()
do       ask_for(<who>.mood)
do       ask_for(<who>.best, one_of=<tiles>)
do       <who>.aim = <either>
do       <who>.charms += <charm>
do       ann.held += draw(ann.bag)
do       ann.held += <tile>
do       ann.held -= <tile>
do       ann.bag += <tiles>
do       ann.kept = <tiles>
do       <who>.kept += <tile>
do       <who>.kept -= <tile>
do       crate.size += <number>
do       if <flag> then <block> end
do       if <flag> then <do> elif <flag> then <do> else <do> end
do       if <flag> then stop end
do       for it in <tiles> do <do with tile> end
do       for it in <numbers> do <do with number> end
do       for it in <people> do <do with who> end
do       while laps < 2 and <flag> do laps += 1 <do> end
do       say(<text>)
do       tell(<who>, <text>)
do       warn(<text>)
do       reveal()
do       t = choose([a, b], "Which?")
do       reset(<who>.hp)
do       reset(<who>.bag)
do       hide_from_players(bob)
do       n = buy(<who>.charms, 1)
do       n = spend(skills, 1, max=2)
do       require(<flag>, "No.")
do       if <flag> then refuse(<text>) end
do       ask_params(<who>, <charm>)
do!      vanish(make(rock))
do!      vanish(<thing>)
do!      ann.aim = make(thing) vanish(ann.aim)
do!      remove(<active>)
do!      reschedule(<active>, until=<end>)
do!      remove(<who>, warded)
do!      pass_time(1)
do!      announce(new_scene)
do!      if not fight.on then start_fight(duel) end
do!      if fight.on then take_turn() end
do!      if fight.on then end_turn() end
do       if fight.on then end_fight() end
do       if fight.on then extra_turn(<who>) end
do       if fight.on then set_order(reversed(fight.order)) end
block    <do>
block    <do> <do>

opening  t = draw(ann.bag)
opening  n = 1d2 t = draw(bob.bag)
opening  ann.held += draw(ann.bag) ann.held += draw(ann.bag)
opening  ann.best = draw(ann.bag) ann.kept += draw(bob.bag)
opening! n = score(ann) + score(<who>)
opening! t = turn_up(ann) n = score(bob) if 1d2 == 1 then n += score(ann) end
opening  for _n in numbers(1, 3) do n += 1d2 <do> end
opening  let old = none for who in [ann, bob] do t = draw(who.bag) if old == t then n += 1 end old = t end
opening  let old = [] for who in [ann, bob] do old += draw(who.bag) t = first(old) <do> end
ending   crate.size
ending   t.pips
ending   <number>

trigger  event.amount += <number>
trigger  event.tile = <tile>
trigger  if <flag> then cancel() end
tactic   play(jab)
tactic   if <flag> then play(jab, bid=1) end

steady   1
steady   ann.hp
steady   count(ann.held)
steady   sum(ann.kept, by=it.shade)
steady   first(ann.held).pips
steady   (<steady> + <steady>)
"""

# Rows with these words tell every tile apart, which switches the merging of draws off. Most packs do without them.
TELLING_APART = (".marks", ".gifts", "choose(", "ask_for(", "unique(")

# What a stat, an entry or a condition may declare besides. Most of the time it is the first.
VARIANTS = {
    "kept": ["", ", on_change: self.hp += 1", ", max: 3", ", seen_by: everyone"],
    "modifier": ["", ", kept: {remove: [a]}", ", kept: {add: [c]}", ", held: {add: [b]}", ", best: {set: d}"],
    "step": ["", ", die: {step: -1}", ", mood: {step: 1}"],
    "hp": ["", ", keeps_excess: true"],
    "most": ["9", "self.might + 2"],
    "times": ["2", "1/2"],
    "secret": ["", ", gm_only: true"],
    "stacks": ["false", "true"],
}
# What a line may say besides, and what may be asked after it.
ANSWERS = ["", "", "", "", "bid=2", "which=b", "bob.cards=c", "rolls=1,2"]
EXPRESSIONS = [
    "result.total + 10 * ann.hp + 100 * bob.hp + 1000 * count(ann.kept) + (if result.success then 5 else 0 end)",
    "result.total + 10 * ann.hp + 100 * count(ann.held) + 1000 * count(bob.kept) + 10000 * count(ann.bag)",
    "result.total + 10 * sum(ann.held + bob.kept, by=it.pips) + 100 * ann.might",
    "result.total + 10 * last(ann.kept).shade + 100 * ann.best.pips",
    "ann.kept",
    "ann.marks",
    "result.total + 10 * shared.doom + 100 * ann.bonds[bob] + 1000 * ann.marks[a] + 10000 * count(shared.pool)",
    '"{ann.note} {result.total} {result.success}"',
]

# What a mutant may put in any hole, beside a row of the wrong sort; and what it may declare in the place of a type.
ODDITIES = [
    *("none", "[]", "gm", "result", "mode", "fight.turn", "fight.winner", "ann.follows", "ann.spare", "ann.extras"),
    *("first([])", "first(numbers(1, 0))", "[ann.spare]", "[none]", "[crate]", "[ann, rock]", "[a, low]", "low.span"),
    *("ann.bonds", "ann.gifts", "shared", "omens", "roll_on(omens)", "keys(ann.gifts)", "ann.gifts[ann]"),
    *("side_of(ann)", "first(active(bob))", "if n > 1 then none else 1 end", "if n > 1 then [] else none end"),
    *(
        "look_up(rows where false, 1)",
        "first([crate] where false)",
        "ann.sign",
        "draw(ann.tokens)",
        "ann.tactic",
        "warded",
        "-1",
    ),
]
OTHER_TYPES = ["{} or none", "list of {}", "pile of {}", "{} or text", "{} or number", "{} or thing"]

# The sorts of row that stand alone in a pack. Any other goes inside one of these.
PLACES = ("do", "opening", "ending", "trigger", "tactic", "steady")
LOCALS = "let n = 1 let laps = 0 let t = ann.best let crate = box()"

PACK = """
campaign: {name: Generated, packs: [core], round_seconds: 6}
kinds:
  tiles:
    fields: {pips: number, shade: number, red: flag, twin: tile or none}
  rows:
    fields: {span: range, prize: number}
  skills:
    stat: {default: 1}
  things:
    live: true
    fields: {weight: number}
  charms:
    held: true
    fields: {tags: list of tag}
    scripts:
      invoke: {given: {user: character}, returns: number, default: return 0}
tiles:
  a: {pips: 1, shade: 1, twin: c, text: First.}
  b: {pips: 2, shade: 1, red: true}
  c: {pips: 1, shade: 2$secret}
  d: {pips: 2, shade: 2, red: true, text: Last.}
rows:
  low: {span: 1 or less, prize: 1}
  high: {span: 2+, prize: 3}
tags: [frost]
tables:
  omens:
    fields: {luck: number, token: tile or none}
    rows: [{text: A crow, luck: 1, token: a}, {text: "{who} sneezes", luck: 2}]
  fates:
    roll: 2d2
    rows:
      2: {text: Twice, roll_on: omens}
      3-4:
        text: Ill luck
        effect: |
          $locals who.hp -= <number inner>
shared:
  doom: {default: 1, min: 0, max: 4, shown_as: clock}
  pool: {type: pile of tile, default: [a, b, c]}
skills: {climb: {}, swim: {}}
things: {rock: {weight: 2}}
charms:
  plain: {}
  spark:
    text: It is worth {1 + 1}.
    tags: [fire]
    params: {extra: {min: 0, max: 1}}
    modifiers: {might: {times: $times}}
    invoke: |
      $locals return extra + user.hp + <number inner>
options:
  style: {values: [bold, meek]}
stats:
  hp: {default: 3, min: 0, max: $most$hp}
  stamina: {default: 1}
  might: {default: 1}
  power:
    formula: |
      <steady>
  bag: {type: pile of tile, default: tiles}
  held: pile of tile
  kept: {type: list of tile$kept}
  best: {type: tile or none}
  note: text
  chips: {type: pile of number, default: [1, 1, 2]}
  tokens: pile of number
  spare: number or none
  extras: list of tile or none
  sign: {type: number or row, default: low}
  mood: {one_of: {calm: At ease, angry: In a rage}}
  die: {type: dice, default: d2}
  bonds: {type: number for each character, max: 3}
  marks: number for each tile
  gifts: tile for each character
  aim: character or thing
  charms: list of charm
patch:
  stats:
    standing: {formula: self.stamina > 0}
questions:
  bid: {min: 1, max: 2}
  sure: {type: flag, secret: true}
  which: {type: tile or none}
  pair: {type: list of tile, choose: 2, one_of: [a, b, c]}
records:
  box: {fields: {size: number, content: tile}}
events:
  struck: {fields: {who: character, amount: number, tile: tile}}
conditions:
  warded:
    stacks: $stacks
    fields: {level: number}
    modifiers: {might: {add: "<steady>"}$modifier$step}
    on_end: |
      $locals <do inner>
    when:
      struck: |
        $locals <trigger inner>
rules:
  tiring:
    when:
      turn_end: event.who.stamina -= 1
      struck: |
        $locals <trigger inner>
procedures:
  helper:
    given: {x: number}
    returns: number
    effect: |
      $locals return x + <number inner>
  weigh:
    given: {it: tile}
    returns: number
    effect: |
      $locals return <number with tile inner>
  turn_up:
    given: {who: character}
    returns: tile
    effect: |
      let tile = draw(who.bag)
      who.kept += tile
      return if tile == none then a else tile end
  score:
    given: {who: character}
    returns: number
    effect: |
      $locals t = turn_up(who)
      if t.pips == 2 then t = turn_up(who) end
      return t.pips + <number inner>
tactics:
  simple:
    effect: |
      $locals <tactic inner>
characters:
  ann: {stamina: 2, kept: [a, d], best: b}
  bob: {stamina: 2, kept: [c], held: [a, b], npc: true}
encounters:
  duel:
    sides: {left: [ann], right: [bob]}
    tactics: {ann: simple, bob: jab}
actions:
  jab:
    effect: |
      $locals
      <opening inner>
      result.total += n + <ending inner>
"""

# A pack has several of these, since loading it takes longer than counting one.
ACTION = """\
  go_$number:
    effect: |
      $locals
      <opening>
      <do>
      <do>
      result.total += n + <ending>
"""
