"""Warns where an entry sets a field that its kind lists under `warn_if_unread`, and no script reads it there."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.checking.script_index import ScriptIndex, Site, is_text_key, scripts_of
from rulewright.diagnostics import Report, did_you_mean
from rulewright.lang.script import Script
from rulewright.lang.typed_tree import VARIES
from rulewright.lang.vocabulary import Entry, Kind


def check_unread_fields(index: ScriptIndex, report: Report) -> None:
    for kind in index.names.kinds.values():
        for id, help in kind.declaration.node.under("warn_if_unread").items() if kind.declaration else ():
            if id not in kind.fields:
                near = did_you_mean(id, kind.fields)
                report.error("unknown-key", help.key_span, f"this kind has no field `{id}`", near)
            elif entries := [entry for entry in kind.entries.values() if _sets(entry, id, index.built_in_packs)]:
                for entry in _unread(index, kind, id, entries):
                    message = f"no script reads the `{id}` of `{entry.id}`, so it does nothing"
                    report.warn("unread-field", entry.node.value[id].key_span, message, help.text)


def _sets(entry: Entry, id: str, built_in: set[str]) -> bool:
    """Returns whether an author gave the field a value. One that came from a built-in entry is not theirs to mend."""
    node = entry.node.get(id)
    return node is not None and node.value not in (None, False, "none") and node.source.pack not in built_in


def _unread(index: ScriptIndex, kind: Kind, id: str, entries: list[Entry]) -> Iterator[Entry]:
    assert kind.declaration
    reads = [site for site in index.sites_near(id) if _reads(index, site, kind, id)]
    owners = {script: entry for entry in kind.entries.values() for script in scripts_of(entry)}
    texts = {script for entry in kind.entries.values() for key, script in entry.scripts.items() if is_text_key(key)}
    # What the kind's own pack reads, or an entry reads of itself, counts only for the entries whose scripts lead there.
    local: set[Script] = set()
    anywhere = set()
    for site in (site for site in reads if site.script not in texts):
        if site.passage.source.pack == kind.declaration.pack or (
            site.script in owners and site.parts[0].text == "self"
        ):
            local.add(site.script)
        else:
            anywhere.add(site.parts[0].node.value)
    leads: dict[Script, bool] = {}
    for entry in entries if VARIES not in anywhere else ():
        if entry.id not in anywhere and not index.leads_to(kind, entry, local, leads):
            yield entry


def _reads(index: ScriptIndex, site: Site, kind: Kind, id: str) -> bool:
    return site.form == "field" and site.word == id and kind.fields[id] in index.stats_read(site)
