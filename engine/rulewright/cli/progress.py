"""Shows how far a long job has come, on standard error."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from rulewright.cli.output import echo
from rulewright.diagnostics.wording import one_line
from rulewright.packs.loader import Loader

DELAY = 0.3  # seconds before anything is shown
_QUIET_SECONDS = 10  # between two lines of progress, where there is no terminal


def is_terminal(stream: Any) -> bool:
    return bool(stream.isatty()) and os.environ.get("TERM") != "dumb"


def loader_with_progress() -> Loader:
    """Returns a loader that counts its long jobs on one line of standard error, which is wiped afterwards."""
    loader, due = Loader(), time.monotonic() + DELAY

    def track_progress(job: str, items: Sequence[Any]) -> Iterator[Any]:
        nonlocal due
        shown = False
        for done, item in enumerate(items):
            if (now := time.monotonic()) > due:
                click.echo(f"\r{one_line(job)[:40]}: {done:,} of {len(items):,}\x1b[K", nl=False, err=True)
                due, shown = now + 0.1, True
            yield item
        if shown:
            click.echo("\r\x1b[K", nl=False, err=True)

    if is_terminal(sys.stderr):
        loader.track_progress = track_progress
    return loader


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Callable[[int], None]]:
    """Shows a progress bar, and yields a function to call with how much is done.

    Without a terminal, long work prints a line now and then.
    """
    if not sys.stderr.isatty():
        due = time.monotonic() + _QUIET_SECONDS

        def report(done: int) -> None:
            nonlocal due
            if time.monotonic() > due and done < total:
                due = time.monotonic() + _QUIET_SECONDS
                echo(f"{label}: {done:,} of {total:,}", err=True)

        yield report
        return
    from rich.console import Console
    from rich.progress import Progress

    # No thread of its own, since workers may be forked while it shows.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)
