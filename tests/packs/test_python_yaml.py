"""A file means the same with PyYAML's C part and without it, as in a browser."""

import pytest
import yaml

from rulewright.diagnostics import Report, Source
from rulewright.packs import reading
from rulewright.packs.python_yaml import PythonYamlLoader

pytestmark = pytest.mark.skipif(not yaml.__with_libyaml__, reason="PyYAML has no C part to compare with")


@pytest.mark.parametrize(
    "text",
    [
        "a: {prompt: On whom?, type: character}\n",
        "a: [what? this, or?that]\n",
        "a: Who?\nb: 'Who?'\nc: |\n  Who?\n",
        "a:\t1\nb: 2\t\nc: 3\t# why\n",
        "a: one\ttwo\nb: 'one\ttwo'\nc: |\n  one\ttwo\n  \tthree\n",
        "a: |\n  \tone\n",
        "a: >\n\n  \tone\n  two\n",
        "a: |2\n  \tone\n",
        "a: |\n    one\n  \ttwo\n",
        "a: |\n  one\n\t\nb: 1\n",
        "a: [1,\t2]\n",
        "a:\n\tb: 1\n",
        "a:\n  -\tb\n",
        "a: {b:, c: 1}\n",
        "a: 🔥 é\nb: [1\n",
        "a: \x07\n",
    ],
)
def test_both_parsers_give_the_same_values_and_mistakes(text, monkeypatch):
    def read(loader):
        monkeypatch.setattr(reading, "YamlLoader", loader)
        report = Report()
        root = reading.read_yaml(Source("a.yaml", text), report)
        return root and root.plain(), [each.as_json() for each in report]

    assert read(PythonYamlLoader) == read(yaml.CSafeLoader)
