"""Recognises files that Notepad or TextEdit saved under another name, or as rich text."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from rulewright.diagnostics import Report, Source, Span
from rulewright.packs.file_names import PACK_FILE_NAMES

RICH_TEXT_START = "{\\rtf"
_ADDED_ENDING = re.compile(r"(.+\.ya?ml)\.(txt|rtf)", re.IGNORECASE)
_MAKE_PLAIN = "in TextEdit, choose Format > Make Plain Text"


def intended_name(name: str) -> str | None:
    """Gives `spells.yaml` for `spells.yaml.txt` or `spells.yaml.rtf`, and None for any other name."""
    found = _ADDED_ENDING.fullmatch(name)
    return found[1] if found else None


def is_misnamed_pack_file(name: str) -> bool:
    return (intended_name(name) or "").lower() in PACK_FILE_NAMES


def explain_ending(path: Path) -> tuple[str, str]:
    """Gives the message and the help for a file with an added ending."""
    meant, ending = path.stem, path.suffix.lower()
    message = f"`{path.name}` is not read, because its name ends in `{ending}`"
    if ending == ".rtf":
        return message, f"it is rich text: {_MAKE_PLAIN}, and save it as `{meant}`"
    return message, f"rename it to `{meant}`; Notepad adds `.txt`, and Windows hides it until you show file extensions"


def misnamed_file_for(path: Path) -> str | None:
    """Says why no pack or campaign is at a path, if an added ending is the cause."""
    candidates = [path, Path(f"{path}.txt"), Path(f"{path}.rtf")]
    with suppress(OSError, ValueError):
        candidates += [path / name for name in sorted(os.listdir(path)) if is_misnamed_pack_file(name)]
    found = next((each for each in candidates if intended_name(each.name) and os.path.isfile(each)), None)
    return "; ".join(explain_ending(found)) if found else None


def is_rich_text(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(RICH_TEXT_START)) == RICH_TEXT_START.encode()
    return False


def report_rich_text(source: Source, report: Report) -> None:
    message, help = "this file is rich text (RTF), not plain text", f"{_MAKE_PLAIN}, and save it again"
    report.error("word-processor", Span(source, 0, min(len(source.text), len(RICH_TEXT_START))), message, help)
