"""Entries that are plainly too strong or too weak are flagged, and plain copies of built-in ones are not."""

import json
import re
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulewright.cli import group
from support import write

ENERGY = """
pack: {id: planted, name: Planted, version: 1.0.0, requires: {energy: ">=1", gear: ">=1"}}
spells:
  strong_doom: {name: Doom, cost: 1, deals: 10}
  strong_shatter:
    name: Shatter
    cost: 1
    params: {target: character}
    effect: |
      require(caster.class == adept, "Only an adept shatters.")
      damage(target, 10)
  weak_spark: {name: Spark, cost: 9, deals: 1}
  weak_dart: {like: magic_missile, name: Dart, cost: 9}
  strong_rot: {name: Rot, cost: 2, grants: rotting, for_rounds: 5}
  strong_spring: {name: Spring, cost: 1, heals: 10, quick: true}
  weak_gnat: {name: Gnat, cost: 6, deals: 1}
  copy_fireball: {like: fireball, name: A}
  copy_shield: {like: shield, name: B}
  copy_charm: {like: charm, name: C}
  copy_knock: {like: knock, name: D}
  copy_missile:
    name: E
    cost: 3
    params: {target: character}
    effect: damage(target, 3 + extra)
conditions:
  rotting: {when: {turn_start: "damage(bearer, 3)"}}
classes:
  strong_ghost: {name: Ghost, when: {losing_energy: if event.cause == damage then cancel() end}}
  strong_striker: {name: Striker}
  adept: {name: Adept, spell_budget: 0}
  strong_sage: {name: Sage, when: {testing: event.ds = 1}}
  weak_glass: {name: Glass, when: {losing_energy: event.amount += 5}}
  copy_fighter: {like: fighter, name: F}
  copy_thief: {like: thief, name: G}
  copy_wizard: {name: H, spell_budget: 10}
remove:
  spells: [continual_light, detect_magic, whisper, invisibility, levitation, lightning_bolt]
items:
  strong_wand: {name: Wand, params: {target: character}, effect: "damage(target, 10)"}
  weak_ring: {name: Ring, worn_on: finger, modifiers: {max_energy: {add: -7}}}
actions:
  smite:
    free: true
    params: {target: character}
    check: require(actor.class == strong_striker, "Only a striker smites.")
    effect: damage(target, 10)
"""
UNISYSTEM = """
pack: {id: planted, name: Planted, version: 1.0.0, requires: {unisystem: ">=1"}}
kinds:
  qualities: {held: true, fields: {cost: number}}
  drawbacks: {held: true, fields: {worth: number}}
stats: {qualities: list of quality, drawbacks: list of drawback}
weapons:
  strong_cannon: {skill: guns, die: 20, times: 20, ranged: true}
  strong_blade: {like: short_sword, die: 20, times: 10}
  weak_feather: {skill: hand_weapon, die: 2, times: 1}
  copy_punch: {like: punch}
  copy_rifle: {like: heavy_rifle}
  copy_magnum: {skill: guns, die: 8, times: 4, ranged: true}
  copy_sword: {skill: hand_weapon, die: 6}
qualities:
  strong_genius: {cost: 1, modifiers: {intelligence: {add: 8}}}
  strong_steel: {cost: 2, when: {hitting: if event.target == bearer then cancel() end}}
  weak_tiptoe: {cost: 20, modifiers: {stealth: {add: 1}}}
  hardy: {cost: 1, modifiers: {life: {add: 9}}}
drawbacks:
  strong_creaky: {worth: 20, modifiers: {stealth: {add: -1}}}
  weak_frail: {worth: 1, modifiers: {life: {add: -25}, dexterity: {add: -3}}}
  clumsy: {worth: 1, modifiers: {dexterity: {add: -1}}}
"""
MARSH = """
pack: {id: marsh, name: Marsh, version: 1.0.0, requires: {energy: ">=1"}}
conditions:
  mired: {when: {turn_start: cancel()}}
spells:
"""


