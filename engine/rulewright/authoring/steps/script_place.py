"""Finds what a script of an entry is given, even if it is not written yet, and compiles drafts of that script alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rulewright.diagnostics import Diagnostic, Report, Source, UsageError
from rulewright.lang.expressions import expression
from rulewright.lang.scope import Code, Scope
from rulewright.lang.script import TypedPassage
from rulewright.lang.sentences import Sentence, SentenceReader, Wording
from rulewright.lang.statements import block
from rulewright.lang.syntax import Tree, parse, parse_table
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.lang.types import CHARACTER, NOTHING, Form, Type
from rulewright.lang.vocabulary import Entry, Field, Signature, TableRow, Vocabulary
from rulewright.packs.nodes import Node
from rulewright.packs.script_sites import script_sites

KeyPath = Sequence[str | int]
_PROBE = "__probe__()"


@dataclass(frozen=True)
class ScriptPlace:
    """Where a script stands. `takes_params` says that it would be given a parameter that its entry gained.

    `declared` are those of `given` that the script itself has named, with `for` or `let`.
    """

    names: Vocabulary
    entry: Entry
    given: Mapping[str, Type]
    returns: Type
    takes_params: bool
    declared: frozenset[str] = frozenset()

    def scope(self, text: str = "", compile: Callable[[Scope, Tree, Type | None], Code] = expression) -> Scope:
        passage = TypedPassage(text)
        passage.source = Source("<steps>", text)
        passage.source.pack = self.entry.pack
        scope = Scope(self.names, Report(), passage, self.given, compile)
        scope.returns = self.returns
        return scope

    def with_locals(self, locals: Mapping[str, Type]) -> ScriptPlace:
        return replace(self, given=locals, declared=self.declared | (locals.keys() - self.given.keys()))

    def mistakes(self, script: str) -> list[str]:
        try:
            return [f"{each.message}; {each.help}" for each in ScriptDraft(self, script).report.errors]
        except ScriptSyntaxError as error:
            return [f"{error.message}; {error.help}"]

    def worded(self, code: str, wanted: Type | None = None) -> Wording | None:
        """Returns an expression in words, or None if it has a mistake."""
        scope = self.scope(code)
        scope.value(parse(code, "value"), wanted)
        return None if scope.report.error_count else SentenceReader(self.names, scope.passage, scope.node).value()


class ScriptDraft:
    """A script's text, compiled in its place. Raises ScriptSyntaxError if it does not parse."""

    def __init__(self, place: ScriptPlace, text: str) -> None:
        self.place, self.text = place, text
        self._locals: dict[int, dict[str, Type]] = {}
        self._scope = place.scope(text, self._compile)
        self.report = self._scope.report
        block(self._scope, parse(text, "block"))

    def _compile(self, scope: Scope, tree: Tree, hint: Type | None) -> Code:
        self._locals[scope.offset + tree.start] = {id: each.type for id, each in scope.locals.items() if id}
        return expression(scope, tree, hint)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return SentenceReader(self.place.names, self._scope.passage, self._scope.node).sentences()

    @property
    def all_sentences(self) -> list[Sentence]:
        return [each for sentence in self.sentences for each in sentence.walk()]

    def sentence_at(self, offset: int) -> Sentence:
        """Returns the innermost sentence that holds an offset."""
        if found := [each for each in self.all_sentences if each.start <= offset < each.end]:
            return found[-1]
        raise UsageError("That step is no longer there.")

    def block_end(self, sentence: Sentence) -> int:
        """Returns where the block that holds a sentence ends."""
        clauses = (clause for each in self.all_sentences for clause in each.clauses)
        return next((clause.closes_at for clause in clauses if sentence in (clause.body or ())), len(self.text))

    def place_before(self, offset: int) -> ScriptPlace:
        """Returns the place of a statement that would start at this offset, with the locals that it would have."""
        probed = ScriptDraft(self.place, f"{self.text[:offset]}\n{_PROBE} {self.text[offset:]}")
        return probed.place_of(offset + 1, self.place)

    def place_of(self, offset: int, otherwise: ScriptPlace) -> ScriptPlace:
        """Returns the place of the expression that starts at this offset, if the compiler came to it."""
        return self.place.with_locals(self._locals.get(offset, otherwise.given))

    def name_for_target(self, name: str = "target") -> str | None:
        """Returns a free name for a new parameter for whom it is aimed at, if the entry can have one and has none."""
        types = [param.type for param in self.place.entry.params.values()]
        aimed = (each.item if each.form == Form.LIST else each for each in types)
        if not self.place.takes_params or any(CHARACTER.name in each.kinds for each in aimed):
            return None
        taken = {*self.place.given, *self.place.entry.params, *(each.word for each in parse_table().tokens(self.text))}
        while name in taken:
            name = f"other_{name}"
        return name

    def problems_of(self, sentence: Sentence) -> list[Diagnostic]:
        inside = (each for each in self.report if sentence.start <= each.span.start < sentence.end)
        return [each for each in inside if self.sentence_at(each.span.start) is sentence]


def find_place(names: Vocabulary, section: str, id: str, path: KeyPath) -> ScriptPlace:
    """Puts a mark at a path in an entry, and sees how the linker would compile it.

    This spoils `names` for play, so give it rules that were linked for this use alone.
    """
    entry = names.entries(section).get(id)
    if entry is None:
        raise UsageError(f"There is no entry `{id}` under `{section}` now.")
    # What a patch puts before or after a script is given what that script is.
    if len(path) > 1 and path[-1] in ("before", "after") and path[-2] not in ("when", "when_anyone"):
        path = path[:-1]
    mark = Node(entry.node.source, 0, 0, "stop", "stop")
    _put_mark(names, entry, path, mark)
    # Some scripts, such as those of a kind's fields, are not compiled with their entry, so all are then looked at.
    sites = (site for only in (entry, None) for site in script_sites(names, only))
    site = next((site for site in sites if site.passage is mark and site.form == "block"), None)
    if site is None:
        raise UsageError("This is not a script of steps.")
    takes_params = len(path) == 1 and (
        path[0] in names.kinds[section].scripts or (section, path[0]) == ("actions", "effect")
    )
    return ScriptPlace(names, entry, site.given, site.wanted or NOTHING, takes_params)


def _put_mark(names: Vocabulary, entry: Entry, path: KeyPath, mark: Node) -> None:
    copies: dict[Node, Node] = {}

    def marked(node: Node, keys: KeyPath) -> Node:
        if not keys:
            return mark
        key, absent = keys[0], node.with_value({})
        if isinstance(key, int) and isinstance(node.value, list):
            items = [marked(item, keys[1:]) if at == key else item for at, item in enumerate(node.value)]
            copies[node] = node.with_value(items)
        else:
            copies[node] = node.with_value(node.mapping | {str(key): marked(node.get(str(key)) or absent, keys[1:])})
        return copies[node]

    entry.node = marked(entry.node, path)
    holders: list[Field | Signature | TableRow] = [*entry.params.values(), *entry.fields.values()]
    if entry.section == "kinds" and (declared := names.kinds.get(entry.id)):
        holders += [*declared.fields.values(), *declared.scripts.values()]
    if entry.section == "tables" and entry.id in names.tables:
        holders += names.tables[entry.id].rows
    holders += entry.signature.given.values() if entry.signature else ()
    for holder in holders:
        holder.node = copies.get(holder.node, holder.node)
        if isinstance(holder, Field) and holder.node and holder.node.get(str(path[-1])) is mark:
            holder.spec = holder.spec | {str(path[-1]): mark}
