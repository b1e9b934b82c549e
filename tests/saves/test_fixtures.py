"""Each folder of tests/fixtures holds a save that a released version made. Never make one again: add another."""

import shutil
from contextlib import closing

from click.testing import CliRunner

from rulewright.cli import group
from rulewright.saves.file import SaveFile
from rulewright.saves.session import open_session
from rulewright.web.table.settings import TableSettings
from support import ROOT

FIRST = ROOT / "tests/fixtures/1.0"


def test_the_save_of_1_0_opens_and_plays_on(tmp_path):
    shutil.copytree(FIRST, tmp_path, dirs_exist_ok=True)
    with closing(SaveFile.open(tmp_path / "winter.save")) as file:
        assert file.pending.line == "bram attack"
    with open_session(tmp_path / "campaign.yaml", tmp_path / "winter.save") as session:
        game = session.game
        assert session.opening.ok
        assert not [each for each in session.opening.messages if "Warning" in each.text]
        # The question is still open only if the built-in packs are as they were.
        game.cancel()
        assert (game.seed, session.setting("note"), game.rules.mode) == (11, "kept", "d10")
        assert game.value("options.overbid_loss") == "difference"
        assert game.value("[bram.energy, mira.energy, troll.energy, wolf_1.energy]") == (7, 4, 8, 3)
        assert (
            game.value("has(troll, chilled) and has(bram, rimed) and bram.rides == rosebud and fight.turn == bram")
            is True
        )
        assert game.redo().ok
        assert game.value("troll.energy") == 5
        assert game.play("bram pass").ok
        assert game.play("mira cast ice_lance wolf_1").ok
        assert game.value("mira.energy == 0 and wolf_1.energy == 2") is True
        assert session.reload("hand").ok
        assert game.value("bram.hand")[:2] == ("four_of_diamonds", "jack_of_spades")
        while game.undo().ok:
            pass
        assert game.value("bram.energy == 10 and not any(sledges) and not fight.on") is True


def test_the_log_of_1_0_can_be_read(tmp_path):
    save = shutil.copy(FIRST / "winter.save", tmp_path)
    log = CliRunner().invoke(group, ["log", save]).output
    assert "- Bram fails, with 4 against a DS of 7." in log
    assert "- The option overbid_loss is now difference; it was one." in log


def test_the_save_in_format_3_opens_with_its_links_and_its_translation(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/save-3", tmp_path, dirs_exist_ok=True)
    log = CliRunner().invoke(group, ["log", str(tmp_path / "harbour.save"), "--as", "mira"]).output
    assert "- Mira wirkt Bö." in log and "- Klatschnass ist nun Troll." in log and "2026" in log
    assert "Lurker" not in log
    with open_session(tmp_path / "campaign.yaml", tmp_path / "harbour.save") as session:
        game = session.game
        assert TableSettings.of(session).tokens == {"gm": "link-of-the-gm", "mira": "link-of-mira"}
        assert game.value("[mira.energy, troll.energy, lurker.energy]") == (6, 7, 4)
        assert game.value("has(troll, soaked)") is True
        assert game.redo().ok
        assert game.value("[mira.energy, troll.energy]") == (2, 3)
