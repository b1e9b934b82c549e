"""Puts text into one language. A translation only moves values that are already worked out, so it runs nothing."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from rulewright.diagnostics.wording import capitalized
from rulewright.lang.text import PLACEHOLDER, Reference, Series, Text, TextValue, compose, fill, render, translatable

# As in `{count} [Punkt|Punkte]`: a word's plural forms, in the order of the language's plural rule.
_PIECE = re.compile(rf"{PLACEHOLDER.pattern}|\[[^\[\]{{}}|]*\|[^\[\]{{}}]*\]")
_NUMBERED = re.compile(r"(.+)( \d+)")
_CONJUNCTIONS = {"and": translatable("{left} and {right}"), "or": translatable("{left} or {right}")}


def one_or_many(count: int) -> int:
    return int(count != 1)


class Translation(NamedTuple):
    """A source text with its translation, or with one for each plural form. `plural` gives a count's form.

    An `obsolete` one is for a text that its pack no longer has, but that an old log may hold.
    """

    source: str
    forms: tuple[str, ...]
    plural: Callable[[int], int] = one_or_many
    obsolete: bool = False


class Said(Protocol):
    """What a translator needs of a message."""

    @property
    def template(self) -> str: ...
    @property
    def values(self) -> tuple[TextValue, ...]: ...
    @property
    def text(self) -> str: ...


def placeholders(template: str) -> list[str]:
    """Lists a template's `{…}` in order, without the spaces that mean nothing."""
    return [_squeezed(each[1:-1]) for each in PLACEHOLDER.findall(template) if each not in ("{{", "}}")]


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _unescaped(text: str) -> str:
    return text.replace("{{", "{").replace("}}", "}")


class Translator:
    """Gives text in one language, and the source text where there is no translation. Later translations win."""

    def __init__(self, language: str | None = None, translations: Iterable[Translation] = ()) -> None:
        self.language = language
        self._exact = {each.source: each for each in sorted(translations, key=lambda each: not each.obsolete)}
        # Faces trim and rewrap texts, and a script's text with no values has lost its doubled braces.
        self._loose = {_squeezed(source): each for source, each in self._exact.items()}
        self._folded = {source.casefold(): each for source, each in self._exact.items()}
        for source, each in self._exact.items():
            if _unescaped(source) != source and not placeholders(source):
                self._loose[_squeezed(_unescaped(source))] = each._replace(forms=tuple(map(_unescaped, each.forms)))

    def __bool__(self) -> bool:
        """Tells whether it has any translation."""
        return bool(self._exact)

    def text(self, value: TextValue) -> str:
        """Translates a plain text, a template that is not yet filled in, or any value of a message."""
        if not self._exact or isinstance(value, int):
            return render(value)
        if isinstance(value, Series):
            *others, last = [self.text(each) for each in value.items] or [self.text(translatable("none"))]
            template = _CONJUNCTIONS.get(value.conjunction, _CONJUNCTIONS["and"])
            return self._fill(template, (", ".join(others), last), str) if others else last
        if isinstance(value, Text) and value.values:
            return self._fill(value.template, value.values, self.text)
        source = value.name if isinstance(value, Reference) else value
        if found := self._plain(source):
            return found
        # Copies are called "Guard 2".
        numbered = _NUMBERED.fullmatch(source)
        return (self._plain(numbered[1]) or numbered[1]) + numbered[2] if numbered else str(source)

    def name(self, name: str) -> str:
        """Translates the name of an entry or of something in play, such as "Guard 2"."""
        return self.text(Reference("", "", name))

    def format(self, template: str, /, **values: TextValue) -> str:
        """Translates and fills in one of the engine's own sentences."""
        return self.text(compose(template, **values))

    def message(self, message: Said) -> str:
        source = message.text
        if not self._exact:
            return source
        text = self.text(Text.of(source, message.template, message.values))
        return capitalized(text) if source[:1].isupper() else text

    def _find(self, source: str) -> Translation | None:
        if found := self._exact.get(source):
            return found
        if found := self._loose.get(_squeezed(source)):
            before, _, after = source.partition(source.strip() or source)
            return found._replace(forms=tuple(before + each.strip() + after for each in found.forms))
        return None

    def _plain(self, source: str) -> str:
        """Translates a text without values, in whatever letter case it is shown. Gives "" for none."""
        if not source.strip():
            return ""
        if found := self._find(source):
            return found.forms[0]
        found = self._folded.get(source.casefold())
        return "" if found is None else capitalized(found.forms[0]) if source[0].isupper() else found.forms[0]

    def _fill(self, template: str, values: tuple[TextValue, ...], words: Callable[[TextValue], str]) -> str:
        def shown(name: str, value: TextValue) -> str:
            # What stands in backticks is to be typed, or has been.
            return value if type(value) is str and f"{{{name}}}" in typed else words(value)

        found, typed = self._find(template), "".join(template.split("`")[1::2])
        if found is None:
            return fill(template, tuple(shown(*each) for each in zip(placeholders(template), values, strict=False)))
        by_name: dict[str, list[TextValue]] = {}
        for name, value in zip(placeholders(template), values, strict=False):
            by_name.setdefault(name, []).append(value)
        count = next((each for each in values if isinstance(each, int)), None)

        def form_of(forms: list[str] | tuple[str, ...]) -> str:
            return forms[-1 if count is None else min(found.plural(abs(count)), len(forms) - 1)]

        def piece(match: re.Match[str]) -> str:
            nonlocal count
            if match[0][0] == "[":
                return form_of(match[0][1:-1].split("|"))
            if match[0] in ("{{", "}}"):
                return match[0][0]
            # The same expression may stand twice with two values, as a roll does.
            left = by_name.get(name := _squeezed(match[0][1:-1]), [""])
            value = left.pop(0) if len(left) > 1 else left[0]
            count = value if isinstance(value, int) else count
            return shown(name, value)

        return _PIECE.sub(piece, form_of(found.forms))


SOURCE_TEXT = Translator()
