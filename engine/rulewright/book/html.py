"""Renders a book, cards or sheets as one HTML file, which runs no script and fetches nothing."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from rulewright.book.files import STAMP
from rulewright.book.markup import as_html, is_address
from rulewright.book.pictures import Pictures
from rulewright.packs.translations import Translator

TEMPLATES = Path(__file__).parent / "templates"


def environment(*folders: Path, pictures: Pictures | None = None) -> Environment:
    """Returns Jinja, set up for our own templates alone. A pack's text only ever goes into one as a value."""
    loader = FileSystemLoader([*folders, TEMPLATES])
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    addresses = pictures.addresses if pictures else None
    jinja.filters["markdown"] = lambda text, under=3: Markup(as_html(text, under, addresses))
    jinja.tests["address"] = is_address
    return jinja


def language_tag(language: str | None) -> str:
    """Returns a language as HTML writes it, such as `pt-BR` for `pt_BR`."""
    return (language or "en").replace("_", "-")


def page(name: str, title: str, translator: Translator, pictures: Pictures | None = None, **values: object) -> str:
    """Renders the template `name`, which is `book`, `cards` or `sheets`, with its styles."""
    style = "".join((TEMPLATES / f"{each}.css").read_text(encoding="utf-8") for each in ("paper", "entry", name))
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    template = environment(pictures=pictures).get_template(f"{name}.html")
    values |= {"t": translator.format, "language": language_tag(translator.language)}
    return template.render(values, title=title, stamp=STAMP, style=Markup(style), digest=Markup(digest))
