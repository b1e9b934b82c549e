"""Updates `content/locale/LL.po` with the engine's own texts that players read: `extract_messages.py [LL]`.

A text is marked by being the literal first argument of `compose`, `translatable` or a translator's `format` in Python,
or of `t` in JavaScript and Jinja. The phrases in which scripts are printed count too.
"""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from rulewright.packs.translations.catalogs import language_code
from rulewright.packs.translations.updating import Occurrence, update_po

ROOT = Path(__file__).resolve().parent.parent
ENGINE = ROOT / "engine/rulewright"
MARKERS = ("compose", "translatable", "format", "t")
PHRASE_TABLES = ("PHRASES", "BOOK_PHRASES")
PAGE_ENDINGS = (".js", ".html", ".j2", ".jinja")
T_CALL = re.compile(r"""(?<![\w.$])t\(\s*("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')""")


def literals(node: ast.expr) -> Iterator[ast.Constant]:
    """Yields a literal text, or both of `"a" if test else "b"`."""
    if isinstance(node, ast.IfExp):
        yield from (*literals(node.body), *literals(node.orelse))
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node


def in_python(path: Path) -> Iterator[Occurrence]:
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and node.args:
            if getattr(node.func, "attr", getattr(node.func, "id", "")) in MARKERS:
                yield from (Occurrence(each.value, path, each.lineno, "") for each in literals(node.args[0]))
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") in PHRASE_TABLES:
            for key, value in zip(node.value.keys, node.value.values, strict=True):
                yield Occurrence(value.value, path, value.lineno, f"how `{key.value}` reads in a printed rule")


def in_page(path: Path) -> Iterator[Occurrence]:
    text = path.read_text(encoding="utf-8")
    for call in T_CALL.finditer(text):
        yield Occurrence(ast.literal_eval(call[1]), path, text.count("\n", 0, call.start()) + 1, "")


def source_files() -> list[Path]:
    paths = sorted(ENGINE.rglob("*"))
    return [path for path in paths if path.suffix in (".py", *PAGE_ENDINGS) and "vendor" not in path.parts]


def engine_texts() -> list[Occurrence]:
    found = (each for path in source_files() for each in (in_python if path.suffix == ".py" else in_page)(path))
    return [each for each in found if re.search(r"[^\W\d_]|[“’]", re.sub(r"\{[^{}]*\}", "", each.text))]


if __name__ == "__main__":
    language = language_code(sys.argv[1] if sys.argv[1:] else "de")
    done = update_po(ROOT / "content/locale", language, "rulewright", engine_texts(), set(source_files()))
    print(f"{done.path.relative_to(ROOT)}: {done.texts} texts, {done.texts - done.translated} still to translate")
