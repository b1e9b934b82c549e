"""Quotes the commands that messages suggest, for the shell that the user types in."""

from __future__ import annotations

import os
import re
import shlex
import sys


def shell_command(*words: object) -> str:
    """Joins words into a command that can be pasted into the user's shell."""
    # Git Bash, which is a POSIX shell on Windows, sets MSYSTEM.
    is_windows = sys.platform == "win32" and "MSYSTEM" not in os.environ
    return " ".join(map(_quote_for_windows if is_windows else shlex.quote, map(str, words)))


def _quote_for_windows(word: str) -> str:
    if re.fullmatch(r"[\w./\\:-]+", word):
        return word
    # Both shells take double quotes, but PowerShell reads `$` and "`" inside them. Only cmd sets PROMPT.
    if re.search("[$`]", word) and "PROMPT" not in os.environ:
        return "'" + word.replace("'", "''") + "'"
    return f'"{word}"'
