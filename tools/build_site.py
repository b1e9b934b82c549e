"""Builds the studio as static files, which run the engine in the browser under Pyodide.

It also gives `rulewright workbench` in this checkout its code editor. What is slow to make is kept in `build/`.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from base64 import b64encode
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS, NODE_MODULES, WEB = ROOT / "tools", ROOT / "node_modules", ROOT / "engine/rulewright/web"
STUDIO = WEB / "studio/static"
# Marks a folder as one that this script made, and so may replace. It lists the files that were put there.
MANIFEST = "rulewright-site.json"
# Later versions of jsonschema need a compiled package, which PyPI does not have for Pyodide.
BROWSER_JSONSCHEMA = "jsonschema==4.17.3"
NOT_IN_BROWSER = ("click", "dulwich", "jsonschema", "platformdirs", "prompt_toolkit", "rich", "urllib3")
# Some servers do not know that `.mjs` is JavaScript.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
# The workbench's policy, without the part that only a header can state.
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-src 'self' blob:"
)


def run(program: str, *arguments: str | Path, failure: str) -> None:
    found = shutil.which(program)
    if not found:
        sys.exit(f"Building the studio needs {program}, which comes with Node.js. Get it from https://nodejs.org.")
    if subprocess.call([found, *arguments], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(failure)


def read_json(path: Path) -> dict:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def install_node_packages() -> None:
    wanted = read_json(ROOT / "package.json")["devDependencies"]
    if any(read_json(NODE_MODULES / name / "package.json").get("version") != wanted[name] for name in wanted):
        options = ("--include=dev", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
        run(
            "npm", "install", *options, failure="npm failed, and says why above. It needs a connection to its registry."
        )


def prepare_cache() -> Path:
    """Returns the folder that keeps the browser's Python libraries and archives, for today's versions of them."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["xlsx"]]
    requirements = [BROWSER_JSONSCHEMA, *(each for each in needed if not each.startswith(NOT_IN_BROWSER))]
    pyodide = read_json(NODE_MODULES / "pyodide/package.json")["version"]
    inputs = repr((requirements, pyodide, (TOOLS / "pyodide_archives.py").read_bytes()))
    cache = ROOT / "build/site_cache" / hashlib.sha256(inputs.encode()).hexdigest()[:16]
    if not (cache / "libraries").exists():
        print("Fetching and compiling the studio's libraries. This takes a minute, once.", file=sys.stderr)
        shutil.rmtree(cache.parent, ignore_errors=True)
        # These are built for this machine, but each also works without its compiled parts, which are left out later.
        options = ("--quiet", "--disable-pip-version-check", "--no-compile", "--no-warn-conflicts")
        command = ("-m", "pip", "install", *options, "--target", cache / "unfinished", *requirements)
        run(sys.executable, *command, failure="pip failed, and says why above. It needs a connection to its index.")
        (cache / "unfinished").rename(cache / "libraries")
    return cache


def write_editor(vendor: Path) -> set[Path]:
    """Bundles CodeMirror. Returns the folders of the npm packages that went into it."""
    report = vendor / "inputs.json"
    options = ("--bundle", "--minify", "--format=esm", "--log-level=warning", f"--metafile={report}")
    command = (
        "exec",
        "--no",
        "--",
        "esbuild",
        "tools/codemirror_entry.js",
        *options,
        f"--outfile={vendor}/codemirror.js",
    )
    run("npm", *command, failure="The code editor could not be bundled; esbuild says why above.")
    packages = (re.match(r".*node_modules/(@[^/]+/)?[^/]+", path) for path in read_json(report)["inputs"])
    report.unlink()
    return {ROOT / package[0] for package in packages if package}


