"""Warns of what loads but is probably not meant. These warnings need all the rules at once."""

from __future__ import annotations

from rulewright.checking.circular_stats import check_circles
from rulewright.checking.gm_stats import check_gm_stats
from rulewright.checking.impure_values import ImpureValues
from rulewright.checking.misread_declarations import (
    check_engine_contract,
    check_missing_scripts,
    check_plural_forms,
    check_unbraced_expressions,
)
from rulewright.checking.mixed_kinds import check_mixed_kinds
from rulewright.checking.script_index import ScriptIndex
from rulewright.checking.side_names import check_side_names
from rulewright.checking.similar_names import check_groups, check_tags, pack_rank
from rulewright.checking.unfilled_fields import check_unfilled_fields
from rulewright.checking.unread_fields import check_unread_fields
from rulewright.checking.write_backs import WriteBacks
from rulewright.diagnostics import Diagnostic, Report, listing
from rulewright.game.game import Game
from rulewright.game.mechanics.events import CANCELLABLE
from rulewright.lang.interpreter import range_words
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry, Kind
from rulewright.packs.loader import CORE
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules


def lint(rules: Rules, errors: list[Diagnostic], report: Report) -> None:
    """Runs the passes that can do with rules that linked with `errors`."""
    broken = {rules.attribution.entry_at(each.span) for each in errors}
    for kind in rules.names.kinds.values():
        for entry in kind.entries.values():
            if (kind.section, entry.id) not in broken:
                _unused_params(kind, entry, report)
                _blank_needs(kind, entry, report)
        for field in kind.fields.values():
            if field.type.form == Form.RANGE and not any(entry.flawed for entry in kind.entries.values()):
                _range_table(rules, kind, field.id, report)
    # A script with a mistake may be the one that was to raise the event.
    if not errors:
        _unraised_events(rules, report)
        _ignored_cancels(rules, report)
    check_tags(rules, report)
    check_groups(rules, report)


def lint_scripts(rules: Rules, game: Game | None, report: Report) -> None:
    """Runs the passes that need every script to be free of errors. `game` is given if it could be set up."""
    index = ScriptIndex(rules)
    check_circles(index, report)
    check_engine_contract(index, report)
    check_gm_stats(index, report)
    check_missing_scripts(index, report)
    check_mixed_kinds(index, report)
    check_plural_forms(index, report)
    check_side_names(index, report)
    check_unbraced_expressions(index, report)
    check_unfilled_fields(index, report)
    check_unread_fields(index, report)
    WriteBacks(index, report).check()
    effects = ImpureValues(index, report)
    effects.check_values()
    effects.check_texts(game)


def _unused_params(kind: Kind, entry: Entry, report: Report) -> None:
    params = entry.signature.given if entry.signature else entry.params
    # With no script, the answers are for the GM to narrate.
    if not params or entry.flawed or not any(key in entry.scripts for key in (*kind.scripts, "effect")):
        return
    scripts = [*entry.scripts.values(), *(script for field in params.values() for script in field.scripts.values())]
    used = frozenset().union(*(script.uses for script in scripts))
    for id, field in params.items():
        if id not in used:
            message = f"no script of `{entry.id}` uses `{id}`"
            report.warn("unused-param", field.node.key_span, message, "use it, or remove it")


def _blank_needs(kind: Kind, entry: Entry, report: Report) -> None:
    """Warns of an entry that needs one of several keys, and has only blank ones, such as a spell with `text: ""`.

    An entry with none of the keys is an error, which its schema reports.
    """
    for need in kind.declaration.node.texts_of("needs") if kind.declaration and not entry.flawed else ():
        keys = need.split(" or ")
        written = [key for key in keys if key in entry.node.mapping]
        if len(keys) > 1 and written and all(_is_blank(kind, entry, key) for key in written):
            wanted = listing((f"`{key}`" for key in keys), "or")
            message = f"the {kind.singular} `{entry.id}` needs {wanted}, and its `{written[0]}` is empty"
            report.warn("missing-key", entry.node.mapping[written[0]].key_span, message, "fill in one of them")


def _is_blank(kind: Kind, entry: Entry, key: str) -> bool:
    text = entry.node.text_of(key)
    if key in kind.scripts:
        return all(line.strip()[:1] in ("", "#") for line in text.splitlines())
    return entry.values.get(key, text.strip()) in (None, "")


def _range_table(rules: Rules, kind: Kind, column: str, report: Report) -> None:
    rows = sorted(
        (row for row in kind.entries.values() if row.values.get(column)), key=lambda row: row.values[column].start
    )
    removals = [
        draft.removed_by for (section, _), draft in rules.attribution.removed.items() if section == kind.section
    ]
    highest = rows[0] if rows else None
    for row in rows[1:]:
        assert highest
        below, above = highest.values[column], row.values[column]
        cells = [each.node.get(column) or each.node for each in (row, highest)]
        if above.start > below.stop:
            span = _latest(rules, [*cells, *filter(None, removals)]).span
            message = f"no row of `{kind.section}` holds {range_words(range(below.stop, above.start))}"
            report.warn("table-gap", span, message, f"widen `{highest.id}` or `{row.id}`, or add a row between them")
        elif above.start < below.stop:
            shared = range_words(range(above.start, min(above.stop, below.stop)))
            message = f"`{highest.id}` and `{row.id}` both hold {shared}"
            report.warn("table-overlap", _latest(rules, cells).span, message, "narrow one of them")
        highest = row if above.stop > below.stop else highest


def _latest(rules: Rules, nodes: list[Node]) -> Node:
    return max(nodes, key=lambda node: pack_rank(rules, node))


def _unraised_events(rules: Rules, report: Report) -> None:
    for id, event in rules.entries("events").items():
        # The engine and the rulesets raise those of the core pack.
        if id not in rules.names.announced and event.pack != CORE:
            help = f"raise it in a script with `announce({id})`, or remove it"
            report.warn("unraised-event", event.node.key_span, f"nothing raises the event `{id}`", help)


def _ignored_cancels(rules: Rules, report: Report) -> None:
    heeded = [id for id in rules.entries("events") if id in CANCELLABLE or (id, "cancelled") in rules.names.fields_read]
    for id, span in rules.names.cancels:
        if id not in heeded:
            help = f"change one of its fields, or cancel one that can be: {listing((f'`{id}`' for id in heeded), 'or')}"
            report.warn("cannot-cancel", span, f"`{id}` happens whether it is cancelled or not", help)
