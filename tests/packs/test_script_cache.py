"""A link that reuses what earlier ones found must be the same as one that compiles everything."""

import gc
import weakref
from dataclasses import fields

import pytest

from rulewright.diagnostics import Report
from rulewright.game.game import new_game
from rulewright.lang.compiler import Compiler
from rulewright.packs import rules as linking
from rulewright.packs.loader import Loader
from rulewright.packs.nodes import _character_offsets
from rulewright.packs.setups import load_rules, setup_at, with_settings
from support import PAIRINGS, write

BASE = """
    pack: {id: base, name: Base, version: 1.0.0}
    options:
      pace: {values: [slow, fast]}
    kinds:
      gifts: {fields: {size: number, marks: list of tag}}
      knacks: {stat: {type: number}}
    gifts:
      luck: {size: 1, marks: [old]}
    knacks:
      aim: {}
    stats:
      hp: {type: number, default: 5}
    records:
      blow: {fields: {force: number}}
    events:
      dawn: {}
    conditions:
      dazed: {fields: {depth: number}}
    procedures:
      twice: {given: {n: number}, returns: number, effect: return 2 * n}
      wait: {given: {what: event}, effect: "give(actor, dazed, until=what)"}
    creation:
      points: {effect: "let _left = spend(knacks, 3)"}
    actions:
      named: {effect: 'say("{luck}")'}
      listed: {effect: 'say("{count(gifts)}")'}
      sized: {effect: 'say("{luck.size + 1}")'}
      hurt: {effect: actor.hp -= 1}
      look: {effect: 'say("{actor.hp}")'}
      call: {effect: 'say("{twice(2)}")'}
      build: {effect: 'say("{blow(force=1).force}")'}
      daze: {effect: "give(actor, dazed, depth=1)"}
      tagged: {effect: 'say("{''old'' in luck.marks}")'}
      paced: {effect: 'if options.pace == fast then actor.hp = luck.size end'}
      skilled: {effect: 'say("{sum(knacks, actor[it])}")'}
      gone: {effect: vanish(actor)}
"""
CHANGES = [
    "characters: {luck: {}, hp: {}}",
    "gifts: {wit: {}}",
    "knacks: {dodge: {}}",
    "events: {dusk: {}}",
    "remove: {gifts: [luck]}",
    "remove: {stats: [hp]}",
    "remove: {procedures: [twice]}",
    "kinds: {doors: {live: true}}",
    "patch: {stats: {hp: {type: text, default: x}}}",
    "patch: {gifts: {luck: {marks: [other]}}}",
    "patch: {kinds: {gifts: {fields: {size: text}}}}",
    "patch: {kinds: {knacks: {stat: {type: dice}}}}",
    "patch: {procedures: {twice: {given: {m: number}}}}",
    "patch: {records: {blow: {fields: {force: text}}}}",
    "patch: {conditions: {dazed: {fields: {depth: text}}}}",
    "patch: {options: {pace: {values: [fast, slow]}}}",
]


def is_deferred(script):
    return script.body.__name__ == "first_run"


def linked(loader, target, mode=None):
    report = Report()
    setup = with_settings(setup_at(loader, target, report), mode, None)
    return linking.link_despite_errors(loader, setup, report)[0], list(report)


def findings(rules):
    """Gives all that compiling has left in the vocabulary, as data that can be compared."""
    names = rules.names
    found = {each.name: value for each in fields(names) if isinstance(value := getattr(names, each.name), set | list)}
    found["narrowed"] = {(tree.form, tree.start, tree.end) for tree in names.narrowed}
    found["scripts"] = {
        (script.label, script.passage.text): (
            script.type,
            script.uses,
            script.blank,
            [
                (node.tree.form, node.type, node.value, node.slot, node.wanted, node.ruled_out)
                for _, root in script.typed
                for node in root.walk()
            ],
        )
        for script in names.scripts
    }
    return found


def assert_same_as_compiled(monkeypatch, loader, target, mode=None):
    rules, diagnostics = linked(loader, target, mode)
    with monkeypatch.context() as patch:
        patch.setattr(linking, "CachingCompiler", Compiler)
        expected, expected_diagnostics = linked(loader, target, mode)
    assert diagnostics == expected_diagnostics
    assert findings(rules) == findings(expected)
    return rules


def warmed(folder, change=""):
    """Gives a loader that has linked the base pack until all of it is cached, and a campaign that changes it."""
    campaign = f"campaign: {{name: C, packs: [./base.yaml]}}\n{change}"
    base, loader = write(folder, {"base.yaml": BASE, "game.yaml": campaign}), Loader()
    for _ in range(3):
        rules, diagnostics = linked(loader, base)
    assert not [each for each in diagnostics if each.severity == "error"]
    assert all(
        is_deferred(action.scripts["effect"]) for action in rules.entries("actions").values() if action.pack == "base"
    )
    return loader, folder / "game.yaml"


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_reaches_the_scripts_that_depend_on_it(tmp_path, monkeypatch, change):
    loader, campaign = warmed(tmp_path, change)
    assert_same_as_compiled(monkeypatch, loader, campaign)
    assert_same_as_compiled(monkeypatch, loader, tmp_path / "base.yaml")


def test_the_built_in_packs_are_reused_across_games_and_modes(monkeypatch):
    for game, mode in PAIRINGS[::2]:
        load_rules(game)
        load_rules(game)
        scripts = assert_same_as_compiled(monkeypatch, Loader(), game, mode).names.scripts
        assert sum(map(is_deferred, scripts)) > len(scripts) / 2


def test_a_reused_script_runs_against_its_own_link(tmp_path):
    change = """
characters: {ann: {}}
patch: {gifts: {luck: {size: 7}}, conditions: {dazed: {modifiers: {hp: {add: 10}}}}}
"""
    loader, campaign = warmed(tmp_path, change)
    rules = linked(loader, campaign)[0]
    assert all(is_deferred(rules.entries("actions")[id].scripts["effect"]) for id in ("sized", "look"))
    game = new_game(rules, 0)
    assert game.play("ann daze").ok
    assert [game.play(line).messages[-1].text for line in ("ann sized", "ann look")] == ["8", "15"]


def test_coverage_knows_the_branches_of_scripts_that_were_checked_before(tmp_path):
    loader, campaign = warmed(tmp_path)
    loader.reached = {}
    linked(loader, campaign)
    assert any(span.source.text.startswith("actor.hp -= 1", span.start) for span in loader.reached)


def test_the_cache_keeps_no_file_alive(tmp_path):
    loader, _ = warmed(tmp_path)
    source = weakref.ref(loader.file(tmp_path / "base.yaml").source)
    del loader
    _character_offsets.cache_clear()
    gc.collect()
    assert source() is None
