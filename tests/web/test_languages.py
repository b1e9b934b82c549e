"""The table and the book in a made-up language, which puts ⟦brackets⟧ round every text that can be translated."""

import re
import runpy
import shutil
from html import unescape
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import polib
import pytest
from click.testing import CliRunner

from rulewright.cli.commands import book
from rulewright.packs.translations.extraction import source_texts
from rulewright.saves.snapshots import game_at
from support.tables import PATIENCE, Screen, Served, Socket, dial

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    """A bundled game, with a catalogue `xx` of all that the extractors find in it, its packs and the engine."""
    path = shutil.copy(ROOT / "content/games/rickety_bridge.yaml", tmp_path_factory.mktemp("game"))
    rules = game_at(path, 1, None, {}).rules
    roots = [file.root for pack in rules.choice.packs for file in pack.files] + [r for _, r in rules.setup.overlays]
    roots += [rules.setup.header.with_value({"campaign": rules.setup.header})]
    texts = [*source_texts(rules.names, roots), *runpy.run_path(ROOT / "tools/extract_messages.py")["engine_texts"]()]
    catalog = polib.POFile()
    # Brackets round each word survive Markdown, and a text that is cut short.
    word = re.compile(r"\{[^{}]*\}|\]\([^()]*\)|([^\W\d_]+)")
    for text in {each.text for each in texts}:
        catalog.append(polib.POEntry(msgid=text, msgstr=word.sub(lambda m: f"⟦{m[1]}⟧" if m[1] else m[0], text)))
    (Path(path).parent / "locale").mkdir()
    catalog.save(str(Path(path).parent / "locale/xx.po"))
    return path


def missed(text):
    """The words outside all brackets. Dice and single letters are the same in any language."""
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return set(re.findall(r"[^\W\d_]{2,}", text))


def words_of(html):
    html = re.sub(r"<(style|script)\b.*?</\1>", "", html, flags=re.DOTALL)
    return unescape(" ".join([re.sub("<[^>]*>", " ", html), *re.findall('aria-label="([^"]*)"', html)]))


@pytest.mark.parametrize("flags", [[], ["--sheets"], ["--cards", "spells"]])
def test_no_text_is_missed_on_paper(campaign, tmp_path, flags):
    out = tmp_path / "out.html"
    done = CliRunner().invoke(book.command, [campaign, "--language", "xx", "--out", str(out), *flags])
    assert done.exit_code == 0, done.output
    page = out.read_text(encoding="utf-8")
    assert '<html lang="xx">' in page
    # The credits name people, licences and addresses.
    assert missed(words_of(re.sub('<section class="chapter credits">.*', "", page, flags=re.DOTALL))) == set()


def test_two_seats_read_one_game_in_two_languages(campaign):
    with Served(campaign, language="xx") as served:
        (pip,) = served.sit("pip")
        mira = Socket(served.enter_context(dial(served.link("mira"), additional_headers={"Cookie": "language=en"})))
        assert pip.screen()["sheet mira"]["name"] == "⟦Mira⟧"
        assert mira.screen()["sheet pip"]["name"] == "Pip"
        assert missed(pip.move("undo")) == set()
        assert mira.move("undo") == "That is for the GM to do."
        assert "⟦" not in mira.traffic() and "u27e6" not in mira.traffic()


@pytest.mark.parametrize(("cookie", "language"), [("xx", "xx"), ("../xx", "en")])
def test_a_page_is_sent_its_own_labels_and_none_of_the_games(campaign, cookie, language):
    with Served(campaign) as served:
        request = Request(served.link("pip"), headers={"Cookie": f"language={cookie}"})
        page = build_opener(ProxyHandler({})).open(request, timeout=PATIENCE).read().decode()
    assert f'<html lang="{language}">' in page
    assert ("Seal it" in page) == (missed(words_of(page)) == set()) == (language == "xx")
    assert "Mira" not in page


def test_no_text_is_missed_on_a_players_page(campaign, browser):
    with Served(campaign) as served:
        pip = Screen(browser, served.link("pip"))
        served.callback(pip.context.close)
        with pip.page.expect_navigation():
            pip.page.get_by_label("Language").select_option("xx")
        seen = []

        def look(at):
            pip.page.locator(at).first.wait_for()
            # Each language in the menu has its own name.
            seen.append(words_of(re.sub('<select id="language".*?</select>', "", pip.page.content())))

        look("#dock .actions")
        pip.press("⟦Test⟧")
        look("dialog form")
        pip.press("⟦Close⟧")
        (mira,) = served.sit("mira")
        assert mira.play("mira attack pip") is None
        look("#dock .waiting")
        mira.answer("7")
        look("#dock form")
        pip.pick("5")
        pip.press("⟦Seal⟧ ⟦it⟧")
        look("#dock .actions")
        assert missed(" ".join(seen)) == set()
        assert pip.faults == []
