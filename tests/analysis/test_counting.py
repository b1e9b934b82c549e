"""Exact odds against published figures and against brute force, which shares none of their shortcuts."""

import itertools
import json
import random
import textwrap
from collections import Counter
from fractions import Fraction

import pytest

from rulewright.analysis import item_uses
from rulewright.analysis.odds import TooLarge, odds_of
from rulewright.analysis.trials import Subject
from rulewright.diagnostics import UsageError
from support import start, write

BILLIONTH = Fraction(1, 10**9)
RESISTED = "stacy resist guard intelligence smooth_talking willpower notice"


def brute_force(game, line, of):
    return dict(odds_of(game, Subject(line, of=of), 120, shortcuts=False).outcomes)


GAME = """
campaign: {name: Test, packs: [core]}
kinds:
  tiles:
    fields: {pips: number, shade: number}
tiles:
  a: {pips: 1, shade: 1}
  b: {pips: 2, shade: 1}
  c: {pips: 1, shade: 2}
  d: {pips: 2, shade: 2}
  e: {pips: 1, shade: 3}
stats:
  hp: {default: 10}
  bag: {type: pile of tile, default: tiles}
  held: pile of tile
  kept: list of tile
  note: text
  best: {type: tile, default: a}
questions:
  which: {type: tile, one_of: who.kept}
records:
  box: {fields: {n: number}}
events:
  struck: {fields: {who: character, amount: number}}
conditions:
  warded:
    when:
      struck: |
        if 1d2 == 1 then
          cancel()
          remove(self)
        end
procedures:
  twice: {returns: number, effect: return 1d2 + 1d2}
  fill: {given: {box: box}, effect: box.n += twice()}
  shades: {returns: number, effect: 'return 1d2 * sum(bob.bag + ann.bag, by=it.shade)'}
  boxed: {returns: box, effect: return box(1d3)}
  wary: {returns: number, effect: "require(1d3 > 1, \\"No.\\")\\nreturn ann.hp"}
  strike:
    given: {who: character}
    effect: |
      let blow = announce(struck, who, 1d2)
      if not blow.cancelled then who.hp -= blow.amount end
  take: {given: {who: character}, returns: tile, effect: return draw(who.bag)}
  pips: {given: {who: character}, returns: number, effect: return take(who).pips}
  shade: {given: {who: character}, returns: number, effect: return draw(who.bag).shade}
  late: {returns: number, effect: return if draw(ann.bag).pips == 1 then 1d3 else 7 end}
  later: {returns: number, effect: return if take(ann).pips == 1 then 1d3 else 7 end}
  swap: {effect: ann.best = draw(bob.bag)}
  hurt: {returns: number, effect: "ann.hp -= 1\\nreturn 1"}
  burst: {returns: number, effect: return if 1d6 == 6 then 1 + burst() else 0 end}
characters: {ann: {}, bob: {}}
actions:
  go:
    effect: |
"""


def playing(folder, script, game=GAME):
    return start(write(folder, {"game.yaml": game + textwrap.indent(script.replace("; ", "\n"), " " * 6)}))


def ways(of, total):
    odds = odds_of(start("core"), Subject(of=of))
    assert odds.unresolved == 0
    return {value: chance * total for value, chance in odds.outcomes}


def test_four_fudge_dice():
    assert list(ways("4dF", 81).values()) == [1, 4, 10, 16, 19, 16, 10, 4, 1]


def test_two_dice_plus_one():
    totals = ways("2d6 + 1", 36)
    assert [sum(totals[n] for n in band) for band in (range(3, 7), range(7, 10), range(10, 14))] == [10, 16, 10]


def test_the_best_of_four_dice(tmp_path):
    script = "let dice = faces(4, 6); result.total = first(dice) + (if count(dice where it == 6) > 1 then 1 else 0 end)"
    best = dict(odds_of(playing(tmp_path, script), Subject("ann go", of="result.total")).outcomes)
    assert [1296 * sum(best[n] for n in band) for band in ((1, 2, 3), (4, 5), (6,), (7,))] == [81, 544, 500, 171]


