"""Finds what could come next in a half-typed line. Nothing that is hidden from the seat is ever offered."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from rulewright.game.answers.lines import find_who, quoted
from rulewright.game.answers.question_context import QuestionContext, param_check
from rulewright.game.answers.values import all_of, read_typed, written
from rulewright.game.answers.word_grouping import Word
from rulewright.game.game import Game
from rulewright.game.gm import command_parser, commands
from rulewright.game.mechanics.copies import copied_kinds
from rulewright.game.run import Run
from rulewright.game.stat_declarations import item_type, stored_stats
from rulewright.game.view import moves, partial_lines
from rulewright.game.view.visibility import Visibility
from rulewright.lang.copies import makes_copies
from rulewright.lang.errors import Invalid, LineError, ScriptError
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, fold
from rulewright.packs.rules import Rules

# What to type, with a few words about it.
Offers = Mapping[str, str]
# A face's own commands, each with its usage and a sentence.
Usages = Mapping[str, tuple[str, str]]


def modes(rules: Rules) -> dict[str, str]:
    """Returns every mode that a game could swap to, with its name."""
    packs = (*rules.choice.packs, *rules.choice.dormant)
    return {id: node.text_of("name", id) for pack in packs for id, node in pack.entries("modes").items()}


def offers_for(game: Game, seen: Visibility, line: str, words: list[Word], usages: Usages) -> Offers:
    """Returns the offers for the last of the line's words. A secret answer gets none."""
    try:
        return {} if partial_lines.is_secret(words[-1]) else _OfferFinder(game, seen).for_line(line, words, usages)
    except Invalid:
        return {}


class _OfferFinder:
    """Its methods raise Invalid when an earlier word names nothing that the seat knows."""

    def __init__(self, game: Game, seen: Visibility) -> None:
        self.game, self.seen, self.rules = game, seen, game.rules

    def for_line(self, line: str, words: list[Word], usages: Usages) -> Offers:
        game, seen, names = self.game, self.seen, self.rules.names
        if len(words) == 1:
            actors = {who: seen.name(who) for who in (*seen.in_play("characters"), GM)}
            return actors | {id: text for id, (_, text) in usages.items()}
        if (command := usages.get(fold(words[0].text))) and words[0].text not in seen.in_play():
            return self._for_usage(command[0].split()[1:], words[1:])
        who = GM if fold(words[0].text) == GM else self._find(words[0].text, [names.kinds["characters"]])[0]
        if len(words) == 2:
            texts = {action.id: action.node.text_of("text") for action in moves.open_actions(game, seen, who)}
            verbs = {id: verb.text for id, verb in command_parser.verbs(names).items() if who == GM}
            # A text with an expression in it would have to be worked out at every key.
            return {id: "" if "{" in text else text for id, text in texts.items()} | verbs
        if verb := command_parser.verb_of(line, names):
            return self._for_usage(command_parser.FIAT[verb].usage.split()[2:], words[2:])
        if any(word.entry and word.entry.label in seen.hidden for word in words):
            return {}
        answers = {quoted(each) if " " in each else each: "" for each in _legal_answers(game, seen, words)}
        return answers if words[-1].key else answers | self._answer_names(words)

    def _find(self, word: str, kinds: Iterable[Kind]) -> tuple[str, Kind]:
        for kind in kinds:
            if (id := self.game.run.directory().find(kind, word)) and self.seen.knows(id):
                return id, kind
        raise Invalid(f"nothing in play is called `{word}`")

    def _in_play(self) -> list[str]:
        """Returns what is in play. Only the GM is offered copies, since who has one may be a secret."""
        kinds = (kind for kind in self.rules.live_kinds if self.seen.is_gm or not makes_copies(kind))
        return [id for kind in kinds for id in self.seen.in_play(kind.section)]

    def _ids(self, section: str) -> list[str]:
        return [id for id, entry in self.rules.entries(section).items() if entry.label not in self.seen.hidden]

    def _values(self, type: Type) -> dict[str, str]:
        return dict.fromkeys(_values_of(self.game, self.seen, type), "")

    def _stats(self, fields: Mapping[str, Field]) -> dict[str, Field]:
        """Leaves out the stats that are hidden, or that a hidden entry makes."""
        makers = ["stats", *(each.section for each in self.rules.names.kinds.values() if each.makes_stats)]
        return {
            id: field for id, field in fields.items() if all(f"{each}.{id}" not in self.seen.hidden for each in makers)
        }

    def _answer_names(self, words: list[Word]) -> dict[str, str]:
        """Returns the names that the line could still answer, once a letter of one is typed."""
        actions = self.rules.names.kinds["actions"]
        action = actions.entries.get(actions.find(words[1].text) or "")
        if not action or not words[-1].text or action.label in self.seen.hidden:
            return {}
        questions = {id: self.rules.entries("questions")[id].fields["answer"] for id in self._ids("questions")}
        filled = {word.field for word in words}
        fields = {id: field for id, field in (questions | action.params).items() if field not in filled}
        return {f"{id}=": field.setting("text", "") for id, field in fields.items()}

    def _subject(self, words: list[Word]) -> Kind:
        """Returns the kind of what the first word names: the kind itself, a template, or something in play."""
        word, kinds = fold(words[0].text.partition(".")[0]), self.rules.live_kinds
        named = (kind for kind in kinds if word == kind.singular or word in self._ids(kind.section))
        return next(named, None) or self._find(word, kinds)[1]

    def _for_usage(self, usage: list[str], words: list[Word]) -> Offers:
        """Returns the offers for the last word, by the capitals of a usage such as `WHO CONDITION [until=END]`."""
        rules, seen, last = self.rules, self.seen, words[-1]
        slots = [slot.strip("[]…") for slot in usage]
        slot = (
            slots[min(len(words), len(slots)) - 1]
            if slots and (len(words) <= len(slots) or "…" in "".join(usage))
            else ""
        )
        if last.key == "until":
            return dict.fromkeys([*sorted(rules.names.awaited), "minutes(", "rounds(", "turn_start(", "turn_end("], "")
        if slot == "OPTION=VALUE":
            option = rules.entries("options").get(last.key)
            return dict.fromkeys(option.values["values"] if option else (f"{id}=" for id in self._ids("options")), "")
        if last.key or slot == "VALUE":
            return self._values(commands.find_stat(self._subject(words), last.key or words[1].text).type)
        if slot in ("STAT", "ENTRY", "STAT=VALUE", "NAME"):
            return self._for_stats(slots, words)
        if slot == "WHO.STAT" and "." in last.text:
            return {f"{last.text.partition('.')[0]}.{id}": "" for id in self._stats(self._subject(words).fields)}
        if slot == "TOPIC":
            shown = {
                kind.section: filter(seen.shows_entry, kind.entries.values()) for kind in rules.names.kinds.values()
            }
            topics = (id for section, entries in shown.items() for id in (section, *(each.id for each in entries)))
            return dict.fromkeys([*command_parser.verbs(rules.names), *topics], "") if last.text else {}
        lists: dict[str, Callable[[], Iterable[str]]] = {
            "WHO": self._in_play,
            "ID": self._in_play,
            "WHO.STAT": lambda: (f"{id}." for id in self._in_play()),
            "WHERE": lambda: (id for id in self._in_play() if self.game.world.section_of(id) != "characters"),
            "CONDITION": lambda: self._ids("conditions"),
            "TEMPLATE": lambda: self._ids("characters"),
            "KIND": lambda: (kind.singular for kind in rules.live_kinds if not kind.single),
            "SIDE": lambda: (
                self.game.world.side_of(who) or "" for who in self.game.world.fight_order if seen.knows(who)
            ),
            "SEAT": seen.seats,
            "MODE": lambda: modes(rules),
            "until=END": lambda: ["until="],
        }
        return dict.fromkeys(lists[slot](), "") if slot in lists else {}

    def _for_stats(self, slots: list[str], words: list[Word]) -> Offers:
        stats = self._stats(stored_stats(self._subject(words)))
        if "ENTRY" not in slots:
            return {id + "=" * ("STAT=VALUE" in slots): "" for id in stats} if words[-1].text or "STAT" in slots else {}
        holders = {id: stat for id, stat in stats.items() if item_type(stat).form is Form.ENTRY}
        if len(words) > 2:
            return self._values(holders[words[1].text].type) if words[1].text in holders else {}
        return dict.fromkeys([*holders, *(id for stat in holders.values() for id in self._values(stat.type))], "")


