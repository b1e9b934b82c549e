"""Fetches what the campaigns, packs and scenarios at a path require, and brings their locks up to date."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.diagnostics import PackError, Report, UsageError, listing
from rulewright.packs.dependencies import resolve_packs
from rulewright.packs.discovery import SearchResult, search
from rulewright.packs.installed import InstalledPacks, cache_folder, digest_of, is_cached, store, zip_files
from rulewright.packs.loader import File, Loader, Pack, display_path, is_yaml
from rulewright.packs.lock import LOCK, Lock, Pin, PinKey, read_lock
from rulewright.packs.origins import Origin, OriginError
from rulewright.packs.rules import Rules, Setup
from rulewright.packs.setups import Target, campaign_setup, load_rules, locate
from rulewright.saves.differences import compare_versions
from rulewright.scenarios.discovery import scenarios_in

MAX_ORIGINS = 100  # in one run, since each fetched pack may name more
# Mistakes that leave a pack missing. Any other is for `check` to report.
_UNRESOLVED = ("not-installed", "bad-source", "unknown-pack", "duplicate-pack", "wrong-version", "too-large")
Say = Callable[[str], None]


class InstallError(Exception):
    """Says why an install failed. Unlike with a PackError, the packs may still load."""


class _Fetcher:
    """Fetches origins into the cache, each only once in a run."""

    def __init__(self, say: Say) -> None:
        self.say = say
        self._results: dict[tuple[Origin, Pin | None], Pin | OriginError] = {}

    def get(self, origin: Origin, pin: Pin | None) -> Pin:
        """Makes sure that the cache has what is pinned, or with no pin the origin's latest."""
        key = (replace(origin, folder=""), pin)
        if key not in self._results:
            if len(self._results) >= MAX_ORIGINS:
                message = f"over {MAX_ORIGINS} repositories and zips are required"
                raise OriginError(message, "install fewer campaigns at a time", "too-large")
            try:
                self._results[key] = self._fetch(origin, pin)
            except OriginError as error:
                self._results[key] = error
        if isinstance(result := self._results[key], OriginError):
            raise result
        return result

    def _fetch(self, origin: Origin, pin: Pin | None) -> Pin:
        # A zip at hand is always read, so that a newer one does not go unnoticed.
        is_at_hand = origin.kind == "zip" and origin.path and origin.path.is_file()
        if pin and not is_at_hand and is_cached(pin.digest):
            return pin
        # dulwich is slow to import, and CI runs `install` even where there is nothing to fetch.
        from rulewright.installing.downloads import download
        from rulewright.installing.repositories import fetch_commit

        if origin.kind == "git":
            commit, files, left_out = fetch_commit(origin, pin.commit if pin else "")
        else:
            commit, (files, left_out) = "", zip_files(origin, None if origin.path else download(origin))
        if pin and digest_of(files) != pin.digest:
            help = "if you expect a change, run `rulewright install --update`, which shows it"
            raise OriginError(f"the files of {origin} do not match the hash in `{LOCK}`", help)
        fetched = Pin(store(files), commit)
        self.say(f"Fetched {origin}{f', commit {commit[:10]}' * bool(commit)}.")
        if missed := [name for name in left_out if is_yaml(Path(name)) and ".github/" not in name]:
            self.say(f"  Left out, as a link or for its name: {listing(f'`{name}`' for name in missed[:10])}.")
        return fetched


class _Resolution(InstalledPacks):
    """Fetches each origin that one campaign or pack turns out to need, and records its pin in `used`."""

    def __init__(self, fetcher: _Fetcher, lock: Lock, update: bool) -> None:
        super().__init__()
        self.fetcher, self.lock, self.update = fetcher, lock, update
        self.used: dict[PinKey, Pin] = {}

    def pin(self, origin: Origin, folders: Sequence[Path]) -> Pin | None:
        return None if self.update else self.lock.pins.get(self.lock.key(origin)) or super().pin(origin, folders)

    def folder_of(self, origin: Origin, folders: Sequence[Path]) -> Path:
        pin = self.used[self.lock.key(origin)] = self.fetcher.get(origin, self.pin(origin, folders))
        return cache_folder(pin.digest)


class _EarlierResolution(_Resolution):
    """Gives the packs that a campaign had before, even where its `ref` has been edited since."""

    def pin(self, origin: Origin, folders: Sequence[Path]) -> Pin | None:
        key = self.lock.key(origin)
        other_refs = (pin for each, pin in self.lock.pins.items() if each[:2] == key[:2])
        return self.lock.pins.get(key) or next(other_refs, None)

    def folder_of(self, origin: Origin, folders: Sequence[Path]) -> Path:
        pin = self.pin(origin, folders)
        return cache_folder(pin.digest) if pin and is_cached(pin.digest) else super().folder_of(origin, folders)


