"""Imports a spreadsheet for the page: as a new pack on a `ruleset`, or with none into the open pack."""

from __future__ import annotations

import os
import re
import tempfile
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from rulewright.authoring.cells import id_from
from rulewright.authoring.columns import kind_counted, written_kinds
from rulewright.authoring.grids import UnreadableSheet
from rulewright.authoring.importing import ImportResult, import_sheet
from rulewright.authoring.sheet_finder import is_workbook
from rulewright.authoring.sheet_importer import link_unfinished
from rulewright.diagnostics import UsageError
from rulewright.packs.bundled import usual_kinds
from rulewright.packs.file_names import file_names
from rulewright.packs.loader import Loader, Pack
from rulewright.web.studio.handler import Route
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, StudioRequest, bytes_of

# The importer's advice names the flags of `rulewright import`. The page has a control for each.
_CONTROLS = {
    r'add --column "(.*)"': r"write “\1” under Columns",
    r"--column (\w+=HEADER)": r"“\1” under Columns",
    r"--column": "Columns",
    r"with --sheet(?: NAME)?": "under Sheet",
    r"encoding: --encoding": "encoding under Encoding:",
    r"--encoding": "encoding",
    r"add --patch": "tick “Rows may change built-in entries”",
    r"--requires ": "the ruleset ",
}


def kinds(project: Project, request: StudioRequest) -> Json:
    """Lists the kinds that a sheet may hold, the likeliest first."""
    pack = _base(project, request)
    rules = link_unfinished(pack.loader, [pack], pack)[0]
    usual = [section for id, section in usual_kinds().items() if id in rules.choice.below]
    found = written_kinds(rules)
    return {"kinds": sorted(found, key=lambda each: (each not in usual, not found[each].declaration, each))}


def read(project: Project, request: StudioRequest) -> Json:
    """Returns the `findings` about a sheet and, if any row is good, the `text` of a file and its `path`."""
    pack, section = _base(project, request), request.get("kind", str)
    given = PurePosixPath(request.get("name", str).replace("\\", "/"))
    stem = id_from(given.stem)[:60] or "sheet"
    if not pack.built_in and not pack.path.is_dir():
        raise UsageError("This pack is one file, so no file can join it. Move it into a folder, as `pack.yaml`.")
    if is_workbook(Path(given.name)) and not find_spec("openpyxl"):
        raise UsageError("This copy of the studio cannot read workbooks. Save the sheet as CSV, and open that.")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, stem + re.sub(r"[^.\w]", "", given.suffix)[:10])
        file.write_bytes(bytes_of(request.values.get("content")))
        out = Path(folder, stem, "pack.yaml") if pack.built_in else _free_path(project.root, stem)
        try:
            done = import_sheet(
                file,
                section,
                [pack.id if pack.built_in else str(pack.path)],
                out,
                _renames(request.get("columns", str, "")),
                request.get("sheet", str, "").strip() or None,
                request.get("encoding", str, "").strip() or None,
                request.get("patch", bool, False),
            )
        except (UnreadableSheet, UsageError) as error:
            raise UsageError(_for_page(str(error).replace(str(file), given.name))) from None
    return _reply(done) | {"path": out.name}


def _base(project: Project, request: StudioRequest) -> Pack:
    ruleset = request.get("ruleset", str, "")
    if ruleset and ruleset not in usual_kinds():
        raise UsageError(NOT_UNDERSTOOD)
    return Loader().built_in[ruleset] if ruleset else project.pack()


def _free_path(folder: Path, stem: str) -> Path:
    stem = "imported" if stem in ("pack", "campaign") else stem
    paths = (folder / name for name in file_names(stem, ".yaml"))
    return next(path for path in paths if not os.path.lexists(path))


def _renames(text: str) -> dict[str, str]:
    renames = {}
    for line in filter(str.strip, text.splitlines()):
        field, _, header = (part.strip() for part in line.partition("="))
        if not field or not header or field.lower() in renames:
            raise UsageError(f"Under Columns, give each field once, on a line such as text=Description, not `{line}`.")
        renames[field.lower()] = header
    return renames


def _reply(done: ImportResult) -> Json:
    findings = [
        {
            "severity": each.severity,
            "place": done.sheet.place(each),
            "message": each.message,
            "help": _for_page(each.help),
        }
        for each in done.findings
    ]
    patched = f", and changes to {done.patched}" if done.patched else ""
    return {
        "findings": findings,
        "text": done.text,
        "summary": kind_counted(done.added, done.kind) + patched,
        "left_out": done.left_out,
    }


def _for_page(advice: str) -> str:
    for flag, control in _CONTROLS.items():
        advice = re.sub(flag, control, advice)
    return advice


ROUTES: dict[str, Route] = {"kinds": kinds, "read": read}
