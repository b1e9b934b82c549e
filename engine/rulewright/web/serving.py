"""Binds a port, and runs an app there behind the guard."""

from __future__ import annotations

import errno
import mimetypes
import os
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from rulewright.diagnostics import UsageError
from rulewright.web.addresses import PublicUrl, network_addresses
from rulewright.web.guard import BODY_LIMIT, TABLE_POLICY, Guard, SecurityPolicy

# Styles, scripts and the icon that both servers offer under /static.
STATIC = Path(__file__).parent / "static"
# Some systems' own tables call a script `text/plain`, and a browser then refuses to run it.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Listener:
    """Binds a port and serves an app on it. Raises UsageError if the address cannot be used.

    It listens from the moment that it is made, so its links can be printed before `run`. Port 0 is any free one. With
    `or_any`, so is a port that is taken.

    `urls` are the addresses that links may start with, the likeliest first. Behind a proxy there is only `public`.
    """

    def __init__(
        self, host: str = "127.0.0.1", port: int = 0, *, or_any: bool = False, public: PublicUrl | None = None
    ) -> None:
        try:
            self.socket = _bind(host, port, or_any)
        except (OSError, UnicodeError) as error:
            code = getattr(error, "errno", None) or 0
            if code in (errno.EADDRINUSE, errno.EACCES):
                raise UsageError(f"cannot use port {port}: {os.strerror(code)}; choose another with --port") from None
            raise UsageError(f"`{host}` is no address of this machine; --host 0.0.0.0 listens on all") from None
        address, self.port = self.socket.getsockname()[:2]
        self.public, self.on_loopback = public, ip_address(address).is_loopback and not public
        self._names = network_addresses() if ip_address(address).is_unspecified else [host]
        own = [f"http://[{name}]:{self.port}" if ":" in name else f"http://{name}:{self.port}" for name in self._names]
        self.urls = [str(public)] if public else own
        self.url = self.urls[0]
        self._server: uvicorn.Server | None = None
        self._is_stopped = False

    def run(self, app: ASGIApp, policy: SecurityPolicy = TABLE_POLICY) -> None:
        """Serves until Ctrl-C or `stop`."""
        for ending, media_type in MEDIA_TYPES.items():
            mimetypes.add_type(media_type, ending)
        config = uvicorn.Config(
            Guard(app, self._names, policy, self.public),
            lifespan="off",
            # The access log would print every token.
            access_log=False,
            log_level="error",
            server_header=False,
            proxy_headers=False,
            ws_max_size=BODY_LIMIT,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)
        with self.socket, suppress(KeyboardInterrupt):
            if not self._is_stopped:
                self._server.run([self.socket])

    def stop(self) -> None:
        """Ends `run`, from another thread, even if it has not begun yet."""
        self._is_stopped = True
        if self._server:
            self._server.should_exit = True


def _bind(host: str, port: int, or_any: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if or_any and error.errno == errno.EADDRINUSE:
            return _bind(host, 0, False)
        raise
    # Each connection inherits this. Without it, a second small message waits 40 ms for the first to be acknowledged.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound
