"""Each of the rarer mistakes in a pack gets one message that names its cause."""

import pytest

from rulewright.checking.checker import check
from rulewright.packs.setups import load_rules
from support import write

HEADER = "pack: {id: sample, name: Sample, version: 1.0.0}\n"
HP = "stats: {hp: {type: number, default: 5}}\n"
GOODS = "kinds: {goods: {fields: {%s}}}\ngoods: {rope: {%s}}"


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("kinds: {actions: {}}", "name-clash", "the engine's own names"),
        ("items: {wand: {chargez: 3}}", "unknown-section", "`gear` declares it"),
        ("characters: {ann: {coins: 5}}", "unknown-key", "no key `coins`"),
        ("conditions:\n  wet:\n    when:\n    turn_start: stop", "wrong-indent", "indent it under `when:`"),
        ("conditions: {wet: {on_end: say(caster)}}", "unknown-name", "`self.source`"),
        (
            GOODS % ("tags: list of tag, hot: {type: flag, formula: fire in self.tags}", ""),
            "unknown-name",
            "`tags: [fire]`",
        ),
        ("kinds: {goods: {fields: {use: text}, scripts: {use: {}}}}", "name-clash", "already a key of this kind"),
        ("kinds: {goods: {fields: {params: text}}}", "name-clash", "every entry has that key"),
        ("kinds: {goods: {needs: [price]}}", "unknown-key", "no key `price`"),
        ("kinds: {goods: {param_checks: {charcter: stop}}}", "unknown-type", "did you mean `character`"),
        ("kinds: {doors: {live: true}}\ndoors: {ann: {}}\ncharacters: {ann: {}}", "name-clash", "is called that"),
        (HP + "patch: {kinds: {characters: {fields: {hp: number}}}}", "name-clash", "characters have it already"),
        ("stats: {hp: {type: number, shown_as: boxes}}", "missing-key", "`max: 6`"),
        ("stats: {hp: {default: 2d6}}", "missing-key", "`type: dice` to keep"),
        ("stats: {hp: {text: Health.}}", "missing-key", "needs a `type`"),
        ("stats: {hp: text for each number}", "wrong-type", "there is no map of"),
        ("stats: {last: result}", "wrong-type", "cannot be kept"),
        ("records: {fight: {fields: {size: number}}}", "name-clash", "a record is called that"),
        ("events: {hit: {fields: {size: number}, about: [size]}}", "unknown-field", "that holds a character"),
        ("conditions: {wet: {on: number}}", "wrong-type", "cannot have conditions"),
        ("conditions: {wet: {fields: {until: number}}}", "name-clash", "every condition has it"),
        (HP + "conditions: {wet: {modifiers: {hp: {times: 1/0}}}}", "wrong-value", "divides by 0"),
        (HP + "conditions: {wet: {modifiers: {hp: {times: 1/tow}}}}", "unknown-name", "`tow`"),
        (HP + "conditions: {wet: {modifiers: {hp: {times: 1 /}}}}", "syntax", ""),
        (HP + "conditions: {wet: {modifiers: {hp: {step: 1}}}}", "wrong-type", "`step` changes dice"),
        (HP + "conditions: {wet: {modifiers: {hp: half}}}", "wrong-value", "`add`, `times` or `set`"),
        ("characters: {a: {}, b: {}}\nencounters: {e: {sides: {draw: [a], red: [b]}}}", "name-clash", "no side won"),
        ("tactics: {shy: {answers: {flee: 1}}}", "unknown-entry", "nothing asks for `flee`"),
        ("tables: {omens: {fields: {roll: number}, rows: [Rain.]}}", "name-clash", "every row has it"),
        (GOODS % ("harm: dice", "harm: 2x6"), "bad-dice", "cannot be rolled"),
        (GOODS % ("band: range", "band: many"), "wrong-value", "`6 or less`"),
        (GOODS % ("", "modifiers: {}"), "unknown-key", "`held: true`"),
        (GOODS % ("size: {type: number, formula: count(characters)}", ""), "script-stopped", "before play"),
        (GOODS % ("size: {type: number, formula: 1d6}", ""), "script-stopped", "before play"),
        ("conditions: {wet: {}}\npatch: {conditions: {wet: {like: dry}}}", "bad-patch", "cannot be patched"),
        ("rules: {a: {text: A.}}\npatch: {rules: {a: {text: {after: 1}}}}", "bad-patch", "adds a script to a script"),
        ("remove: {kinds: [characters]}", "removed", "no game can do without"),
        ("conditions: {wet: {<<: 1}}", "yaml-syntax", "merges mappings only"),
        ("actions:\n  wave:\n    effect |\n      stop\n    text: Waves.", "yaml-syntax", "write `effect: |`"),
        ("actions:\n  wave:\n    effect: &wave say(wav)", "unknown-name", "`wav`"),
    ],
)
def test_a_mistake_in_a_pack(text, code, said, tmp_path):
    [found] = [each for each in check([write(tmp_path, {"a.yaml": HEADER + text})]) if each.severity == "error"]
    assert (found.code, said in f"{found.message}; {found.help}") == (code, True), found


