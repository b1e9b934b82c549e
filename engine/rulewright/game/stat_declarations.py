"""Answers questions about how stats are declared. None of them depends on the state of a game."""

from __future__ import annotations

import re

from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import Entry, Field, Kind, Vocabulary


def item_type(field: Field) -> Type:
    """Gives the type of each item of a list, or else the field's own type."""
    return field.type.item if field.type.form == Form.LIST else field.type


def is_seen(declared: Entry | Field) -> bool:
    """Says whether anyone sees a stat or a condition. If not, it is only there for the scripts."""
    return bool(declared.setting("seen_by") != "nobody")


def stored_stats(kind: Kind) -> dict[str, Field]:
    """Gives the stats of a kind that have no formula."""
    return {id: field for id, field in kind.fields.items() if not field.derived}


def place_stats(names: Vocabulary, kind: Kind) -> list[Field]:
    """Gives the stats that may say where an instance is: those that hold one instance of another live kind."""
    return [
        stat
        for stat in stored_stats(kind).values()
        if stat.type.form == Form.ENTRY and (to := names.singulars[stat.type.name]).live and to is not kind
    ]


def formula_inputs(stat: Field) -> list[str]:
    """Gives the ids of its owner's stats that a stat's formula names, each once. A stored stat has none."""
    return list(dict.fromkeys(re.findall(r"\bself\.(\w+)", stat.spec["formula"].text))) if stat.derived else []
