"""The studio's frame in a real Chromium: files, undo, and that nothing is lost."""

PACK = "pack: {id: frost, name: Frost Magic, version: 1.0.0, requires: {energy: '>=1'}}\n"
FILES = {"pack.yaml": PACK, "notes.md": "first\n"}


def run(page, script):
    """Runs a script that can use `project`."""
    return page.evaluate(f"async () => {{ const {{project}} = await import('./studio/project.js'); {script} }}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_files_are_added_renamed_and_deleted_with_undo(studio, expect):
    page = studio(FILES)
    expect(page.locator("#pack-name")).to_have_text("Frost Magic")
    page.locator("#file-list summary").click()
    press(page, "notes.md")
    press(page, "Rename file")
    for name, said in (("../out.md", "not a file of this pack"), ("PACK.yaml", "already"), ("run.py", "not a kind")):
        page.get_by_label("File name").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text(said)
    page.get_by_label("File name").fill("lore/ice.md")
    page.keyboard.press("Enter")
    expect(page.locator("#undo")).to_have_text("Undo: Rename notes.md")
    press(page, "Delete file")
    page.keyboard.press("Control+z")
    expect(page.locator("#redo")).to_have_text("Redo: Delete lore/ice.md")
    expect(page.locator("#save-status")).to_have_text("Saved")
    assert (page.folder / "lore/ice.md").read_text() == "first\n"
    assert not (page.folder / "notes.md").exists()
    page.reload()
    expect(page.locator("#file-list [aria-current]")).to_have_text("lore/ice.md")
    press(page, "New file")
    page.get_by_label("File name").fill("spells")
    page.keyboard.press("Enter")
    expect(page.locator("#file-list [aria-current]")).to_have_text("spells.yaml")
