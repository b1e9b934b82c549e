"""Saves that the release made open whole: their values, logs, history, open questions and seat links."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.sync.client import connect

from released.replay import FIXTURES, assert_plays_as_recorded, play, read_steps, run

SAVES = FIXTURES / "saves"
NAMES = sorted(folder.name for folder in SAVES.iterdir())


def copy_of(name, tmp_path):
    return shutil.copytree(SAVES / name, tmp_path / name) / "game.save"


def recorded(name, file):
    return json.loads((SAVES / name / file).read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted(SAVES.glob("*/*.jsonl")), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_save_goes_on_as_it_did(path, tmp_path):
    assert_plays_as_recorded([copy_of(path.parent.name, tmp_path)], read_steps(path))


@pytest.mark.parametrize("name", NAMES)
def test_each_seat_keeps_its_log(name, tmp_path):
    save, logs = copy_of(name, tmp_path), recorded(name, "logs.json")
    assert {seat: run("log", save, "--as", seat).splitlines() for seat in logs} == logs

    # Resuming may convert the save, and may tell the GM how the built-in packs have changed since.
    play([save], [])
    now = {seat: run("log", save, "--as", seat).splitlines() for seat in logs}
    assert now | {"gm": now["gm"][: len(logs["gm"])]} == logs


def test_what_was_set_aside_comes_back_with_its_pack(tmp_path):
    save = copy_of("set_aside", tmp_path)
    steps = read_steps(save.parent / "with_frost.steps")
    assert_plays_as_recorded([save.parent / "with_frost.yaml", "--save", save], steps)


def test_seat_links_open_and_show_only_what_was_revealed(tmp_path):
    save, paths = copy_of("seat_links", tmp_path), recorded("seat_links", "links.json")
    # A rule's message revealed the wight, and the GM's Show the hermit. No message holds an id.
    revealed, hidden = ["wight", "Old Harl", "hermit", "Brother Osk"], ["lurker", "Quiet Nan"]
    with serving(save) as links:
        assert {seat: urlsplit(link).path for seat, link in links.items()} == paths
        for seat, link in links.items():
            assert httpx.get(link, trust_env=False).status_code == 200
            expected = revealed + hidden if seat == "gm" else revealed
            sent = sent_to_page(link, expected)
            assert [word for word in revealed + hidden if word in sent] == expected, seat


@contextmanager
def serving(save):
    command = [sys.executable, "-m", "rulewright", "serve", save, "--port", "0", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["seats"]
        finally:
            server.kill()


def sent_to_page(link, expected):
    """All that a newly opened page is sent, as one text, since the form of that traffic is private."""
    sent = ""
    with connect(f"ws{link.removeprefix('http')}/live") as socket, suppress(TimeoutError):
        while True:
            sent += socket.recv(timeout=0.2 if all(word in sent for word in expected) else 20)
    return sent
