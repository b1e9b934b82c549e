"""The Python side of `static/worker.js`, which runs under Pyodide. Only JSON text passes between the two."""

from __future__ import annotations

import gc
import json
import os
import shutil
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from rulewright.packs.loader import real_path
from rulewright.web.studio.handler import handle
from rulewright.web.studio.project import Project


class MirroredProject:
    """Keeps a copy of the page's files in `folder`, and answers requests about them."""

    def __init__(self, folder: Path) -> None:
        self.folder = real_path(folder)
        self.project = Project(self.folder)
        self._edits = count(1)

    def mirror(self, message: str) -> None:
        """Applies `{packPath, files, replaceAll}`, as `mirror` in `engine.js` describes it."""
        change = json.loads(message)
        if change["replaceAll"]:
            for path in self.folder.iterdir():
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        # Deletions come first, since a new folder may take a file's name.
        for name, content in sorted(change["files"].items(), key=lambda item: item[1] is not None):
            # A name that no file can have is left out, so that the rest of the project still opens.
            with suppress(OSError, ValueError):
                self._write(self._inside(name), content)
        pack = self.folder
        with suppress(ValueError):
            pack = self._inside(change["packPath"])
        if change["replaceAll"] or pack != self.project.path:
            self.project = Project(pack)

    def answer(self, request: str, report_progress: Callable[[str], None]) -> str:
        reply = handle(self.project, json.loads(request), lambda progress: report_progress(json.dumps(progress)))
        return json.dumps(reply, allow_nan=False)

    def _inside(self, name: str) -> Path:
        """Returns the path that the page calls `name`. Raises ValueError for one outside the folder."""
        return self.folder / real_path(self.folder / name).relative_to(self.folder)

    def _write(self, path: Path, content: str | dict[str, str] | None) -> None:
        if content is None:
            path.unlink()
            while (path := path.parent) != self.folder:
                path.rmdir()
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else b64decode(content["base64"]))
        # A file is read again when its time changes, and a browser's clock is too coarse to tell two edits apart.
        edit = next(self._edits)
        os.utime(path, (edit, edit))


def start() -> MirroredProject:
    """Sets the worker's interpreter up, and returns an empty project."""
    # Linking makes many objects that all stay alive, so frequent collections find nothing.
    gc.set_threshold(500_000, 50)
    folder = Path("/project")
    folder.mkdir()
    os.chdir(folder)
    return MirroredProject(folder)
