"""Writes the help, all of it from the packs as they stand now."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulewright.book.blurbs import Blurb, Describer, usage_of
from rulewright.cli.prompt import sheets
from rulewright.cli.prompt.screen import Screen, grid, plain, prose
from rulewright.diagnostics.wording import capitalized
from rulewright.game.answers.lines import may_take
from rulewright.game.game import Game
from rulewright.game.gm import command_parser
from rulewright.game.view import SHARED_SCREEN, view
from rulewright.game.view.completion import Usages
from rulewright.game.view.visibility import GM_SECTIONS, is_carried
from rulewright.lang.errors import Invalid, suggestion
from rulewright.lang.move_links import as_lines
from rulewright.lang.text import Series, compose, translatable
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, fold
from rulewright.packs.translations import Translator

_MOST_ROWS = 60
_INTERNAL_SECTIONS = ("kinds", "procedures", "records", "events", "result")


def as_written(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.pack, entry.node.source.path, entry.node.start))


def summary(blurb: Blurb) -> str:
    return " ".join(blurb.text.partition("\n\n")[0].split())


class Help:
    """Shows the help that the whole table may read. `commands` are the prompt's own."""

    def __init__(self, screen: Screen, game: Game, commands: Usages) -> None:
        self.screen, self.game, self.commands = screen, game, commands
        self.seen = view(game, SHARED_SCREEN, screen.translator.language)
        self.describer = Describer(game, moves=as_lines, language=screen.translator.language)

    def _rows(self, actions: list[Entry], actor: str = "") -> list[tuple[str, str]]:
        return [(f"{actor} {usage_of(each)}".strip(), summary(self.describer.blurb(each))) for each in actions]

    def now(self) -> None:
        """Lists what the players can do now. The GM's many lines get one row, to keep this to a screen."""
        game, screen = self.game, self.screen
        fight = self.seen.fight()
        turn = fight.turn if fight and fight.turn != GM else None
        actors = list(dict.fromkeys([*self.seen.players(), *([turn] if turn else [])]))
        can = {who: self.seen.actions(who) for who in actors}
        able = [who for who in actors if can[who]]
        rows = []
        for action in dict.fromkeys(action for who in able for action in can[who]):
            some = [who for who in able if action in can[who]]
            rows += self._rows([action], "|".join(some) if len(some) == 1 or some != able else "WHO")
        if able:
            names = Series(tuple(f"`{who}`" for who in able), "or")
            screen.say(screen.format("Type who does it, then what they do. WHO is {names}.", names=names), "bold")
            screen.show(grid(rows))
        else:
            screen.say(screen.format("No player can act now. `new` makes a character."), "bold")
        own = [action.id for action in self.seen.actions(GM)]
        screen.say(screen.format("The GM types `gm`, then one of these. `help gm` explains them."), "bold")
        screen.show(grid([(", ".join([*own, *command_parser.verbs(game.rules.names)]),)], first="cyan"))
        screen.say(screen.format("At any time. `help commands` explains them."), "bold")
        screen.show(grid([(", ".join(self.commands),)], first="cyan"))
        screen.say(
            screen.format("You are asked for whatever you leave out.")
            + " "
            + screen.format("`help rules` lists the rules, and `help NAME` explains anything.")
        )

    def on(self, topic: str) -> None:
        """Explains one topic. Raises Invalid if there is none of that name."""
        game, screen, word = self.game, self.screen, fold(topic)
        kinds = game.rules.names.kinds
        verbs = command_parser.verbs(game.rules.names)
        if word == GM:
            return self._gm()
        if word == "commands":
            return screen.show(grid((usage, screen.translator.text(text)) for usage, text in self.commands.values()))
        if who := self.seen.find(topic, "characters"):
            screen.show(sheets.shared_sheet(self.seen, who))
            return screen.show(grid(self._rows(self.seen.actions(who), who)))
        word = (
            word.removeprefix(f"{GM}_") if word.removeprefix(f"{GM}_") in (*verbs, *kinds["actions"].entries) else word
        )
        found = [
            kind.entries[id] for kind in kinds.values() if (id := kind.find(word)) and self._has_help(kind.entries[id])
        ]
        rows = (
            [(self.commands[word][0], screen.translator.text(self.commands[word][1]))] if word in self.commands else []
        )
        rows += [(verbs[word].usage, verbs[word].text)] if word in verbs else []
        listed = kinds.get(word) or (None if found or rows else game.rules.names.singulars.get(word))
        if not (found or rows or listed):
            entries = (id for kind in kinds.values() for id, entry in kind.entries.items() if self._has_help(entry))
            near = suggestion(topic, [*self.commands, *verbs, *kinds, *entries], translatable("try `help`"))
            raise Invalid(compose("there is no help on `{topic}`", topic=topic), near)
        for entry in sorted(found, key=lambda entry: entry.section != "actions"):
            if not (listed and entry.section == "stats"):
                self._entry(kinds[entry.section], entry)
        if listed:
            self._kind(listed)
        return screen.show(*([grid(rows)] if rows else []))

    def _has_help(self, entry: Entry) -> bool:
        return entry.section not in _INTERNAL_SECTIONS and self.seen.shows_entry(entry)

    def _gm(self) -> None:
        screen, game = self.screen, self.game
        screen.say("By the rules", "bold")
        actions = [
            each
            for each in game.rules.entries("actions").values()
            if may_take(GM, each) and self.seen.shows_entry(each)
        ]
        optional = [
            [f"[{id}=]" for id, param in each.params.items() if param.setting("typed_only")] for each in actions
        ]
        rows = zip(self._rows(actions, GM), optional, strict=True)
        screen.show(grid((" ".join([line, *more]), text) for (line, text), more in rows))
        screen.say("By fiat, whatever the rules say", "bold")
        screen.show(grid((verb.usage, verb.text) for verb in command_parser.verbs(game.rules.names).values()))
        screen.say("Added to anyone's line, or to any answer of the GM's", "bold")
        questions = [
            each
            for each in game.rules.entries("questions").values()
            if each.setting("typed_only") and self.seen.shows_entry(each)
        ]
        screen.show(grid((_example(each.fields["answer"]), summary(self.describer.blurb(each))) for each in questions))

    def _kind(self, kind: Kind) -> None:
        if kind.live and not is_carried(kind):
            return self.screen.show(grid((id, self.seen.name(id)) for id in self.seen.in_play(kind.section)))
        if kind.section in GM_SECTIONS:
            describer = Describer(self.game, gm=True, moves=as_lines, language=self.seen.language)
            blurbs = list(map(describer.blurb, as_written(kind.entries.values())))
            return self.screen.show_privately("the GM", grid((blurb.id, one_line_summary(blurb)) for blurb in blurbs))
        entries = as_written(entry for entry in kind.entries.values() if self.seen.shows_entry(entry))
        if kind.section == "rules":
            entries.sort(key=lambda entry: entry.setting("order", 0))
        blurbs = [self.describer.blurb(entry) for entry in entries[:_MOST_ROWS]]
        self.screen.show(grid((blurb.id, one_line_summary(blurb)) for blurb in blurbs))
        more = (self.screen.format("There are {count} more.", count=f"{len(entries) - _MOST_ROWS:,}") + " ") * (
            len(entries) > _MOST_ROWS
        )
        return self.screen.say(more + self.screen.format("`help NAME` tells all about one."), "dim")

    def _entry(self, kind: Kind, entry: Entry) -> None:
        screen, blurb = self.screen, self.describer.blurb(entry)
        origin = screen.format("{kind}, from {pack}", kind=kind.singular, pack=blurb.pack.strip("<>"))
        screen.show(plain(blurb.name, "bold") + plain(f"  {origin}", "dim"))
        if blurb.text:
            screen.show(prose(blurb.text))
        rows = [
            *blurb.facts,
            *blurb.notes,
            *((screen.format("Ruling"), " ".join(text.split())) for text in blurb.rulings),
        ]
        if rows:
            screen.show(grid(rows, first="dim"))
        if kind.section == "actions":
            able = (who for who in self.seen.players() if entry in self.seen.actions(who))
            actor = GM if entry.setting("by") == GM else next(able, "WHO")
            example = entry.node.text_of("example")
            template = translatable("Type `{line}`, for example `{example}`" if example else "Type `{line}`")
            screen.say(screen.format(template, line=f"{actor} {usage_of(entry)}", example=f"{actor} {example}"))
        if entry.params:
            screen.show(grid(_parameter(param, screen.translator) for param in entry.params.values()))
        screen.say()


def one_line_summary(blurb: Blurb) -> str:
    """Describes an entry in one line."""
    facts = "; ".join(label if words == "yes" else f"{label} {words}" for label, words in blurb.facts)
    return " ".join(filter(None, [facts and f"{facts}.", re.split(r"(?<=\.) ", summary(blurb))[0]])) or blurb.name


def _example(field: Field) -> str:
    return f"{field.id}={'yes' if field.type.form is Form.FLAG else '|'.join(field.type.words) or '…'}"


def _parameter(param: Field, translator: Translator) -> tuple[str, str]:
    optional = bool(param.setting("typed_only"))
    text = str(param.setting("text", ""))
    type = f"one or more, each {param.type.item}" if param.type.form is Form.LIST else str(param.type)
    about = f"{capitalized(type)}{', if you wish' * optional}. {'' if '{' in text else translator.text(text)}"
    return (_example(param) if optional else param.id.upper()), about.strip()
