"""Times the exact odds of an attack with exploding dice, written in several ways, against the first answer of `play`.

Give the names of some rows to run only those, such as `sum` or `running_total_loop`.
"""

from __future__ import annotations

import json
import sys
import tempfile
import textwrap
from pathlib import Path

from timed_commands import command, report

GAME = """
campaign: {name: Aces, packs: [core]}
stats: {hp: {default: 30}, parry: {default: 4}}
characters: {ann: {}, bob: {}}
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
actions:
  strike:
    params: {target: character}
    effect: |
"""
# D8 and D6 stand for exploding dice.
ATTACKS = {
    "sum": """
        let hit = max(D8, D6)
        if hit >= 4 then target.hp -= D8 + D6 + (if hit >= 8 then D6 else 0 end) end
        """,
    "running_total": """
        let hit = max(D8, D6)
        result.success = hit >= target.parry
        if not result.success then stop end
        let harm = D8
        harm += D6
        if hit >= target.parry + 4 then harm += D6 end
        say("{actor} rolls {hit} and deals {harm}.")
        target.hp -= harm
        """,
    "three_locals": """
        let skill = D8
        let luck = D6
        let hit = max(skill, luck)
        let blade = D8
        let arm = D6
        let extra = if hit >= 8 then D6 else 0 end
        if hit >= 4 then target.hp -= blade + arm + extra end
        """,
    "kept_total": """
        result.total = max(D8, D6)
        if result.total >= 4 then target.hp -= D8 + D6 + (if result.total >= 8 then D6 else 0 end) end
        """,
    "three_blows": """
        let hit = max(D8, D6)
        if hit >= 4 then
          target.hp -= D8
          target.hp -= D6
          if hit >= 8 then target.hp -= D6 end
        end
        """,
}
ROWS = {
    name + suffix: textwrap.dedent(attack).replace("D8", eight).replace("D6", six)
    for name, attack in ATTACKS.items()
    for suffix, eight, six in (("", "1d8!", "1d6!"), ("_loop", "ace(8)", "ace(6)"))
}
LINE, OF = "ann strike bob", "bob.hp"


def time_row(name: str, path: Path) -> None:
    plays = [command("play", path, line=LINE + "\n") for _ in range(3)]
    counts = [command("odds", path, LINE, "--of", OF) for _ in range(3)]
    assert json.loads(plays[0].output)["ok"] and json.loads(counts[0].output)["outcomes"]
    play, odds = (min(each.seconds for each in runs) for runs in (plays, counts))
    target = "not refused" if name.endswith("_loop") else "at most 2"
    report(f"exploding dice, {name}, times `play`", odds / play, target, f"{odds:.2f} s, {play:.2f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or ROWS:
            path = Path(folder) / f"{name}.yaml"
            path.write_text(GAME + textwrap.indent(ROWS[name].strip(), " " * 6) + "\n", encoding="utf-8")
            time_row(name, path)


if __name__ == "__main__":
    main()
