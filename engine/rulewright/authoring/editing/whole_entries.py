"""Adds, copies, deletes and restores entries and campaigns."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from rulewright.authoring.cells import id_from
from rulewright.authoring.editing.entry_fields import tags_as_mapping
from rulewright.authoring.editing.own_files import HEADERS, Edit, OwnFiles, entries_under
from rulewright.authoring.editing.values import EditRefused
from rulewright.diagnostics import Report
from rulewright.lang.functions import FUNCTIONS
from rulewright.lang.syntax_errors import KEYWORDS
from rulewright.packs.loader import Loader, yaml_files
from rulewright.packs.nodes import Node

_ID_LENGTH = 60
# Words that a script or a line reads as something else.
_RESERVED = (*KEYWORDS, "gm", "it", "self", "event", "result", "fight", "actor", "bearer", "shared", "null")
# Keys that are about one entry alone.
_NOT_COPIED = ("also_called", "renamed_from", "unless")


def campaigns_beside(own: OwnFiles) -> list[OwnFiles]:
    """Returns the campaigns in a pack's folder."""
    if own.is_one_file:
        return []
    files = (own.loader.file(path) for path in yaml_files(own.folder, [], Report()))
    return [OwnFiles(own.loader, file.path) for file in files if file.section("campaign") and file is not own.main]


def _ids_in_use(own: OwnFiles, section: str) -> set[str]:
    """Returns the ids that a new entry must not take, since a bare name would then mean two things."""
    files = [*own.files, *(each.main for each in campaigns_beside(own))]
    try:
        files += [file for pack in (*own.packs.packs, *own.packs.dormant) for file in pack.files]
    except EditRefused:
        # The header has a mistake, and any built-in pack may be meant.
        files += [file for pack in own.loader.built_in.values() for file in pack.files]
    sections = [(name, node) for file in files if file.root for name, node in file.root.mapping.items()]
    if section == "scenarios":
        return {id for name, node in sections if name == section for id in node.mapping}
    entries = (node for name, node in sections if name not in (*HEADERS, "scenarios", "patch", "remove"))
    ids = {id for node in entries for id in entries_under(node)}
    return {*ids, *_RESERVED, *(FUNCTIONS if section in ("procedures", "records") else ())}


def _id_for(name: str, section: str) -> str:
    id = id_from(name)[:_ID_LENGTH].rstrip("_")
    is_dice = id[:1] == "d" and id[1:].isdecimal()
    return id if id[:1].isalpha() and not is_dice else f"{section.removesuffix('s')}_{id}".rstrip("_")


def free_id(own: OwnFiles, section: str, name: str, present: str = "", avoided: Collection[str] = ()) -> str:
    """Makes an id of a name. `present` is the id of an entry that is being renamed, which it may keep."""
    taken = {*_ids_in_use(own, section), *avoided} - {present}
    stem = _id_for(name, section)
    numbered = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(id for id in numbered if id not in taken)


def new_id(loader: Loader, target: Path, section: str, name: str) -> str:
    return free_id(OwnFiles(loader, target), section, name)


def add_entry(loader: Loader, target: Path, section: str, id: str, fields: Mapping[str, Any]) -> Edit:
    own = OwnFiles(loader, target)
    _add(own, section, id, fields)
    return own.edit(id)


def _add(own: OwnFiles, section: str, id: str, fields: Mapping[str, Any]) -> None:
    if section != id_from(section) or not section or section in (*HEADERS, "patch", "remove", "deal"):
        raise EditRefused(f"`{section}` is not a section that holds entries.")
    if own.entry(section, id):
        raise EditRefused(f"There is already a `{id}` in {section}. Pick another name.")
    document = own.document(own.file_for(section))
    tags_as_mapping(document, section)
    document.set((section, id), dict(fields))


def add_campaign(loader: Loader, pack: Path, name: str, fields: Mapping[str, Any]) -> Edit:
    """Writes a campaign that lists the pack, in a new file in its folder."""
    own = OwnFiles(loader, pack)
    if own.is_one_file:
        raise EditRefused("A campaign needs a file of its own. Put this one-file pack in a folder, as `pack.yaml`.")
    path = own.new_path(_id_for(name, "campaign"))
    own.document(path).set(("campaign",), {"name": name, "packs": ["."]} | dict(fields))
    return own.edit()


