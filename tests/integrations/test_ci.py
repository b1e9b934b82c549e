"""The pre-commit hooks and the GitHub Action, run as those tools run them."""

import json
import os
import re
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import yaml
from click.testing import CliRunner

import rulewright
from rulewright.cli import group
from support import ROOT, write
from support.repositories import publish

ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
HOOKS = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))}
PACK = "pack: {id: frost, name: Frost, version: 1.0.0}\nkinds: {spells: {fields: {cost: number}}}\n"
WITCH = "stats: {favourite: spell}\ncharacters: {witch: {favourite: nip}}\n"
NIP = "spells: {nip: {cost: 1}}\nactions: {shiver: {effect: 'let unused = 1'}}\n"
SCENARIO = "scenarios: {one: {steps: [{expect: [nip.cost == 1]}]}}\n"


@pytest.mark.parametrize("id", ["rulewright-check", "rulewright-test"])
def test_a_hook_sees_what_a_deleted_file_breaks(tmp_path, monkeypatch, id):
    hook = HOOKS[id]
    assert (hook["always_run"], hook["pass_filenames"]) == (True, False)
    write(tmp_path / "frost", {"pack.yaml": PACK + WITCH + SCENARIO})
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(group, shlex.split(hook["entry"])[1:])
    assert done.exit_code == 1
    assert "no spell called `nip`" in done.output


def test_no_input_is_spliced_into_a_shell():
    scripts = [step["run"] for step in ACTION["runs"]["steps"] if "run" in step]
    assert scripts
    assert not any("${{" in script for script in scripts)


def act(folder, **given):
    """Runs the last step, with this Python in place of the one that the steps before it install."""
    inputs = {name: spec["default"] for name, spec in ACTION["inputs"].items()}
    inputs |= {name.replace("_", "-"): value for name, value in given.items()}
    values = {f"${{{{ inputs.{name} }}}}": value for name, value in inputs.items()}
    values["${{ steps.install.outputs.python }}"] = sys.executable
    values["${{ steps.install.outputs.libraries }}"] = os.environ.get("LD_LIBRARY_PATH", "")
    step = ACTION["runs"]["steps"][-1]
    return run_step(step, folder, {name: values[value] for name, value in step["env"].items()})


def run_step(step, folder, variables):
    environment = os.environ | variables
    line = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=240)


@pytest.mark.posix
def test_the_action_annotates_and_writes_its_reports_though_it_fails(tmp_path):
    folder = "-règles $(touch made); x"
    write(tmp_path / folder, {"pack.yaml": PACK + NIP + SCENARIO})
    done = act(tmp_path, paths=f"{folder}\r\n\n", strict="true", sarif_file="out.sarif", junit_file="out.xml")
    assert done.returncode == 1
    marks = re.findall(r"^(::stop-commands::|::(?=\w+::$)|::warning file=|1 passed)", done.stdout, re.MULTILINE)
    assert marks == ["::stop-commands::", "::", "::warning file=", "::stop-commands::", "1 passed", "::"]
    assert json.loads((tmp_path / "out.sarif").read_bytes())["runs"][0]["results"][0]["ruleId"] == "unused-local"
    assert ElementTree.parse(tmp_path / "out.xml").getroot().get("tests") == "1"
    assert not (tmp_path / "made").exists()


@pytest.mark.posix
@pytest.mark.parametrize(
    ("inputs", "status"),
    [({}, 0), ({"fail_under": "50"}, 1), ({"strict": "yes"}, 2), ({"test": "false", "smoke": "true"}, 2)],
)
def test_the_action_passes_only_when_all_that_was_asked_for_holds(tmp_path, inputs, status):
    write(tmp_path, {"pack.yaml": PACK + NIP + SCENARIO})
    assert act(tmp_path, **inputs).returncode == status


@pytest.mark.posix
def test_the_job_gets_its_own_python_back_even_if_installing_fails(tmp_path):
    note, _, install, _ = ACTION["runs"]["steps"]
    runner = {name: str(tmp_path / name) for name in ("GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT")}
    runner |= {"RUNNER_TEMP": str(tmp_path), "RUNNER_OS": "Linux", "PYTHON": "false"}
    own, ours = ({"PATH": f"{each}/bin:{os.environ['PATH']}", "pythonLocation": each} for each in ("/own", "/ours"))
    assert run_step(note, tmp_path, runner | own).returncode == 0
    assert run_step(install, tmp_path, runner | ours).returncode == 1
    assert (tmp_path / "GITHUB_PATH").read_text() == own["PATH"] + "\n"
    assert "pythonLocation=/own\n" in (tmp_path / "GITHUB_ENV").read_text()


@pytest.mark.posix
def test_the_action_fetches_what_each_path_requires(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    publish(tmp_path / "frost.git", {"pack.yaml": PACK + NIP})
    campaign = f"campaign: {{name: Winter, packs: [{{git: '{tmp_path}/frost.git', ref: v1}}]}}"
    write(tmp_path, {"own/pack.yaml": PACK, "winter/game.yaml": campaign})
    assert [each.code for each in rulewright.check(tmp_path / "winter")] == ["not-installed"]
    done = act(tmp_path, paths="own\nwinter", test="false")
    assert done.returncode == 0, done.stdout + done.stderr
