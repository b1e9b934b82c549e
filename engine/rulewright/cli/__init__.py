"""The command line. Each module in `commands` is one command, loaded only when it is called."""

from __future__ import annotations

import gc
import io
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from rulewright.cli import commands
from rulewright.cli.common import EXIT_USAGE
from rulewright.cli.output import show_pack_error
from rulewright.diagnostics import PackError, UsageError, did_you_mean, printable


class _Commands(click.Group):
    def _modules(self) -> dict[str, str]:
        return {module.name.rstrip("_"): module.name for module in pkgutil.iter_modules(commands.__path__)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        modules = self._modules()
        if cmd_name not in modules:
            ctx.fail(f"there is no command called `{cmd_name}`; {did_you_mean(cmd_name, modules, 'see --help')}")
        command: click.Command = import_module(f"{commands.__name__}.{modules[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PackError as error:
            show_pack_error(error, ctx)
            ctx.exit(1)
        except UsageError as error:
            click.echo(printable(f"error: {error}"), err=True)
            ctx.exit(EXIT_USAGE)


@click.group(cls=_Commands, name="rulewright", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulewright")
def group() -> None:
    """Play, test, count and print tabletop rules that are written as data."""


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace", newline=None)
    # Linking makes many objects that all stay alive, so frequent collections, and the last one at exit, find nothing.
    gc.set_threshold(500_000, 50)
    try:
        group(prog_name="rulewright")
    finally:
        gc.freeze()
