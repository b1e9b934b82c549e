"""What a seat fills in before a line is played, so that choosing holds nobody up and can be taken back.

Only running an action tells which parameters it will ask for, and what is legal for each. So it is rehearsed, as
far as the first roll, draw, or question that is not such a parameter. Nothing of a rehearsal is kept or shown.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from rulewright.game.actions import act
from rulewright.game.answers.asking import Asking, Question
from rulewright.game.answers.chance import Seeded
from rulewright.game.answers.given import Given
from rulewright.game.answers.lines import Line, quoted, read_line
from rulewright.game.answers.values import read_typed
from rulewright.game.game import Game
from rulewright.game.run import Run
from rulewright.game.table import fiat
from rulewright.game.table.decrees import item_type, stored_stats
from rulewright.game.table.views import Veil
from rulewright.game.world.state import ABSENT
from rulewright.lang.faults import Broken, Invalid, Refused
from rulewright.lang.types import CONDITION, TEXT
from rulewright.lang.vocabulary import GM, Entry, Field

OUT_OF_TURN = "out_of_turn"


class Slot(NamedTuple):
    """`key` is its name in the line. An `extra` is one that nobody is ever asked, and that may be left alone."""

    key: str
    field: Field
    question: Question
    extra: bool = False


class Form(NamedTuple):
    """`line` is what the answers so far come to."""

    slots: list[Slot]
    line: str


class _Enough(Exception):
    pass


class _NoChance(Seeded):
    def index(self, count: int) -> int:
        raise _Enough


class _Rehearsal:
    """Notes what one seat is asked."""

    def __init__(self, game: Game, veil: Veil, seat: str, answers: Mapping[str, str]) -> None:
        # Not the game's own run, in which the veil reads sheets meanwhile.
        self.run = Run(game.rules, game.data, recording=False)
        self.veil, self.seat, self.answers = veil, seat, answers
        self.questions = {entry.fields["answer"] for entry in game.rules.entries("questions").values()}
        self.slots: dict[str, Slot] = {}

    def play(self, line: Line) -> list[Slot]:
        run = self.run
        run.begin(_NoChance(0, 0), self._answer, Given(line.items))
        with suppress(_Enough, Refused, Invalid, Broken), run.trial():
            act(run, line, takes_turn=False)
        return list(self.slots.values())

    def _answer(self, asking: Asking) -> Any:
        run, field = self.run, asking.field
        extra = asking.typed_only and asking.default is not ABSENT
        mine = run.seat_of(asking.who) == self.seat and field.id not in self.slots
        if mine and (extra or field not in self.questions):
            question = self.veil.question(asking.question())
            self.slots[field.id] = Slot(field.id, field, question, extra)
            if text := self.answers.get(field.id):
                value = read_typed(field.id, text, field.type, run.names, run.data)
                asking.verify(value)
                return value
            if asking.default is not ABSENT:
                return asking.default
            if question.form in ("number", "text") and field.type.form in ("number", "text"):
                # A stand-in, so that the rest of the form need not wait for it.
                return question.min or 0 if question.form == "number" else "x"
        if extra:
            return asking.default
        raise _Enough


def action_form(game: Game, veil: Veil, who: str, action: Entry, answers: Mapping[str, str]) -> Form:
    seat, answers = game.run.seat_of(who), dict(answers)
    while True:
        slots = _Rehearsal(game, veil, seat, answers).play(Line(who, action, ()))
        # Where there is one thing to choose it is chosen, which may bring up more.
        last = slots[-1].question if slots else None
        if not last or last.form != "choice" or len(last.choices) != 1 or last.default or answers.get(last.name):
            break
        answers[last.name] = last.choices[0][0]
    if seat == GM and who != GM:
        slots = _with_gm_extras(game, slots)
    words = [who, action.id]
    for slot in slots:
        if text := answers.get(slot.key) or (None if slot.extra else slot.question.default):
            words.append(f"{slot.key}={quoted(text)}")
    return Form(slots, " ".join(words))


def _read(game: Game, line: str) -> Line | None:
    """None for fiat, and for the set-up."""
    try:
        return None if fiat.verb_of(line, game.rules.names) else read_line(line, game.rules.names, game.data)
    except Invalid:
        return None


def action_of(game: Game, line: str) -> Entry | None:
    begun = _read(game, line)
    return begun.action if begun else None


def gm_extras(game: Game, veil: Veil, line: str = "") -> list[Slot]:
    """What the GM may add, unasked, to the action of a line that has begun; or with no line, to any."""
    if not line:
        return _with_gm_extras(game, [])
    if (begun := _read(game, line)) is None:
        return []
    slots = [slot for slot in _Rehearsal(game, veil, GM, {}).play(begun) if slot.extra]
    return [slot for slot in _with_gm_extras(game, slots) if slot.field.id != OUT_OF_TURN]


def _with_gm_extras(game: Game, slots: list[Slot]) -> list[Slot]:
    """Adds the packs' typed-only questions, since a rehearsal stops before most of them."""
    found = {slot.field.id: slot for slot in slots}
    game.run.begin(_NoChance(0, 0))
    for id, entry in game.rules.entries("questions").items():
        field = entry.fields["answer"]
        if field.setting("typed_only") and id not in found and (id != OUT_OF_TURN or game.run.fight.on):
            with suppress(_Enough, Refused, Invalid, Broken), game.run.trial():
                found[id] = Slot(f"{GM}.{id}", field, Asking(game.run, GM, field, (GM,), {}).question(), True)
    return list(found.values())


