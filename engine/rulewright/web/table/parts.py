"""Turns the view's sheets, questions and texts into the JSON that the page draws."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from rulewright.book.blurbs import Blurb, Describer, label_of
from rulewright.book.multiplication import keep_multiplication
from rulewright.diagnostics.wording import capitalized
from rulewright.game.answers.question_context import Question
from rulewright.game.game import Game
from rulewright.game.view import View
from rulewright.game.view.forms import FormField
from rulewright.game.view.sheets import Sheet, Stat, is_location
from rulewright.game.view.visibility import SeenMessage, is_carried
from rulewright.lang.move_links import MOVE_LINK, line_of
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import Entry, Field, Kind, name_from
from rulewright.packs.merging import SHARED
from rulewright.packs.rules import Rules

Json = dict[str, Any]
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["image", "link", "autolink"])
_MARKDOWN.use(keep_multiplication)
_TAGS = {"p", "ul", "ol", "li", "em", "strong", "blockquote", "table", "thead", "tbody", "tr", "th", "td", "br", "hr"}
_MOST_DESCRIBED = 40  # choices


def _read_move(state: StateInline, silent: bool) -> bool:
    """Reads a move link, as one of markdown-it's inline rules."""
    link = MOVE_LINK.match(state.src, state.pos, state.posMax)
    if link and not silent:
        state.push("move", "", 0).meta = {"move": line_of(link), "text": " ".join(link["label"].split())}
    state.pos = link.end() if link else state.pos
    return bool(link)


_MARKDOWN.inline.ruler.before("link", "move", _read_move)


def prose(markdown: str) -> list[Any]:
    """Turns Markdown into a tree of text and `[tag, *children]`, so that the page parses no HTML.

    A move that the text mentions becomes `{"move": LINE, "text": LABEL}`.
    """
    return _children(SyntaxTreeNode(_MARKDOWN.parse(markdown)))


def _children(parent: SyntaxTreeNode) -> list[Any]:
    found: list[Any] = []
    for node in parent.children:
        if node.type in ("code_inline", "code_block", "fence"):
            found.append(["code" if node.type == "code_inline" else "pre", node.content])
        elif node.type == "move":
            found.append(node.meta)
        elif node.type in ("text", "softbreak"):
            found.append(node.content if node.type == "text" else " ")
        elif node.type == "heading" or (node.tag in _TAGS and not node.hidden):
            found.append(["h3" if node.type == "heading" else node.tag, *_children(node)])
        else:
            found += _children(node)
    return found


def blurb(said: Blurb) -> Json:
    notes = [f"**{label}:** {words}" for label, words in said.notes]
    return {"name": said.name, "facts": said.facts, "text": prose("\n\n".join([said.text, *notes, said.gm_notes]))}


def _kind_of(rules: Rules, type: Type) -> Kind | None:
    """Returns the kind of entry that a value of this type is, or lists."""
    each = type.item if type.form is Form.LIST else type
    return rules.names.singulars[each.name] if each.form is Form.ENTRY else None


def sheet(reader: View, seen: Sheet) -> Json:
    """Draws a sheet without its empty stats. Those that a kind makes are grouped under its name."""
    rules, text = reader.rules, reader.translator.text
    drawn: Json = {"id": seen.id, "name": seen.name, "meters": [], "facts": [], "piles": [], "groups": {}}
    kinds = [kind for kind in rules.names.kinds.values() if kind.makes_stats]
    numbers = {stat.field.id: stat.value for stat in seen.stats if type(stat.value) is int}
    tops = {stat.field.id: _maximum(stat.field) for stat in seen.stats if "max" in stat.field.spec}
    made = {id: kind for kind in kinds for id in kind.entries}
    for stat in sorted(seen.stats, key=lambda stat: _sort_key(made.get(stat.field.id), stat.field.id)):
        field, label = stat.field, label_of(stat.field, reader.translator)
        about = _explanation(rules, seen.section, field, made.get(field.id))
        top = tops.get(field.id)
        top = numbers.get(top) if isinstance(top, str) else top
        if stat.track:
            track = {"label": label, "value": stat.value, "max": stat.track.size, "shape": stat.track.shape}
            drawn["meters"].append(track | about)
            continue
        if (
            field.id in tops.values()
            or field.id == "npc"
            or stat.words in ("none", text("none"), "")
            or stat.value is False
        ):
            continue
        if kind := made.get(field.id):
            if stat.value != 0:
                row = {"label": label, "value": stat.words} | about
                drawn["groups"].setdefault(capitalized(kind_title(reader, kind)), []).append(row)
        elif field.id in numbers:
            drawn["meters"].append({"label": label, "value": stat.value, "max": top} | about)
        elif field.type.form is Form.DICE:
            drawn["meters"].append({"label": label, "value": stat.words, "max": None} | about)
        elif field.type.name == "pile" and stat.value:
            drawn["piles"].append({"label": label, "items": _items(reader, stat)})
        elif seen.section == "characters" and "where" not in drawn and is_location(rules.names, field):
            drawn["where"] = {"label": label, "name": stat.words}
        else:
            drawn["facts"].append({"label": label, "items": _items(reader, stat), "gear": bool(stat.carried)} | about)
    drawn["out"] = [text(each.entry.name) for each in seen.conditions if "standing" in each.entry.modifiers]
    drawn["conditions"] = [
        {"name": each.title, "entry": each.entry.label} | ({"text": each.text} if each.text else {})
        for each in seen.conditions
    ]
    own_kind = rules.names.kinds[seen.section]
    return drawn | {
        key: True for key, holds in (("shared", own_kind.single), ("carried", is_carried(own_kind))) if holds
    }


