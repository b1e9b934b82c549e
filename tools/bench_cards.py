"""Times the exact odds of card checks from full decks against the first answer of `play`, as whole processes.

Give the names of some rows to run only those: task, test, resisted.
"""

from __future__ import annotations

import json
import sys

from timed_commands import command, report

# Each row is a game, a line, and how many times as long as `play` its odds may take.
ROWS = {
    "task": ("museum_job", "raven task dexterity lock_picking", 2),
    "test": ("rickety_bridge", "bram test difficulty=6", 2),
    "resisted": ("museum_job", "stacy resist guard intelligence smooth_talking willpower notice", 5),
}


def time_row(name: str) -> None:
    game, line, target = ROWS[name]
    play = min(command("play", game, "--mode", "cards", line=line + "\n") for _ in range(3))
    odds = min(command("odds", game, line, "--mode", "cards") for _ in range(3))
    assert json.loads(play.output)["ok"] and json.loads(odds.output)["unresolved"] == "0"
    detail = f"{odds.seconds:.2f} s, {play.seconds:.2f} s"
    report(f"{name} in {game}, times `play`", odds.seconds / play.seconds, f"at most {target}", detail)


if __name__ == "__main__":
    for row in sys.argv[1:] or ROWS:
        time_row(row)
