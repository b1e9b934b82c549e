"""The routes behind the outline and the forms. Those that edit hand their work to `entries`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from rulewright.authoring.columns import entry_needs, written_kinds
from rulewright.authoring.example_values import example_field, example_script
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Kind, name_from
from rulewright.packs.loader import CORE
from rulewright.packs.rules import Rules
from rulewright.packs.writing import to_yaml
from rulewright.web.studio import entries
from rulewright.web.studio.form_controls import FormControls, choice_of
from rulewright.web.studio.form_sources import FormSources
from rulewright.web.studio.form_values import entry_values, nodes_in, smallest_edit, with_yaml_read
from rulewright.web.studio.handler import Route
from rulewright.web.studio.outline import kinds_to_add, outline_of, section_labels
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import Json, SelectedEntry, StudioRequest

_SAYS = 'say("Something happens.")\n'
# What a new entry of one of the engine's sections starts with.
_FIRST_FIELDS: dict[str, Json] = {
    "actions": {"effect": _SAYS},
    "procedures": {"effect": _SAYS},
    "stats": {"type": "number"},
    "shared": {"type": "number"},
    "result": {"type": "number"},
    "questions": {"type": "flag"},
    "records": {"fields": {"amount": "number"}},
    "options": {"values": [False, True]},
    "tables": {"rows": ["Something happens.", "Nothing happens."]},
    "scenarios": {"steps": [{"do": "gm new_scene", "expect": ["not fight.on"]}]},
}


def _outline(project: Project, request: StudioRequest) -> Json:
    return outline_of(FormSources(project))


def _kinds(project: Project, request: StudioRequest) -> Json:
    return {"kinds": kinds_to_add(FormSources(project).linked(request.get("scope", str, "")).rules)}


def _entry(project: Project, request: StudioRequest) -> Json:
    """Returns an entry's form: its controls, its values, and where each written part lies in its file."""
    (scope, section, id), sources = SelectedEntry.of(request), FormSources(project)
    linked = sources.linked(scope)
    entry = entry_values(sources, scope, section, id)
    form = FormControls(linked.rules, section, id, _packs(sources, scope)).form()
    for field in form["fields"]:
        if (section, field["key"]) == ("campaign", "mode") and "mode" not in entry.values:
            field["default"] = linked.rules.mode
        elif field["key"] == "name" and id and not field["needed"]:
            field["default"] = name_from(id)
        elif field["key"] == "name" and field["needed"]:
            field["help"] = "What players call it."
    campaigns = sources.campaigns() if entry.pack else {}
    return {
        "title": str(entry.values.get("name") or name_from(id or section)),
        "singular": section_labels(linked.rules, section)[1],
        "fields": form["fields"],
        "values": entry.values,
        "inherited": entry.inherited,
        "pack": entry.pack,
        "removed": entry.is_removed,
        "places": [{"path": at} | sources.place(node) for at, node in nodes_in(entry.written)] if entry.written else [],
        "campaigns": {
            name: header.text_of("name", name)
            for name, file in campaigns.items()
            if (header := file.section("campaign"))
        },
        "stale": linked.stale,
    }


def _packs(sources: FormSources, scope: str) -> list[Json]:
    """Lists the packs that a header or a test may name. A campaign names the pack beside it by its path."""
    packs = {id: pack for id, pack in sources.loader.built_in.items() if id != CORE}
    if scope:
        path = os.path.relpath(sources.pack.path, sources.project.resolve(scope).parent)
        packs = {Path(path).as_posix(): sources.pack} | packs
    return [choice_of(word, pack.name, pack.header.text_of("text")) for word, pack in packs.items()]


def _set(project: Project, request: StudioRequest) -> Json:
    """Gives one key of an entry the `value` that its control holds, or takes it away if there is none."""
    selected, key = SelectedEntry.of(request), request.get("key", str)
    entry = entry_values(FormSources(project), *selected)
    edit = smallest_edit((key,), entry.values.get(key), with_yaml_read(request.values.get("value")))
    return entries.set_field(project, selected, *edit) if edit else {"changes": {}, "before": {}, "label": ""}


def _add(project: Project, request: StudioRequest) -> Json:
    """Adds an entry with the fields that its kind needs."""
    rules = FormSources(project).linked(request.get("scope", str, "")).rules
    return entries.add_entry(project, request, _first_fields(rules, request.get("section", str)))


def _first_fields(rules: Rules, section: str) -> Json:
    """Returns the fields that a new entry starts with. Where one of several keys is needed, the form asks for it."""
    kind = written_kinds(rules).get(section)
    if kind and kind.declaration:
        fields: dict[str, Any] = {}
        for key in (keys[0] for keys in entry_needs(rules, kind) if len(keys) == 1 and keys != ["name"]):
            if key in kind.scripts:
                fields[key] = example_script(kind.scripts[key].returns, rules)
            else:
                fields[key] = _usual_value(rules, kind, key) if key in kind.fields else "Some words."
        return fields
    if section == "encounters":
        characters = [id for id, each in rules.entries("characters").items() if not each.setting("template")]
        return {"sides": {"heroes": characters[:1], "foes": characters[1:][-1:]}}
    return _FIRST_FIELDS.get(section, {})


def _usual_value(rules: Rules, kind: Kind, key: str) -> Any:
    """Returns what the kind's entries most often have in a field, or else an example. Their prose is their own."""
    field = kind.fields[key]
    values = [node.plain() for entry in kind.entries.values() if (node := entry.node.get(key))]
    if not values or field.type.form == Form.TEXT:
        return example_field(field, rules)
    return max(values, key=values.count)


def _yaml(project: Project, request: StudioRequest) -> Json:
    """Returns a mapping or a list as the text for a YAML box."""
    value = request.values.get("value")
    return {"text": to_yaml(value) if isinstance(value, dict | list) and value else ""}


ROUTES: dict[str, Route] = {
    "outline": _outline,
    "kinds": _kinds,
    "entry": _entry,
    "set": _set,
    "add": _add,
    "yaml": _yaml,
}
