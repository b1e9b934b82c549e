"""Built-in functions that reach the game: messages, questions, events, conditions, time and fights."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NoReturn

from rulewright.diagnostics import did_you_mean
from rulewright.lang import naming
from rulewright.lang.faults import Refused
from rulewright.lang.functions import Arguments, function, match, name_of, pass_over, simple, typed
from rulewright.lang.scope import MISTAKE, VARIES, Code, Scope, constant
from rulewright.lang.script import Closure, Env
from rulewright.lang.syntax import Tree
from rulewright.lang.types import (
    ACTIVE,
    CHARACTER,
    CONDITION,
    DURATION,
    FLAG,
    NOTHING,
    NUMBER,
    TEXT,
    Type,
    entry,
    list_of,
)
from rulewright.lang.vocabulary import Entry, Field

CHARACTERS = list_of(CHARACTER)


def _named(scope: Scope, tree: Tree, section: str) -> Entry | None:
    """An argument that must be the id of an entry, because the rest of the call depends on which."""
    kind = scope.names.kinds[section]
    if tree.form in ("name", "field") and tree.word in kind.entries:
        return kind.entries[tree.word]
    message = f"there is no {kind.singular} called `{scope.words(tree)}`"
    help = did_you_mean(tree.word, kind.entries, f"declare it under `{section}`")
    if (section, tree.form) == ("questions", "text"):
        message, help = (
            "`ask` takes the id of a question",
            "declare one under `questions`; these words can be its `prompt`",
        )
    scope.error("unknown-name", tree, message, help, tree.word)
    return None


def _anyone(scope: Scope) -> Type:
    return Type("either", members=tuple(kind.type for kind in scope.names.kinds.values() if kind.live))


def _extras(scope: Scope, tree: Tree, given: Arguments, fields: dict[str, Field], what: str) -> list[tuple[str, Any]]:
    """Compiles further `field=value` arguments."""
    for argument in tree.parts[1:]:
        if argument.form == "named" and argument.word in given and argument.word not in fields:
            help = did_you_mean(argument.word, fields, "declare the field first")
            scope.error("unknown-field", name_of(argument), f"{what} has no `{argument.word}` to set", help)
    for name, argument in given.items():
        if name.isdigit():
            scope.error("wrong-arguments", argument, "this value needs a name", "write `field=value`")
    pass_over(scope, [value for name, value in given.items() if name not in fields])
    return typed(
        scope, {name: given[name] for name in given if name in fields}, {f.id: f.type for f in fields.values()}
    )


def _refuse(run: Any, reason: str) -> NoReturn:
    raise Refused(reason)


simple("refuse(reason)", "Messages", "Refuses the line: nothing of it happens.", [TEXT], NOTHING, _refuse)
simple(
    "warn(text)", "Messages", "In a `check` script, a warning.", [TEXT], NOTHING, lambda run, t: run.warnings.append(t)
)
simple(
    "reveal()", "Messages", "Shows everyone the secret answers so far.", [], NOTHING, lambda run: run.questions.reveal()
)


@function("require(test, reason)", "Messages", "Refuses the line unless the test is true.")
def _require(scope: Scope, tree: Tree, given: Arguments) -> Code:
    test, reason = scope.want(given["test"], FLAG).run, scope.want(given["reason"], TEXT).run
    return Code(lambda env: None if test(env) else _refuse(env[0], reason(env)), NOTHING)


@function("say(text)", "Messages", "Tells everyone.")
def _say(scope: Scope, tree: Tree, given: Arguments) -> Code:
    text = scope.want(given["text"], TEXT).run
    return Code(lambda env: env[0].say(text, env, None), NOTHING)


@function("tell(who, text)", "Messages", "Tells one character, `gm`, or a list of them, and nobody else.")
def _tell(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.value(given["who"], CHARACTERS)
    many = who.type.form == "list"
    get = scope.convert(who, CHARACTERS if many else CHARACTER, given["who"]).run
    text = scope.want(given["text"], TEXT).run
    return Code(lambda env: env[0].say(text, env, (get(env) or ()) if many else (get(env),)), NOTHING)


@function(
    "ask(who, question, min=, max=, one_of=, default=, prompt=, typed_only=)",
    "Questions",
    "Asks a character or `gm` one of the `questions`, and gives the answer. The rest replace the question's own.",
)
def _ask(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, found = scope.want(given.pop("who"), CHARACTER).run, _named(scope, given.pop("question"), "questions")
    if found is None:
        return pass_over(scope, given.values())
    question = found.fields["answer"]
    type = question.type
    listed = type if type.form == "list" else list_of(type)
    types = {
        "min": NUMBER,
        "max": NUMBER,
        "one_of": listed,
        "default": type.or_none,
        "prompt": TEXT,
        "typed_only": FLAG,
    }
    runs = typed(scope, given, types)

    def run(env: Env) -> Any:
        asked = who(env)
        return env[0].questions.ask(asked, question, (asked,), {name: get(env) for name, get in runs})

    return Code(run, type.or_none if "default" in given else type)


@function(
    "ask_params(who, entry)",
    "Questions",
    "Asks an entry's `params` now. Otherwise they are asked as its script runs, of the first character that is given.",
)
def _ask_params(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, code = scope.want(given["who"], CHARACTER).run, scope.value(given["entry"])
    if code.type.form != "entry":
        return scope.convert(code, Type("entry", "entry"), given["entry"])
    get, entries = code.run, scope.names.singulars[code.type.name].entries

    def run(env: Env) -> None:
        if found := entries.get(get(env)):
            env[0].questions.ask_params(found, who(env))

    return Code(run, NOTHING)


@function("draw(pile)", "Dice", "Takes an item at random out of a stat that is a pile, as in `draw(who.deck)`.")
def _draw(scope: Scope, tree: Tree, given: Arguments) -> Code:
    pile = given["pile"]
    owner = naming.owner_of(scope, pile) if pile.form == "field" else None
    field = owner and naming.find_field(scope, pile, owner)
    if owner and field and owner.type.form == "entry" and field.type.name == "pile" and not field.derived:
        get = owner.run
        if scope.names.singulars[owner.type.name].live:
            return Code(lambda env: env[0].draw(get(env), field), field.type.item)
    if field or not owner:
        scope.error("wrong-type", pile, "`draw` needs a stat of type `pile of …`", "for any other list, use `pick`")
    return MISTAKE


def record(scope: Scope, tree: Tree, id: str, arguments: Collection[Tree]) -> Code:
    """Makes a record or an event from its fields, given in order or by name."""
    fields, type = scope.names.records[id], Type("record", id)
    given = match(scope, tree, [name + "?" for name in fields], arguments)
    if given is None:
        return Code(MISTAKE.run, type)
    runs = typed(scope, given, {name: field.type for name, field in fields.items()})
    blank = {name: field.type.empty for name, field in fields.items()}
    defaults = [field for name, field in fields.items() if name not in given and "default" in field.spec]

    def run(env: Env) -> dict[str, Any]:
        made = blank.copy()
        for field in defaults:
            made[field.id] = env[0].default(field)
        for name, get in runs:
            made[name] = get(env)
        return made

    return Code(run, type)


@function(
    "announce(event, …)",
    "Events",
    "Runs the triggers of an event with these fields, and gives the event as they left it. See its `cancelled`.",
)
def _announce(scope: Scope, tree: Tree, given: Arguments) -> Code:
    event = _named(scope, given["event"], "events")
    if event is None:
        return pass_over(scope, tree.parts[2:])
    scope.names.announced.add(event.id)
    made = record(scope, tree, event.id, tree.parts[2:])
    get = made.run
    return Code(lambda env: env[0].events.announce(event, get(env)), made.type)


@function("cancel()", "Events", "In a trigger: the event does not happen, and no later trigger runs. Payments stand.")
def _cancel(scope: Scope, tree: Tree, given: Arguments) -> Code:
    event = scope.given.get("event")
    if event is None or event.type.form not in ("record", "unknown"):
        return scope.error("misplaced", tree, "`cancel()` belongs in a trigger", "to refuse a line, use `refuse(…)`")
    slot = event.slot
    scope.names.cancels.append((event.type.name, scope.span(tree)))
    return Code(lambda env: env[slot].update(cancelled=True), NOTHING)


def _condition(scope: Scope, tree: Tree) -> tuple[Closure, Entry | None]:
    code = scope.want(tree, CONDITION)
    return code.run, None if code.value is VARIES else scope.names.entries("conditions").get(code.value)


@function("has(who, condition)", "Conditions", "Whether someone has a condition.")
def _has(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who, which = scope.want(given["who"], _anyone(scope)).run, _condition(scope, given["condition"])[0]
    return Code(lambda env: bool(env[0].conditions.on(who(env), which(env))), FLAG)


@function("active(who, condition?)", "Conditions", "The list of someone's active conditions, or of one sort of them.")
def _active(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.want(given["who"], _anyone(scope)).run
    if "condition" not in given:
        return Code(lambda env: env[0].conditions.all_on(who(env)), list_of(ACTIVE))
    which, known = _condition(scope, given["condition"])
    return Code(
        lambda env: env[0].conditions.on(who(env), which(env)), list_of(Type("active", known.id if known else ""))
    )


@function(
    "give(who, condition, until=, source=, …)",
    "Conditions",
    "Gives a condition, with these fields, and gives back the active condition. `source` is the actor if left out. "
    "`until` is an event, an active condition or a duration, or a list of them: the first to come ends it.",
)
def _give(scope: Scope, tree: Tree, given: Arguments) -> Code:
    mistakes = len(scope.report)
    which, known = _condition(scope, given.pop("condition"))
    if len(scope.report) > mistakes:
        return pass_over(scope, given.values())
    fields = known.fields if known else scope.names.records["active"]
    who = scope.want(given.pop("who"), fields["bearer"].type if known else _anyone(scope)).run
    until = given.pop("until", None)
    ends = [_end(scope, each) for each in (() if until is None else until.parts if until.form == "items" else [until])]
    settable = {id: field for id, field in fields.items() if id not in ("bearer", "condition")}
    runs = _extras(scope, tree, given, settable, f"`{known.id}`" if known else "a condition")

    def run(env: Env) -> Any:
        return env[0].conditions.give(
            who(env), which(env), tuple([end(env) for end in ends]), {name: get(env) for name, get in runs}
        )

    return Code(run, Type("active", known.id if known else ""))


def _end(scope: Scope, tree: Tree) -> Closure:
    code = scope.value(tree, entry("event"))
    get = code.run
    if code.type == entry("event"):
        scope.names.awaited.update(scope.names.entries("events") if code.value is VARIES else [code.value])
        return lambda env: ("event", get(env), 0)
    if code.type.form == "active":
        return lambda env: ("with", get(env), 0)
    if code.type.form not in ("duration", "unknown"):
        help = "write an event such as `new_scene`, an active condition, or `rounds(3)`, `minutes(10)`, `turn_end(who)`"
        scope.error("wrong-type", tree, f"`{scope.words(tree)}` is {code.type}, which is no moment in time", help)
    return get


@function(
    "remove(who, condition?)", "Conditions", "Ends a condition on someone. Given one active condition, ends that."
)
def _remove(scope: Scope, tree: Tree, given: Arguments) -> Code:
    if "condition" not in given:
        active = scope.want(given["who"], ACTIVE).run
        return Code(lambda env: env[0].conditions.end([active(env)]), NOTHING)
    who, which = scope.want(given["who"], _anyone(scope)).run, _condition(scope, given["condition"])[0]
    return Code(lambda env: env[0].conditions.end(env[0].conditions.on(who(env), which(env))), NOTHING)


simple("minutes(count)", "Time", "A duration on the clock.", [NUMBER], DURATION, lambda run, n: ("minutes", "", n))
simple(
    "rounds(count)",
    "Time",
    "A duration: the rest of this round, and so many whole rounds more.",
    [NUMBER],
    DURATION,
    lambda run, n: ("rounds", "", n),
)
simple(
    "turn_start(who, turns?)",
    "Time",
    "A duration: until someone's next turn starts, or the one so many turns on.",
    [CHARACTER, NUMBER],
    DURATION,
    lambda run, who, n: ("turn_start", who, 1 if n is None else n),
)
simple(
    "turn_end(who, turns?)",
    "Time",
    "A duration: until someone's next turn ends, or the one so many turns on. A turn under way does not count.",
    [CHARACTER, NUMBER],
    DURATION,
    lambda run, who, n: ("turn_end", who, 1 if n is None else n),
)
simple("pass_time(minutes)", "Time", "Moves the clock on.", [NUMBER], NOTHING, lambda run, n: run.clocks.pass_time(n))


@function(
    "make(what, id=, …)",
    "Making things",
    "Puts a new entry of a live kind in play, with these stats. `what` is the kind's singular, or an entry to copy.",
)
def _make(scope: Scope, tree: Tree, given: Arguments) -> Code:
    what = given.pop("what")
    kind = scope.names.singulars.get(what.word) if what.form == "name" and what.word not in scope.locals else None
    model = constant(None, kind.type) if kind else scope.value(what, CHARACTER)
    kind = scope.names.singulars.get(model.type.name) if model.type.form == "entry" else None
    if kind is None or not kind.live:
        if model.type.form != "unknown":
            scope.error("wrong-type", what, f"{model.type} cannot be made in play", "only a kind with `live: true` can")
        return pass_over(scope, given.values())
    id = scope.want(given.pop("id"), TEXT).run if "id" in given else MISTAKE.run
    stats = {name: field for name, field in kind.fields.items() if not field.derived}
    runs, copied = _extras(scope, tree, given, stats, str(kind.type)), model.run
    return Code(lambda env: env[0].cast.make(kind, id(env), copied(env), {n: get(env) for n, get in runs}), kind.type)


@function("vanish(who)", "Making things", "Takes a character, or any other live entry, out of the game.")
def _vanish(scope: Scope, tree: Tree, given: Arguments) -> Code:
    who = scope.want(given["who"], _anyone(scope)).run
    return Code(lambda env: env[0].cast.vanish(who(env)), NOTHING)


@function("uses(entry, name)", "Making things", "Whether any script of an entry mentions one of the names it is given.")
def _uses(scope: Scope, tree: Tree, given: Arguments) -> Code:
    code, word = scope.value(given["entry"]), given["name"].word
    if code.type.form != "entry":
        return scope.convert(code, Type("entry", "entry"), given["entry"])
    get, kind = code.run, scope.names.singulars[code.type.name]
    offered = [name for signature in kind.scripts.values() for name in signature.given]
    if word not in offered:
        message = f"no script of {code.type} is given `{word}`"
        return scope.error("unknown-name", given["name"], message, did_you_mean(word, offered), word)
    entries = kind.entries
    return Code(
        lambda env: get(env) in entries and any(word in s.uses for s in entries[get(env)].scripts.values()), FLAG
    )


@function(
    "play(action, …)", "Fights", "In a tactic: chooses this turn's line, with these answers. `none` leaves one open."
)
def _play(scope: Scope, tree: Tree, given: Arguments) -> Code:
    action = _named(scope, given.pop("action"), "actions")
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
    return Code(lambda env: env[0].fight.choose(action, [(name, get(env)) for name, get in runs]), NOTHING)


def _fight(usage: str, text: str, takes: list[Type], gives: Type) -> None:
    method = usage.partition("(")[0]
    simple(usage, "Fights", text, takes, gives, lambda run, *values: getattr(run.fight, method)(*values))


_fight(
    "allies(who)", "The others standing on someone's side. Outside a fight, PCs are one side.", [CHARACTER], CHARACTERS
)
_fight("opponents(who)", "Those standing on the other sides, in the encounter's order.", [CHARACTER], CHARACTERS)
_fight("side_of(who)", "The name of someone's side in the fight, or `none`.", [CHARACTER], TEXT.or_none)
_fight(
    "set_order(characters)", "Changes the turn order. Nobody gains or loses a turn this round.", [CHARACTERS], NOTHING
)
_fight(
    "start_fight(encounter, order?)",
    "Starts a fight; with no encounter, PCs against NPCs.",
    [entry("encounter"), CHARACTERS],
    NOTHING,
)
_fight("end_fight(winner?)", "Ends the fight, as a draw unless a side is named.", [TEXT.or_none], NOTHING)
_fight("take_turn()", "Plays the turn under way by that character's tactic.", [], NOTHING)
_fight("extra_turn(who)", "Gives someone in the fight one more turn, right after this one.", [CHARACTER], NOTHING)
_fight("end_turn()", "Ends the turn under way.", [], NOTHING)
