"""Finds a random table in a spreadsheet file: its header, and which columns hold its numbers, text and values."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from rulewright.authoring.cells import CellError, id_from, quoted, read_cell
from rulewright.authoring.columns import Column
from rulewright.authoring.grids import Grid, UnreadableSheet
from rulewright.authoring.sheet_finder import TITLE_ROWS, Spreadsheet, filled_grids, is_workbook
from rulewright.diagnostics import UsageError, did_you_mean, listing
from rulewright.lang.dice_values import is_dice_value, read_dice_value
from rulewright.lang.syntax import parse
from rulewright.lang.syntax_errors import KEYWORDS, ScriptSyntaxError

ROLL, TEXT, TABLE = "roll", "text", "table"
_ROLL_WORDS = re.compile(r"(?i)\b(?:roll(?:ed|s)?|range|die|dice|total)\b|[():#]")
# `5-Jan`, `Jan-05`, `1/5`, `2026-01-05`, or the count of days that stands for a date of these years.
_DATE = re.compile(r"\d+\W{0,2}[^\W\d]{3,9}\.?(\W\d+)?|[^\W\d]{3,9}\W{1,2}\d+|\d+/\d+|\d+([-./])\d+\2\d*.*|[34]\d{4}")


def dice_in(title: str) -> str | None:
    """Returns the dice that a header names, "" if it is only a word such as `Roll`, and None for any other header."""
    rest = _ROLL_WORDS.sub("", title).strip()
    if is_dice_value(rest) and "d" in rest.lower():
        return rest
    return "" if title.strip() and not rest else None


def read_numbers(text: str, dice: str = "", is_first: bool = False) -> int | str:
    """Reads the numbers of a row, such as `01-05` or `96-00`. Raises CellError."""
    text = text.strip()
    # A spreadsheet saves `00` as 0, and a d10 shows 10 so.
    sides = re.fullmatch(r"1?[dD](10|100|%)", dice)
    if sides and not is_first:
        text = re.sub(r"(?<!\d)0$", sides[1].replace("%", "100"), text)
    totals = read_dice_value(dice).totals() if dice and text.isdecimal() else None
    if _DATE.fullmatch(text) and not (totals and text in map(str, totals)):
        help = "format the column as text, and type it again; or write a range as `1 to 5`"
        raise CellError(f"the spreadsheet has made a date of this range: {quoted(text)}", help)
    if not text:
        raise CellError("this is empty, and every row needs its numbers", "write them, as `3` or `1 to 5`")
    unpadded = re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"(?<!\d)00$", "100", text))
    numbers: int | str = read_cell(unpadded, Column(ROLL, "range"))
    return numbers


def find_table(path: Path, renames: Mapping[str, str], name: str | None, encoding: str | None) -> Spreadsheet:
    """Reads a file and returns its table. With no header row, the `header` is 0."""
    with filled_grids(path, name, encoding, "a header such as `d6, Result`, and the rows below that") as grids:
        if is_workbook(path) and len(grids) > 1:
            ranged = [grid for grid in grids if _ranged_header(grid, renames) is not None]
            if len(ranged) != 1:
                names = listing(f"`{grid.name}`" for grid in ranged or grids)
                raise UsageError(f"the sheets {names} could each hold a table; pick one with --sheet NAME")
        sheet = max((_sheet(grid, renames) for grid in grids if grid.rows), key=_fit, default=None)
        if sheet is None:
            raise UnreadableSheet(grids[0].first_bad_row())
        sheet.choose_among(grids)
        for key, title in renames.items():
            if id_from(key) not in sheet.keys.values() or not any(_same(title, each) for each in sheet.titles):
                help = did_you_mean(title, filter(None, sheet.titles))
                raise UsageError(f"--column: there is no header `{title}`; {help}")
    _name_other_columns(sheet)
    return sheet


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _width(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _is_numbers(text: str) -> bool:
    try:
        read_numbers(text)
    except CellError:
        return False
    return True


def _roll_column(titles: list[str], renames: Mapping[str, str]) -> int | None:
    if ROLL in renames:
        return next((at for at, title in enumerate(titles) if _same(title, renames[ROLL])), None)
    return next((at for at, title in enumerate(titles) if dice_in(title) is not None), None)


def _ranged_header(grid: Grid, renames: Mapping[str, str]) -> tuple[int, int] | None:
    """Returns the header's row and the column of numbers, for a table that has such a column."""
    rows = [(number, row) for number, row in islice(grid.rows.items(), TITLE_ROWS) if _width(row) > 1]
    for place, (number, row) in enumerate(rows):
        first = next(at for at, cell in enumerate(row) if cell.strip())
        if _is_numbers(row[first]):
            # No header has named the dice, so the header is whatever stands above the first numbers.
            return rows[place - 1][0] if place else 0, first
        column = _roll_column(row, renames)
        below = ("".join(cells[column : column + 1]) for _, cells in rows[place + 1 :]) if column is not None else ()
        # In `Weapon, Dice`, the dice are values.
        if column is not None and (column == first or any(map(_is_numbers, below))):
            return number, column
    return None


