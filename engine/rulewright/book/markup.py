"""Renders a pack's Markdown as HTML, or as Markdown again.

It is a stranger's text. In no form can it bring in raw HTML, an image that `pictures` has not read, or a link to
anything but a web or mail address.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from rulewright.book.multiplication import keep_multiplication
from rulewright.book.pictures import KEY

_ADDRESS = re.compile(r"(https?://|mailto:)[^\s<>]+", re.IGNORECASE)
# An underscore inside a word marks nothing, so an id can stay as it is.
_MARKS = re.compile(r"[\\`*\[\]|~#]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_OPENS_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+](?!\d)|(?<!\d)[=>])")
_WRAPPED = {"em": "*", "strong": "**", "s": "~~"}
_DEEPEST = 10


def is_address(url: str) -> bool:
    return bool(_ADDRESS.fullmatch(url))


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return is_address(url) or bool(KEY.fullmatch(url))


_PARSER = _Parser("commonmark", {"html": False}).enable(["table", "strikethrough"]).use(keep_multiplication)


def _parse(text: str, under: int, pictures: Mapping[str, str] | None = None) -> list[Token]:
    """Parses Markdown. Headings go below level `under`, so that the page's outline stays its own."""
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = f"h{min(6, under + 1 + (token.tag > 'h2'))}"
        # The pages allow no `style` attribute.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).removeprefix("text-align:")
    return _sanitized(tokens, pictures)


def _sanitized(tokens: list[Token], pictures: Mapping[str, str] | None = None) -> list[Token]:
    """Puts in the `pictures`, and any other image's description. Limits how deep emphasis nests, unlike the parser."""
    for token in (token for token in tokens if token.children):
        kept, depth = [], 0
        for child in token.children or ():
            if child.type == "image" and pictures and child.attrs["src"] in pictures:
                child.attrs["src"] = pictures[str(child.attrs["src"])]
            elif child.type == "image":
                child.type, child.children = "text", None
            elif child.type == "link_open" and not is_address(str(child.attrs["href"])):
                child.attrs["href"] = "#"
            if child.tag not in _WRAPPED or depth + min(0, child.nesting) < _DEEPEST:
                kept.append(child)
            depth += child.nesting
        token.children = kept
    return tokens


def as_html(text: str, under: int = 3, pictures: Mapping[str, str] | None = None) -> str:
    return str(_PARSER.renderer.render(_parse(text, under, pictures), _PARSER.options, {})).strip()


def as_markdown(text: str, under: int = 3) -> str:
    return "\n\n".join(_blocks(SyntaxTreeNode(_parse(text, under))))


def as_cell(text: str) -> str:
    """Renders a text of one line as a cell of a Markdown table."""
    return _inline(SyntaxTreeNode(_sanitized(_PARSER.parseInline(text))))


def escaped(text: str) -> str:
    """Escapes plain text, as one line of Markdown that shows just that."""
    marked = _MARKS.sub(r"\\\g<0>", re.sub(r"\s+", " ", text)).replace("<", "&lt;")
    return _OPENS_BLOCK.sub(r"\1\\\2", marked)


def code_span(text: str) -> str:
    text = " ".join(text.split())
    # Readers disagree on where a span with a backtick or a bar in it ends, and what fell outside would be live.
    return f"`{text}`" if text and not re.search(r"[`|<\[]", text) else escaped(text)


def code_block(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text.rstrip()}\n{fence}"


def link(words: str, url: str) -> str:
    address = _PARSER.normalizeLink(url).replace("(", "%28").replace(")", "%29")
    return f"[{words}]({address})"


def table(rows: list[list[str]]) -> str:
    """Renders a Markdown table. The first row is the head."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def bullet(text: str, mark: str = "- ") -> str:
    return mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), text)


def quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _blocks(parent: SyntaxTreeNode) -> Iterator[str]:
    for node in parent.children:
        if node.type in ("fence", "code_block"):
            yield code_block(node.content)
        elif node.type == "blockquote":
            yield quoted("\n\n".join(_blocks(node)))
        elif node.type.endswith("_list"):
            items = enumerate(("\n\n".join(_blocks(item)) for item in node.children), int(node.attrs.get("start", 1)))
            yield "\n".join(bullet(item, f"{at}. " if node.type == "ordered_list" else "- ") for at, item in items)
        elif node.type == "table":
            rows = [row for part in node.children for row in part.children]
            yield table([[_inline(cell) for cell in row.children] for row in rows])
        elif node.type == "hr":
            yield "* * *"
        elif node.type == "heading":
            yield f"{'#' * int(node.tag[1])} {_inline(node)}"
        else:
            yield _inline(node)


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " " if node.type == "softbreak" else "  \n"
    if node.type in ("text", "code_inline"):
        return escaped(node.content) if node.type == "text" else code_span(node.content)
    inside = ""
    for child in node.children:
        if child.type == "link" and inside.endswith("!"):
            # Or the link would become an image.
            inside = inside[:-1] + "&#33;"
        inside += _inline(child)
    if node.type == "link":
        return link(inside, str(node.attrs["href"]))
    mark = _WRAPPED.get(node.type, "")
    return f"{mark}{inside}{mark}"
