"""The addresses at which other devices reach a server: this machine's own, or that of a proxy."""

from __future__ import annotations

import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from rulewright.diagnostics import UsageError

_URL = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?((?:/[\w.~-]+)*)/*", re.ASCII | re.IGNORECASE)
_USUAL_PORTS = {"http": "80", "https": "443"}


class PublicUrl(NamedTuple):
    """The address of a proxy or a tunnel. `origin` is written as a browser writes it, and `path` may be empty."""

    origin: str
    name: str
    path: str

    def __str__(self) -> str:
        return self.origin + self.path


def read_public_url(text: str) -> PublicUrl:
    """Reads the value of `--public-url`. Raises UsageError."""
    if not (found := _URL.fullmatch(text.strip())):
        example = "https://games.example.org"
        raise UsageError(f"`{text}` is not an address for --public-url; write it in full, such as {example}")
    scheme, name, port = found[1].lower(), found[2].lower(), found[3]
    origin = f"{scheme}://{name}" + (f":{port}" if port not in (None, _USUAL_PORTS[scheme]) else "")
    return PublicUrl(origin, name.strip("[]"), found[4])


def network_addresses() -> list[str]:
    """Returns this machine's addresses, with the one that a phone is likeliest to reach first.

    That is the default route's. Without one, home routers hand out addresses that start with 192.168 or 10.
    """
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = {each for each in found if not (ip_address(each).is_loopback or ip_address(each).is_link_local)}
    routed = _default_route_address()
    order = sorted(usable, key=lambda ip: (ip != routed, not ip.startswith("192.168."), not ip.startswith("10."), ip))
    return order or ["127.0.0.1"]


def _default_route_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a datagram socket only looks the route up, and sends nothing. The address is reserved for examples.
        probe.connect(("198.51.100.1", 9))
        return str(probe.getsockname()[0])
    return None
