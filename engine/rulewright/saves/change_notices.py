"""What the GM is told when the rules have changed under a game, and whom it touches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulewright.game.mechanics.references import stored_fields
from rulewright.game.migration.orphaned_state import short_listing
from rulewright.game.run import Run
from rulewright.lang.text import Reference, Text, compose
from rulewright.lang.types import Form, ids_in
from rulewright.packs.merging import SHARED
from rulewright.saves.differences import Difference, FieldChange, compare, settings_changed
from rulewright.saves.outlines import Outline


def change_notices(run: Run, old: Outline, new: Outline) -> list[str]:
    """Words what has changed. `run` holds the world as it has been adapted to the new rules."""
    told, holders = list(settings_changed(old, new)), _holders(run)
    # What comes and goes with a mode is that mode's own business.
    of_modes = {
        id for id in old["packs"].keys() ^ new["packs"].keys() if (old["packs"].get(id) or new["packs"][id])["for_mode"]
    }
    live = {kind.section for kind in run.rules.live_kinds}
    listed: dict[tuple[str, str], list[Difference]] = {}
    for each in compare(old, new):
        in_play = each.section in live and run.world.section_of(each.id) == each.section
        with_mode = each.pack in of_modes or (of_modes and (each.section, each.id) == ("kinds", "modes"))
        if with_mode or (in_play and each.change == "added"):
            continue
        if in_play:
            told += _of_one_in_play(run, each)
        elif each.change in ("added", "removed"):
            listed.setdefault((each.change, each.section), []).append(each)
        else:
            starts = [edit for edit in each.edits if _is_starting_value(run, each, edit)]
            applies_now = each.change == "renamed" or len(starts) < len(each.edits)
            touched = [run.reference(who) for who in holders.get((each.section, each.id), ()) if applies_now]
            whom = compose(" This touches {whom}.", whom=short_listing(touched)) if touched else ""
            kept = _kept(each) if starts else ""
            told.append(compose("{change}{whom}{kept}", change=_worded(each), whom=whom, kept=kept))
    for (change, section), group in listed.items():
        several = f"{'New' if change == 'added' else 'Removed'} {section.replace('_', ' ')}"
        names = short_listing([Reference(section, each.id, each.name) for each in group])
        told.append(compose("{what}: {names}.", what=several, names=names) if group[1:] else _worded(group[0]))
    return told


def _is_starting_value(run: Run, difference: Difference, edit: FieldChange) -> bool:
    """Tells whether an edit is to the `default` of a stored value, which those in play have been given already."""
    section, id, path, kinds = difference.section, difference.id, edit.keys[:-1], run.names.kinds
    # A stat that changes its type, or loses its formula, does start anew.
    if edit.keys[-1] != "default" or any(
        each.keys in ((*path, "type"), (*path, "formula")) for each in difference.edits
    ):
        return False
    if section == "kinds" and path == ("stat",):
        return True
    if section in ("stats", SHARED) and not kinds[section].declaration and not path:
        stat = kinds[section].entries[id].fields.get("value")
    elif section in ("kinds", "conditions") and len(path) == 2 and path[0] == "fields":
        owner = kinds[section].entries[id] if section == "conditions" else kinds[id] if kinds[id].live else None
        stat = owner.fields.get(path[1]) if owner else None
    else:
        return False
    # A map's default is not stored: it stands for each key that is not set.
    return stat is not None and stat.type.form != Form.MAP


def _kept(difference: Difference) -> str:
    """Says that a new default leaves the values in play alone, and how to change those."""
    if difference.section == "conditions":
        return " Those who have it already keep their value."
    if difference.section == SHARED:
        return f" The table keeps its value; to change it, use `gm set shared {difference.id} VALUE`."
    stat = difference.id if difference.section == "stats" else "STAT"
    return f" Those in play keep their value; to change one, use `gm set WHO {stat} VALUE`."


def _worded(difference: Difference) -> str:
    """Gives the sentence for a difference, in which its entry is a reference, since that may be hidden."""
    name = difference.id if difference.change == "renamed" else difference.name
    before, _, after = difference.text.partition(name)
    entry = Reference(difference.section, difference.id, name)
    # As values, pieces of the sentence could be taken for texts that have a translation.
    template = "{entry}".join(each.replace("{", "{{").replace("}", "}}") for each in (before, after))
    return Text.of(f"{before}{name}{after}", template, (entry,))


def _of_one_in_play(run: Run, difference: Difference) -> Iterator[str]:
    """Words a change to the entry of an instance. That only says how it began, apart from stats that are new."""
    name, kind = run.reference(difference.id, start=True), run.names.kinds[difference.section]
    if difference.change == "removed":
        yield compose("{who} is no longer in the files, but stays in play.", who=name)
        return
    if difference.change == "renamed":
        yield _worded(replace(difference, edits=[]))
    written = kind.entries[difference.id].values
    stats = [
        kind.fields[id].name
        for id in dict.fromkeys(edit.keys[0] for edit in difference.edits)
        if id in written and written[id] != run.world.get(difference.id, id)
    ]
    if stats:
        template = "{who} is in play already, so the files no longer set the {stats}. Use `gm set` for that."
        yield compose(template, who=name, stats=short_listing(stats))


def _holders(run: Run) -> dict[tuple[str, str], dict[str, None]]:
    """Gives who holds or bears each entry, by its section and id. A stat is held by all who have it."""
    found: dict[tuple[str, str], dict[str, None]] = {}
    for id in run.world.active_conditions:
        found.setdefault(("conditions", run.world.condition_of(id)), {})[run.world.bearer_of(id)] = None
    for owner, field in stored_fields(run.rules, run.world):
        who, value = run.world.get(owner, "bearer", owner), run.world.get(owner, field.id)
        if field.type.name == "pile" or field.setting("seen_by") == "player":
            continue
        for type in (field.type.item if field.type.form == Form.LIST else field.type).alternatives:
            for id in ids_in(value) if type.form == Form.ENTRY else ():
                found.setdefault((run.names.singulars[type.name].section, id), {})[who] = None
    for kind in run.names.kinds.values():
        for id in kind.entries if kind.section == "stats" or kind.makes_stats else ():
            found[kind.section, id] = dict.fromkeys(run.world.roster("characters"))
    return found
