"""Checks the line of each move that a text mentions, as in `[Cross the bridge](move: bram test)`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from rulewright.checking.dry_run import line_error, names_only_game
from rulewright.diagnostics import Report, did_you_mean
from rulewright.game.answers.lines import may_take, read_line
from rulewright.game.game import Game
from rulewright.game.gm import command_parser
from rulewright.lang.errors import Invalid
from rulewright.lang.move_links import MOVE_LINK, line_of
from rulewright.lang.vocabulary import fold
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules


def check_moves(rules: Rules, report: Report) -> None:
    """Reports each line that could never be played. One with an {expression} in it is known only in play."""
    links = [(node, link) for node in _texts(rules) for link in MOVE_LINK.finditer(node.text)]
    if not links:
        return
    game = names_only_game(rules)
    for node, link in links:
        if "{" not in link["line"] and (fault := _mistake(line_of(link), game)):
            help = fault.help or "write the line as it is typed at the prompt"
            report.error("invalid-line", node.span_at(*link.span("line")), fault.message, help, fault.word)


def _texts(rules: Rules) -> Iterator[Node]:
    headers = [rules.setup.header, *(pack.header for pack in rules.choice.packs)]
    entries = [entry.node for entry in rules.names.all_entries()]
    for owner in filter(None, [*headers, *entries]):
        yield from filter(None, (owner.get("text"), owner.get("gm_notes")))


def _mistake(line: str, game: Game) -> Invalid | None:
    first, _, rest = line.partition(" ")
    if fold(first) == "mode" and not game.world.exists("mode"):
        modes = [*game.rules.choice.modes, *game.rules.entries("modes")]
        return None if fold(rest) in modes else Invalid(f"there is no mode called `{rest}`", did_you_mean(rest, modes))
    try:
        if command_parser.read_gm_command(line, game.run, None):
            return None
    except Invalid as fault:
        return fault
    with suppress(Invalid):  # `line_error` tells a mistake from the name of a copy that is made later.
        read = read_line(line, game.run.directory())
        if not may_take(read.actor, read.action):
            return Invalid(f"`{read.action.id}` is not for `{read.actor}` to do", "start the line with who does it")
    return line_error(line, game)
