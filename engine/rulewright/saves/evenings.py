"""Groups a game's actions into the evenings on which they were played."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime, timedelta

from rulewright.game.records import PlayedAction

_BREAK = timedelta(hours=6)  # longer than any pause at a table, and shorter than a night


def evening_headings(actions: Iterable[PlayedAction], in_figures: bool = False) -> dict[int, str]:
    """Gives a heading for the number of each action that begins an evening, in the local time of its table.

    An evening ends at a long break, and not at midnight. An action from before times were kept begins none.
    A date `in_figures` reads in any language.
    """
    headings: dict[int, str] = {}
    last: datetime | None = None
    day = None
    for played in actions:
        if (time := played.time) is None:
            continue
        if last is None or abs(time - last) >= _BREAK:
            date = f"{time:%Y-%m-%d}" if in_figures else f"{time:%A} {time.day} {time:%B %Y}"
            headings[played.number] = (
                f"{date}, {'' if in_figures else 'from '}{time:%H:%M}" if time.date() == day else date
            )
            day = time.date()
        last = time
    return headings
