"""Routes for trying an entry at a table, keeping what happened as a test, and running the pack's tests."""

from __future__ import annotations

import re
from textwrap import dedent

from rulewright.authoring import editing
from rulewright.diagnostics import Span, UsageError
from rulewright.lang.errors import Refused, ScriptError
from rulewright.lang.vocabulary import name_from
from rulewright.scenarios.discovery import Scenario
from rulewright.scenarios.runner import play_scenario
from rulewright.scenarios.suite import gather
from rulewright.scenarios.trial_steps import Step, scenario_of, steps_of
from rulewright.web.studio.entries import edit_reply
from rulewright.web.studio.entry_trial import EntryTrial
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import Json, SelectedEntry, StudioRequest

_NO_TESTS = "There are no tests yet. Play an entry under Try, and press Keep as a test."


def _open(project: Project, request: StudioRequest) -> Json:
    """Plays the moves of a `trial` under the rules as they are now."""
    return _shown(project, _rebuilt(project, request.get("trial", dict)))


def _rebuilt(project: Project, state: Json) -> EntryTrial:
    project.state["trials"] = trial = EntryTrial(project, state)
    return trial


def _table(project: Project, request: StudioRequest) -> Json:
    """Carries out a `request` of the table's page in a `trial`. The table's own answer is the reply's `reply`."""
    state, asked = request.get("trial", dict), request.get("request", dict)
    if asked.get("do") == "rules":
        picked = StudioRequest(asked)
        options = StudioRequest(state).get("options", dict, {}) | picked.get("answers", dict, {})
        trial = _rebuilt(project, state | {"mode": picked.get("mode", str, ""), "options": options})
        return _shown(project, trial) | {"reply": {"id": asked.get("id")}}
    last: EntryTrial | None = project.state.get("trials")
    trial = last if last and last.state == state else _rebuilt(project, state)
    before = trial.table.failure
    reply = trial.table.reply_to(asked)
    if (failure := _failure(project, trial)) and trial.table.failure is not before:
        reply["error"] = failure["text"]
    return _shown(project, trial) | {"reply": reply}


def _shown(project: Project, trial: EntryTrial) -> Json:
    table, setup, rules = trial.table, trial.setup, trial.table.game.rules
    sections = table.sections([who for who in (setup.actor, setup.target) if who])
    return {
        "trial": trial.state,
        "stale": trial.stale,
        "title": trial.entry.name if trial.entry else name_from(trial.selected.id) or rules.name,
        "suggestion": trial.suggestion,
        "mode": rules.mode,
        "modes": sections["gm"]["modes"] if rules.mode and trial.selected.section != "modes" else [],
        "asking": table.game.question is not None,
        "failure": _failure(project, trial),
        "can_keep": bool(table.finished_moves or _refused_line(trial)),
        "sections": sections,
        "log": trial.log(),
    }


def _failure(project: Project, trial: EntryTrial) -> Json | None:
    """Says why the last move did not happen, with the place of a script that stopped."""
    outcome, later = trial.table.failure, len(trial.table.unplayed) - 1
    if outcome is None:
        return None
    if not isinstance(fault := outcome.fault, ScriptError):
        return {"text": outcome.error, "is_fault": False, "later": later}
    section, id, *_ = [*fault.script.split("."), "", ""]
    entry = trial.table.game.rules.entries(section).get(id)
    text = f"{f'The script of {entry.name}' if entry else 'A script'} was stopped: {fault.message}."
    return {"text": text, "is_fault": True, "later": later, "place": fault.span and _place(project, fault.span)}


def _place(project: Project, span: Span) -> Json:
    name = project.name_of(span.source.path)
    return {"file": name or span.source.path, "line": span.line, "column": span.column, "own": name is not None}


def _refused_line(trial: EntryTrial) -> str:
    table = trial.table
    return table.unplayed[0].as_one_line if table.failure and isinstance(table.failure.fault, Refused) else ""


def _steps(project: Project, request: StudioRequest) -> tuple[EntryTrial, list[Step]]:
    trial = _rebuilt(project, request.get("trial", dict))
    if trial.stale:
        raise UsageError("The pack has mistakes now. Mend them first, so that the test is of the rules as they are.")
    if not (trial.table.finished_moves or _refused_line(trial)):
        raise UsageError("Nothing has happened yet. Make a move first.")
    return trial, steps_of(trial.setup, trial.table.game, trial.entry, _refused_line(trial))


