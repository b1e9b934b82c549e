"""Decides what the book of one game leaves out as unused, and reads the order of chapters that its author asks for."""

from __future__ import annotations

import re

from rulewright.diagnostics import Report, did_you_mean
from rulewright.lang.text import translatable
from rulewright.lang.vocabulary import Entry, fold
from rulewright.packs.loader import CORE
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules

# The engine's own chapters, by id. Each kind has one more, whose id is its section.
TITLES = {
    "rules": translatable("Rules"),
    "modes": translatable("The Mode"),
    "options": translatable("Options"),
    "creation": translatable("Making a Character"),
    "stats": translatable("Stats"),
    "shared": translatable("Shared by the Table"),
    "actions": translatable("Actions"),
    "gm-actions": translatable("The GM’s Actions"),
    "conditions": translatable("Conditions"),
    "tags": translatable("Tags"),
    "tables": translatable("Random Tables"),
    "rulings": translatable("Further Rulings"),
    "characters": translatable("Player Characters"),
    "others": translatable("Other Characters"),
    "encounters": translatable("Encounters"),
    "tactics": translatable("Tactics"),
}
_OF_FIGHTS = re.compile(
    r"\b(?:fights?|initiative|opponents|allies|encounters|tactics?|rounds|turns?|\w+_(?:fight|turn)|(?:fight|turn|round)_"
    r"(?:start|end)\w*)\b",
    re.IGNORECASE,
)


def header_of(rules: Rules) -> Node:
    """Returns the header of the campaign or the pack whose book this is."""
    return rules.setup.header or rules.setup.packs[0].header


def chapter_order(rules: Rules, report: Report) -> list[str]:
    """Returns the ids of the chapters that the header puts first. It may name each by its id or by its title."""
    titles = TITLES | {id: each.name for id, each in rules.entries("kinds").items()}
    ids = {_folded(title): id for id, title in titles.items()} | {_folded(id): id for id in titles}
    listed, found = header_of(rules).under("book").get("chapters"), []
    for node in listed.items if listed else ():
        if id := ids.get(_folded(node.text)):
            found.append(id)
        else:
            help = did_you_mean(node.text, titles, f"use one of: {', '.join(titles)}")
            report.warn("unknown-chapter", node.span, f"the book has no chapter called `{node.text}`", help)
    return found


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def unused_entries(rules: Rules) -> set[Entry]:
    """Returns `core`'s entries about fights, if nothing else in the game speaks of fights, turns or rounds."""
    sources = [file.source for pack in rules.choice.packs if pack.id != CORE for file in pack.files]
    sources += [root.source for _, root in rules.setup.overlays]
    passage = rules.entries("rules").get("fights")
    if not sources or not passage or passage.pack != CORE or any(_OF_FIGHTS.search(each.text) for each in sources):
        return set()
    return {entry for entry in rules.names.all_entries() if entry.node.source is passage.node.source}
