"""Runs a scenario's `odds` step, which checks that an exact chance is within bounds."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from rulewright.diagnostics import Report, UsageError, did_you_mean, listing
from rulewright.game.game import Game
from rulewright.game.mechanics.fights import DRAW
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules

_CHANCE = re.compile(r"(\d{1,15}(?:\.\d{1,15})?)\s*(?:(%)|(?:/|in)\s*([1-9]\d{0,14}))?", re.ASCII)
_ENDS = {"at_least": Fraction(0), "at_most": Fraction(1)}


@dataclass
class OddsBound:
    """The least and the most that an `odds` step allows a chance to be."""

    node: Node
    low: Fraction
    high: Fraction

    def violation(self, game: Game) -> str:
        """Counts the chance, and says how it breaks the bound. Returns empty text if the bound holds."""
        # Imported late, since `check` reads bounds and never counts them.
        from rulewright.analysis.odds import odds_of
        from rulewright.analysis.trials import SUCCESS, Subject

        line, encounter, winner = (self.node.text_of(key) for key in ("line", "encounter", "winner"))
        of = self.node.text_of("of", SUCCESS)
        what = f"`{of}` after `{line}`" if line else f"`{winner}` as the winner of `{encounter}`"
        try:
            odds = odds_of(game, Subject(line, of=of) if line else Subject(encounter=encounter))
        except UsageError as error:
            return f"the chance of {what} could not be counted: {error}"
        chance = odds.chance_of(True if line else winner)
        # What is cut off from an endless chain could fall on either side, so it fails no bound.
        if self.low <= chance + odds.unresolved and chance <= self.high:
            return ""
        end = "at_most" if chance > self.high else "at_least"
        exactly = f" ({chance})" if 1 < chance.denominator < 10**6 and not odds.unresolved else ""
        guessed = listing(f"`{who}.{question}`" for who, question in odds.guessed)
        return (
            f"expected the chance of {what} to be {end.replace('_', ' ')} {self.node.text_of(end)}, "
            f"but it is {float(100 * chance):.4g}%{exactly}" + f", with {guessed} answered at random" * bool(guessed)
        )


def read_bound(node: Node, rules: Rules, report: Report) -> OddsBound | None:
    """Reads an `odds` step. Returns None once its mistakes are reported.

    The names in `line` and `of` are checked later, by the game under way.
    """
    found = Report()
    _check_subject(node, rules, found)
    low, high = (_chance(node.value[end], found) if end in node.mapping else value for end, value in _ENDS.items())
    if low is not None and high is not None:
        if low > high:
            found.error("wrong-value", node.key_span, "`at_least` is above `at_most`", "swap them")
        elif high - low == 1:
            help = "add a bound that could fail, such as `at_least: 60%` or `at_most: 3/5`"
            found.error("missing-key", node.key_span, "these odds have no bound", help)
    report.extend(found)
    return None if found.errors or low is None or high is None else OddsBound(node, low, high)


def _chance(node: Node, report: Report) -> Fraction | None:
    if found := _CHANCE.fullmatch(" ".join(node.text.split())):
        chance = Fraction(found[1]) / (100 if found[2] else int(found[3] or 1))
        if chance <= 1:
            return chance
    report.error("wrong-value", node.span, f"`{node.text}` is not a chance", "write it as `60%` or `3/5`")
    return None


def _check_subject(node: Node, rules: Rules, report: Report) -> None:
    if node.mapping.keys() - _ENDS.keys() not in ({"line"}, {"line", "of"}, {"encounter", "winner"}):
        help = "give a `line`, and perhaps an `of`; or else an `encounter` and its `winner`"
        report.error("missing-key", node.key_span, "it is not clear what these are the odds of", help)
    elif named := node.get("encounter"):
        encounters, winner = rules.names.kinds["encounters"], node.value["winner"]
        if (id := encounters.find(named.text)) is None:
            help = did_you_mean(named.text, encounters.entries, "add it under `encounters`")
            report.error("unknown-entry", named.span, f"there is no encounter called `{named.text}`", help, named.text)
        elif winner.text not in (sides := [*encounters.entries[id].values["sides"], DRAW]):
            message = f"`{id}` has no side called `{winner.text}`"
            report.error("unknown-entry", winner.span, message, did_you_mean(winner.text, sides), winner.text)
