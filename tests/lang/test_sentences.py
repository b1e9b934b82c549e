"""Scripts read as sentences, and the phrases that they are read with."""

import json
from pathlib import Path

import pytest

from rulewright.diagnostics import Report
from rulewright.lang.compiler import Compiler
from rulewright.lang.functions import FUNCTIONS
from rulewright.lang.phrases import BLANK, PHRASES, phrase_of
from rulewright.lang.script import TypedPassage
from rulewright.lang.sentences import SentenceReader
from rulewright.lang.types import CHARACTER
from rulewright.packs.loader import Loader
from rulewright.packs.rules import link
from rulewright.packs.setups import load_rules, setup_at
from support import write

ROOT = Path(__file__).parents[2]
PACKS = sorted(each.parent for folder in ("content", "examples") for each in (ROOT / folder).glob("*/pack.yaml"))


@pytest.fixture(scope="module")
def energy():
    return load_rules("energy").names


def read(names, text, phrases=PHRASES):
    passage = TypedPassage(text)
    script = Compiler(names, Report()).script("test", [passage], {"foe": CHARACTER})
    sentences = SentenceReader(names, *script.typed[0], phrases).sentences()
    return " / ".join(str(clause.head) for each in sentences for step in each.walk() for clause in step.clauses)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("damage(foe, 1d4 + 1)", "deal 1d4 plus 1 damage to foe"),
        ("damage(n=2, who=foe, tags=[fire])", "deal 2 damage to foe with tags just fire"),
        ("give(foe, glowing, until=minutes(5))", "give foe the condition Glowing until 5 minutes have passed"),
        (
            "give(foe, glowing, until=[first(active(foe)), rounds(1)])",
            "give foe the condition Glowing until the first of the conditions on foe ends or 1 more round has passed",
        ),
        ("say(first(allies(foe)).name)", "say the name of the first of the allies of foe"),
        ("remove(foe, glowing)", "end the condition Glowing on foe"),
        ("foe.seen_today += actor", "add the actor to foe's seen today"),
        ('say("{foe} {{pays}} \\"{1 + 2}\\"")', 'say “foe {pays} "1 plus 2"”'),
        (
            "if true then stop elif not false then else end",
            "if yes / otherwise, if it is not so that no / otherwise / stop here",
        ),
        ("for x in characters where it != foe do end", "for each x in those of all characters for which it is not foe"),
        ("settle_winning_bid(foe, margin=-2)", "settle_winning_bid(foe, margin=-2)"),
        ("nonsense(foe) heal(nobody)", "nonsense(foe) / heal nobody by the usual"),
    ],
)
def test_a_script_reads_as_sentences(energy, script, words):
    assert read(energy, script) == words


def test_a_translation_can_reorder_the_blanks(energy):
    assert read(energy, "let x = 2", PHRASES | {"let": "{value} heißt {name}"}) == "2 heißt x"


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_built_in_function_has_a_blank_for_each_required_parameter(name):
    required = {param for param in FUNCTIONS[name].params if param[-1] not in "?=…"}
    assert set(BLANK.findall(PHRASES[f"{name}()"])) == required
    for key in (key for key in PHRASES if key.startswith(f"{name}(") and key != f"{name}()"):
        assert set(BLANK.findall(PHRASES[key])) == required | {key[len(name) + 1 : -1]}


@pytest.mark.parametrize("pack", PACKS, ids=lambda path: path.name)
def test_every_script_of_a_bundled_pack_reads_as_sentences(pack):
    rules = load_rules(pack)
    names, own = rules.names, rules.setup.packs[0].id
    assert all(phrase_of(each) for each in names.entries("procedures").values() if each.node.get("reads"))
    statements = ("let", "assign", "do", "when", "each", "loop", "return", "stop")
    parts = [part for script in names.scripts for part in script.typed]
    scripts = [(passage, root) for passage, root in parts if root.parts and root.parts[0].tree.form in statements]
    assert scripts
    # The packs that it requires have their own turn.
    for passage, root in (each for each in scripts if each[0].source.pack == own):
        sentences = SentenceReader(names, passage, root).sentences()
        assert [each.start for each in sentences] == [each.tree.start for each in root.parts]
        heads = [clause.head for each in sentences for step in each.walk() for clause in step.clauses]
        for wording in (each for head in heads for each in head.walk()):
            assert str(wording)
            if wording.form in ("name", "number", "dice", "binding"):
                assert passage.text[wording.start : wording.end].strip("()").startswith(wording.word)


def warnings(tmp_path, sections):
    header = {"pack": {"id": "mine", "name": "Mine", "version": "1.0.0", "requires": {"energy": ">=1"}}}
    loader, report = Loader(), Report()
    link(loader, setup_at(loader, write(tmp_path, {"pack.yaml": json.dumps(header | sections)}), report), report)
    assert not report.errors
    return [each.message for each in report if each.code == "bad-phrase"]


@pytest.mark.parametrize(
    ("phrase", "faults"),
    [
        ("greet {who}", []),
        ("greet {who} {times} times", []),
        ("greet {whom}", ["`{whom}` is not one of the names that this procedure is given"]),
        ("greet {times} times", ["this phrase has no blank for `who`, which every call must give"]),
        ("{who} greets {who}", ["`{who}` is in this phrase twice"]),
    ],
)
def test_a_phrase_must_fit_its_procedure(tmp_path, phrase, faults):
    greet = {"reads": phrase, "given": {"who": "character", "times": {"default": 1}}, "effect": "stop"}
    assert warnings(tmp_path, {"procedures": {"greet": greet}}) == faults


def test_a_pack_is_not_blamed_for_a_phrase_that_it_inherits(tmp_path):
    assert warnings(tmp_path, {"procedures": {"mend": {"like": "heal", "given": {"tool": "text"}}}}) == []
