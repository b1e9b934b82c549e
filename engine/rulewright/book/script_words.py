"""Writes a compiled script or formula as plain sentences, without what its reader may not know."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from rulewright.diagnostics.wording import capitalized
from rulewright.game.view import View
from rulewright.lang.phrases import BOOK_PHRASES, PHRASES, translated_phrase
from rulewright.lang.script import Passage
from rulewright.lang.sentences import Sentence, SentenceReader, Wording
from rulewright.lang.text import NameIndex, Reference
from rulewright.lang.typed_tree import TypedNode
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM

TypedParts = Iterable[tuple[Passage, TypedNode]]
_LOGIC = ("and", "or", "not")
_ENDINGS = (".”", "!”", "?”")
_GROUPED = ("binary", "within", "choice", "where")


class ScriptWords:
    """Words scripts for one seat, as plain text. Only the GM reads a call that has no phrase, and reads it as code."""

    def __init__(self, seen: View) -> None:
        self._seen, self._names = seen, seen.rules.names

    @cached_property
    def phrases(self) -> dict[str, str]:
        """The phrases of a printed rule, in the reader's language."""
        text = self._seen.translator.text
        return {key: translated_phrase(phrase, text) for key, phrase in (PHRASES | BOOK_PHRASES).items()}

    def statements(self, parts: TypedParts, own: str = "") -> str:
        """Returns a script as sentences, and says so if a step is left out. `own` is what `self` is called."""
        said, is_whole, is_empty = [], True, True
        for passage, typed in parts:
            reader = self._reader(passage, typed, own)
            sentences = reader.sentences()
            is_empty &= not sentences
            if sentences and not self._seen.shows_script(passage):
                is_whole = False
                continue
            block = _BlockWords(self, passage.text)
            said += [capitalized(each) + "." * (not each.endswith(_ENDINGS)) for each in block(sentences)]
            is_whole &= block.is_whole
        if not said:
            return "" if is_empty else self.phrases["all untold"]
        return " ".join([*said, *[self.phrases["some untold"]] * (not is_whole)])

    def formula(self, passage: Passage, typed: TypedNode, own: str = "") -> str:
        """Returns an expression in words, or "" if the reader may not have it."""
        return self._value(self._reader(passage, typed, own).value(), passage)

    def placeholder(self, passage: Passage, typed: TypedNode, code: str) -> str:
        """Returns one of a text's {expressions} in words, or "" if the reader may not have it."""
        wording = self._reader(passage, typed, "").placeholder(code, passage.text.find(f"{{{code}}}") + 1)
        return "" if isinstance(wording, str) else self._value(wording, passage)

    def shows(self, wording: Wording) -> bool:
        """Tells whether a wording is free of code, and of all that is kept from the reader."""
        if self._seen.is_gm:
            return True
        for each in wording.walk():
            if each.form == "code" or (each.form == "field" and each.word in self._secret_fields):
                return False
            if each.form in ("name", "field", "call") and each.word in self._hidden_ids:
                return False
            # A translation may inflect a name, so the text is searched as it was written too.
            if each.form == "text" and self.names_hidden(re.sub(r"\{[^{}]*\}", "|", each.word)):
                return False
        return not self.names_hidden(str(wording))

    def names_hidden(self, text: str) -> bool:
        """Tells whether plain words name an entry that is kept from the reader."""
        return any(self._hidden_names.search(text))

    def reads_secret(self, code: str) -> bool:
        """Tells whether an expression reads a field that is kept from the reader."""
        return not self._seen.is_gm and not self._secret_fields.isdisjoint(re.findall(r"\.(\w+)", code))

    def is_private(self, wording: Wording) -> bool:
        """Tells whether a step only tells somebody something, which is not for every player to read."""
        return not self._seen.is_gm and wording.form == "call" and wording.word == "tell"

    def spoken(self, wording: Wording, code: str, is_test: bool = False) -> str:
        """Returns a wording as text, with the brackets that its author put round a part of it."""
        blanks = wording.blanks
        if is_test and wording.form == "field" and wording.type.form is Form.FLAG and blanks:
            return self.phrases["flag"].format(
                owner=self.spoken(blanks[0], code), field=self._seen.translator.text(wording.word.replace("_", " "))
            )
        is_logic = wording.form in ("binary", "unary") and wording.word in _LOGIC
        said = "".join(
            part if isinstance(part, str) else self.spoken(part, code, is_logic or part.role == "test")
            for part in wording.parts
        )
        is_grouped = (
            wording.form in _GROUPED and code[wording.start] == "(" and wording.start < min(b.start for b in blanks)
        )
        return f"({said})" if is_grouped else said

    def _value(self, wording: Wording, passage: Passage) -> str:
        is_shown = self._seen.shows_script(passage) and self.shows(wording)
        return self.spoken(wording, passage.text) if is_shown else ""

    def _reader(self, passage: Passage, typed: TypedNode, own: str) -> SentenceReader:
        text = self._seen.translator.text
        named = {"self": text(own).replace("{", "{{").replace("}", "}}")} if own else {}
        return SentenceReader(self._names, passage, typed, self.phrases | named, text)

    @cached_property
    def _hidden(self) -> list[Reference]:
        entries = self._names.all_entries()
        # A tactic is called by an everyday word, such as `attack`, and a script can do nothing with one but assign it.
        kept = (each for each in entries if each.section != "tactics" and not self._seen.shows_entry(each))
        return [Reference(each.section, each.id, each.name) for each in kept]

    @cached_property
    def _hidden_ids(self) -> set[str]:
        return {each.id for each in self._hidden}

    @cached_property
    def _hidden_names(self) -> NameIndex:
        translated = (each._replace(name=self._seen.translator.text(each.name)) for each in self._hidden)
        return NameIndex([*self._hidden, *translated], ())

    @cached_property
    def _secret_fields(self) -> set[str]:
        names = self._names
        owners = [kind.fields for kind in names.kinds.values()]
        owners += [condition.fields for condition in names.entries("conditions").values()]
        owners += [table.columns for table in names.tables.values()]
        return {id for fields in owners for id, field in fields.items() if field.setting("seen_by") in (GM, "nobody")}


