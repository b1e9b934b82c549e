"""Writes tidy YAML, which `packs.reading` reads back exactly."""

from __future__ import annotations

import io
import re
import sys
import textwrap
from collections.abc import Mapping
from typing import Any

import yaml

_WIDTH = 110
_WORD = re.compile(r"\S{0,40}")  # a list of these is written in brackets
_TAG = "tag:yaml.org,2002:"
# YAML 1.2's core scalars. They take in all of ours, and so an editor reads the file as we do.
_NOT_TEXT = {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+",
    "float": r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|[-+]?\.(inf|Inf|INF|nan|NaN|NAN)",
    "merge": "<<",
}
# Only escapes keep the line breaks that YAML has beside \n, and empty lines at the end.
_NEEDS_ESCAPES = re.compile(r"[\x85\u2028\u2029]|(^|\n)\n\Z")
# Our reader takes a no-break space in such a place for a word processor's slip, unless it is escaped.
_SUSPECT_SPACE = re.compile(r"(^|[\s:-])\xa0")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_LIKE_A_SCRIPT = re.compile(r"""[("]|(?<!\w)'""")


class _Dumper(yaml.SafeDumper):
    yaml_implicit_resolvers = {  # noqa: RUF012
        None: [(_TAG + name, re.compile(rf"({pattern})\Z")) for name, pattern in _NOT_TEXT.items()]
    }

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def choose_scalar_style(self) -> Any:
        # In a key or between brackets, our reader takes a lone quote or bracket for a script that YAML has cut.
        style, event = super().choose_scalar_style(), self.event
        cut = (self.flow_level or self.simple_key_context) and _LIKE_A_SCRIPT.search(getattr(event, "value", ""))
        return "'" if cut and not style else style

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        self.allow_unicode = not _SUSPECT_SPACE.search(text)
        super().write_double_quoted(text, split)
        self.allow_unicode = True

    def represent_text(self, text: str) -> yaml.Node:
        style = '"' if _NEEDS_ESCAPES.search(text) or _SUSPECT_SPACE.search(text) else "|" if "\n" in text else None
        return self.represent_scalar(_TAG + "str", text, style)

    def represent_items(self, items: list[Any]) -> yaml.Node:
        short = all(not isinstance(item, dict | list | tuple) and _WORD.fullmatch(str(item)) for item in items)
        return self.represent_sequence(_TAG + "seq", items, flow_style=short)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)
_Dumper.add_representer(tuple, _Dumper.represent_items)  # type: ignore[arg-type]


def to_yaml(value: dict[str, Any] | list[Any], indent: int = 0) -> str:
    """Writes a value as YAML, keys in the order given. Text with a line break, such as a script, stands below a `|`."""
    text = yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=_WIDTH - indent)
    return textwrap.indent(text, " " * indent)


def inline_yaml(value: Any, in_brackets: bool = False, quote: str = "") -> str:
    """Writes a value on one line. `in_brackets` makes it fit for a key too. `quote` asks for those quotes on a text."""
    if isinstance(value, dict):
        pairs = (f"{inline_yaml(key, True)}: {inline_yaml(each, True)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(inline_yaml(each, True) for each in value)}]"
    stream = io.StringIO()
    dumper = _Dumper(stream, allow_unicode=True, width=sys.maxsize)
    node = dumper.represent_data(value)
    if isinstance(value, str) and isinstance(node, yaml.ScalarNode):
        node.style = '"' if node.style else quote or None
    dumper.open()
    dumper.serialize(yaml.SequenceNode(_TAG + "seq", [node], flow_style=in_brackets))
    return stream.getvalue()[1:-2] if in_brackets else stream.getvalue()[2:-1]


def fits_a_block(text: str) -> bool:
    """Returns whether a text reads back exactly from below a `|`."""
    return bool(text.strip()) and not any(each.search(text) for each in (_NEEDS_ESCAPES, _SUSPECT_SPACE, _UNPRINTABLE))


def file_text(sections: Mapping[str, Any]) -> str:
    """Writes a whole file as YAML, with an empty line between its sections and between their entries."""
    parts = []
    for name, section in sections.items():
        if isinstance(section, dict) and section and all(isinstance(each, dict) for each in section.values()):
            parts.append(f"{name}:\n" + "\n".join(to_yaml({id: entry}, indent=2) for id, entry in section.items()))
        else:
            parts.append(to_yaml({name: section}))
    return "\n".join(parts)
