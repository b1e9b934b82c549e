"""Explains the last outcome, or a stat, to the GM. What is one player's own secret is left out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from rulewright.diagnostics import Span
from rulewright.game.game import Game
from rulewright.game.gm.commands import find_anything, find_stat
from rulewright.game.mechanics.modifiers import amount_in_words, counted
from rulewright.game.records import PlayedAction
from rulewright.game.run import Run
from rulewright.game.stat_declarations import formula_inputs
from rulewright.game.world.state import ABSENT, field_changes
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.script import Script
from rulewright.lang.vocabulary import Field, Kind, Modifier

_RECENT = 50  # actions that are searched for a stat's last change
_MOST_WORDS = 12  # in a name
_DEEPEST = 3  # formulas within formulas
_STAGES = {
    "set": "sets it to",
    "step": "steps it by",
    "add": "adds",
    "remove": "takes away",
    "times": "multiplies it by",
    "at_least": "raises it to at least",
    "at_most": "holds it to at most",
}


def why(game: Game, subject: str = "") -> list[str]:
    """Gives the lines of the explanation. `subject` is `WHO.STAT`, or empty for the last outcome. Raises Invalid."""
    if not subject.strip():
        return _outcome(game)
    run = game.look()
    who, kind, stat = _read_subject(run, subject)
    if is_secret(stat):
        raise Invalid(f"{run.name_of(who)}'s {stat.name} is kept from the GM too")
    try:
        with run.trial():
            return [*_stat(run, who, kind, stat), *_last_change(game, who, stat)]
    except (Refused, ScriptError) as fault:
        raise Invalid(str(fault)) from None


def _read_subject(run: Run, subject: str) -> tuple[str, Kind, Field]:
    """Reads `WHO.STAT`, `WHO STAT` or `WHO's STAT`. Either name may have spaces, so each gap is tried."""
    text = " ".join(re.sub(r'["“”]', "", subject).split())
    faults: list[Invalid] = []
    for gap in [*islice(re.finditer(r"(?:['’]s?)? |\.", text), _MOST_WORDS), None]:
        try:
            who, kind = find_anything(run, text[: gap.start()] if gap else text)
        except Invalid as fault:
            # A mistake in the stat of someone who was found says more than this does.
            faults.append(fault)
            continue
        try:
            if gap is None:
                raise Invalid("`why` explains one stat at a time", f"write `why {who}.STAT`")
            return who, kind, find_stat(kind, text[gap.end() :].strip())
        except Invalid as fault:
            faults.insert(0, fault)
    raise faults[0]


def is_secret(stat: Field) -> bool:
    """Says whether a stat is kept from the GM. A hidden pile is, since what a deck lacks is in a hand."""
    seen_by = stat.setting("seen_by")
    return seen_by == "player" or (seen_by == "nobody" and stat.type.name == "pile")


def _source(label: str, pack: str, place: str) -> str:
    parts = [label.removesuffix(".effect"), pack and f"pack {pack}", PurePath(place).name]
    return f"  [{', '.join(part for part in parts if part)}]" if place else ""


def _at(span: Span) -> str:
    return _source("", span.source.pack, f"{span.source.path}:{span.line}")


def _title(played: PlayedAction) -> str:
    return f"action {played.number}, `{played.heading}`" if played.number else "the set-up"


def _outcome(game: Game) -> list[str]:
    last = game.history.last(1)
    if not last or not last[0].number:
        return ["Nothing has been played yet. For a number on a sheet, write `why WHO.STAT`."]
    steps: list[str] = []
    for note in last[0].notes:
        step = f"  {note.text}{_source(note.script, note.pack, note.place)}"
        # A modifier is noted each time that its stat is read.
        if ".modifiers." not in note.script or step not in steps:
            steps.append(step)
    return [f"How {_title(last[0])} came out:", *_result(game), *(steps or ["  It changed nothing."])]


def _result(game: Game) -> Iterator[str]:
    """Yields the numbers that the last action gave as its result, such as the total of a check."""
    blank, fields = game.look().fresh_result(), game.rules.names.records["result"]
    for id, value in game.result.items():
        if type(value) is int and value != blank[id]:
            yield f"  Its {fields[id].name} is {value}"


def _text(script: Script) -> str:
    return " ".join(script.passage.text.split())


def _words(run: Run, who: str, stat: Field) -> str:
    return "a secret" if is_secret(stat) else run.words(run.stats.read(who, stat), stat.type)


def _parts(run: Run, who: str, kind: Kind, stat: Field, depth: int) -> Iterator[str]:
    """Yields a stat's formula, each stat in it with its own parts, and then the modifiers."""
    if formula := stat.scripts.get("formula"):
        yield f"  The formula `{_text(formula)}` gives {run.words(formula(run, who), stat.type)}{_at(formula.span)}"
        for id in formula_inputs(stat):
            if part := kind.fields.get(id):
                yield f"    {part.name} is {_words(run, who, part)}"
                if depth > 1 and not is_secret(part):
                    yield from (f"    {line}" for line in _parts(run, who, kind, part, depth - 1))
    yield from _modifiers(run, who, stat)


def _stat(run: Run, who: str, kind: Kind, stat: Field) -> Iterator[str]:
    yield f"{run.name_of(who, start=True)}'s {stat.name} is {_words(run, who, stat)}."
    if "formula" not in stat.scripts:
        declared = _at(stat.node.key_span) if stat.node else ""
        yield f"  Its own value is {run.words(run.stats.base(who, stat), stat.type)}{declared}"
    yield from _parts(run, who, kind, stat, _DEEPEST)
    for key, side in (("min", "below"), ("max", "above")):
        if bound := stat.scripts.get(key):
            value, text = bound(run, who), _text(bound)
            yield f"  It is never {side} {value}" + ("" if text == str(value) else f", by `{text}`") + _at(bound.span)


def _modifiers(run: Run, who: str, stat: Field) -> Iterator[str]:
    def line(modifier: Modifier, amount: str, but: str = "") -> str:
        return f"  {modifier.entry.name} {_STAGES[modifier.stage]} {amount}{but}{_at(modifier.amount.span)}"

    applying = run.stats.modifiers(who, stat)
    beaten = list(applying)
    for modifier, amount in counted(applying):
        beaten.remove((modifier, amount))
        yield line(modifier, amount_in_words(run, amount, stat.type))
    for modifier, amount in beaten:
        yield line(modifier, str(amount), f", but does not count: only the strongest of `{modifier.group}` does")
    conditions = map(run.conditions.entry_of, run.world.conditions_on(who))
    for entry in dict.fromkeys([*conditions, *(entry for entry, _ in run.stats.held(who))]):
        for modifier in entry.modifiers.get(stat.id, ()):
            if modifier.test and not any(modifier is each for each, _ in applying):
                yield line(modifier, _text(modifier.amount), f", but does not count: `{_text(modifier.test)}` is false")


def _last_change(game: Game, who: str, stat: Field) -> Iterator[str]:
    for played in reversed(game.history.last(_RECENT)):
        for owner, name, old, new in field_changes(played.changes):
            if (owner, name) == (who, stat.id) and old is not ABSENT:
                before, after = (game.run.words(value, stat.type) for value in (old, new))
                yield f"  It last went from {before} to {after} in {_title(played)}"
                return
