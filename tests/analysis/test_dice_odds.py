"""The odds of dice that explode, are rerolled or are counted, against icepool and against playing every path."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d4, d6, d8, d10

from rulewright.analysis.budget import MOST_UNRESOLVED, TooLarge
from rulewright.analysis.odds import odds_of
from rulewright.analysis.trials import Subject
from rulewright.game.answers.chance import SeededChance
from rulewright.lang.dice_notation import read_dice
from support import command
from support.sandbox import sandbox, scripted

X4, X6, X8 = (die.explode(depth=20) for die in (d4, d6, d8))
TEN_AGAIN = icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=15, again_end=0)
ENDING = {
    "4d6dl1": d6.highest(4, 3),
    "4d6dh1": d6.lowest(4, 3),
    "2d6ro<3": 2 @ d6.reroll([1, 2], depth=1),
    "3d10rr<=2": 3 @ icepool.Die(range(3, 11)),
    "4d6ro<2kh3": d6.reroll([1], depth=1).highest(4, 3),
    "5d10cs>=8": 5 @ d10.map(lambda face: int(face >= 8)),
    "3d6kl2cs>4": icepool.map(lambda *faces: sum(face > 4 for face in sorted(faces)[:2]), d6, d6, d6),
    "roll(2d4*2-1) - min(roll(1, 6), d4, 3)": (2 @ d4) * 2 - 1 - icepool.lowest(d6, d4, icepool.Die([3])),
}
ENDLESS = {
    "3d6!": 3 @ X6,
    "3d6!kh2": X6.highest(3, 2),
    "2d4!kl": X4.lowest(2, 1),
    "5d10!cs>=8": 5 @ TEN_AGAIN,
    "1d4rr1!": icepool.Die([2, 3, 4 + X4]),
    "max(1d8!, 1d6!) - 2": icepool.highest(X8, X6) - 2,
    "1d8! - 1d6! + roll(d4, explode=true)": X8 - X6 + X4,
    "first(faces(2d4!))": X4.highest(2, 1),
}


def odds_for(folder, expression):
    return odds_of(sandbox(folder), Subject(of=expression))


def assert_close(odds, die):
    assert 0 < odds.unresolved <= MOST_UNRESOLVED
    assert sum(abs(odds.chance_of(value) - die.probability(value)) for value in die) < 2 * MOST_UNRESOLVED


@pytest.mark.parametrize("dice", ENDING)
def test_dice_that_end_are_exact(tmp_path, dice):
    odds, die = odds_for(tmp_path, dice), ENDING[dice]
    assert (dict(odds.outcomes), odds.unresolved) == ({value: die.probability(value) for value in die}, 0)


@pytest.mark.parametrize("dice", ENDLESS)
def test_dice_that_explode_are_cut_off_within_the_limit(tmp_path, dice):
    assert_close(odds_for(tmp_path, dice), ENDLESS[dice])


def test_a_hit_and_its_damage_all_explode(tmp_path):
    script = """
        let hit = max(1d8!, 1d6!)
        if hit >= 4 then ann.n = 1d8! + 1d6! + (if hit >= 8 then 1d6! else 0 end) end
        """
    odds = odds_of(sandbox(tmp_path, scripted(script)), Subject("ann go", of="ann.n"))
    grade = icepool.highest(X8, X6).map(lambda hit: min(hit // 4, 2))
    assert_close(odds, grade.map({0: 0, 1: X8 + X6, 2: X8 + X6 + X6}))


@pytest.mark.parametrize("dice", ["3d3ro1kh2", "2d3ro<3cs3", "sum(faces(3d2ro2kl2))", "1d3!", "1d3rr1"])
def test_playing_every_path_gives_the_same(tmp_path, dice):
    game = sandbox(tmp_path)
    quick, plain = (odds_of(game, Subject(of=dice), shortcuts=shortcuts) for shortcuts in (True, False))
    assert all(abs(plain.chance_of(value) - chance) <= MOST_UNRESOLVED for value, chance in quick.outcomes)


def test_rolls_on_the_line_are_kept(tmp_path):
    game = sandbox(tmp_path, scripted("ann.n = 1d6! + 1d4!"))
    assert odds_of(game, Subject("ann go rolls=6,2,3", of="ann.n")).outcomes == [(11, 1)]


def test_seeded_dice_fall_as_they_are_counted():
    dice = read_dice("5d10!cs>=8")
    seen = Counter(SeededChance(1, action).total(dice) for action in range(4000))
    assert all(abs(Fraction(seen[value], 4000) - (5 @ TEN_AGAIN).probability(value)) < 0.025 for value in range(8))


@pytest.mark.parametrize("dice", ["1000d10000!", "100d100!kh50", "count(faces(9d10!))", "1d10000! + 1d10000!"])
def test_huge_dice_are_refused(tmp_path, dice):
    with pytest.raises(TooLarge):
        odds_for(tmp_path, dice)


def test_a_compared_sum_points_to_cs(tmp_path):
    assert "`5d10cs>=8`" in command("odds", "--of", "5d10>=8").stdout
    game = sandbox(tmp_path, scripted("result.success = 5d10 >= 8"))
    assert len(odds_of(game, Subject("ann go")).hints) == 1
    assert not [of for of in ("2d6 >= 6", "3d6>=11", "5d10cs>=8 > 1") if odds_of(game, Subject(of=of)).hints]


def test_words_dice_and_maps_are_listed_readably(tmp_path):
    stats = """
        stats:
          n: number
          grade: [poor, fair, good]
          die: {type: dice, default: d8}
          bonds: number for each character
        """
    script = "ann.grade = step(ann.grade, ann.n) ann.die = step(ann.die, d2 - 1) ann.bonds[bob] = d2 ann.bonds[cal] = 1"
    game = sandbox(tmp_path, scripted(script, stats))
    assert [value for value, _ in odds_of(game, Subject("ann go", of="ann.die")).outcomes] == ["d8", "d10"]
    assert "bob 2, cal 1" in command("odds", tmp_path / "game.yaml", "ann go", "--of", "ann.bonds").stdout
    swept = command("odds", tmp_path / "game.yaml", "ann go", "--of", "ann.grade", "--vary", "ann.n=2,0,1")
    assert ["ann.n", "poor", "fair", "good"] in [line.split() for line in swept.stdout.splitlines()]


def test_a_drawn_entry_is_told_apart_by_its_text(tmp_path):
    tiles = """
        kinds: {tiles: {}}
        tiles: {a: {text: One}, b: {text: Two}}
        stats: {bag: {type: pile of tile, default: [a, b]}}
        """
    game = sandbox(tmp_path, scripted('result.success = draw(ann.bag).text == "One"', tiles))
    assert odds_of(game, Subject("ann go")).chance_of(True) == Fraction(1, 2)
