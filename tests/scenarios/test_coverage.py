import pytest

from support import write

PACK = """
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  nip:
    name: Nip
    cost: 1
    params: {target: character}
    effect: |
      if target.energy < 3 then
        damage(target, 3)
      elif target.energy < 5 then
        damage(target, 2)
      else
        damage(target, 1)
      end
    backfire: damage(caster, 1)
  thaw: {name: Thaw, cost: 1, effect: "heal(caster, 1)"}
actions:
  shiver: {effect: 'say("Brr.")'}
patch:
  spells:
    fireball: {effect: {after: "heal(caster, 1)"}}
"""
SCENARIO = """
scenarios:
  nips:
    packs: [./frost.yaml]
    characters: {mira: {class: wizard, learned: [nip]}}
    steps: [{do: mira cast nip mira, expect: [mira.energy == 8]}]
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    write(tmp_path, {"frost.yaml": PACK, "tests.yaml": SCENARIO})


@pytest.mark.parametrize("path", [".", "tests.yaml"])
def test_it_lists_the_largest_parts_that_never_ran(run, path):
    status, said = run("test", path, "--coverage")
    coverage = said["coverage"]
    assert (status, coverage["reached"], coverage["total"], coverage["percent"]) == (0, 2, 8, 25)
    assert [(each["kind"], each["name"], each["line"]) for each in coverage["unreached"]] == [
        ("branch", "spells.nip.effect", 9),
        ("branch", "spells.nip.effect", 11),
        ("script", "spells.nip.backfire", 15),
        ("entry", "spells.thaw", 16),
        ("entry", "actions.shiver", 18),
        ("entry", "patch.spells.fireball", 21),
    ]


@pytest.mark.parametrize(("floor", "status"), [("25", 0), ("25.01%", 1), ("101", 2), ("nan", 2), ("most", 2)])
@pytest.mark.parametrize("format", ["text", "junit"])
def test_fail_under(run, floor, status, format):
    exit, said = run("test", "--fail-under", floor, format=format)
    assert exit == status
    assert ("which is under 25.01%" in said) == (status == 1)


def test_a_mode_that_no_scenario_picks_counts(run, tmp_path):
    mode = "modes:\n  coin: {name: Coin, gives: number, resolve: 'for side in sides do side.luck = 1d2 end'}\n"
    write(tmp_path, {"frost.yaml": PACK + mode})
    assert "modes.coin" in [each["name"] for each in run("test", "--coverage")[1]["coverage"]["unreached"]]
