"""Reads and writes values as people type them."""

from __future__ import annotations

import re
from typing import Any

from rulewright.diagnostics import nearest
from rulewright.game.directory import Directory
from rulewright.game.hidden_entries import labels_of_active
from rulewright.lang.dice_values import is_dice_value
from rulewright.lang.errors import Invalid, Refused, suggestion
from rulewright.lang.maps import map_of
from rulewright.lang.text import Series, compose, plain, translatable, worded
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import fold

_FLAGS = dict.fromkeys(("true", "yes", "y", "on"), True) | dict.fromkeys(("false", "no", "n", "off"), False)


def pieces(text: str) -> list[str]:
    return [piece.strip() for piece in re.split("[,;]", text) if piece.strip()]


def read_number(text: str) -> int | None:
    found = re.fullmatch(r"([-+]?[0-9]{1,15})(\.0+)?", text.strip().replace("−", "-").replace("–", "-"))
    return int(found[1]) if found else None


def _is_none(text: str, known: Directory) -> bool:
    return fold(text) == "none" or "none" in known.names.translated_words.get(fold(text), ())


def is_typed(text: str, type: Type, known: Directory) -> bool:
    """Says whether `read_typed` would take it, without the cost of wording an error."""
    if type.form == Form.LIST:
        return _is_none(text, known) or all(is_typed(part, type.item, known) for part in pieces(text))
    if type.form == Form.MAP:
        return all(all(map(is_typed, pair, type.members, (known, known))) for pair in _pairs(text))
    return any(_read_one(text, each, known) is not None for each in type.alternatives) or (
        type.maybe and (not text.strip() or _is_none(text, known))
    )


def read_typed(name: str, text: str, type: Type, known: Directory) -> Any:
    """Reads a value, or raises Invalid. A reply to a question needs no `name`."""
    if type.form == Form.LIST:
        parts = [] if _is_none(text, known) else pieces(text)
        return tuple(read_typed(name, part, type.item, known) for part in parts)
    if type.form == Form.MAP:
        return map_of(read_pairs(name, text, type, known), type)
    for each in type.alternatives:
        if (value := _read_one(text, each, known)) is not None:
            return value
    if type.maybe and (not text.strip() or _is_none(text, known)):
        return None
    near = [word for each in type.alternatives for word in _suggestions(each, known) if isinstance(word, str)]
    first = type.alternatives[0]
    if first.form in (Form.ENTRY, Form.TAG) and text:
        section = known.names.singulars[first.name].section if first.form == Form.ENTRY else ""
        nouns = worded(
            Series(tuple((each.name or each.form.value).replace("_", " ") for each in type.alternatives), "or")
        )
        raise Invalid(
            compose("there is no {nouns} called `{text}`", nouns=nouns, text=text),
            suggestion(text, near),
            text,
            section,
        )
    wanted = {
        Form.NUMBER: translatable("a number"),
        Form.FLAG: translatable("yes or no"),
        Form.DICE: translatable("dice such as `2d8+1` or `d6`"),
    }.get(type.form, str(type))
    if type.form == Form.WORD:
        wanted = worded(Series(type.labels or tuple(word.replace("_", " ") for word in type.words), "or"))
        # The message lists the choices already, so only a near miss is worth adding.
        near = near if nearest(text, near) else []
    what = f"`{name}`" if name else translatable("the answer")
    raise Invalid(
        compose("{what} must be {wanted}, not `{text}`", what=what, wanted=wanted, text=text),
        suggestion(text, near, ""),
        text,
    )


def _suggestions(type: Type, known: Directory) -> tuple[Any, ...]:
    if type.form == Form.ENTRY:
        return known.suggestions(known.names.singulars[type.name])
    return all_of(type, known.listed()) or ()


def read_pairs(name: str, text: str, type: Type, known: Directory) -> list[tuple[Any, Any]]:
    """Reads some of a map's pairs, as in `bob 2, cy -1`."""
    key, value = type.members
    return [(read_typed(name, one, key, known), read_typed(name, other, value, known)) for one, other in _pairs(text)]


def _pairs(text: str) -> list[tuple[str, str]]:
    """Splits a text into keys and values. A colon, a space or a comma may stand between the two."""
    parts = [] if fold(text) == "none" else pieces(text)
    words = [word for part in parts for word in re.split(r"\s*[:=]\s*|\s+(?=\S+$)", part, maxsplit=1)]
    return list(zip(words[::2], [*words[1::2], ""], strict=False))


def _read_one(text: str, type: Type, known: Directory) -> Any:
    """Reads a value as the source has it, or else as a translation has it."""
    words = known.names.translated_words
    meant = words.get(fold(text), ()) if words and type.form in (Form.FLAG, Form.WORD, Form.TAG) else ()
    return next((value for word in (text, *meant) if (value := _read_source(word, type, known)) is not None), None)


def _read_source(text: str, type: Type, known: Directory) -> Any:
    form = type.form
    if form == Form.NUMBER:
        return read_number(text)
    if form == Form.FLAG:
        return _FLAGS.get(fold(text))
    if form == Form.ENTRY:
        kind = known.names.singulars[type.name]
        return known.find_value(kind, text)
    if form == Form.DICE:
        return text.strip() if is_dice_value(text) else None
    for word, label in zip(type.words, type.labels, strict=False):
        if fold(text) == fold(label) and fold(text) not in type.words:
            return word
    if form in (Form.WORD, Form.TAG, Form.ACTIVE):
        return next((word for word in all_of(type, known) or () if fold(word) == fold(text)), None)
    return text if form == Form.TEXT else None


def all_of(type: Type, known: Directory) -> tuple[Any, ...] | None:
    """Gives every value of a type, or None if there is no end to them."""
    if type.form == Form.ENTRY:
        kind = known.names.singulars[type.name]
        return known.ids(kind)
    if type.form == Form.ACTIVE:
        world = known.world
        fitting = (id for id in world.active_conditions if type.name in ("", world.condition_of(id)))
        return tuple(id for id in fitting if known.unknown.isdisjoint(labels_of_active(world, id)))
    if type.form == Form.TAG:
        return tuple(sorted(known.names.tags))
    return {Form.FLAG: (False, True), Form.WORD: type.words}.get(type.form)


def _limit_in_words(low: int | None, high: int | None) -> str:
    if low is None:
        return compose("at most {high}", high=high or 0)
    return compose("at least {low}", low=low) if high is None else compose("from {low} to {high}", low=low, high=high)


def require_within(what: str, value: Any, low: int | None, high: int | None) -> None:
    """Raises Refused for a value outside its bounds. The bounds of a list are on how many it holds."""
    size = len(value) if isinstance(value, tuple) else value
    if type(size) is int and ((low is not None and size < low) or (high is not None and size > high)):
        limit = _limit_in_words(low, high)
        limit = str(low) if low == high and isinstance(value, tuple) else limit
        raise Refused(
            compose(
                "{what} must number {limit}, not {size}."
                if isinstance(value, tuple)
                else "{what} must be {limit}, not {size}.",
                what=what,
                limit=limit,
                size=size,
            )
        )


def written(value: Any) -> str:
    """Writes a value as a line gives it."""
    if isinstance(value, dict):
        return " ".join(f"{name}={written(each)}" for name, each in value.items())
    if isinstance(value, tuple) and value and all(isinstance(each, tuple) and len(each) == 2 for each in value):
        return ",".join(f"{written(key)}:{written(each)}" for key, each in value)
    if isinstance(value, tuple):
        return ",".join(map(written, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, range):
        return {"from": value.start, "to": value.stop - 1}
    return [as_json(each) for each in value] if isinstance(value, tuple) else plain(value)
