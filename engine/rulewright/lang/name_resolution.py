"""Resolves and compiles bare names, `a.b` and `a[b]`."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import partial
from operator import itemgetter
from typing import Any

from rulewright.diagnostics import did_you_mean, listing, nearest
from rulewright.lang.deferred_locals import read_deferred
from rulewright.lang.dice_advice import advice_for_dice
from rulewright.lang.dice_formulas import written_dice
from rulewright.lang.dice_notation import is_notation
from rulewright.lang.engine_contract import EVENT_FIELDS, is_retyped
from rulewright.lang.map_access import read_map
from rulewright.lang.runtime import Env
from rulewright.lang.scope import MISTAKE, Code, Scope, constant
from rulewright.lang.syntax import Tree
from rulewright.lang.text import Reference, Text
from rulewright.lang.types import CHARACTER, NUMBER, TAG, TEXT, Form, Type, common, entry, list_of
from rulewright.lang.vocabulary import GM, IDENTITY, Field, Kind

# Names that every script has, with what the reference says of them.
GLOBALS = {
    "actor": "The character whose line this is, or `gm`.",
    "gm": "The GM, for `ask` and `tell`.",
    "result": "The outcome of this action. Each action starts with a fresh one.",
    "options": "The campaign's options, as in `options.some_option`.",
    "mode": "The resolution mode in use, or `none`.",
    "fight": "The fight: `fight.on`, `fight.round`, `fight.turn`, `fight.order`, and `fight.winner` once it ends.",
}

# The engine's own sections whose entries go by their bare ids.
_NAMEABLE = ("conditions", "tables")


def name(scope: Scope, tree: Tree, hint: Type | None, having: str = "") -> Code:
    """Compiles a bare name.

    A local wins, then the kind that is expected, then whatever else has that id (and the field `having`).
    A name such as `d20` is a die where nothing of that name fits.
    """
    word, names = tree.word, scope.names
    local, expected = scope.locals.get(word), _expected(hint)
    is_dice = word[0] in "dD" and not having and is_notation(word)
    wants_number = is_dice and [type.form for type in expected] == [Form.NUMBER]
    if wants_number and (not local or local.type.form in (Form.ENTRY, Form.TEXT, Form.FLAG, Form.TAG)):
        return _die(scope, tree)
    if local:
        local.used = True
        scope.reads.append(local.slot)
        if local.may_be_unrolled:
            return read_deferred(local.slot)
        return Code(itemgetter(local.slot), local.type, slot=local.slot)
    for type in expected:
        if type.form == Form.WORD and word in type.words:
            return constant(word, Type(Form.WORD, words=(word,)))
        if type.form == Form.TAG and word in names.tags:
            return constant(word, TAG)
        if type.form == Form.ENTRY and word in _ids(scope, names.singulars[type.name]):
            return constant(word, names.singulars[type.name].type)
    kinds = _kinds_with(scope, word)
    if having and (owners := [kind for kind in kinds if having in kind.fields or having in kind.scripts]):
        kinds = owners
    if code := _global(scope, word):
        return code
    # What a later release has added gives way to a pack's own entry or tag.
    older = [kind for kind in kinds if f"{kind.section}.{word}" not in names.added]
    kinds = older if older or word in names.tags else kinds
    if len(kinds) == 1:
        return constant(word, kinds[0].type)
    if kinds:
        message = f"`{word}` could be {listing((str(kind.type) for kind in kinds), 'or')}"
        help = "write " + listing((f"`{kind.section}.{word}`" for kind in kinds), "or")
        return scope.error("ambiguous-name", tree, message, help)
    if word in names.tags:
        return constant(word, TAG)
    return _die(scope, tree) if is_dice else _unknown(scope, tree, expected)


def _die(scope: Scope, tree: Tree) -> Code:
    """Compiles a name as dice. The typed tree says so too, for the passes that look for rolls."""
    scope.node.tree = Tree("dice", tree.start, tree.end, tree.word)
    return written_dice(scope, tree)


def _ids(scope: Scope, kind: Kind) -> Collection[str]:
    if kind.live and scope.in_play is not None:
        return [id for id, section in scope.in_play.items() if section == kind.section]
    return kind.entries


def _expected(hint: Type | None) -> tuple[Type, ...]:
    if hint is None:
        return ()
    return _expected(hint.item) if hint.form == Form.LIST else hint.alternatives


def _nameable(scope: Scope) -> list[Kind]:
    return [kind for kind in scope.names.kinds.values() if kind.declaration or kind.section in _NAMEABLE]


def _kinds_with(scope: Scope, word: str) -> list[Kind]:
    kinds = [kind for kind in _nameable(scope) if word in _ids(scope, kind)]
    # Someone else's pack must not make this pack's names ambiguous.
    seen = scope.names.sees.get(scope.passage.source.pack)
    own = [kind for kind in kinds if seen and word in kind.entries and kind.entries[word].pack in seen]
    return own or kinds


def _global(scope: Scope, word: str) -> Code | None:
    if word == "actor":
        return Code(lambda env: env[0].attempt.actor, CHARACTER)
    if word == GM:
        return constant(GM, CHARACTER)
    if word == "result":
        return Code(lambda env: env[0].attempt.result, Type(Form.RECORD, "result"))
    if word == "fight":
        return Code(lambda env: env[0].fight.summary(), Type(Form.RECORD, "fight"))
    if word == "mode":
        return constant(scope.names.mode, entry("mode"))
    kind = scope.names.kinds.get(word)
    if kind and kind.live:
        return Code(lambda env: env[0].world.roster(word), list_of(kind.type))
    if kind and (kind.declaration or word in _NAMEABLE):
        return constant(tuple(kind.entries), list_of(kind.type))
    return None


def _unknown(scope: Scope, tree: Tree, expected: tuple[Type, ...]) -> Code:
    word, names = tree.word, scope.names
    if any(type.form == Form.UNKNOWN for type in expected):
        return MISTAKE
    likely: list[str] = []
    for type in expected:
        likely += names.tags if type.form == Form.TAG else type.words
        if type.form == Form.ENTRY:
            likely += _ids(scope, names.singulars[type.name])
    others = [*GLOBALS, *(id for kind in _nameable(scope) for id in (kind.section, *_ids(scope, kind)))]
    owner = next((name for name, local in scope.locals.items() if word in names.fields_of(local.type)), None)
    if word.lower() in ("yes", "no", "on", "off"):
        help = f"write `{'true' if word.lower() in ('yes', 'on') else 'false'}`"
    elif word.lower() in ("true", "false", "none"):
        help = f"write it in small letters: `{word.lower()}`"
    elif any(kind.single and word in kind.fields for kind in names.kinds.values()):
        help = f"it is a stat of the whole table: write `shared.{word}`"
    elif near := nearest(word, [*likely, *scope.locals]):
        help = f"did you mean `{near}`?"
    elif re.fullmatch(r"[dD][0-9]+[a-zA-Z][a-zA-Z0-9]*", word) and not is_notation(word) and not owner:
        help = advice_for_dice(word)
    elif (dice := re.fullmatch(r"(\w*?)([dDwW])([0-9]+)", word)) and dice[1] in scope.locals:
        help = f"for a number of dice that varies, write `roll({dice[1]}, {dice[3]})`"
    elif dice and not dice[1] and dice[2] in "wW":
        help = f"write dice with a `d`: `d{dice[3]}`"
    elif owner:
        help = f"say whose it is: `{owner}.{word}`"
    elif TAG in expected:
        help = f"to make it a tag, add the section `tags: [{word}]` to your file"
    elif near := nearest(word, others):
        help = f"did you mean `{near}`?"
    else:
        here = listing(f"`{name}`" for name in scope.locals if name.isidentifier())
        help = did_you_mean(word, likely, f"declare it under `params`, or with `let {word} = …`")
        help += f"; the names here are {here}" * bool(here)
        if "self" in scope.locals and scope.locals["self"].type.form == Form.ACTIVE:
            help += "; whoever gave the condition is `self.source`"
    return scope.error("unknown-name", tree, f"nothing here is called `{word}`", help, word)


def owner_of(scope: Scope, tree: Tree) -> Code:
    """Compiles the `a` of `a.b`."""
    owner = tree.parts[0]
    if owner.form != "name":
        return scope.value(owner)
    return scope.recorded(owner, None, partial(name, having=tree.word))


def find_field(scope: Scope, tree: Tree, owner: Code) -> Field | None:
    """Gives the field that `a.b` names, and reports it if there is none."""
    fields = scope.names.fields_of(owner.type)
    if tree.word in fields:
        return fields[tree.word]
    if owner.type.form != Form.UNKNOWN:
        help = did_you_mean(tree.word, fields, "check the spelling, or declare the field")
        if owner.type.form == Form.LIST:
            help = "go through the list with `for each in … do … end`, or use `count(…)`"
        message = f"`{scope.words(tree.parts[0])}` is {owner.type}, which has no `{tree.word}`"
        scope.error("unknown-field", tree, message, help, tree.word)
    return None


def field(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    if qualified := _qualified(scope, tree):
        return qualified
    owner = owner_of(scope, tree)
    if tree.word == "text" and "text" not in scope.names.fields_of(owner.type) and (text := _text_reader(scope, owner)):
        return text
    found = find_field(scope, tree, owner)
    if not found:
        return MISTAKE
    if not scope.ruled_out:
        scope.names.fields_read.update((each.name, found.id) for each in owner.type.alternatives)
    if found.id == "name" and all(each.form == Form.ENTRY for each in owner.type.alternatives):
        return _name_reader(scope, tree, owner, found)
    return _reader(scope, tree, owner, found)


def _text_reader(scope: Scope, owner: Code) -> Code | None:
    """Compiles `entry.text`, which is its description with the values filled in."""
    if any(each.form != Form.ENTRY for each in owner.type.alternatives):
        return None
    get, kinds = owner.run, scope.names.kinds_of(owner.type)

    def text(env: Env) -> Any:
        id = get(env)
        for kind in kinds:
            if found := env[0].entry_of(kind, id):
                if env[0].counter:
                    env[0].counter.reads(kind.singular, IDENTITY)
                script = found.scripts.get("text")
                return script(env[0], id) if script else found.node.text_of("text").strip()
        return ""

    return Code(text, TEXT)


def _name_reader(scope: Scope, tree: Tree, owner: Code, found: Field) -> Code:
    """Compiles `who.name`, which refers to its entry in a message just as `{who}` does."""
    get, slot, type = owner.run, scope.declare("", owner.type), owner.type
    read = _reader(scope, tree, Code(itemgetter(slot), type), found).run

    def name(env: Env) -> Any:
        id = env[slot] = get(env)
        text, reference = read(env), env[0].describe(id, type)
        return Text.of(text, "{name}", (reference._replace(name=text),)) if isinstance(reference, Reference) else text

    return Code(name, found.type)


def _qualified(scope: Scope, tree: Tree) -> Code | None:
    """Compiles `options.x`, or an id after the name of its section."""
    first, id = tree.parts[0], tree.word
    kind = scope.names.kinds.get(first.word) if first.form == "name" and first.word not in scope.locals else None
    if not kind or kind.section == "result" or (kind.section == "shared" and not kind.declaration):
        return None
    if id not in _ids(scope, kind):
        message = f"there is no {kind.singular} called `{id}`"
        return scope.error("unknown-name", tree, message, did_you_mean(id, _ids(scope, kind)), id)
    if kind.section == "options":
        return constant(scope.names.options[id], kind.entries[id].fields["value"].type)
    return constant(id, kind.type)


def _reader(scope: Scope, tree: Tree, owner: Code, found: Field) -> Code:
    """Compiles the reading of a field.

    A field of `none` reads as empty, so that a character with no class simply has none of a class's gifts.
    """
    get, id, empty, type = owner.run, found.id, found.type.empty, owner.type
    if type.form == Form.RECORD and is_retyped(type.name, found) and type.name in scope.names.entries("events"):
        return _retyped_reader(scope, tree, owner, found)
    if type.form == Form.RECORD:
        return Code(lambda env: empty if (record := get(env)) is None else record[id], found.type)
    if type.form == Form.ACTIVE:
        return Code(lambda env: env[0].world.get(get(env), id, empty), found.type)
    if type.form == Form.EITHER:
        return _either_reader(scope, tree, owner, found)
    kind = scope.names.singulars[type.name]
    if not kind.live:
        entries, singular = kind.entries, kind.singular

        def fixed(env: Env) -> Any:
            key = get(env)
            if env[0].counter:
                env[0].counter.reads(singular, id)
            return empty if key is None else entries[key].values[id]

        return Code(fixed, found.type)
    if found.derived or (found.modified and scope.assigning != scope.words(tree)):
        return Code(lambda env: env[0].stats.read(get(env), found), found.type)

    def stored(env: Env) -> Any:
        who = get(env)
        try:
            return env[0].stored[who, id]
        except KeyError:
            return env[0].stats.base(who, found)

    return Code(stored, found.type)


def _retyped_reader(scope: Scope, tree: Tree, owner: Code, found: Field) -> Code:
    """Compiles the reading of an event's field whose type a pack has changed, though the engine fills it in."""
    get, fault, event = owner.run, scope.fault(tree), owner.type.name

    def read(env: Env) -> Any:
        value = None if (record := get(env)) is None else record[found.id]
        if value is None:
            return found.type.empty
        if not env[0].is_a(value, found.type):
            given = EVENT_FIELDS[event][found.id]
            raise fault(f"the engine puts {given} in `{found.id}` of `{event}`, so its type cannot be {found.type}")
        return value

    return Code(read, found.type)


