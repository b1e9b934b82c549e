"""Packages the VS Code extension. It needs only Python and npm.

python3 tools/build_vscode_extension.py [FILE]  writes FILE, or else build/rulewright.vsix
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "editors" / "vscode"
# Not in package.json, since nothing else needs it and it is large.
VSCE = "@vscode/vsce@3.9.2"


def npm(*arguments: str, folder: Path = ROOT) -> None:
    program = shutil.which("npm") or sys.exit("This needs npm, which comes with Node.js: https://nodejs.org.")
    if subprocess.call([program, *arguments], cwd=folder):
        sys.exit("The extension could not be built; npm says why above.")


def bundle(out: Path) -> set[Path]:
    """Bundles the extension as one script. Returns the folders of the npm packages that went into it."""
    report = out.with_name("inputs.json")
    options = ["--bundle", "--platform=node", "--target=node20", "--external:vscode", "--log-level=warning"]
    npm("exec", "--", "esbuild", str(SOURCE / "extension.js"), *options, f"--outfile={out}", f"--metafile={report}")
    inputs = [ROOT / name for name in json.loads(report.read_bytes())["inputs"]]
    report.unlink()
    return {folder for path in inputs for folder in path.parents if "node_modules" in folder.parts[-3:-1]}


def main(file: str = str(ROOT / "build" / "rulewright.vsix")) -> None:
    if file.startswith("-"):
        sys.exit(__doc__)
    out = Path(file).resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    npm("install", "--include=dev", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for path in (SOURCE / "package.json", SOURCE / "README.md", ROOT / "LICENSE"):
            shutil.copy(path, folder)
        licences = [
            path for package in sorted(bundle(folder / "extension.cjs")) for path in package.glob("[Ll][Ii][Cc]*")
        ]
        notices = (f"{path.parent.name}\n\n{path.read_text(encoding='utf-8')}" for path in licences if path.is_file())
        (folder / "licences.txt").write_text("\n\n".join(notices), encoding="utf-8")
        options = ["--no-dependencies", "--allow-missing-repository", "--out", str(out)]
        npm("exec", "--yes", "--ignore-scripts", "--", VSCE, "package", *options, folder=folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
