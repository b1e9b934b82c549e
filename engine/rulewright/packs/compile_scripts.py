"""Compiles every script, telling each the names that it is given. This is the second pass of linking."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.diagnostics import Report, did_you_mean, listing
from rulewright.lang import limits
from rulewright.lang.compiler import Compiler
from rulewright.lang.dice_values import is_dice_value
from rulewright.lang.ordering import rank_of
from rulewright.lang.script import Script, TypedPassage
from rulewright.lang.table_functions import roll_row, row_type
from rulewright.lang.types import CHARACTER, FLAG, NOTHING, NUMBER, UNKNOWN, Form, Type, list_of
from rulewright.lang.vocabulary import WAY, Entry, Field, Kind, Modifier, Signature, Trigger, Vocabulary
from rulewright.packs.compile_factors import compile_factor
from rulewright.packs.fields import read_value
from rulewright.packs.loader import ProgressTracker, no_progress
from rulewright.packs.nodes import Node
from rulewright.packs.random_tables import check_coverage
from rulewright.packs.yaml_pitfalls import report_folded_script

GivenNames = Mapping[str, Type]
MODIFIER_STAGES = ("set", "step", "add", "remove", "times", "at_least", "at_most")


class ScriptCompiler:
    """Compiles the scripts of every kind and entry.

    An engine section has a method named after it, such as `_actions`.
    """

    def __init__(self, names: Vocabulary, report: Report, compiler: type[Compiler] = Compiler) -> None:
        self.names, self.report = names, report
        self.compiler = compiler(names, report)

    def compile_all(self, track_progress: ProgressTracker = no_progress) -> None:
        for kind in self.names.kinds.values():
            if kind.declaration:
                self._kind(kind, kind.declaration)
            for entry in track_progress(f"Checking {kind.section}", list(kind.entries.values())):
                self.entry(kind, entry)
        for id, table in self.names.tables.items():
            check_coverage(self.names.kinds["tables"].entries[id], table, self.report)
        for field in self.names.records["result"].values():
            self._field(f"result.{field.id}", field, {})
        self._declare_inline_questions("result")

    def entry(self, kind: Kind, entry: Entry) -> None:
        own = {"self": kind.type} if kind.singular in self.names.singulars else {}
        mistakes = self.report.error_count
        self._texts(entry, own)
        if kind.declaration:
            self._declared(kind, entry)
        elif compile_section := getattr(self, f"_{kind.section}", None):
            compile_section(entry)
        # Its modifiers and triggers shape whoever holds it.
        entry.flawed |= kind.held and self.report.error_count > mistakes

    def _script(
        self, label: str, node: Node, given: GivenNames, returns: Type = NOTHING, default: Node | None = None
    ) -> Script:
        written = [part or default for part in node.parts]
        parts = [part for part in written if part and not report_folded_script(part, self.report)]
        if not parts:
            return self.compiler.script(label, [TypedPassage("")], given)
        script = self.compiler.script(label, parts, given, returns)
        self._declare_inline_questions(label.partition(".")[0])
        return script

    def _declare_inline_questions(self, section: str) -> None:
        """Lets lines answer what a script of this section asks. Only `gm new` answers a creation script."""
        names = self.names
        is_creation = section == "creation" and bool(names.creation)
        if is_creation or section == "procedures":
            names.creation_answers.update(names.inline_questions)
        if not is_creation:
            names.answers.update(names.inline_questions)
        names.inline_questions.clear()

    def _value(self, label: str, node: Node, given: GivenNames, type: Type | None) -> Script:
        """Compiles a plain value, or an expression that gives one."""
        written = isinstance(node.value, str) and not (
            type
            and (
                node.text in type.words
                or type.form == Form.RANGE
                or (type.form == Form.DICE and is_dice_value(node.text))
            )
        )
        if written and type and type.form == Form.TEXT:
            return self._text(label, node, given)
        if not written and type:
            value = read_value(node, type, self.names, self.report)
            return Script(label, node, lambda env: value, 0, type, frozenset())
        return self.compiler.expression(
            label, TypedPassage("0") if report_folded_script(node, self.report) else node, given, type
        )

    def _text(self, label: str, node: Node, given: GivenNames) -> Script:
        if len(node.text) > limits.SCRIPT_LENGTH:
            message = f"a text that is filled in can be at most {limits.SCRIPT_LENGTH:,} characters long"
            self.report.error("too-large", node.key_span, message, "split it over several entries")
            return self.compiler.text(label, TypedPassage(""), given)
        return self.compiler.text(label, node, given)

    def _optional(self, entry: Entry, key: str, given: GivenNames, returns: Type = NOTHING) -> None:
        if node := entry.node.get(key):
            entry.scripts[key] = self._script(f"{entry.label}.{key}", node, given, returns)

    def _texts(self, entry: Entry, given: GivenNames) -> None:
        """Compiles the text and each ruling that has a brace in it, as `text` and `ruling.0`, `ruling.1`, …"""
        text, rulings = entry.node.get("text"), entry.node.get("ruling")
        texts = {f"ruling.{at}": node for at, node in enumerate(rulings.items if rulings else ())} | {"text": text}
        for key, node in texts.items():
            if node and "{" in node.text:
                entry.scripts[key] = self._text(f"{entry.label}.{key}", node, given)

    def _field(self, label: str, field: Field, given: GivenNames, owned: bool = False) -> None:
        """Compiles a field's default, bounds, prompt, help and hooks.

        `owned` marks a stat or an entry's field, not a question.
        """
        spec, type = field.spec, field.type
        if spec.keys() <= {"type", "name", "text"}:
            return
        typed = {"default": type, "formula": type, "min": NUMBER, "max": NUMBER}
        if Form.WORD not in (type.form, type.item.form) or "type" in spec:
            typed["one_of"] = type if type.form == Form.LIST else list_of(type) if type != UNKNOWN else type
        for key in typed.keys() & spec.keys():
            field.scripts[key] = self._value(f"{label}.{key}", spec[key], given, typed[key])
        for key in ("prompt", "help"):
            if key in spec:
                field.scripts[key] = self._text(f"{label}.{key}", spec[key], given)
        if "offer_if" in spec:
            item = type.item if type.form == Form.LIST else type
            field.scripts["offer_if"] = self._value(
                f"{label}.offer_if", spec["offer_if"], {**given, "answer": item}, FLAG
            )
        extra: dict[str, GivenNames] = {
            "check": {} if owned else {"answer": type},
            "on_start": {},
            "on_change": {"before": type},
        }
        for key in extra.keys() & spec.keys():
            field.scripts[key] = self._script(f"{label}.{key}", spec[key], {**given, **extra[key]})

    def _plain_fields(self, entry: Entry, fields: dict[str, Field]) -> None:
        for field in fields.values():
            self._field(f"{entry.label}.{field.id}", field, {})

    def _params(self, entry: Entry, own: Type) -> dict[str, Type]:
        """Compiles each parameter's scripts, which are given the entry, who is asked, and the earlier answers."""
        earlier: dict[str, Type] = {}
        for id, field in entry.params.items():
            self._field(f"{entry.label}.params.{id}", field, _slots({"self": own, "actor": CHARACTER}, earlier))
            earlier[id] = field.type
        return earlier

    def _kind(self, kind: Kind, declaration: Entry) -> None:
        own = {"self": kind.type}
        for field in kind.fields.values():
            self._field(f"{kind.section}.{field.id}", field, own, owned=True)
        for id, signature in kind.scripts.items():
            self._plain_fields(declaration, signature.given)
            if default := signature.node.get("default"):
                label = f"kinds.{kind.section}.scripts.{id}"
                signature.default = self._script(label, default, own | _given(signature), signature.returns)
        self._optional(declaration, "check", own)
        for name, node in declaration.node.under("param_checks").items():
            if name not in self.names.singulars:
                help = did_you_mean(name, self.names.singulars)
                self.report.error("unknown-type", node.key_span, f"there is no type called `{name}`", help, name)
                continue
            given = own | {"actor": CHARACTER, "answer": self.names.singulars[name].type}
            kind.param_checks[name] = self._script(f"kinds.{kind.section}.param_checks.{name}", node, given)

    def _declared(self, kind: Kind, entry: Entry) -> None:
        params = self._params(entry, kind.type)
        for id, signature in kind.scripts.items():
            if node := entry.node.get(id):
                given, default = _slots({"self": kind.type, **_given(signature)}, params), signature.node.get("default")
                entry.scripts[id] = self._script(f"{entry.label}.{id}", node, given, signature.returns, default)
        if kind.held:
            self._held(entry, kind.type, CHARACTER)

    def _held(self, entry: Entry, own: Type, bearer: Type) -> None:
        given = {"self": own, "bearer": bearer}
        self._triggers(entry, given)
        stats = {
            id: field
            for each in bearer.alternatives
            if each.form == Form.ENTRY
            for id, field in self.names.singulars[each.name].fields.items()
        }
        for id, node in entry.node.under("modifiers").items():
            if id in stats:
                entry.modifiers[id] = [m for each in node.items for m in self._modifiers(entry, stats[id], each, given)]
            elif bearer != UNKNOWN:
                self.report.error(
                    "unknown-field", node.key_span, f"{bearer} has no `{id}`", did_you_mean(id, stats), id
                )

    def _modifiers(self, entry: Entry, stat: Field, node: Node, given: GivenNames) -> list[Modifier]:
        label, modifiers = f"{entry.label}.modifiers.{stat.id}", []
        test = self._value(label, node.value["if"], given, FLAG) if "if" in node.value else None
        for stage in (stage for stage in MODIFIER_STAGES if stage in node.value):
            forms = {
                "set": [stat.type.form],
                "step": [Form.DICE, Form.WORD],
                "add": [Form.NUMBER, Form.LIST],
                "remove": [Form.LIST],
            }.get(stage, [Form.NUMBER])
            if stat.type.form in (*forms, Form.UNKNOWN):
                factor = compile_factor(self.compiler, label, node, given) if stage == "times" else None
                amount = factor or self._value(
                    label,
                    node.value[stage],
                    given,
                    NUMBER if stage == "step" else stat.type._replace(maybe=stat.type.maybe and stage == "set"),
                )
                modifiers.append(Modifier(entry, stage, amount, test, node.text_of("group")))
            else:
                changed = "dice" if stage == "step" else f"a {forms[0].value}"
                message = f"`{stage}` changes {changed}, and `{stat.id}` is {stat.type}"
                self.report.error(
                    "wrong-type",
                    node.value[stage].key_span,
                    message,
                    "use `step` or `set`" if rank_of(stat.type) else "use `set`",
                )
        return modifiers

    def _triggers(self, entry: Entry, given: GivenNames) -> None:
        events = self.names.entries("events")
        for key in ("when", "when_anyone"):
            for id, node in entry.node.under(key).items():
                if id not in events:
                    help = did_you_mean(
                        id, events, f"the events are {listing(f'`{each}`' for each in list(events)[:40])}"
                    )
                    self.report.error("unknown-entry", node.key_span, f"there is no event called `{id}`", help, id)
                event = Type(Form.RECORD, id) if id in events else UNKNOWN
                script = self._script(f"{entry.label}.{key}.{id}", node, {**given, "event": event})
                entry.triggers.setdefault(id, []).append(Trigger(entry, script, key == "when_anyone"))

    def _actions(self, entry: Entry) -> None:
        own = self.names.kinds["actions"].type
        self._optional(entry, "check", {"self": own})
        given = _slots({"self": own}, self._params(entry, own))
        self._optional(entry, "effect", given)
        if node := entry.node.get("offer_if"):
            entry.scripts["offer_if"] = self._value(f"{entry.label}.offer_if", node, {"self": own}, FLAG)
        if node := entry.node.get("ask_gm_first"):
            entry.scripts["ask_gm_first"] = self._text(f"{entry.label}.ask_gm_first", node, given)

    def _creation(self, entry: Entry) -> None:
        self._optional(entry, "effect", {})
        self.names.creation_answers.add(WAY)

    def _procedures(self, entry: Entry) -> None:
        assert entry.signature
        self._plain_fields(entry, entry.signature.given)
        self._optional(entry, "effect", _given(entry.signature), entry.signature.returns)

    def _questions(self, entry: Entry) -> None:
        self._field(entry.label, entry.fields["answer"], {"who": CHARACTER})

    def _records(self, entry: Entry) -> None:
        self._plain_fields(entry, entry.fields)

    _events = _records

    def _conditions(self, entry: Entry) -> None:
        own, bearer = Type(Form.ACTIVE, entry.id), entry.fields["bearer"].type
        self._plain_fields(entry, entry.fields)
        self._held(entry, own, bearer)
        if node := entry.node.get("active_text"):
            common = self.names.records["active"]
            given = {id: field.type for id, field in entry.fields.items() if id not in common}
            entry.scripts["active_text"] = self._text(f"{entry.label}.active_text", node, given)
        for key in ("on_start", "on_end"):
            self._optional(entry, key, {"self": own, "bearer": bearer})

    def _rules(self, entry: Entry) -> None:
        self._triggers(entry, {})

    def _tactics(self, entry: Entry) -> None:
        self._optional(entry, "effect", {})
        questions = self.names.entries("questions")
        for id, node in entry.node.under("answers").items():
            if id not in self.names.answers:
                help = did_you_mean(id, self.names.answers)
                self.report.error("unknown-entry", node.key_span, f"nothing asks for `{id}`", help, id)
            type = questions[id].fields["answer"].type.or_none if id in questions else None
            entry.scripts[f"answers.{id}"] = self._value(f"{entry.label}.answers.{id}", node, {"who": CHARACTER}, type)

    def _tables(self, entry: Entry) -> None:
        table, label = self.names.tables[entry.id], f"{entry.label}.rows"
        for row in table.rows:
            text = row.node.get("text") if row.node.mapping else row.node
            if text and text.value is not None:
                row.text = self._text(f"{label}.words", text, {"who": CHARACTER})
            if effect := row.node.get("effect"):
                row.effect = self._script(f"{label}.effect", effect, {"who": CHARACTER, "row": row_type(entry.id)})
        passage = entry.node.get("roll") or entry.node
        table.roll = Script(
            entry.label,
            passage,
            lambda env: roll_row(env[0], table, env[1], env[2]),
            0,
            row_type(entry.id),
            frozenset(),
        )

    def _encounters(self, entry: Entry) -> None:
        self._optional(entry, "initiative", {"who": CHARACTER}, NUMBER)
        self._optional(entry, "victory", {})


def _given(signature: Signature) -> dict[str, Type]:
    return {id: field.type for id, field in signature.given.items()}


def _slots(first: GivenNames, params: GivenNames) -> dict[str, Type]:
    """Joins a script's given names and its parameters.

    A parameter may hide a given name, but each must keep its slot, since values arrive by position.
    """
    return {**{f"({id})" if id in params else id: type for id, type in first.items()}, **params}
