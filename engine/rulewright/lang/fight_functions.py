"""Built-in functions of fights and tactics."""

from __future__ import annotations

from rulewright.diagnostics import did_you_mean
from rulewright.lang.arguments import (
    Arguments,
    named_entry,
    skip_arguments,
)
from rulewright.lang.functions import function, simple
from rulewright.lang.runtime import Runtime
from rulewright.lang.scope import Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, CHARACTERS, NOTHING, TEXT, entry


@function(
    "play(action, …)", "Fights", "In a tactic: chooses this turn's line, with these answers. `none` leaves one open."
)
def _play(scope: Scope, tree: Tree, given: Arguments) -> Code:
    action = named_entry(scope, given.pop("action"), "actions")
    if action is None:
        return skip_arguments(scope, given.values())
    questions = scope.names.questions() | action.params
    runs = []
    for position, (name, value) in enumerate(given.items()):
        if name.isdigit() and position < len(action.params):
            name = list(action.params)[position]
        if name not in scope.names.answers:
            scope.error("unknown-name", value, f"nothing asks for `{name}`", did_you_mean(name, scope.names.answers))
        code = scope.want(value, questions[name].type.or_none) if name in questions else scope.value(value)
        runs.append((name, code.run))
    return Code(lambda env: env[0].tactics.choose(action, [(name, get(env)) for name, get in runs]), NOTHING)


simple(
    "allies(who)",
    "Fights",
    "The others standing on someone's side. Outside a fight, PCs are one side.",
    [CHARACTER],
    CHARACTERS,
    lambda run, who: run.fight.allies(who),
)
simple(
    "opponents(who)",
    "Fights",
    "Those standing on the other sides, in the encounter's order.",
    [CHARACTER],
    CHARACTERS,
    lambda run, who: run.fight.opponents(who),
)
simple(
    "side_of(who)",
    "Fights",
    "The name of someone's side in the fight, or `none`.",
    [CHARACTER],
    TEXT.or_none,
    lambda run, who: run.world.side_of(who),
)
simple(
    "set_order(characters)",
    "Fights",
    "Changes the turn order. Nobody gains or loses a turn this round.",
    [CHARACTERS],
    NOTHING,
    lambda run, order: run.fight.set_order(order),
)
simple(
    "start_fight(encounter, order?, party?, foes?)",
    "Fights",
    "Starts a fight; with no encounter, `party` against `foes`, or else PCs against the NPCs who are not hidden.",
    [entry("encounter"), CHARACTERS, CHARACTERS.or_none, CHARACTERS.or_none],
    NOTHING,
    lambda run, encounter, order, party, foes: run.fight.start_fight(encounter, order, party, foes),
)
simple(
    "end_fight(winner?)",
    "Fights",
    "Ends the fight, as a draw unless a side is named.",
    [TEXT.or_none],
    NOTHING,
    lambda run, winner: run.fight.end_fight(winner),
)
simple(
    "take_turn()",
    "Fights",
    "Plays the turn under way by that character's tactic.",
    [],
    NOTHING,
    lambda run: run.tactics.take_turn(),
)
simple(
    "extra_turn(who)",
    "Fights",
    "Gives someone in the fight one more turn, right after this one.",
    [CHARACTER],
    NOTHING,
    lambda run, who: run.fight.extra_turn(who),
)
simple("end_turn()", "Fights", "Ends the turn under way.", [], NOTHING, lambda run: run.fight.end_turn())


def _keep_turn(run: Runtime) -> None:
    run.attempt.keeps_turn = True


simple(
    "keep_turn()",
    "Fights",
    "The action under way does not use the turn, as if it were `free`.",
    [],
    NOTHING,
    _keep_turn,
)
