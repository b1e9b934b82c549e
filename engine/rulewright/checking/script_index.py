"""Finds expressions in the typed trees of all scripts, and follows values through locals and procedure calls."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from rulewright.diagnostics import Span
from rulewright.lang.functions import procedure_called
from rulewright.lang.script import Passage, Script
from rulewright.lang.syntax_tree import Tree
from rulewright.lang.typed_tree import VARIES, TypedNode
from rulewright.lang.vocabulary import Entry, Field, Kind, Signature
from rulewright.packs.rules import Rules

# A stranger's pack may chain any number of procedures or locals. A pass gives up on a longer chain than this.
MAX_CHAIN = 30


class Site(NamedTuple):
    """A statement or an expression, with the script that it stands in. `root` is the node of its whole passage."""

    script: Script
    passage: Passage
    root: TypedNode
    node: TypedNode

    @property
    def form(self) -> str:
        return self.node.tree.form

    @property
    def word(self) -> str:
        return self.node.tree.word

    @property
    def start(self) -> int:
        return self.node.offset + self.node.tree.start

    @property
    def end(self) -> int:
        return self.node.offset + self.node.tree.end

    @property
    def span(self) -> Span:
        return self.passage.span_at(self.start, self.end)

    @property
    def text(self) -> str:
        """What its author wrote, on one line and cut short for a message."""
        return " ".join(self.passage.text[self.start : self.end].split())[:60]

    @property
    def parts(self) -> list[Site]:
        return [self.at(part) for part in self.node.parts]

    @property
    def target(self) -> Tree:
        """The place that an assignment sets, or else the site's own tree."""
        return self.node.tree.parts[0] if self.form == "assign" else self.node.tree

    def at(self, node: TypedNode) -> Site:
        return Site(self.script, self.passage, self.root, node)

    def walk(self) -> Iterator[Site]:
        """Yields this site and all inside it, but for the branches that the options or the mode rule out."""
        return (self.at(node) for node in self.node.walk() if not node.ruled_out)

    def argument(self, position: int, name: str) -> Site | None:
        """Returns an argument of this call, whether it is given in order or by name."""
        for at, tree in enumerate(self.node.tree.parts[1:]):
            if tree.word == name if tree.form == "named" else at == position:
                value = tree.parts[0] if tree.form == "named" else tree
                return next((part for part in self.parts if part.node.tree is value), None)
        return None


class Callee(NamedTuple):
    """A script that a call may run, and the argument for each name that the script is given."""

    script: Script
    arguments: dict[str, Site]


def roots(script: Script) -> list[Site]:
    return [Site(script, passage, root, root) for passage, root in script.typed]


def sites_in(script: Script) -> Iterator[Site]:
    return (site for root in roots(script) for site in root.walk())


def reachable(
    start: Script, callees: Callable[[Site], list[Callee]], done: Container[Script]
) -> Iterator[tuple[Script, Site | None]]:
    """Yields a script and all that it may call, breadth first, each with the call in `start` that leads to it.

    The calls in a script that is `done` are not followed.
    """
    first_calls: dict[Script, Site | None] = {start: None}
    waiting = [start]
    for script in waiting:
        yield script, first_calls[script]
        for site in () if script in done else sites_in(script):
            for callee in callees(site):
                if callee.script not in first_calls:
                    first_calls[callee.script] = first_calls[script] or site
                    waiting.append(callee.script)


def is_text_key(key: str) -> bool:
    """Returns whether a key of `Entry.scripts` is that of a printed text."""
    return key == "text" or key.startswith("ruling.")


def scripts_of(entry: Entry) -> Iterator[Script]:
    """Yields the scripts of an entry that run in play."""
    yield from (script for key, script in entry.scripts.items() if not is_text_key(key))
    yield from (script for field in entry.params.values() for script in field.scripts.values())
    yield from (trigger.script for triggers in entry.triggers.values() for trigger in triggers)
    yield from (modifier.amount for modifiers in entry.modifiers.values() for modifier in modifiers)


