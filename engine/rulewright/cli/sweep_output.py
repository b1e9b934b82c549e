"""Prints sweeps and best play as text and as CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rulewright.analysis.best_play import BestPlay
from rulewright.analysis.budget import TooLarge
from rulewright.analysis.estimates import EstimatedOdds, estimate_note, runs_of
from rulewright.analysis.odds import Odds, percent
from rulewright.analysis.sweeps import Axis, SweepRow, quantile
from rulewright.cli.odds_output import show_remarks
from rulewright.cli.output import echo, pluralize, show_note, show_table
from rulewright.diagnostics import listing
from rulewright.game.answers.values import read_number, written

_MOST_COLUMNS = 8
_MOST_ADVICE = 40


def values_in(rows: Sequence[SweepRow]) -> list[Any]:
    """Gives the values of all the rows, in the order of their type."""
    ranks = {value: rank for row in rows if row.odds for value, rank in row.odds.ranks.items()}
    return sorted(ranks, key=ranks.__getitem__)


def measures(rows: Sequence[SweepRow]) -> dict[str, list[Fraction | None]]:
    """Sums each row up: by the mean of numbers, the chance of a flag, or else the chance of each value."""
    values = values_in(rows)
    if all(type(value) is int for value in values):
        return {"mean": [row.odds.mean if row.odds else None for row in rows]}
    flag = all(type(value) is bool for value in values)
    labels = {value: label for row in rows if row.odds for value, label in row.odds.labels.items()}
    return {
        "chance" if flag else labels[value]: [row.odds.chance_of(value) if row.odds else None for row in rows]
        for value in ([True] if flag else values)
    }


def _figure(name: str, figure: Fraction | None, row: SweepRow) -> str:
    if figure is None:
        return "too large" if isinstance(row.fault, TooLarge) else "-"
    if runs_of(row.odds):
        return f"~{float(figure):.1f}" if name == "mean" else f"~{float(figure):.0%}"
    return f"{float(figure):.2f}" if name == "mean" else percent(figure)


def show_sweep(axes: Sequence[Axis], rows: Sequence[SweepRow]) -> None:
    figures = measures(rows)
    columns = {name: [_figure(name, *pair) for pair in zip(each, rows, strict=True)] for name, each in figures.items()}
    across, best = axes[-1], any(row.best for row in rows)
    if len(axes) > 1 and len(columns) == 1 and len(across.values) <= _MOST_COLUMNS and not best:
        ((name, cells),), size = columns.items(), len(across.values)
        echo(f"The {name}, with {across.name} across:")
        body = [[*rows[at].settings.values()][:-1] + cells[at : at + size] for at in range(0, len(rows), size)]
        show_table([[*(axis.name for axis in axes[:-1]), *across.values], *body], range(len(axes) - 1))
    else:
        if best:
            columns = {"best answer": [_best_words(row.best) for row in rows]} | columns
        if "mean" in figures:
            for name, share in (("1 in 10 at most", 0.1), ("median", 0.5), ("9 in 10 at most", 0.9)):
                columns[name] = [_quantile(row.odds, share) for row in rows]
        body = [[*row.settings.values(), *(cells[at] for cells in columns.values())] for at, row in enumerate(rows)]
        show_table([[*(axis.name for axis in axes), *columns], *body], range(len(axes) + best))
    _show_footnotes(rows)


def _best_words(best: BestPlay | None) -> str:
    answers = [written(each) for each in best.best_answers] if best else []
    if best and not answers:
        plan = {written(each.answer) for each in best.advice}
        return plan.pop() if len(plan) == 1 else "it depends"
    return "any" if best and 1 < len(answers) == len(best.answers) else listing(answers, "or")


def _quantile(odds: Odds | None, share: float) -> str:
    if odds is None:
        return ""
    return f"{'~' * bool(runs_of(odds))}{quantile(odds.outcomes, share)}"


def _show_footnotes(rows: Sequence[SweepRow]) -> None:
    faults: dict[str, list[SweepRow]] = {}
    for row in rows:
        if row.fault:
            faults.setdefault(str(row.fault), []).append(row)
        elif row.odds and row.odds.refusals:
            faults.setdefault("the line can be refused, and then changes nothing", []).append(row)
    for fault, (first, *others) in faults.items():
        where = ", ".join(f"{name}={value}" for name, value in first.settings.items())
        show_note(f"With {where}{f' and in {len(others)} more' if others else ''}: {fault}")
    done = [row.odds for row in rows if row.odds]
    if runs := sorted({runs_of(odds) for odds in done} - {0}):
        show_note(estimate_note(runs))
    if cut := max(odds.unresolved for odds in done):
        show_note(f"Cut off from chains that have no end: a chance of {float(cut):.1e} at most.")
    guessed, lost = (
        {each for odds in done for each in odds.guessed},
        {each for odds in done for each in odds.lost_turns},
    )
    show_remarks(sorted(guessed), sorted(lost), {})
    for hint in sorted({hint for odds in done for hint in odds.hints}):
        show_note(hint)


def show_best(best: BestPlay) -> None:
    def worth(figure: Fraction) -> str:
        return percent(figure) if best.odds.mean is None else f"{float(figure):.2f}"

    echo(f"Best play for {best.who}.{best.question}, making the most of {best.goal}: {worth(best.worth)}\n")
    if best.answers:
        marked = [[written(one), worth(each), "best" * (one in best.best_answers)] for one, each in best.answers]
        show_table([[best.question, "chance" if best.odds.mean is None else "mean"], *marked], (0, 2))
    if len(best.advice) > 1 or not best.answers:
        names = list(dict.fromkeys(name for each in best.advice for name in each.seeing))
        body = [[*(each.seeing.get(name, "") for name in names), written(each.answer)] for each in best.advice]
        body.sort(key=lambda cells: [(read_number(cell) or 0, cell) for cell in cells])
        show_table([[*names, f"best {best.question}"], *body[:_MOST_ADVICE]], range(len(names)))
        if len(body) > _MOST_ADVICE:
            echo(f"Not shown: {pluralize(len(body) - _MOST_ADVICE, 'more situation')}. `--format json` lists them all.")
    if not best.proven:
        show_note("Some of the fight is hidden from this seat, so a better plan may exist. These odds are the plan's.")
    echo()


def show_csv(rows: Sequence[SweepRow]) -> None:
    """Prints CSV with one row for each value of each answer, which suits a pivot table.

    An estimate leaves the columns of exact odds empty, and has two of its own.
    """
    best = any(row.best for row in rows)
    table: list[list[str]] = [[*rows[0].settings, *["best"] * best, "value", "chance", "numerator", "denominator"]]
    estimates = any(runs_of(row.odds) for row in rows)
    table[0] += ["unresolved", "error", *["estimated_chance", "runs"] * estimates]
    for row in rows:
        start = [*row.settings.values(), *[_best_words(row.best)] * best]
        if row.odds is None:
            table.append([*start, *[""] * 5, str(row.fault), *["", ""] * estimates])
            continue
        for value, chance in row.odds.outcomes:
            figures: list[Any] = [float(chance), chance.numerator, chance.denominator, float(row.odds.unresolved), ""]
            if isinstance(row.odds, EstimatedOdds):
                figures = ["", "", "", "", row.odds.reason, float(chance), runs_of(row.odds)]
            elif estimates:
                figures += ["", ""]
            table.append([*start, row.odds.labels[value], *map(str, figures)])
    echo_csv(table)


def echo_csv(table: Sequence[Sequence[str]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(_as_text, cells) for cells in table])
    echo(text.getvalue().rstrip("\n"))


def _as_text(cell: str) -> str:
    """Escapes a cell that a spreadsheet would take for a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) and read_number(cell) is None else cell
