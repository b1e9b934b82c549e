import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from rulewright.cli import group
from rulewright.cli.piped import play_piped
from rulewright.saves.file import SaveError
from rulewright.saves.session import open_session
from rulewright.saves.session_commands import ALIASES, COMMANDS, CONTROLS
from support import COMMAND, write


def play(*args, lines):
    done = CliRunner().invoke(group, ["play", *map(str, args)], input="\n".join(lines) + "\n")
    assert done.exit_code == 0, done.output
    return [json.loads(line) for line in done.stdout.splitlines()] if "json" in args else done.stdout


def test_every_line_gets_one_answer():
    kinds = {
        "bram test difficulty=6 bid=4": None,
        "": "invalid",
        "# a remark": "invalid",
        "bram test difficulty=6 bid=11": "refused",
        "bram test": "invalid",
        "? nobody.energy": "invalid",
        "?": "invalid",
        'bram "': "invalid",
        "why": None,
        "why bram.enrgy": "invalid",
        "undo twice": "invalid",
        "UNDO": None,
        "undo": "refused",
        "redo": None,
        "cancel": "refused",
        "mode nonsense": "refused",
        "mode story": None,
        "option": "invalid",
        "option overbid_loss=difference": None,
        "reload": None,
        "?bram.energy": None,
    }
    answers = play("--format", "json", lines=kinds)
    assert [(each["ok"], each.get("kind")) for each in answers] == [(kind is None, kind) for kind in kinds.values()]
    assert answers[0]["result"]["success"] is False and answers[-1] == {"ok": True, "value": 8}


def test_text_skips_remarks_and_marks_private_messages():
    text = play(lines=["", "# a remark", "pip test difficulty=4 peek=yes back_out=yes"])
    assert text.splitlines()[0] == "(To Pip) The DS is 4."


def test_a_character_may_have_the_name_of_a_command(tmp_path):
    path = write(tmp_path, {"c.yaml": "campaign: {name: C, packs: [energy]}\ncharacters: {undo: {energy: 2}}"})
    assert play(path, lines=["undo rest", "? undo.energy", "undo", "? undo.energy"]).splitlines()[1::2] == ["10", "2"]


def test_a_question_that_a_table_left_open_can_be_answered(tmp_path):
    with open_session("rickety_bridge", tmp_path / "game", at_table=True) as session:
        session.game.play("mira test")
    answers = play("--save", tmp_path / "game", "--format", "json", lines=["bram rest", "answer 6", "answer 6"])
    assert answers[0]["kind"] == "refused" and answers[1]["question"]["name"] == "bid"
    assert answers[2]["result"]["success"]


def test_an_answer_comes_before_the_next_line_is_sent():
    with subprocess.Popen(
        [*COMMAND, "play", "--format", "json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        game.stdin.write(b"\xef\xbb\xbf? 1 + 1\r\n")
        game.stdin.flush()
        assert json.loads(game.stdout.readline()) == {"ok": True, "value": 2}


def test_it_loads_nothing_of_the_prompt():
    line = [sys.executable, "-X", "importtime", "-m", "rulewright", "play"]
    done = subprocess.run(line, input="bram rest\nwhy\n", capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded and not loaded & {"rich", "prompt_toolkit", "icepool", "markdown_it", "jinja2"}


def test_each_command_of_the_prompt_works_or_says_that_it_needs_the_prompt():
    words = sorted({*COMMANDS, *ALIASES} - {*CONTROLS, "?", "new"})
    *answers, last = play("--format", "json", lines=[*words, "HELP test", "? 1"])
    for word, answer in zip([*words, "help"], answers, strict=True):
        assert answer["kind"] == "invalid"
        assert f"`{word}` works only at the prompt" in answer["error"]
    assert last == {"ok": True, "value": 1}


def test_a_line_that_cmd_left_in_quotes_and_that_is_not_clear_without_them():
    lines = ["'bram rest'", '"gm make character "Al B""']
    for answer in play("--format", "json", lines=lines):
        assert answer["kind"] == "invalid"
        assert "the whole line is in quotes" in answer["error"] and "cmd.exe" in answer["error"]
    assert play("--format", "json", lines=['"bram" "rest"'])[0]["ok"]


def test_a_line_that_cannot_be_saved_is_answered_and_ends_the_game(tmp_path, capsys):
    with open_session("rickety_bridge", tmp_path / "game") as session:
        session.close()
        with pytest.raises(SaveError):
            play_piped(session, ["bram rest", "? 1"], in_json=True)
    (answer,) = map(json.loads, capsys.readouterr().out.splitlines())
    assert answer["kind"] == "refused" and "has been closed" in answer["error"]
