"""What a pack tells and offers a player: help, mentioned moves, active texts, and the GM's agreement."""

import pytest

from rulewright.game.view import view
from rulewright.lang.move_links import as_lines, as_words
from rulewright.web.table import parts
from support import start
from support.sandbox import mistakes, play, said, sandbox, scripted

TEXT = "Bram [tests his\nfooting](move: bram\n  test), *twice*."


def test_each_face_shows_a_move_in_its_own_way():
    assert as_words(TEXT) == "Bram tests his\nfooting, *twice*."
    assert as_lines(TEXT) == "Bram tests his\nfooting (`bram test`), *twice*."
    move = {"move": "bram test", "text": "tests his footing"}
    assert parts.prose(TEXT) == [["p", "Bram ", move, ", ", ["em", "twice"], "."]]


def test_any_other_link_stays_text():
    assert parts.prose("[a](https://example.org)") == [["p", "[a](https://example.org)"]]


def bridge(**settings):
    return start("rickety_bridge", **settings)


def museum(**settings):
    return start("museum_job", **settings)


def offered(game, who):
    return [action.id for action in view(game, who).actions(who)]


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("ann go", []),
        ("gm hide bob", []),
        ("anne go", ["invalid-line"]),
        ("ann wait 5", ["invalid-line"]),
        ("gm hide", ["invalid-line"]),
        ("mode nonesuch", ["invalid-line"]),
    ],
)
def test_check_reads_a_mentioned_move(tmp_path, line, codes):
    sections = scripted("actor.n = actor.n + 1", f'rules: {{start: {{text: "[Go](move: {line})"}}}}')
    assert [each.code for each in mistakes(tmp_path, sections)] == codes


@pytest.mark.parametrize(("option", "cost"), [("one", "lose 1 Energy"), ("difference", "lose the difference")])
def test_a_bid_is_explained_by_the_options_in_use(option, cost):
    asked = bridge(at_table=True, options={"overbid_loss": option}).play("bram test difficulty=7 feat=no").question
    assert asked.name == "bid"
    assert f"you succeed but {cost}" in asked.help
    assert "7" not in asked.help


def test_a_bid_is_explained_by_the_action_and_the_ruleset():
    assert "A high bid costs nothing" in bridge(at_table=True).play("bram attack pip").question.help
    asked = museum(at_table=True, mode="fingers").play("raven simple_test strength difficulty=4").question
    assert "If your total is just enough" in asked.help


def test_help_that_names_something_hidden_is_left_out(tmp_path):
    game = sandbox(tmp_path, scripted("actor.n = x", params='{x: {type: number, help: "Mind {bob}."}}'), at_table=True)
    assert game.play("ann go").question.help == "Mind Bob."
    game.cancel()
    assert play(game, "gm hide bob", "ann go").question.help == ""


def test_an_active_condition_is_described_from_the_fields_that_a_seat_sees(tmp_path):
    ward = """
    conditions:
      ward: {active_text: "It holds {hits} times.", fields: {hits: {default: 2, seen_by: owner}}}
    """
    game = sandbox(tmp_path, ward)
    play(game, "gm add ann ward", "gm add bob ward")
    assert [view(game, "ann").sheet(who).conditions[0].text for who in ("ann", "bob")] == ["It holds 2 times.", ""]


def test_what_is_not_offered_can_still_be_played():
    game = bridge()
    assert {"dismiss", "flee"}.isdisjoint(offered(game, "mira"))
    play(game, "mira dismiss", "mira cast shield bram")
    assert "dismiss" in offered(game, "mira")
    assert "Pip stays out of any fight until the scene ends." in said(play(game, "pip flee troll bid=7"))
    game = museum(at_table=True)
    assert game.play("guard attack raven").question.choices == (("bat", "Bat"), ("punch", "Punch"))
    assert game.answer("magnum").ok


def test_refusals_and_passed_turns_say_why():
    game = bridge()
    assert "Bram is at The Cliff Path, and Troll is at The Far Bank" in game.play("bram attack troll").error
    play(game, "gm kill bram")
    assert "Bram is dead" in game.play("mira cast shield bram").error
    assert any(text.startswith("Bram's turn is passed over: Dead") for text in said(play(game, "gm fight troll_toll")))


def test_the_gm_must_agree_to_a_wound_from_a_seat():
    game = museum(at_table=True)
    life = game.value("guard.life")
    assert game.play("raven wound guard heavy_rifle", "raven").question.seat == "gm"
    assert not game.answer("yes", "raven").ok
    assert game.answer("no", "gm").error == "The GM does not agree to that."
    assert game.value("guard.life") == life
    game.play("raven wound guard punch", "raven")
    assert said(game.answer("yes", "gm"))[0] == "Raven hits Guard (Punch, torso)."
    assert game.play("raven wound guard punch").kind == "done"
    assert game.value("guard.life") == life - 8
    play(game, "gm set raven life 0")
    assert "wound" not in offered(game, "raven")
