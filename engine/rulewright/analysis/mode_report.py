"""Compares the modes on one check: its chance at each difficulty, the spread of its total, and what it costs.

Which check that is, and what it can cost, a ruleset says under `usual_check` in its header.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from rulewright.analysis.estimates import OddsSource, deal_note, estimate_note, runs_of
from rulewright.analysis.line_effects import in_words
from rulewright.analysis.odds import Odds
from rulewright.analysis.queries import Query
from rulewright.analysis.sweeps import modes_of, quantile, read_axes
from rulewright.analysis.trials import as_usage_errors, guessed_as_json
from rulewright.diagnostics import PackError, Report, Source, UsageError, did_you_mean, listing
from rulewright.game.answers.lines import find_who, read_line, split
from rulewright.game.game import Game
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, fold, name_from
from rulewright.packs.loader import Loader
from rulewright.packs.reading import read_yaml
from rulewright.packs.rules import Rules, link

_SHARE = 0.5  # of the usual work for each count, after which the rest of that mode is estimated
_STAND_IN = "characters: {usual_character: {name: Tester}}"
_NO_CHECK = (
    "these rules do not say which check to compare; add `usual_check: {line: ACTION}` to the ruleset's `pack:` "
    "section, or give `rulewright modes` a line"
)
_NO_RULESET = (
    "a mode has no checks of its own; list it beside a ruleset in the `packs` of a campaign, and compare the modes of "
    "that campaign"
)


@dataclass(frozen=True)
class CheckFigures:
    """One check in one mode. `cost` is the mean loss, or None in a mode without that stat.

    `spread` has the 5th, 50th and 95th percentiles of the total. `runs` is 0 unless these are estimates.
    """

    chance: Fraction
    cost: Fraction | None
    spread: tuple[int, ...]
    runs: int

    def as_json(self) -> dict[str, Any]:
        figures = {
            "chance": float(self.chance),
            "cost": None if self.cost is None else float(self.cost),
            "total": dict(zip(("low", "median", "high"), self.spread, strict=True)),
        }
        return {"estimate": figures | {"runs": self.runs}} if self.runs else figures


@dataclass
class ModeResult:
    """One mode's checks, in the order of the report's columns. One that is None has its reason in `errors`."""

    id: str
    name: str
    checks: list[CheckFigures | None] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    guessed: set[tuple[str, str]] = field(default_factory=set)
    all_deals: bool = False

    @property
    def runs(self) -> int:
        return max((each.runs for each in self.checks if each), default=0)


class ModeReport:
    """The report on a query's line, or on the ruleset's usual check by `who`. `count` fills in its `results`.

    `vary` is an answer with its values, as for a sweep, and `cost` is a stat. Raises UsageError if one makes no sense.
    """

    def __init__(self, query: Query, who: str = "", vary: str = "", cost: str = "", modes: Sequence[str] = ()) -> None:
        self._loader, self._query, self._stand_in = Loader(), query, False
        rules = query.rules(self._loader)
        usual = next((node for pack in rules.choice.packs[::-1] if (node := pack.header.get("usual_check"))), None)
        defaults, line = usual.plain() if usual else {}, query.subject.line
        if not (line or defaults.get("line")):
            has_ruleset = any(pack.header.get("default_mode") for pack in rules.choice.packs)
            raise UsageError(_NO_CHECK if has_ruleset or not rules.mode else _NO_RULESET)
        if line and who:
            raise UsageError("the line says who makes the check, so leave out `--who`")
        game = query.game(rules)
        if not (line or who or _players(game)):
            self._stand_in = True
            game = query.game(rules := self._with_stand_in(rules))
        with as_usage_errors():
            words = split(line or "")
            self.who = find_who(words[0][1] if words else who or _players(game)[0], game.run.directory())
        self.line = line or f"{self.who} {defaults['line']}"
        self._query = replace(query, subject=replace(query.subject, line=self.line))
        with as_usage_errors():
            read_line(self.line, game.run.directory())
        self._names = {who: game.world.name(who) or who for who in game.world.roster("characters")} | {GM: "the GM"}
        self.title = in_words(self.line, game)
        usual_vary = str(defaults.get("vary", ""))
        # The ruleset's difficulties give way to one that the line fixes.
        if not vary and all(fold(key.rpartition(".")[2]) != usual_vary.partition("=")[0] for key, _ in words):
            vary = usual_vary
        self._axes = read_axes([vary] if vary else [], self._query, rules)
        if any(axis.sort != "answer" for axis in self._axes):
            raise UsageError("this report varies an answer of the line; `rulewright odds --vary` can vary the rest")
        self.varied = self._axes[0].name if self._axes else ""
        self.columns = list(self._axes[0].values) if self._axes else ["as played"]
        self.middle = (len(self.columns) - 1) // 2
        self.cost, cost_name = _cost_stat(cost or str(defaults.get("cost", "")), rules)
        self.cost_title = f"{cost_name} lost, on average"
        at = f" ({self.varied}: {self.columns[self.middle]})".replace("_", " ")
        self.spread_title = f"Total in 9 checks out of 10{at * bool(self.varied)}"
        chosen = read_axes([f"mode={','.join(modes)}"], query, rules)[0].values if modes else modes_of(rules)
        self.results = [ModeResult(fold(id), id) for id in chosen]
        self._one_deal: list[str] = []

    @property
    def total(self) -> int:
        return len(self.results) * len(self.columns)

    def count(self) -> Iterator[int]:
        """Counts every check in every mode, and yields how many are done. Raises UsageError if none can be played."""
        for at, result in enumerate(self.results):
            try:
                for _ in self._count_mode(result):
                    yield at * len(self.columns) + len(result.checks)
            except PackError as error:
                result.errors.append(f"the packs do not load: {error.diagnostics[0].message}")
            except UsageError as error:
                result.errors.append(str(error))
        if not any(any(result.checks) for result in self.results):
            raise UsageError(self.results[0].errors[0])

    def _count_mode(self, result: ModeResult) -> Iterator[None]:
        query = replace(self._query, mode=result.id)
        rules = query.rules(self._loader)
        rules = self._with_stand_in(rules) if self._stand_in else rules
        source = OddsSource(game := query.game(rules), query.redeal(rules), share=_SHARE)
        result.name, result.all_deals = rules.entries("modes")[result.id].name, bool(source.all_deals)
        if source.keeps_a_deal:
            self._one_deal.append(result.name)
        stat = rules.names.kinds["characters"].fields.get(self.cost) if self.who != GM else None
        loss = f"{game.look().stats.read(self.who, stat)} - {self.who}.{stat.id}" if stat else "0"
        # One count gives all three.
        of = f"[if result.success then 1 else 0 end, result.total, {loss}]"
        for value in self.columns:
            subject = (self._axes[0].set(query, value) if self._axes else query).subject
            try:
                odds = source.odds(replace(subject, of=of))
                result.checks.append(_figures(odds, bool(stat)))
                result.guessed.update(odds.guessed)
                result.errors += [
                    f"the line can be refused, and then counts as a failure: {why}" for why in odds.refusals
                ]
            except UsageError as error:
                result.checks.append(None)
                result.errors.append(str(error))
            yield None

    def _with_stand_in(self, rules: Rules) -> Rules:
        report, setup = Report(), rules.setup
        root = read_yaml(Source("<stand-in>", _STAND_IN), report)
        assert root
        linked = link(setup.packs[0].loader, replace(setup, overlays=(*setup.overlays, ("<scenario>", root))), report)
        if linked is None or report.errors:
            raise UsageError("these rules need a character to make the check; name a campaign that has one")
        return linked

    def notes(self) -> list[str]:
        """Says what the figures take for granted, and why any are missing."""
        notes = []
        for result in self.results:
            asked = [
                f"{self._names.get(who, who)} chooses {listing(f'“{name_from(id).lower()}”' for _, id in pairs)}"
                for who, pairs in groupby(sorted(result.guessed), lambda pair: pair[0])
            ]
            notes += [f"In {result.name}, {' and '.join(asked)} at random."] * bool(asked)
        if notes:
            notes.append("At random, each legal answer is as likely. A player who chooses with care may do better.")
        if averaged := [result.name for result in self.results if result.all_deals]:
            notes.append(deal_note(averaged))
        if self._one_deal:
            notes.append(f"In {listing(self._one_deal)}, a hand that the seed, `deal` or the save settles is kept.")
        if runs := sorted({result.runs for result in self.results} - {0}):
            notes.append(estimate_note(runs))
        return notes + [f"In {each.name}, {error}" for each in self.results for error in dict.fromkeys(each.errors)]

    def as_json(self) -> dict[str, Any]:
        modes = [
            {
                "id": result.id,
                "name": result.name,
                "checks": [check and check.as_json() for check in result.checks],
                "all_deals": result.all_deals,
                "guessed": guessed_as_json(result.guessed),
                "errors": list(dict.fromkeys(result.errors)),
            }
            for result in self.results
        ]
        asked = {"line": self.line, "varied": self.varied or None, "values": self.columns, "cost": self.cost or None}
        return asked | {"modes": modes, "notes": self.notes()}


def _players(game: Game) -> list[str]:
    """Gives the characters that have players, with the campaign's in the order in which it lists them."""
    present = game.world.roster("characters")
    listed = [who for who in game.rules.entries("characters") if who in present]
    return [who for who in dict.fromkeys((*listed, *present)) if game.run.seat_of(who) != GM]


def _cost_stat(word: str, rules: Rules) -> tuple[str, str]:
    """Gives the id and the name of a number that characters have, in this mode or another."""
    stats = rules.dormant_stats | rules.names.kinds["characters"].fields
    numbers = {id: stat.name for id, stat in stats.items() if stat.type.form == Form.NUMBER}
    if word and fold(word) not in numbers:
        raise UsageError(
            f"the cost must be a stat that is a number, and `{word}` is none; {did_you_mean(word, numbers)}"
        )
    return fold(word), numbers.get(fold(word), "")


def _figures(odds: Odds, has_cost: bool) -> CheckFigures:
    chance, cost, totals = Fraction(), Fraction(), defaultdict[int, Fraction](Fraction)
    for (success, total, loss), share in odds.outcomes:
        share /= 1 - odds.unresolved
        chance, cost = chance + success * share, cost + loss * share
        totals[total] += share
    spread = tuple(quantile(sorted(totals.items()), share) for share in (0.05, 0.5, 0.95))
    return CheckFigures(chance, cost if has_cost else None, spread, runs_of(odds))
