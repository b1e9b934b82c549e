"""Finds the files of packs from elsewhere, by the lock and the cache. Nothing here uses the network."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from rulewright.diagnostics import UsageError
from rulewright.packs.lock import LOCK, Lock, Pin, read_lock
from rulewright.packs.origins import Origin, OriginError
from rulewright.packs.received_files import clean_path, receive, unzip

MAX_DOWNLOAD = 64_000_000  # bytes of one zip, or of what one repository sends
# It is hidden so that a search for the user's own packs passes over it, wherever the cache is.
_FETCHED = ".fetched"
RUN_INSTALL = "run `rulewright install` on your campaign or pack"
Files = Mapping[str, bytes]


def cache_folder(digest: str) -> Path:
    """Returns the folder for the files that have this hash."""
    if not (cache := os.environ.get("RULEWRIGHT_CACHE")):
        from platformdirs import user_cache_dir  # which the studio does not ship

        cache = user_cache_dir("rulewright", appauthor=False)
    return Path(os.path.realpath(cache), _FETCHED, digest)


def fetched_root(path: Path) -> Path | None:
    """Returns the top of the fetched repository or zip that holds a path, or None for the user's own files."""
    if _FETCHED not in path.parts:
        return None
    tops = (each for each in (path, *path.parents) if each.parent.name == _FETCHED)
    return next((each for each in tops if re.fullmatch("[0-9a-f]{64}", each.name)), None)


def digest_of(files: Files) -> str:
    """Hashes the names and contents of some files, whatever their order."""
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def cleaned(given: Mapping[str, bytes | None], unwrap: bool) -> tuple[Files, list[str]]:
    """Returns the files to keep, with text as UTF-8 and Unix line ends, and the names of those left out."""
    # Locks hold the hash of this result, so a change to what is kept needs a new lock format.
    received = receive(given, unwrap)
    files = {name: data.encode() if isinstance(data, str) else data for name, data in received.files.items()}
    return files, received.left_out


def zip_files(origin: Origin, data: bytes | None = None) -> tuple[Files, list[str]]:
    """Cleans the files of a zip that has been downloaded as `data`, or else lies on this computer."""
    try:
        if data is None:
            if not origin.path or not origin.path.is_file():
                raise OriginError(f"there is no zip at {origin}", "give its path from this file", "unknown-pack")
            if origin.path.stat().st_size > MAX_DOWNLOAD:
                raise too_large(origin, f"is over {MAX_DOWNLOAD // 1_000_000} MB")
            data = origin.path.read_bytes()
        return cleaned(unzip(data), unwrap=True)
    except (OSError, UsageError) as error:
        help = "name a zip of the pack's folder; a repository is written as `{git: ADDRESS}`"
        raise OriginError(f"{origin} cannot be unpacked. {error}", help) from None


def too_large(origin: Origin, how: str) -> OriginError:
    return OriginError(f"{origin} {how}", "ask its author for a repository or a zip of the pack alone", "too-large")


def is_cached(digest: str) -> bool:
    """Returns whether the cache holds exactly the files that have this hash."""
    top, files = cache_folder(digest), {}
    try:
        for path in top.rglob("*"):
            if path.is_symlink():
                return False
            if path.is_file() and (name := clean_path(path.relative_to(top).as_posix())):
                files[name] = path.read_bytes()
    except OSError:
        return False
    return os.path.isdir(top) and digest_of(files) == digest


def store(files: Files) -> str:
    """Puts files in the cache, whole or not at all, and returns their hash."""
    if is_cached(digest := digest_of(files)):
        return digest
    top = cache_folder(digest)
    try:
        top.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=top.parent) as scratch:
            (draft := Path(scratch, "files")).mkdir()
            for name, data in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
            if not is_cached(digest):
                shutil.rmtree(top, ignore_errors=True)
                draft.rename(top)
    except OSError as error:
        # Another process may have stored the same files just now.
        if not is_cached(digest):
            help = "set the environment variable RULEWRIGHT_CACHE to a folder that you can write to"
            raise OriginError(f"the cache at `{top.parent}` cannot be written: {error.strerror}", help) from None
    return digest


class InstalledPacks:
    """Gives the folder of each origin for one loader. `watch` is told each path on which the answer depends."""

    def __init__(self, watch: Callable[[Path], None] = lambda path: None) -> None:
        self.watch = watch
        # Local zips that differ from their pinned copy, which is used in their place.
        self.changed_zips: set[Origin] = set()
        self._locks: dict[Path, Lock] = {}
        self._found: dict[tuple[Origin, Pin | None], Path] = {}

    def locks(self, folders: Sequence[Path]) -> Iterator[Lock]:
        """Yields the locks in and above each of some folders, the nearest first."""
        for folder in (each for start in folders for each in (start, *start.parents)):
            if folder not in self._locks:
                self.watch(folder / LOCK)
                self._locks[folder] = read_lock(folder)
            yield self._locks[folder]

    def pin(self, origin: Origin, folders: Sequence[Path]) -> Pin | None:
        return next((pin for lock in self.locks(folders) if (pin := lock.pins.get(lock.key(origin)))), None)

    def folder_of(self, origin: Origin, folders: Sequence[Path]) -> Path:
        """Returns the cached files of an origin, as the first lock that has it pins them. Raises OriginError."""
        key = (origin, self.pin(origin, folders))
        if key not in self._found:
            self._found[key] = cache_folder(self._digest(*key))
        return self._found[key]

    def _digest(self, origin: Origin, pin: Pin | None) -> str:
        if pin:
            self.watch(cache_folder(pin.digest))
        if origin.kind == "zip" and origin.path:
            self.watch(origin.path)
            return self._local_zip(origin, pin)
        if pin is None:
            raise OriginError(f"{origin} is not installed: no `{LOCK}` lists it", RUN_INSTALL)
        if not is_cached(pin.digest):
            if os.path.isdir(cache_folder(pin.digest)):
                raise OriginError(f"the copy of {origin} no longer matches the hash in `{LOCK}`", RUN_INSTALL)
            raise OriginError(f"{origin} is not installed on this computer", RUN_INSTALL)
        return pin.digest

    def _local_zip(self, origin: Origin, pin: Pin | None) -> str:
        """Unpacks a zip on this computer, which needs no `install`. Once it is pinned, only the pinned files count."""
        try:
            files = zip_files(origin)[0]
            if pin and digest_of(files) != pin.digest:
                raise OriginError(f"{origin} no longer matches the hash in `{LOCK}`", f"{RUN_INSTALL}, with `--update`")
        except OriginError:
            if not pin or not is_cached(pin.digest):
                raise
            self.changed_zips.add(origin)
            return pin.digest
        return store(files)
