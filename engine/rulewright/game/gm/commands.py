"""Carries out the GM's commands. Each is given the line's bare values, and takes the named ones that it knows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rulewright.diagnostics import did_you_mean, listing
from rulewright.game.answers.lines import find_who
from rulewright.game.answers.values import read_pairs, read_typed
from rulewright.game.mechanics.copies import holders_of
from rulewright.game.run import Run
from rulewright.game.stat_declarations import formula_inputs, is_seen, item_type, place_stats, stored_stats
from rulewright.lang.copies import makes_copies
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.maps import map_of
from rulewright.lang.runtime import End
from rulewright.lang.table_functions import roll_on
from rulewright.lang.text import Reference, Series, Text, compose, mentions, translatable, worded
from rulewright.lang.types import CONDITION, FLAG, Form, Type
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, fold

Named = dict[str, str]
HIDDEN = "hidden"
_MOST_LISTED = 12
_END = re.compile(r"(minutes|rounds)\((\d{1,9})\)|(turn_start|turn_end)\(([^,()]+)(?:,(\d{1,9}))?\)")


def find_anything(run: Run, word: str) -> tuple[str, Kind]:
    """Finds an instance of any live kind."""
    known = run.directory()
    for kind in sorted(run.rules.live_kinds, key=makes_copies):
        if id := _only_copy(run, word, known.copies(kind, word)) if makes_copies(kind) else known.find(kind, word):
            return id, kind
    near = [id for kind in run.rules.live_kinds for id in known.suggestions(kind) if id != fold(word)]
    shared = next((kind for kind in run.rules.live_kinds if kind.single and fold(word) in kind.fields), None)
    help = f"it is a stat of the whole table: write `shared {word}`" if shared else did_you_mean(word, near)
    raise Invalid(f"nothing in play is called `{word}`", help, word)


def _only_copy(run: Run, word: str, copies: Sequence[str]) -> str | None:
    if len(copies) < 2 or copies[0] == fold(word):
        return next(iter(copies), None)
    whose = {id: [who for who in holders_of(run, id) if run.world.exists(who)] for id in copies[:_MOST_LISTED]}
    # Others may be looking, so only what a player holds is given with its holder.
    choices = (
        f"`{id}`" + "".join(f" ({run.name_of(who)}'s)" for who in held[:1] if run.seat_of(who) != GM)
        for id, held in whose.items()
    )
    raise Invalid(f"more than one thing in play is called `{word}`", f"write {listing(choices, 'or')}")


def find_stat(kind: Kind, word: str) -> Field:
    by_name = {fold(field.name): field for field in kind.fields.values()}
    if field := (by_name | kind.fields).get(fold(word)):
        return field
    raise Invalid(f"{kind.type} has no stat called `{word}`", did_you_mean(word, kind.fields), word)


def read_value(run: Run, name: str, text: str, type: Type) -> Any:
    return read_typed(name, text, type, run.directory())


def _take_named(run: Run, named: Named, fields: dict[str, Field]) -> dict[str, Any]:
    return {id: read_value(run, id, named.pop(id), fields[id].type) for id in list(named) if id in fields}


def _tell(run: Run, who: str, seen_by: str, text: str, on_sheet: bool = False) -> None:
    """Tells those who may see this about `who`. The GM, who typed it, is always one of them.

    If the text names something hidden, it is for the GM alone, and so is all that the command then sets off. With
    `on_sheet` the player of `who` is told too, since their own sheet will show it.
    """
    for_owner = seen_by not in ("gm", "nobody")
    if mentions(text) & run.hidden.labels():
        run.attempt.private_audience = (GM, who) if on_sheet and for_owner else (GM,)
        run.tell(text)
    else:
        run.tell(text, None if seen_by == "everyone" else [GM, who] if for_owner else [GM])


def write_and_tell(run: Run, who: str, stat: Field, value: Any, text: str = "") -> None:
    """Sets a stat within its bounds, and tells those who may see it: in the words of `text`, if that is given."""
    if stat.derived:
        raise Refused(f"`{stat.id}` is worked out from other stats. Change those: `why {who}.{stat.id}` names them.")
    kept = run.stats.bounded(who, stat, value)
    limit = (
        ""
        if kept == value
        else translatable(", the most that it can be" if kept < value else ", the least that it can be")
    )
    described = {"who": run.reference(who), "stat": stat.name, "value": run.describe(kept, stat.type), "limit": limit}
    text = text or compose("The GM sets {who}'s {stat} to {value}{limit}.", **described)
    _tell(run, who, stat.setting("seen_by", "owner"), text, on_sheet=True)
    before = _shown_formulas(run, who, stat)
    run.stats.write(who, stat, kept)
    for formula, now in _shown_formulas(run, who, stat).items():
        if now != before.get(formula, now):
            shown = run.describe(now, formula.type)
            told = compose(
                "The GM changes {who}'s {stat} to {value}.", who=run.reference(who), stat=formula.name, value=shown
            )
            _tell(run, who, "owner", told, on_sheet=True)


def _shown_formulas(run: Run, who: str, stat: Field) -> dict[Field, Any]:
    """Reads the formulas through which a player sees a stat that is on no sheet itself."""
    values: dict[Field, Any] = {}
    if is_seen(stat) or run.world.section_of(who) != "characters" or run.seat_of(who) == GM:
        return values
    for each in run.names.kinds["characters"].fields.values():
        if each.setting("seen_by", "owner") in ("everyone", "owner") and stat.id in formula_inputs(each):
            with suppress(Refused, ScriptError):  # The sheet shows no value for it either.
                values[each] = run.stats.read(who, each)
    return values


def set_stat(run: Run, values: list[str], named: Named) -> None:
    who, kind = find_anything(run, values[0])
    changes = [(kind.fields[id], value) for id, value in _take_named(run, named, kind.fields).items()]
    if len(values) > 1:
        stat = find_stat(kind, values[1])
        if len(values) == 2:
            raise Invalid(f"`{stat.id}` needs a value", f"write `gm set {who} {stat.id} VALUE`")
        text = " ".join(values[2:])
        value = read_value(run, stat.id, text, stat.type)
        if stat.type.form == Form.MAP and fold(text) != "none":
            # The keys that the line does not name keep their values.
            value = map_of(
                [*run.stats.base(who, stat), *read_pairs(stat.id, text, stat.type, run.directory())], stat.type
            )
        changes.insert(0, (stat, value))
    if not changes:
        for word in named:
            find_stat(kind, word)
        raise Invalid("`set` needs a stat and its value", f"write `gm set {who} STAT VALUE`")
    for stat, value in changes:
        write_and_tell(run, who, stat, value)


def only_stat(stats: list[Field], usage: str) -> Field:
    """Gives the one stat that a line can mean. Raises Invalid, with `usage` as the way out, if there are several."""
    if len(stats) > 1:
        choices = listing((f"`{stat.id}`" for stat in stats), "or")
        raise Invalid("that fits more than one stat", f"write `{usage}`, with {choices} as the STAT")
    return stats[0]


def move(run: Run, values: list[str], named: Named) -> None:
    who, kind = find_anything(run, values[0])
    if not (stats := place_stats(run.names, kind)):
        raise Refused(f"These rules do not keep track of where {run.name_of(who)} is.")
    fitting = [stat for stat in stats if entry_for(run, stat, values[1])] or stats[:1]
    stat = only_stat(fitting, f"gm set {who} STAT {values[1]}")
    to = read_value(run, stat.id, values[1], stat.type)
    write_and_tell(
        run,
        who,
        stat,
        to,
        compose("The GM moves {who} to {where}.", who=run.reference(who), where=run.describe(to, stat.type)),
    )


def entry_for(run: Run, stat: Field, word: str) -> Any:
    """Gives the entry of that name which the stat could hold, or None."""
    try:
        return (
            read_value(run, stat.id, word, item_type(stat))
            if item_type(stat).form in (Form.ENTRY, Form.EITHER)
            else None
        )
    except Invalid:
        return None


def _condition(run: Run, word: str) -> Entry:
    return run.conditions.entries[read_value(run, "condition", word, CONDITION)]


def _end(run: Run, who: str, text: str) -> End:
    if found := _END.fullmatch(text.lower()):
        if found[1]:
            return found[1], "", int(found[2])
        return found[3], find_who(found[4], run.directory()), int(found[5] or 1)
    if fold(text) in run.names.awaited:
        return "event", fold(text), 0
    if active := run.world.actives_of(who, run.names.kinds["conditions"].find(text)):
        return "with", active[0], 0
    ends = ["minutes(10)", "rounds(3)", f"turn_start({who})", f"turn_end({who})", *sorted(run.names.awaited)]
    help = f"write {', '.join(f'`{end}`' for end in ends)}, or another condition that {run.name_of(who)} has"
    raise Invalid(f"`{text}` is no moment at which a condition can end", help, text)


def _end_as_text(run: Run, end: End) -> Text:
    """Writes an end much as it is typed, but as a text that a translation can put into words."""
    clock, whose, count = end
    if clock in ("event", "with"):
        return worded((run.conditions.entry_of(whose).id if clock == "with" else whose).replace("_", " "))
    if clock in ("minutes", "rounds"):
        return compose("minutes({count})" if clock == "minutes" else "rounds({count})", count=count)
    starts, who = clock == "turn_start", whose.replace("_", " ")
    if count == 1:
        return compose("turn start({who})" if starts else "turn end({who})", who=who)
    return compose("turn start({who},{count})" if starts else "turn end({who},{count})", who=who, count=count)


def _is_public(run: Run, end: End) -> bool:
    """Says whether the table may know of what a condition waits for."""
    clock, whose, _ = end
    if clock != "with":
        return f"characters.{whose}" not in run.hidden.labels()
    entry = run.conditions.entry_of(whose)
    return entry.label not in run.hidden.labels() and entry.setting("seen_by", "everyone") == "everyone"


def add(run: Run, values: list[str], named: Named) -> None:
    who, condition = find_anything(run, values[0])[0], _condition(run, values[1])
    if not run.is_a(who, bearer := condition.fields["bearer"].type):
        raise Refused(f"{condition.name} is for {bearer}, which {run.name_of(who)} is not.")
    written = re.findall(r"(?:[^,(]|\([^)]*\)?)+", named.pop("until", "").replace(" ", ""))
    ends = tuple(_end(run, who, text) for text in written)
    settable = {id: field for id, field in condition.fields.items() if id not in ("bearer", "condition")}
    fields = _take_named(run, named, settable)
    public = all(_is_public(run, end) for end in ends)
    listed = Series(tuple(_end_as_text(run, end) for end in ends), "or")
    until = compose(", until {ends}", ends=listed) if ends and public else ""
    text = compose(
        "The GM gives {who} the condition {condition}{until}.",
        who=run.reference(who),
        condition=run.describe(condition.id, CONDITION),
        until=until,
    )
    _tell(run, who, condition.setting("seen_by", "everyone"), text)
    run.conditions.give(who, condition.id, ends, fields, forced=True)


def end(run: Run, values: list[str], named: Named) -> None:
    who, condition = find_anything(run, values[0])[0], _condition(run, values[1])
    if not (active := run.world.actives_of(who, condition.id)):
        raise Refused(
            compose(
                "{who} does not have the condition {condition}.",
                who=run.name_of(who, start=True),
                condition=condition.name,
            )
        )
    text = compose(
        "The GM ends {who}'s condition {condition}.",
        who=run.reference(who),
        condition=run.describe(condition.id, CONDITION),
    )
    _tell(run, who, condition.setting("seen_by", "everyone"), text)
    run.conditions.end(active)


def read_new_stats(run: Run, kind: Kind, named: Named) -> dict[str, Any]:
    """Reads a new instance's stats. A misspelt one is reported first, as the checks would only miss it."""
    for word in [word for word in named if word.rpartition(".")[2] not in run.names.answers]:
        named[find_stat(kind, word).id] = named.pop(word)
    return _take_named(run, named, stored_stats(kind))


