"""Random tables, shared stats, dice, maps and tracks on paper."""

import re

import pytest

from rulewright.book.printing import print_book
from support import start, write
from support.wild_game import WILD, write_wild


@pytest.fixture(scope="module")
def wild_book(tmp_path_factory):
    return print_book(start(write_wild(tmp_path_factory.mktemp("wild"))), form="markdown")


@pytest.mark.parametrize(
    "line",
    [
        "| 1d100 | Result | Prize | Luck |",
        r"| 1–5 | 1d6 crows \| ravens watch the character. | – | – |",
        "| 6–40 | A purse of 2d6×10 coins. | Axe | 2 |",
        "| 41–60 | A stranger. *Roll on Trades.* | – | – |",
        "| 61–95 | A glint. *The GM rolls for more.* | – | – |",
        "| 96–100 | *Roll twice more on this table.* | – | – |",
        "| 2 | Cook |",
        "| 2d8+1 | Close at hand | fair 2, town 3 |",
        "| ×1/2, rounded up | 1 step down |",
        "| a clock of 6 segments | How near the end is. |",
        "**Bonds:** Bob 2",
    ],
)
def test_the_book_prints(wild_book, line):
    assert line in wild_book


@pytest.mark.parametrize("flags", [(), ("--sheets",), ("--cards", "tables")])
def test_only_the_gm_reads_of_secret_tables_and_stats(book, tmp_path, flags):
    secrets = "(?i)mayor|plots|doomblade|ambush"
    assert not re.search(secrets, book(write_wild(tmp_path), *flags, out="book.html"))
    theirs = book(write_wild(tmp_path), *flags, "--gm", out="book.html")
    assert re.search(secrets, theirs)
    assert not re.search("(?i)shared.state", theirs)


def tracks(page):
    return re.findall(r'class="(boxes|clock)"[^>]*aria-label="([^"]*)"', page)


def test_a_sheet_draws_boxes_and_clocks(book, tmp_path):
    page = book(write_wild(tmp_path), "--sheets", out="sheets.html")
    assert tracks(page) == [("boxes", "2 of 9"), ("clock", "1 of 6")] * 2 + [("clock", "2 of 6")]
    blank = book(write_wild(tmp_path, WILD.partition("characters:")[0]), "--sheets", out="sheets.html")
    assert tracks(blank) == [("boxes", "0 of 9"), ("clock", "2 of 6")]


def test_the_size_of_a_clock_gives_no_secret_away(book, tmp_path):
    game = write_wild(tmp_path, WILD.replace("grit: {default: 4}", "grit: {default: 4, seen_by: gm}"))
    assert ("clock", "1 of 6") not in tracks(book(game, "--sheets", out="sheets.html"))


def test_a_packs_own_kind_called_tables_prints_as_any_kind(book, tmp_path):
    own = "campaign: {name: Inn, packs: [core]}\nkinds: {tables: {fields: {legs: number}}}\ntables: {oak: {legs: 4}}\n"
    text = book(write_wild(tmp_path, own))
    assert "| Oak *(House rule)* | 4 |" in text
    assert "Random Tables" not in text


def test_the_book_says_how_a_character_is_made(book, tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text("campaign: {packs: [core]}\ncreation: {hero: {text: Roll your might.}}")
    assert re.search(r"# Making a Character\s+#+ Hero\s+.*\s+Roll your might", book(path))


def test_a_stat_with_the_id_of_a_tactic_is_no_secret(book, tmp_path):
    campaign = """
        campaign: {name: C, packs: [energy]}
        tactics: {might: {effect: play(rest)}}
        stats: {might: {default: 2}, grit: {default: 1, max: self.might + 1}}
        tables:
          falls: {roll: 1d2, rows: {1: "Lose {who.might + 1} teeth.", 2: Nothing.}}
    """
    text = book(write(tmp_path, {"c.yaml": campaign}))
    assert "**Most:** might + 1" in text and "Lose the character’s might + 1 teeth." in text


def test_a_row_says_in_words_what_its_braces_stand_for(book, tmp_path):
    rows = {
        "{{Sic}} {axe}": "{Sic} Axe",
        "A {doomblade}": "A …",
        "A {roll_on(trades)}": "A (roll on Trades)",
        "A {roll_on(plots)}": "A …",
        "{shared.doom * 2} crows": "doom × 2 crows",
        "{shared.ambush + 1} crows": "… crows",
        "{max(who.grit, 3)} crows": "… crows",
    }
    path = write_wild(tmp_path, WILD.replace("tables:\n", f"tables:\n  signs: {{rows: {list(rows)}}}\n"))
    assert re.findall(r"(?m)^\| \d \| (.*) \|$", book(path).partition("# Signs")[2])[: len(rows)] == [*rows.values()]
    assert "| the larger of the character’s grit and 3 crows |" in book(path, "--gm")