def test_the_better_of_two_d20():
    assert ways("2d20kh1 >= 15", 100)[True] == 51


@pytest.mark.parametrize(("dice", "kept"), [("4d4kh3", slice(1, 4)), ("4d4kl2", slice(2)), ("4d4", slice(4))])
def test_pools(dice, kept):
    assert ways(dice, 256) == Counter(sum(sorted(faces)[kept]) for faces in itertools.product(range(1, 5), repeat=4))


SCRIPTS = [
    "for n in numbers(1, 4) do result.total += n * 1d3 end",
    "while result.total < 5 do result.total += 1d3 end",
    "for n in numbers(1, 4) do; if 1d3 == 1 then stop end; ann.hp -= n; end; result.total = 9",
    "let one = box(); let same = one; for _n in numbers(1, 3) do fill(one) end; result.total = same.n",
    "let all = [boxed(), boxed(), boxed()]; for each in all do each.n += 1d2 end; result.total = sum(all, by=it.n)",
    "let kept = box(); for _n in numbers(1, 3) do; if 1d2 == 1 then kept = boxed() end; end; result.total = kept.n",
    "ann.hp -= 1d2; result.total = wary(); ann.hp -= 1d2; result.total += wary()",
    "give(bob, warded); for _n in numbers(1, 3) do strike(bob) end; result.total = bob.hp",
    "let new = make(character); strike(new); if twice() > 2 then vanish(new) end; result.total = count(characters)",
    "result.total = sum(numbers(1, 3) where 1d2 + it > 3) + count(faces(3, 3) where it == 2)",
    "for _n in numbers(1, 3) do result.total += draw(ann.bag).pips end",
    "for _n in numbers(1, 7) do; let tile = draw(ann.bag); result.total += tile.pips; end",
    "if draw(ann.bag) == draw(bob.bag) then result.total = 1 end",
    "let one = draw(ann.bag); if 1d2 == 1 and one.pips == 2 then result.total = draw(ann.bag).shade end",
    "for _n in numbers(1, 3) do ann.held += draw(ann.bag) end; if twice() == 4 then result.total = shades() end",
    "if 1d2 == 1 then ann.held += draw(ann.bag) end; result.total = shades() + shades()",
    "if draw(ann.bag) == c then result.total = 1 end",
    "let mine = pick(tiles); if mine in [draw(ann.bag), draw(ann.bag)] then result.total = 1 end",
    "ann.held += draw(ann.bag); ann.held += draw(ann.bag); result.total = first(ann.held).pips",
    'ann.note = "{draw(ann.bag)}"; if ann.note == "C" then result.total = 1 end',
    "let lucky = [a, d]; lucky -= draw(ann.bag); result.total = count(lucky)",
    "result.total = count([a, d] - draw(ann.bag))",
    "ann.held += draw(ann.bag); ann.held += draw(ann.bag); ann.kept = ann.held; result.total = last(ann.kept).pips",
    "ann.held += draw(ann.bag); ann.held += draw(ann.bag); result.total = last([a] + ann.held).pips",
    "result.total = count(unique([draw(ann.bag), draw(bob.bag)]))",
    "ann.kept = [draw(ann.bag), draw(bob.bag), b]; result.total = ask(ann, which).pips",
    'say("{draw(ann.bag)}"); result.total = count(ann.bag)',
    'tell(bob, "{wary()}"); result.total = 1',
    'say("{hurt()}")',
    "let old = none; for who in [ann, bob] do; let t = draw(who.bag); if old == t then ann.hp = 0 end; old = t; end",
    "let old = []; for who in [ann, bob, ann] do result.total = count(unique(old)); old += draw(who.bag); end",
    # What is taken to be dead is read after all, or leaves a procedure.
    "result.total = pips(ann) + 10 * shade(bob)",
    "result.total = pips(ann) + 10 * shade(ann)",
    "result.total = pips(ann); if result.total == 2 and 1d2 == 2 then ann.hp = sum(ann.bag, by=it.shade) end",
    "result.total = take(ann).shade",
    "swap(); result.total = ann.best.shade",
    "ann.kept += take(ann); ann.held += ann.kept; if 1d2 == 2 then result.total = sum(ann.held, by=it.pips) end",
    "ann.kept += take(ann); ann.kept = [b]; result.total = first(ann.kept).pips",
    "ann.kept += [if hurt() == 1 then a else b end]",
    "ann.kept += take(ann); require(pips(bob) == 1, 'No.'); result.total = 1",
    # Only some draws lead to a roll.
    "result.total = late(); result.total += count(ann.bag)",
    "result.total = later(); result.total += count(ann.bag)",
]


