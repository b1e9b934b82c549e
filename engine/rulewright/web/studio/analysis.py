"""Answers the Odds and Balance panels. Both are long jobs, and report their progress."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from rulewright.analysis.balance.fixtures import BalanceFixtures, BalanceRequest
from rulewright.analysis.balance.ranking import Balance
from rulewright.analysis.line_effects import Measure, in_words
from rulewright.analysis.mode_report import CheckFigures, ModeReport
from rulewright.analysis.odds import percent
from rulewright.analysis.queries import Query
from rulewright.diagnostics import PackError, UsageError
from rulewright.game.answers.lines import quoted, split
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.vocabulary import GM
from rulewright.packs.bundled import usual_kinds
from rulewright.packs.loader import Loader
from rulewright.packs.rules import CHANCE, Rules, Setup
from rulewright.packs.setups import with_settings
from rulewright.scenarios.trial_setup import TrialSetup, trial_setup, with_a_ruleset
from rulewright.scenarios.trial_setup import linked as link_setup
from rulewright.web.studio.handler import Route
from rulewright.web.studio.odds_charts import OddsCharts
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import Json, SelectedEntry, StudioRequest

_NO_LINE = "There is no action here to count. Pick a spell, a weapon or an action, or ask something else."


@dataclass(frozen=True)
class _LinkedQuery(Query):
    """A query about rules that are linked already, and so are not read from their files."""

    linked: Rules = field(kw_only=True)

    def rules(self, loader: Loader | None = None) -> Rules:
        return self.linked


@dataclass(frozen=True)
class _SetupQuery(Query):
    """A query about packs that have been read already, which it links in any mode."""

    setup: Setup = field(kw_only=True)

    def rules(self, loader: Loader | None = None) -> Rules:
        return link_setup(with_settings(self.setup, self.mode, None))


def odds(project: Project, request: StudioRequest) -> Json:
    """Counts a `line` and an expression `of` in the trial of the `selection`, in its mode or in `every_mode`.

    Both may be left out. Each report of progress is the reply so far, with `done` out of `total`.
    """
    scope, section, id = SelectedEntry.of(request)
    project, stale = _version_asked(project, request)
    linked = project.linked(scope)
    trial = trial_setup(linked.rules, section, id)
    own = trial.game().rules
    suggested = "" if trial.actor == GM else _left_to_chance(trial.line, own)
    line, of = request.get("line", str, "").strip() or suggested, request.get("of", str, "").strip()
    asked = Measure(of, of) if of else None
    if not line and not of and section == "tables":
        asked = Measure(f"roll_on({id}, who={trial.target or 'none'}).text", own.entries(section)[id].name)
    names = {mode: pack.entries("modes")[mode].text_of("name", mode) for mode, pack in own.choice.modes.items()}
    wanted = list(names) if request.get("every_mode", bool, False) and own.mode else [own.mode or ""]
    reply: Json = {"stale": stale or linked.stale, "line": line, "suggested": suggested, "modes": []}
    if not line and not asked:
        return reply | {"empty": _NO_LINE}
    for done, mode in enumerate(wanted):
        result: Json = {"name": names.get(mode, ""), "charts": [], "notes": []}
        reply["modes"].append(result)
        for part in _count_into(result, trial, mode, line, asked, len(wanted) > 1):
            request.report_progress(reply | {"done": done + part, "total": len(wanted)})
    if all("error" in result for result in reply["modes"]):
        return reply | {"error": reply["modes"][0]["error"]}
    return reply


def _count_into(
    result: Json, trial: TrialSetup, mode: str, line: str, asked: Measure | None, compared: bool
) -> Iterator[float]:
    """Fills in one mode's charts and notes, or its error. Yields how much of it is done."""
    try:
        game = trial.game(mode or None)
        averages = compared and game.rules.seed is None and "seed" not in trial.inherited
        charts = OddsCharts(
            game, line, asked, trial.target, partial(trial.game_under, game.rules) if averages else None
        )
        result["notes"], result["played"] = charts.notes, line and in_words(line, game)
        for chart in charts:
            result["charts"].append(chart)
            yield len(result["charts"]) / len(charts.measures)
    except PackError as error:
        result["error"] = f"The pack does not load in this mode: {error.diagnostics[0].message}"
    except (UsageError, Refused) as error:
        result["error"] = str(error)


