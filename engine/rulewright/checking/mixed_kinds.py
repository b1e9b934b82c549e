"""Warns where a value that may be of several kinds, such as a `character or thing`, is used as just one of them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from rulewright.checking.script_index import MAX_CHAIN, ScriptIndex, Site, roots
from rulewright.diagnostics import Report, listing
from rulewright.lang.statements import always_leaves
from rulewright.lang.typed_tree import TypedNode
from rulewright.lang.types import Form, Type, fits


def check_mixed_kinds(index: ScriptIndex, report: Report) -> None:
    # The choices of these parameters may be of one kind alone, whatever their type says.
    limited = {
        (script, id)
        for entry in index.names.all_entries()
        for id, param in entry.params.items()
        if param.type.form is Form.EITHER and (param.scripts.keys() & {"one_of", "check"})
        for script in entry.scripts.values()
    }
    for use, value in _uses(index):
        subject = index.resolved(value)
        if (use.script, subject.word) in limited or _is_any_bearer(subject):
            continue
        unfit = _unfit(index, use, value)
        wrong = [each for each in unfit if not _is_ruled_out(index, value, each)]
        if wrong and (right := [each for each in value.node.type.members if each not in unfit]):
            kinds = listing(map(str, wrong), "or")
            message = f"`{value.text}` may be {kinds}, and then `{use.text}` stops the game"
            help = f"ask first, with `if {value.text} is {right[0].name} then … end`"
            if index.function(use) == "give":
                bearers = " or ".join(each.name for each in value.node.type.members)
                help = f"add `on: {bearers}` to the condition; or {help}"
            report.warn("may-be-wrong-kind", value.span, message, help)


def _uses(index: ScriptIndex) -> Iterator[tuple[Site, Site]]:
    """Yields each value of several kinds, after the expression or statement that it is a part of."""
    either = Form.EITHER
    for script in index.scripts:
        for at, (_, root) in enumerate(script.typed):
            nodes = [root]
            for node in nodes:
                for part in node.parts:
                    if part.parts:
                        nodes.append(part)
                    if part.type.form is either and not part.ruled_out:
                        passage = roots(script)[at]
                        yield passage.at(node), passage.at(part)


def _is_any_bearer(site: Site) -> bool:
    """Returns whether this is the bearer of an unnamed condition, whose type lists every live kind in the game."""
    return site.form == "field" and site.word == "bearer" and not any(part.type.name for part in site.node.parts)


def _unfit(index: ScriptIndex, use: Site, value: Site) -> list[Type]:
    """Returns the kinds of `value` that `use` cannot take."""
    members, wanted = value.node.type.members, value.node.wanted
    # `+=` reads its place too, and that read is judged.
    if use.word in ("+=", "-=") or not all(each.form == Form.ENTRY for each in members):
        return []
    if use.target.form == "field" and value.node is use.node.parts[0]:
        return [each for each in members if use.target.word not in index.names.singulars[each.name].fields]
    if wanted is None or use.form not in ("call", "assign", "return", "index"):
        return []
    return [each for each in members if not fits(each, wanted.item if wanted.form == Form.LIST else wanted)]


def _is_ruled_out(index: ScriptIndex, value: Site, kind: Type) -> bool:
    """Returns whether the tests on the way to a value show that it is not of this kind."""
    subject = index.resolved(value)
    names = {value.text, subject.text}

    @cache
    def excludes(node: TypedNode, outcome: bool, depth: int = 0) -> bool:
        if depth > MAX_CHAIN:
            return True
        test = index.resolved(value.at(node))
        parts = test.parts
        if test.form == "unary":
            return excludes(parts[0].node, not outcome, depth + 1)
        if test.form == "binary" and test.word in ("and", "or"):
            both_hold = outcome == (test.word == "and")
            return (any if both_hold else all)(excludes(part.node, outcome, depth + 1) for part in parts)
        about_it = any(part.text in names or index.resolved(part).text in names for part in parts)
        if test.form == "is":
            return about_it and (test.node.tree.parts[1].word == kind.name) != outcome
        # Any other test of the value itself, such as `target in characters`, may settle its kind.
        return about_it and test.form != "field" and not any(part.node.value is None for part in parts)

    if subject.form == "name" and subject.node.slot:
        # It may come out of a list that a `where` has sifted, or be set anew under a test.
        statements = index.assigned(subject)[0]
        lists = [each.parts[0] for each in statements if each.form == "each"]
        if len(statements) > len(lists):
            return True
        sifted = [index.resolved(each) for each in lists] or ([value.at(value.root)] if subject.word == "it" else [])
    else:
        sifted = [index.resolved(part) for part in subject.parts]
    if any(each.form == "where" for source in sifted for each in source.walk()):
        return True
    return any(excludes(test, outcome) for test, outcome in _tests_before(value))


def _tests_before(site: Site) -> Iterator[tuple[TypedNode, bool]]:
    """Yields each test that has been made by the time that a site is reached, with how it came out."""
    parents = {part: node for node in site.root.walk() for part in node.parts}
    path = [site.node]
    while path[-1] in parents:
        path.append(parents[path[-1]])
    for node, parent in pairwise(path):
        tree, at = parent.tree, parent.parts.index(node)
        earlier = parent.parts[:at]
        if at and tree.form == "when":
            in_else = node.tree.start >= tree.parts[2].start
            yield parent.parts[0], not in_else
            earlier = [each for each in earlier if (each.tree.start >= tree.parts[2].start) == in_else]
        elif at and tree.form in ("choice", "loop"):
            yield parent.parts[0], at == 1 or tree.form == "loop"
        elif at and tree.form == "binary" and tree.word in ("and", "or"):
            yield parent.parts[0], tree.word == "and"
        for statement in earlier:
            yield from _tests_passed(statement)


def _tests_passed(statement: TypedNode) -> Iterator[tuple[TypedNode, bool]]:
    """Yields what is known of a script that has gone on past a statement."""
    tree = statement.tree
    if tree.form == "when" and always_leaves(tree.parts[1]):
        yield statement.parts[0], False
        if tree.parts[2].form == "when":
            yield from _tests_passed(statement.parts[-1])
    elif tree.form == "when" and always_leaves(tree.parts[2]):
        yield statement.parts[0], True
    elif tree.form == "do" and tree.parts[0].parts[0].word == "require":
        # A pack's own procedure of that name may take no test.
        yield from ((test, True) for test in statement.parts[0].parts[:1])
