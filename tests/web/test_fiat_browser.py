"""The GM's fiat in real Chromium."""

import pytest

from support.tables import DESKTOP, PATIENCE, Screen, Served

playwright = pytest.importorskip("playwright.sync_api", reason="no browser: Playwright is not installed")
expect = playwright.expect
expect.set_options(timeout=PATIENCE * 1000)


def test_the_gm_changes_a_list_and_shows_one_thing(browser):
    with Served("rickety_bridge") as served:
        gm, game = Screen(browser, served.link("gm"), DESKTOP), served.table.game
        try:
            before = list(game.value("mira.spells"))
            gm.press("Change Mira")
            gm.pick("Starting spells", gm.dialog)
            expect(gm.dialog.get_by_role("checkbox", name="Shield")).to_be_checked()
            gm.dialog.get_by_role("checkbox", name="Fireball").check()
            gm.confirm()
            expect(gm.story).to_contain_text("Fireball")
            assert list(game.value("mira.spells")) == [*before, "fireball"]

            marks = gm.page.locator("#cast .badge", has_text="Hidden")
            expect(marks).to_have_count(2)
            gm.page.wait_for_timeout(500)
            gm.page.get_by_role("button", name="Show Goblin").hover()
            for count in (1, 2):
                gm.page.mouse.down(click_count=count)
                gm.page.mouse.up(click_count=count)
                # A slow double click, which outlasts the page's guard against a second move.
                gm.page.wait_for_timeout(600)
            expect(marks).to_have_count(1)
            assert gm.faults == []
        finally:
            gm.context.close()
