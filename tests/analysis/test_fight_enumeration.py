"""A fight's actions, counted statement by statement."""

import random
from fractions import Fraction

import pytest

from rulewright.analysis.odds import odds_of
from rulewright.analysis.trials import Subject
from support import start, write

# Stamina ends the fight after three turns, so that it can also be counted with no shortcuts.
DUEL = """
campaign: {{name: Duel, packs: [core]}}
stats:
  hp: {{default: 2, min: 0, max: 3}}
  stamina: {{default: 2}}
  chips: {{type: pile of number, default: [0, 1, 1, 1]}}
patch:
  stats:
    standing: {{formula: self.hp > 0 and self.stamina > 0}}
records:
  blow: {{fields: {{force: number, luck: number}}}}
  pair: {{fields: {{inner: blow}}}}
procedures:
  swing:
    given: {{it: blow}}
    effect: it.luck = it.force + 1d2 - 2
rules:
  tiring:
    when:
      turn_end: |
        event.who.stamina -= 1
        {closing}
actions:
  strike:
    params: {{target: character}}
    effect: |
      let one = blow(actor.hp, 0)
      let other = blow(2, 1)
      let same = one
      let both = pair(one)
      let kept = result
      let now = fight
      let n = 0
      {effect}
characters: {{ann: {{}}, bob: {{hp: 3}}}}
encounters:
  duel:
    sides: {{first: [ann], second: [bob]}}
    tactics: {{ann: strike bob, bob: strike ann}}
"""
ROLLS = [
    "swing(one)",
    "one.luck = 1d2 - 1",
    "n = 1d2",
    "result.total = 1d2 + n",
    "kept.margin = 1d2 - 1",
    "if 1d2 == 1 then stop end",
    'if 1d3 == 1 then refuse("No.") end',
    "if 1d2 == 1 then same = other end",
    "if 1d2 == 1 then target.hp -= 1 end",
    "if 1d2 == 1 and one == other then n = 1 end",
    "if actor.hp == 1 then n = 1d2 end",
    "if draw(actor.chips) == 1 then n = 1d2 end",
]
USES = [
    "target.hp -= same.luck",
    "target.hp -= both.inner.luck",
    "target.hp -= n",
    "target.hp += 1",
    "target.hp -= kept.total - 1",
    "result.success = result.margin > 0 or one.luck > 0",
    "if same == other then actor.hp -= 1 end",
    "if one.force == 3 then actor.hp -= n end",
    "if now.round == 2 then target.hp -= n end",
]
CLOSINGS = ["", "if result.success then event.who.hp -= 1 end", "event.who.hp += result.total - 1"]


@pytest.mark.parametrize("seed", range(30))
def test_statements_counted_apart_change_no_odds(tmp_path, seed):
    rng = random.Random(seed)
    statements = [ROLLS[seed % len(ROLLS)], rng.choice(USES), rng.choice(ROLLS), *rng.sample(USES, 2)]
    text = DUEL.format(effect="\n      ".join(statements), closing=rng.choice(CLOSINGS))
    game = start(write(tmp_path, {"duel.yaml": text}))
    subject = Subject(encounter="duel", of="10 * ann.hp + bob.hp" + rng.choice(["", " + 100 * result.margin"]))
    assert odds_of(game, subject) == odds_of(game, subject, shortcuts=False), text


def test_a_roll_that_is_put_off_is_carried_from_one_statement_to_the_next(tmp_path):
    # The smallest die that explodes has enough totals to be put off, and the fewest paths for the plain count.
    statements = ["swing(one)", "let wide = 1d2!", "if wide > 1 then n = 1 end", "wide += one.luck"]
    effect = "\n      ".join([*statements, "if wide > 4 then n += 1 end", "target.hp -= n"])
    game = start(write(tmp_path, {"duel.yaml": DUEL.format(effect=effect, closing="")}))
    subject = Subject(encounter="duel", of="10 * ann.hp + bob.hp")
    quick, plain = odds_of(game, subject), odds_of(game, subject, shortcuts=False)
    assert dict(quick.outcomes) == pytest.approx(dict(plain.outcomes), abs=2e-9) and len(plain.outcomes) > 2


def test_a_gunfight_with_an_open_ended_die_takes_little_work(tmp_path):
    gunman = "{strength: 1, constitution: 1, dexterity: 3, guns: 2, weapon: small_pistol}"
    text = f"""
campaign: {{name: Gunfight, packs: [unisystem], mode: d10, options: {{damage: rolled}}}}
characters: {{ann: {gunman}, bob: {gunman}}}
encounters:
  duel: {{sides: {{first: [ann], second: [bob]}}}}
"""
    odds = odds_of(start(write(tmp_path, {"duel.yaml": text})), Subject(encounter="duel"), share=0.1)
    # A hit needs 4 or more, and each has 18 life. Two misses bring the same position back.
    hit, wins = Fraction(7, 10), {}
    for total in range(4, 37, 2):
        for mine in range(max(2, total - 18), min(18, total - 2) + 1, 2):
            ours, theirs = (
                sum(1 - wins.get((b - harm, a), 0) for harm in (2, 4, 6, 8)) / Fraction(4)
                for a, b in ((mine, total - mine), (total - mine, mine))
            )
            wins[mine, total - mine] = (hit * ours + (1 - hit) * hit * (1 - theirs)) / (1 - (1 - hit) ** 2)
    assert 0 <= wins[18, 18] - odds.chance_of("first") <= odds.unresolved
