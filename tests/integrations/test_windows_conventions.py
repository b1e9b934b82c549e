"""What differs for users of Windows. These tests run on any system."""

from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from rulewright.cli import group
from rulewright.diagnostics import shell
from rulewright.packs.file_names import file_names, is_reserved_on_windows
from support import write


@pytest.mark.parametrize(
    ("platform", "environment", "word", "written"),
    [
        ("linux", {}, "my game.save", "'my game.save'"),
        ("darwin", {}, "$5.save", "'$5.save'"),
        ("win32", {}, r"C:\Spiele\höhle.save", r"C:\Spiele\höhle.save"),
        ("win32", {}, "Bram's game.save", '"Bram\'s game.save"'),
        ("win32", {"PROMPT": "$P$G"}, "D&D", '"D&D"'),
        ("win32", {"PROMPT": "$P$G"}, "Bram's $5", '"Bram\'s $5"'),
        ("win32", {}, "Bram's $5", "'Bram''s $5'"),
        ("win32", {"MSYSTEM": "MINGW64"}, r"games\a.save", r"'games\a.save'"),
    ],
)
def test_a_command_is_quoted_for_the_users_shell(monkeypatch, platform, environment, word, written):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(shell, "os", SimpleNamespace(environ=environment))
    assert shell.shell_command("play", "--save", word) == f"play --save {written}"


def test_a_piped_line_may_keep_the_quotes_that_cmd_passes_on():
    def play(lines):
        return CliRunner().invoke(group, ["play", "rickety_bridge", "--seed", "1"], input=lines).stdout

    plain = play("bram test difficulty=7 bid=7\n? bram.energy\n")
    assert "succeeds" in plain
    assert play('"bram test difficulty=7 bid=7" \r\n"? bram.energy" \r\n') == plain
    assert play('"bram" test difficulty=7 bid="7"\n? bram.energy\n') == plain


def test_no_new_file_is_named_as_a_device():
    assert all(map(is_reserved_on_windows, ["con", "Con.yaml", "NUL.tar.gz", "com1.md", "lpt² .txt"]))
    assert not any(map(is_reserved_on_windows, ["cone.yaml", "icon.yaml", "com10.md", "a.con"]))
    assert [next(file_names(stem, ".yaml")) for stem in ("con", "cone")] == ["con_2.yaml", "cone.yaml"]


def test_no_translation_is_named_as_a_device(tmp_path):
    write(tmp_path, {"pack.yaml": "pack: {id: frost, name: Frost, version: 1.0.0}"})
    done = CliRunner().invoke(group, ["translate", str(tmp_path), "--language", "con"])
    assert (done.exit_code, "`con.po`" in done.stderr) == (2, True)
    assert not (tmp_path / "locale").exists()
