"""The built site in Chromium, where the engine runs under Pyodide."""

import gzip
import runpy
import shutil
import zipfile
from contextlib import contextmanager

import pytest

from rulewright.checking.checker import check
from rulewright.web.studio import handler
from rulewright.web.studio.project import Project
from support import write
from support.site import SUB_PATH, TOOLS, serving

SLOW = 120_000  # milliseconds; Pyodide starts slowly on a busy machine
HAIL = {"scope": "", "section": "spells", "id": "hail"}
FILES = {
    "pack.yaml": """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  hail:
    name: Hail
    cost: 2
    text: Ice falls on *one* foe – hard.
    params:
      target: {type: character, prompt: On whom?}
    effect: |
      damage(target, 2d4)
"""
}
ONE_PIXEL = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
REQUESTS = [
    {"do": "analysis.odds", "selection": HAIL},
    {"do": "analysis.odds", "selection": HAIL, "of": "4d6kh3"},
    {"do": "editor.check"},
    {"do": "entries.rename", "selection": HAIL, "name": "Sleet"},
    {"do": "files.check_name", "path": "more.yaml"},
    {"do": "forms.entry", "selection": HAIL},
    {"do": "preview.card", "selection": HAIL},
    {"do": "preview.book", "selection": HAIL},
    {"do": "sharing.extras"},
    {"do": "spreadsheets.kinds"},
    {"do": "starting.examples"},
    {"do": "steps.read", "selection": HAIL, "field": ["effect"], "script": "damage(target, 2d4)\n"},
    {"do": "trials.run_tests", "selection": HAIL},
]
CALL = "async ([name, ...values]) => (await import('./studio/engine.js'))[name](...values)"
CONTROLLED = "navigator.serviceWorker.ready.then(() => null)"
OPEN_FILES = """async () => Object.fromEntries((await import("./studio/project.js")).project.files)"""
NAMES = """async () => (await (await import("./studio/project.js")).project.list()).map((each) => each.name).sort()"""
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "Rime.csv"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def engine(page, function, *values):
    return page.evaluate(CALL, [function, *values])


@contextmanager
def new_visitor(browser, **settings):
    with browser.new_context(viewport={"width": 1400, "height": 900}, **settings) as context:
        context.set_default_timeout(SLOW)
        yield context


def visit(context, url):
    page = context.new_page()
    page.goto(url)
    page.wait_for_selector("html[data-ready]", state="attached")
    return page


@pytest.fixture(scope="module")
def start_screen(browser, site_url):
    """A page that several tests share, since each start of Pyodide takes seconds. It was opened by a cut-off link.

    No project is open until the last of those tests, so nothing but the test asks the engine.
    """
    with new_visitor(browser, service_workers="block") as context:
        errors = []
        context.on("weberror", lambda each: errors.append(each.error))
        yield visit(context, f"{site_url}#pack=1.eJy1Vn9")
    assert errors == []


