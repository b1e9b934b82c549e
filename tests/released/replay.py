"""Runs commands, and compares their answers with those that the release gave."""

import json
import re
from pathlib import Path

from click.testing import CliRunner

from rulewright.cli import group

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures/released"

# What is now explained and was not in the release: whole messages, and the end of a refusal for reach.
NEW_MESSAGES = re.compile(
    r".*turn is passed over.*|.* stays out of any fight until the scene ends\.|.* hits .* \(.*, (head|torso|limb)\)\."
)
NEW_ENDING = re.compile(r"(?<=reach\.) \w+ is at .*")


def run(*words, lines=()):
    """The standard output of a command, which must succeed."""
    typed = "".join(f"{line}\n" for line in lines)
    done = CliRunner().invoke(group, list(map(str, words)), input=typed, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def play(words, lines):
    """The JSON answer to each line of a piped game."""
    return list(map(json.loads, run("play", *words, "--format", "json", lines=lines).splitlines()))


def read_steps(path):
    """A recording has one step a line: what was typed, and the answer that the release gave."""
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def assert_plays_as_recorded(words, steps):
    answers = play(words, [line for line, _ in steps])
    for number, ((line, recorded), answer) in enumerate(zip(steps, answers, strict=True), 1):
        found = without_new_keys(without_new_explanations(answer), recorded)
        assert found == recorded, f"step {number}, `{line}`\nreleased: {recorded}\nnow:      {answer}"


def without_new_explanations(value):
    if isinstance(value, str):
        return NEW_ENDING.sub("", value)
    if not isinstance(value, dict):
        return value
    kept = {key: without_new_explanations(each) for key, each in value.items()}
    if "messages" in value:
        older = (each for each in value["messages"] if not NEW_MESSAGES.fullmatch(each["text"]))
        kept["messages"] = list(map(without_new_explanations, older))
    return kept


def without_new_keys(value, recorded):
    """A later release may add keys to any JSON object, so only the recorded ones are compared."""
    if isinstance(value, dict) and isinstance(recorded, dict):
        return {key: without_new_keys(each, recorded[key]) for key, each in value.items() if key in recorded}
    if isinstance(value, list) and isinstance(recorded, list) and len(value) == len(recorded):
        return list(map(without_new_keys, value, recorded))
    return value
