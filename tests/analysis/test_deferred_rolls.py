"""Rolls that the odds put off give the same answers as rolling at once, and take little work."""

from random import Random

import icepool
import pytest

from rulewright.analysis.budget import MOST_UNRESOLVED
from rulewright.analysis.odds import odds_of
from rulewright.analysis.trials import Subject
from support.sandbox import play, sandbox, scripted

PROCEDURES = """
procedures:
  ace:
    given: {sides: number}
    returns: number
    effect: |
      let face = roll(1, sides)
      let total = face
      while face == sides do
        face = roll(1, sides)
        total += face
      end
      return total
  wide: {returns: number, effect: "return roll(1, 13) + ann.n"}
  costly:
    returns: number
    effect: |
      let face = roll(1, 13)
      if face > 9 then bob.n += 1 end
      if face == 2 then refuse("No.") end
      return face
"""
# Thirteen totals are just enough for a roll to be put off.
ROLLS = ["roll(1, 13)", "wide()", "costly()", "roll(1, 14) - 7", "(if bob.n == 0 then wide() else 1 end)"]
USES = [
    *("a += 2", "a = a + a", "a -= b", "b = max(a, b)", "b = a", "a = min(a, 9) - ann.n", "a = 3", "b += 1d2"),
    *("if a >= 5 then ann.n += 1 end", "if 7 > b then a += 1 else stop end", "if a == b then bob.n = 4 end"),
    *("if a != 13 and b <= a + 1 then bob.n += 2 end", "ann.n += a", "bob.n = a - b", "ann.n = a * 2"),
    *("while a > 6 do a -= 4 end", "for _turn in numbers(1, 3) do ann.n += b + 1 end", "result.total = b"),
    *("ann.n = sum(each([1, 2], a + it))", 'say("{a} and {b}")', "if b < 3 then let c = a + 1 ann.n = c end"),
]


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_are_those_of_rolling_at_once(tmp_path, seed):
    random = Random(seed)
    uses = "\n".join(random.choices(USES, k=4))
    last = random.choice(["a", "b", "a + b", "0"])
    script = f"let a = {random.choice(ROLLS)}\nlet b = {random.choice(ROLLS)}\n{uses}\nresult.total += {last}"
    game = sandbox(tmp_path, scripted(script, PROCEDURES))
    subject = Subject("ann go", of="[ann.n, bob.n, result.total]")
    assert odds_of(game, subject) == odds_of(game, subject, shortcuts=False), script


@pytest.mark.parametrize(
    "script",
    [
        "let hit = max(D8, D6) if hit >= 4 then ann.n = D8 + D6 + (if hit >= 8 then D6 else 0 end) end",
        "let hit = max(D8, D6) if hit < 4 then stop end let harm = D8 harm += D6 "
        "if hit >= 8 then harm += D6 end ann.n = harm",
        "let a = D8 let b = D6 let hit = max(a, b) let c = D8 let e = D6 let f = if 8 <= hit then D6 else 0 end "
        "if hit >= 4 then ann.n = c + e + f end",
    ],
)
@pytest.mark.parametrize("dice", [("1d8!", "1d6!"), ("ace(8)", "ace(6)")])
def test_an_attack_with_five_exploding_dice_is_little_work(tmp_path, script, dice):
    game = sandbox(tmp_path, scripted(script.replace("D8", dice[0]).replace("D6", dice[1]), PROCEDURES))
    odds = odds_of(game, Subject("ann go", of="ann.n"), share=0.05)
    eight, six = icepool.d8.explode(depth=20), icepool.d6.explode(depth=20)
    grade = icepool.highest(eight, six).map(lambda hit: min(hit // 4, 2))
    harm = grade.map({0: 0, 1: eight + six, 2: eight + six + six})
    assert 0 < odds.unresolved <= MOST_UNRESOLVED
    assert sum(abs(odds.chance_of(value) - harm.probability(value)) for value in harm) < 2 * MOST_UNRESOLVED


def test_typed_rolls_are_not_put_off(tmp_path):
    game = sandbox(tmp_path, scripted("let a = 1d6! a += 1d4! if 9 < a then ann.n = a end"))
    assert odds_of(game, Subject("ann go rolls=6,2,3", of="ann.n")).outcomes == [(11, 1)]
    play(game, "ann go rolls=6,2,3")
    assert odds_of(game, Subject(of="ann.n")).outcomes == [(11, 1)]


def test_exploding_dice_that_change_a_stat_one_by_one(tmp_path):
    game = sandbox(tmp_path, scripted("let blow = 1d8!\nann.n += blow\nann.n += 1d8!\nann.n -= 1d8!"))
    odds, eight = odds_of(game, Subject("ann go", of="ann.n"), share=0.2), icepool.d8.explode(depth=20)
    total = eight + eight - eight
    assert sum(abs(odds.chance_of(value) - total.probability(value)) for value in total) < 2 * MOST_UNRESOLVED


@pytest.mark.parametrize("seed", range(15))
def test_merging_between_statements_changes_no_odds(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("rulewright.analysis.enumeration._FEW_PATHS", 1)
    statements = ["let a = 1d3", "let b = 1d2", *Random(seed).choices([*USES, "let a = 1d2", "ann.n += 1d2"], k=4)]
    script = "\n".join([*statements, "ann.n += 1d2", "result.total += a"])
    game = sandbox(tmp_path, scripted(script))
    subject = Subject("ann go", of="[ann.n, bob.n, result.total]")
    assert odds_of(game, subject) == odds_of(game, subject, shortcuts=False), script


def test_a_merged_block_gives_back_records(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.analysis.enumeration._FEW_PATHS", 1)
    sections = """
        records: {box: {fields: {size: number}}}
        procedures:
          boxes:
            returns: list of box
            effect: let a = 1d2 let b = 1d2 return [box(size=a), box(size=b + 1d2)]
        """
    game = sandbox(tmp_path, scripted("ann.n = sum(each(boxes(), it.size))", sections))
    assert odds_of(game, Subject("ann go", of="ann.n")).outcomes == odds_of(game, Subject(of="3d2")).outcomes
