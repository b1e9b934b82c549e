"""The `--language` flag."""

from __future__ import annotations

import click

from rulewright.cli.output import echo
from rulewright.packs.installed import fetched_root
from rulewright.packs.loader import display_path
from rulewright.packs.rules import Rules
from rulewright.packs.translations import language_code, translator_for
from rulewright.packs.translations.catalogs import faulty_files, locale_folder

language_option = click.option(
    "--language",
    metavar="LL",
    callback=lambda ctx, param, value: None if value is None else language_code(value),
    help="The language to read in, such as `de`, in place of the campaign's.",
)


def chosen_language(rules: Rules, asked: str | None) -> str | None:
    """Returns the flag's language, or else the campaign's. It warns if the translation is missing or faulty."""
    language = asked or rules.language
    if language and language_code(language).partition("_")[0] != "en" and not translator_for(rules, language):
        echo(f"Nothing is translated into `{language}` yet. `rulewright translate` starts a translation.", err=True)
    fetched = {locale_folder(pack.path): pack.id for pack in rules.choice.packs if fetched_root(pack.path)}
    for path in faulty_files(rules, language) if language else ():
        what, advice = display_path(path), "`rulewright check` lists them."
        if path.parent in fetched:
            what, advice = f"The `{path.name}` of the pack `{fetched[path.parent]}`", "Tell the pack's author."
        echo(f"{what} has mistakes, so some texts stay untranslated. {advice}", err=True)
    return language
