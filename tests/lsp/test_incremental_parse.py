"""Parsing only the entries that changed gives the nodes that parsing the whole file does."""

from pathlib import Path
from random import Random

import pytest

from rulewright.diagnostics import Report, Source
from rulewright.lsp.incremental_parse import reparse
from rulewright.packs.loader import File
from rulewright.packs.reading import read_yaml

TEXT = """\
# A pack.
pack: {id: frost}
spells:
  hail:
    name: "Hail 🌨"
    tags: [cold, force]
    effect: |
      damage(target, 1d4)

  # The second.
  sleet: {cost: 2}
  rime:
    text: cold
      and long
  empty:
conditions:
  chilled:
    text: >+
      Slow.

  numb:
    name: Numb
"""
PIECES = [
    "",
    "",
    "x",
    " ",
    "  ",
    "\n",
    "\n  ",
    "\n  hail:",
    "\nnew:\n",
    ":",
    ": ",
    "#",
    '"',
    "[",
    "- ",
    "? ",
    "|",
    "&a ",
    "\t",
]


def parsed(text):
    source, problems = Source("a.yaml", text), Report()
    return File(Path("a.yaml"), source, read_yaml(source, problems), problems)


def shape(node, source):
    assert node.source is source
    value = node.value
    if isinstance(value, dict):
        value = [(key, shape(each, source)) for key, each in value.items()]
    elif isinstance(value, list):
        value = [shape(each, source) for each in value]
    return node.start, node.end, node.text, node.style, value, node.key and shape(node.key, source)


def test_random_edits_give_the_same_nodes_as_a_whole_parse():
    rng, old, reused = Random(1), parsed(TEXT), 0
    for _ in range(3000):
        at = rng.randrange(len(old.source.text) + 1)
        text = old.source.text[:at] + rng.choice(PIECES) + old.source.text[at + rng.choice([0, 0, 1, 2, 9, 40]) :]
        whole = parsed(text)
        if root := reparse(old, whole.source):
            reused += 1
            assert whole.root and not list(whole.problems), text
            assert shape(root, whole.source) == shape(whole.root, whole.source), text
        old = whole if whole.root and not len(whole.problems) and rng.random() < 0.7 else parsed(TEXT)
    assert reused > 600


@pytest.mark.parametrize("text", [TEXT.replace("1d4", "2d4"), TEXT.replace("Numb", "Dull"), TEXT + "    text: Cold.\n"])
def test_typing_in_an_entry_needs_no_whole_parse(text):
    assert reparse(parsed(TEXT), Source("a.yaml", text)).plain() == parsed(text).root.plain()
