"""A question's help, and the moves that a text mentions."""

from rulewright.lang.move_links import as_lines, as_words
from rulewright.web.table import parts

TEXT = "Bram [tests his\nfooting](move: bram\n  test), *twice*."


def test_each_face_shows_a_move_in_its_own_way():
    assert as_words(TEXT) == "Bram tests his\nfooting, *twice*."
    assert as_lines(TEXT) == "Bram tests his\nfooting (`bram test`), *twice*."
    move = {"move": "bram test", "text": "tests his footing"}
    assert parts.prose(TEXT) == [["p", "Bram ", move, ", ", ["em", "twice"], "."]]


def test_any_other_link_stays_text():
    assert parts.prose("[a](https://example.org)") == [["p", "[a](https://example.org)"]]