def modes(project: Project, request: StudioRequest) -> Json:
    """Compares the modes on the usual check of the `selection`'s pack or campaign, as `rulewright modes` does."""
    project, stale = _version_asked(project, request)
    own = project.linked(SelectedEntry.of(request).scope)
    report = ModeReport(_SetupQuery(setup=with_a_ruleset(own.rules).base))

    def reply() -> Json:
        shown = {"title": report.title, "cost_title": report.cost_title, "spread_title": report.spread_title}
        results = [{"name": each.name, "checks": list(map(_check, each.checks))} for each in report.results]
        return report.as_json() | shown | {"modes": results, "middle": report.middle, "stale": stale or own.stale}

    for done in report.count():
        request.report_progress(reply() | {"done": done, "total": report.total})
    return reply()


def _check(check: CheckFigures | None) -> Json | None:
    if check is None:
        return None
    figures = {"chance": float(check.chance), "percent": percent(check.chance, 0), "spread": list(check.spread)}
    return figures | {"cost": None if check.cost is None else float(check.cost), "runs": check.runs}


def _left_to_chance(line: str, rules: Rules) -> str:
    """Returns a line without the rolls, cards and secret answers that it fixes."""
    left_open = {*CHANCE, *(id for id, each in rules.entries("questions").items() if each.setting("secret"))}
    try:
        kept = [(key, value) for key, value in split(line) if key.rpartition(".")[2] not in left_open]
    except Invalid:
        return line
    return " ".join(f"{key}{'=' * bool(key)}{quoted(value)}" for key, value in kept)


def balance(project: Project, request: StudioRequest) -> Json:
    """Ranks the `selection` beside the built-in entries of its kind, or beside all if those are few."""
    scope, section, id = SelectedEntry.of(request)
    project, stale = _version_asked(project, request)
    linked = project.linked(scope or _scope_with_fights(project))
    asked = BalanceRequest(_LinkedQuery(linked=linked.rules), (), max(10, request.get("runs", int, 100)))
    fixtures = BalanceFixtures(asked)
    if section not in fixtures.stats:
        kinds = ", ".join(each.replace("_", " ") for each in fixtures.stats) or "these rules have none yet"
        return {"empty": f"Balance weighs what a character can hold. Pick one of those: {kinds}."}
    entries = fixtures.entries(fixtures.rules.names.kinds[section])
    peers = [entry.id for entry in entries if not fixtures.is_homebrew(entry) and entry.id != id]
    report = Balance(asked, [section], None, [id, *peers] if len(peers) > 1 else ())
    request.report_progress({"done": 0, "total": report.total})
    report.weigh(None, lambda done: request.report_progress({"done": done, "total": report.total}))
    names = {entry.id: entry.name for entry in entries}
    return report.as_json() | {"id": id, "names": names, "stale": stale or linked.stale}


def _scope_with_fights(project: Project) -> str:
    """Returns the pack, if it builds on a ruleset that has fights of its own, or else a campaign that has some."""
    if usual_kinds().keys() & project.linked().rules.choice.below.keys():
        return ""
    return next((project.name_of(file.path) or "" for file in project.campaigns() if file.section("encounters")), "")


def last_good(project: Project, request: StudioRequest) -> Json:
    """Returns the `texts` that last loaded, if the pack has errors now.

    A job runs in another process, which may never have seen them, so the page sends them along as `last_good`.
    """
    return {"texts": project.last_good_texts(SelectedEntry.of(request).scope)}


def _version_asked(project: Project, request: StudioRequest) -> tuple[Project, bool]:
    """Returns the project to count in, and whether it is an earlier version."""
    texts = request.get("last_good", dict, {})
    return (project.with_texts(texts), True) if texts else (project, False)


ROUTES: dict[str, Route] = {"odds": odds, "modes": modes, "balance": balance, "last_good": last_good}