def fiat_form(game: Game, verb: str, answers: Mapping[str, str]) -> Form:
    """Drawn from the verb's usage: a slot for each word in capitals, and one for any `name=value` words."""
    usage = fiat.FIAT[verb].usage.split()[2:]
    game.run.begin(_NoChance(0, 0))
    slots = [_fiat_slot(game.run, word, usage, answers) for word in usage if "=" not in word]
    words = [GM, verb, *(quoted(text) for slot in slots if (text := answers.get(slot.key) or slot.question.default))]
    if named := " ".join(word.strip("[]") for word in usage if "=" in word):
        question = Question(GM, GM, "more", 0, f"Anything else, as {named}", "text")
        slots.append(Slot("more", Field("more", TEXT), question, True))
        words.append(answers.get("more", ""))
    return Form(slots, " ".join(words).strip())


def _fiat_slot(run: Run, word: str, usage: list[str], answers: Mapping[str, str]) -> Slot:
    key, kinds = word.strip("[]").lower(), run.rules.live_kinds
    kind = run.names.kinds[run.data.get((answers.get("who", ""), "@kind"), "characters")]
    stats = {
        id: stat for id, stat in stored_stats(kind).items() if "ENTRY" not in usage or item_type(stat).form == "entry"
    }
    in_play = [id for each in sorted(kinds, key=lambda k: k.section != "characters") for id in run.roster(each.section)]
    lists = {
        "who": {id: run.name_of(id) for id in in_play},
        "where": {id: run.name_of(id) for id in in_play if run.data[id, "@kind"] != kind.section},
        "stat": {id: stat.name for id, stat in stats.items()},
        "kind": {each.singular: each.singular.replace("_", " ") for each in kinds},
        "template": {id: entry.name for each in kinds for id, entry in each.entries.items()},
        "side": {side: side for side in map(run.fight.side_of, run.fight.get("lineup")) if side},
    }
    if key in lists:
        question = Question(GM, GM, key, 0, f"{key.capitalize()}?", "choice", tuple(lists[key].items()))
        return Slot(key, Field(key, TEXT), question)
    types = {"condition": CONDITION}
    if stat := stats.get(answers.get("stat", "")):
        types |= {"value": stat.type, "entry": item_type(stat)._replace(maybe=False)}
    field = Field(key, types.get(key, TEXT))
    return Slot(key, field, Asking(run, GM, field, (), {}).question(), word.startswith("["))
