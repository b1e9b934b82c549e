"""The GM's page in real Chromium: standing in, fiat, Why?, links, clocks and gear."""

import pytest

from support import write
from support.tables import DESKTOP, PATIENCE, Screen, Served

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


MILL = """
campaign: {packs: [energy, gear]}
shared:
  flood: {name: Flood, default: 2, min: 0, max: 6, shown_as: clock}
items:
  tonic: {name: Nettle Tonic, quantity: 2, effect: "heal(user, 3)"}
characters:
  ysa: {class: thief}
  rat: {npc: true, energy: 9, items: [tonic]}
"""


def test_the_gm_sees_clocks_and_gear_and_unfolds_why(browser, tmp_path):
    with Served(write(tmp_path, {"mill.yaml": MILL})) as served:
        gm = Screen(browser, served.link("gm"), {"width": 320, "height": 640})
        served.callback(gm.context.close)
        page = gm.page
        expect(page.locator("#vitals")).to_contain_text("Flood")

        gm.press("Everyone")
        page.locator('[data-key="gear rat Items title"]').click()
        gm.press("Use", page.get_by_role("group", name="Nettle Tonic"))
        gm.press("Do it")
        expect(gm.story).to_contain_text("Rat uses Nettle Tonic.")

        gm.press("Tools")
        gm.press("Why?")
        place = page.locator(".why small").first
        expect(place).to_be_attached()
        expect(place).to_be_hidden()
        page.get_by_label("Show where each rule is written").check()
        expect(place).to_be_visible()
