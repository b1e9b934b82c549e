"""Fuzzes the YAML reader, all of `check` behind it, the script compiler or the line parser.

    pip install atheris
    python tools/fuzz.py yaml|pack|script|line [SECONDS OF CPU]

It goes on past a failure, and prints one input for each place that raised. Keep those in
tests/integrations/test_fuzz_targets.py. An input that takes over thirty seconds stops the run.
"""

from __future__ import annotations

import argparse
import os
import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rulewright"]):
    import fuzz_targets

_PIECE = re.compile(r"\w+|\s+|.", re.DOTALL)
_ODD = [
    *"[]{}:,#'\"\\&*!|>-=.()\t\n\0\x85\xa0²٣😀\u2028\ufeff",
    "[]",
    "{}",
    "none",
    "null",
    "true",
    "-1",
    "0",
    "1.5",
    "9" * 15,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=fuzz_targets.TARGETS)
    parser.add_argument("seconds", type=int, nargs="?", default=120)
    asked = parser.parse_args()
    samples = list(fuzz_targets.samples(asked.target))
    words = sorted({word for sample in samples for word in re.findall(r"\w+", sample)})
    corpus = tempfile.TemporaryDirectory()
    for number, sample in enumerate(random.sample(samples, min(len(samples), 300))):
        Path(corpus.name, str(number)).write_text(sample, encoding="utf-8")
    failures: set[tuple[str, int | None]] = set()
    runs, end = 0, time.process_time() + asked.seconds

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        """Mutates an input, mostly by whole words, since changed bytes seldom get past a parser."""
        rng, pieces = random.Random(seed), _PIECE.findall(data.decode(errors="replace")) or [""]
        if rng.random() < 0.2:
            return bytes(atheris.Mutate(data, most))
        places = [at for at, piece in enumerate(pieces) if not piece.isspace()] or [0]
        at = rng.choice(places)
        pieces[at] = rng.choice(
            [rng.choice(words), rng.choice(pieces), rng.choice(_ODD), pieces[at] + rng.choice(_ODD), ""]
        )
        return "".join(pieces).encode()[:most]

    def try_one(data: bytes) -> None:
        nonlocal runs
        runs, text = runs + 1, data.decode(errors="replace")
        try:
            fuzz_targets.TARGETS[asked.target](text)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (frame.filename, frame.lineno) not in failures:
                failures.add((frame.filename, frame.lineno))
                print(f"{text!r}\n{traceback.format_exc(-3)}", flush=True)
        if time.process_time() > end:
            print(f"{runs:,} inputs, {len(failures)} places that raised.", flush=True)
            corpus.cleanup()
            # libFuzzer never returns, and takes any other exit for a crash.
            os._exit(bool(failures))

    flags = ["-timeout=30", "-max_len=4000", "-verbosity=0", f"-artifact_prefix={tempfile.gettempdir()}/"]
    atheris.Setup([sys.argv[0], corpus.name, *flags], try_one, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
