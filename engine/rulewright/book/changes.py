"""Describes what each pack, and the campaign, changed in the entries of others."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.book.blurbs import Describer
from rulewright.book.ordering import is_rules
from rulewright.diagnostics import Report, Source
from rulewright.diagnostics.wording import capitalized
from rulewright.game.stat_declarations import is_seen
from rulewright.lang.script import Passage
from rulewright.lang.syntax import parse
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.lang.text import translatable
from rulewright.lang.typed_tree import TypedNode
from rulewright.lang.types import TEXT, Form, Type
from rulewright.lang.vocabulary import Entry, name_from
from rulewright.packs.fields import read_value
from rulewright.packs.merging import MergedEntry
from rulewright.packs.nodes import Node
from rulewright.packs.patching import Change

_SCRIPT_KEYS = {"effect", "check", "on_start", "on_end", "on_change", "when", "when_anyone", "initiative", "victory"}
_SCRIPT_KEYS |= {"scripts", "param_checks"}
_PARTS = {
    "fields": translatable("New field: {name}."),
    "params": translatable("New question: {name}."),
    "scripts": translatable("New script: {name}."),
}
_SCRIPT_VERBS = {
    "before": translatable("{label}: something more happens first."),
    "after": translatable("{label}: something more happens afterwards."),
}
_WORDING = ("text", "ruling", "gm_notes", "prompt", "reads")
_PLAIN = re.compile(r"[\w ,'’+%-]*")
# Each compiled passage with its typed tree, by where it starts.
Compiled = dict[tuple[Source, int], tuple[Passage, TypedNode]]


class FieldEdit(NamedTuple):
    """A sentence in plain text, and in further sentences what the script that it brings in does."""

    words: str
    script: str = ""


@dataclass(frozen=True)
class Patch:
    """What the pack or campaign `by` did to one entry. `noun` says what the entry is."""

    by: str
    anchor: str
    name: str
    noun: str
    edits: tuple[FieldEdit, ...]


def patches(describer: Describer) -> list[Patch]:
    return [*_changed(describer), *_removed(describer)]


def _changed(describer: Describer) -> Iterator[Patch]:
    rules, seen = describer.rules, describer.view
    parts = (part for script in rules.names.scripts for part in script.typed)
    compiled: Compiled = {(node.source, node.start): (node, typed) for node, typed in parts if isinstance(node, Node)}
    for section, kind in rules.names.kinds.items():
        # What is done to a character or a place is the story, and no rule.
        for entry in kind.entries.values() if seen.is_gm or is_rules(kind) else ():
            edits: dict[str, dict[FieldEdit, None]] = {}
            for change in rules.drafts[section][entry.id].changes if seen.shows_entry(entry) else ():
                if _shows_change(describer, entry, change) and (edit := _edit(describer, compiled, entry, change)):
                    edits.setdefault(change.layer.id, {})[edit] = None
            name, noun = seen.translator.text(entry.name), describer.noun(kind.singular)
            yield from (Patch(by, entry.label, name, noun, tuple(each)) for by, each in edits.items())


def _shows_change(describer: Describer, entry: Entry, change: Change) -> bool:
    names, seen, (key, *inner) = describer.rules.names, describer.view, change.path
    if entry.section == "kinds" and change.layer.built_in:
        return False  # A built-in pack patches a kind only to make room for itself.
    if not is_seen(entry) and (change.layer.built_in or not seen.is_gm):
        return False  # It is there for the scripts alone.
    if seen.is_gm:
        return True
    if change.layer.built_in and (key == "formula" or _SCRIPT_KEYS.intersection(change.path)):
        return False  # A built-in pack's own passages tell of this.
    fields = [names.kinds[entry.section].fields.get(key)]
    if inner and key == "modifiers":
        fields = [kind.fields.get(inner[0]) for kind in describer.rules.live_kinds]
    elif inner and (entry.section, key) == ("kinds", "fields"):
        fields = [names.kinds[entry.id].fields.get(inner[0])]
    return key not in ("gm_notes", "gm_only") and all(seen.shows_field(field) for field in fields if field)


def _edit(describer: Describer, compiled: Compiled, entry: Entry, change: Change) -> FieldEdit | None:
    kind, path, node = describer.rules.names.kinds[entry.section], change.path, change.node
    drafts = describer.rules.drafts[entry.section]
    field = kind.fields.get(path[0]) if len(path) == 1 else None
    t = describer.translator.format
    label = describer.label(field) if field else " ".join(map(describer.noun, path))
    label, type = capitalized(label), field.type if field else TEXT
    changed, rewritten = t("{label}: changed.", label=label), t("{label}: rewritten.", label=label)
    if node.value is None:
        return FieldEdit(t("{label}: taken out.", label=label))
    if len(path) > 1 and path[0] in _PARTS and path[1] not in drafts[entry.id].original.under(path[0]):
        return FieldEdit(t(_PARTS[path[0]], name=describer.noun(path[1])))
    if path[-1] in _WORDING or (field and type.form is Form.TEXT and field.id != "name"):
        return FieldEdit(rewritten if change.verb == "set" else changed)
    code = compiled.get((node.source, node.start))
    # Under `modifiers`, a key such as `initiative` is a stat.
    is_script = path[0] in kind.scripts or (not field and path[0] != "modifiers" and _SCRIPT_KEYS.intersection(path))
    if path[0] == "rows" and not kind.declaration:
        return FieldEdit(t("Rows: changed."))
    if is_script or change.verb in ("before", "after"):
        script = describer.scripts.statements([code], entry.name) if code and _is_code(node, "block") else ""
        how = _SCRIPT_VERBS.get(change.verb)
        return FieldEdit(t(how, label=label) if how else rewritten, script)
    if not field and isinstance(node.value, str) and code and _is_code(node, "value"):
        formula = describer.scripts.formula(*code)
        return FieldEdit(t("{label}: now {formula}.", label=label, formula=formula) if formula else changed)
    if not field and not _is_plain(describer, node, change.layer.id):
        return FieldEdit(changed)
    new = _value_words(describer, node, type)
    if change.verb != "set":
        how = translatable("{label}: gains {new}.") if change.verb == "add" else translatable("{label}: loses {new}.")
        return FieldEdit(t(how, label=label, new=new)) if new else None
    before = _before(drafts, entry.id, path)
    before = before or (field.spec.get("default") if field and not isinstance(field.setting("default"), str) else None)
    old = (
        _value_words(describer, before, type)
        if before and (field or _is_plain(describer, before, change.layer.id))
        else ""
    )
    if old and old != new:
        return FieldEdit(t("{label}: {new}, where it was {old}.", label=label, new=new or t("none"), old=old))
    return FieldEdit(f"{label}: {new or t('none')}.")


def _is_code(node: Node, start: str) -> bool:
    """Tells whether a compiled passage is a `block` or a `value`, as `start` asks. It may also be a text."""
    try:
        parse(node.text, start)
    except ScriptSyntaxError:
        return False
    return True


def _is_plain(describer: Describer, node: Node, layer: str) -> bool:
    """Tells whether a setting is numbers or words that the reader may see, and no code."""
    texts = [each.text for each in node.items if isinstance(each.value, str)]
    is_flat = not any(isinstance(each.value, dict | list) for each in node.items)
    seen = describer.view
    is_open = seen.is_gm or any(pack.id == layer for pack in seen.rules.choice.packs)
    return is_flat and all(is_open and _PLAIN.fullmatch(each) and seen.shows_all_named(each) for each in texts)


def _before(drafts: dict[str, MergedEntry], id: str, path: tuple[str, ...]) -> Node | None:
    """Returns what stood at a path before any patch: the entry's own value, or that of the entry it is `like`."""
    original = drafts[id].original
    model = drafts.get(original.text_of("like").rpartition(".")[2])
    for start in (original, *([model.node] if model else [])):
        node: Node | None = start
        for key in path:
            node = node.get(key) if node else None
        if node and not node.mapping:
            return node
    return None


