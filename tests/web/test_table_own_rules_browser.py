"""The GM's page has the table's clocks and everyone's gear, and Why? keeps its files and lines folded away."""

import pytest

from support import write
from support.tables import PATIENCE, Screen, Served

expect = pytest.importorskip("playwright.sync_api", reason="no browser: Playwright is not installed").expect
expect.set_options(timeout=PATIENCE * 1000)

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
