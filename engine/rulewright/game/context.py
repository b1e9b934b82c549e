"""What all of a run's mechanics share: the rules, the world, the attempt under way, and ways to say what happens.

The mechanics set one another off in circles, as a condition that ends makes an instance vanish. So each is given those
below it, and reaches those above it through the protocols that scripts use. `run.Run` puts them together.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from rulewright.diagnostics.wording import capitalized
from rulewright.game.attempt import Attempt
from rulewright.game.directory import Directory
from rulewright.game.hidden_entries import HiddenEntries
from rulewright.game.records import Message, Note
from rulewright.game.world.world import World
from rulewright.lang import limits
from rulewright.lang.interpreter import Interpreter
from rulewright.lang.runtime import Closure, ConditionAccess, EntityAccess, Env, StatAccess
from rulewright.lang.script import Script
from rulewright.lang.text import Reference, TextValue, mentions, render
from rulewright.lang.types import CHARACTER
from rulewright.lang.vocabulary import GM
from rulewright.packs.rules import Rules

_MOST_NOTES = 500  # for one action; `why` is for reading
_MOST_MESSAGES = 5_000


class Mark(NamedTuple):
    """A point in an attempt to go back to. Answers, rolls and draws that were used since stay used."""

    writes: int
    messages: int
    notes: int
    ended: tuple[str, ...]
    vanished: tuple[str, ...]
    unlinked: tuple[str, ...]


class Context(Interpreter):
    """The part of a run that every mechanic is given.

    Without `recording`, messages, answers and notes are not kept, which is what counting and simulating want.
    """

    world: World
    attempt: Attempt
    stats: StatAccess
    conditions: ConditionAccess
    entities: EntityAccess

    def __init__(self, rules: Rules, world: World, recording: bool) -> None:
        super().__init__(rules.names, world, world.stored)
        self.rules = rules
        self.recording = recording
        # Whether, in the action under way, the table rolls its own dice and draws its own cards.
        self.typed_chance = False
        # Over all attempts: who answered which question at random.
        self.guessed: set[tuple[str, str]] = set()
        self.hidden = HiddenEntries(rules, world, lambda who, stat: self.stats.read(who, stat))
        # A reveal can change what is offered later, so a message must be worked out even where nobody reads it.
        self.tracks_reveals = True
        result = rules.names.records["result"]
        self._blank_result = {id: field.type.empty for id, field in result.items()}
        self._result_defaults = [field for field in result.values() if "default" in field.scripts]

    def directory(self, seat: str | None = None) -> Directory:
        """Gives what a seat can name. A seat of None is the whole table, at which the GM sits too."""
        if seat is None or seat == GM:
            return Directory(self.names, self.world, unlisted=self.hidden.labels())
        return Directory(self.names, self.world, self.hidden.kept_from(seat))

    def fresh_result(self) -> dict[str, Any]:
        result = self._blank_result.copy()
        for field in self._result_defaults:
            result[field.id] = self.default(field)
        return result

    def withheld(self) -> None:
        """Is told whenever an entry is left out of a choice or a fight because it is hidden."""

    def mark(self) -> Mark:
        attempt = self.attempt
        writes = len(self.world.journal.entries)
        return Mark(
            writes, len(attempt.messages), len(attempt.notes), attempt.ended, attempt.vanished, attempt.unlinked
        )

    def back_to(self, mark: Mark) -> None:
        attempt = self.attempt
        writes, messages, notes, attempt.ended, attempt.vanished, attempt.unlinked = mark
        self.world.journal.roll_back(writes)
        del attempt.messages[messages:], attempt.notes[notes:]

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Takes back whatever happens inside."""
        mark = self.mark()
        try:
            yield
        finally:
            self.back_to(mark)

    def seat_of(self, who: str) -> str:
        return self.world.seat_of(who)

    def name_of(self, who: str, start: bool = False) -> str:
        """Gives an instance's name; with `start`, as it begins a sentence."""
        return render(self.reference(who, start))

    def reference(self, who: str, start: bool = False) -> TextValue:
        """Gives an instance, or the GM, as a value for a message; with `start`, as it begins a sentence."""
        found = self.describe(who, CHARACTER)
        if not start:
            return found
        name = capitalized(render(found))
        return found._replace(name=name) if isinstance(found, Reference) else name

    def say(self, text: Closure, env: Env, audience: Sequence[str] | None) -> None:
        """Sends a rule's message, which reveals the hidden entries that it names to those who hear it."""
        heard_by = self.attempt.private_audience if audience is None else audience
        if self.recording or (self.tracks_reveals and self.hidden.labels()):
            said = self._evaluate(text, env)
            if self.hidden.labels() and (named := mentions(said, self.names.name_index)):
                if heard_by is None:
                    self.hidden.show(named)
                elif audience is not None:
                    self.hidden.show_to([*map(self.seat_of, audience)], named)
            self._send(said, heard_by)

    def _evaluate(self, text: Closure, env: Env) -> str:
        said: str = text(env)
        return said

    def tell(self, text: str, audience: Sequence[str] | None = None) -> None:
        """Sends one of the engine's own messages. It reveals nothing: if it names something hidden, it is the GM's."""
        if self.recording:
            audience = self.attempt.private_audience if audience is None else audience
            self._send(text, [GM] if audience is None and mentions(text) & self.hidden.labels() else audience)

    def _send(self, text: str, audience: Sequence[str] | None) -> None:
        if self.recording and text:
            self.spend(limits.STEPS // _MOST_MESSAGES)
            seats = None if audience is None else tuple(sorted({self.seat_of(who) for who in audience if who}))
            self.attempt.messages.append(Message.of(text, seats))
            if seats is None or GM in seats:
                self.note(f"Says “{text}”")

    @property
    def noting(self) -> bool:
        return self.recording and len(self.attempt.notes) < _MOST_NOTES

    def note(self, text: str, script: Script | None = None) -> None:
        """Records a step on the way to the outcome, for `why`."""
        if self.noting:
            script = script or (self.stack[-1] if self.stack else None)
            span = script.span if script else None
            where = (script.label, span.source.pack, f"{span.source.path}:{span.line}") if script and span else ()
            self.attempt.notes.append(Note(len(self.stack), text, *where))
