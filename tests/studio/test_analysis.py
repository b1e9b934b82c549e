import shutil

import pytest

from rulewright.analysis import estimates
from rulewright.packs.bundled import data_folder
from rulewright.web.studio import odds_charts
from rulewright.web.studio.handler import handle
from rulewright.web.studio.project import Project
from support import write

PACK = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
conditions:
  chilled: {name: Chilled}
actions:
  pelt:
    params: {target: character}
    effect: |
      let harm = roll(1d4)
      target.energy -= harm
      if harm == 4 then give(target, chilled) end
tables:
  sky:
    roll: 1d4
    rows: {1-3: Snow, 4: Sun}
spells:
  hail: {name: Hail <b>, cost: 2, text: Cold., gm_notes: It is only sleet.}
  doom: {name: Doom, cost: 9, text: Dark., gm_only: true}
"""


@pytest.fixture
def project(tmp_path):
    write(tmp_path, {"pack.yaml": PACK})
    return Project(tmp_path)


def about(route, section, id, **values):
    return {"do": route, "selection": {"scope": "", "section": section, "id": id}} | values


def bars(chart):
    return {bar["label"]: bar["chance"] for bar in chart["bars"]}


def test_odds_show_all_that_a_line_changes_unasked(ask, project):
    energy, chilled = ask(project, about("analysis.odds", "actions", "pelt"))["modes"][0]["charts"]
    assert bars(energy) == {str(energy["before"] - harm): 0.25 for harm in (1, 2, 3, 4)}
    assert energy["mean"] == energy["before"] - 2.5
    assert (chilled["title"], bars(chilled)) == ("Stranger: Chilled", {"Yes": 0.25})


def test_every_mode_is_counted_and_guesses_are_named(project):
    reports = []
    request = about("analysis.odds", "actions", "attack", every_mode=True, of="result.success")
    modes = handle(project, request, lambda progress: reports.append(progress["done"]))["modes"]
    assert len(modes) == len(project.linked().rules.choice.modes) == reports[-1]
    assert len({mode["charts"][0]["bars"][0]["chance"] for mode in modes if mode["charts"]}) > 1
    notes = " ".join(note for mode in modes for note in mode["notes"])
    assert "Tester answers “bid” at random." in notes
    assert "The GM takes the default for" in notes


def test_a_line_is_shown_in_words(ask, project):
    reply = ask(project, about("analysis.odds", "actions", "pelt", line="tester pelt target=stranger"))
    assert reply["modes"][0]["played"] == "Tester: Pelt (target: Stranger)"


def test_compared_modes_average_over_deals(ask, tmp_path):
    write(tmp_path, {"pack.yaml": PACK})
    request = about("analysis.odds", "actions", "pelt", line="tester test difficulty=2", of="result.success")
    modes = {mode["name"]: mode for mode in ask(tmp_path, request | {"every_mode": True})["modes"]}
    assert modes["A Hand of Cards"]["charts"] == modes["Cards"]["charts"]
    assert "This is the average over all opening deals." in modes["A Hand of Cards"]["notes"]


def test_many_numbers_are_grouped_and_none_is_lost(ask, project):
    (chart,) = ask(project, about("analysis.odds", "actions", "pelt", of="1d100"))["modes"][0]["charts"]
    assert bars(chart)["1 to 7"] == pytest.approx(0.07)
    assert sum(bars(chart).values()) == pytest.approx(1)


def test_a_count_that_is_too_large_is_estimated_and_says_so(ask, project, monkeypatch):
    monkeypatch.setattr(odds_charts, "SHARE", 0)
    chilled = ask(project, about("analysis.odds", "actions", "pelt"))["modes"][0]["charts"][1]
    assert chilled["estimated_from"] == estimates.RUNS
    assert bars(chilled)["Yes"] == pytest.approx(0.25, abs=0.04)


def test_a_random_table_shows_its_rows(ask, project):
    (chart,) = ask(project, about("analysis.odds", "tables", "sky"))["modes"][0]["charts"]
    assert (chart["title"], bars(chart)) == ("Sky", {"Snow": 0.75, "Sun": 0.25})


def test_a_line_with_a_mistake_says_so(ask, project):
    assert "pelt" in ask(project, about("analysis.odds", "actions", "pelt", line="tester plet"))["error"]


@pytest.mark.parametrize("route", ["analysis.odds", "preview.card", "preview.book"])
def test_the_last_good_version_is_marked(ask, project, route):
    assert ask(project, about(route, "actions", "pelt"))["stale"] is False
    write(project.root, {"pack.yaml": PACK + "  ["})
    reply = ask(project, about(route, "actions", "pelt"))
    assert reply["stale"] is True
    assert "error" not in reply


@pytest.mark.parametrize(("route", "part"), [("analysis.odds", "modes"), ("analysis.balance", "kinds")])
def test_a_job_in_a_new_process_is_given_the_last_good_version(ask, tmp_path, route, part):
    project = Project(shutil.copytree(data_folder("examples") / "skirmish", tmp_path / "skirmish"))
    asking = about("analysis.last_good", "spells", "bless")
    assert ask(project, asking) == {"texts": {}}
    write(
        project.root, {"pack.yaml": (project.root / "pack.yaml").read_text("utf-8") + "  [", "more.yaml": "spells: ["}
    )
    reply = ask(project.root, about(route, "spells", "bless", runs=10, last_good=ask(project, asking)["texts"]))
    assert (reply["stale"], bool(reply[part])) == (True, True)


def test_balance_weighs_the_entry_beside_the_others(ask):
    folder = data_folder("examples") / "skirmish"
    assert "spells" in ask(folder, about("analysis.balance", "actions", "cast"))["empty"]
    (ranking,) = ask(folder, about("analysis.balance", "spells", "bless", runs=10))["kinds"]
    assert "bless" in [each["id"] for each in ranking["ranked"] + ranking["unjudged"]]


@pytest.mark.parametrize("route", ["preview.card", "preview.book"])
def test_only_the_gms_copy_has_secrets_and_text_stays_text(ask, project, route):
    players, gms = (ask(project, about(route, "spells", "hail", gm=gm)) for gm in (False, True))
    assert ("sleet" in str(players), "sleet" in gms["html"], "sleet" in str(gms["body"])) == (False, True, True)
    assert "'Hail <b>'" in str(players["body"])
    assert "Dark." not in str(ask(project, about(route, "spells", "doom")))
