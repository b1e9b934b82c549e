"""Counts the GM's odds on a thread of its own, so that the players can play on."""

from __future__ import annotations

import threading

from rulewright.diagnostics import UsageError, listing
from rulewright.game.answers.values import written
from rulewright.game.game import Game
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.web.table.parts import Json

_MOST_ROWS = 60


class BackgroundOdds:
    """Makes one count at a time, on a copy of the game. A page asks for `reply` until that has no `counting`."""

    def __init__(self) -> None:
        self.reply: Json = {"error": "Nothing is being counted."}

    def start(self, game: Game, text: str) -> Json:
        """Begins to count `LINE [of EXPRESSION]`. Raises Invalid, or Refused while another count goes on."""
        # Imported here, as in `_count`, so that a table starts without the cost of the analysis.
        from rulewright.analysis.gm_odds import read_subject

        if "counting" in self.reply:
            raise Refused("Another count is still going on. Ask again when it is done.")
        subject = read_subject(text)
        self.reply = reply = {"title": "Odds", "lines": [f"Counting the chances of `{subject.of}`…"], "counting": True}
        threading.Thread(target=self._count, args=(game.snapshot(), text), daemon=True).start()
        return reply

    def _count(self, game: Game, text: str) -> None:
        reply: Json = {"error": "The count failed. The terminal says why."}
        try:
            reply = {"title": "Odds", "lines": _odds_in_lines(game, text)}
        except (Invalid, Refused, ScriptError, UsageError) as fault:
            reply = {"error": str(fault)}
        finally:
            self.reply = reply


def _odds_in_lines(game: Game, text: str) -> list[str]:
    from rulewright.analysis.gm_odds import odds_for_gm, read_subject
    from rulewright.analysis.odds import percent

    subject = read_subject(text)
    odds = odds_for_gm(game, subject)
    likeliest = {value for value, _ in sorted(odds.outcomes, key=lambda each: -each[1])[:_MOST_ROWS]}
    lines = [f"The chances of `{subject.of}` after `{subject.line}`:"]
    for value, chance in odds.outcomes:
        if value in likeliest:
            lines.append(f"  {written(odds.labels[value] if isinstance(value, tuple) else value)}: {percent(chance)}")
    if len(odds.outcomes) > _MOST_ROWS:
        lines.append(f"Only the {_MOST_ROWS} likeliest values are shown.")
    if odds.mean is not None:
        lines.append(f"Mean: {float(odds.mean):.2f}")
    if odds.guessed:
        names = listing(f"`{who}.{name}`" for who, name in odds.guessed)
        lines.append(f"Left open, and so answered at random: {names}.")
    lines += [f"Refused {percent(chance)} of the time: {reason}" for reason, chance in odds.refusals.items()][:3]
    return [*lines, *odds.hints]