def _tell_before(run: Run, at: int, text: str) -> None:
    """Tells what has happened before the messages that it set off, which start at `at`."""
    later, run.attempt.messages[at:] = run.attempt.messages[at:], []
    run.tell(text)
    run.attempt.messages += later


def hide_from_players(run: Run, what: Reference) -> None:
    if run.world.section_of(what.id) == what.section:
        run.entities.hide(what.id)
    else:
        run.hidden.hide(what.label)
    run.tell(compose("{what} is hidden from the players.", what=what), [GM])


def _make(run: Run, kind: Kind, name: str | None, model: str | None, named: Named) -> None:
    """Makes an instance. A copy of a character is an NPC, as is a hidden one, unless the line says otherwise."""
    hidden = HIDDEN not in kind.fields and read_value(run, HIDDEN, named.pop(HIDDEN, "no"), FLAG)
    npc = {"npc": True} if kind.section == "characters" and (model or hidden) else {}
    at = len(run.attempt.messages)
    if hidden:
        # Whatever its arrival sets off would give it away.
        run.attempt.private_audience = (GM,)
    id = run.entities.make(kind, name, model, npc | read_new_stats(run, kind, named))
    if hidden:
        hide_from_players(run, Reference(kind.section, id, run.name_of(id)))
    _tell_before(run, at, compose("{who} comes into play, as `{id}`.", who=run.reference(id, start=True), id=id))
    for warning in run.attempt.warnings:
        run.tell(warning, [GM, id])


