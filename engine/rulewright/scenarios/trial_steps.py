"""Writes what happened in a trial as the steps of a scenario, with what must be true after each."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from rulewright.diagnostics import UsageError
from rulewright.game.game import Game
from rulewright.lang.errors import Invalid
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry
from rulewright.saves.to_scenario import claim, step_of
from rulewright.scenarios.trial_setup import TrialSetup

Step = dict[str, Any]


def steps_of(trial: TrialSetup, game: Game, entry: Entry | None, refused: str = "") -> list[Step]:
    """Returns a step for each action of a trial's game, and a last one for a line that was then `refused`.

    A set-up line expects nothing unless it names the `entry`. Raises UsageError if a line cannot be written.
    """
    again = TrialSetup(trial.base, position=trial.position).game_under(game.rules, game.seed)
    steps: list[Step] = []
    for at, played in enumerate(game.history.last(len(game.history) - 1)):
        before, is_set_up = _worked_out_stats(again), at < len(trial.lines)
        if is_set_up and not (entry and entry.id in played.line.replace("=", " ").split()):
            steps.append({"do": played.line})
            again.play(played.line)
            continue
        step = step_of(game, again.world.copy(), played)
        again.play(step["do"])
        modified = {f"{played.actor}.{stat}" for stat in entry.modifiers} if entry else set()
        stats = [
            said
            for stat, said in _worked_out_stats(again).items()
            if stat in modified or before.get(stat, said) != said
        ]
        steps.append(step | {"expect": list(dict.fromkeys([*step["expect"], *stats]))})
    if refused:
        if (outcome := again.play(refused)).kind != "refused":
            raise UsageError("That refusal cannot be written as one line. Undo it, and keep what came before.")
        steps.append({"do": refused, "refused": str(outcome.error)})
    return steps


def _worked_out_stats(game: Game) -> dict[str, str]:
    """Returns a claim about each character's numbers and flags that a formula or a modifier gives."""
    stats = game.rules.names.kinds["characters"].fields.values()
    wanted = [each for each in stats if (each.derived or each.modified) and each.type.form in (Form.NUMBER, Form.FLAG)]
    claims = {}
    for who in game.world.roster("characters"):
        for stat in wanted:
            with suppress(Invalid):
                claims[f"{who}.{stat.id}"] = claim(f"{who}.{stat.id}", game.value(f"{who}.{stat.id}"), stat.type)
    return claims


def scenario_of(trial: TrialSetup, game: Game, options: dict[str, str], steps: list[Step]) -> dict[str, Any]:
    """Returns the keys of a scenario that starts where a trial does. `options` are those that its user changed."""
    values = game.rules.names.options
    options = trial.inherited.get("options", {}) | {id: values[id] for id in options if id in values}
    settings = {"mode": game.rules.mode, "options": options, "seed": game.seed}
    keys = trial.inherited | settings | trial.sections | {"steps": steps}
    return {key: value for key, value in keys.items() if value}
