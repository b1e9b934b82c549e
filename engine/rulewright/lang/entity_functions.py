"""Built-in functions that make things in play, and steer fights."""

from __future__ import annotations

from rulewright.diagnostics import did_you_mean
from rulewright.lang.arguments import any_live, extras, named_entry
from rulewright.lang.functions import Arguments, function, pass_over, simple
from rulewright.lang.runtime import Env, Runtime
from rulewright.lang.scope import MISTAKE, VARIES, Code, Scope, constant
from rulewright.lang.syntax import Tree
from rulewright.lang.types import (
    CHARACTER,
    CHARACTERS,
    FLAG,
    NOTHING,
    TEXT,
    Form,
    Type,
    entry,
)


@function(
    "make(what, id=, …)",
    "Making things",
    "Puts a new entry of a live kind in play, with these stats. `what` is the kind's singular, or an entry to copy. "
    "An `id` in quotes gets a number while it is taken.",
)
def _make(scope: Scope, tree: Tree, given: Arguments) -> Code:
    what = given.pop("what")
    kind = scope.names.singulars.get(what.word) if what.form == "name" and what.word not in scope.locals else None
    model = constant(None, kind.type) if kind else scope.value(what, CHARACTER)
    kind = scope.names.singulars.get(model.type.name) if model.type.form == Form.ENTRY else None
    if kind is None or not kind.live:
        if model.type.form != Form.UNKNOWN:
            scope.error("wrong-type", what, f"{model.type} cannot be made in play", "only a kind with `live: true` can")
        return pass_over(scope, given.values())
    named = scope.want(given.pop("id"), TEXT) if "id" in given else MISTAKE
    # Nobody could answer a refusal by choosing another name, if the script itself fixes it.
    id, fixed = named.run, named.value is not VARIES
    stats = {name: field for name, field in kind.fields.items() if not field.derived}
    runs, copied = extras(scope, tree, given, stats, str(kind.type)), model.run
    return Code(
        lambda env: env[0].entities.make(kind, id(env), copied(env), {n: get(env) for n, get in runs}, fixed), kind.type
    )


@function("vanish(who)", "Making things", "Takes a character, or any other live entry, out of the game.")
def _vanish(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.want(given["who"], any_live(scope)).run
    return Code(lambda env: env[0].entities.vanish(who(env)), NOTHING)


@function(
    "hide_from_players(who)",
    "Making things",
    "Hides an NPC, or any other live entry, until a message to the table names it or the GM shows it.",
)
def _hide_from_players(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.want(given["who"], any_live(scope)).run
    return Code(lambda env: env[0].entities.hide(who(env)), NOTHING)


@function("uses(entry, name)", "Making things", "Whether any script of an entry mentions one of the names it is given.")
def _uses(scope: Scope, tree: Tree, given: Arguments) -> Code:
    code, word = scope.value(given["entry"]), given["name"].word
    if code.type.form != Form.ENTRY:
        return scope.convert(code, Type(Form.ENTRY, "entry"), given["entry"])
    get, kind = code.run, scope.names.singulars[code.type.name]
    offered = [name for signature in kind.scripts.values() for name in signature.given]
    if word not in offered:
        message = f"no script of {code.type} is given `{word}`"
        return scope.error("unknown-name", given["name"], message, did_you_mean(word, offered), word)

    def run(env: Env) -> bool:
        found = env[0].entry_of(kind, get(env))
        return found is not None and any(word in script.uses for script in found.scripts.values())

    return Code(run, FLAG)


@function(
    "play(action, …)", "Fights", "In a tactic: chooses this turn's line, with these answers. `none` leaves one open."
)
def _play(scope: Scope, tree: Tree, given: Arguments) -> Code:
    action = named_entry(scope, given.pop("action"), "actions")
    if action is None:
        return pass_over(scope, given.values())
    questions = {id: each.fields["answer"] for id, each in scope.names.entries("questions").items()} | action.params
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
