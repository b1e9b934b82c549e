"""Seeded random lines against every pairing and every example pack."""

import random
from collections import Counter

import pytest

from rulewright.game.answers.chance import SeededChance
from rulewright.lang.errors import ScriptError
from rulewright.lang.types import Form
from support import EXAMPLES, PAIRINGS, start
from support.random_lines import random_line

OPTIONS = {
    "rickety_bridge": {"jokers": "wild", "attack_overbid": "strain", "new_spell_ends_old": "if_lasting"},
    "museum_job": {"jokers": "wild", "damage": "wounds"},
}
GAMES = [(game, mode, options) for game, mode in PAIRINGS for options in (None, OPTIONS[game])]
GAMES += [(str(path), None, None) for path in sorted(EXAMPLES.glob("*/campaign.yaml"))]


def bounded_numbers(stat, value):
    if stat.type.form == Form.MAP:
        return [each for _, each in value]
    return [len(value) if isinstance(value, tuple) else value]


def check_bounds_and_cards(game):
    run, stats = game.run, game.rules.names.kinds["characters"].fields
    run.begin(SeededChance(0, 0))
    characters = run.world.roster("characters")
    assert len(characters) > 0
    for who in characters:
        for stat in stats.values():
            value = run.stats.read(who, stat)
            if "min" in stat.scripts:
                assert all(number >= stat.scripts["min"](run, who) for number in bounded_numbers(stat, value))
            if "max" in stat.scripts:
                assert all(number <= stat.scripts["max"](run, who) for number in bounded_numbers(stat, value))
        if "deck" in stats:
            held = [card for pile in ("deck", "discards", "hand") for card in game.world.stored.get((who, pile), ())]
            assert Counter(held) == Counter([*game.rules.entries("cards"), "joker"])


@pytest.mark.parametrize(
    ("campaign", "mode", "options"), GAMES, ids=lambda value: str(value).split("examples")[-1][:24]
)
def test_nothing_crashes_bounds_hold_and_no_card_is_lost(campaign, mode, options):
    game, rng, accepted = start(campaign, mode, options), random.Random(f"{mode}{options}"), 0
    opening = dict(game.world.stored)
    check_bounds_and_cards(game)
    for turn in range(1, 241):
        line, before = random_line(game, rng), dict(game.world.stored)
        outcome = game.play(line)
        assert not isinstance(outcome.fault, ScriptError), f"{line}: {outcome.error}"
        assert outcome.ok or game.world.stored == before, line
        accepted += outcome.ok
        if game.world.stored != before:
            check_bounds_and_cards(game)
        if turn % 60 == 0:
            while game.undo().ok:
                pass
            assert game.world.stored == opening
    assert accepted > 30


@pytest.mark.parametrize("mode", ["cards", "hand"])
@pytest.mark.parametrize("jokers", ["discard", "wild"])
def test_no_card_is_lost_over_many_reshuffles(mode, jokers):
    game, reshuffles = start("museum_job", mode, {"jokers": jokers}), 0
    for _ in range(120):
        card = f"card={game.value('first(raven.hand)')}" if mode == "hand" else ""
        outcome = game.play(f"raven resist guard dexterity stealth perception notice {card}")
        reshuffles += sum("shuffles" in message.text for message in outcome.messages)
        check_bounds_and_cards(game)
    assert reshuffles >= 4


def test_a_seed_means_the_same_on_every_python():
    game = start("museum_job", "d10", seed=2026)
    totals = [game.play("raven difficult_test strength").result["total"] for _ in range(8)]
    assert totals == [5, 4, 5, 7, 8, 6, 7, 3]


def test_seeded_dice_are_fair():
    counts = Counter(SeededChance(7, action).index(6) for action in range(6000))
    assert sorted(counts) == [0, 1, 2, 3, 4, 5]
    # The chi-squared value that a fair die passes once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5
