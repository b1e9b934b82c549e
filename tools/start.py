"""Sets rulewright up in .venv, then runs, builds or tests it. It needs only Python, and npm for the studio.

python3 tools/start.py studio [--port PORT]  builds the studio, and opens it in your browser
python3 tools/start.py site FOLDER           builds the studio as static files, for any web server
python3 tools/start.py play [ARGUMENT...]    the same as `rulewright play`
python3 tools/start.py test [ARGUMENT...]    the project's own tests; the arguments go to pytest
"""

import compileall
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def install(requirement: str) -> None:
    """Installs the checkout, unless this has been done since its dependencies last changed."""
    project = (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed{requirement}"
    # What the tests need includes what everything else does.
    if any(each.exists() and each.read_bytes() == project for each in (stamp, VENV / "installed.[test]")):
        return
    print("Setting up in .venv. This takes a minute, once.", file=sys.stderr)
    if not PYTHON.with_name("pip" + PYTHON.suffix).exists():
        venv.create(VENV, with_pip=True)
    # Standard input may hold the lines of a game, which pip must not read.
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", requirement]
    if subprocess.call(pip, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The set-up failed; pip says why above. It needs a connection to the package index.")
    stamp.write_bytes(project)


def main(job: str = "", *arguments: str) -> None:
    if sys.version_info < OLDEST:
        sys.exit("rulewright needs Python {}.{} or later.".format(*OLDEST))
    if job == "play":
        install(".")
        command = [str(PYTHON), "-m", "rulewright", "play", *arguments]
    elif job in ("site", "studio"):
        if not shutil.which("npm"):
            sys.exit("Building the studio needs npm, which comes with Node.js. Get it from https://nodejs.org.")
        install(".")
        script = "build_site.py" if job == "site" else "serve_site.py"
        command = [str(PYTHON), str(ROOT / "tools" / script), *arguments]
    elif job == "test":
        install(".[test]")
        os.chdir(ROOT)
        # Many tests start the command, which would compile itself each time where Python writes no bytecode.
        compileall.compile_dir(ROOT / "engine", quiet=1)
        # A worker often waits for a browser or a server, so one more than there are cores keeps them all busy.
        workers = (os.cpu_count() or 1) + 1
        command = [str(PYTHON), "-m", "pytest", f"--numprocesses={workers}", "--dist=worksteal", *arguments]
    else:
        sys.exit(__doc__)
    # Where it can, the game takes this process's place, so that Ctrl-C reaches only the game.
    sys.exit(subprocess.call(command)) if os.name == "nt" else os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
