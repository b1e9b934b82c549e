"""What the GM can do at the table: lines, playing for a player, answers ahead, undo and links."""

import json
import threading

import pytest
from websockets.exceptions import ConnectionClosedOK

from rulewright.analysis import gm_odds
from rulewright.saves.session import open_session
from rulewright.web.table.settings import TableSettings
from support import write
from support.tables import PATIENCE, Served

PLOT = """
campaign: {packs: [energy], text: At dusk., gm_notes: Tom did it.}
characters: {ann: , bob: , old_tom: {name: Old Tom, npc: true}}
options:
  grim: {values: [soft, hard]}
stats:
  grit: {default: 2}
  iron_will: {formula: self.grit * 2}
  poise: {formula: self.iron_will + 1}
conditions:
  brave: {modifiers: {grit: {add: 1}}}
questions:
  vote: {type: text, secret: true}
  boon: {type: number, default: 0, max: 5, typed_only: true}
  bane: {type: number, default: 0, typed_only: true}
actions:
  swear:
    effect: |
      let one = ask(actor, vote)
      let two = ask(actor, vote)
  pray:
    effect: say("Boon {ask(gm, boon)}.")
"""


@pytest.fixture
def plot(tmp_path):
    return write(tmp_path, {"game.yaml": PLOT})


def typed(seat, line):
    reply = seat.ask("play", step=seat.screen()["step"], line=line)
    return reply.get("error") or "\n".join(reply.get("lines", ()))


def ahead_of(gm, who):
    return next(seat["ahead"] for seat in gm.screen()["gm"]["seats"] if seat["id"] == who)


def test_every_note_of_the_museum_job_can_be_followed():
    with Served("museum_job") as served:
        gm, raven = served.sit("gm", "raven")
        for line in ("raven task dexterity lock_picking", "gm show curator", "mode story"):
            assert gm.ask("read", line=line)["typed"] == line
        assert gm.ask("read", line="gm fight caught")["action"] == "fight"
        assert gm.play("stacy resist guard intelligence smooth_talking willpower notice ruling=success") is None
        assert served.table.game.result["success"] is True
        assert gm.play("raven task dexterity lock_picking") is None
        assert "The GM is playing for Raven." in raven.screen()["notices"]
        assert gm.answer("difficult") is None
        assert gm.play("gm raven resist curator dexterity stealth perception notice") is None
        assert raven.log().count("The GM played for Raven.") == 2
        explained = typed(gm, "why")
        assert "Raven's dexterity of 4 is used" in explained and "Curator's notice of" in explained
        assert f"Its total is {served.table.game.result['total']}" in explained
        assert gm.play("gm fight caught") is None
        for mode in ("hand", "story"):
            assert gm.play(f"mode {mode}") is None
            assert raven.screen()["about"]["mode"]["id"] == mode


def test_the_prompts_words_work_for_the_gm_alone(plot):
    with Served(plot) as served:
        gm, ann = served.sit("gm", "ann")
        for line, expected in {
            "? ann.poise": "is `5`",
            "gm ? 1 + 1": "is `2`",
            "help": "`odds LINE",
            "help set": "STAT",
            "help gm": "`gm remove WHO`",
            "help sett": "did you mean `set`",
            "mode": "(now)",
            "story": "At dusk.",
            "notes": "Tom did it.",
            "redo": "nothing to redo",
            "options": "`grim=soft`",
            "sheet Old Tom": "grit: 2",
            "undo": "nothing to undo",
            "undo 2": "takes nothing after it",
            "cancel": "nothing to cancel",
            "quit": "Ctrl-C",
            "ann test rolls=3": "leave the dice",
        }.items():
            assert expected in typed(gm, line)
        for line in ("undo", "? ann.poise", "option grim=hard", "odds ann rest"):
            assert ann.play(line)
        assert gm.play("gm option grim=hard") is None
        assert ann.screen()["notices"] == ["The option “Grim” is now “hard”."]
        assert gm.play("reload") is None
        assert gm.screen()["notices"] == ["Nothing in the rules has changed."]
        assert gm.play("new Ida Lee") is None
        assert gm.question()["prompt"] == "Which class?"


