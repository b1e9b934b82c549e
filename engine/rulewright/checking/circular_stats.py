"""Warns of stats that are worked out from one another, by formulas, modifiers, bounds or defaults."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from rulewright.checking.script_index import Callee, ScriptIndex, Site, sites_in
from rulewright.diagnostics import Report
from rulewright.lang.script import Script
from rulewright.lang.typed_tree import VARIES
from rulewright.lang.types import CHARACTER, Form
from rulewright.lang.vocabulary import Field, Kind

_MOST_CIRCLES = 20  # for one kind; each takes a search of the whole graph


class _Dependency(NamedTuple):
    """Why one stat needs another: `role` says which of its scripts, and `site` is where that script asks."""

    role: str
    site: Site


_Graph = dict[Field, dict[Field, _Dependency]]


def check_circles(index: ScriptIndex, report: Report) -> None:
    for kind in index.names.kinds.values():
        # A default is worked out only for a newcomer, who has no modifiers yet, so it has a graph of its own.
        for scripts in (_scripts_in_play(index, kind), _scripts_at_set_up(kind)):
            graph: _Graph = defaultdict(dict)
            for stat, role, script, owner in scripts:
                for needed, site in _reads(index, script, owner, for_all=role == "formula"):
                    graph[stat].setdefault(needed, _Dependency(role, site))
            _report_circles(index, graph, report)


def _scripts_at_set_up(kind: Kind) -> Iterator[tuple[Field, str, Script, str]]:
    for stat in kind.fields.values():
        yield from ((stat, key, stat.scripts[key], "self") for key in ("formula", "default") if key in stat.scripts)


def _scripts_in_play(index: ScriptIndex, kind: Kind) -> Iterator[tuple[Field, str, Script, str]]:
    """Yields each script that reading a stat may run, with its role and its name for the stat's owner."""
    if not kind.live:
        return
    for stat in kind.fields.values():
        keys = ("formula", "min", "max") if stat.derived or stat.modified else ()
        yield from ((stat, key, stat.scripts[key], "self") for key in keys if key in stat.scripts)
    holders = [stat for stat, _ in index.rules.held_entry_stats[kind.section] if stat.derived]
    lenders = [each for each in index.names.kinds.values() if each.has_modifiers]
    for entry in (entry for each in lenders for entry in each.entries.values()):
        for id, modifiers in entry.modifiers.items():
            if not (stat_modified := kind.fields.get(id)):
                continue
            for script in (script for each in modifiers for script in (each.amount, each.test) if script):
                yield stat_modified, "modifier", script, "bearer"
            # To find its modifiers, the engine first works out what its owner holds.
            for holder in holders if entry.section != "conditions" else ():
                yield stat_modified, f"modifiers from `{holder.id}`", holder.scripts["formula"], "self"


def _reads(index: ScriptIndex, script: Script, owner: str, for_all: bool) -> Iterator[tuple[Field, Site]]:
    """Yields the stats of `owner` that a script reads, itself or through its calls, each with its place in `script`.

    Someone else's stats seldom count, since `self.leader.rank + 1` ends with whoever has no leader. `for_all` says
    that the script runs for every character, unlike a modifier or a default, and so for any that it names too.
    """
    waiting: list[tuple[Script, str, Site | None]] = [(script, owner, None)]
    seen = {(script, owner)}
    for current, name, call in waiting:
        sites = list(sites_in(current))
        for site in sites:
            stats = index.stats_read(site) or _stats_gone_through(index, site, sites)
            if stats and (_is_owner(index, site.parts[0], name) or (for_all and _is_always_read(site.parts[0], sites))):
                yield from ((stat, call or site) for stat in stats)
            for callee in index.callees(site) or _formulas_under_base(index, site):
                for given, argument in callee.arguments.items():
                    if (callee.script, given) not in seen and _is_owner(index, argument, name):
                        seen.add((callee.script, given))
                        waiting.append((callee.script, given, call or site))


def _formulas_under_base(index: ScriptIndex, site: Site) -> list[Callee]:
    """Returns the formula that `base(who.stat)` runs, if the stat has one."""
    if index.function(site) != "base":
        return []
    argument = site.node.tree.parts[1]
    stats = index.fields(site.parts[0], (argument.parts[0] if argument.form == "named" else argument).word)
    return [Callee(stat.scripts["formula"], {"self": site.parts[0]}) for stat in stats if stat.derived]


def _has_no_branch(sites: list[Site]) -> bool:
    return not any(each.form in ("when", "choice", "where") or each.word in ("and", "or") for each in sites)


def _is_always_read(who: Site, sites: list[Site]) -> bool:
    """Returns whether a script reads of one character whoever asks, or of all, as `sum(characters, it.a)` does."""
    if not _has_no_branch(sites):
        return False
    lists = {each.text for each in sites if each.node.type.form == Form.LIST}
    return who.node.type == CHARACTER and (who.node.value is not VARIES or (who.text, lists) == ("it", {"characters"}))


def _stats_gone_through(index: ScriptIndex, site: Site, sites: list[Site]) -> list[Field]:
    """Returns the stats that `who[it]` reads, where `it` goes through a fixed list."""
    if site.form != "index" or site.parts[1].text != "it" or not _has_no_branch(sites):
        return []
    lists = [each.node.value for each in sites if each.node.type.form == Form.LIST]
    ids = lists[0] if len(lists) == 1 and lists[0] is not VARIES else ()
    return [stat for id in ids for stat in index.fields(site.parts[0], id)]


def _is_owner(index: ScriptIndex, site: Site, name: str) -> bool:
    if (name, site.form, site.word) == ("bearer", "field", "bearer") and site.node.parts:
        return index.is_given(site.parts[0], ["self"])
    return index.is_given(site, [name])


def _report_circles(index: ScriptIndex, graph: _Graph, report: Report) -> None:
    built_in = index.built_in_packs
    for _ in range(_MOST_CIRCLES):
        try:
            return TopologicalSorter(graph).prepare()
        except CycleError as error:
            steps = list(pairwise(reversed(error.args[1])))
        links = [(stat, needed, graph[stat].pop(needed)) for stat, needed in steps]
        # It is told from the link that its reader can best change, which is also the same in every graph.
        first = min(
            links,
            key=lambda link: (link[2].site.passage.source.pack in built_in, link[2].role != "modifier", link[0].id),
        )
        at = links.index(first)
        chain = [f"the {why.role} of `{a.id}` reads `{b.id}`" for a, b, why in links[at:] + links[:at]]
        stat, needed, why = first
        help = "work one of them out from other stats, or give it a plain `default` instead"
        if why.role == "modifier" and needed is stat:
            help = f"read the value before modifiers, as in `base(bearer.{needed.id})`"
        elif why.role == "modifier":
            reader, _, last = links[at - 1]
            owner = "bearer" if last.role == "modifier" else "self"
            help = f"in the {last.role} of `{reader.id}`, read the value before modifiers: `base({owner}.{stat.id})`"
        elif why.role in ("min", "max"):
            help = f"give `{stat.id}` a `{why.role}` that does not depend on it"
        message = f"`{stat.id}` is worked out from itself, in a circle: {'; '.join(chain[:8])}"
        report.warn("circular-stats", why.site.span, message, help)
    return None
