"""What is asked about, a line or an encounter, as steps that can be counted or sampled."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.analysis.markov_chains import Step
from rulewright.analysis.sandbox import NOWHERE, AnalysisRun, Position, Sandbox
from rulewright.diagnostics import Report, UsageError, did_you_mean
from rulewright.game.answers.chance import Chance
from rulewright.game.answers.lines import Line, find_who, read_item, read_line, split
from rulewright.game.answers.values import written
from rulewright.game.game import Game
from rulewright.game.gm import command_parser, new_character
from rulewright.game.mechanics.fights import DRAW
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.ordering import rank_of
from rulewright.lang.script import Script, TypedPassage
from rulewright.lang.text import plain
from rulewright.lang.types import TEXT, Form, storable
from rulewright.lang.vocabulary import Entry

SUCCESS = "result.success"


@dataclass(frozen=True)
class Subject:
    """An expression after a line or an encounter, or at once. `answers` replace those of the line."""

    line: str | None = None
    encounter: str | None = None
    of: str | None = None
    tactics: Mapping[str, str] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)


class Ending(NamedTuple):
    """How an experiment ended. `refusal` says why the line was refused on the way here, and so changed nothing.

    A fight that is `stopped` had gone on for too long.
    """

    value: Any
    refusal: str = ""
    stopped: bool = False


def guessed_as_json(guessed: Iterable[tuple[str, str]]) -> list[dict[str, str]]:
    return [{"who": who, "question": question} for who, question in sorted(guessed)]


@contextmanager
def as_usage_errors() -> Iterator[None]:
    """Raises UsageError in place of a refusal, an invalid line or a script's error."""
    try:
        yield
    except (Invalid, Refused, ScriptError) as fault:
        raise UsageError(str(fault)) from None


class Experiment:
    """A line or an encounter, played one step at a time.

    Raises UsageError for a subject that makes no sense. The first step is from the position None.
    Unless it is given a `sandbox`, it plays on a plain copy of the game.
    """

    def __init__(self, game: Game, subject: Subject, sandbox: Sandbox | None = None) -> None:
        self.sandbox = sandbox or Sandbox(AnalysisRun(game.rules, game.world.copy()))
        self.run = self.sandbox.run
        if subject.line and subject.encounter:
            raise UsageError("give a line or an encounter, not both")
        text = subject.line or ""
        with as_usage_errors():
            # Of the GM's commands, only this one is a matter of rules and chance.
            is_new = command_parser.verb_of(text, game.rules.names) == "new"
            self.command = command_parser.read_gm_command(text, game.run, None) if is_new else None
            self.line = _line(game, subject) if text and not is_new else None
            newcomer = new_character.id_in(split(text)[2:]) if is_new else ""
            self.run.tactics.overrides.update(_tactic(game, *pair) for pair in subject.tactics.items())
        self.items = self.command.items if self.command else self.line.items if self.line else ()
        self.encounter = encounter_called(game, subject.encounter) if subject.encounter else None
        self.of = _expression(game, subject.of or SUCCESS, newcomer) if subject.of or not self.encounter else None
        self.type = self.of.type if self.of else TEXT
        self.sides = list(self.encounter.values["sides"]) if self.encounter else []
        self.fighters = sum(map(len, self.encounter.values["sides"].values())) if self.encounter else 0
        self._result = game.result

    def step(self, position: Position | None, chance: Chance) -> Step:
        run = self.run
        self.sandbox.set_up(position or NOWHERE, chance, self.items)
        if not self.encounter:
            return True, self._play_line()
        if position is None and run.fight.encounter is not self.encounter:
            run.fight.start_fight(self.encounter.id)
        ending = self.end_turn(None if position is None else self.take_turn())
        return (False, self.sandbox.position()) if ending is None else (True, ending)

    def _play_line(self) -> Ending:
        run, refusal = self.run, ""
        assert self.of
        if self.line is None and self.command is None:
            run.attempt.result = dict(self._result)
        else:
            try:
                if self.command:
                    self.command.carry_out(run)
                elif self.line:
                    run.actions.act(self.line)
                run.finish()
            except Refused as fault:
                run.roll_back()
                run.attempt.result, refusal = run.fresh_result(), str(fault) or "It is refused."
            run.attempt.typed_chance = ()
        return Ending(plain(self.of(run)), refusal)

    def take_turn(self) -> str:
        """Plays the turn under way by tactic, and gives whose it was."""
        who = self.run.world.turn
        assert who
        self.run.tactics.play_turn(who)
        return who

    def end_turn(self, who: str | None) -> Ending | None:
        """Ends the turn of `who`, unless it has ended, and goes on to the next. Gives the ending, if there is one."""
        run = self.run
        if who and run.world.turn == who:
            run.fight.end_turn()
        run.finish()
        if run.world.fight_on:
            return None
        return Ending(plain(self.of(run)) if self.of else run.world.winner or DRAW)

    def in_order(self, value: Any) -> tuple[Any, ...]:
        """Gives the key that sorts values: numbers and dice upwards, and words and sides as they are listed."""
        if isinstance(value, tuple):
            return 3, tuple(map(self.in_order, value))
        if isinstance(value, int):
            return 0, value
        if rank := rank_of(self.type.item if self.type.form == Form.LIST else self.type):
            return 1, rank(value), written(value)
        return (1, self.sides.index(value)) if value in self.sides else (2, written(value))

    def label(self, value: Any) -> str:
        """Writes a value for a table of odds. A map reads as `ann 2, bob 1`."""
        if self.type.form != Form.MAP:
            return written(value)
        return ", ".join(f"{written(key)} {written(held)}" for key, held in value or ()) or "none"

    def words(self) -> set[str]:
        """Gives every word of the line, and of the tactics that are lines."""
        tactics = self.encounter.values["tactics"] if self.encounter else {}
        texts = [*tactics.values(), *self.run.tactics.overrides.values(), *(item.text for item in self.items)]
        return {word for text in texts for word in (text, *re.split(r"[\s,;=\"]+", text))}


def _line(game: Game, subject: Subject) -> Line:
    line = read_line(subject.line or "", game.run.directory())
    new = [read_item(key, text, game.run.directory()) for key, text in subject.answers.items()]
    kept = [old for old in line.items if not any(old.name == each.name and each.who in ("", old.who) for each in new)]
    return line._replace(items=(*new, *kept))


def _tactic(game: Game, name: str, tactic: str) -> tuple[str, str]:
    names = game.rules.names
    who, named = find_who(name, game.run.directory()), names.kinds["tactics"]
    if id := named.find(tactic):
        return who, id
    if len(tactic.split()) < 2 and not names.kinds["actions"].find(tactic):
        raise Invalid(f"there is no tactic or action called `{tactic}`", did_you_mean(tactic, named.entries))
    read_line(f"{who} {tactic}", game.run.directory())
    return who, tactic


def encounter_called(game: Game, word: str) -> Entry:
    kind = game.rules.names.kinds["encounters"]
    if id := kind.find(word):
        return kind.entries[id]
    help = did_you_mean(word, kind.entries, "a campaign lists them under `encounters`")
    raise UsageError(f"there is no encounter called `{word}`; {help}")


def _expression(game: Game, text: str, newcomer: str) -> Script:
    report = Report()
    script = game.compile(TypedPassage(text), report, newcomer=newcomer)
    if errors := report.errors:
        raise UsageError(f"in `{text[:80]}`, {errors[0].message}; {errors[0].help}")
    if not storable(script.type):
        raise UsageError(f"`{text[:80]}` is {script.type}, which cannot be counted; ask for a number, a flag or a name")
    return script
