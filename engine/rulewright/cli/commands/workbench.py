"""The `workbench` command."""

from __future__ import annotations

import click

from rulewright.cli.common import need_extra
from rulewright.cli.output import echo

_PORT = 8643


@click.command("workbench")
@click.argument("pack")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=f"The port. {_PORT}, or any free one.")
def command(pack: str, port: int | None) -> None:
    """Open the studio on a pack's folder.

    Add and change entries through forms, try them, count their odds, and see their cards.
    Every change is saved to the pack's files, and the page follows what you save in another editor.
    Only this machine can reach it, and only by the link that it prints.
    """
    need_extra("web", "starlette", "uvicorn", "ifaddr")
    from rulewright.web.serving import Listener
    from rulewright.web.studio.project import find_pack
    from rulewright.web.studio.server import STUDIO_POLICY, StudioServer

    studio = StudioServer(find_pack(pack))
    listener = Listener(port=_PORT if port is None else port, or_any=port is None)
    echo(f"The studio for {pack} is at\n\n  {listener.url}/{studio.token}/\n\nCtrl-C stops it.")
    listener.run(studio, STUDIO_POLICY)
