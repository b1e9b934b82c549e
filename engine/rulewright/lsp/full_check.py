"""Runs a full `check` of the open files' packs, in its own process, so that it slows no answer and can be cancelled."""

from __future__ import annotations

import asyncio
import gc
import json
import sys
from pathlib import Path

from rulewright.checking.checker import check
from rulewright.diagnostics import UsageError
from rulewright.lsp.editor_diagnostics import EditorDiagnostic, Extent, editor_diagnostic
from rulewright.lsp.workspace import Workspace
from rulewright.packs.loader import Loader, real_path


async def check_fully(documents: Workspace, paths: list[Path]) -> dict[Path, list[EditorDiagnostic]]:
    """Checks some paths in a subprocess, and returns the diagnostics by file. Cancelling this ends the process."""
    unsaved = {str(path): text for path, text in documents.unsaved.items()}
    request = json.dumps([list(map(str, paths)), unsaved, list(map(str, documents.siblings))])
    pipe = asyncio.subprocess.PIPE
    # Without -P, Python would import from the working folder, which is a stranger's pack.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        answer, stderr = await process.communicate(request.encode())
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise UsageError(f"the packs could not be checked: {stderr.decode(errors='replace')}")
    found: dict[Path, list[EditorDiagnostic]] = {}
    for file, (extent, *rest) in json.loads(answer):
        found.setdefault(Path(file), []).append(EditorDiagnostic(Extent(*extent), *rest))
    return found


def _main() -> None:
    # A large pack is millions of objects that all stay in use, so looking them over often only costs time.
    gc.set_threshold(500_000, 50)
    paths, unsaved, siblings = json.load(sys.stdin)
    loader = Loader(unsaved)
    loader.add_siblings(map(Path, siblings))
    json.dump([(str(real_path(each.file)), editor_diagnostic(each)) for each in check(paths, loader)], sys.stdout)


if __name__ == "__main__":
    _main()
