"""The `new` command."""

from __future__ import annotations

from pathlib import Path

import click

from rulewright.authoring.starters import CAMPAIGN, PACK, SCHEMA, WORKFLOW, write_starter
from rulewright.cli.output import echo, show_list
from rulewright.diagnostics.shell import shell_command

_PURPOSES = {
    PACK: "your rules, with a scenario that tests them",
    CAMPAIGN: "the characters, and the packs that they play by",
    WORKFLOW: "checks and tests each change, on GitHub",
    SCHEMA: "tells an editor which keys there are",
}


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--requires", multiple=True, metavar="PACK", help="A pack to build on: a built-in id, or a path.")
@click.option("--kind", metavar="KIND", help="campaign, game, mode, condition, action, or a kind that PACK declares.")
def command(folder: Path, requires: tuple[str, ...], kind: str | None) -> None:
    """Write a commented starter, with a scenario that passes, an editor's schema and a CI workflow.

    With no --kind, it starts what people most often add to PACK. With no --requires, it builds on the built-in pack
    that has the KIND. `--kind game` starts a whole game from nothing. No file is ever overwritten.
    """
    starter = write_starter(folder, requires, kind)
    echo(f"Wrote a starter in {folder}:")
    show_list([(name, _PURPOSES[name]) for name in starter.files])
    echo(f"\nOpen {folder / next(iter(starter.files))} in any text editor, and make it yours. Then type:")
    if folder != Path():
        echo(f"  cd {shell_command(f'./{folder}' if str(folder).startswith('-') else folder)}")
    echo("  rulewright check\n  rulewright test")
    echo(f"  rulewright play {CAMPAIGN}\nand, in the game: {starter.line}")
