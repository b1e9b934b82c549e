// Runs a Python script under Pyodide: `node tools/run_in_pyodide.js SCRIPT [NAME=FOLDER...]`.
// The script sees each folder as `/NAME`. Its own path is given as Pyodide sees it.

import { loadPyodide } from "pyodide";

const { argv, exit } = /** @type {any} */ (globalThis).process;
const [script, ...mounts] = /** @type {string[]} */ (argv.slice(2));
const pyodide = await loadPyodide();
for (const mount of mounts) {
  const [name, ...folder] = mount.split("=");
  pyodide.mountNodeFS(`/${name}`, folder.join("="));
}
try {
  pyodide.pyimport("runpy").run_path(script, undefined, "__main__");
} catch (error) {
  console.error(String(error));
  exit(1);
}
