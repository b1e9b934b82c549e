// Runs the engine under Pyodide, in a web worker. `engine_workers.js` is its other end.

import createPyodideModule from "../vendor/pyodide/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide/pyodide.js";
import { DOWNLOAD_SIZE } from "../vendor/pyodide/size.js";

const RUNTIME = new URL("../vendor/pyodide/", import.meta.url).href;
const DOWNLOAD_SHARE = 0.8; // of the progress bar
const START = `
import gc, sys, zipfile
gc.disable()
zipfile.ZipFile("/engine.zip").extractall("/engine")
sys.path[:0] = ["/engine", "/libraries.zip"]
# The engine has no use for JavaScript, so it is left no way to import any.
for name in [name for name in sys.modules if name.partition(".")[0] in ("js", "pyodide_js")]:
    del sys.modules[name]
from rulewright.web.studio.in_browser import start
gc.freeze()
gc.enable()
start()
`;

/** Reports the progress of every download. It wraps `fetch`, since Pyodide fetches its largest file itself. */
function reportDownloads() {
  const plainFetch = self.fetch;
  let received = 0;
  /** @param {Uint8Array} chunk */
  function write(chunk) {
    received += chunk.length;
    const fraction = DOWNLOAD_SHARE * Math.min(1, received / DOWNLOAD_SIZE);
    postMessage({ loading: { message: fraction < DOWNLOAD_SHARE ? "Loading the studio…" : "Starting…", fraction } });
  }
  self.fetch = async (...parameters) => {
    try {
      const response = await plainFetch(...parameters);
      if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
      if (!response.url.startsWith("blob:")) response.clone().body?.pipeTo(new WritableStream({ write })).catch(fail);
      return response;
    } catch (error) {
      // Pyodide would only log this, and then wait for ever.
      fail(error);
      throw error;
    }
  };
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ failure: String(error) });
}

/**
 * Downloads one of the archives that `tools/pyodide_archives.py` writes.
 * @param {string} name
 */
async function archive(name) {
  const { body } = await fetch(`${RUNTIME}${name}.bin`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function start() {
  reportDownloads();
  const [stdlib, libraries, engine] = ["stdlib", "libraries", "engine"].map(archive);
  const stdLibURL = URL.createObjectURL(new Blob([await stdlib]));
  const pyodide = await loadPyodide({
    indexURL: RUNTIME,
    stdLibURL,
    createPyodideModule,
    jsglobals: Object.create(null),
  });
  URL.revokeObjectURL(stdLibURL);
  pyodide.unregisterJsModule("js");
  pyodide.unregisterJsModule("pyodide_js");
  pyodide.FS.writeFile("/libraries.zip", new Uint8Array(await libraries));
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(await engine));
  const project = pyodide.runPython(START);
  postMessage({ loading: { message: "Ready", fraction: 1 } });
  postMessage({ reply: "{}" });
  return project;
}

// The lock is held for as long as this worker lives, which is how the page learns of its end.
const lock = `rulewright-worker-${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock }))).catch(console.warn);

const started = start();
started.catch(fail);
self.onmessage = async ({ data }) => {
  try {
    const project = await started;
    if (data.mirror) project.mirror(data.mirror);
    else
      postMessage({
        reply: project.answer(data.request, (/** @type {string} */ progress) => postMessage({ progress })),
      });
  } catch (error) {
    fail(error);
  }
};
