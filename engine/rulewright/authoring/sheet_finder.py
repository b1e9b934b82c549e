"""Finds the table in a spreadsheet file: its sheet, its separator, its header, and the field of each column."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from rulewright.authoring.cells import CellError, id_from, is_blank, quoted, with_line_breaks
from rulewright.authoring.columns import Column
from rulewright.authoring.grids import (
    ENCODING_HELP,
    FILE_SIZE,
    QUOTE_HELP,
    Grid,
    UnreadableSheet,
    column_letters,
    read_delimited,
)
from rulewright.diagnostics import UsageError, did_you_mean, listing, nearest
from rulewright.lang.vocabulary import Kind

ID = "id"
TITLE_ROWS = 50  # that may stand above the header
# What a spreadsheet leaves where a formula has failed, as when it takes `+1 to hit` for one.
_FAILED = re.compile(r"#(NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|ERROR!|SPILL!)|Err:5\d\d")
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers")


@dataclass(frozen=True)
class SheetDiagnostic:
    """An error or a warning about a sheet.

    Without a `row` it is about the whole, and without a `column` about a row.
    """

    severity: str
    message: str
    help: str
    row: int | None = None
    column: int | None = None


@dataclass
class Spreadsheet:
    """A sheet whose header row has been found.

    `keys` gives the field of each column that has one. `passed_over` names the other sheets that hold anything.
    """

    grid: Grid
    header: int
    keys: dict[int, str]
    passed_over: tuple[str, ...] = ()

    @property
    def titles(self) -> list[str]:
        return self.grid.rows[self.header]

    def title(self, column: int) -> str:
        return " ".join("".join(self.titles[column : column + 1]).split())

    def body(self) -> Iterator[tuple[int, list[str]]]:
        """Returns the rows below the header. A long table may repeat its header."""
        below = ((number, row) for number, row in self.grid.rows.items() if number > self.header)
        return ((number, row) for number, row in below if row != self.titles and any(self.filled(row)))

    def filled(self, row: list[str]) -> list[bool]:
        """Says of each cell whether it holds anything. A box that is not ticked does not, but "Faux" may be a name."""
        names = [column for column, key in self.keys.items() if key in (ID, "name")]
        return [
            not is_blank(cell) or (column in names and cell.strip().isalpha() and cell.strip().casefold() != "false")
            for column, cell in enumerate(row)
        ]

    def column_of(self, key: str) -> int | None:
        return next((column for column, each in self.keys.items() if each == key), None)

    def spill(self, row: list[str]) -> int:
        """Returns the last filled column of a row of text that has more cells than the header, or else 0."""
        beyond = (column for column in reversed(range(len(self.titles), len(row))) if row[column].strip())
        return next(beyond, 0) if self.grid.separator else 0

    def require_intact(self, number: int, key: str, text: str) -> None:
        """Raises CellError for a cell that the spreadsheet has spoilt."""
        if flaw := self.grid.flaws.get((number, self.column_of(key) or 0)):
            raise flaw
        if _FAILED.fullmatch(text.strip()):
            help = "mend it; if it is text that starts with + - or =, type an apostrophe before it"
            raise CellError(f"{quoted(text)} is what is left of a formula that failed", help)

    def choose_among(self, grids: list[Grid]) -> None:
        """Notes the sheets that are passed over for this one. Raises UnreadableSheet if stray quotes spoil it."""
        self.passed_over = tuple(grid.name for grid in grids if grid.name and grid is not self.grid)
        if self.grid.broken or any(number < self.header for number in self.grid.bad_rows):
            raise UnreadableSheet(self.grid.first_bad_row())

    def place(self, finding: SheetDiagnostic) -> str:
        parts = [f"sheet {self.grid.name}"] if self.grid.name else []
        parts += [f"row {finding.row}"] if finding.row else []
        if finding.column is not None:
            title = self.title(finding.column)
            parts.append(f"column {column_letters(finding.column)}" + (f" ({title})" if title else ""))
        return ", ".join(parts)


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def _normalized(title: str) -> str:
    """Reduces a header to what two ways of typing it have in common."""
    plain = unicodedata.normalize("NFKC", with_line_breaks(title)).casefold()
    return "".join(letter for letter in plain if letter.isalnum()) or plain.strip()


class SheetFinder:
    """Finds the table of a kind's entries in a spreadsheet file.

    `renames` gives the header of each field whose column is not called after it.
    """

    def __init__(self, kind: Kind, columns: Mapping[str, Column], renames: Mapping[str, str]) -> None:
        self.kind, self.fields = kind, [ID, *columns]
        self.renames = {}
        for word, title in renames.items():
            if id_from(word) not in self.fields:
                help = did_you_mean(word, self.fields, f"the fields are {', '.join(self.fields)}")
                raise UsageError(f"--column: {kind.section} have no field called `{word}`; {help}")
            self.renames[id_from(word)] = title
        titles = [*((column.label, key) for key, column in columns.items()), *((key, key) for key in self.fields)]
        self.meanings = {_normalized(title): key for title, key in titles if key not in self.renames}
        given = {_normalized(title): key for key, title in self.renames.items()}
        if len(given) < len(self.renames):
            raise UsageError("--column gives one header to two fields; copy the column under another header")
        self.meanings |= given

    def find(self, path: Path, name: str | None, encoding: str | None) -> Spreadsheet:
        """Reads a file and returns its table. Raises UnreadableSheet, or UsageError if the call is at fault."""
        with filled_grids(path, name, encoding, f"a header row, and a row for each {self.kind.singular}") as grids:
            sheets = [sheet for grid in grids if (sheet := self._table(grid))]
            if not sheets:
                raise UnreadableSheet(grids[0].first_bad_row() or self._no_header(grids))
            sheet = self._one_of(sheets) if is_workbook(path) else max(sheets, key=lambda each: len(each.keys))
            sheet.choose_among(grids)
            for key, title in self.renames.items():
                if key not in sheet.keys.values():
                    help = did_you_mean(title, filter(None, sheet.titles))
                    raise UsageError(f"--column: row {sheet.header} has no header `{title}`; {help}")
        return sheet

    def _table(self, grid: Grid) -> Spreadsheet | None:
        """Finds a grid's header, which is the first of the rows that name the most fields."""
        sheets = (
            Spreadsheet(
                grid,
                number,
                {at: key for at, title in enumerate(row) if (key := self.meanings.get(_normalized(title)))},
            )
            for number, row in islice(grid.rows.items(), TITLE_ROWS)
        )
        best = max(sheets, key=lambda sheet: len(set(sheet.keys.values())), default=None)
        return best if best and best.keys else None

    def _one_of(self, sheets: list[Spreadsheet]) -> Spreadsheet:
        named = [sheet for sheet in sheets if id_from(sheet.grid.name) in (self.kind.section, self.kind.singular)]
        tables = [sheet for sheet in sheets if len(sheet.keys) > 1]
        fitting = named or tables or sheets
        if len(fitting) > 1:
            names = listing(f"`{sheet.grid.name}`" for sheet in fitting)
            raise UsageError(f"the sheets {names} could each hold {self.kind.section}; pick one with --sheet NAME")
        return fitting[0]

    def _no_header(self, grids: list[Grid]) -> str:
        first = max((next(iter(grid.rows.values()), []) for grid in grids), key=len)
        return (
            f"no row names a field of {self.kind.section}, and the first holds {quoted(', '.join(first))}; "
            f"add a header row with commas, semicolons or tabs between {', '.join(self.fields[1:5])} and so on, "
            "or say which header means which field with --column name=HEADER"
        )

    def findings(self, sheet: Spreadsheet) -> Iterator[SheetDiagnostic]:
        """Reports all that is wrong with the table's shape, and each part of it that will not be read."""
        yield from shape_findings(sheet)
        stray: dict[int, int] = {}
        for number, row in sheet.body():
            filled = [column for column, cell in enumerate(row) if column not in sheet.keys and cell.strip()]
            stray = stray if sheet.spill(row) else dict.fromkeys(filled, number) | stray
        free = [key for key in self.fields if key not in sheet.keys.values()]
        for column in range(len(sheet.titles)):
            if column not in sheet.keys and (title := sheet.title(column)):
                stray.pop(column, None)
                field = nearest(title, free) or next((key for key in id_from(title).split("_") if key in free), "FIELD")
                help = f'to keep it, add --column "{field}={title}"'
                help += f", where FIELD is {listing(free[:12], 'or')}" if field == "FIELD" else ""
                message = f"this column matches no field of {self.kind.section}, and is left out"
                yield SheetDiagnostic("warning", message, help, None, column)
        for column, number in stray.items():
            yield SheetDiagnostic(
                "warning", "this column has no header, and is left out", "give it one", number, column
            )


