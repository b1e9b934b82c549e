"""Writes a random table as a Markdown table. Nothing is rolled: the dice in a row's text print as dice."""

from __future__ import annotations

import re
from collections import Counter

from rulewright.book.markup import as_cell, escaped, table
from rulewright.book.pictures import without_pictures
from rulewright.book.script_words import ScriptWords
from rulewright.diagnostics.wording import capitalized
from rulewright.game.answers.values import written
from rulewright.game.view import View
from rulewright.lang.interpreter import range_words
from rulewright.lang.phrases import translated_for_print
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry, Field, TableRow

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_ROLL_ON = re.compile(r"roll_on\(\s*(?:tables\.)?(\w+)[^()]*\)(?:\.text)?")
_NAME = re.compile(r"\b(?:(who|shared|options)\.)?([^\W\d]\w*)")
_SUM = re.compile(r"(?:[\d\s+*/()-]|\d*d\d+|(?:who|shared|options)\.\w+)*+")
_UNTOLD = "…"


def rows_as_markdown(seen: View, words: ScriptWords, entry: Entry) -> str:
    """Returns the rows of an entry of `tables`, without the values and the other tables that are hidden."""
    found = seen.rules.names.tables[entry.id]
    rows = found.rows
    results = [_result(seen, words, entry, row) for row in rows]
    columns = [[escaped(found.dice), *(_numbers(seen, row) for row in rows)]]
    values = [
        [escaped(capitalized(name)), *(cell or "–" for cell in cells)]
        for field in found.columns.values()
        if (name := seen.translator.text(field.name))
        and seen.shows_field(field)
        and any(cells := [_value(seen, row, field) for row in rows])
    ]
    if any(results) or not values:
        columns.append([escaped(seen.translator.format("Result")), *(each or "–" for each in results)])
    return table([list(row) for row in zip(*columns, *values, strict=True)])


def _numbers(seen: View, row: TableRow) -> str:
    words = range_words(row.numbers)
    return words.replace(" to ", "–") if " to " in words else escaped(seen.translator.text(words))


def _result(seen: View, words: ScriptWords, entry: Entry, row: TableRow) -> str:
    """Returns a row's text, its effect and its onward rolls. An effect that may hold a secret is only marked."""
    source = without_pictures(translated_for_print(row.written_text, seen.translator.text))
    filled = _BRACES.sub(lambda found: _in_words(seen, words, row, found), source)
    text = as_cell(" ".join(filled.split()))
    if row.effect and (effect := words.statements(row.effect.typed)):
        text += f" *{escaped(effect)}*"
    onward = (f"*{escaped(_onward(seen, entry, id, count))}*" for id, count in Counter(row.further).items())
    return " ".join([text, *onward]).strip()


def _onward(seen: View, entry: Entry, id: str, count: int) -> str:
    t, other = seen.translator.format, seen.rules.entries("tables")[id]
    if other is entry:
        few = {1: t("Roll again on this table."), 2: t("Roll twice more on this table.")}
        return few.get(count) or t("Roll {count} times more on this table.", count=count)
    if not seen.shows_entry(other):
        return t("The GM rolls for more.")
    name = other.name
    few = {1: t("Roll on {table}.", table=name), 2: t("Roll twice on {table}.", table=name)}
    return few.get(count) or t("Roll {count} times on {table}.", count=count, table=name)


def _value(seen: View, row: TableRow, field: Field) -> str:
    value = seen.without_hidden(row.values[field.id], field.type)
    unsaid = field.type.form in (Form.NUMBER, Form.DICE) and not (row.node.get(field.id) or "default" in field.spec)
    return "" if unsaid or value in (None, (), "") or value is False else escaped(seen.words(value, field.type))


def _in_words(seen: View, words: ScriptWords, row: TableRow, braces: re.Match[str]) -> str:
    """Says what a pair of braces stands for, since its value is known only when the row comes up."""
    if braces[1] is None:
        return braces[0][0]
    translator, names, script = seen.translator, seen.rules.names, braces[1].strip()
    # A tactic is hidden, but is called by an everyday word that a stat may share.
    kinds = [kind for kind in names.kinds.values() if kind.section != "tactics"]
    entries = [kind.entries[id] for id in re.findall(r"\w+", script) for kind in kinds if id in kind.entries]
    if not all(map(seen.shows_entry, entries)):
        return _UNTOLD
    if (rolled := _ROLL_ON.fullmatch(script)) and rolled[1] in names.tables:
        name = names.entries("tables")[rolled[1]].name
        return "(" + escaped(translator.format("roll on {table}", table=name)) + ")"
    if script == "who":
        return escaped(words.phrases["local who"])
    if entries and script == entries[0].id:
        return escaped(translator.text(entries[0].name))
    if not _SUM.fullmatch(script) or words.reads_secret(script):
        said = "".join(words.placeholder(*each, braces[1]) for each in (row.text.typed if row.text else ()))
        return escaped(said) or _UNTOLD

    def spoken(name: re.Match[str]) -> str:
        if name[1] == "options" and name[2] in names.options:
            return written(names.options[name[2]])
        stat = translator.text(name[2].replace("_", " "))
        return translator.format("the character’s {stat}", stat=stat) if name[1] == "who" else stat

    return escaped(_NAME.sub(spoken, script).replace("*", "×"))
