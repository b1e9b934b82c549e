"""Finds where the keys and the plain values of a file name an entry."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulewright.authoring.editing.script_uses import SoughtEntry
from rulewright.diagnostics import Span
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import Field, fold
from rulewright.packs.merging import NOT_ENTRIES
from rulewright.packs.nodes import Node


def word_span(node: Node, start: int = 0, end: int | None = None) -> Span:
    """Returns the place of a scalar's text, or of a part of it, without its quotes or its anchor."""
    return node.span_at(start, len(node.text) if end is None else end)


def uses_in_sections(subject: SoughtEntry, root: Node) -> Iterator[Span]:
    """Looks through a file or a scenario, but for its scripts."""
    patches, removals = root.under("patch"), root.under("remove")
    if subject.section == "kinds":
        yield from (use for each in (root.mapping, patches, removals) for use in _key(subject, each))
    if patched := patches.get(subject.section):
        yield from _ids(subject, (each.key for each in patched.mapping.values()))
    if removed := removals.get(subject.section):
        yield from _ids(subject, removed.items)
    for section, entries in (*root.mapping.items(), *patches.items()):
        if section in subject.names.kinds and section not in NOT_ENTRIES:
            for id, entry in entries.mapping.items():
                yield from _in_entry(subject, section, id.rpartition(".")[2], entry)


def uses_in_settings(subject: SoughtEntry, header: Node) -> Iterator[Span]:
    """Looks through the settings of a pack, a campaign or a scenario."""
    if subject.section == "modes":
        chosen = filter(None, map(header.get, ("mode", "default_mode")))
        yield from (word_span(each) for each in chosen if fold(each.text) == subject.id)
    elif subject.section == "options":
        yield from _key(subject, header.under("options"))
    elif subject.section == "characters":
        yield from _key(subject, header.under("deal"))
    for card in (card for hand in header.under("deal").values() for card in hand.items):
        if subject.section not in ("characters", "modes", "options") and subject.is_spelt(card.text):
            yield word_span(card)
    if position := header.get("position"):
        yield from _in_position(subject, position)


def uses_in_declarations(subject: SoughtEntry) -> Iterator[Span]:
    """Looks through the types, the defaults and the choices of every declared field."""
    kinds = subject.names.kinds.values()
    entries = [entry for kind in kinds for entry in kind.entries.values()]
    signatures = [*(each for kind in kinds for each in kind.scripts.values()), *(each.signature for each in entries)]
    groups: list[dict[str, Field]] = [
        *(kind.fields for kind in kinds),
        *(fields for entry in entries for fields in (entry.fields, entry.params)),
        *(each.given for each in signatures if each),
        *(table.columns for table in subject.names.tables.values()),
        *subject.names.records.values(),
    ]
    for field in (field for group in groups for field in group.values()):
        yield from _in_type(subject, field.spec.get("type"))
        for node in filter(None, map(field.spec.get, ("default", "one_of"))):
            if not isinstance(node.value, str):
                yield from _in_value(subject, node, field.type)
    for node in (each.node for each in (*signatures, *entries) if each and each.node):
        yield from (use for key in ("returns", "on") for use in _in_type(subject, node.get(key)))


def _in_type(subject: SoughtEntry, node: Node | None) -> Iterator[Span]:
    before = {"conditions": "active +", "kinds": "of +", "records": r"\b", "events": r"\b"}.get(subject.section)
    if node and before and not (subject.section == "kinds" and subject.id in subject.names.singulars):
        found = re.finditer(rf"{before}({re.escape(subject.id)})\b", node.text)
        yield from (word_span(node, *each.span(1)) for each in found)


def _key(subject: SoughtEntry, mapping: dict[str, Node]) -> Iterator[Span]:
    if (node := mapping.get(subject.id)) and node.key:
        yield word_span(node.key)


def _ids(subject: SoughtEntry, nodes: Iterable[Node | None], qualifier: str = r"(\w+\.)?") -> Iterator[Span]:
    for node in nodes:
        if node and re.fullmatch(qualifier + re.escape(subject.id), node.text):
            yield word_span(node, len(node.text) - len(subject.id))


