"""The built site in Firefox. Playwright cannot drive Debian's, so a script in the page reports to the test's server."""

import json
import shutil
import subprocess
from queue import Queue

from support.site import QuietHandler, no_browser, serving

SCRIPT = """
const report = (result) => fetch("report", { method: "POST", body: JSON.stringify(result) });
addEventListener("error", (event) => report({ error: event.message }));
addEventListener("unhandledrejection", (event) => report({ error: String(event.reason) }));

async function shown(selector, text, within = "body") {
  for (const end = Date.now() + 120_000; Date.now() < end; ) {
    const nodes = [...document.querySelectorAll(`${within} *`)];
    const all = nodes.flatMap((node) => [node, ...(node.shadowRoot?.querySelectorAll("*") ?? [])]);
    const found = all.find((node) => node.matches(selector) && node.textContent.includes(text));
    if (found) return found;
    await new Promise((done) => setTimeout(done, 100));
  }
  throw new Error(`No ${selector} has "${text}" in: ${document.body.innerText}`);
}

(await shown("button", "Add to Energy")).click();
await shown("#outline", "Spark");
(await shown("#file-list button", "pack.yaml")).click();
const editor = await shown(".cm-content", "pack:", "#file-editor");
const { EditorView } = await import("./vendor/codemirror.js");
const view = EditorView.findFromDOM(editor);
view.dispatch({ changes: { from: view.state.doc.length, insert: "spels: {}" } });
report({ problems: (await shown("#problems", "spels")).textContent });
"""


def test_firefox_starts_a_pack_and_shows_a_mistake(site_folder, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox") or no_browser("Firefox is not installed")
    reports = Queue()
    page = (site_folder / "index.html").read_text(encoding="utf-8")
    added = {
        "smoke.html": ("text/html", page.replace("</head>", '<script type="module" src="smoke.js"></script></head>')),
        "smoke.js": ("text/javascript", SCRIPT),
    }

    class Handler(QuietHandler):
        def do_GET(self):
            found = added.get(self.path.rpartition("/")[2])
            self.answer(*found) if found else super().do_GET()

        def do_POST(self):
            if self.path.endswith("/report"):
                reports.put(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.answer("text/plain", "")

        def answer(self, content_type, text):
            self.send_response(200)
            self.send_header("content-type", content_type)
            self.end_headers()
            self.wfile.write(text.encode())

    with serving(site_folder, Handler) as url:
        # Firefox calls its maker's servers when it starts. This sends all but loopback to the test's own server.
        port = url.split(":")[2].partition("/")[0]
        proxy = {"type": 1, "http": "127.0.0.1", "http_port": int(port), "ssl": "127.0.0.1", "ssl_port": int(port)}
        settings = (f'user_pref("network.proxy.{name}", {json.dumps(value)});\n' for name, value in proxy.items())
        (tmp_path / "user.js").write_text("".join(settings))
        command = [firefox, "--headless", "--no-remote", "--profile", tmp_path, url + "smoke.html"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                report = reports.get(timeout=300)
            finally:
                process.terminate()
    assert "Did you mean spells?" in report.get("problems", ""), report
