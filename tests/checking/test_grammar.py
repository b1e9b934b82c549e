"""Holds the engine's parser to the grammar, with lark's public parser as the reference."""

import json
import re
import runpy
import subprocess
import sys
from functools import cache
from random import Random

import lark
import pytest
import yaml

from rulewright.lang.syntax import TABLE, TreeBuilder, parse, parse_table
from rulewright.lang.syntax_errors import KEYWORDS, ScriptSyntaxError
from rulewright.lang.syntax_table import UnexpectedToken
from rulewright.lang.syntax_tree import Tree
from support import ROOT

TOOL = runpy.run_path(str(ROOT / "tools" / "write_parse_table.py"))
GRAMMAR = TOOL["GRAMMAR"].read_text(encoding="utf-8")
ALIASES = set(re.findall(r"-> (\w+)$", GRAMMAR, re.MULTILINE))
WRITTEN = json.loads(TABLE.read_bytes())


def test_the_table_is_current():
    assert WRITTEN["grammar_sha256"] == TOOL["grammar_hash"](GRAMMAR), "run: python tools/write_parse_table.py"


def test_the_engine_runs_without_lark():
    code = "import sys; sys.modules['lark'] = None; from rulewright.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "odds", "1d4 + 1"], capture_output=True, encoding="utf-8")
    assert "Mean: 3.50" in done.stdout, done.stderr


def test_there_is_no_conflict():
    TOOL["analyse"](GRAMMAR)


def test_a_conflict_would_be_noticed():
    with pytest.raises(lark.GrammarError, match="Shift/Reduce"):
        TOOL["analyse"](GRAMMAR.replace('| "stop"', '| "return" -> stop\n| "stop"'))


@pytest.mark.parametrize("word", KEYWORDS)
def test_a_keyword_is_no_name_but_may_start_one(word):
    with pytest.raises(ScriptSyntaxError, match="cannot be a name"):
        parse(f"let {word} = 1", "block")
    assert parse(f"let {word}s = 1", "block").parts[0].parts[0].word == f"{word}s"


def test_a_local_named_like_another_languages_keyword_is_not_blamed():
    with pytest.raises(ScriptSyntaxError, match="never closed"):
        parse("done = 1\nsay(a", "block")


def bracketed(tree):
    if not tree.parts:
        return tree.word
    return f"({' '.join([tree.word or tree.form, *map(bracketed, tree.parts)])})"


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("1 - 2 - 3 * -4", "(- (- 1 2) (* 3 (- 4)))"),
        ("not a == b or c and d", "(or (not (== a b)) (and c d))"),
        ("xs where it.n not in [1, 2d6]", "(where xs (not in (n it) (items 1 2d6)))"),
        ("f(a, by=b)[c].d # a comment", "(d (index (call f a (by b)) c))"),
    ],
)
def test_precedence(text, tree):
    assert bracketed(parse(text, "value")) == tree


def test_a_backslash_may_end_a_line_inside_quotes():
    assert parse('"a\\\nb"', "value").word == '"a\\\nb"'


def whole(tree):
    return tree.form, tree.word, tree.start, tree.end, [whole(part) for part in tree.parts]


def by_our_table(text, start):
    """Returns the whole tree, or the offset of the first token that does not fit."""
    tokens = parse_table().tokens(text)
    try:
        return whole(parse_table().build(tokens, start))
    except UnexpectedToken as error:
        return tokens[error.at].start


@cache
def reference_parser():
    return lark.Lark(GRAMMAR, parser="lalr", lexer="basic", start=TOOL["STARTS"], keep_all_tokens=True)


def converted(node, aliases):
    """Builds our tree from lark's, and adds each alias that it meets to `aliases`."""
    if isinstance(node, lark.Token):
        return Tree(node.type, node.start_pos, node.end_pos, str(node))
    parts = [converted(child, aliases) for child in node.children]
    if node.data in ALIASES:
        aliases.add(node.data)
        return getattr(TreeBuilder(), node.data)(*parts)
    [only] = parts
    return only


