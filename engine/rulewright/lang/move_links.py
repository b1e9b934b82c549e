"""Reads the moves that a text mentions, written as `[Cross the bridge](move: bram test)`.

An author mentions a move once. The prompt shows its line, a page makes it a button, and the book prints its label.
"""

from __future__ import annotations

import re
from collections.abc import Callable

MOVE_LINK = re.compile(r"\[(?P<label>[^\[\]]{1,200})\]\(move:\s*(?P<line>[^()\s][^()]{0,500})\)")

# Rewrites a text's links for one face.
MoveStyle = Callable[[str], str]


def line_of(link: re.Match[str]) -> str:
    """Returns a link's line, which its text may have wrapped."""
    return " ".join(link["line"].split())


def as_words(text: str) -> str:
    """Leaves only the label of each move."""
    return MOVE_LINK.sub(r"\g<label>", text)


def as_lines(text: str) -> str:
    """Follows the label of each move with the line to type."""
    return MOVE_LINK.sub(lambda link: f"{link['label']} (`{line_of(link)}`)", text)


def as_links(text: str) -> str:
    """Keeps each link, for a face that draws it."""
    return text
