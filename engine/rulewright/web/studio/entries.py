"""Routes that add, change, copy, rename and delete entries. Each replies with new texts for the page to apply."""

from __future__ import annotations

from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from rulewright.authoring import editing
from rulewright.authoring.editing import ABSENT, Edit, EditRefused
from rulewright.diagnostics import Span, UsageError
from rulewright.lang.vocabulary import name_from
from rulewright.packs.loader import Loader, real_path
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, StudioRequest

_LONGEST_LINE = 160


class SelectedEntry(NamedTuple):
    scope: str
    section: str
    id: str

    @classmethod
    def of(cls, request: StudioRequest) -> SelectedEntry:
        selection = StudioRequest(request.get("selection", dict))
        return cls(selection.get("scope", str, ""), selection.get("section", str), selection.get("id", str, ""))

    def place(self, project: Project) -> tuple[Loader, Path, str, str]:
        """Returns the first arguments of every function in `editing`."""
        return project.loader(), project.target(self.scope), self.section, self.id

    @property
    def label(self) -> str:
        return name_from(self.id) or f"the {self.section}"


def edit_reply(project: Project, edit: Edit, label: str, select: Json | None = None) -> Json:
    """Returns the reply by which the page applies an edit. `label` names it for undo."""
    names = {path: project.name_of(path) for path in edit.changes}
    if None in names.values():
        raise UsageError("That would change a file outside this pack.")
    reply: Json = {
        "changes": {names[path]: text for path, text in edit.changes.items()},
        "before": {names[path]: text for path, text in edit.before.items()},
        "label": label,
    }
    return reply | ({"select": select} if select else {})


def _field(request: StudioRequest) -> list[str | int]:
    field: list[str | int] = request.get("field", list, [])
    if not all(type(key) in (str, int) for key in field):
        raise UsageError(NOT_UNDERSTOOD)
    return field


def _name(request: StudioRequest) -> str:
    if name := request.get("name", str).strip():
        return name
    raise UsageError("Give it a name first.")


def _selection_of_new(project: Project, edit: Edit, scope: str, section: str) -> Json:
    if section == "campaign":
        scope = project.name_of(next(iter(edit.changes))) or ""
    return SelectedEntry(scope, section, edit.id)._asdict()


def _set(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    if request.get("remove", bool, False):
        value = ABSENT
    elif "yaml" in request.values:
        typed = request.get("yaml", str)
        value = editing.typed_yaml(typed) if typed.strip() else ABSENT
    elif "value" in request.values:
        value = request.values["value"]
    else:
        raise UsageError(NOT_UNDERSTOOD)
    edit = editing.set_field(*selected.place(project), _field(request), value)
    return edit_reply(project, edit, f"Change {selected.label}")


def _add(project: Project, request: StudioRequest) -> Json:
    scope, section, name = request.get("scope", str, ""), request.get("section", str), _name(request)
    loader, target, fields = project.loader(), project.target(scope), request.get("fields", dict, {})
    if section == "campaign":
        edit = editing.add_campaign(loader, project.path, name, fields)
    else:
        id = editing.new_id(loader, target, section, name)
        edit = editing.add_entry(loader, target, section, id, {"name": name} | fields)
    return edit_reply(project, edit, f"Add {name}", _selection_of_new(project, edit, scope, section))


def _copy(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    edit = editing.copy_entry(*selected.place(project), _name(request))
    select = _selection_of_new(project, edit, selected.scope, selected.section)
    return edit_reply(project, edit, f"Copy {selected.label}", select)


def _delete(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    edit = editing.delete_entry(*selected.place(project))
    scope = "" if selected.section == "campaign" else selected.scope
    header = SelectedEntry(scope, "campaign" if scope else "pack", "")
    uses = [_describe_use(project, use, edit) for use in editing.uses_elsewhere(*selected.place(project))]
    uses.sort(key=lambda use: not use["own"])
    return edit_reply(project, edit, f"Delete {selected.label}", header._asdict()) | {"uses": uses}


def _describe_use(project: Project, use: Span, edit: Edit) -> Json:
    """Tells where a use stands once an edit is made. For a file of another pack, `file` starts with that pack's id."""
    name = project.name_of(use.source.path)
    after = edit.changes.get(real_path(use.source.path))
    return {
        "file": name or f"{use.source.pack}/{Path(use.source.path).name}",
        "own": name is not None,
        "line": _line_after(use, after) if after else use.line,
        "column": use.column,
        "text": use.source.line_text(use.line).strip()[:_LONGEST_LINE],
    }


def _line_after(use: Span, text: str) -> int:
    blocks = SequenceMatcher(None, use.source.text.split("\n"), text.split("\n")).get_matching_blocks()
    return next((use.line + new - old for old, new, size in blocks if old < use.line <= old + size), use.line)


def _rename(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    edit = editing.rename_entry(*selected.place(project), _name(request), request.get("id", str, "").strip())
    reply = edit_reply(project, edit, f"Rename {selected.label}", selected._replace(id=edit.id)._asdict())
    return reply | ({"note": edit.note} if edit.note else {})


def _restore(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    edit = editing.restore_entry(*selected.place(project), _field(request))
    return edit_reply(project, edit, f"Restore {selected.label}", selected._asdict())


def _telling_the_place(route: Callable[[Project, StudioRequest], Json]) -> Callable[[Project, StudioRequest], Json]:
    """Adds `line` and `column` to a refusal, and `file` unless the mistake is in the typed YAML."""

    def answer(project: Project, request: StudioRequest) -> Json:
        try:
            return route(project, request)
        except EditRefused as refusal:
            place = {"file": refusal.file, "line": refusal.line, "column": refusal.column}
            return {"error": str(refusal)} | {key: value for key, value in place.items() if value}

    return answer


_ROUTES = {"set": _set, "add": _add, "copy": _copy, "rename": _rename, "delete": _delete, "restore": _restore}
ROUTES = {name: _telling_the_place(route) for name, route in _ROUTES.items()}
