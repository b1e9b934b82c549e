"""Runs every scenario under some paths."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rulewright.diagnostics import PackError, Report, UsageError
from rulewright.packs.rules import Setup, link
from rulewright.packs.searching import search
from rulewright.packs.setups import Target, campaign_setup
from rulewright.packs.shelf import Shelf
from rulewright.scenarios.finding import Scenario, scenarios_in
from rulewright.scenarios.playing import Verdict, play_scenario


@dataclass
class Results:
    verdicts: list[Verdict]

    @property
    def failed(self) -> int:
        return sum(not each.ok for each in self.verdicts)

    @property
    def passed(self) -> int:
        return len(self.verdicts) - self.failed

    def as_json(self) -> dict[str, object]:
        return {"passed": self.passed, "failed": self.failed, "scenarios": [each.as_json() for each in self.verdicts]}


def gather(targets: Iterable[Target], shelf: Shelf | None = None) -> list[Scenario]:
    """Raises PackError if a pack or a campaign does not load, and UsageError if there is no scenario."""
    shelf, report = shelf or Shelf(), Report()
    work = search(shelf, targets)
    report.extend(work.problems)
    setups = [
        *(Setup((pack,)) for pack in work.packs),
        *(campaign_setup(shelf, file, report) for file in work.campaigns),
    ]
    for setup in filter(None, setups):
        link(shelf, setup, report)
    found = list(scenarios_in(shelf, work, report))
    if report.errors:
        raise PackError(report.errors)
    if not found:
        raise UsageError("there are no scenarios here; add a `scenarios:` section")
    return found


def run_all(targets: Iterable[Target], shelf: Shelf | None = None) -> Results:
    return Results([play_scenario(each) for each in gather(targets, shelf)])
