from __future__ import annotations

import click

from rulewright.checking.checker import check
from rulewright.cli.common import FINDINGS, counted, echo, echo_json, format_option


@click.command("check")
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option()
def command(paths: tuple[str, ...], strict: bool, format: str) -> None:
    """Find every mistake in packs, campaigns and scenarios."""
    found = check(paths or (".",))
    errors = sum(each.severity == "error" for each in found)
    if format == "json":
        echo_json({"diagnostics": [each.as_json() for each in found]})
    else:
        for each in found:
            echo(f"{each}\n")
        echo(
            f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}." if found else "No mistakes found."
        )
    raise SystemExit(FINDINGS if errors or (strict and found) else 0)
