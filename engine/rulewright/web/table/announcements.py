"""Words what the table is told of the GM's undo, redo and changes of rules."""

from __future__ import annotations

from rulewright.game.gm.command_parser import verbs
from rulewright.game.records import Message, PlayedAction
from rulewright.game.view import View
from rulewright.lang.text import Reference, compose, translatable
from rulewright.lang.vocabulary import GM, Entry, name_from
from rulewright.packs.rules import Rules


def action_title(seen: View, played: PlayedAction) -> str:
    """Names an action without its answers, which may be secret. Fiat goes by what the GM was told of it."""
    verb = played.heading.partition(" ")[2]
    if played.actor == GM and verb in verbs(seen.rules.names) and (told := seen.read(played.messages)):
        return told[0].text.replace("`", "").removesuffix(".")
    action = seen.rules.entries("actions").get(verb)
    name = _reference(action) if action else name_from(verb)
    who = translatable("GM") if played.actor == GM else seen.name(played.actor, start=True)
    return compose("{who}: {action}", who=who, action=name)


def _reference(entry: Entry) -> Reference:
    return Reference(entry.section, entry.id, entry.name)


def undo_notices(views: list[View], played: PlayedAction, backwards: bool) -> list[Message]:
    """Tells each seat what is undone or redone. What the GM or an NPC did may be a secret, so players get no name."""
    named, unnamed = (
        (translatable("The GM took back “{action}”."), translatable("The GM took back the last action."))
        if backwards
        else (translatable("The GM brought back “{action}”."), translatable("The GM brought back an action."))
    )
    notices = []
    for seen in views:
        may_know = seen.is_gm or (seen.seat_of(played.actor) != GM and seen.knows_of(played))
        text = compose(named, action=action_title(seen, played)) if may_know else unnamed
        notices.append(Message.of(text, (seen.seat,)))
    return notices


def option_value(rules: Rules, option: Entry) -> str:
    """Returns the present value of an option, as it is written."""
    values = option.values["values"]
    return str(next(text for text in values if values[text] == rules.names.options[option.id]))


def rule_notices(seen: View, before: Rules) -> list[Message]:
    """Tells a player of a new mode, and of each option that they may read of and that has changed."""
    rules, said = seen.rules, []
    if (mode := rules.entries("modes").get(rules.mode or "")) and mode.id != before.mode:
        said.append(compose("The mode is now {mode}.", mode=_reference(mode)))
    for id, option in rules.entries("options").items():
        value = rules.names.options[id]
        if before.names.options.get(id, value) != value and seen.shows_entry(option):
            words = option_value(rules, option).replace("_", " ")
            said.append(compose("The option “{option}” is now “{value}”.", option=_reference(option), value=words))
    return [Message.of(text, (seen.seat,)) for text in said]
