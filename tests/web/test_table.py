"""The table as its pages speak to it, without a browser."""

import json
import random

import pytest
from websockets.exceptions import ConnectionClosedOK, InvalidStatus

from rulewright.saves.file import SaveError
from rulewright.saves.session import open_session
from rulewright.web.table.requests import reply_to
from rulewright.web.table.screens import Screens
from rulewright.web.table.settings import TableSettings
from rulewright.web.table.table import LOG_LENGTH, Table
from support import EXAMPLES, GAMES, MODES, write
from support.phrases import mentions
from support.tables import Served, dial


@pytest.fixture
def bridge():
    with Served("rickety_bridge") as served:
        yield served


def offered(seat):
    return [id for id, _ in seat.screen()["actors"][0]["actions"]]


def test_a_move_from_a_stale_page_is_not_made(bridge):
    bram, gm = bridge.sit("bram", "gm")
    step = bram.screen()["step"]
    assert "error" not in bram.ask("play", step=step, line="bram rest")
    assert "moved on" in bram.ask("play", step=step, line="bram rest")["error"]
    assert "moved on" in bram.ask("play", line="bram rest")["error"]
    assert bram.log().count("Bram rests") == 1
    # After an undo the position is the same again, but the page that showed it is still stale.
    gm.move("undo")
    assert "moved on" in bram.ask("play", step=step, line="bram rest")["error"]
    assert bram.log() == ""


def test_a_player_may_leave_out_their_own_name(bridge):
    [mira] = bridge.sit("mira")
    assert mira.play("cast magic missile troll") is None and "Mira casts Magic Missile" in mira.log()
    assert "did you mean `cast`" in mira.play("csat shield")


def test_a_seat_acts_only_for_its_own(bridge):
    bram, mira, gm = bridge.sit("bram", "mira", "gm")
    refusals = {
        "mira rest": "You do not speak for Mira.",
        "troll rest": "You do not speak for Troll.",
        "gm new_day": "You do not speak for the GM.",
        "gm set bram energy 1": "Only the GM can `set`.",
        "bram test difficulty=1": "`difficulty` is for the GM to answer.",
    }
    assert {line: bram.play(line) for line in refusals} == refusals
    assert "do not speak for Mira" in bram.play("bram attack mira mira.bid=1")
    assert "not your character" in bram.ask("form", who="mira", action="cast")["error"]
    assert "not your character" in bram.move("act", who="gm", action="new_day")
    for do in ("undo", "redo", "why", "rules", "ahead", "renew"):
        assert "for the GM" in bram.move(do, subject="", mode="d10", entry="things.bell", who="bram", seat="mira")
    assert gm.log() == "" and gm.question() is None
    mira.play("mira test")
    assert "for the GM" in mira.answer("1")
    gm.answer("5")
    assert "for Mira" in bram.answer("1") and "for Mira" in gm.answer("1")
    assert "for the GM" in mira.answer("5", advantage="yes")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 5000,
        b"\xff",
        '{"id": "a"}',
        '{"id": 1, "do": []}',
        '{"id": 1, "do": "form", "answers": {"a": 1}}',
    ],
    ids=lambda text: str(text[:40]),
)
def test_nonsense_gets_an_error_and_the_seat_plays_on(bridge, text):
    [gm] = bridge.sit("gm")
    gm.connection.send(text)
    assert "did not understand" in gm.reply()["error"]
    assert gm.play("gm npc Zoë\ud800 3") is None


def test_an_illegal_answer_is_asked_again(bridge):
    mira, gm = bridge.sit("mira", "gm")
    mira.play("mira test")
    gm.answer("risky")
    mira.answer("11")
    assert mentions(mira.question()["problem"], "from 1 to 10")


def test_a_form_follows_the_answers_so_far_and_holds_nobody_up(bridge):
    mira, gm = bridge.sit("mira", "gm")

    def slots(**answers):
        return {slot["key"]: slot for slot in mira.ask("form", who="mira", action="cast", answers=answers)["slots"]}

    assert list(slots()) == ["spell"] and len(slots()["spell"]["choices"]) == 4
    shield = slots(spell="shield")
    assert list(shield) == ["spell", "extra", "target"] and shield["extra"]["extra"] is True
    assert ["Cost", "3"] in shield["spell"]["chosen"]["facts"]
    assert gm.screen()["under_way"] is None and gm.log() == ""
    assert mira.move("act", who="mira", action="cast", answers={"spell": "shield", "target": "pip"}) is None
    assert "around Pip" in gm.log()
    # A scroll is a spell too, but learning it needs no target.
    assert [slot["key"] for slot in mira.ask("form", who="mira", action="learn")["slots"]] == ["spell"]


