"""A quick, seeded run of the pack generator. `tools/generate_packs.py` is the long one."""

import re
from collections import Counter

import pytest

from rulewright.analysis.item_uses import uses_of
from rulewright.lang import expressions, statements
from rulewright.lang.functions import FUNCTIONS
from rulewright.lang.syntax import TABLE
from rulewright.lang.types import Form
from rulewright.packs.setups import load_rules
from support import start, write
from support.generated_packs import ROWS, Generator, Row, examine
from support.language_table import LOCALS

PACKS = 20


def covering_packs():
    """Gives packs that have every row among them."""
    return [Generator(seed).pack(ROWS[seed::PACKS]) for seed in range(PACKS)]


def test_the_table_has_the_whole_language(tmp_path):
    """If this fails, add a line to ROWS in `support/language_table.py`."""
    nodes = []
    # One pack holds the rows that are statements or go into them. The others need a hole each.
    alone = [row for row in ROWS if row.gives in ("trigger", "tactic")]
    for seed, rows in enumerate([[row for row in ROWS if row not in alone], *([row] for row in alone)]):
        path = write(tmp_path, {"all.yaml": Generator(seed).pack(rows).text})
        passages = (typed for script in load_rules(path).names.scripts for typed in script.typed)
        nodes += [node for passage, root in passages if passage.source.pack != "core" for node in root.walk()]
    trees = [node.tree for node in nodes]
    assert FUNCTIONS.keys() - {tree.parts[0].word for tree in trees if tree.form == "call"} == set()
    forms = {tree.form for tree in trees} | {part.form for tree in trees for part in tree.parts}
    assert (expressions._FORMS.keys() | statements._FORMS.keys()) - forms == set()
    assert {*Form} - {node.type.form for node in nodes} == {Form.UNKNOWN}
    signs = {tree.word for each in trees for tree in (each, *each.parts)}
    grammar = TABLE.with_name("grammar.lark").read_text(encoding="utf-8")
    patterns = re.findall(r"^(?:CHANGE|COMPARE|SIGN|TIMES)\S*: /(.*)/$", grammar, re.M)
    marks = ["", *"!%&*+-/<=>^|~"]
    written = {one + two for one in marks for two in marks if re.fullmatch("|".join(patterns), one + two)}
    assert len(written) > 10 and {*written, "and", "or", "not", "in", "not in"} - signs == set()


def examine_all(packs, folder):
    tally = Counter()
    for pack in packs:
        try:
            tally += examine(pack, folder, work=200)
        except Exception as error:
            error.add_note(pack.text)
            raise
    return tally


def test_shortcuts_change_no_odds(tmp_path):
    assert examine_all(covering_packs(), tmp_path)["compared"] >= 2 * PACKS


def test_a_mutant_that_passes_check_plays_counts_and_prints(tmp_path):
    tally = Counter()
    for seed in range(40):
        tally += examine_all([Generator(seed).mutant()], tmp_path)
        if seed >= 7 and tally["rejected"]:
            break
    assert tally["rejected"] and tally["mutant accepted"]


def merges_tiles(pack, folder):
    names = load_rules(write(folder, {"merging.yaml": pack.text})).names
    return not uses_of(names.kinds["tiles"], names, None).by_id


def test_merging_too_much_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.analysis.symmetry.PileSymmetry.reads", lambda *_: None)
    with pytest.raises(AssertionError, match="with shortcuts"):
        # Every new row changes what a seed makes, so these packs are told to read a field of a drawn tile.
        reading = [Row("do", "result.total += draw(ann.bag).pips", False)] * 2
        packs = (Generator(seed).pack(reading) for seed in range(5 * PACKS))
        examine_all((pack for pack in packs if merges_tiles(pack, tmp_path)), tmp_path)


def test_forgetting_too_much_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.analysis.dead_piles.DeadPiles._revive", lambda *_: ())
    with pytest.raises(AssertionError, match="with shortcuts"):
        examine_all(covering_packs(), tmp_path)


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ("ann.hp = draw(ann.tokens)", "is none here, and must be a number"),
        ("n = ann.twice + 1", "is none here, and must be a number"),
        ("let all = [] for _n in [1, 2] do n += sum(all) all += a end", "must be a list of number"),
        ("let all = [] for _n in [1, 2] do ann.kept = all all += 3 end", "must be a list of tile"),
        ("let one = none for _n in [1, 2] do ann.best = one one = 3 end", "is 3 here, and must be a tile"),
        ("let all = [] for _n in [1, 2] do ann.kept = all all += a end", ""),
        ("let one = none for _n in [1, 2] do ann.follows = one one = gm end", ""),
        ("let some = if n > 1 then [a] else none end n = count(if n > 1 then [low] else some end)", ""),
    ],
)
def test_a_value_that_only_play_can_tell_is_tested_there(tmp_path, script, error):
    pack = Generator(0).pack().text.replace("  tokens:", "  twice: number or number\n  tokens:")
    game = start(write(tmp_path, {"game.yaml": f"{pack}  odd:\n    effect: {LOCALS} {script}\n"}))
    outcome = game.play("ann odd")
    assert outcome.ok == (not error) and error in outcome.error
