"""Lists what could stand at the cursor: a key, a value, a word of a line, or a name in a script."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.game.answers.lines import may_take
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Field, Vocabulary, fold
from rulewright.lsp.cursor import Cursor
from rulewright.lsp.positions import KeyPath
from rulewright.lsp.script_symbols import site_at, symbols_in_script
from rulewright.lsp.symbols import Symbol, of_fields, of_kinds, of_section, of_tables, of_type
from rulewright.packs.fields import BASIC, kind_schema
from rulewright.packs.merging import SHARED
from rulewright.packs.schema_validation import Schema, definition, file_schema

# Keys whose own keys are the ids of a section, and keys whose values are.
_KEYED_BY = {
    "when": "events",
    "when_anyone": "events",
    "answers": "questions",
    "options": "options",
    "deal": "characters",
    "tactics": "characters",
}
_NAMING = {"encounter": "encounters", "sides": "characters", "tactics": "tactics"}


def symbols_at(cursor: Cursor) -> list[Symbol]:
    """Lists what could stand at the cursor. The likelier come first, and no name comes twice."""
    names = cursor.rules.names if cursor.rules else Vocabulary()
    if cursor.on_key:
        found = _keys(cursor, names)
    elif cursor.rules and (site := site_at(cursor, names)):
        found = symbols_in_script(cursor, names, site)
    elif cursor.key_path[0] == "scenarios" and cursor.key_path[4:] in (("do",), ("odds", "line")):
        found = _in_line(cursor.before, names)
    else:
        found = _values(cursor, names)
    first: dict[str, Symbol] = {}
    for symbol in found:
        first.setdefault(symbol.name, symbol)
    return list(first.values())


def _plain(key_path: KeyPath) -> KeyPath:
    """Returns the same place, as if it stood in no scenario and no patch."""
    if key_path[:1] == ("scenarios",) and key_path[2:] and key_path[2] not in definition("scenario")["properties"]:
        key_path = key_path[2:]
    return key_path[1:] if key_path[:1] == ("patch",) else key_path


def _schema(key_path: KeyPath, names: Vocabulary) -> Schema:
    if not key_path:
        return {"properties": {name: _schema((name,), names) for name in file_schema()["properties"]}}
    section = str(key_path[0])
    kind, schema = names.kinds.get(section), file_schema()["properties"].get(section, {})
    if kind and kind.declaration:
        schema = {"additionalProperties": kind_schema(kind)}
    for step in key_path[1:]:
        schema = _resolved(schema)
        inner = schema.get("items") if isinstance(step, int) else schema.get("properties", {}).get(step)
        inner = inner or schema.get("additionalProperties")
        schema = inner if isinstance(inner, dict) else {}
    return _resolved(schema)


def _resolved(schema: Schema) -> Schema:
    return definition(schema["$ref"].rpartition("/")[2]) if "$ref" in schema else schema


def _keys(cursor: Cursor, names: Vocabulary) -> Iterator[Symbol]:
    key_path = () if cursor.key_path == ("remove",) else _plain(cursor.key_path)
    kind = names.kinds.get(str(key_path[0])) if key_path else None
    if kind and len(key_path) == 1 and ("patch" in cursor.key_path or cursor.word in kind.entries):
        yield from of_section(names, kind.section)
    if kind and len(key_path) == 2:
        yield from of_fields({id: field for id, field in kind.fields.items() if field.node and not field.derived})
    if kind and len(key_path) == 3 and (held := kind.fields.get(str(key_path[2]))) and held.type.form is Form.MAP:
        yield from of_type(names, held.type.members[0])
    if len(key_path) == 4:
        yield from of_fields(_row_values(key_path, names))
    if key_path[-1:] == ("modifiers",) and "characters" in names.kinds:
        yield from of_fields(names.kinds["characters"].fields)
    if key_path[-1:] == ("requires",):
        yield from _packs(cursor)
    if (len(key_path) > 1 or key_path == ("deal",)) and key_path[-1] in _KEYED_BY:
        yield from of_section(names, _KEYED_BY[str(key_path[-1])])
    for key, schema in _schema(key_path, names).get("properties", {}).items():
        yield Symbol(key, "key", key, schema.get("description", ""))
    if not key_path or (key_path[0] == "scenarios" and len(key_path) == 2):
        yield from of_kinds(names)


def _row_values(key_path: KeyPath, names: Vocabulary) -> dict[str, Field]:
    """Returns the values that the row at this place may have, if it is a row of a random table."""
    table = names.tables.get(str(key_path[1])) if (key_path[:1], key_path[2:3]) == (("tables",), ("rows",)) else None
    return table.columns if table else {}


def _packs(cursor: Cursor) -> Iterator[Symbol]:
    for id, pack in (cursor.loader.built_in | cursor.loader.siblings).items():
        yield Symbol(id, "entry", f"{pack.name} {pack.version}", pack.header.text_of("text"), pack.header.key_span)


def _values(cursor: Cursor, names: Vocabulary) -> Iterator[Symbol]:
    key_path = _plain(cursor.key_path)
    keys = [step for step in key_path if isinstance(step, str)] or [""]
    kind, key = names.kinds.get(keys[0]), keys[-1]
    is_stat = keys[:-1] == ["stats"] or (keys[:-1] == [SHARED] and not (kind and kind.declaration))
    if kind and len(keys) > 2 and keys[2] in kind.fields:
        type = kind.fields[keys[2]].type
        yield from of_type(names, type.members[len(keys) > 3] if type.form is Form.MAP else type)
    elif key in _row_values(key_path, names):
        yield from of_type(names, _row_values(key_path, names)[key].type)
    elif keys[0] == "tables" and key == "roll_on":
        yield from of_tables(names)
    elif key == "like" or keys[0] == "remove":
        yield from of_section(names, keys[0] if key == "like" else key)
    elif key == "packs":
        yield from _packs(cursor)
    elif key in ("mode", "default_mode") and cursor.rules:
        for id, pack in cursor.rules.choice.modes.items():
            node = pack.entries("modes")[id]
            yield Symbol(id, "entry", f"{id}: a mode from {pack.id}", node.text_of("text"), node.key_span)
    elif key in ("type", "returns", "on") or {"params", "fields", "given"} & {*keys[-2:-1]} or is_stat:
        yield from (Symbol(word, "word") for word in (*BASIC, "dice", "list of", "number for each"))
        yield from of_kinds(names, singular=True)
    elif keys[-2:-1] == ["options"] and (option := names.entries("options").get(key)):
        yield from (Symbol(word, "word") for word in option.values["values"])
    elif named := next((_NAMING[each] for each in keys[1:] if each in _NAMING), None):
        yield from of_section(names, named)
    schema = _schema(key_path, names)
    words = schema.get("enum") or (("true", "false") if schema.get("type") == "boolean" else ())
    yield from (Symbol(str(word), "word") for word in words)
    # The parser takes a first key with no colon yet for its mapping's value. No key follows another on its line.
    line = cursor.file.source.text[cursor.start - cursor.column : cursor.start]
    if not cursor.before and not line.rstrip().endswith(":"):
        yield from _keys(cursor, names)


def _in_line(before: str, names: Vocabulary) -> Iterator[Symbol]:
    """Yields what could come next in a line, which is `ACTOR ACTION [VALUE…] [name=value…]`."""
    *done, current = re.split(r"\s+", before.lstrip())
    if not done:
        yield from (*of_section(names, "characters"), Symbol(GM, "word", "gm: the GM"))
        return
    actions = names.entries("actions")
    if [fold(word) for word in done] == [GM, "roll"]:
        yield from of_tables(names)
    if len(done) == 1:
        yield from (each for each in of_section(names, "actions") if may_take(fold(done[0]), actions[each.name]))
        return
    params = dict(actions[fold(done[1])].params) if fold(done[1]) in actions else {}
    for word in done[2:]:
        for kind in names.kinds.values():
            if kind.scripts and (id := kind.find(word.rpartition("=")[2])):
                params |= kind.entries[id].params
    asked = names.questions() | params
    name = current.partition("=")[0].rpartition(".")[2]
    for field in ([asked[name]] if name in asked else []) if "=" in current else params.values():
        yield from of_type(names, field.type)
    if "=" not in current:
        yield from of_fields(params | asked)
        yield from of_section(names, "characters")
