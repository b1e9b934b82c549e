"""The effect builder in a browser."""

import yaml

from rulewright.packs.setups import load_rules
from support.studio import accessibility_faults

PACK = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  hail: {name: Hail, cost: 2, text: It hails.}
conditions:
  chilled: {text: Cold to the bone.}
"""
TABLET = {"width": 768, "height": 1024}


def builder_for_hail(page):
    page.evaluate("""async () => {
        const { project } = await import("./studio/project.js");
        project.select({ scope: "", section: "spells", id: "hail" });
    }""")
    return page.locator(".effect-builder").and_(page.get_by_label("effect"))


def pick(page, words):
    """Searches the open picker and takes its first offer, by keyboard."""
    page.get_by_role("dialog").get_by_label("Search").fill(words)
    page.keyboard.press("Enter")
    page.get_by_role("dialog").wait_for(state="detached")


def test_a_spell_is_built_with_no_code(studio, expect):
    page = studio({"pack.yaml": PACK}, viewport=TABLET)
    builder, dialog = builder_for_hail(page), page.get_by_role("dialog")

    def press(name):
        builder.get_by_role("button", name=name, exact=True).last.click()

    def add_step():
        # Not by its name, in which an older Playwright counts the "+" that the style sheet adds.
        builder.get_by_text("Add a step", exact=True).last.click()

    add_step()
    pick(page, "deal damage")
    press("1")
    dialog.get_by_role("button", name="1d4", exact=True).click()
    add_step()
    pick(page, "if 1d6")
    press("Add a step under: if 1d6 is at least 4")
    pick(page, "give condition")
    press("New Scene")
    pick(page, "rounds")
    add_step()
    pick(page, "say")
    press("“Something happens.”")
    dialog.get_by_label("The words", exact=True).fill("Hail pelts ")
    dialog.get_by_role("button", name="Put it in").click()
    dialog.get_by_role("button", name="Use this").click()
    press("Move up: say “Hail pelts target”")
    expect(builder.locator(".step .step")).to_have_count(2)
    expect(builder.get_by_role("button", name="Move up: say")).to_be_focused()

    script = (
        "damage(target, 1d4)\nif 1d6 >= 4 then\n"
        '  give(target, chilled, until=rounds(2))\n  say("Hail pelts {target}")\nend'
    )
    for _ in range(300):
        hail = yaml.safe_load((page.folder / "pack.yaml").read_text())["spells"]["hail"]
        if hail.get("effect", "").strip() == script:
            break
        page.wait_for_timeout(100)
    assert hail["effect"].strip() == script
    assert list(load_rules(page.folder).entries("spells")["hail"].params) == ["target"]


def test_a_script_that_does_not_parse_is_shown_as_text_until_it_is_mended_and_its_steps_pass_axe(studio, expect):
    page = studio({"pack.yaml": PACK.replace("text: It hails.", "effect: 'heal(caster,, 1)'")})
    builder = builder_for_hail(page)
    expect(builder.get_by_role("alert")).to_contain_text("On line 1")
    builder.get_by_role("textbox").fill("heal(caster, 2)")
    builder.get_by_role("button", name="Steps").click()
    expect(builder.locator(".step-words")).to_have_text("heal caster by 2")

    builder.get_by_role("button", name="Script").click()
    builder.get_by_role("textbox").fill('if extra > 0 then say("Hail!") end')
    builder.get_by_role("button", name="Steps").click()
    builder.get_by_role("button", name="“Hail!”", exact=True).wait_for()
    assert accessibility_faults(page) == []
    builder.get_by_role("button", name="“Hail!”", exact=True).click()
    page.get_by_role("dialog").get_by_label("Search").wait_for()
    assert accessibility_faults(page) == []
