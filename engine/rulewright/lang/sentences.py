"""Reads a script as sentences: a tree of phrases whose blanks hold further phrases, each with its span and type."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from rulewright.lang.functions import FUNCTIONS, procedure_called
from rulewright.lang.name_resolution import GLOBALS
from rulewright.lang.phrases import (
    BLANK,
    PHRASES,
    in_number,
    is_optional,
    phrase_of,
    translated_for_print,
    translated_phrase,
)
from rulewright.lang.script import Passage
from rulewright.lang.syntax import Tree, parse
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.lang.typed_tree import VARIES, TypedNode
from rulewright.lang.types import UNKNOWN, Form, Type
from rulewright.lang.vocabulary import Entry, Vocabulary

_IN_TEXT = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|\\(.)")


@dataclass(eq=False)
class Wording:
    """An expression, or the head of a statement, in words. `parts` are plain words, and the blanks between them.

    `form` is that of the syntax tree, or `code` for a call with no phrase, `binding` for a name where it is declared,
    or `left_out` for an optional argument that the call does not give. `wanted` is the type that its place asks for,
    and `role` the name of the blank that it fills. `argument` is the span of its whole argument, if it may be left out.
    """

    form: str
    start: int
    end: int
    parts: list[str | Wording]
    word: str = ""
    type: Type = UNKNOWN
    wanted: Type | None = None
    role: str = ""
    argument: tuple[int, int] | None = None

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    @property
    def blanks(self) -> list[Wording]:
        return [part for part in self.parts if isinstance(part, Wording)]

    def walk(self) -> Iterator[Wording]:
        yield self
        for blank in self.blanks:
            yield from blank.walk()


@dataclass(eq=False)
class Clause:
    """A head such as "otherwise", with the sentences under it. `closes_at` is where the keyword after them starts."""

    head: Wording
    body: list[Sentence] | None = None
    closes_at: int = 0


@dataclass(eq=False)
class Sentence:
    """One statement. An `if` has a clause for each branch, and any other statement has one clause."""

    start: int
    end: int
    clauses: list[Clause] = field(default_factory=list)

    def walk(self) -> Iterator[Sentence]:
        yield self
        for clause in self.clauses:
            for sentence in clause.body or ():
                yield from sentence.walk()


def fill_phrase(phrase: str, blanks: Mapping[str, str | Wording]) -> list[str | Wording]:
    parts: list[str | Wording] = []
    for at, piece in enumerate(BLANK.split(phrase)):
        part = blanks[piece] if at % 2 else in_number(piece, bool(parts) and str(parts[-1]) == "1")
        if isinstance(part, Wording):
            part.role = piece
        parts += [part] if part else []
    return parts


class SentenceReader:
    """Words one passage, given its typed tree (an item of `Script.typed`). Parts with mistakes are worded too.

    `translate` is applied to the pack's own words: its names, its texts and its `reads` phrases.
    """

    def __init__(
        self,
        names: Vocabulary,
        passage: Passage,
        typed: TypedNode,
        phrases: Mapping[str, str] = PHRASES,
        translate: Callable[[str], str] = str,
    ) -> None:
        self._translate = translate
        self.names, self.text, self.phrases = names, passage.text, phrases
        self._pack = passage.source.pack
        self._typed = {(each.offset + each.tree.start, each.offset + each.tree.end): each for each in typed.walk()}
        # Where the positions of the tree being read start in the passage: not at 0 inside a text's braces.
        self._offset = 0

    def sentences(self) -> list[Sentence]:
        """Reads the passage as statements. Raises ScriptSyntaxError."""
        return self._block(parse(self.text, "block"))

    def value(self) -> Wording:
        """Reads the passage as one expression. Raises ScriptSyntaxError."""
        return self._value(parse(self.text, "value"))

    def _block(self, block: Tree) -> list[Sentence]:
        return [Sentence(tree.start, tree.end, self._clauses(tree)) for tree in block.parts]

    def _clauses(self, tree: Tree, branch: str = "if") -> list[Clause]:
        parts, end_keyword = tree.parts, tree.end - len("end")
        match tree.form:
            case "when":
                test, then, rest = parts
                first = Clause(self._phrase(tree, branch, test=self._value(test)), self._block(then), rest.start)
                if rest.form == "when":
                    return [first, *self._clauses(rest, "elif")]
                otherwise = Clause(self._phrase(rest, "else"), self._block(rest), end_keyword)
                return [first] if rest.start == end_keyword else [first, otherwise]
            case "each":
                head = self._phrase(tree, "each", name=self._binding(parts[0]), list=self._value(parts[1]))
                return [Clause(head, self._block(parts[2]), end_keyword)]
            case "loop":
                head = self._phrase(tree, "loop", test=self._value(parts[0]))
                return [Clause(head, self._block(parts[1]), end_keyword)]
            case "let":
                head = self._phrase(tree, "let", name=self._binding(parts[0]), value=self._value(parts[1]))
            case "assign":
                place, value = map(self._value, parts)
                of_list = "list " * (place.type.form == Form.LIST and tree.word != "=")
                head = self._phrase(tree, f"assign {of_list}{tree.word}", place=place, value=value)
            case "return":
                head = self._phrase(tree, "return", value=self._value(parts[0]))
            case "stop":
                head = self._phrase(tree, "stop")
            case _:
                head = self._call(parts[0], is_step=True) if parts[0].form == "call" else self._value(parts[0])
        return [Clause(head)]

    def _span(self, tree: Tree) -> tuple[int, int]:
        return self._offset + tree.start, self._offset + tree.end

    def _wording(self, tree: Tree, parts: list[str | Wording], form: str = "") -> Wording:
        wording = Wording(form or tree.form, *self._span(tree), parts, tree.word)
        if typed := self._typed.get((wording.start, wording.end)):
            wording.type, wording.wanted = typed.type, typed.wanted
        return wording

    def _phrase(self, tree: Tree, phrase: str, /, **blanks: str | Wording) -> Wording:
        return self._wording(tree, fill_phrase(self.phrases[phrase], blanks))

    def _spoken(self, word: str) -> str:
        return self._translate(_spaced(word))

    def _binding(self, name: Tree) -> Wording:
        return self._wording(name, [self._local(name.word)], "binding")

    def _local(self, word: str) -> str:
        """Words a name that the script is given or declares. One of a single letter reads as it does in algebra."""
        usual = self.phrases["local"] if len(word) > 1 else "{name}"
        return self.phrases.get(f"local {word}", usual).format(name=self._spoken(word))

    def _value(self, tree: Tree) -> Wording:
        match tree.form:
            case "name":
                return self._wording(tree, [self._name(tree)])
            case "field":
                return self._field(tree)
            case "call":
                return self._call(tree)
            case "text":
                return self._text(tree)
            case "constant":
                return self._phrase(tree, tree.word)
            case "is":
                return self._phrase(tree, "is", value=self._value(tree.parts[0]), kind=self._spoken(tree.parts[1].word))
        values = [self._value(part) for part in tree.parts]
        match tree.form:
            case "group":
                values[0].start, values[0].end = self._span(tree)
                return values[0]
            case "binary" | "within":
                of_list = "list " * (values[0].type.form == Form.LIST and tree.word in ("+", "-"))
                return self._phrase(tree, of_list + tree.word, left=values[0], right=values[1])
            case "unary" if tree.word == "-" and tree.parts[0].form == "number":
                return self._wording(tree, [f"-{values[0]}"], "number")
            case "unary":
                return self._phrase(tree, f"unary {tree.word}", value=values[0])
            case "where":
                return self._phrase(tree, "where", list=values[0], test=values[1])
            case "index":
                return self._phrase(tree, "index", owner=values[0], key=values[1])
            case "choice":
                return self._choice(tree, *values)
            case "items":
                return self._items(tree, values)
        return self._wording(tree, [self.text[self._offset + tree.start : self._offset + tree.end]])

    def _entry_name(self, tree: Tree) -> str | None:
        typed = self._typed.get(self._span(tree))
        if typed is None or typed.value != tree.word or typed.type.form != Form.ENTRY:
            return None
        entry = self.names.singulars[typed.type.name].entries.get(tree.word)
        return self._translate(entry.name) if entry else None

    def _name(self, tree: Tree) -> str:
        word, typed = tree.word, self._typed.get(self._span(tree))
        if name := self._entry_name(tree):
            return name
        if typed is None or (typed.type.form in (Form.WORD, Form.TAG) and typed.value is not VARIES):
            return self._spoken(word)
        if word == "self":
            return self.phrases[word].format(kind=self._spoken(typed.type.name))
        if word in self.phrases and word in (*GLOBALS, "event", "shared"):
            return self.phrases[word]
        if typed.slot:
            return self._local(word)
        return (
            self.phrases["section"].format(section=self._spoken(word))
            if word in self.names.kinds
            else self._spoken(word)
        )

    def _field(self, tree: Tree) -> Wording:
        owner = self._value(tree.parts[0])
        if owner.type is UNKNOWN and (name := self._entry_name(tree)):
            return self._wording(tree, [name])
        if owner.type is UNKNOWN and owner.word == "options":
            return self._phrase(tree, "option", option=self._spoken(tree.word))
        found = self.names.fields_of(owner.type).get(tree.word)
        name = self._translate(found.name if found else _spaced(tree.word))
        wording = self._phrase(tree, "field of a call" if owner.form == "call" else "field", owner=owner, field=name)
        wording.type = found.type if found else wording.type
        return wording

    def _choice(self, tree: Tree, test: Wording, yes: Wording, no: Wording) -> Wording:
        wording = self._phrase(tree, "choice", test=test, yes=yes, no=no)
        if no.form == "choice" and self.text.startswith("elif", no.start):
            # An `elif` is no expression of its own, so its blanks belong to the whole choice.
            at = wording.parts.index(no)
            wording.parts[at : at + 1] = no.parts
        return wording

    def _items(self, tree: Tree, items: list[Wording]) -> Wording:
        for item in items:
            item.argument = (item.start, item.end)
        if len(items) < 2:
            return self._phrase(tree, "one item", item=items[0]) if items else self._phrase(tree, "no items")
        parts: list[str | Wording] = [items[0]]
        for item in items[1:]:
            parts += fill_phrase(self.phrases["items"], {"items": "", "item": item})
        return self._wording(tree, parts)

    def _text(self, tree: Tree) -> Wording:
        written = tree.word[1:-1]
        inside, at = translated_for_print(written, self._translate), 0
        before, _, after = self.phrases["text"].partition("{text}")
        parts: list[str | Wording] = [before]
        for found in _IN_TEXT.finditer(inside):
            parts.append(inside[at : found.start()])
            at = found.end()
            if found[1] is None:
                parts.append("\n" if found[2] == "n" else found[0][1])
            else:
                # A translation may have moved the braces.
                start = found.start(1) if inside == written else written.find(found[0]) + 1
                parts.append(self.placeholder(found[1], tree.start + 1 + start))
        return self._wording(tree, [*parts, inside[at:], after])

    def placeholder(self, code: str, start: int) -> str | Wording:
        """Reads the code between a text's braces, which begins at `start`. Code that cannot be read stays as it is."""
        try:
            tree = parse(code, "value")
        except ScriptSyntaxError:
            return f"{{{code}}}"
        self._offset += start
        wording = self._value(tree)
        self._offset -= start
        return wording

    def _call(self, tree: Tree, is_step: bool = False) -> Wording:
        callee, *arguments = tree.parts
        word = callee.word if callee.form == "name" else ""
        own = procedure_called(self.names, word, self._pack)
        params = call_params(own, word)
        in_order = [name.rstrip("?") for name in params if name[-1] not in "=…"]
        given: dict[str, Wording] = {}
        for at, argument in enumerate(arguments):
            is_named = argument.form == "named"
            name = argument.word if is_named else in_order[at] if at < len(in_order) else str(at)
            name = str(at) if name in given else name
            value = given[name] = self._value(argument.parts[0] if is_named else argument)
            value.role = name
            if name == "until" and not own:
                self._word_as_ends(value)
            if name not in params and (is_named or at == len(arguments) - 1):
                value.argument = self._span(argument)
        phrase = (
            translated_phrase(phrase_of(own), self._translate) if own else self._built_in_phrase(word, given, is_step)
        )
        if phrase:
            wording = self._wording(tree, self._phrased_call(tree, phrase, given))
        else:
            wording = self._wording(tree, self._plain_call(callee, arguments, list(given.values())), "code")
        wording.word = word
        return wording

    def _word_as_ends(self, until: Wording) -> None:
        """Rewords the value of an `until`, where a condition stands for its end and a list for alternatives."""
        ends = until.blanks if until.form == "items" else [until]
        for end in ends:
            if end.type.form == Form.ACTIVE:
                before, _, after = BLANK.split(self.phrases["until a condition"])
                end.parts = [part for part in (before, *end.parts, after) if part]
        if until.form == "items" and ends:
            _, _, between, _, _ = BLANK.split(self.phrases["or"])
            until.parts = [part for end in ends for part in (between, end)][1:]

    def _built_in_phrase(self, word: str, given: Mapping[str, Wording], is_step: bool) -> str:
        keys = [*[f"alone {word}"] * is_step, *(f"{word}({name})" for name in given), f"{word}()"]
        return next((self.phrases[key] for key in keys if key in self.phrases), "")

    def _phrased_call(self, tree: Tree, phrase: str, given: dict[str, Wording]) -> list[str | Wording]:
        blanks, end = BLANK.findall(phrase), self._offset + tree.end - 1
        left_out = {name: Wording("left_out", end, end, [self.phrases["left out"]]) for name in blanks}
        parts = fill_phrase(phrase, left_out | given)
        for name, value in given.items():
            if name not in blanks:
                further = self.phrases["another"] if name.isdigit() else self.phrases.get(f"{name}=", self.phrases["="])
                parts += [" ", *fill_phrase(further, {"name": self._spoken(name), "value": value})]
                value.role = name
        return parts

    def _plain_call(self, callee: Tree, arguments: list[Tree], values: list[Wording]) -> list[str | Wording]:
        parts: list[str | Wording] = [self._value(callee.parts[0]), "."] if callee.form == "field" else []
        parts.append(f"{callee.word}(")
        for at, (argument, value) in enumerate(zip(arguments, values, strict=True)):
            parts += [", " * (at > 0) + f"{argument.word}=" * (argument.form == "named"), value]
        return [*parts, ")"]


def call_params(own: Entry | None, word: str) -> list[str]:
    """Returns the parameters of a procedure, a record or else a built-in function, marked as in `Function.usage`."""
    if own is None:
        return FUNCTIONS[word].params if word in FUNCTIONS else []
    fields = own.signature.given if own.signature else own.fields
    return [id + "?" * (own.signature is None or is_optional(each)) for id, each in fields.items()]


def _spaced(word: str) -> str:
    return word.replace("_", " ").strip() or word
