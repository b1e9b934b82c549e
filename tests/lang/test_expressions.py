import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.game.answers.values import as_json
from rulewright.lang.errors import Invalid
from support.phrases import mentions
from support.sandbox import sandbox

WORLD = """
kinds:
  gems:
    fields: {worth: number, rolls: range or none, tags: list of tag, cut: {one_of: [rough, fine], default: rough}}
  talents:
    stat: {default: 2}
gems:
  ruby: {worth: 5, rolls: 1-3, tags: [red], cut: fine}
  opal: {worth: 2, rolls: 4+}
  jet: {worth: 2, name: Black Jet}
talents:
  wit: {}
stats:
  gem: gem or none
options:
  pace: {values: [slow, fast]}
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return sandbox(tmp_path_factory.mktemp("world"), WORLD)


VALUES = {
    "1 + 2 * 3": 7,
    "(1 + 2) * 3": 9,
    "7 - 2 - 1": 4,
    "-ruby.worth + +1": -4,
    "ruby.worth - opal.worth": 3,
    "round_down(7 / 2)": 3,
    "round_down(-7 / 2)": -4,
    "round_down(7 / -2)": -4,
    "round_up(1 / 2)": 1,
    "round_up(4 / 2)": 2,
    "round_nearest(5 / 2)": 3,
    "round_nearest(7 / 3)": 2,
    "remainder(7, 3)": 1,
    "abs(-3)": 3,
    "min(3, 1, 2)": 1,
    "max(1, 2)": 2,
    "not true or true": True,
    "true or true and false": True,
    "ann.npc and bob.npc": False,
    "ann.npc or bob.npc": True,
    "not ann.npc": True,
    "if ann.npc then 1 else 2 end": 2,
    "count(gems)": 3,
    "any([])": False,
    "first(gems)": "jet",
    "last(gems)": "ruby",
    "first(gems where it.worth > 9)": None,
    "reversed([1, 2])": (2, 1),
    "unique([2, 1, 2])": (2, 1),
    "sum([1, 2, 3])": 6,
    "sum(gems, by=it.worth)": 9,
    "lowest(gems, by=it.worth)": "jet",
    "highest(gems, by=it.worth)": "ruby",
    "highest(gems where false, by=it.worth)": None,
    "sorted(gems, by=-it.worth)": ("ruby", "jet", "opal"),
    "each(gems, it.worth)": (2, 2, 5),
    "each(characters, it.gem)": (),
    "numbers(2, 4)": (2, 3, 4),
    "numbers(2, 1)": (),
    "[1, 2] + 3": (1, 2, 3),
    "[1, 2, 1] - 1": (2, 1),
    "[1, 2, 1] - [1, 1, 5]": (2,),
    "[ruby, ann.gem]": ("ruby",),
    "red in ruby.tags": True,
    '"red" not in opal.tags': True,
    "3 in ruby.rolls": True,
    "look_up(gems, 3)": "ruby",
    "look_up(gems, 4000)": "opal",
    "look_up(gems, 0)": None,
    "ruby.cut == fine": True,
    "fine == opal.cut": False,
    "ann.gem == none": True,
    "ann.gem.worth": 0,
    "ann[wit] + ann.wit": 4,
    "gems.ruby.name": "Ruby",
    "options.pace == slow": True,
    "ann is character": True,
    "gm is character": False,
    "mode": None,
    '"{gems} cost {1 + 1}, {{sic}}"': "Black Jet, Opal and Ruby cost 2, {sic}",
    '"{either(gems)}"': "Black Jet, Opal or Ruby",
    '"{gm} {bob.npc} {ann.npc} {ann.gem} {[]}"': "the GM yes no none none",
    '"{ruby.rolls}, {opal.rolls}"': "1 to 3, 4 or more",
    r"'it\'s\n'": "it's\n",
    "1d1 + 3d1kh2 + roll(2, 1)": 5,
    "faces(2, 1)": (1, 1),
    "pick([7])": 7,
    "allies(bob)": ("cal",),
    "opponents(bob)": ("ann",),
}


@pytest.mark.parametrize("expression", VALUES)
def test_value(game, expression):
    value = game.value(expression)
    assert (value, type(value)) == (VALUES[expression], type(VALUES[expression]))


@pytest.mark.parametrize("sign", ["<", "<=", ">", ">=", "==", "!="])
@pytest.mark.parametrize("right", ["2", "opal.worth"])
def test_comparisons(game, sign, right):
    truth = {"<": (1, 0, 0), "<=": (1, 1, 0), ">": (0, 0, 1), ">=": (0, 1, 1), "==": (0, 1, 0), "!=": (1, 0, 1)}
    assert tuple(game.value(f"jet.worth + {step} {sign} {right}") for step in (-1, 0, 1)) == truth[sign]


MISTAKES = {
    "7 / 2": "round_down(7 / 2)",
    "round_up(7)": "one division",
    "round_down(1 / ann.gem.worth)": "divides by 0",
    "remainder(1, 0)": "divides by 0",
    "rubby": "`ruby`",
    "ruby.wort": "`worth`",
    "gems.rubi": "`ruby`",
    "gems.worth": "no gem called",
    '"rde" in ruby.tags': "`red`",
    'ruby.cut == "fien"': "`fine`",
    "options.pace == quick": "`slow` or `fast`",
    "True": "small letters",
    "1 == ann": "never equal",
    "ann in gems": "never in",
    "1 in 2": "needs a list",
    '"a" + "b"': "not text",
    "not 1": "true or false",
    "count(3)": "numbers(1, 3)",
    "sum(gems)": "by=",
    "[[1]]": "cannot hold lists",
    "[1, ann]": "must be a number",
    "if true then 1 else ann end": "must be a number",
    "min(1)": "also needs `other`",
    "abs(1, 2)": "too many",
    "abs(numbr=1)": "`number`",
    "abs(1, number=1)": "twice",
    "cuont(gems)": "`count`",
    "ruby is character": "never a character",
    "ann[ruby]": "not a stat",
    "each(gems, it.tags)": "cannot hold lists",
    "step(ruby)": "has no steps",
    "keys(gems)": "takes a map",
    "base(ruby.worth)": "someone in play",
    "roll(2, 1, explode=true)": "for ever",
    "1d6!cs>7": "no face",
    "look_up(characters, 1)": "not a table",
    'say("x")': "gives no value",
    '"{1"': "never closed",
    "1001d6": "1,000 dice",
    "1d0": "sides",
    "2d6kh3": "keep",
    "roll(-1, 6)": "cannot be rolled",
    "1000000000000001": "too large",
    "1000000000 * 1000000000": "grew beyond",
    "numbers(1, 20001)": "longer than",
    "numbers(1, 20000) + 1": "longer than",
    "first([1] where false) + 1": "is none here",
    "ann.__class__": "has no `__class__`",
    "open('x')": "no procedure",
    "abs(1) + ann": "must be a number",
    "abs(1) and true": "true or false",
    "[a=1]": "to compare, write `==`",
    "yes": "write `true`",
    "off": "write `false`",
    "None": "small letters",
    '"3" + 1 - "3"': "not text",
    '1 - "3"': "without quotes",
}


@pytest.mark.parametrize("expression", MISTAKES)
def test_mistake(game, expression):
    with pytest.raises(Invalid) as caught:
        game.value(expression)
    assert mentions(str(caught.value), MISTAKES[expression])


def test_a_range_as_json(game):
    assert as_json(game.value("ruby.rolls")) == {"from": 1, "to": 3}


def test_the_limits_themselves_are_allowed(game):
    assert game.value("count(numbers(1, 20000)) + 1000d1") == 21000
    assert game.value("1000000000000000 * 1") == 10**15


def joined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "*": a * b}[sign]


LEAVES = st.integers(-9, 9).map(lambda n: (f"({n})", n)) | st.just(("ruby.worth", 5))
SUMS = st.recursive(LEAVES, lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(joined), max_leaves=8)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(SUMS)
def test_folding_constants_changes_no_sum(game, pair):
    assert game.value(pair[0]) == pair[1]
