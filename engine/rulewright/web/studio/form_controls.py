"""Chooses a form's controls from a kind's declared fields, or from a section's JSON Schema.

A control is plain data with a `type`, which `static/controls.js` draws:

- `text`, `markdown`, `number`, `flag`, `dice`, `script`, `expression` and `yaml` hold one value.
- `choice` has `choices`. If it is `open`, a new word may be typed too.
- `list` has an `item`. If it is `lone`, one item may be written without the list.
- `map` has a `key` and an `item`. `either` has `options`, each for another shape of value.
- `record` has `fields`. `short` names the field that a bare text or a bare list stands for.

`blank` is the value with which a new item of a list or a map starts.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from rulewright.authoring.columns import entry_needs, entry_schema, written_kinds
from rulewright.authoring.steps.script_place import ScriptPlace
from rulewright.diagnostics.wording import capitalized
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.lang.types import NOTHING, Form, Type
from rulewright.lang.vocabulary import Field, Kind, name_from
from rulewright.packs.fields import BASIC
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules
from rulewright.packs.schema_validation import Schema, definition
from rulewright.web.studio.request import Json

_SCRIPTS = {"effect", "check", "on_start", "on_end", "on_change", "initiative", "victory", "when", "when_anyone"}
_EXPRESSIONS = {"default", "min", "max", "formula", "choose", "if", "expect", "of"}
_PROSE = {"text", "gm_notes", "ruling"}
# The sections whose ids are the keys of a mapping, and those whose ids are a key's values.
_KEYED_BY = {
    "when": "events",
    "when_anyone": "events",
    "answers": "questions",
    "deal": "characters",
    "tactics": "characters",
}
_NAMING = {"encounter": "encounters", "sides": "characters", "roll_on": "tables"}
_LABELS = {
    "text": "Description",
    "params": "Choices to make",
    "given": "Values it is given",
    "when": "When something happens to its bearer",
    "when_anyone": "When something happens to anyone",
    "like": "Start from",
    "ruling": "Rulings",
    "gm_only": "Hidden from the players",
    "gm_notes": "Notes for the GM",
    "url": "Web address",
    "if": "Only if",
}
# Keys that wait under "More" until an entry has them.
_SELDOM = {
    *("like", "also_called", "renamed_from", "unless", "gm_only", "gm_notes", "ruling", "priority", "repeats"),
    *("when_anyone", "template", "format", "exclude", "url", "round_seconds", "seed", "deal", "position", "chance"),
    *("implies", "key_hints", "warn_if_unread", "param_checks", "in_book", "templates", "stat", "typed_only"),
    *("on", "keeps_excess", "transient", "on_change", "shown_as"),
    *("ends_when_unused", "initiative", "victory", "advancement"),
}
_SELDOM_IN = {
    "scenarios": ("packs", "mode", "options"),
    "conditions": ("fields", "seen_by"),
    "tables": ("fields",),
    "pack": ("default_mode", "usual_check"),
}
# The fields that a record inside an entry shows from the start.
_FIRST_IN_RECORD = {"type", "do", "expect", "version"}
_FEW = 10  # fields, or entries of a kind that makes stats, that a form shows without folding any away
_SHOWN_TEXT = 200  # characters of an entry's text that a picker shows


def choice_of(value: Any, label: str = "", text: str = "") -> Json:
    words = " ".join(text.split())
    shown = words if len(words) <= _SHOWN_TEXT else words[:_SHOWN_TEXT] + "…"
    return {"value": value, "label": label or str(value).replace("_", " "), "text": shown}


def _choice(choices: Iterable[Json], open: bool = False) -> Json:
    return {"type": "choice", "choices": list(choices), "open": open}


def _field(key: str, control: Json, help: str = "", label: str = "", **more: Any) -> Json:
    label = label or _LABELS.get(key) or key.replace("_", " ")
    return {"key": key, "label": capitalized(label), "help": help, "control": control, **more}


class FormControls:
    """Makes the controls for one entry. `packs` are the choices wherever a pack is named."""

    def __init__(self, rules: Rules, section: str, id: str, packs: list[Json]) -> None:
        self.rules, self.section, self.id, self.packs = rules, section, id, packs
        self.kinds = written_kinds(rules)

    def form(self) -> Json:
        """Returns the record that is the whole form, with its important fields first."""
        kind = self.kinds.get(self.section)
        if kind and kind.declaration:
            record = self._declared(kind)
        elif kind or self.section in ("pack", "campaign", "scenarios"):
            record = self._record(definition("scenario" if self.section == "scenarios" else self.section), "")
            for field in record["fields"]:
                field["more"] = field["key"] in (*_SELDOM, *_SELDOM_IN.get(self.section, ()))
        else:
            return {"type": "record", "fields": []}
        if self.section == "scenarios":
            stats = [field | {"more": True} for field in self._declared(self.kinds["characters"])["fields"]]
            characters = self._map({"type": "record", "fields": stats, "blank": {}}, "")
            record["fields"].append(_field("characters", characters, "Who takes part.", more=False))
        record["fields"].sort(key=lambda field: (field["key"] != "name", field["key"] != "text", _is_large(field)))
        return record

    def _declared(self, kind: Kind) -> Json:
        schema = entry_schema(self.rules, kind)
        declared = (self.rules.dormant_stats if kind.section == "characters" else {}) | kind.fields
        important, fields = self._important_keys(kind), []
        for key, part in schema["properties"].items():
            about: Json = {"needed": key in schema["required"], "more": key not in important}
            if key in kind.scripts:
                node = kind.scripts[key].node
                help = node.text_of("text", "A script.")
                fields.append(_field(key, {"type": "script"}, help, default=node.text_of("default") or None, **about))
            elif key in declared and key != "name":
                field = declared[key]
                help = field.spec["text"].text.strip() if "text" in field.spec else ""
                default = field.spec["default"].plain() if "default" in field.spec else None
                # A field's name, such as "damage" for `harm`, can be mistaken for another field.
                label = field.name if key.replace("_", " ") in field.name.lower() else f"{field.name} ({key})"
                about |= {"default": default, "default_in_words": self._in_words(kind, default)}
                fields.append(_field(key, self._of_field(field), help, label, **about))
            else:
                fields.append(_field(key, self._of_schema(part, key, ""), part.get("description", ""), **about))
        return {"type": "record", "fields": fields}

    def _in_words(self, kind: Kind, default: object) -> str | None:
        """Words a default that is worked out from the entry's other fields, such as `self.natural_life`."""
        if not (kind.declaration and isinstance(default, str) and "self." in default):
            return None
        with suppress(ScriptSyntaxError):
            place = ScriptPlace(self.rules.names, kind.declaration, {"self": kind.type}, NOTHING, takes_params=False)
            if wording := place.worded(default):
                return str(wording)
        return None

    def _important_keys(self, kind: Kind) -> set[str]:
        """Returns the keys that an entry needs, that bring others with them, or that its fellows often have."""
        assert kind.declaration
        keys = {"name", "text", "params", "when", "modifiers", *list(kind.scripts)[:1]}
        keys.update(key for choices in entry_needs(self.rules, kind) for key in choices)
        keys.update(key for each in kind.declaration.node.under("implies").values() for key in each.texts_of("if_any"))
        many = {
            id for each in self.kinds.values() if each.makes_stats and len(each.entries) > _FEW for id in each.entries
        }
        for id, field in kind.fields.items():
            if kind.live:
                is_bookkeeping = field.setting("seen_by") in ("nobody", "gm") and "check" not in field.spec
                is_important = not is_bookkeeping and id not in many
            else:
                uses = sum(id in entry.node.mapping for entry in kind.entries.values())
                is_important = len(kind.fields) <= _FEW or uses * 2 > len(kind.entries)
            if is_important:
                keys.add(id)
        return keys

    def _of_field(self, field: Field) -> Json:
        control = self._of_type(field.type)
        one = control.get("item", control)
        if "one_of" in field.spec and isinstance(allowed := field.spec["one_of"].plain(), list):
            known = {each["value"]: each for each in one.get("choices", ())}
            one.update(_choice(known.get(str(each)) or choice_of(each) for each in allowed))
        elif one["type"] == "number" and control["type"] != "list":
            one.update({key: bound for key in ("min", "max") if type(bound := field.setting(key)) is int})
        if field.type.maybe and "choices" in control and field.setting("default") not in (None, "none"):
            control["choices"].insert(0, choice_of("none"))
        return control

    def _of_type(self, type: Type) -> Json:
        if type.form == Form.LIST:
            return {"type": "list", "item": self._of_type(type.item), "repeats": type.name == "pile"}
        if type.form == Form.MAP:
            return {"type": "map", "key": self._of_type(type.members[0]), "item": self._of_type(type.members[1])}
        if all(each.form == Form.ENTRY for each in type.alternatives):
            return self._entries(*(self.rules.names.singulars[each.name].section for each in type.alternatives))
        if type.form == Form.WORD:
            return _choice(map(choice_of, type.words, type.labels or [""] * len(type.words)))
        if type.form == Form.TAG:
            return self._tags()
        if type.form in (Form.NUMBER, Form.FLAG, Form.DICE):
            return {"type": type.form.value, "blank": {Form.NUMBER: 1, Form.FLAG: True, Form.DICE: "1d6"}[type.form]}
        return {"type": "text", "reads_numbers": type.form != Form.TEXT}

    def _entries(self, *sections: str, without: str = "") -> Json:
        entries = (entry for section in sections for id, entry in self.rules.entries(section).items() if id != without)
        return _choice(choice_of(entry.id, entry.name, entry.node.text_of("text")) for entry in entries)

    def _tags(self) -> Json:
        return _choice((choice_of(tag, tag) for tag in sorted(self.rules.names.tags)), open=True) | {"makes_id": True}

    def _types(self) -> Json:
        kinds = sorted(self.rules.names.singulars)
        words = [*BASIC, "dice", *kinds, *(f"list of {each}" for each in ("tag", *kinds))]
        return _choice((choice_of(word, word) for word in words), open=True)

    def _modes(self) -> Json:
        nodes = {id: pack.entries("modes")[id] for id, pack in sorted(self.rules.choice.modes.items())}
        return _choice(choice_of(id, node.text_of("name"), node.text_of("text")) for id, node in nodes.items())

    def _options(self) -> Json:
        nodes: dict[str, Node] = {id: entry.node for id, entry in self.rules.entries("options").items()}
        fields = [
            _field(
                id,
                _choice(choice_of(each.value, each.text.replace("_", " ")) for each in values.items),
                node.text_of("text"),
                node.text_of("name") or name_from(id),
                default=values.items[0].value,
                more=self.section != "campaign",
            )
            for id, node in nodes.items()
            if (values := node.get("values")) and values.items
        ]
        return {"type": "record", "fields": fields}

    def _of_schema(self, schema: Schema, key: str, parent: str) -> Json:
        """Returns the control for a value. The items of a list or a map have the `key` of what holds them."""
        if key == "packs":
            # A list that names a repository does not fit this control, and is shown as YAML.
            return {"type": "list", "item": _choice(self.packs), "lone": False}
        if "then" in schema:
            modifier = self._record(schema["else"], key) | {"blank": {"add": 1}}
            return {"type": "list", "item": modifier, "lone": True, "blank": modifier["blank"]}
        if key == "options":
            return self._options()
        if key == "one_of":
            return self._allowed_values(schema)
        types = schema.get("type", [])
        types = [types] if isinstance(types, str) else types
        if "properties" in schema:
            return self._record(schema, key)
        if key == "rows":
            row = self._record(schema["items"], key)
            listed, numbered = {"type": "list", "item": row}, self._map(row, key) | {"key": {"type": "text"}}
            return _either(("Equally likely rows", listed), ("Numbered rows", numbered | {"numbered": True}))
        if "array" in types:
            return {
                "type": "list",
                "item": self._of_schema(schema.get("items", {}), key, parent),
                "lone": len(types) > 1,
            }
        if types == ["object"]:
            inner = schema.get("additionalProperties")
            return self._map(self._of_schema(inner, key, parent), key) if inner else {"type": "yaml"}
        return self._of_scalar(schema, types, key, parent)

    def _of_scalar(self, schema: Schema, types: list[str], key: str, parent: str) -> Json:
        if "enum" in schema:
            return _choice(map(choice_of, schema["enum"]))
        if types == ["boolean"]:
            return {"type": "flag"}
        if types == ["integer"]:
            return {"type": "number", "min": schema.get("minimum"), "max": schema.get("maximum")}
        if key in _SCRIPTS or key == "param_checks" or (parent, key) == ("scripts", "default"):
            return {"type": "script"}
        if key in _EXPRESSIONS or (parent == "modifiers" and key != "group"):
            return {"type": "expression"}
        if key in _PROSE:
            return {"type": "markdown", "rows": 1 if parent else 3}
        return self._picker(key) or {"type": "text", "reads_numbers": "integer" in types or "boolean" in types}

    def _picker(self, key: str) -> Json | None:
        if key in _NAMING:
            return self._entries(_NAMING[key])
        pickers = {
            "like": lambda: self._entries(self.section, without=self.id),
            "tags": self._tags,
            "roll": lambda: {"type": "dice"},
            **dict.fromkeys(("type", "returns", "on"), self._types),
            **dict.fromkeys(("mode", "default_mode"), self._modes),
        }
        return pickers[key]() if key in pickers else None

    def _allowed_values(self, schema: Schema) -> Json:
        word = {"type": "text", "reads_numbers": True}
        options = [("A list", {"type": "list", "item": word}), ("Words with labels", self._map({"type": "text"}, ""))]
        return _either(*options, *[("Worked out", {"type": "expression"})] * ("string" in schema["type"]))

    def _map(self, item: Json, key: str) -> Json:
        if key in _KEYED_BY:
            keys = self._entries(_KEYED_BY[key])
        elif key == "modifiers":
            stats = {id: each for kind in self.rules.live_kinds for id, each in kind.fields.items() if id != "name"}
            texts = {id: each.spec["text"].text for id, each in stats.items() if "text" in each.spec}
            keys = _choice(choice_of(id, "", texts.get(id, "")) for id in sorted(stats))
        elif key == "requires":
            keys = _choice(each for each in self.packs if each["value"].isidentifier())
        else:
            keys = {"type": "text", "makes_id": key not in ("param_checks", "key_hints")}
        return {"type": "map", "key": keys, "item": item, "first_key": "target" if key == "params" else "new"}

    def _record(self, schema: Schema, key: str) -> Json:
        fields = [
            _field(
                name,
                self._of_schema(part, name, key),
                part.get("description", ""),
                needed=name in schema.get("required", ()),
                more=name not in _FIRST_IN_RECORD,
            )
            for name, part in schema["properties"].items()
        ]
        record: Json = {"type": "record", "fields": fields, "blank": {}}
        if key == "rows":
            fields[0] |= {"more": False, "label": "Text"}
            table = self.rules.names.tables.get(self.id)
            fields += [
                _field(id, self._of_field(each), more=True) for id, each in (table.columns if table else {}).items()
            ]
            return record | {"short": {"text": "text"}, "blank": "Something happens.", "open": True}
        if key == "requires":
            return record | {"short": {"text": "version"}, "blank": ">=1"}
        if "array" in schema["type"]:
            blank = "character" if key == "params" else "number"
            return record | {"short": {"text": "type", "list": "one_of"}, "blank": blank}
        return record


def _either(*options: tuple[str, Json]) -> Json:
    return {"type": "either", "options": [{"label": label, "control": control} for label, control in options]}


def _is_large(field: Json) -> int:
    """Sorts plain values before mappings, and those before scripts and a test's steps."""
    type = field["control"]["type"]
    return 2 if type == "script" or field["key"] == "steps" else type in ("map", "record", "either")
