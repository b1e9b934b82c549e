"""Diagnostics as plain data, which can pass between processes and move with their lines."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.diagnostics import Diagnostic, Span


class Extent(NamedTuple):
    """A range of text in an editor.

    Lines count from 0. A column is given as the text before it, since the editor says how that is measured.
    """

    line: int
    before: str
    end_line: int
    before_end: str


class EditorDiagnostic(NamedTuple):
    extent: Extent
    severity: str
    code: str
    message: str
    help: str

    def moved(self, lines: int) -> EditorDiagnostic:
        line, before, end_line, before_end = self.extent
        return self._replace(extent=Extent(line + lines, before, end_line + lines, before_end))

    def as_json(self) -> dict[str, str | int]:
        """Returns what `Diagnostic.as_json` does, but for the file."""
        line, before, end_line, before_end = self.extent
        start = {"line": line + 1, "column": len(before) + 1}
        end = {"end_line": end_line + 1, "end_column": len(before_end) + 1}
        return {
            **start,
            **end,
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "help": self.help,
        }


def extent_of(span: Span) -> Extent:
    source = span.source
    (line, column), (end_line, end_column) = source.position(span.start), source.position(span.end)
    before, before_end = source.line_text(line)[: column - 1], source.line_text(end_line)[: end_column - 1]
    return Extent(line - 1, before, end_line - 1, before_end)


def editor_diagnostic(found: Diagnostic) -> EditorDiagnostic:
    return EditorDiagnostic(extent_of(found.span), found.severity, found.code, found.message, found.help)