@pytest.mark.parametrize("script", SCRIPTS)
def test_scripts_against_brute_force(tmp_path, script):
    game, of = playing(tmp_path, script), "100 * result.total + ann.hp"
    odds = odds_of(game, Subject("ann go", of=of))
    assert (dict(odds.outcomes), odds.unresolved) == (brute_force(game, "ann go", of), 0)


@pytest.mark.parametrize(
    ("old", "new", "script", "chance"),
    [
        ("list of tile", "{type: list of tile, default: [a], on_change: self.hp -= 1}", "", Fraction(4, 5)),
        ("  warded:\n", "  warded:\n    modifiers: {kept: {remove: [a]}}\n", "give(ann, warded)", Fraction(1, 5)),
    ],
)
def test_the_engine_can_tell_items_apart(tmp_path, old, new, script, chance):
    game = playing(tmp_path, f"{script}; ann.kept = [draw(ann.bag)]", GAME.replace(old, new))
    assert odds_of(game, Subject("ann go", of="ann.hp == 8 or not any(ann.kept)")).chance_of(True) == chance


def test_a_function_that_is_not_listed_tells_items_apart(tmp_path, monkeypatch):
    names = playing(tmp_path, "result.total = count([draw(ann.bag)])").rules.names
    monkeypatch.setattr("rulewright.analysis.item_uses._PASSING", item_uses._PASSING - {"count()"})
    assert item_uses.uses_of(names.kinds["tiles"], names, None).by_id


@pytest.mark.parametrize("mode", ["cards", "hand"])
@pytest.mark.parametrize("game", ["rickety_bridge", "museum_job"])
def test_the_bundled_games_let_cards_be_merged(game, mode):
    names = start(game, mode).rules.names
    assert item_uses.uses_of(names.kinds["cards"], names, None) == item_uses.ItemUses()


@pytest.mark.parametrize("value", ["first(numbers(1, 0)) + 1", "round_up(1 / result.total)"])
def test_a_text_that_stops_the_action_stops_the_odds(tmp_path, value):
    with pytest.raises(UsageError, match="was stopped"):
        odds_of(playing(tmp_path, f'say("{{{value}}}")'), Subject("ann go"))


def test_a_harmless_text_is_not_worked_out(tmp_path, monkeypatch):
    game = playing(tmp_path, 'say("{ann} has {max(ann.hp, 1)} and {box(1).n}."); result.success = true')
    monkeypatch.delattr("rulewright.lang.interpreter.Interpreter.describe")
    assert odds_of(game, Subject("ann go")).chance_of(True) == 1


@pytest.mark.parametrize("seed", range(12))
def test_random_scripts_against_brute_force(tmp_path, seed):
    rng = random.Random(seed)
    simple = [
        "x += 1d2",
        "strike(ann)",
        "x = twice() - x",
        "give(ann, warded)",
        "x += draw(bob.bag).pips",
        "x = ann.hp",
    ]
    around = ["{}", "if 1d2 + x > 2 then; {}; end", "for _n in numbers(1, 3) do; if x < 3 then; {}; end; x += 1; end"]
    steps = [rng.choice(around).format(rng.choice(simple)) for _ in range(3)]
    game, of = playing(tmp_path, "; ".join(["let x = 0", *steps, "result.total = x"])), "100 * result.total + ann.hp"
    assert dict(odds_of(game, Subject("ann go", of=of)).outcomes) == brute_force(game, "ann go", of)