@pytest.mark.parametrize("subject", ["Old Tom poise", "old tom's poise", '"Old Tom".poise', "old_tom.poise"])
def test_why_takes_names_with_spaces_and_breaks_a_formula_down(plot, subject):
    with Served(plot) as served:
        [gm] = served.sit("gm")
        gm.play("add old_tom brave")
        lines = [line.partition("  [")[0] for line in typed(gm, f"why {subject}").splitlines()]
        assert lines[:6] == [
            "Old Tom's poise is 7.",
            "  The formula `self.iron_will + 1` gives 7",
            "    iron will is 6",
            "      The formula `self.grit * 2` gives 6",
            "        grit is 3",
            "          Brave adds 1",
        ]
        assert "no stat called `iron wil`" in typed(gm, "why Old Tom iron wil")


def test_players_play_on_while_odds_are_counted(plot, monkeypatch):
    go, count = threading.Event(), gm_odds.odds_for_gm
    monkeypatch.setattr(gm_odds, "odds_for_gm", lambda *given: go.wait(PATIENCE) and count(*given))
    with Served(plot) as served:
        gm, ann = served.sit("gm", "ann")
        assert "Counting" in typed(gm, "odds bob pray of ann.grit")
        assert ann.play("ann pray") is None and gm.play("gm set ann grit 9") is None
        assert "still going on" in typed(gm, "odds bob pray")
        go.set()
        while "counting" in (reply := gm.ask("odds")):
            pass
        assert reply["lines"][1].startswith("  2: 100")


def test_the_gm_answers_for_a_player_openly_and_across_a_restart(plot, tmp_path):
    with Served(plot, tmp_path / "a.save") as served:
        gm, ann, bob = served.sit("gm", "ann", "bob")
        ann.play("ann attack bob")
        ann.answer("7")
        assert gm.question() is None and "for Bob" in gm.answer("5")
        assert "for the GM" in ann.move("stand_in")
        assert gm.move("stand_in") is None
        assert bob.screen()["notices"] == ["The GM is playing for Bob."]
        assert gm.screen()["under_way"]["sealed"] == [{"by": "Ann", "words": None}]
    with Served(plot, tmp_path / "a.save") as served:
        gm, ann = served.sit("gm", "ann")
        assert gm.question()["for"] == "Bob" and gm.answer("5") is None
        assert "The GM played for Bob." in ann.log() and "for Ann" not in ann.log()
        assert gm.play("bob attack ann bid=1 bid=2") is None
        assert "The GM played for Ann." in ann.log()


def test_standing_in_shows_no_sealed_answer(plot):
    with Served(plot) as served:
        gm, ann = served.sit("gm", "ann")
        gm.play("ann swear")
        assert gm.question()["for"] == "Ann"
        ann.answer("omicron")
        assert gm.question() is None and "has sealed an answer" in gm.move("stand_in")
        ann.answer("again")
        typed(gm, "why")
        assert "omicron" not in gm.traffic()


def test_a_hand_is_shown_only_when_the_gm_asks_to_answer():
    with Served("museum_job", mode="hand") as served:
        [gm] = served.sit("gm")
        gm.play("raven task dexterity lock_picking")
        gm.answer("difficult")
        assert gm.question() is None
        gm.move("stand_in")
        assert gm.answer(gm.question()["choices"][0][0]) is None


def test_apply_keeps_the_answers_ahead_that_fit(plot, tmp_path):
    with Served(plot) as served:
        [gm] = served.sit("gm")
        assert "cannot be laid down" in gm.ask("ahead", who="ann", answers={"gm.boon": "6"})["error"]
        gm.ask("ahead", who="ann", answers={"gm.boon": "4", "gm.bane": "1"})
        gm.ask("ahead", who="bob", answers={"gm.boon": "2"})
        write(tmp_path, {"game.yaml": PLOT.replace("max: 5", "max: 3")})
        assert gm.move("rules", mode=None) is None
        assert (ahead_of(gm, "ann"), ahead_of(gm, "bob")) == ({"gm.bane": "1"}, {"gm.boon": "2"})
        assert "`boon=4` for Ann's next action no longer fits, and is dropped." in gm.screen()["notices"]


