"""Makes small packs at random from `language_table`, and holds the engine to two promises with them.

1. The odds are the same with every shortcut on and with every shortcut off.
2. Whatever passes `check` plays, counts and prints with no traceback, and stores no value of the wrong type.
"""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from string import Template
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from rulewright.analysis.budget import PATH_COST, WORK, TooLarge
from rulewright.analysis.odds import odds_of
from rulewright.analysis.trials import Subject
from rulewright.book import html
from rulewright.book.printing import print_book, print_cards, print_sheets
from rulewright.checking.checker import check
from rulewright.diagnostics import Report, UsageError
from rulewright.game.game import new_game
from rulewright.game.migration.orphaned_state import is_valid_value
from rulewright.lang.compiler import Compiler
from rulewright.lang.script import TypedPassage
from rulewright.packs.loader import Loader
from rulewright.packs.setups import load_rules
from support import language_table as table
from support import write

HOLE = re.compile(r"<([a-z]+)(?: with ([a-z]+))?( inner)?>")
TYPE = re.compile(r"(?:(?<=: )|(?<= of ))(number|flag|text|tile|character|range|charm)(?=[,}\n])")
# Only a name or a call can have a field.
OWNER = re.compile(r"(?!if )[a-z]")
DEPTH = 3
ACTIONS = 6
# Compiling the templates anew for each book would be half of the work.
_ENVIRONMENT = cache(html.environment)


class Row(NamedTuple):
    gives: str
    text: str
    calls: bool


class GeneratedPack(NamedTuple):
    text: str
    subjects: list[Subject]
    well_typed: bool


ROWS = [
    Row(gives.rstrip("!"), text, gives.endswith("!"))
    for gives, text in (line.split(maxsplit=1) for line in table.ROWS.splitlines() if line)
]
SORTS = sorted({row.gives for row in ROWS})


class Generator:
    def __init__(self, seed):
        self.random = Random(seed)
        # Each pack does without some rows, or nearly all would have one that switches a shortcut off.
        self.rows = [row for row in ROWS if not HOLE.search(row.text) or self.random.random() < 0.6]
        if self.random.random() < 0.7:
            self.rows = [row for row in self.rows if not any(word in row.text for word in table.TELLING_APART)]

    def pack(self, featured=()):
        """Makes a pack that has each of the `featured` rows in it."""
        pick = self.random.choice
        chosen = {name: pick([ways[0], ways[0], pick(ways)]) for name, ways in table.VARIANTS.items()}
        text = Template(table.PACK).substitute(chosen, locals=table.LOCALS)
        text += "".join(Template(table.ACTION).substitute(number=n, locals=table.LOCALS) for n in range(ACTIONS))
        lines = [f"{pick(['ann', 'ann', 'bob'])} go_{n} {pick(table.ANSWERS)}" for n in range(ACTIONS)]
        subjects = [Subject(line, of=pick(table.EXPRESSIONS)) for line in lines]
        subjects.append(Subject(encounter="duel", of=pick([None, *table.EXPRESSIONS])))
        for row in featured:
            text = self._feature(text, row)
        return GeneratedPack("".join(self._fill(line, DEPTH) for line in text.splitlines(True)), subjects, True)

    def mutant(self):
        """Makes a pack with mistakes in it: one declared type, or else statements that the compiler lets through."""
        if self.random.random() < 0.3:
            pack = self.pack()
            found = self.random.choice(list(TYPE.finditer(pack.text)))
            other = self.random.choice(table.OTHER_TYPES).format(found[0])
            return pack._replace(text=pack.text[: found.start()] + other + pack.text[found.end() :], well_typed=False)
        statements = []
        while len(statements) < 2 * ACTIONS:
            row = self.random.choice([row for row in ROWS if HOLE.search(row.text)])
            hole = self.random.choice(list(HOLE.finditer(row.text)))
            sorts = [sort for sort in SORTS if sort != hole[1] and sort not in table.PLACES]
            wrong = self.random.choice([self.random.choice(table.ODDITIES), f"<{self.random.choice(sorts)}>"])
            gives, text = self._place(row._replace(text=row.text[: hole.start()] + wrong + row.text[hole.end() :]))
            if gives == "do" and _compiles(text):
                statements.append(Row("do", text, False))
        return self.pack(statements)._replace(well_typed=False)

    def _place(self, row):
        """Wraps a row in others until it can stand alone. Gives its sort then, and its text with every hole filled."""
        gives, text = row.gives, row.text
        while gives not in table.PLACES:
            hole = re.compile(f"<{gives}>" if OWNER.match(text) else f"<{gives}>(?![.[])")
            around = [each for each in ROWS if hole.search(each.text) and each.gives != gives]
            outer = self.random.choice([each for each in around if each.gives == "do"] or around)
            gives, text = outer.gives, hole.sub(text.replace('"', "'"), outer.text, count=1)
        return gives, self._fill(text, 1, inner=gives != "do")

    def _feature(self, pack, row):
        gives, text = self._place(row)
        if gives == "do" and "<do>" not in pack:
            return f"{pack}      {text}\n"
        return re.sub("<do>" if gives == "do" else f"<{gives}( inner)?>", lambda _: text, pack, count=1)

    def _fill(self, text, depth, it=None, inner=False):
        def fill(hole):
            filled = self._make(hole[1], depth, hole[2] or it, inner or bool(hole[3]))
            is_owner = text[hole.end() : hole.end() + 1] in (".", "[")
            for _ in range(20 if is_owner else 0):
                if OWNER.match(filled):
                    break
                filled = self._make(hole[1], depth, hole[2] or it, inner or bool(hole[3]))
            return filled.replace('"', "'") if text.startswith('"') else filled

        return HOLE.sub(fill, text)

    def _make(self, sort, depth, it, inner):
        if it == sort and self.random.random() < 0.6:
            return "it"
        if (it, sort) == ("tile", "number") and self.random.random() < 0.6:
            return self.random.choice(["it.pips", "it.shade"])
        rows = [row for row in self.rows if row.gives == sort and not (inner and row.calls)]
        rows = rows or [row for row in ROWS if row.gives == sort]
        if depth <= 0 or (depth < DEPTH and self.random.random() < 0.3):
            rows = [row for row in rows if not HOLE.search(row.text)] or rows
        while True:
            row = self.random.choice(rows)
            made = self._fill(row.text, depth - 1, it, inner)
            # Braces cannot hold braces.
            if not (row.text.startswith('"') and re.search(r"\{[^}]*\{", made)):
                return made


