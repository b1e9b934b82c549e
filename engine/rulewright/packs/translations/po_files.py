"""Reads a gettext file, and reports what is wrong with it."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.diagnostics import Report, Source, Span, listing
from rulewright.lang.phrases import PLURAL_FORMS
from rulewright.lang.text import PLACEHOLDER
from rulewright.packs.loader import display_path
from rulewright.packs.reading import read_source
from rulewright.packs.translations.translator import Translation, one_or_many, placeholders

if TYPE_CHECKING:
    from polib import POEntry, POFile

# polib takes a line's first and last characters for quotes without looking.
_UNQUOTED_LINE = re.compile(r'^[ \t]*+(?!#|$|(msg[a-z_]+(\[\d\])?[ \t]+)?"(\\.|[^"\\\n])*+"[ \t]*$).+', re.MULTILINE)
_FORMS_WITH_SLASH = re.compile(r"\} \[\w+/[\w/]+\](?!\()")
_HOW_TO_MEND = 'each line is a comment, or a text in quotes as in `msgstr "…"`; write a quote inside a text as `\\"`'
# A translation cannot multiply the length of a message by repeating its values.
_MOST_REPEATS = 3


def _line(source: Source, number: int) -> Span:
    number = max(1, min(number, len(source.line_starts)))
    start = source.line_starts[number - 1]
    return Span(source, start, start + len(source.line_text(number)))


def line_starting(keyword: str, source: Source, entry: POEntry) -> Span:
    """Returns the line of an entry that starts with `msgid` or `msgstr`."""
    start = source.text.find(f"\n{keyword}", _line(source, entry.linenum or 1).start) + 1
    return _line(source, source.position(start)[0])


def parse_po(path: Path, report: Report) -> tuple[Source, POFile] | None:
    """Returns a file's text and entries, or None once it is reported as broken."""
    import polib

    source = read_source(path, display_path(path), report)
    if source is None:
        return None
    if bad := _UNQUOTED_LINE.search(source.text):
        report.error(
            "bad-translation-file", Span(source, *bad.span()), "this is not a line of a .po file", _HOW_TO_MEND
        )
        return None
    try:
        # polib ends lines at more characters than gettext does. The last line end keeps it from taking a file's name.
        text = re.sub("[\v\f\x1c-\x1e\x85\u2028\u2029]", " ", source.text)
        return source, polib.pofile(text + "\n", encoding="utf-8", wrapwidth=0)
    except (OSError, ValueError, IndexError, KeyError) as error:
        number = re.search(r"\(line (\d+)\)", str(error))
        where = _line(source, int(number[1]) if number else 1)
        help = "each entry is a `msgid` and then its `msgstr`"
        report.error("bad-translation-file", where, "this line is out of place in a .po file", help)
        return None


def read_translations(path: Path, report: Report) -> list[Translation]:
    """Returns the translations that can be used. Fuzzy, empty and faulty ones are left out."""
    parsed = parse_po(path, report)
    if parsed is None:
        return []
    source, entries = parsed
    plural, found = _plural_rule(source, entries.metadata.get("Plural-Forms", ""), report), []
    for entry in entries:
        forms = tuple(text for _, text in sorted(entry.msgstr_plural.items())) or (entry.msgstr,)
        if entry.fuzzy or not entry.msgid or not all(map(str.strip, forms)):
            continue
        if not (fault := _fault(entry.msgid, forms)):
            found.append(Translation(entry.msgid, forms, plural, bool(entry.obsolete)))
        elif not entry.obsolete:
            report.error("translation-values", line_starting("msgstr", source, entry), *fault)
    return found


def _fault(msgid: str, forms: tuple[str, ...]) -> tuple[str, str] | None:
    """Returns a message and its help if a translation does not fit the values of its source."""
    known = placeholders(msgid)
    if not _is_unclosed(msgid) and any(map(_is_unclosed, forms)):
        return "this translation has a brace or a bracket without its partner", "write `{value}` and `[one|many]` whole"
    if not known and "|" not in msgid and any(map(PLURAL_FORMS.search, forms)):
        return "this translation has plural forms, but no number to pick one", "write just the form that fits"
    if "[" not in msgid and any(map(_FORMS_WITH_SLASH.search, forms)):
        return "these plural forms have a `/` between them", "write `[one|many]`, with a `|`"
    for used in map(placeholders, forms):
        for name in dict.fromkeys(used):
            if name not in known:
                names = listing(f"`{{{each}}}`" for each in dict.fromkeys(known))
                help = (
                    f"the source has {names}; copy what is in braces as it is" if known else "the source has no values"
                )
                return f"this translation uses `{{{name}}}`, which its source does not", help
            if used.count(name) > _MOST_REPEATS * known.count(name):
                return f"this translation repeats `{{{name}}}` too often", f"use it at most {_MOST_REPEATS} times"
    return None


def _is_unclosed(text: str) -> bool:
    return bool(re.search(r"[{}]|\[[^\]]*\|[^\]]*$", PLACEHOLDER.sub("", text)))


def _plural_rule(source: Source, header: str, report: Report) -> Callable[[int], int]:
    """Returns the header's rule. gettext accepts only a short sum on `n`, with no names, loops or powers."""
    import gettext

    written = header.partition("plural=")[2].partition(";")[0].strip()
    # `EXPRESSION` is what a blank template has.
    if written in ("", "EXPRESSION"):
        return one_or_many
    try:
        rule = gettext.c2py(written)
    except (ValueError, SyntaxError):
        where = _line(source, source.position(max(0, source.text.find("Plural-Forms")))[0])
        help = "write it as gettext does, such as `nplurals=2; plural=(n != 1);`"
        report.error("bad-translation-file", where, "this plural rule cannot be read", help)
        return one_or_many

    def form(count: int) -> int:
        try:
            return max(0, rule(count))
        except ArithmeticError:
            return 0

    return form
