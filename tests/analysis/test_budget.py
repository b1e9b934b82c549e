"""Whether a count is too large depends on its work alone, unless it is given seconds."""

import os
import subprocess
import sys
from itertools import count

import pytest

from rulewright.analysis.best_play import best_play
from rulewright.analysis.budget import TooLarge
from rulewright.analysis.odds import odds_of
from rulewright.analysis.queries import Query
from rulewright.analysis.trials import Subject

WORK_OF_TWO_COUNTS = """
from rulewright.analysis import odds
from rulewright.analysis.queries import Query
from rulewright.analysis.trials import Subject

made, Budget = [], odds.Budget
odds.Budget = lambda *given: made.append(Budget(*given)) or made[-1]
game = Query("museum_job", mode="d10").game()
for _ in range(2):
    odds.odds_of(game, Subject("raven task dexterity lock_picking", of="result.total > max(2d6!, 3d4kh2)"))
print(*(budget.spent for budget in made))
"""


@pytest.fixture(scope="module")
def game():
    return Query("core").game()


@pytest.fixture
def slow_machine(monkeypatch):
    """A minute passes at each look at a clock."""
    for clock in ("monotonic", "thread_time"):
        monkeypatch.setattr(f"rulewright.analysis.budget.{clock}", count(step=60).__next__)


def test_a_slow_machine_is_refused_only_if_seconds_are_given(game, slow_machine):
    assert odds_of(game, Subject(of="1d6 * 1d6")).mean == 12.25
    with pytest.raises(TooLarge, match="after 5 seconds"):
        odds_of(game, Subject(of="1d6 * 1d6"), seconds=5)


def test_seconds_take_the_place_of_the_work(game):
    with pytest.raises(TooLarge, match=r"more work.*--seconds.*simulate"):
        odds_of(game, Subject(of="1d6 * 1d6"), share=1e-5)
    assert odds_of(game, Subject(of="1d6 * 1d6"), seconds=600, share=1e-5).mean == 12.25


def test_long_scripts_are_more_work(game):
    assert odds_of(game, Subject(of="1d6 * sum(each(numbers(1, 9), it))"), share=0.001).mean == 157.5
    with pytest.raises(TooLarge):
        odds_of(game, Subject(of="1d6 * sum(each(numbers(1, 9000), it))"), share=0.001)


def test_best_play_has_the_same_limit():
    with pytest.raises(TooLarge, match="more work"):
        best_play(Query("rickety_bridge").game(), Subject("bram test difficulty=6"), "bid", share=1e-5)


def test_the_work_is_the_same_with_any_hash_seed_and_with_warm_caches():
    call = [sys.executable, "-c", WORK_OF_TWO_COUNTS]
    spent = [
        work
        for seed in "12"
        for work in subprocess.check_output(call, env=os.environ | {"PYTHONHASHSEED": seed}, text=True).split()
    ]
    assert spent == [spent[0]] * 4 and float(spent[0]) > 0