def test_the_gm_adds_to_an_answer_or_answers_ahead(bridge):
    mira, gm = bridge.sit("mira", "gm")
    mira.play("mira test")
    assert [slot["key"] for slot in gm.question()["extras"]] == ["tags", "gm.advantage", "gm.disadvantage"]
    gm.answer("5", **{"gm.advantage": "true"})
    mira.answer("4")
    assert mira.question()["key"] == "adjust"
    mira.answer("1")
    gm.ask("ahead", who="mira", answers={"gm.advantage": "true"})
    mira.play("mira flee troll bid=6")
    assert mira.question()["key"] == "adjust"
    mira.answer("0")
    assert {seat["id"]: seat["ahead"] for seat in gm.screen()["gm"]["seats"]} == {
        "gm": {},
        "bram": {},
        "mira": {},
        "pip": {},
    }


def test_turns_decide_what_is_on_offer(bridge):
    bram, pip, gm = bridge.sit("bram", "pip", "gm")
    gm.play("gm fight troll_toll")
    assert [each["id"] for each in pip.screen()["fight"]["order"] if each["now"]] == ["bram"]
    assert "attack" in offered(bram) and "attack" not in offered(pip)
    gm.ask("ahead", who="pip", answers={"gm.out_of_turn": "true"})
    assert "move" in offered(pip)
    assert pip.play("pip move far_bank") is None


def test_a_character_made_in_play_has_a_seat_while_it_lasts(bridge):
    [gm] = bridge.sit("gm")
    answers = {"kind": "character", "name": "Old Tom", "character.class": "thief"}
    assert gm.move("act", who="gm", action="make", answers=answers) is None
    link = next(seat["link"] for seat in gm.screen()["gm"]["seats"] if seat["id"] == "old_tom")
    [tom] = bridge.sit("old_tom")
    assert tom.screen()["seat"]["name"] == "Old Tom"
    gm.move("undo")
    with pytest.raises(ConnectionClosedOK):
        tom.screen()
    with pytest.raises(InvalidStatus, match="HTTP 403"), dial(link):
        pass


def test_every_fiat_has_a_form(bridge):
    [gm] = bridge.sit("gm")
    gm.play("gm fight troll_toll")
    filled = {
        "set": ({"who": "pip", "stat": "class", "pip.class": "none"}, "pip.class == none"),
        "move": ({"who": "pip", "where": "tower"}, "pip.place == tower"),
        "add": ({"who": "pip", "condition": "peeked", "until": "rounds"}, "has(pip, peeked)"),
        "end": ({"who": "pip", "condition": "peeked"}, "not has(pip, peeked)"),
        "give": ({"who": "mira", "stat": "scrolls", "entry": "charm"}, "charm in mira.scrolls"),
        "take": ({"who": "mira", "stat": "scrolls", "entry": "knock"}, "knock not in mira.scrolls"),
        "bring": ({"template": "troll", "name": "Big Ma"}, "big_ma.npc"),
        "make": ({"kind": "place", "name": "Attic"}, "attic in places"),
        "new": ({"name": "Ida"}, "ida.class == thief"),
        "join": ({"who": "big_ma", "side": "monsters"}, "big_ma in fight.order"),
        "remove": ({"who": "big_ma"}, "count(characters) == 6"),
        "show": ({"id": "things.bell"}, "true"),
        "hide": ({"id": "characters.troll"}, "true"),
    }
    assert list(filled) == gm.screen()["gm"]["fiat"]
    for verb, (answers, outcome) in filled.items():
        slots = gm.ask("form", who="gm", action=verb, answers=answers)["slots"]
        assert set(answers) <= {slot["key"] for slot in slots}
        for slot in slots:
            assert not slot["choices"] or answers.get(slot["key"], "none") in ["none", *dict(slot["choices"])]
        assert gm.move("act", who="gm", action=verb, answers=answers) is None
        if verb == "new":
            gm.answer("thief")
            gm.answer("attic")
        assert bridge.table.game.value(outcome) is True
    assert [name for _, name in gm.screen()["gm"]["hidden"]] == ["Goblin", "Troll"]


def test_a_new_link_shuts_the_old_one_out(bridge):
    bram, gm = bridge.sit("bram", "gm")
    old = bridge.link("bram")
    gm.ask("renew", seat="bram")
    with pytest.raises(ConnectionClosedOK):
        bram.screen()
    with pytest.raises(InvalidStatus, match="HTTP 403"), dial(old):
        pass
    assert bridge.sit("bram")[0].play("bram rest") is None


def test_every_page_has_the_same_log_after_undo_and_redo(bridge):
    [gm] = bridge.sit("gm")
    for step in ("gm wait 1", "gm wait 2", "undo", "undo", "redo", "gm wait 3"):
        assert (gm.play(step) if " " in step else gm.move(step)) is None
    assert gm.log() == bridge.sit("pip")[0].log() == "1 minute passes. 3 minutes pass."


