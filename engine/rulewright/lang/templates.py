"""Text with {expressions} in it, for messages and for the book."""

from __future__ import annotations

import re

from rulewright.lang import limits
from rulewright.lang.runtime import Closure, Env
from rulewright.lang.scope import Code, Scope, constant
from rulewright.lang.syntax import Tree, parse
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.lang.text import Text, render
from rulewright.lang.types import TEXT

_PIECE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|\{|[^{}]+|\}")
_ESCAPE = re.compile(r"\\(.)")


def template(scope: Scope, text: str, start: int, quoted: bool) -> Code:
    """Compiles `text`, which begins at offset `start` of the script. Only quoted text has backslash escapes."""
    # The text around the placeholders, as it reads; and the whole of it, as its author wrote it.
    literals, source = [""], ""
    placeholders: list[Closure] = []
    for found in _PIECE.finditer(text):
        piece = found[0]
        if piece == "{":
            brace = Tree("text", start + found.start(), start + found.end())
            return scope.error("syntax", brace, "this `{` is never closed", "close it, or write `{{` for a real brace")
        if found[1] is not None:
            placeholders.append(_placeholder(scope, found[1], start + found.start(1)))
            literals.append("")
        else:
            piece = _ESCAPE.sub(_unescape, piece) if quoted else piece
            literals[-1] += piece[0] if piece in ("{{", "}}") else piece
        source += piece
    scope.names.written_texts.add(source if placeholders else literals[0])
    if not placeholders:
        return constant(literals[0], TEXT)
    first, *rest = literals
    fault = scope.fault(Tree("text", start, start + len(text)))

    def fill(env: Env) -> str:
        values = tuple([get(env) for get in placeholders])
        filled = first + "".join([render(value) + after for value, after in zip(values, rest, strict=True)])
        env[0].steps -= len(filled) >> 6
        if len(filled) > limits.TEXT_LENGTH:
            raise fault(f"a text grew longer than {limits.TEXT_LENGTH:,} characters")
        return Text.of(filled, source, values)

    return Code(fill, TEXT)


def as_written(quoted: str) -> str:
    """Gives what stands between a script's quotes as its messages keep it: without backslash escapes."""
    return _PIECE.sub(lambda found: found[0] if found[1] is not None else _ESCAPE.sub(_unescape, found[0]), quoted)


def _unescape(found: re.Match[str]) -> str:
    return "\n" if found[1] == "n" else found[1]


def _placeholder(scope: Scope, expression: str, start: int) -> Closure:
    try:
        tree = parse(expression, "value")
    except ScriptSyntaxError as error:
        where = Tree("text", start + error.start, start + error.end)
        return scope.error(error.code, where, error.message, f"{error.help}; for a real brace write `{{{{`").run
    scope.offset += start
    code = scope.value(tree)
    scope.offset -= start
    get, type = code.run, code.type
    return lambda env: env[0].describe(get(env), type)
