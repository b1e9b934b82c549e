"""Lists what can go in a blank, and what can be added to a step. Each offer has been compiled in its statement."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulewright.authoring.steps.candidates import Candidate, Candidates
from rulewright.authoring.steps.script_place import ScriptDraft
from rulewright.authoring.steps.text_edits import add_branch, without_argument
from rulewright.diagnostics import UsageError
from rulewright.lang.functions import procedure_called
from rulewright.lang.phrases import PHRASES, phrase_of
from rulewright.lang.sentences import call_params
from rulewright.lang.syntax import parse
from rulewright.lang.types import CHARACTER, CHARACTERS, FLAG, NOTHING, NUMBER, TEXT, Form, Type, fits

_OPERATORS = ("binary", "unary", "within", "where", "is")
_SIGNS = (("+", "-", "*"), ("==", "!=", "<", "<=", ">", ">="), ("and", "or"), ("in", "not in"), ("=", "+=", "-="))
_GROUPS = (
    *("How long", "Change it", "Add a detail", "Here", "Values", "Worked out", "From this game"),
    *("Stats and fields", "Lists", "Build on it", "Other procedures, as code"),
)
# `@` stands for what the blank holds now.
_BUILT_ON = {
    Form.NUMBER: ("@ + 1", "@ - 1", "@ * 2", "round_down(@ / 2)", "round_up(@ / 2)", "min(@, 1)", "max(@, 1)"),
    Form.FLAG: ("@ and 1d6 >= 4", "@ or 1d6 >= 4", "not @"),
    Form.LIST: ("@ where true", "@ - <character>", "@ + <character>", "unique(@)"),
}
_DURATIONS = ("rounds(2)", "minutes(10)", "turn_start(<character>)", "turn_end(<character>)")
_FUNCTIONS = (
    *("<stat> >= 1", "1d6 >= 4", "<character> == actor", "has(<character>, <condition>)"),
    *("<character> in <list>", "any(<list>)"),
    *("roll(2, 6)", "count(<list>)", "opponents(<character>)", "allies(<character>)", "numbers(1, 3)"),
    *("pick(<list>)", "first(<list>)", "lowest(<list>, 1)", "highest(<list>, 1)", "sum(<list>, 1)"),
    *('choose(<list>, "Which one?")', "ask(<character>, <question>)", "roll_on(<table>).text"),
)
# The first values to try for an optional argument of a built-in function, whose types only its compiler knows.
_ARGUMENT_PATTERNS = ("new_scene", "<character>", "1", "true", '"…"')


class ValueOffer(NamedTuple):
    """A replacement of a span of the script. `new_param` names a parameter that the entry must gain first."""

    group: str
    label: str
    start: int
    end: int
    code: str
    new_param: str = ""
    is_several: bool = False


class Blank:
    """The part of a script at a span, with all that could replace it or be added to it."""

    def __init__(self, draft: ScriptDraft, start: int, end: int) -> None:
        self.draft, self.sentence = draft, draft.sentence_at(start)
        words = [each for clause in self.sentence.clauses for each in clause.head.walk()]
        found = [each for each in words if (each.start, each.end) == (start, end)]
        if not found:
            raise UsageError("That step is no longer there.")
        self.wording = found[0]
        self.parent = next((each for each in words if self.wording in each.blanks), None)
        self.code = draft.text[start:end]
        self._statement_place = draft.place_before(self.sentence.start)
        self.place = draft.place_of(start, self._statement_place)
        self.candidates = Candidates(self.place)
        # The steps after a `let` go by the type of its value, so they are compiled with it.
        is_let = self.sentence.clauses[0].head.form == "let"
        self._checked_end = draft.block_end(self.sentence) if is_let else self.sentence.end
        self._known_mistakes = self._statement_place.mistakes(draft.text[self.sentence.start : self._checked_end])

    def mistakes(self, start: int, end: int, code: str) -> list[str]:
        """Returns the mistakes that a replacement would add to the statement."""
        text = self.draft.text[self.sentence.start : start] + code + self.draft.text[end : self._checked_end]
        return [each for each in self._statement_place.mistakes(text) if each not in self._known_mistakes]

    def accepts(self, code: str) -> bool:
        return not self.mistakes(self.wording.start, self.wording.end, code)

    def bracketed(self, code: str) -> str:
        """Puts brackets around an operation that is to stand inside another."""
        return _operand(code) if self.parent and self.parent.form in _OPERATORS else code

    def offers(self) -> list[ValueOffer]:
        if self.parent is None:
            return self._that_compile(self._additions())
        if self.wording.form == "binding":
            return []
        offers = [*self._new_param(), *self._named_values(), *self._that_compile([*self._additions(), *self._built()])]
        return sorted(offers, key=lambda each: _GROUPS.index(each.group))

    def text_values(self) -> list[Candidate]:
        """Lists the values that can be put into a text here."""
        values = (*self.candidates.locals, *self.candidates.all_fields)
        return [each for each in values if each.type.form not in (Form.RECORD, Form.MAP) and each.code != "shared"]

    def _that_compile(self, offers: Iterable[ValueOffer]) -> list[ValueOffer]:
        return [offer for offer in offers if not self.mistakes(offer.start, offer.end, offer.code)]

    def _offer(self, group: str, label: str, code: str) -> ValueOffer:
        return ValueOffer(group, label, self.wording.start, self.wording.end, code)

    def _new_param(self) -> Iterator[ValueOffer]:
        name, wanted = self.draft.name_for_target(), self.wording.wanted
        if name and wanted and fits(CHARACTER, wanted) and self.accepts("actor"):
            yield self._offer("Here", "someone chosen when it is used", name)._replace(new_param=name)
        elif name and self.wording.type == CHARACTERS and (several := self.draft.name_for_target("targets")):
            offer = self._offer("Here", "several, chosen when it is used", several)
            yield offer._replace(new_param=several, is_several=True)

    def _named_values(self) -> Iterator[ValueOffer]:
        candidates, wanted = self.candidates, self.wording.wanted or self.wording.type
        constants = list(candidates.constants(wanted.item if wanted.form == Form.LIST else wanted))
        if self.wording.wanted is None:
            constants += [
                each for type in (NUMBER, FLAG) for each in candidates.constants(type) if each not in constants
            ]
            # A built-in function that takes a bare id, such as `announce`, names its parameter after the section.
            constants += candidates.entries(f"{self.wording.role}s") if wanted.form == Form.UNKNOWN else ()
        if wanted.form == Form.LIST:
            constants = [each._replace(code=f"[{each.code}]") for each in constants if each.code != "none"]
        here = [each for each in candidates.locals if each.type.form != Form.RECORD or fits(each.type, wanted)]
        groups = {
            # A script may assign to what it is given, but that changes nothing in the game.
            "Here": [each for each in here if self.wording.role != "place" or each.code not in self.draft.place.given],
            "Values": [each for each in constants if each.type != TEXT],
            "Stats and fields": candidates.all_fields,
            "Lists": list(candidates.sections()),
        }
        for group, values in groups.items():
            misfits: set[Type] = set()
            for value in values:
                if value.type in misfits:
                    continue
                if offer := self._named_value(group, value):
                    yield offer
                elif group == "Stats and fields" and self.wording.role not in ("place", "stat", "pile"):
                    misfits.add(value.type)

    def _named_value(self, group: str, value: Candidate) -> ValueOffer | None:
        """Offers a value. As the subject of an assignment or a comparison, it may bring a new right side with it."""
        if self.accepts(value.code):
            return self._offer(group, value.label, value.code)
        parent = self.parent
        if parent and self.wording.role in ("place", "left") and parent.word in (*_SIGNS[1], *_SIGNS[4]):
            is_list = value.type.form == Form.LIST and parent.word in ("+=", "-=")
            sign = parent.word if is_list else "=" if parent.form == "assign" else "=="
            code = f"{value.code} {sign} {self.candidates.first(value.type.item if is_list else value.type)}"
            start, end = self.wording.start, max(each.end for each in parent.blanks)
            if not self.mistakes(start, end, code):
                return ValueOffer(group, value.label, start, end, code)
        return None

    def _built(self) -> Iterator[ValueOffer]:
        """Yields operations and calls: those built on the present value, then the packs' own, then the built-in."""
        if self.wording.role == "place":
            return
        own, candidates = _operand(self.code), self.candidates
        patterns = _BUILT_ON.get(self.wording.type.form, ())
        patterns += ("if 1d6 >= 4 then @ else @ end",) * (self.wording.type.form in (Form.NUMBER, Form.ENTRY))
        codes = [("Build on it", (candidates.filled(each) or "").replace("@", own)) for each in patterns]
        procedures = self.place.names.entries("procedures").values()
        valued = [each for each in procedures if each.signature and each.signature.returns is not NOTHING]
        codes += [("How long", candidates.filled(each) or "") for each in _DURATIONS]
        codes += [("Worked out", candidates.filled(each) or "") for each in _FUNCTIONS]
        codes += [("From this game", candidates.call(each) or "") for each in valued if phrase_of(each)]
        codes += [("Other procedures, as code", candidates.call(each) or "") for each in valued if not phrase_of(each)]
        for group, code in codes:
            if code and (wording := self.place.worded(code, self.wording.wanted if group == "Build on it" else None)):
                yield self._offer(group, str(wording), self.bracketed(code))

    def _additions(self) -> Iterator[ValueOffer]:
        """Yields the changes that keep what is there: another sign, one more argument, item or branch, or one fewer."""
        wording, text, group = self.wording, self.draft.text, "Change it"
        if wording.form in ("binary", "within", "assign"):
            yield from self._other_signs(group)
        if wording.form in ("call", "code"):
            yield from self._further_arguments()
        if wording.role == "until":
            label = "or until something else, whichever comes first"
            is_list = wording.form == "items"
            yield (
                self._appended(group, label, "new_day")
                if is_list
                else self._offer(group, label, f"[{self.code}, new_day]")
            )
        elif wording.form == "items" and (item := self.candidates.first((wording.wanted or wording.type).item)):
            yield self._appended(group, "add one more to the list", item)
        if wording.argument:
            yield ValueOffer(group, "leave this out", *without_argument(text, *wording.argument), "")
        if self.parent and wording.form in (*_OPERATORS, "call", "choice"):
            for part in (each for each in wording.blanks if each.type == wording.type and each.end > each.start):
                yield self._offer(group, f"keep only {part}", self.bracketed(text[part.start : part.end]))
        if wording.form == "when":
            for label, code in (('add "otherwise"', "else"), ('add "otherwise, if"', "elif 1d6 >= 4 then")):
                yield ValueOffer(group, label, *add_branch(self.draft, self.sentence.start, code))
        for clause in self.sentence.clauses[1:]:
            if clause.head is wording:
                yield ValueOffer(group, "delete this branch and its steps", wording.start, clause.closes_at, "")

    def _other_signs(self, group: str) -> Iterator[ValueOffer]:
        wording, text = self.wording, self.draft.text
        left, right = sorted(wording.blanks, key=lambda each: each.start)
        operands = [text[each.start : each.end] for each in (left, right)]
        for sign in (sign for signs in _SIGNS if wording.word in signs for sign in signs if sign != wording.word):
            if wording.form == "assign":
                code = f"{operands[0]} {sign} {operands[1]}"
                yield self._offer(group, str(ScriptDraft(self.place, code).sentences[0].clauses[0].head), code)
            else:
                code = f"{_operand(operands[0])} {sign} {_operand(operands[1])}"
                yield self._offer(group, PHRASES[sign].format(left=left, right=right), self.bracketed(code))

    def _appended(self, group: str, label: str, code: str) -> ValueOffer:
        """Offers one more argument or item, before the closing bracket."""
        tree = parse(self.code, "value")
        while tree.form == "group":
            tree = tree.parts[0]
        others = tree.parts[1:] if tree.form == "call" else tree.parts
        at = self.wording.start + (others[-1].end if others else tree.end - 1)
        return ValueOffer(group, label, at, at, ", " * bool(others) + code)

    def _further_arguments(self) -> Iterator[ValueOffer]:
        wording, names = self.wording, self.place.names
        own = procedure_called(names, wording.word, self.place.entry.pack)
        fields = dict((own.signature.given if own.signature else own.fields) if own else {})
        # A condition that is given, or an event that is announced, can have its fields set.
        for blank in wording.blanks if "…" in call_params(own, wording.word) else ():
            entry = names.entries(f"{blank.role}s").get(blank.word)
            fields |= entry.fields | entry.params if entry else {}
        optional = [name.rstrip("?=") for name in call_params(own, wording.word) if name[-1] in "?="]
        given = [blank.role for blank in wording.blanks if blank.form != "left_out"]
        for name in (name for name in dict.fromkeys([*optional, *fields]) if name not in given):
            first = self.candidates.first(fields[name].type) if name in fields else None
            values = [first] if first else map(self.candidates.filled, _ARGUMENT_PATTERNS)
            label = PHRASES.get(f"{name}=", PHRASES["="]).format(name=name.replace("_", " "), value="…")
            offers = (self._appended("Add a detail", label, f"{name}={value}") for value in values)
            yield from self._that_compile(offers)[:1]


def _operand(code: str) -> str:
    return f"({code})" if parse(code, "value").form in _OPERATORS else code