def _scalars(node: Node | None) -> Iterator[Node]:
    if node and isinstance(node.value, dict | list):
        yield from (each for child in node.mapping.values() or node.value for each in _scalars(child))
    elif node:
        yield node


def _in_entry(subject: SoughtEntry, section: str, id: str, entry: Node) -> Iterator[Span]:
    names, sought = subject.names, subject.section
    kind = names.kinds[section]
    yield from _ids(subject, _scalars(entry.get("unless")), rf"{sought}\.")
    if section == sought:
        yield from _ids(subject, [entry.get("like")])
    if sought == "events":
        yield from (use for key in ("when", "when_anyone") for use in _key(subject, entry.under(key)))
    if subject.is_stat:
        yield from _key(subject, entry.under("modifiers"))
        yield from _key(subject, entry.mapping if section == "characters" else {})
    if kind.declaration:
        for key in entry.mapping.keys() & kind.fields.keys():
            yield from _in_value(subject, entry.mapping[key], kind.fields[key].type)
    elif sought == "tags":
        yield from _ids(subject, _scalars(entry.get("tags")))
    if section == "encounters" and sought in ("characters", "tactics"):
        listed = _scalars(entry.get("sides" if sought == "characters" else "tactics"))
        yield from (word_span(each) for each in listed if subject.is_spelt(each.text))
        if sought == "characters" and subject.id not in entry.under("sides"):
            yield from _key(subject, entry.under("tactics"))
    elif section == "tactics" and sought == "questions":
        yield from _key(subject, entry.under("answers"))
    elif section == "tables" and id in names.tables and (rows := entry.get("rows")):
        for row in rows.mapping.values() or rows.items:
            yield from _ids(subject, _scalars(row.get("roll_on")) if sought == "tables" else ())
            for key in row.mapping.keys() & names.tables[id].columns.keys():
                yield from _in_value(subject, row.mapping[key], names.tables[id].columns[key].type)


def _in_value(subject: SoughtEntry, node: Node, type: Type) -> Iterator[Span]:
    if type.form == Form.MAP:
        for each in node.mapping.values():
            yield from _in_value(subject, each.key or each, type.members[0])
            yield from _in_value(subject, each, type.members[1])
    elif subject.is_of(type):
        members = (type.item if type.form == Form.LIST else type).alternatives
        kinds = [subject.names.singulars[each.name] for each in members if each.form == Form.ENTRY]
        for each in _scalars(node):
            # Of several kinds, the first that has such an entry is meant.
            meant = next((kind.section for kind in kinds if kind.find(each.text)), subject.section)
            if meant == subject.section and subject.is_spelt(each.text):
                yield word_span(each)


def _in_position(subject: SoughtEntry, node: Node) -> Iterator[Span]:
    """A written position is made of ids, but for the names in it."""
    for key, child in node.mapping.items():
        if child.key and (key == subject.id or subject.is_copy(key)):
            yield word_span(child.key, 0, len(subject.id))
        yield from _in_active_id(subject, child.key) if child.key else ()
        if key != "name":
            yield from _in_position(subject, child)
    for child in node.value if isinstance(node.value, list) else ():
        yield from _in_position(subject, child)
    if subject.is_copy(node.text):
        yield word_span(node, 0, len(subject.id))
    yield from _ids(subject, [node], rf"({subject.section}\.)?")
    yield from _in_active_id(subject, node)


def _in_active_id(subject: SoughtEntry, node: Node) -> Iterator[Span]:
    """Looks at the id of a condition that someone has, such as `numb#1@troll`."""
    if found := re.fullmatch(r"(\w+)#[0-9]+@(\w+)", node.text):
        part = 1 if subject.section == "conditions" else 2 if subject.names.kinds[subject.section].live else 0
        if part and (found[part] == subject.id or subject.is_copy(found[part])):
            yield word_span(node, found.start(part), found.start(part) + len(subject.id))
