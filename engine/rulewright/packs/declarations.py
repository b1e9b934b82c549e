"""Gives every kind, entry, field and value its name and type. This first pass of linking reads no script."""

from __future__ import annotations

import json
from functools import lru_cache

from rulewright.diagnostics import Report, did_you_mean, nearest
from rulewright.lang import types
from rulewright.lang.name_resolution import GLOBALS
from rulewright.lang.phrases import phrase_faults
from rulewright.lang.syntax_errors import KEYWORDS
from rulewright.lang.text import translatable
from rulewright.lang.types import CHARACTER, CONDITION, DICE, FLAG, NUMBER, TAG, TEXT, Form, Type, list_of
from rulewright.lang.vocabulary import Entry, Field, Kind, Signature, Vocabulary, name_from
from rulewright.packs.fields import BASIC, declare, kind_schema, read_type, read_value, spec_of
from rulewright.packs.implied_params import add_implied
from rulewright.packs.merging import NEWER_SECTIONS, NOT_ENTRIES, SHARED, SHARED_KIND, Merger
from rulewright.packs.nodes import Node
from rulewright.packs.random_tables import declare_tables
from rulewright.packs.schema_validation import SchemaValidator, definition, validator_for

_FIGHT = {"on": FLAG, "round": NUMBER, "turn": CHARACTER, "order": list_of(CHARACTER), "winner": TEXT.or_none}


@lru_cache(maxsize=64)
def _cached_validator(schema: str) -> SchemaValidator:
    return SchemaValidator(json.loads(schema))