def _sheet(grid: Grid, renames: Mapping[str, str]) -> Spreadsheet:
    if found := _ranged_header(grid, renames):
        header, keys = found[0], {found[1]: ROLL}
        if not header:
            grid.rows[0] = [""] * max(map(len, grid.rows.values()))
    else:
        header, *below = grid.rows
        widths = {_width(grid.rows[number]) for number in below}
        has_title = _width(grid.rows[header]) == 1 and len(below) > 2 and len(widths) == 1 and widths != {1}
        header, keys = below[0] if has_title else header, {}
    for key, title in renames.items():
        keys |= {at: id_from(key) for at, each in enumerate(grid.rows[header]) if _same(each, title)}
    return Spreadsheet(grid, header, keys)


def _fit(sheet: Spreadsheet) -> tuple[bool, bool, int]:
    """Ranks one reading of a file. In one plain column, a comma is part of the text."""
    spills = any(_width(row[len(sheet.titles) :]) for _, row in sheet.body())
    return ROLL in sheet.keys.values(), not (spills or sheet.grid.bad_rows), len(sheet.titles)


def _cells(sheet: Spreadsheet, column: int) -> list[str]:
    return [cell for _, row in sheet.body() if (cell := "".join(row[column : column + 1]).strip())]


def _is_script(text: str) -> bool:
    try:
        parse(text, "block")
    except ScriptSyntaxError:
        return False
    return "(" in text or "=" in text


def _name_other_columns(sheet: Spreadsheet) -> None:
    """Gives each column its key. Unless one is headed `text`, the text is the first that holds words."""
    keys = sheet.keys
    rest = {at: id_from(sheet.title(at)) for at in range(len(sheet.titles)) if at not in keys and _cells(sheet, at)}
    for at, id in list(rest.items()):
        is_script = id == "effect" and any(map(_is_script, _cells(sheet, at)))
        is_named = id in (TEXT, "roll_on") or (len(sheet.titles) > 1 and id.partition("_")[0] == TABLE)
        if is_script or (is_named and id not in keys.values()):
            keys[at] = rest.pop(at)
        elif (
            dice_in(sheet.title(at)) is not None and ROLL in keys.values() and sheet.titles.count(sheet.titles[at]) > 1
        ):
            keys[at] = ROLL  # Two tables stand side by side, which is reported.
            del rest[at]
    worded = [at for at in rest if not all(map(is_dice_value, _cells(sheet, at)))] or list(rest)
    if worded and TEXT not in keys.values() and not any(id_from(title) == TEXT for title in sheet.titles):
        keys[worded[0]] = TEXT
        del rest[worded[0]]
    for at, id in rest.items():
        if sheet.title(at):
            is_free = id[:1].isalpha() and id not in (ROLL, TEXT, "effect", *KEYWORDS)
            keys[at] = id if is_free else f"its_{id or at + 1}"
