"""Collects the fields of a GM's form, and draws them from the stats that the packs declare."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from rulewright.diagnostics.wording import capitalized
from rulewright.game.answers.chance import SeededChance
from rulewright.game.answers.lines import quoted
from rulewright.game.answers.question_context import Question, QuestionContext
from rulewright.game.answers.values import is_typed, read_typed, written
from rulewright.game.game import Game
from rulewright.game.stat_declarations import formula_inputs, is_seen, item_type, stored_stats
from rulewright.game.view.forms import FormField
from rulewright.game.view.party_place import party_place
from rulewright.lang.types import TEXT, Form, Type
from rulewright.lang.vocabulary import GM, Field, Kind


def title_of(field: Field) -> str:
    """Returns a field's name as a label."""
    return capitalized(field.name)


def stats_for_gm(kind: Kind) -> dict[str, Field]:
    """Returns the stored stats that are on a sheet, or that a formula on a sheet reads.

    The rest are the rules' own working state. So is a pile that nobody sees, even if a sheet counts it.
    """
    read = {id for stat in kind.fields.values() if is_seen(stat) for id in formula_inputs(stat)}
    return {
        id: stat
        for id, stat in stored_stats(kind).items()
        if is_seen(stat) or (id in read and stat.type.name != "pile")
    }


class FormBuilder:
    """Each method adds a field, and returns its answer so far as a line writes it, or "" if there is none."""

    def __init__(self, game: Game, answers: Mapping[str, str]) -> None:
        self.run, self.answers = game.run, answers
        self.slots: list[FormField] = []
        self.run.begin(SeededChance(0, 0))

    def choice(self, key: str, prompt: str, choices: Mapping[str, str], default: str | None = None) -> str:
        """Asks for one of some choices. An answer that is no longer among them counts as none."""
        if len(choices) == 1:
            default = next(iter(choices))
        question = Question(GM, GM, key, 0, prompt, "choice", tuple(choices.items()), default=default)
        self.slots.append(FormField(key, Field(key, TEXT), question))
        return self.answers[key] if self.answers.get(key) in choices else default or ""

    def several(self, key: str, prompt: str, choices: Mapping[str, str], default: list[str]) -> list[str]:
        question = Question(GM, GM, key, 0, prompt, "list", tuple(choices.items()), default=written(tuple(default)))
        self.slots.append(FormField(key, Field(key, TEXT), question))
        return [id for id in self.answers.get(key, ",".join(default)).split(",") if id in choices]

    def value(
        self, key: str, prompt: str, type: Type, default: str | None = None, extra: bool = False, **limits: Any
    ) -> str:
        """Asks for a value of a type. `limits` may hold a `min`, a `max` and a `one_of`."""
        field = Field(key, type)
        question = QuestionContext(self.run, GM, field, (), {"prompt": prompt, **limits}).question()
        self.slots.append(FormField(key, field, replace(question, default=default), extra))
        # An emptied box is an answer only where a text is wanted.
        if self.answers.get(key) == "" and default:
            return "none" if type.maybe or type.form is Form.LIST else "" if type.form is Form.TEXT else default
        return self.answers.get(key) or default or ""

    def stat(self, key: str, stat: Field, default: str | None, extra: bool = False) -> str:
        """Asks for a value of a stat, or of a condition's field."""
        limits = {"one_of": stat.scripts["one_of"](self.run)} if "one_of" in stat.scripts else {}
        return self.value(key, title_of(stat), stat.type, default, extra, **limits)

    def named_values(
        self, owner: str, fields: Mapping[str, Field], all_extra: bool = False, unset: Collection[str] = ()
    ) -> list[str]:
        """Asks for the fields of something new, and returns a `name=value` word for each that the GM has set.

        With `all_extra` it starts from a model's values, so no default is shown. A place among the fields that
        are `unset` starts as where the players are.
        """
        words = []
        for id, field in fields.items():
            if id == "name" or field.type.form is Form.MAP or item_type(field).form is Form.ACTIVE:
                continue
            default = None if all_extra else self._plain_default(field)
            extra = default is None or not _is_basic(field)
            place = party_place(self.run, field.type, self._plain_default(field)) if id in unset else None
            if (text := self.stat(f"{owner}.{id}", field, place or default, extra)) and text != default:
                words.append(f"{id}={quoted(text)}")
        return words

    def _plain_default(self, field: Field) -> str | None:
        """Returns a field's default, unless that has to be worked out."""
        if "default" not in field.spec:
            blank = None if field.type.maybe else field.type.empty
            return written(blank) if blank is not None or field.type.maybe else None
        text, known = written(field.setting("default")), self.run.directory()
        if field.type.form in (Form.TEXT, Form.LIST) or not is_typed(text, field.type, known):
            return None
        return written(read_typed(field.id, text, field.type, known))


def _is_basic(field: Field) -> bool:
    """Tells whether a field says what a new thing is, as a class does, or is one that the rules check."""
    if field.type.form is Form.LIST:
        return False
    is_choice = field.type.form in (Form.ENTRY, Form.WORD) and field.type.name != "character"
    return (
        field.id in ("npc", "description")
        or "check" in field.scripts
        or (is_choice and field.setting("seen_by") != "gm")
    )
