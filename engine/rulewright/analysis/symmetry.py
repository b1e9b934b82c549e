"""Items of a pile that no script tells apart. Drawing any of them is one path, and not one for each.

A draw starts by ignoring every field, and leaves a mark in the state for each field in which the items of its group
differ. If a script later reads that field of any item, the draws that left marks learn to mind it, and the count starts
again. So a field that only a rare branch reads splits only the draws of that branch.

The same goes for an item's id, which comparisons, texts and questions report as they run. `item_uses` finds whether
anything else could tell items apart, and then none of that kind are merged.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any

from rulewright.analysis.budget import RestartCount
from rulewright.analysis.distributions import Distribution
from rulewright.analysis.item_uses import ItemUses, uses_of
from rulewright.analysis.sandbox import AnalysisRun
from rulewright.analysis.snapshots import ScriptSnapshot
from rulewright.game.world.state import Key, scratch_key
from rulewright.lang.script import Script
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import IDENTITY, Field, Kind

# Where a draw is made: the innermost scripts that are running.
Site = tuple[Any, ...]
_SITE_DEPTH = 3
# What this many sites need, most will, and each new start costs.
_MANY_SITES = 4
Ends = dict[tuple[ScriptSnapshot, Hashable], Fraction]


def _words_in(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, tuple | frozenset):
            yield from _words_in(value)


class PileSymmetry:
    """Groups the items of a pile that no script tells apart.

    `words` are those of the lines that will be played, and `asked` is the expression whose odds are wanted.
    """

    def __init__(self, run: AnalysisRun, words: Collection[str], asked: Script | None) -> None:
        self.run, self.names = run, run.names
        self.words, self.asked = words, asked
        self._uses: dict[str, ItemUses] = {}
        self._signatures: dict[str, dict[str, Hashable]] = {}
        # For each kind that has been drawn, the fields that some draw ignores, each with the sites that mind it.
        self._ignored: dict[str, dict[str, set[Site]]] = {}
        self._distributions: dict[Hashable, Distribution] = {}

    def draws(self, pile: Field, items: tuple[Any, ...]) -> Distribution:
        """Gives the distribution of one draw.

        Each value is an item that stands in for a group, with the fields in which that group differs.
        """
        type, site = pile.type.item, self._site()
        if (distribution := self._distributions.get((pile, site, items))) is None:
            groups = [(each, self._differences(type.name, each)) for each in self._groups(type, site, items)]
            # A new start should come before much is counted. So first is a group that differs in what another site
            # minds, and then the rarest, since it may lead to a rule of its own.
            suspect = {field for field, sites in self._ignored.get(type.name, {}).items() if sites}
            groups.sort(key=lambda pair: (suspect.isdisjoint(pair[1]), len(pair[0])))
            values = tuple((group[0], differences) for group, differences in groups)
            distribution = self._distributions[pile, site, items] = Distribution(
                values, tuple(len(group) for group, _ in groups), len(items)
            )
        return distribution

    def drew(self, singular: str, differences: tuple[str, ...]) -> None:
        """Marks in the state that a draw has ignored the fields in which its group differs."""
        run = self.run
        for field in differences:
            key = scratch_key(f"{singular}.{field}")
            mark = field == IDENTITY or run.world.stored.get(key, frozenset()) | {self._site()}
            run.world.journal.put(key, mark)

    def reads(self, singular: str, field: str) -> None:
        """Starts the count again if a script reads a field that a draw on this path has ignored."""
        # It looks even before the first draw, since a part that is remembered may come after one elsewhere.
        ignored = self._ignored.get(singular)
        if field == IDENTITY:
            if self.run.world.stored.get(scratch_key(f"{singular}.{field}")):
                self._uses[singular].by_id = True
                self._restart()
        elif (ignored is None or field in ignored) and (
            sites := self.run.world.stored.get(scratch_key(f"{singular}.{field}"))
        ):
            assert ignored
            # A script that reads what it draws does so whoever has called it.
            reader = self.run.stack[-1]
            ignored[field] |= {site[site.index(reader) :] if reader in site else site for site in sites}
            if len(ignored[field]) >= _MANY_SITES:
                del ignored[field]
            self._restart()

    def without_idle_marks(self, chances: Ends, read: Mapping[Key, Any]) -> Ends:
        """Takes a part's marks from each of its ends in which nothing that it drew is left, and merges those.

        `read` holds the values at the start of all that the part read or wrote. An item may have replaced itself there.
        """
        merged: Ends = {}
        held = {key: words for key, value in read.items() if (words := set(_words_in(value)))}
        marks = {
            singular: {
                scratch_key(f"{singular}.{field}") for field in (IDENTITY, *self.names.singulars[singular].fields)
            }
            for singular in self._signatures
        }
        for (end, fault), chance in chances.items():
            changed = {key for key, _ in end.changes}
            left = set(_words_in((end, fault))).union(*[words for key, words in held.items() if key not in changed])
            idle = {key for kind, ids in self._signatures.items() if left.isdisjoint(ids) for key in marks[kind]}
            bare = end._replace(changes=frozenset([change for change in end.changes if change[0] not in idle])), fault
            merged[bare] = merged[bare] + chance if bare in merged else chance
        return merged

    def put_in_words(self, type: Type) -> None:
        for singular in type.kinds:
            self.reads(singular, IDENTITY)

    def _site(self) -> Site:
        return tuple(self.run.stack[-_SITE_DEPTH:])

    def _restart(self) -> None:
        self._distributions.clear()
        raise RestartCount

    def _groups(self, type: Type, site: Site, items: tuple[Any, ...]) -> list[list[Any]]:
        kind = self.names.singulars[type.name] if type.form == Form.ENTRY else None
        if kind and type.name not in self._uses:
            self._uses[type.name] = uses_of(kind, self.names, self.asked)
        if kind is None or self._uses[type.name].by_id:
            return [[item] * count for item, count in Counter(items).items()]
        read = [id for id in kind.fields if (kind.singular, id) in self.names.fields_read]
        if type.name not in self._signatures:
            self._signatures[type.name] = self._signatures_of(kind, read)
            self._ignored[type.name] = {id: set() for id in read}
        signatures, ignored, groups = self._signatures[type.name], self._ignored[type.name], dict[Hashable, list[Any]]()
        suffixes = [site[at:] for at in range(len(site))]
        minded = [id for id in read if id not in ignored or not ignored[id].isdisjoint(suffixes)]
        for item, count in Counter(items).items():
            values = kind.entries[item].values
            groups.setdefault((signatures[item], count, *[values[id] for id in minded]), []).extend([item] * count)
        return list(groups.values())

    def _differences(self, singular: str, group: list[Any]) -> tuple[str, ...]:
        if group[0] == group[-1]:
            return ()
        entries = self.names.singulars[singular].entries
        fields = [id for id in self._ignored[singular] if len({entries[item].values[id] for item in group}) > 1]
        return (IDENTITY, *fields)

    def _signatures_of(self, kind: Kind, read: list[str]) -> dict[str, Hashable]:
        """Gives what sets an entry apart on every path."""
        uses = self._uses[kind.singular]
        named = uses.named | {kind.find(word) for word in self.words}
        signatures: dict[str, Hashable] = {
            id: id
            if id in named or entry.scripts or entry.setting("gm_only")
            else tuple(entry.values[field] for field in read if uses.by_order)
            for id, entry in kind.entries.items()
        }
        if not uses.by_order:
            return signatures
        # A pile is sorted. Where a script goes by that order, only neighbours can stand in for one another.
        return {id: number for number, (_, ids) in enumerate(groupby(sorted(signatures), signatures.get)) for id in ids}
