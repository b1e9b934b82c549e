"""Turns the rows of a sheet into a pack, which is checked before anything is written."""

from __future__ import annotations

import re
import unicodedata
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rulewright.authoring import braces
from rulewright.authoring.cells import CellError, id_from, quoted, read_cell, write_cell
from rulewright.authoring.columns import columns_of, entry_needs
from rulewright.authoring.new_packs import declaring_packs, kind_to_add, required_pack
from rulewright.authoring.random_table_finder import find_table
from rulewright.authoring.random_table_sheets import TableImporter, is_random_tables
from rulewright.authoring.resolved_entries import written
from rulewright.authoring.sheet_finder import ID, SheetDiagnostic, SheetFinder, Spreadsheet
from rulewright.authoring.sheet_importer import SheetCell, SheetImporter, last_before, link_unfinished
from rulewright.diagnostics import Diagnostic, UsageError, listing
from rulewright.lang.vocabulary import GM, Kind, fold
from rulewright.packs.loader import File, Loader, is_yaml, real_path
from rulewright.packs.rules import Rules

# `{2}` and `{1d6}` are sound expressions, but nobody means the one, and a printed text cannot roll the other.
_NUMBER_OR_DICE = re.compile(r"\{[0-9 +-]+\}|.*\b\d*[dD][\d%].*")
_SUMS = ("total", "totals", "sum", "average")
_FILLED_IN = ("text", "ruling")
# Leaving a row out can spoil those that name it. Each round is a whole check, so a long chain is not followed.
_MOST_ROUNDS = 20


@dataclass
class ImportedRow:
    """One row of a sheet, read as an entry.

    `bad` holds the keys whose cells are already reported. A `patch` changes an entry of a required pack.
    """

    number: int
    id: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    bad: set[str] = field(default_factory=set)
    patch: bool = False


@dataclass
class ImportResult:
    """The pack made from a sheet, and the diagnostics about that sheet.

    `text` is the pack. It lacks the rows in `left_out`, which have errors. It is empty if nothing can be written:
    no row is good, or an error is not that of one row.
    """

    kind: Kind
    sheet: Spreadsheet
    findings: list[SheetDiagnostic]
    text: str
    added: int
    patched: int
    # The required pack that the file becomes part of, by lying in its folder.
    joins: str
    left_out: list[int]


def import_sheet(
    file: Path,
    section: str,
    requires: Sequence[str],
    out: Path,
    renames: Mapping[str, str],
    sheet_name: str | None = None,
    encoding: str | None = None,
    patch: bool = False,
) -> ImportResult:
    """Makes a pack's text from a spreadsheet, and writes nothing.

    With nothing required, the pack builds on the built-in one that declares the kind.
    """
    if not is_yaml(out):
        raise UsageError(f"a pack is a YAML file; end the name `{out.name}` in .yaml")
    loader = Loader()
    packs = [required_pack(loader, word) for word in dict.fromkeys(requires)] or declaring_packs(loader, section)[:1]
    home = next((pack for pack in packs if pack.path.is_dir() and real_path(out).is_relative_to(pack.path)), None)
    rules, awaited = link_unfinished(loader, packs, home)
    if any(each.path == real_path(out) for pack in rules.choice.packs for each in pack.files):
        raise UsageError(f"`{out}` is part of a pack that this requires; name another file, or delete it first")
    kind = kind_to_add(loader, rules, section)
    if is_random_tables(kind):
        tables = TableImporter(loader, rules, kind, find_table(file, renames, sheet_name, encoding), file, out)
        tables.run(awaited)
        # A table without one of its rows has a gap or other odds, so no row is ever left out.
        text = "" if any(each.severity == "error" for each in tables.findings) else tables.text(alone=not home)
        found = _in_order(tables.findings)
        return ImportResult(kind, tables.sheet, found, text, len(tables.tables), 0, home.id if home else "", [])
    finder = SheetFinder(kind, columns_of(rules, kind), renames)
    sheet = finder.find(file, sheet_name, encoding)
    findings, left_out, text = list(finder.findings(sheet)), set[int](), ""
    for _ in range(_MOST_ROUNDS):
        importer = _EntryImporter(loader, rules, kind, sheet, out, patch)
        importer.run(left_out, awaited)
        if not (importer.rows or left_out or sheet.grid.bad_rows):
            raise UsageError(f"`{file}` has its header in row {sheet.header}, and no {kind.section} below it")
        findings += _further_errors(importer.findings) if left_out else importer.findings
        bad = {each.row or 0 for each in findings if each.severity == "error"}
        if not importer.rows or any(number <= sheet.header for number in bad):
            break
        if bad == left_out:
            text = importer.text(alone=not home)
            break
        left_out = bad
    findings = _in_order(findings)
    rows = importer.rows.values()
    added, patched = sum(not row.patch for row in rows), sum(row.patch and bool(row.values) for row in rows)
    return ImportResult(kind, sheet, findings, text, added, patched, home.id if home else "", sorted(left_out))


