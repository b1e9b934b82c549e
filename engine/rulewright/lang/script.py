"""A compiled script, and the text that it came from."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

from rulewright.diagnostics import Source, Span
from rulewright.lang import limits
from rulewright.lang.errors import ScriptError
from rulewright.lang.typed_tree import TypedNode
from rulewright.lang.types import Type


class Caller(Protocol):
    """What entering a script needs of the runtime. `runtime.Runtime` is all that the script's body needs."""

    steps: int
    stack: list[Script]


class Passage(Protocol):
    """Text that knows where each of its characters stands in a file."""

    source: Source
    text: str

    def span_at(self, start: int, end: int) -> Span: ...


class TypedPassage:
    """A passage typed at a prompt or on the command line."""

    def __init__(self, text: str, label: str = "<typed>") -> None:
        self.source = Source(label, text)
        self.text = text

    def span_at(self, start: int, end: int) -> Span:
        return Span(self.source, start, end)


def out_of_steps() -> ScriptError:
    return ScriptError(
        f"it took more than {limits.STEPS:,} steps; look for a loop or a chain of triggers that never ends"
    )


class Script:
    """A compiled script. Call it with the runtime and the names that it is given, in order.

    `uses` holds the given names that it mentions.
    """

    __slots__ = ("_span", "blank", "body", "label", "passage", "type", "typed", "uses")

    def __init__(
        self, label: str, passage: Passage, body: Callable[[Any], Any], locals: int, type: Type, uses: frozenset[str]
    ) -> None:
        self.label = label
        self.passage = passage
        self.body = body
        self.blank = (None,) * locals
        self.type = type
        self.uses = uses
        # The typed tree of the script, and of each part that a patch has added to it.
        self.typed: tuple[tuple[Passage, TypedNode], ...] = ()
        self._span: Span | None = None

    @property
    def span(self) -> Span:
        self._span = self._span or self.passage.span_at(0, len(self.passage.text))
        return self._span

    def __call__(self, run: Caller, *given: Any) -> Any:
        stack = run.stack
        stack.append(self)
        try:
            run.steps -= 1
            if run.steps < 0:
                raise out_of_steps()
            if len(stack) > limits.CALL_DEPTH:
                raise ScriptError(
                    f"scripts ran inside one another {limits.CALL_DEPTH} deep; look for one that calls itself"
                )
            return self.body([run, *given, *self.blank])
        except RecursionError:
            raise ScriptError("scripts ran inside one another too deeply; look for one that calls itself") from None
        except ScriptError as fault:
            if fault.script:
                fault.callers.append((self.label, self.span))
            fault.script = fault.script or self.label
            fault.span = fault.span or self.span
            raise
        finally:
            stack.pop()
