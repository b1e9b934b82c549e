"""The folder's file store, the cache of linked rules, and the handler's last resort."""

import pytest

from rulewright.diagnostics import PackError
from rulewright.web.studio import files
from rulewright.web.studio.handler import handle
from rulewright.web.studio.project import Project
from support import CONTENT, write
from support.studio import ask

PACK = "pack: {id: frost, name: Frost Magic, version: 1.0.0}\n"


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {"frost/pack.yaml": PACK}).parent


def read(folder, **known):
    return ask(folder, {"do": "files.read", "known": known})["files"]


def save(folder, contents, seen=None):
    seen = read(folder) if seen is None else seen
    changes = {
        name: {"content": content, "version": seen.get(name, {}).get("version")} for name, content in contents.items()
    }
    return ask(folder, {"do": "files.write", "files": changes})


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff"), ("cp1252", "")],
)
def test_a_file_keeps_its_encoding_and_line_ends(folder, encoding, mark, line_end):
    old, new = "# The café’s own rules\nbands: {}\n", "# The café’s own rules\n# Déjà vu\nbands: {}\n"
    (folder / "a.yaml").write_bytes((mark + old.replace("\n", line_end)).encode(encoding))
    assert read(folder)["a.yaml"]["content"] == old
    save(folder, {"a.yaml": new})
    assert (folder / "a.yaml").read_bytes() == (mark + new.replace("\n", line_end)).encode(encoding)


def test_untouched_lines_keep_their_own_ends_and_the_file_its_permissions(folder):
    path = folder / "a.md"
    path.write_bytes(b"one\r\ntwo\nthree\r\n")
    path.chmod(0o600)
    mode = path.stat().st_mode
    save(folder, {"a.md": "one\ntwo\nnew\nthree\n"})
    assert (path.read_bytes(), path.stat().st_mode) == (b"one\r\ntwo\nnew\r\nthree\r\n", mode)
    path.chmod(0o400)
    assert "read-only" in save(folder, {"a.md": ""})["error"]


def test_a_letter_that_the_old_encoding_lacks_makes_the_file_utf8(folder):
    (folder / "a.md").write_bytes("The café is open\n".encode("cp1252"))
    save(folder, {"a.md": "The café is on 火\n"})
    assert (folder / "a.md").read_bytes() == "The café is on 火\n".encode()


def test_only_changes_are_read_again_and_a_picture_stays_bytes(folder):
    project, picture = Project(folder), {"base64": "iVBORw0KGgo="}
    save(project, {"art/a.png": picture, "a.md": "a", ".github/workflows/check.yml": "on: push\n"})
    write(folder, {".git/config.yaml": "", "run.py": ""})
    first = read(project)
    assert set(first) == {"pack.yaml", "art/a.png", "a.md", ".github/workflows/check.yml"}
    assert first["art/a.png"]["content"] == picture
    known = {name: file["version"] for name, file in first.items()}
    assert read(project, **known) == {}
    (folder / "art/a.png").unlink()
    write(folder, {"a.md": "later"})
    assert {name: file and file["content"] for name, file in read(project, **known).items()} == {
        "art/a.png": None,
        "a.md": "later",
    }


@pytest.mark.parametrize("mine", [{"a.md": "mine"}, {"a.md": None}, {"new.md": "mine"}, {"gone.md": "mine"}])
def test_nothing_is_written_over_an_outside_change(folder, mine):
    write(folder, {"a.md": "old", "gone.md": "old"})
    seen = read(folder)
    write(folder, {"a.md": "theirs", "new.md": "theirs"})
    (folder / "gone.md").unlink()
    before = everything(folder)
    assert save(folder, {"other.md": "mine"} | mine, seen) == {"conflict": True}
    assert everything(folder) == before


@pytest.mark.parametrize(
    "name",
    ["../out.yaml", "a/../b.yaml", "link.yaml", "linked/a.yaml", ".git/a.yaml", ".a.yaml", "a.py", "", "a\0.yaml"],
)
@pytest.mark.posix
def test_only_a_packs_own_files_are_written(folder, tmp_path, name):
    write(tmp_path, {"outside/a.yaml": "secret"})
    (folder / "link.yaml").symlink_to(tmp_path / "outside/a.yaml")
    (folder / "linked").symlink_to(tmp_path / "outside")
    before = everything(tmp_path)
    assert list(read(folder)) == ["pack.yaml"]
    for refused in (name, str(tmp_path / "out.yaml"), str(folder / "absolute.yaml")):
        reply = save(folder, {refused: "text"})
        assert f"`{refused}` is" in reply["error"]
    assert everything(tmp_path) == before


def test_a_one_file_pack_is_that_file_alone(tmp_path):
    main = write(tmp_path, {"frost.yaml": PACK, "diary.md": "private"})
    assert ask(main, {"do": "files.about"})["pack_path"] == "frost.yaml"
    assert list(read(main)) == ["frost.yaml"]
    assert "This pack is one file" in save(main, {"diary.md": ""})["error"]
    save(main, {"frost.yaml": PACK + "# more\n"})
    assert main.read_text() == PACK + "# more\n"


def test_a_built_in_pack_is_read_only():
    assert "built in" in ask(CONTENT / "energy", {"do": "files.about"})["read_only"]
    assert "built in" in ask(CONTENT / "energy", {"do": "files.write", "files": {}})["error"]


def test_rules_are_linked_again_only_after_a_change(folder, tmp_path):
    base = write(tmp_path, {"base/pack.yaml": "pack: {id: base, name: Base, version: 1.0.0}\n"})
    write(folder, {"pack.yaml": PACK.replace("}", ", requires: {base: {path: ../base}}}")})
    project = Project(folder)
    first = project.linked().rules
    assert project.linked().rules is first
    stamps = ask(project, {"do": "files.read"})["required"]
    write(base.parent, {"more.yaml": "conditions: {cold: {}}\n"})
    assert ask(project, {"do": "files.read"})["required"] != stamps
    second = project.linked().rules
    assert "cold" in second.entries("conditions")
    broken = write(folder, {"broken.yaml": "conditions: ["})
    assert (project.linked().rules, project.linked().stale) == (second, True)
    with pytest.raises(PackError):
        Project(folder).linked()
    broken.unlink()
    assert not project.linked().stale


def test_a_fault_in_a_route_becomes_an_error(folder, monkeypatch):
    monkeypatch.setitem(files.ROUTES, "about", lambda project, request: 1 / 0)
    reply = handle(Project(folder), {"do": "files.about"})
    assert "a fault of its own (ZeroDivisionError" in reply["error"]
