"""Puts the short parts of a rule into words without running them: a stat's bound, and the reasons of a check."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.book.script_words import ScriptWords
from rulewright.diagnostics.wording import capitalized
from rulewright.game.view import View
from rulewright.lang.syntax import Tree, parse
from rulewright.lang.vocabulary import GM, Entry, Field, Signature
from rulewright.packs.merging import SHARED
from rulewright.packs.nodes import Node

_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*""")
_VALUE = re.compile(r"\b(self|shared)\.(\w+)")
_ARITHMETIC = re.compile(r"[\d\s+*/()-]*")
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


def _public_script(seen: View, node: Node) -> str:
    """Returns a script without its comments, or "" if it may hold a secret from the reader."""
    text = _TEXT_OR_COMMENT.sub(lambda found: found[1] or "", node.text).strip()
    is_private = not seen.is_gm and re.search(r"\btell\s*\(", text)
    return "" if is_private or _names_secret(seen, text) or not seen.shows_script(node) else text


def _names_secret(seen: View, text: str) -> bool:
    """Tells whether a script reads or writes a field that is hidden from the reader."""
    if seen.is_gm:
        return False
    names, words = seen.rules.names, set(re.findall(r"\w+", text))
    owners = [*(kind.fields for kind in names.kinds.values()), *(table.columns for table in names.tables.values())]
    return not seen.shows_all_named(text) or any(
        fields[id].setting("seen_by") in (GM, "nobody") for fields in owners for id in words & fields.keys()
    )


def bound_in_words(seen: View, words: ScriptWords, stat: Field, key: str) -> str:
    """Returns a `min` or a `max`, with each stat by its name. It is "" if it rests on a secret."""
    node = stat.spec.get(key)
    if node is None:
        return ""
    if not _ARITHMETIC.fullmatch(_VALUE.sub("", node.text)):
        typed = stat.scripts[key].typed if key in stat.scripts else ()
        return "".join(words.formula(*each) for each in typed)
    names = seen.rules.names

    def spoken(found: re.Match[str]) -> str:
        shared = names.entries(SHARED).get(found[2]) if found[1] == SHARED else None
        stat = shared.fields.get("value") if shared else names.kinds["characters"].fields.get(found[2])
        return seen.translator.text(stat.name if stat else found[2].replace("_", " "))

    return "" if _names_secret(seen, node.text) else _VALUE.sub(spoken, node.text.replace("*", "×")).strip()


def reasons(seen: View, words: ScriptWords, entry: Entry, node: Node, signature: Signature) -> list[str]:
    """Returns the reasons that a script gives for refusing, if it does nothing but `require`."""
    translate = seen.translator.text
    nouns = {id: translate(each.type.name.replace("_", " ")) for id, each in signature.given.items() if each.type.name}
    given = {id: words.phrases["local"].format(name=noun) for id, noun in nouns.items()}
    given["self"] = translate(entry.name)

    def spoken(braces: re.Match[str]) -> str:
        return braces[0][0] if braces[1] is None else given.get(braces[1].strip(), "…")

    found = []
    for part in node.parts:
        text = _public_script(seen, part) if part else ""
        statements = list(_simple_statements(parse(text, "block"))) if text else []
        calls = [each.parts[0] for each in statements if each.form == "do" and each.parts[0].form == "call"]
        if len(calls) < len(statements) or any(call.parts[0].word != "require" for call in calls):
            return []
        arguments = (each.parts[0] if each.form == "named" else each for call in calls for each in call.parts[1:])
        found += [re.sub(r"\\(['\"\\])", r"\1", each.word[1:-1]) for each in arguments if each.form == "text"]
    said = (_BRACES.sub(spoken, translate(each)).strip() for each in found if not words.names_hidden(each))
    return list(dict.fromkeys(capitalized(each) + "." * each[-1].isalnum() for each in said if each))


def _simple_statements(block: Tree) -> Iterator[Tree]:
    """Yields the statements of a block and of those inside it, apart from `let`."""
    for statement in block.parts:
        if statement.form in ("when", "each"):
            for part in statement.parts[1:]:
                if part.form == "block":
                    yield from _simple_statements(part)
                elif part.form == "when":
                    yield from _simple_statements(Tree("block", part.start, part.end, parts=(part,)))
        elif statement.form != "let":
            yield statement
