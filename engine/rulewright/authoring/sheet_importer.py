"""Writes a draft of the pack that a sheet makes, checks it, and traces each of its mistakes back to a cell."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rulewright.authoring import braces
from rulewright.authoring.grids import UnreadableSheet
from rulewright.authoring.new_packs import pack_header, pack_id, title_from
from rulewright.authoring.sheet_finder import SheetDiagnostic, Spreadsheet
from rulewright.checking.checker import check
from rulewright.diagnostics import Diagnostic, PackError, Report
from rulewright.lang.vocabulary import Kind
from rulewright.packs.loader import File, Loader, Pack, real_path
from rulewright.packs.nodes import Node
from rulewright.packs.reading import FILE_SIZE
from rulewright.packs.rules import Rules, Setup, link_despite_errors
from rulewright.packs.writing import file_text

_MOST_ROUNDS = 20  # of doubling braces; one mistake in a text can hide the next
_Key = TypeVar("_Key")


class SheetCell(NamedTuple):
    """A cell, by its row's number and its column's key. `text` is its node, if its braces may be at fault."""

    number: int
    key: str
    text: Node | None = None


class SheetImporter(ABC):
    """What the importers of entries and of random tables share.

    `rules` are those of the required packs. `values` holds what was read from each row, by the row's number.
    """

    braces_help: str

    def __init__(self, loader: Loader, rules: Rules, kind: Kind, sheet: Spreadsheet, out: Path) -> None:
        self.loader, self.rules, self.kind, self.sheet, self.out = loader, rules, kind, sheet, real_path(out)
        self.findings: list[SheetDiagnostic] = []
        self.values: dict[int, dict[str, Any]] = {}

    @abstractmethod
    def sections(self) -> dict[str, Any]:
        """Returns the sections of the pack that the rows make, but for its header."""

    @abstractmethod
    def locate(self, draft: File, mistakes: list[Diagnostic]) -> Iterator[tuple[Diagnostic, SheetCell]]:
        """Yields each mistake of the draft that comes from a cell, with that cell."""

    def text(self, alone: bool = True) -> str:
        """Returns the pack's text. If it stands `alone`, it has a header, and is named after its file."""
        word = self.out.parent.name if self.out.stem.lower() == "pack" else self.out.stem
        id = pack_id(word, self.loader, [pack.id for pack in (*self.rules.choice.packs, *self.rules.choice.dormant)])
        header = pack_header(id, title_from(word), self.rules.setup.packs, self.out.parent)
        return file_text(({"pack": header} if alone else {}) | self.sections())

    def report(self, severity: str, number: int, key: str, message: str, help: str) -> None:
        self.findings.append(SheetDiagnostic(severity, message, help, number, self.sheet.column_of(key)))

    def keep_braces(self, number: int, key: str, bad: list[str]) -> None:
        """Doubles some braces of a cell, so that they fill in no value, and warns of that."""
        self.values[number][key] = braces.doubled(self.values[number][key], bad)
        self.report("warning", number, key, braces.kept_message(bad), self.braces_help)

    def check(self, awaited: Collection[Diagnostic]) -> dict[Diagnostic, SheetCell]:
        """Returns the mistakes that come from cells, once the braces at fault are doubled, and reports other errors.

        `awaited` are the errors that the pack which the rows join has without them.
        """
        for rounds_left in reversed(range(_MOST_ROUNDS)):
            found, draft = self._check_draft()
            cells = dict(self.locate(draft, [each for each in found if each.span.source is draft.source]))
            bad: dict[tuple[int, str], list[str]] = {}
            for mistake, (number, key, text) in cells.items():
                if text and (pairs := braces.braces_at(text, mistake.span)):
                    bad.setdefault((number, key), []).extend(pairs)
            if not (bad and rounds_left):
                break
            for (number, key), pairs in bad.items():
                self.keep_braces(number, key, pairs)
        elsewhere = (each for each in found if each.severity == "error" and each not in cells)
        self.findings += [_finding_elsewhere(each, awaited) for each in elsewhere]
        return cells

    def _check_draft(self) -> tuple[list[Diagnostic], File]:
        """Checks the pack as if it stood beside `out`, and returns its mistakes and the file that they point to."""
        text = self.text()
        if len(text.encode()) > FILE_SIZE:
            raise UnreadableSheet(f"the pack would be over {FILE_SIZE:,} bytes; split the sheet into several")
        # A loader reads each path once, so each draft has a name of its own.
        draft = self.out.with_name(f"(draft {len(self.loader.unsaved)}).yaml")
        self.loader.unsaved[draft] = text
        return list(check([draft], self.loader)), self.loader.file(draft)


def last_before(nodes: Sequence[tuple[_Key, Node]], mistake: Diagnostic) -> tuple[_Key, Node] | None:
    """Returns the last of some keys and nodes, given in the file's order, that starts at or before a mistake."""
    at = bisect_right(nodes, mistake.span.start, key=lambda pair: pair[1].key_span.start)
    return nodes[at - 1] if at else None


def link_unfinished(loader: Loader, packs: Sequence[Pack], home: Pack | None) -> tuple[Rules, list[Diagnostic]]:
    """Links packs, of which `home` may name entries that are still to be added to it. Returns those errors too."""
    report = Report()
    rules = link_despite_errors(loader, Setup(tuple(packs)), report)[0]
    lacking = [each for each in report.errors if each.missing and each.code in ("unknown-name", "unknown-entry")]
    awaited = [each for each in lacking if home and each.span.source.pack == home.id]
    if rules is None or len(awaited) < len(report.errors):
        way_out = "; if it is in the sheet, give an --out in the folder of this pack"
        raise PackError(
            replace(each, help=each.help + way_out) if each in lacking and each not in awaited else each
            for each in report.errors
        )
    return rules, awaited


def _finding_elsewhere(found: Diagnostic, awaited: Collection[Diagnostic]) -> SheetDiagnostic:
    """Restates an error that lies outside the sheet. One that the pack had before does not stop the import."""
    if any(each.span == found.span for each in awaited):
        return SheetDiagnostic("warning", f"the pack still has a mistake, at {found.span}: {found.message}", found.help)
    return SheetDiagnostic("error", f"with these rows, at {found.span}: {found.message}", found.help)
