"""The rules of secrecy: which entries, stats, fields, texts and messages a seat may see.

A seat is a player's character, the GM, the screen that a whole table shares, or an onlooker. The shared screen shows
what everyone may see, and of a player's character also what both its player and the GM may. An onlooker owns nothing,
and is the reader of the players' book.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from rulewright.diagnostics.wording import capitalized
from rulewright.game.audiences import may_see
from rulewright.game.game import Game
from rulewright.game.mechanics.copies import copied_kinds, copies_held_by
from rulewright.game.records import Message
from rulewright.game.view.held_rules import held_rules
from rulewright.game.world.world import World
from rulewright.lang.copies import makes_copies
from rulewright.lang.script import Passage
from rulewright.lang.text import Series, mentions, translatable
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, Vocabulary
from rulewright.packs.merging import SHARED
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules
from rulewright.packs.translations import Translator, translator_for

T = TypeVar("T")
SHARED_SCREEN = "(shared screen)"
ONLOOKER = "(onlooker)"
GM_SECTIONS = ("encounters", "tactics")
UNKNOWN_NAME = translatable("someone")


class SeenMessage(NamedTuple):
    """A message as one seat reads it. It is `private` if it was not said to the whole table."""

    text: str
    private: bool


def audiences(world: World, seat: str, owner: str) -> tuple[str, ...]:
    """Returns the values of `seen_by` that let `seat` see something of `owner`."""
    if seat == SHARED_SCREEN and world.seat_of(owner) != GM:
        return ("everyone", "owner")
    if seat not in (GM, owner):
        return ("everyone",)
    return tuple(each for each in ("everyone", "owner", "gm", "player") if may_see(world, seat, owner, each))


def entry_kinds(names: Vocabulary, type: Type) -> list[Kind]:
    """Returns the kinds whose entries a value of this type can be, or can list."""
    item = type.item if type.form is Form.LIST else type
    return [names.singulars[each.name] for each in item.alternatives if each.form is Form.ENTRY]


def entries_in(names: Vocabulary, value: Any, type: Type) -> list[Entry]:
    """Returns the written entries that a value names."""
    items, kinds = (value or ()) if type.form is Form.LIST else (value,), entry_kinds(names, type)
    return [kind.entries[item] for item in items for kind in kinds if item in kind.entries]


def holds_rule_entries(names: Vocabulary, field: Field) -> bool:
    """Tells whether a field holds entries that are never in play, such as spells."""
    kinds = entry_kinds(names, field.type)
    return bool(kinds) and not any(kind.live for kind in kinds)


def condition_field_seen_by(names: Vocabulary, field: Field) -> str:
    """Returns who sees a field of an active condition."""
    return str(field.setting("seen_by", "everyone" if holds_rule_entries(names, field) else "gm"))


def is_player_entry(entry: Entry) -> bool:
    """Tells whether an entry is written as a player's character."""
    return entry.section == "characters" and not entry.values.get("npc") and not entry.setting("template")


def is_carried(kind: Kind) -> bool:
    """Tells whether a kind makes copies that lend their holder triggers and modifiers, as items do."""
    return kind.held and makes_copies(kind)


def is_shared_stat(names: Vocabulary, entry: Entry) -> bool:
    """Tells whether an entry declares a stat of the whole table. A pack may have a kind of its own called `shared`."""
    return entry.section == SHARED and not names.kinds[SHARED].declaration


