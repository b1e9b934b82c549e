"""Everything that belongs to one try at one action, apart from what it writes to the world."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple

from rulewright.game.answers.chance import Chance
from rulewright.game.answers.supplied import NO_ANSWERS, SuppliedAnswers
from rulewright.game.records import Answer, Message, Note
from rulewright.lang.vocabulary import GM, Entry, Trigger

# A trigger, with what it is given as `self` and `bearer`. A rule has neither.
Firing = tuple[Trigger, str, str]
Progress = tuple[Hashable, ...]

# Marks a field that a snapshot leaves out: it is fixed for the whole attempt, or no script's outcome depends on it.
_NOT_PROGRESS = {"progress": False}


class Observations(NamedTuple):
    """What one seat has seen in this step, the answers still secret, and what it has chosen. Best play keeps these."""

    seen: tuple[str, ...] = ()
    sealed: tuple[str, ...] = ()
    choices: tuple[Any, ...] = ()


NO_OBSERVATIONS = Observations()


@dataclass(slots=True, eq=False)
class Attempt:
    """One try at one action.

    A field is part of the snapshot unless it is marked otherwise, and must then be immutable. So a field that is added
    here cannot be forgotten by the exact odds, which merge the paths whose snapshots are equal.
    """

    # How it is played. `answerer` settles each question that the line leaves open, given its `QuestionContext`.
    chance: Chance = field(metadata=_NOT_PROGRESS)
    answerer: Callable[[Any], Any] = field(metadata=_NOT_PROGRESS)
    at_table: bool = field(default=False, metadata=_NOT_PROGRESS)
    # The seat that typed the line, and whether chance gives the rolls and draws that the line does not.
    seat: str | None = field(default=None, metadata=_NOT_PROGRESS)
    top_up: bool = field(default=False, metadata=_NOT_PROGRESS)

    # The seat of its own from which the line came, where there are such seats.
    played_from: str | None = field(default=None, metadata=_NOT_PROGRESS)

    # How far it has come.
    actor: str = GM
    supplied: SuppliedAnswers = NO_ANSWERS
    # The rolls and draws that the line still has to give, by their name and whose they are; and those that were needed.
    typed_chance: tuple[tuple[tuple[str, str], tuple[str, ...]], ...] = ()
    used_chance: frozenset[tuple[str, str]] = frozenset()
    # The answers to an entry's `params`, by the entry and who was asked.
    answered: tuple[tuple[tuple[Entry, str], tuple[Any, ...]], ...] = ()
    # The conditions that have ended and the instances that have left play. Both can be read until the action is over.
    ended: tuple[str, ...] = ()
    vanished: tuple[str, ...] = ()
    # The active conditions that one fewer now ends with. Each is looked at once the turn or the action is over.
    unlinked: tuple[str, ...] = ()
    # Whether a script has said that the action under way does not use the turn.
    keeps_turn: bool = False
    under_way: frozenset[Firing] = frozenset()
    # While a GM's command acts on something hidden, the only seats that are told what it sets off.
    private_audience: tuple[str, ...] | None = None

    # The exact odds capture these two apart: scripts change records in place, and best play reads the other.
    result: dict[str, Any] = field(default_factory=dict, metadata=_NOT_PROGRESS)
    observations: Observations = field(default=NO_OBSERVATIONS, metadata=_NOT_PROGRESS)

    # What it leaves for people to read.
    messages: list[Message] = field(default_factory=list, metadata=_NOT_PROGRESS)
    answers: list[Answer] = field(default_factory=list, metadata=_NOT_PROGRESS)
    notes: list[Note] = field(default_factory=list, metadata=_NOT_PROGRESS)
    warnings: list[str] = field(default_factory=list, metadata=_NOT_PROGRESS)

    # What only a table needs: how often each question was asked, and the secret answers that are not yet revealed.
    times_asked: dict[tuple[str, str], int] = field(default_factory=dict, metadata=_NOT_PROGRESS)
    sealed: list[tuple[str, str, Any]] = field(default_factory=list, metadata=_NOT_PROGRESS)
    # Whether anyone has learnt something in this action: a roll, a draw or another's answer.
    has_shown: bool = field(default=False, metadata=_NOT_PROGRESS)
    # By how much the step budget has been raised for a fight that is played by tactics.
    fight_steps: int = field(default=0, metadata=_NOT_PROGRESS)
    # Whether a character is being made or advanced, and the id of one who is being made.
    is_step_by_step: bool = field(default=False, metadata=_NOT_PROGRESS)
    newcomer: str = field(default="", metadata=_NOT_PROGRESS)
    # Set-up goes on past a mistake to find the next, but not past a script that may have run for long.
    stopped: bool = field(default=False, metadata=_NOT_PROGRESS)

    def snapshot(self) -> Progress:
        """Gives how far it has come, as a value."""
        progress: Progress = _progress(self)
        return progress

    def restore(self, progress: Progress) -> None:
        if progress != _progress(self):
            for name, value in zip(PROGRESS_FIELDS, progress, strict=True):
                setattr(self, name, value)

    def next_nth(self, who: str, name: str) -> int:
        """Counts one more asking of a question, and gives its number, from 0."""
        nth = self.times_asked[who, name] = self.times_asked.get((who, name), -1) + 1
        return nth


PROGRESS_FIELDS = tuple(each.name for each in fields(Attempt) if each.metadata.get("progress", True))
_progress = attrgetter(*PROGRESS_FIELDS)
