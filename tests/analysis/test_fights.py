"""Whole encounters, counted and simulated."""

import random
from fractions import Fraction
from functools import cache

import pytest

from rulewright.analysis.budget import Budget
from rulewright.analysis.markov_chains import FOR_EVER, MarkovChain
from rulewright.analysis.odds import odds_of
from rulewright.analysis.queries import Query
from rulewright.analysis.simulation import simulate
from rulewright.analysis.trials import Subject
from support import start, write

DUEL = """
campaign: {{name: Duel, packs: [core]}}
stats:
  hp: {{default: {hp}, min: 0, max: {hp}}}
patch:
  stats:
    standing: {{formula: self.hp > 0}}
actions:
  strike:
    params: {{target: character}}
    effect: {effect}
characters: {{ann: {{}}, bob: {{}}}}
encounters:
  duel:
    sides: {{first: [ann], second: [bob]}}
    tactics: {{ann: strike bob, bob: strike ann}}
{more}
"""


def duel(folder, effect, hp=1, more=""):
    return write(folder, {"duel.yaml": DUEL.format(hp=hp, effect=effect, more=more)})


def simulated(path, runs):
    return simulate(Query(str(path), Subject(encounter="duel")), runs)


def test_rounds_that_repeat(tmp_path):
    @cache
    def wins(mine, theirs):
        """For the one about to strike. Two misses bring the same position back."""

        def after_hit(a, b):
            return sum(1 if harm >= b else 1 - wins(b - harm, a) for harm in range(1, 9)) / Fraction(8)

        return (2 * after_hit(mine, theirs) + 1 - after_hit(theirs, mine)) / 3

    odds = odds_of(start(duel(tmp_path, "if 1d20 >= 11 then target.hp -= 1d8 end", 12)), Subject(encounter="duel"))
    assert odds.outcomes == [("first", wins(12, 12)), ("second", 1 - wins(12, 12))]
    assert odds.unresolved == 0


def test_random_bids_and_bidding_everything(bridge):
    @cache
    def wins(hero, troll):
        if min(hero, troll) <= 0:
            return int(hero > 0)
        margins = [bid - troll for bid in range(1, hero + 1)]
        after = [(hero + min(m, 0) - (m == 0), troll - max(m, 0) - (m == 0)) for m in margins]
        return sum(wins(*each) for each in after) / Fraction(hero)

    game = start(bridge)
    odds = odds_of(game, Subject(encounter="bridge"))
    assert odds.chance_of("party") == wins(8, 7) and round(100 * wins(8, 7)) == 3
    assert odds.guessed == [("bram", "bid")]
    assert odds_of(game, Subject(encounter="bridge", tactics={"bram": "all_in"})).outcomes == [("party", 1)]


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("stop", {"draw": 1}),
        ("if 1d6 > 6 then target.hp = 0 end", {"draw": 1}),
        ("while 1d10 == 1 do result.total = 1 end", {"draw": 1}),
        ('refuse("No.")', {"draw": 1}),
        ("if fight.round == 1 and actor == ann and 1d4 == 1 then target.hp = 0 end", {"first": 0.25, "draw": 0.75}),
        ("if fight.round == 7 and actor == bob then target.hp = 0 end", {"second": 1}),
    ],
)
def test_fights_that_cannot_end_and_fights_that_count_rounds(tmp_path, effect, expected):
    path = duel(tmp_path, effect)
    odds = odds_of(start(path), Subject(encounter="duel"))
    assert dict(odds.outcomes) == expected
    assert {value: count / 40 for value, count in simulated(path, 40).outcomes} == pytest.approx(expected, abs=0.2)


def test_a_slow_fight_is_no_draw(tmp_path):
    path = duel(tmp_path, "if actor == ann and 1d900 == 1 then target.hp = 0 end")
    assert odds_of(start(path), Subject(encounter="duel")).outcomes == [("first", 1)]
    assert simulated(path, 40).outcomes == [("first", 40)]


def test_a_long_fight_is_no_draw(tmp_path):
    assert simulated(duel(tmp_path, "target.hp -= 1", 450), 2).outcomes == [("first", 2)]


def test_the_end_of_a_turn_sees_its_result(tmp_path):
    rule = "rules: {backlash: {when: {turn_end: if result.success then event.who.hp = 0 end}}}"
    odds = odds_of(start(duel(tmp_path, "result.success = 1d2 == 1", more=rule)), Subject(encounter="duel"))
    assert odds.outcomes == [("first", Fraction(1, 3)), ("second", Fraction(2, 3))]


def test_healing_agrees_with_simulation(tmp_path):
    path = duel(tmp_path, "if 1d3 == 1 then actor.hp += 1 else target.hp -= 1d2 - 1 end", 3)
    chance = odds_of(start(path), Subject(encounter="duel")).chance_of("first")
    assert dict(simulated(path, 20_000).outcomes)["first"] / 20_000 == pytest.approx(chance, abs=0.015)


def test_a_fight_with_open_ended_dice(bridge):
    bridge.write_text(bridge.read_text().replace("energy: 8", "energy: 2").replace("energy: 7", "energy: 3"))
    odds = odds_of(start(bridge, "d10"), Subject(encounter="bridge"), seconds=60)
    assert 0 < odds.unresolved <= Fraction(1, 10**9)
    estimate = simulate(Query(str(bridge), Subject(encounter="bridge"), "d10"), 2_000)
    assert dict(estimate.outcomes)["party"] / 2_000 == pytest.approx(odds.chance_of("party"), abs=0.045)


def test_a_fight_under_way_is_counted_from_there(bridge):
    game = start(bridge)
    assert game.play("gm fight bridge").ok and game.play("bram attack troll bid=1").ok
    assert odds_of(game, Subject(encounter="bridge")).outcomes == [("foes", 1)]


@pytest.mark.parametrize("seed", range(20))
def test_chains_against_pouring_step_by_step(seed):
    rng = random.Random(seed)
    steps = [(False, node) for node in range(8)] + [(True, "this"), (True, "that")]
    rows = [dict.fromkeys(rng.sample(steps, size), Fraction(1, size)) for size in rng.choices((1, 2, 3), k=8)]
    held = {(False, 0): 1.0}
    for _ in range(1_000):
        before, held = held, dict.fromkeys(steps, 0.0)
        for (over, node), amount in before.items():
            for step, chance in {(over, node): 1}.items() if over else rows[node].items():
                held[step] += amount * float(chance)
    ends = MarkovChain(0, rows.__getitem__, Budget()).solve()
    assert sum(ends.values()) == 1
    assert [ends.get(end, 0) for end in ("this", "that")] == pytest.approx([held[True, "this"], held[True, "that"]])
    assert ends.get(FOR_EVER, 0) == pytest.approx(sum(held[False, node] for node in range(8)), abs=1e-6)
