"""The `odds` command."""

from __future__ import annotations

import sys
from math import prod
from pathlib import Path
from typing import Any

import click

from rulewright.analysis import sweeps
from rulewright.analysis.budget import TooLarge
from rulewright.analysis.estimates import deal_note
from rulewright.analysis.queries import Query
from rulewright.analysis.trials import SUCCESS
from rulewright.cli.charts import check_chart, write_chart
from rulewright.cli.common import EXIT_USAGE, format_option
from rulewright.cli.odds_output import show_odds
from rulewright.cli.output import echo, echo_json, show_note
from rulewright.cli.progress import progress_bar
from rulewright.cli.query_options import opening_note, query_from, query_options, title_of
from rulewright.cli.sweep_output import show_best, show_csv, show_sweep


@click.command("odds")
@query_options
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME[=VALUES]",
    help="Make a table over `mode`, an option, WHO.STAT or an answer of the line. VALUES are as in 1..10 or a,b,c.",
)
@click.option("--best", metavar="[WHO.]QUESTION", help="Find the answer that makes the most of --of, or of a win.")
@click.option("--chart", type=click.Path(dir_okay=False, path_type=Path), help="Also draw it, in an .svg or .png file.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    help="Let one count take this long, in place of the usual limit on its work.",
)
@format_option("csv")
def command(
    vary: tuple[str, ...], best: str | None, chart: Path | None, seconds: float | None, format: str, **asked: Any
) -> None:
    """Count the exact odds of some dice, a line or a whole encounter, from a campaign's start or from a save.

    A question that is left open takes the answer of that character's tactic, or else its default, or else any legal
    answer at random. The output names those that were answered at random.

    \b
    rulewright odds "4d6kh3"
    rulewright odds CAMPAIGN "WHO ACTION …" --of result.total
    rulewright odds CAMPAIGN "WHO ACTION …" --vary mode
    rulewright odds CAMPAIGN --encounter ID
    rulewright odds SAVE "WHO ACTION …"
    """
    # The fractions of a long fight have thousands of digits.
    sys.set_int_max_str_digits(0)
    query = query_from(**asked)
    if chart:
        check_chart(chart)
    rules = query.rules()
    axes = sweeps.read_axes(vary, query, rules)
    rows = _swept(query, axes, best, seconds) if axes else [sweeps.count(query.game(rules), query, best, seconds)]
    title = title_of(query, None if any(axis.sort == "mode" for axis in axes) else rows[0].game)
    if chart:
        write_chart(chart, title, axes, rows)
    if format == "json":
        answer = rows[0].best or rows[0].odds
        echo_json(answer.as_json() if answer and not axes else {"rows": [row.as_json() for row in rows]})
    elif format == "csv":
        show_csv(rows)
    else:
        _show(query, title, axes, rows)
    if any(isinstance(row.fault, TooLarge) for row in rows):
        click.get_current_context().exit(EXIT_USAGE)


def _swept(query: Query, axes: list[sweeps.Axis], best: str | None, seconds: float | None) -> list[sweeps.SweepRow]:
    rows = []
    with progress_bar(prod(len(axis.values) for axis in axes), "Counting") as progress:
        for row in sweeps.sweep(query, axes, best, seconds):
            rows.append(row)
            progress(len(rows))
    if rows[0].fault and not any(row.odds for row in rows):
        raise rows[0].fault
    return rows


def _show(query: Query, title: str, axes: list[sweeps.Axis], rows: list[sweeps.SweepRow]) -> None:
    if rows[0].best and not axes:
        show_best(rows[0].best)
    echo(f"{title}\n")
    if axes:
        show_sweep(axes, rows)
    elif rows[0].odds:
        show_odds(rows[0].odds)
        if query.subject.line and query.subject.of in (None, SUCCESS) and rows[0].odds.chance_of(True) == 1:
            show_note("This line always counts as a success. To count what it does, add `--of` and an expression.")
    if averaged := list(dict.fromkeys(f"`{row.settings['mode']}`" for row in rows if row.all_deals)):
        show_note(f"{deal_note(averaged)} `--seed` or `deal` picks one.")
        if any(row.all_deals and row.game and row.game.rules.setup.deal for row in rows):
            show_note("Those whom `deal` names keep that hand.")
    for note in dict.fromkeys(opening_note(query, row.game) for row in rows if row.game and not row.all_deals):
        if note:
            show_note(note)
