"""The build of the static site, and the worker's copy of the page's files. None of this needs npm or a browser."""

import json
import runpy
import subprocess
import sys

import pytest

from rulewright.web.studio.in_browser import MirroredProject
from support.site import TOOLS

BUILD = runpy.run_path(str(TOOLS / "build_site.py"))
HEADER = "pack: {id: frost, name: Frost, version: 1.0.0}\n"


def test_a_folder_with_other_things_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="left alone"):
        BUILD["build"](tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_new_build_replaces_only_the_last_builds_files(tmp_path):
    for name in ("old.js", "new.js"):
        site = tmp_path / name
        site.mkdir()
        (site / name).write_text(name)
        BUILD["write_service_worker"](site)
        BUILD["replace_site"](site, tmp_path / "out")
        (tmp_path / "out" / f"beside_{name}").write_text("mine")
    left = {path.name for path in (tmp_path / "out").iterdir()}
    assert left == {"new.js", "beside_old.js", "beside_new.js", "service_worker.js", BUILD["MANIFEST"]}


def test_without_npm_the_message_says_where_to_get_it(tmp_path):
    command = [sys.executable, TOOLS / "start.py", "site", tmp_path / "out"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Building the studio needs npm, which comes with Node.js.")


@pytest.fixture
def mirrored(tmp_path):
    (tmp_path / "project").mkdir()
    return MirroredProject(tmp_path / "project")


def mirror(mirrored, files, replace_all=False):
    mirrored.mirror(json.dumps({"packPath": ".", "files": files, "replaceAll": replace_all}))
    found = (path for path in mirrored.folder.parent.rglob("*") if path.is_file())
    return {path.relative_to(mirrored.folder).as_posix(): path.read_bytes() for path in found}


def test_the_mirror_writes_deletes_and_stays_in_its_folder(mirrored):
    files = {"a/b.yaml": "é", "c.png": {"base64": "AAE="}, "../out.yaml": "x", "nul\0": "x"}
    assert mirror(mirrored, files) == {"a/b.yaml": "é".encode(), "c.png": b"\0\1"}
    assert mirror(mirrored, {"a": "now a file", "a/b.yaml": None}) == {"a": b"now a file", "c.png": b"\0\1"}
    assert mirror(mirrored, {"d.yaml": ""}, replace_all=True) == {"d.yaml": b""}


def test_an_edit_of_the_same_length_is_seen_at_once(mirrored):
    for name in ("Frost", "Flame"):
        mirror(mirrored, {"pack.yaml": HEADER.replace("Frost", name)})
        assert json.loads(mirrored.answer('{"do": "files.about"}', print))["name"] == name
