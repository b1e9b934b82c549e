"""Estimates from many runs, cut into shards that any executor can work on."""

from __future__ import annotations

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import sqrt
from random import Random
from time import perf_counter
from typing import Any

from rulewright.analysis.queries import Query, fingerprint
from rulewright.analysis.sampling import BLOCK, RecordingChance, Sampler
from rulewright.analysis.trials import Ending, Experiment, Subject, as_usage_errors, guessed_as_json
from rulewright.analysis.workers import results
from rulewright.diagnostics import UsageError
from rulewright.game.answers.values import as_json
from rulewright.game.game import Game

Z = 1.96  # standard errors either side, for 95% confidence
_SHARD_SECONDS = 0.2  # long beside the cost of sending one, short beside a person's patience
_SAMPLE_TURNS = 200


@dataclass(frozen=True)
class Shard:
    """Some runs, by their numbers. Its result depends on nothing else."""

    query: Query
    fingerprint: str
    runs: range


@dataclass
class Tally:
    """How some runs ended, what was noted on the way, and how long they took."""

    endings: Counter[Ending] = field(default_factory=Counter)
    guessed: set[tuple[str, str]] = field(default_factory=set)
    lost_turns: set[tuple[str, str]] = field(default_factory=set)
    seconds: float = 0


@dataclass(frozen=True)
class Estimate:
    """The answer of a simulation, like `Odds` but with counts.

    `stopped` fights went on for too long, and are among the draws.
    """

    runs: int
    seed: int
    outcomes: list[tuple[Any, int]]
    guessed: list[tuple[str, str]]
    lost_turns: list[tuple[str, str]]
    refusals: dict[str, Fraction]
    stopped: int
    interrupted: bool

    def interval(self, count: int) -> tuple[float, float]:
        return wilson(count, self.runs)

    @property
    def mean(self) -> tuple[float, float] | None:
        """The mean with the half-width of its 95% confidence interval, or None unless every value is a number."""
        if self.runs < 2 or any(type(value) is not int for value, _ in self.outcomes):
            return None
        mean = sum(value * count for value, count in self.outcomes) / self.runs
        variance = sum((value - mean) ** 2 * count for value, count in self.outcomes) / (self.runs - 1)
        return mean, Z * sqrt(variance / self.runs)

    def as_json(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "outcomes": [{"value": as_json(value), "count": count} for value, count in self.outcomes],
            "intervals": [
                dict(zip(("value", "low", "high"), (as_json(value), *self.interval(count)), strict=True))
                for value, count in self.outcomes
            ],
            "seed": self.seed,
            "refused": int(sum(self.refusals.values()) * self.runs),
            "stopped": self.stopped,
            "guessed": guessed_as_json(self.guessed),
            "interrupted": self.interrupted,
        }


def wilson(count: int, runs: int) -> tuple[float, float]:
    """Gives the 95% confidence interval of a chance. Unlike the textbook's, Wilson's holds near 0 and 1."""
    middle, half = count + Z**2 / 2, Z * sqrt(count * (runs - count) / runs + Z**2 / 4)
    return (middle - half) / (runs + Z**2) if count else 0.0, (middle + half) / (runs + Z**2) if count < runs else 1.0


_worker = threading.local()


