"""Serves the studio on a folder: its page, its requests and its jobs, all below a secret token."""

from __future__ import annotations

import asyncio
import json
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from threading import Lock

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from rulewright.packs.reading import FILE_SIZE
from rulewright.web.guard import SecurityPolicy
from rulewright.web.serving import STATIC
from rulewright.web.studio.handler import handle
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import Json
from rulewright.web.tokens import new_token, same_token

_PAGE = Path(__file__).parent / "static"
_TABLE = Path(__file__).parents[1] / "table" / "static"
_OF_FORMS = ("forms.", "entries.", "steps.", "editor.complete", "editor.hover", "editor.language")
# A request may hold the largest file of a pack, which grows in JSON. CodeMirror and the book have inline styles, and
# the table and the book are shown in frames.
STUDIO_POLICY = SecurityPolicy(
    2 * FILE_SIZE,
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-src 'self' blob:; frame-ancestors 'self'",
    "SAMEORIGIN",
)


class StudioServer:
    """An ASGI app that serves the studio under `/TOKEN/`, and nothing anywhere else."""

    def __init__(self, path: Path) -> None:
        self.token = new_token()
        self._project = Project(path)
        # One request at a time reads the rules. Saving has its own lock, so it never waits for a slow check.
        self._rules_lock, self._files_lock = Lock(), Lock()
        # Forms read the pack on their own, so that they never wait for a trial or a check.
        self._forms_project, self._forms_lock = Project(path), Lock()
        folders = {"studio": _PAGE, "static": STATIC, "table": _TABLE, "vendor": _PAGE / "vendor"}
        routes = [
            Route("/", self._page),
            Route("/ask", self._ask, methods=["POST"]),
            Route("/job", self._job, methods=["POST"]),
            *(Mount(f"/{name}", StaticFiles(directory=path)) for name, path in folders.items() if path.is_dir()),
        ]
        self._routes = Starlette(routes=[Mount(f"/{self.token}", routes=routes)])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if same_token(scope["path"].removeprefix("/").partition("/")[0], self.token):
            await self._routes(scope, receive, send)
        elif scope["type"] == "http":
            error = "This link is not the studio's. Use the one that `rulewright workbench` last printed."
            refusal = (
                JSONResponse({"error": error}, 404) if scope["method"] == "POST" else PlainTextResponse(error, 404)
            )
            await refusal(scope, receive, send)
        else:
            await send({"type": "websocket.close"})

    def _page(self, request: Request) -> Response:
        html = (_PAGE / "index.html").read_text(encoding="utf-8")
        return HTMLResponse(html.replace('data-place="browser"', 'data-place="folder"'))

    async def _ask(self, request: Request) -> Response:
        try:
            reply = await run_in_threadpool(self._answer, await _values_of(request))
        except asyncio.CancelledError:
            # Ctrl-C came during a slow request, which is no fault to print a traceback for.
            reply = {"error": "The studio is stopping."}
        return Response(json.dumps(reply), media_type="application/json")

    def _answer(self, values: object) -> Json:
        route = str(values.get("do")) if isinstance(values, dict) else ""
        if route.startswith(_OF_FORMS):
            with self._forms_lock:
                return handle(self._forms_project, values)
        with self._files_lock if route in ("files.read", "files.write") else self._rules_lock:
            return handle(self._project, values)

    async def _job(self, request: Request) -> Response:
        return _JobResponse(self._project.path, await _values_of(request))


async def _values_of(request: Request) -> object:
    """Returns a request's JSON, or else None, which the handler refuses."""
    with suppress(ValueError, RecursionError):
        return await request.json()
    return None


class _JobResponse(Response):
    """Runs a request in a subprocess and streams what it prints. The subprocess is killed when the page hangs up."""

    def __init__(self, path: Path, values: object) -> None:
        super().__init__()
        self._path, self._values = path, values

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # -P keeps the working folder, which may be a stranger's pack, off the import path.
        command = [sys.executable, "-P", "-m", "rulewright.web.studio.job", str(self._path)]
        # Ctrl-C in the terminal reaches the subprocess too, which would print a traceback there.
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        tasks = [asyncio.ensure_future(self._relay(process, send)), asyncio.ensure_future(receive())]
        with suppress(asyncio.CancelledError):
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()

    async def _relay(self, process: asyncio.subprocess.Process, send: Send) -> None:
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps(self._values).encode() + b"\n")
        headers = [(b"content-type", b"application/x-ndjson")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while chunk := await process.stdout.read(65_536):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        failure = {"reply": {"error": "The work ended before it had an answer. Try again, or ask for less."}}
        last = f"{json.dumps(failure)}\n" if await process.wait() else ""
        await send({"type": "http.response.body", "body": last.encode()})
