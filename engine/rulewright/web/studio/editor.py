"""Answers the code editor and the list of problems, with the code that the language server uses.

Every offset counts code points, and the page converts them to its UTF-16 units.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rulewright.diagnostics import Report
from rulewright.lang.syntax_errors import KEYWORDS
from rulewright.lsp.assistance import completions, hover_text, symbol_under
from rulewright.lsp.cursor import Cursor, cursor_at
from rulewright.lsp.script_keys import ALWAYS, PARENTS, script_keys
from rulewright.packs.reading import source_of
from rulewright.packs.rules import Setup, link_despite_errors
from rulewright.web.studio import problems
from rulewright.web.studio.handler import Route, handle
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import Json, StudioRequest

# Put in a script at the caret, to find the caret again once the script has been written as YAML.
_CARET = "caret0mark0"


def _language(project: Project, request: StudioRequest) -> Json:
    """Gives what the page needs to colour scripts: the keywords, and the keys under which scripts stand in a file."""
    keys = set(ALWAYS)
    loader = project.loader()
    if request.get("keys", bool, False) and (pack := loader.pack(project.path)):
        rules = link_despite_errors(loader, Setup((pack,)), Report())[0]
        keys |= script_keys(rules.names) if rules else set()
    return {"keywords": KEYWORDS, "keys": sorted(keys), "parents": PARENTS}


def _caret_in_file(project: Project, request: StudioRequest) -> tuple[Path, str, int] | None:
    """Returns the file that the editor's text belongs to, the whole text of that file, and the caret's offset in it."""
    place, text, offset = (
        StudioRequest(request.get("place", dict)),
        request.get("text", str),
        request.get("offset", int),
    )
    if "file" in place.values:
        return project.resolve(place.get("file", str)), text, len(source_of("", text[:offset]).text)
    # The edit that the form would make, which is a patch for a built-in entry. It is never applied.
    edit = handle(project, place.values | {"do": "entries.set", "value": text[:offset] + _CARET + text[offset:]})
    for name, changed in edit.get("changes", {}).items():
        if changed and _CARET in changed:
            return project.resolve(name), changed.replace(_CARET, ""), changed.index(_CARET)
    return None


@contextmanager
def _cursor(project: Project, request: StudioRequest) -> Iterator[Cursor | None]:
    """Gives the cursor, with the editor's text standing in for its file until the block ends."""
    if (found := _caret_in_file(project, request)) is None:
        yield None
        return
    (path, text, offset), documents = found, project.workspace
    documents.unsaved[path] = text
    try:
        line, column = documents.file(path).source.position(max(0, offset))
        yield cursor_at(documents, path, line - 1, column - 1) if documents.is_rulewright_file(path) else None
    finally:
        del documents.unsaved[path]


def _complete(project: Project, request: StudioRequest) -> Json:
    """Lists what could stand at `offset` in `text`, which is at `place`. `partial` says that more typing finds more."""
    with _cursor(project, request) as cursor:
        symbols = completions(cursor) if cursor else []
        options = [{"name": each.name, "detail": each.detail, "text": each.text} for each in symbols]
        return {"options": options, "partial": bool(cursor and cursor.loader.partial)}


def _hover(project: Project, request: StudioRequest) -> Json:
    with _cursor(project, request) as cursor:
        symbol = cursor and symbol_under(cursor)
        return {"text": hover_text(symbol) if symbol else ""}


ROUTES: dict[str, Route] = {
    "check": problems.check,
    "remember": problems.remember,
    "language": _language,
    "complete": _complete,
    "hover": _hover,
}
