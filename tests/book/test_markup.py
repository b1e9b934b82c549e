import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rulewright.book.markup import as_html, as_markdown, escaped
from support import write
from support.homebrew import NASTY, hostile_pack

PIECES = [
    *"<>[]()!`*_\\|#&;:-~ \n\n",
    *("<b>", "<!--", "](", "![a](b.png)", "[a](javascript:x)", "[a](https://a.example)", "[a]: data:x", "[a]"),
    *("```", "    ", "1. ", "> ", "&lt;", "\n|a|b|\n|-|-|\n", "<https://a.example>", "word"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
SAFE_TAGS = "p em strong s code pre a ul ol li blockquote table thead tbody tr th td hr br h1 h2 h3 h4 h5 h6"


class Trusting(MarkdownIt):
    """A reader that lets through all that it is given."""

    def validateLink(self, url):
        return True


READER = Trusting("commonmark").enable(["table", "strikethrough"])


def assert_inert(html):
    assert set(re.findall(r"</?([^\s>]*)", html)) <= set(SAFE_TAGS.split())
    assert all(re.match("https?://|#", link) for link in re.findall('<a href="([^"]*)"', html))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(texts)
def test_no_text_brings_in_html_images_or_odd_links(text):
    assert_inert(as_html(text))
    assert_inert(READER.render(as_markdown(text)))
    assert re.findall("<[^>]*>", READER.render("a " + escaped(text))) == ["<p>", "</p>"]


def test_a_hostile_packs_markdown_book_is_inert(book, tmp_path):
    html = READER.render(book(write(tmp_path, {"nasty.yaml": hostile_pack()}), "--gm"))
    assert_inert(html)
    assert "&lt;script&gt;" in html
    with pytest.raises(AssertionError):
        assert_inert(READER.render(NASTY))


def test_ordinary_markdown_comes_through():
    text = "A *b* **c** `d_e` [f](https://a.example/g)\n\n1. h\n2. i\n\n> j\n\n| k | l |\n| --- | --- |\n| -1 | +2 |"
    assert as_markdown(text) == text


def test_a_texts_headings_stay_below_its_entrys():
    assert as_html("# Big", under=3) == "<h4>Big</h4>"


def test_endless_emphasis_is_flattened():
    assert as_markdown("*" * 3000 + "deep" + "*" * 3000).strip("*") == "deep"
