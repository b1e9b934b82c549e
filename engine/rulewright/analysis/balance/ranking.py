"""Weighs every entry of some kinds, ranks them by value for cost, and has each judged."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from rulewright.analysis.balance.cost_search import advice_on_cost
from rulewright.analysis.balance.evaluation import EntryEvaluator, Evaluation
from rulewright.analysis.balance.fixtures import BalanceRequest
from rulewright.analysis.balance.verdicts import FEWEST_PEERS, WEAK, Ranked, Verdict, after_rematch, judge
from rulewright.analysis.workers import results
from rulewright.diagnostics import UsageError, did_you_mean
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry, Kind

COST = "cost"
REFUNDS = ("refund", "worth")  # the names of a field that holds what a drawback gives back


@dataclass
class Ranking:
    """The entries of one kind, from best to worst. `cost` is the field that was taken as the cost, if any."""

    kind: Kind
    cost: str | None
    ranked: list[Ranked] = field(default_factory=list)
    unjudged: list[tuple[Entry, str]] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind.section,
            "cost": self.cost,
            "ranked": [each.as_json() for each in self.ranked],
            "unjudged": [{"id": entry.id, "reason": reason} for entry, reason in self.unjudged],
            "advice": [{"id": each.entry.id, "text": each.advice} for each in self.ranked if each.advice],
        }


class _Task(NamedTuple):
    """A call of `EntryEvaluator.weigh` for a worker, with entries as labels. `price` replaces the entry's cost."""

    request: BalanceRequest
    entry: str
    cost: str | None = None
    extras: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    price: int | None = None


_last_evaluator: list[tuple[BalanceRequest, EntryEvaluator]] = []


def _evaluator_for(request: BalanceRequest) -> EntryEvaluator:
    """Gives the evaluator for a request.

    A process keeps the last one, with the fights that it has played without any entry.
    """
    if not _last_evaluator or _last_evaluator[0][0] != request:
        _last_evaluator[:] = [(request, EntryEvaluator(request))]
    return _last_evaluator[0][1]


def _weigh(task: _Task) -> tuple[str, Evaluation | str, dict[str, str], set[str]]:
    evaluator = _evaluator_for(task.request)

    def entry(label: str) -> Entry:
        section, _, id = label.partition(".")
        return evaluator.fixtures.rules.entries(section)[id]

    extras, rivals = (list(map(entry, labels)) for labels in (task.extras, task.rivals))
    if task.cost and task.price is not None:
        weight = evaluator.weigh_at(task.price, entry(task.entry), task.cost, extras, rivals)
    else:
        weight = evaluator.weigh(entry(task.entry), task.cost, extras, rivals)
    return task.entry, weight, evaluator.styled, evaluator.guessed


