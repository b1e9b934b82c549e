"""The `modes` command."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import click

from rulewright.analysis.mode_report import CheckFigures, ModeReport
from rulewright.analysis.odds import percent
from rulewright.analysis.saved_queries import query_at
from rulewright.analysis.trials import Subject
from rulewright.cli.charts import check_chart, write_mode_chart
from rulewright.cli.common import format_option, seed_option, set_option
from rulewright.cli.output import echo, echo_json, show_note, show_table
from rulewright.cli.progress import progress_bar
from rulewright.cli.query_options import line_from, tactic_option
from rulewright.cli.sweep_output import echo_csv
from rulewright.game.answers.values import pieces

_WIDEST_RANGE = 30  # characters in the picture of the spread


@click.command("modes")
@click.argument("campaign")
@click.argument("line", nargs=-1)
@click.option("--who", metavar="ID", help="Who makes the ruleset's usual check.  [default: the first player]")
@click.option("--vary", metavar="NAME=VALUES", help="The answer that sets the difficulty, as in difficulty=1..10.")
@click.option("--cost", metavar="STAT", help="The stat that a check may wear down.")
@click.option("--only", multiple=True, metavar="MODES", help="Compare just these modes, as in d10,cards.")
@tactic_option
@seed_option
@set_option
@click.option("--chart", type=click.Path(dir_okay=False, path_type=Path), help="Also draw it, in an .svg or .png file.")
@format_option("csv")
def command(
    campaign: str,
    line: tuple[str, ...],
    who: str | None,
    vary: str | None,
    cost: str | None,
    only: tuple[str, ...],
    tactics: dict[str, str],
    seed: int | None,
    options: dict[str, str],
    chart: Path | None,
    format: str,
) -> None:
    """Compare the modes: the chance of a check at each difficulty, how widely its total swings, and what it costs.

    CAMPAIGN may also be a ruleset or a save. The check is the ruleset's usual one, unless LINE gives another.

    \b
    rulewright modes CAMPAIGN
    rulewright modes CAMPAIGN "WHO ACTION …" --chart modes.svg
    """
    if chart:
        check_chart(chart)
    query = query_at(campaign, Subject(line_from(line) or None, tactics=tactics), None, options, seed)
    report = ModeReport(query, who or "", vary or "", cost or "", [mode for each in only for mode in pieces(each)])
    with progress_bar(report.total, "Counting") as progress:
        for done in report.count():
            progress(done)
    if chart:
        write_mode_chart(chart, report)
    if format == "json":
        echo_json(report.as_json())
    elif format == "csv":
        _show_csv(report)
    else:
        _show(report)


def _show(report: ModeReport) -> None:
    across = f", with {report.varied} across" * bool(report.varied)
    echo(f"{report.title}\n\nChance of success{across}:")
    _show_grid(report, lambda check: percent(check.chance, 0))
    if report.cost:
        echo(f"\n{report.cost_title}:")
        _show_grid(report, lambda check: "" if check.cost is None else f"{float(check.cost):.1f}")
    _show_spread(report)
    echo()
    for note in report.notes():
        show_note(note)


def _show_grid(report: ModeReport, figure: Callable[[CheckFigures], str]) -> None:
    def cell(check: CheckFigures | None) -> str:
        return "~" * bool(check.runs) + text if check and (text := figure(check)) else "-"

    rows = [[result.id, *map(cell, result.checks)] for result in report.results]
    show_table([["mode", *report.columns], *rows])


def _show_spread(report: ModeReport) -> None:
    checks = {each.id: check for each in report.results if each.checks and (check := each.checks[report.middle])}
    if not checks:
        return
    least, most = min(each.spread[0] for each in checks.values()), max(each.spread[-1] for each in checks.values())
    scale, rows = min(2, _WIDEST_RANGE / max(1, most - least)), [["mode", "low", "median", "high"]]
    for id, check in checks.items():
        low, median, high = (round((total - least) * scale) for total in check.spread)
        picture = " " * low + "─" * (median - low) + "●" + "─" * (high - median)
        rows.append([id, *(f"{'~' * bool(check.runs)}{total}" for total in check.spread), picture])
    echo(f"\n{report.spread_title}:")
    show_table(rows, (0, 4))


def _show_csv(report: ModeReport) -> None:
    """Prints a row for each check in each mode. `estimated_from_runs` is empty where the figures were counted."""
    table = [["mode", report.varied or "check", "chance", "cost", "low", "median", "high", "estimated_from_runs"]]
    for result in report.results:
        for column, check in zip(report.columns, result.checks, strict=False):
            if check:
                cost = "" if check.cost is None else float(check.cost)
                figures = float(check.chance), cost, *check.spread, check.runs or ""
                table.append([result.id, column, *map(str, figures)])
    echo_csv(table)