def _propose(project: Project, request: StudioRequest) -> Json:
    """Gives the steps that a `trial` would be kept as, with each thing that they expect also in words."""
    trial, steps = _steps(project, request)
    worded = [step | {"expect": [[each, _in_words(trial, each)] for each in step.get("expect", ())]} for step in steps]
    name = trial.entry.name if trial.entry else "The game"
    return {"name": f"{name} {'is refused' if 'refused' in steps[-1] else 'works'}", "steps": worded}


def _in_words(trial: EntryTrial, claim: str) -> str:
    def named(text: str) -> str:
        if '"' in text:
            return text
        return re.sub(r"\w+", lambda id: trial.name_of(id[0]) or id[0], text.strip("[]")) or "empty"

    if found := re.fullmatch(r"(not )?has\((\w+), (\w+)\)", claim):
        return f"{named(found[2])} {'does not have' if found[1] else 'has'} {named(found[3])}"
    if not (found := re.fullmatch(r"(not )?(count\()?(\w+)\.(\w+)\)?(?: == (.*))?", claim)):
        return claim
    negated, counted, owner, id, value = found.groups()
    stat = trial.table.game.rules.names.kinds["characters"].fields.get(id)
    subject = f"{trial.name_of(owner) or f'The {owner}'}'s {stat.name if stat else id.replace('_', ' ')}"
    if value is None:
        return f"{subject}: {'no' if negated else 'yes'}"
    return f"{subject} {'holds' if counted else 'is'} {named(value)}"


def _keep(project: Project, request: StudioRequest) -> Json:
    """Adds a `trial` as a scenario with this `name`. `unticked` lists what it is not to expect, as `[step, claim]`."""
    trial, steps = _steps(project, request)
    unticked, name = request.get("unticked", list, []), request.get("name", str).strip()
    for at, step in enumerate(steps):
        if kept := [each for each in step.pop("expect", ()) if [at, each] not in unticked]:
            step["expect"] = kept
    if all(len(step) == 1 for step in steps):
        raise UsageError("Tick at least one thing, or the test could never fail.")
    if not name:
        raise UsageError("Give the test a name first.")
    loader, target = project.loader(), project.target(trial.selected.scope)
    id = editing.new_id(loader, target, "scenarios", name)
    scenario = scenario_of(trial.setup, trial.table.game, trial.options, steps)
    return edit_reply(project, editing.add_entry(loader, target, "scenarios", id, scenario), f"Keep the test {name}")


def _run_tests(project: Project, request: StudioRequest) -> Json:
    """Plays every scenario of the pack and its campaigns. Each report of progress has the failures so far."""
    campaigns = project.campaigns()
    try:
        scenarios = gather([project.path, *(file.path for file in campaigns)])
    except UsageError:
        return {"empty": _NO_TESTS}
    results: list[Json] = []
    for scenario in scenarios:
        failed = [each for each in results if not each["ok"]]
        request.report_progress({"done": len(results), "total": len(scenarios), "tests": failed})
        results.append(_test_result(project, scenario))
    return {"done": len(results), "total": len(results), "tests": results}


def _test_result(project: Project, scenario: Scenario) -> Json:
    outcome = play_scenario(scenario)
    place, file = _place(project, outcome.span), project.name_of(scenario.file.path)
    selection = {"file": file, "line": scenario.span.line}
    if scenario.pack or scenario.file.section("campaign"):
        selection = SelectedEntry("" if scenario.pack else file or "", "scenarios", scenario.id)._asdict()
    why, _, lead_up = outcome.message.removeprefix(f"{outcome.span}: ").partition("\nafter:\n")
    return {
        "name": scenario.id.replace("_", " ").capitalize(),
        "ok": outcome.ok,
        "selection": selection,
        "place": place,
        "why": why.replace(outcome.span.source.path, place["file"]),
        "lead_up": dedent(lead_up),
    }


ROUTES = {"open": _open, "table": _table, "propose": _propose, "keep": _keep, "run_tests": _run_tests}
