"""Short journeys on a folder that cross several panels."""

PACK = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  hail: {name: Hail, cost: 2, text: It hails.}
"""
TEXT = "import('./studio/project.js').then(({project}) => project.files.get('pack.yaml'))"


def test_a_step_and_its_new_target_are_one_undo(studio, expect):
    page = studio({"pack.yaml": PACK})
    page.locator("#outline").get_by_role("button", name="Hail").click()
    page.get_by_role("button", name="Add a step").first.click()
    page.get_by_role("dialog").get_by_label("Search").fill("deal damage")
    page.keyboard.press("Enter")
    for _ in range(300):
        if "damage(" in page.evaluate(TEXT):
            break
        page.wait_for_timeout(100)
    assert "damage(" in page.evaluate(TEXT)
    page.locator("#undo").click()
    expect(page.locator("#undo")).to_be_disabled()
    assert page.evaluate(TEXT) == PACK


def test_a_spreadsheet_is_imported_and_sharing_warns_of_a_pack_outside_the_folder(studio, expect):
    needing = PACK.replace('energy: ">=1"', 'energy: ">=1", snow: {path: ../snow}')
    page = studio({"pack.yaml": needing, "../snow/pack.yaml": "pack: {id: snow, name: Snow, version: 1.0.0}"})
    page.get_by_role("button", name="Import", exact=True).click()
    sheet = {"name": "spells.csv", "mimeType": "text/csv", "buffer": b"Name,Cost,Text\nRime,3,Cold.\n"}
    page.locator("input[type=file]").set_input_files(sheet)
    page.get_by_role("button", name="Add 1 spell").click()
    expect(page.locator("#outline").get_by_role("button", name="Rime")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("outside its folder: snow")
