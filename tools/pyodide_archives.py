"""Compiles the site's Python into archives. `build_site.py` runs this under Pyodide, whose bytecode it must be.

Compiling is most of what Pyodide does when it starts, so a site with bytecode starts several times sooner. Each archive
is a zip that is gzipped whole, which is smaller than one whose files are compressed singly.
"""

import gzip
import io
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

CHECKOUT, LIBRARIES, OUT = Path("/checkout"), Path("/libraries"), Path("/out")
Files = Iterable[tuple[str, bytes]]
UNUSED_FOLDERS = {"__pycache__", "bin", "benchmarks", "tests", "node_modules"}
NATIVE_SUFFIXES = {".so", ".pyd", ".dylib", ".c", ".pyx", ".pxd", ".pyi"}
UNUSED_STDLIB = ("_pyrepl/", "pydoc", "unittest/", "xmlrpc/", "wsgiref/", "doctest", "pdb", "_pydecimal")
UNUSED_ENGINE = ("rulewright/cli/", "rulewright/installing/", "rulewright/web/static/", "rulewright/web/studio/static/")


def files_in(folder: Path, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.iterdir()):
        if path.is_dir() and path.name not in UNUSED_FOLDERS:
            yield from files_in(path, f"{prefix}{path.name}/")
        elif path.is_file() and path.suffix not in NATIVE_SUFFIXES:
            yield prefix + path.name, path.read_bytes()


def data_in(name: str) -> Iterator[tuple[str, bytes]]:
    """Yields a data folder's files, named as they are in the wheel."""
    for path in sorted((CHECKOUT / name).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield f"rulewright/{path.relative_to(CHECKOUT)}", path.read_bytes()


def compiled(files: Files, optimize: int = 0) -> Iterator[tuple[str, bytes]]:
    for name, data in files:
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
            # The header's flags, time and size are left at zero, since there is no source to compare them with.
            yield name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, data


def write_archive(name: str, files: Files) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files:
            archive.writestr(zipfile.ZipInfo(path), data)
    # Not `.gz`, which some servers would label so that the browser unpacks it first.
    (OUT / f"{name}.bin").write_bytes(gzip.compress(buffer.getvalue(), mtime=0))


def main() -> None:
    if not (OUT / "stdlib.bin").exists():
        stdlib = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
        used = [name for name in stdlib.namelist() if not name.startswith(UNUSED_STDLIB)]
        write_archive("libraries", compiled(files_in(LIBRARIES)))
        write_archive("stdlib", compiled(((name, stdlib.read(name)) for name in used), optimize=2))
    code = [file for file in files_in(CHECKOUT / "engine") if not file[0].startswith(UNUSED_ENGINE)]
    write_archive("engine", [*compiled(code), *data_in("content"), *data_in("schemas"), *data_in("examples")])


if __name__ == "__main__":
    main()
