"""Lays out character sheets: a page for each character, or a blank one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rulewright.book.blurbs import Blurb, Describer, Fact
from rulewright.book.cast import entries_now
from rulewright.book.ordering import in_order, is_in_book, is_rules
from rulewright.book.parameters import printed_blurb
from rulewright.game.view.tracks import Track
from rulewright.game.view.visibility import entries_in, entry_kinds, is_carried, is_player_entry
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry, Field
from rulewright.packs.loader import CORE
from rulewright.packs.merging import SHARED

_MOST_TICKS = 40  # more would be a chore to count
_SPARE_BOXES = 12  # on a blank sheet, for a track whose length depends on the character
_SMALL_TYPE_FROM = 1_600  # letters in the texts of what a character holds
_PLAIN_WORDS = {"self", "options", "min", "max", "if", "then", "elif", "else", "end", "and", "or", "not"}


@dataclass(frozen=True)
class Box:
    """A place for one stat. `form` is that of its type. `ticks` is how many boxes there are to keep count in.

    `most` is a number's `max`, if it may be printed. `items` are those of a list, a line for each.
    """

    label: str
    words: str
    form: str
    ticks: int = 0
    track: Track | None = None
    most: int | None = None
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class PrintedSheet:
    """One page. `lists` holds the stats that a kind makes, and `held` the entries that its stats name.

    `conditions` is None on the page of the whole table, which can have none.
    """

    blurb: Blurb | None
    boxes: tuple[Box, ...]
    lists: dict[str, list[Box]]
    held: tuple[Blurb, ...]
    conditions: tuple[str, ...] | None

    @property
    def is_crowded(self) -> bool:
        """Tells whether the texts need small type to leave the sheet on one page."""
        letters = sum(len(each.text) + sum(map(len, each.rulings)) + 100 for each in self.held)
        return letters + 25 * sum(map(len, self.lists.values())) > _SMALL_TYPE_FROM


def _stats(describer: Describer, entry: Entry | None, own_page: bool) -> dict[Field, str]:
    """Returns the stats to print, each with the name of the kind that makes it, if one does.

    A pile is never printed: it is dealt at the table.
    """
    seen, rules = describer.view, describer.rules
    player = entry is None or is_player_entry(entry)
    fields = rules.names.kinds["characters"].fields
    groups = dict.fromkeys([*(each.id for each in in_order(rules, "stats")), *fields], "")
    left_out = {"name", "npc"}
    for kind in (each for each in in_order(rules, "kinds") if rules.names.kinds[each.id].makes_stats):
        for each in in_order(rules, kind.id):
            del groups[each.id]
            groups[each.id] = describer.translator.text(kind.name)
            left_out.update([each.id] * (not seen.shows_entry(each)))
    printable = (fields[id] for id in groups if id not in left_out and fields[id].type.name != "pile")
    return {field: groups[field.id] for field in printable if seen.prints_stat(field, player, own_page)}


def summary(describer: Describer, entry: Entry) -> Blurb:
    """Describes a character in a few lines. Of the many stats that a kind makes, those at 0 go unsaid."""
    stats = _stats(describer, entry, own_page=False)
    told = (field for field, group in stats.items() if not group or describer.value(entry, field))
    facts = (Fact(describer.label(field), describer.words(entry, field)) for field in told)
    return replace(describer.blurb(entry), facts=tuple(each for each in facts if each.words), notes=())


def sheets(describer: Describer) -> list[PrintedSheet]:
    """Returns a sheet for each PC, and in the GM's copy for everyone. With nobody to print, it is a blank one.

    The stats of the whole table come last, on a page of their own.
    """
    seen = describer.view
    cast = [each for each in entries_now(seen, "characters") if seen.shows_text(each)]
    cast.sort(key=lambda each: not is_player_entry(each))
    pages = [_sheet(describer, each) for each in cast if seen.shows_entry(each)] or [_sheet(describer, None)]
    return [*pages, *_shared_sheet(describer)]


def _shared_sheet(describer: Describer) -> Iterator[PrintedSheet]:
    rules, seen = describer.rules, describer.view
    for table in (kind.entries[SHARED] for kind in rules.live_kinds if kind.single):
        stats = [each.fields["value"] for each in in_order(rules, SHARED) if seen.shows_entry(each)]
        shown = [each for each in stats if seen.shows_field(each) and each.type.name != "pile"]
        if boxes := tuple(_box(describer, table, field, shown) for field in shown):
            yield PrintedSheet(replace(describer.blurb(table), facts=()), boxes, {}, (), None)


def _box(describer: Describer, entry: Entry | None, field: Field, printed: Iterable[Field]) -> Box:
    label, words = describer.label(field), describer.words(entry, field) if entry else ""
    form = "number" if field.type.form is Form.DICE else field.type.form.value
    if field.type.form in (Form.LIST, Form.MAP):
        return Box(label, words, form, items=_items(describer, entry, field) if entry else ())
    if field.type.form is not Form.NUMBER:
        return Box(label, words, form)
    value, most = describer.value(entry, field) if entry else 0, _maximum(describer, entry, field, printed)
    is_countable = most is not None and 0 < most <= _MOST_TICKS and type(value) is int and value >= 0
    if shape := field.setting("shown_as"):
        if most and is_countable:
            return Box(
                label, words, form, track=Track("boxes" if shape == "boxes" else "clock", most, min(value, most))
            )
        track = describer.track(entry, field, [each.id for each in printed])
        return Box(label, words, form, 0 if entry or track else _SPARE_BOXES, track, most)
    # A number is kept count of if its rules watch it change, or if its bound is the character's own.
    if "on_change" not in field.scripts and (most is None or type(field.setting("max")) is int):
        return Box(label, words, form)
    ticks = most if most and is_countable else value if type(value) is int and 0 < value <= _MOST_TICKS else 0
    return Box(label, words, form, ticks, most=most)


def _items(describer: Describer, entry: Entry, field: Field) -> tuple[str, ...]:
    value = describer.value(entry, field) or ()
    return describer.texts.carried(field, value) or tuple(describer.listed((each,), field.type) for each in value)


def _maximum(describer: Describer, entry: Entry | None, field: Field, printed: Iterable[Field]) -> int | None:
    """Returns a number's `max`. For a player, an expression is worked out only if it reads nothing secret."""
    most, seen, names = field.setting("max"), describer.view, describer.rules.names
    if most is None or type(most) is int:
        return most
    if entry is None:
        return None
    # A stat that names someone in play leads to their sheet, which this reader may not see.
    own = {each.id for each in printed if not any(kind.live for kind in entry_kinds(names, each.type))}
    of_rules = [each for kind in names.kinds.values() if not kind.live for each in kind.fields.values()]
    secret = {each.id for each in of_rules if not seen.shows_field(each)}
    secret |= {id for kind in describer.rules.live_kinds for id in kind.fields if id not in own}
    secret |= describer.rules.entries("procedures").keys()
    readable = {*_PLAIN_WORDS, *own, *names.options, *(each.id for each in of_rules)} - secret
    if not seen.is_gm and not readable.issuperset(re.findall(r"\b(?!round_)[^\W\d]\w*", str(most))):
        return None
    found = describer.texts.maximum(entry, field)
    return found if type(found) is int else None


