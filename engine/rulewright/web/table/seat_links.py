"""Keeps each link with one character: it stops when they leave, and works again only if that is taken back."""

from __future__ import annotations

from collections.abc import Collection

from rulewright.game.history import History
from rulewright.web.table.settings import FormerLink, TableSettings
from rulewright.web.tokens import new_token


def update_links(settings: TableSettings, history: History, seats: Collection[str], check_all: bool) -> None:
    """Gives every seat a link, and nobody else. `check_all` is for a game that may have been played elsewhere."""
    arrivals = history.arrivals([seat for seat in seats if check_all or seat not in settings.tokens])
    for seat in list(settings.tokens):
        arrival = settings.arrivals.get(seat, 0)
        if seat not in seats or arrivals.get(seat, arrival) != arrival:
            settings.former_links.append(FormerLink(seat=seat, arrival=arrival, token=settings.tokens.pop(seat)))
            settings.arrivals.pop(seat, None)
            settings.ahead.pop(seat, None)
    for seat, arrival in arrivals.items():
        if seat not in settings.tokens:
            own = [each for each in settings.former_links if (each["seat"], each["arrival"]) == (seat, arrival)]
            settings.former_links = [each for each in settings.former_links if each not in own]
            settings.tokens[seat], settings.arrivals[seat] = own[-1]["token"] if own else new_token(), arrival


def forget_links_from(settings: TableSettings, number: int) -> None:
    """Drops the links of those who were made by action `number` or later, once these cannot be redone."""
    settings.former_links = [each for each in settings.former_links if each["arrival"] < number]
