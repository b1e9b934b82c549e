"""Times the exact odds of card checks from full decks against the first answer of `play`, as whole processes.

Give the names of some rows to run only those: task, test, resisted. `--cpu` compares processor time, which a busy
machine disturbs less than the time to the answer.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import time
from typing import Any

REPEATS = 3
# Each row is a game, a line, and how many times as long as `play` its odds may take.
ROWS = {
    "task": ("museum_job", "raven task dexterity lock_picking", 2),
    "test": ("rickety_bridge", "bram test difficulty=6", 2),
    "resisted": ("museum_job", "stacy resist guard intelligence smooth_talking willpower notice", 5),
}


def first_answer(arguments: list[str], typed: str, cpu: bool) -> tuple[float, Any]:
    """Runs one `rulewright` process, and gives the seconds that it took with the first line that it printed."""
    call = [sys.executable, "-m", "rulewright", *arguments, "--mode", "cards", "--format", "json"]
    started = time.perf_counter()
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        process.stdin.write(typed)
        process.stdin.flush()
        answer = process.stdout.readline()
        seconds = time.perf_counter() - started
        process.stdin.close()
        _, _, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime if cpu else seconds, json.loads(answer)


def measure(name: str, cpu: bool) -> None:
    game, line, target = ROWS[name]
    plays, counts = [], []
    for _ in range(REPEATS):
        seconds, played = first_answer(["play", game], line + "\n", cpu)
        plays.append(seconds)
        seconds, odds = first_answer(["odds", game, line], "", cpu)
        counts.append(seconds)
        assert played["ok"] and odds["unresolved"] == "0"
    play, count = min(plays), min(counts)
    what = f"{name} in {game}, times `play`"
    print(f"{what:<40} {count / play:6.2f}   target at most {target}   {count:.2f} s, {play:.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*")
    parser.add_argument("--cpu", action="store_true")
    args = parser.parse_args()
    if unknown := set(args.rows) - ROWS.keys():
        parser.error(f"there is no row called {', '.join(sorted(unknown))}; the rows are {', '.join(ROWS)}")
    for name in args.rows or ROWS:
        measure(name, args.cpu)


if __name__ == "__main__":
    main()
