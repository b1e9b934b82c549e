import json
import random
import re

import pytest

from rulewright.authoring.editing.document import YamlDocument
from rulewright.authoring.editing.values import ABSENT, EditRefused, value_at, with_value
from rulewright.diagnostics import Report, Source
from rulewright.packs.reading import read_yaml

# A comment names the path of the value that it is inside or beside.
SAMPLES = [
    """\
# top
spells:  # at spells
  # above spark
  spark:
    name: "Spark"  # at spells.spark.name
    tags: [fire, ice]
    effect: |  # at spells.spark.effect
      damage(target, 1)

    text: >-
      Long
      words.
      \n    empty:
        # deep in spells.spark

  hail: {cost: 2, params: {target: character}, tags: []}  # at spells.hail
steps:
  - do: a  # at steps.0.do
    # in steps.0
    expect: [x == 1]
  - {do: b}
  - - 1
    - 2
nothing: {}
# end
""",
    """\
rules:
    one:
        list:
        - a  # at rules.one.list.0
        - 'b'
        wide: {
            a: 1,  # in rules.one.wide
            b: [1,
              2],
            c: é🎲  # also in rules.one.wide
        }
    two:
        effect: |
            last""",
    '{"pack": {"id": "x", "n":1, "list": [1, {"a": null}]}, "b": "c"}',
]
TEXTS = [
    *("", " ", "a ", " a", "no", "true", "null", "1.0", "007", "a: b", "a #b", "#", "- x", "[x", "{x}", "a, b", "*a"),
    *('say("x', "it's", "f(a, b)", "a\n", "a\nb", "a \n b \n", "\n", "a\n\n", "\na", "  a\nb\n", "a\n  ", "\ta\n"),
    *("é🎲", "a\u2028b", "a\r\nb", "\xa0a", "a\n\xa0b", "---", "a\n# b\n", "word " * 40, "<<", "?", "a:", "\x07", "%"),
]


def parsed(text):
    report = Report()
    root = read_yaml(Source("file.yaml", text), report)
    assert not report.errors, text
    return root.plain()


def random_value(chance, depth=0):
    form = chance.randrange(7 if depth < 2 else 5)
    if form == 5:
        return [random_value(chance, depth + 1) for _ in range(chance.randrange(3))]
    if form == 6:
        keys = chance.sample(["a", "do", "name", "1-5", "3", "two words"], chance.randrange(3))
        return {key: random_value(chance, depth + 1) for key in keys}
    return chance.choice([None, True, 0, -3, 1.5]) if form == 4 else chance.choice(TEXTS)


def random_path(chance, value):
    path = ()
    while isinstance(value, dict | list) and (not path or chance.random() < 0.8):
        key = chance.choice([*value, "new"] if isinstance(value, dict) else range(len(value) + 1))
        path, value = (*path, key), value_at(value, (key,))
    return path


@pytest.mark.parametrize("sample", SAMPLES, ids=["two spaces", "four spaces", "json"])
def test_any_edit_changes_one_value_and_keeps_the_comments_outside_it(sample):
    for seed in range(250):
        chance, text = random.Random(seed), sample
        for _ in range(2):
            before, document = parsed(text), YamlDocument(text)
            path = random_path(chance, before)
            value = ABSENT if chance.random() < 0.25 else random_value(chance)
            document.remove(path) if value is ABSENT else document.set(path, value)
            expected = with_value(before, path, value)
            assert json.dumps(parsed(document.text), sort_keys=True) == json.dumps(expected, sort_keys=True)
            for comment in re.findall(r"# (?:top|end|above|at|in|also|deep).*", text):
                is_inside = f"{comment.split()[-1]}.".startswith(".".join(map(str, path)) + ".") or "above" in comment
                assert is_inside or text != sample or comment in document.text, (seed, path, document.text)
            text = document.text


@pytest.mark.parametrize("old", ["a", '"a"', "|\n    a", ">-\n    a", "a  # note"])
def test_a_text_is_kept_exactly_as_typed(old):
    for text in TEXTS:
        document = YamlDocument(f"entry:\n  text: {old}\n  next: 1\n")
        document.set(("entry", "text"), text)
        assert parsed(document.text) == {"entry": {"text": text, "next": 1}}


@pytest.mark.parametrize(
    ("before", "path", "value", "after"),
    [
        ('a:   "x"   # why\n', ("a",), "y", 'a:   "y"   # why\n'),
        ("a: 'x '\n", ("a",), "x y", "a: x y\n"),
        ("a: x  # why\nb: 1\n", ("a",), "p\nq\n", "a: |  # why\n  p\n  q\nb: 1\n"),
        ("a: >-\n  x\n", ("a",), "y", "a: >-\n  y\n"),
        ("a: {b: '1'}  # why\n", ("a", "c"), "p\nq", "a:  # why\n  b: '1'\n  c: |-\n    p\n    q\n"),
        ("a:\n  b: {c: 1}\n", ("a", "d"), {"c": 2}, "a:\n  b: {c: 1}\n  d: {c: 2}\n"),
        ("a:\n    b: 1\nc:\n", ("c", "d"), {"e": 1}, "a:\n    b: 1\nc:\n    d:\n        e: 1\n"),
        ("a: {}\n", ("a", "b"), {"c": 1}, "a:\n  b:\n    c: 1\n"),
        ("a:\n- x  # one\n- y  # two\n", ("a",), ["x", "new", "y"], "a:\n- x  # one\n- new\n- y  # two\n"),
        ("a:\n  b: 1  # one\n  c: 2\n", ("a",), {"b": 1, "d": 2}, "a:\n  b: 1  # one\n  d: 2\n"),
        ("# only a comment", ("a",), 1, "# only a comment\na: 1\n"),
        ("a: &x {b: 1}\nc: *x\n", ("a", "b"), 2, "a: &x {b: 2}\nc: *x\n"),
        ("a: &x {b: 1}\nc: *x\n", ("c", "b"), 2, "a: &x {b: 1}\nc:\n  b: 2\n"),
        ("a: &x {b: 1}\nc: {<<: *x}\n", ("c", "b"), 2, "a: &x {b: 1}\nc: {<<: *x, b: 2}\n"),
    ],
)
def test_new_text_follows_the_style_around_it(before, path, value, after):
    document = YamlDocument(before)
    document.set(path, value)
    assert document.text == after


def test_an_anchor_that_is_cut_moves_to_its_first_alias():
    document = YamlDocument("a: &x {b: 1}\nc: *x\nd: *x\n")
    document.remove(("a",))
    assert document.text == "c: &x {b: 1}\nd: *x\n"


def test_a_merged_key_cannot_be_removed():
    with pytest.raises(EditRefused, match="`b` comes from a `<<`"):
        YamlDocument("a: &x {b: 1}\nc: {<<: *x}\n").remove(("c", "b"))


def test_a_value_that_no_pack_may_hold_is_refused_and_the_text_stays():
    document = YamlDocument("a: 1\n")
    with pytest.raises(EditRefused, match="over 16 digits"):
        document.set(("a",), 10**20)
    assert document.text == "a: 1\n"
