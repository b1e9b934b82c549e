"""Finds the packs among received files, and makes one of them a folder that holds all that it needs."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from rulewright.authoring.new_packs import declaring_packs, pack_header, pack_id, title_from
from rulewright.diagnostics import UsageError
from rulewright.packs.file_names import PACK_FILE_NAMES
from rulewright.packs.loader import File, Loader, is_yaml
from rulewright.packs.nodes import Node
from rulewright.packs.writing import to_yaml

_TOP = PurePosixPath()
# Where the packs that lay beside the chosen one go.
_REQUIRED = PurePosixPath("required")
_NOWHERE = Path("/received")


@dataclass(frozen=True)
class PackChoice:
    """A pack that can be opened, by its folder or its one file. `header` is a new `pack.yaml`, where there was none."""

    name: str
    path: PurePosixPath
    id: str = ""
    header: str = ""


class ReceivedPacks:
    """`choices` are the packs among some cleaned files. A campaign, or entries, that lie in no pack get an empty one.

    Raises UsageError if there are none. `title` names what has no name of its own.
    """

    def __init__(self, files: Mapping[str, str | bytes], title: str) -> None:
        self.files = {PurePosixPath(path): content for path, content in sorted(files.items())}
        texts = {path: text for path, text in self.files.items() if isinstance(text, str) and is_yaml(Path(path))}
        self._loader = Loader({_NOWHERE / path: text for path, text in texts.items()})
        self._yaml, self._title = list(texts), title
        folders = {path.parent: path for path in texts if path.name.lower() in PACK_FILE_NAMES}
        if _TOP in folders:
            self.choices = [self._choice(folders[_TOP], _TOP)]
            return
        loose = [path for path in texts if folders.keys().isdisjoint(path.parents)]
        self.choices = [self._choice(main, folder) for folder, main in folders.items()]
        self.choices += [self._choice(path, path) for path in loose if _starts_section(texts[path], "pack")]
        for folder, path in {path.parent: path for path in loose if _starts_section(texts[path], "campaign")}.items():
            header = self._file(path).section("campaign")
            name, packs = (header.text_of("name", title), header.texts_of("packs")) if header else (title, [])
            self.choices.append(self._empty_pack(folder, name, packs))
        self.choices = self.choices or [self._around_entries(loose)]

    def folder_of(self, pack: PackChoice) -> dict[str, str | bytes]:
        """Returns a pack's files, with `pack.yaml` at the top and the packs that it needs in a folder below."""
        # The new place of each pack that is taken, by its old one.
        moves = {pack.path: PurePosixPath(PACK_FILE_NAMES[0]) if pack.path in self.files else _TOP}
        taken: dict[str, str | bytes] = {PACK_FILE_NAMES[0]: pack.header} if pack.header else {}
        waiting = [path for path in self.files if path.is_relative_to(pack.path)]
        for path in waiting:
            for _, _, needed in self._references(path):
                if not any(map(needed.is_relative_to, moves)):
                    moves[needed] = _REQUIRED / needed
                    waiting += [each for each in self.files if each.is_relative_to(needed)]
            taken[str(_moved(path, moves))] = self._redirected(path, moves)
        return taken

    def _redirected(self, path: PurePosixPath, moves: Mapping[PurePosixPath, PurePosixPath]) -> str | bytes:
        """Returns a file as it was written, but for the new place of each pack that it names."""
        text = self.files[path]
        for node, version, needed in sorted(self._references(path), key=lambda each: -each[0].start):
            assert isinstance(text, str)
            way = posixpath.relpath(_NOWHERE / _moved(needed, moves), _NOWHERE / _moved(path, moves).parent)
            if way != posixpath.normpath(node.text):
                way = json.dumps(way if way.startswith(".") else f"./{way}", ensure_ascii=False)
                written = way if version is None else f"{{version: {json.dumps(version)}, path: {way}}}"
                text = text[: node.start] + written + text[node.end :]
        return text

    def _references(self, path: PurePosixPath) -> Iterator[tuple[Node, str | None, PurePosixPath]]:
        """Yields each node of a file that names one of the packs, and that pack's path.

        The node comes with its versions if it is a requirement that finds the pack by id alone.
        """
        if path not in self._yaml:
            return
        pack, campaign = self._file(path).section("pack"), self._file(path).section("campaign")
        named: list[tuple[Node, str, str | None]] = []
        for id, need in pack.under("requires").items() if pack else ():
            if where := need.get("path"):
                named.append((where, where.text, None))
            elif need.text:
                named.append((need, id, need.text))
        listed = campaign.get("packs") if campaign else None
        named += [(node, node.text, None) for node in (listed.items if listed else ())]
        for node, word, version in named:
            place = PurePosixPath(posixpath.normpath(path.parent / word.replace("\\", "/")))
            place = place.parent if place.name.lower() in PACK_FILE_NAMES else place
            for each in self.choices if word not in self._loader.built_in else ():
                if not each.header and (word == each.id or (version is None and place == each.path)):
                    yield node, version, each.path
                    break

    def _file(self, path: PurePosixPath) -> File:
        return self._loader.file(_NOWHERE / path)

    def _choice(self, main: PurePosixPath, path: PurePosixPath) -> PackChoice:
        header = self._file(main).section("pack")
        name, id = (header.text_of(key, "") if header else "" for key in ("name", "id"))
        return PackChoice(name or title_from(path.stem or self._title), path, id)

    def _empty_pack(self, folder: PurePosixPath, name: str, required: list[str]) -> PackChoice:
        packs = [self._loader.built_in[id] for id in dict.fromkeys(required) if id in self._loader.built_in]
        id = pack_id(name, self._loader, [each.id for each in self.choices])
        return PackChoice(name, folder, id, to_yaml({"pack": pack_header(id, name, packs, _NOWHERE)}))

    def _around_entries(self, paths: list[PurePosixPath]) -> PackChoice:
        sections = [name for path in paths if (root := self._file(path).root) for name in root.mapping]
        if owners := [pack.id for name in sections for pack in declaring_packs(self._loader, name)[:1]]:
            return self._empty_pack(_TOP, self._title, owners)
        misnamed = next((path for path in self.files if path.name.lower().endswith((".yaml.txt", ".yml.txt"))), None)
        way_out = f"Take `.txt` off the name of `{misnamed}`." if misnamed else "Look for a file called `pack.yaml`."
        raise UsageError(f"There is no pack or campaign in that. {way_out}")


def _moved(path: PurePosixPath, moves: Mapping[PurePosixPath, PurePosixPath]) -> PurePosixPath:
    return next(new / path.relative_to(old) for old, new in moves.items() if path.is_relative_to(old))


def _starts_section(text: str, section: str) -> bool:
    """Returns whether a file has a section, even if a mistake keeps the file from being parsed."""
    return bool(re.search(rf"""^(\{{\s*)?["']?{section}["']?\s*:""", text, re.MULTILINE))
