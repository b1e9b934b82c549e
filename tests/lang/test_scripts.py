import pytest

from support.sandbox import mistakes, play, said, sandbox, scripted

PARTS = """
records:
  pair: {fields: {low: number, high: {default: 9}}}
events:
  ping: {fields: {who: character, size: number}}
conditions:
  wet: {fields: {depth: number}}
kinds:
  tricks:
    fields: {cost: {default: 1}, twice: {formula: self.cost * 2}}
    scripts:
      worth: {given: {base: number}, returns: number, default: return base}
  talents:
    stat: {default: 2}
tricks:
  plain: {}
  fancy: {cost: 4, worth: return base + self.twice}
talents:
  wit: {}
procedures:
  add:
    given: {one: number, other: {default: 10}}
    returns: number
    effect: return one + other
  first_big:
    given: {among: list of number}
    returns: number or none
    effect: for each in among do if each > 2 then return each end end
  factorial:
    given: {of: number}
    returns: number
    effect: return if of < 2 then 1 else of * factorial(of - 1) end
stats:
  n: number
  double: {formula: self.n * 2}
"""

RUNS = {
    "let x = 2 x = x + 1 actor.n = x": 3,
    "actor.n += 5 actor.n -= 2": 3,
    "if false then actor.n = 1 elif actor.n == 0 then actor.n = 2 else actor.n = 3 end": 2,
    "if actor.npc then actor.n = 1 else actor.n = 3 end": 3,
    "for x in [1, 2, 3] do actor.n += x end": 6,
    "while actor.n < 4 do actor.n += 1 end": 4,
    "while true do actor.n += 1 if actor.n == 3 then stop end end": 3,
    "let x = 1 if true then let x = 5 actor.n = x end actor.n += x": 6,
    "let found = [] found += 4 actor.n = sum(found)": 4,
    "let best = none best = bob if best.npc then actor.n = 1 end": 1,
    "actor.n = add(1, 2)": 3,
    "actor.n = add(1)": 11,
    "actor.n = add(other=2, one=5)": 7,
    "actor.n = first_big([1, 5, 7])": 5,
    "if first_big([1]) == none then actor.n = 1 end": 1,
    "actor.n = factorial(5)": 120,
    "let p = pair(1) p.low += 1 actor.n = p.low + p.high": 11,
    "actor.n = plain.worth(3) * 100 + fancy.worth(3)": 311,
    "actor[wit] += 3 actor[wit] -= 1 actor.n = actor.wit": 4,
    "actor[wit] = 7 actor.n = actor[wit]": 7,
    "let w = give(actor, wet, depth=2) w.depth += 1 actor.n = w.depth": 3,
    "actor.n = announce(ping, actor, size=4).size": 4,
    "actor.n = announce(size=4, event=ping).size": 4,
    "actor.n = 1  # actor.n = 2": 1,
    "let fancy = 6 actor.n = fancy": 6,
}


@pytest.mark.parametrize("script", RUNS)
def test_script(tmp_path, script):
    game = sandbox(tmp_path, scripted(script, PARTS))
    play(game, "ann go")
    assert game.value("ann.n") == RUNS[script]


