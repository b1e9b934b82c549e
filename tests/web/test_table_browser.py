"""The table in real Chromium: a GM at a desk and players on phones."""

import json
import re

import pytest

from support import write
from support.tables import DESKTOP, PATIENCE, PHONE, Screen, Served

playwright = pytest.importorskip("playwright.sync_api", reason="no browser: Playwright is not installed")
expect = playwright.expect
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def open_pages(browser):
    screens = []

    def open_pages(served, *seats):
        screens.extend(Screen(browser, served.link(seat), DESKTOP if seat == "gm" else PHONE) for seat in seats)
        return screens[-len(seats) :]

    yield open_pages
    for screen in screens:
        screen.context.close()


def heard(screen):
    """All traffic, with JSON's escapes undone."""
    return screen.traffic() + "".join(json.dumps(json.loads(each), ensure_ascii=False) for each in screen.frames)


def assert_sound(served, *screens):
    for screen in screens:
        assert screen.faults == []
        assert {address.startswith(served.listener.url + "/") for address in screen.addresses} == {True}
        assert screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_evening_of_the_energy_rules(open_pages):
    with Served("rickety_bridge") as served:
        gm, pip, mira = open_pages(served, "gm", "pip", "mira")
        mira.act("Attack", "Pip")
        mira.answer("7")
        expect(pip.dock).to_contain_text("Mira has sealed an answer")
        expect(gm.dock).to_contain_text("Waiting for Pip")
        assert '"words":"7"' in mira.traffic()
        assert not any('"words":"7"' in each.traffic() or "shows 7" in each.traffic() for each in (gm, pip))
        pip.answer("5")
        for screen in (gm, pip, mira):
            expect(screen.story).to_contain_text("Mira shows 7.Pip shows 5.")
        expect(pip.page.locator("#vitals")).to_contain_text("8 / 10")

        pip.act("Test")
        gm.pick("9")
        gm.dock.get_by_text("More choices").click()
        gm.dock.get_by_role("checkbox", name="Lockpicking").check()
        gm.press("Seal it")
        pip.answer("Yes", "Answer")
        expect(pip.story).to_contain_text("Private The DS is 9.")
        pip.answer("Yes", "Answer")
        expect(mira.story).to_contain_text("Pip thinks better of it.")

        mira.act("Cast", "Shield", "Pip")
        expect(pip.page.locator("#vitals")).to_contain_text("Shielded")
        gm.press("Why?")
        expect(gm.dialog).to_contain_text("Pip gains Shielded")
        gm.press("Close")
        gm.press("Undo")
        expect(pip.story).not_to_contain_text("Shield")

        gm.press("Change Troll")
        gm.pick("Energy", gm.dialog)
        gm.dialog.get_by_role("spinbutton").fill("2")
        gm.confirm()
        expect(gm.story).to_contain_text("Troll's Energy to 2")
        gm.act("Fight", "The Troll's Toll")
        expect(mira.page.locator("#fight [aria-current]")).to_have_text("Bram")

        tokens = served.table.settings.tokens
        for secret in (
            "Goblin",
            "The Bell",
            "Troll's Energy",
            "The troll wakes",
            "a song",
            tokens["gm"],
            tokens["bram"],
        ):
            assert secret in heard(gm) and secret not in heard(pip) + heard(mira), secret
        assert "The DS is 9" not in heard(mira) and tokens["pip"] not in heard(mira)
        assert "Magic Missile" in heard(mira) and "Magic Missile" not in heard(pip)
        assert_sound(served, gm, pip, mira)


def test_an_evening_of_the_unisystem_rules_with_hands_of_cards(open_pages):
    with Served("museum_job", mode="hand") as served:
        gm, raven, stacy = open_pages(served, "gm", "raven", "stacy")
        game, cards = served.table.game, served.table.game.rules.entries("cards")
        hands = {who: set(game.world.get(who, "hand")) for who in ("raven", "stacy")}
        expect(raven.page.locator("#vitals .card")).to_have_count(6)

        raven.press("Task")
        raven.pick("Dexterity 4", raven.dialog)
        raven.dialog.get_by_role("combobox").select_option(label="Lock Picking (5)")
        raven.confirm()
        expect(gm.dock).to_contain_text("Raven: Task · Dexterity · Lock Picking")
        gm.pick("Difficult")
        gm.dock.get_by_text("More choices").click()
        gm.dock.get_by_role("spinbutton", name="Modifier", exact=True).fill("30")
        gm.press("Seal it")
        expect(raven.dock.locator(".card")).to_have_count(6)
        raven.dock.get_by_role("radio").first.check()

        for screen, own in ((gm, set()), (raven, hands["raven"]), (stacy, hands["stacy"])):
            traffic = heard(screen)
            assert {id for id, card in cards.items() if id in traffic or card.name in traffic} - {"joker"} == own
        raven.press("Seal it")
        expect(stacy.story).to_contain_text(re.compile("Raven succeeds.*rating 39"))
        expect(raven.page.locator("#vitals .card")).to_have_count(5)

        gm.page.get_by_text("Mode and options").click()
        gm.page.get_by_role("combobox", name="Mode").select_option("story")
        gm.press("Apply")
        expect(stacy.page.locator(".card")).to_have_count(0)
        stacy.press("Attack")
        stacy.pick("Guard", stacy.dialog)
        stacy.confirm()
        expect(raven.story).to_contain_text("against Guard's")
        assert "Curator" in heard(gm) and "curator" not in (heard(raven) + heard(stacy)).lower()
        assert_sound(served, gm, raven, stacy)


