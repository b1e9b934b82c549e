"""Reads declared fields: their types, their JSON Schemas, and their values in YAML."""

from __future__ import annotations

import re
from typing import Any

from rulewright.diagnostics import Report, did_you_mean
from rulewright.lang import limits, types
from rulewright.lang.dice_values import is_dice_value, read_dice_value
from rulewright.lang.maps import map_of
from rulewright.lang.piles import pile_of
from rulewright.lang.types import UNKNOWN, Form, Type
from rulewright.lang.vocabulary import Field, Kind, Vocabulary, fold
from rulewright.packs.nodes import Node
from rulewright.packs.schema_errors import KEY_HINTS
from rulewright.packs.schema_validation import INVALID_TYPE, Schema, definition

BASIC = {"number": types.NUMBER, "flag": types.FLAG, "text": types.TEXT, "tag": types.TAG, "range": types.RANGE}
_MAP = re.compile(r"(\w+) for each (?:other )?(\w+)|map of (\w+) to (\w+)")
_MAP_KEYS = (Form.ENTRY, Form.TAG, Form.TEXT, Form.UNKNOWN)
_MAP_VALUES = (Form.NUMBER, Form.FLAG, Form.TEXT, Form.DICE, Form.ENTRY, Form.UNKNOWN)
_RANGE = re.compile(r"(-?\d{1,15})\s*(?:(?:-|–|to)\s*(-?\d{1,15})|(\+|or more)|(or less))?")


def spec_of(node: Node) -> dict[str, Node]:
    """Returns the keys of a declaration, in its long form."""
    if isinstance(node.value, dict):
        return {key: child for key, child in node.value.items() if child.value is not None}
    return {"one_of" if isinstance(node.value, list) else "type": node}


def declare(id: str, node: Node, names: Vocabulary, report: Report) -> Field:
    """Reads the declaration of a field. Without `type`, its type follows from its other keys."""
    spec = spec_of(node)
    if "type" in spec:
        type = read_type(spec["type"], names, report)
    elif "one_of" in spec and isinstance(spec["one_of"].value, list):
        type = Type(Form.WORD, words=tuple(item.text for item in spec["one_of"].items) or ("",))
    elif "one_of" in spec and (labelled := spec["one_of"].mapping):
        labels = tuple(each.text.strip() or word.replace("_", " ") for word, each in labelled.items())
        type = Type(Form.WORD, words=tuple(labelled), labels=labels)
    elif (
        "default" in spec
        and "d" in spec["default"].text.lower()
        and not spec.keys() & {"min", "max", "formula"}
        and is_dice_value(spec["default"].text)
    ):
        type = UNKNOWN
        help = "add `type: number` to roll it once at the start, or `type: dice` to keep the dice"
        report.error("missing-key", node.key_span, f"`{id}` needs a `type`", help)
    elif "default" in spec and isinstance(spec["default"].value, int):
        type = types.FLAG if isinstance(spec["default"].value, bool) else types.NUMBER
    elif spec.keys() & {"min", "max", "formula"}:
        type = types.NUMBER
    else:
        type = UNKNOWN
        report.error("missing-key", node.key_span, f"`{id}` needs a `type`", "add `type: number`, or another type")
    if count := spec.get("choose"):
        type = type if type.form in (Form.LIST, Form.UNKNOWN) else types.list_of(type._replace(maybe=False))
        spec = {"min": count, "max": count} | spec
    if type.form == Form.MAP and "default" in spec and spec["default"].text:
        # A plain default is for each key.
        type = type._replace(fallback=read_value(spec.pop("default"), type.members[1], names, report))
    return Field(id, type, node, spec)


def read_type(node: Node, names: Vocabulary, report: Report) -> Type:
    if node.text in BASIC:
        return BASIC[node.text]
    text = " ".join(node.text.split()).replace("true or false", "flag").replace("yes or no", "flag")
    if text == INVALID_TYPE:
        return UNKNOWN
    if found := _MAP.fullmatch(text):
        key, value = (_one_type(word, node, names, report) for word in (found[2] or found[3], found[1] or found[4]))
        if key.form not in _MAP_KEYS or value.form not in _MAP_VALUES:
            help = "write one such as `number for each character`: numbers, flags, text, dice or entries"
            report.error("wrong-type", node.span, f"there is no map of {value} for each {key}", help)
        return UNKNOWN if UNKNOWN in (key, value) else Type(Form.MAP, members=(key, value), fallback=value.empty)
    maybe = text.endswith(" or none")
    many, words = re.fullmatch(r"(?:(list|pile) of )?(.*)", text.removesuffix(" or none")).groups()  # type: ignore[union-attr]
    members = [_one_type(word, node, names, report) for word in words.split(" or ")]
    if UNKNOWN in members:
        return UNKNOWN
    type = members[0] if len(members) == 1 else Type(Form.EITHER, members=tuple(members))
    if many:
        type = Type(Form.LIST, "pile" if many == "pile" else "", (type,))
    return type.or_none if maybe else type


