"""The studio's frame in a real Chromium: files, undo, and that nothing is lost."""

from zipfile import ZipFile

import pytest

from support import CONTENT
from support.studio import accessibility_faults

PACK = "pack: {id: frost, name: Frost Magic, version: 1.0.0}\n"
FILES = {"pack.yaml": PACK, "notes.md": "first\n"}


def run(page, script):
    """Runs a script that can use `project`."""
    return page.evaluate(f"async () => {{ const {{project}} = await import('./studio/project.js'); {script} }}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_files_are_added_renamed_and_deleted_with_undo_in_a_frame_that_passes_axe(studio, expect):
    page = studio(FILES, tab="trial")
    expect(page.locator("#pack-name")).to_have_text("Frost Magic")
    page.locator("#file-list summary").click()
    assert accessibility_faults(page) == []
    page.emulate_media(color_scheme="dark")
    assert accessibility_faults(page) == []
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
    assert accessibility_faults(page) == []
    page.get_by_label("File name").fill("spells")
    page.keyboard.press("Enter")
    expect(page.locator("#file-list [aria-current]")).to_have_text("spells.yaml")


def test_a_built_in_pack_offers_no_edits(studio, expect):
    page = studio(CONTENT / "d10")
    expect(page.locator("#save-notice")).to_contain_text("built in, so it cannot be changed")
    expect(page.locator("#editors")).to_have_attribute("disabled", "")
    expect(page.locator("#form").get_by_label("Name", exact=True)).to_be_disabled()
    expect(page.locator("#outline .outline-owner")).to_be_visible()
    for name in ("Add", "Import"):
        expect(page.locator("#outline, #top").get_by_role("button", name=name, exact=True)).to_have_count(0)
    expect(page.locator("#file-list button")).to_have_text(run(page, "return [...project.files.keys()].sort()"))
    run(page, "project.write('notes.md', 'mine')")
    assert text_in(page, "notes.md") is None


def text_in(page, path):
    return run(page, f"return project.files.get('{path}')")


def type_and_reload(page, text):
    """Reloads before the store has been written."""
    # A reload at once could end the page before the script has answered.
    reload = "setTimeout(() => location.reload())"
    with page.expect_navigation():
        run(page, f"project.write('notes.md', '{text}'); project.setDraft('name', 'Hai'); {reload}")
    page.wait_for_selector("#studio")
    assert run(page, "return [project.files.get('notes.md'), project.draft('name')]") == [text, "Hai"]


def test_typing_survives_a_reload_and_a_stopped_server(studio, expect):
    page = studio(FILES)
    type_and_reload(page, "second")
    expect(page.locator("#save-status")).to_have_text("Saved")
    assert (page.folder / "notes.md").read_text() == "second"

    page.route("**/ask", lambda route: route.abort())
    run(page, "project.write('notes.md', 'third')")
    expect(page.locator("#save-status")).to_have_text("Not saved")
    expect(page.get_by_role("button", name="Download your work")).to_be_visible()
    later = page.context.new_page()
    page.close()
    later.goto(page.link)
    expect(later.locator("#save-status")).to_have_text("Saved")
    assert (page.folder / "notes.md").read_text() == "third"


def test_an_outside_edit_and_ours_never_overwrite_each_other_in_silence(studio, expect):
    page = studio(FILES)
    notes = page.folder / "notes.md"
    run(page, "project.write('notes.md', 'saved here'); await project.copy.save()")
    notes.write_text("from an old buffer")
    expect(page.locator("#outside-notice")).to_contain_text("notes.md was changed in another editor")
    expect(page.locator("#undo")).to_be_disabled()
    press(page, "Compare")
    press(page, "Keep mine")
    expect(page.locator("#save-status")).to_have_text("Saved")
    assert notes.read_text() == "saved here"

    page.route("**/ask", lambda route: route.abort())
    run(page, "project.write('notes.md', '<b>mine</b>')")
    notes.write_text("theirs")
    page.unroute("**/ask")
    page.on("dialog", lambda question: question.accept())
    for _ in range(2):
        expect(page.locator(".versions mark")).to_have_text(["<b>mine</b>", "theirs"])
        assert notes.read_text() == "theirs"
        page.reload()
    press(page, "Keep both")
    expect(page.locator("#save-status")).to_have_text("Saved")
    assert (notes.read_text(), (page.folder / "notes-my-version.txt").read_text()) == ("theirs", "<b>mine</b>")


def test_an_edit_is_made_on_the_latest_text_and_a_run_of_them_is_one_step(studio, expect):
    page = studio(FILES)
    (page.folder / "pack.yaml").write_text(f"# From outside\n{PACK}")
    request = "{do: 'entries.set', selection: project.selection, field: ['name'], coalesce: 'name', value}"
    run(page, f"await Promise.all(['Ic', 'Ice'].map((value) => project.edit({request})))")
    assert text_in(page, "pack.yaml") == f"# From outside\n{PACK}".replace("Frost Magic", "Ice")
    run(page, "await project.undo()")
    assert text_in(page, "pack.yaml") == f"# From outside\n{PACK}"

    # The outline of one project is not shown for the next.
    expect(page.locator("#outline")).to_contain_text("Frost Magic")
    shown = "project.dispatchEvent(new Event('open')); return document.querySelector('#outline').textContent"
    assert "Frost Magic" not in run(page, shown)
    expect(page.locator("#outline")).to_contain_text("Frost Magic")


@pytest.fixture
def in_browser(studio):
    """A page that keeps its projects in the browser. It has no engine, since storing them needs none."""
    engine = """export const onFolder = false, connect = async () => ({}), mirror = () => {};
        export const ask = async () => ({error: "No engine."}), job = () => ({result: ask(), stop() {}});"""
    routes = {"**/engine.js": lambda route: route.fulfill(body=engine, content_type="text/javascript")}
    return studio(FILES, routes=routes)


CREATE = "await project.create('{}', {{'pack.yaml': '', 'notes.md': 'first'}})"


def test_the_browser_keeps_several_projects_and_two_tabs_in_step(in_browser, expect):
    page = in_browser
    run(page, f"{CREATE.format('One')}; {CREATE.format('Two')}")
    type_and_reload(page, "second")
    assert run(page, "return (await project.list()).map((each) => each.name)") == ["Two", "One"]
    expect(page.locator("#save-status")).to_have_text("Saved in this browser")

    other = page.context.new_page()
    other.add_init_script("window.BroadcastChannel.prototype.postMessage = () => {}")
    other.goto(page.link)
    expect(other.locator("#pack-name")).to_have_text("Two")
    run(other, "project.write('notes.md', 'theirs'); await project.copy.save()")
    run(page, "project.write('notes.md', 'mine')")
    expect(page.locator(".versions mark")).to_have_text(["mine", "theirs"])
    press(page, "Keep mine")
    expect(other.locator("#outside-notice")).to_contain_text("notes.md was changed in another tab")
    assert text_in(other, "notes.md") == "mine"
    left = run(page, "await project.remove(project.id); return (await project.list()).map((each) => each.name)")
    assert left == ["One"]


def test_work_goes_on_in_memory_when_storage_is_blocked(in_browser, expect):
    page = in_browser
    page.add_init_script("""for (const name of ["indexedDB", "localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {get() { throw new DOMException("Blocked", "SecurityError"); }})""")
    page.reload()
    run(page, f"{CREATE.format('One')}; project.write('notes.md', 'second'); project.setDraft('name', 'Hai')")
    expect(page.locator("#save-notice")).to_contain_text("storage is full or blocked")
    assert run(page, "return [project.files.get('notes.md'), project.draft('name')]") == ["second", "Hai"]
    with page.expect_download() as download:
        press(page, "Download your work")
    with ZipFile(download.value.path()) as archive:
        assert [archive.read(name) for name in archive.namelist() if name.endswith("notes.md")] == [b"second"]
    run(page, f"{CREATE.format('Two')}; await project.open((await project.list())[0].id)")
    assert run(page, "return [project.name, project.files.get('notes.md')]") == ["One", "second"]


def test_a_full_quota_is_told_and_the_work_is_saved_once_there_is_room(in_browser, expect):
    page = in_browser
    run(page, CREATE.format("One"))
    # A full IndexedDB aborts the transaction, and a full localStorage throws.
    page.evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        window.makeRoom = () => { IDBObjectStore.prototype.put = put; };
        IDBObjectStore.prototype.put = function (record) { put.call(this, record); this.transaction.abort(); };
        Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError"); };
    }""")
    run(page, "project.write('notes.md', 'second')")
    expect(page.locator("#save-notice")).to_contain_text("storage is full or blocked")
    assert run(page, "return project.atRisk")
    run(page, "makeRoom(); await project.copy.save()")
    expect(page.locator("#save-status")).to_have_text("Saved in this browser")
    page.reload()
    expect(page.locator("#pack-name")).to_have_text("One")
    assert text_in(page, "notes.md") == "second"


def test_the_frame_works_by_keyboard_on_a_tablet_and_outlives_a_failed_panel(studio, expect):
    page = studio(FILES, tab="trial", routes={"**/odds.js": lambda route: route.abort()})
    for key in ("Tab", "Tab", "Enter", "Tab", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("tab", name="Odds", selected=True)).to_be_focused()
    expect(page.get_by_role("tabpanel")).to_contain_text("did not load")
    for width, height in ((768, 1024), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        boxes = [each.bounding_box() for each in page.locator("#top button:visible, #tool-tabs button").all()]
        assert all(min(box["width"], box["height"]) >= 44 and box["x"] + box["width"] <= width for box in boxes)
