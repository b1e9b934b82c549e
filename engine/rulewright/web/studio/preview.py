"""Answers the "Card and book" panel with the pages that `rulewright book` prints."""

from __future__ import annotations

from html.parser import HTMLParser
from typing import Any

from rulewright.book import html
from rulewright.book.blurbs import Describer
from rulewright.book.cards import card_of
from rulewright.book.printing import print_book
from rulewright.diagnostics import PackError
from rulewright.game.game import new_game
from rulewright.lang.vocabulary import Entry
from rulewright.web.studio.handler import Route
from rulewright.web.studio.project import LinkedRules, Project
from rulewright.web.studio.request import Json, StudioRequest

_VOID = ("br", "col", "hr", "img", "input", "meta", "wbr")


def card(project: Project, request: StudioRequest) -> Json:
    """Gives the card of the `selection`, as the players see it or as the `gm` does."""
    linked, entry = _selected(project, request)
    if entry is None:
        return {"stale": linked.stale, "empty": "Pick an entry, such as a spell, to see its card."}
    describer = Describer(new_game(linked.rules), request.get("gm", bool, False), on_paper=True)
    view = describer.view
    if not (view.shows_entry(entry) and view.shows_text(entry)):
        return {"stale": linked.stale, "empty": "The players cannot see this one. Tick “GM's copy” to see its card."}
    text = html.page("cards", entry.name, describer.translator, describer.pictures, cards=[card_of(describer, entry)])
    if errors := describer.report.errors:
        raise PackError(errors)
    return _page(text) | {"stale": linked.stale, "title": entry.name}


def book(project: Project, request: StudioRequest) -> Json:
    """Gives the book of the `selection`'s scope. `anchor` is where its entry is, if the book has it."""
    linked, entry = _selected(project, request)
    text = print_book(new_game(linked.rules), request.get("gm", bool, False))
    return _page(text) | {"stale": linked.stale, "title": linked.rules.name, "anchor": entry and entry.label}


def _selected(project: Project, request: StudioRequest) -> tuple[LinkedRules, Entry | None]:
    """Returns the rules of the `selection`, and its entry. It may be a file or a header, and then has none."""
    selection = StudioRequest(request.get("selection", dict))
    linked = project.linked(selection.get("scope", str, ""))
    return linked, linked.rules.entries(selection.get("section", str, "")).get(selection.get("id", str, ""))


def _page(text: str) -> Json:
    """Returns a page as the file to download, and as a tree to show, since the studio makes no HTML of strings."""
    tree = _MarkupReader()
    tree.feed(text)
    return {"html": text, "style": "".join(tree.found["style"][2:]), "body": tree.found["body"][2:]}


class _MarkupReader(HTMLParser):
    """Reads our own well-formed HTML into nodes of the form `[tag, attributes, *children]`."""

    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, list[Any]] = {}
        self._open: list[list[Any]] = [[]]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node = [tag, {name: value or "" for name, value in attrs}]
        self.found.setdefault(tag, node)
        self._open[-1].append(node)
        if tag not in _VOID:
            self._open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self._open[-1].append(data)


ROUTES: dict[str, Route] = {"card": card, "book": book}
