"""Times `rulewright check` on a very large pack against check-jsonschema, which checks shapes only.

`python tools/bench_check.py [PEER]`, where PEER is a second check-jsonschema, from an environment that also has
ruamel.yaml.clib. Each figure is the best of three runs of a whole process.

`python tools/bench_check.py links` times only the linking of a bundled game, for the first time in a process and again.
"""

from __future__ import annotations

import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from large_pack import write_pack

from rulewright.packs.fields import kind_schema
from rulewright.packs.schema_validation import file_schema
from rulewright.packs.setups import load_rules

BIN = Path(sys.executable).parent
RUNS = 3


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def once(command: list[str | Path]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} found fault with the pack")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def write_schema(path: Path) -> None:
    """Writes the schema that `check` holds the files to, for the peer to use."""
    spells = {"type": "object", "additionalProperties": kind_schema(load_rules("energy").names.kinds["spells"])}
    schema = file_schema()
    path.write_text(json.dumps(schema | {"properties": schema["properties"] | {"spells": spells}}), encoding="utf-8")


def time_links() -> None:
    gc.disable()
    costs = []
    for _ in range(10):
        start = time.process_time()
        load_rules("rickety_bridge")
        costs.append(1000 * (time.process_time() - start))
    print(f"first link {costs[0]:.0f} ms of CPU, second {costs[1]:.0f} ms, each later one {min(costs[2:]):.0f} ms")


def main() -> None:
    if sys.argv[1:] == ["links"]:
        time_links()
        return
    with tempfile.TemporaryDirectory() as scratch:
        large, small, schema = Path(scratch, "large"), Path(scratch, "small"), Path(scratch, "schema.json")
        files = [*write_pack(large, 10_000, 100), large / "pack.yaml"]
        write_pack(small, 1_000, 10)
        write_schema(schema)
        paths = [BIN / "check-jsonschema", *map(Path, sys.argv[1:])]
        peers = dict(zip(("check-jsonschema", "with its C parser"), paths, strict=False))
        commands: dict[str, list[str | Path]] = {
            "check, 10,000 spells": [BIN / "rulewright", "check", "--strict", large],
            "check, 1,000 spells": [BIN / "rulewright", "check", "--strict", small],
            **{name: [peer, "--schemafile", schema, *files] for name, peer in peers.items()},
        }
        rounds = [{name: once(command) for name, command in commands.items()} for _ in range(RUNS)]
    costs = {name: min(each[name] for each in rounds) for name in commands}
    for name, cost in costs.items():
        print(f"{name:<22}{cost.wall:6.2f} s, {cost.cpu:6.2f} s of CPU, {cost.megabytes:4.0f} MB")
    ours, tenth, peer, *fast = costs.values()
    print(f"check / check-jsonschema: {ours.wall / peer.wall:.2f} (target 0.75, goal 0.25)")
    for each in fast:
        print(f"check / the same with its C parser: {ours.wall / each.wall:.2f}")
    print(f"10,000 / 1,000 spells, time: {ours.wall / tenth.wall:.1f} (target 12)")
    print(f"10,000 / 1,000 spells, memory: {ours.megabytes / tenth.megabytes:.1f} (target 12)")


if __name__ == "__main__":
    main()
