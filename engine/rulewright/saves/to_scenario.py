"""Turns the last stretch of play into a scenario. Each step is played again as it is written, to see that it holds."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from rulewright.diagnostics import UsageError
from rulewright.game.answers.lines import quoted
from rulewright.game.answers.values import written
from rulewright.game.game import Game
from rulewright.game.migration.position_export import position_of
from rulewright.game.records import Answer, PlayedAction, SuppliedAnswer
from rulewright.game.world.state import ABSENT, field_changes
from rulewright.game.world.world import World
from rulewright.lang.errors import Invalid
from rulewright.lang.types import Form, Type
from rulewright.packs.loader import Pack, real_path
from rulewright.packs.rules import CHANCE, Rules
from rulewright.packs.writing import to_yaml

_PREAMBLE = """\
# A stretch of play, with what came of it. Correct what should have come out otherwise, and run `rulewright test`.
# To move it into the campaign's file, leave out `packs` and the sections that are copied from there.
"""
_NOT_COPIED = ("campaign", "deal", "scenarios")
_MOST_EXPECTED = 30  # for one step; a whole fight changes more than anyone would read


def stretch_of(game: Game, last: int) -> list[PlayedAction]:
    """Gives the last actions, but none from before the last change of rules."""
    return [each for each in game.history.last(max(0, last)) if each.number and each.edition == game.history.edition]


def as_scenario(game: Game, last: int, folder: Path | None = None) -> str:
    """Writes a file of one scenario. Paths lead from `folder`, where it is to be kept; with none they are absolute.

    Raises UsageError if the stretch is empty.
    """
    history, rules = game.history, game.rules
    stretch = stretch_of(game, last)
    if not stretch:
        since = " since the rules last changed" if len(history) > 1 and last > 0 else ""
        raise UsageError(f"nothing has been played{since}; play the lines that are to become a scenario first")
    world = game.world.copy()
    for played in reversed(stretch):
        world.apply(played.changes, backwards=True)
    position = {"played": stretch[0].number - 1, **position_of(world)}
    scenario: dict[str, Any] = {"packs": [_way_to(pack, folder) for pack in rules.setup.packs]}
    scenario |= {"mode": rules.mode} if rules.mode else {}
    scenario |= {"options": options} if (options := _options(rules)) else {}
    scenario |= {"seed": game.seed, "steps": [step_of(game, world, played) for played in stretch]}
    for _, root in rules.setup.overlays:
        scenario |= {name: node.plain() for name, node in root.mapping.items() if name not in _NOT_COPIED}
    id = f"{stretch[-1].heading.replace(' ', '_')}_{stretch[-1].number}"
    return _PREAMBLE + to_yaml({"scenarios": {id: scenario | {"position": position}}})


def _way_to(pack: Pack, folder: Path | None) -> str | dict[str, str]:
    if pack.built_in:
        return pack.id
    if pack.origin:
        return pack.origin.listed_from(real_path(folder or "."))
    if folder is None or real_path(folder).drive != pack.path.drive:
        return pack.path.as_posix()
    path = Path(os.path.relpath(pack.path, real_path(folder))).as_posix()
    return path if path.startswith(".") else f"./{path}"


def _options(rules: Rules) -> dict[str, Any]:
    return {id: value for id, value in rules.names.options.items() if id in rules.setup.options}


def step_of(game: Game, world: World, played: PlayedAction) -> dict[str, Any]:
    """Writes one action as a step, and moves `world` on to the state after it."""
    before = world.copy()
    world.apply(played.changes)
    for line in _lines(played):
        again = Game(game.rules, game.seed, world=before.copy())
        again.history.commit(PlayedAction(0, ""))
        again.head_start = game.head_start + played.number - 1
        if again.play(line).ok and again.world == world and again.history.last(1)[0].messages == played.messages:
            return {"do": line, "expect": _expected(again, played, before)}
    raise UsageError(f"`{played.heading}` cannot be written as one line; take a stretch that starts after it")


def _lines(played: PlayedAction) -> Iterator[str]:
    """Yields ways to write an action, the fullest first. Fiat has values that are no answers, and tactics guess."""
    asked = [each for each in played.answers if each.name not in CHANCE]
    chance = [each for each in played.answers if each.name in CHANCE]
    replies = [each for each in played.replies if each.name not in CHANCE]
    # An empty reply took the default.
    replies = [each if each.text or each.nth is None else _answer_to(each, asked) for each in replies]
    for start, answers in ((played.heading, asked), (played.line, replies), (played.line, asked)):
        for draws in (chance, []):
            yield " ".join([start, *words_of(answers), *words_of(_gathered(draws))])


def _answer_to(reply: SuppliedAnswer, answers: list[Answer]) -> SuppliedAnswer:
    texts = [each.text for each in answers if (each.who, each.name) == (reply.who, reply.name)]
    return reply._replace(text=next(iter(texts[reply.nth :]), "none"))


def _gathered(draws: list[Answer]) -> list[Answer]:
    texts: dict[tuple[str, str], list[str]] = {}
    for each in draws:
        texts.setdefault((each.who, each.name), []).append(each.text)
    return [Answer(who, name, ",".join(each)) for (who, name), each in texts.items()]


def words_of(answers: Sequence[Answer | SuppliedAnswer]) -> list[str]:
    """Writes answers as a line gives them. Each says whose it is only where several were asked the same."""
    askees = Counter(name for _, name in {(each.who, each.name) for each in answers})
    return [
        f"{each.who + '.' if each.who and askees[each.name] > 1 else ''}{each.name}={quoted(each.text)}"
        for each in answers
    ]


def _expected(game: Game, played: PlayedAction, before: World) -> list[str]:
    found = [each for each in dict.fromkeys(_claims(game, played, before)) if _holds(game, each)]
    return found[:_MOST_EXPECTED] or [claim("fight.on", game.world.fight_on, Type(Form.FLAG))]


def _holds(game: Game, claim: str) -> bool:
    try:
        return game.value(claim) is True
    except Invalid:
        return False


def _claims(game: Game, played: PlayedAction, before: World) -> Iterator[str]:
    """Yields what may be said of the state now. Some of it may not be true, or not even an expression."""
    names, world, fresh = game.rules.names, game.world, game.run.fresh_result()
    for id, value in played.result.items():
        if played.result != fresh and (value != fresh[id] or id == "success"):
            yield claim(f"result.{id}", value, names.records["result"][id].type)
    for id in ("round", "turn", "winner"):
        if (value := getattr(world, id)) and value != getattr(before, id):
            yield claim(f"fight.{id}", value, names.records["fight"][id].type)
    for owner, name, _, value in sorted(field_changes(played.changes), key=lambda change: change[:2]):
        kind = names.kinds.get(world.section_of(owner) or "")
        if kind and name in kind.fields and value is not ABSENT:
            type = kind.fields[name].type
            if type.name == "pile" and value is not None:
                yield f"count({owner}.{name}) == {len(value)}"
            elif before.exists(owner) or value != type.empty:
                yield claim(f"{owner}.{name}", value, type)
    for id in sorted({*before.active_conditions} ^ {*world.active_conditions}):
        holder = world if world.is_active(id) else before
        yield f"{'' if holder is world else 'not '}has({holder.bearer_of(id)}, {holder.condition_of(id)})"


def claim(subject: str, value: Any, type: Type) -> str:
    """Writes the expression that says that `subject` has this value."""
    return f"{'' if value else 'not '}{subject}" if isinstance(value, bool) else f"{subject} == {_literal(value, type)}"


def _literal(value: Any, type: Type) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_literal(each, type.item) for each in value)}]"
    return json.dumps(value, ensure_ascii=False) if type.form == Form.TEXT and value is not None else written(value)
