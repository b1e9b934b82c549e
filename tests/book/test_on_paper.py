"""The book and the cards as Chromium prints them, read back from the PDF by Poppler."""

import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
from itertools import pairwise

import pytest

MM = 72 / 25.4
pytestmark = [
    pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler's pdftotext is not installed"),
    pytest.mark.parametrize("paper", ["A4", "Letter"]),
]


def printed(browser, html, paper):
    """Returns each page's lines of text, as (text, left, top) in millimetres."""
    page = browser.new_page()
    page.set_content(html)
    pdf = page.pdf(format=paper)
    page.close()
    read = subprocess.run(["pdftotext", "-bbox-layout", "-", "-"], input=pdf, capture_output=True, check=True)
    return [
        [
            (" ".join(word.text for word in line), float(line.get("xMin")) / MM, float(line.get("yMin")) / MM)
            for line in each.iterfind(".//{*}line")
        ]
        for each in ET.fromstring(read.stdout).iterfind(".//{*}page")
    ]


def test_cards_are_poker_size_and_nine_to_a_page(browser, book, paper):
    html = book("energy", "--cards", "spells", out="cards.html")
    pages = printed(browser, html, paper)
    # Each card's footer starts with its kind, at the same place on the card.
    footers = [[(x, y) for text, x, y in page if text.replace(" ", "") == "SPELL"] for page in pages]
    assert [len(each) for each in footers] == [9, html.count('<article class="card') - 9]
    for axis, size in enumerate((63, 88)):
        places = sorted({round(each[axis], 1) for each in footers[0]})
        assert [b - a for a, b in pairwise(places)] == pytest.approx([size, size], abs=0.4)


def test_the_book_has_a_cover_two_columns_and_numbered_pages_that_end_well(browser, book, paper):
    html = book("rickety_bridge", out="book.html")
    cover, *pages = printed(browser, html, paper)
    assert "Rickety" in cover[0][0] and not {"Contents", "1"} & {text for text, _, _ in cover}
    headings = set(re.findall(r"<h[23][^>]*>([^<]*)<", html))
    for number, page in enumerate(pages, 2):
        *body, foot = sorted(page, key=lambda line: line[2])
        assert foot[0] == str(number)
        for column in ([line for line in body if line[1] < 100], [line for line in body if line[1] >= 100]):
            assert not column or column[-1][0] not in headings - {"Energy"}
    lefts = [x for text, x, _ in pages[1] if len(text) > 25]
    assert min(lefts) < 25 and max(lefts) > 105
