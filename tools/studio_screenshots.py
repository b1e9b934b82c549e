"""Plays the journey of docs/tutorial.md in the built studio, and takes its pictures for docs/images.

It builds the site first. It needs npm, the `test` and `charts` extras, and Chromium.
"""

import argparse
import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support.site import built_once, serving  # noqa: E402

TIMEOUT_MS = 120_000


def press(place, name):
    place.get_by_role("button", name=name, exact=True).last.click()


def pick(page, words):
    """Searches the open list of steps or values, and takes the first."""
    page.get_by_role("dialog").get_by_label("Search").fill(words)
    page.keyboard.press("Enter")
    page.get_by_role("dialog").wait_for(state="detached")


def start(page):
    page.get_by_label("Name it").fill("Frost Magic")
    page.wait_for_selector("html[data-ready]", state="attached")
    page.get_by_role("button", name="Add to Energy").wait_for()
    yield "start"
    page.get_by_role("button", name="Add to Energy").click()


def add(page, kind, name):
    press(page.locator("#outline"), "Add")
    page.get_by_role("dialog").locator(f"[value={kind}]").check()
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill(name)
    press(page.get_by_role("dialog"), "Add")
    page.locator("#form").get_by_role("heading", name=name).wait_for()


def build_spell(page):
    form = page.locator("#form")
    add(page, "conditions", "Chilled")
    form.get_by_label("Description").fill("Cold to the bone.")
    add(page, "spells", "Ice Lance")
    form.get_by_label("Cost", exact=True).fill("4")
    form.get_by_label("Description").fill("A spear of ice.")
    effect = form.get_by_role("group", name="Effect", exact=True).last
    press(effect, "Add a step")
    pick(page, "deal damage")
    press(effect, "1")
    press(page.get_by_role("dialog"), "1d4")
    press(effect, "Add a step")
    pick(page, "if 1d6")
    press(effect, "Add a step under: if 1d6 is at least 4")
    pick(page, "give condition")
    effect.get_by_role("button", name="Chilled", exact=True).wait_for()
    effect.evaluate("node => node.closest('.top-field').scrollIntoView()")
    expect(page.locator(".form-problem")).to_have_count(0)
    yield "steps"


def mend_mistake(page):
    effect = page.locator("#form").get_by_role("group", name="Effect", exact=True).last
    press(effect, "Script")
    effect.get_by_role("textbox").press("Control+Home")
    for key in ["ArrowRight"] * len("damage(targ") + ["Delete"]:
        page.keyboard.press(key)
    fix = page.locator("#problems").get_by_role("button", name="Change to target")
    fix.wait_for()
    effect.evaluate("node => node.closest('.top-field').scrollIntoView()")
    yield "mistake"
    fix.click()
    expect(effect.get_by_role("textbox")).to_contain_text("damage(target")
    press(effect, "Steps")


def try_and_keep(page):
    press(page, "Try this")
    page.get_by_role("button", name="Tester: Cast · Ice Lance · Stranger").click()
    expect(page.frame_locator("iframe.trial-table").locator("#log")).to_contain_text("Tester casts Ice Lance")
    page.locator("#form .effect-builder .step").first.evaluate("node => node.closest('.top-field').scrollIntoView()")
    yield "try"
    press(page, "Keep as a test")
    page.get_by_label("Name of the test").fill("Ice Lance hurts")
    press(page, "Keep")
    page.get_by_role("tab", name="Tests").click()
    expect(page.locator("#tests-panel")).to_contain_text("passed, 0 failed.")


def count_odds(page):
    page.get_by_role("tab", name="Odds").click()
    page.locator("#odds-panel .chart").first.wait_for()
    page.locator("#odds-panel .job-running").wait_for(state="hidden")
    yield "odds"


def change_built_in(page):
    page.get_by_role("tab", name="Card and book").click()
    page.get_by_label("Search the entries").fill("Fireball")
    page.locator("#outline").get_by_role("button", name="Fireball").first.click()
    page.locator("#form").get_by_role("heading", name="Fireball").wait_for()
    page.get_by_label("Search the entries").fill("")
    page.locator("#form").get_by_label("Cost", exact=True).fill("6")
    page.get_by_role("button", name="Put back Cost").wait_for()
    expect(page.frame_locator("#preview-panel iframe").first.locator("body")).to_contain_text("Fireball")
    yield "card"


def share(page):
    press(page, "Share")
    page.get_by_role("button", name="Copy link").wait_for()
    with page.expect_download():
        press(page, "Download zip")


def journey(page):
    """Yields the name of each picture when the page shows it."""
    for part in (start, build_spell, mend_mistake, try_and_keep, count_odds, change_built_in):
        yield from part(page)
    share(page)


def keep(page, path):
    page.mouse.move(0, 0)
    expect(page.locator("#toast")).to_be_empty()
    page.wait_for_timeout(1500)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "docs/images")
    parser.add_argument("--size", type=int, nargs=2, default=[1280, 800], metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    expect.set_options(timeout=TIMEOUT_MS)
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(built_once(Path(scratch) / "site")) as url,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(viewport=dict(zip(("width", "height"), options.size, strict=True)))
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(url)
        for name in journey(page):
            keep(page, options.out / f"studio-{name}.png")
