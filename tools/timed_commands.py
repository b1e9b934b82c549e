"""Runs `rulewright` as a whole process for the benchmarks, and prints their figures."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from typing import NamedTuple


class Measurement(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    output: str


def command(*args: object, line: str = "") -> Measurement:
    """Runs one `rulewright` process, and measures the time to its first line of JSON, and its peak memory."""
    started = time.perf_counter()
    call = [sys.executable, "-m", "rulewright", *map(str, args), "--format", "json"]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdin and process.stdout
        process.stdin.write(line.encode())
        process.stdin.flush()
        output = process.stdout.readline().decode()
        answered = time.perf_counter()
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measurement(answered - started, megabytes, os.waitstatus_to_exitcode(status), output)


def report(what: str, figure: float, target: str, detail: str) -> None:
    print(f"{what:<52} {figure:8.2f}   target {target:<22} {detail}", flush=True)
