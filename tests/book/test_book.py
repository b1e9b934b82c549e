import re
from itertools import cycle

import pytest

from rulewright.book.printing import print_book
from rulewright.game.game import new_game
from rulewright.packs.setups import load_rules
from support import EXAMPLES, GAMES, MODES, write
from support.homebrew import FROST

CODE = re.compile(r"\b(?:self|who|it|event|target|options|shared)\.\w|\w\(\w|[-+=!<>]=|```|\bFormula\b|\w\|\w+\]")
ALONE = "pack: {id: alone, name: Alone, version: 1.0.0}\n"


@pytest.fixture
def frost(tmp_path):
    return write(tmp_path, {"frost/pack.yaml": FROST}).parent


def test_a_homebrew_leads_with_its_own_and_is_whole(book, frost):
    new, _, rest = book(frost).partition("\n## The rest of the rules")
    assert "#### Ice Lance" in new and "#### Fireball" not in new
    assert "#### Fireball" in rest and "#### Tests" in rest and "See also, above: Ice Lance." in rest
    assert "**Frost Magic** 1.0.0 · by Ada Winter · Licence: CC-BY-4.0" in rest


def test_it_tells_what_each_patch_changed(book, frost):
    text = book(frost)
    assert "**Fireball** (spell)\n\n- Cost: 5, where it was 7.\n- Tags: gains cold." in text
    assert "**Teleport** (spell)\n\n- Removed from the game." in text and "# Teleport" not in text
    assert re.search(r"#### Fireball\n\n\*\*Cost:\*\* 5 .*Changed by Frost Magic", text)


def test_numbers_in_the_text_follow_house_rules(book, frost, tmp_path):
    campaign = """
        campaign: {name: Thaw, packs: [./frost], mode: d10, options: {overbid_loss: difference}}
        patch:
          spells:
            ice_lance: {cost: 6}
          classes:
            wizard: {spell_list: [ice_lance]}
    """
    text = book(write(tmp_path, {"thaw.yaml": campaign}))
    assert "A spear of ice for 6 Energy." in text and "> **Ruling:** It is 12 feet long." in text
    assert text.index("\n## House Rules") < text.index("Cost: 6, where it was 4.") < text.index("\n## Rules")
    assert "Spell list: Ice Lance." in text
    assert "| difference | one |" in text
    assert "| higher | success | lose the difference |" in book(tmp_path / "thaw.yaml", "--mode", "fingers")
    assert "ten-sided die" in text and "Hide your hands" not in text
    assert re.findall(r"\| (Easy|Tricky|Risky|Deadly)", text) == ["Easy", "Tricky", "Risky", "Deadly"]


def test_a_new_kind_is_a_table_or_entries_as_suits_it(book, tmp_path):
    pack = """
        kinds:
          moons: {fields: {nights: range, full: flag}}
          omens: {fields: {sign: text}}
          vows: {scripts: {effect: {}}}
        moons:
          waxing: {nights: 1-13}
          harvest: {nights: 14+, full: true, ruling: It counts as day.}
        omens:
          crow: {sign: "A {self.name} calls."}
        vows:
          silence: {effect: 'say("Hush.")'}
        rules:
          later: {order: 2, text: Second.}
          sooner: {order: 1, text: First.}
        procedures:
          ponder: {effect: 'say("Hm.")', ruling: Pondering is free.}
    """
    text = book(write(tmp_path, {"alone/rest.yaml": pack, "alone/pack.yaml": ALONE}).parent)
    assert "| Waxing | 1 to 13 | – |\n| Harvest | 14 or more | yes |" in text
    assert "> **Ruling, Harvest:** It counts as day." in text and "> **Ruling:** Pondering is free." in text
    assert "### Crow\n\n**Sign:** A Crow calls." in text
    assert "### Silence\n\nSay “Hush.”" in text
    assert text.index("First.") < text.index("Second.")


def test_an_empty_line_in_folded_text_starts_a_paragraph(book, tmp_path):
    pack = ALONE + "rules:\n  one:\n    text: >-\n      Up\n      here.\n\n      Down there.\n"
    assert "<p>Up here.</p>\n<p>Down there.</p>" in book(write(tmp_path, {"p.yaml": pack}), out="book.html")


def assert_links_lead_somewhere(html):
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(ids)


@pytest.mark.parametrize(("game", "mode"), list(zip(cycle(GAMES.values()), MODES, strict=False)))
def test_each_mode_has_a_book_that_stands_alone(book, game, mode):
    html = book(game, "--mode", mode, "--gm", out="book.html")
    assert f'id="modes.{mode}"' in html
    assert not re.search(r"<script|<link|src=|url\(|@import|\{self", html)
    assert_links_lead_somewhere(html)


CAMPAIGNS = [path for path in EXAMPLES.glob("*/*.yaml") if re.search("(?m)^campaign:", path.read_text("utf-8"))]
PACKS = [path.parent for path in EXAMPLES.glob("*/pack.yaml")]