def test_a_reload_a_sleep_and_a_restart_come_back_to_the_question_and_nothing_is_done_twice(open_pages, tmp_path):
    save, question = tmp_path / "game.save", "How many fingers"
    with Served("rickety_bridge", save) as served:
        [mira], [gm] = open_pages(served, "mira"), served.sit("gm")
        mira.press("Rest")
        mira.page.get_by_role("button", name="Do it").dblclick()
        expect(mira.story).to_contain_text("Mira rests")
        expect(mira.dialog).to_be_hidden()
        mira.act("Test")
        gm.answer("4")
        mira.page.reload()
        mira.pick("4")
        mira.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(mira.dock).to_contain_text(question)
    expect(mira.page.get_by_role("status")).to_contain_text("out of reach")
    with Served("rickety_bridge", save, port=served.listener.port) as served:
        expect(mira.page.get_by_role("status")).to_be_empty()
        mira.answer("4")
        expect(mira.story).to_contain_text("with 4 against a DS of 4")
        assert [played.heading for played in served.table.game.history.last()[1:]] == ["mira rest", "mira test"]
        served.sit("gm")[0].ask("renew", seat="mira")
        expect(mira.page.get_by_role("heading", level=1)).to_have_text("This link leads to no seat")


def test_a_keyboard_is_enough_and_a_screen_reader_is_told(open_pages):
    with Served("rickety_bridge") as served:
        [mira], [gm] = open_pages(served, "mira"), served.sit("gm")
        keys, focused = mira.page.keyboard, mira.page.locator(":focus")

        def tab_to(name):
            assert any(keys.press("Tab") or focused.all_inner_texts() == [name] for _ in range(20))
            expect(focused).to_be_enabled()
            keys.press("Enter")

        tab_to("Test")
        expect(focused).to_have_text("Test")
        expect(mira.dialog).to_be_visible()
        tab_to("Do it")
        expect(mira.dock).to_contain_text("Waiting for the GM")
        gm.answer("2")
        expect(focused).to_have_accessible_name("How many fingers do you show?")
        keys.press("Tab")
        keys.press("ArrowRight")
        tab_to("Seal it")
        expect(mira.page.locator("#spoken[aria-live]")).to_contain_text("Mira succeeds, with 2 against a DS of 2.")
        expect(focused).to_have_text("What do you do?")


TRAP = "<img src=/trap onerror=window.ran=1><script>window.ran=1</script> [a](javascript:window.ran=1) ![b](/trap)"
HOSTILE = f"""
campaign: {{name: &trap "{TRAP}", text: *trap, gm_notes: *trap, packs: [energy]}}
characters:
  constructor: {{name: *trap, class: odd, relics: [idol]}}
classes:
  odd: {{name: *trap, text: *trap}}
kinds:
  relics: {{fields: {{lore: text}}}}
relics:
  idol: {{name: *trap, text: *trap, lore: *trap}}
stats:
  relics: {{name: *trap, type: pile of relic}}
actions:
  shout:
    name: "Shout {TRAP}"
    text: *trap
    params:
      relic: {{type: relic, prompt: *trap}}
      words: {{type: text, prompt: *trap}}
    effect: say("{{actor}} says {{words}}")
"""


def test_hostile_names_and_texts_stay_text(open_pages, tmp_path):
    with Served(write(tmp_path, {"game.yaml": HOSTILE})) as served:
        gm, player = open_pages(served, "gm", "constructor")

        def assert_inert(screen, where):
            expect(where).to_contain_text("<script>window.ran=1</script>")
            assert screen.page.locator("body script, [onerror], img[src*=trap], a[href^=javascript]").count() == 0

        player.press(f"Shout {TRAP}")
        player.dialog.get_by_role("textbox").fill(f'"{TRAP}')
        assert_inert(player, player.dialog)
        player.confirm()
        expect(gm.story).to_contain_text(f'says "{TRAP}')
        player.press("Sheet")
        player.press(TRAP)
        assert_inert(player, player.dialog)
        for button in ("Why?", "Invite"):
            gm.press(button)
            assert_inert(gm, gm.dialog)
            gm.press("Close")
        for screen in (gm, player):
            assert_inert(screen, screen.page.locator("h1"))
            assert screen.page.evaluate("window.ran") is None
            assert not any(address.endswith("/trap") for address in screen.addresses)
        assert_sound(served, gm, player)
        # Were a script of ours to slip, the policy would still make no HTML of a string.
        with pytest.raises(playwright.Error, match="TrustedHTML"):
            gm.page.evaluate("text => { document.body.innerHTML = text }", TRAP)


def test_show_reveals_an_entry_and_undo_hides_it_again(open_pages):
    with Served("rickety_bridge") as served:
        gm, pip = open_pages(served, "gm", "pip")
        goblin = pip.page.locator("#cast").get_by_text("Goblin")
        expect(goblin).to_have_count(0)
        gm.press("Show Goblin")
        expect(goblin).to_have_count(1)
        gm.press("Undo")
        expect(goblin).to_have_count(0)
