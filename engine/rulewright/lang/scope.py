"""The compiler's state for one script: its locals, its place, and its mistakes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rulewright.diagnostics import Report, Span
from rulewright.diagnostics.wording import abridged
from rulewright.lang.dice_values import is_dice_value
from rulewright.lang.errors import ScriptError
from rulewright.lang.runtime import Closure, Env, Runtime
from rulewright.lang.script import Passage
from rulewright.lang.syntax import Tree
from rulewright.lang.typed_tree import VARIES, TypedNode
from rulewright.lang.types import DICE, NOTHING, UNKNOWN, Form, Type, fits
from rulewright.lang.vocabulary import Vocabulary

__all__ = ["MISTAKE", "VARIES", "Code", "Local", "Scope", "constant"]


class Code:
    """A compiled expression. `value` is what it always gives, or VARIES; `slot` is set for a bare local."""

    __slots__ = ("run", "slot", "type", "value")

    def __init__(self, run: Closure, type: Type, value: Any = VARIES, slot: int = 0) -> None:
        self.run = run
        self.type = type
        self.value = value
        self.slot = slot


def constant(value: Any, type: Type) -> Code:
    return Code(lambda env: value, type, value)


MISTAKE = Code(lambda env: None, UNKNOWN)


@dataclass(slots=True)
class Local:
    slot: int
    type: Type
    tree: Tree | None = None
    used: bool = False
    # Whether the exact odds may have left a roll in it, by the statements that are compiled so far.
    may_be_unrolled: bool = False


class Scope:
    """The state of compiling one script.

    `compile` is the expression compiler, handed in so that its parts need not import one another.
    """

    def __init__(
        self,
        names: Vocabulary,
        report: Report,
        passage: Passage,
        given: Mapping[str, Type],
        compile: Callable[[Scope, Tree, Type | None], Code],
        in_play: Mapping[str, str] | None = None,
    ) -> None:
        self.names = names
        self.report = report
        self.passage = passage
        self._compile = compile
        # Live ids and their kinds, where the script is compiled against a game under way.
        self.in_play = in_play
        self.given = {name: Local(slot, type) for slot, (name, type) in enumerate(given.items(), 1)}
        self.locals = dict(self.given)
        self.slots = len(given) + 1
        self.returns = NOTHING
        # Where the tree's offsets start in the passage: not at 0 inside a text's {braces}.
        self.offset = 0
        self.ruled_out = False
        # The stat being assigned, as written. It is read without modifiers there, or `x = x + 1` would bake them in.
        self.assigning = ""
        # How many rolls have been compiled, which tells whether a part holds any.
        self.rolls = 0
        # How many calls of procedures have been compiled, and the slot of each local that has been read, in order.
        self.calls = 0
        self.reads: list[int] = []
        # How many loops enclose the statement that is being compiled.
        self.loops = 0
        # The node that is being compiled. In the end it is the root, which stands for the whole passage.
        self.node = TypedNode(Tree("passage", 0, len(passage.text)))

    def span(self, tree: Tree) -> Span:
        start = tree.end - len(tree.word) if tree.form == "field" else tree.start
        return self.passage.span_at(self.offset + start, self.offset + tree.end)

    def error(self, code: str, tree: Tree, message: str, help: str, missing: str = "") -> Code:
        self.report.error(code, self.span(tree), message, help, missing)
        return MISTAKE

    def fault(self, tree: Tree) -> Callable[[str], ScriptError]:
        """Makes a run-time error at this place, without keeping the scope alive."""
        passage, start, end = self.passage, self.offset + tree.start, self.offset + tree.end
        return lambda message: ScriptError(message, passage.span_at(start, end))

    def words(self, tree: Tree) -> str:
        return abridged(self.text_of(tree))

    def declare(self, name: str, type: Type, tree: Tree | None = None) -> int:
        self.locals[name] = Local(self.slots, type, tree)
        self.slots += 1
        return self.slots - 1

    @contextmanager
    def inner(self, ruled_out: bool = False) -> Iterator[None]:
        outer, was_ruled_out = self.locals, self.ruled_out
        self.locals, self.ruled_out = dict(outer), was_ruled_out or ruled_out
        yield
        for name, local in self.locals.items():
            if local.tree and not local.used and outer.get(name) is not local and not name.startswith("_"):
                help = "use it, or remove it; a name that starts with `_` may go unused"
                self.report.warn("unused-local", self.span(local.tree), f"`{name}` is never used", help)
        self.locals, self.ruled_out = outer, was_ruled_out

    def value(self, tree: Tree, hint: Type | None = None) -> Code:
        """Compiles an expression. `hint` only helps to tell what a bare name means."""
        code = self.recorded(tree, hint, _dice_value if self._is_dice_value(tree, hint) else self._compile)
        if code.type is NOTHING:
            return self.error("wrong-type", tree, f"`{self.words(tree)}` gives no value", "put it on a line of its own")
        return code

    def _is_dice_value(self, tree: Tree, hint: Type | None) -> bool:
        """Says whether dice stand where a `dice` value is expected, and so are kept and not rolled."""
        if hint is None or hint.form is not Form.DICE or tree.form not in ("dice", "name", "number", "binary"):
            return False
        return tree.word not in self.locals and is_dice_value(self.text_of(tree))

    def text_of(self, tree: Tree) -> str:
        return self.passage.text[self.offset + tree.start : self.offset + tree.end]

    def effect(self, tree: Tree) -> Code:
        return self.recorded(tree, None, self._compile)

    def recorded(self, tree: Tree, hint: Type | None, compile: Callable[[Scope, Tree, Type | None], Code]) -> Code:
        """Compiles a part of the script, and adds it to the typed tree."""
        outer, node = self.node, TypedNode(tree, self.offset, self.ruled_out, hint)
        outer.parts.append(node)
        self.node = node
        code = compile(self, tree, hint)
        node.type, node.value, node.slot, self.node = code.type, code.value, code.slot, outer
        return code

    def want(self, tree: Tree, wanted: Type) -> Code:
        return self.convert(self.value(tree, wanted), wanted, tree)

    def convert(self, code: Code, wanted: Type, tree: Tree) -> Code:
        given, get = code.type, code.run
        if given is wanted:
            return code
        whole = fits(given, wanted)
        if not whole and wanted.form == Form.LIST and given.form != Form.LIST and fits(given, wanted.item):
            return Code(lambda env: () if (item := get(env)) is None else (item,), wanted)
        if not whole and not any(fits(each, wanted) for each in given.alternatives):
            message = f"this must be {wanted}, but `{self.words(tree)}` is {given}"
            return self.error("wrong-type", tree, message, _advice(given, wanted))
        none_fits = fits(Type(Form.NONE), wanted)
        undecided = given.undecided and code.value is VARIES and wanted.form != Form.UNKNOWN and not wanted.undecided
        # A field of several types is `none` until it is set.
        maybe = given.maybe or (given.form == Form.EITHER and wanted.form != Form.EITHER)
        if whole and (none_fits or not maybe) and not undecided:
            return code
        fault, words = self.fault(tree), self.words(tree)
        if not self.ruled_out:
            self.names.narrowed.add(tree)

        def narrowed(env: Env) -> Any:
            value = get(env)
            if value is None:
                if none_fits:
                    return None
            elif _could_be(env[0], value, wanted) if undecided else whole or env[0].is_a(value, wanted):
                return value
            raise fault(f"`{words}` is {'none' if value is None else value} here, and must be {wanted}")

        return Code(narrowed, wanted)


def _could_be(run: Runtime, value: Any, type: Type) -> bool:
    """Says whether a value is of a type. The GM, and whoever has left play, pass for any live entry."""
    if type.form == Form.LIST:
        return isinstance(value, tuple) and all(_could_be(run, item, type.item) for item in value)
    if type.form == Form.DURATION:
        return isinstance(value, tuple)
    live = any(run.names.singulars[kind].live for kind in type.kinds)
    return (live and isinstance(value, str)) or run.is_a(value, type)


def _dice_value(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    return constant(scope.text_of(tree), DICE)


def _advice(given: Type, wanted: Type) -> str:
    if (given.form, wanted.form) == (Form.DICE, Form.NUMBER):
        return "dice are rolled only by `roll(…)`, so put that around it"
    if wanted.form == Form.DICE:
        return "write plain dice such as `2d8+1`; to add to a roll, write `roll(dice) + number`"
    if wanted.form == Form.FLAG and given.form in (Form.ENTRY, Form.ACTIVE, Form.EITHER, Form.RECORD):
        return "to ask whether there is one, write `… != none`"
    if (given.form, wanted.form) == (Form.TEXT, Form.FLAG):
        return 'compare it, as in `x != ""`'
    if (given.form, wanted.form) == (Form.TEXT, Form.ENTRY):
        return "write its id, without quotes"
    if wanted.form == Form.FLAG:
        return (
            "use `any(…)` to ask whether a list holds anything"
            if given.form == Form.LIST
            else "compare it, as in `x > 0`"
        )
    if given.form == Form.LIST and fits(given.item, wanted):
        return "go through the list with `for each in … do … end`"
    if given.form == Form.TEXT:
        return (
            "write the number or the dice without quotes" if wanted.form == Form.NUMBER else "write it without quotes"
        )
    if given.form == Form.ENTRY and wanted.name == "condition":
        return "give a condition here; to hand over something that a stat holds, write `who.stat += …`"
    if wanted.form == Form.TEXT:
        return 'put it in quotes; "{…}" fills in a value'
    return f"give {wanted} here"
