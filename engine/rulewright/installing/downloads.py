"""Downloads a zip, and holds any download to the limits of size and time."""

from __future__ import annotations

import ssl
import sys
import time
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

import urllib3
from dulwich.client import default_urllib3_manager

from rulewright.packs import installed
from rulewright.packs.origins import Origin, OriginError

SILENCE_SECONDS = 30
TOTAL_SECONDS = 600
CHECK_ADDRESS = "check the address and your connection, and try again"
_CHECK_CERTIFICATE = (
    "check the address and this computer's clock. To trust a certificate of your own, or of your workplace, set the "
    "environment variable SSL_CERT_FILE to its file"
) + ". Python from python.org trusts none until you run its `Install Certificates.command`" * (sys.platform == "darwin")


class DownloadMeter:
    """Counts the bytes of one download as they arrive, and stops it when it is too large or too slow."""

    def __init__(self, origin: Origin) -> None:
        self.origin, self.size, self.deadline = origin, 0, time.monotonic() + TOTAL_SECONDS

    def count(self, size: int, direction: str = "read") -> None:
        self.size += size
        if self.size > installed.MAX_DOWNLOAD:
            raise installed.too_large(self.origin, f"sends over {installed.MAX_DOWNLOAD // 1_000_000} MB")
        if time.monotonic() > self.deadline:
            raise fetch_failed(self.origin, f"it takes over {TOTAL_SECONDS // 60} minutes")


def fetch_failed(origin: Origin, cause: object, help: str = CHECK_ADDRESS) -> OriginError:
    """Builds the error for a fetch that has failed. A library's text may quote the address, so secrets are cut."""
    text = str(cause) or type(cause).__name__
    # The libraries wrap the system's own error, which is the clearest, in several of theirs.
    for each in _chain_of(cause):
        if isinstance(getattr(each, "reason", None), urllib3.exceptions.ProxyError):
            help = "check the proxy that is set in the environment variable https_proxy, http_proxy or all_proxy"
        elif isinstance(each, ssl.SSLCertVerificationError):
            text, help = f"its certificate is not trusted: {each.verify_message.rstrip('.')}", _CHECK_CERTIFICATE
        elif isinstance(each, ssl.SSLError):
            text = f"no secure connection can be made ({each.reason or each})"
        elif isinstance(each, TimeoutError):
            text = f"the server is silent for {SILENCE_SECONDS} seconds"
        elif isinstance(each, OSError) and each.strerror:
            text = each.strerror
    if origin.path is None:
        url = urlsplit(origin.address)
        for secret in filter(None, (url.netloc.rpartition("@")[0], url.query)):
            text = text.replace(secret, "…")
    return OriginError(f"{origin} cannot be fetched: {text}", help)


def _chain_of(error: object) -> Iterator[BaseException]:
    """Yields an exception, and then each one that was being handled when it was raised."""
    while isinstance(error, BaseException):
        yield error
        error = error.__context__


def download(origin: Origin) -> bytes:
    meter, url, chunks = DownloadMeter(origin), urlsplit(origin.address), []
    login = f"{unquote(url.username)}:{unquote(url.password or '')}" if url.username else None
    address = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
    try:
        # dulwich's pool honours the proxy variables, so zips and repositories go the same way.
        pool = default_urllib3_manager(None, base_url=address, timeout=SILENCE_SECONDS)
        headers = urllib3.make_headers(basic_auth=login, user_agent="rulewright")
        with pool.request("GET", address, headers=headers, preload_content=False) as response:
            if response.status != 200:
                raise fetch_failed(origin, f"the server answers {response.status}")
            while chunk := response.read1(65_536):
                meter.count(len(chunk))
                chunks.append(chunk)
    except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
        raise fetch_failed(origin, error) from None
    return b"".join(chunks)
