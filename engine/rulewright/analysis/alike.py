"""Items of a pile that no script can tell apart. Drawing any of them is one path, and not one for each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable
from itertools import groupby
from typing import Any

from rulewright.analysis.dice import Fork, fork_of
from rulewright.analysis.effort import StartAgain
from rulewright.lang.types import Type
from rulewright.lang.vocabulary import Field, Kind, Vocabulary


class Alike:
    """`words` are those of the lines that will be played, and `shown` is the type of the answer."""

    def __init__(self, names: Vocabulary, words: Collection[str], shown: Type) -> None:
        self.names = names
        self.words = words
        self.distinct = names.compared | _kinds_in(shown)
        self._looks: dict[str, dict[str, Hashable]] = {}
        self._forks: dict[tuple[Field, tuple[Any, ...]], Fork] = {}

    def draws(self, pile: Field, items: tuple[Any, ...]) -> Fork:
        if (fork := self._forks.get((pile, items))) is None:
            fork = self._forks[pile, items] = self._grouped(pile.type.item, items)
        return fork

    def put_in_words(self, type: Type) -> None:
        """A text gives away which item it was."""
        if told := (_kinds_in(type) & self._looks.keys()) - self.distinct:
            self.distinct = self.distinct | told
            self._forks.clear()
            raise StartAgain

    def _grouped(self, type: Type, items: tuple[Any, ...]) -> Fork:
        copies = Counter(items)
        kind = self.names.singulars[type.name] if type.form == "entry" else None
        if kind is None or kind.live or kind.makes_stats or not kind.declaration or type.name in self.distinct:
            return fork_of(copies)
        if type.name not in self._looks:
            self._looks[type.name] = self._looks_of(kind)
        looks, first, weights = self._looks[type.name], dict[Hashable, Any](), dict[Any, int]()
        for item, count in copies.items():
            stand_in = first.setdefault((looks[item], count), item)
            weights[stand_in] = weights.get(stand_in, 0) + count
        return fork_of(weights)

    def _looks_of(self, kind: Kind) -> dict[str, Hashable]:
        names = self.names
        read = [
            id
            for id, field in kind.fields.items()
            if (kind.singular, id) in names.fields_read or field.type.form == "range"
        ]
        named = {kind.find(word) for word in self.words}
        looks: dict[str, Hashable] = {
            id: id
            if id in named or (kind.section, id) in names.entries_named or entry.scripts or kind.held
            else tuple(entry.values[field] for field in read)
            for id, entry in kind.entries.items()
        }
        if kind.singular not in names.ordered:
            return looks
        # A pile is sorted. Where a script goes by that order, only neighbours can stand in for one another.
        return {id: number for number, (_, ids) in enumerate(groupby(sorted(looks), looks.get)) for id in ids}


def _kinds_in(type: Type) -> set[str]:
    return {type.name} if type.form == "entry" else {name for member in type.members for name in _kinds_in(member)}