@pytest.mark.parametrize("path", [*GAMES.values(), *sorted(PACKS + CAMPAIGNS)], ids=lambda path: str(path)[-24:])
def test_each_example_has_a_book_with_no_code_or_hidden_name(path):
    game = new_game(load_rules(path))
    if path in PACKS:
        assert_links_lead_somewhere(print_book(game))
    text = print_book(game, form="markdown")
    assert [line for line in text.splitlines() if CODE.search(line)] == []
    hidden = [game.rules.entries(label.partition(".")[0])[label.partition(".")[2]] for label in game.rules.gm_only]
    assert [each.name for each in hidden if re.search(rf"\b{re.escape(each.name)}\b", text)] == []


@pytest.mark.parametrize(
    ("text", "why"), [("Deals {2d6}.", "write dice without braces"), ("{round_down(1 / (fight.round))}", "0")]
)
def test_a_text_that_cannot_be_filled_in_stops_the_book(run_book, tmp_path, text, why):
    pack = write(tmp_path, {"p.yaml": ALONE + f"rules:\n  one:\n    text: '{text}'\n"})
    done = run_book(pack, "--out", tmp_path / "book.html")
    assert done.exit_code == 1 and "p.yaml:4" in done.output and why in done.output
    assert not (tmp_path / "book.html").exists()


def test_many_slow_texts_do_not_add_up_to_a_hang(run_book, tmp_path):
    slow = """
        procedures:
          slow:
            returns: number
            effect: let n = 0 while n < 50000 do n += 1 end return n
    """
    texts = "rules:\n" + "".join(f"  r{at}: {{text: '{{slow()}}'}}\n" for at in range(200))
    pack = write(tmp_path, {"p/pack.yaml": ALONE + texts, "p/slow.yaml": slow})
    done = run_book(pack, "--out", tmp_path / "book.md")
    assert done.exit_code == 1 and "script-stopped" in done.output


@pytest.mark.parametrize("name", ["book.html", "BOOK.MD"])
def test_it_replaces_an_earlier_book_and_nothing_else(book, run_book, tmp_path, name):
    assert "Unisystem" not in book("energy", out=name) and "Unisystem" in book("unisystem", out=name)
    (tmp_path / name).write_text("My own notes")
    done = run_book("energy", "--out", tmp_path / name)
    assert done.exit_code == 2 and "not a book" in done.output
    assert (tmp_path / name).read_text() == "My own notes"


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["energy", "--out", "book.pdf"], "print the HTML"),
        (["energy", "--out", "."], "not a book"),
        (["energy", "--out", "file/book.html"], "cannot be written"),
        (["nowhere", "--out", "book.html"], "there is no file"),
        (["energy", "--out", "book.html", "--cards", "spels"], "did you mean `spells`"),
        (["energy", "--out", "book.html", "--cards", "encounters"], "no encounters"),
        (["energy", "--out", "book.md", "--sheets"], ".html"),
        (["energy", "--out", "book.html", "--sheets", "--cards", "spells"], "once for each"),
    ],
)
def test_a_wrong_call_says_what_to_do(run_book, tmp_path, monkeypatch, args, said):
    monkeypatch.chdir(write(tmp_path, {"file": "x"}).parent)
    done = run_book(*args)
    assert done.exit_code == 2 and said in done.output
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_packs_own_cards_come_first(book, frost):
    names = re.findall(r"<h2>(.*)</h2>", book(frost, "--cards", "Spell", out="cards.html"))
    assert names[0] == "Ice Lance" and "Fireball" in names and "Teleport" not in names


def test_a_sheet_holds_the_entries_that_its_stats_name(book):
    sheets = book("rickety_bridge", "--sheets", out="sheets.html").split('<article class="sheet">')[1:]
    assert [re.search("<h2>(.*)</h2>", sheet)[1] for sheet in sheets] == ["Bram", "Pip", "Mira"]
    assert ["<h3>Shield</h3>" in sheet for sheet in sheets] == [False, False, True]


def test_a_pack_with_no_characters_gets_a_blank_sheet(book):
    html = book("unisystem", "--sheets", out="sheets.html")
    assert html.count('<article class="sheet">') == 1 and "<dt>Dexterity</dt> <dd><b></b></dd>" in html


def test_only_ones_own_cards(book, tmp_path):
    pack = """
    pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
    spells: {sleet: {name: Sleet, cost: 1, text: Wet.}}
    patch: {spells: {knock: {cost: 2}}}
    """
    page = book(write(tmp_path, {"frost.yaml": pack}), "--cards", "spells", "--own", out="a.html")
    assert [name in page for name in ("Sleet", "Knock", "Fireball")] == [True, True, False]


@pytest.mark.parametrize(("mode", "cost"), [("d10", "no change"), ("story", "lose 1")])
def test_the_rule_for_tests_follows_the_mode(book, mode, cost):
    text = book("rickety_bridge", "--mode", mode)
    assert f"| equal to the DS | success | {cost} |" in text and "secretly bids" not in text
