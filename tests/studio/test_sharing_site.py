"""One journey through the built site, since each start of Pyodide takes seconds."""

import zipfile

from rulewright.checking.checker import check
from support import write

FILES = """async () => Object.fromEntries((await import("./studio/project.js")).project.files)"""
NAMES = """async () => (await (await import("./studio/project.js")).project.list()).map((each) => each.name).sort()"""
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "Rime.csv"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_pack_is_started_shared_opened_and_deleted(browser, site_url, expect, tmp_path):
    with browser.new_context(service_workers="block") as context:
        context.set_default_timeout(120_000)
        errors = []
        context.on("weberror", lambda each: errors.append(each.error))
        page = context.new_page()
        page.goto(f"{site_url}#pack=1.eJy1Vn9")
        expect(page.get_by_role("alert").filter(has_text="cut off")).to_be_visible()
        page.get_by_label("Name it").fill("Frost")
        page.get_by_role("button", name="Add to Energy").click()
        page.get_by_role("button", name="Share", exact=True).click()
        link, files = page.get_by_label("Link", exact=True).input_value(), page.evaluate(FILES)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download zip").click()
        zipfile.ZipFile(download.value.path()).extractall(tmp_path)
        assert list(check([tmp_path / "frost", tmp_path / "frost/campaign.yaml"])) == []
        page.keyboard.press("Escape")

        page.goto(link)
        expect(page.get_by_text("This is your own copy")).to_be_visible()
        assert (page.url, page.evaluate(FILES), page.evaluate(NAMES)) == (site_url, files, ["Frost", "Frost"])

        page.evaluate(DROP, "Name,Cost,Text\nRime,3,Cold.\n")
        page.get_by_label("Put the rows in").select_option("energy")
        page.get_by_role("button", name="Add 1 spell").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Rime")

        header = "pack: {id: ID, name: ID, version: 1.0.0}"
        write(tmp_path / "two", {f"{id}/pack.yaml": header.replace("ID", id) for id in ("fog", "hail")} | {"go.sh": ""})
        page.get_by_role("button", name="Packs").click()
        expect(page.get_by_role("button", name="Delete Frost (copy from a link)")).to_have_count(1)
        page.locator("input[webkitdirectory]").set_input_files(tmp_path / "two")
        page.get_by_role("dialog", name="Which pack?").get_by_role("button", name="hail").click()
        expect(page.get_by_role("dialog", name="Opened")).to_contain_text("two/go.sh")

        # The list and the raw download need no engine, and the reload has only begun to start one.
        page.reload()
        page.get_by_role("button", name="Share", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Only the pack's own files").click()
        assert zipfile.ZipFile(download.value.path()).namelist() == ["hail/pack.yaml"]
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Packs").click()
        page.get_by_role("button", name="Delete Rime").click()
        page.get_by_role("button", name="Delete it").click()
        expect(page.get_by_role("button", name="Delete Rime")).to_have_count(0)
        assert page.evaluate(NAMES) == ["Frost", "Frost", "hail"]
    assert errors == []
