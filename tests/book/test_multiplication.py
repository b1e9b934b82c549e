import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from rulewright.book.markup import as_cell, as_html, as_markdown
from rulewright.cli.prompt import screen
from rulewright.web.table import parts

PRODUCTS = [
    "1d6*2 or 1d8*3",
    "2*level or 3*level",
    "level*2, and later level*3",
    "(1d6+1)*2 or (1d8+1)*(2+rank)",
    "STR*DEX or STR*CON",
    "2*3*4",
    "2 * 3 * 4",
    "1d6*-1 or 50%*rank or 1d8*2",
    "2**3 or 2**4",
    "等级*2或等级*3",
    "уровень*2 или уровень*3",
]
EMPHASIS = {
    "*1d6*2* or **1d8*3**": "<em>1d6*2</em> or <strong>1d8*3</strong>",
    "*deals 2*level damage*": "<em>deals 2*level damage</em>",
    "1d6*2, *at most*, or (*3*)": "1d6*2, <em>at most</em>, or (<em>3</em>)",
    "un*believ*able *magic missile*s": "un<em>believ</em>able <em>magic missile</em>s",
    "造成*2点*伤害": "造成<em>2点</em>伤害",
    "***both*** _2_": "<em><strong>both</strong></em> <em>2</em>",
}


def at_the_prompt(text):
    return [each for each in Console().render(screen.prose(text)) if each.text.strip()]


@pytest.mark.parametrize("text", PRODUCTS)
def test_a_product_keeps_its_stars_everywhere(text):
    assert as_html(text) == f"<p>{text}</p>"
    assert MarkdownIt().render(as_markdown(text)) == MarkdownIt().render(as_cell(text)) == f"<p>{text}</p>\n"
    assert parts.prose(text) == [["p", text]]
    assert "".join(each.text for each in at_the_prompt(text)).strip() == text


@pytest.mark.parametrize("text", EMPHASIS)
def test_emphasis_still_works_in_the_book(text):
    assert as_html(text) == MarkdownIt().render(as_markdown(text)).strip() == f"<p>{EMPHASIS[text]}</p>"


def test_emphasis_still_works_at_the_prompt_and_the_table():
    text = "1d6*2 *or* 1d8*3"
    assert [each.text for each in at_the_prompt(text) if each.style and each.style.italic] == ["or"]
    assert parts.prose(text) == [["p", "1d6*2 ", ["em", "or"], " 1d8*3"]]
