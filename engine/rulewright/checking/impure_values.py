"""Warns of formulas, bounds, modifiers and texts that roll, ask or change the game, and of texts that cannot print.

The engine works these out whenever it needs them, and any number of times, so each must give the same every time.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from rulewright.checking.script_index import ScriptIndex, Site, reachable, sites_in
from rulewright.diagnostics import Report
from rulewright.game.game import Game
from rulewright.game.view import view
from rulewright.lang.compiler import Compiler
from rulewright.lang.script import Script
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry, Field
from rulewright.packs.nodes import Node

_ROLLS, _CHANGES = "rolls dice", "changes the game"
_EFFECTS = {
    "roll": _ROLLS,
    "faces": _ROLLS,
    "roll_on": "rolls on a table",
    "pick": "rolls to pick at random",
    "draw": "draws at random, like a roll",
    "named_in_params": "may ask a question",
    **dict.fromkeys(("ask", "ask_params", "ask_for", "choose", "buy", "spend"), "asks a question"),
    **dict.fromkeys(("give", "reschedule", "remove", "reset", "pass_time"), _CHANGES),
    **dict.fromkeys(("make", "vanish", "hide_from_players", "start_fight", "end_fight"), _CHANGES),
    **dict.fromkeys(("set_order", "take_turn", "extra_turn", "end_turn", "keep_turn"), _CHANGES),
}
_ROLES = {
    "formula": "a formula",
    "min": "a bound",
    "max": "a bound",
    "one_of": "a `one_of`",
    "prompt": "a prompt",
    "help": "a help text",
    "offer_if": "an `offer_if`",
}
_HELP = {
    "a formula": "to roll once for each character, make it a `default`; to roll or ask at each use, write a procedure",
    "a modifier": "do that once, as the condition or the entry is given, keep the result in a field or a stat, "
    "and read that here",
    "a text": "to print dice, write them without braces, as in `1d6`; roll, draw and ask only in a script",
}
_KEEP_IT = "do that once, in a script or a `default`, keep the result in a stat, and read the stat here"
# A brace that holds more than a field of the entry itself, which can always be printed.
_EXPRESSION = re.compile(r"\{(?!self\.\w+\})")


class ImpureValues:
    """Looks for side effects in the values and the texts of one set of rules."""

    def __init__(self, index: ScriptIndex, report: Report) -> None:
        self.index, self.report = index, report
        self._harmless: set[Script] = set()

    def check_values(self) -> None:
        for field in self._fields():
            for key, script in field.scripts.items():
                if key in _ROLES:
                    self._check(script, _ROLES[key])
        for kind in self.index.names.kinds.values():
            for entry in kind.entries.values() if kind.has_modifiers else ():
                for modifier in chain.from_iterable(entry.modifiers.values()):
                    for each in filter(None, (modifier.amount, modifier.test)):
                        self._check(each, "a modifier")

    def check_texts(self, game: Game | None) -> None:
        """Checks what the book fills in. Given a game that is set up, it also tries to fill each text in."""
        evaluator = view(game, GM).text_evaluator() if game else None
        for node, entry, key in self._texts():
            script = (entry and entry.scripts.get(key)) or self._compiled(node, entry)
            if script and self._check(script, "a text") and evaluator:
                evaluator.fill(node, entry, key)
        for each in evaluator.report if evaluator else ():
            self.report.warn("unprintable-text", each.span, each.message, each.help)

    def _fields(self) -> Iterator[Field]:
        for kind in self.index.names.kinds.values():
            yield from kind.fields.values()
            for entry in kind.entries.values():
                yield from entry.params.values()
                yield from entry.fields.values()

    def _texts(self) -> Iterator[tuple[Node, Entry | None, str]]:
        """Yields each text with an expression in it, with its entry and the key of its compiled script."""
        rules = self.index.rules
        found: list[tuple[Node | None, Entry | None, str]] = []
        for header in filter(None, [rules.setup.header, *(pack.header for pack in rules.choice.packs)]):
            found += [(header.get(key), None, "") for key in ("text", "gm_notes")]
        for kind in rules.names.kinds.values():
            found += [(field.spec.get("text"), None, "") for field in kind.fields.values()]
            notes = [id for id, field in kind.fields.items() if field.type.form == Form.TEXT and id != "name"]
            for entry in kind.entries.values():
                keys = entry.node.mapping
                found += [(keys[key], entry, key) for key in ("text", "gm_notes", *notes) if key in keys]
                if "ruling" in keys:
                    found += [(node, entry, f"ruling.{at}") for at, node in enumerate(keys["ruling"].items)]
        return ((node, entry, key) for node, entry, key in found if node and _EXPRESSION.search(node.text))

    def _compiled(self, node: Node, entry: Entry | None) -> Script | None:
        """Compiles a text that linking leaves alone. If it has a mistake, its braces print as they stand."""
        names, mistakes = self.index.names, Report()
        kind = names.kinds[entry.section] if entry else None
        given = {"self": kind.type} if kind and kind.singular in names.singulars else {}
        script = Compiler(names, mistakes).text("text", node, given)
        return None if mistakes.errors else script

    def _check(self, script: Script, role: str) -> bool:
        """Reports a script's first side effect, and returns whether it has none."""
        found = self._first_effect(script)
        if found is None:
            return True
        site, cause, effect = found
        through = "" if site is cause else f" (`{cause.text}`, at {cause.span})"
        harm = "it cannot be printed" if role == "a text" else "that happens again each time that it is read"
        message = f"`{site.text}` {effect}{through}, and this is {role}, so {harm}"
        self.report.warn("side-effect", site.span, message, _HELP.get(role, _KEEP_IT))
        return False

    def _first_effect(self, script: Script) -> tuple[Site, Site, str] | None:
        """Returns where a script sets off a side effect, the place of the effect itself, and what it does."""
        reached = []
        for each, call in reachable(script, self.index.callees, self._harmless):
            for site in () if each in self._harmless else sites_in(each):
                if effect := self._effect(site):
                    return call or site, site, effect
            reached.append(each)
        self._harmless.update(reached)
        return None

    def _effect(self, site: Site) -> str | None:
        if site.form == "dice":
            return None if site.node.type.form == Form.DICE else _ROLLS  # A `dice` value is not rolled.
        if site.form == "assign" and site.target.form != "name":
            return None if site.node.parts[0].type.form == Form.RECORD else _CHANGES
        return _EFFECTS.get(self.index.function(site))
