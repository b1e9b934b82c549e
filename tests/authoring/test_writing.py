from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.diagnostics import Report
from rulewright.packs.reading import read_yaml, source_of
from rulewright.packs.writing import file_text, to_yaml

PIECES = [*"ab1() \n\t\r#:-?,[]{}'\"|>!&*%@`\\.~é🃏\x85\xa0\u2028\ufeff\x00", "true", "null", "<<", "---", "...", "010"]
TEXTS = st.lists(st.sampled_from([*PIECES, "many words " * 12]), max_size=6).map("".join)
VALUES = st.recursive(
    TEXTS | st.integers(-(10**9), 10**9) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS.map(lambda key: key[:80]), inner, max_size=3),
    max_leaves=6,
)


def read_back(text):
    report = Report()
    root = read_yaml(source_of("file.yaml", text), report)
    assert [str(each) for each in report] == []
    return root.plain()


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(VALUES, VALUES)
def test_whatever_is_written_reads_back_exactly(one, other):
    sections = {"first": {"one": {"key": one}, "other": {"key": other}}, "second": one}
    assert read_back(file_text(sections)) == sections


def test_it_is_as_tidy_as_a_person_would_write_it():
    entry = {"name": "Éclair", "on": "no", "text": "Bang: 3", "ds": "7", "tags": ["a", "b"], "effect": "stop\n"}
    assert to_yaml(entry) == "name: Éclair\non: no\ntext: 'Bang: 3'\nds: '7'\ntags: [a, b]\neffect: |\n  stop\n"
