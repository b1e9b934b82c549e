"""The studio for tests: its handler, and its server on a free loopback port."""

import json
import os
import threading
from contextlib import contextmanager

import pytest
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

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


class ThreadJobServer(StudioServer):
    """Runs each job in a thread, to save starting Python for it. Such a job has no progress and cannot be stopped."""

    async def _job(self, request):
        reply = await run_in_threadpool(handle, Project(self._project.path), await request.json())
        return Response(json.dumps({"reply": reply}) + "\n")


@contextmanager
def serving(pack, server=StudioServer):
    """Serves the studio on a pack, and gives its link."""
    studio, listener = server(find_pack(pack)), Listener(port=0)
    thread = threading.Thread(target=listener.run, args=[studio, STUDIO_POLICY], daemon=True)
    thread.start()
    link = f"{listener.url}/{studio.token}/"
    try:
        yield link
    finally:
        listener.stop()
        thread.join(60)


def accessibility_faults(page, frames=()):
    """Gives what axe-core finds wrong with a page and with the given frames of it, as a rule and an element each."""
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    if not axe.exists():
        stop = pytest.fail if os.environ.get("RULEWRIGHT_NEEDS_BROWSER") else pytest.skip
        stop("axe-core is not installed; `npm install` gets it")
    for each in (page, *frames):
        each.evaluate(axe.read_text(encoding="utf-8"))
    run = "async (iframes) => (await axe.run({iframes, preload: false})).violations"
    violations = page.evaluate(run, bool(frames))
    return [(each["id"], node["html"]) for each in violations for node in each["nodes"]]
