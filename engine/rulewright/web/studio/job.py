"""Answers one long request in a process of its own, which the server can kill.

The argument is the pack's path, and the request is a line of JSON on standard input. It prints lines of JSON:
`{"progress": …}` any number of times, and then `{"reply": …}`.
"""

from __future__ import annotations

import gc
import json
import os
import sys
from pathlib import Path
from threading import Thread

from rulewright.web.studio.handler import handle
from rulewright.web.studio.project import Project


def _exit_with_server() -> None:
    """Ends this process when standard input closes, as it does if the server is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    # Linking makes many objects that all stay alive, so frequent collections find nothing.
    gc.set_threshold(500_000, 50)
    values = json.loads(sys.stdin.readline())
    Thread(target=_exit_with_server, daemon=True).start()
    project = Project(Path(sys.argv[1]))
    reply = handle(project, values, lambda progress: print(json.dumps({"progress": progress}), flush=True))
    print(json.dumps({"reply": reply}), flush=True)


if __name__ == "__main__":
    main()
