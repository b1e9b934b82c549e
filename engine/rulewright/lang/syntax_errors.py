"""lark's complaints, put in an author's words."""

from __future__ import annotations

from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedInput


class Misspelt(Exception):
    """A script that does not parse. `start` and `end` are offsets into the script."""

    def __init__(self, code: str, start: int, end: int, message: str, help: str) -> None:
        super().__init__(message)
        self.code, self.start, self.end, self.message, self.help = code, start, end, message, help


_WORD_PROCESSOR = {
    **dict.fromkeys("“”„‘’", ("a curly quote", 'retype it as a straight quote: "')),
    **dict.fromkeys("\xa0\u202f\u2007\u200b", ("a no-break space", "retype it as an ordinary space")),
    **dict.fromkeys("–—−", ("a long dash", "retype it as a minus: -")),
    "×": ("a times sign", "retype it as a star: *"),
}
_FROM_OTHER_LANGUAGES = {
    "!": "write `not`, or `!=` for 'is not equal to'",
    "&": "write `and`",
    "|": "write `or`",
    ":": "write `if … then … end`, `for … do … end`, and `name=value` in a call",
    ";": "start a new line instead",
    "{": "write `if … then … end`; braces belong inside quoted text",
    "%": "write `remainder(a, b)`",
    ".": "numbers are whole; to take a part, write `round_up(x / 2)` or `round_down(x / 2)`",
}


def explain(error: UnexpectedInput, text: str, parser: Lark) -> Misspelt:
    if isinstance(error, UnexpectedCharacters):
        return _stray(text, error.pos_in_stream or 0)
    surprise: Any = error
    token, expected = surprise.token, set(surprise.expected)
    start = len(text) if token.type == "$END" else token.start_pos
    before = list(parser.lex(text[:start]))
    if token.type == "EQUALS":
        return Misspelt("syntax", start, start + 1, "a single `=` cannot stand here", "to compare, write `==`")
    for word in ("then", "do"):
        if word.upper() in expected and "NAME" not in expected and _awaits(before) == word and not _open(before):
            last = before[-1]
            return Misspelt(
                "syntax", last.start_pos or 0, last.end_pos or 0, f"`{word}` is missing", f"add `{word}` after this"
            )
    if bracket := _open(before):
        closer = ")" if bracket.value == "(" else "]"
        if token.type == "$END" or "\n" in text[before[-1].end_pos : start]:
            message = f"this `{bracket.value}` is never closed"
            return Misspelt("syntax", bracket.start_pos, bracket.end_pos, message, f"add `{closer}`")
        help = f"put a comma between values, and close with `{closer}`"
        return Misspelt("syntax", start, token.end_pos, f"`{token.value}` cannot stand here", help)
    if token.type != "$END":
        help = "remove it, or add what is missing before it"
        if token.type == "COMPARE":
            help = "to set a value write `=`; to join comparisons write `and`"
        return Misspelt("syntax", start, token.end_pos, f"`{token.value[:40]}` cannot stand here", help)
    if opener := _unclosed(before, text):
        message = f"this `{opener.value}` has no `end`"
        return Misspelt("missing-end", opener.start_pos, opener.end_pos, message, "add `end` after its last line")
    start, end = (before[-1].start_pos or 0, before[-1].end_pos or 0) if before else (0, 0)
    return Misspelt("syntax", start, end, "this stops short: a value is missing", "finish the expression")


def _stray(text: str, at: int) -> Misspelt:
    sign = text[at]
    if sign in _WORD_PROCESSOR:
        what, help = _WORD_PROCESSOR[sign]
        return Misspelt("word-processor", at, at + 1, f"this is {what}, as a word processor types it", help)
    if sign in "\"'":
        return Misspelt("syntax", at, at + 1, "this quote is never closed", f"add a closing {sign}")
    help = _FROM_OTHER_LANGUAGES.get(sign, "remove it, or put the text in quotes")
    return Misspelt("syntax", at, at + 1, f"`{sign}` means nothing in a script", help)


def _awaits(tokens: list[Any]) -> str:
    words = {"if": "then", "elif": "then", "for": "do", "while": "do", "then": "", "do": ""}
    return next((words[token.value] for token in reversed(tokens) if token.value in words), "")


def _open(tokens: list[Any]) -> Any:
    brackets = []
    for token in tokens:
        if token.value in ("(", "["):
            brackets.append(token)
        elif token.value in (")", "]") and brackets:
            brackets.pop()
    return brackets[-1] if brackets else None


def _unclosed(tokens: list[Any], text: str) -> Any:
    """The block that lacks its `end`. Indents mean nothing to the grammar, but they show what was meant."""
    indents = [len(line) - len(line.lstrip()) for line in text.split("\n")]
    blocks = []
    for token in tokens:
        if token.type in ("IF", "FOR", "WHILE"):
            blocks.append(token)
        elif token.type == "END" and blocks:
            opener = blocks.pop()
            if blocks and indents[token.line - 1] < indents[opener.line - 1]:
                return opener
    return blocks[-1] if blocks else None
