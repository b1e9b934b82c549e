"""Character sheets as Chromium prints them."""

import re

import pytest

from rulewright.book.printing import print_sheets
from rulewright.saves.session import open_session
from rulewright.saves.snapshots import game_at


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_character_of_a_save_fills_one_page(browser, tmp_path, paper):
    with open_session("rickety_bridge", tmp_path / "game.save", seed=1) as session:
        for line in ("mira cast shield mira", "gm make character Wren npc=false class=wizard"):
            assert session.game.play(line).ok
    with browser.new_page() as page:
        page.set_content(print_sheets(game_at(tmp_path / "game.save")))
        assert page.locator(".sheet h2").all_text_contents() == ["Bram", "Pip", "Mira", "Wren"]
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 4