@cache
def _vocabulary():
    with TemporaryDirectory() as folder:
        return load_rules(write(Path(folder), {"any.yaml": Generator(0).pack().text})).names


def _compiles(statement):
    report = Report()
    Compiler(_vocabulary(), report).script("a mutant", [TypedPassage(f"{table.LOCALS} {statement}")], {})
    return not report.errors


def _count(game, subject, shortcuts, work):
    """Gives the odds, or the message if there are none. Raises TooLarge after the work of about so many paths."""
    try:
        # These packs have small dice, whose paths would otherwise never be merged between statements.
        with patch("rulewright.analysis.enumeration._FEW_PATHS", 1):
            return odds_of(game, subject, shortcuts=shortcuts, share=3 * work * PATH_COST / WORK)
    except TooLarge:
        raise
    except UsageError as error:
        return str(error)


def _compare(game, subject, work):
    try:
        plain = _count(game, subject, False, work)
        quick = _count(game, subject, True, 10 * work)
    except TooLarge:
        return "too large"
    if isinstance(plain, str) or isinstance(quick, str):
        # Of several faults, each may come upon another first.
        assert type(plain) is type(quick), f"{subject}: {quick} with shortcuts, {plain} without"
        return "no odds"
    cut_off = plain.unresolved + quick.unresolved
    for value, _ in plain.outcomes + quick.outcomes:
        assert abs(plain.chance_of(value) - quick.chance_of(value)) <= cut_off, (
            f"{subject}: {quick.outcomes} with shortcuts, {plain.outcomes} without"
        )
    if not cut_off:
        assert (quick.refusals, quick.guessed) == (plain.refusals, plain.guessed), f"{subject}: {quick}, {plain}"
    return "compared" if len(plain.outcomes) > 1 else "certain"


def _play(game, lines):
    answered = [f"{line} bid=1 sure=yes extra=1" for line in lines]
    for each in (*lines, "gm fight duel", "gm next", *answered, "gm fight_on"):
        game.play(each)
        for kind in game.rules.live_kinds:
            for who in game.world.roster(kind.section):
                for stat in (stat for stat in kind.fields.values() if not stat.derived):
                    value = game.world.get(who, stat.id)
                    assert is_valid_value(game.run, value, stat.type), f"`{each}` left {who}.{stat.id} = {value!r}"


def examine(pack, folder, work=300):
    """Raises an exception if a pack breaks a promise. Otherwise counts what became of it."""
    path = folder / "generated.yaml"
    path.write_text(pack.text, encoding="utf-8")
    loader = Loader()
    if errors := [each for each in check([path], loader) if each.severity == "error"]:
        assert not pack.well_typed, str(errors[0])
        return Counter(["rejected"])
    game = new_game(load_rules(path, loader=loader), 0)
    tally = Counter(_compare(game, subject, work) for subject in pack.subjects)
    with patch.object(html, "environment", _ENVIRONMENT):
        assert print_book(game, gm=True) and print_cards(game, ["charms"]) and print_sheets(game)
    _play(game, [subject.line for subject in pack.subjects if subject.line])
    return tally + Counter(["well typed" if pack.well_typed else "mutant accepted"])
