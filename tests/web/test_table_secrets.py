"""Each test plays one game twice, with only a secret changed. Another seat must be sent the very same bytes."""

import json
import re

import pytest

from support import write
from support.phrases import mentions
from support.tables import Served

PLOT = """
campaign:
  packs: [energy]
  gm_notes: {word}
characters:
  ann: {{class: thief, motto: first}}
  bob: {{class: wizard, spells: [shield], motto: {motto}}}
  ogre: {{npc: true, energy: {number}, gm_notes: {word}}}
  {word}: {{npc: true, gm_only: true}}
things:
  {word}_box: {{gm_only: true}}
  crate: {{magical: {flag}}}
  barrel: {{}}
spells:
  {word}_bolt: {{name: Bolt of {word}, cost: 1, text: Zap., gm_only: true}}
stats:
  motto: {{type: text, seen_by: player}}
  doom: {{default: {number}, seen_by: gm}}
  nerve: {{default: 1, max: self.doom}}
conditions:
  cursed: {{seen_by: gm}}
questions:
  vote: {{type: text, secret: true}}
actions:
  swear:
    effect: actor.motto = ask(actor, vote)
  dare:
    params: {{who: character}}
    effect: |
      let said = ask(who, vote)
      require(false, "{{actor}} balks, whose motto is {{actor.motto}}.")
"""
SECRETS = {"word": "lurker", "number": 3, "flag": "true", "motto": "alpha"}


def sent_to(seat):
    """Less what is drawn at random for each server."""
    return [re.sub(r'"(step|link)":"[^"]*"', "", text) for text in seat.traffic().splitlines() if text != PONG]


PONG = json.dumps({"reply": {"id": 1}}, separators=(",", ":"))


def twice(tmp_path, other, play):
    """Gives the seats that were sent something different."""
    runs = []
    for secrets in (SECRETS, SECRETS | other):
        with Served(write(tmp_path, {"game.yaml": PLOT.format(**secrets)})) as served:
            seats = dict(zip(("gm", "ann", "bob"), served.sit("gm", "ann", "bob"), strict=True))
            play(secrets, **seats)
            runs.append({name: sent_to(seat) for name, seat in seats.items()})
    return {name for name in runs[0] if runs[0][name] != runs[1][name]}


def test_the_gms_secrets_reach_no_player(tmp_path):
    def play(secrets, gm, ann, bob):
        for action, ids in {
            "attack": ["bob", "ogre"],
            "flee": ["ogre"],
            "interact": ["barrel", "crate"],
        }.items():
            assert list(dict(ann.ask("form", who="ann", action=action)["slots"][0]["choices"])) == ids
        for seat, line, error in [
            (ann, "ann attack lurk", "there is no character called `lurk`; use `ann`, `bob` or `ogre`"),
            (ann, "nobody rest", "there is no character called `nobody`; use `ann`, `bob`, `ogre` or `gm`"),
            (ann, "ann interact box", "there is no thing called `box`; use `barrel` or `crate`"),
            (bob, "bob cast bolt", "there is no spell called `bolt`; check the spelling"),
            (bob, "bob cast lurker_bol", "there is no spell called `lurker_bol`; check the spelling"),
        ]:
            assert seat.play(line) == error
        assert ann.ask("describe", entry="spells.lurker_bolt")["error"] == "There is nothing more to say of that."
        assert ann.ask("describe", entry="characters.ogre")["error"] == "There is nothing more to say of that."
        assert gm.play(f"gm set ogre energy {secrets['number'] + 1}") is None
        assert gm.play(f"gm {'add ann cursed' if secrets['flag'] == 'true' else 'set crate magical no'}") is None
        ann.play("ann attack")
        assert ann.question()["choices"] == [["bob", "Bob"], ["ogre", "Ogre"]]
        gm.move("undo")
        bob.play("bob test")
        gm.answer(str(secrets["number"]))
        assert bob.question()["key"] == "bid"

    assert twice(tmp_path, {"word": "zombie", "number": 8, "flag": "false"}, play) == {"gm"}


@pytest.mark.parametrize("typed", [False, True])
def test_a_sealed_bid_reaches_nobody(tmp_path, typed):
    def play(secrets, gm, ann, bob):
        bid = str(len(secrets["motto"]))
        bob.play("bob attack ann" + f" bob.bid={bid}" * typed)
        typed or bob.answer(bid)
        assert ann.question()["key"] == "bid"
        assert ann.screen()["under_way"]["sealed"] == [{"by": "Bob", "words": None}]
        gm.move("undo")

    assert twice(tmp_path, {"motto": "omicron"}, play) == {"bob"}


def test_a_players_own_secret_is_kept_from_the_gm_too(tmp_path):
    def play(secrets, gm, ann, bob):
        bob.play("bob swear")
        bob.answer(secrets["motto"] * 2)
        for subject in ("", "bob.motto"):
            gm.ask("why", subject=subject)
        gm.ask("form", who="gm", action="set", answers={"who": "bob", "stat": "motto"})
        gm.move("undo")
        gm.move("redo")

    assert twice(tmp_path, {"motto": "omicron"}, play) == {"bob"}


def test_a_refusal_goes_to_who_began_the_action_and_not_to_who_answered(tmp_path):
    def play(secrets, gm, ann, bob):
        bob.play("bob dare ann")
        assert ann.answer("no") is None
        assert secrets["motto"] in bob.screen()["notices"][0]
        assert "refused" in ann.screen()["notices"][0]

    assert twice(tmp_path, {"motto": "omicron"}, play) == {"bob"}


def test_a_hand_reaches_only_its_player(tmp_path):
    runs = []
    for hand in ("2H, 3H, 4H, 5H, 6H, 7H", "2H, 8S, 9S, KS, QS, JS"):
        text = f"campaign: {{packs: [unisystem], mode: hand, deal: {{ann: [{hand}]}}}}\ncharacters: {{ann: , bob: }}"
        with Served(write(tmp_path, {"game.yaml": text})) as served:
            gm, ann, bob = seats = served.sit("gm", "ann", "bob")
            ann.play("ann simple_test strength")
            gm.answer("easy")
            ann.answer("AC")
            ann.answer("2H")
            assert mentions(bob.log(), "2♥")
            for subject in ("", "ann.hand", "ann.deck"):
                gm.ask("why", subject=subject)
            runs.append([sent_to(seat) for seat in seats])
    assert [one == other for one, other in zip(*runs, strict=True)] == [True, False, True]


def test_what_is_hidden_comes_out_when_it_is_named_or_shown(tmp_path):
    save = tmp_path / "game.save"
    with Served("rickety_bridge", save) as served:
        gm, pip = served.sit("gm", "pip")
        assert not re.search("goblin|things.bell", pip.traffic(), re.IGNORECASE)
        assert gm.play("gm show things.bell") is None
        assert pip.screen()["sheet bell"]["name"] == "The Bell"
        gm.play("gm kill goblin")
        assert "sheet goblin" in pip.screen() and not gm.screen()["gm"]["hidden"]
    with Served("rickety_bridge", save) as served:
        assert "sheet bell" in served.sit("pip")[0].screen()
