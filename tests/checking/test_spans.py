"""A diagnostic marks exactly the word that is wrong, however its script is written and saved."""

import pytest

from rulewright.checking.checker import check

HEADER = "pack: {id: sample, name: 🎲 Sample\u2028Pack, version: 1.0.0}\nactions:\n  wave:\n    name: Wave 👋🏽\n"
SCRIPTS = {
    "plain": '    effect: say("🔥 é") tell(oops, "x")\n',
    "plain, on two lines": '    effect: say("🔥")\n      tell(oops, "x")\n',
    "single quotes": "    effect: 'say(\"it''s 🔥\") tell(oops, \"x\")'\n",
    "double quotes": '    effect: "say(\\"\\U0001F525 \\u00e9\\")\\n\\ttell(oops, \\"x\\")"\n',
    "block": '    effect: |  # 🔥 a comment\n      say("🔥")\n\n      # tell\n      say("🔥") tell(oops, "x")\n',
    "block with an indent": '    effect: |2-\n        say("🔥")\n      tell(oops, "x")\n',
    "folded": '    effect: >\n      say("🔥")\n      tell(oops, "x")\n',
    "anchored": '    effect: &tell |\n      tell(oops, "x")\n',
    "inside text": '    effect: |\n      say("🔥 \\"{actor}\\" and {1 + oops}")\n',
    "inside a description": '    effect: say("x")\n    text: >-\n      🔥 one\n      and {oops}.\n',
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("style", SCRIPTS)
def test_the_span_is_the_wrong_word(style, line_end, tmp_path):
    text = HEADER + SCRIPTS[style]
    (tmp_path / "sample.yaml").write_bytes(text.replace("\n", line_end).encode())
    [found] = (each.as_json() for each in check([tmp_path]))
    line = text.split("\n")[found["line"] - 1]
    assert (found["code"], found["end_line"]) == ("unknown-name", found["line"])
    assert line[found["column"] - 1 : found["end_column"] - 1] == "oops"


def test_the_marks_stand_under_the_word_after_wide_characters(tmp_path):
    (tmp_path / "sample.yaml").write_text(HEADER + '    effect: say("🔥{oops}")\n', encoding="utf-8")
    quoted, marks = str(check([tmp_path])[0]).split("\n")[3:5]
    assert marks.index("^^^^") == quoted.index("oops") + 1