def write_runtime(folder: Path, cache: Path) -> None:
    """Writes Pyodide, and the Python that it runs."""
    folder.mkdir()
    mounts = (f"checkout={ROOT}", f"libraries={cache / 'libraries'}", f"out={cache}")
    command = (TOOLS / "run_in_pyodide.js", "/checkout/tools/pyodide_archives.py", *mounts)
    run("node", *command, failure="The engine could not be compiled for the browser. It needs Node.js 18 or later.")
    for archive in cache.glob("*.bin"):
        shutil.copy(archive, folder)
    for name, served_name in PYODIDE_FILES.items():
        shutil.copyfile(NODE_MODULES / "pyodide" / name, folder / served_name)
    size = sum(path.stat().st_size for path in folder.iterdir() if path.suffix != ".js")
    (folder / "size.js").write_text(f"export const DOWNLOAD_SIZE = {size};\n", encoding="utf-8")


def write_page(site: Path) -> None:
    for name, folder in {"studio": STUDIO, "static": WEB / "static", "table": WEB / "table/static"}.items():
        shutil.copytree(folder, site / name, ignore=shutil.ignore_patterns("vendor", "index.html", ".*"))
    page = (STUDIO / "index.html").read_text(encoding="utf-8")
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    page, found = re.subn(r"<meta charset[^>]*>", lambda charset: f"{charset[0]}\n{policy}", page)
    assert found == 1
    (site / "index.html").write_text(page, encoding="utf-8")


def write_licences(site: Path, node_packages: set[Path], libraries: Path) -> None:
    texts = {"rulewright": [ROOT / "LICENSE"], "Pyodide": [TOOLS / "pyodide_notice.txt"]}
    for folder in sorted(node_packages):
        package = read_json(folder / "package.json")
        texts[f"{package['name']} {package['version']}"] = sorted(folder.glob("LICEN*"))
    for library in sorted(distributions(path=[str(libraries)]), key=lambda each: each.name):
        paths = [libraries / file for file in library.files or () if re.match("LICEN|COPYING", file.name)]
        texts[f"{library.name} {library.version}"] = paths
    with (site / "licences.txt").open("w", encoding="utf-8") as out:
        for name, paths in texts.items():
            print(name, "=" * len(name), *(path.read_text(encoding="utf-8") for path in paths), "", sep="\n", file=out)


def write_service_worker(site: Path) -> None:
    """Writes the service worker and the manifest. Their version is a hash of every other file."""
    hashes = {
        path.relative_to(site).as_posix(): "sha256-" + b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name not in (MANIFEST, "service_worker.js")
    }
    build = json.dumps({"version": hashlib.sha256(repr(hashes).encode()).hexdigest()[:16], "hashes": hashes})
    script = (TOOLS / "service_worker.js").read_text(encoding="utf-8")
    (site / "service_worker.js").write_text(script.replace('{ version: "", hashes: {} }', build), encoding="utf-8")
    (site / MANIFEST).write_text(build, encoding="utf-8")


def replace_site(site: Path, folder: Path) -> None:
    """Copies a new site over the last. Files that someone else put there, such as `.git` or `CNAME`, stay."""
    for name in read_json(folder / MANIFEST).get("hashes", ()):
        if (folder / name).resolve().is_relative_to(folder):
            (folder / name).unlink(missing_ok=True)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copytree(site, folder, dirs_exist_ok=True)


def build(folder: Path) -> None:
    folder = folder.resolve()
    if folder.exists() and not (folder / MANIFEST).is_file() and (folder.is_file() or any(folder.iterdir())):
        sys.exit(f"{folder} holds other things than a built studio, so it is left alone. Name a new or empty folder.")
    install_node_packages()
    cache = prepare_cache()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch) / "site"
        write_page(site)
        node_packages = write_editor(site / "vendor")
        shutil.copytree(site / "vendor", STUDIO / "vendor", dirs_exist_ok=True)
        write_runtime(site / "vendor/pyodide", cache)
        write_licences(site, node_packages, cache / "libraries")
        write_service_worker(site)
        replace_site(site, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python3 tools/start.py site", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder, or one that holds an earlier build")
    target = parser.parse_args().folder
    try:
        build(target)
    except OSError as error:
        sys.exit(f"The studio could not be built: {error}")
    print(f"The studio is in {target}. Put that folder on any web server.")
