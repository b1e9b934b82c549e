"""Each limit holds at its edge, and what is past it is refused with a message."""

import os
from itertools import pairwise

import pytest

from rulewright.checking.checker import check
from rulewright.diagnostics import Report, Source, UsageError
from rulewright.lang import limits
from rulewright.lang.syntax import parse
from rulewright.lang.syntax_errors import ScriptSyntaxError
from rulewright.packs import dependencies, loader, merging, reading
from support import write

HEADER = "pack: {id: sample, name: Sample, version: 1.0.0}\n"


def read(text):
    report = Report()
    reading.read_yaml(Source("sample.yaml", text), report)
    return [each.code for each in report]


def codes(path):
    return [each.code for each in check([path])]


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        (reading.MAX_NESTING, lambda n: "a: " + "[" * (n - 1) + "]" * (n - 1)),
        (reading.MAX_NESTING, lambda n: "".join(" " * at + "a:\n" for at in range(n))),
        (reading.MAX_NESTING, lambda n: f"a: &a {'[' * 20}{']' * 20}\nb: {'[' * (n - 21)}*a{']' * (n - 21)}"),
        (reading.NUMBER_LENGTH, lambda n: "a: " + "9" * n),
        (reading.MAX_ALIASED // 1000, lambda n: f"a: &a [{'1,' * 888}]\nb: [{'*a,' * n}]"),
    ],
    ids=["brackets", "indents", "nesting through an alias", "digits", "aliases"],
)
def test_yaml_limits(limit, text):
    assert (read(text(limit)), read(text(limit + 1))) == ([], ["too-large"])


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30)),
        "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(30)),
        f"a: &a {'x' * 100_000}\nb: [{'*a,' * 1000}]",
        "a: " + "[" * 1_000_000,
        "a: " + "9" * 1_000_000,
    ],
    ids=["aliases of aliases", "merges of merges", "aliases of a long text", "brackets", "digits"],
)
def test_bombs(text):
    assert read(text) == ["too-large"]


def test_an_alias_cannot_hold_itself():
    assert read("a: &a [*a]") == ["yaml-syntax"]


def test_the_size_of_a_file(tmp_path):
    (path := tmp_path / "sample.yaml").write_bytes((HEADER + "#").encode().ljust(reading.FILE_SIZE, b"x"))
    assert codes(path) == []
    path.write_bytes(path.read_bytes() + b"x")
    assert codes(path) == ["too-large"]


def test_the_values_in_a_file(monkeypatch):
    monkeypatch.setattr(reading, "MAX_VALUES", 100)
    assert (read(f"a: [{'1,' * 97}]"), read(f"a: [{'1,' * 98}]")) == ([], ["too-large"])


def test_the_files_in_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "FILES", 20)
    write(tmp_path, {"pack.yaml": HEADER, **{f"{at}.yaml": "" for at in range(19)}})
    assert codes(tmp_path) == []
    write(tmp_path, {"more.yaml": ""})
    assert codes(tmp_path) == ["too-large"]


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        (limits.SCRIPT_LENGTH, lambda n: "1".ljust(n)),
        (limits.SCRIPT_DEPTH, lambda n: "+".join("1" * n)),
        (limits.SCRIPT_DEPTH, lambda n: "-" * (n - 1) + "1"),
        (limits.SCRIPT_DEPTH, lambda n: "(" * (n - 1) + "1" + ")" * (n - 1)),
        (limits.SCRIPT_DEPTH, lambda n: "a" + ".b" * (n - 1)),
    ],
    ids=["length", "a flat sum", "signs", "brackets", "fields"],
)
def test_script_limits(limit, text):
    assert parse(text(limit), "value").parts is not None
    with pytest.raises(ScriptSyntaxError) as refusal:
        parse(text(limit + 1), "value")
    assert refusal.value.code == "too-large"


@pytest.mark.parametrize(
    ("sound", "past", "code"),
    [
        (limits.NUMBER, limits.NUMBER + 1, "too-large"),
        (1, "9" * 40_000, "too-large"),
        (f"{limits.DICE_COUNT}d6", f"{limits.DICE_COUNT + 1}d6", "bad-dice"),
        (f"1d{limits.DICE_SIDES}", f"1d{limits.DICE_SIDES + 1}", "bad-dice"),
        ("1d6", f"1d{'9' * 40_000}", "bad-dice"),
        ("+".join("1" * (limits.SCRIPT_DEPTH - 2)), "+".join("1" * 20_000), "too-large"),
    ],
    ids=["number", "digits", "count of dice", "sides", "digits of sides", "depth"],
)
def test_numbers_in_scripts(sound, past, code, tmp_path):
    for value, wanted in ((sound, []), (past, [code])):
        text = f"{HEADER}procedures:\n  count_up:\n    returns: number\n    effect: return {value}"
        assert codes(write(tmp_path, {"sample.yaml": text})) == wanted


