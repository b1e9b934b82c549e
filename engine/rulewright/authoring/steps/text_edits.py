"""Adds, moves and deletes steps as edits to a script's text, so that the rest of it keeps its comments and layout."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.authoring.steps.script_place import ScriptDraft
from rulewright.diagnostics import UsageError
from rulewright.lang.sentences import Sentence, Wording
from rulewright.lang.syntax import parse_table
from rulewright.lang.syntax_errors import KEYWORDS

INDENT = "  "
_REST_OF_LINE = re.compile(r"[ \t]*(#[^\n]*)?(\n|\Z)")
_COMMENT_LINES = re.compile(r"(^[ \t]*#[^\n]*\n)+\Z", re.MULTILINE)


class EditedScript(NamedTuple):
    """A script after an edit. `at` is where the step or the value that was edited starts now."""

    text: str
    at: int


class Gap(NamedTuple):
    """A place for a step: before the step or the closing keyword at `at`, whose own indent is `outer`."""

    at: int
    indent: str
    outer: str
    following: Sentence | None = None


def _indent_at(text: str, offset: int) -> str | None:
    """Returns the indent before an offset, or None if it is not the first thing on its line."""
    before = text[text.rfind("\n", 0, offset) + 1 : offset]
    return None if before.strip() else before


def gaps(draft: ScriptDraft) -> list[Gap]:
    """Lists every place for a step, in the order of the text."""

    def within(body: list[Sentence], closes_at: int, outer: str, indent: str) -> Iterator[Gap]:
        for sentence in body:
            own = _indent_at(draft.text, sentence.start)
            indent = indent if own is None else own
            yield Gap(sentence.start, indent, indent, sentence)
            for clause in sentence.clauses:
                if clause.body is not None:
                    yield from within(clause.body, clause.closes_at, indent, indent + INDENT)
        yield Gap(closes_at, indent, outer)

    return list(within(draft.sentences, len(draft.text), "", ""))


def _gap_at(draft: ScriptDraft, offset: int) -> Gap:
    if found := [gap for gap in gaps(draft) if gap.at == offset]:
        return found[0]
    raise UsageError("That step is no longer there.")


def _extent(draft: ScriptDraft, sentence: Sentence) -> tuple[int, int]:
    """Returns the span of a step with its comments, as whole lines if it has its lines to itself."""
    text, indent = draft.text, _indent_at(draft.text, sentence.start)
    rest = _REST_OF_LINE.match(text, sentence.end)
    if indent is None or rest is None:
        return sentence.start, sentence.end
    start = sentence.start - len(indent)
    earliest = max((each.end for each in draft.all_sentences if each.end <= start), default=0)
    above = _COMMENT_LINES.search(text, earliest, start)
    return above.start() if above else start, rest.end()


def comment_of(draft: ScriptDraft, sentence: Sentence) -> str:
    start, end = _extent(draft, sentence)
    around = draft.text[start : sentence.start] + draft.text[sentence.end : end]
    return " ".join(line.strip().lstrip("# ") for line in around.splitlines() if line.strip())


def _indented(code: str, old: str, new: str) -> str:
    """Changes the indent of each line, except where the line goes on with a quoted text."""
    texts = [token for token in parse_table().tokens(code) if token.form == "TEXT"]

    def changed(found: re.Match[str]) -> str:
        return found[0] if any(text.start < found.start() < text.end for text in texts) else new

    return re.sub(rf"(?m)^(?:{old})?(?=.)", changed, code)


def _put(draft: ScriptDraft, gap: Gap, lines: str) -> tuple[int, int, str]:
    """Returns the span to replace, and what to put there, for these whole lines to stand in a gap."""
    text, indent = draft.text, _indent_at(draft.text, gap.at)
    if indent is None:
        return len(text[: gap.at].rstrip(" \t")), gap.at, f"\n{lines}{gap.outer}"
    start = min(gap.at - len(indent), _extent(draft, gap.following)[0] if gap.following else gap.at)
    return start, start, lines


def _first_token(code: str) -> int:
    return parse_table().tokens(code)[0].start


def splice(text: str, start: int, end: int, code: str) -> EditedScript:
    return EditedScript(text[:start] + code + text[end:], start)


def insert_step(draft: ScriptDraft, offset: int, code: str) -> EditedScript:
    gap = _gap_at(draft, offset)
    start, end, new = _put(draft, gap, _indented(code, "", gap.indent) + "\n")
    return EditedScript(splice(draft.text, start, end, new).text, start + _first_token(new))


def delete_step(draft: ScriptDraft, offset: int) -> EditedScript:
    return splice(draft.text, *_extent(draft, draft.sentence_at(offset)), "")


def move_step(draft: ScriptDraft, offset: int, down: bool) -> EditedScript:
    """Moves a step to the next place up or down, which may be inside or outside an `if` or a loop."""
    sentence, text = draft.sentence_at(offset), draft.text
    above = [gap for gap in gaps(draft) if gap.at < sentence.start]
    # The first gap after a step is the one that it stands before already.
    below = [gap for gap in gaps(draft) if gap.at >= sentence.end][1:]
    if not (below if down else above):
        return EditedScript(text, sentence.start)
    gap, (first, last) = below[0] if down else above[-1], _extent(draft, sentence)
    lines = _indented(text[first:last].rstrip("\n"), _gap_at(draft, sentence.start).indent, gap.indent)
    start, end, new = _put(draft, gap, lines + "\n")
    if down:
        before = text[:first] + text[last:start]
        return EditedScript(before + new + text[end:], len(before) + _first_token(new))
    return EditedScript(text[:start] + new + text[end:first] + text[last:], start + _first_token(new))


def add_branch(draft: ScriptDraft, offset: int, code: str) -> tuple[int, int, str]:
    """Returns the replacement that gives an `if` an `else` or an `elif`, after its last branch with a test."""
    sentence = draft.sentence_at(offset)
    gap = _gap_at(draft, [clause for clause in sentence.clauses if clause.head.form == "when"][-1].closes_at)
    return _put(draft, gap, f"{gap.outer}{code}\n")


def without_argument(text: str, start: int, end: int) -> tuple[int, int]:
    """Returns the span of an argument or a list's item, with the comma that joins it to its neighbour."""
    tokens = parse_table().tokens(text)
    before = [token for token in tokens if token.end <= start][-1]
    after = next(token for token in tokens if token.start >= end)
    if before.word == ",":
        return before.start, end
    return start, len(text) - len(text[after.end :].lstrip(" ")) if after.word == "," else end


