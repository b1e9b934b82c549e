"""Finds the pack's problems for the page, each with its fixes and the form that it belongs to.

A full check runs as a job, in another worker or process. The page hands its answer to `remember`, so that the checks
that follow each keystroke need only look at the entries that have changed since.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from zlib import crc32

from rulewright.checking import checker
from rulewright.diagnostics import PackError, UsageError
from rulewright.lsp.editor_diagnostics import EditorDiagnostic, Extent, editor_diagnostic
from rulewright.lsp.fixes import fixes_in_file, fixes_in_text
from rulewright.lsp.incremental_check import CachedDiagnostics, cache_by_entry, check_incrementally
from rulewright.lsp.positions import KeyPath, offsets_in_file, offsets_in_scalar, scalar_at
from rulewright.packs.loader import File, is_yaml
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, StudioRequest

# Entries that link in a moment under Pyodide. A larger pack is linked without those that the edit does not name.
_SMALL_PACK = 30
_MOST_WITH_FIXES = 200  # problems in one file; the rest get their fixes and forms as these are mended


@dataclass
class _Findings:
    """What is known of each file, by the page's name for it."""

    latest: dict[str, list[EditorDiagnostic]] = field(default_factory=dict)
    by_entry: dict[str, CachedDiagnostics] = field(default_factory=dict)


def check(project: Project, request: StudioRequest) -> Json:
    """Lists every problem. With `paths` it checks only what has changed in those files, and otherwise everything."""
    if "paths" not in request.values:
        checked = _check_fully(project)
        _remember(project, checked)
        return {"problems": list(_described(project)), "checked": checked}
    findings: _Findings = project.state.setdefault(__name__, _Findings())
    documents = project.workspace
    for name in map(str, request.get("paths", list)):
        findings.latest.pop(name, None)
        # What is no file of the pack has no problems of its own.
        with suppress(UsageError):
            path = project.resolve(name)
            if path.is_file() and documents.is_rulewright_file(path):
                found = check_incrementally(documents, path, findings.by_entry.get(name, {}), _SMALL_PACK)
                findings.latest[name] = found
                if name not in findings.by_entry and documents.file(path).root:
                    findings.by_entry[name] = cache_by_entry(documents.file(path), found)
    return {"problems": list(_described(project))}


def remember(project: Project, request: StudioRequest) -> Json:
    """Takes the `checked` part of a full check's reply, and links the rules, in case the next edit breaks them."""
    try:
        _remember(project, request.get("checked", dict))
    except (AttributeError, KeyError, TypeError, ValueError):
        raise UsageError(NOT_UNDERSTOOD) from None
    campaigns = [project.name_of(file.path) for file in project.workspace.files if file.section("campaign")]
    for scope in ("", *filter(None, campaigns)):
        with suppress(PackError, UsageError):
            project.linked(scope)
    return {}


def _checksum(file: File) -> int:
    return crc32(file.source.text.encode(errors="replace"))


def _check_fully(project: Project) -> Json:
    found: dict[str, list[EditorDiagnostic]] = {}
    loader = project.loader()
    for each in checker.check([project.path], loader):
        found.setdefault(project.name_of(each.file) or each.file, []).append(editor_diagnostic(each))
    paths = [file.path for file in project.workspace.files if file.path.is_relative_to(project.path)]
    checksums = {project.name_of(path): _checksum(loader.file(path)) for path in paths}
    return {"found": found, "checksums": checksums}


def _remember(project: Project, checked: Json) -> None:
    old: _Findings = project.state.get(__name__, _Findings())
    findings = project.state[__name__] = _Findings(by_entry=old.by_entry)
    for name, found in checked["found"].items():
        findings.latest[name] = [EditorDiagnostic(Extent(*extent), *rest) for extent, *rest in found]
    for name, checksum in checked["checksums"].items():
        file = project.workspace.file(project.resolve(name))
        if _checksum(file) != checksum:
            # The file has changed since, so a quick check knows better, or soon will.
            findings.latest[name] = old.latest.get(name, [])
        elif file.root:
            findings.by_entry[name] = cache_by_entry(file, findings.latest.get(name, []))


def _described(project: Project) -> Iterator[Json]:
    for name, found in sorted(project.state[__name__].latest.items()):
        path = project.root / name
        own = project.name_of(path) == name
        file = project.workspace.file(path) if own and found and is_yaml(path) else None
        for number, each in enumerate(found):
            problem = each.as_json() | {"file": name, "own": own, "fixes": []}
            yield problem | _in_file(name, file, each) if file and number < _MOST_WITH_FIXES else problem


def _in_file(name: str, file: File, found: EditorDiagnostic) -> Json:
    """Gives a problem's fixes and its form. One in a text value also has its place and fixes in that `script`."""
    start, end = offsets_in_file(file.source, found.extent)
    details: Json = {"fixes": [fix._asdict() for fix in fixes_in_file(found, file)]}
    key_path, node = scalar_at(file, start)
    details |= _form(name if file.section("campaign") else "", key_path)
    if node:
        start, end = offsets_in_scalar(node, start, end)
        fixes = [fix._asdict() for fix in fixes_in_text(found, node.text, start, end)]
        details["script"] = {"text": node.text, "start": start, "end": end, "fixes": fixes}
    return details


def _form(scope: str, key_path: KeyPath) -> Json:
    """Returns the `selection` and the `field` that some keys of a file lead to, if they lead into an entry."""
    keys = key_path[1:] if key_path[:1] == ("patch",) else key_path
    if keys[:1] in (("pack",), ("campaign",)):
        keys = (keys[0], "", *keys[1:])
    if len(keys) < 2 or keys[0] == "remove" or not isinstance(keys[1], str):
        return {}
    return {"selection": {"scope": scope, "section": keys[0], "id": keys[1]}, "field": list(keys[2:])}
