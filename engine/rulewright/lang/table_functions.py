"""Rolling on random tables."""

from __future__ import annotations

from bisect import bisect_right
from typing import Any

from rulewright.lang.arguments import Arguments, optional, skip_arguments
from rulewright.lang.dice_functions import roll_value
from rulewright.lang.functions import function
from rulewright.lang.runtime import Env, Record, Runtime
from rulewright.lang.scope import VARIES, Code, Scope
from rulewright.lang.syntax import Tree
from rulewright.lang.text import compose
from rulewright.lang.types import CHARACTER, NUMBER, ROW_OF, Form, Type
from rulewright.lang.vocabulary import RandomTable


def row_type(table: str = "a table") -> Type:
    """Gives the type of the record that a roll on a table gives. Every row has `text` and `roll`."""
    return Type(Form.RECORD, ROW_OF + table)


def roll_on(run: Runtime, id: str, who: str, modifier: int = 0) -> Record:
    """Rolls on a table, as a script of its own, so that a table which rolls on itself cannot go on for ever."""
    script = run.names.tables[id].roll
    assert script
    row: Record = run.counter.call(script, [who, modifier]) if run.counter else script(run, who, modifier)
    return row


def roll_row(run: Runtime, table: RandomTable, who: str, modifier: int) -> Record:
    """Picks a row, fills in its text, runs its script, and rolls on the tables that it names."""
    total = roll_value(run, table.dice, who) + modifier
    # A modifier can pass either end, and then the row at that end counts.
    row = table.rows[max(0, bisect_right(table.rows, total, key=lambda each: each.numbers.start) - 1)]
    record = {"text": row.text(run, who) if row.text else "", "roll": total, **row.values}
    if row.effect:
        row.effect(run, who, record)
    for id in row.further:
        if more := roll_on(run, id, who)["text"]:
            run.spend(len(record["text"]) >> 4)
            record["text"] = compose("{text} {more}", text=record["text"], more=more) if record["text"] else more
    return record


@function(
    "roll_on(table, who=, modifier=)",
    "Dice",
    "Rolls on a random table, runs the row's script for `who` (the actor if left out), and gives the row: its `text`, "
    "its values, and the `roll`.",
)
def _roll_on(scope: Scope, tree: Tree, given: Arguments) -> Code:
    if not scope.names.tables:
        message = f"there is no table called `{scope.words(given['table'])}`"
        scope.error("unknown-name", given["table"], message, "declare it under `tables`", given["table"].word)
        return skip_arguments(scope, given.values())
    table = scope.want(given["table"], scope.names.kinds["tables"].type)
    who = scope.want(given["who"], CHARACTER).run if "who" in given else lambda env: env[0].attempt.actor
    modifier = optional(scope, given, "modifier", NUMBER, 0)
    get, fault = table.run, scope.fault(given["table"])
    for id, each in scope.names.tables.items() if "modifier" in given else ():
        each.is_modified |= table.value in (id, VARIES)
    if table.type.form == Form.UNKNOWN:
        return table

    def run(env: Env) -> Any:
        if (id := get(env)) is None:
            raise fault("there is no table here to roll on")
        return roll_on(env[0], id, who(env), modifier(env))

    return Code(run, row_type(table.value) if isinstance(table.value, str) else row_type())
