"""The table's addresses, and a WebSocket for each open page.

A request is carried out whole before the next is read, on the one thread, so the game needs no lock.
"""

from __future__ import annotations

import asyncio
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.book.html import language_tag
from rulewright.game.records import Message
from rulewright.lang.vocabulary import GM
from rulewright.packs.translations import languages_of
from rulewright.web.serving import STATIC
from rulewright.web.table.page_html import page_html
from rulewright.web.table.parts import Json, lines
from rulewright.web.table.requests import reply_to
from rulewright.web.table.screens import Screens

_HERE = Path(__file__).parent


class _Page:
    """One open page. It remembers what it has been sent, so a slow one skips to the present and holds nobody up."""

    def __init__(self, socket: WebSocket, screens: Screens, seat: str, token: str) -> None:
        self.socket, self.screens, self.seat, self.token = socket, screens, seat, token
        self.stale = asyncio.Event()
        self._sections: Json = {}
        self._log: dict[int, list[Message]] = {}

    @property
    def has_valid_link(self) -> bool:
        """Tells whether the link still works. It stops once it is renewed, or its character is no player's.

        That of an invitation stops when the GM decides. If they accept, the page connects again, to its new seat.
        """
        return self.screens.table.seat_with(self.token) == self.seat

    async def send(self, message: Json) -> None:
        # A page that has gone is dropped by the loop that reads from it.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.send_text(json.dumps(message, separators=(",", ":")))

    async def follow(self, pages: set[_Page]) -> None:
        while await self.stale.wait() and self.has_valid_link:
            self.stale.clear()
            await self._update(self.screens.quick_sections(self.seat), self._log_update())
            # Every seat hears what happened before any sheet is worked out.
            await asyncio.sleep(0)
            if self.has_valid_link:
                full_sections = self.screens.full_sections(self.seat, {page.seat for page in pages})
                await self._update(full_sections, {})
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.close()

    async def _update(self, sections: Json, more: Json) -> None:
        changed = {key: value for key, value in sections.items() if self._sections.get(key, ...) != value}
        self._sections |= changed
        if changed or more:
            await self.send({"sections": changed, **more})

    def _log_update(self) -> Json:
        """Returns what the log lacks. The page drops its actions from the number `from` on, and adds these."""
        if self.seat in self.screens.table.invitations.open:
            return {}
        log, sent = self.screens.table.log, self._log
        start = next((number + 1 for number in reversed(sent) if log.get(number) is sent[number]), 0)
        if sent and start == next(reversed(sent)) + 1 and start not in log:
            return {}
        self._log = log.copy()
        seen = self.screens.view(self.seat)
        actions = [[number, lines(seen.read(log[number]))] for number in log if number >= start]
        return {"log": {"from": start, "actions": [action for action in actions if action[1]]}}


def table_app(screens: Screens, urls: Sequence[str] = ()) -> Starlette:
    """Returns the table's routes. `urls` are the addresses among which the GM may choose for the links.

    A page is in the language of `screens`, unless its browser has chosen another.
    """
    table = screens.table
    pages: set[_Page] = set()
    by_language = {screens.language or "en": screens}

    def languages() -> list[str]:
        return sorted({"en", screens.language or "en", *languages_of(table.game.rules)})

    def screens_for(connection: HTTPConnection) -> Screens:
        chosen = next((each for each in languages() if language_tag(each) == connection.cookies.get("language")), None)
        if chosen is None:
            return screens
        return by_language.setdefault(chosen, Screens(table, screens.url, screens.on_loopback, chosen))

    def mark_all_stale() -> None:
        for page in pages:
            page.stale.set()

    async def no_seat(request: Request, error: Exception | None = None) -> Response:
        return HTMLResponse(page_html("no_seat.html", screens_for(request).translator, []), 404)

    async def seat_page(request: Request) -> Response:
        if not table.seat_with(request.path_params["token"]):
            return await no_seat(request)
        return HTMLResponse(page_html("static/seat.html", screens_for(request).translator, languages()))

    async def qr_code(request: Request) -> Response:
        seat, image = request.path_params["seat"], io.BytesIO()
        if table.seat_with(request.path_params["token"]) != GM or seat not in (*table.seats, *table.invitations.open):
            return await no_seat(request)
        url = at if (at := request.query_params.get("at", "")) in urls else screens.url
        segno.make(url + table.path_of(seat), error="m").save(image, kind="svg", light="#fff", omitsize=True)
        return Response(image.getvalue(), media_type="image/svg+xml")

    async def addresses(request: Request) -> Response:
        is_gm = table.seat_with(request.path_params["token"]) == GM
        return JSONResponse(list(urls)) if is_gm else await no_seat(request)

    async def live(socket: WebSocket) -> None:
        token = socket.path_params["token"]
        if (seat := table.seat_with(token)) is None:
            return await socket.close()
        await socket.accept()
        pages.add(page := _Page(socket, screens_for(socket), seat, token))
        mark_all_stale()
        try:
            async with asyncio.TaskGroup() as tasks:
                following = tasks.create_task(page.follow(pages))
                while (message := await socket.receive())["type"] == "websocket.receive" and page.has_valid_link:
                    reply = reply_to(page.screens, seat, message.get("text") or "")
                    # The page that replaces its own link carries on with the new one.
                    page.token = reply.pop("own_token", page.token)
                    mark_all_stale()
                    # The news goes first, so that a page which is told "done" already shows what was done.
                    await asyncio.sleep(0)
                    await page.send({"reply": reply})
                following.cancel()
        finally:
            pages.discard(page)
            mark_all_stale()

    routes = [
        Route("/seat/{token}", seat_page),
        Route("/seat/{token}/qr/{seat}", qr_code),
        Route("/seat/{token}/addresses", addresses),
        WebSocketRoute("/seat/{token}/live", live),
        Mount("/static", StaticFiles(directory=STATIC)),
        Mount("/table", StaticFiles(directory=_HERE / "static")),
    ]
    return Starlette(routes=routes, exception_handlers={404: no_seat})
