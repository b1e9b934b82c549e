"""Routes that add, change, copy, rename and delete entries. Each replies with new texts for the page to apply."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from rulewright.authoring import editing
from rulewright.authoring.editing import Edit
from rulewright.diagnostics import Span, UsageError
from rulewright.lang.vocabulary import name_from
from rulewright.packs.loader import Loader, real_path
from rulewright.web.studio.handler import Route
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, SelectedEntry, StudioRequest


def _place(project: Project, selected: SelectedEntry) -> tuple[Loader, Path, str, str]:
    """Returns the first arguments of every function in `editing`."""
    return project.loader(), project.target(selected.scope), selected.section, selected.id


def _label(selected: SelectedEntry) -> str:
    return name_from(selected.id) or f"the {selected.section}"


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


def _name(request: StudioRequest) -> str:
    if name := request.get("name", str).strip():
        return name
    raise UsageError("Give it a name first.")


def _selection_of_new(project: Project, edit: Edit, scope: str, section: str) -> Json:
    if section == "campaign":
        scope = project.name_of(next(iter(edit.changes))) or ""
    return SelectedEntry(scope, section, edit.id)._asdict()


def _set(project: Project, request: StudioRequest) -> Json:
    if "value" not in request.values:
        raise UsageError(NOT_UNDERSTOOD)
    return set_field(project, SelectedEntry.of(request), request.field(), request.values["value"])


def set_field(project: Project, selected: SelectedEntry, field: Sequence[str | int], value: object) -> Json:
    """Gives a field a value, or removes it if the value is ABSENT."""
    edit = editing.set_field(*_place(project, selected), field, value)
    return edit_reply(project, edit, f"Change {_label(selected)}")


def add_entry(project: Project, request: StudioRequest, fields: Json) -> Json:
    """Adds an entry with the request's `name` and these fields, or a campaign if that is the `section`."""
    scope, section, name = request.get("scope", str, ""), request.get("section", str), _name(request)
    loader, target = project.loader(), project.target(scope)
    if section == "campaign":
        edit = editing.add_campaign(loader, project.path, name, fields)
    else:
        id = editing.new_id(loader, target, section, name)
        edit = editing.add_entry(loader, target, section, id, {"name": name} | fields)
    return edit_reply(project, edit, f"Add {name}", _selection_of_new(project, edit, scope, section))


def _copy(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    edit = editing.copy_entry(*_place(project, selected), _name(request))
    select = _selection_of_new(project, edit, selected.scope, selected.section)
    return edit_reply(project, edit, f"Copy {_label(selected)}", select)


def _delete(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    edit = editing.delete_entry(*_place(project, selected))
    scope = "" if selected.section == "campaign" else selected.scope
    header = SelectedEntry(scope, "campaign" if scope else "pack", "")
    uses = editing.uses_elsewhere(*_place(project, selected))
    uses.sort(key=lambda use: project.name_of(use.source.path) is None)
    described = [_describe_use(project, use, edit) for use in uses]
    return edit_reply(project, edit, f"Delete {_label(selected)}", header._asdict()) | {"uses": described}


def _describe_use(project: Project, use: Span, edit: Edit) -> Json:
    """Tells where a use stands once an edit is made. For a file of another pack, `file` starts with that pack's id."""
    file = project.name_of(use.source.path) or f"{use.source.pack}/{Path(use.source.path).name}"
    after = edit.changes.get(real_path(use.source.path))
    return {"file": file, "line": _line_after(use, after) if after else use.line}


def _line_after(use: Span, text: str) -> int:
    blocks = SequenceMatcher(None, use.source.text.split("\n"), text.split("\n")).get_matching_blocks()
    return next((use.line + new - old for old, new, size in blocks if old < use.line <= old + size), use.line)


def _rename(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    edit = editing.rename_entry(*_place(project, selected), _name(request))
    reply = edit_reply(project, edit, f"Rename {_label(selected)}", selected._replace(id=edit.id)._asdict())
    return reply | ({"note": edit.note} if edit.note else {})


def _restore(project: Project, request: StudioRequest) -> Json:
    selected = SelectedEntry.of(request)
    edit = editing.restore_entry(*_place(project, selected))
    return edit_reply(project, edit, f"Restore {_label(selected)}", selected._asdict())


ROUTES: dict[str, Route] = {"set": _set, "copy": _copy, "rename": _rename, "delete": _delete, "restore": _restore}
