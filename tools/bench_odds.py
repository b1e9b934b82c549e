"""Times exact odds and simulation against their peers, and prints each ratio beside its target.

Give the names of some parts to run only those: gunfight, energy, simulation, cores, memory, refusal.
icepool's side of `gunfight` is slow, and is run once. `cores` needs two idle cores.
"""

from __future__ import annotations

import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from fractions import Fraction
from pathlib import Path

from timed_commands import command, report

from rulewright.analysis.queries import Query
from rulewright.analysis.simulation import simulate
from rulewright.analysis.trials import Subject

GUNFIGHT = """
campaign: {name: Gunfight, packs: [unisystem], mode: d10, options: {damage: rolled}}
characters:
  ann: {strength: 5, constitution: 5, dexterity: 3, guns: 2, weapon: small_pistol}
  bob: {strength: 5, constitution: 5, dexterity: 3, guns: 2, weapon: small_pistol, npc: true}
encounters:
  duel:
    sides: {first: [ann], second: [bob]}
"""
# The same fight. The check is collapsed to one small die before the chain is solved, which favours icepool.
ICEPOOL_GUNFIGHT = """
import icepool
from icepool import Again, Die, d4, d10

more = Die([0, 0, 0, 0, 0, 1, 2, 3, 4, Again + 5], again_depth=10)
less = Die([Again - 5, -3, -2, -1, 0, 0, 0, 0, 0, 0], again_depth=10)
luck = d10.map({10: 10 + more, 1: Die([less - 5, -3, -2, -1, 1, 1, 1, 1, 1, 1])})
shot = (luck + 3 + 2 >= 9).if_else(2 * d4, 0).simplify()

def exchange(ann, bob, hers, his):
    bob = max(0, bob - hers)
    return (max(0, ann - his) if bob else ann), bob

def one_round(ann, bob):
    return icepool.map(exchange, ann, bob, shot, shot) if ann and bob else (ann, bob)

ends = Die([(50, 50)]).map(one_round, star=True, repeat="inf")
print(ends.marginals[1].probability(0))
"""
ENERGY_DUEL = """
campaign: {name: Duel, packs: [energy]}
characters:
  bram: {energy: 8}
  troll: {npc: true, energy: 7}
encounters:
  duel:
    sides: {party: [bram], foes: [troll]}
"""


def gunfight(folder: Path) -> None:
    started = time.perf_counter()
    printed = subprocess.run([sys.executable, "-c", ICEPOOL_GUNFIGHT], capture_output=True, check=True, text=True)
    theirs = time.perf_counter() - started
    ours = min(command("odds", folder / "gunfight.yaml", "--encounter", "duel") for _ in range(3))
    odds = json.loads(ours.output)
    wins = next(Fraction(each["probability"]) for each in odds["outcomes"] if each["value"] == "first")
    assert 0 <= Fraction(printed.stdout) - wins <= Fraction(odds["unresolved"]), "the two answers differ"
    detail = f"{ours.seconds:.2f} s, {theirs:.1f} s"
    report("gunfight in d10, times as fast as icepool", theirs / ours.seconds, "at least 10, goal 100", detail)


def energy(folder: Path) -> None:
    game = folder / "energy.yaml"
    play = min(command("play", game, "--mode", "d10", line="bram attack troll\n") for _ in range(3))
    odds = min(command("odds", game, "--encounter", "duel", "--mode", "d10") for _ in range(3))
    assert json.loads(play.output)["ok"] and json.loads(odds.output)["outcomes"]
    detail = f"{odds.seconds:.2f} s, {play.seconds:.2f} s"
    report("Energy duel in d10, times `play`", odds.seconds / play.seconds, "at most 4", detail)


def by_hand(runs: int) -> Counter[str]:
    counts, chance = Counter[str](), random.Random(0).random
    for _ in range(runs):
        hero, troll = 8, 7
        while hero > 0 and troll > 0:
            margin = 1 + int(chance() * hero) - troll
            if margin > 0:
                troll -= margin
            elif margin < 0:
                hero += margin
            else:
                hero, troll = hero - 1, troll - 1
        counts["party" if hero > 0 else "foes" if troll > 0 else "draw"] += 1
    return counts


def simulation(folder: Path) -> None:
    query = Query(str(folder / "energy.yaml"), Subject(encounter="duel"))
    game = query.game()
    for runs in (10_000, 100_000, 1_000_000):
        started = time.process_time()
        counts = by_hand(runs)
        theirs, started = time.process_time() - started, time.process_time()
        estimate = simulate(query, runs, game=game)
        ours = time.process_time() - started
        assert abs(dict(estimate.outcomes)["party"] - counts["party"]) < 2 * runs**0.5, "the two answers differ"
        report(f"{runs:,} Energy duels, times a plain loop", ours / theirs, "at most 50, goal 10", f"{ours:.2f} s")


def cores(folder: Path) -> None:
    fights = (
        ("Energy duels", folder / "energy.yaml", "duel", 5_000_000),
        ("card fights", "museum_job", "caught", 2_000),
    )
    for name, game, encounter, runs in fights:
        one, two = (command("simulate", game, "--encounter", encounter, "--runs", runs, "--jobs", n) for n in (1, 2))
        assert one.output == two.output, "the counts depend on --jobs"
        detail = f"{one.seconds:.1f} s, {two.seconds:.1f} s"
        report(f"{runs:,} {name}, two cores against one", one.seconds / two.seconds, "at least 1.7", detail)


def memory(folder: Path) -> None:
    fights = (("Energy duels", folder / "energy.yaml", "duel", 50_000), ("card fights", "museum_job", "caught", 500))
    for name, game, encounter, runs in fights:
        few, many = (
            command("simulate", game, "--encounter", encounter, "--runs", count, "--jobs", 1).megabytes
            for count in (runs, 10 * runs)
        )
        report(f"memory for ten times {runs:,} {name}", many / few, "about 1", f"{many:.0f} MB, {few:.0f} MB")


def refusal(folder: Path) -> None:
    used = command("odds", "museum_job", "--encounter", "caught")
    assert used.status == 2, "it was not refused"
    report("seconds to refuse a fight with cards", used.seconds, "at most 10, in 1 GB", f"{used.megabytes:.0f} MB")


def main() -> None:
    parts = {part.__name__: part for part in (gunfight, energy, simulation, cores, memory, refusal)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "gunfight.yaml").write_text(GUNFIGHT, encoding="utf-8")
        (folder / "energy.yaml").write_text(ENERGY_DUEL, encoding="utf-8")
        for part in sys.argv[1:] or parts:
            parts[part](folder)


if __name__ == "__main__":
    main()
