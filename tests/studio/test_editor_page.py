"""Journeys through the file editor and the list of problems, with CodeMirror and without it."""

import shutil
import subprocess

import pytest

from support import ROOT

HEADER = 'pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}\n'
SPELLS = """\
spells:
  hail:  # 🌨
    name: Hail
    cost: 1
    params: {target: character}
    effect: |
      if target.npc then say("🌨") damage(target, 1d4) end
"""
FILES = {"pack.yaml": HEADER, "spells.yaml": SPELLS.replace("damage(target", "damage(targt")}
MODULES = ROOT / "node_modules"


@pytest.fixture(scope="module")
def bundle():
    if not (esbuild := shutil.which("esbuild", path=MODULES / ".bin")):
        pytest.skip("CodeMirror is not installed: run `npm install`")
    command = [esbuild, ROOT / "tools/codemirror_entry.js", "--bundle", "--format=esm"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def with_editor(studio, bundle):
    """Opens the page with this bundle of CodeMirror, or with none, whatever has been built."""
    served = {"body": bundle, "content_type": "text/javascript"} if bundle else {"status": 404}
    return studio(FILES, routes={"**/vendor/codemirror.js": lambda route: route.fulfill(**served)})


def text_of(page, name):
    return page.evaluate("async name => (await import('./studio/project.js')).project.files.get(name)", name)


def test_a_text_area_jumps_to_a_problem_and_follows_its_fix_and_other_editors(studio, expect):
    page = with_editor(studio, None)
    problems, area = page.locator("#problems"), page.get_by_label("Text of spells.yaml")
    problems.get_by_role("button", name="spells.yaml, line 7, column 42").click()
    expect(area).to_be_focused()
    assert area.evaluate("area => area.value.slice(area.selectionStart)").startswith("targt")
    problems.get_by_role("button", name="Change to target").click()
    expect(area).to_have_value(SPELLS)
    expect(problems).to_contain_text("No problems found")

    area.evaluate("area => area.setSelectionRange(7, 7)")
    # Saved whole, since the page may otherwise see the file while it is empty.
    (saved := page.folder / "spells.tmp").write_text("# Cold.\n" + SPELLS, encoding="utf-8")
    saved.replace(page.folder / "spells.yaml")
    expect(area).to_have_value("# Cold.\n" + SPELLS)
    assert area.evaluate("area => area.value.slice(0, area.selectionStart)") == "# Cold.\nspells:"

    (page.folder / "dot.gif").write_bytes(
        bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b")
    )
    page.wait_for_function("async () => (await import('./studio/project.js')).project.files.has('dot.gif')")
    page.evaluate("async () => (await import('./studio/project.js')).project.select({file: 'dot.gif'})")
    expect(page.get_by_role("img", name="The picture dot.gif")).to_be_visible()


def test_a_late_answer_about_an_older_text_is_dropped_and_full_checks_do_not_pile_up(studio, expect):
    page = studio({"pack.yaml": HEADER, "spells.yaml": SPELLS})
    problems, held = page.locator("#problems"), []
    expect(problems).to_contain_text("No problems found")
    write = "async text => (await import('./studio/project.js')).project.write('spells.yaml', text)"

    def is_check(request):
        return request.url.endswith("/job") and request.post_data_json["do"] == "editor.check"

    page.route("**/job", lambda route: held.append(route) if is_check(route.request) else route.continue_())
    with page.expect_request(is_check):
        page.evaluate(write, FILES["spells.yaml"])
    expect(problems).to_contain_text("targt")
    late = held[0].fetch()
    page.evaluate(write, SPELLS.replace("damage", "damge"))
    expect(problems).to_contain_text("damge")
    page.wait_for_timeout(1000)
    assert len(held) == 1
    with page.expect_request(is_check):
        held[0].fulfill(response=late)
    assert "targt" in late.text() and "targt" not in problems.inner_text()


def test_codemirror_colours_underlines_fixes_completes_and_explains(studio, expect, bundle):
    page = with_editor(studio, bundle)
    editor = page.locator("#file-editor")
    page.locator("#problems").get_by_role("button", name="spells.yaml, line 7").click()
    expect(editor.locator(".script-keyword")).to_have_text(["if", "then", "end"])
    expect(editor.locator(".cm-lintRange-error")).to_have_text("targt")

    axe = (MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8")
    page.evaluate(axe)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("async () => (await axe.run('#file-editor, #problems')).violations") == []

    editor.locator(".cm-lintRange-error").hover()
    editor.get_by_role("button", name="Change to target").click()
    expect(editor.locator(".cm-lintRange-error")).to_have_count(0)
    assert text_of(page, "spells.yaml") == SPELLS

    editor.get_by_text("damage", exact=True).hover()
    expect(editor.locator(".cm-help")).to_contain_text("damage(")

    page.keyboard.press("Control+End")
    page.keyboard.type("      heal(caster, caster.ener")
    editor.get_by_role("option", name="energy", exact=True).click()
    assert text_of(page, "spells.yaml") == SPELLS + "      heal(caster, caster.energy"
    page.keyboard.press("Tab")
    expect(editor.get_by_label("Text of spells.yaml")).not_to_be_focused()

    # Several lines at once, as dictation gives them, at the end of a file that is longer than what is drawn of it.
    text = SPELLS + "".join(f"# {'word ' * (line % 5 * 12)}{line}\n" for line in range(180))
    page.evaluate("async text => (await import('./studio/project.js')).project.write('spells.yaml', text)", text)
    editor.get_by_label("Text of spells.yaml").focus()
    for added in ("\nconditions:\n  wet: {}\n\n", "  dry:\n    name: Dry\n"):
        page.keyboard.press("Control+Home")
        page.keyboard.press("Control+End")
        page.keyboard.insert_text(added)
        text += added
        assert text_of(page, "spells.yaml") == text


def test_a_script_in_a_box_of_its_own_is_underlined_and_fixed(studio, expect, bundle):
    page = with_editor(studio, bundle)
    page.evaluate(
        """async value => {
          const { codeEditor } = await import("./studio/code_editor.js");
          const place = { selection: { scope: "", section: "spells", id: "hail" }, field: ["effect"] };
          const { element } = codeEditor({ label: "Script", value, place, onInput: (text) => (window.typed = text) });
          document.querySelector("#tools").prepend(Object.assign(element, { id: "script" }));
        }""",
        'if target.npc then say("🌨") damage(targt, 1d4) end\n',
    )
    expect(page.locator("#script .cm-lintRange-error")).to_have_text("targt")
    page.locator("#script .cm-lintRange-error").hover()
    page.locator("#script").get_by_role("button", name="Change to target").click()
    assert page.evaluate("typed") == 'if target.npc then say("🌨") damage(target, 1d4) end\n'
