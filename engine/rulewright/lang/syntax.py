"""Text to syntax tree."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rulewright.lang import limits
from rulewright.lang.syntax_errors import Misspelt, explain


class Tree:
    """`form` is the grammar's alias; `word` is the name, operator or literal that goes with it."""

    __slots__ = ("depth", "end", "form", "parts", "start", "word")

    def __init__(self, form: str, start: int, end: int, word: str = "", parts: tuple[Tree, ...] = ()) -> None:
        self.form = form
        self.start = start
        self.end = end
        self.word = word
        self.parts = parts
        self.depth: int = 1 + max([part.depth for part in parts]) if parts else 1
        if self.depth > limits.SCRIPT_DEPTH:
            message = f"this is more than {limits.SCRIPT_DEPTH} levels deep"
            raise Misspelt("too-large", start, start + 1, message, "split it into steps with `let`")


def _leaf(form: str) -> Any:
    return lambda _, token: Tree(form, token.start_pos, token.end_pos, token.value)


@v_args(inline=True)
class _Builder(Transformer[Token, Tree]):
    name = _leaf("name")
    number = _leaf("number")
    dice = _leaf("dice")
    text = _leaf("text")
    constant = _leaf("constant")
    stop = _leaf("stop")

    def block(self, *statements: Tree) -> Tree:
        if not statements:
            return Tree("block", 0, 0)
        return Tree("block", statements[0].start, statements[-1].end, "", statements)

    def let(self, first: Any, name: Any, _: Any, value: Tree) -> Tree:
        return Tree("let", first.start_pos, value.end, "", (self.name(name), value))

    def assign(self, place: Tree, sign: Any, value: Tree) -> Tree:
        return Tree("assign", place.start, value.end, sign.value, (place, value))

    def do(self, place: Tree) -> Tree:
        return Tree("do", place.start, place.end, "", (place,))

    def when(self, first: Any, test: Tree, then: Tree, otherwise: Tree) -> Tree:
        return Tree("when", first.start_pos, otherwise.end, "", (test, then, otherwise))

    def no_else(self, end: Any) -> Tree:
        return Tree("block", end.start_pos, end.end_pos)

    def or_else(self, first: Any, block: Tree, end: Any) -> Tree:
        return Tree("block", first.start_pos, end.end_pos, "", block.parts)

    def each(self, first: Any, name: Any, items: Tree, body: Tree, end: Any) -> Tree:
        return Tree("each", first.start_pos, end.end_pos, "", (self.name(name), items, body))

    def loop(self, first: Any, test: Tree, body: Tree, end: Any) -> Tree:
        return Tree("loop", first.start_pos, end.end_pos, "", (test, body))

    def give_back(self, first: Any, value: Tree) -> Tree:
        return Tree("return", first.start_pos, value.end, "", (value,))

    def field(self, owner: Tree, name: Any) -> Tree:
        return Tree("field", owner.start, name.end_pos, name.value[1:], (owner,))

    def index(self, owner: Tree, key: Tree, end: Any) -> Tree:
        return Tree("index", owner.start, end.end_pos, "", (owner, key))

    def call(self, callee: Tree, arguments: tuple[Tree, ...], end: Any) -> Tree:
        return Tree("call", callee.start, end.end_pos, "", (callee, *arguments))

    def where(self, items: Tree, test: Tree) -> Tree:
        return Tree("where", items.start, test.end, "", (items, test))

    def binary(self, left: Tree, sign: Any, right: Tree) -> Tree:
        return Tree("binary", left.start, right.end, sign.value, (left, right))

    def unary(self, sign: Any, value: Tree) -> Tree:
        return Tree("unary", sign.start_pos, value.end, sign.value, (value,))

    def within(self, item: Tree, items: Tree) -> Tree:
        return Tree("within", item.start, items.end, "in", (item, items))

    def outside(self, item: Tree, _: Any, items: Tree) -> Tree:
        return Tree("within", item.start, items.end, "not in", (item, items))

    def is_a(self, value: Tree, kind: Any) -> Tree:
        return Tree("is", value.start, kind.end_pos, "", (value, self.name(kind)))

    def group(self, value: Tree, end: Any) -> Tree:
        return Tree("group", value.start, end.end_pos, "", (value,))

    def items(self, first: Any, items: tuple[Tree, ...], end: Any) -> Tree:
        return Tree("items", first.start_pos, end.end_pos, "", items)

    def choice(self, first: Any, test: Tree, yes: Tree, _: Any, no: Tree, end: Any) -> Tree:
        return Tree("choice", first.start_pos, end.end_pos, "", (test, yes, no))

    def arguments(self, *arguments: Tree) -> tuple[Tree, ...]:
        return arguments

    def named(self, name: Any, _: Any, value: Tree) -> Tree:
        return Tree("named", name.start_pos, value.end, name.value, (value,))


GRAMMAR = Path(__file__).with_name("grammar.lark")


@cache
def parser() -> Lark:
    # The basic lexer reserves the keywords. Never pass cache=: it unpickles a file from the temp folder.
    grammar = GRAMMAR.read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start=["block", "value"], transformer=_Builder())


@lru_cache(maxsize=2048)
def parse(text: str, start: str) -> Tree:
    """Parses a script (`start="block"`) or one expression (`start="value"`). Raises `Misspelt`."""
    if len(text) > limits.SCRIPT_LENGTH:
        message = f"this script is longer than {limits.SCRIPT_LENGTH:,} characters"
        raise Misspelt("too-large", 0, 1, message, "split it into procedures")
    try:
        tree: Any = parser().parse(text, start=start)
    except UnexpectedInput as error:
        raise explain(error, text, parser()) from None
    assert isinstance(tree, Tree)
    return tree
