"""Guards both servers: checks each request's host, origin and size, and adds security headers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BODY_LIMIT = 64 * 1024  # bytes, in a request or a WebSocket message; a line or a form is far smaller
LOOPBACK = ("localhost", "127.0.0.1", "::1")

_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    # An address holds a token. With `no-referrer`, a browser would also blank the Origin of the page's own forms.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


@dataclass(frozen=True)
class SecurityPolicy:
    """What differs between the servers: the largest request, and what a page may load or be framed by."""

    body_limit: int
    content_security: str
    frame_options: str

    @property
    def headers(self) -> list[tuple[bytes, bytes]]:
        content_security = (
            "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
            + self.content_security
        )
        return [
            (b"content-security-policy", content_security.encode()),
            (b"x-frame-options", self.frame_options.encode()),
            *_HEADERS,
        ]


TABLE_POLICY = SecurityPolicy(
    BODY_LIMIT, "style-src 'self'; img-src 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'", "DENY"
)


class Guard:
    """Wraps an app. A request must name loopback, one of `hosts`, or the address at which it came in.

    Any other name may be a stranger's site that has pointed itself at this machine.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str] = (), policy: SecurityPolicy = TABLE_POLICY) -> None:
        self.policy = policy
        self.app = app
        self.hosts = {*LOOPBACK, *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *self.policy.headers]
            await send(message)

        refusal = self._refusal(scope)
        if scope["type"] == "http":
            await (refusal or self.app)(scope, receive, send_with_headers)
        elif refusal:
            await send({"type": "websocket.close"})
        else:
            await self.app(scope, receive, send)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        name = (name if port.isdecimal() else host).strip("[]")
        if name not in self.hosts and name != scope["server"][0]:
            return PlainTextResponse("This server does not answer to that name. Use the link that it printed.", 403)
        if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
            return PlainTextResponse("This server answers only its own pages.", 403)
        # The server reads no further than a stated length, so that is the one thing to hold to the limit.
        limit = self.policy.body_limit
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > limit:
            return PlainTextResponse(f"A request must state its length, which is at most {limit:,} bytes.", 413)
        return None