def shape_findings(sheet: Spreadsheet) -> Iterator[SheetDiagnostic]:
    """Reports what is wrong with a sheet whatever it holds: its encoding, its quotes, and rows out of place."""
    if sheet.grid.guess:
        yield SheetDiagnostic("warning", sheet.grid.guess, f"if that is garbled, {ENCODING_HELP}")
    for number, cause in sheet.grid.bad_rows.items():
        yield SheetDiagnostic("error", cause, QUOTE_HELP, number)
    for name in sheet.passed_over:
        yield SheetDiagnostic("warning", f"the sheet `{name}` is not read", "import it by itself, with --sheet")
    for number, row in sheet.grid.rows.items():
        if number < sheet.header and sum(sheet.filled(row)) > 1:
            message = f"this is not read, since it stands above the header in row {sheet.header}"
            yield SheetDiagnostic("warning", message, "if it is no title, move it below the header", number)
    for column, key in sheet.keys.items():
        if (first := sheet.column_of(key)) != column and first is not None:
            message = f"column {column_letters(first)} gives `{key}` already"
            yield SheetDiagnostic("error", message, "keep one of the two, or rename one", sheet.header, column)
    for number, row in sheet.body():
        if last := sheet.spill(row):
            mark = "tab" if sheet.grid.separator == "\t" else f"`{sheet.grid.separator}`"
            message = f"this row has {last + 1} cells, and the header has {len(sheet.titles)}"
            yield SheetDiagnostic("error", message, f"put a cell that holds a {mark} in quotes", number, last)


