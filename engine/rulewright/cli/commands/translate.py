"""The `translate` command."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import click

from rulewright.cli.common import echo, pluralize
from rulewright.packs.loader import File, Loader, display_path, real_path
from rulewright.packs.rules import Rules
from rulewright.packs.setups import load_rules
from rulewright.packs.translations.catalogs import language_code, locale_folder
from rulewright.packs.translations.extraction import source_texts
from rulewright.packs.translations.updating import Occurrence, update_po


@click.command("translate")
@click.argument("path")
@click.option("--language", required=True, metavar="LL", help="The language's code, such as `de` or `pt_BR`.")
def command(path: str, language: str) -> None:
    """Write or update `locale/LL.po`, with the texts of a pack or a campaign for a translator.

    The file goes in the pack's folder, or beside a campaign or a one-file pack. Its translations are kept.
    """
    code, loader = language_code(language), Loader()
    rules = load_rules(path, loader=loader)
    if rules.setup.header:
        home = real_path(rules.setup.header.source.path)
        files, links = [loader.file(home)], [rules]
    else:
        pack = rules.setup.packs[0]
        other_modes = (load_rules(path, id, loader=loader) for id in pack.entries("modes") if id != rules.mode)
        home, files, links = pack.path, pack.files, [rules, *other_modes]
    found = [each for link in links for each in _occurrences(link, files)]
    done = update_po(locale_folder(home), code, rules.name, found, {file.path for file in files})
    left = done.texts - done.translated
    echo(f"Wrote {display_path(done.path)}: {pluralize(done.texts, 'text')}, {left:,} still to translate.")


def _occurrences(rules: Rules, files: list[File]) -> Iterator[Occurrence]:
    paths: dict[object, Path] = {file.source: file.path for file in files}
    for each in source_texts(rules.names, [file.root for file in files if file.root]):
        yield Occurrence(each.text, paths[each.span.source], each.span.line, each.what)
