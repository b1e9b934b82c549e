"""The `install` command."""

from __future__ import annotations

import click

from rulewright.cli.output import echo


@click.command("install")
@click.argument("path", default=".")
@click.option("--update", is_flag=True, help="Fetch what each `ref` or zip holds now, and show how the rules change.")
def command(path: str, update: bool) -> None:
    """Fetch the packs that a campaign or a pack takes from git repositories and zips.

    It writes `rulewright.lock` beside PATH, with each commit and a hash of its files. Once there is a lock, it fetches
    exactly what the lock says. No other command fetches anything.
    """
    # `--help` loads every command, and dulwich is slow to import.
    from rulewright.installing.installer import InstallError, install

    try:
        install(path, update, echo)
    except InstallError as error:
        echo(str(error), err=True)
        raise SystemExit(1) from None
