"""Writes entries as the rows of a sheet, which `import` reads back."""

from __future__ import annotations

from pathlib import Path

from rulewright.authoring.cells import write_cell
from rulewright.authoring.columns import columns_of, written_entries
from rulewright.authoring.grids import text_bytes
from rulewright.authoring.random_table_sheets import is_random_tables, table_rows
from rulewright.authoring.resolved_entries import written
from rulewright.authoring.sheet_finder import ID
from rulewright.diagnostics import UsageError
from rulewright.lang.vocabulary import Entry, Kind
from rulewright.packs.rules import Rules

_SEPARATORS = {".csv": ",", ".tsv": "\t"}


def own_entries(rules: Rules, kind: Kind) -> list[Entry]:
    """Returns the entries that a pack writes or patches; for a campaign, those of its listed packs too."""
    own = {pack.id for pack in rules.setup.packs} | {label for label, _ in rules.setup.overlays}
    entries = written_entries(rules, kind)
    return [
        entries[id]
        for id, draft in rules.drafts[kind.section].items()
        if id in entries
        and any(layer.id in own for layer in (draft.layer, *(change.layer for change in draft.changes)))
    ]


def rows_of(rules: Rules, kind: Kind, entries: list[Entry]) -> list[list[str]]:
    """Returns a header, then the entries in the order of their files."""
    entries = sorted(entries, key=lambda entry: (entry.node.source.path, entry.node.start))
    if is_random_tables(kind):
        return table_rows(rules, kind, entries)
    # What an entry takes from its `like` is written out, so that each row stands alone.
    values = [{key: each for key, each in written(kind, entry).items() if key != "like"} for entry in entries]
    # A column that nobody uses yet shows what can be filled in. A live kind may have a hundred.
    wanted = {"name", "text", *(() if kind.live else (*kind.fields, *kind.scripts))}.union(*values)
    columns = [column for key, column in columns_of(rules, kind).items() if key in wanted]
    rows = [
        [entry.id, *(write_cell(own[column.key], column) if column.key in own else "" for column in columns)]
        for entry, own in zip(entries, values, strict=True)
    ]
    return [[ID, *(column.key for column in columns)], *rows]


def sheet_bytes(out: Path, title: str, rows: list[list[str]]) -> bytes:
    suffix = out.suffix.lower()
    if suffix == ".xlsx":
        from rulewright.authoring.workbooks import workbook_bytes

        return workbook_bytes(title, rows)
    if suffix not in _SEPARATORS:
        raise UsageError(f"the name `{out.name}` does not say what to write; end it in .csv, .tsv or .xlsx")
    return text_bytes(rows, _SEPARATORS[suffix])
