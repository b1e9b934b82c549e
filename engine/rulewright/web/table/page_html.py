"""Writes the table's HTML in one language. The files are in English, since the studio serves them as they are."""

from __future__ import annotations

import json
import re
from functools import cache
from html import escape
from pathlib import Path

from rulewright.book.html import language_tag
from rulewright.lang.text import translatable
from rulewright.packs.translations import Translator

_HERE = Path(__file__).parent
_SLOT = '<script type="application/json" id="translations">'
_IN_SCRIPT = re.compile(r'\bt\(\s*("(?:[^"\\]|\\.)*")')
# The whole text of an element, or the whole of a label for screen readers.
_IN_HTML = re.compile(r'(?<=>)[^<>]+(?=<)|(?<=aria-label=")[^"]+')
_HTML_LABELS = {
    translatable("The table"),
    translatable("Invite"),
    translatable("The table needs JavaScript. Allow it for this page, and reload."),
    translatable("Play"),
    translatable("The story so far"),
    translatable("A question for you"),
    translatable("Parts of the page"),
    translatable("Sheet"),
    translatable("Everyone"),
    translatable("No seat here"),
    translatable("This link leads to no seat"),
    translatable(
        "Each seat at the table has a private link. Ask the GM for yours: it is under “Invite” on their page."
    ),
}


def page_html(name: str, translator: Translator, languages: list[str]) -> str:
    """Returns one of the table's HTML files, with the labels for its scripts and the `languages` for its menu."""
    page = (_HERE / name).read_text(encoding="utf-8")
    page = _IN_HTML.sub(lambda found: escape(translator.text(found[0])) if found[0] in _HTML_LABELS else found[0], page)
    page = page.replace('lang="en"', f'lang="{escape(language_tag(translator.language))}"', 1)
    # Only the scripts' own labels are sent. The rest of a catalogue holds the GM's secrets.
    labels = {each: said for each in _script_labels() if (said := translator.text(each)) != each}
    data = json.dumps({"labels": labels, "languages": list(map(language_tag, languages))})
    return page.replace(_SLOT, _SLOT + data.replace("<", "\\u003c"))


@cache
def _script_labels() -> list[str]:
    scripts = (path.read_text(encoding="utf-8") for path in sorted(_HERE.glob("static/*.js")))
    return [json.loads(literal) for script in scripts for literal in _IN_SCRIPT.findall(script)]
