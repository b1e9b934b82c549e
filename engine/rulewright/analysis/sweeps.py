"""The same question, asked again with a stat, an answer, an option or the mode changed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import Any, Literal

from rulewright.analysis.best_play import BestPlay, best_play
from rulewright.analysis.budget import TooLarge
from rulewright.analysis.estimates import OddsSource
from rulewright.analysis.odds import Odds, odds_of
from rulewright.analysis.queries import Query
from rulewright.analysis.trials import as_usage_errors
from rulewright.diagnostics import UsageError, did_you_mean
from rulewright.game.answers.lines import split
from rulewright.game.answers.values import pieces, read_number
from rulewright.game.game import Game
from rulewright.lang.vocabulary import fold
from rulewright.packs.loader import Loader
from rulewright.packs.rules import Rules

_MOST_ROWS = 1_000
_GAMES_KEPT = 8  # for later rows; an estimate over all deals holds many copies of its game


@dataclass(frozen=True)
class Axis:
    """One thing that a sweep varies, with the values that it goes through."""

    name: str
    sort: Literal["mode", "option", "stat", "answer"]
    values: tuple[str, ...]

    def set(self, query: Query, value: str) -> Query:
        if self.sort == "mode":
            return replace(query, mode=value)
        if self.sort == "option":
            return replace(query, options={**query.options, self.name: value})
        if self.sort == "stat":
            return replace(query, stats={**query.stats, self.name: value})
        return replace(query, subject=replace(query.subject, answers={**query.subject.answers, self.name: value}))


@dataclass(frozen=True)
class SweepRow:
    """One combination of settings in a sweep.

    It has `odds` or a `fault`. `game` is where it started from, if it got so far. With `all_deals`, the odds are the
    average over every opening deal.
    """

    settings: dict[str, str]
    game: Game | None = None
    odds: Odds | None = None
    best: BestPlay | None = None
    fault: UsageError | None = None
    all_deals: bool = False

    def as_json(self) -> dict[str, Any]:
        answer = self.best or self.odds
        settings = {name: text if (n := read_number(text)) is None else n for name, text in self.settings.items()}
        found = answer.as_json() if answer else {"error": str(self.fault)}
        return {"settings": settings, **found, **({"all_deals": True} if self.all_deals else {})}


def count(game: Game, query: Query, best: str | None, seconds: float | None) -> SweepRow:
    """Counts one row exactly, with best play for the question `best` if there is one."""
    if best is None:
        return SweepRow({}, game, odds_of(game, query.subject, seconds))
    found = best_play(game, query.subject, best, seconds)
    return SweepRow({}, game, found.odds, found)


def quantile(outcomes: Sequence[tuple[int, Fraction]], share: float) -> int:
    """Gives the least of some sorted numbers that at least this share of the chance does not exceed."""
    sums = accumulate(chance for _, chance in outcomes)
    return next(value for (value, _), below in zip(outcomes, sums, strict=True) if float(below) >= share)


def read_axes(texts: Sequence[str], query: Query, rules: Rules) -> list[Axis]:
    """Reads what a sweep varies.

    Each is `NAME=VALUES`. For the mode or an option, the name alone means all of its values.
    """
    axes = [_axis(text, query, rules) for text in texts]
    if len({axis.name for axis in axes}) < len(axes):
        raise UsageError("one name is varied twice; give all its values at once, with commas between")
    if prod(len(axis.values) for axis in axes) > _MOST_ROWS:
        raise UsageError(f"a sweep has at most {_MOST_ROWS:,} rows; vary fewer values")
    return axes


def modes_of(rules: Rules) -> list[str]:
    """Gives the id of every mode that the rules could be played in."""
    packs = [*rules.choice.packs, *rules.choice.dormant]
    return sorted({id for pack in packs for id in pack.entries("modes")} | rules.entries("modes").keys())


def _axis(text: str, query: Query, rules: Rules) -> Axis:
    name, _, listed = text.partition("=")
    name, values = fold(name), _values(listed)
    packs = [*rules.choice.packs, *rules.choice.dormant]
    if name == "mode":
        return Axis(name, "mode", _among(values, modes_of(rules), "mode"))
    options = {id: node for pack in packs for id, node in pack.entries("options").items()}
    options |= {id: entry.node for id, entry in rules.entries("options").items()}
    if name in options:
        offered = options[name].get("values")
        return Axis(name, "option", _among(values, [each.text for each in offered.items] if offered else [], name))
    who, _, id = name.rpartition(".")
    stats = {*rules.dormant_stats, *(id for kind in rules.live_kinds for id in kind.fields)}
    answers = _answers(query, rules)
    is_stat = bool(who) and (id in stats or id not in rules.names.answers)
    if not is_stat and id not in answers:
        help = f"say whose it is: `WHO.{id}`" if id in stats else did_you_mean(name, ["mode", *options, *answers], "")
        raise UsageError(f"`{name}` is not `mode`, an option, `WHO.STAT` or an answer of the line; {help}".rstrip("; "))
    if is_stat and id not in rules.dormant_stats:
        query.check_stat(name, rules)
    if not values:
        raise UsageError(f"`{name}` needs values to go through, as in `{name}=1..5` or `{name}=2,4,8`")
    return Axis(name, "stat" if is_stat else "answer", values)


def _answers(query: Query, rules: Rules) -> list[str]:
    """Gives what the line may be asked, which is anything but the parameters of other actions."""
    with as_usage_errors():
        words = [word for _, word in split(query.subject.line or "")]
    if len(words) < 2:
        return []
    actions = rules.names.kinds["actions"]
    entries = rules.names.all_entries()
    others = {entry for entry in actions.entries.values() if entry.id != actions.find(words[1])}
    near = {*rules.entries("questions"), *(id for entry in entries if entry not in others for id in entry.params)}
    return sorted(near | (rules.names.answers - {id for entry in others for id in entry.params}))


def _values(text: str) -> tuple[str, ...]:
    values: list[str] = []
    for piece in pieces(text):
        found = re.fullmatch(r"([-+]?\d{1,15})\s*(?:\.\.\.?|…|[-–]|to)\s*([-+]?\d{1,15})", piece)
        if found:
            low, high = int(found[1]), int(found[2])
            values += map(str, (range(low, high + 1) if low <= high else range(low, high - 1, -1))[: _MOST_ROWS + 1])
        else:
            values.append(piece)
    return tuple(dict.fromkeys(values))


def _among(values: tuple[str, ...], known: list[str], name: str) -> tuple[str, ...]:
    if not known:
        raise UsageError(f"these packs offer no `{name}` to vary")
    for value in values:
        if fold(value) not in map(fold, known):
            raise UsageError(f"`{name}` cannot be `{value}`; {did_you_mean(value, known)}")
    return values or tuple(known)


def sweep(query: Query, axes: Sequence[Axis], best: str | None, seconds: float | None) -> Iterator[SweepRow]:
    """Counts each combination of settings. Where modes are compared, a row is the average over all opening deals.

    A row that is too large is estimated, and so is the rest of its mode. Best play cannot be estimated, and is for one
    deal. A row with no answer says why.
    """
    loader, linked, too_large = Loader(), dict[Any, Rules](), dict[str | None, TooLarge]()
    compares_modes = best is None and any(axis.sort == "mode" for axis in axes)

    @lru_cache(maxsize=_GAMES_KEPT)
    def source_for(mode: str | None, options: tuple[Any, ...], stats: tuple[Any, ...]) -> OddsSource:
        each = replace(query, mode=mode, options=dict(options), stats=dict(stats))
        if (mode, options) not in linked:
            linked[mode, options] = each.rules(loader)
        rules = linked[mode, options]
        return OddsSource(each.game(rules), each.redeal(rules) if compares_modes else None, seconds)

    for values in product(*(axis.values for axis in axes)):
        each, settings = query, {axis.name: value for axis, value in zip(axes, values, strict=True)}
        for axis, value in zip(axes, values, strict=True):
            each = axis.set(each, value)
        if best and each.mode in too_large:
            yield SweepRow(settings, fault=too_large[each.mode])
            continue
        try:
            source = source_for(each.mode, tuple(each.options.items()), tuple(each.stats.items()))
            if best:
                yield replace(count(source.game, each, best, seconds), settings=settings)
                continue
            source.too_large = too_large.get(each.mode)
            odds = source.odds(each.subject)
            if source.too_large:
                too_large[each.mode] = source.too_large
            yield SweepRow(settings, source.game, odds, all_deals=bool(source.all_deals))
        except UsageError as fault:
            if isinstance(fault, TooLarge):
                too_large[each.mode] = fault
            yield SweepRow(settings, fault=fault)
