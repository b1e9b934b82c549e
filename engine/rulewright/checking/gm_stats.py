"""Warns where a script treats the GM as a character with stats and conditions. The GM has only a name."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.checking.script_index import ScriptIndex, Site, sites_in
from rulewright.diagnostics import Report
from rulewright.lang.script import Script
from rulewright.lang.types import CHARACTER
from rulewright.lang.vocabulary import GM

_HELP = "declare what belongs to the whole table under `shared`, as in `doom: number`, and write `shared.doom`"
_ACTOR_HELP = "in an action with `by: gm`, ask whom it is for, as in `params: {who: character}`, and write `who`"


class _Visit(NamedTuple):
    """A script to look through. `names` are those in it that stand for the GM, and `call` is what led to it."""

    script: Script
    names: frozenset[str]
    call: Site | None = None


def check_gm_stats(index: ScriptIndex, report: Report) -> None:
    waiting = []
    for action in index.rules.entries("actions").values():
        if action.setting("by") == GM:
            of_params = (script for field in action.params.values() for script in field.scripts.values())
            waiting += [_Visit(script, frozenset(["actor"])) for script in (*action.scripts.values(), *of_params)]
    waiting += [_Visit(root.script, frozenset()) for root in index.mentioning(GM)]
    seen = {visit[:2] for visit in waiting}
    for visit in waiting:
        sites = list(sites_in(visit.script))
        # A script that asks whether someone is the GM is taken to know what to do then.
        careful = any(_tests_for_gm(site) for site in sites)
        # `gm.doom -= 1` reads its place too, and is one mistake.
        places = {site.target for site in sites if site.form == "assign"}
        for site in (site for site in sites if site.node.tree not in places):
            if (who := _subject(index, site)) and _is_gm(index, who, visit, careful):
                _report(index, site, who, visit, report)
            for callee in index.procedure_callees(site):
                names = {name for name, each in callee.arguments.items() if _is_gm(index, each, visit, careful)}
                names |= set() if careful else (visit.names & {"actor"}) - callee.arguments.keys()
                if names and (callee.script, frozenset(names)) not in seen:
                    seen.add((callee.script, frozenset(names)))
                    waiting.append(_Visit(callee.script, frozenset(names), visit.call or site))


def _is_literal_gm(site: Site) -> bool:
    return site.node.value == GM and site.node.type == CHARACTER


def _tests_for_gm(site: Site) -> bool:
    if site.form == "binary":
        return any(map(_is_literal_gm, site.parts))
    return site.form == "is" or (site.form == "within" and site.node.tree.parts[1].word == "characters")


def _is_gm(index: ScriptIndex, site: Site, visit: _Visit, careful: bool) -> bool:
    if careful or site.node.type._replace(maybe=False) != CHARACTER:
        return _is_literal_gm(site)
    origins = index.origins(site, across_calls=False)
    return any(_is_literal_gm(each) or (each.form == "name" and each.word in visit.names) for each in origins)


def _subject(index: ScriptIndex, site: Site) -> Site | None:
    """Returns whose stat or condition a site reads or changes, if it does."""
    if site.target.form in ("field", "index") and site.node.parts:
        return None if (site.form, site.word) == ("field", "name") else site.parts[0]
    function = index.function(site)
    if function == "give":
        return site.argument(0, "who")
    # These two compile only the owner of the stat that they are given.
    return site.parts[0] if function in ("draw", "base") and site.node.parts else None


def _report(index: ScriptIndex, site: Site, who: Site, visit: _Visit, report: Report) -> None:
    changes = site.form == "assign" or index.function(site) in ("give", "draw")
    # Another pack's procedure may well count on the GM's stats reading as empty.
    if visit.call and not changes and visit.call.passage.source.pack != site.passage.source.pack:
        return
    harm = "stops the game" if changes else "is always empty"
    where = f", at {site.span}," if visit.call else ""
    message = f"the GM has no stats or conditions, so `{site.text}`{where} {harm}"
    if not _is_literal_gm(who):
        message = f"`{who.text}` is `gm` here, and {message}"
    help = _ACTOR_HELP if "actor" in visit.names and not _is_literal_gm(index.resolved(who)) else _HELP
    report.warn("gm-has-no-stats", (visit.call or site).span, message, help)
