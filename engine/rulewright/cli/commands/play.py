from __future__ import annotations

import secrets
import sys

import click

from rulewright.cli.common import format_option, game_options
from rulewright.cli.piped import play_piped
from rulewright.game.game import new_game
from rulewright.packs import bundled
from rulewright.packs.setups import load_rules


@click.command("play")
@click.argument("campaign", required=False)
@game_options
@format_option()
def command(campaign: str | None, seed: int | None, mode: str | None, options: dict[str, str], format: str) -> None:
    """Play a campaign, or a bundled game by its name."""
    rules = load_rules(campaign or bundled.first_game(), mode, options)
    written = rules.setup.header and rules.setup.header.get("seed")
    seed = seed if seed is not None else written.value if written else secrets.randbits(48)
    play_piped(new_game(rules, seed), sys.stdin, format == "json")
