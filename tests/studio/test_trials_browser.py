"""The Try and Tests tabs, in a browser."""

from support.studio import accessibility_faults

PACK = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}

spells:
  hail:
    name: Hail
    cost: 4
    params: {target: character}
    effect: damage(target, 3)
"""


def in_project(page, call):
    page.evaluate(f"import('./studio/project.js').then(({{project}}) => {call})")


def try_hail(page):
    in_project(page, "project.select({scope: '', section: 'spells', id: 'hail'})")
    page.get_by_role("button", name="Try this").click()
    page.get_by_role("button", name="Tester: Cast · Hail · Stranger").click()
    return page.frame_locator("iframe.trial-table")


def change(page, old, new):
    in_project(page, f"project.write('pack.yaml', project.files.get('pack.yaml').replace({old!r}, {new!r}))")


def test_a_spell_is_tried_kept_and_then_broken(studio, expect):
    page = studio({"pack.yaml": PACK})
    stranger = try_hail(page).locator("#vitals .row", has_text="Stranger")
    expect(stranger).to_contain_text("7 / 10")
    page.reload()
    expect(stranger).to_contain_text("7 / 10")

    page.get_by_role("button", name="Keep as a test").click()
    page.get_by_label("Tester's Energy is 6").uncheck()
    page.get_by_label("Name of the test").fill("Hail hurts")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Kept")
    change(page, "target, 3", "target, 5")
    expect(stranger).to_contain_text("5 / 10")

    page.get_by_role("tab", name="Tests").click()
    expect(page.locator(".test-failed")).to_contain_text("stranger.energy is 5")
    assert accessibility_faults(page) == []
    change(page, "target, 5", "target, 3")
    expect(page.locator("#tests-panel")).to_contain_text("1 passed, 0 failed.")
    assert "tester.energy" not in "".join(path.read_text() for path in page.folder.glob("*.yaml"))


def test_the_tables_own_buttons_undo_mistakes_faults_and_a_script_that_runs_away(studio, expect):
    page = studio({"pack.yaml": PACK})
    table, panel = try_hail(page), page.locator("#trial-panel")
    expect(table.locator("#log")).to_contain_text("Tester casts Hail")
    assert accessibility_faults(page, [page.frame(url=lambda url: url.endswith("seat.html"))]) == []

    change(page, "target, 3", "targt, 3")
    expect(panel).to_contain_text("plays the last version that worked")
    change(page, "targt, 3", "target, round_down(3 / extra)")
    expect(panel).to_contain_text("The script of Hail was stopped")
    expect(panel.get_by_role("button", name="Go to pack.yaml, line 8")).to_be_visible()
    change(page, "damage(target, round_down(3 / extra))", "while true do end")
    expect(panel).to_contain_text("loop")
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Undo move").click()
    expect(panel).not_to_contain_text("was stopped")

    table.get_by_role("button", name="Attack").click()
    table.get_by_role("button", name="Do it").click()
    expect(table.locator("#dock")).to_contain_text("For Tester: How many fingers")
    panel.get_by_label("Mode", exact=True).select_option("d10")
    expect(table.locator("#log")).to_contain_text("Tester attacks Stranger")
    page.get_by_role("button", name="Start again").click()
    expect(table.locator("#log")).not_to_contain_text("attacks")
