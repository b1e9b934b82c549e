import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from support import write

HOMEBREW = """
    pack: {id: wild, name: Wild, version: 0.3.0}
    kinds:
      mutations:
        needs: [grow]
        fields: {rank: {min: 3, max: 9}, mood: [good, bad], omen: omen}
        scripts: {grow: {given: {who: character}, returns: number}}
      omens:
        fields: {weight: {default: 0}}
        check: require(self.weight == 7, "Omens weigh 7.")
      riddles:
        fields: {answer: number}
        check: require(self.answer == 42, "Wrong answer.")
    omens: {raven: {weight: 7}}
"""
FROST = """
    pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
    spells: {spark: {name: Spark, cost: 1, text: Taken.}}
"""


@pytest.mark.parametrize(
    ("requires", "kind", "words"),
    [
        (None, None, "  spark:"),
        (None, "Classes", "  ranger:"),
        (None, "campaign", "  bram:"),
        (None, "MODE", "packs: [unisystem, mine]"),
        (None, "game", "default_mode: d10"),
        ("core", "condition", "  dazed:"),
        ("unisystem", None, "  crowbar:"),
        ("unisystem", "campaign", "  kate:"),
        ("core", "stats", "  wager:"),
        ("unisystem", "difficulty", "patch:"),
        ("story", "game", "default_mode: story"),
        ("d10", "campaigns", "  mode: d10"),
        ("frost.yaml", "spell", "  my_spark:"),
        ("wild.yaml", "mutation", "    rank: 3"),
        ("wild.yaml", "omens", "like: raven"),
    ],
)
def test_a_starter_passes_and_its_first_line_is_known(run, tmp_path, requires, kind, words):
    write(tmp_path, {"wild.yaml": HOMEBREW, "frost.yaml": FROST})
    said = run("new", "mine", *(["--requires", requires] if requires else []), *(["--kind", kind] if kind else []))
    files = [path.read_text(encoding="utf-8") for path in Path("mine").glob("*.yaml")]
    assert words in "".join(files)
    run("check", "--strict", "mine", "mine/campaign.yaml")
    run("test", "mine")
    schema = Draft7Validator(json.loads(Path("mine/rulewright.schema.json").read_text(encoding="utf-8")))
    for text in files:
        assert text.startswith("# yaml-language-server: $schema=rulewright.schema.json\n")
        schema.validate(yaml.safe_load(text))
    line = said.output.rpartition("in the game: ")[2]
    answer = json.loads(run("play", "mine/campaign.yaml", "--format", "json", input=line).stdout)
    # At the table, what the line leaves open is asked for.
    assert answer["ok"] or "left open" in answer["error"], answer
    # It is still sound once the lines that it offers in comments are taken up.
    first = min(Path("mine").glob("*.yaml"), key=lambda path: path.name != "pack.yaml")
    offered = re.sub(r"(?m)^( *)# (?!mode:)( *[a-z_]+:( .*)?)$", r"\1\2", first.read_text(encoding="utf-8"))
    first.write_text(offered, encoding="utf-8")
    run("check", first)


def test_one_starter_builds_on_another(run):
    run("new", "base", "--kind", "game")
    for kind in ("mode", "campaign", "calling"):
        run("new", f"more/{kind}", "--requires", "base", "--kind", kind)
        run("test", f"more/{kind}")


@pytest.mark.parametrize(
    ("folder", "id"),
    [("Ça va: #1", "ca_va_1"), ("5e", "my_5e"), ("energy", "my_energy"), ("魔法", "homebrew"), ("true", "true")],
)
def test_any_folder_name_will_do(run, folder, id):
    run("new", folder, "--kind", "game")
    assert yaml.safe_load(Path(folder, "pack.yaml").read_text(encoding="utf-8"))["pack"]["id"] == id


def test_the_workflow_checks_and_tests(run):
    run("new", ".", "--kind", "game")
    steps = yaml.safe_load(Path(".github/workflows/rulewright.yml").read_text())["jobs"]["check"]["steps"]
    install, *commands = [step["run"].split() for step in steps if "run" in step]
    assert install[:2] == ["pip", "install"]
    assert [command[1] for command in commands] == ["install", "check", "test"]
    for command in commands:
        run(*command[1:])


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--requires unisystem --kind spell", "--requires energy"),
        ("--requires energy --kind game", "leave --requires out"),
        ("--kind campain", "did you mean `campaign`"),
        ("--kind events", "no starter for events"),
        ("--requires nowhere", "no pack at that path"),
        ("--requires wild.yaml --kind riddle", "Wrong answer."),
    ],
)
def test_what_makes_no_sense_says_why(run, tmp_path, flags, words):
    write(tmp_path, {"wild.yaml": HOMEBREW})
    assert words in run("new", "mine", *flags.split(), status=2).output
    assert not Path("mine").exists()


@pytest.mark.parametrize("name", ["mine", "mine/pack.yaml", "mine/.github/workflows/rulewright.yml", "mine/a/b.yml"])
def test_nothing_is_overwritten_or_taken_in(run, tmp_path, name):
    path = write(tmp_path, {name: "keep: me"})
    run("new", "mine", status=2)
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]
    assert path.read_text() == "keep: me"
