"""Says why a script does not parse, in an author's words. Each guess is tried in turn, the surest first."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise

from rulewright.lang.dice_advice import foreign_dice
from rulewright.lang.syntax_table import END, STRAY
from rulewright.lang.syntax_tree import Tree

KEYWORDS = "let if then elif else end for in do while return stop and or not is where true false none".split()  # noqa: SIM905


class ScriptSyntaxError(Exception):
    """A script that does not parse. `start` and `end` are offsets into the script."""

    def __init__(self, code: str, start: int, end: int, message: str, help: str) -> None:
        super().__init__(message)
        self.code, self.start, self.end, self.message, self.help = code, start, end, message, help


_WORD_PROCESSOR = {
    **dict.fromkeys("“”„‘’«»", ("a curly quote", 'retype it as a straight quote: "')),
    **dict.fromkeys("\xa0\u202f\u2007\u2009\u200b\u3000", ("a no-break space", "retype it as an ordinary space")),
    **dict.fromkeys("–—−‑", ("a long dash", "retype it as a minus: -")),
    "×": ("a times sign", "retype it as a star: *"),
    "÷": ("a division sign", "retype it as `/`, and say how it rounds, as in `round_down(a / b)`"),
    "≥": ("a sign from mathematics", "retype it as `>=`"),
    "≤": ("a sign from mathematics", "retype it as `<=`"),
    "≠": ("a sign from mathematics", "retype it as `!=`"),
}
_FOREIGN_SIGNS = {
    "!": "write `not`, or `!=` for 'is not equal to'",
    "~": "write `!=` for 'is not equal to'",
    "&": "write `and`",
    "|": "write `or`",
    ":": "write `if … then … end`, `for … do … end`, and `name=value` in a call",
    ";": "start a new line instead",
    "{": "write `if … then … end`; braces belong inside quoted text",
    "%": "for what is left over, write `remainder(a, b)`; for a percentage, `round_down(x * percent / 100)`",
    "?": "write `if … then … else … end`",
}
# What other languages, or plain English, have in the place of ours.
_FOREIGN_WORDS = {
    **dict.fromkeys(("elseif", "elsif", "elf"), "elif"),
    **dict.fromkeys(("endif", "endfor", "endwhile", "done", "fi"), "end"),
    **dict.fromkeys(("var", "const", "local", "set"), "let"),
    "when": "if",
    "otherwise": "else",
    "foreach": "for",
    "unless": "if not (…)",
}
_FOREIGN_PAIRS = {
    "=>": "write `>=`",
    "=<": "write `<=`",
    "<>": "write `!=`",
    "===": "write `==`",
    "!==": "write `!=`",
    "++": "write `+= 1`",
    "--": "write `-= 1`; a comment starts with `#`",
    "&&": "write `and`",
    "||": "write `or`",
    "~=": "write `!=`",
    "//": "a comment starts with `#`; to divide, write `round_down(a / b)`",
    "/*": "a comment starts with `#`",
}
_AWAITS = {"if": "then", "elif": "then", "for": "do", "while": "do", "then": "", "do": ""}
_VALUES = ("NAME", "NUMBER", "DICE", "TEXT", "CONSTANT", "FIELD", "RPAR", "RSQB")
_MOST_IDLE_STATEMENTS = 10  # that are searched for dice; the compiler reports the rest
_PROSE = re.compile(r"[^\W\d][\w'’]*,?( [\w'’+]+,?){3}")


def explain(text: str, tokens: list[Tree], at: int) -> ScriptSyntaxError:
    """Returns the best explanation of a syntax error. `at` is the index of the first token that does not fit."""
    context = _ErrorContext(text, tokens[:at], tokens[at])
    guesses = (
        _prose,
        lambda context: _foreign_dice(text, context.token.start),
        _has,
        _foreign_word,
        _fraction,
        _power,
        _short_assignment,
        _stray,
        _foreign_pair,
        _after_literal,
        _bad_name,
        _header,
        _bracket,
        _ended,
    )
    return next(filter(None, (guess(context) for guess in guesses)), None) or _out_of_place(context)


def check_split_dice(text: str, tree: Tree) -> None:
    """Raises ScriptSyntaxError for `x = 2 d6` or `x = 1d20 adv`, which parse with their last word as a statement."""
    for statement in islice(_idle_statements(text, tree), _MOST_IDLE_STATEMENTS):
        if error := _foreign_dice(text, statement.start):
            raise error


def _idle_statements(text: str, tree: Tree) -> Iterator[Tree]:
    """Yields the statements that only name something, or that are the `d(…)` of `2d(sides)`."""
    if tree.form == "do" and (tree.parts[0].form != "call" or text.startswith(("d(", "D("), tree.start)):
        yield tree
    for part in tree.parts if tree.form in ("block", "when", "each", "loop") else ():
        yield from _idle_statements(text, part)


def _foreign_dice(text: str, at: int) -> ScriptSyntaxError | None:
    if not (found := foreign_dice(text, at)):
        return None
    start, end, help = found
    return ScriptSyntaxError("bad-dice", start, end, f"`{text[start:end][:40]}` cannot be rolled", help)


@dataclass
class _ErrorContext:
    text: str
    before: list[Tree]
    token: Tree

    @cached_property
    def last(self) -> Tree:
        return self.before[-1] if self.before else Tree(END, 0, 0)

    @cached_property
    def line(self) -> list[Tree]:
        """The tokens before this one on its line."""
        start = self.text.rfind("\n", 0, self.token.start)
        return [token for token in self.before if token.start > start]

    @cached_property
    def bracket(self) -> Tree | None:
        """The innermost bracket that is open."""
        brackets = []
        for token in self.before:
            if token.word in ("(", "["):
                brackets.append(token)
            elif token.word in (")", "]"):
                brackets.pop()
        return brackets[-1] if brackets else None

    def indent(self, token: Tree) -> int:
        line = self.text[self.text.rfind("\n", 0, token.start) + 1 : token.start]
        return len(line) - len(line.lstrip())


def _at(token: Tree, message: str, help: str, code: str = "syntax") -> ScriptSyntaxError:
    return ScriptSyntaxError(code, token.start, token.end, message, help)


def _between(start: int, end: int, message: str, help: str) -> ScriptSyntaxError:
    return ScriptSyntaxError("syntax", start, end, message, help)


def _prose(context: _ErrorContext) -> ScriptSyntaxError | None:
    first = (context.line or [context.token])[0]
    line = context.text[first.start :].partition("\n")[0].partition("#")[0].rstrip()
    if first.form == "NAME" and _PROSE.match(line) and not re.search(r'[(=<>"]|\b(then|do)$', line, re.IGNORECASE):
        help = 'plain words belong under `text`, or after a `#`; a script is made of calls, as in `say("Hello")`'
        return _between(first.start, first.start + len(line), "this is a sentence, not a script", help)
    return None


def _foreign_word(context: _ErrorContext) -> ScriptSyntaxError | None:
    tokens = [*context.before, context.token]
    for earlier, token, following in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        word = token.word.lower()
        meant = word if word in KEYWORDS[:-3] else _FOREIGN_WORDS.get(word)
        # Such a word is a name like any other where a value may stand, or where something is done with it.
        begins = earlier is None or earlier.form in _VALUES or earlier.word in ("then", "do", "else", "end")
        used = following and (following.form in ("FIELD", "EQUAL", "CHANGE") or following.word in ("(", "["))
        if token.form == "NAME" and meant and (word == meant or (begins and not used)):
            help = f"write `{meant}`"
            if word == "set":
                help = "to change a stat or a name, leave out `set`; for a new name, write `let`"
            return _at(token, f"`{token.word}` is not a word of the language", help)
    return None


def _has(context: _ErrorContext) -> ScriptSyntaxError | None:
    words = [token.word for token in (*context.line, context.token)]
    pattern = r"(?<![\w.])([\w.]+) has (not? )?(?:an? |the )?([\w.]+)"
    if "has" in words[1:][-2:] and (found := re.search(pattern, context.text[context.line[0].start :])):
        start = context.line[0].start + found.start()
        help = f"write `{'not ' * bool(found[2])}has({found[1]}, {found[3]})`"
        return _between(start, start + len(found[0]), "`has` is a call, with brackets", help)
    return None


def _fraction(context: _ErrorContext) -> ScriptSyntaxError | None:
    """Explains `1.5` or `25%`, with the division that gives the same share."""
    last, token = context.last, context.token
    if token.form != STRAY or token.word not in ".%":
        return None
    start = last.start if last.form == "NUMBER" and last.end == token.start else token.start
    # `7%2` asks for a remainder.
    found = re.match(
        r"([0-9]{0,9}\.[0-9]{1,9})(%)?|([0-9]{1,9})(%)(?! *(?!of |then\b|end\b)[\w(])", context.text[start:]
    )
    if not found:
        return None
    number, is_percent = Fraction(found[1] or found[3]), bool(found[2] or found[4])
    share, before = number / (100 if is_percent else 1), context.text[:start].rstrip()[-1:]
    share = 1 / share if before == "/" and share else share
    what = f"x {before if before == '/' else '*'} {found[0]}"
    if is_percent and before in ("+", "-"):
        share, what = 1 + share if before == "+" else 1 - share, f"x {before} {found[0]}"
    product = "x" if share.numerator == 1 else f"x * {share.numerator}"
    meant = f"`{product}`" if share.denominator == 1 else f"`round_down({product} / {share.denominator})`"
    help = f"for `{what}`, write {meant}" + ", or the same with `round_up`" * (share.denominator > 1)
    message = "`%` means nothing in a script" if is_percent else "a number in a script must be a whole number"
    return _at(token, message, help)


def _power(context: _ErrorContext) -> ScriptSyntaxError | None:
    for start in (context.token.start, context.last.start):
        if found := re.match(r"(\^|\*\*) *([2-6]\b)?", context.text[start:]):
            help = f"multiply it out: `{' * '.join('x' * int(found[2]))}`" if found[2] else "multiply in a `for` loop"
            return _between(start, start + len(found[1]), f"`{found[1]}` means nothing in a script", help)
    return None


def _short_assignment(context: _ErrorContext) -> ScriptSyntaxError | None:
    """Explains `*=` and `/=`."""
    token = context.token
    found = re.match(r"([*/])=([^\n#]*)", context.text[token.start :])
    if not found or not context.line:
        return None
    written = re.search(r"[\w.\[\]]+$", context.text[context.line[0].start : token.start].rstrip())
    place, value = written[0] if written else "x", re.split(r"\b(?:end|else|elif)\b", found[2])[0].strip()
    value = "(…)" if re.search(r"\bif\b", value) else value if re.fullmatch(r"[\w.]+", value) else f"({value or '…'})"
    new = f"{place} * {value}" if found[1] == "*" else f"round_down({place} / {value})"
    message = f"`{found[1]}=` means nothing in a script"
    return _between(token.start, token.start + 2, message, f"write it out: `{place} = {new}`")


def _stray(context: _ErrorContext) -> ScriptSyntaxError | None:
    token, sign = context.token, context.token.word
    if (
        context.last.form == "NAME"
        and context.last.end == token.start
        and re.match(r"['’]s ", context.text[token.start :])
    ):
        return _between(token.start, token.start + 2, "a script has no `'s`", f"write `{context.last.word}.…`")
    if token.form != STRAY or context.text[token.start : token.start + 2] in _FOREIGN_PAIRS:
        return None
    if sign in _WORD_PROCESSOR:
        what, help = _WORD_PROCESSOR[sign]
        return _at(token, f"this is {what}, as a word processor types it", help, "word-processor")
    if sign in "\"'":
        # A quote that is left open takes the next one for its end, on whatever line that stands.
        runaway = next((each for each in context.before if each.form == "TEXT" and "\n" in each.word), token)
        start = runaway.start
        return _between(start, start + 1, "this quote is never closed", f"add a closing {context.text[start]}")
    help = _FOREIGN_SIGNS.get(sign, "remove it, or put the text in quotes")
    return _at(token, f"`{sign}` means nothing in a script", help)


def _foreign_pair(context: _ErrorContext) -> ScriptSyntaxError | None:
    for start in (context.token.start, context.last.start, context.last.start - 1):
        for pair, help in _FOREIGN_PAIRS.items():
            if start >= 0 and context.text.startswith(pair, start):
                return _between(start, start + len(pair), f"`{pair}` means nothing in a script", help)
    return None


def _after_literal(context: _ErrorContext) -> ScriptSyntaxError | None:
    """Explains a word right after a number, as in `3 rounds`, or after a text whose closing quote was left out."""
    last, token = context.last, context.token
    if last.form == "TEXT" and "\n" in last.word:
        return _between(last.start, last.start + 1, "this quote is never closed", f"add {last.word[0]}")
    if last.form not in ("NUMBER", "DICE") or token.form != "NAME" or not context.line:
        return None
    written = context.text[last.start : token.end]
    if token.word in ("minute", "minutes", "round", "rounds"):
        help = f"write `{token.word.removesuffix('s')}s({last.word})`"
        return _between(last.start, token.end, f"`{written}` is not how a time is written", help)
    if last.end == token.start or token.word == "x":
        return _between(last.start, token.end, f"`{written}` is not a number", "to multiply, write `*`")
    return None


def _bad_name(context: _ErrorContext) -> ScriptSyntaxError | None:
    token, words = context.token, [each.word for each in context.before[-2:]]
    follows = re.match(r"\s*=(?!=)", context.text[token.end :])
    if token.word in KEYWORDS and (context.last.word in ("let", "for") or follows):
        return _at(token, f"`{token.word}` is a word of the language, so it cannot be a name", "pick another name")
    if words[:1] == ["let"] and len(words) == 2:
        if token.form == "FIELD":
            return _at(context.before[-2], "`let` makes a new name, and this is a field", "leave out `let`")
        help = f"write `let {words[1]} = …`; a name is one word, with `_` for a space"
        return _at(token if context.line else context.last, "`let` needs a name, then a single `=`", help)
    if words[:1] == ["for"] and len(words) == 2:
        return _at(context.before[-2], "`for` needs one name, then `in`", "write `for item in a_list do … end`")
    if context.last.word == "is":
        help = "to compare, write `==`, `!=`, `<` or `>`"
        return _at(context.last, "`is` only asks what kind of thing something is", help)
    return None


def _header(context: _ErrorContext) -> ScriptSyntaxError | None:
    """Explains a mistake in the part of an `if`, `for` or `while` that comes before its `then` or `do`."""
    token, last = context.token, context.last
    if token.word == "=":
        return _at(token, "a single `=` cannot stand here", "to compare, write `==`")
    opener = next((each for each in reversed(context.before) if each.word in _AWAITS), None)
    word = _AWAITS[opener.word] if opener else ""
    if not opener or not word or (context.bracket and context.bracket.start > opener.start):
        return None
    if re.search(rf"\bend +{opener.word} *(\n|#|$)", context.text[max(0, opener.start - 9) : opener.end + 9]):
        return _at(opener, f"a block closes with `end` alone, not `end {opener.word}`", f"remove this `{opener.word}`")
    if last.form not in _VALUES or token.form == "COMPARE" or token.word in (")", "]", ","):
        return None
    if token.word in ("then", "do"):
        return _at(token, f"`{opener.word}` goes with `{word}`, not `{token.word}`", f"write `{word}`")
    if context.line and re.search(rf"\b{word}\b", context.text[token.start :].partition("\n")[0]):
        help = "compare with `==`, `<` or `>`, join with `and` or `or`, and ask with a call, as in `has(who, …)`"
        return _at(token, f"`{token.word[:40]}` cannot stand here", help)
    return _at(last, f"`{word}` is missing", f"add `{word}` after this")


def _bracket(context: _ErrorContext) -> ScriptSyntaxError | None:
    token, bracket = context.token, context.bracket
    if not bracket:
        if token.word in (")", "]"):
            return _at(token, f"this `{token.word}` closes nothing", "remove it, or add the bracket that it closes")
        return None
    closer = ")" if bracket.word == "(" else "]"
    if token.form == END or not context.line or token.word in ("then", "do", "end"):
        return _at(bracket, f"this `{bracket.word}` is never closed", f"add `{closer}`")
    if context.last.form not in _VALUES:
        return _at(
            context.last, f"a value is missing after this `{context.last.word}`", "add the value, or remove this"
        )
    help = f'put a comma between values, "quotes" around text, and close with `{closer}`'
    return _at(token, f"`{token.word[:40]}` cannot stand here", help)


def _ended(context: _ErrorContext) -> ScriptSyntaxError | None:
    """Explains a script, or a line of it, that stops before it is whole."""
    last, token = context.last, context.token
    if last.form not in _VALUES and last.word not in ("", "then", "do", "else", "end", "stop"):
        help = "write `stop` to leave with no value" if last.word == "return" else "finish the expression"
        return _at(last, f"a value is missing after this `{last.word}`", help)
    if token.form != END:
        return None
    if opener := _unclosed(context):
        for otherwise, nested in pairwise(context.before):
            if (otherwise.word, nested.word) == ("else", "if") and "\n" not in context.text[
                otherwise.end : nested.start
            ]:
                message = "`else if` opens a second `if`, which has no `end`"
                return ScriptSyntaxError("missing-end", otherwise.start, nested.end, message, "write `elif`")
        return _at(opener, f"this `{opener.word}` has no `end`", "add `end` after its last line", "missing-end")
    return _at(last, "this stops short: a value is missing", "finish the expression")


def _unclosed(context: _ErrorContext) -> Tree | None:
    """Finds the block that lacks its `end`. Indents mean nothing to the grammar, but they show what was meant."""
    blocks = []
    for token in context.before:
        if token.word in ("if", "for", "while"):
            blocks.append(token)
        elif token.word == "end" and blocks:
            opener = blocks.pop()
            if blocks and context.indent(token) < context.indent(opener):
                return opener
    return blocks[-1] if blocks else None


def _out_of_place(context: _ErrorContext) -> ScriptSyntaxError:
    token, first = context.token, (context.line or [context.token])[0]
    message, help = f"`{token.word[:40]}` cannot stand here", "remove it, or add what is missing before it"
    if token.word == "end":
        message, help = "this `end` closes nothing", "remove it, or add the `if`, `for` or `while` that it closes"
    elif token.word in ("else", "elif"):
        help = "it belongs between an `if … then` and its `end`, with `else` last; remove the `end` above it"
    elif token.form == "COMPARE":
        help = "to set a value write `=`; to join comparisons write `and`"
    elif token.form == "SIGN" and not context.line:
        help = "a script is not a list: leave out the dashes"
    elif token.form in ("SIGN", "TIMES"):
        help = "to change a value, write `+=`, `-=` or `=`"
    elif first.form == "NAME" and first is not token and (token.form in _VALUES or token.word == ","):
        help = f"a call needs brackets and commas: `{first.word}(a, b)`"
    return _at(token, message, help)
