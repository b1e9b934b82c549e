"""The flags that several commands share, their exit codes, and the check for an extra."""

from __future__ import annotations

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import click

from rulewright.diagnostics import UsageError
from rulewright.diagnostics.wording import SINGLE_QUOTES

EXIT_FINDINGS = 1
EXIT_USAGE = 2
F = TypeVar("F", bound=Callable[..., Any])


def format_option(*more: str) -> Callable[[F], F]:
    def remember(ctx: click.Context, param: click.Parameter, value: str) -> str:
        ctx.meta["format"] = value
        return value

    choices = click.Choice(["text", "json", *more], case_sensitive=False)
    return click.option("--format", "format", type=choices, default="text", callback=remember, help="How to print it.")


def _options(ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    for setting in settings:
        if setting.startswith("'"):
            raise click.BadParameter(f"in `{setting}`, {SINGLE_QUOTES}")
        if "=" not in setting:
            raise click.BadParameter(f"`{setting}` has no value; write OPTION=VALUE")
    return {setting.partition("=")[0].strip().lower(): setting.partition("=")[2].strip() for setting in settings}


set_option = click.option(
    "--set", "options", multiple=True, metavar="OPTION=VALUE", callback=_options, help="Set an option."
)
seed_option = click.option("--seed", type=int, metavar="N", help="The number from which all chance comes.")


def game_options(command: F) -> F:
    """Adds `--seed`, `--mode` and `--set` to a command, as the arguments `seed`, `mode` and `options`."""
    for option in (
        set_option,
        click.option("--mode", metavar="ID", help="The resolution mode, in place of the campaign's."),
        seed_option,
    ):
        command = option(command)
    return command


def table_options(command: F) -> F:
    """Adds `--save` and `--chance` to a command, beside the flags of `game_options`."""
    chance = "With `typed`, the table rolls real dice and draws real cards, and is asked for them."
    save = "Keep the game in this file after every action, or resume it. `play` and `serve` share it."
    for option in (
        click.option("--chance", type=click.Choice(["seeded", "typed"], case_sensitive=False), help=chance),
        click.option("--save", type=click.Path(path_type=Path, readable=False), metavar="FILE", help=save),
    ):
        command = option(command)
    return game_options(command)


def need_extra(extra: str, *modules: str) -> None:
    if not all(find_spec(module) for module in modules):
        raise UsageError(
            f"this needs the `{extra}` extra; in rulewright's source folder, run: pip install '.[{extra}]'"
        )
