"""Renders a book, cards or sheets as one HTML file, which runs no script and fetches nothing."""

from __future__ import annotations

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from rulewright.book.files import STAMP
from rulewright.book.markup import as_html, is_address
from rulewright.book.pictures import Pictures
from rulewright.packs.translations import Translator

_TEMPLATES = Path(__file__).parent / "templates"


@cache
def environment() -> Environment:
    """Returns Jinja, set up for our own templates alone. A pack's text only ever goes into one as a value."""
    loader = FileSystemLoader(_TEMPLATES)
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters["markdown"] = _markdown
    jinja.tests["address"] = is_address
    return jinja


@pass_context
def _markdown(context: Context, text: str, under: int) -> Markup:
    return Markup(as_html(text, under, context["pictures"]))


def language_tag(language: str | None) -> str:
    """Returns a language as HTML writes it, such as `pt-BR` for `pt_BR`."""
    return (language or "en").replace("_", "-")


def page(name: str, title: str, translator: Translator, pictures: Pictures | None = None, **values: object) -> str:
    """Renders the template `name`, which is `book`, `cards` or `sheets`, with its styles."""
    style = "".join((_TEMPLATES / f"{each}.css").read_text(encoding="utf-8") for each in ("paper", "entry", name))
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    template = environment().get_template(f"{name}.html")
    values |= {"t": translator.format, "language": language_tag(translator.language)}
    values["pictures"] = pictures.addresses if pictures else None
    return template.render(values, title=title, stamp=STAMP, style=Markup(style), digest=Markup(digest))
