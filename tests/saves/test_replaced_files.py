"""When another program replaces an open save, each later move is kept or refused, and no earlier one is lost."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from rulewright.saves import file, sqlite_tables
from rulewright.saves.exports import GameExport
from rulewright.saves.file import SaveError
from rulewright.saves.session import open_session
from rulewright.saves.sqlite_files import file_status, sqlite_uri

GAME = "rickety_bridge"
pytestmark = [
    pytest.mark.usefixtures("link_once"),
    pytest.mark.skipif(os.name == "nt", reason="an open file cannot be replaced there"),
]


def by_renaming(path, content):
    path.with_name("new").write_bytes(content)
    path.with_name("new").replace(path)


def in_place(path, content):
    path.write_bytes(content)


def with_its_folder(path, content):
    old = path.parent.rename(path.parent.with_name("old"))
    shutil.copytree(old, path.parent)
    shutil.rmtree(old)
    path.write_bytes(content)


WAYS = pytest.mark.parametrize("replace", [by_renaming, in_place, with_its_folder])


@pytest.fixture
def session(tmp_path):
    (tmp_path / "saves").mkdir()
    with open_session(GAME, tmp_path / "saves" / "game.db", seed=1) as session:
        set_energy(session, 7)
        yield session


def set_energy(session, energy):
    assert session.game.play(f"gm set bram energy {energy}").ok


def resumed(path):
    with open_session(GAME, path) as again:
        return again.game.value("bram.energy"), len(again.game.history)


@WAYS
def test_the_game_goes_on_in_an_identical_copy(session, replace):
    for energy in (6, 5):
        replace(session.path, session.path.read_bytes())
        set_energy(session, energy)
    with pytest.raises(SaveError, match="in use"):
        resumed(session.path)
    session.close()
    assert resumed(session.path) == (5, 4)
    assert list(session.path.parent.iterdir()) == [session.path]


@WAYS
@pytest.mark.parametrize("other", ["older", "another game", "half", "empty", "no save"])
def test_any_other_file_is_left_alone_and_the_game_is_recovered(session, replace, other, tmp_path):
    older = session.path.read_bytes()
    set_energy(session, 6)
    with open_session(GAME, tmp_path / "other.db", seed=2) as another:
        set_energy(another, 7)
        set_energy(another, 6)
    newest, text = session.path.read_bytes(), GameExport.of_game(session.game).yaml()
    content = {
        "older": older,
        "another game": another.path.read_bytes(),
        "half": newest[: len(newest) // 2],
        "empty": b"",
        "no save": b"<<<<<<< Updated upstream\n" * 50,
    }[other]
    replace(session.path, content)
    for step in (lambda: set_energy(session, 5), session.game.undo):
        with pytest.raises(SaveError, match=r"replaced or overwritten.*game-recovered\.db"):
            step()
    assert (session.path.read_bytes(), GameExport.of_game(session.game).yaml()) == (content, text)
    assert resumed(session.path.with_name("game-recovered.db")) == (6, 3)
    replace(session.path, newest)
    set_energy(session, 4)
    session.close()
    assert resumed(session.path) == (4, 4)


def test_an_overwrite_that_the_times_of_the_file_do_not_show(session, monkeypatch):
    status, older = file_status(session.path), session.path.read_bytes()
    monkeypatch.setattr(file, "file_status", lambda path: status)
    set_energy(session, 6)
    in_place(session.path, older)
    with pytest.raises(SaveError, match="replaced or overwritten"):
        set_energy(session, 5)
    assert session.path.read_bytes() == older


def test_a_file_that_is_replaced_in_the_middle_of_a_write(session, monkeypatch):
    before, commit = session.path.read_bytes(), sqlite_tables.commit

    def replace_and_commit(*arguments):
        monkeypatch.setattr(sqlite_tables, "commit", commit)
        total = commit(*arguments)
        by_renaming(session.path, before)
        return total

    monkeypatch.setattr(sqlite_tables, "commit", replace_and_commit)
    set_energy(session, 6)
    session.close()
    assert resumed(session.path) == (6, 3)


def test_a_copy_that_another_game_has_opened(session):
    by_renaming(session.path, session.path.read_bytes())
    with open_session(GAME, session.path), pytest.raises(SaveError, match="in use"):
        set_energy(session, 6)
    set_energy(session, 5)
    session.close()
    assert resumed(session.path) == (5, 3)


def test_a_deleted_save_is_recovered_and_overwrites_nothing(session):
    session.path.with_name("game-recovered.db").write_text("mine")
    session.path.unlink()
    with pytest.raises(SaveError, match=r"moved or deleted.*game-recovered-2\.db"):
        set_energy(session, 6)
    assert resumed(session.path.with_name("game-recovered-2.db")) == (7, 2)
    assert session.path.with_name("game-recovered.db").read_text() == "mine"


def test_a_closed_save_is_not_opened_again(session):
    session.close()
    with pytest.raises(SaveError, match="has been closed"):
        set_energy(session, 6)
    assert resumed(session.path) == (7, 2)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\our game.db"), "file:////nas/games/our%20game.db"),
        (PureWindowsPath(r"\\?\UNC\nas\games\a.db"), "file:////%3F/UNC/nas/games/a.db"),
        (PureWindowsPath(r"C:\Games\#1 100%.db"), "file:///C:/Games/%231%20100%25.db"),
        (PurePosixPath("/games/café?.db"), "file:///games/caf%C3%A9%3F.db"),
    ],
)
def test_a_uri_has_no_host(path, uri):
    assert sqlite_uri(path) == uri


def test_sqlite_takes_the_uri_of_a_network_path(tmp_path):
    # Two slashes at the start name a server on Windows, and the root here.
    path = PureWindowsPath(f"/{tmp_path}/game.db")
    assert path.drive.startswith("\\\\")
    with closing(sqlite3.connect(f"{sqlite_uri(path)}?mode=rwc", uri=True)) as db:
        db.execute("CREATE TABLE t (a)")
    assert (tmp_path / "game.db").exists()
