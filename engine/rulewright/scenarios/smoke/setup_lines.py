"""Writes the lines that make someone to use an entry, and something to use it on. The rules say which are legal."""

from __future__ import annotations

from collections import defaultdict
from random import Random
from typing import Any

from rulewright.game.answers.lines import quoted
from rulewright.game.answers.values import written
from rulewright.game.game import Game
from rulewright.lang.types import Form, ids_in
from rulewright.lang.vocabulary import GM, Entry, Field, Kind
from rulewright.packs.rules import Rules
from rulewright.scenarios.smoke.line_generator import Words, holds, sample_values

StatValues = dict[str, Any]


def make_line(kind: Kind, id: str, stats: StatValues) -> Words:
    return (GM, "make", kind.singular, id, *(f"{stat}={quoted(written(value))}" for stat, value in stats.items()))


def _settable(kind: Kind) -> list[Field]:
    return [each for each in kind.fields.values() if each.node and not each.derived and each.type.name != "pile"]


class SetupLines:
    """Picks the stats for `make_line`."""

    def __init__(self, rules: Rules) -> None:
        self.names = rules.names
        self.characters = rules.names.kinds["characters"]
        self.held_entry_stats = {stat.id: kind for stat, kind in rules.held_entry_stats["characters"]}
        # For each stat that lends, and each id, the held entries that list it: those are likelier to allow it.
        self.listing: dict[tuple[str, Any], list[str]] = defaultdict(list)
        for stat, kind in self.held_entry_stats.items():
            for entry in kind.entries.values():
                for value in entry.values.values():
                    for item in ids_in(value):
                        self.listing[stat, item].append(entry.id)

    def holders(self, entry: Entry) -> list[str]:
        """Returns the stats in which a character can have this entry."""
        type = self.names.kinds[entry.section].type
        return [stat.id for stat in _settable(self.characters) if holds(stat.type, type)]

    def user(self, game: Game, rng: Random, entry: Entry, variation: float) -> StatValues:
        """Returns the stats of a character who holds the entry, if one can."""
        stats = self.random_stats(game, rng, self.characters, variation)
        for stat, kind in self.held_entry_stats.items():
            if kind.entries and rng.random() < 0.8:
                listing = self.listing.get((stat, entry.id))
                stats[stat] = rng.choice(listing if listing and rng.random() < 0.7 else list(kind.entries))
        if holders := self.holders(entry):
            stats[rng.choice(holders)] = entry.id
        return stats

    def random_stats(self, game: Game, rng: Random, kind: Kind, variation: float) -> StatValues:
        """Picks random stats for an entry of a kind. `variation` is the chance that each differs from its default."""
        stats = {}
        for stat in _settable(kind):
            low, high = (bound if type(bound := stat.setting(key)) is int else None for key in ("min", "max"))
            # A stat that holds entries is likelier than a number to make some line legal.
            holds_entries = (stat.type.item if stat.type.form == Form.LIST else stat.type).form == Form.ENTRY
            if rng.random() < variation * (2 if holds_entries else 1) and (
                values := sample_values(game, stat.type, rng, low, high)
            ):
                stats[stat.id] = rng.choice(values)
        return stats
