"""Turns a diagnostic's help line into an edit, where the help says exactly what to write.

Each fixer works on plain text, which is a script or a whole file. So a script has the same fixes in a box of its own as
in its file, where `fixes_in_file` adds the indents and escapes that YAML needs.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.diagnostics import nearest
from rulewright.lsp.editor_diagnostics import EditorDiagnostic
from rulewright.lsp.positions import offsets_in_file, offsets_in_scalar, scalar_at
from rulewright.packs.loader import File
from rulewright.packs.nodes import Node

# Help lines that give the text to put in the place of the whole span.
_REPLACEMENT = re.compile(
    r"(?:write|to compare, write|write it in small letters:|say whose it is:|write dice with a `d`:"
    r"|it is a stat of the whole table: write) `([^`…]+)`"
)
_REPLACEABLE = ("syntax", "missing-end", "unknown-name")
_BEFORE_A_COMMENT = re.compile(r"""(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[^#\n])*""")
_CURLY_QUOTES = "“”„‘’«»"


class Fix(NamedTuple):
    """Replaces the text from `start` to `end`, which count code points."""

    title: str
    start: int
    end: int
    text: str


def fixes_in_text(found: EditorDiagnostic, text: str, start: int, end: int) -> list[Fix]:
    """Lists the fixes for a diagnostic that runs from `start` to `end` in a text."""
    fixers = (_misspelling, _replacement, _missing_word, _missing_end, _word_processor, _tabs, _unquoted_range)
    return [fix for fixer in fixers for fix in fixer(found, text, start, end)]


def fixes_in_file(found: EditorDiagnostic, file: File) -> list[Fix]:
    start, end = offsets_in_file(file.source, found.extent)
    node = scalar_at(file, start)[1]
    if node is None:
        return fixes_in_text(found, file.source.text, start, end)
    fixes = fixes_in_text(found, node.text, *offsets_in_scalar(node, start, end))
    return [written for fix in fixes if (written := _as_yaml(fix, node))]


def _as_yaml(fix: Fix, node: Node) -> Fix | None:
    """Moves a fix from a scalar's text to its file. Returns None if the scalar's style cannot hold the new text."""
    # White space has no place of its own in the file, so an insertion goes after the character before it.
    _, start, end = node.span_at(fix.start - (fix.start == fix.end), fix.end)
    start, text = end if fix.start == fix.end else start, fix.text
    if node.style in ("|", ">"):
        first = node.span_at(0, len(node.text))
        text = text.replace("\n", "\n" + " " * (first.column - 1))
        return Fix(fix.title, start, end, text)
    text = re.sub(r"\n *", " ", text)
    if node.style == '"':
        text = text.replace("\\", "\\\\").replace('"', '\\"')
    elif node.style == "'":
        text = text.replace("'", "''")
    elif (start == node.start and text[:1] in "\"'>!*") or (node.style == "flow" and re.search(r"[,\[\]{}]", text)):
        return None
    return Fix(fix.title, start, end, text)


def _misspelling(found: EditorDiagnostic, text: str, start: int, end: int) -> Iterator[Fix]:
    if not (meant := re.match(r"did you mean `([^`]+)`\?", found.help)):
        return
    # The span may hold more than the word, as `list of numbr` does, and then the message quotes the word.
    for word in (*re.findall("`([^`]+)`", found.message), text[start:end]):
        places = list(re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text[start:end]))
        if places and word != meant[1] and nearest(word, [meant[1]]):
            yield Fix(f"Change to {meant[1]}", start + places[-1].start(), start + places[-1].end(), meant[1])
            return


def _replacement(found: EditorDiagnostic, text: str, start: int, end: int) -> Iterator[Fix]:
    if found.code in _REPLACEABLE and (meant := _REPLACEMENT.fullmatch(found.help)):
        # `a&&b` needs spaces around its `and`.
        before = " " * bool(re.fullmatch(r"\w\w", text[start - 1 : start] + meant[1][0]))
        after = " " * bool(re.fullmatch(r"\w\w", meant[1][-1] + text[end : end + 1]))
        yield Fix(f"Change to {meant[1]}", start, end, before + meant[1] + after)


def _end_of_code(text: str, line_start: int) -> int:
    """Returns where a line of a script ends, without its comment and the spaces before that."""
    code = _BEFORE_A_COMMENT.match(text, line_start)
    return line_start + len(code[0].rstrip()) if code else line_start


def _missing_word(found: EditorDiagnostic, text: str, start: int, end: int) -> Iterator[Fix]:
    if word := re.fullmatch(r"add `(then|do)` after this", found.help):
        yield Fix(f"Add {word[1]}", end, end, f" {word[1]}")
    elif (key := re.fullmatch(r"write `(\w+):`", found.help)) and text.startswith(key[1], start):
        yield Fix("Add a colon", start + len(key[1]), start + len(key[1]), ":")
    elif found.code == "syntax" and (bracket := re.fullmatch(r"add `([)\]])`", found.help)):
        rest = text[start : _end_of_code(text, start)]
        at = start + len(re.sub(r"\s+(then|do|end)$", "", rest))
        # A call that goes on in the next line does not end here.
        if not rest.endswith((",", "(", "[")):
            yield Fix(f"Add {bracket[1]}", at, at, bracket[1])


def _missing_end(found: EditorDiagnostic, text: str, start: int, end: int) -> Iterator[Fix]:
    """Adds `end` after the lines that are indented under the opening word, or else at the end of the script."""
    if found.help != "add `end` after its last line":
        return
    first = text.rfind("\n", 0, start) + 1
    opening, *later = re.compile(r"^( *)\S.*", re.MULTILINE).finditer(text, first)
    indent, last = opening[1], opening
    for line in later:
        if len(line[1]) <= len(indent) and not re.match(rf"{indent}(else|elif)\b| *#", line[0]):
            break
        last = line
    if last is opening and re.search(r"\b(then|do)$", text[first : _end_of_code(text, first)]):
        last = [opening, *later][-1]
    at = last.start() + len(last[0].rstrip())
    yield Fix("Add end", at, at, f"\n{indent}end")


def _word_processor(found: EditorDiagnostic, text: str, start: int, end: int) -> Iterator[Fix]:
    if found.code != "word-processor":
        return
    if "ordinary space" in found.help:
        yield Fix("Use an ordinary space", start, end, " ")
    elif quoted := re.compile(f'[{_CURLY_QUOTES}]([^\n"“”«»]*)[{_CURLY_QUOTES}]').match(text, start):
        yield Fix("Use straight quotes", start, quoted.end(), f'"{quoted[1]}"')
    elif sign := re.fullmatch(r"retype it as (?:[\w ]+: (.)|`(..)`)", found.help):
        yield Fix(f"Change to {sign[1] or sign[2]}", start, end, sign[1] or sign[2])


def _tabs(found: EditorDiagnostic, text: str, start: int, end: int) -> Iterator[Fix]:
    """Replaces the tabs in every indent at once, since YAML only ever reports the first."""
    if found.code == "tab":
        last = text.rfind("\t") + 1
        first = text.rfind("\n", 0, start) + 1
        spaced = re.sub(r"(?m)^[ \t]*(-[ \t]+)?", _with_spaces, text[first:last])
        if spaced != text[first:last]:
            yield Fix("Indent with spaces", first, last, spaced)
        else:
            yield Fix("Use a space", start, end, " ")


def _with_spaces(indent: re.Match[str]) -> str:
    return indent[0].replace("-\t", "- ").replace("\t", "  ")


def _unquoted_range(found: EditorDiagnostic, text: str, start: int, end: int) -> Iterator[Fix]:
    if found.help == f'put the range in quotes: "{text[start:end]}"':
        yield Fix("Put it in quotes", start, end, f'"{text[start:end]}"')
