"""Routes for the effect builder. Each takes a `selection`, a `field` and the `script` as the page has it.

None changes a file: an edit returns the script's new text, and the form stores that.
"""

from __future__ import annotations

from collections.abc import Callable

from rulewright.authoring.steps import text_edits
from rulewright.authoring.steps.script_place import ScriptDraft, ScriptPlace, find_place
from rulewright.authoring.steps.step_offers import step_offers
from rulewright.authoring.steps.text_edits import EditedScript
from rulewright.authoring.steps.value_offers import Blank
from rulewright.diagnostics import Report, UsageError
from rulewright.lang.sentences import Sentence, Wording
from rulewright.lang.syntax import parse
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.lang.vocabulary import Vocabulary
from rulewright.packs.rules import link_despite_errors
from rulewright.packs.setups import setup_at
from rulewright.web.studio.handler import Route
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, SelectedEntry, StudioRequest


def _names(project: Project, scope: str, section: str, id: str, revision: str) -> Vocabulary:
    """Returns a scope's names, linked again only if the page says that more than this script has changed.

    A pack with mistakes still has names. If the entry cannot be read at all, they are the last that had it.
    """
    linked: dict[str, tuple[str, Vocabulary]] = project.state.setdefault("steps", {})
    if scope not in linked or linked[scope][0] != revision or id not in linked[scope][1].entries(section):
        loader, report = project.loader(), Report()
        setup = setup_at(loader, project.target(scope), report)
        rules = link_despite_errors(loader, setup, report)[0] if setup else None
        if rules and id in rules.entries(section):
            linked[scope] = revision, rules.names
    if scope not in linked:
        raise UsageError("The steps cannot be shown until the pack's mistakes are mended.")
    return linked[scope][1]


def _place(project: Project, request: StudioRequest) -> ScriptPlace:
    (scope, section, id), field = SelectedEntry.of(request), request.field()
    names = _names(project, scope, section, id, request.get("revision", str, ""))
    return find_place(names, section, id, field)


def _route(answer: Callable[[ScriptDraft, StudioRequest], Json]) -> Route:
    def route(project: Project, request: StudioRequest) -> Json:
        place, script = _place(project, request), request.get("script", str, "")
        try:
            draft = ScriptDraft(place, script)
        except ScriptSyntaxError as error:
            line = script.count("\n", 0, error.start) + 1
            return {"error": f"This script cannot be shown as steps. On line {line}, {error.message}; {error.help}."}
        try:
            return answer(draft, request)
        except ScriptSyntaxError as error:
            return {"error": f"That cannot stand here: {error.message}; {error.help}."}

    return route


def _wording(wording: Wording) -> Json:
    """Describes a part of a sentence for the page. A text or a stat is one blank there, whatever it is made of."""
    is_whole = wording.form in ("text", "field") and all(each.form != "call" for each in wording.blanks)
    parts = [part if isinstance(part, str) else _wording(part) for part in wording.parts]
    return {
        "form": wording.form,
        "start": wording.start,
        "end": wording.end,
        "words": str(wording),
        "parts": parts if wording.form == "text" or (wording.blanks and not is_whole) else [],
    }


def _step(draft: ScriptDraft, sentence: Sentence) -> Json:
    clauses = [
        {
            "head": _wording(clause.head),
            "steps": None if clause.body is None else [_step(draft, each) for each in clause.body],
            "end": clause.closes_at,
        }
        for clause in sentence.clauses
    ]
    problems = [{"severity": each.severity, "message": each.message} for each in draft.problems_of(sentence)]
    comment = text_edits.comment_of(draft, sentence)
    return {"start": sentence.start, "clauses": clauses, "problems": problems, "comment": comment}


def _read(draft: ScriptDraft, request: StudioRequest) -> Json:
    return {"script": draft.text, "steps": [_step(draft, each) for each in draft.sentences], "end": len(draft.text)}


def _steps(draft: ScriptDraft, request: StudioRequest) -> Json:
    return {"offers": [offer._asdict() for offer in step_offers(draft, request.get("at", int))]}


def _blank(draft: ScriptDraft, request: StudioRequest) -> Blank:
    return Blank(draft, request.get("start", int), request.get("end", int))


def _values(draft: ScriptDraft, request: StudioRequest) -> Json:
    """Lists the offers for a blank. `entry` says what may be typed there: a `name`, a `text`, or a `number` or dice."""
    blank = _blank(draft, request)
    reply: Json = {
        "offers": [offer._asdict() for offer in blank.offers()],
        "code": blank.code if blank.parent else None,
    }
    form = blank.wording.form
    if form == "binding":
        return reply | {"entry": "name", "typed": str(blank.wording), "code": None}
    if blank.parent and (form == "text" or not blank.accepts("1d6")) and blank.accepts('"Any words."'):
        values = [{"label": each.label, "code": each.code} for each in blank.text_values()]
        return reply | {"entry": "text", "typed": text_edits.unquoted(blank.code) * (form == "text"), "values": values}
    if blank.parent and blank.accepts("1d6"):
        return reply | {"entry": "number", "typed": blank.code * (form in ("number", "dice"))}
    return reply


def _typed(draft: ScriptDraft, request: StudioRequest) -> EditedScript:
    blank, typed, entry = _blank(draft, request), request.get("typed", str), request.get("entry", str)
    if entry == "name":
        return text_edits.rename_local(draft, blank.wording, typed)
    if not typed.strip():
        raise UsageError("Type something first.")
    if entry != "text":
        parse(typed, "value")
    code = text_edits.quoted(typed) if entry == "text" else blank.bracketed(typed.strip())
    if mistakes := blank.mistakes(blank.wording.start, blank.wording.end, code):
        raise UsageError(f"That does not fit here: {mistakes[0]}.")
    return text_edits.splice(draft.text, blank.wording.start, blank.wording.end, code)


def _edited(draft: ScriptDraft, request: StudioRequest) -> EditedScript:
    match edit := request.get("edit", str):
        case "insert":
            return text_edits.insert_step(draft, request.get("at", int), request.get("code", str))
        case "delete":
            return text_edits.delete_step(draft, request.get("at", int))
        case "up" | "down":
            return text_edits.move_step(draft, request.get("at", int), down=edit == "down")
        case "replace":
            start, end = request.get("start", int), request.get("end", int)
            return text_edits.splice(draft.text, start, end, request.get("code", str))
        case "type":
            return _typed(draft, request)
    raise UsageError(NOT_UNDERSTOOD)


def _edit(draft: ScriptDraft, request: StudioRequest) -> Json:
    edited = _edited(draft, request)
    return _read(ScriptDraft(draft.place, edited.text), request) | {"at": edited.at}


ROUTES = {"read": _route(_read), "steps": _route(_steps), "values": _route(_values), "edit": _route(_edit)}
