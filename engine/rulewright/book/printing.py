"""Prints a book, cards or sheets, each as the whole text of a file.

Each raises PackError if a text cannot be filled in, since a book with a hole in it would mislead. What is only
left out, such as a picture, goes to `warnings`.
"""

from __future__ import annotations

from rulewright.book import html, markdown
from rulewright.book.blurbs import Describer
from rulewright.book.cards import cards
from rulewright.book.chapters import lay_out
from rulewright.book.sheets import sheets
from rulewright.diagnostics import PackError, Report
from rulewright.game.game import Game


def print_book(
    game: Game, gm: bool = False, form: str = "html", warnings: Report | None = None, language: str | None = None
) -> str:
    describer = Describer(game, gm, on_paper=form == "html", language=language)
    book, translator = lay_out(describer), describer.translator
    text = (
        html.page("book", book.title, translator, describer.pictures, book=book)
        if form == "html"
        else markdown.as_text(book, translator)
    )
    return _checked(describer, text, warnings)


def print_cards(
    game: Game,
    kinds: list[str],
    gm: bool = False,
    own: bool = False,
    warnings: Report | None = None,
    language: str | None = None,
) -> str:
    describer = Describer(game, gm, on_paper=True, language=language)
    translator = describer.translator
    title = translator.format("{game}: cards", game=game.rules.name)
    text = html.page("cards", title, translator, describer.pictures, cards=cards(describer, kinds, own))
    return _checked(describer, text, warnings)


def print_sheets(game: Game, gm: bool = False, language: str | None = None) -> str:
    describer = Describer(game, gm, language=language)
    translator, name = describer.translator, describer.translator.text(game.rules.name)
    title = translator.format("{game}: character sheets", game=name)
    return _checked(describer, html.page("sheets", title, translator, game=name, sheets=sheets(describer)))


def _checked(describer: Describer, text: str, warnings: Report | None = None) -> str:
    if errors := describer.report.errors:
        raise PackError(errors)
    if warnings is not None:
        warnings.extend(describer.report)
    return text
