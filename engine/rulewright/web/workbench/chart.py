"""The odds of one line in every mode, laid out for a chart."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.analysis.odds import Odds, odds_of
from rulewright.analysis.trials import Subject
from rulewright.diagnostics import PackError, UsageError
from rulewright.game.lines import quoted, split
from rulewright.game.values import written
from rulewright.lang.faults import Invalid
from rulewright.packs.rules import CHANCE
from rulewright.web.workbench.starts import Asked, game_from
from rulewright.web.workbench.watching import Loaded

_SECONDS = 3.0  # for each mode; the page is waiting
_MOST_VALUES = 16


class Column(NamedTuple):
    """One mode's odds, or the `trouble` that kept them from being counted."""

    mode: str
    odds: Odds | None
    trouble: str = ""


@dataclass(frozen=True)
class Chart:
    """`rows` gives each of the likeliest values its chance in each of the `counted` modes."""

    line: str
    of: str
    columns: list[Column]
    counted: list[tuple[str, Odds]]
    rows: list[tuple[str, list[Fraction]]]
    yes_or_no: bool
    guessed: list[str]


def percent(chance: Fraction) -> str:
    """Only what is certain reads as 0% or 100%."""
    shown = f"{float(chance):.1%}".replace(".0%", "%")
    return "<0.1%" if chance and shown == "0%" else ">99.9%" if chance < 1 and shown == "100%" else shown


def left_to_chance(line: str) -> str:
    """A line without the rolls and cards that it fixes."""
    try:
        words = split(line)
    except Invalid:
        return line
    kept = ((key, value) for key, value in words if key.rpartition(".")[2] not in CHANCE)
    return " ".join(f"{key}{'=' * bool(key)}{quoted(value)}" for key, value in kept)


def chart_of(loaded: Loaded, asked: Asked, line: str, of: str) -> Chart:
    """Raises PackError or UsageError if the start does not load, or if there is no mode in which it can be counted."""
    rules = game_from(loaded, asked).rules
    names = {id: pack.entries("modes")[id].text_of("name", id) for id, pack in rules.choice.modes.items()}
    modes = sorted(names, key=lambda id: id != rules.mode)
    subject = Subject(line or None, of=of)
    columns = [_column(loaded, replace(asked, mode=id), names[id], subject) for id in modes]
    counted = [(each.mode, each.odds) for each in columns if each.odds]
    if not counted:
        raise UsageError(columns[0].trouble)
    values = list(dict.fromkeys(value for _, odds in counted for value, _ in odds.outcomes))
    yes_or_no = all(isinstance(value, bool) for value in values)
    guessed = {f"{who}’s {question}" for _, odds in counted for who, question in odds.guessed}
    return Chart(line, of, columns, counted, _rows(values, [odds for _, odds in counted]), yes_or_no, sorted(guessed))


def _column(loaded: Loaded, asked: Asked, name: str, subject: Subject) -> Column:
    try:
        return Column(name, odds_of(game_from(loaded, asked), subject, _SECONDS))
    except PackError as error:
        return Column(name, None, f"it does not load in this mode: {error.diagnostics[0].message}")
    except UsageError as error:
        return Column(name, None, str(error))


def _rows(values: list[Any], odds: list[Odds]) -> list[tuple[str, list[Fraction]]]:
    tables = [dict(each.outcomes) for each in odds]
    chances = {value: [table.get(value, Fraction()) for table in tables] for value in values}
    likeliest = sorted(values, key=lambda value: -max(chances[value]))[:_MOST_VALUES]
    likeliest.sort(key=lambda value: (0, value, "") if isinstance(value, int) else (1, 0, written(value)))
    rows = [(written(value), chances[value]) for value in likeliest]
    if len(values) > len(rows):
        rest = [sum(table.values(), Fraction()) - sum(row[at] for _, row in rows) for at, table in enumerate(tables)]
        rows.append(("any other", rest))
    return rows
