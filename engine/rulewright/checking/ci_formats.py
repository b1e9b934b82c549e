"""Formats diagnostics for other programs: as GitHub's annotations, and as SARIF 2.1.0."""

from __future__ import annotations

from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rulewright.checking.codes import DiagnosticCode, codes
from rulewright.diagnostics import Diagnostic, printable


def _escaped(text: str, signs: str = "") -> str:
    return printable(text.translate({ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n" + signs}))


def annotation(found: Diagnostic) -> str:
    """Formats one GitHub workflow command. GitHub takes columns only within one line, and includes the last one."""
    end_line, end_column = found.span.source.position(found.span.end)
    place: dict[str, object] = {"file": found.file, "line": found.line, "endLine": end_line}
    if end_line == found.line:
        place |= {"col": found.column, "endColumn": max(found.column, end_column - 1)}
    properties = ",".join(
        f"{key}={_escaped(str(value), ':,')}" for key, value in {**place, "title": found.code}.items()
    )
    # GitHub shows ten annotations for a step. The rest are only in its log, which has the text and no properties.
    text = f"{found.file}:{found.line}:{found.column}: {found.message}\nhelp: {found.help}"
    return f"::{found.severity} {properties}::{_escaped(text)}"


def sarif(found: list[Diagnostic]) -> dict[str, Any]:
    numbers = {id: at for at, id in enumerate(codes())}
    driver = {"name": "rulewright", "version": version("rulewright"), "rules": [*map(_rule, codes().values())]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(each, numbers[each.code]) for each in found],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _rule(code: DiagnosticCode) -> dict[str, Any]:
    return {
        "id": code.id,
        "shortDescription": {"text": code.summary},
        "fullDescription": {"text": f"{code.summary} {code.text}"},
        "help": {"text": code.as_text(), "markdown": code.as_markdown()},
        "defaultConfiguration": {"level": code.severity},
    }


def _result(found: Diagnostic, rule: int) -> dict[str, Any]:
    path, (end_line, end_column) = Path(found.file), found.span.source.position(found.span.end)
    uri = path.as_uri() if path.is_absolute() else quote(found.file, errors="surrogateescape")
    region = {"startLine": found.line, "startColumn": found.column, "endLine": end_line, "endColumn": end_column}
    return {
        "ruleId": found.code,
        "ruleIndex": rule,
        "level": found.severity,
        "message": {"text": f"{found.message}\nhelp: {found.help}"},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }
