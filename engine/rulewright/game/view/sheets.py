"""Builds the sheet of a character, a place or a thing, as one seat may see it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from rulewright.game.game import Game
from rulewright.game.view.active_texts import active_text
from rulewright.game.view.told_changes import told_numbers
from rulewright.game.view.tracks import Track, track_of
from rulewright.game.view.visibility import (
    Visibility,
    audiences,
    condition_field_seen_by,
    entry_kinds,
    holds_rule_entries,
    is_carried,
)
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.text import translatable, worded
from rulewright.lang.types import Form, ids_in
from rulewright.lang.vocabulary import Entry, Field, Kind, Vocabulary
from rulewright.packs.translations import Translator


class Stat(NamedTuple):
    """A stat, or a field of an active condition. If it cannot be worked out, `value` is None and `words` say why."""

    field: Field
    value: Any
    words: str
    track: Track | None = None
    # For a stat that holds copies, such as items: each of them, with its state.
    carried: tuple[str, ...] = ()
    # The label of the entry that describes each of those copies, or "" where there is none to read.
    carried_entries: tuple[str, ...] = ()
    # If it cannot be worked out: the hidden entries that the reason names.
    reason_names: frozenset[str] = frozenset()


class SeenCondition(NamedTuple):
    """An active condition, with the fields that the seat may see. `title` says all of it in one line."""

    entry: Entry
    fields: tuple[Stat, ...]
    title: str
    # Its `active_text`, filled in. Where this is empty, the entry's own text describes it.
    text: str = ""


@dataclass(frozen=True)
class Sheet:
    id: str
    name: str
    section: str
    stats: tuple[Stat, ...]
    conditions: tuple[SeenCondition, ...]


_TIME_LEFT = {
    "rounds": translatable("rounds left: {count}"),
    "minutes": translatable("minutes left: {count}"),
    "seconds": translatable("seconds left: {count}"),
}
# For each game: a revision, and the stats that have been worked out at it.
_STATS: WeakKeyDictionary[Game, tuple[int, dict[str, dict[Field, Stat]]]] = WeakKeyDictionary()


@lru_cache(maxsize=64)
def stats_seen_by(kind: Kind, seen_by: tuple[str, ...]) -> list[Field]:
    return [each for each in kind.fields.values() if each.id != "name" and each.setting("seen_by", "owner") in seen_by]


def build_sheet(game: Game, seen: Visibility, who: str) -> Sheet:
    section, seen_by = game.world.section_of(who), audiences(game.world, seen.seat, who)
    assert section
    stats = _read_stats(game, who, stats_seen_by(game.rules.names.kinds[section], seen_by))
    if seen.hidden:
        stats = [_without_hidden(seen, stat) for stat in stats]
    if "owner" not in seen_by and any(is_location(game.rules.names, stat.field) for stat in stats):
        stats = [stat for stat in stats if not is_location(game.rules.names, stat.field) or _is_present(game, who)]
    translator = seen.translator
    if translator:
        stats = [stat._replace(words=translator.text(stat.words)) for stat in stats]
    ids, told = {stat.field.id for stat in stats}, told_numbers(game, seen, who)
    for at, stat in enumerate(stats):
        # A stat that modifiers change is not the stored number, so it waits for the action to end.
        if (change := told.get(stat.field.id)) and stat.value == change[0]:
            stats[at] = stat = Stat(stat.field, change[1], str(change[1]))
        if "shown_as" in stat.field.spec:
            track = track_of(stat.field, stat.value, ids, partial(_maximum, game, who, stat.field))
            stats[at] = stat._replace(track=track)
        elif type(stat.value) is not int and (carried := carried_in(game, stat.field, stat.value, seen_by, translator)):
            entries = tuple(_describing_entry(game, seen, id) for id in ids_in(stat.value))
            stats[at] = stat._replace(words=", ".join(carried), carried=carried, carried_entries=entries)
    return Sheet(
        who, translator.name(game.run.name_of(who)), section, tuple(stats), tuple(_conditions(game, seen, who, seen_by))
    )


def _without_hidden(seen: Visibility, stat: Stat) -> Stat:
    if stat.reason_names & seen.hidden:
        return Stat(stat.field, None, "?")
    value = seen.without_hidden(stat.value, stat.field.type)
    return stat if value == stat.value else Stat(stat.field, value, seen.words(value, stat.field.type))


def is_location(names: Vocabulary, field: Field) -> bool:
    """Tells whether a stat holds one thing in play that is neither a character nor carried, as a place is."""
    kinds = entry_kinds(names, field.type) if field.type.form is Form.ENTRY else []
    return any(kind.live and not kind.held and kind.section != "characters" for kind in kinds)


def _is_present(game: Game, who: str) -> bool:
    """Tells whether someone is in the scene. Where anyone else has gone is not for the players to know."""
    field = game.rules.names.kinds[game.world.section_of(who) or ""].fields.get("present")
    return field is None or _read_stats(game, who, [field])[0].value is True


def carried_in(
    game: Game, field: Field, value: Any, seen_by: tuple[str, ...], translator: Translator
) -> tuple[str, ...]:
    """Names each copy that a stat holds, as in "Wand (charges 3, equipped)". Any other stat gives nothing."""
    kinds = entry_kinds(game.rules.names, field.type) if value else []
    if len(kinds) != 1 or not is_carried(kinds[0]):
        return ()
    fields = [each for each in stats_seen_by(kinds[0], seen_by) if each.type.form in (Form.NUMBER, Form.FLAG)]
    titles = []
    for id in ids_in(value):
        stats = filter(_is_notable, _read_stats(game, id, fields) if game.world.exists(id) else ())
        details = ", ".join(
            translator.text(each.field.name) + f" {translator.text(each.words)}" * (each.value is not True)
            for each in stats
        )
        is_described = any(each.id == "description" for each in stats_seen_by(kinds[0], seen_by))
        if is_described and (description := game.world.get(id, "description", "")):
            details = "; ".join(filter(None, [details, translator.text(str(description))]))
        titles.append(translator.text(game.run.describe(id, kinds[0].type)) + f" ({details})" * bool(details))
    return tuple(titles)


def _describing_entry(game: Game, seen: Visibility, copy: str) -> str:
    """Gives the label of a copy's entry. A copy under another name has none, since that may be a disguise."""
    kind = game.rules.names.kinds.get(game.world.section_of(copy) or "")
    entry = kind.entries.get(game.world.model_of(copy) or "") if kind else None
    return entry.label if entry and entry.name == game.world.name(copy) and seen.shows_entry(entry) else ""


