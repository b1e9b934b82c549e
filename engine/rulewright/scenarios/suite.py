"""Runs every scenario under some paths."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rulewright.diagnostics import PackError, Report, UsageError
from rulewright.packs.discovery import SearchResult, search
from rulewright.packs.loader import File, Loader
from rulewright.packs.rules import Setup, link
from rulewright.packs.setups import Target, campaign_setup
from rulewright.scenarios.coverage import Coverage, measure
from rulewright.scenarios.discovery import Scenario, scenarios_in
from rulewright.scenarios.runner import ScenarioOutcome, play_scenario
from rulewright.scenarios.smoke.runner import SmokeTest, UnplayedEntry

_SECTIONS_WITHOUT_RULES = {"campaign", "characters", "encounters", "deal", "scenarios"}
_NO_SCENARIOS = "there are no scenarios here; add a `scenarios:` section, or try `--smoke`"


@dataclass
class SuiteResults:
    """The results of one run of `test`. `coverage` and `unplayed` are None unless they were asked for."""

    verdicts: list[ScenarioOutcome]
    coverage: Coverage | None = None
    unplayed: list[UnplayedEntry] | None = None

    @property
    def failed(self) -> int:
        return sum(not each.ok for each in self.verdicts)

    @property
    def passed(self) -> int:
        return len(self.verdicts) - self.failed

    def as_json(self) -> dict[str, object]:
        shown: dict[str, object] = {"passed": self.passed, "failed": self.failed}
        shown["scenarios"] = [each.as_json() for each in self.verdicts]
        if self.coverage:
            shown["coverage"] = self.coverage.as_json()
        if self.unplayed is not None:
            shown["unplayed"] = [each.as_json() for each in self.unplayed]
        return shown


def _load(loader: Loader, targets: Iterable[Target]) -> tuple[SearchResult, list[Scenario]]:
    report = Report()
    work = search(loader, targets)
    report.extend(work.problems)
    setups = [
        *(Setup((pack,)) for pack in work.packs),
        *(campaign_setup(loader, file, report) for file in work.campaigns),
    ]
    for setup in filter(None, setups):
        link(loader, setup, report)
    found = list(scenarios_in(loader, work, report))
    if report.errors:
        raise PackError(report.errors)
    return work, found


def gather(targets: Iterable[Target]) -> list[Scenario]:
    """Returns every scenario under some paths.

    Raises PackError if a pack or a campaign does not load, and UsageError if there is no scenario.
    """
    if not (found := _load(Loader(), targets)[1]):
        raise UsageError(_NO_SCENARIOS)
    return found


def run_all(
    targets: Iterable[Target],
    loader: Loader | None = None,
    *,
    coverage: bool = False,
    smoke_seed: int | None = None,
) -> SuiteResults:
    """Plays every scenario under some paths, and raises as `gather` does.

    With a `smoke_seed`, every entry is played too, and no scenario is needed.
    """
    loader = loader or Loader()
    loader.reached = {} if coverage else None
    work, found = _load(loader, targets)
    if not found and smoke_seed is None:
        raise UsageError(_NO_SCENARIOS)
    results = SuiteResults([play_scenario(each) for each in loader.track_progress("Playing scenarios", found)])
    if coverage:
        results.coverage = _coverage(loader, work, found)
    if smoke_seed is not None:
        _smoke(loader, work, smoke_seed, results)
    return results


def _coverage(loader: Loader, work: SearchResult, found: list[Scenario]) -> Coverage:
    """Measures the coverage of the packs at the paths. A scenario in no pack counts for the packs that it lists."""
    setups = [each.read(Report())[1] for each in found if not each.pack]
    listed = [pack for setup in setups if setup for pack in setup.packs]
    packs = [*work.packs, *(pack for pack in listed if pack.is_own)]
    for pack in packs:
        # A mode that no scenario picks has not been compiled yet.
        for mode in pack.entries("modes").values():
            link(loader, Setup((pack,), mode=mode.key), Report())
    for tested in (packs, [pack for pack in listed if not pack.origin]):
        files: list[File] = [*(file for pack in tested for file in pack.files), *work.campaigns]
        if (coverage := measure(dict.fromkeys(files), loader.reached or {})).total:
            return coverage
    raise UsageError("there are no scripts here to measure the coverage of")


def _smoke(loader: Loader, work: SearchResult, seed: int, results: SuiteResults) -> None:
    smokes = [SmokeTest(loader, pack.main, pack, {pack.id}, seed) for pack in work.packs]
    for file in work.campaigns:
        setup = campaign_setup(loader, file, Report())
        assert setup
        homebrew = [pack for pack in setup.packs if pack.is_own]
        others = [pack.id for pack in homebrew if pack not in work.packs]
        # One that only gathers packs which are played anyway has nothing to add.
        if others or not homebrew or (file.root and file.root.mapping.keys() - _SECTIONS_WITHOUT_RULES):
            smokes.append(SmokeTest(loader, file, None, {*others, *(label for label, _ in setup.overlays)}, seed))
    results.unplayed, written = [], len(results.verdicts)
    for smoke in smokes:
        verdicts, unplayed = smoke.run()
        results.verdicts += verdicts
        results.unplayed += unplayed
    if len(results.verdicts) == written:
        why = "".join(f"\n{each}" for each in results.unplayed) or ": name a pack or a campaign"
        raise UsageError(f"`--smoke` found nothing that it could play{why}")
