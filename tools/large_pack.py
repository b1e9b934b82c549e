"""Writes a very large pack, for benchmarks: `python tools/large_pack.py FOLDER [SPELLS [FILES]]`.

Each script is drawn at random from a small grammar, so that scripts differ in structure and not only in their numbers.
"""

from __future__ import annotations

import sys
from pathlib import Path
from random import Random

HEADER = 'pack:\n  id: large\n  name: A Large Pack\n  version: 1.0.0\n  requires:\n    energy: ">=1"\n'
TAGS = ["fire", "cold", "mind", "force", "light", "shadow", "poison", "thunder"]
WORDS = ["ash", "bolt", "cinder", "dusk", "ember", "frost", "gale", "hex", "ivy", "jolt", "kelp", "lance", "moth"]


def _number(rng: Random, depth: int = 0) -> str:
    form = rng.randrange(8 if depth < 2 else 5)
    if form < 5:
        dice = f"{rng.randint(1, 3)}d{rng.choice([4, 6, 8])}"
        return [str(rng.randint(1, 9)), dice, "extra", "target.energy", "caster.energy"][form]
    one, other = _number(rng, depth + 1), _number(rng, depth + 1)
    return [f"{one} + {other}", f"min({one}, {other})", f"max({one}, {other})"][form - 5]


def _test(rng: Random) -> str:
    compared = f"target.energy {rng.choice(['<', '>', '<=', '>=', '=='])} {_number(rng, 1)}"
    return rng.choice([compared, compared, f"{compared} and not target.npc", f"has(target, fled) or {compared}"])


def _statement(rng: Random, depth: int = 0) -> list[str]:
    form = rng.randrange(7 if depth == 0 else 4)
    if form < 4:
        said = f'say("{{target}} feels the {rng.choice(WORDS)}.")'
        return [[f"damage(target, {_number(rng)})", f"heal(caster, {_number(rng)})", said, "power += 1"][form]]
    body = [f"  {line}" for line in _statement(rng, depth + 1)]
    if form == 4:
        return [f"if {_test(rng)} then", *body, "end"]
    if form == 5:
        return [f"if {_test(rng)} then", *body, "else", *(f"  {line}" for line in _statement(rng, depth + 1)), "end"]
    return ["for other in characters where it.npc do", f"  damage(other, {_number(rng, 1)})", "end"]


def _spell(rng: Random, number: int) -> str:
    first, second = rng.sample(WORDS, 2)
    middle = [line for _ in range(rng.randint(1, 2)) for line in _statement(rng)]
    script = [f"let power = {_number(rng)}", *middle, f"{rng.choice(['damage', 'heal'])}(target, power)"]
    lines = [
        f"  {first}_{second}_{number}:",
        f"    name: {first.title()} {second.title()} {number}",
        f"    cost: {rng.randint(1, 9)}",
        f"    tags: [{', '.join(rng.sample(TAGS, rng.randint(1, 2)))}]",
        f"    text: The {first} answers the {second}, and someone whom you can see knows it.",
        "    params:",
        "      target: character",
        "    effect: |",
        *(f"      {line}" for line in script),
    ]
    return "\n".join(lines) + "\n"


def write_pack(folder: Path, spells: int = 10_000, files: int = 100) -> list[Path]:
    """Writes `pack.yaml` and the files of spells, the same ones each time. Gives the files of spells."""
    rng = Random(1)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.yaml").write_text(HEADER, encoding="utf-8")
    paths = [folder / f"spells_{at:03}.yaml" for at in range(files)]
    for at, path in enumerate(paths):
        entries = (_spell(rng, number) for number in range(at, spells, files))
        path.write_text("spells:\n" + "\n".join(entries), encoding="utf-8")
    return paths


if __name__ == "__main__":
    write_pack(Path(sys.argv[1]), *map(int, sys.argv[2:]))
