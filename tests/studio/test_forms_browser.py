"""Journeys through the outline and the forms."""

import time

import yaml

from support.studio import accessibility_faults

HEADER = 'pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}\n'
HAIL = "spells:\n  hail:\n    name: Hail\n    cost: 2  # cheap\n    deals: 1d4\n"


def wait_for_file(page, name, holds):
    """Waits until a file's YAML passes a test."""
    deadline, text = time.monotonic() + 30, ""
    while time.monotonic() < deadline:
        text = (page.folder / name).read_text(encoding="utf-8")
        if holds(yaml.safe_load(text)):
            return
        page.wait_for_timeout(50)
    raise AssertionError(text)


def open_entry(page, name):
    page.get_by_label("Search the entries").fill(name)
    page.locator("#outline").get_by_role("button", name=name).first.click()
    page.locator("#form").get_by_role("heading", name=name).wait_for()
    return page.locator("#form")


def test_a_spell_is_added_filled_in_and_deleted(studio, expect):
    page = studio({"pack.yaml": HEADER, "spells.yaml": HAIL})
    form, dialog = page.locator("#form"), page.get_by_role("dialog")
    page.locator("#outline").get_by_role("button", name="Add").click()
    dialog.get_by_label("Name", exact=True).fill("Ice Lance")
    page.keyboard.press("Enter")
    expect(form.locator(".form-problem")).to_contain_text("needs effect, text, deals")
    expect(page.locator("#outline").get_by_role("button", name="Ice Lance")).to_contain_text("mistake")

    form.get_by_label("Deals: number of dice").fill("2")
    form.get_by_label("Deals: plus").fill("1")
    form.get_by_label("Add to Tags").fill("Deep Cold")
    page.keyboard.press("Enter")
    form.get_by_role("button", name="Add to Choices to make").click()
    form.get_by_label("Add a setting to Choices to make: target").select_option(label="Prompt")
    page.keyboard.type("At whom?")
    form.get_by_label("Cost", exact=True).fill("-1")
    expect(form.locator("[data-path='[\"cost\"]'] .form-problem")).to_contain_text("spells.yaml, line 9, column 11")
    form.get_by_label("Cost", exact=True).fill("3")
    lance = {"name": "Ice Lance", "cost": 3, "deals": "2d6+1", "tags": ["deep_cold"]}
    lance["params"] = {"target": {"type": "character", "prompt": "At whom?"}}
    wait_for_file(page, "spells.yaml", lambda file: file["spells"].get("ice_lance") == lance)

    form.get_by_role("button", name="Delete", exact=True).click()
    dialog.get_by_role("button", name="Delete").click()
    wait_for_file(page, "spells.yaml", lambda file: list(file["spells"]) == ["hail"])


def test_typing_keeps_its_caret_and_survives_a_broken_file_and_a_reload(studio, expect):
    page = studio({"pack.yaml": HEADER, "spells.yaml": HAIL})
    form = open_entry(page, "Hail")
    text = form.get_by_label("Description")
    text.fill("Ice falls.")
    text.press("Home")
    wait_for_file(page, "spells.yaml", lambda file: file["spells"]["hail"].get("text") == "Ice falls.")
    path = page.folder / "spells.yaml"
    path.write_text(whole := path.read_text().replace("cost: 2", "cost: 4"))
    expect(form.get_by_label("Cost", exact=True)).to_have_value("4")
    path.write_text(whole + "  oops: [\n")
    expect(form.locator(".stale")).to_be_visible()
    page.keyboard.type("Hard ")
    expect(form.get_by_role("alert")).to_contain_text("This is kept")

    page.reload()
    expect(text).to_have_value("Hard Ice falls.")
    path.write_text(whole)
    wait_for_file(page, "spells.yaml", lambda file: file["spells"]["hail"]["text"] == "Hard Ice falls.")
    page.get_by_role("button", name="Undo: Change Hail").click()
    expect(text).to_have_value("Ice falls.")
    assert "# cheap" in path.read_text()


def test_a_built_in_entry_is_patched_and_put_back(studio, expect):
    page = studio({"pack.yaml": HEADER}, viewport={"width": 768, "height": 1024})
    form = open_entry(page, "Fireball")
    expect(form).to_contain_text("writes a patch")
    form.get_by_label("Cost", exact=True).fill("9")
    wait_for_file(page, "pack.yaml", lambda file: file.get("patch") == {"spells": {"fireball": {"cost": 9}}})
    expect(page.locator("#outline")).to_contain_text("Changed built-in entries")
    assert page.locator("#editors").evaluate("node => node.scrollWidth <= node.clientWidth")
    form.get_by_role("button", name="Put back Cost").click()
    wait_for_file(page, "pack.yaml", lambda file: "patch" not in file)


def test_a_modifier_is_added_by_keyboard_and_a_full_form_and_the_add_dialog_pass_axe(studio):
    page = studio({"pack.yaml": HEADER + "conditions:\n  chilled: {text: Cold.}\n"})
    open_entry(page, "Chilled").get_by_label("Add to Modifiers").press_sequentially("max energy")
    page.keyboard.press("Enter")
    added = {"max_energy": {"add": 1}}
    wait_for_file(page, "pack.yaml", lambda file: file["conditions"]["chilled"].get("modifiers") == added)

    open_entry(page, "Whisper").locator(".more > summary").click()
    assert accessibility_faults(page) == []
    page.locator("#outline").get_by_role("button", name="Add").click()
    page.get_by_role("dialog").wait_for()
    assert accessibility_faults(page) == []


def test_a_picker_takes_the_one_match_and_keeps_what_is_unclear_as_a_draft(studio, expect):
    page = studio({"pack.yaml": HEADER.replace("energy", "unisystem") + "weapons:\n  pike: {skill: guns, die: 6}\n"})
    open_entry(page, "Pike")
    skill, form = page.locator("#form").get_by_label("Skill", exact=True), page.locator("#form")
    for typed, said in (("d", "Which one?"), ("zzz", "Nothing has that name.")):
        skill.fill(typed)
        skill.press("Enter")
        expect(form).to_contain_text(said)
    assert "skill: guns" in (page.folder / "pack.yaml").read_text()
    skill.fill("Hand")
    skill.press("Enter")
    expect(skill).to_have_value("Hand Weapon")
    wait_for_file(page, "pack.yaml", lambda pack: pack["weapons"]["pike"]["skill"] == "hand_weapon")
