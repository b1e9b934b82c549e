"""Resolves an entry after `like` and all patches, and tells where each of its fields came from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.book.blurbs import Describer
from rulewright.book.cast import entry_now
from rulewright.diagnostics import Source, Span, UsageError, did_you_mean
from rulewright.game.answers.values import as_json
from rulewright.game.game import Game
from rulewright.game.view import view
from rulewright.lang.interpreter import range_words
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry, Kind
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules


class ResolvedField(NamedTuple):
    """One field. `places` are where it is written and patched or, if it is `implied`, where it is declared."""

    key: str
    value: Any
    places: list[Span]
    implied: str = ""

    @property
    def as_json(self) -> Any:
        return as_json(self.value)

    @property
    def as_written(self) -> Any:
        return _as_written(self.value)


def _as_written(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_written(each) for each in value]
    return range_words(value) if isinstance(value, range) else "none" if value is None else value


def find_entry(rules: Rules, kind: Kind, word: str) -> Entry:
    pack, _, bare = word.rpartition(".")
    id = kind.find(word) or kind.find(bare)
    if id is None or (not kind.find(word) and kind.entries[id].pack != pack):
        help = did_you_mean(word, kind.entries, "leave the id out to list them")
        for each in rules.choice.packs:
            if word in each.entries(kind.section):
                help = f"`{each.id}` has one, but it is removed or gives way to another"
        raise UsageError(f"there is no {kind.singular} called `{word}`; {help}")
    return kind.entries[id]


def find_in_play(game: Game, kind: Kind, word: str) -> Entry:
    """Finds something as it now stands, which may have been made in play; or else an entry that is only written."""
    seen = view(game, GM)
    if not kind.live:
        return find_entry(game.rules, kind, word)
    id = kind.find(word) or seen.find(word, kind.section)
    if id is None and "." not in word:
        help = did_you_mean(word, [*seen.in_play(kind.section), *kind.entries], "leave the id out to list them")
        raise UsageError(f"there is no {kind.singular} called `{word}`; {help}")
    id = id or find_entry(game.rules, kind, word).id
    if id in seen.in_play(kind.section):
        return entry_now(seen, kind.section, id)
    if not kind.entries[id].setting("template"):
        raise UsageError(f"`{id}` is no longer in play; name the campaign to see how they began")
    return kind.entries[id]


def as_they_stand(game: Game, kind: Kind, entry: Entry) -> list[ResolvedField]:
    """Returns the fields of an entry in a game under way. What is in play also has its `conditions`."""
    seen, fields = view(game, GM), resolve_fields(game, kind, entry)
    if not kind.live or entry.id not in seen.in_play(kind.section):
        return fields
    # The files say only how a stored value began.
    stored = {"name", *(id for id, field in kind.fields.items() if not field.derived)}
    fields = [each._replace(places=[], implied="in the save") if each.key in stored else each for each in fields]
    fields[0] = fields[0]._replace(value=entry.name)
    conditions = tuple(each.entry.id for each in seen.sheet(entry.id).conditions)
    if "conditions" in kind.fields:
        return fields
    return [
        *(each for each in fields if each.key != "conditions"),
        ResolvedField("conditions", conditions, [], "in the save"),
    ]


def written(kind: Kind, entry: Entry) -> dict[str, Any]:
    """Returns the keys that an entry's authors gave it, as they would stand in one file."""
    values = {key: node.plain() for key, node in entry.node.mapping.items()}
    for key, node in entry.node.mapping.items():
        if node.style == "parts" and key in kind.scripts:
            parts = (part or kind.scripts[key].node.get("default") for part in node.value)
            values[key] = "".join(part.text.rstrip("\n") + "\n" for part in parts if part)
        elif key in ("name", "text") and node.style != "parts":
            values[key] = node.text
    return values


def resolve_fields(game: Game, kind: Kind, entry: Entry) -> list[ResolvedField]:
    """Returns every field of an entry, with defaults and formulas worked out in a game."""
    rules = game.rules
    describer, nodes = Describer(game, gm=True), entry.node.mapping
    with game.run.trial():
        values: dict[str, Any] = {"name": entry.name} | written(kind, entry) | _field_values(game, kind, entry)
    values |= {id: dict(values[id] or ()) for id, field in kind.fields.items() if field.type.form is Form.MAP}
    if "text" in nodes:
        values["text"] = describer.fill(nodes["text"], entry, "text")
    shown = {key: ResolvedField(key, value, _places(nodes[key])) for key, value in values.items() if key in nodes}
    shown.setdefault("name", ResolvedField("name", entry.name, [entry.node.key_span], "from the id"))
    for id, field in kind.fields.items():
        places = [field.node.key_span] if field.node else []
        shown.setdefault(id, ResolvedField(id, values[id], places, "formula" if field.derived else "default"))
    for id, signature in kind.scripts.items():
        if default := signature.node.get("default"):
            shown.setdefault(id, ResolvedField(id, default.plain(), [default.key_span], "default"))
    if kind.section == "options":
        chosen = rules.setup.options.get(entry.id)
        places = [(chosen or nodes["values"]).key_span]
        shown["value"] = ResolvedField("value", rules.names.options[entry.id], places, "" if chosen else "default")
    return [shown.pop("name"), *shown.values()]


def _field_values(game: Game, kind: Kind, entry: Entry) -> dict[str, Any]:
    fields = {id: field for id, field in kind.fields.items() if id != "name"}
    if not kind.live:
        return {id: entry.values[id] for id in fields}
    if entry.id not in game.run.world.roster(kind.section):  # a template
        game.run.entities.enter(kind, entry.id, entry.values)
        game.run.entities.fill(kind, entry.id)
    describer = Describer(game, gm=True)
    return {id: describer.value(entry, field) for id, field in fields.items()}


def _places(node: Node) -> list[Span]:
    """Returns the first place in each file that has a part in a value."""
    places: dict[Source, Span] = {}
    for span in _spans(node):
        places.setdefault(span.source, span)
    return list(places.values())


def _spans(node: Node) -> Iterator[Span]:
    yield from (node.key_span, node.span)
    children = node.value.values() if isinstance(node.value, dict) else node.value
    for child in children if isinstance(node.value, dict | list) else ():
        if child:
            yield from _spans(child)
