"""Guards both servers: checks each request's host, origin and size, and adds security headers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright.web.addresses import PublicUrl

BODY_LIMIT = 64 * 1024  # bytes, in a request or a WebSocket message; a line or a form is far smaller
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_WRONG_NAME = "This server does not answer to that name. Use the link that it printed. A proxy needs --public-url."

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

    def headers(self, origins: Iterable[str]) -> list[tuple[bytes, bytes]]:
        """Returns the headers for a page that is served at one of `origins`."""
        # Safari before 16 does not count a WebSocket as 'self'. A policy has no way to write an IPv6 address.
        sockets = "".join(f" ws{origin.removeprefix('http')}" for origin in origins if "[" not in origin)
        content_security = (
            f"default-src 'none'; script-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; form-action 'self'; "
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

    Any other name may be a stranger's site that has pointed itself at this machine. With `public`, requests may
    also come through a proxy at that address, whether or not it rewrites their host and path.
    """

    def __init__(
        self,
        app: ASGIApp,
        hosts: Iterable[str] = (),
        policy: SecurityPolicy = TABLE_POLICY,
        public: PublicUrl | None = None,
    ) -> None:
        self.policy, self.public = policy, public
        self.app = app
        self.hosts = {*LOOPBACK, *(host.lower() for host in hosts), *([public.name] if public else [])}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message.get("headers", ()),
                    *self.policy.headers([] if refusal else self._origins(scope)),
                ]
            await send(message)

        refusal = self._refusal(scope)
        if self.public and self.public.path and scope["path"].startswith(f"{self.public.path}/"):
            scope = {**scope, "root_path": self.public.path}
        if scope["type"] == "http":
            await (refusal or self.app)(scope, receive, send_with_headers)
        elif refusal:
            await send({"type": "websocket.close"})
        else:
            await self.app(scope, receive, send)

    def _origins(self, scope: Scope) -> list[str]:
        """Returns the origins that this server's own pages may have, going by a request's host."""
        own = f"http://{Headers(scope=scope).get('host', '').lower()}"
        return [own, self.public.origin] if self.public else [own]

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        name = (name if port.isdecimal() else host).strip("[]")
        if name not in self.hosts and name != scope["server"][0]:
            return PlainTextResponse(_WRONG_NAME, 403)
        if any(origin.lower() not in self._origins(scope) for origin in headers.getlist("origin")):
            return PlainTextResponse("This server answers only its own pages.", 403)
        # The server reads no further than a stated length, so that is the one thing to hold to the limit.
        limit = self.policy.body_limit
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > limit:
            return PlainTextResponse(f"A request must state its length, which is at most {limit:,} bytes.", 413)
        return None