class _BlockWords:
    """Words the statements of one passage. It is no longer `is_whole` once it has left out one that does something."""

    def __init__(self, words: ScriptWords, code: str) -> None:
        self._words, self._code, self.is_whole = words, code, True
        # The names whose `let` was left out. A step that uses one would make no sense.
        self._untold: set[str] = set()

    def __call__(self, sentences: list[Sentence], nested: bool = False) -> Iterator[str]:
        for sentence in sentences:
            heads = [clause.head for clause in sentence.clauses]
            if all(self._words.is_private(step) for step in _steps(sentence)):
                continue
            if not all(map(self._shows, heads)):
                self._untold.update(each.word for each in heads[0].blanks if each.form == "binding")
                self.is_whole = False
            elif sentence.clauses[0].body is None:
                yield self._words.spoken(heads[0], self._code)
            elif branches := self._branches(sentence):
                yield from [f"({'; '.join(branches)})"] if nested else branches

    def _shows(self, head: Wording) -> bool:
        is_untold = any(each.form == "name" and each.word in self._untold for each in head.walk())
        return not is_untold and self._words.shows(head)

    def _branches(self, sentence: Sentence) -> list[str]:
        bodies = [self._words.phrases["then"].join(self(clause.body or [], nested=True)) for clause in sentence.clauses]
        while bodies and not bodies[-1]:
            bodies.pop()
        return [
            self._words.phrases["branch"].format(
                head=self._words.spoken(clause.head, self._code), body=body or self._words.phrases["no steps"]
            )
            for clause, body in zip(sentence.clauses, bodies, strict=False)
        ]


def _steps(sentence: Sentence) -> Iterator[Wording]:
    """Yields the simple statements in a statement, however deep."""
    return (clause.head for each in sentence.walk() for clause in each.clauses if clause.body is None)
