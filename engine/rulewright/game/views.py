"""What a seat may see. Every face shows the game through this, and through `Message.seen_by`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rulewright.game.actions import permit, uses_turn
from rulewright.game.chance import Seeded
from rulewright.game.game import Game
from rulewright.game.lines import may_take
from rulewright.game.run import Run
from rulewright.lang.faults import Broken, Invalid, Refused
from rulewright.lang.vocabulary import GM, Entry, Field


@dataclass(frozen=True)
class Stat:
    field: Field
    value: Any
    words: str


@dataclass(frozen=True)
class Sheet:
    """`conditions` are the active ones, each with its entry."""

    id: str
    name: str
    section: str
    stats: tuple[Stat, ...]
    conditions: tuple[tuple[str, Entry], ...]


def seats(game: Game) -> list[str]:
    run = game.run
    return [GM, *(who for who in run.roster("characters") if run.seat_of(who) == who)]


def may_see(run: Run, seat: str | None, owner: str, seen_by: str) -> bool:
    """A seat of None is a screen that the whole table looks at, which shows all but one player's own secrets."""
    if seat is None:
        return seen_by not in ("player", "nobody")
    own = seat == run.seat_of(owner)
    return {"everyone": True, "owner": own or seat == GM, "player": own, "gm": seat == GM}.get(seen_by, False)


def _ready(game: Game) -> Run:
    game.run.begin(Seeded(game.seed, -1))
    return game.run


def sheet(game: Game, who: str, seat: str | None) -> Sheet:
    run = _ready(game)
    kind, stats = run.names.kinds[game.data[who, "@kind"]], []
    for field in kind.fields.values():
        if field.id != "name" and may_see(run, seat, who, field.setting("seen_by", "owner")):
            try:
                with run.trial():
                    value = run.stats.read(who, field)
                stats.append(Stat(field, value, run.words(value, field.type)))
            except (Broken, Refused, Invalid) as fault:
                stats.append(Stat(field, None, f"({fault})"))
    active = [(id, run.conditions.entries[game.data[id, "condition"]]) for id in run.conditions.all_on(who)]
    shown = tuple(pair for pair in active if may_see(run, seat, who, pair[1].setting("seen_by", "everyone")))
    return Sheet(who, run.name_of(who), kind.section, tuple(stats), shown)


def open_actions(game: Game, who: str) -> list[Entry]:
    """The actions that `who` could start now."""
    run, found = _ready(game), []
    for action in run.names.entries("actions").values():
        if may_take(who, action) and not (uses_turn(run, who, action) and run.fight.turn != who):
            run = _ready(game)
            run.actor = who
            try:
                with run.trial():
                    permit(run, who, action)
            except (Refused, Broken):
                continue
            except Invalid:
                pass  # It would ask something first, which is no bar.
            found.append(action)
    return found
