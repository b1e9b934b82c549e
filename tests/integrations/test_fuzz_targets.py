"""Keeps the fuzzers' targets working, on real input and on what the fuzzers found."""

import importlib.util
import random

import pytest

from support import ROOT

spec = importlib.util.spec_from_file_location("fuzzing", ROOT / "tools" / "fuzzing.py")
fuzzing = importlib.util.module_from_spec(spec)
spec.loader.exec_module(fuzzing)


@pytest.mark.parametrize("target", fuzzing.TARGETS)
def test_real_input_cut_short_is_never_a_crash(target):
    rng = random.Random(1)
    for sample in rng.sample(list(fuzzing.samples(target)), 8):
        fuzzing.TARGETS[target](sample)
        fuzzing.TARGETS[target](sample[: rng.randrange(len(sample) + 1)])