@pytest.mark.parametrize("most", ["5 + count(self.bag)", "5 + count(bob.bag)", "10 - count(self.kept)"])
def test_a_bound_that_a_draw_moves(tmp_path, most):
    script = "result.total = pips(ann) + pips(bob); ann.kept += a; result.total += 10 * ann.hp; ann.hp -= pips(ann)"
    game = playing(tmp_path, script, GAME.replace("hp: {default: 10}", f"hp: {{default: 10, max: {most}}}"))
    of = "100 * result.total + ann.hp"
    assert dict(odds_of(game, Subject("ann go", of=of)).outcomes) == brute_force(game, "ann go", of)


@pytest.mark.parametrize("of", ["first(ann.held)", "ann.held", '"{ann.held}"', "sum(ann.held, by=it.shade)"])
def test_the_expression_can_tell_items_apart(tmp_path, of):
    game = playing(tmp_path, "ann.held += draw(ann.bag)")
    assert dict(odds_of(game, Subject("ann go", of=of)).outcomes) == brute_force(game, "ann go", of)


@pytest.mark.parametrize("jokers", ["discard", "wild"])
@pytest.mark.parametrize(("mode", "deck"), [("cards", "AS,10H,KS,QH,7D,7C,joker"), ("hand", "AS,10H,JD,3C,3H")])
def test_a_thin_deck_against_brute_force(mode, deck, jokers):
    game = start("museum_job", mode, {"jokers": jokers})
    cards = game.rules.names.kinds["cards"]
    game.world.stored["raven", "deck"] = tuple(sorted(map(cards.find, deck.split(","))))
    if mode == "hand":
        game.world.stored["raven", "hand"] = tuple(sorted(map(cards.find, ["KC", "10S", "AD", "4H"])))
    line = "raven task dexterity lock_picking"
    assert dict(odds_of(game, Subject(line, of="result.total")).outcomes) == brute_force(game, line, "result.total")


@pytest.mark.parametrize(("mode", "jokers"), [("cards", "discard"), ("cards", "wild"), ("hand", "discard")])
def test_two_thin_decks_against_brute_force(mode, jokers):
    game = start("museum_job", mode, {"jokers": jokers})
    cards = game.rules.names.kinds["cards"]
    piles = {
        ("stacy", "deck"): "10H,KS,3D,3C",
        ("stacy", "discards"): "",
        ("guard", "deck"): "AS,joker",
        ("guard", "discards"): "QH,4D,4C",
    }
    if mode == "hand":
        piles["stacy", "hand"] = "KC,10S"
    for key, pile in piles.items():
        game.world.stored[key] = tuple(sorted(map(cards.find, filter(None, pile.split(",")))))
    of = "result.total * (if result.success then 1 else -1 end)"
    assert dict(odds_of(game, Subject(RESISTED, of=of)).outcomes) == brute_force(game, RESISTED, of)


def test_a_resisted_check_from_two_full_decks_is_two_single_checks():
    game = start("museum_job", "cards")
    # Both have the ratings of the resisted check, and a challenging task has no modifier.
    mine, theirs = (
        odds_of(game, Subject(f"{line} difficulty=challenging", of="result.total")).outcomes
        for line in ("stacy task intelligence smooth_talking", "guard task willpower notice")
    )
    wins = sum(one * other for total, one in mine for against, other in theirs if total >= 9 and total > against)
    assert odds_of(game, Subject(RESISTED)).chance_of(True) == wins


def test_wild_jokers_from_a_full_deck():
    """Only the card after a joker is told apart by colour. Otherwise this is refused as too large."""
    odds = odds_of(
        start("museum_job", "cards", {"jokers": "wild"}), Subject("raven simple_test strength", of="result.twist"), 15
    )
    assert dict(odds.outcomes) == {"luck": Fraction(1, 54), "mishap": Fraction(1, 54), "none": Fraction(52, 54)}


def test_open_ended_dice_are_cut_at_a_billionth():
    odds = odds_of(start("museum_job", "d10"), Subject("raven task dexterity lock_picking", of="result.total - 9"))
    assert 0 < odds.unresolved <= BILLIONTH
    assert sum(chance for _, chance in odds.outcomes) + odds.unresolved == 1
    assert [odds.chance_of(rolls) for rolls in (10, 12, 1, -3, 18)] == [Fraction(n, 1000) for n in (50, 10, 60, 10, 1)]


