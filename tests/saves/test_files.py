"""Whatever is wrong with a save's file gets a clear message, and the file is left byte for byte as it was."""

import os
import random
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest

import rulewright
from rulewright import PackError
from rulewright.saves.exports import GameExport
from rulewright.saves.file import FORMAT, SaveError, SaveFile
from rulewright.saves.save_copy import SaveCopy
from rulewright.saves.serialization import compress, decompress
from rulewright.saves.session import open_session
from support import write

GAME, LINE = "rickety_bridge", "bram test difficulty=7 bid=6"
pytestmark = pytest.mark.usefixtures("link_once")


@pytest.fixture
def save(tmp_path):
    with open_session(GAME, tmp_path / "game.db", seed=1) as session:
        session.game.play(LINE)
    return session.path


def refusal(save, campaign=GAME):
    before, beside = save.read_bytes(), sorted(save.parent.iterdir())
    with pytest.raises(SaveError) as raised:
        open_session(campaign, save)
    assert (save.read_bytes(), sorted(save.parent.iterdir())) == (before, beside)
    assert str(save) in str(raised.value)
    return str(raised.value)


def run_sql(save, statement, *values):
    with closing(sqlite3.connect(save)) as connection, connection:
        return connection.execute(statement, values).fetchall()


@contextmanager
def disk_full_at(size):
    """The system really refuses to let any file grow past this size."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_resuming_writes_nothing_and_reads_only_the_state(save):
    run_sql(save, "UPDATE actions SET record = x'00'")
    before = save.read_bytes()
    with open_session(GAME, save) as session:
        assert (session.resumed, session.game.seed, session.game.world.stored["bram", "energy"]) == (True, 1, 9)
    assert save.read_bytes() == before


@pytest.mark.parametrize("content", [b"campaign:\n  name: Oops\n", b"\n", b"SQLite format 3\0" + b"\1" * 500])
def test_a_file_that_is_no_save(tmp_path, content):
    (tmp_path / "notes").write_bytes(content)
    assert "is not a rulewright save" in refusal(tmp_path / "notes")
    with pytest.raises(SaveError, match="is not a rulewright save"):
        SaveCopy.of(tmp_path / "notes")


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_the_database_of_another_program(tmp_path, journal):
    run_sql(tmp_path / "other.db", f"PRAGMA journal_mode = {journal}")
    run_sql(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    assert "is not a rulewright save" in refusal(tmp_path / "other.db")


def test_a_folder_or_a_missing_one(tmp_path):
    with pytest.raises(SaveError, match="not a rulewright save"):
        open_session(GAME, tmp_path)
    with pytest.raises(SaveError, match="its folder exists"):
        open_session(GAME, tmp_path / "nowhere" / "game.db")


def test_an_empty_file_and_an_odd_name_will_do(tmp_path):
    (path := tmp_path / "Café #1 100%.db").touch()
    with open_session(GAME, path) as session:
        assert not session.resumed
    with open_session(GAME, path) as session:
        assert session.resumed
    assert list(tmp_path.iterdir()) == [path]


def test_a_newer_format(save):
    run_sql(save, f"PRAGMA user_version = {FORMAT + 1}")
    assert "newer version" in refusal(save)


def test_a_second_game_on_one_save(save):
    with open_session(GAME, save) as first:
        assert "in use" in refusal(save)
        assert first.game.play(LINE).ok


@pytest.mark.parametrize("whose", ["file", "folder"])
@pytest.mark.posix
def test_read_only_even_for_an_administrator(save, whose):
    path = save if whose == "file" else save.parent
    path.chmod(0o555)
    try:
        assert "read-only" in refusal(save)
        assert len(SaveCopy.of(save)) == 2
    finally:
        path.chmod(0o755)


def test_a_medium_that_refuses_writes_in_mid_game(save):
    with open_session(GAME, save) as session:
        session.game.history._db.execute("PRAGMA query_only = ON")
        with pytest.raises(SaveError, match="read-only"):
            session.game.play(LINE)
        assert session.game.value("bram.energy") == 9


def test_a_full_disk_leaves_the_game_and_the_file_as_they_were(save):
    with open_session(GAME, save, at_table=True) as session:
        game = session.game
        with disk_full_at(save.stat().st_size), pytest.raises(SaveError, match="full"):
            for _ in range(500):
                before = save.read_bytes(), dict(game.world.stored), len(game.history)
                game.play(f"gm set troll energy {len(game.history) % 7 + 1}")
        assert (save.read_bytes(), game.world.stored, len(game.history)) == before
        with disk_full_at(0):
            for step in (game.undo, lambda: game.play("bram test"), lambda: session.reload("cards")):
                with pytest.raises(SaveError, match="full"):
                    step()
        assert (save.read_bytes(), game.world.stored, len(game.history)) == before
        assert (game.question, game.rules.mode) == (None, "fingers")
        assert game.play("gm set troll energy 2").ok
    with open_session(GAME, save) as session:
        assert session.game.world.stored == game.world.stored


def test_a_full_disk_leaves_no_half_of_a_new_save(tmp_path):
    session = open_session(GAME)
    with disk_full_at(9000), pytest.raises(SaveError, match="full"):
        session.keep(tmp_path / "game.db")
    assert (list(tmp_path.iterdir()), session.path) == ([], None)
    assert session.game.play(LINE).ok


def test_a_campaign_that_cannot_start_makes_no_file(tmp_path):
    campaign = write(tmp_path, {"c.yaml": "campaign: {packs: [energy]}\ncharacters: {bram: {energy: 11}}"})
    with pytest.raises(PackError):
        open_session(campaign, tmp_path / "game.db")
    assert list(tmp_path.iterdir()) == [campaign]


def test_a_save_of_another_campaign(save):
    assert "another campaign, The Rickety Bridge" in refusal(save, "museum_job")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE state SET value = '10' WHERE owner = 'bram' AND name = 'energy'",
        "DELETE FROM state WHERE name = '@kind'",
        "DELETE FROM about WHERE key = 'head'",
        "DELETE FROM about WHERE key = 'rules'",
        "DELETE FROM about WHERE key = 'seed'",
        "UPDATE about SET record = 'text'",
        "DROP TABLE editions",
        "CREATE TRIGGER t AFTER INSERT ON state BEGIN DELETE FROM actions; END",
    ],
)
def test_a_save_that_was_tampered_with(save, statement):
    run_sql(save, statement)
    assert "damaged" in refusal(save)


@pytest.mark.parametrize("key", ["rules", "seed", "outline", "head"])
@pytest.mark.parametrize("record", [[], {"swaps": 3}, "text"])
def test_a_record_of_the_wrong_shape(save, key, record):
    run_sql(save, "UPDATE about SET record = ? WHERE key = ?", compress(record), key)
    with pytest.raises(SaveError, match="damaged"):
        open_session(GAME, save, mode="d10")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        (("@roster", "characters"), ("bram", "nobody")),
        (("@game", "active"), ("down#1@bram",)),
        (("bram", "@conditions"), 3),
        (("bram", "name"), None),
        (("@fight", "order"), ("bram", ())),
    ],
)
def test_a_state_that_no_game_could_have_left(tmp_path, key, value):
    with open_session(GAME) as session:
        session.game.world.stored[key] = value
        session.keep(tmp_path / "game.db")
    assert "damaged" in refusal(tmp_path / "game.db")


def test_a_damaged_action_is_found_when_it_is_needed(save):
    record = decompress(run_sql(save, "SELECT record FROM actions WHERE number = 1")[0][0])
    run_sql(save, "UPDATE actions SET record = ? WHERE number = 1", compress(record | {"changes": [[1, 2, 3, 4]]}))
    with open_session(GAME, save) as session, pytest.raises(SaveError, match="damaged"):
        session.game.undo()


def test_flipped_bytes_and_cut_ends_are_never_misread(save):
    whole, rng, refused = save.read_bytes(), random.Random(1), 0
    with open_session(GAME, save) as session:
        truth = session.game.world.stored, session.game.history.last()
    used = [at for at, byte in enumerate(whole) if byte]
    for _ in range(40):
        at = rng.choice(used)
        save.write_bytes(
            whole[: at + 1] if rng.random() < 0.2 else whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :]
        )
        for read in (SaveCopy.of, SaveFile.open):
            try:
                with closing(read(save)) as file:
                    file.outline()
                    assert (file.world().stored, file.last()) == truth
            except SaveError:
                refused += 1
    assert refused > 40


def test_keep_writes_all_that_was_played_and_never_overwrites(tmp_path, save):
    session, before = open_session(GAME, seed=4, mode="d10"), save.read_bytes()
    session.set_setting("token", "very secret")
    session.game.play("bram test difficulty=5")
    session.reload("hand")
    session.game.play("gm wait 5")
    session.game.undo()
    with pytest.raises(SaveError, match="exists already"):
        session.keep(save)
    assert save.read_bytes() == before
    text = GameExport.of_game(session.game).yaml()
    session.keep(tmp_path / "kept.db")
    session.close()
    with open_session(GAME, tmp_path / "kept.db") as again:
        assert GameExport.of_game(again.game).yaml() == text
        assert again.setting("token") == "very secret"
        assert "very secret" not in text
        assert again.game.redo().ok


def test_another_thread_may_play(save):
    with open_session(GAME, save) as session:
        thread = threading.Thread(target=session.game.play, args=(LINE,))
        thread.start()
        thread.join()
        assert len(session.game.history) == 3


def test_a_seed_given_on_resuming_is_not_passed_over_in_silence(save):
    with open_session(GAME, save, seed=2) as session:
        assert session.game.seed == 1
        assert "keeps its own seed" in session.opening.messages[0].text


@pytest.mark.skipif(os.name == "nt", reason="an open file cannot be deleted there")
def test_a_save_that_is_deleted_under_the_game(save):
    with open_session(GAME, save) as session:
        session.game.play(LINE)
        save.unlink()
        with pytest.raises(SaveError, match="moved or deleted"):
            session.game.play(LINE)


def test_a_save_given_in_place_of_a_campaign_is_told_apart(tmp_path):
    open_session("rickety_bridge", tmp_path / "game.save").close()
    with pytest.raises(rulewright.UsageError, match="If it is a save, name its campaign"):
        rulewright.load(tmp_path / "game.save")
