"""Finds the gettext files of a game's packs, and joins those of one language."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from rulewright.diagnostics import Report, UsageError
from rulewright.packs.bundled import data_folder
from rulewright.packs.rules import Rules
from rulewright.packs.translations.po_files import read_translations
from rulewright.packs.translations.translator import SOURCE_TEXT, Translation, Translator

_CODE = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]{2,8}){0,2})(?:\.utf-?8)?", re.IGNORECASE | re.ASCII)
_translators: WeakKeyDictionary[Rules, dict[str, Translator]] = WeakKeyDictionary()


def language_code(language: str) -> str:
    """Spells a language as gettext does: `de-at` is `de_AT`. Raises UsageError if it is no language code."""
    found = _CODE.fullmatch(language.strip())
    if not found:
        raise UsageError(f"`{language}` is not a language code; write one such as `de` or `pt_BR`")
    parts = re.split("[-_]", found[2])[1:]
    return "_".join([found[1].lower(), *(each.title() if len(each) == 4 else each.upper() for each in parts)])


def locale_folder(path: Path) -> Path:
    """Returns where the translations of a pack's folder, a one-file pack or a campaign are kept."""
    return (path if path.is_dir() else path.parent) / "locale"


def po_files(folder: Path) -> dict[str, Path]:
    """Returns a `locale` folder's files by language. A link is left out, since it could lead out of the pack."""
    paths = () if folder.is_symlink() else sorted(folder.glob("*.[pP][oO]"))
    files = (path for path in paths if path.is_file() and not path.is_symlink())
    return {language_code(path.stem): path for path in files if _CODE.fullmatch(path.stem)}


def locale_folders(rules: Rules) -> list[Path]:
    """Returns the engine's folder, each pack's and the campaign's. A later one's translations win."""
    header = rules.setup.header
    campaign = [Path(header.source.path)] if header else []
    paths = [data_folder("content"), *(pack.path for pack in rules.choice.packs), *campaign]
    return list(dict.fromkeys(map(locale_folder, paths)))


def languages_of(rules: Rules) -> list[str]:
    """Returns the languages into which any part of a game is translated."""
    return sorted({code for folder in locale_folders(rules) for code in po_files(folder)})


def translator_for(rules: Rules, language: str | None) -> Translator:
    """Returns a game's translator into a language. None gives the source text. Raises UsageError for a bad code."""
    if not language:
        return SOURCE_TEXT
    known = _translators.setdefault(rules, {})
    if language not in known:
        code = language_code(language)
        files = (_read(path, path.stat().st_mtime_ns) for path in _files_for(rules, code))
        known[language] = Translator(code, (each for translations, _ in files for each in translations))
    return known[language]


def faulty_files(rules: Rules, language: str) -> list[Path]:
    """Returns the files of a language of which some or all translations cannot be used."""
    return [path for path in _files_for(rules, language_code(language)) if _read(path, path.stat().st_mtime_ns)[1]]


def _files_for(rules: Rules, code: str) -> list[Path]:
    # `de_AT` has all of `de`, under its own.
    parts = code.split("_")
    codes = ["_".join(parts[: at + 1]) for at in range(len(parts))]
    return [files[each] for files in map(po_files, locale_folders(rules)) for each in codes if each in files]


@lru_cache(maxsize=64)
def _read(path: Path, changed: int) -> tuple[list[Translation], bool]:
    """Returns a file's translations and whether it has mistakes. It reads the file once for each change to it."""
    report = Report()
    return read_translations(path, report), bool(report.errors)
