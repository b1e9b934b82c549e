"""Keeps the fuzzers' targets working, on real input and on what the fuzzers found."""

import importlib.util
import random

import pytest

from support import ROOT

spec = importlib.util.spec_from_file_location("fuzz_targets", ROOT / "tools" / "fuzz_targets.py")
fuzz_targets = importlib.util.module_from_spec(spec)
spec.loader.exec_module(fuzz_targets)


@pytest.mark.parametrize("target", fuzz_targets.TARGETS)
def test_real_input_cut_short_is_never_a_crash(target):
    rng = random.Random(1)
    for sample in rng.sample(list(fuzz_targets.samples(target)), 8):
        fuzz_targets.TARGETS[target](sample)
        fuzz_targets.TARGETS[target](sample[: rng.randrange(len(sample) + 1)])
