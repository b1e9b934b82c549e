from fractions import Fraction

import pytest

from rulewright.analysis.best_play import best_play
from rulewright.analysis.odds import odds_of
from rulewright.analysis.trials import Subject
from rulewright.diagnostics import UsageError
from support import start, write

GUESSING = """
campaign: {name: Guessing, packs: [core]}
stats:
  hidden: {default: 0, seen_by: gm}
  open: {default: 0, seen_by: everyone}
questions:
  secret: {min: 1, max: 3, secret: true}
  guess: {min: 1, max: 3}
characters: {ann: {}}
actions:
  go:
    effect: |
      let number = ask(gm, secret)
      %s
      result.success = ask(ann, guess) == number
"""


@pytest.mark.parametrize(
    ("between", "worth"),
    [
        ("", Fraction(1, 3)),
        ("ann.hidden = number", Fraction(1, 3)),
        ('tell(gm, "{number}")', Fraction(1, 3)),
        ('say("{number == 1}")', Fraction(2, 3)),
        ("ann.open = number", 1),
        ('tell(ann, "{number}")', 1),
        ("reveal()", 1),
        ('say("{ask(ann, guess) < number} {ask(ann, guess) < number}")', 1),
    ],
)
def test_a_seat_chooses_on_what_it_can_see(tmp_path, between, worth):
    assert (
        best_play(start(write(tmp_path, {"game.yaml": GUESSING % between})), Subject("ann go"), "guess").worth == worth
    )


def test_each_answer_is_worth_what_giving_it_is(bridge):
    game = start(bridge, options={"overbid_loss": "difference"})
    best = best_play(game, Subject("bram test", of="bram.energy"), "bid")
    assert best.answers == [
        (n, odds_of(game, Subject(f"bram test bid={n}", of="bram.energy")).mean) for n in range(1, 9)
    ]
    assert best.worth == max(worth for _, worth in best.answers) and best.odds.guessed == [("gm", "difficulty")]


def test_the_best_card_of_a_hand(bridge):
    bridge.write_text(bridge.read_text().replace("[energy]", "[energy], deal: {bram: [2C, 3C, 4C, 5C, 6C, KH]}"))
    best = best_play(start(bridge, "hand"), Subject("bram test difficulty=8"), "card")
    assert (best.best_answers, best.worth) == (["king_of_hearts"], Fraction(11, 46))


def test_a_peek_is_used(bridge):
    best = best_play(start(bridge), Subject("pip test peek=true", of="result.margin == 0"), "pip.bid")
    assert best.worth == 1
    assert {each.seeing["has seen"]: each.answer for each in best.advice}["The DS is 4."] == 4


def test_the_best_bids_of_a_whole_fight(bridge):
    best = best_play(start(bridge), Subject(encounter="bridge"), "bid")
    assert best.odds.outcomes == [("party", 1)] and best.proven


@pytest.mark.parametrize(
    ("subject", "question", "words"),
    [
        (Subject("bram test bid=3"), "bid", "never left"),
        (Subject("bram test", of="result.twist"), "bid", "a number or a chance"),
        (Subject("bram test"), "bud", "did you mean `bid`"),
        (Subject(encounter="bridge"), "pip.bid", "on no side"),
    ],
)
def test_questions_with_no_best_answer(bridge, subject, question, words):
    with pytest.raises(UsageError, match=words):
        best_play(start(bridge), subject, question)


CHOOSING = """
campaign: {name: Choosing, packs: [core]}
kinds: {tiles: {fields: {red: flag}}}
tiles: {a: {red: true}, b: {red: true}, c: {}, d: {}}
stats:
  bag: {type: pile of tile, default: tiles, seen_by: nobody}
  owned: list of tile
questions:
  gift: {type: tile or none, one_of: who.owned}
  guess: {type: flag}
characters: {ann: {}, bob: {owned: [a]}}
actions:
  give_away:
    effect: result.success = ask(actor, gift) == none
  peek:
    effect: |
      let hidden = draw(actor.bag)
      let shown = draw(actor.bag)
      say("{shown}")
      result.success = ask(actor, guess) == hidden.red
"""


@pytest.mark.parametrize("who", ["ann", "bob"])
def test_none_is_an_answer_to_an_optional_question(tmp_path, who):
    best = best_play(start(write(tmp_path, {"game.yaml": CHOOSING})), Subject(f"{who} give_away"), "gift")
    assert (best.best_answers, best.worth) == ([None], 1)


def test_a_merged_draw_does_not_give_away_a_hidden_one(tmp_path):
    best = best_play(start(write(tmp_path, {"game.yaml": CHOOSING})), Subject("ann peek"), "guess")
    assert best.worth == Fraction(2, 3)


def test_a_seat_sees_the_dice(tmp_path):
    game = GUESSING.replace("ask(gm, secret)", "1d2 + first(faces(2d2)) - 1") % ""
    assert best_play(start(write(tmp_path, {"game.yaml": game})), Subject("ann go"), "guess").worth == 1
