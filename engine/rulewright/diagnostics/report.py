"""Diagnostics, and the report that gathers them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rulewright.diagnostics.places import Span
from rulewright.diagnostics.words import printable


@dataclass(frozen=True)
class Diagnostic:
    """One mistake. `missing` is the name that was not found, where that is the mistake."""

    severity: str
    code: str
    span: Span
    message: str
    help: str
    missing: str = ""

    @property
    def file(self) -> str:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def as_json(self) -> dict[str, Any]:
        end_line, end_column = self.span.source.position(self.span.end)
        return {
            "file": self.file,
            "line": self.line,
            "column": self.column,
            "end_line": end_line,
            "end_column": end_column,
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "help": self.help,
        }

    def __str__(self) -> str:
        text = self.span.source.line_text(self.line).replace("\t", " ")
        start = self.column - 1
        cut = max(0, start - 80)
        text, start = text[cut : cut + 160], start - cut
        width = max(1, min(self.span.end - self.span.start, len(text) - start))
        gutter = " " * len(str(self.line))
        return printable(
            f"{self.severity}[{self.code}]: {self.message}\n"
            f"{gutter}--> {self.span}\n"
            f"{gutter} |\n"
            f"{self.line} | {text}\n"
            f"{gutter} | {' ' * start}{'^' * width}\n"
            f"{gutter} = help: {self.help}"
        )


class Report:
    """Holds each mistake once, however many entries or scenarios lead to it."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, str, str], Diagnostic] = {}

    def add(self, found: Diagnostic) -> None:
        self._found.setdefault((found.file, found.span.start, found.code, found.message), found)

    def extend(self, found: Iterable[Diagnostic]) -> None:
        for each in found:
            self.add(each)

    def error(self, code: str, span: Span, message: str, help: str, missing: str = "") -> None:
        self.add(Diagnostic("error", code, span, message, help, missing))

    def warn(self, code: str, span: Span, message: str, help: str) -> None:
        self.add(Diagnostic("warning", code, span, message, help))

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self if found.severity == "error"]

    def __iter__(self) -> Iterator[Diagnostic]:
        return (self._found[key] for key in sorted(self._found))

    def __len__(self) -> int:
        return len(self._found)


class PackError(Exception):
    """The packs do not load. `diagnostics` says why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__("\n\n".join(map(str, self.diagnostics)))


class UsageError(Exception):
    """The call itself is wrong: a missing path, an unknown mode, nothing to work on."""
