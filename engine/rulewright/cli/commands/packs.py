"""The `packs` command."""

from __future__ import annotations

import shutil
import textwrap
from typing import Any

import click

from rulewright.authoring.catalogue import catalogue
from rulewright.cli.common import format_option
from rulewright.cli.output import echo, echo_json

_WIDEST = 100


@click.command("packs")
@format_option()
def command(format: str) -> None:
    """List the bundled games, and the built-in packs with their modes and options."""
    found = catalogue()
    if format == "json":
        return echo_json(found)
    echo("Games. Start one with: rulewright play NAME\n")
    for game in found["games"]:
        echo(f"  {game['id']}: {game['name']} ({', '.join(game['packs'])}, in the mode {game['mode']})")
    groups: dict[str, list[dict[str, Any]]] = {
        "Rulesets. List one under `packs:` in a campaign.": [],
        "Modes. Any ruleset plays in any of them: write `mode:` in a campaign, or add --mode ID.": [],
        "Other packs.": [],
    }
    rulesets, modes, others = groups.values()
    for pack in found["packs"]:
        (rulesets if pack["default_mode"] else modes if pack["modes"] else others).append(pack)
    for heading, packs in groups.items():
        echo(f"\n{heading}")
        for pack in packs:
            _show(pack)
    return echo("\nSet an option under `options:` in a campaign, or add --set OPTION=VALUE.")


def _show(pack: dict[str, Any]) -> None:
    echo(f"\n  {pack['id']} {pack['version']}: {pack['name']}")
    _wrapped(pack["text"].partition("\n")[0], 4)
    facts = {"requires": pack["requires"], "modes": pack["modes"], "default mode": [pack["default_mode"]]}
    for label, ids in facts.items():
        if any(ids):
            echo(f"    {label}: {', '.join(ids)}")
    for option in pack["options"]:
        default, *others = (str(value).lower() for value in option["values"])
        _wrapped(f"option {option['id']}: {', '.join([f'{default} (default)', *others])}", 4)
        _wrapped(option["text"], 6)


def _wrapped(text: str, indent: int) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for line in textwrap.wrap(text, max(20, width - indent)):
        echo(" " * indent + line)
