"""The `check` command."""

from __future__ import annotations

import gc
import os
import sys
from functools import partial

import click

from rulewright.checking.checker import check
from rulewright.checking.ci_formats import annotation, sarif
from rulewright.cli import progress
from rulewright.cli.common import EXIT_FINDINGS, format_option
from rulewright.cli.output import echo, echo_json, pluralize
from rulewright.diagnostics import Diagnostic

_COLOURS = {"error": "red", "warning": "yellow", "frame": "blue", "message": None}
_OBJECTS_OF_A_HUGE_PACK = 4_000_000


@click.command("check")
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option("github", "sarif")
def command(paths: tuple[str, ...], strict: bool, format: str) -> None:
    """Find every mistake in packs, campaigns and scenarios.

    A folder that is no pack is searched; with no PATH, this folder is. It exits with 1 if there is an error.
    `# allow: CODE` silences a warning on its line or the next.
    """
    # A pack stays alive while it is checked, so collecting garbage only costs time. Each scenario does leave some.
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_OF_A_HUGE_PACK)
    click.get_current_context().call_on_close(partial(_restore_threshold, usual))
    found = check(paths or (".",), progress.loader_with_progress(), partial(gc.set_threshold, *usual))
    if format == "json":
        echo_json({"diagnostics": [each.as_json() for each in found]})
    elif format == "sarif":
        echo_json(sarif(found))
    else:
        for each in found:
            click.echo(annotation(each) if format == "github" else each.render(_paint) + "\n")
        echo(_summary(found))
    raise SystemExit(EXIT_FINDINGS if any(strict or each.severity == "error" for each in found) else 0)


def _restore_threshold(usual: tuple[int, int, int]) -> None:
    # This counts all objects as old, or else the lower threshold would set off a collection just before the exit.
    gc.freeze()
    gc.unfreeze()
    gc.set_threshold(*usual)


def _paint(part: str, text: str) -> str:
    coloured = progress.is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    return click.style(text, fg=_COLOURS[part], bold=True) if coloured else text


def _summary(found: list[Diagnostic]) -> str:
    if not found:
        return "No mistakes found."
    errors = sum(each.severity == "error" for each in found)
    counts = f"{pluralize(errors, 'error')}, {pluralize(len(found) - errors, 'warning')}."
    return f"{counts}\nFor a wrong and a right example, run: rulewright explain {found[0].code}"
