"""Completion and hover help, as the language server and the studio both give them."""

from __future__ import annotations

from rulewright.lsp.cursor import MARK, Cursor
from rulewright.lsp.symbols import Symbol, find_symbol
from rulewright.lsp.yaml_symbols import symbols_at


def completions(cursor: Cursor) -> list[Symbol]:
    """Lists what could replace the word at the cursor, the likeliest first."""
    return [symbol for symbol in symbols_at(cursor) if MARK not in symbol.name]


def symbol_under(cursor: Cursor) -> Symbol | None:
    return find_symbol(cursor.word, symbols_at(cursor))


def hover_text(symbol: Symbol) -> str:
    """Says what a symbol is, or returns "". It is plain text, so a pack's words can never be a link or a picture."""
    return f"{symbol.detail}\n\n{symbol.text}".strip() if symbol.detail else ""
