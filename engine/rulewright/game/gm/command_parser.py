"""Reads fiat: the commands that the GM has in any ruleset. Being ordinary lines, they are logged and undone."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from rulewright.diagnostics import did_you_mean, nearest
from rulewright.game.answers import word_grouping
from rulewright.game.answers.lines import may_take, read_item, split
from rulewright.game.gm import commands, give_and_take, new_character, show_and_hide
from rulewright.game.records import SuppliedAnswer
from rulewright.game.run import Run
from rulewright.lang import limits
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.vocabulary import GM, Vocabulary, fold


class GmVerb(NamedTuple):
    """One of the GM's commands. `takes` is how many bare values it may have."""

    usage: str
    text: str
    takes: range
    carry_out: Callable[[Run, list[str], commands.Named], None]


_MANY = limits.TEXT_LENGTH
FIAT = {
    verb.usage.split()[1]: verb
    for verb in (
        GmVerb(
            "gm set WHO STAT VALUE", "Changes a stat of anyone or anything in play.", range(1, _MANY), commands.set_stat
        ),
        GmVerb("gm move WHO WHERE", "Puts someone somewhere, whatever is in the way.", range(2, 3), commands.move),
        GmVerb(
            "gm add WHO CONDITION [until=END] [FIELD=VALUE…]",
            "Adds a condition, even to someone who is immune.",
            range(2, 3),
            commands.add,
        ),
        GmVerb("gm end WHO CONDITION", "Ends a condition now, however long it had left.", range(2, 3), commands.end),
        GmVerb(
            "gm give WHO [STAT] ENTRY",
            "Gives someone something to have, or raises a number.",
            range(2, 4),
            give_and_take.give,
        ),
        GmVerb(
            "gm take WHO [STAT] ENTRY", "Takes something away, or lowers a number.", range(2, 4), give_and_take.take
        ),
        GmVerb(
            "gm bring TEMPLATE [NAME] [STAT=VALUE…]",
            "Brings in an NPC from a template, or as a copy of someone in play.",
            range(1, _MANY),
            commands.bring,
        ),
        GmVerb(
            "gm make KIND NAME [STAT=VALUE…]",
            "Makes a character, or anything else that can be in play, by the rules for a new one.",
            range(2, _MANY),
            commands.make,
        ),
        GmVerb(
            "gm new NAME [ANSWER=VALUE…]",
            "Makes a character step by step, as the rules ask.",
            range(1, _MANY),
            new_character.new,
        ),
        GmVerb(
            "gm join WHO SIDE", "Puts someone into the fight, or on another side of it.", range(2, 3), commands.join
        ),
        GmVerb("gm remove WHO", "Takes someone or something out of the game.", range(1, 2), commands.remove),
        GmVerb(
            "gm roll TABLE [WHO]",
            "Rolls on a random table, for someone if its rows need that.",
            range(1, 3),
            commands.roll,
        ),
        GmVerb("gm show ID", "Lets the players know of something that is hidden.", range(1, _MANY), show_and_hide.show),
        GmVerb(
            "gm hide ID", "Hides something from the players until you show it.", range(1, _MANY), show_and_hide.hide
        ),
    )
}


class GmCommand(NamedTuple):
    carry_out: Callable[[Run], None]
    items: tuple[SuppliedAnswer, ...] = ()


def verbs(names: Vocabulary) -> dict[str, GmVerb]:
    """Gives the verbs that no action of the packs stands in for."""
    actions = names.entries("actions")
    offered = (id for id in FIAT if id != "roll" or names.tables)
    return {id: FIAT[id] for id in offered if not (id in actions and may_take(GM, actions[id]))}


def verb_of(text: str, names: Vocabulary) -> str | None:
    """Gives the verb of a line, if that is fiat."""
    who, verb, rest, *_ = [*map(fold, text.split(maxsplit=2)), "", "", ""]
    if who != GM or verb not in verbs(names):
        return None
    # `gm end fight` has too few values for fiat, so it is the action of that name.
    if rest and 1 not in FIAT[verb].takes and names.kinds["actions"].find(f"{verb} {rest}"):
        return None
    # These are newer than some packs, whose own `show_map` was typed as `gm show map`.
    return (
        None
        if verb in ("show", "hide", "roll", "new") and word_grouping.action_at(text.split()[1:], names) > 1
        else verb
    )