def _sheet(describer: Describer, entry: Entry | None) -> PrintedSheet:
    boxes: list[Box] = []
    held: dict[str, Blurb] = {}
    lists: dict[str, list[Box]] = {}
    stats = _stats(describer, entry, own_page=True)
    for field, group in stats.items():
        box = _box(describer, entry, field, stats)
        declared = describer.rules.entries("stats").get(field.id)
        # Core's stats are there for the engine. One that is not set would only be an empty line.
        if declared and declared.pack == CORE and not box.words:
            continue
        (lists.setdefault(group, []) if group else boxes).append(box)
        for each in _entries_held(describer, entry, field) if entry else ():
            held[each.label] = printed_blurb(describer, each)
    blurb, conditions = (describer.blurb(entry), _conditions(describer, entry)) if entry else (None, ())
    return PrintedSheet(blurb, tuple(boxes), lists, tuple(held.values()), conditions)


def _entries_held(describer: Describer, entry: Entry, field: Field) -> list[Entry]:
    """Returns the entries that a stat holds, of those that the book prints as rules."""
    kinds, seen = describer.rules.names.kinds, describer.view
    value = describer.value(entry, field)
    if value and any(map(is_carried, entry_kinds(describer.rules.names, field.type))):
        value = tuple(map(seen.model_of, value)) if isinstance(value, tuple) else seen.model_of(value)
    named = entries_in(describer.rules.names, value, field.type)
    return [
        each
        for each in named
        if is_rules(kinds[each.section])
        and is_in_book(kinds[each.section])
        and seen.shows_entry(each)
        and seen.shows_text(each)
    ]


def _conditions(describer: Describer, entry: Entry) -> tuple[str, ...]:
    """Returns the conditions that a character has. A template is not in play, and has none."""
    if entry.id not in describer.view.in_play(entry.section):
        return ()
    return tuple(each.title for each in describer.view.sheet(entry.id).conditions)
