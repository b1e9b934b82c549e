"""Applies a kind's `implies`: the parameters, and the checks on parameters, that come with some keys of an entry.

It lets a plain field stand for a script. For example, an entry that says how much damage it deals can be asked for a
target, and one that names a range can have each of its targets checked.
"""

from __future__ import annotations

from rulewright.diagnostics import Report, did_you_mean
from rulewright.lang.types import Form, Type, fits
from rulewright.lang.vocabulary import Entry, Field, Kind, Vocabulary
from rulewright.packs.fields import declare, read_type
from rulewright.packs.nodes import Node


def add_implied(kind: Kind, names: Vocabulary, report: Report) -> None:
    """Gives the entries of a kind what their keys imply. Their own parameters must be declared already."""
    assert kind.declaration
    implications = kind.declaration.node.under("implies").values()
    for implication in implications:
        for entry in _entries_under(implication, kind):
            for id, node in implication.under("params").items():
                _add_param(entry, declare(id, node, names, report), names)
    # A check that is added later runs earlier, so the last implication goes first.
    for implication in reversed(implications):
        _check_keys(implication, kind, report)
        for written, check in implication.under("param_checks").items():
            type = read_type(check.key or check.with_value(written), names, report)
            for entry in _entries_under(implication, kind):
                for field in entry.params.values():
                    if _is_of_type(field, type):
                        _add_check(field, check)


def _entries_under(implication: Node, kind: Kind) -> list[Entry]:
    keys = implication.texts_of("if_any")
    return [entry for entry in kind.entries.values() if any(map(entry.node.get, keys))]


def _check_keys(implication: Node, kind: Kind, report: Report) -> None:
    known = [*kind.fields, *kind.scripts]
    for key in keys.items if (keys := implication.get("if_any")) else ():
        if key.text not in known:
            report.error("unknown-key", key.span, f"this kind has no key `{key.text}`", did_you_mean(key.text, known))


def _add_param(entry: Entry, field: Field, names: Vocabulary) -> None:
    """Puts a parameter first, unless the entry has its own of that name, or says itself what in play it is aimed at."""

    def holds_instances(param: Field) -> bool:
        return any(names.singulars[singular].live for singular in param.type.kinds)

    own = [param for param in entry.params.values() if param.id in entry.node.under("params")]
    if field.id in entry.params or (holds_instances(field) and any(map(holds_instances, own))):
        return
    implied = {id: param for id, param in entry.params.items() if param not in own}
    entry.params = implied | {field.id: field} | entry.params
    names.answers.add(field.id)


def _is_of_type(field: Field, type: Type) -> bool:
    same_shape = (field.type.form == Form.LIST) == (type.form == Form.LIST)
    return same_shape and bool(field.type.kinds and type.kinds) and fits(field.type._replace(maybe=False), type)


def _add_check(field: Field, check: Node) -> None:
    """Makes a script run before a parameter's own `check`."""
    own = field.spec.get("check")
    field.spec["check"] = own.with_parts([check, *own.parts]) if own else check
