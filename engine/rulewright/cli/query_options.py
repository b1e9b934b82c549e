"""Reads the arguments that `odds` and `simulate` share."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping, Sequence

import click

from rulewright.analysis.queries import Query, opening_draws
from rulewright.analysis.saved_queries import SavedQuery, query_at
from rulewright.analysis.trials import SUCCESS, Subject
from rulewright.analysis.workers import cores
from rulewright.cli.common import F, game_options
from rulewright.diagnostics import UsageError, listing
from rulewright.diagnostics.wording import SINGLE_QUOTES
from rulewright.game.answers.lines import quoted
from rulewright.game.game import Game
from rulewright.lang.vocabulary import fold
from rulewright.packs.loader import CORE

INTERRUPTED = 130  # as a shell reports Ctrl-C
_MOST_JOBS = 61 if sys.platform == "win32" else 1_024
_USUAL_JOBS = 16
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, _MOST_JOBS),
    default=min(cores(), _USUAL_JOBS),
    metavar="N",
    help=f"How many processes to use.  [default: one for each core, up to {_USUAL_JOBS}]",
)
_DICE = re.compile(r"\b\d*d(\d|F)|\b(roll|faces)\(")


def _opens_a_quote(text: str) -> bool:
    return text.startswith("'") and text.count("'") == 1


def _reject_single_quotes(campaign: str | None, line: str, of: str | None, names: Sequence[str | None]) -> None:
    """Raises UsageError for an argument in single quotes, which cmd.exe passes on and splits at each space."""
    left = [each for each in names if each and each.startswith("'")]
    if campaign and campaign.startswith("'") and not os.path.exists(campaign):
        left.append(campaign)
    # A line may start with a name in single quotes, and an expression with a text.
    if re.fullmatch(r"'(?:[^']|(?<=\w)'(?=\w))*'", line):
        left.append(line)
    if of and (_opens_a_quote(of) or re.fullmatch(r"'[^'{]*'", of)):
        left.append(of)
    if left:
        raise UsageError(f"in `{left[0]}`, {SINGLE_QUOTES}")


def _tactics(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if pair.startswith("'") or _opens_a_quote(pair.partition("=")[2]):
            raise click.BadParameter(f"in `{pair}`, {SINGLE_QUOTES}")
        if not pair.partition("=")[2].strip():
            raise click.BadParameter(f"`{pair}` names no tactic; write WHO=TACTIC")
    return {pair.partition("=")[0].strip(): pair.partition("=")[2].strip() for pair in pairs}


tactic_option = click.option(
    "--tactic",
    "tactics",
    multiple=True,
    metavar="WHO=TACTIC",
    callback=_tactics,
    help="A named tactic, or a line without its actor, in place of the campaign's.",
)


def query_options(command: F) -> F:
    """Adds the arguments of `query_from`."""
    for option in (
        game_options,
        tactic_option,
        click.option(
            "--encounter", metavar="ID", help="A whole fight, in place of a line. A value is the winning side."
        ),
        click.option("--of", metavar="EXPRESSION", help=f"What to look at afterwards.  [default: {SUCCESS}]"),
        click.argument("line", nargs=-1),
        click.argument("campaign", required=False),
    ):
        command = option(command)
    return command


def query_from(
    campaign: str | None,
    line: Sequence[str],
    of: str | None,
    encounter: str | None,
    tactics: Mapping[str, str],
    seed: int | None,
    mode: str | None,
    options: Mapping[str, str],
) -> Query:
    """Builds a query from a command's arguments."""
    text = line_from(line)
    _reject_single_quotes(campaign, text, of, (encounter, mode))
    if campaign and not (text or of or encounter) and _DICE.search(campaign) and not os.path.exists(campaign):
        campaign, of = None, campaign
    if not (text or (of or "").strip() or encounter):
        raise UsageError('there is nothing to work on; give a line, `--encounter ID`, or dice as in `--of "2d6 + 1"`')
    if encounter and not campaign:
        raise UsageError("an encounter belongs to a campaign; name that first")
    return query_at(campaign or CORE, Subject(text or None, encounter, of, tactics), mode, options, seed)


def line_from(words: Sequence[str]) -> str:
    """Gives the line of a command, which may come in one piece or word by word."""
    return " ".join(words if len(words) < 2 else map(_word, words)).strip()


def _word(word: str) -> str:
    """Gives back the quotes that the shell took."""
    name, equals, value = word.rpartition("=")
    return name + equals + quoted(value) if " " in value else word


def title_of(query: Query, game: Game | None = None) -> str:
    subject = query.subject
    after = subject.line or subject.encounter
    what = subject.of or ("The winner" if subject.encounter else SUCCESS)
    title = f"{what} {'of' if subject.encounter and not subject.of else 'after'} {after}" if after else what
    return f"{title} (mode {game.rules.mode})" if after and game and game.rules.mode else title


def opening_note(query: Query, game: Game) -> str:
    """Returns a note on where the count starts from. For a campaign it is empty unless set-up drew something."""
    if isinstance(query, SavedQuery):
        if game.question:
            return f"This starts from {query.snapshot.path}, as it stood before the action that waits for an answer."
        return f"This starts from {query.snapshot.path}, as the game now stands."
    drew = opening_draws(game)
    dealt = [who for who in drew if who in map(fold, game.rules.setup.deal)]
    seeded = [who for who in drew if who not in dealt]
    sources = [f"from `deal` for {listing(dealt)}"] * bool(dealt)
    sources += [f"from the seed, {game.seed}, for {listing(seeded)}"] * bool(seeded)
    return f"The opening hand, and whatever else set-up draws, comes {listing(sources)}." if drew else ""
