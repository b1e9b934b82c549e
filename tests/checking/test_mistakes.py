"""Runs the cases in `mistakes/`: files as people get them wrong, each mistake marked on its line.

`=== title` starts a case, and `--- name` a further file of it. `# error: WORDS` or `# warning: WORDS` marks a line that
must be reported once, with those words in its code, message or help; `;;` parts two marks. Any other report fails.
A first file that is no pack, campaign or scenarios becomes a pack that requires `energy`.
Each case in `scripts.txt` is the effect of a spell with a `target`. They are the files of one pack, checked once.
"""

import re
from pathlib import Path
from textwrap import indent

import pytest

from rulewright.checking.checker import check

HEADER = 'pack: {id: sample, name: Sample, version: 1.0.0, requires: {energy: ">=1"}}\n'
SPELL = "spells:\n  spark_{0}:\n    name: Spark {0}\n    cost: 2\n    params: {{target: character}}\n    effect: |\n"
MARK = re.compile(r" +# (error|warning): (.*)")
CASES = {
    f"{path.stem}: {title}": body
    for path in sorted(Path(__file__).with_name("mistakes").glob("*.txt"))
    for title, _, body in (case.partition("\n") for case in re.split("(?m)^=== ", path.read_text("utf-8"))[1:])
}
SCRIPTS = {title: CASES.pop(title) for title in list(CASES) if title.startswith("scripts: ")}


def files_of(body):
    first, *rest = re.split(r"(?m)^--- (\S+)\n", body)
    if first.strip() and not re.search(r"(?im)^(pack|campaign|scenarios):|^# as it is", first):
        first = HEADER + first
    return ({"sample.yaml": first} if first.strip() else {}) | dict(zip(rest[::2], rest[1::2], strict=True))


def write_unmarked(folder, files):
    """Writes files without their marks, and returns each mark's file, line, severity and words."""
    wanted = []
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(MARK.sub("", text).replace("<nbsp>", "\xa0").replace("<tab>", "\t"), "utf-8")
        for line, written in enumerate(text.split("\n"), 1):
            if mark := MARK.search(written):
                wanted += [(str(folder / name), line, mark[1], words.strip()) for words in mark[2].split(";;")]
    return sorted(wanted, key=lambda mark: mark[:2])


def assert_as_marked(found, wanted):
    shown = "\n".join(map(str, found))
    assert [(each.file, each.line, each.severity) for each in found] == [mark[:3] for mark in wanted], shown
    for each, (*_, words) in zip(found, wanted, strict=True):
        assert words in f"{each.code}: {each.message}; {each.help}", shown


@pytest.mark.parametrize("title", CASES)
def test_each_mistake_is_reported_once_on_its_line(title, tmp_path):
    wanted = write_unmarked(tmp_path, files_of(CASES[title]))
    assert_as_marked(check([tmp_path]), wanted)


def test_each_mistake_in_a_script_is_reported_once_on_its_line(tmp_path):
    spells = {f"{at}.yaml": SPELL.format(at) + indent(body, " " * 6) for at, body in enumerate(SCRIPTS.values())}
    wanted = write_unmarked(tmp_path, {"pack.yaml": HEADER} | spells)
    assert len(wanted) >= len(SCRIPTS) > 50
    found = check([tmp_path])
    for file in sorted({each.file for each in found} | {mark[0] for mark in wanted}):
        assert_as_marked([each for each in found if each.file == file], [mark for mark in wanted if mark[0] == file])
