"""Picks the place that a GM's form starts with, so that what is made up in play is within the players' reach."""

from __future__ import annotations

from collections import Counter

from rulewright.game.run import Run
from rulewright.game.stat_declarations import place_stats
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import GM


def party_place(run: Run, type: Type, usual: str | None) -> str | None:
    """Returns where most players are, if `usual` is a place with no player in it. Otherwise it returns None."""
    stats = [each for each in place_stats(run.names, run.names.kinds["characters"]) if each.type.name == type.name]
    if type.form is not Form.ENTRY or len(stats) != 1 or usual in (None, "none"):
        return None
    players = (who for who in run.world.roster("characters") if run.seat_of(who) != GM)
    places = Counter(filter(None, (run.stats.base(who, stats[0]) for who in players)))
    return str(places.most_common(1)[0][0]) if places and usual not in places else None
