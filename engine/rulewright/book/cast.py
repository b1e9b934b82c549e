"""Gives an entry to whoever is in play, so that those who were made in play print as the written ones do."""

from __future__ import annotations

from dataclasses import replace

from rulewright.book.ordering import in_order
from rulewright.diagnostics import Source
from rulewright.game.view import View
from rulewright.lang.vocabulary import GM, Entry
from rulewright.packs.nodes import Node

MADE_IN_PLAY = "<play>"


def entries_now(seen: View, section: str) -> list[Entry]:
    """Returns a live kind's templates and all who are in play, with those who were made in play last.

    Whoever has left the game is left out.
    """
    written, in_play = seen.rules.entries(section), seen.in_play(section)
    ids = [each.id for each in in_order(seen.rules, section)] + [id for id in in_play if id not in written]
    return [
        entry_now(seen, section, id) if id in in_play else written[id]
        for id in ids
        if id in in_play or written[id].setting("template")
    ]


def printed_entries(seen: View, section: str) -> list[Entry]:
    """Returns a section's entries in order. For characters, they are those of the game as it now stands."""
    return entries_now(seen, section) if section == "characters" else in_order(seen.rules, section)


def entry_now(seen: View, section: str, id: str) -> Entry:
    """Returns the entry of something in play, under its present name. A copy has the texts of its model."""
    written = seen.rules.entries(section)
    entry = written.get(id) or written.get(seen.model_of(id))
    if entry is None or (entry.id != id and not seen.shows_entry(entry)):
        entry = Entry(section, id, MADE_IN_PLAY, Node(Source(MADE_IN_PLAY, ""), 0, 0, {}, ""), "")
    keys = {key: node for key, node in entry.node.mapping.items() if key != "template"}
    played_by = {"npc": seen.seat_of(id) == GM} if section == "characters" else {}
    return replace(entry, id=id, name=seen.name(id), node=entry.node.with_value(keys), values=entry.values | played_by)
