"""Carries out `gm give` and `gm take`, which add to or take from a number, a list or a stat that holds one entry."""

from __future__ import annotations

from typing import Any

from rulewright.diagnostics import did_you_mean, listing
from rulewright.game.answers.values import read_number
from rulewright.game.gm.commands import (
    Named,
    entry_for,
    find_anything,
    find_stat,
    only_stat,
    read_new_stats,
    read_value,
    write_and_tell,
)
from rulewright.game.mechanics.copies import copied_kinds
from rulewright.game.run import Run
from rulewright.game.stat_declarations import item_type, stored_stats
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.text import compose, translatable
from rulewright.lang.types import Form, ids_in
from rulewright.lang.vocabulary import Field, Kind, fold


def _holders(run: Run, kind: Kind, values: list[str]) -> list[tuple[Field, Any]]:
    """Gives each stat that `[STAT] ENTRY` may mean, with the entry."""
    if len(values) == 2:
        try:
            stat = find_stat(kind, values[0])
        except Invalid as unknown:
            if "mean" in unknown.help or not (help := _how_to_invent(run, kind, " ".join(values))):
                raise
            raise Invalid(f"{kind.type} can hold nothing called `{' '.join(values)}`", help, values[0]) from None
        if stat.type.form not in (Form.LIST, Form.ENTRY, Form.EITHER):
            raise Invalid(f"`{stat.id}` holds no entries", f"write `gm set WHO {stat.id} VALUE`", values[0])
        return [(stat, read_value(run, stat.id, values[1], item_type(stat)))]
    found = [(stat, item) for stat in stored_stats(kind).values() if (item := entry_for(run, stat, values[0]))]
    if not found:
        kinds = [item_type(stat).name for stat in stored_stats(kind).values() if item_type(stat).form == Form.ENTRY]
        known = [id for singular in kinds for id in run.directory().suggestions(run.names.singulars[singular])]
        is_condition = run.names.kinds["conditions"].find(values[0])
        help = "for a condition, use `add` or `end`" if is_condition else did_you_mean(values[0], known)
        if able := [str(each.type) for each in run.rules.live_kinds if _holds_copies_of(run, each, values[0])]:
            help = f"only {listing(able, 'or')} can"
        elif not is_condition and "mean" not in help:
            help = _how_to_invent(run, kind, values[0]) or help
        raise Invalid(f"{kind.type} can hold nothing called `{values[0]}`", help, values[0])
    return found


def _how_to_invent(run: Run, holder: Kind, name: str) -> str:
    """Says how to make up something that a holder could then be given, if it holds copies of any kind."""
    kinds = [each for stat in stored_stats(holder).values() for each in copied_kinds(run, stat)]
    return f"to invent it, first write `gm make {kinds[0].singular} {name}`" if kinds else ""


def _holds_copies_of(run: Run, kind: Kind, word: str) -> bool:
    held = (each for stat in stored_stats(kind).values() for each in copied_kinds(run, stat))
    return any(run.directory().template(each, word) for each in held)


def _shift(run: Run, who: str, kind: Kind, values: list[str], sign: int) -> bool:
    """Gives or takes an amount of a number, if that is what the values are, in either order."""
    for name, text in (values, values[::-1]) if len(values) == 2 else ():
        if (amount := read_number(text)) is not None and (stat := find_stat(kind, name)).type.form == Form.NUMBER:
            write_and_tell(run, who, stat, (run.stats.base(who, stat) or 0) + sign * amount)
            return True
    return False


def _with_item(run: Run, template: str, who: str, stat: Field, item: Any) -> str:
    return compose(template, who=run.reference(who), item=run.describe(item, item_type(stat)), stat=stat.name)


def give(run: Run, values: list[str], named: Named) -> None:
    who, kind = find_anything(run, values[0])
    for name, text in (values[1:], values[:0:-1]) if len(values) == 3 else ():
        if read_number(text) is not None and fold(name) not in kind.fields and _holds_copies_of(run, kind, name):
            help = f"name the stat of the new copy that it is for: `gm give {who} {name} STAT={text}`"
            raise Invalid(f"`{text}` is one value too many", help, text)
    if _shift(run, who, kind, values[1:], 1):
        return
    holders = dict(_holders(run, kind, values[1:]))
    stat = only_stat(list(holders), f"gm give {who} STAT {values[-1]}")
    item = holders[stat]
    text = _with_item(run, translatable("The GM gives {who} {item} ({stat})."), who, stat, item)
    for copied in copied_kinds(run, stat):
        if named and run.directory().is_template(copied, item):
            item = run.entities.make(copied, None, item, read_new_stats(run, copied, named))
    write_and_tell(
        run, who, stat, (*(run.stats.base(who, stat) or ()), item) if stat.type.form == Form.LIST else item, text
    )


def take(run: Run, values: list[str], named: Named) -> None:
    who, kind = find_anything(run, values[0])
    if _shift(run, who, kind, values[1:], -1):
        return
    holders = dict(_holders(run, kind, values[1:]))
    held = {stat: run.stats.base(who, stat) for stat in holders}
    for stat, value in held.items():
        copies = (id for copied in copied_kinds(run, stat) for id in run.directory().copies(copied, values[-1]))
        holders[stat] = next((id for id in copies if id in ids_in(value)), holders[stat])
    # Which pile has an item may be a secret, so a pile must be named.
    stats = [
        stat
        for stat, value in held.items()
        if holders[stat] in ids_in(value) or (stat.type.name == "pile" and len(holders) > 1) or stat.derived
    ]
    if not stats:
        raise Refused(f"{run.name_of(who, start=True)} has no `{values[-1]}`.")
    stat = only_stat(stats, f"gm take {who} STAT {values[-1]}")
    item, left = holders[stat], None
    if stat.type.form == Form.LIST:
        left = list(held[stat] or ())
        if item in left:
            left.remove(item)
    text = _with_item(run, translatable("The GM takes {item} from {who} ({stat})."), who, stat, item)
    write_and_tell(run, who, stat, stat.type.empty if left is None else tuple(left), text)
    if copied_kinds(run, stat):
        run.entities.discard(item)
