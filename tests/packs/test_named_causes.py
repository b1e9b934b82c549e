"""What an editor or a shell did to a file or an argument is named as the cause."""

import shlex
import shutil

import pytest
from click.testing import CliRunner

from rulewright.cli import group
from support import write

PACK = "pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: '>=1'}}\n"
SPELLS = "spells: {spark: {name: Spark, cost: 1, text: Zap.}}\n"
RICH = "{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n{\\fonttbl\\f0\\fswiss Helvetica;}\n\\f0\\fs24 \\cf0 pack:\\\n}"
NEEDS = "pack: {id: ice, name: Ice, version: 1.0.0, requires: {frost: %s}}\n"
NOTEPAD, PLAIN = "Notepad adds `.txt`", "Make Plain Text"


def campaign(pack):
    return f"campaign: {{name: C, packs: [{pack}]}}\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(group, words, input="", catch_exceptions=False)


@pytest.mark.parametrize(
    ("files", "target", "cause"),
    [
        ({"frost/pack.yaml.txt": PACK, "frost/spells.yaml": SPELLS}, "frost", NOTEPAD),
        ({"frost/pack.yaml.txt": PACK}, "frost/pack.yaml", NOTEPAD),
        ({"frost/pack.yaml.txt": PACK}, "frost/pack.yaml.txt", NOTEPAD),
        ({"frost/Pack.YAML.TXT": PACK, "c.yaml": campaign("./frost")}, "c.yaml", NOTEPAD),
        ({"frost.yaml.txt": PACK, "c.yaml": campaign("./frost.yaml")}, "c.yaml", NOTEPAD),
        ({"frost/pack.yaml.txt": PACK, "ice/pack.yaml": NEEDS % "'>=1'"}, "ice", NOTEPAD),
        ({"f/pack.yaml.txt": PACK, "ice/pack.yaml": NEEDS % "{version: '>=1', path: ../f}"}, "ice", NOTEPAD),
        ({"c.yaml.txt": campaign("energy")}, "c.yaml", NOTEPAD),
        ({"c.yaml.txt": campaign("energy")}, ".", NOTEPAD),
        (
            {
                "frost/pack.yaml": PACK + "classes: {sparker: {name: S, spell_budget: 3, spell_list: [spark]}}",
                "frost/spells.yaml.txt": SPELLS,
            },
            "frost",
            NOTEPAD,
        ),
        ({"frost/pack.yaml": RICH}, "frost", PLAIN),
        ({"frost/pack.yaml.rtf": RICH}, "frost", PLAIN),
        ({"frost/pack.yaml": PACK, "frost/spells.yaml": RICH}, "frost", PLAIN),
        ({"c.yaml": RICH}, "c.yaml", PLAIN),
        ({"c.yaml": RICH}, ".", PLAIN),
    ],
)
@pytest.mark.parametrize("command", ["check", "play"])
def test_a_file_as_an_editor_saved_it(run, tmp_path, command, files, target, cause):
    write(tmp_path, files)
    done = run(command, target)
    assert done.exit_code != 0
    assert done.output.count(cause) == 1, done.output


@pytest.mark.parametrize("target", ["frost", "."])
def test_a_pack_loads_without_its_misnamed_file_and_may_exclude_it(run, tmp_path, target):
    write(tmp_path, {"frost/pack.yaml": PACK, "frost/spells.yaml.txt": SPELLS, "frost/notes.txt": ""})
    done = run("check", target)
    assert (done.exit_code, done.output.count("warning[unreadable]")) == (0, 1)
    assert "rename it to `spells.yaml`" in done.output
    write(tmp_path, {"frost/pack.yaml": PACK.replace("id:", "exclude: [spells.yaml.txt], id:")})
    assert "unreadable" not in run("check", target).output


def test_a_campaign_is_played_under_any_name(run, tmp_path):
    write(tmp_path, {"c.yaml.txt": campaign("energy")})
    assert run("play", "c.yaml.txt").exit_code == 0


@pytest.mark.parametrize(
    "typed",
    [
        "'2d6'",
        "'2d6 + 1'",
        "--of '2d6'",
        "--of '2d6 + 1'",
        "rickety_bridge 'bram test difficulty=6'",
        "rickety_bridge bram rest --of 'bram.energy'",
        "rickety_bridge --encounter 'bridge'",
        "rickety_bridge bram rest --tactic 'bram=attack troll'",
        "rickety_bridge bram rest --tactic bram='attack troll'",
        "rickety_bridge bram rest --set 'overbid_loss=difference'",
    ],
)
@pytest.mark.parametrize("command", ["odds", "simulate"])
def test_single_quotes_that_cmd_passed_on(run, command, typed):
    done = run(command, *typed.split())
    assert done.exit_code == 2
    assert "cmd.exe; use double quotes" in done.output


def test_single_quotes_that_are_meant(run):
    done = run("odds", *shlex.split("""rickety_bridge "'bram' rest" --of "'{bram.energy} left'" """))
    assert (done.exit_code, "10 left" in done.output) == (0, True)


def test_a_zip_in_place_of_a_pack(run, tmp_path):
    shutil.make_archive(tmp_path / "zipped", "zip", write(tmp_path / "frost", {"pack.yaml": PACK}).parent)
    done = run("diff", "frost", "zipped.zip")
    assert done.exit_code == 2 and "it is a zip. Unpack it" in done.output
