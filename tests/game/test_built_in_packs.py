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
    rules = load_rules(ruleset)
    assert not [id for section, id in rules.names.entries_named if section == "modes"]
    assert not re.search(r"requires:|mode [!=]= ", rules_text(ruleset))


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_needs_no_ruleset(mode):
    assert not set(GAMES) & {pack.id for pack in load_rules(mode).choice.packs}


def test_the_engine_holds_no_word_of_one_game():
    words = re.compile(r"(?<![a-z])(energy|wizard|thief|bid|joker|fireball|unisystem)s?(?![a-z])", re.IGNORECASE)
    files = [path for path in (ROOT / "engine").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert len(files) > 50
    assert [path.name for path in files if words.search(path.read_text("utf-8"))] == []