def ruleset(id, mode):
    return f"pack: {{id: {id}, name: A, version: 1.0.0, default_mode: {mode}}}"


@pytest.mark.parametrize(
    ("files", "code", "said"),
    [
        ({"game.yaml": "campaign: {packs: []}"}, "wrong-value", "write `[core]`"),
        ({"game.yaml": "campaign: {packs: [xyzzy]}"}, "unknown-pack", "the built-in packs are"),
        ({"game.yaml": "campaign: {packs: [./no/where]}"}, "unknown-pack", "give the path from this file"),
        ({"game.yaml": "campaign: {packs: [./a]}", "a/pack.yaml": "stats: {}"}, "missing-key", "a `pack` section"),
        ({"game.yaml": "campaign: {packs: [./a]}", "a/pack.yaml": "- a"}, "wrong-value", "mapping of sections"),
        ({"a.yaml": ruleset("a", "dyce")}, "unknown-mode", "no mode called `dyce`"),
        (
            {
                "g.yaml": "campaign: {packs: [a.yaml, b.yaml]}",
                "a.yaml": ruleset("a", "d10"),
                "b.yaml": ruleset("b", "cards"),
            },
            "conflict",
            "different default modes",
        ),
    ],
)
def test_a_mistake_in_what_is_listed(files, code, said, tmp_path):
    [found] = [each for each in check([write(tmp_path, files)]) if each.severity == "error"]
    assert (found.code, said in f"{found.message}; {found.help}") == (code, True), found


def test_a_folder_with_one_campaign_stands_for_it(tmp_path):
    write(tmp_path, {"game.yaml": "campaign: {name: Winter, packs: [core]}"})
    assert load_rules(tmp_path).name == "Winter"


MODE = (
    HEADER
    + """
procedures:
  flip: {given: {side: side}, effect: side.luck = 1d2}
modes:
  coin: {name: Coin, gives: %s, resolve: "%s"}
"""
)


@pytest.mark.parametrize(
    ("gives", "script", "unset"),
    [
        ("number", "first(sides).margin = 1", ["`luck`"]),
        ("verdict", "flip(first(sides))", ["`margin`"]),
        ("number", "flip(first(sides))", []),
        ("verdict", "first(sides).margin = 1", []),
        ("nothing", "stop", []),
    ],
)
def test_a_mode_that_never_sets_its_answer_is_warned_of(gives, script, unset, tmp_path):
    found = check([write(tmp_path, {"a.yaml": MODE % (gives, script)})])
    assert [each.message.split()[-1].rstrip(".") for each in found] == unset


def test_of_two_like_tags_the_later_is_the_typo(tmp_path):
    [found] = check([write(tmp_path, {"a.yaml": HEADER + GOODS % ("tags: list of tag", "tags: [swamp, swmap]")})])
    assert found.help == "did you mean `swamp`?"
