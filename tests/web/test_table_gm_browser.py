"""The GM's tools in real Chromium, on a phone."""

import pytest

from support.tables import PATIENCE, Screen, Served

expect = pytest.importorskip("playwright.sync_api", reason="no browser: Playwright is not installed").expect
expect.set_options(timeout=PATIENCE * 1000)


def test_a_gm_plays_for_a_player_asks_why_and_replaces_their_link(browser):
    with Served("rickety_bridge") as served:
        gm = Screen(browser, served.link("gm"), {"width": 320, "height": 640})
        served.callback(gm.context.close)
        page = gm.page
        served.sit("mira")[0].play("mira attack pip bid=7")
        gm.press("Answer for Pip")
        gm.answer("5")
        expect(gm.story).to_contain_text("The GM played for Pip.")

        gm.press("Type a line")
        page.locator("#line").fill("odds bram attack pip")
        gm.press("Do it")
        expect(gm.dialog).to_contain_text("The chances of")
        gm.press("Close")

        gm.press("Tools")
        expect(page.locator("#next-undo")).to_have_text("Undo takes back “Mira: Attack”")
        page.get_by_text("Play for a player").click()
        gm.press("Bram", page.locator("#own"))
        gm.press("Rest", gm.dialog)
        expect(gm.story).to_contain_text("The GM played for Bram.")

        gm.press("Everyone")
        page.locator('[data-key="why pip Energy"]').click()
        expect(gm.dialog).to_contain_text("It last went from 10 to 8")
        gm.press("Close")

        old = page.url
        page.on("dialog", lambda asked: asked.accept())
        gm.press("Invite")
        page.locator('[data-key="seat gm title"]').click()
        page.locator('[data-key="renew gm"]').click()
        expect(page).not_to_have_url(old)
        assert page.url == served.link("gm")
        gm.press("Close")
        gm.press("Tools")
        gm.press("Undo")
        expect(page.locator("#next-redo")).to_have_text("Redo brings back “Bram: Rest”")
        assert gm.faults == []
