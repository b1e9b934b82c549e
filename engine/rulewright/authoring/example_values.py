"""Makes an example value for each key of a kind, from its declaration."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from rulewright.authoring.columns import columns_of, entry_needs
from rulewright.authoring.resolved_entries import written
from rulewright.lang.types import NOTHING, Form, Type
from rulewright.lang.vocabulary import Field, Kind
from rulewright.packs.rules import Rules

_OPTIONAL = 12  # keys that a starter shows beside those that are needed
_PLAIN = {
    Form.NUMBER: 1,
    Form.FLAG: True,
    Form.TEXT: "Some words.",
    Form.TAG: "my_tag",
    Form.RANGE: "1-3",
    Form.DICE: "1d6",
    Form.MAP: {},
}


class ExampleKey(NamedTuple):
    """One key of a starter's entry, with an example value. `help` is one line, fit for a comment."""

    id: str
    help: str
    needed: bool
    example: Any


def example_keys(rules: Rules, kind: Kind) -> list[ExampleKey]:
    """Returns the kind's own fields and scripts, those that an entry needs first.

    Every starter gives `name` and `text`.

    The values of the kind's first entry, where it has them, are surely within the rules.
    """
    model = next((written(kind, entry) for entry in kind.entries.values()), {})
    needed = {keys[0] for keys in entry_needs(rules, kind) if not {"name", "text"} & set(keys)}
    keys = []
    for id, column in columns_of(rules, kind).items():
        if id in kind.scripts:
            example = example_script(kind.scripts[id].returns, rules)
        elif id in kind.fields and id != "name":
            example = example_field(kind.fields[id], rules)
        else:
            continue
        help = "".join(filter(str.isprintable, " ".join(column.help.split())))
        keys.append(ExampleKey(id, help, id in needed, model.get(id, example)))
    return [key for key in keys if key.needed] + [key for key in keys if not key.needed][:_OPTIONAL]


def example_field(field: Field, rules: Rules) -> Any:
    if "one_of" in field.spec and (allowed := list(field.spec["one_of"].plain())):
        return allowed[:1] if field.type.form == Form.LIST else allowed[0]
    low, high = (each if isinstance(each := field.setting(key), int) else None for key in ("min", "max"))
    if field.type.form == Form.NUMBER:
        number = 1 if low is None else max(1, low)
        return number if high is None else min(number, high)
    return _value(field.type, rules)


def _value(type: Type, rules: Rules) -> Any:
    if type.form == Form.LIST:
        item = _value(type.item, rules)
        return [] if item == "none" else [item]
    one = type.alternatives[0]
    if one.form == Form.ENTRY:
        return next(iter(rules.names.singulars[one.name].entries), "none")
    return one.words[0] if one.words else _PLAIN.get(one.form, "none")


def example_script(returns: Type, rules: Rules) -> str:
    if returns == NOTHING:
        return 'say("Something happens.")\n'
    if returns.form == Form.RECORD:
        return f"return {returns.name}()\n"
    value = [] if returns.form == Form.LIST else _value(returns, rules)
    return f"return {value if returns.form == Form.ENTRY else json.dumps(value)}\n"