class ScriptIndex:
    """Answers questions about the scripts of rules that linked without an error."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.names = rules, rules.names
        self.scripts = list(rules.names.scripts)
        self.built_in_packs = rules.choice.built_in_ids
        self._procedures = {each.scripts.get("effect"): each for each in rules.entries("procedures").values()}
        self._calls: dict[str, list[Site]] = {}
        self._assignments: dict[TypedNode, dict[str, list[Site]]] = {}

    @cached_property
    def _passages(self) -> list[tuple[str, Script, Passage, TypedNode]]:
        return [(passage.text, script, passage, root) for script in self.scripts for passage, root in script.typed]

    def mentioning(self, word: str) -> list[Site]:
        """Returns the passages whose text holds a word. That is much quicker than a walk of every tree."""
        return [Site(script, passage, root, root) for text, script, passage, root in self._passages if word in text]

    def sites_near(self, word: str) -> Iterator[Site]:
        """Yields every site of the passages whose text holds a word."""
        return (site for root in self.mentioning(word) for site in root.walk())

    def calls_of(self, word: str) -> list[Site]:
        """Returns each call that is written `word(…)` or `entry.word(…)`."""
        if word not in self._calls:
            calls = (site for site in self.sites_near(word) if site.form == "call")
            self._calls[word] = [call for call in calls if call.node.tree.parts[0].word == word]
        return self._calls[word]

    def procedure(self, call: Site) -> Entry | None:
        """Returns the procedure or record that a call names. A pack's own comes before a built-in function."""
        callee = call.node.tree.parts[0]
        return procedure_called(self.names, callee.word, call.passage.source.pack) if callee.form == "name" else None

    def function(self, site: Site) -> str:
        """Returns the name of the built-in function that a site calls, or else ""."""
        if site.form != "call" or site.node.tree.parts[0].form != "name" or self.procedure(site):
            return ""
        return site.node.tree.parts[0].word

    def callees(self, call: Site) -> list[Callee]:
        """Returns the scripts that a call may run: a procedure, or that script of each entry of a kind."""
        if call.form != "call" or (callee := call.node.tree.parts[0]).form == "name":
            return self.procedure_callees(call)
        owner = call.parts[0]
        kind = self.names.singulars[owner.node.type.name]
        signature, named = kind.scripts[callee.word], kind.entries.get(owner.node.value)
        arguments = _arguments(call, signature) | {"self": owner}
        entries = [named] if named else kind.entries.values()
        scripts = dict.fromkeys(each.scripts.get(callee.word, signature.default) for each in entries)
        return [Callee(script, arguments) for script in scripts if script]

    def procedure_callees(self, call: Site) -> list[Callee]:
        """Returns what `callees` does if a site calls a procedure, and otherwise nothing."""
        own = self.procedure(call) if call.form == "call" else None
        return [Callee(own.scripts["effect"], _arguments(call, own.signature))] if own and own.signature else []

    def leads_to(self, kind: Kind, entry: Entry, wanted: set[Script], known: dict[Script, bool]) -> bool:
        """Returns whether a script of an entry is one of `wanted`, or calls one through procedures.

        `known` keeps the earlier answers for the same `wanted`.
        """
        defaults = (each.default for key, each in kind.scripts.items() if each.default and key not in entry.scripts)
        for start in (*scripts_of(entry), *defaults):
            reached = []
            for script, _ in reachable(start, self.procedure_callees, known):
                if script in wanted or known.get(script):
                    known[start] = True
                    return True
                reached.append(script)
            known.update(dict.fromkeys(reached, False))
        return False

    def callers(self, script: Script) -> Iterator[tuple[Site, dict[str, Site]]]:
        """Yields each call of a procedure, with its arguments."""
        if (entry := self._procedures.get(script)) and entry.signature:
            calls = (call for call in self.calls_of(entry.id) if self.procedure(call))
            yield from ((call, _arguments(call, entry.signature)) for call in calls)

    def fields(self, owner: Site, id: str) -> list[Field]:
        """Returns what `owner.id` may be, where the owner is an entry."""
        return [kind.fields[id] for kind in self.names.kinds_of(owner.node.type) if id in kind.fields]

    def stats_read(self, site: Site) -> list[Field]:
        """Returns the field that `who.stat` or `who[stat]` reads, if the script itself says which."""
        if site.form == "field" and site.node.parts:
            return self.fields(site.parts[0], site.word)
        if site.form == "index" and (key := self.resolved(site.parts[1]).node.value) is not VARIES:
            return self.fields(site.parts[0], key)
        return []

    def assigned(self, local: Site) -> tuple[list[Site], bool]:
        """Returns the statements above a local that gave it a value, and whether the script was given the name."""
        if local.root not in self._assignments:
            by_name = self._assignments[local.root] = {}
            for node in local.root.walk():
                if node.tree.form in ("let", "assign", "each") and node.tree.parts[0].form == "name":
                    by_name.setdefault(node.tree.parts[0].word, []).append(local.at(node))
        found = []
        for each in reversed(self._assignments[local.root].get(local.word, ())):
            if each.start < local.start < each.end if each.form == "each" else each.end <= local.start:
                found.append(each)
                if each.form != "assign":
                    return found, False
        return found, local.word != "it"

    def resolved(self, site: Site) -> Site:
        """Returns what an expression stands for, through brackets and through locals that are set only once."""
        for _ in range(MAX_CHAIN):
            statements = self.assigned(site)[0] if site.node.slot and site.form == "name" else []
            if site.form == "group":
                site = site.parts[0]
            elif len(statements) == 1 and statements[0].form == "let":
                site = statements[0].parts[0]
            else:
                break
        return site

    def is_given(self, site: Site, names: Iterable[str]) -> bool:
        """Returns whether an expression is one of these names that its script is given, unchanged."""
        site = self.resolved(site)
        return site.form == "name" and bool(site.node.slot) and site.word in names and self.assigned(site) == ([], True)

    def origins(self, site: Site, across_calls: bool = True) -> Iterator[Site]:
        """Yields the expressions whose value a site may hold unchanged, or hold in a list."""
        waiting, seen = [site], {site.node}
        for each in waiting:
            sources: list[Site] = []
            if each.form in ("group", "items", "choice"):
                sources = each.parts[each.form == "choice" :]
            elif each.form == "name" and each.node.slot:
                statements, given = self.assigned(each)
                sources = [statement.parts[0 if statement.form == "each" else -1] for statement in statements]
                if given:
                    yield each
                if given and across_calls:
                    sources += [named[each.word] for _, named in self.callers(each.script) if each.word in named]
            elif across_calls and (callees := self.callees(each)):
                sources = [value for callee in callees for value in returned(callee.script)]
            else:
                yield each
            waiting += [source for source in sources if source.node not in seen]
            seen.update(source.node for source in sources)


def returned(script: Script) -> list[Site]:
    return [site.parts[0] for site in sites_in(script) if site.form == "return"]


def _arguments(call: Site, signature: Signature) -> dict[str, Site]:
    return {name: site for at, name in enumerate(signature.given) if (site := call.argument(at, name))}
