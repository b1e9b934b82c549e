"""The `test` command."""

from __future__ import annotations

import textwrap
from contextlib import suppress

import click

from rulewright.cli.common import EXIT_FINDINGS, format_option
from rulewright.cli.output import echo, echo_json
from rulewright.cli.progress import loader_with_progress
from rulewright.diagnostics import PackError, Source, Span
from rulewright.scenarios.junit import JunitReport
from rulewright.scenarios.suite import SuiteResults, run_all


def _percent(ctx: click.Context, param: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    with suppress(ValueError):
        if 0 <= (percent := float(text.removesuffix("%"))) <= 100:
            return percent
    raise click.BadParameter("give a percentage from 0 to 100")


@click.command("test")
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option("--coverage", is_flag=True, help="List the entries, scripts and branches that no scenario reaches.")
@click.option("--fail-under", metavar="PERCENT", callback=_percent, help="Measure coverage, and fail below this.")
@click.option("--smoke", is_flag=True, help="Also play every entry and action in every mode, with made-up answers.")
@click.option("--seed", type=int, metavar="N", help="The number from which --smoke makes up its answers.")
@format_option("junit")
@click.pass_context
def command(
    ctx: click.Context,
    paths: tuple[str, ...],
    coverage: bool,
    fail_under: float | None,
    smoke: bool,
    seed: int | None,
    format: str,
) -> None:
    """Play the scenarios of packs and campaigns.

    A PATH is a pack, a campaign, a file of scenarios, or a folder to search for them. With none, it is this folder.
    """
    if seed is not None and not smoke:
        ctx.fail("--seed goes with --smoke; a scenario has a `seed:` of its own")
    ctx.meta["unloaded"] = {"passed": 0, "failed": 0, "scenarios": []}
    junit = JunitReport()
    try:
        results = run_all(
            paths or (".",),
            loader_with_progress(),
            coverage=coverage or fail_under is not None,
            smoke_seed=(seed or 0) if smoke else None,
        )
    except PackError as error:
        if format == "junit":
            for each in error.diagnostics:
                junit.add(f"{each.code} at line {each.line}", each.span, "error", str(each))
            echo(str(junit))
        raise
    shortfall = ""
    if results.coverage and fail_under is not None and results.coverage.is_under(fail_under):
        shortfall = f"Coverage is {results.coverage.percent:g}%, which is under {fail_under:g}%."
    if format == "json":
        echo_json(results.as_json())
    elif format == "junit":
        junit.add_results(results)
        if fail_under is not None:
            junit.add("fail_under", Span(Source("coverage", ""), 0, 0), "failure" * bool(shortfall), shortfall)
        echo(str(junit))
    else:
        _show(results)
    if shortfall:
        echo(shortfall, err=format != "text")
    raise SystemExit(EXIT_FINDINGS if results.failed or shortfall else 0)


def _show(results: SuiteResults) -> None:
    for verdict in results.verdicts:
        if not verdict.ok:
            echo(f"FAILED {verdict.id}\n{textwrap.indent(verdict.message, '  ')}\n")
    coverage = results.coverage
    for heading, lines in (("Not played", results.unplayed), ("No scenario reaches", coverage and coverage.gaps)):
        if lines:
            echo("\n  ".join([f"{heading}:", *map(str, lines)]) + "\n")
    unplayed = f", {len(results.unplayed)} not played in every mode" if results.unplayed else ""
    echo(f"{results.passed} passed, {results.failed} failed{unplayed}.")
    if coverage:
        echo(f"Scenarios reach {coverage.reached:,} of {coverage.total:,} scripts and branches: {coverage.percent:g}%.")
