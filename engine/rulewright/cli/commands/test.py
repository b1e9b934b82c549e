from __future__ import annotations

import textwrap

import click

from rulewright.cli.common import FINDINGS, echo, echo_json, format_option
from rulewright.scenarios.suite import run_all


@click.command("test")
@click.argument("paths", nargs=-1, metavar="PATH...")
@format_option()
@click.pass_context
def command(ctx: click.Context, paths: tuple[str, ...], format: str) -> None:
    """Play the scenarios of packs and campaigns."""
    ctx.meta["unloaded"] = {"passed": 0, "failed": 0, "scenarios": []}
    results = run_all(paths or (".",))
    if format == "json":
        echo_json(results.as_json())
    else:
        for verdict in results.verdicts:
            if not verdict.ok:
                echo(f"FAILED {verdict.id}\n{textwrap.indent(verdict.message, '  ')}\n")
        echo(f"{results.passed} passed, {results.failed} failed.")
    raise SystemExit(FINDINGS if results.failed else 0)
