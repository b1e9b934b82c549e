"""The table's page on a small phone, in real Chromium."""

import pytest

from support import write
from support.studio import accessibility_faults
from support.tables import PATIENCE, Screen, Served

expect = pytest.importorskip("playwright.sync_api", reason="no browser: Playwright is not installed").expect
expect.set_options(timeout=PATIENCE * 1000)

SMALL = {"width": 320, "height": 640}
GEARED = """
campaign: {name: Cellar, packs: [gear]}
items:
  wand: {charges: 3, text: It sparks.}
  mail: {worn_on: body}
  rope: {}
characters:
  ann: {items: [wand, mail], coins: 5}
  bob: {}
  cid: {}
loot:
  sack: {items: [rope]}
"""
LAYOUT_FAULTS = """() => {
  const within = document.querySelector("dialog[open]") ?? document.body;
  const shown = (selector) => [...within.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const small = shown("button, summary, select, input, a").filter((each) => {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  });
  const wide = shown(":not(.titles *)").filter((each) => each.getBoundingClientRect().right > innerWidth + 1);
  const broken = shown("button, strong:not(:has(*)), .face").filter((each) => {
    const words = document.createRange();
    words.selectNodeContents(each);
    return /^\\w+$/.test(each.textContent) && new Set([...words.getClientRects()].map(({ top }) => top)).size > 1;
  });
  return Object.entries({ small, wide, broken }).flatMap(([fault, all]) => all.map((each) => [fault, each.outerHTML]));
}"""


@pytest.fixture
def phone(browser):
    screens = []

    def phone(served, seat):
        screens.append(Screen(browser, served.link(seat), SMALL, reduced_motion="reduce"))
        return screens[-1]

    yield phone
    for screen in screens:
        screen.context.close()
        # The server has stopped by now, and the page has tried to reach it again.
        assert [each for each in screen.faults if "ERR_CONNECTION_REFUSED" not in each] == []


def assert_usable(screen):
    assert screen.page.evaluate(LAYOUT_FAULTS) == []
    assert accessibility_faults(screen.page) == []


@pytest.mark.parametrize(("game", "seat"), [("rickety_bridge", "mira"), ("museum_job", "raven"), ("museum_job", "gm")])
def test_every_tab_fits_a_small_phone_and_a_finger(phone, game, seat):
    with Served(game) as served:
        screen = phone(served, seat)
        for tab in ("cast", "own", "play"):
            screen.page.locator(f"#{tab}-tab").click()
            assert_usable(screen)
        screen.dock.locator(".actions button").first.click()
        expect(screen.dialog).to_be_visible()
        assert_usable(screen)


def test_a_question_is_announced_over_a_form_and_back_closes_a_form(phone):
    with Served("rickety_bridge") as served:
        pip, [bram] = phone(served, "pip"), served.sit("bram")
        pip.press("Energy", pip.page.locator("#vitals"))
        expect(pip.dialog).to_contain_text("At 0")
        pip.page.go_back()
        expect(pip.dialog).to_be_hidden()
        pip.press("Rest", pip.dock)
        expect(pip.dialog).to_be_visible()
        assert bram.play("bram attack pip bram.bid=4") is None
        expect(pip.dialog.get_by_role("status").first).to_contain_text("Bram uses Attack on you. You have a question.")
        pip.press("Go to it", pip.dialog)
        expect(pip.dock).to_contain_text("Bram uses Attack on you.")
        assert_usable(pip)


def test_a_move_in_a_text_is_a_button_for_its_own_seat_and_the_order_says_who_is_down(phone):
    with Served("rickety_bridge") as served:
        bram, pip, [gm] = phone(served, "bram"), phone(served, "pip"), served.sit("gm")
        bram.story.locator("[data-line='bram test']").click()
        expect(bram.dialog.get_by_role("heading", level=2)).to_contain_text("Test")
        expect(pip.story.locator("[data-line^=bram]")).to_have_count(0)
        assert gm.play("gm fight troll_toll") is None
        assert gm.play("gm set pip energy 0") is None
        expect(pip.page.locator("#fight .out")).to_have_text("Pip Down")


def test_a_page_that_slept_wakes_to_what_it_missed(phone):
    with Served("rickety_bridge") as served:
        pip, [bram] = phone(served, "pip"), served.sit("bram")
        # The socket of a phone that has slept looks open, and nothing more comes through it.
        pip.page.evaluate("""async () => {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function () { this.onmessage = null; WebSocket.prototype.send = send; };
          (await import("../table/link.js")).ask({ do: "ping" });
        }""")
        assert bram.play("bram rest") is None
        assert bram.play("bram attack pip bram.bid=4") is None
        assert "Bram rests" not in pip.story.inner_text()
        pip.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(pip.dock).to_contain_text("Bram uses Attack on you.")
        expect(pip.story.get_by_text("Bram rests")).to_have_count(1)


def test_a_field_and_its_button_stay_in_reach_over_a_keyboard(phone):
    with Served("rickety_bridge") as served:
        mira = phone(served, "mira")
        mira.press("Cast", mira.dock)
        mira.pick("Shield", mira.dialog)
        mira.pick("Bram", mira.dialog)
        field = mira.dialog.locator("input[type=number], input[type=text]").last
        if not field.is_visible():
            mira.dialog.get_by_text("More choices").click()
        field.focus()
        mira.page.set_viewport_size({"width": 320, "height": 300})
        is_on_top = """(each) => {
          const { x, y, width, height } = each.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) === each;
        }"""
        mira.page.wait_for_function(is_on_top, arg=field.element_handle())
        # The button follows the form, so that it covers no field, and is reached by scrolling.
        mira.confirm()


def test_gear_has_its_text_and_its_moves(phone, tmp_path):
    with Served(write(tmp_path, {"game.yaml": GEARED})) as served:
        ann = phone(served, "ann")
        ann.press("Sheet")
        wand, mail, rope = (ann.page.locator(".item", has_text=name) for name in ("Wand", "Mail", "Rope"))
        expect(wand).to_contain_text("Wand (charges 3)It sparks.")
        assert set(mail.locator(".row button").all_inner_texts()) == {"Use", "Unequip", "Give", "Drop"}
        expect(rope.locator(".row button")).to_have_text(["Take"])
        assert_usable(ann)
        ann.press("Give", wand)
        ann.pick("Bob", ann.dialog)
        ann.confirm()
        expect(ann.story).to_contain_text("Ann gives Bob Wand")
