"""Builds the studio, serves it to this computer alone, and opens it in the browser."""

from __future__ import annotations

import argparse
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from build_site import ROOT, build

# A browser keeps its projects by address, so the port must be the same each time.
PORT = 8470


class SiteHandler(SimpleHTTPRequestHandler):
    def guess_type(self, path: str) -> str:
        # Windows takes these from its registry, where they are often wrong.
        known = {".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}
        return known.get(Path(path).suffix) or super().guess_type(path)

    def log_message(self, *arguments: object) -> None:
        """Logs nothing."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 tools/start.py studio", description=__doc__)
    parser.add_argument("--port", type=int, default=PORT, help="each port has its own projects (default: %(default)s)")
    parser.add_argument("--no-open", action="store_true", help="only print the address")
    options, folder = parser.parse_args(), ROOT / "build/studio"
    try:
        server = ThreadingHTTPServer(("127.0.0.1", options.port), partial(SiteHandler, directory=folder))
    except (OSError, OverflowError) as error:
        sys.exit(
            f"Port {options.port} cannot be used ({error}). If the studio is running already, open "
            f"http://127.0.0.1:{options.port}/. Otherwise give another with --port."
        )
    with server, suppress(KeyboardInterrupt):
        build(folder)
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"The studio is at {address}\nPress Ctrl-C to stop.", flush=True)
        if not options.no_open:
            webbrowser.open(address)
        server.serve_forever()


if __name__ == "__main__":
    main()
