"""Compiles statements. Each closure gives None to go on, or a 1-tuple to leave the script with that value."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from rulewright.diagnostics import nearest
from rulewright.lang import limits, name_resolution
from rulewright.lang.deferred_locals import store_deferred
from rulewright.lang.dice_formulas import DiceCode, combine_numbers, may_explode
from rulewright.lang.list_functions import compile_list
from rulewright.lang.operators import TOO_LARGE, add_or_subtract
from rulewright.lang.runtime import Closure, Env, RollingBlock, Statement
from rulewright.lang.scope import MISTAKE, VARIES, Code, Local, Scope
from rulewright.lang.script import out_of_steps
from rulewright.lang.syntax import Tree
from rulewright.lang.types import CHARACTER, FLAG, NONE, NOTHING, NUMBER, UNKNOWN, Form, Type, common, list_of

_STOP = (None,)


def _nothing(env: Env) -> None:
    return None


def block(scope: Scope, tree: Tree, ruled_out: bool = False) -> Closure:
    run, reached = _block(scope, tree, ruled_out), scope.names.reached
    if reached is None or not tree.parts:
        return run
    span = scope.span(tree.parts[0])
    reached.setdefault(span, False)

    def counted(env: Env) -> Any:
        reached[span] = True
        return run(env)

    return counted


def _block(scope: Scope, tree: Tree, ruled_out: bool) -> Closure:
    is_outermost = scope.node.tree.form == "passage" and len(tree.parts) > 1
    steps, outermost, given = [], [], scope.slots
    # The slots of the locals that each statement reads, and how many statements hold a roll or a procedure's call.
    reads, rolling = [], 0
    with scope.inner(ruled_out):
        for statement in tree.parts:
            chances, first_read = scope.rolls + scope.calls, len(scope.reads)
            steps.append(scope.recorded(statement, None, _statement).run)
            reads.append(scope.reads[first_read:])
            rolling += scope.rolls + scope.calls > chances
            if is_outermost:
                outermost.append(Statement(steps[-1], scope.passage.text, statement.end, dict(scope.locals)))
    for statement, following in zip(tree.parts, tree.parts[1:], strict=False):
        if always_leaves(statement):
            help = "remove it, or move it above the line that ends the script"
            scope.report.warn("unreachable", scope.span(following), "this can never run", help)
            break
    if len(steps) < 2:
        return steps[0] if steps else _nothing
    # A long block inside a loop is long work, though it calls nothing.
    cost = (tree.end - tree.start) >> 7

    def run(env: Env) -> Any:
        game = env[0]
        game.steps -= cost
        if outermost and game.counter and len(game.stack) == 1:
            return game.counter.block(outermost, env, given)
        for step in steps:
            if left := step(env):
                return left
        return None

    if rolling < 2:
        return run
    # The exact odds can merge paths between these statements.
    rolled = RollingBlock(run, tuple(steps), _dead_slots(range(given, scope.slots), reads), scope.slots)
    return lambda env: env[0].counter.rolling_block(rolled, env) if env[0].counter else run(env)


def _dead_slots(slots: range, reads: list[list[int]]) -> tuple[tuple[int, ...], ...]:
    """Returns, for each statement, those of a block's slots that no later statement reads."""
    unread, dead = set(slots), []
    for read in reversed(reads):
        dead.append(tuple(unread))
        unread.difference_update(read)
    return tuple(reversed(dead))