@pytest.fixture(scope="module")
def report(shared_folder):
    """`report(ruleset)` gives the rows of all kinds by id, each with its advice. Workers share the slow part."""

    def rows_of(ruleset):
        saved = shared_folder / f"balance_{ruleset}.json"
        if not saved.exists():
            folder = Path(tempfile.mkdtemp(dir=shared_folder))
            path = write(folder, {"planted.yaml": {"energy": ENERGY, "unisystem": UNISYSTEM}[ruleset]})
            done = CliRunner().invoke(group, ["balance", str(path), "--runs", "30", "--jobs", "1", "--format", "json"])
            assert done.exit_code == 0, done.output
            write(folder, {"report.json": done.stdout}).replace(saved)
        rows = {}
        for kind in json.loads(saved.read_bytes())["kinds"]:
            advice = {each["id"]: {"advice": each["text"]} for each in kind["advice"]}
            rows |= {each["id"]: each | advice.get(each["id"], {}) for each in kind["ranked"] + kind["unjudged"]}
        return rows

    return rows_of


@pytest.mark.parametrize(("ruleset", "count"), [("energy", 21), ("unisystem", 12)])
def test_planted_entries_get_the_flags_that_their_ids_say(report, ruleset, count):
    flags = {"strong": "strong", "weak": "weak", "copy": None}
    wanted = {id: flags[id.split("_")[0]] for id in report(ruleset) if id.split("_")[0] in flags}
    assert len(wanted) == count
    assert {id: report(ruleset)[id].get("flag") for id in wanted} == wanted


@pytest.mark.parametrize(
    ("ruleset", "copy", "original"),
    [
        ("energy", "copy_fireball", "fireball"),
        ("energy", "copy_missile", "magic_missile"),
        ("energy", "copy_thief", "thief"),
        ("energy", "copy_wizard", "wizard"),
        ("unisystem", "copy_magnum", "magnum"),
    ],
)
def test_a_copy_has_the_very_figures_of_its_original(report, ruleset, copy, original):
    rows = report(ruleset)
    assert (rows[copy]["value"], rows[copy]["effect"]) == (rows[original]["value"], rows[original]["effect"])
    assert "plays just as" in rows[copy]["advice"]


def test_classes_that_win_no_fight_are_judged_by_their_tests(report):
    assert report("energy")["fighter"]["checks"] > 0 and report("energy")["thief"]["checks"] > 0


def test_a_spell_is_tried_with_the_class_that_it_needs(report):
    assert report("energy")["strong_shatter"]["with"] == ["adept"]


def test_a_small_bonus_shows_in_fights_that_are_about_even(report):
    hardy = report("unisystem")["hardy"]
    assert 0.3 < hardy["without"] < 0.7 and hardy["effect"] > 0 and hardy["flag"] is None


def test_a_drawback_is_compared_with_its_refund(report):
    clumsy = report("unisystem")["clumsy"]
    assert clumsy["value"] < 0 and clumsy["flag"] is None
    assert "Lower the refund to about 1." in report("unisystem")["strong_creaky"]["advice"]


def test_a_row_says_what_its_figures_do_not_show(report):
    assert "in harder fights wins" in report("unisystem")["strong_blade"]["remark"]
    assert report("energy")["fighter"]["remark"] == "changes checks but no fight"


def weigh_spell(cli, folder, spell, *more):
    path = write(folder, {"marsh.yaml": f"{MARSH}  own: {{name: Own, {spell}}}\n"})
    only = [f"--only={id}" for id in ("own", "magic_missile", "fireball", "mist_form")]
    (kind,) = cli("balance", path, *only, "--runs", 30, "--jobs", 1, "--format", "json", *more)["kinds"]
    return next(each for each in kind["ranked"] if each["id"] == "own") | {"advice": kind["advice"][0]["text"]}


def test_the_advised_cost_ends_the_flag(cli, tmp_path):
    cheap = weigh_spell(cli, tmp_path, "cost: 1, heals: 10, quick: true")
    cost = re.search(r"at a cost of about (\d+)", cheap["advice"])[1]
    row = weigh_spell(cli, tmp_path, f"cost: {cost}, heals: 10, quick: true")
    assert row["flag"] is None and row["value"] > 0


def test_no_cost_is_advised_at_which_a_spell_is_never_cast(report):
    assert "cost of about 2" not in report("energy")["weak_gnat"]["advice"]


def test_rough_figures_give_no_flag(cli, tmp_path):
    row = weigh_spell(cli, tmp_path, "cost: 1, grants: mired, for_rounds: 5", "--mode", "d10")
    assert row["value_error"] > abs(row["value"]) and row["flag"] is None