def _one_type(word: str, node: Node, names: Vocabulary, report: Report) -> Type:
    if word in BASIC:
        return BASIC[word]
    if word in names.singulars:
        return names.singulars[word].type
    if word == "dice" and word not in names.records and not (word in names.kinds and " of " in node.text):
        return types.DICE
    if word in names.kinds and word != "result":
        # "list of characters" is how people say it.
        if " of " in node.text and names.kinds[word].singular in names.singulars:
            return names.kinds[word].type
    elif word in names.records:
        return Type(Form.RECORD, word)
    condition = word.removeprefix("active ")
    if word.startswith("active ") and (condition == "condition" or condition in names.entries("conditions")):
        return Type(Form.ACTIVE, "" if condition == "condition" else condition)
    known = [
        *BASIC,
        "dice",
        *names.singulars,
        *names.entries("records"),
        *(f"active {id}" for id in names.entries("conditions")),
    ]
    help = did_you_mean(word, known, "use number, flag, text, the singular of a kind, or `list of` one of them")
    if word in names.kinds and names.kinds[word].singular in names.singulars:
        help = f"write `{names.kinds[word].singular}` for one, or `list of {names.kinds[word].singular}` for several"
    at = max(0, node.text.find(word))
    report.error("unknown-type", node.span_at(at, at + len(word)), f"there is no type called `{word}`", help, word)
    return UNKNOWN


def is_required(field: Field) -> bool:
    """Returns whether an entry of a kind that is not live must give this field. Lists, flags and text can be empty."""
    plain = field.type.form in (Form.LIST, Form.MAP, Form.FLAG, Form.TEXT, Form.UNKNOWN)
    return not (plain or field.type.maybe or "default" in field.spec or field.derived)


def type_schema(type: Type) -> Schema:
    if type.form == Form.LIST:
        schema: Schema = {"type": "array", "items": type_schema(type.item)}
    elif type.form == Form.MAP:
        schema = {"type": "object", "additionalProperties": type_schema(type.members[1])}
    elif type.form == Form.WORD:
        schema = {"enum": list(type.words)}
    elif type.form == Form.TAG:
        schema = {"type": "string", "pattern": "^[a-z][a-z0-9_]*$"}
    else:
        json_types = {Form.NUMBER: "integer", Form.FLAG: "boolean", Form.ENTRY: "string"}
        either = {
            Form.TEXT: ["string", "number"],
            Form.RANGE: ["string", "integer"],
            Form.DICE: ["string", "integer"],
            Form.EITHER: ["string", "integer"],
        }
        found = json_types.get(type.form) or either.get(type.form)
        schema = {"type": found} if found else {}
    return {"if": {"not": {"const": "none"}}, "then": schema} if type.maybe and type.form != Form.ENTRY else schema


def field_schema(field: Field) -> Schema:
    keywords = ("minItems", "maxItems") if field.type.form == Form.LIST else ("minimum", "maximum")
    bounds = {
        keyword: field.setting(key)
        for key, keyword in zip(("min", "max"), keywords, strict=True)
        if isinstance(field.setting(key), int)
    }
    allowed = (
        {"enum": list(field.spec["one_of"].plain())} if "one_of" in field.spec and field.type.form != Form.LIST else {}
    )
    said = field.spec["text"].text.strip() if "text" in field.spec else f"Its {field.name}: {field.type}."
    if field.type.form == Form.MAP:
        return {
            "description": said,
            "type": "object",
            "additionalProperties": type_schema(field.type.members[1]) | bounds,
        }
    return {"description": said, **type_schema(field.type), **bounds, **allowed}


