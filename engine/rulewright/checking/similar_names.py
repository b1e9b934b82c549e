"""Warns of likely typos in the names that nobody declares: tags and stacking groups."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rulewright.diagnostics import Report
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import fold
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules


def pack_rank(rules: Rules, node: Node) -> int:
    """Ranks a node by where it is written: higher in a pack that builds on others, and highest in a campaign."""
    ids = [pack.id for pack in rules.choice.packs]
    return ids.index(node.source.pack) if node.source.pack in ids else len(ids)


def check_tags(rules: Rules, report: Report) -> None:
    pairs = [pair for pair in _near_pairs(sorted(rules.names.tags)) if _is_typo(*sorted(map(_bare, pair), key=len))]
    if not pairs:
        return
    uses: dict[str, list[Node]] = defaultdict(list)
    for node in _tag_nodes(rules):
        uses[node.text].append(node)
    for pair in pairs:
        if all(uses[tag] for tag in pair):
            typo, meant = _typo_first(rules, pair, uses)
            message = f"the tag `{typo}` is nearly the same as `{meant}`, at {uses[meant][0].span}"
            report.warn("similar-tags", uses[typo][0].span, message, f"did you mean `{meant}`?")


def check_groups(rules: Rules, report: Report) -> None:
    """Warns of stacking groups that are nearly the same. A misspelt group is a new one, so its bonus stacks."""
    uses: dict[str, list[Node]] = defaultdict(list)
    stats = defaultdict(set)
    for kind in rules.names.kinds.values():
        for entry in kind.entries.values() if kind.has_modifiers else ():
            for stat, modifiers in entry.node.under("modifiers").items():
                for node in filter(None, (each.get("group") for each in modifiers.items)):
                    uses[node.text].append(node)
                    stats[node.text].add(stat)

    def is_typo(one: str, other: str) -> bool:
        short, long = sorted((_bare(one), _bare(other)), key=len)
        # A group with one member does nothing, so a slighter likeness to another group of its stat is enough.
        alone = min(len(uses[one]), len(uses[other])) == 1 and bool(stats[one] & stats[other])
        return _is_typo(short, long) or (alone and len(long) > 3 and short[:1] == long[:1] and (short + long).isalpha())

    for pair in _near_pairs(sorted(uses)):
        if is_typo(*pair):
            typo, meant = _typo_first(rules, pair, uses)
            message = f"the group `{typo}` is nearly the same as `{meant}`, at {uses[meant][0].span}, so the two stack"
            report.warn("similar-groups", uses[typo][0].span, message, f"did you mean `{meant}`?")


def _typo_first(rules: Rules, pair: tuple[str, str], uses: dict[str, list[Node]]) -> list[str]:
    """Orders two names. The typo is the one that came later, or else the rarer one."""

    def rank(name: str) -> tuple[int, int, int]:
        return -min(pack_rank(rules, node) for node in uses[name]), len(uses[name]), -uses[name][0].start

    return sorted(pair, key=rank)


def _bare(name: str) -> str:
    return fold(name).replace("_", "")


def _tag_nodes(rules: Rules) -> Iterator[Node]:
    for kind in rules.names.kinds.values():
        for id in (id for id, field in kind.fields.items() if Form.TAG in (field.type.form, field.type.item.form)):
            yield from (item for entry in kind.entries.values() if (node := entry.node.get(id)) for item in node.items)


def _near_pairs(names: list[str]) -> list[tuple[str, str]]:
    """Finds the pairs of names that become the same when at most one letter is left out of each."""
    groups = defaultdict(list)
    for name in names:
        bare = _bare(name[:40])
        for shorter in {bare, *(bare[:at] + bare[at + 1 :] for at in range(len(bare)))}:
            groups[shorter].append(name)
    return sorted({pair for group in groups.values() for pair in combinations(group[:20], 2)})


def _is_typo(short: str, long: str) -> bool:
    """Returns whether one word is likely a typo of the other.

    `cold` and `gold`, `light` and `flight`, and `level_1` and `level_2` are different words, not typos.
    """
    if short == long or (long == short + "s" and len(short) > 2):
        return True
    if len(short) < 4 or short[0] != long[0] or not (short + long).isalpha():
        return False
    if len(short) < len(long):
        return len(long) >= 6 or any(long[at] == long[at + 1] for at in range(len(long) - 1))
    return sorted(short) == sorted(long) or len(short) >= 7
