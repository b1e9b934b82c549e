"""The ways in which a line can end without happening."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.diagnostics import Span, did_you_mean, nearest
from rulewright.lang.text import NameIndex, Series, compose, mentions, translatable


class LineError(Exception):
    """A line cannot be played. `answer` is the id of the question whose answer is at fault, if one is."""

    answer = ""
    _index: NameIndex | None = None

    @property
    def text(self) -> str:
        """The message, still with its references if it was made with any."""
        text: str = self.args[0]
        return text

    @property
    def mentions(self) -> frozenset[str]:
        """The labels of the entries that the message names."""
        return mentions(self.text, self._index)


class Refused(LineError):
    """The rules forbid the line. A rule's own reason comes with the index that finds names in its plain words."""

    def __init__(self, reason: str, index: NameIndex | None = None) -> None:
        super().__init__(reason)
        self._index = index


class Invalid(LineError):
    """The line names something unknown, or leaves a question open.

    `word` is the part at fault, and `section` the kind in which it was not found.
    """

    def __init__(self, message: str, help: str = "", word: str = "", section: str = "") -> None:
        super().__init__(compose("{message}; {help}", message=message, help=help) if help else message)
        self.message = message
        self.help = help
        self.word = word
        self.section = section


def suggestion(word: str, known: Iterable[str], otherwise: str = translatable("check the spelling")) -> str:
    """Gives what `did_you_mean` does, as a text that can be translated."""
    choices = list(dict.fromkeys(known))
    if near := nearest(word, choices):
        return compose("did you mean `{name}`?", name=near)
    if did_you_mean(word, choices, ""):
        return compose("use {choices}", choices=Series(tuple(f"`{each}`" for each in choices), "or"))
    return otherwise


class ScriptError(Exception):
    """A script cannot go on. The innermost script fills in `script` and `span` as this passes.

    `callers` gets the label and the place of each script around it. The message names `called_by`, if that is set.
    """

    def __init__(self, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.span = span
        self.script = ""
        self.callers: list[tuple[str, Span]] = []
        self.called_by: tuple[str, Span] | None = None

    def __str__(self) -> str:
        said = f"{self.script or 'a script'} was stopped: {self.message}" + (f" ({self.span})" if self.span else "")
        return said + ("; it was called by {} ({})".format(*self.called_by) if self.called_by else "")
