"""Finds every text of a pack or a campaign that a reader may see."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rulewright.diagnostics import Source, Span
from rulewright.lang.templates import as_written
from rulewright.lang.text import PLACEHOLDER
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import Entry, Field, Kind, Vocabulary
from rulewright.packs.nodes import Node

_TEXT_KEYS = frozenset(
    {"name", "text", "description", "ruling", "gm_notes", "prompt", "help", "reads", "active_text", "ask_gm_first"}
)
# Under these, a key is the id of something that is declared, and its value is a type.
_DECLARATIONS = frozenset({"fields", "params", "given", "columns", "stats", "shared", "result", "one_of"})
_UNNAMED_SECTIONS = ("procedures", "records", "questions", "result")
_LETTER = re.compile(r"[^\W\d_]")


class SourceText(NamedTuple):
    """A text to translate, with its place, and a few words that say what it is."""

    text: str
    span: Span
    what: str


def source_texts(names: Vocabulary, roots: Iterable[Node]) -> list[SourceText]:
    """Returns the texts that are written in some files, in their order. `names` are of rules that link those files."""
    sections = [(key, node) for root in roots for key, node in root.mapping.items() if key != "scenarios"]
    sources: Collection[Source] = {node.source for _, node in sections}
    found = [
        *(text for key, node in sections for text in _under_text_keys(node, (key,))),
        *(text for kind in names.kinds.values() for text in _of_kind(kind)),
        *(text for id, fields in names.records.items() for each in fields.values() for text in _choices(each, id)),
        *_of_tables(names),
        *_in_scripts(names, sources),
        *(SourceText(tag.replace("_", " "), span, "a tag") for tag, span in names.tags.items()),
    ]
    ours = (each for each in found if each.span.source in sources and _LETTER.search(PLACEHOLDER.sub("", each.text)))
    return sorted(ours, key=lambda each: (each.span.source.path, each.span.start))


def _scalars(node: Node | None, what: str) -> Iterator[SourceText]:
    for each in node.items if node else ():
        if each and isinstance(each.value, str):
            yield SourceText(each.text, each.span, what)


def _under_text_keys(node: Node, path: tuple[str, ...]) -> Iterator[SourceText]:
    for key, child in node.mapping.items():
        if key in _TEXT_KEYS and path[-1] not in _DECLARATIONS:
            yield from _scalars(child, f"the `{key}` of {'.'.join(path)}")
        yield from _under_text_keys(child, (*path, key))
    for child in node.value if isinstance(node.value, list) else ():
        yield from _under_text_keys(child, path)


def _is_text(type: Type) -> bool:
    return Form.TEXT in (type.form, type.item.form)


def _of_kind(kind: Kind) -> Iterator[SourceText]:
    if kind.declaration:
        span = kind.declaration.node.key_span
        yield SourceText(kind.singular.replace("_", " "), span, f"one of the {kind.section}")
        for id, node in kind.declaration.node.under("scripts").items():
            yield SourceText(id.replace("_", " "), node.key_span, f"a script of the {kind.section}")
        for field in (field for signature in kind.scripts.values() for field in signature.given.values()):
            yield from _of_field(field, kind.section)
    for field in kind.fields.values():
        yield from _of_field(field, kind.section)
    for entry in kind.entries.values():
        yield from _of_entry(kind, entry)


def _of_entry(kind: Kind, entry: Entry) -> Iterator[SourceText]:
    # A stat's name comes with its field.
    if kind.section not in (*_UNNAMED_SECTIONS, "stats"):
        yield SourceText(
            entry.name, (entry.node.get("name") or entry.node.key or entry.node).span, _name_of(entry.label)
        )
    for field in (*entry.params.values(), *entry.fields.values()) if kind.section != "records" else ():
        yield from _of_field(field, entry.label)
    yield from _locals(entry) if kind.section not in _UNNAMED_SECTIONS and not entry.node.get("text") else ()
    for field in entry.signature.given.values() if entry.signature else ():
        yield from _choices(field, entry.label)
    for id, field in kind.fields.items():
        if _is_text(field.type) and id not in _TEXT_KEYS:
            yield from _scalars(entry.node.get(id), f"the `{id}` of {entry.label}")
    for value in entry.values.get("values", ()) if kind.section == "options" else ():
        yield SourceText(str(value).replace("_", " "), entry.node.key_span, f"a value of {entry.label}")
    for side, node in entry.node.under("sides").items() if kind.section == "encounters" else ():
        yield SourceText(side.replace("_", " "), node.key_span, f"a side in {entry.label}")


def _locals(entry: Entry) -> Iterator[SourceText]:
    """Finds the names that an entry's scripts declare, since the book prints the scripts of an entry with no text."""
    for script in (*entry.scripts.values(), *(each.script for some in entry.triggers.values() for each in some)):
        for passage, root in script.typed:
            for name in (node.tree.parts[0] for node in root.walk() if node.tree.form in ("let", "each")):
                if len(name.word) > 1:
                    span = passage.span_at(name.start, name.end)
                    yield SourceText(name.word.replace("_", " ").strip(), span, f"a name in {script.label}")


def _name_of(label: str) -> str:
    return f"the `name` of {label}"


def _of_field(field: Field, owner: str) -> Iterator[SourceText]:
    if not isinstance(field.node, Node):
        return
    label = f"{owner}.{field.id}"
    if "name" not in field.spec and field.setting("seen_by") != "nobody":
        yield SourceText(field.name, field.node.key_span, _name_of(label))
    yield from _choices(field, owner)
    if _is_text(field.type):
        yield from _scalars(field.spec.get("default"), f"the `default` of {label}")


def _choices(field: Field, owner: str) -> Iterator[SourceText]:
    for type in (*field.type.alternatives, *field.type.item.alternatives) if isinstance(field.node, Node) else ():
        for word in type.labels or [each.replace("_", " ") for each in type.words]:
            yield SourceText(word, field.spec.get("one_of", field.node).span, f"a choice for {owner}.{field.id}")


def _of_tables(names: Vocabulary) -> Iterator[SourceText]:
    for id, table in names.tables.items():
        for column in table.columns.values():
            yield from _of_field(column, f"tables.{id}")
        for row in table.rows:
            cells = [row.node.get(key) for key, column in table.columns.items() if _is_text(column.type)]
            for node in cells if row.node.mapping else [row.node]:
                yield from _scalars(node, f"a row of tables.{id}")


def _in_scripts(names: Vocabulary, sources: Collection[Source]) -> Iterator[SourceText]:
    for script in names.scripts:
        for passage, root in script.typed:
            for node in root.walk() if passage.source in sources else ():
                if node.tree.form == "text" and node.type.form is Form.TEXT:
                    start, end = node.offset + node.tree.start, node.offset + node.tree.end
                    text = as_written(passage.text[start + 1 : end - 1])
                    yield SourceText(text, passage.span_at(start, end), f"a message in {script.label}")
