"""Types, and which fit where.

Values are plain: an entry is its id, a list is a tuple, a record is a dict, `none` is None.
Only the type says which kind an id belongs to.
"""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple

from rulewright.diagnostics import listing


class Form(Enum):
    """The sorts of type that the language has."""

    NUMBER = "number"
    FLAG = "flag"
    TEXT = "text"
    TAG = "tag"
    WORD = "word"
    RANGE = "range"
    DICE = "dice"
    MAP = "map"
    DURATION = "duration"
    ENTRY = "entry"
    ACTIVE = "active"
    RECORD = "record"
    LIST = "list"
    EITHER = "either"
    NONE = "none"
    NOTHING = "nothing"
    UNKNOWN = "unknown"

    # Enum's own hash is a Python function, and types are hashed all the time.
    __hash__ = object.__hash__


class Type(NamedTuple):
    """The type of a value or an expression.

    `name` is an entry's kind (singular), a record's id, or the id of an active condition.
    `members` holds a list's item type, a map's key and value types, or the alternatives of an `either`.
    `maybe` admits `none`.
    """

    form: Form
    name: str = ""
    members: tuple[Type, ...] = ()
    words: tuple[str, ...] = ()
    maybe: bool = False
    # What each of `words` reads as, if its author has said; and what a map holds for a key that nobody has set.
    labels: tuple[str, ...] = ()
    fallback: Any = None

    @property
    def item(self) -> Type:
        return self.members[0] if self.form == Form.LIST else UNKNOWN

    @property
    def alternatives(self) -> tuple[Type, ...]:
        return self.members if self.form == Form.EITHER else (self,)

    @property
    def kinds(self) -> tuple[str, ...]:
        """The singulars of the kinds whose entries a value can be or list."""
        if self.form == Form.ENTRY:
            return (self.name,)
        return tuple([kind for member in self.members for kind in member.kinds]) if self.members else ()

    @property
    def undecided(self) -> bool:
        """Whether it is the type of `none` or `[]`. A local that starts so may hold more on a loop's next turn."""
        return Form.NONE in (self.form, self.item.form)

    @property
    def or_none(self) -> Type:
        return self._replace(maybe=True)

    @property
    def empty(self) -> Any:
        """The value of a field that nobody has set."""
        if self.maybe:
            return None
        if self.form == Form.WORD:
            return self.words[0]
        return _EMPTY.get(self.form)

    def __str__(self) -> str:
        if self.form == Form.LIST:
            return "a list" if self.item == NONE else f"a list of {str(self.item).removeprefix('a ')}"
        if self.form == Form.MAP:
            return f"{self.members[1]} for each {str(self.members[0]).removeprefix('an ').removeprefix('a ')}"
        if self.form == Form.EITHER:
            return listing(map(str, self.members), "or")
        if self.form == Form.WORD:
            return listing((f"`{word}`" for word in self.words), "or")
        if self.form == Form.ACTIVE:
            return f"an active {self.name or 'condition'}"
        noun = (self.name or self.form.value).replace("_", " ")
        return _SPOKEN.get(self.form) or f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


_EMPTY: dict[Form, Any] = {
    Form.NUMBER: 0,
    Form.FLAG: False,
    Form.TEXT: "",
    Form.LIST: (),
    Form.MAP: (),
    Form.DICE: "0",
    Form.RANGE: range(0),
}
_SPOKEN = {
    Form.FLAG: "true or false",
    Form.TEXT: "text",
    Form.DICE: "dice",
    Form.NONE: "none",
    Form.NOTHING: "nothing",
    Form.UNKNOWN: "anything",
}

NUMBER = Type(Form.NUMBER)
FLAG = Type(Form.FLAG)
TEXT = Type(Form.TEXT)
TAG = Type(Form.TAG)
RANGE = Type(Form.RANGE)
DICE = Type(Form.DICE)
DURATION = Type(Form.DURATION)
NONE = Type(Form.NONE, maybe=True)
NOTHING = Type(Form.NOTHING)
# The type of a mistake already reported. It fits everywhere, so one mistake makes one message.
UNKNOWN = Type(Form.UNKNOWN)
ACTIVE = Type(Form.ACTIVE)


def entry(kind: str) -> Type:
    return Type(Form.ENTRY, kind)


def list_of(item: Type) -> Type:
    return Type(Form.LIST, members=(item,))


# How the name of the record starts that a roll on a random table gives.
ROW_OF = "row of "
CHARACTER = entry("character")
CHARACTERS = list_of(CHARACTER)
CONDITION = entry("condition")


def fits(given: Type, wanted: Type) -> bool:
    """Says whether every value of `given`, leaving `none` aside, is a value of `wanted`."""
    if given.form == Form.UNKNOWN or wanted.form == Form.UNKNOWN:
        return True
    if given.form == Form.NONE:
        return wanted.maybe or all(each.form in (Form.ENTRY, Form.ACTIVE, Form.RECORD) for each in wanted.alternatives)
    if given.form == Form.EITHER:
        return all(fits(each, wanted) for each in given.members)
    if wanted.form == Form.EITHER:
        return any(fits(given, each) for each in wanted.members)
    if given.form == Form.WORD:
        return wanted.form == Form.TEXT or (wanted.form == Form.WORD and set(given.words) <= set(wanted.words))
    if given.form != wanted.form:
        return False
    if given.form == Form.MAP:
        return given.fallback == wanted.fallback and all(map(fits, given.members, wanted.members))
    if given.form == Form.LIST:
        return given.item.form == Form.NONE or fits(given.item, wanted.item)
    return given.name == wanted.name or wanted == ACTIVE or wanted == ACTIVE.or_none


def common(one: Type, other: Type) -> Type | None:
    """Gives the narrowest type that holds both, if there is one."""
    maybe = one.maybe or other.maybe
    if NONE in (one, other):
        return (other if one == NONE else one).or_none
    if fits(other, one):
        return one._replace(maybe=maybe)
    if fits(one, other):
        return other._replace(maybe=maybe)
    if one.form == other.form == Form.WORD:
        return Type(Form.WORD, words=tuple(dict.fromkeys(one.words + other.words)), maybe=maybe)
    if one.form == other.form == Form.ACTIVE:
        return ACTIVE
    if one.form == other.form == Form.LIST:
        item = common(one.item, other.item)
        return item and list_of(item)._replace(maybe=maybe)
    members = tuple(dict.fromkeys(each._replace(maybe=False) for each in one.alternatives + other.alternatives))
    return Type(Form.EITHER, members=members, maybe=maybe) if all(m.form == Form.ENTRY for m in members) else None


def storable(type: Type) -> bool:
    """Says whether a value can outlive its action, in the state and in a save."""
    return type.form not in (Form.RECORD, Form.RANGE, Form.DURATION) and all(map(storable, type.members))


def ids_in(value: Any) -> tuple[Any, ...]:
    """Returns the items of a list, or else the one value as a list."""
    return value if isinstance(value, tuple) else (value,)