class Balance:
    """The whole report. `styled` and `guessed` tell how open questions were answered; see `EntryEvaluator`."""

    def __init__(self, request: BalanceRequest, kinds: Sequence[str], cost: str | None, only: Sequence[str]) -> None:
        _last_evaluator.clear()
        self.request, self.fixtures = request, _evaluator_for(request).fixtures
        self.kinds = self.fixtures.kinds(kinds or (list(self.fixtures.stats) if only else ()))
        self._only = {self._entry_called(word) for word in only}
        self.kinds = [kind for kind in self.kinds if self._entries(kind)]
        numbers = [id for kind in self.kinds for id, each in kind.fields.items() if each.type.form == Form.NUMBER]
        if cost and cost not in numbers:
            raise UsageError(f"none of these kinds has a number called `{cost}`; {did_you_mean(cost, numbers)}")
        self._cost = cost
        # Holding one entry may be what lets a hero use others, so those are weighed first, shown or not.
        every = [self.fixtures.rules.names.kinds[section] for section in self.fixtures.stats]
        used = [kind for kind in every if self.fixtures.is_used_by_line(kind.section)]
        lends = any(self._may_lend(kind) for kind in self.kinds)
        self._order = [kind for kind in used if kind in self.kinds or (lends and not kind.live)]
        self._order += [kind for kind in self.kinds if kind not in self._order]
        self.total = sum(len(self._entries(kind)) for kind in self._order)
        self._standards: list[Ranked] | None = None
        self.rankings: list[Ranking] = []
        self.styled: dict[str, str] = {}
        self.guessed: set[str] = set()

    def _entry_called(self, word: str) -> Entry:
        for kind in self.kinds:
            if (id := kind.find(word)) and kind.entries[id] in self.fixtures.entries(kind):
                return kind.entries[id]
        known = [entry.id for kind in self.kinds for entry in self.fixtures.entries(kind)]
        raise UsageError(f"there is no entry called `{word}` to rank; {did_you_mean(word, known)}")

    def _may_lend(self, kind: Kind) -> bool:
        return kind.held and not self.fixtures.is_used_by_line(kind.section)

    def _entries(self, kind: Kind) -> list[Entry]:
        """Gives the entries to evaluate. Of a kind that only serves another, those are the built-in ones."""
        entries = self.fixtures.entries(kind)
        if kind not in self.kinds:
            return [entry for entry in entries if not self.fixtures.is_homebrew(entry)]
        return [entry for entry in entries if not self._only or entry in self._only]

    def _cost_field(self, kind: Kind) -> str | None:
        names = [self._cost] if self._cost else [COST, *REFUNDS]
        return next((id for id in names if id in kind.fields and kind.fields[id].type.form == Form.NUMBER), None)

    def _run(self, tasks: Sequence[_Task], executor: Executor | None) -> Iterator[tuple[str, Evaluation | str]]:
        for label, weight, styled, guessed in results(_weigh, tasks, executor):
            self.styled |= styled
            self.guessed |= guessed
            yield label, weight

    def weigh(self, executor: Executor | None, progress: Callable[[int], None]) -> None:
        helpful: list[Ranked] = []
        done = 0
        for kind in self._order:
            cost, weights = self._cost_field(kind), {}
            # Only built-in ones come with every entry, so that one spell which is too strong does not raise each class.
            best_first = sorted(helpful, key=lambda each: -each.weight.value) if self._may_lend(kind) else []
            usual = tuple(each.entry.label for each in best_first if not each.homebrew)
            tasks = [
                _Task(self.request, entry.label, cost, (*self._named_by(entry), *usual))
                for entry in self._entries(kind)
            ]
            for label, weight in self._run(tasks, executor):
                weights[label] = weight
                progress(done := done + 1)
            ranking = self._ranking(kind, cost, weights)
            if self.fixtures.is_used_by_line(kind.section) and not kind.live:
                helpful += [each for each in ranking.ranked if each.weight.value > 0]
            if kind in self.kinds:
                self._judge(ranking, {task.entry: task for task in tasks}, executor)
                self.rankings.append(ranking)

    def _named_by(self, entry: Entry) -> list[str]:
        """Gives the homebrew that an entry names and may let a hero use, as a class does with its own spells."""
        fixtures = self.fixtures
        related = fixtures.related(entry) if self._may_lend(fixtures.rules.names.kinds[entry.section]) else ()
        return [each.label for each in related if fixtures.is_used_by_line(each.section) and fixtures.is_homebrew(each)]

    def _ranking(self, kind: Kind, field: str | None, weights: dict[str, Evaluation | str]) -> Ranking:
        ranking = Ranking(kind, field)
        for entry in self._entries(kind):
            if isinstance(weight := weights[entry.label], str):
                ranking.unjudged.append((entry, weight))
                continue
            cost = entry.values.get(field) if field else None
            refund = max(0, cost if field in REFUNDS and not kind.live else -cost) if cost else 0
            ranking.ranked.append(Ranked(entry, self.fixtures.is_homebrew(entry), cost, weight, refund))
        ranking.ranked.sort(key=lambda each: -each.worth)
        return ranking

    def _judge(self, ranking: Ranking, tasks: dict[str, _Task], executor: Executor | None) -> None:
        ranked, kind = ranking.ranked, ranking.kind
        has_built_in = sum(not self.fixtures.is_homebrew(each) for each in self.fixtures.entries(kind)) >= FEWEST_PEERS
        # What is paid for at each use, or bought in play, has a cost in something else than a character's points.
        in_points = ranking.cost and not (has_built_in or kind.live or self.fixtures.is_used_by_line(kind.section))
        standards = self._weigh_standards(executor) if in_points else []

        def verdicts(some: Sequence[Ranked], price: int | None = None) -> list[Verdict]:
            found = {each.entry.label: judge(each, ranked, standards, bool(self.fixtures.level)) for each in some}
            rematches = [
                _Task(self.request, label, ranking.cost, (), tuple(each.label for each in verdict.rivals), price)
                for label, verdict in found.items()
                if verdict.rivals
            ]
            leads = dict(self._run(rematches, executor))
            for each in some:
                if isinstance(lead := leads.get(label := each.entry.label), Evaluation):
                    found[label] = after_rematch(each, found[label], lead, each.weight.value > 0)
            return list(found.values())

        def flag_at(one: Ranked, price: int) -> str:
            ((_, weight),) = self._run([tasks[one.entry.label]._replace(price=price)], executor)
            if isinstance(weight, str):
                return WEAK
            # A cost at which the hero never uses it is no remedy, although it may draw no flag.
            return verdicts([replace(one, cost=price, weight=weight)], price)[0].flag or WEAK * (weight.value <= 0)

        for at, (each, verdict) in enumerate(zip(ranked, verdicts(ranked), strict=True)):
            advice = verdict.advice
            if verdict.fair_cost is not None:
                advice = advice_on_cost(each, verdict, partial(flag_at, each))
            ranked[at] = replace(each, flag=verdict.flag, advice=advice, rematch=verdict.rematch)

    def _weigh_standards(self, executor: Executor | None) -> list[Ranked]:
        if self._standards is None:
            standards = self.fixtures.standards
            weights = dict(self._run([_Task(self.request, each.label) for each in standards], executor))
            self._standards = [
                Ranked(each, False, 1, weight)
                for each in standards
                if isinstance(weight := weights[each.label], Evaluation)
            ]
        return self._standards

    def as_json(self) -> dict[str, Any]:
        return {
            "mode": self.fixtures.rules.mode,
            "seed": self.fixtures.game.seed,
            "runs": self.request.runs,
            "encounters": [each.id for each in self.fixtures.encounters],
            "kinds": [ranking.as_json() for ranking in self.rankings],
        }
