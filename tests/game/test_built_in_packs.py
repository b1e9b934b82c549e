"""What the built-in packs promise, beyond what their scenarios can say."""

import re

import pytest

import rulewright
from rulewright.packs.setups import load_rules
from support import CONTENT, GAMES, MODES, ROOT, write

ENERGY = load_rules("energy")


def errors(folder, sections):
    return [each for each in rulewright.check(write(folder, {"game.yaml": sections})) if each.severity == "error"]


@pytest.mark.parametrize(
    ("section", "id"), [(section, id) for section in ("spells", "classes", "bands") for id in ENERGY.entries(section)]
)
def test_any_one_can_be_removed(tmp_path, section, id):
    assert errors(tmp_path, f"campaign: {{packs: [energy]}}\nremove: {{{section}: [{id}]}}") == []


@pytest.mark.parametrize(
    ("character", "words"),
    [
        ("{energy: 11}", "at most 10"),
        ("{npc: true, energy: 11}", "at most 10"),
        ("{npc: true, energy: 0}", "at least 1"),
        ("{class: wizard, spells: [fireball, teleport]}", "14"),
        ("{class: wizard, spells: [knock, knock]}", "twice"),
        ("{class: thief, spells: [knock]}", "spell_budget"),
        ("{learned: [knock]}", "spell_budget"),
    ],
)
def test_a_character_against_the_rules_is_one_error_on_its_line(tmp_path, character, words):
    (found,) = errors(tmp_path, f"campaign: {{packs: [energy]}}\ncharacters:\n  ada: {character}")
    assert (found.line, words in f"{found.message} {found.help}") == (3, True)


def test_an_unspent_budget_is_a_warning_and_learned_spells_lie_outside_it(tmp_path):
    ada = "{class: wizard, spells: [knock], learned: [fireball, teleport]}"
    game = f"campaign: {{packs: [energy]}}\ncharacters:\n  ada: {ada}"
    (found,) = rulewright.check(write(tmp_path, {"game.yaml": game}))
    assert (found.severity, "cost 3" in found.message) == ("warning", True)


def rules_text(pack):
    return " ".join(path.read_text("utf-8") for path in (CONTENT / pack).glob("*.yaml") if path.stem != "scenarios")


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_ruleset_names_no_mode_but_its_default(ruleset):
    scripts = [each for each in load_rules(ruleset).names.scripts if each.passage.source.pack == ruleset]
    nodes = [node for script in scripts for _, root in script.typed for node in root.walk()]
    assert {node.tree.word for node in nodes if "mode" in node.type.kinds} == {"mode"}
    assert not re.search(r"requires:|mode [!=]= ", rules_text(ruleset))


def test_the_rulesets_ask_about_the_mode_on_at_most_eight_lines():
    lines = [line for ruleset in GAMES for line in rules_text(ruleset).splitlines()]
    asking = [line.strip() for line in lines if re.search(r"\bmode\.\w|= mode\b", line)]
    assert 0 < len(asking) <= 8, "\n".join(asking)


STEADY_MODE = """
pack: {id: steady, name: Steady, version: 1.0.0}
modes:
  steady:
    name: Steady
    gives: GIVES
    resolve: |
      first(sides).luck = -3
      first(sides).margin = 2
"""
ONE_CHECK = """
campaign: {packs: [./steady.yaml], mode: steady}
characters: {ada: {}}
actions:
  try:
    effect: |
      let mine = side(actor, bonus=1, flat=5)
      contest([mine])
      let duel = outcome_from_mode(mine, total_from_mode(mine, least_luck=1), side(gm, fixed=4), 4)
      result.total = total_from_mode(mine, par=9)
      result.margin = duel.margin
      say("It needs {value_for_mode(9, ratings_alone=4)}{figures_for_mode(' exactly')}.")
"""


@pytest.mark.parametrize(
    ("gives", "total", "margin", "message"),
    [
        ("number", -2, -2, "It needs 9 exactly."),
        ("nothing", 5, 1, "It needs 4 exactly."),
        ("verdict", 11, 2, "It needs 9."),
    ],
)
def test_core_reads_each_kind_of_answer(tmp_path, gives, total, margin, message):
    write(tmp_path, {"game.yaml": ONE_CHECK, "steady.yaml": STEADY_MODE.replace("GIVES", gives)})
    played = rulewright.load(tmp_path / "game.yaml").play("ada try")
    assert (played.result["total"], played.result["margin"], played.messages) == (total, margin, (message,))


@pytest.mark.parametrize(
    ("ruleset", "line", "total"),
    [("energy", "ada test difficulty=5 rolls=4", 6), ("unisystem", "ada simple_test strength rolls=4", 10)],
)
def test_luck_that_a_patch_adds_after_the_contest_counts(tmp_path, ruleset, line, total):
    game = f"""
campaign: {{packs: [{ruleset}], mode: d10}}
characters: {{ada: {{}}}}
patch:
  procedures:
    contest:
      effect:
        after: first(sides).luck += 2
"""
    write(tmp_path, {"game.yaml": game})
    assert rulewright.load(tmp_path / "game.yaml").play(line).result["total"] == total


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_needs_no_ruleset(mode):
    assert not set(GAMES) & {pack.id for pack in load_rules(mode).choice.packs}


def test_the_engine_holds_no_word_of_one_game():
    words = re.compile(r"(?<![a-z])(energy|wizard|thief|bid|joker|fireball|unisystem)s?(?![a-z])", re.IGNORECASE)
    files = [path for path in (ROOT / "engine").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert len(files) > 50
    assert [path.name for path in files if words.search(path.read_text("utf-8"))] == []
