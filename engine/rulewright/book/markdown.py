"""Renders a book as Markdown."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rulewright.book.blurbs import Blurb, Fact
from rulewright.book.chapters import Book, Changes, Chapter, Credit
from rulewright.book.files import STAMP
from rulewright.book.markup import (
    as_cell,
    as_markdown,
    bullet,
    code_span,
    escaped,
    is_address,
    link,
    quoted,
    table,
)
from rulewright.lang.text import Series
from rulewright.packs.translations import Translator

Format = Callable[..., str]


def as_text(book: Book, translator: Translator) -> str:
    def t(template: str, **values: Any) -> str:
        return escaped(translator.format(template, **values))

    level = 3 if book.parts and book.parts[0].title else 2
    body: list[str] = []
    for part in book.parts:
        body += [f"## {escaped(part.title)}"] * bool(part.title)
        changes = [block for each in part.changes for block in _changes(t, each, level)]
        chapters = [block for each in part.chapters for block in _chapter(t, book, each, level)]
        body += [*chapters, *changes] if part.leads else [*changes, *chapters]
    body += ["## " + t("Credits"), *(block for each in book.credits for block in _credit(t, each))]
    cover = [
        f"[//]: # ({STAMP})",
        f"# {escaped(book.title)}",
        f"*{escaped(book.byline).strip()}*",
        ("**" + t("The GM’s copy.") + "** " + t("It holds secrets.")) * book.gm,
        as_markdown(book.text, level),
        _aside(t("For the GM"), book.gm_notes),
        "## " + t("Contents"),
    ]
    return "\n\n".join(filter(None, [*cover, _contents(cover, body, level), *body])) + "\n"


def _contents(cover: list[str], body: list[str], deepest: int) -> str:
    """Returns links to the headings, by the anchors that GitHub and most editors give them."""
    lines, seen = [], Counter[str]()
    for at, block in enumerate([*cover, *body]):
        for marks, title in re.findall(r"^(#+) (.*)", block, re.MULTILINE) if not block.startswith("```") else ():
            slug = re.sub(r"[^\w\- ]", "", title.replace("&lt;", "").lower()).replace(" ", "-")
            if at >= len(cover) and len(marks) <= deepest:
                anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
                lines.append(f"{'  ' * (len(marks) - 2)}- [{title}](#{anchor})")
            seen[slug] += 1
    return "\n".join(lines)


def _labelled(label: str, text: str) -> str:
    body = as_markdown(text, 5)
    # Only a paragraph can share the label's line.
    return f"**{label}:**" + (" " if re.match(r"[^\W\d]", body) else "\n\n") + body


def _aside(label: str, text: str) -> str:
    return quoted(_labelled(label, text)) if text else ""


def _chapter(t: Format, book: Book, chapter: Chapter, level: int) -> Iterator[str]:
    yield f"{'#' * level} {escaped(chapter.title)}"
    if chapter.about:
        yield from _body(t, chapter.about, level)
    yield "\n".join(bullet(_labelled(escaped(label), words)) for label, words in chapter.legend)
    if chapter.layout == "table" and chapter.blurbs:
        yield from _table(t, book, chapter)
    else:
        for blurb in chapter.blurbs:
            yield f"{'#' * (level + 1)} {escaped(blurb.name)}"
            usage = [code_span(blurb.usage)] if blurb.usage else []
            yield " · ".join([*usage, *_facts(blurb.facts), *_marks(book, blurb)])
            yield from _body(t, blurb, level + 1)
    if chapter.more:
        yield t("See also, above: {entries}.", entries=Series(tuple(each.name for each in chapter.more)))


def _facts(facts: Iterable[Fact]) -> list[str]:
    return [f"**{escaped(label)}:** {escaped(words)}" for label, words in facts]


def _marks(book: Book, blurb: Blurb) -> list[str]:
    return [f"*({escaped(mark)})*" for mark in book.marks.get(blurb.anchor, ())]


def _body(t: Format, blurb: Blurb, level: int) -> Iterator[str]:
    yield as_markdown(blurb.text, level)
    yield from (_labelled(escaped(label), words) for label, words in blurb.notes)
    yield from (_aside(t("Ruling"), each) for each in blurb.rulings)
    yield _aside(t("For the GM"), blurb.gm_notes)


def _table(t: Format, book: Book, chapter: Chapter) -> Iterator[str]:
    blurbs = chapter.blurbs
    columns = [[t("Name"), *(" ".join([escaped(each.name), *_marks(book, each)]) for each in blurbs)]]
    if any(each.usage for each in blurbs):
        columns.append([t("Line"), *(code_span(each.usage) for each in blurbs)])
    columns += [[escaped(label), *(escaped(each.fact(label)) or "–" for each in blurbs)] for label in chapter.columns]
    about = [" ".join([as_cell(each.text), *_facts(chapter.loose(each))]).strip() for each in blurbs]
    columns += [[t("About"), *about]] * any(about)
    yield table([list(row) for row in zip(*columns, strict=True)])
    for blurb in blurbs:
        yield from (_aside(t("Ruling, {entry}", entry=blurb.name), each) for each in blurb.rulings)
        yield _aside(t("For the GM, {entry}", entry=blurb.name), blurb.gm_notes)


def _changes(t: Format, changes: Changes, level: int) -> Iterator[str]:
    yield f"{'#' * level} {escaped(changes.title)}"
    for patch in changes.patches:
        yield f"**{escaped(patch.name).strip()}** ({escaped(patch.noun)})"
        yield "\n".join(bullet(escaped(f"{edit.words} {edit.script}".strip())) for edit in patch.edits)
    for title, blurbs in changes.added.items():
        label = t("New under {chapter}:", chapter=title.strip())
        yield f"**{label}** " + t("{entries}.", entries=Series(tuple(each.name for each in blurbs)))


def _credit(t: Format, credit: Credit) -> Iterator[str]:
    said = [f"**{escaped(credit.name).strip()}** {escaped(credit.version)}"]
    said += [t("by {authors}", authors=Series(credit.authors))] * bool(credit.authors)
    said.append(t("Licence: {licence}", licence=credit.license) if credit.license else t("Licence: none stated"))
    said += [link(escaped(credit.url), credit.url) if is_address(credit.url) else escaped(credit.url)] * bool(
        credit.url
    )
    yield " · ".join(said)
    yield as_markdown(credit.text)