def test_many_endless_chains_share_the_billionth(tmp_path):
    game = playing(tmp_path, "for _n in numbers(1, 4) do; while 1d6 == 6 do result.total = 1; ann.hp += 1; end; end")
    odds = odds_of(game, Subject("ann go", of="result.total"), seconds=60)
    assert 0 < odds.unresolved <= BILLIONTH
    assert odds.chance_of(0) == Fraction(5, 6) ** 4


def test_a_procedure_that_calls_itself(tmp_path):
    odds = odds_of(playing(tmp_path, "result.total = burst()"), Subject("ann go", of="result.total"))
    assert odds.chance_of(2) == Fraction(5, 216) and 0 < odds.unresolved <= BILLIONTH


def test_a_long_chain_that_ends_is_not_cut(tmp_path):
    game = playing(tmp_path, "while result.total < 40 and 1d10 == 10 do result.total += 1 end")
    odds = odds_of(game, Subject("ann go", of="result.total"))
    assert (odds.chance_of(40), odds.unresolved) == (Fraction(1, 10**40), 0)


@pytest.mark.parametrize(
    ("script", "chance"),
    [
        ("let x = 0; let y = 0; while x == y do x = 1d3; y = 1d3; end; result.success = x > y", Fraction(1, 2)),
        (
            "let t = a; while t.pips == 1 do t = draw(ann.bag); ann.bag += t; end; result.success = t.shade == 1",
            Fraction(1, 2),
        ),
    ],
)
def test_trying_again_is_solved_exactly(tmp_path, script, chance):
    odds = odds_of(playing(tmp_path, script), Subject("ann go"))
    assert (odds.chance_of(True), odds.unresolved) == (chance, 0)


def test_a_loop_with_no_way_out_is_an_error(tmp_path):
    with pytest.raises(UsageError, match="never ends"):
        odds_of(playing(tmp_path, "while true do result.total = 1d2 end"), Subject("ann go"))


def test_a_line_refused_on_some_paths_changes_nothing_there(tmp_path):
    odds = odds_of(playing(tmp_path, "ann.hp = 1; result.total = wary()"), Subject("ann go", of="ann.hp"))
    assert odds.outcomes == [(1, Fraction(2, 3)), (10, Fraction(1, 3))]
    assert odds.refusals == {"No.": Fraction(1, 3)}


def test_given_rolls_are_used_and_the_rest_is_counted():
    line = "stacy resist guard intelligence smooth_talking willpower notice guard.rolls=10,7"
    odds = odds_of(start("museum_job", "d10"), Subject(line))
    assert abs(odds.chance_of(True) - Fraction(1, 10)) <= BILLIONTH


@pytest.mark.parametrize("dice", [150, 5_000])
def test_paths_that_would_fill_the_memory_are_refused(dice, monkeypatch):
    monkeypatch.setattr("rulewright.analysis.paths._MOST_WAITING", 1_000)
    with pytest.raises(TooLarge, match="too many paths"):
        odds_of(start("core"), Subject(of=f"sum(each(numbers(1, {dice}), 1d10000))"), seconds=60)


def test_the_game_is_left_as_it_was():
    game = start("rickety_bridge")
    game.play("bram test difficulty=9 bid=2")
    before = json.dumps(sorted(map(str, game.world.stored.items())))
    assert odds_of(game, Subject("bram test difficulty=3")).chance_of(True) == Fraction(1, 3)
    assert json.dumps(sorted(map(str, game.world.stored.items()))) == before


@pytest.mark.parametrize("of", ["1000d10000", "900d100kh400", "count(faces(100, 100))", "1d9999 * 1d9999 * 1d9999"])
def test_what_is_too_large_points_to_simulate(of):
    with pytest.raises(TooLarge, match="simulate"):
        odds_of(start("core"), Subject(of=of), seconds=0.1)
