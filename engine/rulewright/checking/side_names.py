"""Warns of a text that is used as the name of a side in a fight, where no fight has such a side."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.checking.script_index import ScriptIndex, Site, roots
from rulewright.diagnostics import Report, did_you_mean, nearest
from rulewright.game.mechanics.fights import DRAW
from rulewright.lang.types import Form

_USUAL_SIDES = ("party", "foes")


def check_side_names(index: ScriptIndex, report: Report) -> None:
    encounters = index.rules.entries("encounters").values()
    own = {script: entry for entry in encounters for script in entry.scripts.values()}
    everywhere = [*_USUAL_SIDES, *(side for entry in encounters for side in entry.values["sides"])]
    # Any other pack may be meant for the encounters of a campaign that is not here.
    with_encounters = {entry.node.source.pack for entry in encounters}
    packs = {pack.id for pack in index.rules.choice.packs}
    for use in _side_names(index):
        for site in index.origins(use):
            text, pack = site.node.value, site.passage.source.pack
            encounter = own.get(use.script) or own.get(site.script)
            sides = [*(encounter.values["sides"] if encounter else everywhere), DRAW]
            if site.form != "text" or not isinstance(text, str) or not text or text in sides:
                continue
            if encounter or pack in with_encounters or pack not in packs or nearest(text, sides):
                whose = f"the encounter `{encounter.id}` has no" if encounter else "no fight has a"
                help = did_you_mean(text, sides, "name a side of an encounter")
                report.warn("unknown-side", site.span, f"{whose} side called `{text[:60]}`", help)


def _side_names(index: ScriptIndex) -> Iterator[Site]:
    """Yields each expression that is given to `end_fight`, or compared with a side."""
    for call in index.calls_of("end_fight"):
        if index.function(call):
            yield from call.parts
    passages = {root.node: root for word in ("side_of", "winner") for root in index.mentioning(word)}
    # A side may be handed to a procedure, or back from one, and be compared there.
    for root in list(passages.values()):
        related = [call.script for call, _ in index.callers(root.script)]
        related += [each.script for site in root.walk() for each in index.procedure_callees(site)]
        passages |= {each.node: each for script in related for each in roots(script)}
    for site in (site for root in passages.values() for site in root.walk()):
        if site.form == "within" or (site.form == "binary" and site.word in ("==", "!=")):
            one, other = site.parts
            if any(Form.TEXT in (part.type.form, part.type.item.form) for part in site.node.parts):
                yield from (b for a, b in ((one, other), (other, one)) if _is_side(index, a))


def _is_side(index: ScriptIndex, value: Site) -> bool:
    """Returns whether a value comes from the engine's names for sides, and from no other text."""
    origins = [site for site in index.origins(value) if not site.node.slot and site.node.value is not None]
    return bool(origins) and all(
        index.function(site) == "side_of"
        or (site.word == "winner" and any(part.type.name in ("fight", "fight_end") for part in site.node.parts))
        for site in origins
    )
