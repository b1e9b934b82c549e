"""Puts jsonschema's errors in an author's words, and says how to repair the node so that checking can go on."""

from __future__ import annotations

import json
import re
import unicodedata
from typing import Any

from jsonschema import ValidationError

from rulewright.diagnostics import Report, did_you_mean, listing, nearest
from rulewright.diagnostics.suppression import Suppression, suppress_names, suppress_words_in
from rulewright.diagnostics.wording import abridged
from rulewright.packs.nodes import Node
from rulewright.packs.yaml_pitfalls import quotes_for

KeyPath = tuple[Any, ...]
# For a path: None drops what is there, a word renames its key, and a node takes its place.
Edits = dict[KeyPath, str | Node | None]

_NOUNS = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping of keys",
    "null": "empty",
}
# The keyword under which a schema keeps the help for keys that authors are likely to guess.
KEY_HINTS = "x-key-hints"
_EMPTY_KEY = re.compile(r"\n( +)(when|when_anyone|modifiers): *\r?\n\1\Z")
_MOST_REPORTED = 100  # unknown keys of one mapping
_EXAMPLES = {"version": "1.0.0", "id": "my_pack", "packs": "[a_pack]"}


def as_id(word: str) -> str:
    """Returns the id that someone means by `Some Words`, `some-words` or `SomeWords`."""
    plain = unicodedata.normalize("NFKD", word[:100]).encode("ascii", "ignore").decode().replace("'", "")
    return "_".join(re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", plain).lower()))


def id_help(word: str) -> str:
    rule = "an id is small letters, digits and `_`, and starts with a letter"
    # A letter with no plain form, such as the first of `Łowca`, would be left out.
    loses_letters = any(not unicodedata.normalize("NFKD", each)[0].isascii() for each in word[:100] if each.isalpha())
    return f"write `{as_id(word)}`: {rule}" if as_id(word)[:1].isalpha() and not loses_letters else rule


class SchemaErrors:
    """Reports the schema errors of one node, and collects the `edits` that repair it. Messages call the node `what`."""

    def __init__(self, root: Node, what: str, report: Report) -> None:
        self.root, self.what, self.report = root, what, report
        self.edits: Edits = {}
        self._missing: dict[KeyPath, list[list[str]]] = {}

    def report_all(self, errors: list[ValidationError]) -> None:
        # A misspelt key comes first, because it explains a missing one.
        for error in sorted(errors, key=lambda each: each.validator != "additionalProperties"):
            self._report(error)
        for path, groups in self._missing.items():
            node, name = self._at(path)
            groups.sort(key=len)
            message = f"{name} needs {listing(listing((f'`{key}`' for key in group), 'or') for group in groups)}"
            help = "add " + listing(f"`{group[0]}: {_EXAMPLES.get(group[0], '…')}`" for group in groups)
            self.report.error("missing-key", node.key_span, message, help, groups[0][0])

    def _at(self, path: KeyPath) -> tuple[Node, str]:
        node = self.root
        for step in path:
            node = node.value[step]
        keys = [step for step in path if isinstance(step, str)]
        return node, (f"each of `{keys[-1]}`" if path[-1] != keys[-1] else f"`{keys[-1]}`") if keys else self.what

    def _report(self, error: ValidationError) -> None:
        path, rule = tuple(error.absolute_path), error.validator
        node, name = self._at(path)
        schema: Any = error.schema
        wanted: Any = error.validator_value
        if rule == "additionalProperties":
            known = list(schema.get("properties", ()))
            unknown = [key for key in node.value if key not in known]
            self.edits |= {(*path, key): None for key in unknown}
            for key in unknown[:_MOST_REPORTED]:
                self._unknown_key(path, key, known, schema.get(KEY_HINTS, {}).get(key))
        elif rule in ("required", "anyOf"):
            given = {*node.mapping, *(new for old, new in self.edits.items() if old[:-1] == path)}
            groups = [[key] for key in wanted] if rule == "required" else [[each["required"][0] for each in wanted]]
            for group in groups:
                if given.isdisjoint(group) and group not in self._missing.get(path, ()):
                    self._missing.setdefault(path, []).append(group)
        elif "propertyNames" in error.absolute_schema_path:
            key = str(error.instance)
            hides = [suppress_names(key, within=self.root.span)]
            self.report.error("bad-id", node.value[key].key_span, f"`{key}` cannot be an id", id_help(key), hides=hides)
            self.edits[(*path, key)] = as_id(key) if as_id(key)[:1].isalpha() else None
        elif rule == "type":
            self._wrong_type(path, [wanted] if isinstance(wanted, str) else wanted, schema)
        else:
            code, message, help = _describe_violation(str(rule), wanted, node, name)
            self.report.error(
                code, node.span, message, help, hides=[suppress_names(as_id(node.text))] * (code == "bad-id")
            )
            self.edits[path] = None

    def _unknown_key(self, path: KeyPath, key: str, known: list[str], hint: str | None) -> None:
        node, name = self._at(path)
        child = node.value[key]
        near = self.edits[(*path, key)] = nearest(key, [each for each in known if each not in node.value])
        code, message, hides = "unknown-key", f"{name} has no key `{key}`", [suppress_names(key, within=self.root.span)]
        help = f"the keys here are {listing(f'`{each}`' for each in known[:24])}"
        is_header = not path and ("requires" in known or "packs" in known)
        # An empty key is no longer among the nodes, so it is sought in the text.
        empty_above = _EMPTY_KEY.search(child.source.text, max(0, child.key_span.start - 200), child.key_span.start)
        if hint:
            help, self.edits[(*path, key)] = hint, None
        elif empty_above:
            code, message = "wrong-indent", f"`{key}` stands level with `{empty_above[2]}`, which has nothing under it"
            help, self.edits[(*path, key)] = f"indent it under `{empty_above[2]}:`", None
            hides.append(suppress_words_in(child.span))
        elif near:
            help, hides = f"did you mean `{near}`?", []
        elif not path and child.value is None and node.style != "flow" and child.end < node.end:
            rest = child.key_span._replace(end=node.end)
            code, message = "wrong-indent", f"`{key}` stands among the keys of {name}"
            help, hides = (
                "if it starts a new entry or section, indent it less",
                [Suppression(rest), suppress_words_in(rest)],
            )
        elif is_header and child.mapping and all(not each.text for each in child.mapping.values()):
            code, message = "wrong-indent", f"`{key}` looks like a section, but it stands inside {name}"
            help, hides = "remove its indent, so that it starts its line", [suppress_words_in(child.span)]
        elif not path and len(child.mapping.keys() & known) * 2 > len(child.mapping):
            code, message = "wrong-indent", f"`{key}` looks like an entry, but it stands inside {name}"
            help, hides = "indent it less, as far as the id above it", [suppress_names(key)]
        elif not path and key in ("modifiers", "when", "when_anyone") and "like" in known and "effect" not in known:
            help = f"an entry that lends them to whoever holds it needs `held: true` on its kind; {help}"
        elif "params" in known and any(key in each.text for each in node.value.values() if each is not child):
            help = f"if a script is to be given it, put it under `params`; {help}"
        self.report.error(code, child.key_span, message, help, key, hides)

    def _wrong_type(self, path: KeyPath, types: list[str], schema: Any) -> None:
        node, name = self._at(path)
        nouns = [_NOUNS[each] for each in types if each != "null" and (each != "number" or "string" not in types)]
        help = _type_help(types, node, str(path[-1]) if path else "", schema)
        # A value on the lines below its key is reported at the key.
        below = (not node.text and node.key_span.line < node.span.line) or node.value is None
        span, hides = node.key_span if below else node.span, [Suppression(node.span)]
        self.edits[path] = None
        if types == ["array"] and node.text:
            self.edits[path] = node.with_value([node.with_value(word.strip(), "flow") for word in node.text.split(",")])
        elif not node.text or "object" in types:
            hides.append(suppress_words_in(node.span)._replace(span=self.root.span if path else None))
        message = f"{name} must be {listing(nouns, 'or')}, but it is {_describe_value(node)}"
        self.report.error("wrong-value", span, message, help, hides=hides)


def _describe_value(node: Node) -> str:
    if isinstance(node.value, dict | list):
        return _NOUNS["object" if isinstance(node.value, dict) else "array"]
    return "empty" if node.value is None else f"`{node.text.strip()[:40]}`"


def _describe_violation(rule: str, wanted: Any, node: Node, name: str) -> tuple[str, str, str]:
    if rule == "enum":
        return "wrong-value", f"{name} cannot be {_describe_value(node)}", did_you_mean(node.text, map(str, wanted))
    if rule in ("minimum", "maximum"):
        bound = f"at {'least' if rule == 'minimum' else 'most'} {wanted}"
        return "out-of-range", f"{name} must be {bound}, but it is {node.value}", f"write a number that is {bound}"
    if rule == "pattern":
        return "bad-id", f"{_describe_value(node)} cannot be an id", id_help(node.text)
    if name == "`packs`":
        return "wrong-value", "`packs` is empty", "name a ruleset; for rules that are all your own, write `[core]`"
    if rule == "maxItems":
        return "wrong-value", f"{name} can hold at most {wanted}, but it holds {len(node.items)}", "take some out"
    return "wrong-value", f"{name} must hold at least {wanted}", "add what is missing"


def _type_help(types: list[str], node: Node, key: str, schema: Any) -> str:
    text, is_list = abridged(node.text.strip()), isinstance(node.value, list)
    if node.value is None:
        return (
            "write its type after the colon, such as `number`"
            if "type" in schema.get("properties", ())
            else "fill it in"
        )
    if "object" in types:
        return _mapping_help(node, key, list(schema.get("properties", ())))
    if "array" in types and " where " in text:
        return "list each one by its id, in square brackets; only a script can say `where`"
    if "array" in types and text:
        return f"put it in square brackets: `[{text}]`"
    if "string" in types and is_list and node.style != "flow":
        return "write `|` after the key, and the lines below it with no dashes"
    if "string" in types and is_list:
        quotes = quotes_for(node.source.text[node.start : node.end])
        return f"give just one, with no brackets; if the brackets are part of the text, put it in {quotes}"
    if "string" in types and not text:
        quotes = quotes_for(node.source.text[node.start : node.end])
        return f"a `: ` or a leading `{{` makes a mapping in YAML: put the text in {quotes}, or below a `|`"
    if "string" in types:
        return "put it in quotes, or below a `|`"
    if "integer" in types:
        digits = re.fullmatch(r"(-?[0-9]+)( [^\W\d]+)?", text)
        if digits and digits[2]:
            return f"write the number alone: `{digits[1]}`"
        return "write a whole number in digits" + ", without quotes" * (node.style in ("'", '"'))
    return "write `true` or `false`" if "boolean" in types else "write it as `[a, b]`"


def _mapping_help(node: Node, key: str, known: list[str]) -> str:
    first = node.items[0] if node.items else node
    if first.mapping:
        return "leave out the dashes, and write `key: value` lines"
    word = re.split(r"\W", first.text)[0][:40]
    examples = {
        "params": f"give each its type, as in `{word}: character`",
        "requires": f'give each its versions, as in `{word}: ">=1"`',
    }
    if key in examples:
        return examples[key]
    text = first.text.strip()
    if "do" in known:
        fits_a_line = len(node.items) < 2 and abridged(text) == text and not re.search(r"\n|: | #", text)
        return f"write `do: {text}`" if fits_a_line else "write `do: |`, and the script on the lines below it"
    if "add" in known:
        how, amount = "add", abridged(text)
        if product := re.fullmatch(r"[x×*] *([0-9]+)|([0-9]+) *[x×]", text):
            how, amount = "times", product[1] or product[2]
        elif re.fullmatch(r"[-+]?[0-9.]+ *%|/.*|half|halved?|doubled?", text):
            return "say how it changes, with `add`, `times` or `set`"
        amount = json.dumps(amount, ensure_ascii=False) if re.search(r"[][{},:#]", amount) else amount
        return f"say how it changes, as in `{{{how}: {amount}}}`"
    return "write `key: value` lines below it, indented"
