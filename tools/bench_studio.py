"""Measures the static site in Chromium: its size, its start, an edit's diagnostics, and typing during a long job.

    python tools/bench_studio.py [SITE]

SITE is a built site; without it, one is built in `build/studio`.
"""

from __future__ import annotations

import asyncio
import gzip
import shutil
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from statistics import median

from build_site import NODE_MODULES, ROOT, build
from large_pack import write_pack
from lsprotocol import types as lsp
from playwright.sync_api import Browser, Page, sync_playwright
from pygls.lsp.client import LanguageClient
from serve_site import SiteHandler

STARTS, EDITS, SPELLS = 3, 15, 100
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; (await loadPyodide()).runPython("1"); postMessage(0);'
BARE_START = """() => new Promise((done) => {
  new Worker("worker.js", { type: "module" }).onmessage = () => done(performance.now());
})"""
# From the navigation to the first diagnostics of a new pack, which is made as the start screen makes it.
STUDIO_START = """async () => {
  const { ask } = await import("./studio/engine.js");
  const { project } = await import("./studio/project.js");
  const { name, files, packPath } = await ask({ do: "starting.new", ruleset: "energy" });
  await project.create(name, files, packPath);
  const reply = await project.ask({ do: "editor.check", paths: [...project.files.keys()] });
  if (reply.error) throw new Error(reply.error);
  return performance.now();
}"""
TIME_EDITS = """async ([files, name, texts]) => {
  const { ask, job, mirror } = await import("./studio/engine.js");
  mirror(".", files, true);
  const { checked } = await job({ do: "editor.check" }).result;
  await ask({ do: "editor.remember", checked });
  const edits = [];
  for (const text of texts) {
    const start = performance.now();
    mirror(".", { [name]: text });
    const { problems } = await ask({ do: "editor.check", paths: [name] });
    edits.push([performance.now() - start, problems.map((each) => [each.code, each.line])]);
  }
  return edits;
}"""
# The longest that the page's own thread, which takes the keys, waits while full checks run one after another.
LONGEST_PAUSE = """async () => {
  const { job } = await import("./studio/engine.js");
  let [last, longest] = [performance.now(), 0];
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 4);
  for (const end = last + 3000; performance.now() < end; ) await job({ do: "editor.check" }).result;
  clearInterval(timer);
  return longest;
}"""
Timings = list[tuple[float, list[list[object]]]]


def edited_texts(clean: str) -> list[str]:
    """Returns versions of a file. Each mends the mistake of the last, and makes one in another spell."""
    right, wrong = "(target, power)", "(targt, power)"
    pieces = clean.split(right)
    return [right.join(pieces[: 6 * edit]) + wrong + right.join(pieces[6 * edit :]) for edit in range(1, EDITS + 1)]


async def native_edits(path: Path, texts: list[str]) -> Timings:
    client, answers = LanguageClient("bench", "1"), asyncio.Queue[lsp.PublishDiagnosticsParams]()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: answers.put_nowait(params))
    await client.start_io(sys.executable, "-m", "rulewright", "lsp", cwd=path.parent)
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities(), root_uri=path.parent.as_uri()))
    opened = lsp.TextDocumentItem(path.as_uri(), "yaml", 0, path.read_text(encoding="utf-8"))
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(opened))
    # Each edit has a quick answer, which is timed, and then a whole one.
    await answers.get(), await answers.get()
    edits: Timings = []
    for version, text in enumerate(texts, 1):
        document = lsp.VersionedTextDocumentIdentifier(version, opened.uri)
        start = time.perf_counter()
        changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
        client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, changes))
        found = (await answers.get()).diagnostics
        edits.append(((time.perf_counter() - start) * 1000, [[each.code, each.range.start.line + 1] for each in found]))
        await answers.get()
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return edits


def first_visit(browser: Browser, url: str, script: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        return page.evaluate(script)


def report_edits(page: Page, path: Path, texts: list[str], native: Timings) -> None:
    files = {each.name: each.read_text(encoding="utf-8") for each in path.parent.iterdir()}
    page.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
    studio: Timings = page.evaluate(TIME_EDITS, [files, path.name, texts])
    assert [found for _, found in studio] == [found for _, found in native] and all(found for _, found in native)
    ours, theirs = (median(taken for taken, _ in edits) for edits in (studio, native))
    print(f"edit to diagnostics, {SPELLS} spells in one file: {ours:.0f} ms; the language server: {theirs:.0f} ms")
    print(f"  ratio: {ours / theirs:.2f} (target: at most 3; medians of {EDITS}, with the same diagnostics)")
    print(f"longest pause of the page during long jobs: {page.evaluate(LONGEST_PAUSE):.0f} ms")


def main(site: Path, scratch: Path) -> None:
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file())
    print(f"first visit, every file gzipped: {size / 1e6:.1f} MB (target: at most 12)")
    shutil.copytree(site, scratch / "site")
    shutil.copytree(NODE_MODULES / "pyodide", scratch / "bare")
    (scratch / "bare/index.html").write_text("<!doctype html>")
    (scratch / "bare/worker.js").write_text(BARE_WORKER)
    [path] = write_pack(scratch / "pack", SPELLS, 1)
    texts = edited_texts(path.read_text(encoding="utf-8"))
    native = asyncio.run(native_edits(path, texts))
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SiteHandler, directory=scratch))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        starts = [
            (first_visit(browser, f"{url}/site/", STUDIO_START), first_visit(browser, f"{url}/bare/", BARE_START))
            for _ in range(STARTS)
        ]
        ready, bare = map(median, zip(*starts, strict=True))
        print(f"ready to edit and check: {ready / 1000:.2f} s; bare Pyodide: {bare / 1000:.2f} s")
        print(f"  ratio: {ready / bare:.2f} (target: at most 2; medians of {STARTS} first visits)")
        page = browser.new_page()
        page.goto(f"{url}/site/")
        report_edits(page, path, texts, native)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "build/studio"
    if not sys.argv[1:]:
        build(folder)
    with tempfile.TemporaryDirectory() as temporary:
        main(folder, Path(temporary).resolve())
