"""Turns a sheet into random tables, and back. Each row of the sheet is a row of a table.

A `table` column lets one sheet hold several. A column such as `table name` gives a key of the table itself.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulewright.authoring.cells import CellError, id_from, quoted, read_cell, write_cell
from rulewright.authoring.columns import Column, columns_of
from rulewright.authoring.grids import column_letters
from rulewright.authoring.random_table_finder import ROLL, TABLE, TEXT, dice_in, read_numbers
from rulewright.authoring.resolved_entries import written
from rulewright.authoring.sheet_finder import SheetDiagnostic, Spreadsheet, shape_findings
from rulewright.authoring.sheet_importer import SheetCell, SheetImporter, last_before
from rulewright.diagnostics import Diagnostic, UsageError, nearest
from rulewright.lang.dice_values import is_dice_value
from rulewright.lang.interpreter import range_words
from rulewright.lang.vocabulary import GM, Entry, Kind
from rulewright.packs.loader import File, Loader
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules

_ROW_COLUMNS = {
    TEXT: Column(TEXT, "text"),
    "effect": Column("effect", "script"),
    "roll_on": Column("roll_on", "id", many=True),
}
_VALUE = Column("", "any")
_PLAIN_HEADERS = ("text", "result", "results", "name", "names", "entry", "description")


def is_random_tables(kind: Kind) -> bool:
    return kind.section == "tables" and not kind.declaration


@dataclass
class _SheetTable:
    """A table as it is read. `rows` holds the numbers and the values of each, by its row in the sheet."""

    keys: dict[str, Any] = field(default_factory=dict)
    rows: dict[int, tuple[int | str, dict[str, Any]]] = field(default_factory=dict)


class TableImporter(SheetImporter):
    """Reads a sheet as random tables."""

    braces_help = "braces can roll dice, as `{1d6}` does; write `{{` and `}}` to say that these do not"

    def __init__(self, loader: Loader, rules: Rules, kind: Kind, sheet: Spreadsheet, file: Path, out: Path) -> None:
        super().__init__(loader, rules, kind, sheet, out)
        self.own_columns = {f"{TABLE}_{key}": each for key, each in columns_of(rules, kind).items() if key != "rows"}
        is_named = sheet.grid.name and not re.search(r"\d$", sheet.grid.name) and id_from(sheet.grid.name) != "tables"
        self.default_id = _table_id(sheet.grid.name if is_named else file.stem)
        self.numbers_at = sheet.column_of(ROLL)
        self.dice = dice_in(sheet.title(self.numbers_at)) or "" if self.numbers_at is not None else ""
        self.tables: dict[str, _SheetTable] = {}
        self.findings += shape_findings(sheet)

    def run(self, awaited: Collection[Diagnostic]) -> None:
        """Reads the rows, and checks the pack that they make if every cell could be read."""
        id = self.default_id
        for number, cells in self.sheet.body():
            texts = {key: "".join(cells[at : at + 1]) for at, key in reversed(self.sheet.keys.items())}
            id = _table_id(word) if (word := texts.pop(TABLE, "").strip()) else id
            self._read(id, number, dict(reversed(texts.items())))
        if not (self.tables or self.findings):
            raise UsageError(f"the sheet has its header in row {self.sheet.header}, and no rows below it")
        self.findings += [*self._guesses(), *self._words_among_numbers(), *self._entries_as_text()]
        if not any(each.severity == "error" for each in self.findings):
            self._check(awaited)

    def _read(self, id: str, number: int, texts: Mapping[str, str]) -> None:
        if id not in self.tables and (theirs := self.kind.entries.get(id)):
            message = f"the pack `{theirs.pack}` already has the table `{id}`"
            self.report("error", number, TABLE, message, "give this one another id, in a `table` column")
        table = self.tables.setdefault(id, _SheetTable({ROLL: self.dice} if self.dice else {}))
        numbers: int | str = ""
        values = self.values[number] = {}
        for key, text in sorted(texts.items(), key=lambda pair: pair[0] == ROLL):
            try:
                self.sheet.require_intact(number, key, text)
                column = self.own_columns.get(key) or _ROW_COLUMNS.get(key, _VALUE)
                if key == ROLL:
                    dice = dice_in(str(table.keys.get(ROLL, ""))) or ""
                    numbers = read_numbers(text, dice, is_first=not table.rows)
                elif (value := read_cell(text, column)) is not None and key in self.own_columns:
                    table.keys[column.key] = value
                elif value is not None:
                    with suppress(CellError):
                        value = read_cell(text, Column(key, "number")) if column is _VALUE else value
                    values[key] = value[0] if key == "roll_on" and len(value) == 1 else value
            except CellError as flaw:
                self.report("error", number, key, flaw.message, flaw.help)
        if numbers != "" and (twin := next((at for at, row in table.rows.items() if row[0] == numbers), None)):
            self.report("error", number, ROLL, f"row {twin} is for {numbers} too", "give each number to one row")
        table.rows[number] = numbers, values

    def _guesses(self) -> Iterator[SheetDiagnostic]:
        """Yields a warning for each part of the header that could have been meant otherwise."""
        sheet = self.sheet
        title = sheet.title(sheet.column_of(TEXT) or 0)
        if self.numbers_at is None and id_from(title) not in (*_PLAIN_HEADERS, self.default_id):
            help = "if it is a row of the table, put a header such as `Result` above it"
            yield SheetDiagnostic("warning", f"{quoted(title)} is read as the header", help, sheet.header)
        for at, key in sheet.keys.items():
            if key.startswith("its_") and id_from(sheet.title(at)) != key:
                help = f'to choose its name, add --column "NAME={sheet.title(at)}"'
                yield SheetDiagnostic("warning", f"this column becomes the value `{key}`", help, None, at)
        for at in range(len(sheet.titles)):
            if (
                at not in sheet.keys
                and not sheet.title(at)
                and any("".join(row[at : at + 1]) for _, row in sheet.body())
            ):
                message = f"column {column_letters(at)} has no header, and is left out"
                yield SheetDiagnostic("warning", message, "give it one")

    def _words_among_numbers(self) -> Iterator[SheetDiagnostic]:
        """Yields a warning for each cell, such as `(3)`, that makes text of a column of numbers."""
        for table in self.tables.values():
            for at, key in self.sheet.keys.items():
                cells = {number: values[key] for number, (_, values) in table.rows.items() if key in values}
                odd = {number: each for number, each in cells.items() if not is_dice_value(str(each))}
                for number, each in odd.items() if key not in _ROW_COLUMNS and 2 * len(odd) <= len(cells) else ():
                    message = f"{quoted(str(each))} is not a whole number or dice, so its whole column is text"
                    yield SheetDiagnostic("warning", message, "write it as `3` or `1d6`, or leave it empty", number, at)

    def _entries_as_text(self) -> Iterator[SheetDiagnostic]:
        """Yields a warning for each column, such as `Item`, that names entries and yet does nothing with them."""
        stats = self.rules.names.kinds["characters"].fields.values()
        for table in self.tables.values():
            rows = [values for _, values in table.rows.values() if "effect" not in values]
            for at, key in self.sheet.keys.items():
                cells = [values[key] for values in rows if key in values]
                is_plain = key not in _ROW_COLUMNS and key not in table.keys.get("fields", {})
                kind = self._kind_named_by(cells) if cells and is_plain else None
                if kind is None:
                    continue
                id = kind.find(cells[0])
                stat = next((each for each in stats if each.type.item == kind.type and not each.derived), None)
                script = f"who.{stat.id} += {id}" if stat else f"give(who, {id})" * (kind.section == "conditions")
                help = "for a row to do something, add an `effect` column" + f", with `{script}`" * bool(script)
                message = f"this column names {kind.section}, but is kept as text: a roll gives nobody anything"
                yield SheetDiagnostic("warning", message, help, None, at)

    def _kind_named_by(self, cells: list[Any]) -> Kind | None:
        kinds = (kind for kind in self.rules.names.kinds.values() if kind.declaration or kind.section == "conditions")
        return next((kind for kind in kinds if all(isinstance(each, str) and kind.find(each) for each in cells)), None)

    def sections(self) -> dict[str, Any]:
        return {"tables": {id: self._entry(table) for id, table in self.tables.items()}}

    def _entry(self, table: _SheetTable) -> dict[str, Any]:
        rows = [values.get(TEXT, "") if values.keys() <= {TEXT} else values for _, values in table.rows.values()]
        numbers = [each for each, _ in table.rows.values()]
        keys = dict(table.keys)
        for id in dict.fromkeys(id for _, values in table.rows.values() for id in values if id not in _ROW_COLUMNS):
            # Undeclared, a value such as `next` would be taken for a slip of `text`.
            if nearest(id, _ROW_COLUMNS) and id not in keys.get("fields", {}):
                is_number = all(type(values.get(id, 0)) is int for _, values in table.rows.values())
                keys["fields"] = keys.get("fields", {}) | {id: "number" if is_number else "text"}
        return keys | {"rows": rows if self.numbers_at is None else dict(zip(numbers, rows, strict=True))}

    def _check(self, awaited: Collection[Diagnostic]) -> None:
        for each, (number, key, _) in self.check(awaited).items():
            about_dice = "`roll`" in each.help or "`roll`" in each.message
            help = "head this column with the table's dice, such as `2d6`, and give each total a row"
            message = each.message.replace("needs `roll`", "needs its dice")
            self.report(each.severity, number, key, message, help if about_dice else each.help)

    def locate(self, draft: File, mistakes: list[Diagnostic]) -> Iterator[tuple[Diagnostic, SheetCell]]:
        tables = list(draft.root.under("tables").items()) if draft.root else []
        for mistake in mistakes:
            table = last_before(tables, mistake)
            yield mistake, self._cell_in(*table, mistake) if table else SheetCell(self.sheet.header, "")

    def _cell_in(self, id: str, table: Node, mistake: Diagnostic) -> SheetCell:
        numbers, rows = list(self.tables[id].rows), table.value["rows"]
        found = last_before(list(zip(numbers, rows.mapping.values() or rows.items, strict=True)), mistake)
        if found is None:
            key, _ = last_before(list(table.mapping.items()), mistake) or (ROLL, None)
            if key in (ROLL, "rows"):
                return SheetCell(self.sheet.header, ROLL)
            return SheetCell(numbers[0], f"{TABLE}_{key}")
        number, row = found
        if row.key and mistake.span.start < row.key_span.end:
            return SheetCell(number, ROLL)
        key, node = last_before(list(row.mapping.items()), mistake) or (TEXT, row)
        return SheetCell(number, key, node if key == TEXT and mistake.severity == "error" else None)


def _table_id(word: str) -> str:
    id = id_from(word)
    return id if id[:1].isalpha() and id != GM else f"table_{id or 1}"


def table_rows(rules: Rules, kind: Kind, entries: list[Entry]) -> list[list[str]]:
    """Returns a header, then each row of these tables."""
    tables = [rules.names.tables[entry.id] for entry in entries]
    dice = {table.dice for table in tables}
    title = dice.pop() if len(dice) == 1 and dice_in(tables[0].dice) else ROLL
    own_columns, rows = columns_of(rules, kind), []
    for entry, table in zip(entries, tables, strict=True):
        own = {key: value for key, value in written(kind, entry).items() if key not in ("rows", "like", ROLL)}
        own |= {ROLL: table.dice} if title == ROLL else {}
        keys = {f"{TABLE} {key}": write_cell(value, own_columns[key]) for key, value in own.items()}
        for row in table.rows:
            cells = {TABLE: entry.id, title: range_words(row.numbers), TEXT: row.written_text}
            for key, node in row.node.mapping.items():
                if key != TEXT and node.value is not None:
                    cells[key] = write_cell(node.plain(), _ROW_COLUMNS.get(key, _VALUE))
            rows.append(cells | keys if row is table.rows[0] else cells)
    used = dict.fromkeys([TABLE, title, TEXT, *(key for row in rows for key in row)])
    header = sorted(used, key=lambda key: key.startswith(f"{TABLE} "))
    return [header, *([row.get(key, "") for key in header] for row in rows)]
