import zipfile

from rulewright.authoring.starters import WORKFLOW
from rulewright.checking.checker import check
from support import write

PACK = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  hail:
    name: Hail
    cost: 2
    text: Grêle.
    params: {target: character}
    effect: target.energy -= roll(1d4)
"""
SELECT = (
    """async () => (await import("./studio/project.js")).project.select({scope: "", section: "spells", id: "hail"})"""
)


def test_odds_need_no_typing_and_say_when_they_are_out_of_date(studio, expect):
    page = studio({"pack.yaml": PACK}, job_processes=True)
    page.evaluate(SELECT)
    page.get_by_role("tab", name="Odds").click()
    panel = page.get_by_role("tabpanel", name="Odds")
    expect(panel.get_by_role("cell", name="25.0%")).to_have_count(4)
    assert panel.get_by_role("row", name="6 25.0%").locator(".chart-bar").evaluate("bar => bar.style.width") == "25%"
    write(page.folder, {"pack.yaml": PACK.replace("1d4", "1d2")})
    expect(panel).to_contain_text("Out of date")
    page.get_by_role("tab", name="Balance").click()
    page.get_by_role("button", name="Weigh this entry").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("tabpanel", name="Balance")).to_contain_text("Stopped")


def test_the_report_on_the_modes(studio, expect):
    ruleset = """\
pack: {id: tiny, name: Tiny, version: 1.0.0, default_mode: d10, usual_check: {line: leap, vary: "gap=1,2", cost: grit}}
stats: {grit: {default: 5}}
actions:
  leap:
    params: {gap: number}
    effect: |
      result.total = roll(1d4)
      result.success = result.total > gap
      actor.grit -= gap
"""
    page = studio({"pack.yaml": ruleset})
    page.get_by_role("tab", name="Odds").click()
    page.get_by_role("button", name="Help me choose a mode").click()
    for table, row in (("Chance of success, by gap", "Story 75% 50%"), ("Grit lost, on average", "Story 1.0 2.0")):
        expect(page.get_by_role("table", name=table).get_by_role("row", name=row)).to_be_visible(timeout=30_000)


def test_the_card_and_the_book_follow_edits_and_the_book_keeps_its_place(studio, expect):
    page = studio({"pack.yaml": PACK})
    page.evaluate(SELECT)
    page.get_by_role("tab", name="Card and book").click()
    frame = page.frame_locator(".preview-frame")
    expect(frame.locator(".card")).to_contain_text("Grêle.")
    expect(frame.locator(".card")).to_have_css("display", "flex")
    page.get_by_label("Show", exact=True).select_option("book")
    frame.get_by_role("link", name="Credits").click()
    expect(frame.locator("#credits")).to_be_in_viewport()
    write(page.folder, {"pack.yaml": PACK.replace("Grêle", "Sleet")})
    expect(frame.locator("body")).to_contain_text("Sleet.")
    expect(frame.locator("#credits")).to_be_in_viewport()


def test_a_sheet_is_imported_and_the_zip_passes_check(studio, expect, tmp_path):
    page = studio({"pack.yaml": PACK})
    page.evaluate("""async () => (await import("./studio/start.js")).showStart()""")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="A spreadsheet").click()
    chooser.value.set_files(write(tmp_path, {"flèches.csv": "Name,Cost,Text\nRime,3,Cold.\nSnow,lots,Soft.\n"}))
    expect(page.get_by_role("list", name="Messages")).to_contain_text("row 3, column B")
    page.get_by_role("button", name="Add 1 spell, and leave out 1 bad row").click()
    page.get_by_role("button", name="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download zip").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "unpacked")
    folder = tmp_path / "unpacked/frost"
    assert (folder / "pack.yaml").read_text("utf-8") == PACK
    assert "Rime" in (folder / "fleches.yaml").read_text("utf-8")
    assert (folder / WORKFLOW).is_file()
    assert list(check([folder])) == []


def test_a_link_gives_the_pack_back_and_a_bad_one_says_why(studio):
    page = studio({"pack.yaml": PACK})
    page.get_by_role("button", name="Share").click()
    page.get_by_label("Address of a published studio").fill("https://studio.example/rules/")
    address, mark, fragment = page.get_by_label("Link", exact=True).input_value().partition("#")
    assert address == "https://studio.example/rules/"
    read = """async (fragment) => (await import("./studio/links.js")).packIn(fragment)"""
    fragment = mark + fragment
    for same in (fragment, f"{fragment}).", f"{fragment[:40]}%0A{fragment[40:]}"):
        assert page.evaluate(read, same) == {"name": "Frost", "files": {"pack.yaml": PACK}}
    for length in (6, 8, 60, len(fragment) - 3):
        assert "cut off" in page.evaluate(read, fragment[:length])["error"]
    assert "newer studio" in page.evaluate(read, fragment.replace("=1.", "=2."))["error"]
    too_much = """async () => {
        const links = await import("./studio/links.js");
        return links.packIn(await links.fragmentOf({name: "", files: {"pack.yaml": " ".repeat(links.MAX_INFLATED)}}));
    }"""
    assert "far more" in page.evaluate(too_much)["error"]