def _value_words(describer: Describer, node: Node, type: Type) -> str:
    if type.form is Form.MAP and node.mapping:
        value = read_value(node, type, describer.rules.names, Report())
        return describer.listed(describer.view.without_hidden(value, type), type)
    each = type.item if type.form is Form.LIST else type
    values: list[Any] = []
    for item in node.items:
        kind = describer.rules.names.singulars[each.name] if each.form is Form.ENTRY else None
        value = item.value if isinstance(item.value, int) else (kind and kind.find(item.text)) or item.text
        values.append(describer.view.without_hidden(value, each) if item.text else str(item.plain()))
    return ", ".join(describer.listed(value, each) for value in values if value is not None)


def _removed(describer: Describer) -> Iterator[Patch]:
    rules = describer.rules
    roots = [(pack.id, file.root) for pack in rules.choice.packs for file in pack.files if file.root]
    for by, root in (*roots, *rules.setup.overlays):
        for section, listed in root.under("remove").items():
            kind = rules.names.kinds.get(section)
            written = {id: node for pack in rules.choice.packs for id, node in pack.entries(section).items()}
            for id in (item.text.rpartition(".")[2] for item in listed.items):
                if kind is None or id not in written or id in kind.entries:
                    continue
                if describer.view.shows_removed_entry(kind, written[id]):
                    name = describer.translator.text(written[id].text_of("name") or name_from(id))
                    edit = FieldEdit(describer.translator.format("Removed from the game."))
                    yield Patch(by, "", name, describer.noun(kind.singular), (edit,))
