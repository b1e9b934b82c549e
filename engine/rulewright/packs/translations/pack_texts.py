"""Gathers the texts of one pack or campaign in all its modes, and finds the translations that no longer fit them."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from rulewright.diagnostics import PackError, Report, UsageError
from rulewright.packs.loader import Loader, real_path
from rulewright.packs.setups import Target, load_rules
from rulewright.packs.translations.catalogs import locale_folder, po_files
from rulewright.packs.translations.extraction import source_texts
from rulewright.packs.translations.po_files import line_starting, parse_po
from rulewright.packs.translations.updating import Occurrence, file_of


class PackTexts(NamedTuple):
    """What there is to translate in a pack or a campaign. `folder` is where its translations are kept."""

    title: str
    folder: Path
    files: set[Path]
    found: list[Occurrence]


def pack_texts(target: Target, loader: Loader) -> PackTexts:
    """Returns the texts of a pack or a campaign. Raises as `load_rules` does."""
    rules = load_rules(target, loader=loader)
    if rules.setup.header:
        home = real_path(rules.setup.header.source.path)
        files, links = [loader.file(home)], [rules]
    else:
        pack = rules.setup.packs[0]
        other_modes = (load_rules(target, id, loader=loader) for id in pack.entries("modes") if id != rules.mode)
        home, files, links = pack.path, pack.files, [rules, *other_modes]
    paths: dict[object, Path] = {file.source: file.path for file in files}
    roots = [file.root for file in files if file.root]
    texts = (each for link in links for each in source_texts(link.names, roots))
    found = [Occurrence(each.text, paths[each.span.source], each.span.line, each.what) for each in texts]
    return PackTexts(rules.name, locale_folder(home), set(paths.values()), found)


def check_stale_translations(home: Path, loader: Loader, report: Report) -> None:
    """Warns of each translation whose text has since been changed in this pack or campaign, or removed."""
    parsed = [each for path in po_files(locale_folder(home)).values() if (each := parse_po(path, Report()))]
    if not parsed:
        return
    try:
        texts = pack_texts(home, loader)
    except (PackError, UsageError):
        # These are reported already, and which texts there are is not known until they are mended.
        return
    known = {each.text for each in texts.found}
    for source, entries in parsed:
        for entry in entries.translated_entries():
            # An entry with no place, or with a neighbour's, may be for a text that is not this pack's.
            places = {file_of(place, texts.folder) for place in entry.occurrences}
            if places and places <= texts.files and entry.msgid not in known:
                message = "this text has been changed or removed, so its translation is not used"
                help = "run `rulewright translate` for this language, and review the entries that it marks as fuzzy"
                report.warn("stale-translation", line_starting("msgid", source, entry), message, help)
