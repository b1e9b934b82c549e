"""Saving and resuming at any point, or undoing and redoing, equals playing straight through."""

import random

import pytest

from rulewright import run_scenarios
from rulewright.saves.session import open_session
from rulewright.saves.to_scenario import as_scenario
from support import EXAMPLES, MODES, PAIRINGS
from support.random_lines import random_line

CAMPAIGNS = [
    *(pytest.param(game, mode, id=f"{game}-{mode}") for game, mode in PAIRINGS),
    *(pytest.param(path, None, id=path.parent.name) for path in sorted(EXAMPLES.glob("*/campaign.yaml"))),
]
pytestmark = pytest.mark.usefixtures("link_once")


def random_move(game, rng):
    """The name of a method of Game, and what to give it. Answers are left out of lines, so that actions pause."""
    if question := game.question:
        if rng.random() < 0.05:
            return ("cancel",)
        low = 1 if question.min is None else question.min
        guess = str(rng.randint(low, low + 6)) if question.form in ("number", "rolls") else "x"
        return "answer", rng.choice([guess, "", *(typed for typed, _ in question.choices[:6])])
    words = random_line(game, rng).split(" ")
    if rng.random() < 0.4:
        words = [word for word in words if '"' in word or "." not in word]
    return "play", " ".join(words)


def make(game, move):
    return getattr(game, move[0])(*move[1:])


def position(game):
    return dict(game.world.stored), game.question, game.so_far, game.result, len(game.history)


@pytest.mark.parametrize(("campaign", "mode"), CAMPAIGNS)
def test_resuming_and_undoing_change_nothing(campaign, mode, tmp_path, request):
    rng, save = random.Random(request.node.name), tmp_path / "game.db"
    straight = open_session(campaign, seed=7, mode=mode, at_table=True).game
    session = open_session(campaign, save, seed=7, mode=mode, at_table=True)
    after = {1: dict(straight.world.stored)}

    def restarted():
        session.close()
        return open_session(campaign, save, at_table=True)

    while len(after) < 12:
        move = random_move(straight, rng)
        outcome = make(straight, move)
        assert make(session.game, move) == outcome, move
        after[len(straight.history)] = dict(straight.world.stored)
        if outcome.ok:
            session = restarted()
        if outcome.kind == "done" and len(after) > 1:
            back = rng.randint(1, min(4, len(after) - 1))
            for _ in range(back):
                assert session.game.undo().ok
                assert session.game.world.stored == after[len(session.game.history)]
            session = restarted()
            assert all(session.game.redo().ok for _ in range(back))
        # Why an answer was illegal is said once, and is not kept.
        if not (straight.question and straight.question.problem):
            assert position(session.game) == position(straight)
    assert session.game.history.last() == straight.history.last()
    session.close()

    scenario = tmp_path / "stretch.yaml"
    scenario.write_text(as_scenario(straight, rng.randint(5, 11), tmp_path), encoding="utf-8")
    assert [(each.ok, each.message) for each in run_scenarios(scenario)] == [(True, "")]


@pytest.mark.parametrize("campaign", ["rickety_bridge", "museum_job"])
def test_play_goes_on_through_swaps_of_mode_and_undos_across_them(campaign, tmp_path):
    rng = random.Random(campaign)
    memory, saved = (open_session(campaign, save, seed=3) for save in (None, tmp_path / "game.db"))
    for _ in range(120):
        move = rng.choices([("play", random_line(memory.game, rng)), ("undo",), ("redo",), None], [12, 3, 2, 2])[0]
        if move:
            outcome = make(memory.game, move)
            assert make(saved.game, move) == outcome
            assert "was stopped" not in outcome.error
        else:
            mode = rng.choice(MODES)
            outcome = memory.reload(mode)
            assert outcome.ok
            assert not any("Warning" in each.text for each in outcome.messages)
            saved.close()
            saved = open_session(campaign, tmp_path / "game.db", mode=mode)
        assert saved.game.world.stored == memory.game.world.stored
        for who in memory.game.run.world.roster("characters") if memory.game.rules.mode == "hand" else ():
            assert memory.game.value(f"count({who}.deck + {who}.discards + {who}.hand)") == 54
    saved.close()