def test_a_chain_of_requires(tmp_path):
    last = dependencies.REQUIRES_DEPTH
    for at in range(last + 1):
        needs = f"{{p{at + 1}: {{path: p{at + 1}.yaml}}}}" if at < last else "{}"
        write(tmp_path, {f"p{at}.yaml": f"pack: {{id: p{at}, name: P, version: 1.0.0, requires: {needs}}}"})
    assert (codes(tmp_path / "p1.yaml"), codes(tmp_path / "p0.yaml")) == ([], ["too-large"])


@pytest.mark.parametrize("step", [1, -1], ids=["forwards", "backwards"])
def test_a_chain_of_likes(step, tmp_path):
    for length, wanted in ((merging.LIKE_DEPTH, set()), (merging.LIKE_DEPTH + 1, {"too-large"}), (2000, {"too-large"})):
        ids = [f"c{at:04}" for at in range(length + 1)][::step]
        chain = "".join(f"  {one}: {{like: {other}}}\n" for one, other in pairwise(ids))
        assert set(codes(write(tmp_path, {"sample.yaml": f"{HEADER}conditions:\n{chain}  {ids[-1]}: {{}}"}))) == wanted


def test_the_length_of_a_text_that_is_filled_in(tmp_path):
    # At the limit it compiles, though what it gives is longer than a text may be.
    for length, wanted in ((limits.SCRIPT_LENGTH, ["unprintable-text"]), (limits.SCRIPT_LENGTH + 1, ["too-large"])):
        text = f"{HEADER}rules:\n  long:\n    text: {'One is {1}'.ljust(length, '.')}"
        assert codes(write(tmp_path, {"sample.yaml": text})) == wanted


def test_the_mistakes_in_one_file():
    assert read("a: 1\n" * (reading.MAX_ERRORS + 1)) == ["duplicate-key"] * reading.MAX_ERRORS
    assert read("a: 1\n" * (reading.MAX_ERRORS + 3)) == ["too-large"]


def test_copies_of_a_long_script(tmp_path):
    copies = "".join(f"  a{at}: {{like: long}}\n" for at in range(merging.MAX_COPIED // 40_000 + 1))
    text = f"{HEADER}actions:\n  long:\n    effect: {'reveal() ' * 4500}\n{copies}"
    assert codes(write(tmp_path, {"sample.yaml": text})) == ["too-large"]


def test_the_changes_to_one_entry(tmp_path):
    for count, wanted in ((merging.MAX_CHANGES, []), (merging.MAX_CHANGES + 1, ["too-large"])):
        fields = ", ".join(f"f{at}: number" for at in range(count))
        text = f"{HEADER}patch: {{records: {{side: {{fields: {{{fields}}}}}}}}}"
        assert codes(write(tmp_path, {"sample.yaml": text})) == wanted


def test_a_pack_that_requires_itself(tmp_path):
    header = "pack: {id: sample, name: Sample, version: 1.0.0, requires: {sample: {path: .}}}"
    assert codes(write(tmp_path, {"pack.yaml": header})) == ["circular"]


@pytest.mark.posix
def test_links_that_loop_or_lead_out(tmp_path):
    folder = write(tmp_path, {"sample/pack.yaml": HEADER, "outside.yaml": "private: words"}).parent
    (folder / "again").symlink_to(folder)
    assert codes(folder) == []
    (folder / "loop.yaml").symlink_to("loop.yaml")
    (folder / "out.yaml").symlink_to(tmp_path / "outside.yaml")
    assert codes(folder) == ["unreadable", "unreadable"]
    with pytest.raises(UsageError):
        check([folder / "loop.yaml"])


@pytest.mark.posix
def test_a_header_that_is_a_link_out_of_its_folder(tmp_path):
    write(tmp_path, {"outside.yaml": "private: words: here", "sample/more.yaml": ""})
    (tmp_path / "sample" / "pack.yaml").symlink_to(tmp_path / "outside.yaml")
    found = check([tmp_path / "sample"])
    assert ([each.code for each in found], "private" in str(found[0])) == (["unreadable"], False)


@pytest.mark.posix
def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.yaml")
    files = {
        "game.yaml": "campaign: {packs: [./pipe.yaml]}",
        "one.yaml": "pack: {id: one, name: One, version: 1.0.0, requires: {two: {path: pipe.yaml}}}",
    }
    write(tmp_path, files)
    assert codes(tmp_path / "game.yaml") == codes(tmp_path / "one.yaml") == ["unknown-pack"]
    assert codes(tmp_path / "pipe.yaml") == ["unreadable"]
    assert "unreadable" in codes(tmp_path)
