"""Warns where an entry names a condition for a script to give, and that script leaves one of its fields empty."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.checking.script_index import ScriptIndex, Site
from rulewright.diagnostics import Report
from rulewright.lang.script import Script
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry
from rulewright.packs.fields import is_required


def check_unfilled_fields(index: ScriptIndex, report: Report) -> None:
    """Looks at each `give(who, entry.field)`. Such a call cannot set the condition's own fields, since they vary."""
    for call in index.calls_of("give"):
        given = call.argument(1, "condition") if index.function(call) == "give" else None
        read = index.resolved(given) if given else None
        if read is None or read.form != "field" or not read.parts:
            continue
        for entry in _entries_behind(index, call, read):
            condition = index.names.entries("conditions").get(entry.values[read.word])
            if condition is None:
                continue
            for id in _unfilled(index, condition):
                message = f"`{read.word}` gives `{condition.id}` with nothing in its field `{id}`"
                help = f"give the field a `default`, or use a script: `give(who, {condition.id}, {id}=…)`"
                report.warn("unfilled-field", entry.node.value[read.word].span, message, help)


def _entries_behind(index: ScriptIndex, call: Site, read: Site) -> Iterator[Entry]:
    """Yields the entries that set the field which is read, and whose own scripts lead to the call."""
    leads: dict[Script, bool] = {}
    for kind in index.names.kinds_of(read.parts[0].node.type):
        for entry in (each for each in kind.entries.values() if each.node.get(read.word)):
            if entry.values.get(read.word) and index.leads_to(kind, entry, {call.script}, leads):
                yield entry


def _unfilled(index: ScriptIndex, condition: Entry) -> Iterator[str]:
    """Yields the condition's own fields that would start as `none` against their type, and that no script assigns."""
    for id, field in condition.fields.items():
        is_needed = id not in index.names.records["active"] and field.type.form == Form.ENTRY and is_required(field)
        if is_needed and not any(site.form == "assign" and site.target.word == id for site in index.sites_near(id)):
            yield id