def copy_entry(loader: Loader, target: Path, section: str, id: str, name: str) -> Edit:
    """Copies an own entry with its comments, and another pack's with its fields as they are written."""
    own = OwnFiles(loader, target)
    if section == "pack":
        raise EditRefused("To copy the whole pack, download it.")
    if section == "campaign":
        path = own.new_path(_id_for(name, section))
        own.document(path).text = own.document(own.main.path).text
        own.document(path).set((section, "name"), name)
        return own.edit()
    copy, place = free_id(own, section, name), own.entry(section, id)
    if place is None or own.patches(section, id) or not isinstance(place.node.value, dict):
        _add(own, section, copy, {"name": name} | _fields_to_copy(own, section, id))
        return own.edit(copy)
    document = own.document(place.file.path)
    tags_as_mapping(document, section)
    document.duplicate(place.path, copy)
    document.set((section, copy, "name"), name)
    for key in _NOT_COPIED:
        document.remove((section, copy, key))
    return own.edit(copy)


def _fields_to_copy(own: OwnFiles, section: str, id: str) -> dict[str, Any]:
    node = own.merged_entry(section, id)
    if node is None:
        raise own.missing(section, id)
    if _adds_to_a_default(node):
        return {"like": id}
    if not isinstance(node.value, dict) and node.value is not None:
        return {"one_of" if isinstance(node.value, list) else "type": node.plain()}
    return {key: each.plain() for key, each in node.mapping.items() if key not in (*_NOT_COPIED, "name", "like")}


def _adds_to_a_default(node: Node) -> bool:
    """Returns whether a patch adds to a script that the entry has from its kind, and so does not spell out."""
    return None in node.value if node.style == "parts" else any(map(_adds_to_a_default, node.mapping.values()))


def delete_entry(loader: Loader, target: Path, section: str, id: str) -> Edit:
    """Cuts an own entry with its comments, lists another pack's under `remove`, or deletes a campaign's file."""
    own = OwnFiles(loader, target)
    if section == "pack" or (section == "campaign" and own.pack):
        raise EditRefused("A pack cannot do without its header.")
    if section == "campaign":
        return Edit({own.main.path: None}, {own.main.path: own.main.source.text})
    if place := own.entry(section, id):
        document = own.document(place.file.path)
        listed = document.get((section,))
        path = (section, [str(each) for each in listed].index(id)) if isinstance(listed, list) else place.path
        document.remove_with_empty_parents(path, with_comments=True)
        _drop_patches(own, section, id)
    elif not removals(own, section, id):
        if own.merged_entry(section, id) is None:
            raise own.missing(section, id)
        _drop_patches(own, section, id)
        document = own.document((own.file_with("remove", section) or own.file_with("remove") or own.main).path)
        listed = document.get(("remove", section))
        document.set(("remove", section), [*(listed if isinstance(listed, list) else ()), id])
    return own.edit(id)


def _drop_patches(own: OwnFiles, section: str, id: str) -> None:
    for patch in own.patches(section, id):
        own.document(patch.file.path).remove_with_empty_parents(patch.path, with_comments=True)


def removals(own: OwnFiles, section: str, id: str) -> list[tuple[Path, int]]:
    """Returns the file and the index of each place where an entry is listed under `remove`."""
    return [
        (file.path, index)
        for file in own.files
        if (removed := file.section("remove"))
        for index, word in enumerate(removed.texts_of(section))
        if word.rpartition(".")[2] == id
    ]


def restore_entry(loader: Loader, target: Path, section: str, id: str) -> Edit:
    """Drops the patches and the removal of another pack's entry."""
    own = OwnFiles(loader, target)
    _drop_patches(own, section, id)
    listed = removals(own, section, id)
    if listed and own.entry(section, id):
        raise EditRefused(f"You have a `{id}` of your own in its place. Rename or delete that first.")
    for path, index in reversed(listed):
        own.document(path).remove_with_empty_parents(("remove", section, index))
    return own.edit(id)
