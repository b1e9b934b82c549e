import json
import signal
import subprocess
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from rulewright.cli import group
from rulewright.web.serving import Listener
from support import COMMAND
from support.phrases import mentions
from support.tables import PATIENCE, Socket, dial


@contextmanager
def serving(*arguments):
    line = [*COMMAND, "serve", "rickety_bridge", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, json.loads(process.stdout.readline())["seats"]
        finally:
            process.kill()


@pytest.mark.posix
def test_a_killed_server_comes_back_to_the_same_links_and_question_and_the_terminal_goes_on(tmp_path):
    save = tmp_path / "game.save"
    with serving("--port", 0, "--save", save, "--format", "json") as (_, links), dial(links["mira"]) as line:
        assert list(links) == ["gm", "bram", "mira", "pip"]
        Socket(line).play("mira test")
        with dial(links["gm"]) as line:
            Socket(line).answer("4")
    with serving("--save", save) as (process, again), dial(again["mira"]) as line:
        assert again == links
        mira = Socket(line)
        assert mira.question()["key"] == "bid"
        assert mira.answer("6") is None
        assert mentions(mira.log(), "with 6 against a DS of 4")
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=PATIENCE) == ("", "")
        assert process.returncode == 0
    play = ["play", "rickety_bridge", "--save", str(save), "--format", "json"]
    assert json.loads(CliRunner().invoke(group, play, input="? mira.energy\n").stdout)["value"] == 9


def test_a_person_is_shown_the_links_and_told_what_is_missing(monkeypatch):
    monkeypatch.setattr(Listener, "run", lambda listener, app: listener.socket.close())
    output = CliRunner().invoke(group, ["serve", "museum_job", "--port", "0", "--format", "text"]).stdout
    assert "raven  http://127.0.0.1:" in output and "guard" not in output
    assert "--host 0.0.0.0" in output and "--save FILE" in output


def test_a_wrong_call_says_what_is_wrong():
    for arguments, words in ((["nowhere.yaml"], "nowhere.yaml"), (["museum_job", "--mode", "hnd"], "`hand`")):
        result = CliRunner().invoke(group, ["serve", *arguments, "--port", "0"])
        assert result.exit_code == 2 and mentions(result.stderr, words)