def rename_local(draft: ScriptDraft, binding: Wording, typed: str) -> EditedScript:
    """Renames a `let` or a loop's name, with its uses. Raises UsageError for a name that cannot be had."""
    name, sentence = "_".join(typed.lower().split()), draft.sentence_at(binding.start)
    words = [each for step in draft.all_sentences for clause in step.clauses for each in clause.head.walk()]
    names = [each for each in words if each.form in ("name", "binding")]
    if not name.isidentifier() or name in KEYWORDS:
        raise UsageError("A name is made of letters, digits and spaces, and is not a word such as `if` or `end`.")
    if name != binding.word and name in (*draft.place.given, "it", *(each.word for each in names)):
        raise UsageError(f"Something here is called `{name}` already.")
    own_head = list(sentence.clauses[0].head.walk())
    is_loop, text = sentence.clauses[0].body is not None, draft.text
    end = sentence.end if is_loop else draft.block_end(sentence)
    uses = [each for each in names if sentence.start <= each.start < end and (each is binding or each not in own_head)]
    for use in sorted(uses, key=lambda each: -each.start):
        if use.word == binding.word:
            text = splice(text, use.start, use.end, text[use.start : use.end].replace(use.word, name)).text
    return EditedScript(text, binding.start)


def quoted(words: str) -> str:
    """Returns the text literal for some words, in which `{…}` still stands for a value."""
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
    return '"' + re.sub(r'[\\"\n]', lambda found: escapes[found[0]], words) + '"'


def unquoted(literal: str) -> str:
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], literal[1:-1])
