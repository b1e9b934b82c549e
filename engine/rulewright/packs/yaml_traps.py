"""YAML's traps, each named for what it is."""

from __future__ import annotations

import re
from typing import Any

import yaml

from rulewright.diagnostics import Diagnostic, Report, Source, Span
from rulewright.packs.nodes import Node

_USE_A_BLOCK = "write `|` after the key, and the script on the lines below it"
_QUOTED = re.compile(r""""(\\.|[^"\\])*"|'(\\.|[^'\\])*'""")


def explain(error: yaml.YAMLError, source: Source) -> Diagnostic:
    problem: Any = error
    text, said = source.text, str(getattr(error, "problem", "") or getattr(error, "reason", ""))
    if isinstance(error, yaml.reader.ReaderError):
        found = re.search("[^\t\n\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        at = found.start() if found else 0
        return _error("yaml-syntax", source, at, "this is an invisible control character", "delete it")
    at = min(problem.problem_mark.index, len(text))
    context = str(problem.context or "")
    begun = problem.context_mark.index if problem.context_mark else at
    line_start = text.rfind("\n", 0, at) + 1
    line = source.line_text(source.position(at)[0])
    indent = line[: len(line) - len(line.lstrip())]
    if "\t" in indent or "tab" in said:
        tab = line_start + max(0, line.find("\t"))
        return _error("tab", source, tab, "this line is indented with a tab", "indent with spaces: two for each level")
    if "\xa0" in line:
        message = "this is a no-break space, as a word processor types it"
        return _error(
            "word-processor", source, line_start + line.find("\xa0"), message, "retype it as an ordinary space"
        )
    if "block scalar" in context and text[begun : begun + 1] == ">":
        message = "a value that starts with `>` begins a block of text in YAML"
        return _error("unquoted-range", source, begun, message, 'put the range in quotes: ">=1"')
    if text[at : at + 1] == ">" and "token" in said:
        return _error("unquoted-range", source, at, "a value cannot start with `>`", 'put the range in quotes: ">=1"')
    if "mapping values are not allowed" in said and line[: at - line_start].count(": "):
        help = "put the whole value in quotes, or write `|` after the key and the value below it"
        return _error("cut-short", source, at, "a `: ` inside a plain value starts a new key in YAML", help)
    if "quoted scalar" in context and "end of" in said:
        return _error("yaml-syntax", source, begun, "this quote is never closed", "add the closing quote")
    if "flow" in context and "expected ','" in said:
        help = "close it; and put any value with a bracket, brace or colon in quotes"
        return _error("yaml-syntax", source, begun, f"this `{text[begun]}` is not closed where it should be", help)
    if "simple key" in context:
        return _error(
            "yaml-syntax", source, begun, "this line has no `key: ` before its value", "add the key or its colon"
        )
    if "mapping values" in said or "expected key" in said or "'-' indicator" in said:
        help = "line it up with its neighbours, check that each key ends in `: `, and quote a whole value or none of it"
        return _error("yaml-syntax", source, at, "this does not fit with the lines above it", help)
    return _error("yaml-syntax", source, at, f"YAML cannot read this: {said}", "put the value in quotes")


def _error(code: str, source: Source, at: int, message: str, help: str) -> Diagnostic:
    return Diagnostic("error", code, Span(source, at, at + 1), message, help)


def _unclosed(text: str) -> bool:
    bare = _QUOTED.sub("", text)
    return bare.count("(") > bare.count(")") or '"' in bare


def split_by_comma(node: Node, report: Report) -> bool:
    """Reports a call that a comma has cut in two, inside `{…}` or `[…]`."""
    if node.style == "flow" and node.source.text[node.end : node.end + 1] == "," and _unclosed(node.text):
        message = "this comma ends the value, because it stands inside `{…}` or `[…]`"
        help = "put the whole value in quotes, or on a line of its own outside the brackets"
        report.error("split-by-comma", Span(node.source, node.end, node.end + 1), message, help)
        return True
    return False


def damaged(node: Node, report: Report) -> bool:
    """Reports a script that YAML has changed on its way to us."""
    if node.style == ">" and "#" in _QUOTED.sub("", node.text):
        message = "`>` joins the lines of this script, so its comment swallows what follows"
        report.error(
            "folded-script", Span(node.source, node.start, node.start + 1), message, "write `|` instead of `>`"
        )
        return True
    after = re.match(r" +#", node.source.text[node.end : node.end + 80]) if node.style in ("", "flow") else None
    if after and '"' in _QUOTED.sub("", node.text):
        at = node.end + after.end() - 1
        message = "a ` #` starts a YAML comment, even inside these quotes"
        report.error("cut-short", Span(node.source, at, at + 1), message, _USE_A_BLOCK)
        return True
    return split_by_comma(node, report)
