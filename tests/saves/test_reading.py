"""`book`, `odds`, `simulate` and `show` on a save, and the evenings of its log."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime

import pytest
from click.testing import CliRunner

import rulewright
from rulewright.cli import group
from rulewright.saves import sqlite_tables
from rulewright.saves.exports import log_markdown
from rulewright.saves.file import FORMAT
from rulewright.saves.serialization import decompress
from rulewright.saves.session import open_session
from support import ROOT

CAMPAIGN = """
campaign: {name: Ford, packs: [energy], mode: d10}
stats:
  luck: {default: 1, max: self.class.fortune + 2, shown_as: boxes}
patch:
  kinds: {classes: {fields: {fortune: {type: number, default: 3}}}}
spells:
  doom: {name: Doomsong, cost: 1, text: A dirge., gm_only: true}
  gloom: {name: Gloomsong, cost: 1, text: A drone., gm_only: true}
characters:
  mira: {class: wizard, spells: [shield]}
  bram: {class: fighter}
  troll: {npc: true, class: fighter, energy: 2}
encounters:
  ford: {sides: {party: [bram], foes: [troll]}}
  duel: {sides: {party: [mira], foes: [troll]}}
"""
HOLD = "import rulewright, sys; game = rulewright.load(sys.argv[1], save=sys.argv[2]); print(flush=True); input()"


def run(*args, status=0):
    done = CliRunner().invoke(group, list(map(str, args)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def answer(*args):
    return json.loads(run(*args, "--format", "json"))


def certain(save, of, *flags):
    (outcome,) = answer("odds", save, "--of", of, *flags)["outcomes"]
    return outcome["value"]


def play(save, *lines, **settings):
    with open_session(save.with_name("ford.yaml"), save, **settings) as session:
        assert [outcome.error for line in lines if not (outcome := session.game.play(line)).ok] == []


@pytest.fixture
def save(tmp_path):
    (tmp_path / "ford.yaml").write_text(CAMPAIGN, encoding="utf-8")
    lines = [
        "mira cast shield mira",
        "gm set mira energy 4",
        "gm show doom",
        "gm make character Wren npc=false class=wizard",
    ]
    play(tmp_path / "ford.save", *lines, seed=1)
    return tmp_path / "ford.save"


def test_every_command_reads_a_read_only_save_and_leaves_it_alone(save, tmp_path):
    save.chmod(0o444)
    before, out = save.read_bytes(), tmp_path / "out.html"
    mira = answer("show", save, "characters", "mira")
    assert (mira["energy"], mira["conditions"]) == (4, ["active_spell", "shielded"])
    wren = answer("show", save, "characters")["entries"][-1]
    assert answer("show", save, "characters", wren["id"])["name"] == "Wren"
    assert "made in play" in run("show", save, "characters", wren["id"])
    assert certain(save, "mira.energy") == 4
    assert answer("simulate", save, "--of", "mira.energy", "--runs", 5, "--jobs", 1)["outcomes"][0]["value"] == 4
    run("book", save, "--out", out)
    assert "Doomsong" in out.read_text("utf-8") and "Gloomsong" not in out.read_text("utf-8")
    run("book", save, "--out", out, "--sheets")
    sheets = out.read_text("utf-8").split('<article class="sheet">')
    assert "<b>4</b>" in sheets[1] and "<li>Shield" in sheets[1] and 'aria-label="1 of ' in sheets[1]
    assert "<h2>Wren</h2>" in sheets[3] and "Troll" not in "".join(sheets)
    assert save.read_bytes() == before


def test_whoever_has_left_the_game_has_no_sheet(save, tmp_path):
    play(save, "gm remove bram")
    run("book", save, "--out", tmp_path / "out.html", "--sheets")
    assert "Bram" not in (tmp_path / "out.html").read_text("utf-8")
    run("book", save, "--out", tmp_path / "out.md")
    assert "# Wren" in (book := (tmp_path / "out.md").read_text("utf-8")) and "# Bram" not in book
    assert "no longer in play" in run("show", save, "characters", "bram", status=2)


def test_a_save_that_another_process_is_playing(save):
    command = [sys.executable, "-c", HOLD, save.with_name("ford.yaml"), save]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        try:
            assert "**gm set mira energy 4**" in run("log", save)
            assert certain(save, "mira.energy") == 4
        finally:
            game.communicate(b"\n")


def test_reading_a_save_that_this_process_is_playing_keeps_its_lock(save):
    with rulewright.load(save.with_name("ford.yaml"), save=save) as game:
        assert game.play("gm set mira energy 2").ok
        assert rulewright.simulate(save, of="mira.energy", runs=3).outcomes == {2: 3}
        probe = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('PRAGMA user_version')"
        assert b"locked" in subprocess.run([sys.executable, "-c", probe, save], capture_output=True, check=False).stderr


def test_half_a_write_is_not_read(save):
    crashed = save.with_name("crashed.save")
    with closing(sqlite3.connect(save, isolation_level=None)) as db:
        db.executescript(
            "PRAGMA cache_size = 1; BEGIN; DELETE FROM state; INSERT INTO about VALUES ('x', zeroblob(999999))"
        )
        shutil.copy(save, crashed)
        shutil.copy(f"{save}-journal", f"{crashed}-journal")
    before = crashed.read_bytes()
    assert before != save.read_bytes()
    assert certain(crashed, "mira.energy") == 4
    assert crashed.read_bytes() == before


def test_an_open_question_and_changed_rules(save):
    play(save, "bram attack troll", mode="fingers", at_table=True)
    before = save.read_bytes()
    assert "waits for an answer" in run("odds", save, "--of", "mira.energy")
    assert "(mode fingers)" in run("odds", save, "bram test difficulty=3")
    save.with_name("ford.yaml").write_text(CAMPAIGN.replace("stats:", "stats:\n  pluck: {default: 3}"), "utf-8")
    assert certain(save, "mira.pluck + mira.energy") == 7
    assert certain(save, "count(mira.hand)", "--mode", "hand") == 6
    assert certain(save, "options.overbid_loss", "--set", "overbid_loss=difference") == "difference"
    assert save.read_bytes() == before


def test_a_sweep_sets_the_stats_of_the_saved_game(save):
    wren = answer("show", save, "characters")["entries"][-1]["id"]
    rows = answer("odds", save, "--of", f"mira.energy + {wren}.energy", "--vary", f"{wren}.energy=1,2,99")["rows"]
    assert [row["outcomes"][0]["value"] for row in rows[:2]] == [5, 6]
    assert "cannot be 99" in rows[2]["error"]


def test_a_fight_under_way_is_counted_from_where_it_stands(save):
    play(save, "gm fight ford", "gm set bram energy 1")
    assert certain(save, "bram.energy <= 2 and mira.energy == 4") is True
    one, two = (answer("simulate", save, "--encounter", "ford", "--runs", 600, "--jobs", jobs) for jobs in (1, 2))
    assert one == two and {each["value"] for each in one["outcomes"]} >= {"party", "foes"}
    assert "ask for `ford`" in run("odds", save, "--encounter", "duel", status=2)


def test_a_fight_that_is_over_is_fought_anew(save):
    play(save, "gm fight ford", "gm end fight", "gm set bram energy 1")
    outcomes = answer("simulate", save, "--encounter", "ford", "--runs", 300, "--jobs", 1)["outcomes"]
    assert {each["value"] for each in outcomes} >= {"party", "foes"}


def test_a_save_of_format_1_is_read_and_not_upgraded(tmp_path):
    save = tmp_path / "winter.save"
    shutil.copytree(ROOT / "tests/fixtures/1.0", tmp_path, dirs_exist_ok=True)
    before = save.read_bytes()
    assert certain(save, "wolf_1.energy") == 3
    assert "chilled" in answer("show", save, "characters", "troll")["conditions"]
    assert "\n## " not in run("log", save)
    assert save.read_bytes() == before


def test_a_save_of_format_2_gains_times_from_then_on(save):
    with closing(sqlite3.connect(save)) as db, db:
        for number, record in db.execute("SELECT * FROM actions").fetchall():
            sqlite_tables.put(
                db, "actions", number, {key: each for key, each in decompress(record).items() if key != "time"}
            )
        db.execute("PRAGMA user_version = 2")
    old = run("log", save)
    play(save, "gm set mira energy 3")
    assert "\n## " not in old and run("log", save).startswith(f"{old}\n## ")
    with closing(sqlite3.connect(save)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_an_evening_runs_past_midnight_in_the_tables_own_time(save):
    times = ["06T22:30", "07T00:45", "07T11:00", "07T19:00", "13T23:59"]
    with open_session(save.with_name("ford.yaml")) as session:
        game = session.game
        for energy in range(1, 5):
            game.play(f"gm set mira energy {energy}")
        for played, time in zip(game.history.last(), times, strict=True):
            played.time = datetime.fromisoformat(f"2026-03-{time}-08:00")
        session.keep(kept := save.with_name("kept.save"))
        assert "##" not in log_markdown(game, "bram").partition("Friday 6 March 2026")[2]
    assert [line for line in run("log", kept).splitlines() if line.startswith("## ")] == [
        "## Friday 6 March 2026",
        "## Saturday 7 March 2026",
        "## Saturday 7 March 2026, from 19:00",
        "## Friday 13 March 2026",
    ]
