"""A hidden entry is never offered, chosen or named, until a rule names it to the table or the GM shows it."""

import pytest

import rulewright
from rulewright.game.game import new_game
from rulewright.lang.text import Reference, Series
from rulewright.packs.setups import load_rules
from rulewright.saves.session import open_session
from support import write
from support.phrases import mentions
from support.sandbox import play

GAME = """
campaign: {name: Crypt, packs: [energy]}
places:
  crypt: {neighbours: [here], gm_only: true}
characters:
  bram: {class: fighter}
  goblin: {npc: true, energy: 4, gm_only: true}
  imp: {npc: true, energy: 2, gm_only: true, follows: troll}
  troll: {npc: true, energy: 7, place: crypt}
conditions:
  curse: {gm_only: true, on_start: 'say("{bearer} shivers.")'}
kinds:
  omens: {fields: {words: text}}
omens:
  tracks: {words: A Goblin was here.}
  chief: {name: Goblin King}
actions:
  by_value: {effect: 'say("Here is {goblin}.")'}
  by_name: {effect: 'say("Here is {goblin.name}.")'}
  in_a_list: {effect: 'say("Here are {either(characters where it.energy == 4)}.")'}
  in_words: {effect: 'say("A Goblin greets {actor}.")'}
  by_a_local: {effect: 'let who = "the {goblin}" say("Here is {who}.")'}
  by_a_field: {effect: say(tracks.words)}
  longer_name: {effect: 'say("The Goblin King greets Goblin 2.")'}
  privately: {effect: 'tell(gm, "Here is {goblin}.")'}
  in_confidence: {effect: 'tell(actor, "You find {crypt}.")'}
  shout: {params: {words: text}, effect: 'say("{actor} shouts: {words}")'}
  too_late: {effect: 'say("Here is {goblin}.") refuse("No.")'}
  then_ask: {effect: 'say("Here is {goblin}.") ask(actor, bid, min=1, max=3)'}
  then_pick: {effect: 'say("Here is {goblin}.") ask(actor, victim).energy -= 1'}
questions:
  victim: {type: character, one_of: characters where it.energy == 4}
"""
GOBLIN = "characters.goblin"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return write(tmp_path_factory.mktemp("path"), {"game.yaml": GAME})


@pytest.fixture(scope="module")
def rules(path):
    return load_rules(path)


@pytest.fixture
def game(rules):
    return new_game(rules)


def public(outcome):
    return [each.text for each in outcome.messages if each.seats is None]


@pytest.mark.parametrize("at_table", [False, True])
@pytest.mark.parametrize(("line", "error"), [("bram move", "already at"), ("bram attack", "has no")])
def test_the_only_answer_is_not_chosen_if_it_is_hidden(game, at_table, line, error):
    game.at_table = at_table
    outcome = game.play(line)
    assert outcome.kind == "refused" and mentions(outcome.error, error)
    assert "crypt" not in outcome.error.lower() and "goblin" not in outcome.error.lower()


def test_the_table_may_name_a_hidden_entry_but_a_players_seat_may_not(game):
    assert game.play("bram move crypt", "bram").error == game.play("bram move vault", "bram").error.replace(
        "vault", "crypt"
    )
    assert "crypt" not in game.play("bram move cryp").error
    play(game, "bram move crypt")


@pytest.mark.parametrize(
    "line",
    [
        "gm add bram curse",
        "gm add goblin shielded",
        "gm set goblin energy 0",
        "gm move troll crypt",
        "gm remove goblin",
    ],
)
def test_fiat_on_something_hidden_is_told_to_the_gm_alone(game, line):
    hidden = game.run.hidden.labels()
    assert {each.seats for each in play(game, line).messages} == {("gm",)}
    assert game.run.hidden.labels() == hidden


def test_a_fight_of_everyone_leaves_the_hidden_out(game):
    play(game, "gm move troll here", "gm fight none")
    assert game.value("fight.order") == ("bram", "troll")


@pytest.mark.parametrize("action", ["by_value", "by_name", "in_a_list", "in_words", "by_a_local", "by_a_field"])
def test_a_message_to_the_table_reveals_and_undo_takes_that_back(game, action):
    play(game, f"bram {action}")
    assert GOBLIN not in game.run.hidden.labels()
    game.undo()
    assert GOBLIN in game.run.hidden.labels()
    game.redo()
    assert GOBLIN not in game.run.hidden.labels()


@pytest.mark.parametrize(
    "line", ['gm npc "Goblin Chief" 3', "bram longer_name", "bram privately", "bram shout Goblin", "bram too_late"]
)
def test_nothing_else_reveals(game, line):
    assert game.play(line).ok == (line != "bram too_late")
    assert GOBLIN in game.run.hidden.labels()


def test_a_player_who_is_told_of_an_entry_can_name_it_until_it_is_hidden_again(game):
    play(game, "gm make character Pip", "bram in_confidence")
    assert ["places.crypt" in game.run.hidden.kept_from(seat) for seat in ("bram", "pip")] == [False, True]
    assert game.play("bram move crypt", "bram").ok
    game.undo()
    play(game, "gm hide crypt")
    assert game.play("bram move crypt", "bram").kind == "invalid"


def test_a_reveal_counts_while_its_action_waits_and_goes_if_that_is_cancelled(game):
    game.at_table = True
    assert game.play("bram then_ask").kind == "asking" and GOBLIN not in game.run.hidden.labels()
    game.cancel()
    assert GOBLIN in game.run.hidden.labels()


def test_odds_go_by_what_an_action_reveals_as_play_does(path):
    assert rulewright.load(path).odds("bram then_pick", of="goblin.energy").outcomes == {3: 1}


def test_show_and_hide_are_lines_that_are_saved_and_undone(path, tmp_path):
    with open_session(path, tmp_path / "game.save") as session:
        assert public(play(session.game, "gm show goblin")) == ["The GM reveals Goblin."]
        assert public(play(session.game, 'gm npc "Old Rat" 1', "gm hide old rat")) == []
        play(session.game, *["bram shout hello"] * 201)
    with open_session(path, tmp_path / "game.save") as session:
        game = session.game
        assert {GOBLIN, "characters.old_rat"} & game.run.hidden.labels() == {"characters.old_rat"}
        play(game, "gm hide goblin")
        assert GOBLIN in game.run.hidden.labels()
        game.undo()
        assert GOBLIN not in game.run.hidden.labels()
        play(game, "gm remove old_rat", 'gm npc "Old Rat" 1')
        assert "characters.old_rat" not in game.run.hidden.labels()


@pytest.mark.parametrize(
    ("line", "seat", "error"),
    [
        ("gm hide bram", None, "Bram has a player, and so cannot be hidden."),
        ("gm show goblin", "bram", "Only the GM can `show`."),
        ("gm hide trol", None, "nothing in this game is called `trol`; did you mean `troll`?"),
    ],
)
def test_what_cannot_be_shown_or_hidden(game, line, seat, error):
    assert game.play(line, seat).error == error


def test_a_message_keeps_its_template_and_references_through_a_save(path, tmp_path):
    with open_session(path, tmp_path / "game.save") as session:
        play(session.game, "bram in_a_list")
    with open_session(path, tmp_path / "game.save") as session:
        (message,) = session.game.history.last(1)[0].messages
    assert message.template == "Here are {either(characters where it.energy == 4)}."
    assert message.values[0].values == (Series((Reference("characters", "goblin", "Goblin"),), "or"),)
    assert message.text == "Here are Goblin."