def _statement(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    return Code(_FORMS[tree.form](scope, tree), NOTHING)


def always_leaves(tree: Tree) -> bool:
    if tree.form == "block":
        return any(map(always_leaves, tree.parts))
    if tree.form == "when":
        return always_leaves(tree.parts[1]) and always_leaves(tree.parts[2])
    if tree.form == "do":
        call = tree.parts[0]
        return call.form == "call" and call.parts[0].form == "name" and call.parts[0].word == "refuse"
    return tree.form in ("return", "stop")


def _set_local(scope: Scope, tree: Tree, local: Local, code: Code) -> Closure:
    slot, get, fault, most = local.slot, code.run, scope.fault(tree), limits.NUMBER

    def store(env: Env) -> None:
        env[slot] = get(env)

    def store_number(env: Env) -> None:
        value = env[slot] = get(env)
        if not -most <= value <= most:
            raise fault(TOO_LARGE)

    if code.type != NUMBER:
        return store
    # In a loop, an earlier statement could read it next. A name that the script was given is shared with its patches.
    may_defer = not scope.loops and local.tree and local.type == NUMBER
    if may_defer and isinstance(code, DiceCode) and (local.may_be_unrolled or may_explode(scope, tree.parts[1])):
        return store_deferred(local, code, store_number)
    return store_number


def _let(scope: Scope, tree: Tree) -> Closure:
    name, value = tree.parts
    code = scope.value(value)
    type = code.type
    if type.form == Form.WORD and code.value is not VARIES:
        type = Type(Form.TEXT)
    scope.declare(name.word, type, name)
    return _set_local(scope, tree, scope.locals[name.word], code)


def _new_value(scope: Scope, tree: Tree, type: Type) -> Code:
    place, value = tree.parts
    if tree.word == "=":
        return scope.value(value, type)
    if type.form in (Form.DICE, Form.WORD):
        return _advise_step(scope, tree, type)
    rolls, live, old = scope.rolls, scope.slots, scope.value(place)
    if place.form == "name" and type == NUMBER and (may_explode(scope, place) or may_explode(scope, value)):
        return combine_numbers(tree.word[0], [old, scope.want(value, NUMBER)], scope.rolls - rolls, live)
    return add_or_subtract(scope, tree, tree.word[0], old)


def _advise_step(scope: Scope, tree: Tree, type: Type) -> Code:
    """Reports `+=` or `-=` on dice or a word."""
    place = scope.words(tree.parts[0])
    way, by = ("up", 1) if tree.word == "+=" else ("down", -1)
    help = f"to go one step {way}, write `{place} = step({place}, {by})`"
    return scope.error("wrong-type", tree.parts[0], f"`{tree.word}` needs a number, but `{place}` is {type}", help)


def _assign(scope: Scope, tree: Tree) -> Closure:
    place = tree.parts[0]
    if place.form == "name":
        return _assign_local(scope, tree)
    if place.form == "field":
        return _assign_field(scope, tree)
    owner = scope.value(place.parts[0], CHARACTER) if place.form == "index" else None
    if owner and owner.type.form == Form.MAP:
        update = Tree("map_update", tree.start, tree.end, tree.word, (*place.parts, tree.parts[1]))
        return _assign(scope, Tree("assign", tree.start, tree.end, "=", (place.parts[0], update)))
    if owner and (halves := name_resolution.stat_key(scope, place, owner)):
        who, key, stats = halves[0].run, halves[1].run, scope.names.kinds["characters"].fields
        if tree.word != "=" and halves[2] != NUMBER:
            return _advise_step(scope, tree, halves[2]).run
        get, sign = scope.want(tree.parts[1], halves[2]).run, {"=": 0, "+=": 1, "-=": -1}[tree.word]
        fault = scope.fault(place)

        def store(env: Env) -> None:
            owner, id, value = who(env), key(env), get(env)
            if id is None:
                raise fault("`none` is no stat")
            env[0].stats.write(owner, stats[id], env[0].stats.base(owner, stats[id]) + sign * value if sign else value)

        return store
    if place.form == "call":
        scope.error("read-only", place, "a call cannot be given a value", "to compare, write `==` inside an `if`")
    return _nothing


def _assign_local(scope: Scope, tree: Tree) -> Closure:
    place, value = tree.parts
    local = scope.locals.get(place.word)
    if local is None:
        word, help = place.word, f"to make a name of your own, write `let {place.word} = …`"
        owned = any(word in scope.names.fields_of(each.type) for each in scope.locals.values())
        owned = owned or any(kind.single and word in kind.fields for kind in scope.names.kinds.values())
        if word in name_resolution.GLOBALS:
            scope.error("read-only", place, f"`{word}` cannot be changed", help)
        elif not (owned or nearest(word, scope.locals)) or name_resolution.name(scope, place, None) is not MISTAKE:
            scope.error("unknown-name", place, f"nothing here is called `{word}`", help, word)
        scope.value(value, UNKNOWN)
        scope.declare(place.word, UNKNOWN)
        return _nothing
    code = _new_value(scope, tree, local.type)
    if local.type in (NONE, list_of(NONE)):
        # `let best = none` and `let found = []` learn their type from the first value put in them.
        local.type = common(local.type, code.type) or local.type
    return _set_local(scope, tree, local, scope.convert(code, local.type, value))


def _assign_field(scope: Scope, tree: Tree) -> Closure:
    place, value = tree.parts
    if place.parts[0].form == "name" and place.parts[0].word == "options" and "options" not in scope.locals:
        scope.error("read-only", place, "a script cannot change an option", "set it in the campaign, under `options`")
        return _nothing
    owner = name_resolution.owner_of(scope, place)
    field = name_resolution.find_field(scope, place, owner)
    if field is None:
        scope.value(value, UNKNOWN)
        return _nothing
    kinds = scope.names.kinds_of(owner.type)
    stats = {kind.section: kind.fields[field.id] for kind in kinds if field.id in kind.fields}
    fixed = any(not kind.live for kind in kinds) or owner.type == Type(Form.RECORD, "fight")
    if fixed or field.derived or (owner.type.form == Form.ACTIVE and field.id in ("bearer", "condition")):
        help = "change what it is worked out from, or give a condition with `modifiers`"
        help = "change it with `patch`, or keep what varies in a stat" if fixed else help
        scope.error("read-only", place, f"`{field.id}` cannot be changed in play", help)
        return _nothing
    scope.assigning = scope.words(place)
    get = scope.convert(_new_value(scope, tree, field.type), field.type, value).run
    scope.assigning = ""
    find, id, fault, words = owner.run, field.id, scope.fault(place), scope.words(place.parts[0])
    is_list = field.type.form == Form.LIST

    def in_record(env: Env) -> None:
        record, new = find(env), get(env)
        if record is None:
            raise fault(f"`{words}` is none here")
        if type(new) is int and abs(new) > limits.NUMBER:
            raise fault(TOO_LARGE)
        record[id] = new

    def in_stat(env: Env) -> None:
        who = find(env)
        stat = stats.get(env[0].world.section_of(who) or "")
        if stat is None:
            raise fault(f"`{words}` is {who or 'none'} here, which has no `{id}` to change")
        if not (is_list and env[0].counter and env[0].counter.skips(tree, who, stat)):
            env[0].stats.write(who, stat, get(env))

    if owner.type.form == Form.ACTIVE:
        return lambda env: env[0].conditions.write(find(env), field, get(env))
    return in_record if owner.type.form == Form.RECORD else in_stat


def _do(scope: Scope, tree: Tree) -> Closure:
    call = tree.parts[0]
    if call.form != "call":
        # The whole line is marked, so that a sentence is one mistake and not one for each word.
        start = scope.passage.text.rfind("\n", 0, call.start) + 1
        line = scope.passage.text[start:].partition("\n")[0].partition("#")[0]
        span, message = scope.passage.span_at(start, start + len(line)), f"`{line.strip()[:60]}` does nothing"
        help = "call it, as in `name(a, b)`; make a name with `let name = …`; plain words belong under `text`"
        if re.fullmatch(r"d[0-9]*", call.word):
            help = "for dice whose number varies, write `roll(count, sides)`"
        scope.report.error("syntax", span, message, help, hides=True)
        return _nothing
    code = scope.effect(call)
    get = code.run

    def run(env: Env) -> None:
        get(env)

    return get if code.type is NOTHING else run


def _when(scope: Scope, tree: Tree) -> Closure:
    condition, yes, no = tree.parts
    code = scope.want(condition, FLAG)
    then = block(scope, yes, ruled_out=code.value is False)
    otherwise = block(scope, no if no.form == "block" else Tree("block", 0, 0, "", (no,)), ruled_out=code.value is True)
    if code.value is not VARIES:
        return then if code.value else otherwise
    test = code.run
    if otherwise is _nothing:
        return lambda env: then(env) if test(env) else None
    return lambda env: then(env) if test(env) else otherwise(env)


def _loop_body(scope: Scope, tree: Tree) -> Closure:
    scope.loops += 1
    body = block(scope, tree)
    scope.loops -= 1
    return body


def _each(scope: Scope, tree: Tree) -> Closure:
    name, among, inside = tree.parts
    items = compile_list(scope, among)
    with scope.inner():
        slot = scope.declare(name.word, items.type.item)
        body = _loop_body(scope, inside)
    get, cost = items.run, 1 + ((tree.end - tree.start) >> 7)

    def run(env: Env) -> Any:
        if env[0].counter:
            return env[0].counter.each(body, env, slot, get(env))
        for env[slot] in get(env):  # noqa: B020
            env[0].spend(cost)
            if left := body(env):
                return left
        return None

    return run


def _loop(scope: Scope, tree: Tree) -> Closure:
    live = scope.slots
    test, body = scope.want(tree.parts[0], FLAG).run, _loop_body(scope, tree.parts[1])
    fault, cost = scope.fault(tree), 1 + ((tree.end - tree.start) >> 7)

    def run(env: Env) -> Any:
        game = env[0]
        if game.counter:
            return game.counter.repeat(body, env, live, test)
        while test(env):
            game.steps -= cost
            if game.steps < 0:
                raise fault(out_of_steps().message)
            if left := body(env):
                return left
        return None

    return run


def _return(scope: Scope, tree: Tree) -> Closure:
    if scope.returns is NOTHING:
        help = "write `stop` to leave early, or declare what it gives under `returns`"
        scope.error("wrong-type", tree, "this script gives nothing back", help)
        scope.effect(tree.parts[0])
        return _nothing
    get = scope.want(tree.parts[0], scope.returns).run
    return lambda env: (get(env),)


def _stop(scope: Scope, tree: Tree) -> Closure:
    if scope.returns is not NOTHING and not scope.returns.maybe:
        scope.error("missing-return", tree, f"this script must give back {scope.returns}", "write `return` and a value")
    return lambda env: _STOP


_FORMS: dict[str, Callable[[Scope, Tree], Closure]] = {
    "let": _let,
    "assign": _assign,
    "do": _do,
    "when": _when,
    "each": _each,
    "loop": _loop,
    "return": _return,
    "stop": _stop,
}
