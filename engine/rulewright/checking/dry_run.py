"""Sets a game up, and reads lines without playing them, to find the mistakes that linking cannot see."""

from __future__ import annotations

from contextlib import suppress

from rulewright.diagnostics import Diagnostic, PackError, Report, nearest
from rulewright.game.answers.lines import read_line
from rulewright.game.answers.values import read_typed
from rulewright.game.game import Game
from rulewright.game.gm import command_parser
from rulewright.game.setup import starting_entries
from rulewright.lang.errors import Invalid, LineError, ScriptError
from rulewright.lang.types import FLAG, Form
from rulewright.lang.vocabulary import fold
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules, can_be_set_up


def try_setting_up(rules: Rules, errors: list[Diagnostic], report: Report) -> Game | None:
    """Sets a game up and reports what goes wrong, and returns the game if nothing did.

    It goes as far as it can in spite of the link's `errors`.
    """
    if not can_be_set_up(rules, errors):
        return None
    game = Game(rules)
    if errors:
        _propagate_flaws(rules)
    # A script with a mistake in it gives values of any type, so it may fail in any way. It has been reported.
    with suppress(Exception if errors else PackError):
        game.open()
    report.extend(rules.attribution.reworded(game.report))
    if errors or game.report.errors:
        return None
    _check_formulas(game, report)
    return game


def _check_formulas(game: Game, report: Report) -> None:
    """Warns of each formula that cannot be worked out for someone at the start, since every sheet would show that."""
    for kind in game.rules.live_kinds:
        for stat in (stat for stat in kind.fields.values() if stat.derived):
            for who in game.world.roster(kind.section):
                run = game.look()
                try:
                    with run.trial():
                        run.stats.read(who, stat)
                except ScriptError as fault:
                    # A circle of formulas has a warning of its own.
                    if "inside one another" not in fault.message:
                        message = f"`{stat.id}` cannot be worked out for `{who}`: {fault.message}"
                        span = fault.span or stat.scripts["formula"].span
                        report.warn(
                            "script-stopped", span, message, "give it a value, or let the formula test for that"
                        )
                    break
                except LineError:
                    break  # It asks or refuses, which has a warning of its own too.


def _propagate_flaws(rules: Rules) -> None:
    """Marks whoever holds a flawed entry as flawed too, so that set-up does not judge them by it."""
    for entry in (entry for kind in rules.live_kinds for entry in kind.entries.values()):
        for id, value in entry.values.items():
            type = rules.names.kinds[entry.section].fields[id].type
            item, held = (type.item, value or ()) if type.form == Form.LIST else (type, [value])
            entries = rules.names.singulars[item.name].entries if item.form == Form.ENTRY else {}
            entry.flawed |= item.form == Form.UNKNOWN or any(entries[each].flawed for each in held if each in entries)


def names_only_game(rules: Rules) -> Game:
    """Returns a game in which everyone has a name and nothing else, so that no script has run."""
    game = Game(rules)
    with suppress(ScriptError):
        for entry in starting_entries(rules):
            game.run.entities.enter(rules.names.kinds[entry.section], entry.id, {"name": entry.name})
    return game


def check_tactics(rules: Rules, report: Report) -> None:
    game = names_only_game(rules)
    for encounter in rules.entries("encounters").values():
        for who, node in encounter.node.under("tactics").items():
            if node.text.strip() in rules.entries("tactics") or not game.world.exists(who):
                continue
            first, _, rest = node.text.partition(" ")
            if fold(first) == who and not rules.names.kinds["actions"].find(first):
                report.error("invalid-line", node.span, "a tactic is a line without its actor", f"write `{rest}`")
            elif fault := line_error(f"{who} {node.text}", game):
                if not rest and (near := nearest(first, rules.entries("tactics"))):
                    fault = Invalid(f"there is no tactic called `{first}`", f"did you mean `{near}`?", first)
                _report_invalid_line(fault, node, report)


def check_steps(rules: Rules, steps: list[Node], report: Report) -> None:
    """Checks the steps of a scenario that cannot be played.

    Any name may be that of something which a step would have made.
    """
    game, found = names_only_game(rules), Report()
    live = [kind.section for kind in rules.live_kinds]
    for step in steps:
        line, expected = step.get("do"), step.get("expect")
        fault = line_error(line.text, game) if line and not command_parser.verb_of(line.text, rules.names) else None
        if line and fault and fault.section not in live:
            _report_invalid_line(fault, line, report)
        for each in expected.items if expected else ():
            game.compile(each, found, FLAG)
    report.extend(each for each in found if each.code != "unknown-name")


def line_error(text: str, game: Game) -> Invalid | None:
    """Returns the mistake in a line, if any. Each answer is read by the parameter or the question that it is for."""
    names = game.rules.names
    try:
        line = read_line(text, game.run.directory())
        asked = names.questions() | line.action.params
        for item in line.items:
            field = asked.get(item.name)
            if field and (field.type.members or [field.type])[0].form not in (Form.UNKNOWN, Form.ACTIVE):
                value = read_typed(item.name, item.text, field.type, game.run.directory())
                if field.type.form == Form.ENTRY and (chosen := names.singulars[field.type.name].entries.get(value)):
                    asked |= chosen.params
    except Invalid as fault:
        # A template's copies come into play later, under its id and a number.
        stem = fold(fault.word).rstrip("0123456789").rstrip("_")
        made = any(stem in kind.entries and kind.entries[stem].setting("template") for kind in game.rules.live_kinds)
        return None if made else fault
    return None


def _report_invalid_line(fault: Invalid, line: Node, report: Report) -> None:
    at = line.text.find(fault.word) if fault.word else -1
    span = line.span if at < 0 else line.span_at(at, at + len(fault.word))
    report.error("invalid-line", span, fault.message, fault.help or "correct the line", fault.word)
