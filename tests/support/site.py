"""The static site for tests: built once a run, and served under a sub-path with no special headers."""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parents[2] / "tools"
SUB_PATH = "some/where"


def no_browser(why):
    if os.environ.get("RULEWRIGHT_NEEDS_BROWSER"):
        pytest.fail(f"RULEWRIGHT_NEEDS_BROWSER is set, but {why}")
    pytest.skip(f"no browser: {why}")


def built_once(root):
    """Builds the site at `SUB_PATH` in `root`, unless another pytest worker is doing so, and waits for it.

    If `RULEWRIGHT_SITE` names a site that has just been built, that is copied instead.
    """
    log, unfinished = root / "log.txt", root / "unfinished.txt"
    try:
        root.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 900
        while not log.exists() and time.monotonic() < deadline:
            time.sleep(0.2)
    else:
        try:
            with unfinished.open("wb") as out:
                if built := os.environ.get("RULEWRIGHT_SITE"):
                    shutil.copytree(built, root / SUB_PATH)
                else:
                    subprocess.run([sys.executable, TOOLS / "build_site.py", root / SUB_PATH], stdout=out, stderr=out)
        finally:
            os.replace(unfinished, log)
    assert (root / SUB_PATH / "rulewright-site.json").is_file(), log.read_text()
    return root / SUB_PATH


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        """Logs nothing."""


@contextmanager
def serving(site, handler=QuietHandler):
    """Serves a site that lies at `SUB_PATH` in some folder, and gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=site.parents[1])) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        finally:
            server.shutdown()