def _in_order(findings: list[SheetDiagnostic]) -> list[SheetDiagnostic]:
    return sorted(dict.fromkeys(findings), key=lambda each: (each.row or 0, each.column or 0))


def _further_errors(findings: list[SheetDiagnostic]) -> Iterator[SheetDiagnostic]:
    """Yields the errors of a check without the bad rows, such as that of a row which is `like` one of those."""
    for each in findings:
        if each.severity == "error":
            yield replace(each, message=f"{each.message} (found with the other bad rows left out)")


class _EntryImporter(SheetImporter):
    """Reads a sheet's rows as entries. With `patch`, a row may change an entry of a required pack."""

    braces_help = "braces can fill in a value, as `{self.name}` does; write `{{` and `}}` to say that these do not"

    def __init__(self, loader: Loader, rules: Rules, kind: Kind, sheet: Spreadsheet, out: Path, patch: bool) -> None:
        super().__init__(loader, rules, kind, sheet, out)
        self.may_patch = patch
        # A `like` is read as it stands, and is looked up once every row has its id.
        self.columns = {
            key: replace(column, form="text") if key == "like" else column
            for key, column in columns_of(rules, kind).items()
        }
        self.rows: dict[str, ImportedRow] = {}

    def run(self, left_out: Collection[int], awaited: Collection[Diagnostic]) -> None:
        """Reads and checks the rows whose numbers are not `left_out`."""
        for number, cells in self.sheet.body():
            filled = (column for column, holds in enumerate(self.sheet.filled(cells)) if holds)
            if number not in left_out and not self.sheet.keys.keys().isdisjoint(filled):
                self._add(self._read(number, cells), cells)
        self._resolve_likes()
        rows = {row.number: row for row in self.rows.values()}
        for mistake, cell in self.check(awaited).items():
            self.findings += self._in_sheet(rows[cell.number], cell.key, mistake)

    def _resolve_likes(self) -> None:
        """Turns each `like` into an id. It may give a name from which no id follows, such as "3rd Eye" or "火球"."""
        named = {fold(row.values["name"]): id for id, row in reversed(self.rows.items()) if "name" in row.values}
        for row in self.rows.values():
            if word := row.values.get("like"):
                known = [id for id in (word, id_from(word)) if id in self.rows or id in self.kind.entries]
                by_name = [named.get(fold(word)), self.kind.find(word)]
                # "Огонь II" must not be taken for an entry whose id is `ii`.
                ids = [*known, *by_name] if word.isascii() else [*by_name, *known]
                row.values["like"] = next(filter(None, ids), word)

    def _read(self, number: int, cells: list[str]) -> ImportedRow:
        row = ImportedRow(number)
        texts = {key: cells[at] for at, key in reversed(self.sheet.keys.items()) if at < len(cells)}
        for key, text in texts.items():
            try:
                self.sheet.require_intact(number, key, text)
                if key in self.columns and (value := read_cell(text, self.columns[key])) is not None:
                    row.values[key] = value
            except CellError as flaw:
                row.bad.add(key)
                self.report("error", row.number, key, flaw.message, flaw.help)
        row.values = self.values[number] = {key: row.values[key] for key in self.columns if key in row.values}
        pairs = braces.braces_in(row.values.get("text", ""))
        if bad := [each for each in pairs if _NUMBER_OR_DICE.fullmatch(each)]:
            self.keep_braces(number, "text", bad)
        return row

    def _add(self, row: ImportedRow, cells: list[str]) -> None:
        at = self.sheet.column_of(ID)
        given = "".join(cells[at : at + 1]).strip() if at is not None else ""
        key, word = (ID, given) if given else ("name", row.values.get("name", ""))
        row.id = self._id(row, key, word) if word and key not in row.bad else ""
        theirs = self.kind.entries.get(row.id)
        if row.id in _SUMS and not theirs:
            help = "if it is a sum, delete it"
            self.report("warning", row.number, key, f"this row is read as {self.kind.type}", help)
        if not row.id:
            self.findings += self._missing(row, [ID, "name"])
            row.bad.add("name")
        elif row.id in self.rows:
            message = f"row {self.rows[row.id].number} has the id `{row.id}` too"
            help = "rename one of them, or give each its own id in an `id` column"
            self.report("error", row.number, key, message, help)
        elif theirs and self.may_patch:
            self._as_patch(row)
        elif theirs and not theirs.node.get("unless"):
            message = f"the pack `{theirs.pack}` already has the {self.kind.singular} `{row.id}`"
            help = "rename this one; or add --patch, and this row changes that one"
            self.report("error", row.number, key, message, help)
        else:
            self.rows[row.id] = row
        if self.rows.get(row.id) is not row:
            # Its other cells are still checked, so that one run finds every mistake.
            row.id = f"{self.kind.singular}_in_row_{row.number}"
            self.rows[row.id] = row

    def _id(self, row: ImportedRow, key: str, word: str) -> str:
        if re.fullmatch("[a-z][a-z0-9_]*", word) and word != GM:
            return word
        id = id_from(word)
        if not id or any(letter.isalpha() and letter != "ʼ" and not id_from(letter) for letter in word):
            # A checksum, unlike the row's number, stays the same when the sheet is sorted.
            id = f"{self.kind.singular}_{zlib.crc32(unicodedata.normalize('NFC', word).casefold().encode()):08x}"
        elif id[0].isdigit() or id == GM:
            id = f"{self.kind.singular}_{id}"
        else:
            return id
        help = "an id is Latin letters and digits, and starts with a letter; to choose it, give it in an `id` column"
        self.report("warning", row.number, key, f"{quoted(word)} gets the id `{id}`", help)
        return id

    def _as_patch(self, row: ImportedRow) -> None:
        """Makes a row a patch, which keeps only what differs from the entry as `export` would write it."""
        entry = self.kind.entries[row.id]
        for key, value in ({"name": entry.name} | written(self.kind, entry)).items():
            with suppress(CellError):
                if row.values.get(key) == read_cell(write_cell(value, self.columns[key]), self.columns[key]):
                    row.values.pop(key, None)
        row.patch = True
        self.rows[row.id] = row

    def sections(self) -> dict[str, Any]:
        section = self.kind.section
        new = {id: row.values for id, row in self.rows.items() if not row.patch}
        changed = {id: row.values for id, row in self.rows.items() if row.patch and row.values}
        return ({section: new} if new else {}) | ({"patch": {section: changed}} if changed else {})

    def locate(self, draft: File, mistakes: list[Diagnostic]) -> Iterator[tuple[Diagnostic, SheetCell]]:
        homes = [home for home in (draft.root, draft.section("patch")) if home]
        entries = [(self.rows[id], node) for home in homes for id, node in home.under(self.kind.section).items()]
        for mistake in mistakes:
            if entry := last_before(entries, mistake):
                key, node = last_before(list(entry[1].mapping.items()), mistake) or ("", None)
                yield mistake, SheetCell(entry[0].number, key, node if key in _FILLED_IN else None)

    def _in_sheet(self, row: ImportedRow, key: str, found: Diagnostic) -> Iterator[SheetDiagnostic]:
        """Restates a mistake in the pack as one in the sheet. One that follows from a bad cell is left out."""
        if found.code == "missing-key" and not key:
            for keys in entry_needs(self.rules, self.kind):
                if not row.values.keys() & keys:
                    yield from self._missing(row, keys)
        elif not (found.missing and "params" in row.bad):
            help = found.help
            if found.code == "unknown-name" and "params" in self.columns and "mean" not in help:
                help = f"if it is to be asked for, put `{found.missing}: character` or the like in a `params` column"
            line = found.span.source.line_text(found.line).strip()
            within = f", in {quoted(line)}" if "\n" in str(row.values.get(key)).strip() else ""
            yield SheetDiagnostic(found.severity, found.message + within, help, row.number, self.sheet.column_of(key))

    def _missing(self, row: ImportedRow, keys: list[str]) -> Iterator[SheetDiagnostic]:
        if row.bad & {*keys, "like"}:
            return
        needs = f"every {self.kind.singular} needs {listing((f'`{key}`' for key in keys), 'or')}"
        present = [column for key in keys if (column := self.sheet.column_of(key)) is not None]
        if not present:
            help = f"add such a column, or say which one it is with --column {keys[-1]}=HEADER"
            yield SheetDiagnostic("error", f"{needs}, and no column gives that", help, self.sheet.header)
        else:
            yield SheetDiagnostic(
                "error", f"this is empty, and {needs}", "fill it in, or delete the row", row.number, present[0]
            )