@contextmanager
def filled_grids(path: Path, name: str | None, encoding: str | None, wanted: str) -> Iterator[list[Grid]]:
    """Gives the grids of a file that hold anything, or the one called `name`. `wanted` is what an empty file lacks.

    If the file's encoding is a guess, an error that is raised in the block gains a note of that.
    """
    grids = [grid for grid in _read_grids(path, encoding) if grid.rows or grid.bad_rows]
    if not grids:
        raise UsageError(f"`{path}` is empty; give it {wanted}")
    try:
        yield grids if name is None else [_named_grid(grids, name)]
    except (UnreadableSheet, UsageError) as error:
        # A header may be missed only because its letters are misread.
        if guess := grids[0].guess:
            raise type(error)(f"{error}\n  note: {guess}; if that is garbled, {ENCODING_HELP}") from None
        raise


def _read_grids(path: Path, encoding: str | None) -> list[Grid]:
    if path.suffix.lower() in _OTHER_FORMATS:
        raise UnreadableSheet(f"{path.suffix} files cannot be read; save it as xlsx or CSV")
    try:
        with path.open("rb") as file:
            data = file.read(FILE_SIZE + 1)
    except OSError as error:
        raise UsageError(f"`{path}` cannot be read: {error.strerror}") from None
    if len(data) > FILE_SIZE:
        raise UnreadableSheet(f"this file is over {FILE_SIZE:,} bytes; split it into several")
    if is_workbook(path):
        from rulewright.authoring.workbooks import read_workbook

        return read_workbook(data)
    if data.startswith(b"PK\x03\x04"):
        raise UnreadableSheet("this is a workbook, not text; end its name in .xlsx")
    return read_delimited(data, encoding)


def _named_grid(grids: list[Grid], name: str) -> Grid:
    names = [grid.name for grid in grids if grid.name]
    if not names:
        raise UsageError("--sheet is for an xlsx workbook; a text file has only one sheet")
    found = next((grid for grid in grids if grid.name.casefold().strip() == name.casefold().strip()), None)
    if found is None:
        raise UsageError(f"no sheet called `{name}` holds anything; {did_you_mean(name, names)}")
    return found
