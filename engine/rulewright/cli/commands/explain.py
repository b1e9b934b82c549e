"""The `explain` command."""

from __future__ import annotations

from itertools import groupby

import click

from rulewright.checking.codes import codes
from rulewright.cli.output import echo
from rulewright.diagnostics import UsageError, did_you_mean


@click.command("explain")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Say what a code from `check` means, with a wrong and a right example.

    With no CODE, list them all.
    """
    if code is None:
        for topic, listed in groupby(codes().values(), lambda each: each.topic):
            echo("\n".join([topic, *(f"  {each.id:<20} {each.summary}" for each in listed), ""]))
        return
    # It may be pasted with what stands around it, as `error[unknown-name]:`.
    id = code.rpartition("[")[2].strip("]: ").lower().replace("_", "-")
    if id not in codes():
        help = did_you_mean(id, codes(), "`rulewright explain` lists them")
        raise UsageError(f"there is no code called `{code}`; {help}")
    echo(codes()[id].as_text().rstrip())
