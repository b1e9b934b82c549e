"""Times the first answer of `play`, and a compiled expression, each beside a peer in the same run."""

from __future__ import annotations

import compileall
import subprocess
import sys
import time
import timeit
from functools import partial
from pathlib import Path
from statistics import median

from simpleeval import SimpleEval
from timed_commands import command

import rulewright
from rulewright.diagnostics import Report
from rulewright.game.game import new_game
from rulewright.lang.compiler import Compiler
from rulewright.lang.script import TypedPassage
from rulewright.lang.types import NUMBER
from rulewright.packs.setups import load_rules

EXPRESSIONS = [
    "a + b * 2 - c",
    "max(1, a - b) + min(c, 3)",
    "a >= b and c < 10 or a + 1 == b",
    "(a + b) * (c - 1) - abs(b - a) + 4 * (a + c) > 20",
]


def first_answer() -> float:
    played = command("play", line="bram test difficulty=6 bid=6\n")
    assert '"ok": true' in played.output, played.output
    return played.seconds


def bare_imports() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import yaml, jsonschema, lark"], check=True)
    return time.perf_counter() - start


def start_up() -> None:
    # An installed wheel comes with its bytecode, as the peer's libraries do.
    compileall.compile_dir(Path(rulewright.__file__).parent, quiet=1)
    ours, peer = map(median, zip(*[(first_answer(), bare_imports()) for _ in range(15)], strict=True))
    print(f"first answer: {ours * 1000:.0f} ms, imports: {peer * 1000:.0f} ms, ratio {ours / peer:.2f} (at most 3)")


def expressions() -> None:
    run, names = new_game(load_rules("core")).run, {"a": 7, "b": 4, "c": 5}
    peer = SimpleEval(names=names, functions={"max": max, "min": min, "abs": abs})
    for text in EXPRESSIONS:
        script = Compiler(run.names, Report()).expression("benchmark", TypedPassage(text), dict.fromkeys(names, NUMBER))
        # Both are given their names once. `called` adds what entering a script costs: slots, budget and depth.
        ours, theirs = partial(script.body, [run, *names.values()]), partial(peer.eval, text, peer.parse(text))
        called = partial(script, run, *names.values())
        run.steps = 10**9
        assert ours() == called() == theirs()
        mine, whole, other = (min(timeit.repeat(each, number=20_000, repeat=9)) for each in (ours, called, theirs))
        print(f"{text}: {other / mine:.1f} times simpleeval's speed (at least 5); as a script, {other / whole:.1f}")


if __name__ == "__main__":
    start_up()
    expressions()
