"""Lists what could stand at the cursor in a script.

A script that is being typed seldom parses. So it is cut off at the cursor, a marked call is put there, and whatever is
open is closed. The real compiler then runs, and what it knows when it meets the mark is the answer.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from rulewright.diagnostics import Report
from rulewright.lang import name_resolution
from rulewright.lang.expressions import expression
from rulewright.lang.functions import FUNCTIONS
from rulewright.lang.scope import MISTAKE, Code, Scope
from rulewright.lang.script import TypedPassage
from rulewright.lang.statements import block
from rulewright.lang.syntax import Tree, parse
from rulewright.lang.syntax_errors import KEYWORDS, ScriptSyntaxError
from rulewright.lang.types import NOTHING, TAG, UNKNOWN, Form, Type
from rulewright.lang.vocabulary import Field, Vocabulary
from rulewright.lsp.cursor import MARK, Cursor
from rulewright.lsp.script_repair import open_expression, repair_script, split_owner
from rulewright.lsp.symbols import Symbol, of_fields, of_kinds, of_section, of_shared, of_tables, of_type
from rulewright.packs.merging import SHARED
from rulewright.packs.nodes import Node
from rulewright.packs.script_sites import ScriptSite, script_sites

_NAMED_BARE = ("conditions", "actions", "events", "questions", "encounters", "tactics")


def site_at(cursor: Cursor, names: Vocabulary) -> ScriptSite | None:
    """Finds how the script at the cursor is compiled. Returns None if the cursor is in no script."""
    key_path = cursor.key_path
    if key_path[:1] == ("scenarios",) and key_path[2:3] == ("steps",):
        return ScriptSite("value", {}) if "expect" in key_path[4:5] or key_path[4:] == ("odds", "of") else None
    for site in script_sites(names):
        node = site.passage
        if isinstance(node, Node) and node.source is cursor.file.source and node.start == cursor.start:
            return site
    return None


class _Probe:
    """Compiles a script up to the cursor's mark, and records the locals and types that are known there."""

    def __init__(self, names: Vocabulary, site: ScriptSite, text: str) -> None:
        self.locals = dict(site.given)
        self.hint: Type | None = None
        self.owner = UNKNOWN
        self.scope = Scope(names, Report(), TypedPassage(text), site.given, self._compile)
        with suppress(ScriptSyntaxError):
            if site.form == "block":
                self.scope.returns = site.wanted or NOTHING
                block(self.scope, parse(text, "block"))
            else:
                self.scope.value(parse(text, "value"), site.wanted)

    def _compile(self, scope: Scope, tree: Tree, hint: Type | None) -> Code:
        if tree.form != "call" or tree.parts[0].word != MARK:
            return expression(scope, tree, hint)
        self.locals, self.hint = {name: local.type for name, local in scope.locals.items()}, hint
        for field in tree.parts[1:]:
            self.owner = name_resolution.owner_of(scope, field).type
        return MISTAKE


def symbols_in_script(cursor: Cursor, names: Vocabulary, site: ScriptSite) -> Iterator[Symbol]:
    before = open_expression(cursor.before) if site.form == "text" else cursor.before
    if before is None:
        return
    # A local is not in scope until its value is, so on the name that declares it, look just past that.
    if declaring := re.search(r"\b(let|for)\s+$", before):
        before += cursor.word + cursor.after.partition("\n")[0] + "\n"
    head, owner = split_owner(before)
    closed = repair_script(head, f"{MARK}({owner and f'{owner}.{cursor.word or MARK}'})", site.form != "block")
    if closed is None:
        return
    probe = _Probe(names, site, closed.text)
    is_shared = owner == SHARED and any(of_shared(names))
    if owner in names.kinds and owner not in (*probe.locals, "result") and not is_shared:
        yield from of_section(names, owner)
    elif owner:
        yield from of_fields(probe.scope.names.fields_of(probe.owner))
        kind = names.singulars[probe.owner.name] if probe.owner.form == Form.ENTRY else None
        for id, script in kind.scripts.items() if kind else ():
            detail = f"{id}({', '.join(script.given)})"
            yield Symbol(id, "function", detail, script.node.text_of("text"), script.node.key_span)
    else:
        if cursor.after.lstrip().startswith("("):
            yield from _callable(names)
        if re.match("=[^=]", cursor.after):
            yield from _arguments(names, closed.callee)
        yield from _locals(cursor, names, site, probe.locals, head if declaring else cursor.before)
        if not declaring:
            yield from _bare(names, probe.hint, closed.callee)


def _bare(names: Vocabulary, hint: Type | None, callee: str) -> Iterator[Symbol]:
    """Yields what a bare name could be, in the order in which the compiler tries them."""
    yield from of_type(names, hint or UNKNOWN)
    yield from (Symbol(name, "local", name, text) for name, text in name_resolution.GLOBALS.items())
    yield from of_shared(names)
    for section in (*(kind.section for kind in names.kinds.values() if kind.declaration), *_NAMED_BARE):
        yield from of_section(names, section)
    yield from of_tables(names)
    yield from of_kinds(names)
    yield from of_kinds(names, singular=True)
    yield from of_type(names, TAG)
    yield from _callable(names)
    yield from _arguments(names, callee)
    yield from (Symbol(word, "word") for word in KEYWORDS)


def _callable(names: Vocabulary) -> Iterator[Symbol]:
    yield from of_section(names, "procedures")
    yield from of_section(names, "records")
    yield from (Symbol(name, "function", each.usage, each.text) for name, each in FUNCTIONS.items())


def _arguments(names: Vocabulary, callee: str) -> Iterator[Symbol]:
    procedure = names.entries("procedures").get(callee)
    if procedure and procedure.signature:
        yield from of_fields(procedure.signature.given)
    elif function := FUNCTIONS.get(callee):
        named = (each.rstrip("?=") for each in function.params if each.endswith(("?", "=")))
        yield from (Symbol(name, "field", function.usage, function.text) for name in named)


def _locals(
    cursor: Cursor, names: Vocabulary, site: ScriptSite, types: Mapping[str, Type], before: str
) -> Iterator[Symbol]:
    given = {each.name: each for each in of_fields(_declared(cursor, names))}
    made = {each[1]: each.span(1) for each in re.finditer(r"\b(?:let|for)\s+(\w+)", before)}
    for name, type in types.items():
        symbol = Symbol(name, "local", f"{name}: {type}")
        if name in made and site.passage:
            yield symbol._replace(span=site.passage.span_at(*made[name]))
        elif name in given:
            yield symbol._replace(text=given[name].text, span=given[name].span)
        elif name.isidentifier():
            yield symbol


def _declared(cursor: Cursor, names: Vocabulary) -> dict[str, Field]:
    """Returns the parameters of the entry at the cursor, and what its kind gives to this script."""
    key_path = cursor.key_path[2:] if cursor.key_path[0] == "scenarios" else cursor.key_path
    section, id, key, *_ = [*map(str, key_path[key_path[:1] == ("patch",) :]), "", "", ""]
    entry = names.entries(section).get(id)
    if entry is None:
        return {}
    signature = entry.signature or names.kinds[section].scripts.get(key)
    return (signature.given if signature else {}) | entry.params
