"""Runs the JSON Schemas, puts their complaints in an author's words, and mends the node so that checking can go on."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from jsonschema import Draft7Validator, ValidationError

from rulewright.diagnostics import Report, did_you_mean, listing, nearest
from rulewright.lang.vocabulary import fold
from rulewright.packs.bundled import data_folder
from rulewright.packs.nodes import Node
from rulewright.packs.yaml_traps import split_by_comma

Schema = dict[str, Any]
# Stands for a type that was written wrongly, so that the name it declares is still known.
MISTAKEN_TYPE = "?"
_DECLARATIONS = ("params", "fields", "given")
_NOUNS = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping of keys",
    "null": "empty",
}


@cache
def file_schema() -> Schema:
    schema: Schema = json.loads((data_folder("schemas") / "file.schema.json").read_text(encoding="utf-8"))
    return schema


@cache
def definition(name: str) -> Schema:
    """One definition of the file schema with its `$ref`s written out, which validates twice as fast."""
    schema: Schema = _inlined(file_schema()["definitions"][name])
    return schema


def _inlined(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return definition(schema["$ref"].rpartition("/")[2])
    if "allOf" in schema:
        return {**_inlined(schema["allOf"][0]), "description": schema["description"]}
    return {key: _inlined(value) for key, value in schema.items()}


class Shape:
    """A schema, ready to check many nodes."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._validator = Draft7Validator(schema)
        properties = schema.get("properties", {})
        self._any_text = {key for key, each in properties.items() if each.keys() <= {"description", "type"}}
        self._accepted: set[object] = set()

    def _traits(self, node: Node) -> list[object]:
        """All that the schema looks at: which keys there are, and each value on its own.

        Entries are much alike, so jsonschema need only see one with a trait that it has not yet accepted.
        """
        if not isinstance(node.value, dict):
            return [repr(node.plain())]
        values = [
            (key, "" if type(child.value) is str and key in self._any_text else repr(child.plain()))
            for key, child in node.value.items()
        ]
        return [tuple(node.value), *values]

    def check(self, node: Node, what: str, report: Report) -> tuple[Node, bool]:
        """Gives the node with its bad parts dropped or renamed, and whether it was sound."""
        node = _without_empties(node, self.schema)
        traits, sound = self._traits(node), True
        if self._accepted.issuperset(traits):
            return node, True
        for _ in range(4):
            errors = list(self._validator.iter_errors(node.plain()))
            if sound and not errors:
                self._accepted.update(traits)
                break
            first, sound = sound, False
            edits: dict[tuple[Any, ...], str | None] = {}
            # A misspelt key comes first, because it explains a missing one.
            for error in sorted(errors, key=lambda each: each.validator != "additionalProperties"):
                if first or error.validator not in ("required", "anyOf", "minItems", "minProperties"):
                    _explain(error, node, what, report, edits)
            if not edits:
                break
            node = _edited(node, (), edits) or node.holding({})
        return node, sound


@cache
def shape_of(name: str) -> Shape:
    return Shape(definition(name))


def _without_empties(node: Node, schema: Schema) -> Node:
    """`key:` with nothing after it is the same as leaving the key out."""
    if node.value is None:
        return node.holding({})
    known = schema.get("properties", ())
    if any(child.value is None and key in known for key, child in node.mapping.items()):
        return node.holding({k: child for k, child in node.value.items() if child.value is not None or k not in known})
    return node


def _edited(node: Node, path: tuple[Any, ...], edits: dict[tuple[Any, ...], str | None]) -> Node | None:
    """Applies `edits`: None drops what is at a path, and a word renames its key."""
    if path in edits and edits[path] is None:
        declares = len(path) > 1 and (path[-2] in _DECLARATIONS or path[-1] == "type") and path[-1] != "params"
        return node.holding(MISTAKEN_TYPE, "") if declares and node.value != MISTAKEN_TYPE else None
    if not any(edit[: len(path)] == path for edit in edits):
        return node
    if isinstance(node.value, dict):
        children = {
            edits.get((*path, key)) or key: _edited(child, (*path, key), edits) for key, child in node.value.items()
        }
        return node.holding({key: child for key, child in children.items() if child})
    if isinstance(node.value, list) and node.style != "parts":
        return node.holding(
            [kept for at, child in enumerate(node.value) if (kept := _edited(child, (*path, at), edits))]
        )
    return node


