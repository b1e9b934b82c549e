"""PyYAML's parser in pure Python, for where its C part is missing, as it is in a browser.

The two differ over some things that authors type. This follows the C part, so that a pack means the same in both.
"""

from __future__ import annotations

import re
from typing import Any

import yaml

# A line's indent and list dashes, where a tab is a mistake, and the rest of it, where a tab is a space.
_LINE = re.compile(r"^([ \t]*(?:-[ \t]+)*)(.*)", re.MULTILINE)


class PythonYamlLoader(yaml.SafeLoader):
    """Shows the scanner a copy of the text without the signs that it would refuse. Values come from the original."""

    buffer: Any

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._original = self.buffer
        if "\t" in text:
            self.buffer = _LINE.sub(lambda line: line[1] + line[2].replace("\t", " "), self.buffer)
        # Inside brackets, a question mark would end a value, as in `{prompt: On whom?}`.
        self._without_question_marks = self.buffer.replace("?", "_")

    def prefix(self, length: int = 1) -> Any:
        return self._original[self.pointer : self.pointer + length]

    def scan_block_scalar_indentation(self) -> Any:
        """The first line of a block sets its indent, so a tab there could be part of the indent."""
        found = super().scan_block_scalar_indentation()
        self._refuse_tab()
        return found

    def scan_block_scalar_breaks(self, indent: int) -> Any:
        found = super().scan_block_scalar_breaks(indent)
        if self.column < indent:
            self._refuse_tab()
        return found

    def _refuse_tab(self) -> None:
        if self.buffer[self.pointer] == "\t":
            problem = "found a tab character where an indentation space is expected"
            raise yaml.scanner.ScannerError("while scanning a block scalar", None, problem, self.get_mark())

    def scan_plain(self) -> Any:
        usual, self.buffer = self.buffer, self._without_question_marks
        token = super().scan_plain()
        self.buffer = usual
        if self.flow_level and usual[self.pointer] == ":" and usual[self.pointer + 1] in ",?[]{}":
            here = self.get_mark()
            raise yaml.scanner.ScannerError(
                "while scanning a plain scalar", token.start_mark, "found unexpected ':'", here
            )
        return token


# What every reader of a pack's YAML uses.
YamlLoader: Any = getattr(yaml, "CSafeLoader", PythonYamlLoader)