def _is_notable(stat: Stat) -> bool:
    """Tells whether a number or a flag says more than its default. One that is worked out says nothing new."""
    default = stat.field.setting("default")
    return not (stat.value is None or stat.value is False or isinstance(default, str) or stat.value == default)


def _maximum(game: Game, who: str, field: Field) -> Any:
    run = game.look()
    try:
        with run.trial():
            return field.scripts["max"](run, who)
    except (ScriptError, Refused, Invalid):
        return None


def _read_stats(game: Game, who: str, fields: list[Field]) -> list[Stat]:
    """Returns some stats of `who`, unfiltered. Each is worked out once for all seats, until the game changes."""
    if game not in _STATS or _STATS[game][0] != game.revision:
        _STATS[game] = game.revision, {}
    known = _STATS[game][1].setdefault(who, {})
    if missing := [field for field in fields if field not in known]:
        run = game.look()
        for field in missing:
            try:
                value = run.stats.read(who, field)
                words = str(value) if type(value) is int else worded(run.describe(value, field.type))
                known[field] = Stat(field, value, words)
            except (ScriptError, Refused, Invalid) as fault:
                known[field] = Stat(field, None, f"({fault})", reason_names=run.hidden.named_in(fault))
            finally:
                if run.world.journal.entries:
                    run.roll_back()
    return [known[field] for field in fields]


def _conditions(game: Game, seen: Visibility, who: str, seen_by: tuple[str, ...]) -> Iterator[SeenCondition]:
    world, names = game.world, game.rules.names
    for active in world.conditions_on(who):
        entry = names.entries("conditions")[world.condition_of(active)]
        if not seen.shows_condition(entry, seen_by):
            continue
        fields = [
            Stat(field, value, seen.words(value, field.type))
            for id, field in entry.fields.items()
            if id not in names.records["active"] and condition_field_seen_by(names, field) in seen_by
            if (value := seen.without_hidden(world.get(active, id, None), field.type))
        ]
        held = [each for each in fields if holds_rule_entries(names, each.field)]
        details = [f"{seen.translator.text(each.field.name)} {each.words}" for each in fields if each not in held]
        if "owner" in seen_by:
            grants = world.grants_of(active)
            # A grant with no end outlasts the others, whose times would only mislead.
            ends = dict.fromkeys(end for grant in grants for end in grant if end[0] != "with" and all(grants))
            details += [_end_in_words(seen, *end) for end in ends]
        title = seen.translator.text(entry.name) + (f": {', '.join(each.words for each in held)}" if held else "")
        title += f" ({', '.join(details)})" if details else ""
        yield SeenCondition(entry, tuple(fields), title, active_text(game, seen, active, seen_by))


def _end_in_words(seen: Visibility, clock: str, whose: str, left: int) -> str:
    translator = seen.translator
    if clock == "event":
        return translator.format("until {event}", event=whose.replace("_", " "))
    if whose:
        return translator.format(
            "until the start of a turn of {who}" if clock == "turn_start" else "until the end of a turn of {who}",
            who=seen.name(whose),
        )
    return translator.format(_TIME_LEFT[clock], count=left) if clock in _TIME_LEFT else f"{clock} left: {left}"
