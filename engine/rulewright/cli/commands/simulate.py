"""The `simulate` command."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import click

from rulewright.analysis.odds import percent
from rulewright.analysis.sampling import STRETCH
from rulewright.analysis.simulation import Estimate, sample, simulate
from rulewright.analysis.workers import processes
from rulewright.cli.common import format_option
from rulewright.cli.odds_output import show_histogram, show_remarks
from rulewright.cli.output import echo, echo_json, pluralize, show_note
from rulewright.cli.progress import progress_bar
from rulewright.cli.query_options import INTERRUPTED, jobs_option, opening_note, query_from, query_options, title_of


@click.command("simulate")
@query_options
@click.option(
    "--runs", type=click.IntRange(1), default=10_000, show_default=True, metavar="N", help="How many to play."
)
@jobs_option
@click.option(
    "--sample/--no-sample", "sampled", default=None, help="Print one run to read.  [default: for an encounter]"
)
@format_option()
def command(runs: int, jobs: int, sampled: bool | None, format: str, **asked: Any) -> None:
    """Estimate the odds of a line or an encounter by playing it many times.

    It takes the same questions as `odds`, and serves where those are too large to count. A seed gives the same counts
    whatever --jobs is. Ctrl-C stops early, and reports what has been run.
    """
    query = query_from(**asked)
    game = query.game()
    with processes(jobs) as executor, progress_bar(runs, "Playing") as progress:
        estimate = simulate(query, runs, executor, progress, game)
    if format == "json":
        echo_json(estimate.as_json() | ({"sample": sample(game, query)} if sampled else {}))
    else:
        if sampled or (sampled is None and query.subject.encounter):
            echo("One sample:\n" + "".join(f"  {line}\n" for line in sample(game, query)))
        echo(title_of(query, game))
        _show(estimate, runs)
        if note := opening_note(query, game):
            show_note(note)
    if estimate.interrupted:
        click.get_current_context().exit(INTERRUPTED)


def _show(estimate: Estimate, wanted: int) -> None:
    early = f" (interrupted before the {wanted:,} asked for)" if estimate.interrupted else ""
    echo(f"An estimate from {pluralize(estimate.runs, 'run')}{early}, with seed {estimate.seed}\n")
    if not estimate.runs:
        return
    shares = [(value, Fraction(count, estimate.runs)) for value, count in estimate.outcomes]
    intervals = [" to ".join(map(percent, estimate.interval(count))) for _, count in estimate.outcomes]
    show_histogram(shares, "of runs", "95% confidence", intervals)
    if estimate.mean:
        echo("Mean: {:.2f} ± {:.2f}".format(*estimate.mean))
    if estimate.stopped:
        fights = pluralize(estimate.stopped, "fight")
        show_note(f"Counted as draws: {fights} with no end in sight after {STRETCH} rounds or more.")
    show_remarks(estimate.guessed, estimate.lost_turns, estimate.refusals)