def make(run: Run, values: list[str], named: Named) -> None:
    kinds = {word: kind for kind in run.rules.live_kinds for word in (kind.singular, kind.section)}
    if (kind := kinds.get(fold(values[0]))) is None:
        help = did_you_mean(values[0], [kind.singular for kind in run.rules.live_kinds if not kind.single])
        raise Invalid(f"`{values[0]}` is no kind of thing that can be made in play", help, values[0])
    _make(run, kind, " ".join(values[1:]), None, named)


def bring(run: Run, values: list[str], named: Named) -> None:
    for kind in run.rules.live_kinds:
        if model := run.directory().find(kind, values[0]) or kind.find(values[0]):
            return _make(run, kind, " ".join(values[1:]) or None, model, named)
    hidden = run.hidden.labels()
    known = [id for kind in run.rules.live_kinds for id, entry in kind.entries.items() if entry.label not in hidden]
    help = did_you_mean(values[0], known, "give an entry `template: true`, or name someone in play to copy")
    raise Invalid(f"there is no template called `{values[0]}`", help, values[0])


def join(run: Run, values: list[str], named: Named) -> None:
    who, world = read_value(run, "who", values[0], run.names.kinds["characters"].type), run.world
    if not world.fight_on:
        raise Refused(translatable("There is no fight under way."))
    sides = tuple(dict.fromkeys(world.side_of(each) or "" for each in world.lineup))
    side = read_value(run, "side", values[1], Type(Form.WORD, words=sides))
    run.fight.enlist(who, side)
    run.tell(compose("{who} joins the fight, on the side of: {side}.", who=run.reference(who, start=True), side=side))


def roll(run: Run, values: list[str], named: Named) -> None:
    if not run.names.tables:
        raise Refused(translatable("These rules have no random tables."))
    kind = run.names.kinds["tables"]
    table = read_value(run, "table", values[0], kind.type)
    who = read_value(run, "who", values[1], run.names.kinds["characters"].type) if values[1:] else GM
    at = len(run.attempt.messages)
    try:
        row = roll_on(run, table, who)
    except ScriptError as error:
        if not values[1:] and "`who`" in error.message:
            error.message += f"; to roll for someone, write `gm roll {table} WHO`"
        raise
    _tell_before(run, at, compose("{table}: {row}", table=run.describe(table, kind.type), row=row["text"]))


def remove(run: Run, values: list[str], named: Named) -> None:
    who = find_anything(run, values[0])[0]
    _tell(run, who, "everyone", compose("{who} leaves the game.", who=run.reference(who, start=True)))
    run.entities.vanish(who)