WRONG = {
    "x = 1": ("unknown-name", "let x"),
    "gm = ann": ("read-only", "let gm"),
    "let x = 1 x = ann": ("wrong-type", "a number"),
    "if true then let x = 1 actor.n = x end actor.n = x": ("unknown-name", "`x`"),
    "actor.double = 1": ("read-only", "worked out"),
    "fancy.cost = 1": ("read-only", "patch"),
    "fight.round = 1": ("read-only", "round"),
    "options.x = 1": ("read-only", "campaign"),
    "give(actor, wet).bearer = bob": ("read-only", "bearer"),
    "abs(1) = 2": ("read-only", "call"),
    "actor.n": ("syntax", "does nothing"),
    "return 1": ("wrong-type", "stop"),
    "cancel()": ("misplaced", "trigger"),
    "ping(actor)": ("unknown-name", "announce(ping"),
    "announce(pign, actor)": ("unknown-name", "`ping`"),
    "give(actor, wte)": ("unknown-name", "`wet`"),
    "give(actor, wet, dpeth=1)": ("unknown-field", "`depth`"),
    "give(actor, wet, 3)": ("wrong-arguments", "field=value"),
    "give(actor, wet, until=3)": ("wrong-type", "rounds(3)"),
    "actor.n = ask(actor, nothing)": ("unknown-name", "no question"),
    "actor.n = fancy.wroth(1)": ("unknown-field", "`worth`"),
    "actor.n = fancy.worth()": ("wrong-arguments", "needs `base`"),
    "give(actor, wet, until=hours(2))": ("unknown-name", "minutes(60 * …)"),
    "ask_params(actor, 3)": ("wrong-type", "must be an entry"),
    "make(fancy)": ("wrong-type", "live"),
    "actor.n = draw(actor.n)": ("wrong-type", "pile"),
    "play(go, nonsense=1)": ("unknown-name", "nothing asks"),
    "for x in 3 do actor.n = x end": ("wrong-type", "numbers(1, 3)"),
    "if actor.n then stop end": ("wrong-type", "compare it"),
    "vanish(characters)": ("wrong-type", "for each"),
}


@pytest.mark.parametrize("script", WRONG)
def test_one_mistake_makes_one_message(tmp_path, script):
    (found,) = [each for each in mistakes(tmp_path, scripted(script, PARTS)) if each.severity == "error"]
    assert found.code == WRONG[script][0]
    assert WRONG[script][1] in f"{found.message} {found.help}"


RUNAWAYS = {
    "while true do actor.n += 1 end": "steps",
    "for a in numbers(1, 999) do for b in numbers(1, 999) do actor.n = a + b end end": "steps",
    "actor.n = factorial(1000)": "calls itself",
    "let x = 2 while true do x = x + x end": "grew beyond",
    'let t = "x" while true do t = "{t}{t}" end': "longer than",
    "let xs = [1] while true do xs += xs end": "longer than",
    "while true do make(character) end": "",
    'while true do say("x") end': "steps",
    "pass_time(-1)": "backwards",
    "play(go)": "belongs in a tactic",
    "gm.n = 1": "no `n`",
    "actor.n = first(tricks where false).worth(1)": "no trick here",
    "actor[first(talents where false)] = 1": "`none` is no stat",
    "let p = pair(1000000000000000) p.low += 1": "grew beyond",
}


@pytest.mark.parametrize("script", RUNAWAYS)
def test_a_runaway_is_stopped_named_and_rolled_back(tmp_path, script):
    game = sandbox(tmp_path, scripted(f"actor.n = 1 {script}", PARTS))
    before = dict(game.world.stored)
    outcome = game.play("ann go")
    assert outcome.kind == "invalid"
    assert RUNAWAYS[script] in outcome.error
    assert ".effect was stopped" in outcome.error
    assert "game.yaml:" in outcome.error
    assert game.world.stored == before


def test_messages_reach_their_seats(tmp_path):
    game = sandbox(tmp_path, scripted('say("all") tell(ann, "one") tell(bob, "npc") tell([ann, gm], "{gm} too")'))
    outcome = play(game, "ann go")
    assert said(outcome) == ["all", "one", "npc", "The GM too"]
    assert [each.seats for each in outcome.messages] == [None, ("ann",), ("gm",), ("ann", "gm")]


@pytest.mark.parametrize(("returns", "codes"), [("number", ["missing-return"]), ("number or none", [])])
def test_stop_leaves_with_no_value_only_where_that_is_allowed(tmp_path, returns, codes):
    found = mistakes(tmp_path, f"procedures: {{p: {{returns: {returns}, effect: stop}}}}")
    assert [each.code for each in found] == codes
