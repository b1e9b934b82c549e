"""Tracks, shared stats and carried items on a phone, and at the prompt."""

import pytest
from rich.console import Console

from rulewright.cli.prompt.sheets import gm_page, overview
from rulewright.game.view import SHARED_SCREEN, view
from support import start
from support.tables import PHONE, Screen, Served
from support.wild_game import WILD, write_wild

GEARED = WILD.replace("[core]", "[gear]").replace("ann: {might", "ann: {items: [wand, mail, arrows], might") + (
    "items:\n  wand: {charges: 3, text: It sparks.}\n  mail: {worn_on: body}\n  arrows: {quantity: 12}\n"
)
CARRIED = ["Wand (charges 3)", "Mail (equipped)", "Arrows (quantity 12)"]


def drawn(parts):
    console = Console(width=100)
    with console.capture() as capture:
        console.print(*parts)
    return capture.get()


def test_the_prompt(tmp_path):
    game = start(write_wild(tmp_path, GEARED))
    everyone = drawn(overview(view(game, SHARED_SCREEN)))
    for words in ("■ ■ □ □ □ □ □ □ □  2/9", "● ● ○ ○ ○ ○  2/6", "Might d8", "Bob 2", *CARRIED):
        assert words in everyone
    assert "wand" not in everyone
    assert "Ambush" not in everyone
    assert "● ● ● ○  3/4" in drawn(gm_page(view(game, "gm")))


def test_the_page(tmp_path, browser):
    expect = pytest.importorskip("playwright.sync_api").expect
    with Served(write_wild(tmp_path, GEARED)) as served:
        ann = Screen(browser, served.link("ann"), PHONE)
        expect(ann.page.locator("#vitals .shared")).to_have_text("Doom 2 / 6")
        expect(ann.page.locator("#own .boxes .on")).to_have_count(2)
        expect(ann.page.locator("#own .item > strong")).to_have_text(CARRIED)
        expect(ann.page.locator("#cast summary")).to_have_text(["Players"])
        assert "Ambush" not in ann.traffic()
        assert ann.faults == []
        ann.context.close()
