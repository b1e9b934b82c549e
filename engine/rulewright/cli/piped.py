"""A game played from standard input: one answer for each line, and nobody is asked."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.cli.common import echo, echo_json
from rulewright.game.game import Game, failed
from rulewright.game.values import as_json, written
from rulewright.lang.faults import Invalid


def play_piped(game: Game, lines: Iterable[str], in_json: bool) -> None:
    for line in map(str.strip, lines):
        if not line or line.startswith("#"):
            continue
        if line.startswith("?"):
            try:
                value = game.value(line[1:])
                echo_json({"ok": True, "value": as_json(value)}) if in_json else echo(written(value))
                continue
            except Invalid as fault:
                outcome = failed(fault)
        else:
            outcome = {"undo": game.undo, "redo": game.redo}.get(line.lower(), lambda line=line: game.play(line))()
        if in_json:
            echo_json(outcome.as_json())
        elif outcome.ok:
            echo("\n".join(message.text for message in outcome.messages) or "Done.")
        else:
            echo(f"{outcome.kind.capitalize()}: {outcome.error}")