def by_lark(text, start, aliases):
    try:
        return whole(converted(reference_parser().parse(text, start), aliases))
    except lark.UnexpectedCharacters as error:
        return error.pos_in_stream
    except lark.UnexpectedToken as error:
        return len(text) if error.token.type == "$END" else error.token.start_pos


def compare(cases):
    """Asserts that both parsers agree on each text. Returns those that parse, and the aliases that they used."""
    parsed, aliases = [], set()
    for text, start in cases:
        ours = by_our_table(text, start)
        assert ours == by_lark(text, start, aliases), (text, start)
        if isinstance(ours, tuple):
            parsed.append((text, start))
    return parsed, aliases


@cache
def bundled_texts():
    """Returns every scalar of content/ and examples/, and what stands in its braces. All the scripts are among them."""
    texts = set()
    for path in (path for folder in ("content", "examples") for path in (ROOT / folder).rglob("*.yaml")):
        for event in yaml.parse(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.ScalarEvent):
                texts.update([event.value, *re.findall(r"\{([^{}]*)\}", event.value)])
    return sorted(texts)


SPELLINGS = {
    "CHANGE": ["+=", "-="],
    "COMPARE": ["==", "!=", "<", "<=", ">", ">="],
    "SIGN": ["+", "-"],
    "TIMES": ["*", "/"],
    "CONSTANT": ["true", "false", "none"],
    "DICE": ["2d6", "4dF", "4d6kh3", "2d20kl1", "d%", "d6!", "3D6DL1", "5d10!cs>=8"],
    "NUMBER": ["0", "17", "007"],
    "NAME": ["a", "d6", "iffy", "ends", "nonesuch", "_x1", "éclair"],
    "FIELD": [".a", ".end", ".true"],
    "TEXT": ['""', "'it'", '"a # b"', '"\\""', "'\\\\'", '"a\nb"', '"a\\\nb"'],
} | {terminal: [word] for word, terminal in WRITTEN["literals"].items()}
GAPS = [" ", " ", " ", "\n", "\t", "\r\n", " # a remark\n"]
STRAYS = [*"\"'\\#.!=;{\xa0\x0c²٣", "1d", "1.5", "d"]


def derive(symbol, rng, depth):
    """Returns the words of a random derivation. Each rule's first alternative is the one that ends soonest."""
    choices = [symbols for name, symbols, _ in WRITTEN["rules"] if name == symbol]
    if not choices:
        return [rng.choice(SPELLINGS[symbol])]
    branches = depth > 0 and rng.random() < (0.8 if symbol in ("statements", "statement", "otherwise") else 0.3)
    return [word for each in choices[rng.randrange(len(choices)) * branches] for word in derive(each, rng, depth - 1)]


def generated(rng, count):
    for start in rng.choices(TOOL["STARTS"], k=count):
        yield "".join(word + rng.choice(GAPS) for word in derive(start, rng, 16)), start


def mutated(text, rng):
    """Drops, repeats, replaces or adds one word, sign or space."""
    pieces = re.findall(r"\w+|\s+|.", text) or [""]
    at = rng.randrange(len(pieces))
    other = rng.choice(rng.choice([STRAYS, pieces, *SPELLINGS.values()]))
    pieces[at] = rng.choice(["", pieces[at] * 2, other, pieces[at] + other, f"{other} {pieces[at]}"])
    return "".join(pieces)


def test_trees_equal_larks_on_every_bundled_script():
    parsed, _ = compare((text, start) for text in bundled_texts() for start in TOOL["STARTS"])
    assert sum("\n" in text.strip() for text, _ in parsed) > 50


def test_trees_equal_larks_on_generated_scripts():
    cases = list(generated(Random(1), 300))
    parsed, aliases = compare(cases)
    assert parsed == cases
    assert aliases == ALIASES


def test_trees_and_error_places_equal_larks_on_mutated_scripts():
    rng = Random(2)
    real = [(text, "block") for text in bundled_texts() if "(" in text and len(text) < 400]
    cases = [(mutated(text, rng), start) for text, start in rng.choices([*real, *generated(rng, 300)], k=1500)]
    assert 100 < len(compare(cases)[0]) < 1400
