"""Checks what stands under some paths."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rulewright.diagnostics import Diagnostic, PackError, Report
from rulewright.game.game import new_game
from rulewright.game.lines import read_line
from rulewright.lang.faults import Invalid
from rulewright.packs.rules import Rules, Setup, link_anyway
from rulewright.packs.searching import search
from rulewright.packs.setups import Target, campaign_setup
from rulewright.packs.shelf import Shelf
from rulewright.scenarios.finding import scenarios_in
from rulewright.scenarios.playing import scenario_mistakes


def check(targets: Iterable[Target], shelf: Shelf | None = None) -> list[Diagnostic]:
    """Raises UsageError for a path that is missing or holds nothing to check."""
    shelf, report = shelf or Shelf(), Report()
    work = search(shelf, targets)
    report.extend(work.problems)
    work.packs = {pack: pack.files for pack in work.packs}
    setups = [
        *(Setup((pack,)) for pack in work.packs),
        *(campaign_setup(shelf, file, report) for file in work.campaigns),
    ]
    for setup in filter(None, setups):
        check_setup(shelf, setup, report)
    for scenario in list(scenarios_in(shelf, work, report)):
        report.extend(scenario_mistakes(scenario))
    return list(report)


def check_setup(shelf: Shelf, setup: Setup, report: Report) -> None:
    """Checks it in its own mode, and in each other mode that its listed packs bring."""
    rules, sound = link_anyway(shelf, setup, report)
    if rules is None:
        return
    if sound:
        _check_opening(rules, report)
    for id, pack in rules.choice.modes.items():
        if id != rules.mode and pack in setup.packs and (key := pack.entries("modes")[id].key):
            link_anyway(shelf, replace(setup, mode=key), report)


def _check_opening(rules: Rules, report: Report) -> None:
    try:
        game = new_game(rules)
    except PackError as error:
        report.extend(error.diagnostics)
        return
    report.extend(game.report)
    for encounter in rules.entries("encounters").values():
        for who, node in encounter.node.under("tactics").items():
            if node.text.strip() not in rules.entries("tactics") and (who, "@kind") in game.data:
                try:
                    read_line(f"{who} {node.text}", rules.names, game.data)
                except Invalid as fault:
                    report.error("invalid-line", node.span, fault.message, fault.help)
