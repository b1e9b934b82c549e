"""Prints odds and estimates as text."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from rulewright.analysis.odds import Odds, percent
from rulewright.cli.output import echo, pluralize, show_note, show_table
from rulewright.diagnostics import listing
from rulewright.diagnostics.wording import display_width
from rulewright.game.answers.values import written

_MOST_ROWS = 60
_RARE = 0.00005  # rounds to 0.00%
_LONGEST_FRACTION = 21
_MOST_REASONS = 5


def show_histogram(outcomes: Sequence[tuple[Any, Fraction]], share: str, heading: str, extra: Sequence[str]) -> None:
    """Prints each outcome with its chance and a bar.

    `share` heads the chances. `extra` is one more column, for each outcome, under `heading`.
    """
    numbers = all(type(value) is int for value, _ in outcomes)
    chances = [chance for _, chance in outcomes]
    at_least = list(accumulate(reversed(chances)))[::-1]
    rows = [
        [written(value), percent(chance), *([percent(tail)] if numbers else []), *([more] if heading else [])]
        for (value, chance), tail, more in zip(outcomes, at_least, extra, strict=True)
    ]
    shown = [at for at, chance in enumerate(chances) if len(rows) <= _MOST_ROWS or chance >= _RARE]
    shown = shown or list(range(len(rows)))
    header = ["value", share, *(["at least"] if numbers else []), *([heading] if heading else [])]
    used = max(sum(max(display_width(cell), 8) + 2 for cell in rows[at]) for at in shown)
    width, most = min(40, max(10, shutil.get_terminal_size().columns - used - 1)), max(chances)
    table = [header, *([*rows[at], _bar(chances[at] / most * width)] for at in shown)]
    show_table(table, (len(header),) if numbers else (0, len(header)))
    if len(shown) < len(rows):
        echo(f"Not shown: {pluralize(len(rows) - len(shown), 'rarer value')}. `--format json` lists them all.")


def _bar(length: Fraction) -> str:
    whole, eighths = divmod(round(length * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths]


def show_odds(odds: Odds) -> None:
    short = all(chance.denominator < 10 ** (_LONGEST_FRACTION // 2) for _, chance in odds.outcomes)
    heading = "exactly" if short and not odds.unresolved else ""
    rows = [(odds.labels[value] if isinstance(value, tuple) else value, chance) for value, chance in odds.outcomes]
    show_histogram(rows, "chance", heading, [str(chance) if heading else "" for _, chance in odds.outcomes])
    if odds.mean is not None:
        echo(f"Mean: {float(odds.mean):.2f}")
    if odds.unresolved:
        show_note(f"Cut off from chains that have no end: a chance of {float(odds.unresolved):.1e}.")
    show_remarks(odds.guessed, odds.lost_turns, odds.refusals)
    for hint in odds.hints:
        show_note(hint)


def show_remarks(
    guessed: Iterable[tuple[str, str]], lost_turns: Sequence[tuple[str, str]], refusals: dict[str, Fraction]
) -> None:
    if names := [f"{who}.{question}" for who, question in guessed]:
        show_note(f"Left open, and so answered at random: {listing(names)}.")
    for who, reason in lost_turns[:_MOST_REASONS]:
        show_note(f"`{who}` can lose a turn: {reason}")
    if refusals:
        total, likeliest = sum(refusals.values(), Fraction()), max(refusals, key=refusals.__getitem__)
        show_note(
            f"The line is refused {percent(total)} of the time, and then changes nothing. Most often: {likeliest}"
        )
