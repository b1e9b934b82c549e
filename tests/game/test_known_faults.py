"""The faults that rules engines keep having. Each test shows that one kind cannot happen."""

from itertools import permutations

import pytest

from rulewright.game.view import view
from support import start, write
from support.sandbox import mistakes, play, sandbox, scripted

BONUSES = """
stats:
  aim: {default: 10, max: 40}
conditions:
  small: {modifiers: {aim: {add: 1, group: morale}}}
  large: {modifiers: {aim: {add: 3, group: morale}}}
  shaken: {modifiers: {aim: {add: -1, group: morale}}}
  scared: {modifiers: {aim: {add: -2, group: morale}}}
  loose: {modifiers: {aim: {add: 1}}}
  doubled: {modifiers: {aim: {times: 2}}}
  weak: {modifiers: {aim: {set: 2}}}
  strong: {priority: 1, modifiers: {aim: {set: 6}}}
  floor: {modifiers: {aim: {at_least: 5}}}
  ceiling: {modifiers: {aim: {at_most: 4}}}
  huge: {modifiers: {aim: {times: 9, if: not bearer.npc}}}
  idle: {modifiers: {aim: {times: 9, if: bearer.npc}}}
"""


@pytest.mark.parametrize(
    ("conditions", "aim"),
    [
        (["small", "large"], 13),
        (["large", "shaken", "scared", "loose"], 12),
        (["doubled", "loose", "weak"], 6),
        (["weak", "strong"], 6),
        (["weak", "floor", "doubled"], 5),
        (["floor", "ceiling"], 4),
        (["huge"], 40),
        (["idle"], 10),
    ],
)
def test_modifiers_stack_by_group_and_stage_in_any_order(tmp_path, conditions, aim):
    script = "for each in these do give(actor, each) end"
    game = sandbox(tmp_path, scripted(script, BONUSES, "{these: list of condition}"))
    for order in permutations(conditions):
        play(game, f"ann go {','.join(order)}")
        assert game.value("ann.aim") == aim
        game.undo()


def test_changing_a_stat_does_not_bake_its_modifiers_in(tmp_path):
    game = sandbox(tmp_path, scripted("give(actor, large) actor.aim = actor.aim + 1 remove(actor, large)", BONUSES))
    play(game, "ann go")
    assert game.value("ann.aim") == 11


def test_anothers_stat_is_read_with_its_modifiers(tmp_path):
    game = sandbox(tmp_path, scripted("give(ann, large) bob.aim = ann.aim", BONUSES))
    play(game, "ann go")
    assert game.value("bob.aim") == 13


MARK = """
conditions:
  marked:
    when:
      turn_start: bearer.n += 1
"""


def turns_marked(game):
    """Whose turns start while Ann is marked, from the one under way."""
    turns = []
    while game.value("has(ann, marked)"):
        turns.append(game.value("fight.turn"))
        play(game, "gm skip")
    return " ".join(turns)


@pytest.mark.parametrize(
    ("until", "skips", "turns"),
    [
        ("turn_start(bob)", 0, "ann"),
        ("turn_start(bob)", 1, "bob cal ann"),
        ("turn_start(bob)", 2, "cal ann"),
        ("turn_start(bob, 2)", 0, "ann bob cal ann"),
        ("turn_end(bob)", 0, "ann bob"),
        ("turn_end(bob)", 1, "bob cal ann bob"),
        ("turn_end(bob)", 2, "cal ann bob"),
        ("rounds(0)", 1, "bob cal"),
        ("rounds(1)", 2, "cal ann bob cal"),
        ("[rounds(5), turn_start(cal)]", 0, "ann bob"),
    ],
)
def test_a_duration_is_the_same_on_anyones_turn(tmp_path, until, skips, turns):
    game = sandbox(tmp_path, scripted(f"give(ann, marked, until={until})", MARK))
    play(game, "gm fight", *["gm skip"] * skips, "ann go")
    assert turns_marked(game) == turns


