"""What the GM may do in any ruleset, whatever the rules say."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from rulewright.diagnostics import did_you_mean
from rulewright.game.lines import find_who, split
from rulewright.game.records import Item
from rulewright.game.run import Run
from rulewright.game.values import read_typed
from rulewright.lang.faults import Invalid
from rulewright.lang.vocabulary import GM, fold


class Decree(NamedTuple):
    carry_out: Callable[[Run], None]
    items: tuple[Item, ...] = ()


def read_decree(text: str, run: Run, seat: str | None) -> Decree | None:
    """None if the line is no fiat."""
    words = [value for _, value in split(text)]
    if list(map(fold, words[:2])) != [GM, "set"] or seat not in (None, GM):
        return None
    if len(words) != 5:
        raise Invalid("`set` takes three values", "write `gm set WHO STAT VALUE`")
    who, stats = find_who(words[2], run.names, run.data), run.names.kinds["characters"].fields
    if (stat := stats.get(fold(words[3]))) is None:
        raise Invalid(f"there is no stat called `{words[3]}`", did_you_mean(words[3], stats), words[3])
    value = read_typed(stat.id, words[4], stat.type, run.names, run.data)
    return Decree(lambda run: run.stats.write(who, stat, value))
