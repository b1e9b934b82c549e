"""Lists the values and the calls that could stand at a place in a script, and picks a first value for a blank."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rulewright.authoring.steps.script_place import ScriptPlace
from rulewright.lang.phrases import PHRASES, is_optional
from rulewright.lang.types import CHARACTER, CHARACTERS, DICE, FLAG, NUMBER, TEXT, Form, Type, fits
from rulewright.lang.vocabulary import Entry

_HOLE = re.compile(r"<(\w+)>")
_PLAIN_TYPES = {"number": NUMBER, "flag": FLAG, "text": TEXT, "dice": DICE, "list": CHARACTERS}
_LITERALS = {
    Form.NUMBER: ("1", "2", "3", "1d4", "1d6", "2d6"),
    Form.DICE: ("1d4", "1d6", "1d8", "1d10", "1d12", "2d6"),
    Form.FLAG: ("true", "false"),
    Form.TEXT: ('"…"',),
    Form.DURATION: ("minutes(10)",),
}


class Candidate(NamedTuple):
    """An expression that names one thing, with how it reads."""

    code: str
    label: str
    type: Type


class Candidates:
    """What is in scope at one place."""

    def __init__(self, place: ScriptPlace) -> None:
        self.place, self.names = place, place.names
        self._first: dict[Type, str | None] = {}

    @cached_property
    def locals(self) -> list[Candidate]:
        """The names that the script has here. The newest come first, since they are the likeliest to be meant."""
        words = dict.fromkeys([*reversed(list(self.place.given)), "actor", "gm", "result", "fight", "shared"])
        worded = ((word, self.place.worded(word)) for word in words if word.isidentifier())
        return [Candidate(word, str(wording), wording.type) for word, wording in worded if wording]

    def fields(self, owner: Candidate) -> Iterator[Candidate]:
        for id, field in self.place.names.fields_of(owner.type).items() if owner.code != "gm" else ():
            label = PHRASES["field"].format(owner=owner.label, field=field.name)
            yield Candidate(f"{owner.code}.{id}", label, field.type)

    @cached_property
    def all_fields(self) -> list[Candidate]:
        """The stats and fields of the locals, except those whose declaration has a mistake."""
        return [field for owner in self.locals for field in self.fields(owner) if field.type.form != Form.UNKNOWN]

    def constants(self, wanted: Type) -> Iterator[Candidate]:
        """Yields the literals, words, tags and entries of a type."""
        for type in wanted.alternatives:
            for code in _LITERALS.get(type.form, ()):
                yield Candidate(code, PHRASES[code] if type.form == Form.FLAG else code, type)
            words = sorted(self.names.tags) if type.form == Form.TAG else type.words
            for word, label in zip(words, type.labels or words, strict=True):
                is_bare = word.isidentifier() and word not in self.place.given
                yield Candidate(word if is_bare else f'"{word}"', label.replace("_", " "), type)
            if type.form == Form.ENTRY:
                yield from self.entries(self.names.singulars[type.name].section)
        if wanted.maybe:
            yield Candidate("none", PHRASES["none"], wanted)

    def entries(self, section: str) -> Iterator[Candidate]:
        """Yields a section's entries. Those of the script's own pack come first, then events that end conditions."""
        entries, pack = self.names.entries(section).values(), self.place.entry.pack
        for entry in sorted(entries, key=lambda each: (each.pack != pack, each.id not in self.names.awaited)):
            kind = self.names.kinds[section]
            if not (kind.live and entry.setting("template")):
                code = f"{section}.{entry.id}" if entry.id in self.place.given else entry.id
                yield Candidate(code, entry.name, kind.type)

    def sections(self) -> Iterator[Candidate]:
        for section, kind in self.names.kinds.items():
            if kind.declaration and not kind.single and (wording := self.place.worded(section)):
                yield Candidate(section, str(wording), wording.type)

    def first(self, wanted: Type) -> str | None:
        """Returns the value that a new blank of this type starts with, or None if nothing here has the type."""
        if wanted not in self._first:
            self._first[wanted] = next(self._starting_values(wanted._replace(maybe=False)), None)
        return self._first[wanted]

    def _starting_values(self, wanted: Type) -> Iterator[str]:
        if wanted.alternatives[0].form not in _LITERALS:
            yield from (each.code for each in self.locals if each.type.form != Form.UNKNOWN and fits(each.type, wanted))
        if wanted == CHARACTERS:
            yield f"opponents({self.first(CHARACTER)})"
        if wanted.form == Form.LIST:
            yield f"[{self.first(wanted.item) or ''}]"
        yield from (each.code for each in self.constants(wanted))
        yield from (each.code for each in self.all_fields if fits(each.type, wanted))

    def filled(self, pattern: str) -> str | None:
        """Puts a first value in each hole, such as `<number>` or `<condition>`. Returns None if one has no value."""
        values = {hole: self._hole(hole) for hole in _HOLE.findall(pattern)}
        return None if None in values.values() else _HOLE.sub(lambda found: values[found[1]] or "", pattern)

    def _hole(self, hole: str) -> str | None:
        if hole in _PLAIN_TYPES:
            return self.first(_PLAIN_TYPES[hole])
        if hole == "name":
            return self._free_name("value")
        if hole == "member":
            return self._free_name("target" if self.first(CHARACTERS) == "targets" else "character")
        if hole == "answer":
            return self.first(self.place.returns)
        if hole in ("stat", "list_stat", "list_item"):
            stat = self._first_stat(Form.NUMBER if hole == "stat" else Form.LIST)
            return stat and (self.first(stat.type.item) if hole == "list_item" else stat.code)
        if hole in self.names.singulars and self.names.singulars[hole].live:
            return self.first(self.names.singulars[hole].type)
        return next((each.code for each in self.entries(f"{hole}s")), None)

    def _free_name(self, word: str) -> str:
        numbered = (word + f"_{number}" * (number > 1) for number in range(1, len(self.place.given) + 2))
        return next(name for name in numbered if name not in self.place.given)

    def _first_stat(self, form: Form) -> Candidate | None:
        """Returns a stat that a script can change, and by preference a character's."""
        stats = sorted(self.all_fields, key=lambda each: not each.code.startswith(f"{self.first(CHARACTER)}."))
        of_form = (each for each in stats if each.type.form == form)
        return next((each for each in of_form if not self.place.mistakes(f"{each.code} = {each.code}")), None)

    def call(self, procedure: Entry) -> str | None:
        """Returns a call with a first value for each required parameter, or None if one has no value here."""
        assert procedure.signature
        arguments: list[str] = []
        used: set[str] = set()
        for at, (id, param) in enumerate(procedure.signature.given.items()):
            if is_optional(param):
                continue
            value = self.first(param.type)
            # Inside a loop, a step is about the loop's own character, whatever the parameter is called.
            is_own = param.type.kinds and value in self.place.declared and value not in used
            if not is_own and self.place.given.get(id) == param.type:
                value = id
            if value is None:
                return None
            if value in used and param.type.kinds:
                others = (each.code for each in self.locals if each.type == param.type and each.code != "gm")
                value = next((code for code in others if code not in used), value)
            used.add(value)
            arguments.append(value if at == len(arguments) else f"{id}={value}")
        return f"{procedure.id}({', '.join(arguments)})"
