"""Finds the pictures that texts and covers name, and reads them from their own pack's folder and from nowhere else."""

from __future__ import annotations

import base64
import hashlib
import os
import re
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from rulewright.book.contents import header_of
from rulewright.diagnostics import Report, Source
from rulewright.lang.types import Form
from rulewright.packs.loader import real_path
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules

LARGEST = 5_000_000  # bytes in one picture
TOTAL = 50_000_000  # bytes of pictures in one file, counting each use
KEY = re.compile(r"picture:[0-9a-f]{16}")
# A code span comes first, so that an image which is only quoted is passed over.
_IMAGE = re.compile(r"`[^`\n]*`|(?<!\\)!\[([^\[\]]{0,400})\]\(((?:[^()\n]|\([^()\n]{0,40}\)){0,400})\)")
_TITLE = re.compile(r""" ("[^"]*"|'[^']*')$""")
_TYPES = {"png": rb"\x89PNG\r\n\x1a\n", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8[79]a", "webp": rb"RIFF....WEBP"}
_INSIDE = "put the picture itself in the folder of its pack or campaign, and give its path from there"


class _UnusablePicture(Exception):
    """Its arguments are the reason and the way out."""


def without_pictures(text: str) -> str:
    """Returns Markdown with each image's description in its place."""
    return _IMAGE.sub(lambda found: found[0] if found[1] is None else found[1], text)


class Pictures:
    """The pictures of one printed file. `addresses` holds each as a `data:` address, under the key that texts use.

    One that cannot be used leaves its description, and a warning in `report`.
    """

    def __init__(self, rules: Rules, report: Report) -> None:
        self.addresses: dict[str, str] = {}
        self._rules, self._report, self._left = rules, report, TOTAL

    def in_text(self, text: str, node: Node) -> str:
        """Returns the filled-in text of `node`, with a key in the place of each image's path."""

        def keyed(found: re.Match[str]) -> str:
            if found[1] is None:
                return found[0]
            # A path that was filled in, as from a name that a player typed, is not the author's.
            part = next((each for each in node.parts if each and f"]({found[2]})" in each.text), None)
            key = part and self.add(unquote(_TITLE.sub("", found[2].strip()).strip("<> ")), part)
            return f"![{found[1]}]({key})" if key else found[1]

        return _IMAGE.sub(keyed, text)

    def cover(self, header: Node) -> str:
        """Returns the address of the cover that a pack's or a campaign's header names, or ""."""
        node = header.under("book").get("cover")
        return self.addresses.get(self.add(node.text, node), "") if node else ""

    def add(self, name: str, node: Node) -> str:
        """Reads the picture that `node` names. Returns its key, or "" if it cannot be used."""
        try:
            type, content = self._read(name, node.source)
        except _UnusablePicture as fault:
            at = max(0, node.text.find(name))
            message, help = f"the picture `{name}` {fault.args[0]}", fault.args[1]
            self._report.warn("unusable-picture", node.span_at(at, at + len(name)), message, help)
            return ""
        key = f"picture:{hashlib.sha256(content).hexdigest()[:16]}"
        self.addresses[key] = f"data:image/{type};base64,{base64.b64encode(content).decode()}"
        return key

    def _read(self, name: str, source: Source) -> tuple[str, bytes]:
        # Either kind of slash is read, so that a pack from Windows prints anywhere.
        written = PureWindowsPath(name)
        if ":" in name or written.anchor or ".." in written.parts:
            raise _UnusablePicture("is outside this folder, and nothing is fetched from elsewhere", _INSIDE)
        path = self._folder(source).joinpath(*written.parts)
        try:
            if not path.is_file():
                raise _UnusablePicture("is not there", _INSIDE)
            if real_path(path) != path:
                raise _UnusablePicture("is reached through a link", _INSIDE)
            with path.open("rb") as file:
                content = file.read(LARGEST + 1)
        except OSError as error:
            raise _UnusablePicture(f"cannot be read: {error.strerror}", _INSIDE) from None
        type = next((type for type, start in _TYPES.items() if re.match(start, content, re.DOTALL)), None)
        if type is None:
            raise _UnusablePicture("is not a PNG, JPEG, GIF or WebP image", "save it as one of those")
        if len(content) > LARGEST:
            raise _UnusablePicture(f"is larger than {LARGEST // 10**6} MB", "scale it down, or save it as a JPEG")
        if len(content) > self._left:
            raise _UnusablePicture(f"takes the pictures past {TOTAL // 10**6} MB in all", "use fewer or smaller ones")
        self._left -= len(content)
        return type, content

    def _folder(self, source: Source) -> Path:
        packs = self._rules.choice.packs
        if pack := next((each for each in packs if each.id == source.pack), None):
            if os.path.isdir(pack.path):
                return pack.path
            help = "move the pack to a folder of its own, as `pack.yaml`, and put the picture beside it"
            raise _UnusablePicture("is named by a pack that has no folder", help)
        # A source's path is only a label where its text came from no file.
        path = Path(source.path)
        if os.path.isfile(path) and packs[0].loader.file(path).source is source:
            return real_path(path).parent
        raise _UnusablePicture("has no folder to come from", "print from the campaign's own file")


def check_pictures(rules: Rules, report: Report) -> None:
    """Reports each picture that the GM's book would have to leave out."""
    pictures = Pictures(rules, report)
    header = header_of(rules)
    pictures.cover(header)
    nodes = [header.get("text"), header.get("gm_notes")]
    for kind in rules.names.kinds.values():
        keys = ["text", "ruling", "gm_notes", *(id for id, each in kind.fields.items() if each.type.form is Form.TEXT)]
        nodes += [entry.node.get(key) for entry in kind.entries.values() for key in dict.fromkeys(keys)]
    for node in filter(None, nodes):
        for each in filter(None, node.items):
            if "![" in each.text:
                pictures.in_text(each.text, each)
