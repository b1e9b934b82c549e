"""Validates nodes against the JSON Schemas, and repairs each node that fails so that checking can go on."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from jsonschema import Draft7Validator

from rulewright.diagnostics import Report
from rulewright.packs.bundled import data_folder
from rulewright.packs.nodes import Node
from rulewright.packs.schema_errors import Edits, KeyPath, SchemaErrors

Schema = dict[str, Any]
# Stands for a type that was written wrongly, so that the name it declares is still known.
INVALID_TYPE = "?"
_DECLARATIONS = ("params", "fields", "given")
_PRESENCE_RULES = ("required", "anyOf", "minItems", "minProperties")


@cache
def file_schema() -> Schema:
    schema: Schema = json.loads((data_folder("schemas") / "file.schema.json").read_text(encoding="utf-8"))
    return schema


@cache
def definition(name: str) -> Schema:
    """Returns one definition of the file schema with its `$ref`s written out, which validates twice as fast."""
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


class SchemaValidator:
    """Validates many nodes against one schema."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._validator = Draft7Validator(schema)
        properties = schema.get("properties", {})
        self._any_text = {key for key, each in properties.items() if each.keys() <= {"description", "type"}}
        self._accepted: set[object] = set()

    def _cache_keys(self, node: Node) -> list[object]:
        """Lists all that the schema looks at in a node: which keys there are, and each value on its own.

        Entries are much alike, so jsonschema need only see an entry with something that it has not yet accepted.
        """
        if not isinstance(node.value, dict):
            return [repr(node.plain())]
        values = [
            (key, "" if type(child.value) is str and key in self._any_text else repr(child.plain()))
            for key, child in node.value.items()
        ]
        return [tuple(node.value), *values]

    def check(self, node: Node, what: str, report: Report) -> tuple[Node, bool]:
        """Validates a node. Returns it with its bad parts dropped or renamed, and whether it was valid."""
        node = _without_empties(node, self.schema)
        cache_keys, valid = self._cache_keys(node), True
        if self._accepted.issuperset(cache_keys):
            return node, True
        for _ in range(4):
            errors = list(self._validator.iter_errors(node.plain()))
            if valid and not errors:
                self._accepted.update(cache_keys)
                break
            # Once a part has been dropped, its absence is no further mistake.
            reporter = SchemaErrors(node, what, report)
            reporter.report_all([each for each in errors if valid or each.validator not in _PRESENCE_RULES])
            valid = False
            if not reporter.edits:
                break
            node = _edited(node, (), reporter.edits) or node.with_value({})
        return node, valid


@cache
def validator_for(name: str) -> SchemaValidator:
    return SchemaValidator(definition(name))


def _without_empties(node: Node, schema: Schema) -> Node:
    """Drops empty keys, since `key:` with nothing after it is the same as leaving the key out."""
    if node.value is None:
        return node.with_value({})
    known = schema.get("properties", ())
    if any(child.value is None and key in known for key, child in node.mapping.items()):
        return node.with_value(
            {k: child for k, child in node.value.items() if child.value is not None or k not in known}
        )
    return node


def _edited(node: Node, path: KeyPath, edits: Edits) -> Node | None:
    edit = edits.get(path, "")
    if isinstance(edit, Node):
        return edit
    if edit is None:
        declares = len(path) > 1 and (path[-2] in _DECLARATIONS or path[-1] == "type") and path[-1] != "params"
        return node.with_value(INVALID_TYPE, "") if declares and node.value != INVALID_TYPE else None
    if isinstance(node.value, dict):
        children = {
            new if isinstance(new := edits.get((*path, key)), str) else key: _edited(child, (*path, key), edits)
            for key, child in node.value.items()
        }
        return node.with_value({key: child for key, child in children.items() if child})
    if isinstance(node.value, list) and node.style != "parts":
        items = (_edited(child, (*path, at), edits) for at, child in enumerate(node.value))
        return node.with_value([item for item in items if item])
    return node
