"""The `diff` command."""

from __future__ import annotations

import click

from rulewright.cli.common import EXIT_FINDINGS, format_option
from rulewright.cli.output import echo, echo_json, pluralize
from rulewright.packs.setups import load_rules
from rulewright.saves.differences import compare_versions


@click.command("diff")
@click.argument("old")
@click.argument("new")
@format_option()
def command(old: str, new: str, format: str) -> None:
    """Tell what is different between two versions of a pack or a campaign.

    It fails if an id has disappeared with neither `renamed_from` nor a new major version, since saved games and other
    packs may hold that id.
    """
    notes, differences = compare_versions(load_rules(old), load_rules(new))
    breaking = [each for each in differences if each.breaking]
    if format == "json":
        echo_json({"ok": not breaking, "notes": notes, "changes": [each.as_json() for each in differences]})
    else:
        echo("\n".join([*notes, *(each.text for each in differences)]) or "Nothing in the rules has changed.")
        if breaking:
            echo(f"\n{pluralize(len(breaking), 'id')} would disappear from under saved games and other packs:")
            echo("\n".join(f"  {each.section}.{each.id}" for each in breaking))
            echo(
                "Name each in the `renamed_from` of what replaces it, or raise the first number of the pack's version."
            )
    if breaking:
        raise click.exceptions.Exit(EXIT_FINDINGS)
