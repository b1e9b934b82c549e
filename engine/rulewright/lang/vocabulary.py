"""Everything that a script can name. The packs fill it in; the compiler and the game read it."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rulewright.diagnostics import Span
from rulewright.lang.script import Script
from rulewright.lang.syntax_tree import Tree
from rulewright.lang.text import NameIndex, Reference
from rulewright.lang.types import NOTHING, NUMBER, Form, Type, ids_in

GM = "gm"
# The question of which creation script to use, where the packs have several.
WAY = "way"
# Stands for a field where the exact odds are told that something goes by which entry it has.
IDENTITY = "(id)"


@dataclass(eq=False, slots=True)
class Field:
    """A typed slot: a field of an entry, record or condition, a stat, a parameter or a question.

    `scripts` holds those of `default`, `formula`, `min`, `max`, `one_of`, `prompt`, `check`, `on_start` and
    `on_change` that it has. `node` is its declaration, and `spec` the keys of that.
    """

    id: str
    type: Type
    node: Any = None
    spec: dict[str, Any] = field(default_factory=dict)
    scripts: dict[str, Script] = field(default_factory=dict)
    modified: bool = False
    derived: bool = field(init=False)

    def __post_init__(self) -> None:
        self.derived = "formula" in self.spec

    def setting(self, key: str, default: Any = None) -> Any:
        return self.spec[key].value if key in self.spec else default

    @property
    def name(self) -> str:
        return str(self.spec["name"].text) if "name" in self.spec else self.id.replace("_", " ")


@dataclass(eq=False, slots=True)
class Signature:
    """The names that a script is given, and what it gives back."""

    given: dict[str, Field] = field(default_factory=dict)
    returns: Type = NOTHING
    default: Script | None = None
    node: Any = None


@dataclass(eq=False, slots=True)
class Trigger:
    entry: Entry
    script: Script
    anyone: bool


@dataclass(eq=False, slots=True)
class Modifier:
    entry: Entry
    stage: str
    amount: Script
    test: Script | None
    group: str


@dataclass(eq=False, slots=True)
class TableRow:
    """A row of a random table. `further` holds the tables that it rolls on, and `node` is its YAML."""

    numbers: range
    node: Any
    values: dict[str, Any] = field(default_factory=dict)
    further: tuple[str, ...] = ()
    text: Script | None = None
    effect: Script | None = None

    @property
    def written_text(self) -> str:
        return str(self.node.text or self.node.text_of("text")).strip()


@dataclass(eq=False, slots=True)
class RandomTable:
    """The rows of an entry of `tables`, from the lowest up. `roll` rolls on it, given who rolls and a modifier."""

    dice: str
    rows: list[TableRow]
    columns: dict[str, Field]
    roll: Script | None = None
    # Whether some script adds a modifier, which can reach rows that the dice alone cannot.
    is_modified: bool = False


@dataclass(eq=False, slots=True)
class Entry:
    """One entry of any section. `node` is its YAML after `like` and all patches."""

    section: str
    id: str
    pack: str
    node: Any
    name: str
    values: dict[str, Any] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    params: dict[str, Field] = field(default_factory=dict)
    scripts: dict[str, Script] = field(default_factory=dict)
    triggers: dict[str, list[Trigger]] = field(default_factory=dict)
    modifiers: dict[str, list[Modifier]] = field(default_factory=dict)
    signature: Signature | None = None
    flawed: bool = False

    def setting(self, key: str, default: Any = None) -> Any:
        found = self.node.value.get(key)
        return default if found is None else found.plain()

    @property
    def label(self) -> str:
        return f"{self.section}.{self.id}"


@dataclass(eq=False)
class Kind:
    """A section and its entries, sorted by id. `declaration` is None for the engine's own sections."""

    section: str
    singular: str
    declaration: Entry | None = None
    live: bool = False
    held: bool = False
    makes_stats: bool = False
    # It has just one instance, which is neither made nor removed in play: the state of the whole table.
    single: bool = False
    # The type of the stats that it makes: a number, or dice.
    stat_type: Type = NUMBER
    fields: dict[str, Field] = field(default_factory=dict)
    scripts: dict[str, Signature] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    param_checks: dict[str, Script] = field(default_factory=dict)
    # Ids by their folded names in the languages that the game is played in.
    translated_names: dict[str, str] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    @property
    def type(self) -> Type:
        return Type(Form.ENTRY, self.singular)

    @property
    def can_be_hidden(self) -> bool:
        """Whether its entries can be kept from the players in play. A rule is on no sheet and in no choice."""
        return self.section != "rules"

    @property
    def has_modifiers(self) -> bool:
        """Whether its entries can modify the stats of whoever holds or bears them."""
        return self.held or self.section == "conditions"

    def find(self, word: str) -> str | None:
        """Gives the id that a person means: by its id, name, `also_called` or `renamed_from`, in any letter case."""
        if word in self.entries:
            return word
        if not self._spellings:
            for each in self.entries.values():
                for spelling in (each.name, *each.setting("also_called", ()), *each.node.texts_of("renamed_from")):
                    self._spellings.setdefault(fold(str(spelling)), each.id)
            self._spellings.update({id: id for id in self.entries})
        folded = fold(word.removeprefix(self.section + "."))
        return self._spellings.get(folded) or self.translated_names.get(folded)


