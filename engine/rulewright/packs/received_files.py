"""Cleans the files that somebody hands over: a zip, a folder, one file, or the contents of a link.

These may be a stranger's. Only data is kept, under paths that stay inside the pack's folder on any system.
"""

from __future__ import annotations

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from rulewright.diagnostics import UsageError
from rulewright.packs.file_names import YAML_SUFFIXES, is_reserved_on_windows
from rulewright.packs.reading import decode, source_of

MAX_FILES = 1_000  # that are kept; the largest built-in pack has a few dozen
MAX_BYTES = 16_000_000  # in all of them, since a browser holds several copies
_TEXT = (*YAML_SUFFIXES, ".md", ".txt", ".csv", ".tsv", ".po")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_NOTICES = ("license", "licence", "copying", "notice", "readme", "authors")
# What systems and tools leave in a folder. Nobody misses it, so it is left out without a word.
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.git/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$|rulewright\.schema\.json$)")
# A part of a path that is hidden, leads upwards, or that Windows cannot hold.
_UNSAFE_PART = re.compile(r'^\.|[. ]$|[<>:"|?*]|^.{121}')
_MAX_DEPTH = 12


@dataclass
class ReceivedFiles:
    """`files` holds text, or the bytes of a picture. `left_out` names what was not taken, as it was called."""

    files: dict[str, str | bytes]
    left_out: list[str]


def clean_path(name: str) -> str | None:
    """Returns the path under which a file is kept, or None if it is not a pack's data."""
    path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))
    if _CLUTTER.search(str(path)) or len(path.parts) > _MAX_DEPTH:
        return None
    if any(_UNSAFE_PART.search(part) or is_reserved_on_windows(part) or not part.isprintable() for part in path.parts):
        return None
    return str(path) if path.suffix.lower() in (*_TEXT, *_PICTURES) or path.name.lower() in _NOTICES else None


def worth_reading(sizes: Mapping[str, int]) -> list[str]:
    """Picks the files to read, from their names and sizes alone. Raises UsageError if they are too much.

    Pictures are passed over if there is no room for them, since no rule needs one.
    """
    wanted = [name for name in sizes if clean_path(name)]
    for names in (wanted, [name for name in wanted if not name.lower().endswith(_PICTURES)]):
        if len(names) <= MAX_FILES and sum(sizes[name] for name in names) <= MAX_BYTES:
            return names
    raise UsageError(
        f"That holds over {MAX_FILES:,} files, or over {MAX_BYTES // 1_000_000} MB of text. Open the pack's own folder."
    )


def unzip(data: bytes) -> dict[str, bytes | None]:
    """Returns the files of a zip. Those that are not worth reading are never unpacked, and have None."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: each for each in archive.infolist() if not (name := _name_of(each)).endswith(("/", "\\"))}
            files = dict[str, bytes | None].fromkeys(members)
            for name in worth_reading({name: each.file_size for name, each in members.items()}):
                # Other methods cannot be stopped at the size that the zip declares.
                if members[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError
                with archive.open(members[name]) as member:
                    files[name] = member.read(members[name].file_size)
            return files
    except RuntimeError:
        raise UsageError(
            "That zip has a password, or is packed in a rare way. Unpack it, and open the folder."
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError):
        raise UsageError("That zip is damaged, or is not a zip. Download it again, or open the folder.") from None


def _name_of(member: zipfile.ZipInfo) -> str:
    # A Mac writes UTF-8 names without the flag that says so, and `zipfile` then reads them as cp437.
    with suppress(UnicodeError):
        return member.filename.encode("cp437").decode()
    return member.filename


def receive(given: Mapping[str, bytes | None], unwrap: bool = True) -> ReceivedFiles:
    """Keeps the files that are data, as text where they are text. `unwrap` drops the folders around them all."""
    files: dict[str, str | bytes] = {}
    wanted = set(worth_reading({name: len(data) for name, data in given.items() if data is not None}))
    left_out = []
    for name, data in given.items():
        path = clean_path(name)
        if path is None or data is None or name not in wanted or _clashes(path, files):
            left_out += [name] * (not _CLUTTER.search(name.replace("\\", "/")))
        elif path.lower().endswith(_PICTURES):
            files[path] = data
        elif (text := decode(data)) is not None:
            files[path] = source_of(path, text).text
        elif path.lower().endswith(YAML_SUFFIXES):
            raise UsageError(f"`{path}` is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8, and try again.")
        else:
            files[path] = data
    while unwrap and len({path.partition("/")[0] for path in files}) == 1 and all("/" in path for path in files):
        files = {path.partition("/")[2]: content for path, content in files.items()}
    return ReceivedFiles(files, left_out)


def _clashes(path: str, taken: Mapping[str, object]) -> bool:
    """Returns whether a path is another file's, or one of the two is the other's folder, in any letter case."""
    one = f"{path.casefold()}/"
    return any(one.startswith(other) or other.startswith(one) for other in (f"{each.casefold()}/" for each in taken))