def _explain(
    error: ValidationError, root: Node, what: str, report: Report, edits: dict[tuple[Any, ...], str | None]
) -> None:
    path, node, rule = tuple(error.absolute_path), root, error.validator
    for step in path:
        node = node.value[step]
    keys = [step for step in path if isinstance(step, str)]
    name = (f"each of `{keys[-1]}`" if path[-1] != keys[-1] else f"`{keys[-1]}`") if keys else what
    schema: Any = error.schema
    wanted: Any = error.validator_value
    if rule == "additionalProperties":
        _unknown_keys(node, list(schema.get("properties", ())), name, path, report, edits)
    elif rule in ("required", "anyOf"):
        renamed = {new for old, new in edits.items() if old[:-1] == path}
        groups = [[key] for key in wanted] if rule == "required" else [[each["required"][0] for each in wanted]]
        for group in groups:
            if not any(key in node.mapping or key in renamed for key in group):
                missing = listing((f"`{key}`" for key in group), "or")
                report.error("missing-key", node.key_span, f"{name} needs {missing}", f"add `{group[0]}: …`")
    elif "propertyNames" in error.absolute_schema_path:
        key = str(error.instance)
        report.error("bad-id", node.value[key].key_span, f"`{key}` cannot be an id", id_help(key))
        edits[(*path, key)] = None
    else:
        code, message, help = _complaint(str(rule), wanted, node, name)
        report.error(code, node.key_span if node.value is None else node.span, message, help)
        edits[path] = None


def id_help(word: str) -> str:
    tidy = "".join(letter for letter in fold(word) if letter.isascii() and (letter.isalnum() or letter == "_"))
    rule = "an id is small letters, digits and `_`, and starts with a letter"
    return f"write `{tidy}`: {rule}" if tidy[:1].isalpha() else rule


def _unknown_keys(
    node: Node, known: list[str], name: str, path: tuple[Any, ...], report: Report, edits: dict[Any, str | None]
) -> None:
    split = False
    for key, child in node.value.items():
        if key in known:
            if split := split_by_comma(child, report):
                edits[(*path, key)] = None
            continue
        near = nearest(key, [each for each in known if each not in node.value])
        edits[(*path, key)] = near
        if split and child.value is None:
            continue
        help = f"did you mean `{near}`?" if near else f"the keys here are {listing(f'`{k}`' for k in known[:24])}"
        if child.value is None and node.style == "flow" and not near:
            help = (
                "inside `{…}` a comma ends a value: put the text in quotes, or a list in `[…]`; and write `key: value`"
            )
        report.error("unknown-key", child.key_span, f"{name} has no key `{key}`", help, key)


def _complaint(rule: str, wanted: Any, node: Node, name: str) -> tuple[str, str, str]:
    value = node.value
    found = (
        _NOUNS["object" if isinstance(value, dict) else "array"]
        if isinstance(value, dict | list)
        else f"`{node.text[:40]}`"
    )
    found = "empty" if value is None else found
    if rule == "type":
        types = [wanted] if isinstance(wanted, str) else wanted
        nouns = [_NOUNS[each] for each in types if each != "number" or "string" not in types]
        return "wrong-value", f"{name} must be {listing(nouns, 'or')}, but it is {found}", _type_help(types, node)
    if rule == "enum":
        return "wrong-value", f"{name} cannot be {found}", did_you_mean(node.text, map(str, wanted))
    if rule in ("minimum", "maximum"):
        bound = f"at {'least' if rule == 'minimum' else 'most'} {wanted}"
        return "out-of-range", f"{name} must be {bound}, but it is {value}", f"write a number that is {bound}"
    if rule == "pattern":
        return "bad-id", f"{found} cannot be an id", id_help(node.text)
    return "wrong-value", f"{name} must hold at least {wanted}", "add what is missing"


def _type_help(types: list[str], node: Node) -> str:
    if "boolean" in types and "string" not in types:
        return "write `true` or `false`"
    if "array" in types and not isinstance(node.value, dict | list):
        return f"put it in square brackets: `[{node.text[:40]}]`"
    if "string" in types and isinstance(node.value, dict):
        return "a `: ` or a leading `{` makes a mapping in YAML: put the text in quotes, or below a `|`"
    if "string" in types:
        return "put it in quotes, or below a `|`"
    if "integer" in types:
        return "write a whole number in digits, without quotes"
    return "write it as `[a, b]`" if "array" in types else "write `key: value` lines below it, indented"
