"""Runs one line in a new attempt: the set-up, a command of the GM's, or an action of the packs."""

from __future__ import annotations

from rulewright.diagnostics import PackError, Report
from rulewright.game import setup
from rulewright.game.answers.chance import Chance
from rulewright.game.answers.lines import read_line
from rulewright.game.answers.question_context import Answerer
from rulewright.game.answers.supplied import SuppliedAnswers
from rulewright.game.gm import command_parser
from rulewright.game.records import PendingAction
from rulewright.game.run import Run
from rulewright.lang.errors import Refused
from rulewright.lang.text import compose
from rulewright.lang.vocabulary import GM


def run_set_up(run: Run, pending: PendingAction, chance: Chance, answerer: Answerer, report: Report) -> None:
    """Sets a game up with the replies so far. `report` gets each warning and error, and an error raises PackError."""
    run.begin(chance, answerer, SuppliedAnswers.of([*setup.dealt_cards(run.rules), *pending.replies]))
    setup.open_game(run, report)
    if report.errors:
        raise PackError(report.errors)


def run_line(run: Run, pending: PendingAction, chance: Chance, answerer: Answerer) -> str:
    """Runs a line with the replies so far, and gives its heading for the log."""
    if command := command_parser.read_gm_command(pending.line, run, pending.seat):
        run.begin(chance, answerer, SuppliedAnswers.of([*command.items, *pending.replies], pending.dropped))
        command.carry_out(run)
        run.finish()
        return f"{GM} {command_parser.verb_of(pending.line, run.names)}"
    line = read_line(pending.line, run.directory(pending.seat), pending.seat)
    if pending.seat is not None:
        for who in (line.actor, *(item.who for item in line.items if item.who)):
            if run.seat_of(who) != pending.seat:
                raise Refused(compose("You do not speak for {who}.", who=run.reference(who)))
    run.begin(chance, answerer, SuppliedAnswers.of([*line.items, *pending.replies], pending.dropped))
    run.attempt.played_from = pending.seat
    run.actions.act(line)
    run.finish()
    return f"{line.actor} {line.action.id}"