def kind_title(reader: View, kind: Kind) -> str:
    """Returns the heading for a kind's entries."""
    return reader.translator.text(kind.declaration.name if kind.declaration else name_from(kind.section))


def _explanation(rules: Rules, section: str, field: Field, made_by: Kind | None) -> Json:
    """Returns the `entry` whose text explains a stat: its own, or else a passage of the rules with the same id."""
    declared_in = SHARED if rules.names.kinds[section].single else "stats" if section == "characters" else "rules"
    own = made_by.section if made_by else declared_in
    entries = (rules.entries(each).get(field.id) for each in (own, "rules"))
    return next(
        ({"entry": each.label} for each in entries if each and each.node.get("text") and not each.setting("gm_only")),
        {},
    )


def _sort_key(kind: Kind | None, id: str) -> tuple[str, int]:
    return _source_position(kind.entries[id]) if kind else ("", 0)


def _maximum(field: Field) -> int | str:
    """Returns a plain `max`, or the stat that it names. Any other may rest on a secret, so it is not worked out."""
    written = field.setting("max")
    return written if isinstance(written, int) else str(written).removeprefix("self.")


def _items(reader: View, stat: Stat) -> list[Json]:
    """Lists a stat's value. An item with more to read has an `entry`."""
    kind = _kind_of(reader.rules, stat.field.type)
    if stat.carried:
        carried = zip(stat.carried, stat.carried_entries, strict=True)
        return [{"name": name, "entry": entry} if entry else {"name": name} for name, entry in carried]
    if kind is None or kind.live or not stat.value:
        return [{"name": stat.words}]
    ids = stat.value if isinstance(stat.value, tuple) else (stat.value,)
    entries = [kind.entries[id] for id in ids]
    if stat.field.type.name == "pile":
        entries.sort(key=_source_position)
    return [{"name": reader.translator.text(entry.name), "entry": entry.label} for entry in entries]


def _source_position(entry: Entry) -> tuple[str, int]:
    """Returns where an entry is written. Its author chose an order: from easy to hard, or from low to high."""
    span = entry.node.key_span
    return str(span.source.path), span.start


def _choices(rules: Rules, asked: Question) -> list[tuple[str, str]]:
    """Sorts choices as their entries are written, unless the pack has given them an order of its own."""
    for kind in rules.names.kinds.values() if list(asked.choices) == sorted(asked.choices) else ():
        if kind.declaration and not kind.live and all(id in kind.entries for id, _ in asked.choices):
            return sorted(asked.choices, key=lambda choice: _source_position(kind.entries[choice[0]]))
    return list(asked.choices)


def question(rules: Rules, asked: Question) -> Json:
    """Draws a question. `cards` is whether its choices are of a kind that is kept in piles."""
    stats = rules.names.kinds["characters"].fields.values()
    piled = [kind for stat in stats if stat.type.name == "pile" and (kind := _kind_of(rules, stat.type))]
    cards = any(all(id in kind.entries for id, _ in asked.choices) for kind in piled)
    drawn = {key: getattr(asked, key) for key in ("prompt", "form", "min", "max", "default", "secret", "problem")}
    drawn |= {"help": asked.help} if asked.help else {}
    return drawn | {"key": asked.name, "choices": _choices(rules, asked), "cards": cards and bool(asked.choices)}


def slot(reader: View, filled: FormField, own: Sheet | None = None) -> Json:
    """Draws a field of a form. Where the choices are stats, each has the actor's own number as a hint."""
    rules, translator = reader.rules, reader.translator
    field, kind = filled.field, _kind_of(rules, filled.field.type)
    drawn = question(rules, filled.question) | {"key": filled.key, "extra": filled.extra}
    if filled.extra and filled.question.prompt in (f"{label_of(field)}?", f"{label_of(field, translator)}?"):
        entry = rules.entries("questions").get(field.id)
        text = field.setting("text") or (entry and entry.setting("text")) or ""
        drawn |= {
            "prompt": label_of(field, translator),
            "help": filled.question.help or translator.text(str(text)).replace("`", ""),
        }
    if kind and filled.question.form == "text":
        drawn["form"] = "choice"  # None is legal, so there is nothing to type either.
    if kind and kind.makes_stats and own:
        drawn["hints"] = {stat.field.id: stat.words for stat in own.stats if stat.field.id in kind.entries}
    return drawn


def lines(messages: Iterable[SeenMessage]) -> list[Json]:
    """Draws messages as the lines of a log."""
    return [{"text": each.text, "private": each.private} for each in messages]


def described_question(game: Game, asked: Question, language: str | None) -> Json:
    """Draws a question. While a character is made, each entry on offer has the first sentence of its text."""
    entries, describer = game.rules.entries(asked.section), Describer(game, language=language)
    ids = [id for id, _ in asked.choices if id in entries and len(asked.choices) <= _MOST_DESCRIBED]
    hints = {id: text.partition(". ")[0].rstrip(".") for id in ids if (text := describer.blurb(entries[id]).text)}
    return question(game.rules, asked) | ({"hints": hints} if hints else {})
