"""Renames an entry, with everything that names it."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from rulewright.authoring.editing.document import not_yaml
from rulewright.authoring.editing.entry_fields import tags_as_mapping, write_field
from rulewright.authoring.editing.own_files import HEADERS, Edit, OwnFiles
from rulewright.authoring.editing.uses import UseFinder, Uses, linked_scopes
from rulewright.authoring.editing.value_uses import word_span
from rulewright.authoring.editing.values import ABSENT
from rulewright.authoring.editing.whole_entries import campaigns_beside, free_id, removals
from rulewright.diagnostics import Span
from rulewright.packs.loader import File, Loader, real_path
from rulewright.packs.writing import inline_yaml

# The engine itself looks for these.
_FIXED_IDS = (("tactics", "default"), ("kinds", "characters"), ("kinds", "modes"))


def rename_entry(loader: Loader, target: Path, section: str, id: str, name: str) -> Edit:
    """Gives an entry a name and, if it is the author's own, the id that follows from it.

    The old id is kept under `renamed_from`, so that saved games carry over. An entry keeps its id if rules outside
    these files go by it. `Edit.note` then says so.
    """
    own = OwnFiles(loader, target)
    if section in HEADERS:
        write_field(own, section, "", ("name",), name)
        return own.edit()
    scopes = [own, *campaigns_beside(own)]
    files = [file for scope in scopes for file in scope.files]
    own.refuse_unreadable(files)
    uses = UseFinder(own, section, id).find()
    wanted = free_id(own, section, name, id, uses.taken) if own.entry(section, id) else id
    if wanted == id:
        return _renamed(own, files, section, id, name, id, uses)
    if not (obstacle := _obstacle(scopes, section, id, uses)):
        if uses.unread:
            raise not_yaml(own.name_of(real_path(uses.unread[0].file)), uses.unread[0])
        edit = _renamed(own, files, section, id, name, wanted, uses)
        if not (obstacle := _new_error(own, edit, uses)):
            return edit
    edit = _renamed(own, files, section, id, name, id, uses)
    edit.note = f"Its id is still `{id}`, since {obstacle}."
    return edit


def _obstacle(scopes: list[OwnFiles], section: str, id: str, uses: Uses) -> str:
    """Says why an entry must keep its id, if it must."""
    if (section, id) in _FIXED_IDS or any(removals(scope, section, id) for scope in scopes):
        return "the game looks for it under that id"
    sources = {file.source for scope in scopes for file in scope.files}
    others = sorted(use.source.pack for use in uses.ids if use.source not in sources)
    return f"the pack `{others[0]}` uses it" if others else ""


def _new_error(own: OwnFiles, edit: Edit, uses: Uses) -> str:
    after = OwnFiles(_loader_with(own.loader, edit), own.target)
    errors = [error for _, _, errors in linked_scopes(after) for error in errors]
    more = Counter(each.code for each in errors) - Counter(each.code for each in uses.errors)
    return next((f"with another id, {each.message}" for each in errors if each.code in more), "")


def _loader_with(loader: Loader, edit: Edit) -> Loader:
    changed = Loader(loader.unsaved | {path: text or "" for path, text in edit.changes.items()})
    changed.siblings = loader.siblings
    return changed


def _renamed(own: OwnFiles, files: list[File], section: str, id: str, name: str, new_id: str, uses: Uses) -> Edit:
    place = own.entry(section, id)
    words = dict.fromkeys(uses.ids, new_id)
    if place:
        words[word_span(place.node.key) if place.node.key else place.node.span] = new_id
    words |= {
        node.span: inline_yaml(name.join(pieces), in_brackets=True) + "\n" * (node.style in ("|", ">"))
        for node, pieces in uses.refusals.items()
    }
    texts = {file.path: _with_words(file, words) for file in files}
    edit = Edit({file.path: texts[file.path] for file in files if texts[file.path] != file.source.text})
    after = OwnFiles(_loader_with(own.loader, edit), own.target)
    if place:
        tags_as_mapping(after.document(place.file.path), section)
    write_field(after, section, new_id, ("name",), name)
    if place and new_id != id and section != "scenarios":
        earlier = [each for each in dict.fromkeys([*place.node.texts_of("renamed_from"), id]) if each != new_id]
        write_field(after, section, new_id, ("renamed_from",), earlier[0] if len(earlier) == 1 else earlier or ABSENT)
        if uses.singular and not place.node.get("singular"):
            write_field(after, section, new_id, ("singular",), uses.singular)
    changes = edit.changes | after.edit().changes
    return Edit(changes, {path: own.loader.file(path).source.text for path in changes}, new_id)


def _with_words(file: File, words: dict[Span, str]) -> str:
    pieces, at, text = [], 0, file.source.text
    for span in sorted((span for span in words if span.source is file.source), key=lambda span: span.start):
        if span.start >= at:
            pieces += [text[at : span.start], words[span]]
            at = span.end
    return "".join(pieces) + text[at:]
