"""Counts what a line does in one game, and lays it out for the page's bar charts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import Any

from rulewright.analysis.estimates import OddsSource, runs_of
from rulewright.analysis.line_effects import Measure, effects_of
from rulewright.analysis.odds import percent
from rulewright.analysis.queries import opening_draws
from rulewright.analysis.trials import SUCCESS, Subject
from rulewright.diagnostics import listing
from rulewright.game.game import Game
from rulewright.game.view import view
from rulewright.lang.vocabulary import GM
from rulewright.web.studio.request import Json

SHARE = 0.5  # of the usual work of an exact count, after which it is estimated
_MOST_CHARTS = 6
_MOST_BARS = 16


class OddsCharts:
    """The charts of one line in one game. `notes` says what they take for granted, and grows as they are counted.

    With nothing `asked`, there is a chart for each thing that the line changes. With `redeal`, which sets the game up
    from another seed, the charts are averages over all opening deals.
    """

    def __init__(
        self,
        game: Game,
        line: str,
        asked: Measure | None,
        target: str | None,
        redeal: Callable[[int], Game] | None = None,
    ) -> None:
        self.game, self.line, self.notes = game, line or None, list[str]()
        self._source = OddsSource(game, redeal, share=SHARE)
        effects = effects_of(game, line, target) if line else None
        self.measures = [asked] if asked else effects.measures if effects else []
        for who, questions in effects.settled.items() if effects else ():
            answers = (
                f"“{name}” ({next(iter(given)) if len(given) == 1 else 'varies'})" for name, given in questions.items()
            )
            self._note(f"{self._name(who)} takes the default for {listing(answers)}.")
        if self._source.all_deals:
            self._note("This is the average over all opening deals.")
        elif drew := opening_draws(game):
            self._note(
                f"This is for one opening deal to {listing(map(self._name, drew))}. Another may give other odds."
            )
        if rest := self.measures[_MOST_CHARTS:]:
            self._note(f"It also changes {listing(each.of for each in rest[:12])}. Type one under “What to count”.")

    def __iter__(self) -> Iterator[Json]:
        for measure in self.measures[:_MOST_CHARTS]:
            yield {"of": measure.of, "title": measure.title, "before": measure.before} | self._count(measure.of)
        if not self.measures:
            self._count(SUCCESS)  # raises UsageError for a line that is always refused
            self._note("This line makes no check, and was not seen to change anybody's numbers or conditions.")

    def _count(self, of: str) -> Json:
        odds = self._source.odds(Subject(self.line, of=of))
        self._note_assumptions(odds.guessed, odds.refusals)
        outcomes = [(value, odds.labels[value], float(chance)) for value, chance in odds.outcomes]
        return _bars(outcomes, 0) | {"estimated_from": runs} if (runs := runs_of(odds)) else _bars(outcomes, 1)

    def _note_assumptions(self, guessed: Sequence[tuple[str, str]], refusals: dict[str, Any]) -> None:
        for who, questions in groupby(guessed, lambda pair: pair[0]):
            names = listing(f"“{question.replace('_', ' ')}”" for _, question in questions)
            self._note(f"{self._name(who)} answers {names} at random.")
        for reason, chance in refusals.items():
            self._note(f"It is refused, and changes nothing, {percent(chance, 1)} of the time: {reason}")

    def _note(self, text: str) -> None:
        self.notes += [text] * (text not in self.notes)

    def _name(self, who: str) -> str:
        return "The GM" if who == GM else view(self.game, GM).name(who)


def _bars(outcomes: list[tuple[Any, str, float]], digits: int) -> Json:
    """Lays out values, with their words and chances. A yes-or-no question has one bar."""
    is_flag = all(isinstance(value, bool) for value, _, _ in outcomes)
    numbers = all(type(value) is int for value, _, _ in outcomes)
    if is_flag:
        bars = [("Yes", sum(chance for value, _, chance in outcomes if value))]
    elif len(outcomes) <= _MOST_BARS:
        bars = [(label, chance) for _, label, chance in outcomes]
    elif numbers:
        bars = _ranges({value: chance for value, _, chance in outcomes})
    else:
        likeliest = sorted(outcomes, key=lambda each: -each[2])
        bars = [(label, chance) for _, label, chance in likeliest[: _MOST_BARS - 1]]
        bars.append(("anything else", sum(chance for _, _, chance in likeliest[_MOST_BARS - 1 :])))
    return {
        "yes_or_no": is_flag,
        "bars": [{"label": label, "chance": chance, "percent": percent(chance, digits)} for label, chance in bars],
        "farthest": max((abs(value) for value, _, chance in outcomes if chance >= 1e-4), default=0)
        if numbers
        else None,
        "mean": round(sum(value * chance for value, _, chance in outcomes), 2) if numbers else None,
    }


def _ranges(chances: dict[int, float]) -> list[tuple[str, float]]:
    """Groups numbers into ranges of one width. The last takes in the long, thin tail of dice that explode."""
    least, most = min(chances), max(chances)
    usual = max((value for value, chance in chances.items() if chance >= 1e-4), default=most)
    width = ceil((usual - least + 1) / _MOST_BARS)
    bars = []
    for start in range(least, usual + 1, width):
        end = most if start + width > usual else start + width - 1
        label = f"{start} or more" if end >= start + width else f"{start} to {end}" if end > start else str(start)
        bars.append((label, sum(chance for value, chance in chances.items() if start <= value <= end)))
    return bars
