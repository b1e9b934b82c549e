"""The workbench's routes. Each answers with HTML, of which the page takes the parts that it shows."""

from __future__ import annotations

import re
from asyncio import CancelledError
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from itertools import takewhile
from pathlib import Path
from threading import Lock

from markupsafe import Markup, escape
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from rulewright.analysis.odds import percent
from rulewright.analysis.trials import SUCCESS
from rulewright.book import html
from rulewright.diagnostics import PackError, UsageError, printable
from rulewright.game.answers.values import read_number
from rulewright.packs.loader import display_path
from rulewright.web.serving import STATIC
from rulewright.web.tokens import new_token, same_token
from rulewright.web.workbench import adding
from rulewright.web.workbench.cards import cards_of
from rulewright.web.workbench.chart import chart_of, in_every_mode, left_to_chance
from rulewright.web.workbench.starts import FIRST_CAST, Asked, game_from, start_of, starts
from rulewright.web.workbench.trying import MOST_LINES, try_lines
from rulewright.web.workbench.watching import LoadedPack, Watcher

_HERE = Path(__file__).parent
Values = Mapping[str, str]


def _ticked(text: str) -> Markup:
    """A message, with what it holds in backticks set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


class Workbench:
    """`app` serves it under `/token/`, and nothing of the pack anywhere else."""

    def __init__(self, path: Path) -> None:
        self.token = new_token()
        self._watcher = Watcher(path)
        # Files are read and linked by one request at a time. Only a count, which has games of its own, goes on beside.
        self._lock = Lock()
        self._last_chart = object()
        self._jinja = html.environment(_HERE / "templates")
        self._jinja.filters |= {"ticked": _ticked, "percent": percent, "left_to_chance": left_to_chance}
        self._jinja.globals |= {"start_of": start_of, "ID": adding.ID}
        self.app = Starlette(
            routes=[
                Route("/workbench/entry.css", lambda request: FileResponse(html.TEMPLATES / "entry.css")),
                Mount("/workbench", StaticFiles(directory=_HERE / "static")),
                Mount("/static", StaticFiles(directory=STATIC)),
                Route("/{token}/", self._route(self._page)),
                Route("/{token}/news", self._route(self._news)),
                Route("/{token}/form", self._route(self._form)),
                Route("/{token}/try", self._route(self._try), methods=["POST"]),
                Route("/{token}/odds", self._route(self._odds, locked=False), methods=["POST"]),
                Route("/{token}/add", self._route(self._add), methods=["POST"]),
            ]
        )

    def _route(
        self, answer: Callable[[Values], Response], locked: bool = True
    ) -> Callable[[Request], Awaitable[Response]]:
        def work(values: Values) -> Response:
            with self._lock if locked else nullcontext():
                try:
                    return answer(values)
                except PackError as error:
                    return self._render("trouble", diagnostics=error.diagnostics, trouble="")
                except UsageError as error:
                    return self._render("trouble", diagnostics=[], trouble=str(error))

        async def endpoint(request: Request) -> Response:
            if not same_token(request.path_params["token"], self.token):
                return PlainTextResponse("This link is not the workbench's. Use the one that it last printed.", 404)
            values = QueryParams(await request.body()) if request.method == "POST" else request.query_params
            try:
                return await run_in_threadpool(work, values)
            except CancelledError:
                # Ctrl-C came during a long count. That ends it, and is no fault to print a traceback for.
                self._last_chart = object()
                return PlainTextResponse("The workbench is stopping.", 503)

        return endpoint

    def _render(self, name: str, **values: object) -> Response:
        return HTMLResponse(printable(self._jinja.get_template(f"{name}.html").render(values)))

    def _loaded(self) -> LoadedPack:
        if loaded := self._watcher.reading().loaded:
            return loaded
        raise UsageError("the pack has not loaded yet; mend its problems first")

    def _page(self, values: Values) -> Response:
        return self._render("workbench", path=display_path(self._watcher.path), cast=FIRST_CAST, success=SUCCESS)

    def _news(self, values: Values) -> Response:
        reading = self._watcher.reading()
        if values.get("seen") == str(reading.number):
            return Response(status_code=204)
        loaded = reading.loaded
        if loaded is None:
            return self._render("news", reading=reading, loaded=None)
        cards, kinds = cards_of(loaded, values.get("find", "")), adding.kinds_to_add(loaded)
        return self._render("news", reading=reading, loaded=loaded, cards=cards, starts=starts(loaded), kinds=kinds)

    def _try(self, values: Values) -> Response:
        game, lines = game_from(self._loaded(), _asked(values)), values.get("lines", "").split("\n")
        return self._render("trial", trial=try_lines(game, lines), most=MOST_LINES)

    def _odds(self, values: Values) -> Response:
        line, of = values.get("line", "").strip(), values.get("of", "").strip() or SUCCESS
        mine = self._last_chart = object()
        with self._lock:
            games = in_every_mode(self._loaded(), _asked(values))
        # Nobody waits for this chart once another has been asked for.
        wanted = takewhile(lambda game: self._last_chart is mine, games)
        return self._render("chart", chart=chart_of(wanted, line, of, patient="patient" in values))

    def _form(self, values: Values) -> Response:
        loaded = self._loaded()
        form = adding.form_of(loaded.game.rules, values.get("kind", ""))
        return self._render("form", form=form, why_not=adding.why_not_written(loaded.pack))

    def _add(self, values: Values) -> Response:
        loaded = self._loaded()
        form = adding.form_of(loaded.game.rules, values.get("(kind)", ""))
        proposal = adding.propose(self._watcher.path, self._watcher.reading(), form, values)
        why_not, wrote = adding.why_not_written(loaded.pack), ""
        if "(write)" in values and proposal.path and not (proposal.mistakes or why_not):
            adding.write(proposal.path, proposal.text)
            wrote = display_path(proposal.path)
        return self._render("proposal", proposal=proposal, why_not=why_not, wrote=wrote)


def _asked(values: Values) -> Asked:
    reroll = read_number(values.get("reroll", "")) or 0
    return Asked(values.get("start", ""), values.get("cast", ""), values.get("mode", ""), reroll)
