"""Tells a book's form by its file's name, and an earlier book from any other file by its stamp."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from rulewright.diagnostics import UsageError

STAMP = "rulewright book, format 1"
_STAMPED = STAMP.rstrip("0123456789").encode()
_HEAD = 200  # bytes, within which either form carries its stamp
_FORMS = {"": "html", ".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown"}


def form_of(path: Path) -> str:
    """Returns `html` or `markdown`, by a file's name. Raises UsageError."""
    if form := _FORMS.get(path.suffix.lower()):
        return form
    hint = "; for a PDF, print the HTML from a browser" * (path.suffix.lower() == ".pdf")
    raise UsageError(f"cannot write `{path.name}`: end the name with .html or .md{hint}")


def refuse_to_replace_other_file(path: Path) -> None:
    """Raises UsageError unless a path is free, or holds an empty file or an earlier book."""
    if not os.path.exists(path):
        return
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if not (head := file.read(_HEAD)) or _STAMPED in head:
                    return
    raise UsageError(f"`{path}` is already there, and is not a book that rulewright wrote; pick another name")
