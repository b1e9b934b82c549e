"""Writes new values in the style of the file that they go into."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass
from typing import Any

from rulewright.authoring.editing.layout import Key, Written, column, starts_its_line
from rulewright.packs.writing import fits_a_block, inline_yaml

WIDTH = 110
_WORD = re.compile(r"\S{0,40}")
_FOLD = re.compile(r"(?<=\S) (?=\S)")


def needs_lines(value: Any) -> bool:
    """Returns whether a value holds something that should not be written between brackets."""
    if isinstance(value, dict | list):
        return any(map(needs_lines, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and "\n" in value and fits_a_block(value)


@dataclass(frozen=True)
class FileStyle:
    """How far a file indents the keys of a mapping, and the dashes of a list, below their key."""

    step: int = 2
    list_step: int = 2

    @classmethod
    def of(cls, text: str, root: Written) -> FileStyle:
        steps: dict[str, int] = {}
        for item in (item for each in root.walk() if each.form == "mapping" for item in each.items):
            if item.value.items and item.value.is_block and starts_its_line(text, first := item.value.items[0].start):
                steps.setdefault(item.value.form, column(text, first) - column(text, item.start))
        step = min(8, max(1, steps.get("mapping", 2)))
        return cls(step, steps.get("list", step))

    def item(self, key: Key, value: Any, indent: int, style: str = "") -> str:
        """Writes `key: value`, or `- value` for an index. The first line comes without its indent."""
        mark = "-" if isinstance(key, int) else f"{key_text(key)}:"
        return mark + self.after_mark(value, indent, isinstance(key, int), style)

    def after_mark(self, value: Any, indent: int, in_list: bool, style: str = "") -> str:
        """Writes what follows a colon or a dash. `style` is the one to use if it suits the value, or `block`."""
        if isinstance(value, str) and fits_a_block(value) and ("\n" in value or style in ("|", ">")):
            return self._block_scalar(value, indent, style == ">")
        if not isinstance(value, dict | list) or not value:
            return " " + inline_yaml(value, quote=style if style in ("'", '"') else "")
        words = isinstance(value, list) and all(
            not isinstance(each, dict | list) and _WORD.fullmatch(str(each)) for each in value
        )
        if (style == "flow" or (words and style != "block")) and not needs_lines(value):
            line = inline_yaml(value)
            if words or indent + len(line) < WIDTH:
                return " " + line
        indent += 2 if in_list else self.step if isinstance(value, dict) else self.list_step
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        lines = "".join(f"\n{' ' * indent}{self.item(key, each, indent)}" for key, each in pairs)
        return " " + lines.lstrip() if in_list else lines

    def _block_scalar(self, text: str, indent: int, folded: bool) -> str:
        body, starts_indented = text.removesuffix("\n"), text.lstrip("\n")[0] in " \t"
        folded = folded and "\n" not in body and not starts_indented
        if folded:
            lines: list[str] = []
            for word in _FOLD.split(body):
                if lines and indent + self.step + len(lines[-1]) + len(word) < WIDTH:
                    lines[-1] += f" {word}"
                else:
                    lines.append(word)
            body = "\n".join(lines)
        header = f"{'>' if folded else '|'}{self.step if starts_indented else ''}{'' if text[-1] == chr(10) else '-'}"
        return f" {header}\n" + textwrap.indent(body, " " * (indent + self.step), lambda line: line != "\n")


def key_text(key: str) -> str:
    # Every key is read as text, so the rows of a table need no quotes.
    return key if re.fullmatch(r"[0-9]{1,15}", key) else inline_yaml(key, in_brackets=True)
