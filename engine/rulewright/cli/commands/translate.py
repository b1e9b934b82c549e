"""The `translate` command."""

from __future__ import annotations

import click

from rulewright.cli.output import echo, pluralize
from rulewright.packs.loader import Loader, display_path
from rulewright.packs.translations.catalogs import language_code
from rulewright.packs.translations.pack_texts import pack_texts
from rulewright.packs.translations.updating import update_po


@click.command("translate")
@click.argument("path")
@click.option("--language", required=True, metavar="LL", help="The language's code, such as `de` or `pt_BR`.")
def command(path: str, language: str) -> None:
    """Write or update `locale/LL.po`, with the texts of a pack or a campaign for a translator.

    The file goes in the pack's folder, or beside a campaign or a one-file pack. Its translations are kept.
    """
    code, texts = language_code(language), pack_texts(path, Loader())
    done = update_po(texts.folder, code, texts.title, texts.found, texts.files)
    left = done.texts - done.translated
    echo(f"Wrote {display_path(done.path)}: {pluralize(done.texts, 'text')}, {left:,} still to translate.")
