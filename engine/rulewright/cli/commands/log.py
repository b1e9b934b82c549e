"""The `log` command."""

from __future__ import annotations

from pathlib import Path

import click

from rulewright.cli.languages import chosen_language, language_option
from rulewright.cli.output import echo
from rulewright.diagnostics import PackError, UsageError
from rulewright.lang.vocabulary import GM
from rulewright.packs.translations import SOURCE_TEXT, Translator, translator_for
from rulewright.saves.exports import GameExport
from rulewright.saves.loading import load
from rulewright.saves.save_copy import SaveCopy
from rulewright.saves.session import campaign_of


@click.command("log")
@click.argument("save", type=click.Path(path_type=Path))
@click.option("--as", "who", metavar="WHO", help="Only what this player saw. The GM, if left out.")
@click.option(
    "--format",
    type=click.Choice(["markdown", "yaml"], case_sensitive=False),
    default="markdown",
    help="`markdown` is the log. `yaml` is the whole save, with every secret.",
)
@language_option
def command(save: Path, who: str | None, format: str, language: str | None) -> None:
    """Print a save's log as Markdown, or the whole save as YAML.

    It never changes the save, and needs the campaign only to find its translations.
    """
    if who and format == "yaml":
        raise click.UsageError("the YAML is the whole save, with every secret, so it cannot be given `--as`")
    file = SaveCopy.of(save)
    export = GameExport.of_save(file)
    if format == "yaml":
        text = export.yaml()
    else:
        text = export.markdown(export.seat_called(who or GM), _translator(file, language))
    echo(text.removesuffix("\n"))


def _translator(file: SaveCopy, language: str | None) -> Translator:
    """Returns the translator of the save's campaign. With no language asked for, the campaign may well be gone."""
    try:
        rules = load(campaign_of(file), file.summary()["swaps"], None, None, file.world()).rules
    except (PackError, UsageError):
        if language:
            raise
        return SOURCE_TEXT
    return translator_for(rules, chosen_language(rules, language))
