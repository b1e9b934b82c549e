from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any

import click

from rulewright.checking.checker import check
from rulewright.checking.formats import annotation, sarif
from rulewright.cli.common import FINDINGS, counted, echo, echo_json, format_option
from rulewright.diagnostics import Diagnostic
from rulewright.diagnostics.words import one_line
from rulewright.packs.shelf import Shelf

_COLOURS = {"error": "red", "warning": "yellow", "frame": "blue", "message": None}


@click.command("check")
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option("github", "sarif")
def command(paths: tuple[str, ...], strict: bool, format: str) -> None:
    """Find every mistake in packs, campaigns and scenarios.

    A folder that is no pack is searched; with no PATH, this folder is. It exits with 1 if there is an error.
    `# allow: CODE` silences a warning on its line or the next.
    """
    shelf = Shelf()
    if _is_terminal(sys.stderr):
        shelf.counting = _Progress().counting
    found = check(paths or (".",), shelf)
    if format == "json":
        echo_json({"diagnostics": [each.as_json() for each in found]})
    elif format == "sarif":
        echo_json(sarif(found))
    else:
        for each in found:
            click.echo(annotation(each) if format == "github" else each.render(_paint) + "\n")
        echo(_summary(found))
    raise SystemExit(FINDINGS if any(strict or each.severity == "error" for each in found) else 0)


def _is_terminal(stream: Any) -> bool:
    return bool(stream.isatty()) and os.environ.get("TERM") != "dumb"


def _paint(part: str, text: str) -> str:
    coloured = _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    return click.style(text, fg=_COLOURS[part], bold=True) if coloured else text


def _summary(found: list[Diagnostic]) -> str:
    if not found:
        return "No mistakes found."
    errors = sum(each.severity == "error" for each in found)
    counts = f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}."
    return f"{counts}\nFor a wrong and a right example, run: rulewright explain {found[0].code}"


class _Progress:
    """One line that counts, and is wiped afterwards. A short check ends before it shows."""

    def __init__(self) -> None:
        self.due = time.monotonic() + 0.3

    def counting(self, job: str, items: Sequence[Any]) -> Iterator[Any]:
        shown = False
        for done, item in enumerate(items):
            if (now := time.monotonic()) > self.due:
                click.echo(f"\r{one_line(job)[:40]}: {done:,} of {len(items):,}\x1b[K", nl=False, err=True)
                self.due, shown = now + 0.1, True
            yield item
        if shown:
            click.echo("\r\x1b[K", nl=False, err=True)