def _values_of(game: Game, seen: Visibility, type: Type) -> list[str]:
    """Returns every value of a type that the seat knows of, as a line writes it."""
    members = (type.item if type.form is Form.LIST else type).alternatives
    found = ((value, each) for each in members for value in _nameable(game, each))
    return [written(value) for value, each in found if seen.without_hidden(value, each) is not None]


def _nameable(game: Game, type: Type) -> tuple[Any, ...]:
    """Returns every value of a type, with templates in place of copies, since who has one may be a secret."""
    known, kind = game.run.directory(), game.rules.names.singulars[type.name] if type.form is Form.ENTRY else None
    return tuple(kind.entries) if kind and makes_copies(kind) else all_of(type, known) or ()


def _legal_answers(game: Game, seen: Visibility, words: list[Word]) -> list[str]:
    """Returns the legal answers for the last word, as far as the words before it tell."""
    word = words[-1]
    if word.field is None:
        return []
    with suppress(LineError, ScriptError):
        run = game.look()
        run.attempt.actor = who = find_who(words[0].text, run.directory())
        asking = QuestionContext(run, who, word.field, (who,), {})
        if entry := word.entry:
            asking.context = (entry.id, who, *_earlier(run, entry, word.field, words))
            asking.check = param_check(run.names.kinds[entry.section], word.field)
        with run.trial():
            found = [typed for typed, _ in asking.question().choices]
        if seen.sees_sheet_of(who) and not seen.lists_player_secret(who, found):
            type = item_type(word.field)
            shown = [typed for typed in found if seen.without_hidden(typed, type) is not None]
            if not copied_kinds(run, word.field):
                return shown
            if seen.is_gm or asking.get("one_of") is not None:
                return list(dict.fromkeys(map(run.directory().short_id, shown)))
    return _values_of(game, seen, word.field.type)


def _earlier(run: Run, entry: Entry, field: Field, words: list[Word]) -> Iterator[Any]:
    for param in entry.params.values():
        if param is field:
            return
        text = next((word.text for word in words if word.field is param), None)
        yield param.type.empty if text is None else read_typed(param.id, text, param.type, run.directory())
