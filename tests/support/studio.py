"""The studio for tests: its handler, and its server on a free loopback port."""

import json
import os
import threading
from contextlib import contextmanager

import httpx
import pytest

from rulewright.web.serving import Listener
from rulewright.web.studio.handler import handle
from rulewright.web.studio.project import Project, find_pack
from rulewright.web.studio.server import STUDIO_POLICY, StudioServer
from support import ROOT


def ask(folder, request):
    """Gives the handler's reply, as the page gets it. Pass a Project for `folder` to keep state between requests."""
    project = folder if isinstance(folder, Project) else Project(folder)
    reply = json.loads(json.dumps(handle(project, request)))
    assert "traceback" not in reply, reply["traceback"]
    return reply


@contextmanager
def serving(pack, port=0):
    """Serves the studio on a pack, and gives its link."""
    studio, listener = StudioServer(find_pack(pack)), Listener(port=port)
    thread = threading.Thread(target=listener.run, args=[studio, STUDIO_POLICY], daemon=True)
    thread.start()
    link = f"{listener.url}/{studio.token}/"
    # It can be stopped only once it has started.
    httpx.get(link, trust_env=False, verify=False, timeout=60).raise_for_status()
    try:
        yield link
    finally:
        listener.stop()
        thread.join(60)


def accessibility_faults(page):
    """Gives what axe-core finds wrong with a page, as a rule and an element each."""
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    if not axe.exists():
        stop = pytest.fail if os.environ.get("RULEWRIGHT_NEEDS_BROWSER") else pytest.skip
        stop("axe-core is not installed; `npm install` gets it")
    page.evaluate(axe.read_text(encoding="utf-8"))
    violations = page.evaluate("async () => (await axe.run({iframes: false, preload: false})).violations")
    return [(each["id"], node["html"]) for each in violations for node in each["nodes"]]
