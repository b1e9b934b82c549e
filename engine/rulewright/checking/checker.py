"""Checks the packs, campaigns and scenarios under some paths."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from rulewright.book.contents import chapter_order
from rulewright.book.pictures import check_pictures
from rulewright.checking import dry_run
from rulewright.checking.lints import lint, lint_scripts
from rulewright.checking.mentioned_moves import check_moves
from rulewright.diagnostics import Diagnostic, Report
from rulewright.packs.discovery import search
from rulewright.packs.installed import fetched_root
from rulewright.packs.loader import Loader
from rulewright.packs.rules import Rules, Setup, link_despite_errors
from rulewright.packs.setups import Target, campaign_setup
from rulewright.packs.translations.catalogs import locale_folder, po_files
from rulewright.packs.translations.pack_texts import check_stale_translations
from rulewright.packs.translations.po_files import read_translations
from rulewright.scenarios.discovery import Scenario, scenarios_in
from rulewright.scenarios.runner import scenario_diagnostics


def check(
    targets: Iterable[Target], loader: Loader | None = None, before_scenario: Callable[[], None] = lambda: None
) -> list[Diagnostic]:
    """Returns every diagnostic for some paths.

    Raises UsageError for a path that is missing or holds nothing to check.
    """
    loader, report = loader or Loader(), Report()
    work = search(loader, targets, campaigns_in_packs=True)
    report.extend(work.problems)
    work.packs = {pack: pack.files for pack in work.packs}
    for pack in work.packs:
        _check_modes(loader, Setup((pack,)), report)
    # A campaign is played on its own, so it must not lean on packs that only this search has found.
    siblings, loader.siblings = loader.siblings, {}
    for file in work.campaigns:
        if setup := campaign_setup(loader, file, report):
            _check_modes(loader, setup, report)
    loader.siblings = siblings
    homes = [*(pack.path for pack in work.packs), *(file.path for file in work.campaigns)]
    for folder in dict.fromkeys(map(locale_folder, homes)):
        for path in po_files(folder).values():
            read_translations(path, report)
    for home in homes:
        check_stale_translations(home, loader, report)
    for scenario in loader.track_progress("Playing scenarios", list(scenarios_in(loader, work, report))):
        before_scenario()
        _check_scenario(scenario, report)
    # What a user's pack leaves unused in a built-in one is not theirs to mend.
    others = {pack.id for pack in loader.built_in.values()} - {pack.id for pack in work.packs}
    kept = (each for each in report if each.severity == "error" or each.span.source.pack not in others)
    # Nor are the warnings in a fetched pack.
    return [each for each in kept if each.severity == "error" or not fetched_root(Path(each.file).absolute())]


def _check_modes(loader: Loader, setup: Setup, report: Report) -> None:
    """Checks a setup in its own mode, and in each other mode that its listed packs bring."""
    rules = _check_link(loader, setup, report)
    for id, pack in rules.choice.modes.items() if rules else ():
        if rules and id != rules.mode and pack in setup.packs and (key := pack.entries("modes")[id].key):
            link_despite_errors(loader, replace(setup, mode=key), report)


def _check_link(loader: Loader, setup: Setup, report: Report) -> Rules | None:
    found = Report()
    rules = link_despite_errors(loader, setup, found)[0]
    report.extend(found)
    if rules:
        lint(rules, found.errors, report)
        game = dry_run.try_setting_up(rules, found.errors, report)
        if not found.error_count:
            lint_scripts(rules, game, report)
        dry_run.check_tactics(rules, report)
        check_pictures(rules, report)
        chapter_order(rules, report)
        check_moves(rules, report)
    return rules


def _check_scenario(scenario: Scenario, report: Report) -> None:
    mistakes = scenario_diagnostics(scenario)
    report.extend(mistakes)
    steps = scenario.node.get("steps")
    in_steps = [
        each for each in mistakes if steps and each.span.source is steps.source and each.span.start >= steps.start
    ]
    if any(each.severity == "error" and each not in in_steps for each in mistakes):
        # It could not be played, so its characters and its steps are read on their own.
        node, setup = scenario.read(Report())
        if setup and not node.get("position") and (rules := _check_link(scenario.loader, setup, report)):
            dry_run.check_steps(rules, node.value["steps"].items if node.get("steps") else [], report)
