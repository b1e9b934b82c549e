"""A game as text: its log in Markdown, or the whole of it in YAML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from rulewright.diagnostics import UsageError, did_you_mean, printable
from rulewright.game.game import Game
from rulewright.game.history import History
from rulewright.game.migration.position_export import position_of, set_aside
from rulewright.game.records import Answer, Message, PlayedAction
from rulewright.game.world.state import field_changes
from rulewright.game.world.world import World
from rulewright.lang.text import Reference, Series, Text, TextValue
from rulewright.lang.vocabulary import GM, fold, name_from
from rulewright.packs.rules import CHANCE
from rulewright.packs.translations import Translator, translator_for
from rulewright.packs.writing import to_yaml
from rulewright.saves.file import FORMAT, SaveFile
from rulewright.saves.outlines import summary_of
from rulewright.saves.to_scenario import words_of

_SAY_NOTHING = ("none", "false")
_BREAK = timedelta(hours=6)  # longer than any pause at a table, and shorter than a night


@dataclass(frozen=True)
class GameExport:
    """All that is written out of a game. It needs no rules, so a save can be read when its packs are long gone."""

    summary: Mapping[str, Any]
    seed: int
    history: History
    world: World

    @classmethod
    def of_game(cls, game: Game) -> GameExport:
        return cls(summary_of(game.rules), game.seed, game.history, game.world)

    @classmethod
    def of_save(cls, file: SaveFile) -> GameExport:
        return cls(file.summary(), file.seed(), file, file.world())

    def seat_called(self, word: str) -> str:
        """Finds the seat that a person means. That of a character who has left the game is still in the log."""
        players = (who for who in self.world.roster("characters") if self.world.seat_of(who) != GM)
        names = {who: self.world.name(who) or who for who in players}
        for seat, name in {GM: GM, **names}.items():
            if fold(word) in (seat, fold(name)):
                return seat
        changes = (change for each in self.history.last() for change in field_changes(each.changes))
        if any((who, name) == (fold(word), "npc") and new is False for who, name, _, new in changes):
            return fold(word)
        raise UsageError(f"no player in this game is called `{word}`; {did_you_mean(word, [GM, *names])}")

    def markdown(self, seat: str, translator: Translator) -> str:
        """Writes the log as one seat saw it."""
        reader = "the GM" if seat == GM else self.world.name(seat) or seat
        parts = [
            f"# {_escaped(translator.text(self.summary['campaign']['name']))}",
            _escaped(translator.format("As {who} saw it.", who=reader)),
        ]
        actions = self.history.last()
        evenings, evening = _evening_headings(actions, in_figures=bool(translator)), ""
        for number, played, messages in self._passages(actions):
            evening = evenings.pop(number, evening)
            said = [f"- {_escaped(translator.message(each))}" for each in messages if each.seen_by(seat)]
            if played is None:
                heading = _escaped(translator.format("The rules change")) if said else ""
            elif played.number == 0:
                heading = _escaped(translator.format("The game begins")) if said else ""
            elif seat == GM or (seat == played.actor and not translator.language):
                heading = _escaped(public_line(played, seat))
            else:
                heading = _escaped(_move_in_words(played, reader, translator)) if seat == played.actor else ""
            # An evening of which this seat saw nothing gets no heading.
            if evening and (heading or said):
                parts, evening = [*parts, f"## {evening}"], ""
            parts += [f"**{heading}**"] if heading else []
            parts += ["\n".join(said)] if said else []
        return "\n\n".join(parts) + "\n"

    def yaml(self) -> str:
        summary, pending = self.summary, self.history.pending
        log = [
            ({"line": played.line, "answers": words_of(played.answers)} if played else {"rules_changed": True})
            | {"time": played and played.time and played.time.isoformat(timespec="seconds")}
            | {"messages": [{"text": each.text, "to": each.seats} if each.seats else each.text for each in messages]}
            for _, played, messages in self._passages(self.history.last())
        ]
        parts = {
            "save": {"format": FORMAT, "campaign": summary["campaign"]["name"], "seed": self.seed}
            | {key: summary[key] for key in ("mode", "options", "packs")},
            "position": {"played": max(0, len(self.history) - 1), **position_of(self.world)},
            "set_aside": set_aside(self.world),
            "waiting": pending and {"line": pending.line, "answers": words_of(pending.replies)},
            "log": [{key: value for key, value in each.items() if value} for each in log],
        }
        return "\n".join(to_yaml({key: part}) for key, part in parts.items() if part)

    def _passages(self, actions: list[PlayedAction]) -> Iterator[tuple[int, PlayedAction | None, Iterable[Message]]]:
        """Yields the actions with the changes of rules between them. A change has the number of the next action."""
        notices, edition = self.history.notices(), 0
        for played in actions:
            yield from ((played.number, None, each) for each in notices[edition : played.edition])
            edition = played.edition
            yield played.number, played, played.messages
        yield from ((len(actions), None, each) for each in notices[edition:])


def log_markdown(game: Game, seat: str, language: str | None = None) -> str:
    return GameExport.of_game(game).markdown(seat, translator_for(game.rules, language))


def _evening_headings(actions: Iterable[PlayedAction], in_figures: bool) -> dict[int, str]:
    """Gives a heading for the number of each action that begins an evening, in the local time of its table.

    An evening ends at a long break, and not at midnight. An action from before times were kept begins none.
    A date `in_figures` reads in any language.
    """
    headings: dict[int, str] = {}
    last: datetime | None = None
    day = None
    for played in actions:
        if (time := played.time) is None:
            continue
        if last is None or abs(time - last) >= _BREAK:
            date = f"{time:%Y-%m-%d}" if in_figures else f"{time:%A} {time.day} {time:%B %Y}"
            headings[played.number] = (
                f"{date}, {'' if in_figures else 'from '}{time:%H:%M}" if time.date() == day else date
            )
            day = time.date()
        last = time
    return headings


def public_line(played: PlayedAction, seat: str) -> str:
    """Says who did what, with the answers that this seat has seen."""
    asked = [each for each in played.answers if each.name not in CHANCE]
    seen = [each for each in asked if each.seats is None or seat in each.seats]
    if seat == GM and played.actor == GM and seen == asked and not played.replies:
        # Fiat has values that are no answers.
        return " ".join(played.line.split())
    return " ".join([played.heading, *words_of([each for each in seen if each.text not in _SAY_NOTHING])])


def _move_in_words(played: PlayedAction, actor: str, translator: Translator) -> str:
    """Names a player's own move, with the answers that they have seen. Entries are named as the messages name them."""
    told = (each for message in played.messages if message.seen_by(played.actor) for each in message.values)
    names = {each.id: each.name for each in _references(told)} | {"true": "yes", played.actor: actor}

    def words(text: str) -> str:
        is_ids = re.fullmatch(r"\w+(,\w+)*", text)
        return (
            ", ".join(translator.text(names.get(id, id.replace("_", " "))) for id in text.split(","))
            if is_ids
            else text
        )

    def label(answer: Answer) -> str:
        name = translator.text(answer.name.replace("_", " "))
        is_own = answer.who in (played.actor, GM, "")
        return name if is_own else translator.format("{owner}'s {field}", owner=words(answer.who), field=name)

    seen = [each for each in played.answers if each.seats is None or played.actor in each.seats]
    answers = [
        f"{label(each)}: {words(each.text)}"
        for each in seen
        if each.name not in CHANCE and each.text not in _SAY_NOTHING
    ]
    action = name_from(played.heading.partition(" ")[2])
    title = f"{translator.name(actor)}: {translator.text(action)}"
    return f"{title} ({'; '.join(answers)})" if answers else title


def _references(values: Iterable[TextValue]) -> Iterator[Reference]:
    for each in values:
        if isinstance(each, Reference):
            yield each
        elif isinstance(each, Series | Text):
            yield from _references(each.items if isinstance(each, Series) else each.values)


def _escaped(text: str) -> str:
    """Writes users' words as one line of Markdown, in which nothing is a link, a tag or a heading."""
    text = re.sub(r"[\\`*<>\[\]&~|]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(" ".join(text.split())))
    return re.sub(r"^(\d*)([#+.)=-])(?=[\s#=-]|$)", r"\1\\\2", text)
