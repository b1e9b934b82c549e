import json
import os
import re

import pytest
from click.testing import CliRunner

from rulewright.cli import group, progress
from support import write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the file's name is not allowed on Windows")
NAME = "50%, é:b.yaml"
PACK = """
    pack: {id: sample, name: Sample, version: 1.0.0}
    events:
      moonrise: {}
    conditions:
      tired: {stacks: "9%\\r\\n::error::\\e[2J"}
    actions:
      wave:
        effect: |
          let spare = 1
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    write(tmp_path, {NAME: PACK})
    monkeypatch.chdir(tmp_path)
    return lambda *args, **more: CliRunner().invoke(group, ["check", *args], **more)


def test_json(run):
    done = run("--format", "json")
    error, warning = json.loads(done.stdout)["diagnostics"]
    assert (done.exit_code, error["code"]) == (1, "wrong-value")
    assert warning | {"help": ""} == {
        "file": NAME,
        "line": 9,
        "column": 11,
        "end_line": 9,
        "end_column": 16,
        "severity": "warning",
        "code": "unused-local",
        "message": "`spare` is never used",
        "help": "",
    }


def test_annotations_are_escaped(run):
    error, warning, *summary = run("--format", "github").stdout.splitlines()
    assert error.startswith("::error file=50%25%2C é%3Ab.yaml,line=5,endLine=5,col=19,endColumn=40,title=wrong-value::")
    assert error.partition("title=wrong-value::")[2].startswith("50%25, é:b.yaml:5:19: ")
    assert "`9%25%0D%0A::error::\ufffd[2J`%0Ahelp: " in error
    assert warning.startswith("::warning ")
    assert summary[0] == "1 error, 1 warning."


def test_sarif(run):
    log = json.loads(run("--format", "sarif").stdout)
    [only] = log["runs"]
    assert (log["version"], only["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    for result in only["results"]:
        rule = only["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert (rule["id"], rule["defaultConfiguration"]["level"]) == (result["ruleId"], result["level"])
        assert "Wrong:" in rule["help"]["text"]
    assert only["results"][1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "50%25%2C%20%C3%A9%3Ab.yaml"},
        "region": {"startLine": 9, "startColumn": 11, "endLine": 9, "endColumn": 16},
    }


def test_a_pack_cannot_drive_the_terminal_or_start_a_line(run):
    shown = run(color=True).stdout
    assert "\x1b" not in shown
    assert not re.search(r"(?m)^::", shown)


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_follows_the_terminal_and_no_color(run, monkeypatch, no_color, coloured):
    monkeypatch.setattr(progress, "is_terminal", lambda stream: True)
    assert ("\x1b[31m" in run(color=True, env={"NO_COLOR": no_color}).stdout) == coloured


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_check_shows_progress_on_a_terminal_only(run, monkeypatch, terminal):
    monkeypatch.setattr(progress, "is_terminal", lambda stream: terminal)
    monkeypatch.setattr(progress, "DELAY", -1)
    done = run("--format", "json", color=True)
    assert bool(re.search(r"\r.*: 0 of \d+", done.stderr)) == terminal
    assert json.loads(done.stdout)["diagnostics"]


def test_exit_status(run, tmp_path):
    write(tmp_path, {"warned.yaml": "pack: {id: a, name: A, version: 1.0.0}\nevents: {moonrise: {}}"})
    (tmp_path / "empty").mkdir()
    calls = [["warned.yaml"], ["warned.yaml", "--strict"], ["missing.yaml"], ["empty"]]
    assert [run(*each).exit_code for each in calls] == [0, 1, 2, 2]