def singular_of(section: str) -> str:
    for plural, singular in (("ies", "y"), ("sses", "ss"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("s", "")):
        if section.endswith(plural):
            return section.removesuffix(plural) + singular
    return section


class Declarer:
    """Fills the vocabulary from the merged entries, and validates each entry against its schema."""

    def __init__(self, merger: Merger, names: Vocabulary, report: Report) -> None:
        self.merger, self.names, self.report = merger, names, report
        self.dormant_stats: dict[str, Field] = {}

    def declare_all(self) -> None:
        names = self.names
        # A newer section that nobody uses must not take its name from anything in an older pack.
        for section in (
            each for each in self.merger.engine_sections if each not in NEWER_SECTIONS or self.merger.drafts[each]
        ):
            kind = self._add_kind(Kind(section, singular_of(section)))
            self._validate_entries(kind, validator_for(section))
        for declaration in names.entries("kinds").values():
            self._new_kind(declaration)
        self._name_tables_and_tags()
        for id in ("result", "fight", "active", *names.entries("records"), *names.entries("events")):
            names.records[id] = {}
        declared = [kind for kind in names.kinds.values() if kind.declaration]
        for kind in declared:
            self._kind_fields(kind)
        self._stats()
        for kind in declared:
            schema = json.dumps(kind_schema(kind, self.dormant_stats if kind.section == "characters" else None))
            self._validate_entries(kind, _cached_validator(schema))
        self._engine_entries()
        for kind in declared:
            self._declared_entries(kind)
            add_implied(kind, names, self.report)
        if self._engine_section("tables"):
            declare_tables(names, self.report)
        names.creation = self._engine_section("creation")
        self._check_live_ids()
        for kind in names.kinds.values():
            for entry in kind.entries.values():
                self._mark_modified(entry)

    def _engine_section(self, section: str) -> dict[str, Entry]:
        """Gives the entries of one of the engine's newer sections, or none if a pack's own kind has its name."""
        return self.names.entries(section) if section in self.merger.engine_sections else {}

    def _name_tables_and_tags(self) -> None:
        names = self.names
        if self._engine_section("tables"):
            kind = names.kinds["tables"]
            if kind.singular in names.singulars or kind.singular in names.entries("records"):
                kind.singular = "random_table"
            names.singulars[kind.singular] = kind
        names.tags.update({id: entry.node.key_span for id, entry in self._engine_section("tags").items()})

    def _add_kind(self, kind: Kind) -> Kind:
        kind.fields["name"] = Field("name", TEXT)
        for id, draft in self.merger.drafts.get(kind.section, {}).items():
            name = draft.node.text_of("name") or name_from(id)
            kind.entries[id] = Entry(
                kind.section, id, draft.layer.id, draft.node, name, {"name": name}, flawed=draft.flawed
            )
        self.names.kinds[kind.section] = kind
        if kind.declaration or kind.section in ("conditions", "actions", "events", "encounters", "tactics"):
            self.names.singulars[kind.singular] = kind
        return kind

    def _validate_entries(self, kind: Kind, validator: SchemaValidator) -> None:
        for entry in kind.entries.values():
            # What an entry lacks because its `like` is mistaken is no further mistake.
            report = Report() if entry.flawed else self.report
            entry.node, valid = validator.check(entry.node, f"the {kind.singular} `{entry.id}`", report)
            if not isinstance(entry.node.value, dict):
                entry.node = entry.node.with_value(spec_of(entry.node))
            entry.flawed |= not valid

    def _report_clash(self, node: Node, name: str, why: str) -> None:
        self.report.error("name-clash", node.key_span, f"`{name}` is taken: {why}", "pick another name")

    def _new_kind(self, declaration: Entry) -> None:
        section, names = declaration.id, self.names
        singular = declaration.node.text_of("singular") or singular_of(section)
        if section in names.kinds or section in NOT_ENTRIES or section in GLOBALS:
            return self._report_clash(declaration.node, section, "it is one of the engine's own names")
        if singular in names.singulars or singular in BASIC or singular in names.entries("records"):
            self._report_clash(declaration.node.get("singular") or declaration.node, singular, "it is already a type")
            singular = section + "_entry"
        live, held = declaration.setting("live", False), declaration.setting("held", False)
        self._add_kind(Kind(section, singular, declaration, live, held, "stat" in declaration.node.value))
        return None

    def _fields(self, nodes: dict[str, Node], stored: bool = False, local: bool = False) -> dict[str, Field]:
        fields = {}
        for id, node in nodes.items():
            field = fields[id] = declare(id, node, self.names, self.report)
            if local and id in (*KEYWORDS, "self"):
                self._report_clash(node, id, "it is a word of the language")
            if "shown_as" in field.spec and (field.type.form != Form.NUMBER or "max" not in field.spec):
                message = "only a number with a `max` can be shown as boxes or segments"
                self.report.error("missing-key", field.spec["shown_as"].key_span, message, "add how many, as `max: 6`")
            if stored and not field.derived and not types.storable(field.type):
                message = f"{field.type} cannot be kept from one action to the next"
                self.report.error("wrong-type", node.span, message, "keep its parts in fields of their own")
        return fields

    def _params(self, entry: Entry) -> None:
        entry.params = self._fields(entry.node.under("params"), stored=True, local=True)
        self.names.answers.update(entry.params)

    def _signature(self, node: Node) -> Signature:
        returns = node.get("returns")
        gives = read_type(returns, self.names, self.report) if returns else types.NOTHING
        return Signature(self._fields(node.under("given"), local=True), gives, node=node)

    def _kind_fields(self, kind: Kind) -> None:
        assert kind.declaration
        node = kind.declaration.node
        for field in self._fields(node.under("fields"), stored=kind.live).values():
            self._add_field(kind, field)
        for id, script in node.under("scripts").items():
            if id in kind.fields or id in definition("common")["properties"]:
                self._report_clash(script, id, "it is already a key of this kind")
            else:
                kind.scripts[id] = self._signature(script)
        for need in node.value["needs"].items if "needs" in node.value else ():
            known = [*kind.fields, *kind.scripts, "text"]
            for key in (key for key in need.text.split(" or ") if key not in known):
                self.report.error("unknown-key", need.span, f"this kind has no key `{key}`", did_you_mean(key, known))

    def _add_field(self, kind: Kind, field: Field) -> None:
        if field.id in kind.fields and kind.fields[field.id].node:
            self._report_clash(
                field.node, field.id, f"{kind.section} have it already, from {kind.fields[field.id].node.key_span}"
            )
        elif field.id in definition("common")["properties"] or field.id in ("params", "when", "modifiers", "template"):
            self._report_clash(field.node, field.id, "every entry has that key already")
        else:
            kind.fields[field.id] = field

    def _stats(self) -> None:
        names = self.names
        characters = names.kinds["characters"]
        for entry in names.entries("stats").values():
            entry.fields["value"] = self._fields({entry.id: entry.node}, stored=True)[entry.id]
            self._add_field(characters, entry.fields["value"])
        for entry in self._engine_section(SHARED).values():
            stat = entry.fields["value"] = self._fields({entry.id: entry.node}, stored=True)[entry.id]
            stat.spec.setdefault("seen_by", entry.node.with_value("everyone", ""))
            names.kinds[SHARED_KIND].single = True
            self._add_field(names.kinds[SHARED_KIND], stat)
        for kind in names.kinds.values():
            if kind.makes_stats and kind.declaration:
                spec = spec_of(kind.declaration.node.value["stat"])
                # Any other type has always been read as a number.
                if "type" in spec and read_type(spec["type"], names, Report()) == DICE:
                    kind.stat_type = DICE
                for entry in kind.entries.values():
                    own = {key: node for key in ("name", "text") if (node := entry.node.get(key))}
                    self._add_field(characters, Field(entry.id, kind.stat_type, entry.node, spec | own))
        for pack in self.merger.dormant:
            for id, node in pack.entries("stats").items():
                self.dormant_stats[id] = declare(id, node, names, Report())

    def _engine_entries(self) -> None:
        names = self.names
        names.records["fight"] |= {id: Field(id, type) for id, type in _FIGHT.items()}
        anyone = Type(Form.EITHER, members=tuple(kind.type for kind in names.kinds.values() if kind.live))
        shared = {translatable("bearer"): anyone, translatable("source"): CHARACTER, "condition": CONDITION}
        names.records["active"] |= {id: Field(id, type) for id, type in shared.items()}
        for entry in names.entries("result").values():
            names.records["result"] |= self._fields({entry.id: entry.node}, stored=True)
        for entry in names.entries("questions").values():
            entry.fields["answer"] = self._fields({entry.id: entry.node}, stored=True)[entry.id]
            names.answers.add(entry.id)
        for entry in names.entries("procedures").values():
            entry.signature = self._signature(entry.node)
            self._check_phrase(entry, entry.signature)
        for entry in (*names.entries("records").values(), *names.entries("events").values()):
            self._record(entry)
        for entry in names.entries("conditions").values():
            self._condition(entry)
        for entry in names.entries("actions").values():
            self._params(entry)
        for section in ("conditions", "actions"):
            names.kinds[section].fields["tags"] = Field("tags", list_of(TAG))
            for entry in names.entries(section).values():
                tags = entry.node.get("tags")
                entry.values["tags"] = read_value(tags, list_of(TAG), names, self.report) if tags else ()
        for entry in names.entries("options").values():
            self._option(entry)
        for entry in names.entries("encounters").values():
            self._encounter(entry)

    def _check_phrase(self, entry: Entry, signature: Signature) -> None:
        phrase = entry.node.get("reads")
        writers = {entry.pack, *(param.node.source.pack for param in signature.given.values())}
        # A pack that changes another's parameters is not to blame for the phrase. Its calls are shown as code.
        if phrase is None or not writers <= self.names.sees.get(phrase.source.pack, writers):
            return
        blanks = ", ".join(f"`{{{id}}}`" for id in signature.given)
        help = f"its blanks can be {blanks}, each once" if blanks else "it is given nothing, so write no blanks"
        for fault in phrase_faults(phrase.text, signature.given):
            self.report.warn("bad-phrase", phrase.span, fault, help)

    def _record(self, entry: Entry) -> None:
        if entry.id in ("result", "fight", "active") or (
            entry.section == "events" and entry.id in self.names.entries("records")
        ):
            return self._report_clash(entry.node, entry.id, "a record is called that")
        entry.fields = self.names.records[entry.id]
        entry.fields |= self._fields(entry.node.under("fields"))
        if entry.section == "events":
            live = [id for id, field in entry.fields.items() if self._is_live(field.type)]
            about = entry.node.get("about")
            for item in about.items if about else ():
                if item.text not in live:
                    message = f"`{item.text}` is not a field of this event that holds a character"
                    self.report.error("unknown-field", item.span, message, did_you_mean(item.text, live))
            first = [id for id in list(entry.fields)[:1] if id in live]
            entry.values["about"] = [item.text for item in about.items if item.text in live] if about else first
            entry.fields["cancelled"] = Field("cancelled", FLAG)
        return None

    def _is_live(self, type: Type) -> bool:
        return all(each.form == Form.ENTRY and self.names.singulars[each.name].live for each in type.alternatives)

    def _condition(self, entry: Entry) -> None:
        on = entry.node.get("on")
        bearer = read_type(on, self.names, self.report) if on else CHARACTER
        if on and bearer != types.UNKNOWN and not self._is_live(bearer):
            self.report.error(
                "wrong-type", on.span, f"{bearer} cannot have conditions", "name a kind with `live: true`"
            )
        entry.fields = self.names.records["active"] | {"bearer": Field("bearer", bearer)}
        for id, field in self._fields(entry.node.under("fields"), stored=True).items():
            if id in entry.fields or id in ("until", "who"):
                self._report_clash(field.node, id, "every condition has it already")
            else:
                entry.fields[id] = field

    def _option(self, entry: Entry) -> None:
        values = entry.node.value["values"].items if "values" in entry.node.value else []
        forms = {type(node.value) for node in values}
        words = Type(Form.WORD, words=tuple(node.text for node in values)) if values else types.UNKNOWN
        found = FLAG if forms == {bool} else NUMBER if forms == {int} else words
        entry.fields["value"] = Field(entry.id, found, entry.node)
        entry.values["values"] = {node.text: node.text if found is words else node.value for node in values}
        self.names.options[entry.id] = next(iter(entry.values["values"].values()), None)

    def _encounter(self, entry: Entry) -> None:
        sides: dict[str, tuple[str, ...]] = {}
        everyone: dict[str, Node] = {}
        for side, members in entry.node.under("sides").items():
            if side == "draw":
                self._report_clash(members, side, "it means that no side won")
            sides[side] = read_value(members, list_of(CHARACTER), self.names, self.report)
            for node in members.items:
                if everyone.setdefault(self.names.kinds["characters"].find(node.text) or node.text, node) is not node:
                    self.report.error(
                        "wrong-value", node.span, f"`{node.text}` is in this fight twice", "list them once"
                    )
        entry.values["sides"] = sides
        entry.values["tactics"] = {who: node.text for who, node in entry.node.under("tactics").items()}
        misspelt = everyone.keys() - self.names.entries("characters").keys()
        for who, node in entry.node.under("tactics").items():
            if who not in everyone and not nearest(who, misspelt):
                self.report.error(
                    "unknown-entry", node.key_span, f"`{who}` is on no side", did_you_mean(who, everyone), who
                )

    def _declared_entries(self, kind: Kind) -> None:
        for entry in kind.entries.values():
            mistakes = self.report.error_count
            if kind.declaration and kind.declaration.setting("templates") and not entry.node.get("template"):
                entry.node = entry.node.with_value(entry.node.mapping | {"template": entry.node.with_value(True, "")})
            for id, node in entry.node.value.items():
                if id != "name" and id in kind.fields:
                    entry.values[id] = read_value(node, kind.fields[id].type, self.names, self.report)
            entry.flawed |= self.report.error_count > mistakes
            self._params(entry)
            for id, field in entry.params.items():
                if any(id in signature.given for signature in kind.scripts.values()):
                    self._report_clash(field.node, id, f"the scripts of {kind.type} are given it already")

    def _check_live_ids(self) -> None:
        """Reports an id that entries of two live kinds share, since a line names an instance by its id alone."""
        taken: dict[str, Entry] = {}
        for kind in self.names.kinds.values():
            for id, entry in kind.entries.items() if kind.live else ():
                if taken.setdefault(id, entry) is not entry:
                    self._report_clash(entry.node, id, f"one of the {taken[id].section} is called that")

    def _mark_modified(self, entry: Entry) -> None:
        for id in entry.node.under("modifiers"):
            bearer = entry.fields["bearer"].type if entry.section == "conditions" else CHARACTER
            for each in bearer.alternatives:
                if each.form == Form.ENTRY and (field := self.names.singulars[each.name].fields.get(id)):
                    field.modified = True