def test_rounds_count_right_when_the_order_changes(tmp_path):
    game = sandbox(tmp_path, scripted("give(ann, marked, until=rounds(1)) set_order([cal, bob, ann])", MARK))
    play(game, "gm fight", "ann go")
    assert turns_marked(game) == "ann cal bob cal bob ann"


@pytest.mark.parametrize("until", ["turn_start(ann)", "turn_start"])
def test_an_expired_effect_does_not_apply_once_more(tmp_path, until):
    game = sandbox(tmp_path, scripted(f"give(ann, marked, until={until})", MARK))
    play(game, "gm fight", "ann go", "gm skip", "gm skip", "gm skip")
    assert game.value("fight.turn == ann and ann.n == 0 and not has(ann, marked)") is True


def test_a_derived_stat_and_a_bound_are_never_stale(tmp_path):
    stats = """
    stats:
      n: number
      size: {default: 5}
      most: {formula: self.size * 2}
      fuel: {default: 10, max: self.most}
    """
    game = sandbox(tmp_path, scripted("actor.size = 2 actor.n = actor.most * 10 + actor.fuel", stats))
    play(game, "ann go")
    assert game.value("ann.n") == 44


def test_advantage_does_not_leak_into_a_check_made_inside_another(tmp_path):
    campaign = """
    campaign: {packs: [energy], mode: d10}
    characters: {ada: {}, bram: {}}
    rules:
      sympathy:
        when:
          tested: if event.who == ada then take_test(bram, 6) end
    """
    game = start(write(tmp_path, {"game.yaml": campaign}))
    outcome = play(game, "ada test difficulty=6 advantage=true rolls=5,5")
    assert (outcome.result["success"], outcome.result["total"]) == (True, 6)
    assert game.value("bram.energy") == 9


ECHO = """
events: {{ping: {{}}, pong: {{}}}}
rules:
  one: {{repeats: {repeats}, when: {{ping: announce(pong) ann.n += 1}}}}
  other: {{repeats: {repeats}, when: {{pong: announce(ping)}}}}
"""


def test_two_triggers_do_not_set_each_other_off_for_ever(tmp_path):
    game = sandbox(tmp_path, scripted("announce(ping)", ECHO.format(repeats="false")))
    play(game, "ann go", "ann go")
    assert game.value("ann.n") == 2


def test_triggers_that_ask_to_repeat_are_stopped_and_named(tmp_path):
    game = sandbox(tmp_path, scripted("announce(ping)", ECHO.format(repeats="true")))
    assert ".when.p" in game.play("ann go").error
    assert game.value("ann.n") == 0


def test_a_misspelt_tag_matches_nothing_in_silence_nowhere(tmp_path):
    tagged = "conditions: {lit: {tags: [fire]}}"
    for test in ("fier in lit.tags", '"fier" in lit.tags', 'first(lit.tags) == "fier"'):
        (found,) = mistakes(tmp_path, scripted(f"if {test} then stop end", tagged))
        assert "`fire`" in found.help
    outcome = start("rickety_bridge").play("bram test difficulty=3 bid=3 tags=physcal")
    assert (outcome.kind, "`physical`" in outcome.error) == ("invalid", True)


def test_a_halving_must_say_how_it_rounds(tmp_path):
    (found,) = mistakes(tmp_path, scripted("actor.n = 1 / 2"))
    assert found.code == "rounding"


LEECHED = """
campaign: {packs: [unisystem]}
characters: {ann: {}}
conditions:
  leeched: {gm_only: %s, when: {checked: "heal(self.source, 1)"}}
"""


def test_a_fault_inside_a_built_in_script_names_the_authors_script_unless_that_is_hidden(tmp_path):
    for is_hidden in (False, True):
        game = start(write(tmp_path, {"game.yaml": LEECHED % is_hidden}))
        assert game.play("gm add ann leeched").ok
        outcome = game.play("ann simple_test strength")
        assert "called by conditions.leeched.when.checked" in outcome.error and "game.yaml:4" in outcome.error
        assert ("leeched" in view(game, "ann").refusal(outcome)) is not is_hidden
