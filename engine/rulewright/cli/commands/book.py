"""The `book` command."""

from __future__ import annotations

from pathlib import Path

import click

from rulewright.authoring.output_files import save
from rulewright.book import files
from rulewright.book.printing import print_book, print_cards, print_sheets
from rulewright.cli.common import game_options
from rulewright.cli.languages import chosen_language, language_option
from rulewright.cli.output import echo
from rulewright.diagnostics import Report, UsageError, printable
from rulewright.saves.snapshots import game_at


@click.command("book")
@click.argument("path")
@click.option("--out", required=True, metavar="FILE", help="The file to write: HTML, or Markdown if it ends in .md.")
@click.option("--gm", is_flag=True, help="Include the GM's secrets: notes, NPCs, encounters and all that is gm_only.")
@click.option("--cards", multiple=True, metavar="KIND", help="Write cards for this kind, and no book. May be repeated.")
@click.option("--own", is_flag=True, help="With --cards: leave out the built-in entries that nothing has changed.")
@click.option("--sheets", is_flag=True, help="Write character sheets, and no book. With no characters, a blank one.")
@language_option
@game_options
def command(
    path: str,
    out: str,
    gm: bool,
    cards: tuple[str, ...],
    own: bool,
    sheets: bool,
    language: str | None,
    seed: int | None,
    mode: str | None,
    options: dict[str, str],
) -> None:
    """Write the rulebook of a pack, a campaign or a save, or its cards or character sheets.

    The file stands alone, and prints on A4 or Letter. It is the players' copy unless --gm is given.
    It replaces an earlier book, and no other file.
    """
    form = files.form_of(Path(out))
    if own and not cards:
        raise UsageError("--own goes with --cards")
    if cards and sheets:
        raise UsageError("--cards and --sheets each write a file of their own; run the command once for each")
    if (cards or sheets) and form != "html":
        raise UsageError("cards and sheets are laid out for paper; end the name with .html")
    game = game_at(path, seed, mode, options)
    warnings, language = Report(), chosen_language(game.rules, language)
    if cards:
        kinds = [word for each in cards for word in each.split(",")]
        what, text = "cards", print_cards(game, kinds, gm, own, warnings, language)
    elif sheets:
        what, text = "character sheets", print_sheets(game, gm, language)
    else:
        what, text = "book", print_book(game, gm, form, warnings, language)
    files.refuse_to_replace_other_file(Path(out))
    save(Path(out), printable(text).encode())
    for warning in warnings:
        echo(f"{warning}\n", err=True)
    whose = "It holds the GM's secrets." if gm else "It is for the players; --gm adds the GM's secrets."
    echo(f"Wrote the {what} of {game.rules.name} to {out}. {whose}")