def test_a_new_page_is_sent_only_the_end_of_a_long_log(bridge):
    [gm] = bridge.sit("gm")
    for minutes in range(LOG_LENGTH + 5):
        gm.ask("play", step=gm.sections["step"], line=f"gm wait {minutes}")
    gm.move("undo")
    assert len(gm.actions) == LOG_LENGTH + 4
    assert len(bridge.sit("pip")[0].actions) == LOG_LENGTH - 1


def test_the_mode_and_options_are_switched_in_play(bridge):
    bram, gm = bridge.sit("bram", "gm")
    assert "`hand`" in gm.move("rules", mode="hnd")
    assert gm.move("rules", mode="hand", answers={"overbid_loss": "difference"}) is None
    assert len(bram.screen()["sheet bram"]["piles"][0]["items"]) == 6
    assert bram.screen()["notices"][0] == "The mode is now A Hand of Cards."
    assert {each["id"]: each["value"] for each in gm.screen()["gm"]["options"]}["overbid_loss"] == "difference"


def test_a_save_that_cannot_be_written_changes_nothing(bridge, monkeypatch):
    def fail(played):
        raise SaveError("the disk of `/home/gm` is full")

    bram, gm = bridge.sit("bram", "gm")
    monkeypatch.setattr(bridge.table.game.history, "commit", fail)
    error = bram.play("bram move far_bank")
    assert "could not be saved" in error and "/home" not in error
    assert "is full" in gm.screen()["notices"][0]
    assert bridge.table.game.value("bram.place") == "here"


def test_a_table_with_real_cards_types_in_its_deal(tmp_path):
    text = "campaign: {packs: [unisystem], mode: hand, chance: typed}\ncharacters: {ann: {}}"
    with Served(write(tmp_path, {"game.yaml": text})) as served:
        ann, gm = served.sit("ann", "gm")
        for card in ("2H", "3H", "4H", "5H", "6H", "7H"):
            assert ann.question()["form"] == "cards"
            assert ann.answer(card) is None
        assert len(ann.screen()["sheet ann"]["piles"][0]["items"]) == 6
        assert "♥" not in json.dumps(gm.screen(), ensure_ascii=False) and "hearts" not in gm.traffic()


def test_a_check_that_never_ends_stops_only_its_own_action(tmp_path):
    text = """
        campaign: {packs: [core]}
        characters: {ann: {}}
        actions:
          brood: {check: while actor.standing do let x = 1 end, effect: say("Done.")}
          wave: {effect: say("Hello.")}
    """
    with Served(write(tmp_path, {"game.yaml": text})) as served:
        [ann] = served.sit("ann")
        assert offered(ann) == ["brood", "wave"]
        assert "was stopped" in ann.move("act", who="ann", action="brood")
        assert ann.move("act", who="ann", action="wave") is None


def choose(rng, asked):
    if asked["choices"]:
        return rng.choice(asked["choices"])[0]
    return str(rng.randint(asked["min"] or 0, asked["max"] or 5)) if asked["form"] == "number" else "Ogre"


CAMPAIGNS = [
    *zip([*GAMES.values()] * 3, MODES, strict=True),
    *((path, None) for path in sorted(EXAMPLES.glob("*/campaign.yaml"))),
]


@pytest.mark.parametrize(("campaign", "mode"), CAMPAIGNS)
def test_any_pack_can_be_played_from_its_buttons_alone(campaign, mode):
    """With no web code of its own. Everything that is pressed was on offer, so nothing may be a mistake of typing."""
    rng, session = random.Random(1), open_session(campaign, seed=1, mode=mode, at_table=True)
    screens = Screens(table := Table(session, TableSettings()), "", True)

    def ask(seat, **request):
        reply = reply_to(screens, seat, json.dumps({"id": 1, "step": table.step, **request}))
        assert not any(words in reply.get("error", "") for words in ("there is no", "nothing asks", "too many"))
        return reply

    for _ in range(40):
        seat = table.game.question.seat if table.game.question else rng.choice(table.seats)
        screen = screens.quick_sections(seat) | screens.full_sections(seat, ())
        json.dumps(screen)
        if screen["under_way"]:
            ask(seat, do="answer", text=choose(rng, screen["under_way"]["question"]))
        elif (actor := rng.choice(screen["actors"]))["actions"]:
            request = {"who": actor["id"], "action": rng.choice(actor["actions"])[0], "answers": {}}
            while left := [s for s in ask(seat, do="form", **request)["slots"] if s["key"] not in request["answers"]]:
                blank = left[0]["extra"] or (left[0]["form"] == "choice" and not left[0]["choices"])
                request["answers"][left[0]["key"]] = "" if blank else choose(rng, left[0])
            ask(seat, do="act", **request)
    assert len(table.game.history) > 3
