"""Defines the fuzz targets, apart from atheris, so that the tests can replay what the fuzzers found.

Each target takes any text. It may report mistakes and refuse lines, but anything that it raises is a bug.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from rulewright.checking.checker import check
from rulewright.diagnostics import Diagnostic, Report, UsageError
from rulewright.game.answers.chance import SeededChance
from rulewright.game.game import Game, new_game
from rulewright.lang.compiler import Compiler
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.script import TypedPassage
from rulewright.lang.types import CHARACTER, NUMBER
from rulewright.lsp.partial_loader import PartialLoader, entries_of
from rulewright.lsp.workspace import Workspace
from rulewright.packs import bundled
from rulewright.packs.loader import real_path
from rulewright.packs.nodes import Node
from rulewright.packs.reading import read_yaml, source_of
from rulewright.packs.setups import load_rules

ROOT = Path(__file__).resolve().parents[1]
HEADER = "pack: {id: fuzz, name: Fuzz, version: 1.0.0, requires: {energy: '>=1'}}\n"
_workspace = Workspace()


def _show(found: Diagnostic) -> None:
    assert 0 <= found.span.start <= found.span.end <= len(found.span.source.text) + 1, found
    assert found.help, found
    str(found).encode()
    found.as_json()


def yaml(text: str) -> None:
    report = Report()
    root = read_yaml(source_of("fuzz.yaml", text), report)
    assert root or report.errors
    for found in report:
        _show(found)
    for node in _scalars(root) if root else ():
        span = node.span_at(len(node.text) // 2, len(node.text))
        assert node.start <= span.start <= span.end <= node.end, span


def pack(text: str) -> None:
    """Runs all of `check` on a file that is never saved. The workspace spares reading the built-in packs again."""
    path = real_path("fuzz.yaml")
    _workspace.unsaved[path] = text
    try:
        for found in check([path], PartialLoader(_workspace, path, entries_of(_workspace.file(path)))):
            _show(found)
    except UsageError:
        assert not _workspace.file(path).section("pack")


def script(text: str) -> None:
    game, report = _rewound(_games()[0]), Report()
    compiler = Compiler(game.rules.names, report)
    compiled = compiler.script(
        "fuzz", [TypedPassage(text)], {"caster": CHARACTER, "target": CHARACTER, "extra": NUMBER}
    )
    for found in report:
        _show(found)
    try:
        if not report.errors:
            characters = game.run.world.roster("characters")
            compiled(game.run, characters[0], characters[-1], 1)
            game.run.finish()
        game.value(text)
    except (ScriptError, Invalid, Refused) as fault:
        str(fault)


def line(text: str) -> None:
    for game in map(_rewound, _games()):
        for each in text.split("\n")[:4]:
            before = dict(game.world.stored)
            outcome = game.play(each)
            assert outcome.ok or (outcome.error and game.world.stored == before), outcome
            outcome.as_json()


@cache
def _games() -> list[Game]:
    return [new_game(load_rules(name)) for name in sorted(bundled.games(), reverse=True)]


def _rewound(game: Game) -> Game:
    """Takes a game back to its start, which is far quicker than setting it up again."""
    game.run.world.journal.roll_back()
    while len(game.history) > 1:
        game.undo()
    game.run.begin(SeededChance(0, 1))
    return game


def _scalars(node: Node) -> Iterator[Node]:
    if not isinstance(node.value, dict | list):
        yield node
        return
    for child in node.mapping.values() or node.value:
        yield from _scalars(child)


def samples(target: str) -> Iterator[str]:
    """Yields real input to start from, out of the built-in packs and the examples."""
    for path in sorted([*ROOT.glob("content/**/*.yaml"), *ROOT.glob("examples/**/*.yaml")]):
        file = _workspace.file(path)
        for (section, id), node in entries_of(file).items():
            if target in ("yaml", "pack"):
                written = file.source.text[node.key_span.start + len(id) : node.end]
                yield f"{HEADER}{section}:\n  {id}_2{written}\n"
            elif target == "script":
                yield from (each.text for each in _scalars(node) if "(" in each.text)
            elif steps := node.get("steps"):
                yield "\n".join(step.text_of("do") for step in steps.items[:4])


TARGETS: dict[str, Callable[[str], None]] = {"yaml": yaml, "pack": pack, "script": script, "line": line}
