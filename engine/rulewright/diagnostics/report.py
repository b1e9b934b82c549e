"""Diagnostics, and the report that gathers them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.suppression import Suppression, Suppressions
from rulewright.diagnostics.wording import display_width, one_line, printable

_ALLOW = re.compile(r"#\s*allow:?\s+([\w, -]+)")


@dataclass(frozen=True)
class Diagnostic:
    """One mistake. `missing` is the name that was not found, where that is the mistake."""

    severity: str
    code: str
    span: Span
    message: str
    help: str
    missing: str = ""
    suppressions: tuple[Suppression, ...] = field(default=(), compare=False, repr=False)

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
        return self.render(lambda part, text: text)

    def render(self, paint: Callable[[str, str], str]) -> str:
        """Formats the diagnostic with its line of source.

        `paint` may dress each part: the `error` or `warning`, the `message` and the `frame`.
        """
        # Of a very long line, only what is near the mistake.
        start, source = min(80, self.column - 1), self.span.source.text
        text = printable(
            source[self.span.start - start : self.span.start - start + 160].partition("\n")[0].replace("\t", " ")
        )
        marks = "^" * max(1, display_width(text[start : start + self.span.end - self.span.start]))
        gutter = " " * len(str(self.line))
        return (
            f"{paint(self.severity, f'{self.severity}[{self.code}]')}: {paint('message', one_line(self.message))}\n"
            f"{gutter}{paint('frame', '-->')} {one_line(str(self.span))}\n"
            f"{gutter} {paint('frame', '|')}\n"
            f"{paint('frame', f'{self.line} |')} {text}\n"
            f"{gutter} {paint('frame', '|')} {' ' * display_width(text[:start])}{paint(self.severity, marks)}\n"
            f"{gutter} {paint('frame', '= help')}: {one_line(self.help)}"
        )


def _allowed(code: str, span: Span) -> bool:
    """Returns whether `# allow: CODE` stands on the line, or alone on the line above."""
    lines = [span.source.line_text(span.line)]
    if span.line > 1 and (above := span.source.line_text(span.line - 1)).lstrip().startswith("#"):
        lines.append(above)
    return any(code in re.split("[, ]+", found[1]) for line in lines for found in _ALLOW.finditer(line))


def _truncated(text: str) -> str:
    """Shortens a very long message, since a message may quote what a stranger wrote, at any length."""
    return text if len(text) <= 1000 else f"{text[:500]}…{text[-300:]}"


class Report:
    """Holds each mistake once, however many entries or scenarios lead to it, and none that follows from another."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, str, str], Diagnostic] = {}
        # Grows with every error, even one that is hidden or was told before.
        self.error_count = 0
        # The same, for errors and warnings together.
        self.count = 0

    def add(self, found: Diagnostic) -> None:
        self.count += 1
        self.error_count += found.severity == "error"
        self._found.setdefault((found.file, found.span.start, found.code, found.message), found)

    def extend(self, found: Iterable[Diagnostic]) -> None:
        for each in found:
            self.add(each)

    def error(
        self,
        code: str,
        span: Span,
        message: str,
        help: str,
        missing: str = "",
        hides: Iterable[Suppression] | bool = (),
    ) -> None:
        """Records an error.

        `hides` says what would only follow from this mistake. True stands for all else within its span.
        """
        suppressions = (Suppression(span),) * hides if isinstance(hides, bool) else tuple(hides)
        self.add(Diagnostic("error", code, span, _truncated(message), _truncated(help), missing, suppressions))

    def warn(self, code: str, span: Span, message: str, help: str) -> None:
        if not _allowed(code, span):
            self.add(Diagnostic("warning", code, span, message, help))

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self if found.severity == "error"]

    def __iter__(self) -> Iterator[Diagnostic]:
        suppressions, kept = Suppressions(), []
        # Causes go first, in the order in which they were found.
        for key, found in sorted(self._found.items(), key=lambda item: not item[1].suppressions):
            if not suppressions.covers(found.span, found.missing):
                suppressions.add(found.suppressions)
                kept.append(key)
        return (self._found[key] for key in sorted(kept))

    def __len__(self) -> int:
        return len(self._found)


class PackError(Exception):
    """Raised when the packs do not load. `diagnostics` says why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__("\n\n".join(map(str, self.diagnostics)))


class UsageError(Exception):
    """Raised when the call itself is wrong: a missing path, an unknown mode, nothing to work on."""
