"""Types, and which fit where.

Values are plain: an entry is its id, a list is a tuple, a record is a dict, `none` is None.
Only the type says which kind an id belongs to.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from rulewright.diagnostics import listing


class Type(NamedTuple):
    """`name` is an entry's kind (singular), a record's id, or the id of an active condition.

    `members` holds a list's item type, or the alternatives of an `either`. `maybe` admits `none`.
    """

    form: str
    name: str = ""
    members: tuple[Type, ...] = ()
    words: tuple[str, ...] = ()
    maybe: bool = False

    @property
    def item(self) -> Type:
        return self.members[0] if self.form == "list" else UNKNOWN

    @property
    def alternatives(self) -> tuple[Type, ...]:
        return self.members if self.form == "either" else (self,)

    @property
    def or_none(self) -> Type:
        return self._replace(maybe=True)

    @property
    def empty(self) -> Any:
        """The value of a field that nobody has set."""
        if self.maybe:
            return None
        if self.form == "word":
            return self.words[0]
        return _EMPTY.get(self.form)

    def __str__(self) -> str:
        if self.form == "list":
            return "a list" if self.item == NONE else f"a list of {str(self.item).removeprefix('a ')}"
        if self.form == "either":
            return listing(map(str, self.members), "or")
        if self.form == "word":
            return listing((f"`{word}`" for word in self.words), "or")
        if self.form == "active":
            return f"an active {self.name or 'condition'}"
        noun = (self.name or self.form).replace("_", " ")
        return _SPOKEN.get(self.form) or f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


_EMPTY: dict[str, Any] = {"number": 0, "flag": False, "text": "", "list": (), "range": range(0)}
_SPOKEN = {"flag": "true or false", "text": "text", "none": "none", "nothing": "nothing", "unknown": "anything"}

NUMBER = Type("number")
FLAG = Type("flag")
TEXT = Type("text")
TAG = Type("tag")
RANGE = Type("range")
DURATION = Type("duration")
NONE = Type("none", maybe=True)
NOTHING = Type("nothing")
# The type of a mistake already reported. It fits everywhere, so one mistake makes one message.
UNKNOWN = Type("unknown")
ACTIVE = Type("active")


def entry(kind: str) -> Type:
    return Type("entry", kind)


def list_of(item: Type) -> Type:
    return Type("list", members=(item,))


CHARACTER = entry("character")
CHARACTERS = list_of(CHARACTER)
CONDITION = entry("condition")


def fits(given: Type, wanted: Type) -> bool:
    """Whether every value of `given`, leaving `none` aside, is a value of `wanted`."""
    if given.form == "unknown" or wanted.form == "unknown":
        return True
    if given.form == "none":
        return wanted.maybe or all(each.form in ("entry", "active", "record") for each in wanted.alternatives)
    if given.form == "either":
        return all(fits(each, wanted) for each in given.members)
    if wanted.form == "either":
        return any(fits(given, each) for each in wanted.members)
    if given.form == "word":
        return wanted.form == "text" or (wanted.form == "word" and set(given.words) <= set(wanted.words))
    if given.form != wanted.form:
        return False
    if given.form == "list":
        return given.item.form == "none" or fits(given.item, wanted.item)
    return given.name == wanted.name or wanted == ACTIVE or wanted == ACTIVE.or_none


def common(one: Type, other: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    maybe = one.maybe or other.maybe
    if NONE in (one, other):
        return (other if one == NONE else one).or_none
    if fits(other, one):
        return one._replace(maybe=maybe)
    if fits(one, other):
        return other._replace(maybe=maybe)
    if one.form == other.form == "word":
        return Type("word", words=tuple(dict.fromkeys(one.words + other.words)), maybe=maybe)
    if one.form == other.form == "active":
        return ACTIVE
    if one.form == other.form == "list":
        item = common(one.item, other.item)
        return item and list_of(item)
    members = tuple(dict.fromkeys(each._replace(maybe=False) for each in one.alternatives + other.alternatives))
    return Type("either", members=members, maybe=maybe) if all(m.form == "entry" for m in members) else None


def storable(type: Type) -> bool:
    """Whether a value can outlive its action, in the state and in a save."""
    return type.form not in ("record", "range", "duration") and all(map(storable, type.members))