def kind_schema(kind: Kind, extra: dict[str, Field] | None = None) -> Schema:
    """Returns the JSON Schema of one entry of a declared kind. `extra` holds the stats of modes that are not in use."""
    assert kind.declaration
    fields = {id: field for id, field in ((extra or {}) | kind.fields).items() if not field.derived and id != "name"}
    properties = {id: field_schema(field) for id, field in fields.items()}
    for id, signature in kind.scripts.items():
        given = ", ".join(["self", *signature.given])
        said = signature.node.text_of("text", "A script.").strip()
        properties[id] = {"description": f"{said} It is given: {given}.", "type": "string"}
    if kind.scripts:
        properties["params"] = definition("params")
    if kind.held:
        properties |= definition("held")["properties"]
    if kind.live:
        properties["template"] = {"description": "It is not in play: others are made from it.", "type": "boolean"}
    needs = [str(each).split(" or ") for each in kind.declaration.setting("needs", ())]
    needs = [keys for keys in needs if set(keys) <= {*properties, "name", "text"}]
    needs += [[id] for id, field in fields.items() if not kind.live and is_required(field) and [id] not in needs]
    common = definition("common")["properties"]
    schema: Schema = {
        "description": kind.declaration.node.text_of("text", f"One of the {kind.section}.").strip(),
        "type": "object",
        "properties": {"name": common["name"], **properties, **common},
        "additionalProperties": False,
        "required": [keys[0] for keys in needs if len(keys) == 1],
    }
    if hints := kind.declaration.node.under("key_hints"):
        schema[KEY_HINTS] = {key: node.text for key, node in hints.items()}
    if choices := [{"anyOf": [{"required": [key]} for key in keys]} for keys in needs if len(keys) > 1]:
        schema["allOf"] = choices
    return schema


def read_range(text: str) -> range | None:
    found = _RANGE.fullmatch(text.strip())
    if not found:
        return None
    low = -limits.NUMBER if found[4] else int(found[1])
    high = limits.NUMBER if found[3] else int(found[2] or found[1])
    return range(low, high + 1) or None


def read_value(node: Node, type: Type, names: Vocabulary, report: Report) -> Any:
    """Reads a YAML value as a value of `type`. A mistake is reported, and read as empty."""
    value, form = node.value, type.form
    if form == Form.UNKNOWN:
        return None
    if value is None or (value == "none" and "none" not in type.words and (type.maybe or form == Form.ENTRY)):
        return type.empty
    if form == Form.LIST and isinstance(value, list):
        items = [item for each in value if (item := read_value(each, type.item, names, report)) is not None]
        return pile_of(items) if type.name == "pile" else tuple(items)
    if form == Form.MAP and isinstance(value, dict):
        pairs = ((each.key or each.with_value(key), each) for key, each in value.items())
        return map_of(
            (
                (read_value(key, type.members[0], names, report), read_value(each, type.members[1], names, report))
                for key, each in pairs
            ),
            type,
        )
    if form == Form.DICE and node.text:
        try:
            read_dice_value(node.text)
            return node.text.strip()
        except ValueError as error:
            report.error("bad-dice", node.span, f"`{node.text[:30]}` cannot be rolled", str(error))
            return type.empty
    scalar = not isinstance(value, dict | list)
    for each in type.alternatives if scalar else ():
        found = _scalar(node, each, names)
        if found is not None:
            return found
    known = [word for each in type.alternatives for word in each.words]
    kinds = [names.singulars[each.name] for each in type.alternatives if each.form == Form.ENTRY]
    if scalar and kinds:
        help = did_you_mean(
            node.text, [id for kind in kinds for id in kind.entries], f"add it under `{kinds[0].section}`"
        )
        report.error(
            "unknown-entry", node.span, f"there is no {kinds[0].singular} called `{node.text}`", help, node.text
        )
    elif form == Form.NUMBER and isinstance(value, int | float) and abs(value) > limits.NUMBER:
        report.error("too-large", node.span, "this number is too large", f"keep within {limits.NUMBER:,}")
    else:
        help = "write it as `3`, `1-5`, `21+` or `6 or less`" if form == Form.RANGE else f"give {type}"
        report.error("wrong-value", node.span, f"this must be {type}", did_you_mean(node.text, known, help))
    return type.empty


def _scalar(node: Node, type: Type, names: Vocabulary) -> Any:
    value, form = node.value, type.form
    if form == Form.NUMBER:
        whole = isinstance(value, int | float) and not isinstance(value, bool) and value == int(value)
        return int(value) if whole and abs(value) <= limits.NUMBER else None
    if form == Form.FLAG:
        return value if isinstance(value, bool) else None
    if form == Form.ENTRY:
        return names.singulars[type.name].find(node.text)
    if form == Form.DICE:
        return node.text.strip() if is_dice_value(node.text) else None
    if form == Form.WORD:
        return next((word for word in type.words if fold(word) == fold(node.text)), None)
    if form == Form.TAG:
        names.tags.setdefault(node.text, node.span)
    return read_range(node.text) if form == Form.RANGE else node.text if form in (Form.TEXT, Form.TAG) else None
