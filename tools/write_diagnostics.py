"""Writes docs/diagnostics.md from the table of codes: `python tools/write_diagnostics.py`."""

from itertools import groupby
from pathlib import Path

from rulewright.checking.codes import codes

PAGE = Path(__file__).resolve().parents[1] / "docs" / "diagnostics.md"
TOP = """\
# Diagnostics

<!-- Written by tools/write_diagnostics.py from engine/rulewright/checking/codes.yaml. -->

Every code that [`check`](checking.md) reports. `rulewright explain CODE` prints the same. An example is the body of a
pack, unless it has a `pack:` or `campaign:` of its own; `# file: NAME` starts another file.
"""


def page() -> str:
    parts = [TOP]
    for topic, listed in groupby(codes().values(), lambda each: each.topic):
        parts += [f"## {topic}\n", *(f"### {each.id}\n\n{each.as_markdown()}" for each in listed)]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