def _either_reader(scope: Scope, tree: Tree, owner: Code, found: Field) -> Code:
    get, slot, fault, empty = owner.run, scope.declare("", owner.type), scope.fault(tree), found.type.empty
    readers = [
        (member, _reader(scope, tree, Code(itemgetter(slot), member), its))
        for member in owner.type.members
        if (its := scope.names.fields_of(member).get(found.id))
    ]
    if any(common(reader.type, found.type) is None for _, reader in readers):
        message = f"`{found.id}` means different things for {owner.type}"
        return scope.error("wrong-type", tree, message, "pass it to a procedure that takes just one of them")

    def read(env: Env) -> Any:
        value = env[slot] = get(env)
        for member, reader in readers:
            if env[0].is_a(value, member):
                return reader.run(env)
        if value is None:
            return empty
        raise fault(f"{value} has no `{found.id}`; ask first with `is`")

    return Code(read, found.type)


def stat_key(scope: Scope, tree: Tree, owner: Code) -> tuple[Code, Code, Type] | None:
    """Compiles the two halves of `who[stat]`, where the stat is an entry of a kind that makes stats, with its type."""
    owner = scope.convert(owner, CHARACTER, tree.parts[0])
    key = scope.value(tree.parts[1])
    kinds = [scope.names.kind_of(each) for each in key.type.alternatives]
    if all(kind and kind.makes_stats for kind in kinds):
        if len(types := {kind.stat_type for kind in kinds if kind}) <= 1:
            return owner, key, next(iter(types), NUMBER)
        message = f"`{scope.words(tree.parts[1])}` may stand for a number or for dice"
        scope.error("wrong-type", tree.parts[1], message, "let it be an entry of one kind")
    elif Form.UNKNOWN not in (key.type.form, owner.type.form):
        help = "square brackets take an entry of a kind that declares `stat:`; for a fixed stat write `who.stat`"
        scope.error("wrong-type", tree.parts[1], f"`{scope.words(tree.parts[1])}` is {key.type}, not a stat", help)
    return None


