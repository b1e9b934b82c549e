"""Where a trial starts from: a scenario's characters, a campaign in the pack's folder, or a cast that is typed in."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.diagnostics import PackError, Report, UsageError
from rulewright.game.game import Game, new_game
from rulewright.packs.nodes import Node
from rulewright.packs.reading import read_yaml, source_of
from rulewright.packs.rules import Setup, link
from rulewright.packs.setups import campaign_setup, with_settings
from rulewright.scenarios.finding import Scenario
from rulewright.web.workbench.watching import Loaded

TYPED = "typed"
FIRST_CAST = "hero: {}\nrival: {npc: true}"


class Start(NamedTuple):
    """`lines` are a scenario's, and `question` is what it first expects of the first of them."""

    id: str
    name: str
    group: str
    lines: tuple[str, ...] = ()
    question: str = ""


@dataclass(frozen=True)
class Asked:
    """What the page has chosen. An empty `mode` is the start's own, and `reroll` is added to its seed."""

    start: str
    cast: str = ""
    mode: str = ""
    reroll: int = 0


def start_of(scenario: Scenario) -> Start:
    written = scenario.node.get("steps")
    steps = [step for step in (written.items if written else ()) if step.get("do")]
    expected = steps[0].get("expect") if steps else None
    question = expected.items[0].text if expected and expected.items else ""
    name = scenario.node.text_of("name") or scenario.id.replace("_", " ").capitalize()
    return Start(f"scenario:{scenario.id}", name, "Scenarios", tuple(step.text_of("do") for step in steps), question)


def starts(loaded: Loaded) -> list[Start]:
    found = [start_of(scenario) for scenario, _ in loaded.scenarios]
    for file in loaded.campaigns:
        header = file.section("campaign")
        found.append(
            Start(f"campaign:{file.source.path}", header.text_of("name", file.path.name) if header else "", "Campaigns")
        )
    return [*found, Start(TYPED, "Characters that I type in", "Other")]


def game_from(loaded: Loaded, asked: Asked) -> Game:
    """Raises PackError if it does not load, and UsageError if the start is no longer there."""
    report = Report()
    setup, seed = _setup(loaded, asked, report)
    rules = link(loaded.pack.shelf, with_settings(setup, asked.mode, None), report) if setup else None
    if rules is None:
        raise PackError(report.errors)
    return new_game(rules, (seed.value if seed else 0) + asked.reroll)


def _setup(loaded: Loaded, asked: Asked, report: Report) -> tuple[Setup | None, Node | None]:
    if asked.start == TYPED:
        root = read_yaml(source_of("the characters", f"characters:\n{textwrap.indent(asked.cast, '  ')}\n"), report)
        return Setup((loaded.pack,), (("<scenario>", root),)) if root and not report.errors else None, None
    for scenario, _ in loaded.scenarios:
        if asked.start == f"scenario:{scenario.id}":
            node, setup = scenario.read(report)
            return setup, node.get("seed")
    for file in loaded.campaigns:
        if asked.start == f"campaign:{file.source.path}":
            setup = campaign_setup(loaded.pack.shelf, file, report)
            return setup, setup.header.get("seed") if setup and setup.header else None
    raise UsageError("that starting point is no longer in the pack; choose another")