@dataclass
class _Installer:
    """One run of `install`. `before` has each lock as it was read, and `after` as it will be written."""

    top: Path
    fetcher: _Fetcher
    report: Report = field(default_factory=Report)
    before: dict[Path, Lock] = field(default_factory=dict)
    after: dict[Path, Lock] = field(default_factory=dict)
    # The lock's folder, for the main file of each campaign and pack that has been resolved.
    done: dict[Path, Path] = field(default_factory=dict)

    def lock(self, folder: Path) -> Lock:
        if folder not in self.after:
            self.before[folder], self.after[folder] = read_lock(folder), read_lock(folder)
        return self.after[folder]

    def resolve_all(self, target: Target, update: bool) -> None:
        loader = Loader()
        work = search(loader, [target], campaigns_in_packs=True)
        self.report.extend(work.problems.errors)
        for pack in work.packs:
            if not pack.built_in:
                self._resolve(loader, pack.main, pack, update)
        for file in (*work.campaigns, *work.loose):
            self._resolve(loader, file, None, update)

    def _resolve(self, loader: Loader, main: File, pack: Pack | None, update: bool) -> None:
        if main.path in self.done:
            return
        # A subfolder that has a lock of its own keeps it, since that is the one which its campaigns read.
        inside = (each for each in main.path.parents if each.is_relative_to(self.top))
        lock = self.lock(next((each for each in inside if os.path.isfile(each / LOCK)), self.top))
        loader.installed = resolution = _Resolution(self.fetcher, lock, update)
        self.done[main.path], found = lock.folder, Report()
        work = SearchResult({pack: pack.files}) if pack else SearchResult(campaigns=[main])
        setups = [Setup((pack,)) if pack else campaign_setup(loader, main, self.report)]
        setups += [each.read(found)[1] for each in scenarios_in(loader, work, found) if each.node.get("packs")]
        for setup in filter(None, setups):
            failures = Report()
            is_resolved = resolve_packs(loader, list(setup.packs), setup.mode, failures, setup.folder)
            (found if is_resolved else self.report).extend(failures)
        self.report.extend(each for each in found.errors if each.code in _UNRESOLVED)
        # A file that cannot be read may name a pack, whose pin must not be dropped.
        self.report.extend(each for file in (pack.files if pack else [main]) for each in file.problems.errors)
        name = Path(os.path.relpath(main.path, lock.folder)).as_posix()
        lock.pins |= resolution.used
        for key in lock.pins:
            lock.users[key] = lock.users.get(key, set()) - {name} | ({name} if key in resolution.used else set())

    def resolve_sharers(self) -> None:
        """Resolves the other users of each pin that has moved, since the new version may require other packs."""
        for folder, lock in list(self.after.items()):
            moved = [key for key, pin in self.before[folder].pins.items() if lock.pins[key] != pin]
            for path in sorted({folder / name for key in moved for name in lock.users[key]} - self.done.keys()):
                if path.is_file() and ".." not in path.parts and path.is_relative_to(folder):
                    self.resolve_all(path, update=False)

    def drop_unused(self, whole_folder: bool) -> None:
        for folder, lock in self.after.items():
            for names in lock.users.values() if whole_folder else ():
                names -= {name for name in names if not os.path.isfile(folder / name)}
            lock.pins = {key: pin for key, pin in lock.pins.items() if lock.users[key]}

    def changes(self, path: Path) -> list[str]:
        """Says what the new pins change in the rules of one campaign or pack."""
        folder = self.done[path]
        name = Path(os.path.relpath(path, folder)).as_posix()
        old, new = (
            Lock(folder, {key: pin for key, pin in lock.pins.items() if name in lock.users[key]})
            for lock in (self.before[folder], self.after[folder])
        )
        if not old.pins or old.pins == new.pins or not _is_campaign_or_pack(path):
            return []
        quiet = _Fetcher(lambda text: None)
        was, now = (_rules(path, _EarlierResolution(quiet, lock, update=False)) for lock in (old, new))
        if now is None:
            lines = ["It does not load with the new packs. `rulewright check` says why."]
        elif was is None:
            lines = ["Its earlier rules cannot be loaded, so there is nothing to compare."]
        else:
            notes, differences = compare_versions(was, now)
            lines = [*notes, *(each.text for each in differences)] or ["Nothing in the rules has changed."]
        return [f"In `{display_path(path)}`:", *(f"  {line}" for line in lines)]

    def failure(self) -> InstallError:
        """Reports the errors, and says so if everything that was asked for still loads from the old lock."""
        summary, paths = "The install failed, and no lock was changed.", list(filter(_is_campaign_or_pack, self.done))
        had_pins = any(lock.pins for lock in self.before.values())
        if had_pins and paths and all(_rules(path, InstalledPacks()) for path in paths):
            summary += " The packs still load, with the copies that were installed before."
        return InstallError("\n\n".join([*map(str, self.report.errors), summary]))


def _is_campaign_or_pack(path: Path) -> bool:
    file = Loader().file(path)
    return bool(file.section("campaign") or file.section("pack"))


def _rules(path: Path, installed: InstalledPacks) -> Rules | None:
    loader = Loader()
    loader.installed = installed
    try:
        return load_rules(path, loader=loader)
    except (PackError, UsageError):
        return None


def install(target: Target, update: bool, say: Say) -> None:
    """Installs what a path requires, and tells `say` what happens.

    Raises InstallError or UsageError. No lock is written unless everything has been fetched.
    """
    path = locate(Loader(), target)
    installer = _Installer(path if path.is_dir() else path.parent, _Fetcher(say))
    try:
        installer.resolve_all(target, update)
        if not installer.report.errors:
            installer.resolve_sharers()
    except OriginError as error:
        raise UsageError(f"{error}; {error.help}") from None
    if installer.report.errors:
        raise installer.failure()
    installer.drop_unused(whole_folder=path.is_dir())
    for line in (line for each in installer.done for line in installer.changes(each)):
        say(line)
    for folder, lock in installer.after.items():
        shown = display_path(folder / LOCK)
        if lock.text() != installer.before[folder].text():
            try:
                lock.write()
            except OSError as error:
                raise UsageError(f"`{shown}` cannot be written: {error.strerror}") from None
            say(f"Wrote `{shown}`. Keep it with your files, so that everyone plays the same rules.")
        elif lock.pins:
            say(f"Everything is installed, as `{shown}` pins it.")
    if not any(lock.pins for lock in installer.after.values()):
        say("Nothing here comes from a repository or a zip, so there is nothing to install.")
