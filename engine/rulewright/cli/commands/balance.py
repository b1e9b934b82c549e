"""The `balance` command."""

from __future__ import annotations

import click

from rulewright.analysis.balance.fixtures import BalanceRequest
from rulewright.analysis.balance.ranking import Balance, Ranking
from rulewright.analysis.balance.verdicts import STRONG, Ranked
from rulewright.analysis.odds import percent
from rulewright.analysis.queries import Query
from rulewright.analysis.workers import processes
from rulewright.cli.common import EXIT_FINDINGS, format_option, game_options
from rulewright.cli.output import echo, echo_json, show_note, show_table
from rulewright.cli.progress import progress_bar
from rulewright.cli.query_options import jobs_option
from rulewright.diagnostics import listing

_BAR = 16


@click.command("balance")
@click.argument("path")
@click.option(
    "--kind", "kinds", multiple=True, metavar="KIND", help="What to rank.  [default: what PATH adds or changes]"
)
@click.option("--only", multiple=True, metavar="ID", help="Weigh just this entry, which is quicker. May be repeated.")
@click.option("--cost", metavar="FIELD", help="The field that holds an entry's cost.  [default: cost]")
@click.option(
    "--encounter", "encounters", multiple=True, metavar="ID", help="One of the campaign's, in place of the set ones."
)
@click.option(
    "--runs", type=click.IntRange(10), default=300, show_default=True, metavar="N", help="Fights for each entry."
)
@click.option("--strict", is_flag=True, help="Exit with 1 if an entry of your own is flagged as strong.")
@jobs_option
@game_options
@format_option()
def command(
    path: str,
    kinds: tuple[str, ...],
    only: tuple[str, ...],
    cost: str | None,
    encounters: tuple[str, ...],
    runs: int,
    strict: bool,
    jobs: int,
    seed: int | None,
    mode: str | None,
    options: dict[str, str],
    format: str,
) -> None:
    """Rank the entries of a pack or a campaign beside the built-in ones, by what they do in fights and checks.

    A hero plays the same fights and checks with each entry and without it, and tries the moves that it makes legal.
    Entries that stand out are flagged, with advice, and those that cannot be judged are listed with the reason.
    """
    balance = Balance(
        BalanceRequest(Query(path, mode=mode, options=options, seed=seed), encounters, runs), kinds, cost, only
    )
    with processes(jobs) as executor, progress_bar(balance.total, "Fighting") as progress:
        balance.weigh(executor, progress)
    if format == "json":
        echo_json(balance.as_json())
    else:
        _show(balance)
    if strict and any(each.homebrew and each.flag == STRONG for kind in balance.rankings for each in kind.ranked):
        click.get_current_context().exit(EXIT_FINDINGS)


def _show(balance: Balance) -> None:
    fixtures = balance.fixtures
    mode = f"mode {fixtures.rules.mode}, " if fixtures.rules.mode else ""
    fights = listing(each.id for each in fixtures.encounters)
    show_note(
        f"Estimates from {balance.request.runs:,} fights for each entry ({mode}seed {fixtures.game.seed}): {fights}."
    )
    for question, style in sorted(balance.styled.items()):
        show_note(f"`{question}` is left open by the tactics. The hero's side does best with the {style} legal answer.")
    if "highest" in balance.styled.values():
        show_note("So a bonus to such an answer adds nothing in these fights, unless it may pass the legal limit.")
    if balance.guessed:
        show_note(f"A pure guess, and so left to chance: {listing(f'`{id}`' for id in sorted(balance.guessed))}.")
    for ranking in balance.rankings:
        _show_ranking(ranking, balance)
    echo()
    show_note("Effect: percentage points added to the chance to win, where a draw is half a win.")
    show_note(
        "Value: the effect, plus half of what it adds to what the hero has left, and half of what it adds to checks."
    )
    show_note("Error bars are 95%. * Added or changed by you.")
    advised = [each for ranking in balance.rankings for each in ranking.ranked if each.advice]
    if advised:
        echo()
    for each in sorted(advised, key=lambda each: bool(each.flag)):
        echo(each.advice)


def _show_ranking(ranking: Ranking, balance: Balance) -> None:
    ranked, cost = ranking.ranked, ranking.cost
    echo(f"\n{ranking.kind.section.replace('_', ' ').capitalize()}")
    if ranked:
        low = min(0, *(each.worth - each.error for each in ranked))
        high = max(0, *(each.worth + each.error for each in ranked))
        columns = ["wins without", "effect", "left", "checks", "value"]
        rows = [["", *([cost] if cost else []), *columns, *([f"per {cost}"] if cost else []), "", ""]]
        for each in ranked:
            weight = each.weight
            company = f"with {listing(weight.companions)}" if weight.companions else ""
            rows.append(
                [
                    each.entry.id + " *" * each.homebrew,
                    *([str(each.cost or 0)] if cost else []),
                    percent(weight.without, 0),
                    *(f"{100 * part:+.1f}" for part in (weight.effect, weight.left, weight.checks.gain)),
                    _points(weight.value, weight.value_error),
                    *([f"{100 * each.worth:+.1f}"] if cost else []),
                    _error_bar(each, low, high),
                    ", ".join(filter(None, [each.flag.upper(), each.rematch, weight.remark, company])),
                ]
            )
        show_table(rows, (0, len(rows[0]) - 2, len(rows[0]) - 1))
    reasons: dict[str, list[str]] = {}
    for entry, reason in ranking.unjudged:
        reasons.setdefault(reason, []).append(entry.id + " *" * balance.fixtures.is_homebrew(entry))
    for reason, ids in reasons.items():
        show_note(f"Could not judge {listing(ids, 'or')}: {reason.rstrip('.')}.")


def _points(value: float, error: float) -> str:
    return f"{100 * value:+.1f} ± {100 * error:.1f}"


def _error_bar(ranked: Ranked, low: float, high: float) -> str:
    start, middle, end = (
        round((ranked.worth + side * ranked.error - low) / (high - low or 1) * (_BAR - 1)) for side in (-1, 0, 1)
    )
    return " " * start + "─" * (middle - start) + "●" + "─" * (end - middle)
