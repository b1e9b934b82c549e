"""Reads the files of one commit of a git repository. Nothing is checked out, so no hook, filter or link has effect."""

from __future__ import annotations

import hashlib
import io
import re
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlparse

from dulwich.client import GitClient, HTTPUnauthorized, TCPGitClient, Urllib3HttpGitClient
from dulwich.errors import GitProtocolError, NotGitRepository
from dulwich.object_store import BaseObjectStore, MemoryObjectStore, ObjectStoreGraphWalker, peel_sha
from dulwich.objects import Commit, ObjectID, Tree
from dulwich.pack import DELTA_TYPES, take_msb_bytes_at, unpack_object_at
from dulwich.repo import Repo

from rulewright.diagnostics import UsageError, did_you_mean
from rulewright.installing.downloads import CHECK_ADDRESS, SILENCE_SECONDS, DownloadMeter, fetch_failed
from rulewright.packs.installed import Files, cleaned, too_large
from rulewright.packs.origins import Origin, OriginError
from rulewright.packs.received_files import clean_path, worth_reading

MAX_UNPACKED = 256_000_000  # bytes of all the objects that a repository sends
MAX_OBJECTS = 100_000  # that it sends, and names in one commit
_MAX_NAME = 4_000  # characters of a path
_COMMIT = re.compile("[0-9a-f]{7,40}")
Refs = Mapping[Any, Any]


def fetch_commit(origin: Origin, commit: str = "") -> tuple[str, Files, list[str]]:
    """Fetches a commit, or else the origin's `ref`. Returns the commit, its files, and the names left out."""
    try:
        if origin.path:
            with Repo(origin.path) as repository:
                return _read(origin, repository.object_store, repository.get_refs(), commit)
        # One commit is enough, but some servers send only a branch's or a tag's latest without its history.
        with suppress(GitProtocolError, ConnectionResetError, _NeedsHistory):
            return _read(origin, *_download(origin, commit, depth=1), commit)
        return _read(origin, *_download(origin, commit, depth=None), commit)
    except OriginError:
        raise
    except NotGitRepository:
        help = "check the path" if origin.path else CHECK_ADDRESS
        raise fetch_failed(origin, "there is no git repository there", help) from None
    except HTTPUnauthorized:
        raise fetch_failed(origin, "it is private, or does not exist", "check the address, or ask for a zip") from None
    except UsageError as error:
        raise fetch_failed(origin, error, "ask its author for a repository or a zip of the pack alone") from None
    except Exception as error:
        # On damaged data, dulwich raises anything from AssertionError to zlib.error.
        raise fetch_failed(origin, error) from None


class _NeedsHistory(Exception):
    """Raised when a commit can be found only among all of a repository's commits."""


class _MeteredHttpClient(Urllib3HttpGitClient):
    """Counts all that the server sends. dulwich's `report_activity` is not called over HTTP."""

    meter: DownloadMeter

    def _http_request(self, *args: Any, **keywords: Any) -> tuple[Any, Callable[[int], bytes]]:
        response, read = super()._http_request(*args, **keywords)

        def metered(size: int) -> bytes:
            self.meter.count(len(data := read(size)))
            return data

        return response, metered


def _client(origin: Origin) -> tuple[GitClient, str]:
    url, meter = urlparse(origin.address), DownloadMeter(origin)
    if url.scheme == "git":
        host = url.hostname or ""
        return TCPGitClient(host, url.port, report_activity=meter.count, timeout=SILENCE_SECONDS), url.path
    client = _MeteredHttpClient.from_parsedurl(url)
    assert isinstance(client, _MeteredHttpClient)
    client.meter, client._timeout = meter, SILENCE_SECONDS
    return client, url.path


def _download(origin: Origin, commit: str, depth: int | None) -> tuple[BaseObjectStore, Refs]:
    (client, path), received, store = _client(origin), io.BytesIO(), MemoryObjectStore()

    def wants(refs: Refs, depth: int | None = None) -> list[ObjectID]:
        if getattr(client, "dumb", False):
            # dulwich would unpack such a server's objects before their size is known.
            raise fetch_failed(origin, "the server offers only plain files", "use a git server, or a zip")
        wanted = commit.encode() or _find_ref(origin, refs)
        if wanted in refs.values() or (depth and len(wanted) == 40):
            return [ObjectID(wanted)]
        if depth:
            raise _NeedsHistory
        return sorted({id for name, id in refs.items() if re.fullmatch(rb"refs/(heads|tags)/[^^]+", name)})

    walker = ObjectStoreGraphWalker([], lambda id: [], shallow=set())
    refs = client.fetch_pack(path, wants, walker, received.write, depth=depth).refs
    if not (data := received.getvalue()) and depth:
        raise _NeedsHistory
    _check_sizes(origin, data)
    file, finish, _ = store.add_pack()
    file.write(data)
    finish()
    return store, refs


