"""Plays the same fights and checks with an entry and without it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import hypot, sqrt
from operator import eq
from statistics import fmean, stdev
from typing import Any, NamedTuple

from rulewright.analysis.balance.fixtures import BalanceFixtures, BalanceRequest, Loadout
from rulewright.analysis.balance.hero_play import STYLES, HeroPlay
from rulewright.analysis.balance.legal_moves import new_moves
from rulewright.analysis.balance.planned_checks import CheckGain, PlannedChecks
from rulewright.analysis.balance.planned_fights import PILOT, FightResult, Plan, PlannedFight
from rulewright.analysis.entry_overrides import overridden
from rulewright.analysis.sandbox import NOWHERE, Position
from rulewright.analysis.simulation import Z
from rulewright.analysis.trials import as_usage_errors
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.vocabulary import Entry, Field, Kind

CHECK_WEIGHT = 0.5  # of a check, where a fight counts 1
_STYLE_TRIES, _LEVEL_TRIES = 8, 20
_PROBES = 2  # fights in which moves are sought, and an entry is compared with a blank
_MOST_NEEDED = 6  # entries that are tried as the one that another needs
_FREE_FIGHTS = 15  # of each encounter, with the cost waived
_IDLE = "nothing that it does changed any of these fights or checks"


@dataclass(frozen=True)
class Evaluation:
    """What one entry is worth.

    `effect` is how far it raises the chance to win from `without`, with a draw as half a win, and `error` the 95% bound
    on that. `left` is what it adds to the share that the hero has left, and `gains` what it adds to each fight's score.
    `one_use` is what a single use adds to each of some fights if it is free, for an entry that is paid for at each use.
    Entries with the same `trace` played alike.
    """

    effect: float
    error: float
    without: float
    left: float
    gains: tuple[float, ...]
    checks: CheckGain
    trace: int
    one_use: tuple[float, ...] = ()
    remark: str = ""
    companions: tuple[str, ...] = ()

    @property
    def value(self) -> float:
        return fmean(self.gains) + CHECK_WEIGHT * self.checks.gain

    @property
    def value_error(self) -> float:
        return hypot(bound(self.gains), CHECK_WEIGHT * self.checks.error)


def bound(samples: Sequence[float]) -> float:
    """Gives the 95% bound on the mean of some samples."""
    return Z * stdev(samples) / sqrt(len(samples))


class _Baseline(NamedTuple):
    """The fights of a hero without the entry. Moves are sought in `easy`, where the hero can afford the most."""

    fight: PlannedFight
    easy: PlannedFight
    results: list[FightResult]
    turns: list[Position]


# One encounter with the entry and without it, and the moves that the entry opens there.
_Pairing = tuple[PlannedFight, _Baseline, list[Plan]]


class _Unusable(Exception):
    """The hero cannot hold or use an entry, for the reason given."""


class EntryEvaluator:
    """Weighs entries for one request. It keeps the fights without any entry, which all are compared with."""

    def __init__(self, request: BalanceRequest) -> None:
        self.fixtures, self.runs = BalanceFixtures(request), request.runs
        self.count = max(2, -(-request.runs // len(self.fixtures.encounters)))
        # The questions that a style answered, each with the style of the hero's side; and those left to chance.
        self.styled: dict[str, str] = {}
        self.guessed: set[str] = set()
        self._baselines: dict[object, _Baseline] = {}
        self._usual_checks: dict[PlannedFight, PlannedChecks] = {}

    def weigh(
        self, entry: Entry, cost: str | None, extras: Sequence[Entry] = (), rivals: Sequence[Entry] = ()
    ) -> Evaluation | str:
        """Gives what an entry is worth, or the reason why it cannot be judged.

        The hero also gets the first `extras` that go with the entry.
        With `rivals`, it is weighed against a hero who holds those, in fights that they win about half the time.
        """
        kind = self.fixtures.rules.names.kinds[entry.section]
        is_blank = not (entry.scripts or kind.held) and entry.values == _blank_values(entry, kind)
        if is_blank and self.fixtures.is_used_by_line(entry.section):
            return "it has no script, so what it does is up to the GM"
        reason = ""
        for needed in [(), *((each,) for each in self.fixtures.related(entry)[:_MOST_NEEDED])]:
            try:
                with self.fixtures.shared_steps.tracking():
                    weight = self._weigh(entry, cost, needed, extras, rivals)
                # What does nothing alone is judged with another entry only if it then helps.
                if reason != _IDLE or weight.value > weight.value_error:
                    return weight
            except _Unusable as fault:
                reason = reason or str(fault)
            except (ScriptError, Invalid, Refused) as fault:
                reason = reason or f"a fight could not be played: {fault}"
        return reason

    def weigh_at(
        self, price: int, entry: Entry, cost: str, extras: Sequence[Entry], rivals: Sequence[Entry]
    ) -> Evaluation | str:
        """Weighs an entry as if its cost were `price`."""
        with overridden(entry, "values", entry.values | {cost: price}):
            return self.weigh(entry, cost, extras, rivals)

    def _weigh(
        self, entry: Entry, cost: str | None, needed: Sequence[Entry], extras: Sequence[Entry], rivals: Sequence[Entry]
    ) -> Evaluation:
        fixtures, section = self.fixtures, entry.section
        kind = fixtures.rules.names.kinds[section]
        by_line, refusal = fixtures.is_used_by_line(section), ""
        fights: list[_Pairing] = []
        for encounter in fixtures.encounters:
            try:
                hero = fixtures.hero_for(encounter, [*needed, entry])
            except Refused as fault:
                refusal = refusal or str(fault)
                continue
            usual = self._baseline(encounter, hero, section, needed, rivals)
            loadout = fixtures.loadout(hero, section, [*needed, entry], extras)
            if extras and not self._opens_more(loadout, fixtures.loadout(hero, section, [*needed, entry]), usual):
                loadout = fixtures.loadout(hero, section, [*needed, entry])
            fight = _like(usual.fight, loadout)
            moves, reason = self._moves(fight, usual, bool(needed))
            fights.append((fight, usual, moves))
            refusal = refusal or reason
        if not fights:
            raise _Unusable(f"nobody on the first side can use it: {refusal}")
        checks = self._checks(fights[0][0], fights[0][1], section)
        has_moves = any(moves for _, _, moves in fights)
        forced = tuple(self._forced(fights))
        if by_line and not (entry.triggers or entry.modifiers or checks.best) and not self._is_passive(fights):
            if not has_moves:
                raise _Unusable(f"it could not be used in any of these fights: {refusal}" if refusal else _IDLE)
            with overridden(entry, "scripts", {}), overridden(entry, "values", _blank_values(entry, kind)):
                if all(map(eq, forced, self._forced(fights, isolated=True))):
                    raise _Unusable(_IDLE)
        plans = [fight.best_plans(usual.fight.play, moves) for fight, usual, moves in fights]
        pairs = [
            pair
            for (fight, usual, _), some in zip(fights, plans, strict=True)
            for pair in zip(fight.results(some, self.count), usual.results, strict=True)
        ]
        is_same = all(one == other for one, other in pairs) and not checks.best
        fight, usual, _ = fights[0]
        is_own = fight.play.loadout.world == usual.fight.play.loadout.world
        if is_same and not (by_line and has_moves) and not self._replaces(usual, section):
            raise _Unusable(_IDLE)
        wins = [one.won - other.won for one, other in pairs]
        gains = tuple(one.score - other.score for one, other in pairs)
        remark = "never worth a turn" * (has_moves and is_same)
        if checks.best and not any(gains):
            remark = "changes checks but no fight"
        weight = Evaluation(
            fmean(wins),
            # With no difference seen, the true one may still be up to 3 in this many.
            max(bound(wins), 3 / len(wins)),
            fmean(other.won for _, other in pairs),
            fmean(one.left - other.left for one, other in pairs),
            gains,
            checks,
            hash((tuple(one for one, _ in pairs), forced, checks.gain)),
            remark="what the hero has anyway" if is_own else remark,
            companions=tuple(each.id for each in fight.play.loadout.held.values() if each is not entry),
        )
        if by_line and has_moves and cost and not kind.live:
            with overridden(entry, "values", entry.values | {cost: 0}), fixtures.shared_steps.tracking():
                one_use = tuple(gain + CHECK_WEIGHT * checks.gain for gain in self._one_use(fights))
                weight = replace(weight, one_use=one_use)
        return weight

    def _replaces(self, usual: _Baseline, section: str) -> bool:
        """Says whether the hero gives up a real entry for this one, so that playing alike is a result."""
        play, kind = usual.fight.play, self.fixtures.rules.names.kinds[section]
        own = [play.loadout.world.get(play.hero, stat.id) for stat in self.fixtures.stats.get(section, ())]
        return any(each.id in own for each in self.fixtures.entries(kind))

    def _opens_more(self, full: Loadout, bare: Loadout, usual: _Baseline) -> bool:
        """Says whether the extras of a loadout are owed to its entry, in that the hero can make use of them."""
        if len(full.held) == len(bare.held):
            return False
        moves, _ = self._moves(_like(usual.fight, full), usual, False)
        named = {value for plan in moves if plan.move for _, value in plan.move.answers}
        return not named.isdisjoint(full.held.keys() - bare.held.keys())

    def _moves(self, fight: PlannedFight, usual: _Baseline, with_openings: bool) -> tuple[list[Plan], str]:
        """Gives a plain plan for each move that the entry opens, or else why there is none."""
        easy = PlannedFight(fight.play, fight.encounter, usual.easy.level)
        theirs = usual.turns
        own = [*easy.hero_turns(Plan(), 1)[:1], *fight.hero_turns(Plan(), _PROBES)[-1:]]
        moves, refusal = new_moves(fight.play, list(dict.fromkeys(own)), usual.fight.play, theirs)
        plans = [Plan(move) for move in moves]
        if with_openings:
            bare = self._baseline(fight.encounter, fight.play.hero, "", (), ())
            openings, _ = new_moves(fight.play, own[:1], bare.fight.play, bare.turns)
            for opening in (each for each in openings if each not in moves):
                course = easy.course(PILOT, Plan(opening))
                after = [each.position for each in course if each.turn == fight.play.hero][1:2]
                theirs_after = usual.easy.hero_turns(Plan(opening), 1)
                later, _ = new_moves(fight.play, after, usual.fight.play, theirs + theirs_after)
                plans += [Plan(move, opening=opening) for move in later]
        return plans, refusal

    def _is_passive(self, fights: Sequence[_Pairing]) -> bool:
        """Says whether merely holding the entry changes a fight."""
        return any(own.pilot(Plan(), _PROBES) != usual.fight.pilot(Plan(), _PROBES) for own, usual, _ in fights)

    def _forced(self, fights: Sequence[_Pairing], isolated: bool = False) -> Iterator[FightResult]:
        """Plays a few fights afresh with each move, whether or not it is wise."""
        for fight, usual, moves in fights:
            fresh = _like(fight, fight.play.loadout, isolated)
            for each in (fresh, PlannedFight(fresh.play, fight.encounter, usual.easy.level)):
                yield from (each.result(PILOT, plan) for plan in moves)

    def _one_use(self, fights: Sequence[_Pairing]) -> list[float]:
        gains = []
        for fight, usual, moves in fights:
            fresh = _like(fight, fight.play.loadout)
            # An answer that is only paid for, such as a larger dose, would hide what the entry itself does.
            plain: dict[object, Plan] = {}
            for plan in moves:
                assert plan.move
                words = tuple(answer for answer in plan.move.answers if type(answer[1]) is not int)
                plain.setdefault((plan.opening, plan.move.action, words), plan)
            plans = fresh.best_plans(usual.fight.play, list(plain.values()), once=True)
            results = fresh.results(plans, min(self.count, _FREE_FIGHTS))
            gains += [one.score - other.score for one, other in zip(results, usual.results, strict=False)]
        return gains

    def _checks(self, fight: PlannedFight, usual: _Baseline, section: str) -> CheckGain:
        lines = self.fixtures.check_lines(section)
        if not lines:
            return CheckGain()
        if usual.fight not in self._usual_checks:
            self._usual_checks[usual.fight] = PlannedChecks(_outside_fights(usual.fight.play))
        theirs, own = self._usual_checks[usual.fight], PlannedChecks(_outside_fights(fight.play))
        moves, _ = new_moves(own.play, [NOWHERE], theirs.play, [NOWHERE])
        return own.gain_over(theirs, lines, moves, self.runs)

    def _baseline(
        self, encounter: Entry, hero: str, section: str, needed: Sequence[Entry], rivals: Sequence[Entry]
    ) -> _Baseline:
        """Plays the fights without the entry. A hero who holds what it needs, or its rivals, makes the best of that."""
        held = [*needed, *rivals]
        loadout = self.fixtures.loadout(hero, section, held)
        key = encounter, hero, bool(rivals), frozenset(loadout.world.stored.items())
        if key in self._baselines:
            return self._baselines[key]
        if held:
            bare = self._baseline(encounter, hero, section, (), ())
            fight = _like(bare.fight, loadout)
            fight = self._at_even_level(fight) if rivals else fight
            plans = fight.best_plans(bare.fight.play, self._moves(fight, bare, False)[0])
        else:
            with as_usage_errors():
                fight, plans = self._at_even_level(self._in_best_style(encounter, loadout)), [Plan()]
        with as_usage_errors():
            results = fight.results(plans, self.count)
        play, level = fight.play, self.fixtures.level
        self.styled |= dict.fromkeys(play.styled, play.styles[0] if play.styles else "")
        self.guessed |= play.guessed
        easy = PlannedFight(play, encounter, level.setting("min") if level else None)
        turns = [*easy.hero_turns(Plan(), 1), *fight.hero_turns(Plan(), _PROBES)]
        return self._baselines.setdefault(key, _Baseline(fight, easy, results, turns))

    def _in_best_style(self, encounter: Entry, loadout: Loadout) -> PlannedFight:
        """Picks for the hero's side the style that wins most often against the other side's best reply."""
        wins = {}
        for own, other in product(STYLES, STYLES):
            fight = PlannedFight(HeroPlay(self.fixtures, loadout, (own, other), ()), encounter, None)
            fight.pilot(Plan(), _PROBES)
            wins[own, other] = _wins(fight, _STYLE_TRIES) if fight.play.styled else 0
            if not fight.play.styled:
                break
        replies = [min((pair for pair in wins if pair[0] == own), key=wins.__getitem__) for own, _ in wins]
        styles = max(replies, key=wins.__getitem__)
        probe = PlannedFight(HeroPlay(self.fixtures, loadout, styles, ()), encounter, None)
        return PlannedFight(HeroPlay(self.fixtures, loadout, styles, _resources(probe)), encounter, None)

    def _at_even_level(self, fight: PlannedFight) -> PlannedFight:
        """Finds, by halving, the level at which the hero wins nearest to half the fights."""
        if not (level := self.fixtures.level):
            return fight
        low, high, tried = level.setting("min"), level.setting("max"), {}
        while low <= high:
            at = PlannedFight(fight.play, fight.encounter, middle := (low + high) // 2)
            tried[at] = (wins := _wins(at, _LEVEL_TRIES)) - 0.5
            if abs(wins - 0.5) <= 1.5 / _LEVEL_TRIES:
                break
            low, high = (middle + 1, high) if wins > 0.5 else (low, middle - 1)
        return min(tried, key=lambda at: abs(tried[at]))


def _wins(fight: PlannedFight, count: int) -> float:
    return fmean(result.won for result in fight.pilot(Plan(), count))


def _like(fight: PlannedFight, loadout: Loadout, isolated: bool = False) -> PlannedFight:
    """Gives the same fight with a loadout, and with no steps of its own remembered."""
    play = HeroPlay(fight.play.fixtures, loadout, fight.play.styles, fight.play.resources, isolated)
    return PlannedFight(play, fight.encounter, fight.level)


def _outside_fights(play: HeroPlay) -> HeroPlay:
    return HeroPlay(play.fixtures, play.loadout, None, play.resources)


def _resources(fight: PlannedFight) -> list[tuple[Field, int]]:
    """Finds the hero's numbers that fighting lowers, each with its value before any fight."""
    play = fight.play
    stats = play.fixtures.rules.names.kinds["characters"].fields.values()
    full = {stat: value for stat in stats if type(value := play.loadout.world.get(play.hero, stat.id)) is int}
    lowered = set()
    for number in range(_STYLE_TRIES):
        play.sandbox.set_up(fight.course(PILOT + number, Plan())[-1].position, play.run.attempt.chance)
        with suppress(TypeError):  # The hero has left play.
            lowered |= {stat for stat, value in full.items() if play.run.world.get(play.hero, stat.id) < value}
    return [(stat, value) for stat, value in full.items() if stat in lowered and value > 0]


def _blank_values(entry: Entry, kind: Kind) -> dict[str, Any]:
    """Gives an entry's values without the optional ones, on which its kind's default script may act."""
    optional = () if kind.live else [id for id, each in kind.fields.items() if each.type.maybe]
    return {id: None if id in optional else value for id, value in entry.values.items()}