class Visibility:
    """Decides what one seat may see. It follows the game as that changes, so a face may keep it."""

    def __init__(self, game: Game, seat: str, language: str | None = None) -> None:
        self._game, self.seat, self.is_gm = game, seat, seat == GM
        self.language = language
        self._hidden: frozenset[str] = frozenset()
        self._hidden_at: object = None
        self._cache: dict[object, Any] = {}
        self._cached_at: object = None

    @property
    def rules(self) -> Rules:
        return self._game.rules

    @property
    def translator(self) -> Translator:
        """Puts text into the seat's language."""
        return translator_for(self._game.rules, self.language)

    @property
    def revision(self) -> object:
        """A value that changes whenever the state or the rules do."""
        return self._game.revision

    @property
    def hidden(self) -> frozenset[str]:
        """The labels of the entries that are hidden from this seat. It is for deciding, and is never shown."""
        if self._hidden_at != (revision := self._game.revision):
            entries = self._game.run.hidden
            is_player = self.seat not in (SHARED_SCREEN, ONLOOKER)
            self._hidden, self._hidden_at = entries.kept_from(self.seat) if is_player else entries.labels(), revision
        return self._hidden

    def cached(self, key: object, work_out: Callable[[], T]) -> T:
        """Returns what `work_out` gives for this seat, and keeps that under `key` until the game changes."""
        if self._cached_at != (revision := self._game.revision):
            self._cache, self._cached_at = {}, revision
        if key not in self._cache:
            self._cache[key] = work_out()
        found: T = self._cache[key]
        return found

    def knows(self, who: str) -> bool:
        """Tells whether the seat knows of something in play. Those at a table always know each other's characters."""
        if not self.hidden or f"{self._game.world.section_of(who)}.{who}" not in self.hidden:
            return True
        return self.seat != ONLOOKER and self.seat_of(who) != GM

    def sees_sheet_of(self, who: str) -> bool:
        """Tells whether the seat sees the stats of `who` that are for its owner. The GM itself has none to keep."""
        return who == GM or "owner" in audiences(self._game.world, self.seat, who)

    def name(self, who: str, start: bool = False) -> str:
        """Returns a name to show, or "someone" for a hidden one. With `start` it begins a sentence."""
        name = self.translator.text(self._game.run.reference(who) if self.knows(who) else UNKNOWN_NAME)
        return capitalized(name) if start else name

    def seat_of(self, who: str) -> str:
        return self._game.world.seat_of(who)

    def seats(self) -> list[str]:
        """Returns the GM's seat, and then each player's."""
        return [GM, *self.players()]

    def players(self) -> list[str]:
        if not len(self._game.history):
            # Set-up waits for an answer, so nobody is in play yet.
            return [each.id for each in self.rules.entries("characters").values() if is_player_entry(each)]
        return [who for who in self._game.world.roster("characters") if self.seat_of(who) == who]

    def in_play(self, section: str | None = None) -> list[str]:
        """Returns the ids that the seat knows to be in play, in one section or in all."""
        sections = [section] if section else [kind.section for kind in self.rules.live_kinds]
        return [id for each in sections for id in self._in_sight(self.rules.names.kinds[each]) if self.knows(id)]

    def _in_sight(self, kind: Kind) -> Iterable[str]:
        """Leaves out, for a player, the copies on no sheet of theirs, and what only holds copies and shows nothing."""
        run, roster = self._game.run, self._game.world.roster(kind.section)
        if self.is_gm or kind.section == "characters":
            return roster
        if makes_copies(kind):
            owners = filter(self.sees_sheet_of, self._game.world.roster("characters"))
            return sorted({id for who in owners for id in copies_held_by(run, who)}.intersection(roster))
        fields = kind.fields.values()
        holds_copies = any(copied_kinds(run, field) for field in fields)
        return () if holds_copies and all(field.setting("seen_by") != "everyone" for field in fields) else roster

    def model_of(self, id: str) -> str:
        """Returns the id of the entry that something in play was copied from, or else its own."""
        return self._game.world.model_of(id) or id

    def words(self, value: Any, type: Type) -> str:
        return self.translator.text(self._game.run.describe(value, type))

    def without_hidden(self, value: Any, type: Type) -> Any:
        """Returns a value without the entries that this seat must not read of. A single one becomes None."""
        if not value or not (self.hidden or self.seat == ONLOOKER):
            return value
        if type.form is Form.MAP:
            labels_of = self._game.run.hidden.labels_of
            return tuple(pair for pair in value if all(map(self.shows_name, labels_of((pair,), type))))
        if type.form is Form.LIST:
            return tuple(item for item in value if self.without_hidden(item, type.item) is not None)
        return value if all(map(self.shows_name, self._game.run.hidden.labels_of(value, type))) else None

    def shows_name(self, label: str) -> bool:
        """Tells whether the seat may read the name of the entry or the instance with this label."""
        section, _, id = label.partition(".")
        if self.seat == ONLOOKER and (entry := self.rules.entries(section).get(id)):
            return self.shows_entry(entry)
        return label not in self.hidden or (self._game.world.section_of(id) == section and self.knows(id))

    def shows_entry(self, entry: Entry) -> bool:
        """Tells whether the seat may read about an entry, in the book, in help or on a page."""
        if self.is_gm:
            return True
        if entry.label in self.hidden or entry.section in GM_SECTIONS or entry.setting("seen_by") == GM:
            return False
        if is_shared_stat(self.rules.names, entry):
            return self.shows_field(entry.fields["value"])
        # A passage of the rules is never named in play, so nothing reveals it.
        return not (entry.section == "rules" and entry.setting("gm_only"))

    def shows_condition(self, entry: Entry, seen_by: tuple[str, ...]) -> bool:
        """Tells whether the seat sees a condition on a bearer, given its `audiences` for that bearer."""
        return entry.setting("seen_by", "everyone") in seen_by and entry.label not in self.hidden

    def shows_removed_entry(self, kind: Kind, node: Node) -> bool:
        """Tells whether the seat may learn that a pack removed the entry which was written as `node`."""
        marked = node.get("gm_only")
        is_secret = kind.section in GM_SECTIONS or bool(marked and marked.value) or node.text_of("seen_by") == GM
        return self.is_gm or not (kind.live or is_secret)

    def shows_text(self, entry: Entry) -> bool:
        """Tells whether the seat may read an entry's `text`. That of an NPC, a place or a thing is the GM's."""
        kind = self.rules.names.kinds[entry.section]
        if self.is_gm or not kind.live or (is_carried(kind) and entry.setting("template")):
            return True
        return self.seat_of(entry.id) != GM if self._game.world.exists(entry.id) else is_player_entry(entry)

    def shows_field(self, field: Field, unmarked: bool = True) -> bool:
        """Tells whether a field may be printed for this seat, whoever has it. `unmarked` is for no `seen_by`."""
        seen_by = field.setting("seen_by")
        if seen_by in ("player", "nobody"):
            return False
        return self.is_gm or seen_by == "everyone" or (seen_by is None and unmarked)

    def prints_stat(self, stat: Field, of_player: bool, own_page: bool) -> bool:
        """Tells whether a character's stat is printed. In the players' copy, a page of its own goes to its player."""
        is_theirs = own_page and of_player and not self.is_gm and stat.setting("seen_by") in ("owner", "player")
        return is_theirs or self.shows_field(stat, unmarked=of_player)

    def shows_script(self, passage: Passage) -> bool:
        """Tells whether a script is open to the seat, apart from any secret that it names.

        A campaign's own may say anything about its plot, so only those of what a player can hold are open.
        """
        if self.is_gm or any(pack.id == passage.source.pack for pack in self.rules.choice.packs):
            return True
        return isinstance(passage, Node) and (passage.source, passage.start) in self.cached("held", self._held_rules)

    def _held_rules(self) -> set[object]:
        """Returns where each value starts in the campaign's own entries that a player can hold and may read."""
        kinds = (kind for stat in self.rules.entry_stats_for_owner for kind in entry_kinds(self.rules.names, stat.type))
        held = {kind for kind in kinds if kind.declaration and (is_carried(kind) or not kind.live)}
        nodes = held_rules(self.rules, held, lambda entry: self.shows_entry(entry) and self.shows_text(entry))
        return {(node.source, node.start) for node in nodes}

    def shows_all_named(self, text: str) -> bool:
        """Tells whether the seat may read about every entry that a script names."""
        if self.is_gm:
            return True
        kinds = [kind for kind in self.rules.names.kinds.values() if kind.section not in GM_SECTIONS]
        names = set(re.findall(r"\w+", text))
        return all(self.shows_entry(kind.entries[id]) for kind in kinds for id in kind.entries.keys() & names)

    def read(self, messages: Iterable[Message]) -> list[SeenMessage]:
        """Returns those of the messages that this seat may read."""
        words = self.translator.message
        if self.seat == SHARED_SCREEN:
            return [SeenMessage(words(each), False) for each in messages if self.private_audience(each) is None]
        return [SeenMessage(words(each), each.seats is not None) for each in messages if each.seen_by(self.seat)]

    def private_audience(self, message: Message) -> tuple[str, ...] | None:
        """Returns the seats that a message is for, or None if that is every seat."""
        return None if message.seats is None or set(self.seats()) <= set(message.seats) else message.seats

    def may_read_aloud(self, message: Message, seat: str) -> bool:
        """Tells whether a message for `seat` may be shown here, in reply to what that seat typed in the open."""
        return message.seen_by(seat) and self.hidden.isdisjoint(mentions(Series(message.values)))

    def lists_player_secret(self, who: str, choices: Iterable[str]) -> bool:
        """Tells whether a list of choices for `who` could give away what only their player sees, such as a hand."""
        if self.seat_of(who) in (GM, self.seat):
            return False
        names = self.rules.names
        stats = (stat for stat in names.kinds["characters"].fields.values() if stat.setting("seen_by") == "player")
        kinds = [kind for stat in stats for kind in entry_kinds(names, stat.type)]
        return any(choice in kind.entries for choice in choices for kind in kinds)
