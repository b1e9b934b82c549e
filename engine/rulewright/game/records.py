"""What an action leaves behind. All of it is plain data, so a save can keep it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from rulewright.game.world.state import Change
from rulewright.lang.text import Text, TextValue, fill
from rulewright.lang.vocabulary import GM


class Message(NamedTuple):
    """Something said in play: a template, its values, and the seats that may see it (None for everyone).

    With no values, the template is finished text.
    """

    template: str
    values: tuple[TextValue, ...] = ()
    seats: tuple[str, ...] | None = None

    @classmethod
    def of(cls, text: str, seats: tuple[str, ...] | None = None) -> Message:
        """Makes a message of a text, keeping its template and values if it has them."""
        return cls(text.template, text.values, seats) if isinstance(text, Text) else cls(text, (), seats)

    @property
    def text(self) -> str:
        """The message as it reads."""
        text = fill(self.template, self.values)
        return "T" + text[1:] if text.startswith("the GM") else text

    def seen_by(self, seat: str | None) -> bool:
        """Says whether a seat may see it. A seat of None sees everything."""
        return seat is None or self.seats is None or seat in self.seats


class SuppliedAnswer(NamedTuple):
    """One `who.name=text` of a line; `who` may be empty.

    A reply at the table has `nth`: it answers only that asking of its question, counted from 0.
    `seat` is the seat that gave it, or None for the whole table.
    """

    who: str
    name: str
    text: str
    nth: int | None = None
    seat: str | None = None


class Answer(NamedTuple):
    """An answer, a roll or a draw, as a line would give it. `seats` are those who may see it, or None for everyone."""

    who: str
    name: str
    text: str
    seats: tuple[str, ...] | None = None


class Note(NamedTuple):
    """One step on the way to an outcome, with the script that took it and that script's pack and place."""

    depth: int
    text: str
    script: str = ""
    pack: str = ""
    place: str = ""


@dataclass
class PlayedAction:
    """An accepted action. `line` is as typed, so it may hold secrets. Number 0 is the set-up.

    `heading` is its actor and its action alone. `replies` were given at the table, after the line. `edition` counts
    how often the rules had changed by then, and `adapted` is what that had done to the state since the action before.
    `time` is the table's local time, or None in a save from before times were kept. No rule can read it.
    """

    number: int
    line: str
    actor: str = GM
    result: dict[str, Any] = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    heading: str = ""
    replies: tuple[SuppliedAnswer, ...] = ()
    edition: int = 0
    adapted: tuple[Change, ...] = ()
    time: datetime | None = field(default_factory=lambda: datetime.now().astimezone(), compare=False)

    @property
    def action_label(self) -> str:
        """The label of the action that was played, such as `actions.rest`."""
        return f"actions.{self.heading.partition(' ')[2]}"


@dataclass(frozen=True)
class PendingAction:
    """An action that waits for an answer. `dropped` holds the places of the line's own answers that were illegal.

    It remembers `typed_chance`, since it must run again just as it began, whoever opens the save next.
    """

    line: str
    seat: str | None = None
    replies: tuple[SuppliedAnswer, ...] = ()
    dropped: tuple[int, ...] = ()
    shown: int = 0
    typed_chance: bool = False
