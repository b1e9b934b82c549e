"""Warns of an entry that needs one of several keys, and has only blank ones, such as a spell with `text: ""`."""

from __future__ import annotations

from rulewright.diagnostics import Report, listing
from rulewright.lang.vocabulary import Entry, Kind


def check_blank_needs(kind: Kind, entry: Entry, report: Report) -> None:
    """An entry with none of the keys is an error, which its schema reports."""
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