def test_a_first_visit_is_small_and_names_its_licences(site_folder):
    files = [path for path in site_folder.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 12_000_000
    licences = (site_folder / "licences.txt").read_text(encoding="utf-8")
    assert all(f"\n{name}" in licences for name in ("Pyodide", "@codemirror/view", "style-mod", "PyYAML", "openpyxl"))


def test_a_visitor_writes_a_pack_and_goes_on_offline(browser, site_folder, expect):
    with new_visitor(browser) as context:
        requested, errors = [], []
        context.on("request", lambda request: requested.append(request.url))
        context.on("weberror", lambda each: errors.append(each.error))
        with serving(site_folder) as url:
            page = visit(context, url)
            page.get_by_role("button", name="Add to Energy").click()
            page.locator("#file-list summary").click()
            page.locator("#file-list").get_by_role("button", name="pack.yaml").click()
            editor, problems = page.locator("#file-editor .cm-content"), page.locator("#problems")
            editor.press("Control+End")
            page.keyboard.insert_text("spels: {}")
            expect(problems).to_contain_text("spels", timeout=SLOW)
            expect(problems).to_contain_text("1 mistake.")
            page.evaluate(CONTROLLED)

        # The server has gone.
        page.reload()
        editor.press("Control+End")
        expect(editor).to_contain_text("spels: {}")
        expect(problems).to_contain_text("spels", timeout=SLOW)

        for worker in page.workers:
            worker.evaluate("setTimeout(close)")
        editor.press("Control+End")
        editor.press("Enter")
        page.keyboard.insert_text("itmes: {}")
        expect(problems).to_contain_text("itmes", timeout=SLOW)
        expect(problems).to_contain_text("spels")
    assert [each for each in requested if not each.startswith((url, "blob:", "data:"))] == []
    assert errors == []


def test_every_module_of_routes_answers_as_it_does_natively(start_screen, tmp_path, ask):
    assert {request["do"].partition(".")[0] for request in REQUESTS} == set(handler._MODULES)
    project = Project(write(tmp_path / "project", FILES).parent)
    engine(start_screen, "mirror", ".", FILES, True)
    for request in REQUESTS:
        reply = engine(start_screen, "ask", request)
        assert "error" not in reply, (request, reply)
        assert reply == ask(project, request), request


def test_a_packs_picture_reaches_its_card_and_its_book(start_screen):
    pack = FILES["pack.yaml"].replace("text: Ice falls on *one* foe – hard.", 'text: "![Hail](art/hail.gif)"')
    engine(start_screen, "mirror", ".", {"pack.yaml": pack, "art/hail.gif": {"base64": ONE_PIXEL}}, True)
    for route in ("preview.card", "preview.book"):
        assert (
            f"data:image/gif;base64,{ONE_PIXEL}"
            in engine(start_screen, "ask", {"do": route, "selection": HAIL})["html"]
        )


def test_mistakes_are_worded_as_they_are_natively(start_screen, tmp_path, ask):
    """The browser has another version of jsonschema, and another YAML parser."""
    files = FILES | {
        "a.yaml": "spells:\n  Bad Id: {name: [1], cost: x, hue: 2}\n  b: {params: {t: {typ: 1}}}\nscenarios: {s: 3}\n",
        "b.yaml": "spells:\n  c:\n    name: C\n   cost: 1\n",
    }
    engine(start_screen, "mirror", ".", files, True)
    problems = engine(start_screen, "ask", {"do": "editor.check"})["problems"]
    assert {each["file"] for each in problems} == {"a.yaml", "b.yaml"}
    assert problems == ask(write(tmp_path / "project", files).parent, {"do": "editor.check"})["problems"]


@pytest.mark.parametrize(("script", "why"), [("while true do end", "loop"), ("again(1)", "deep")])
def test_a_script_that_runs_away_is_stopped_and_the_same_worker_goes_on(start_screen, script, why):
    again = "procedures:\n  again: {given: {depth: number}, effect: again(depth + 1)}\n"
    pack = FILES["pack.yaml"].replace("damage(target, 2d4)", f"if target == caster then {script} end damage(target, 3)")
    engine(start_screen, "mirror", ".", {"pack.yaml": pack + again}, True)
    workers, opened = (
        start_screen.workers,
        engine(start_screen, "ask", {"do": "trials.open", "trial": {"selection": HAIL}}),
    )

    def cast(target):
        request = {"do": "play", "id": 1, "line": f"tester cast hail {target}"}
        return engine(start_screen, "ask", {"do": "trials.table", "trial": opened["trial"], "request": request})

    stopped = cast("tester")["failure"]["text"]
    assert "was stopped" in stopped and why in stopped
    assert cast("stranger")["sections"]["sheet stranger"]["meters"][0]["value"] == 7
    assert start_screen.workers == workers


def test_a_long_job_holds_nothing_up_and_can_be_stopped(start_screen):
    engine(start_screen, "mirror", ".", FILES, True)
    script = """async (selection) => {
      const { ask, job } = await import("./studio/engine.js");
      const { promise: underWay, resolve } = Promise.withResolvers();
      const long = job({ do: "analysis.balance", selection, runs: 100000 }, resolve);
      await Promise.race([underWay, long.result]);
      const { name } = await ask({ do: "files.about" });
      long.stop();
      return [name, await long.result];
    }"""
    assert start_screen.evaluate(script, HAIL) == ["Frost", {"stopped": True}]


def test_a_pack_is_started_shared_opened_and_deleted(start_screen, site_url, expect, tmp_path):
    page = start_screen
    expect(page.get_by_role("alert").filter(has_text="cut off")).to_be_visible()
    page.get_by_label("Name it").fill("Frost")
    page.get_by_role("button", name="Add to Energy").click()
    page.get_by_role("button", name="Share", exact=True).click()
    link, files = page.get_by_label("Link", exact=True).input_value(), page.evaluate(OPEN_FILES)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download zip").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    assert list(check([tmp_path / "frost", tmp_path / "frost/campaign.yaml"])) == []
    page.keyboard.press("Escape")

    page.goto(link)
    expect(page.get_by_text("This is your own copy")).to_be_visible()
    assert (page.url, page.evaluate(OPEN_FILES), page.evaluate(NAMES)) == (site_url, files, ["Frost", "Frost"])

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


def copy_of(site_folder, tmp_path):
    return shutil.copytree(site_folder, tmp_path / SUB_PATH)


def test_a_download_that_fails_is_reported(browser, site_folder, tmp_path, expect):
    site = copy_of(site_folder, tmp_path)
    (site / "vendor/pyodide/pyodide.asm.wasm").unlink()
    with serving(site) as url, new_visitor(browser) as context:
        page = context.new_page()
        page.goto(url)
        expect(page.locator("#notices")).to_contain_text("pyodide.asm.wasm gave 404", timeout=SLOW)


def test_a_new_version_takes_over_once_the_old_tabs_have_closed(browser, site_folder, tmp_path):
    site = copy_of(site_folder, tmp_path)
    served = "fetch('static/base.css').then((response) => response.text())"
    waiting = """async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
    }"""
    taken_over = """async (scope) => {
      const registration = await navigator.serviceWorker.getRegistration(scope);
      while (registration.waiting || registration.active.state !== "activated") {
        await new Promise((done) => setTimeout(done, 50));
      }
      return (await caches.keys()).length;
    }"""
    with serving(site) as url, new_visitor(browser) as context:
        page = context.new_page()
        page.goto(url + "licences.txt")
        page.evaluate(f"navigator.serviceWorker.register('service_worker.js').then(() => {CONTROLLED})")
        page.reload()
        old = page.evaluate(served)
        (site / "static/base.css").write_text("/* new */")
        runpy.run_path(str(TOOLS / "build_site.py"))["write_service_worker"](site)
        page.evaluate(waiting)
        assert page.evaluate(served) == old
        page.goto(url + "../")
        assert page.evaluate(taken_over, url) == 1
        page.goto(url + "licences.txt")
        assert page.evaluate(served) == "/* new */"
