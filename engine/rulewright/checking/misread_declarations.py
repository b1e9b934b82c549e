"""Warns of declarations that load, but that the engine reads in another way than their author meant."""

from __future__ import annotations

import re

from rulewright.checking.script_index import ScriptIndex
from rulewright.diagnostics import Report, Span, listing
from rulewright.lang import engine_contract
from rulewright.lang.functions import FUNCTIONS
from rulewright.lang.syntax import parse
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.lang.typed_tree import VARIES
from rulewright.lang.types import TEXT, Type, fits
from rulewright.lang.vocabulary import Entry, Field, Kind, Signature

_PROCEDURE_HELP = {
    "initiative": "declare it with `given: {who: character}` and `returns: number`",
    "victory": 'declare it with no `given` and no `returns`, and have it call `end_fight("party")` for a win',
}
_PLURAL_FORMS = re.compile(r"\{([^{}\n]{1,80})\} \[([\w ]+)\|([\w ]+)\]")
_VALUE_LABEL = re.compile(r"\.(default|formula)$|\.(modifiers|answers)\.\w+$")
_GIVEN_NAMES = ("self", "actor", "bearer", "who", "options", "fight", "mode")


def check_engine_contract(index: ScriptIndex, report: Report) -> None:
    """Checks the procedures that the engine calls, the events that it announces and the stats that it reads."""
    names = index.names
    for id, (given, _) in engine_contract.PROCEDURES.items():
        entry = names.entries("procedures").get(id)
        if entry and entry.signature and not engine_contract.fits_engine(id, entry.signature):
            called = len(entry.signature.given) == len(given)
            # The engine passes over one with another number of values, and the pack may call that one itself.
            if (called and id == "initiative") or not index.calls_of(id):
                _report_procedure(entry, entry.signature, report)
    for event, fields in engine_contract.EVENT_FIELDS.items():
        for id, field in names.records.get(event, {}).items():
            if engine_contract.is_retyped(event, field):
                _report_type(field, f"the engine puts {fields[id]} in `{id}` of `{event}`", fields[id], report)
    stats = names.kinds["characters"].fields
    for declared, wanted in ((stats, engine_contract.STATS), (names.questions(), engine_contract.QUESTIONS)):
        for id, type in wanted.items():
            if id in declared and not any(fits(each, type) for each in declared[id].type.alternatives):
                _report_type(declared[id], f"the engine reads `{id}` as {type}", type, report)
    if "npc" in stats and stats["npc"].derived:
        message = "the engine gives out seats by the stored `npc`, so with a formula the GM plays everyone"
        report.warn("engine-contract", stats["npc"].spec["formula"].key_span, message, "make it a `default`")


def _report_procedure(entry: Entry, signature: Signature, report: Report) -> None:
    taken = listing(str(field.type) for field in signature.given.values()) or "nothing"
    given, wanted = engine_contract.PROCEDURES[entry.id]
    message = (
        f"a fight gives `{entry.id}` {listing(map(str, given)) or 'nothing'} and wants {wanted} back, "
        f"but this one takes {taken} and gives back {signature.returns}"
    )
    help = f"{_PROCEDURE_HELP[entry.id]}; if it is not meant for fights, rename it"
    report.warn("engine-contract", entry.node.key_span, message, help)


def _report_type(field: Field, need: str, wanted: Type, report: Report) -> None:
    span: Span = field.spec.get("type", field.node).span
    help = f"keep its type as `{wanted.name or wanted.form.value}`, and give your own field another name"
    report.warn("engine-contract", span, f"{need}, but its type is declared as {field.type}", help)


def check_missing_scripts(index: ScriptIndex, report: Report) -> None:
    """Warns of entries that lack a script whose answer is used, where the kind has no default for it."""
    for kind in index.names.kinds.values():
        for id, signature in kind.scripts.items():
            returns = signature.returns
            # `none` and an empty list already say that there is no answer.
            if not signature.default and returns.empty not in (None, ()):
                _check_missing_script(index, kind, id, report)


def _check_missing_script(index: ScriptIndex, kind: Kind, id: str, report: Report) -> None:
    owners = [call.parts[0] for call in index.calls_of(id) if call.node.tree.parts[0].form == "field"]
    authors = {script: entry.id for entry in kind.entries.values() for script in entry.scripts.values()}
    asked = {
        authors[owner.script] if owner.script in authors and owner.text == "self" else owner.node.value
        for owner in owners
        if owner.node.type.name == kind.singular
    }
    lacking: dict[str, list[Entry]] = {}
    for entry in kind.entries.values():
        if id not in entry.scripts and (VARIES in asked or entry.id in asked):
            lacking.setdefault(entry.pack, []).append(entry)
    empty = kind.scripts[id].returns.empty
    value = '""' if empty == "" else str(empty).lower()
    declared = kind.scripts[id].node
    built_in = declared.source.pack in index.built_in_packs
    for first, *others in lacking.values():
        more = f" (nor {'has' if len(others) == 1 else 'have'} {len(others)} more)" if others else ""
        message = f"`{first.id}` has no script `{id}`{more}, so `{id}` gives `{value}` for it"
        help = (
            f"give `{first.id}` one, at {first.node.key_span}; or say what holds for such entries, "
            f"with `default: return …` under the kind's `{id}`"
        )
        # One default mends every entry, so the warning stands where that would go.
        report.warn("missing-script", (first.node if built_in else declared).key_span, message, help)


def check_unbraced_expressions(index: ScriptIndex, report: Report) -> None:
    """Warns of an expression that stands where a value is text, and so is taken word for word."""
    for script in index.scripts:
        if script.type != TEXT or script.typed[0][1].parts or not _VALUE_LABEL.search(script.label):
            continue
        text = script.passage.text.strip()
        if _is_expression(index, text):
            braced = "{" + text.replace("'", "''") + "}" if len(text) <= 100 and "\n" not in text else "{…}"
            message = f"`{text[:60]}` is taken as plain text here, and is never worked out"
            report.warn("missing-braces", script.span, message, f"put it in braces, inside quotes: `'{braced}'`")


def check_plural_forms(index: ScriptIndex, report: Report) -> None:
    """Warns of `{n} [leech|leeches]` in a message, since only a translation and a `reads` phrase pick a form."""
    for script in index.scripts:
        for passage, _ in script.typed:
            for found in _PLURAL_FORMS.finditer(passage.text):
                count, one, many = found.groups()
                help = f"write `{{if {count} == 1 then '{one}' else '{many}' end}}`"
                span = passage.span_at(found.start(2) - 1, found.end())
                report.warn("plural-forms", span, "players would read these brackets as they stand", help)


def _is_expression(index: ScriptIndex, text: str) -> bool:
    try:
        tree = start = parse(text, "value")
    except ScriptSyntaxError:
        return False
    first_step = tree
    while start.form in ("call", "field", "index"):
        first_step, start = start, start.parts[0]
    if first_step.form == "call":
        # A space before the bracket is how prose is written: "pick (rusty)".
        known = start.word in FUNCTIONS or start.word in index.names.entries("procedures")
        return known and text[start.end] == "("
    return tree.form == "choice" or (first_step.form == "field" and start.word in _GIVEN_NAMES)
