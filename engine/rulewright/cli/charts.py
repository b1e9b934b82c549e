"""Draws odds and sweeps as pictures."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from math import nan
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

from rulewright.analysis.estimates import runs_of
from rulewright.analysis.odds import Odds
from rulewright.analysis.sweeps import Axis, SweepRow
from rulewright.cli.common import need_extra
from rulewright.cli.sweep_output import measures
from rulewright.diagnostics import UsageError, printable
from rulewright.game.answers.values import read_number, written

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from rulewright.analysis.mode_report import ModeReport

_FORMATS = (".svg", ".png")
_MARKERS = "osD^vP"
_MOST_BARS = 200
_ESTIMATES = "A figure marked ~ is an estimate from simulated runs, and not exact."
_INVISIBLE = 1e-5
_FAN = 0.2  # of the space between two difficulties, over which the modes are spread so that equal lines all show
_NOTE_WIDTH = 170  # characters


def check_chart(path: Path) -> None:
    """Raises UsageError if a chart cannot be written to a path. It is called before the counting starts."""
    if path.suffix.lower() not in _FORMATS:
        raise UsageError(f"a chart is an `.svg` or a `.png` file, and `{path.name}` is neither")
    if not path.parent.is_dir():
        raise UsageError(f"there is no folder `{path.parent}` to put the chart in")
    need_extra("charts", "matplotlib")


@contextmanager
def _figure(path: Path, title: str, width: float = 8) -> Iterator[Figure]:
    """Yields an empty figure to draw on, and then writes it to a file."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # Users' words are not formulas, and stay text that can be searched.
    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((width, 4.8), dpi=150, layout="constrained")
        figure.suptitle(printable(title), wrap=True)
        yield figure
        for plot in figure.axes:
            plot.grid(axis="y", alpha=0.3)
            plot.spines[["top", "right"]].set_visible(False)
            plot.set_axisbelow(True)
        try:
            figure.savefig(path)
        except OSError as error:
            raise UsageError(f"`{path}` cannot be written: {error.strerror}") from None


def write_chart(path: Path, title: str, axes: Sequence[Axis], rows: Sequence[SweepRow]) -> None:
    with _figure(path, title) as figure:
        plot = figure.add_subplot()
        if axes:
            _sweep(plot, axes, rows)
        elif rows[0].odds:
            _histogram(plot, rows[0].odds)
        if any(runs_of(row.odds) for row in rows):
            figure.supxlabel(_ESTIMATES, fontsize="small")


def write_mode_chart(path: Path, report: ModeReport) -> None:
    """Draws each mode's chance and cost at each difficulty, and the spread of its totals."""
    results = [each for each in report.results if each.checks]
    with _figure(path, report.title, 13) as figure:
        chances, *costs, spread = (
            figure.add_subplot(1, 2 + bool(report.cost), n + 1) for n in range(2 + bool(report.cost))
        )
        for at, result in enumerate(results):
            checks, colour = result.checks, f"C{at}"
            style: dict[str, Any] = {"marker": _MARKERS[at % len(_MARKERS)], "color": colour}
            label = printable(result.id) + " (estimated)" * bool(result.runs)
            style["linestyle"] = "--" if result.runs else "-"
            places = [x + _FAN * ((at + 0.5) / len(results) - 0.5) for x in range(len(checks))]
            chances.plot(places, [100 * float(each.chance) if each else nan for each in checks], label=label, **style)
            for plot in costs:
                lost = [nan if not each or each.cost is None else float(each.cost) for each in checks]
                plot.plot(places, lost, **style)
            if middle := checks[report.middle]:
                low, median, high = middle.spread
                spread.errorbar(at, median, [[median - low], [high - median]], capsize=5, **style)
        for plot in (chances, *costs):
            plot.set_xticks(range(len(report.columns)), map(printable, report.columns))
            plot.set_xlabel(printable(report.varied))
            if max(map(len, report.columns)) > 3:
                plot.tick_params(axis="x", labelrotation=30)
        chances.set(ylabel="chance of success (%)", ylim=(-3, 103))
        for plot in costs:
            plot.set_ylabel(printable(report.cost_title))
        spread.set_xticks(range(len(results)), [printable(each.id) for each in results], rotation=30, ha="right")
        spread.set_ylabel(printable(report.spread_title))
        figure.legend(loc="outside right center", frameon=False)
        if notes := report.notes():
            figure.supxlabel(fill(printable(" ".join(notes)), _NOTE_WIDTH), fontsize="small")


def _histogram(plot: Axes, odds: Odds) -> None:
    outcomes = [pair for pair in odds.outcomes if pair[1] > _INVISIBLE] or odds.outcomes
    values, heights = [value for value, _ in outcomes], [100 * float(chance) for _, chance in outcomes]
    plot.set_ylabel("chance (%)")
    if odds.mean is None:
        plot.bar([printable(written(value)) for value in values[:_MOST_BARS]], heights[:_MOST_BARS])
        return
    plot.bar(values, heights) if len(values) <= _MOST_BARS else plot.vlines(values, 0, heights)
    plot.axvline(float(odds.mean), color="black", linestyle="--", label=f"mean {float(odds.mean):.2f}")
    plot.locator_params(axis="x", integer=True)
    plot.legend()


def _sweep(plot: Axes, axes: Sequence[Axis], rows: Sequence[SweepRow]) -> None:
    """Plots a sweep. The first thing varied runs along the bottom. Each mix of the others is a series."""
    figures, along = measures(rows), axes[0]
    series: dict[str, list[float]] = {}
    estimated: dict[str, list[bool]] = {}
    for name, column in figures.items():
        for row, figure in zip(rows, column, strict=True):
            words = [f"{axis.name} {row.settings[axis.name]}" for axis in axes[1:]] + [name] * (len(figures) > 1)
            height = nan if figure is None else float(figure) * (1 if name == "mean" else 100)
            series.setdefault(printable(", ".join(words)), []).append(height)
            estimated.setdefault(printable(", ".join(words)), []).append(bool(runs_of(row.odds)))
    numbers = [number for value in along.values if (number := read_number(value)) is not None]
    width = 0.8 / len(series)
    for at, (label, heights) in enumerate(series.items()):
        if len(numbers) == len(along.values):
            places: Sequence[float] = numbers
            plot.plot(places, heights, marker=_MARKERS[at % len(_MARKERS)], label=label)
            plot.locator_params(axis="x", integer=True)
        else:
            places = [x - 0.4 + width * (at + 0.5) for x in range(len(heights))]
            plot.bar(places, heights, width, label=label)
            plot.set_xticks(range(len(heights)), [printable(value) for value in along.values])
        for place in compress(zip(places, heights, strict=True), estimated[label]):
            plot.annotate("~", place, (0, 3), textcoords="offset points", ha="center", fontsize="x-large")
    plot.set_xlabel(printable(along.name))
    plot.set_ylabel("mean" if "mean" in figures else "chance (%)")
    if len(series) > 1:
        plot.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
