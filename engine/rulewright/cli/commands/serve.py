"""The `serve` command."""

from __future__ import annotations

import sys
from pathlib import Path

import click
from click.core import ParameterSource

from rulewright.cli.common import format_option, need_extra, table_options
from rulewright.cli.languages import chosen_language, language_option
from rulewright.cli.output import echo, echo_json, show_list
from rulewright.packs.translations import translator_for
from rulewright.saves.session import campaign_and_save, open_session

_USUAL_PORT = 8620


@click.command("serve")
@click.argument("campaign", required=False)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen. The default is this computer alone; 0.0.0.0 lets phones on your network join.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port; 0 is any free one. If left out, the one that the save last had, or else {_USUAL_PORT}.",
)
@click.option(
    "--public-url",
    metavar="URL",
    help="The address of a proxy or a tunnel that leads here, for playing online. The links then use it.",
)
@language_option
@table_options
@format_option()
@click.pass_context
def command(
    ctx: click.Context,
    campaign: str | None,
    save: Path | None,
    host: str,
    port: int | None,
    public_url: str | None,
    language: str | None,
    chance: str | None,
    seed: int | None,
    mode: str | None,
    options: dict[str, str],
    format: str,
) -> None:
    """Play in the browser, with a private link for the GM and for each player.

    CAMPAIGN is a file, or a bundled game by its name. The GM's page shows each link as a QR code.
    When the output is piped, or with --format json, the links are printed as one line of JSON.
    """
    need_extra("web", "starlette", "uvicorn", "websockets", "segno", "ifaddr")
    from rulewright.web.addresses import read_public_url
    from rulewright.web.serving import Listener
    from rulewright.web.table.app import table_app
    from rulewright.web.table.screens import Screens
    from rulewright.web.table.settings import TableSettings
    from rulewright.web.table.table import Table

    public = None if public_url is None else read_public_url(public_url)
    target, save = campaign_and_save(campaign, save)
    typed = None if chance is None else chance == "typed"
    with open_session(
        target, save, seed=seed, mode=mode, options=options, at_table=True, typed_chance=typed
    ) as session:
        language = translator_for(session.game.rules, chosen_language(session.game.rules, language)).language
        settings = TableSettings.of(session)
        wanted = (settings.port or _USUAL_PORT) if port is None else port
        # A proxy is set up for one port, so another would leave every link dead.
        listener = Listener(host, wanted, or_any=port is None and not public, public=public)
        if port is None and settings.port not in (0, listener.port):
            echo(f"Port {settings.port} is taken, so the links are not those of last time.", err=True)
        settings.port = listener.port
        table = Table(session, settings)
        table.on_new_gm_link = lambda path: echo(f"The GM's link is now {listener.url}{path}", err=True)
        links = {seat: listener.url + table.path_of(seat) for seat in table.seats}
        piped = not sys.stdout.isatty() and ctx.get_parameter_source("format") is ParameterSource.DEFAULT
        if format == "json" or piped:
            echo_json({"seats": links})
        else:
            _show_links(session.game.rules.name, links, save, listener.on_loopback)
            if public:
                echo(f"Have the proxy or tunnel pass {public} on to port {listener.port} of this computer.")
        listener.run(table_app(Screens(table, listener.url, listener.on_loopback, language), listener.urls))


def _show_links(title: str, links: dict[str, str], save: Path | None, on_loopback: bool) -> None:
    echo(f"{title} is on the table. Each link is private: whoever has it has that seat.\n")
    show_list(list(links.items()))
    echo("\nOpen the GM's link, and press Invite for each player's QR code.")
    if on_loopback:
        echo("The links work only on this computer. For phones on your network, add --host 0.0.0.0.")
    echo(f"Every action is saved in {save}." if save else "This game is not saved. To keep one, add --save FILE.")
    echo("Ctrl-C stops the table.")