def test_undo_names_the_action_and_brings_back_its_answer_ahead(plot, tmp_path):
    with Served(plot, tmp_path / "a.save") as served:
        gm, ann = served.sit("gm", "ann")
        gm.ask("ahead", who="ann", answers={"gm.boon": "4"})
        ann.play("ann pray")
        gm.play("old_tom pray")
        assert ahead_of(gm, "ann") == {}
    with Served(plot, tmp_path / "a.save") as served:
        gm, ann = served.sit("gm", "ann")
        gm.play("undo")
        assert ann.screen()["notices"] == ["The GM took back the last action."]
        assert [gm.screen()["gm"][key] for key in ("undo", "redo")] == ["“Ann: Pray”", "“Old Tom: Pray”"]
        gm.play("gm undo")
        assert ann.screen()["notices"] == ["The GM took back “Ann: Pray”."]
        assert ahead_of(gm, "ann") == {"gm.boon": "4"}
        gm.play("redo")
        assert ahead_of(gm, "ann") == {} and ann.log() == "Boon 4."


def test_the_gms_link_is_replaced_and_the_page_that_asked_carries_on(plot):
    with Served(plot) as served:
        gm, stray = served.sit("gm", "gm")
        old, told = served.table.settings.tokens["gm"], []
        served.table.on_new_gm_link = told.append
        assert gm.ask("renew", seat="gm") == {"id": 1}
        assert gm.play("gm wait 1") is None
        with pytest.raises(ConnectionClosedOK):
            stray.screen()
        assert served.table.seat_with(old) is None and told == [served.table.path_of("gm")]


def test_a_link_belongs_to_one_character(plot, tmp_path):
    save = tmp_path / "a.save"
    with Served(plot, save) as served:
        [gm], table = served.sit("gm"), served.table
        gm.play("gm make character Ida")
        first = table.settings.tokens["ida"]
        assert gm.play("gm remove ida") is None and gm.play("gm make character Ida") is None
        second = table.settings.tokens["ida"]
        assert table.seat_with(first) is None
    with Served(plot, save) as served:
        [gm], table = served.sit("gm"), served.table
        for line, seats in [("undo", [None, None]), ("undo", ["ida", None]), ("redo", [None, None])]:
            gm.play(line)
            assert [table.seat_with(first), table.seat_with(second)] == seats
        gm.play("gm make character Ida")
        assert table.seat_with(second) is None
        third = table.settings.tokens["ida"]
    with open_session(plot, save) as session:
        assert session.game.play("gm remove ida").ok and session.game.play("gm make character Ida").ok
    with Served(plot, save) as served:
        assert served.table.seat_with(third) is None


def test_settings_of_format_1_keep_their_links_and_answers(plot, tmp_path):
    tokens = {"gm": "g" * 22, "ann": "a" * 22, "ida": "i" * 22, "eve": "e" * 22}
    with open_session(plot, tmp_path / "a.save") as session:
        for line in ("gm make character Ida", "gm make character Eve", "gm remove eve"):
            assert session.game.play(line).ok
        old = {"format": 1, "port": 8621, "tokens": tokens, "ahead": {"ann": {"gm.boon": "1"}}, "shown": []}
        session.set_setting("table", json.dumps(old))
    with Served(plot, tmp_path / "a.save") as served:
        [gm], table = served.sit("gm"), served.table
        assert gm.play("gm make character Eve") is None
        assert [*map(table.seat_with, tokens.values())] == ["gm", "ann", "ida", None]
        kept = TableSettings.of(table.session)
        assert (kept.format, kept.port, kept.ahead) == (2, 8621, old["ahead"])
