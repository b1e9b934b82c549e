"""The printed pages, in a real Chromium."""

import re

import pytest

from rulewright.book.printing import print_book, print_cards, print_sheets
from rulewright.saves.session import open_session
from rulewright.saves.snapshots import game_at
from support import start, write
from support.homebrew import NASTY, hostile_pack

PHONE = {"width": 360, "height": 740}
LIVE = "[data-live], img, script:not([src]), a[href^='javascript']"
OVERFLOWS = "() => document.documentElement.scrollWidth > innerWidth"


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect


@pytest.fixture
def page(browser):
    """A page on a phone. It may log no error, and its `asked` lists every address that it asks for."""
    context, errors = browser.new_context(viewport=PHONE), []
    page = context.new_page()
    page.asked = []
    page.on("request", lambda request: page.asked.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert errors == []


def open_file(page, folder, html):
    (folder / "page.html").write_text(html, encoding="utf-8")
    page.goto((folder / "page.html").as_uri())


def assert_nothing_ran(page):
    assert page.locator(LIVE).count() == 0
    assert page.evaluate("() => window.ran") is None


def test_hostile_words_run_nothing_in_print(page, expect, tmp_path):
    game = start(write(tmp_path, {"nasty.yaml": hostile_pack()}))
    for html in (print_book(game, True), print_cards(game, ["spells", "relics"], True), print_sheets(game, True)):
        open_file(page, tmp_path, html)
        expect(page.get_by_role("heading", level=1)).to_contain_text(NASTY)
        assert_nothing_ran(page)
    assert set(page.asked) == {(tmp_path / "page.html").as_uri()}


def sheets_of_paper(page):
    return [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


def test_the_book_fits_a_phone_and_follows_light_and_dark(page, tmp_path):
    open_file(page, tmp_path, print_book(start("museum_job"), gm=True))
    assert not page.evaluate(OVERFLOWS)
    colours = []
    for settings in ({"color_scheme": "light"}, {"color_scheme": "dark"}, {"media": "print"}):
        page.emulate_media(**settings)
        colours.append(page.evaluate("() => getComputedStyle(document.body).color"))
    assert colours[0] == colours[2] != colours[1]


def test_nine_cards_and_one_sheet_fit_a_page_of_either_size(page, tmp_path):
    spells = "".join(f"  s{at}: {{text: {'Some more words. ' * at * 2 or 'None.'}}}\n" for at in range(18))
    pack = "pack: {id: p, name: P, version: 1.0.0}\nkinds: {tricks: {}}\ntricks:\n" + spells
    open_file(page, tmp_path, print_cards(start(write(tmp_path, {"p.yaml": pack})), ["tricks"]))
    assert sheets_of_paper(page) == [2, 2]
    for game, players in (("rickety_bridge", 3), ("museum_job", 2)):
        open_file(page, tmp_path, print_sheets(start(game)))
        assert sheets_of_paper(page) == [players, players]


def test_a_long_text_gets_a_larger_card_and_is_never_cut(page, tmp_path):
    texts = ["Word after word. " * count for count in (10, 40, 80, 900)] + ["W" * 600]
    entries = "".join(f"  t{at}: {{text: {text}}}\n" for at, text in enumerate(texts))
    pack = "pack: {id: p, name: P, version: 1.0.0}\nkinds: {tricks: {}}\ntricks:\n" + entries
    open_file(page, tmp_path, print_cards(start(write(tmp_path, {"p.yaml": pack})), ["tricks"]))
    page.emulate_media(media="print")
    cards = page.locator(".card").evaluate_all(
        "(cards) => cards.map((card) => [card.classList[1], card.scrollHeight - card.offsetHeight, "
        "card.scrollWidth - card.offsetWidth])"
    )
    assert {size for size, _, _ in cards} == {"large", "tight", "folded", "page"}
    assert all(below <= 0 and beside <= 0 for _, below, beside in cards)


def test_each_character_of_a_save_fills_one_page(browser, tmp_path):
    with open_session("rickety_bridge", tmp_path / "game.save", seed=1) as session:
        for line in ("mira cast shield mira", "gm make character Wren npc=false class=wizard"):
            assert session.game.play(line).ok
    with browser.new_page() as page:
        page.set_content(print_sheets(game_at(tmp_path / "game.save")))
        assert page.locator(".sheet h2").all_text_contents() == ["Bram", "Pip", "Mira", "Wren"]
        assert sheets_of_paper(page) == [4, 4]
