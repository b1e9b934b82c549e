"""Scripts as sentences, without what the reader may not know."""

import pytest

from rulewright.book.blurbs import Describer
from rulewright.book.printing import print_book
from rulewright.game.game import new_game
from rulewright.packs.setups import load_rules
from support import write

PACK = """
    pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
    stats: {hush_mark: {default: 0, seen_by: gm}}
    procedures: {frobnicate: {given: {who: character}, effect: who.energy -= 1}}
    conditions: {hush_curse: {gm_only: true}}
    rules:
      dear:
        text: 'Dearest: {spells where it.cost > 8}; {each(spells where it.cost > 8, it.name)}; and {hush_spell}.'
    spells:
      hush_spell: {name: Hush Spell, cost: 9, text: Secret., gm_only: true}
      glacier: {name: Glacier, cost: 9, text: Slow.}
      hail: {name: Hail, cost: 3, deals: 1d6, grants: winded, for_minutes: 1}
      lance:
        name: Lance
        cost: 4
        params: {target: character}
        effect: |
"""
REST = " The GM knows the rest of this rule."


def game_with(folder, effect="stop"):
    lines = "".join(f"          {line}\n" for line in effect.splitlines())
    return new_game(load_rules(write(folder, {"frost.yaml": PACK + lines})))


def text_of(game, section, id, gm=False):
    return Describer(game, gm).blurb(game.rules.entries(section)[id]).text


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        (
            'if target.energy < 5 then damage(target, 1d4) tell(gm, "hush") else heal(caster, 1) end  # hush',
            "If the target’s Energy is less than 5, deal 1d4 damage to the target. Otherwise, heal the caster by 1.",
        ),
        ("pass_time(1) pass_time(2)", "Let 1 minute pass. Let 2 minutes pass."),
        ("heal(target, (extra + 1) * 2)", "Heal the target by (the extra plus 1) times 2."),
        ('heal(target, 1) if target.npc then tell(gm, "hush") end', "Heal the target by 1."),
        ("heal(target, 1) frobnicate(target)", "Heal the target by 1." + REST),
        ("heal(target, 1) give(target, hush_curse)", "Heal the target by 1." + REST),
        ('heal(target, 1) say("Hush Spell stirs.")', "Heal the target by 1." + REST),
        ("let n = target.hush_mark damage(target, n)", "The GM knows its effect."),
    ],
)
def test_a_script_reads_as_sentences_without_its_secrets(tmp_path, effect, said):
    assert text_of(game_with(tmp_path, effect), "spells", "lance") == said


def test_the_gm_reads_every_step(tmp_path):
    said = text_of(game_with(tmp_path, 'tell(gm, "hush") frobnicate(target)'), "spells", "lance", gm=True)
    assert said == "Tell only the GM “hush”. Frobnicate(the target)."


def test_fields_read_as_sentences(tmp_path):
    assert text_of(game_with(tmp_path), "spells", "hail") == (
        "It deals 1d6 damage to each target. Each target gets the condition Winded. That ends after 1 minute."
    )


def test_a_filled_in_list_leaves_out_hidden_entries(tmp_path):
    game = game_with(tmp_path)
    assert text_of(game, "rules", "dear") == "Dearest: Glacier; Glacier; and something."
    assert text_of(game, "rules", "dear", gm=True).count("Hush Spell") == 3


def test_a_patched_formula_is_worded(tmp_path):
    base = """
        pack: {id: base, name: Base, version: 1.0.0}
        stats: {speed: {default: 1}, initiative: {formula: self.speed * 2}, motto: {type: text, default: Onward}}
        conditions: {quick: {modifiers: {initiative: {add: 1}}}}
    """
    more = """
        pack: {id: more, name: More, version: 1.0.0, requires: {base: {path: base.yaml}}}
        patch:
          stats: {initiative: {formula: "max(self.speed, 3)"}, motto: {default: "Go on, {self}!"}}
          conditions: {quick: {modifiers: {initiative: {add: bearer.speed + 1}}}}
    """
    text = print_book(new_game(load_rules(write(tmp_path, {"more.yaml": more, "base.yaml": base}))), form="markdown")
    assert "now the larger of this character’s speed and 3." in text and "now the bearer’s speed plus 1." in text
    assert "- Default: changed." in text


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("modifiers: {max_energy: {add: 2, if: bearer.energy < 3}}", "+2 while the bearer’s Energy is less than 3"),
        ("modifiers: {max_energy: {at_least: bearer.energy + 1}}", "at least the bearer’s Energy plus 1"),
        ("modifiers: {max_energy: {add: 2, if: bearer.hush_mark < 3}}", "a change that the GM knows"),
        ("modifiers: {max_energy: {add: bearer.hush_mark}}", "a change that the GM knows"),
        ("modifiers: {max_energy: [{add: 1}, {add: 2, if: bearer.npc}]}, text: More for an NPC.", "+1"),
    ],
)
def test_every_modifier_of_an_entry_with_no_text_is_printed(tmp_path, entry, words):
    pack = PACK.replace("conditions: {", f"conditions: {{lit: {{{entry}}}, ") + "          damage(target, 1)"
    game = new_game(load_rules(write(tmp_path, {"frost.yaml": pack})), 0)
    assert [fact.words for fact in Describer(game).blurb(game.rules.entries("conditions")["lit"]).facts] == [words]
