"""Runs the cases in `mistakes/`: files as people get them wrong, each mistake marked on its line.

`=== title` starts a case, and `--- name` a further file of it. `# error: WORDS` or `# warning: WORDS` marks a line that
must be reported once, with those words in its code, message or help; `;;` parts two marks. Any other report fails.
A first file that is no pack, campaign or scenarios becomes a pack that requires `energy`.
Each case in `scripts.txt` is the effect of a spell with a `target`.
"""

import re
from pathlib import Path
from textwrap import indent

import pytest

from rulewright.checking.checker import check

HEADER = 'pack: {id: sample, name: Sample, version: 1.0.0, requires: {energy: ">=1"}}\n'
SPELL = "spells:\n  spark:\n    name: Spark\n    cost: 2\n    params: {target: character}\n    effect: |\n"
MARK = re.compile(r" +# (error|warning): (.*)")
CASES = {
    f"{path.stem}: {title}": SPELL + indent(body, " " * 6) if path.stem == "scripts" else body
    for path in sorted(Path(__file__).with_name("mistakes").glob("*.txt"))
    for title, _, body in (case.partition("\n") for case in re.split("(?m)^=== ", path.read_text("utf-8"))[1:])
}


def files_of(body):
    first, *rest = re.split(r"(?m)^--- (\S+)\n", body)
    if first.strip() and not re.search(r"(?im)^(pack|campaign|scenarios):|^# as it is", first):
        first = HEADER + first
    return ({"sample.yaml": first} if first.strip() else {}) | dict(zip(rest[::2], rest[1::2], strict=True))


@pytest.mark.parametrize("title", CASES)
def test_each_mistake_is_reported_once_on_its_line(title, tmp_path):
    wanted = []
    for name, text in files_of(CASES[title]).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(MARK.sub("", text).replace("<nbsp>", "\xa0").replace("<tab>", "\t"), "utf-8")
        for line, written in enumerate(text.split("\n"), 1):
            if mark := MARK.search(written):
                wanted += [(str(tmp_path / name), line, mark[1], words.strip()) for words in mark[2].split(";;")]
    found = check([tmp_path])
    shown = "\n".join(map(str, found))
    wanted.sort(key=lambda mark: mark[:2])
    assert [(each.file, each.line, each.severity) for each in found] == [mark[:3] for mark in wanted], shown
    for each, (*_, words) in zip(found, wanted, strict=True):
        assert words in f"{each.code}: {each.message}; {each.help}", shown
