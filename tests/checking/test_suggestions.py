"""Following a help line to the letter gives what the author meant."""

import re
from fractions import Fraction
from math import ceil, floor

import pytest

from rulewright.checking.checker import check
from rulewright.diagnostics import Report, Source, nearest
from rulewright.lang.errors import Invalid
from rulewright.packs.reading import read_yaml
from rulewright.packs.schema_errors import id_help
from rulewright.saves.session import open_session
from support import write

CAMPAIGN = """
campaign: {name: C, packs: [core]}
stats: {energy: number, might: {default: 10}}
characters: {bram: {energy: 7}}
conditions:
  stunned: {}
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return open_session(write(tmp_path_factory.mktemp("game"), {"c.yaml": CAMPAIGN})).game


def help_for(game, expression):
    with pytest.raises(Invalid) as raised:
        game.value(expression)
    return str(raised.value)


def suggested(help):
    return re.search(r"(?:write|out:|as in) `([^`]+)`", help)[1]


def errors_in(tmp_path, text):
    return [each for each in check([write(tmp_path, {"c.yaml": CAMPAIGN + text})]) if each.severity == "error"]


@pytest.mark.parametrize(("name", "rounded"), [("round_down", floor), ("round_up", ceil)])
@pytest.mark.parametrize(
    "arithmetic",
    [
        "x / 2 * 3",
        "x * (1 / 2)",
        "50 / 100 * x",
        "x * (1 + 50 / 100)",
        "x / 2 + x / 2",
        "x / 2 - (x - 1) / 3",
        "20 - x / 2",
        "x / (2 / 3)",
        "100 / x / 2",
        "-(x / 2) * (x + 1)",
        "(x + 1) * (x + 2) / (x - 4) * 2 / (2 * 2)",
        "(x + x + x + x + x + x + x + x + x) / 2 * 5",
    ],
)
def test_a_division_is_rounded_once_at_the_end(game, arithmetic, name, rounded):
    exact = eval(re.sub(r"\d+", r"Fraction(\g<0>)", arithmetic), {"Fraction": Fraction, "x": Fraction(7)})
    help = help_for(game, f"{name}({arithmetic.replace('x', 'bram.energy')})")
    assert game.value(suggested(help)) == rounded(exact)


def test_no_suggestion_rolls_a_divisor_twice(game):
    assert "give each divisor a name" in help_for(game, "round_down(8 / 1d4 + 1)")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("30 * 1.5", 45),
        ("30 * .25", 7),
        ("30 / 1.5", 20),
        ("30 * 2.0", 60),
        ("30 * 20%", 6),
        ("30 * 12.5%", 3),
        ("30 + 10%", 33),
        ("30 - 10%", 27),
        ("30 ^ 3", 27_000),
        ("30 ** 2", 900),
    ],
)
def test_a_share_or_a_power_keeps_its_value(game, written, meant):
    assert game.value(suggested(help_for(game, written)).replace("x", "30")) == meant


@pytest.mark.parametrize(
    ("written", "meant"), [("round(4 / 3)", 1), ("round(5 / 3)", 2), ("floor(5 / 3)", 1), ("ceil(4 / 3)", 2)]
)
def test_rounding_by_another_name(game, written, meant):
    name = re.search(r"did you mean `(\w+)`", help_for(game, written))[1]
    assert game.value(re.sub(r"^\w+", name, written)) == meant


@pytest.mark.parametrize(
    ("line", "wrong", "meant"),
    [
        ("n *= 1 + 2", "n *= 1 + 2", 6),
        ("if true then n *= 4 end", "n *= 4", 8),
        ("n /= 3 - 1", "n /= 3 - 1", 1),
        ("if true && false then n = 0 end", "&&", 2),
        ("if false || true then n = 0 end", "||", 0),
        ("if n ~= 3 then n = 0 end", "~=", 0),
        ("if actor has no stunned then n = 5 end", "actor has no stunned", 5),
        ("if actor has stunned then n = 5 end", "actor has stunned", 2),
    ],
)
def test_a_line_of_a_script(tmp_path, line, wrong, meant):
    action = "actions:\n  go:\n    effect: |\n      let n = 2\n      {}\n      actor.energy = n\n"
    [error] = errors_in(tmp_path, action.format(line))
    assert errors_in(tmp_path, action.format(line.replace(wrong, suggested(error.help)))) == []
    game = open_session(tmp_path / "c.yaml").game
    assert game.play("bram go").ok
    assert game.value("bram.energy") == meant


@pytest.mark.parametrize(("written", "meant"), [("2", 12), ("x2", 20), ("max(1, 3)", 13)])
def test_a_modifier_without_its_key(tmp_path, written, meant):
    pack = "  big:\n    modifiers:\n      might: %s\n"
    [error] = errors_in(tmp_path, pack % written)
    assert errors_in(tmp_path, pack % suggested(error.help)) == []
    game = open_session(tmp_path / "c.yaml").game
    assert game.play("gm add bram big").ok
    assert game.value("bram.might") == meant


@pytest.mark.parametrize(
    ("layout", "text"),
    [
        ("a: %s", "Beware: cold"),
        ("a: %s", "Beware: it's cold"),
        ("a: %s", 'She says: "run"'),
        ("a: %s", 'She says: "it\'s cold"'),
        ("a: %s", "Look in: C:\\notes"),
        ("a: %s", '"Run," it\'s said'),
        ("a: %s", 'say("it\'s: cold")'),
        ("a: %s", '@ "home"'),
        ("a: %s", 'The "best" #1'),
        ("{a: %s}", 'tell(actor, "hello")'),
        ("{a: %s}", 'tell(actor, "it\'s {x}")'),
    ],
)
def test_quoting_keeps_the_text(layout, text):
    read_yaml(Source("a.yaml", layout % text + "\n"), report := Report())
    help = next(iter(report)).help
    inner = text.replace("'", "''") if "twice" in help else text
    for quote in "'" if "single quotes" in help else '"' if "double quotes" in help else "'\"":
        root = read_yaml(Source("a.yaml", layout % (quote + inner + quote)), report := Report())
        assert (list(report), root.text_of("a")) == ([], text)


def test_a_long_list_is_suggested_whole(tmp_path):
    tags = ", ".join(f"tag_number_{each}" for each in "abcdefgh")
    kinds = "kinds: {spells: {fields: {tags: list of tag}}}\n"
    [error] = errors_in(tmp_path, f"{kinds}spells:\n  spark:\n    tags: {tags}\n")
    assert f"`[{tags}]`" in error.help


@pytest.mark.parametrize(
    ("word", "other"), [("unarmed", "armed"), ("visible", "invisible"), ("min_energy", "max_energy"), ("float", "flag")]
)
def test_the_nearest_name_does_not_mean_something_else(word, other):
    assert nearest(word, [other, "number"]) != other
    assert nearest(other + "e", [other, "number"]) == other


def test_a_suggested_id_loses_no_letter():
    assert id_help("Žár Ohně").startswith("write `zar_ohne`")
    assert "write" not in id_help("Łowca")
