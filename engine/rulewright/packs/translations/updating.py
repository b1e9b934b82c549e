"""Writes or updates a gettext file, and keeps every translation that it has."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import polib

from rulewright.diagnostics import PackError, Report, UsageError
from rulewright.packs.file_names import is_reserved_on_windows
from rulewright.packs.translations.catalogs import po_files
from rulewright.packs.translations.po_files import parse_po

_MOST_COMMENTS = 3


class Occurrence(NamedTuple):
    """One place of a text to translate. `what` tells the translator what it is."""

    text: str
    file: Path
    line: int
    what: str


class Progress(NamedTuple):
    path: Path
    texts: int
    translated: int


def update_po(
    folder: Path, language: str, title: str, found: Iterable[Occurrence], files: Collection[Path]
) -> Progress:
    """Brings a `locale` folder's file up to date with the texts that were `found` in `files`.

    The entries of other files that share the folder stay, and so do those that a translator added with no place.
    A translation whose text has gone is kept as obsolete, and proposed as fuzzy if that text was only reworded.
    Raises PackError for a broken file, which is left alone.
    """
    path = po_files(folder).get(language, folder / f"{language}.po")
    if is_reserved_on_windows(path.name):
        raise UsageError(f"Windows cannot hold a file called `{path.name}`; add the country, as in `{language}_XX`")
    if folder.is_symlink() or path.is_symlink():
        raise UsageError(f"`{path}` is reached through a link, so it would not be read; put the file itself there")
    catalog = _opened(path)
    catalog.metadata = _header(title, language) | catalog.metadata | {"Content-Type": "text/plain; charset=UTF-8"}
    by_text: dict[str, list[Occurrence]] = {}
    for each in found:
        by_text.setdefault(each.text, []).append(each)

    def is_anothers(place: tuple[str, str]) -> bool:
        file = file_of(place, folder)
        return file not in files and os.path.isfile(file)

    ours: dict[str, polib.POEntry] = {}
    others: list[polib.POEntry] = []
    just_gone: dict[str, dict[str, polib.POEntry]] = {}
    for entry in sorted(catalog, key=lambda entry: (bool(entry.obsolete), not _is_begun(entry))):
        had_places, entry.occurrences = bool(entry.occurrences), list(filter(is_anothers, entry.occurrences))
        if entry.msgid in by_text and entry.msgid not in ours:
            ours[entry.msgid] = entry
            continue
        entry.obsolete = entry.obsolete or entry.msgid in ours or (had_places and not entry.occurrences)
        if _is_begun(entry) or not entry.obsolete:
            others.append(entry)
        if had_places and entry.obsolete and entry.msgstr:
            just_gone.setdefault(entry.comment, {})[entry.msgid] = entry
    for text, places in by_text.items():
        entry = ours.setdefault(text, polib.POEntry(msgid=text))
        entry.obsolete = False
        comments = dict.fromkeys(" ".join(each.what.split()) for each in places if each.what)
        entry.comment = "\n".join(list(comments)[:_MOST_COMMENTS])
        if not _is_begun(entry):
            _propose(entry, just_gone.get(entry.comment, {}))
        added = {(_place(each.file, folder.parent), str(each.line)) for each in places}
        entry.occurrences = sorted({*entry.occurrences, *added}, key=_in_file_order)
    # The order depends on the places alone, so it does not matter which neighbour was updated last.
    entries = [*(ours[text] for text in by_text), *others]
    catalog[:] = sorted(entries, key=lambda entry: [*map(_in_file_order, entry.occurrences[:1])])
    _write(path, str(catalog))
    return Progress(path, len(ours), sum(entry.translated() for entry in ours.values()))


def _propose(entry: polib.POEntry, gone: dict[str, polib.POEntry]) -> None:
    """Gives an entry the translation of the most similar text that has `gone` from its place, marked for review."""
    # A key such as `name` holds one text, so the old one need not be like the new.
    cutoff = 0 if entry.comment.startswith("the `") and len(gone) == 1 else 0.6
    for text in get_close_matches(entry.msgid, gone, n=1, cutoff=cutoff):
        entry.msgstr, entry.previous_msgid, entry.flags = gone[text].msgstr, text, ["fuzzy"]


def _opened(path: Path) -> polib.POFile:
    if not path.exists():
        return polib.POFile(wrapwidth=0)
    report = Report()
    if parsed := parse_po(path, report):
        return parsed[1]
    raise PackError(report.errors)


def _header(title: str, language: str) -> dict[str, str]:
    return {
        "Project-Id-Version": " ".join(title.split()),
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Transfer-Encoding": "8bit",
    }


def _is_begun(entry: polib.POEntry) -> bool:
    return bool(entry.msgstr or any(entry.msgstr_plural.values()) or entry.tcomment)


def _place(file: Path, top: Path) -> str:
    """Spells a file as a place, in which a space would start the next place."""
    return Path(os.path.relpath(file, top)).as_posix().replace("%", "%25").replace(" ", "%20")


def file_of(place: tuple[str, str], folder: Path) -> Path:
    """Returns the file that a place in one of a `locale` folder's files names."""
    return Path(os.path.abspath(folder.parent / unquote(place[0])))


def _in_file_order(place: tuple[str, str]) -> tuple[str, str]:
    return place[0], place[1].zfill(9)


def _write(path: Path, text: str) -> None:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(exist_ok=True)
        with unfinished.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
        unfinished.replace(path)
    except OSError as error:
        raise UsageError(f"`{path}` cannot be written: {error.strerror}") from None
