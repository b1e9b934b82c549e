"""Odds that are exact where they can be counted, and otherwise a simulated estimate that is marked as one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil, sqrt
from typing import TYPE_CHECKING, Any

from rulewright.analysis.budget import TooLarge
from rulewright.analysis.deals import AllDeals, DealMatters, dealt_by_seed
from rulewright.analysis.odds import Odds, odds_of
from rulewright.analysis.queries import Query
from rulewright.analysis.trials import Experiment, Subject
from rulewright.diagnostics import listing
from rulewright.game.game import Game
from rulewright.game.setup import CARDS

if TYPE_CHECKING:
    from rulewright.analysis.simulation import Estimate

RUNS = 2_000  # of an estimate, which is then right to about two points
DEALS = 1_000  # of an estimate over all deals, with one run each; a set-up costs more than a run


@dataclass(frozen=True)
class EstimatedOdds(Odds):
    """Stands in for odds that could not be counted, for the `reason` given. Each chance is a share of the runs."""

    estimate: Estimate = field(kw_only=True)
    reason: str = field(kw_only=True)

    def as_json(self) -> dict[str, Any]:
        """Has no `outcomes` of its own, so that no program takes it for exact odds."""
        return {"error": self.reason, "estimate": self.estimate.as_json()}


def runs_of(odds: Odds | None) -> int:
    """Gives the number of runs behind an estimate, and 0 for anything else."""
    return odds.estimate.runs if isinstance(odds, EstimatedOdds) else 0


def estimate_note(runs: Sequence[int]) -> str:
    """Explains the mark on figures that were estimated, each from one of these numbers of runs."""
    counts = listing([f"{each:,}" for each in runs], "or")
    points = ceil(100 / sqrt(min(runs)))  # two standard errors, at their widest
    return (
        f"A figure with ~ could not be counted exactly. It is an estimate from {counts} "
        f"simulated runs, and a chance is right to within {points} points, 19 times in 20."
    )


def deal_note(modes: Sequence[str]) -> str:
    return f"In {listing(modes)}, each figure is the average over all opening deals."


class OddsSource:
    """Answers questions about one game. Once one is `too_large`, the rest are estimated without a try at counting.

    `redeal` sets the same game up from another seed. With it, the answers are averages over all opening deals.
    `seconds` and `share` limit each count, as in `odds_of`.
    """

    def __init__(
        self, game: Game, redeal: Callable[[int], Game] | None = None, seconds: float | None = None, share: float = 1
    ) -> None:
        self.game, self._redeal, self._seconds, self._share = game, redeal, seconds, share
        self.all_deals = AllDeals(game) if redeal and dealt_by_seed(game) else None
        self.too_large: TooLarge | None = None

    @property
    def keeps_a_deal(self) -> bool:
        """Whether set-up dealt someone a hand that the answers do not average over."""
        dealt = {answer.who for answer in self.game.history.read(0, 1)[0].answers if answer.name == CARDS}
        return bool(dealt - dealt_by_seed(self.game).keys() if self.all_deals else dealt)

    def odds(self, subject: Subject) -> Odds:
        """Counts or estimates. Raises UsageError for a senseless subject, or a line that is always refused."""
        try:
            if self.too_large:
                return self._estimate(subject, str(self.too_large))
            if self.all_deals:
                return self.all_deals.odds(subject, self._seconds, self._share)
            return odds_of(self.game, subject, self._seconds, share=self._share)
        except (TooLarge, DealMatters) as fault:
            self.too_large = fault if isinstance(fault, TooLarge) else None
            return self._estimate(subject, str(fault))

    @cached_property
    def _dealt_games(self) -> list[Game]:
        assert self._redeal
        return [self._redeal(seed) for seed in range(DEALS)]

    def _estimate(self, subject: Subject, reason: str) -> EstimatedOdds:
        # Imported late, since the machinery for workers would slow the start of every exact count.
        from rulewright.analysis.simulation import simulate, simulate_each

        game = self.game
        if self.all_deals:
            estimate = simulate_each(self._dealt_games, subject)
        else:
            estimate = simulate(Query(subject=subject), RUNS, game=game)
        if estimate.interrupted:
            raise KeyboardInterrupt
        experiment = Experiment(game, subject)
        return EstimatedOdds(
            [(value, Fraction(count, estimate.runs)) for value, count in estimate.outcomes],
            Fraction(),
            estimate.guessed,
            estimate.lost_turns,
            estimate.refusals,
            {value: experiment.in_order(value) for value, _ in estimate.outcomes},
            {value: experiment.label(value) for value, _ in estimate.outcomes},
            estimate=estimate,
            reason=reason,
        )
