"""Prints text, JSON and aligned columns for the commands."""

from __future__ import annotations

import json
import shutil
import textwrap
from collections.abc import Collection, Sequence

import click

from rulewright.diagnostics import PackError, printable
from rulewright.diagnostics.wording import display_width


def echo(text: str = "", err: bool = False) -> None:
    """Prints text that may hold users' words."""
    click.echo(printable(text), err=err)


def echo_json(value: object) -> None:
    click.echo(json.dumps(value))


def pluralize(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def show_pack_error(error: PackError, ctx: click.Context) -> None:
    """Prints why the packs do not load. A command may put more keys for its JSON answer in `ctx.meta["unloaded"]`."""
    if ctx.meta.get("format") == "json":
        echo_json({**ctx.meta.get("unloaded", {}), "diagnostics": [each.as_json() for each in error.diagnostics]})
    echo(f"{error}\n\nThe packs do not load: {pluralize(len(error.diagnostics), 'error')}.", err=True)


def show_table(rows: Sequence[Sequence[str]], left: Collection[int] = (0,)) -> None:
    """Prints rows in aligned columns. The columns in `left` hold words, and the others numbers."""
    widths = [
        max(display_width(row[at]) for row in rows if at < len(row)) for at in range(max(map(len, rows), default=0))
    ]
    for row in rows:
        gaps = [" " * (width - display_width(cell)) for width, cell in zip(widths, row, strict=False)]
        cells = [cell + gaps[at] if at in left else gaps[at] + cell for at, cell in enumerate(row)]
        echo("  ".join(cells).rstrip())


def show_list(rows: Sequence[Sequence[str]]) -> None:
    """Prints rows of words in aligned columns, indented under a heading."""
    show_table([["", *row] for row in rows], range(1 + max(map(len, rows), default=0)))


def show_note(text: str) -> None:
    """Prints a remark, wrapped to the terminal's width."""
    columns = shutil.get_terminal_size((10_000, 0)).columns
    echo(textwrap.fill(text, columns, subsequent_indent="  ", break_on_hyphens=False))
