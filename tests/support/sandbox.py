"""A tiny game of no ruleset, to which a test adds the sections that it needs."""

import textwrap

import pytest

import rulewright
from support import start

CAMPAIGN = """
campaign: {name: Sandbox, packs: [core]}
characters:
  ann: {}
  bob: {npc: true}
  cal: {npc: true}
"""


def _file(folder, sections):
    (folder / "game.yaml").write_text(CAMPAIGN + textwrap.dedent(sections), encoding="utf-8")
    return folder / "game.yaml"


def sandbox(folder, sections="", **settings):
    return start(_file(folder, sections), **settings)


def mistakes(folder, sections):
    return rulewright.check(_file(folder, sections))


def scripted(script, sections="", params="{}"):
    """Sections with an action `go` that runs the script, and a stat `n` to leave a number in."""
    action = f"actions:\n  go:\n    free: true\n    params: {params}\n    effect: |\n"
    sections = textwrap.dedent(sections)
    stat = "" if "\nstats:" in sections else "\nstats: {n: number}\n"
    return f"{action}{textwrap.indent(textwrap.dedent(script).strip(), ' ' * 6)}\n{sections}{stat}"


def play(game, *lines):
    """Plays lines that must be accepted, and gives the last outcome."""
    for line in lines:
        outcome = game.play(line)
        if not outcome.ok:
            pytest.fail(f"{line}: {outcome.error}")
    return outcome


def said(outcome):
    return [message.text for message in outcome.messages]