def fold(word: str) -> str:
    # Phones put a variation selector after symbols such as a heart.
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFC", word.strip().casefold().replace("\ufe0f", "")))


def name_from(id: str) -> str:
    return id.replace("_", " ").title()


@dataclass(eq=False)
class Vocabulary:
    kinds: dict[str, Kind] = field(default_factory=dict)
    singulars: dict[str, Kind] = field(default_factory=dict)
    # The fields of each record, event and `result`, by the name of its type.
    records: dict[str, dict[str, Field]] = field(default_factory=dict)
    tables: dict[str, RandomTable] = field(default_factory=dict)
    # The labels of the built-in entries that are newer than the first release, whose bare ids give way to others.
    added: frozenset[str] = frozenset()
    tags: dict[str, Span] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    mode: str | None = None
    # For each pack, itself and what it requires. A bare name means one of theirs before any other.
    sees: dict[str, frozenset[str]] = field(default_factory=dict)
    # Every name that a line may answer, in this mode or another.
    answers: set[str] = field(default_factory=set)
    # The ways to make a character, and the names that their scripts ask for, which only `gm new` may answer.
    creation: dict[str, Entry] = field(default_factory=dict)
    creation_answers: set[str] = field(default_factory=set)
    # The names of the questions that are written in scripts, until the linker moves them to one of those two sets.
    inline_questions: list[str] = field(default_factory=list)

    # What the scripts turned out to use, leaving out branches that the options rule out.
    fields_read: set[tuple[str, str]] = field(default_factory=set)
    # The expressions whose values are tested as they run, because they may be `none` or of another type.
    narrowed: set[Tree] = field(default_factory=set)
    cancels: list[tuple[str, Span]] = field(default_factory=list)
    announced: set[str] = field(default_factory=set)
    # The events that a condition may last until. The GM may name these three in any ruleset.
    awaited: set[str] = field(default_factory=lambda: {"new_scene", "new_day", "fight_end"})
    # To measure coverage: each block of statements, by its first statement, and whether it has run.
    reached: dict[Span, bool] | None = None
    # Every script of the packs, in the order of their compiling.
    scripts: list[Script] = field(default_factory=list)
    # Every text that a script or a template holds, as written.
    written_texts: set[str] = field(default_factory=set)
    # The choices and tags that a folded word stands for in the languages that the game is played in.
    translated_words: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def name_index(self) -> NameIndex:
        """Resolves the names in the packs' own texts. Use it only once every script is compiled."""
        entries = [entry for kind in self.kinds.values() if kind.can_be_hidden for entry in kind.entries.values()]
        values = (value for entry in entries for id, value in entry.values.items() if id != "name")
        texts = (text for value in values for text in ids_in(value))
        return NameIndex(
            (Reference(entry.section, entry.id, entry.name) for entry in entries),
            [
                *self.written_texts,
                *(entry.node.text_of("text").strip() for entry in entries),
                *(text for text in texts if isinstance(text, str)),
            ],
        )

    def entries(self, section: str) -> dict[str, Entry]:
        return self.kinds[section].entries if section in self.kinds else {}

    def all_entries(self) -> list[Entry]:
        return [entry for kind in self.kinds.values() for entry in kind.entries.values()]

    def questions(self) -> dict[str, Field]:
        """Returns the field that holds each question's answer, by the question's id."""
        return {id: entry.fields["answer"] for id, entry in self.entries("questions").items()}

    def procedure_or_record(self, id: str) -> Entry | None:
        return self.entries("procedures").get(id) or self.entries("records").get(id)

    def kind_of(self, type: Type) -> Kind | None:
        """Returns the kind of an entry's type, or None for any other type."""
        return self.singulars.get(type.name) if type.form is Form.ENTRY else None

    def kinds_of(self, type: Type) -> list[Kind]:
        """Returns the kinds among the alternatives of a type."""
        return [kind for each in type.alternatives if (kind := self.kind_of(each))]

    def fields_of(self, type: Type) -> dict[str, Field]:
        """Returns the fields that a value of this type may have."""
        if type.form == Form.ENTRY:
            return self.singulars[type.name].fields
        if type.form == Form.RECORD:
            return self.records[type.name]
        if type.form == Form.ACTIVE:
            return self.entries("conditions")[type.name].fields if type.name else self.records["active"]
        members = type.members if type.form == Form.EITHER else ()
        return {id: each for member in members for id, each in self.fields_of(member).items()}