def run_shard(shard: Shard) -> Tally:
    """Plays the runs of a shard.

    A worker keeps its last sampler, so it reads the packs once and goes on remembering.
    """
    if getattr(_worker, "job", None) != (shard.query, shard.fingerprint):
        game = shard.query.game()
        if fingerprint(game.rules) != shard.fingerprint:
            raise UsageError(f"a worker found other rules at `{shard.query.campaign}`; did a file change?")
        _keep_sampler(shard, Experiment(game, shard.query.subject))
    sampler, seed, tally, started = _worker.sampler, shard.query.seed or 0, Tally(), perf_counter()
    with as_usage_errors():
        for first in shard.runs[::BLOCK]:
            tally.endings.update(sampler.block(seed, first // BLOCK, min(BLOCK, shard.runs.stop - first)))
    run = sampler.experiment.run
    # The first run to come to a turn notes these, and its shard reports them.
    tally.guessed, tally.lost_turns = set(run.guessed), set(run.tactics.lost_turns)
    tally.seconds = perf_counter() - started
    return tally


def _keep_sampler(shard: Shard, experiment: Experiment) -> None:
    _worker.job, _worker.sampler = (shard.query, shard.fingerprint), Sampler(experiment)


def simulate(
    query: Query,
    runs: int,
    executor: Executor | None = None,
    progress: Callable[[int], None] | None = None,
    game: Game | None = None,
) -> Estimate:
    """Plays a query many times.

    `progress` is told how many runs are done. Ctrl-C gives what has been run. `game` is the query's, if at hand.
    """
    if runs < 1:
        raise UsageError("a simulation needs at least 1 run")
    game = game or query.game()
    campaign = os.path.abspath(query.campaign) if os.path.exists(query.campaign) else query.campaign
    whole = Shard(replace(query, campaign=campaign, seed=game.seed), fingerprint(game.rules), range(runs))
    experiment, total, size, interrupted = Experiment(game, query.subject), Tally(), BLOCK, False
    _keep_sampler(whole, experiment)

    def shards() -> Iterator[Shard]:
        first = 0
        while first < runs:
            shard = replace(whole, runs=range(first, min(runs, first + size)))
            first = shard.runs.stop
            yield shard

    try:
        for tally in results(run_shard, shards(), executor):
            total.endings.update(tally.endings)
            total.guessed |= tally.guessed
            total.lost_turns |= tally.lost_turns
            fitting = min(4 * size, tally.endings.total() * _SHARD_SECONDS / max(tally.seconds, 1e-6))
            size = BLOCK * max(1, round(fitting / BLOCK))
            if progress:
                progress(total.endings.total())
    except KeyboardInterrupt:
        interrupted = True
    finally:
        _worker.job = _worker.sampler = None
    return _estimate(total, experiment, game.seed, interrupted)


def simulate_each(games: Sequence[Game], subject: Subject) -> Estimate:
    """Plays a subject once in each of some games, which have the same rules and differ in what set-up dealt."""
    tally = Tally()
    for number, game in enumerate(games):
        experiment = Experiment(game, subject)
        with as_usage_errors():
            tally.endings.update(Sampler(experiment).block(0, number, 1))
        tally.guessed |= experiment.run.guessed
        tally.lost_turns |= experiment.run.tactics.lost_turns
    return _estimate(tally, experiment, 0, interrupted=False)


def _estimate(tally: Tally, experiment: Experiment, seed: int, interrupted: bool) -> Estimate:
    runs, counts, refusals = tally.endings.total(), Counter[Any](), Counter[str]()
    for ending, count in tally.endings.items():
        counts[ending.value] += count
        if ending.refusal:
            refusals[ending.refusal] += count
    if runs and refusals.total() == runs:
        raise UsageError(f"the line was refused in every run: {max(sorted(refusals), key=refusals.__getitem__)}")
    return Estimate(
        runs,
        seed,
        sorted(counts.items(), key=lambda pair: experiment.in_order(pair[0])),
        sorted(tally.guessed),
        sorted(tally.lost_turns),
        {reason: Fraction(refusals[reason], runs) for reason in sorted(refusals)},
        sum(count for ending, count in tally.endings.items() if ending.stopped),
        interrupted,
    )


def sample(game: Game, query: Query) -> list[str]:
    """Gives all that is said in one run, secrets too."""
    experiment = Experiment(game, query.subject)
    experiment.run.track_everything()
    random, said, position = Random(game.seed).random, list[str](), None
    for _ in range(_SAMPLE_TURNS):
        with as_usage_errors():
            over, position = experiment.step(position, RecordingChance(random))
        said += [message.text for message in experiment.run.attempt.messages]
        if over:
            return [*said, position.refusal] if position.refusal else said
    return [*said, f"… and so on, after {_SAMPLE_TURNS} turns."]
