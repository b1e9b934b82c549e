"""Character sheets: a page for each character, or a blank one."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.book.blurbs import Blurb, Describer, Fact, label_of
from rulewright.book.ordering import in_order
from rulewright.lang.vocabulary import Entry, Field
from rulewright.packs.shelf import CORE

_MOST_TICKS = 40  # more would be a chore to count


@dataclass(frozen=True)
class Box:
    """A place for one stat. `form` is that of its type. `ticks` is how many boxes there are to keep count in."""

    label: str
    words: str
    form: str
    ticks: int = 0


@dataclass(frozen=True)
class Sheet:
    """`lists` holds the stats that a kind makes, under the kind's name. `held` are the entries that its stats name."""

    blurb: Blurb | None
    boxes: tuple[Box, ...]
    lists: dict[str, list[Box]]
    held: tuple[Blurb, ...]
    conditions: str


def is_player(entry: Entry) -> bool:
    return entry.section == "characters" and not entry.values.get("npc") and not entry.setting("template")


def _stats(describer: Describer, entry: Entry | None, own_page: bool) -> dict[Field, str]:
    """The stats to print, each with the name of the kind that makes it, if one does.

    A page of its own goes to the character's player, so it may hold what only they see. A hand is never printed.
    """
    secrecy, names = describer.secrecy, describer.rules.names
    player = entry is None or is_player(entry)
    theirs = () if not (own_page and player) else ("owner",) if secrecy.gm else ("owner", "player")
    fields = names.kinds["characters"].fields
    stats = {fields[each.id]: "" for each in in_order(describer.rules, "stats") if each.id != "npc"}
    for declaration in in_order(describer.rules, "kinds"):
        made = in_order(describer.rules, declaration.id) if names.kinds[declaration.id].makes_stats else []
        stats |= {fields[each.id]: declaration.name for each in made if not secrecy.hides(each)}
    stats |= {
        field: "" for id, field in fields.items() if id in names.entries("kinds")["characters"].node.under("fields")
    }
    return {
        field: group
        for field, group in stats.items()
        if field.type.name != "pile" and (secrecy.shows(field, unmarked=player) or field.setting("seen_by") in theirs)
    }


def summary(describer: Describer, entry: Entry) -> Blurb:
    """A character in a few lines, for the book."""
    stats = [
        each for each, group in _stats(describer, entry, False).items() if not group or describer.value(entry, each)
    ]
    facts = (Fact(label_of(each), describer.words(entry, each)) for each in stats)
    return replace(describer.blurb(entry), facts=tuple(each for each in facts if each.words), notes=())


def sheets(describer: Describer) -> list[Sheet]:
    """One for each PC, and in the GM's copy for everyone else too. With nobody to print, a blank one."""
    secrecy, rules = describer.secrecy, describer.rules
    cast = [each for each in in_order(rules, "characters") if secrecy.gm or is_player(each)]
    cast.sort(key=lambda each: not is_player(each))
    return [_sheet(describer, each) for each in cast if not secrecy.hides(each)] or [_sheet(describer, None)]


def _sheet(describer: Describer, entry: Entry | None) -> Sheet:
    boxes, held = [], {}
    lists: dict[str, list[Box]] = {}
    for field, group in _stats(describer, entry, True).items():
        words = describer.words(entry, field) if entry else ""
        declared = describer.rules.entries("stats").get(field.id)
        # Core's stats are there for the engine. One that is not set would only be an empty line.
        if declared and declared.pack == CORE and not words:
            continue
        box = Box(label_of(field), words, field.type.form, _ticks(describer, entry, field))
        (lists.setdefault(group, []) if group else boxes).append(box)
        for each in _named(describer, entry, field) if entry else ():
            held[each.label] = describer.blurb(each)
    return Sheet(
        entry and describer.blurb(entry), tuple(boxes), lists, tuple(held.values()), _conditions(describer, entry)
    )


def _ticks(describer: Describer, entry: Entry | None, field: Field) -> int:
    """A number that is spent and regained is one whose rules watch it change."""
    if field.type.form != "number" or "on_change" not in field.scripts or entry is None:
        return 0
    value = describer.value(entry, field) or 0
    return int(value) if 0 < value <= _MOST_TICKS else 0


def _named(describer: Describer, entry: Entry, field: Field) -> list[Entry]:
    type = field.type.item if field.type.form == "list" else field.type
    kind = describer.rules.names.singulars[type.name] if type.form == "entry" else None
    if kind is None or kind.live or (kind.declaration and not kind.declaration.setting("in_book", True)):
        return []
    value = describer.value(entry, field)
    return [kind.entries[id] for id in (value if isinstance(value, tuple) else (value,)) if id in kind.entries]


def _conditions(describer: Describer, entry: Entry | None) -> str:
    """Those that it starts with, and that everyone sees."""
    run = describer.run
    active = (
        [run.conditions.entries[run.data[id, "condition"]] for id in run.conditions.all_on(entry.id)] if entry else []
    )
    seen = (each for each in active if each.setting("seen_by", "everyone") == "everyone")
    return ", ".join(each.name for each in seen if not describer.secrecy.hides(each))