def index(scope: Scope, tree: Tree, hint: Type | None) -> Code:
    owner = scope.value(tree.parts[0], CHARACTER)
    return read_map(scope, tree, owner) if owner.type.form == Form.MAP else read_indexed_stat(scope, tree, owner)


def read_indexed_stat(scope: Scope, tree: Tree, owner: Code, modified: bool = True) -> Code:
    """Compiles the reading of `who[stat]`, with or without its modifiers."""
    halves = stat_key(scope, tree, owner)
    if not halves:
        return MISTAKE
    who, key, type, stats = halves[0].run, halves[1].run, halves[2], scope.names.kinds["characters"].fields

    def run(env: Env) -> Any:
        if (id := key(env)) is None:
            return type.empty
        return (env[0].stats.read if modified else env[0].stats.unmodified)(who(env), stats[id])

    return Code(run, type)


def literal_word(scope: Scope, tree: Tree, text: str, hint: Type | None) -> Code:
    """Checks quoted text where a word or a tag is expected, so that a misspelt one cannot match nothing in silence."""
    expected = _expected(hint)
    for type in expected:
        if type.form in (Form.WORD, Form.TAG) and TEXT not in expected:
            known = type.words or scope.names.tags
            if text in known:
                return constant(text, TAG if type.form == Form.TAG else Type(Form.WORD, words=(text,)))
            return scope.error("unknown-name", tree, f"`{text}` is not {type}", did_you_mean(text, known), text)
    return constant(text, TEXT)
