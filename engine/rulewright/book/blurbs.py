"""Describes one entry as plain data, for the book, the help and the pages."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.book.bounds_and_requirements import bound_in_words, reasons
from rulewright.book.markup import escaped
from rulewright.book.pictures import Pictures, without_pictures
from rulewright.book.random_tables import rows_as_markdown
from rulewright.book.script_words import ScriptWords
from rulewright.diagnostics.wording import capitalized
from rulewright.game.answers.values import written
from rulewright.game.game import Game
from rulewright.game.view import ONLOOKER, view
from rulewright.game.view.tracks import Track, track_of
from rulewright.game.view.visibility import is_carried, is_shared_stat
from rulewright.lang.dice_values import is_dice_value
from rulewright.lang.move_links import MoveStyle, as_words
from rulewright.lang.phrases import in_number, translated_phrase
from rulewright.lang.script import Script
from rulewright.lang.text import translatable
from rulewright.lang.types import Form, Type, list_of
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, Modifier
from rulewright.packs.nodes import Node
from rulewright.packs.translations import Translator

_STAGES = {"set": "{}", "add": "{:+}", "times": "×{}"}
_BOUNDS = {"at_least": translatable("at least {number}"), "at_most": translatable("at most {number}")}
_WORKED_OUT = {
    "set": translatable("becomes {value}"),
    "add": translatable("plus {value}"),
    "remove": translatable("without {value}"),
    "times": translatable("times {value}"),
    "step": translatable("{value} steps up"),
    "at_least": translatable("at least {value}"),
    "at_most": translatable("at most {value}"),
}
_ROUNDINGS = {
    "down": translatable("×{fraction}, rounded down"),
    "up": translatable("×{fraction}, rounded up"),
    "nearest": translatable("×{fraction}, rounded to the nearest"),
}
_FRACTION = re.compile(r"\d+ */ *\d+|\d*[.,]\d+|\d+ ?%")


class Fact(NamedTuple):
    label: str
    words: str


@dataclass(frozen=True)
class Blurb:
    """The description of one entry.

    `text`, `rulings`, `gm_notes` and the words of `notes` are Markdown, and all else is plain text. `facts` are its
    short fields and `notes` its text fields. `usage` is an action's line, without the actor. Where the author wrote
    no text, `text` and `notes` say in sentences what its fields and its scripts do.
    """

    section: str
    id: str
    name: str
    pack: str
    text: str = ""
    facts: tuple[Fact, ...] = ()
    notes: tuple[Fact, ...] = ()
    rulings: tuple[str, ...] = ()
    gm_notes: str = ""
    usage: str = ""

    @property
    def anchor(self) -> str:
        return f"{self.section}.{self.id}"

    def fact(self, label: str) -> str:
        return dict(self.facts).get(label, "")


def label_of(field: Field, translator: Translator | None = None) -> str:
    return capitalized(translator.text(field.name) if translator else field.name)


class Describer:
    """Describes entries as they stand in a game, which it never changes. Without `gm` it gives away no secret.

    A text that cannot be filled in comes back as it was written, and `report` says why. `moves` rewrites the
    moves that a text mentions. Pictures are kept only `on_paper`, and otherwise leave their descriptions.
    """

    def __init__(
        self,
        game: Game,
        gm: bool = False,
        moves: MoveStyle = as_words,
        on_paper: bool = False,
        language: str | None = None,
    ) -> None:
        self._moves = moves
        self.rules = game.rules
        self.view = view(game, GM if gm else ONLOOKER, language)
        self.translator = self.view.translator
        self.texts = self.view.text_evaluator()
        self.report = self.texts.report
        self.scripts = ScriptWords(self.view)
        self.pictures = Pictures(self.rules, self.report) if on_paper else None

    def label(self, field: Field) -> str:
        return label_of(field, self.translator)

    def noun(self, id: str) -> str:
        """Returns an id, such as a kind's singular, as it reads in a sentence."""
        return self.translator.text(id.replace("_", " "))

    def blurb(self, entry: Entry) -> Blurb:
        kind, node = self.rules.names.kinds[entry.section], entry.node
        rulings = node.value["ruling"].items if node.get("ruling") else []
        text = self.fill(node.get("text"), entry, "text") if self.view.shows_text(entry) else ""
        if entry.section == "tables" and not kind.declaration:
            lead = text or self.translator.format("Roll {dice}.", dice=self.rules.names.tables[entry.id].dice)
            text = f"{lead}\n\n{rows_as_markdown(self.view, self.scripts, entry)}"
        fields = [field for field in kind.fields.values() if field.id != "name" and self._shows_field(entry, field)]
        notes = [Fact(self.label(each), self._note(entry, each)) for each in fields if each.type.form is Form.TEXT]
        from_scripts = not text and entry.section != "stats" and self.view.shows_text(entry)
        if text:
            notes += self._requirements(kind, entry)
        elif from_scripts:
            phrased = [each for each in fields if "reads" in each.spec and each.type.form is not Form.TEXT]
            fields = [each for each in fields if each not in phrased]
            scripts = dict(self._scripts(kind, entry))
            said = [
                *(self._sentence(entry, each) for each in phrased),
                scripts.pop(capitalized(self.translator.format("effect")), ""),
            ]
            text = escaped(" ".join(filter(None, said)))
            notes += [Fact(label, escaped(words)) for label, words in scripts.items()]
        facts = [Fact(self.label(each), self.words(entry, each)) for each in fields if each.type.form is not Form.TEXT]
        name = self.translator.text(entry.name)
        return Blurb(
            entry.section,
            entry.id,
            capitalized(name) if entry.section == "stats" else name,
            entry.pack,
            text,
            tuple(
                each for each in (*facts, *self._modifiers(entry, from_scripts), *self._settings(entry)) if each.words
            ),
            tuple(each for each in notes if each.words),
            tuple(self.fill(each, entry, f"ruling.{at}") for at, each in enumerate(rulings)),
            self.gm_notes(node, entry),
            f"{GM} " * (entry.setting("by") == GM) + usage_of(entry) if entry.section == "actions" else "",
        )

    def fill(self, node: Node | None, entry: Entry | None = None, key: str = "") -> str:
        """Returns a text with each {expression} filled in. `key` names the entry's script for it, if it has one."""
        if node is None or node.value is None:
            return ""
        filled = self.texts.fill(node, entry, key) if "{" in node.text else self.translator.text(node.text)
        text = self._moves(filled).strip()
        text = self.pictures.in_text(text, node) if self.pictures else without_pictures(text)
        # Where YAML folds lines, an empty line comes through as one line break. Its author meant a paragraph.
        return re.sub(r"(?<!\n)\n(?=[^\s|])", "\n\n", text) if node.style in ("", ">") else text

    def value(self, entry: Entry, field: Field) -> Any:
        """Returns an entry's field or a live entry's stat, without any hidden entry that it holds."""
        return self.texts.value(entry, field)

    def gm_notes(self, node: Node, entry: Entry | None = None) -> str:
        """Returns the `gm_notes` of an entry or a header, for the GM alone."""
        return self.fill(node.get("gm_notes"), entry) if self.view.is_gm else ""

    def campaign_text(self, key: str) -> str:
        """Returns the campaign's `text`, or its `gm_notes` for the GM alone. A pack has neither."""
        header = self.rules.setup.header
        return self.fill(header.get(key)) if header and (key == "text" or self.view.is_gm) else ""

    def words(self, entry: Entry, field: Field) -> str:
        """Returns a field in words, or "" where it is empty or false."""
        value = self.value(entry, field)
        unremarkable = value in (None, (), "", "none") or (value is False and field.setting("default") is not True)
        return "" if unremarkable else ", ".join(self.texts.carried(field, value)) or self.listed(value, field.type)

    def listed(self, value: Any, type: Type) -> str:
        if type.form is Form.MAP:
            return ", ".join(" ".join(map(self.view.words, pair, type.members)) for pair in value)
        items, each = (value, type.item) if isinstance(value, tuple) else ((value,), type)
        return ", ".join(self.view.words(item, each) for item in items)

    def track(self, entry: Entry | None, field: Field, printed: Collection[str]) -> Track | None:
        """Returns a stat's boxes or clock, beside the stats that are `printed`. With no entry, none is marked."""
        if "shown_as" not in field.spec:
            return None
        if entry is None:
            return track_of(field, 0, (), lambda: None)
        return track_of(field, self.value(entry, field), printed, lambda: self.texts.maximum(entry, field))

    def _shows_field(self, entry: Entry, field: Field) -> bool:
        if self.rules.names.kinds[entry.section].live:
            # A live entry has every stat of its kind. Only those that its author gave it say anything.
            is_rule = is_carried(self.rules.names.kinds[entry.section]) and bool(entry.setting("template"))
            return field.id in entry.values and field.id != "npc" and self.view.shows_field(field, unmarked=is_rule)
        return entry.section != "modes" and self.view.shows_field(field)

    def _note(self, entry: Entry, field: Field) -> str:
        node = entry.node.get(field.id)
        return self.fill(node, entry) if node else self.words(entry, field)

    def _requirements(self, kind: Kind, entry: Entry) -> Iterator[Fact]:
        """Lists the reasons of each script that only checks, such as a prerequisite."""
        for id, signature in kind.scripts.items():
            if node := entry.node.get(id):
                said = " ".join(reasons(self.view, self.scripts, entry, node, signature))
                yield Fact(capitalized(self.noun(id)), escaped(said))

    def _modifiers(self, entry: Entry, in_full: bool) -> Iterator[Fact]:
        """Lists the modifiers that always apply, by a plain amount. With `in_full`, it lists the others too."""
        for id, modifiers in entry.modifiers.items():
            stat = next(kind.fields[id] for kind in self.rules.live_kinds if id in kind.fields)
            if not self.view.shows_field(stat):
                continue
            if in_full:
                said = [self._in_full(each, stat) for each in modifiers]
            else:
                said = [self._amount(each, stat) for each in modifiers if not each.test]
            yield Fact(self.label(stat), ", ".join(filter(None, said)))

    def _in_full(self, modifier: Modifier, stat: Field) -> str:
        """Returns what a modifier does and when, or else says that the GM knows."""
        t = self.translator.format

        def formula(script: Script) -> str:
            return "".join(self.scripts.formula(*each, modifier.entry.name) for each in script.typed)

        amount = self._amount(modifier, stat)
        if not amount and (value := formula(modifier.amount)):
            amount = t(_WORKED_OUT[modifier.stage], value=value)
        test = formula(modifier.test) if modifier.test else ""
        if not amount or (modifier.test and not test):
            return t("a change that the GM knows")
        return t("{amount} while {test}", amount=amount, test=test) if test else amount

    def _amount(self, modifier: Modifier, stat: Field) -> str:
        """Returns what a modifier does, or "" if that takes an expression."""
        stage, by = modifier.stage, getattr(modifier.amount.passage, "value", None)
        t = self.translator.format
        if type(by) is int and stage == "step":
            if abs(by) == 1:
                return t("1 step down") if by < 0 else t("1 step up")
            return t("{count} steps down", count=-by) if by < 0 else t("{count} steps up", count=by)
        if type(by) is int:
            return t(_BOUNDS[stage], number=by) if stage in _BOUNDS else _STAGES[stage].format(by)
        if stage == "times" and _FRACTION.fullmatch(fraction := modifier.amount.passage.text.strip()):
            return t(_ROUNDINGS[_rounding(modifier, stat)], fraction=fraction)
        return self._literal(by, stat.type) if stage == "set" else ""

    def _literal(self, value: Any, type: Type) -> str:
        """Returns a number, dice or a word that is written plainly, or "" for anything else."""
        if value.__class__ is int:
            return str(value)
        is_plain = isinstance(value, str) and (value in type.words or (type.form is Form.DICE and is_dice_value(value)))
        return self.view.words(value, type) if is_plain else ""

    def stat_settings(self, stat: Field) -> Iterator[Fact]:
        """Lists how a stat starts, is bounded and is kept. A fact that it lacks has no words."""
        t = self.translator.format
        is_map = stat.type.form is Form.MAP
        start = stat.type.fallback if is_map else stat.setting("default")
        if is_map:
            yield Fact(t("One for each"), self.noun(str(stat.type.members[0]).partition(" ")[2]) or t("name"))
        yield Fact(t("Starts at"), self._literal(start, stat.type.members[1] if is_map else stat.type))
        yield Fact(t("Least"), bound_in_words(self.view, self.scripts, stat, "min"))
        yield Fact(t("Most"), bound_in_words(self.view, self.scripts, stat, "max"))
        yield Fact(t("One of"), self.listed(stat.type.words, list_of(stat.type)))
        if track := self.track(None, stat, ()):
            shape = (
                translatable("{count} boxes") if track.shape == "boxes" else translatable("a clock of {count} segments")
            )
            yield Fact(t("Kept as"), t(shape, count=track.size))
        elif "shown_as" in stat.spec and type(stat.setting("max")) is not int:
            yield Fact(t("Kept as"), t("boxes") if stat.setting("shown_as") == "boxes" else t("a clock"))

    def _settings(self, entry: Entry) -> Iterator[Fact]:
        """Lists the facts of an entry in one of the engine's own sections."""
        t = self.translator.format
        if entry.section == "options":
            chosen, offered = self.rules.names.options[entry.id], entry.values["values"].values()
            yield Fact(t("Set to"), self._option_value(chosen))
            yield Fact(t("Could be"), ", ".join(self._option_value(each) for each in offered if each != chosen))
        elif entry.section == "stats" or is_shared_stat(self.rules.names, entry):
            yield from self.stat_settings(entry.fields["value"])
        elif entry.section == "encounters":
            for side, members in entry.values["sides"].items():
                yield Fact(capitalized(self.noun(side)), ", ".join(map(self.view.name, members)))
        elif entry.section == "actions" and entry.setting("free"):
            yield Fact(t("Takes a turn"), t("no"))

    def _option_value(self, value: Any) -> str:
        """Returns a value's translation, or else the value as it is typed."""
        typed = written(value)
        return typed if self.noun(typed) == typed.replace("_", " ") else self.noun(typed)

    def _sentence(self, entry: Entry, field: Field) -> str:
        """Returns a field as its `reads` phrase says it, or "" where it is empty or false."""
        words = self.words(entry, field) if self.value(entry, field) is not False else ""
        phrase = translated_phrase(field.spec["reads"].text, self.translator.text)
        return in_number(phrase, words == "1").replace("{value}", words) if words else ""

    def _scripts(self, kind: Kind, entry: Entry) -> Iterator[Fact]:
        """Lists each of an entry's scripts in sentences, with when it runs."""
        for id in (*kind.scripts, "on_start", "on_end", *["effect"] * (entry.section == "actions")):
            if script := entry.scripts.get(id):
                label = self.scripts.phrases[id] if id in ("on_start", "on_end") else capitalized(self.noun(id))
                yield Fact(label, self.scripts.statements(script.typed, entry.name))
        for id, triggers in entry.triggers.items():
            event = self.rules.entries("events")[id]
            for trigger in triggers if self.view.shows_entry(event) else ():
                name = self.translator.text(event.name)
                phrase = self.scripts.phrases["when_anyone" if trigger.anyone else "when"]
                # Which words have capitals in another language is for its translator to say.
                label = phrase.format(event=name.lower() if name == event.name else name)
                yield Fact(label, self.scripts.statements(trigger.script.typed, entry.name))


def _rounding(modifier: Modifier, stat: Field) -> str:
    written = modifier.entry.node.under("modifiers")[stat.id]
    node = next((each for each in written.items if each.get("times") is modifier.amount.passage), written)
    return str(node.text_of("round", "down"))


def usage_of(action: Entry) -> str:
    """Returns how an action is typed after its actor, such as `cast SPELL`."""
    asked = (id.upper() for id, param in action.params.items() if not param.setting("typed_only"))
    return " ".join([action.id, *asked])