def read_gm_command(text: str, run: Run, seat: str | None) -> GmCommand | None:
    """Reads a line of fiat, or gives None if it is any other line."""
    if (id := verb_of(text, run.names)) is None:
        _catch_misspelling(text, run.names)
        return None
    if seat not in (None, GM):
        raise Refused(f"Only the GM can `{id}`.")
    words = split(text)[2:]
    if id == "new":
        return _parse(id, words, run, seat)
    whole = [word[:2] for word in word_grouping.joined([word_grouping.Word(*word) for word in words], run.directory())]
    if whole == words:
        return _parse(id, words, run, seat)
    try:
        plain = _parse(id, words, run, seat)
    except Invalid:
        return _parse(id, whole, run, seat)
    wide = _parse(id, whole, run, seat) if sum(not key for key, _ in whole) in FIAT[id].takes else plain

    def carry_out(run: Run) -> None:
        """Tries one word for each name first, as any line does, and then names of several words."""
        mark = run.mark()
        try:
            plain.carry_out(run)
        except Invalid:
            run.back_to(mark)
            wide.carry_out(run)

    return GmCommand(carry_out, wide.items)


def _parse(id: str, words: list[tuple[str, str]], run: Run, seat: str | None) -> GmCommand:
    verb = FIAT[id]
    if id == "set" and words and "." in (first := words[0][0] or words[0][1]):
        # `who.stat`, as `why` and expressions write it.
        who, _, stat = first.rpartition(".")
        if fold(stat).isidentifier():
            words = [("", who), (stat, words[0][1]) if words[0][0] else ("", stat), *words[1:]]
    values = [value for key, value in words if not key]
    if len(values) not in verb.takes:
        raise Invalid(f"too {'few' if len(values) < verb.takes.start else 'many'} values", f"write `{verb.usage}`")
    # What a trigger asks or draws can be answered in the line, as with any action.
    answers = {key for key, _ in words if fold(key.rpartition(".")[2]) in run.names.answers}
    if id == "new":
        found = new_character.answers_in(words, run, seat)
        answers, items = {words[at][0] for at in found}, tuple(found.values())
    else:
        items = tuple(read_item(key, value, run.directory(seat), seat) for key, value in words if key in answers)

    def carry_out(run: Run) -> None:
        named = {fold(key): value for key, value in words if key}
        verb.carry_out(run, values, named)
        for key in sorted(named.keys() - map(fold, answers)):
            owners = [each.fields for each in run.rules.live_kinds] + [
                each.fields for each in run.conditions.entries.values()
            ]
            known = ["until", *(id for fields in owners for id in fields if id != key)]
            raise Invalid(f"`{id}` cannot set `{key}` here", did_you_mean(key, known, f"write `{verb.usage}`"), key)
        run.attempt.private_audience = None
        _announce(run)

    return GmCommand(carry_out, items)


def _announce(run: Run) -> None:
    """Announces `acted`. A trigger that fails is overruled, or the GM could never end the condition that has it."""
    mark, steps = run.mark(), run.steps
    try:
        run.events.happens("acted", who=GM, action=None)
    except (Refused, ScriptError) as fault:
        run.back_to(mark)
        run.steps = steps
        run.tell(f"The GM overrules a trigger: {fault}", [GM])


def _catch_misspelling(text: str, names: Vocabulary) -> None:
    words, actions = text.split(), names.kinds["actions"]
    if len(words) > 1 and fold(words[0]) == GM and not word_grouping.action_at(words[1:], names):
        own = [id for id, action in actions.entries.items() if may_take(GM, action)]
        if (near := nearest(words[1], [*own, *FIAT])) in verbs(names):
            raise Invalid(f"there is no action called `{words[1]}`", f"did you mean `{near}`?", words[1])