def _check_sizes(origin: Origin, pack: bytes) -> None:
    """Adds up the sizes that a git pack file declares, each before that object is unpacked."""
    count, offset, total = int.from_bytes(pack[8:12]), 12, 0
    if count > MAX_OBJECTS:
        raise too_large(origin, f"sends over {MAX_OBJECTS:,} objects")

    def add(size: int) -> None:
        nonlocal total
        if (total := total + size) > MAX_UNPACKED:
            raise too_large(origin, f"would unpack to over {MAX_UNPACKED // 1_000_000} MB")

    for _ in range(count):
        header = take_msb_bytes_at(pack[offset : offset + 10], 0)[0]
        add((header[0] & 0x0F) + (_number(header[1:]) << 4))
        unpacked, offset = unpack_object_at(pack, offset, hashlib.sha1)
        if unpacked.pack_type_num in DELTA_TYPES:
            # A delta starts with the size of its base, and then that of its result.
            start = b"".join(unpacked.decomp_chunks)[:20]
            add(_number(take_msb_bytes_at(start, take_msb_bytes_at(start, 0)[1])[0]))


def _number(digits: list[int]) -> int:
    return sum((digit & 0x7F) << (7 * place) for place, digit in enumerate(digits))


def _find_ref(origin: Origin, refs: Refs) -> bytes:
    """Returns the id of the origin's tag or branch, or the commit that it names, which may be abbreviated."""
    ref = origin.ref or "HEAD"
    if len(ref) == 40 and _COMMIT.fullmatch(ref.lower()):
        return ref.lower().encode()
    for name in (f"refs/tags/{ref}", f"refs/heads/{ref}", ref):
        if found := refs.get(name.encode()):
            return bytes(found)
    if _COMMIT.fullmatch(ref.lower()):
        return ref.lower().encode()
    names = [name.decode(errors="replace").split("/", 2)[-1] for name in refs if b"^" not in name and b"/" in name]
    cause = f"it has no tag or branch `{ref}`" if origin.ref else "it has no default branch"
    raise fetch_failed(origin, cause, did_you_mean(ref, names, "give a tag, a branch or a commit as `ref`"))


def _read(origin: Origin, store: BaseObjectStore, refs: Refs, commit: str) -> tuple[str, Files, list[str]]:
    wanted = commit.encode() or _find_ref(origin, refs)
    ids = [id for id in store if id.startswith(wanted)] if len(wanted) < 40 else [ObjectID(wanted)]
    if len(ids) != 1 or ids[0] not in store or not isinstance(found := peel_sha(store, ids[0])[1], Commit):
        help = "run `rulewright install --update` to take what it has now" if commit else "check `ref`"
        raise fetch_failed(origin, f"it has no commit {wanted.decode()}", help)
    entries = dict(_entries(origin, store, found.tree))
    blobs = {name: id for name, id in entries.items() if id and clean_path(name)}
    sizes = {id: store[id].raw_length() for id in set(blobs.values())}
    given = dict[str, bytes | None].fromkeys(entries)
    for name in worth_reading({name: sizes[id] for name, id in blobs.items()}):
        given[name] = store[blobs[name]].as_raw_string()
    return found.id.decode(), *cleaned(given, unwrap=False)


def _entries(origin: Origin, store: BaseObjectStore, top: ObjectID) -> Iterator[tuple[str, ObjectID | None]]:
    """Yields each path in a tree with its blob, or with None if it is a link, a submodule or oddly named."""
    waiting, count = [("", top)], 0
    for folder, id in waiting:
        tree = store[id]
        if not isinstance(tree, Tree):
            raise fetch_failed(origin, "the repository is damaged")
        for name, mode, child in tree.iteritems():
            path = folder + name.decode(errors="replace")
            # Trees may share their parts, so a few objects can stand for billions of names.
            if (count := count + 1) > MAX_OBJECTS or len(path) > _MAX_NAME:
                raise too_large(origin, f"holds over {MAX_OBJECTS:,} files and folders, or a path that is too long")
            is_plain = name not in (b"", b".", b"..") and b"/" not in name and b"\\" not in name
            if is_plain and stat.S_ISDIR(mode):
                waiting.append((f"{path}/", child))
            else:
                yield path, child if is_plain and stat.S_ISREG(mode) else None
