"""Making and advancing characters by a pack's script."""

from fractions import Fraction

import pytest

import rulewright
from rulewright.game.drafts import Draft
from rulewright.game.game import NO_WAY_BACK
from rulewright.saves.session import open_session
from support import EXAMPLES, start, write

DELVERS, QUALITIES = (EXAMPLES / name / "campaign.yaml" for name in ("delvers", "qualities"))


def answer(game, *texts):
    for text in texts:
        outcome = game.answer(text)
        assert outcome.ok and not (game.question and game.question.problem), (text, outcome)
    return outcome


def house(tmp_path, text, packs="energy"):
    return write(tmp_path, {"game.yaml": f"campaign: {{name: House, packs: [{packs}]}}\n{text}"})


def test_every_question_of_a_budget_shows_the_remainder_and_only_what_can_be_had():
    game = start(QUALITIES, at_table=True)
    game.play("gm new Bo")
    assert "15 points left" in game.question.prompt and ("wanted", "Wanted (gives 3)") in game.question.choices
    answer(game, "wanted")
    assert "18 points left" in game.question.prompt and list(dict(game.question.choices)) == ["in_debt"]
    answer(game, "", "dexterity")
    assert (game.question.min, game.question.max) == (1, 5) and "18 points left" in game.question.prompt
    answer(game, "3", "")
    assert "16 points left" in game.question.prompt
    assert list(dict(game.question.choices)) == ["cat_footed", "ox_shouldered"]
    assert game.answer("roof_runner").question.problem == "Roof Runner takes Cat Footed."
    answer(game, "cat_footed")
    assert list(dict(game.question.choices)) == ["ox_shouldered", "roof_runner"]
    answer(game, "")
    assert "35 points left" in game.question.prompt
    assert answer(game, "").kind == "done" and game.value("bo.stealth") == 2


def test_lowering_a_stat_gives_back_only_what_was_paid(tmp_path):
    script = "remove: {creation: [unisystem_character]}\ncreation: {mine: {effect: 'spend(attributes, 9, cost=it)'}}"
    game = start(house(tmp_path, script, "unisystem"), at_table=True)
    game.play("gm new Bo")
    answer(game, "strength", "3")
    assert "6 points left" in game.question.prompt
    answer(game, "strength")
    assert (game.question.min, game.question.max) == (2, 4)
    answer(game, "2")
    assert "9 points left" in game.question.prompt


def test_going_back_reopens_each_question_as_far_as_the_last_roll():
    game = start(DELVERS, at_table=True)
    said = [each.text for each in game.play("gm new Ida").messages]
    assert sum(text.startswith("Ida rolls 3d6: ") for text in said) == 3 and not game.question.can_go_back
    assert game.back().error == NO_WAY_BACK
    answer(game, "might")
    assert game.question.name == "with" and game.question.can_go_back
    assert game.back().question.name == "swap" and [each.text for each in game.so_far] == said
    game.cancel()
    assert [each.text for each in game.play("gm new Ida").messages] == said


@pytest.mark.parametrize("typed", [False, True])
def test_an_answer_before_a_roll_stands(tmp_path, typed):
    script = """patch: {creation: {energy_character: {effect: {after: "say('{1d6}')\\nask_for(actor.scrolls)"}}}}"""
    game = start(house(tmp_path, script), at_table=True, typed_chance=typed)
    game.play("gm new Bo")
    answer(game, "thief", *["4"] * typed)
    assert game.question.name == "scrolls" and game.back().error == NO_WAY_BACK


def test_an_ordinary_action_has_no_way_back():
    game = start("rickety_bridge", at_table=True)
    game.play("mira cast")
    answer(game, "shield")
    assert game.back().error == NO_WAY_BACK


def test_a_sheet_that_fails_its_check_keeps_the_question_open():
    game = start(DELVERS, at_table=True)
    game.play("odo level_up")
    assert game.answer("scholar").error == "A scholar needs Wits 12."
    assert game.question.name == "advance" and game.value("odo.experience") == 120
    assert answer(game, "mighty").kind == "done" and game.value("odo.might") == 14


def test_advancement_runs_the_check_of_the_kind(tmp_path):
    rules = """
characters: {ann: {strength: 3}}
patch: {kinds: {characters: {check: 'require(base(self.strength) <= 4, "Too strong.")'}}}
actions: {grow: {advancement: true, effect: 'spend(attributes, 1)'}}"""
    game = start(house(tmp_path, rules, "unisystem"))
    assert game.play("ann grow strength=4").ok
    assert game.play("ann grow strength=5").error == "Too strong."


def test_a_save_goes_on_halfway_and_undo_leaves_nothing(tmp_path):
    with open_session("rickety_bridge", tmp_path / "save", at_table=True) as session:
        before = session.game.world.copy()
        session.game.play('gm new "Ana Lee"')
        answer(session.game, "wizard", "fireball")
        waiting = session.game.question
    with open_session("rickety_bridge", tmp_path / "save", at_table=True) as session:
        game = session.game
        assert game.question == waiting and waiting.newcomer == "Ana Lee"
        game.back()
        answer(game, "shield", "")
        assert game.value("ana_lee.spells == [shield]") is True
        assert game.undo().ok and game.world == before


def test_homebrew_is_offered_and_what_is_hidden_is_not(tmp_path):
    game = start(house(tmp_path, "classes: {bard: {name: Bard}, lich: {name: Lich, gm_only: true}}"), at_table=True)
    game.play("gm new Bo")
    assert list(dict(game.question.choices)) == ["bard", "fighter", "thief", "wizard"]


def test_with_several_scripts_the_player_picks_one(tmp_path):
    game = start(house(tmp_path, "creation: {quick: {effect: actor.class = thief}}"))
    assert "`way` is left open" in game.play("gm new Bo").error
    assert game.play("gm new Bo way=quick").ok and game.value("bo.class") == "thief"


def test_a_packs_own_names_win(tmp_path):
    rules = """
kinds: {creation: {singular: myth, fields: {age: number}}}
creation: {egg: {age: 3}}
procedures: {buy: {returns: number, effect: return 41}}
actions: {new_moon: {by: gm, effect: 'say("{buy()}")'}}"""
    game = start(house(tmp_path, rules))
    assert game.value("count(creation)") == 1 and game.play("gm new moon").messages[0].text == "41"
    assert game.play("gm new Bo class=thief").ok and game.value("bo.class") == "thief"


def test_only_gm_new_takes_the_answers_of_a_creation_script():
    game = start("museum_job")
    assert game.play("raven difficult_test dexterity strength=3").kind == "invalid"
    assert "did you mean `strength`" in game.play("gm new Bo strenght=3").error
    assert game.play("gm new Bo bo.strength=3 npc=yes").ok and game.value("bo.strength == 3 and bo.npc") is True


def test_a_stat_that_a_procedure_asks_for_is_still_paid_for(tmp_path):
    rules = """
procedures: {train: {effect: 'spend(attributes, 1)'}}
remove: {creation: [unisystem_character]}
creation: {mine: {effect: train()}}"""
    assert "you have 1 left" in start(house(tmp_path, rules, "unisystem")).play("gm new Bo strength=5").error


def test_a_script_can_hand_out_gear(tmp_path):
    rules = """
items: {lamp: {}, rope: {}}
tables: {finds: {rows: [{text: A lamp, effect: who.items += lamp}]}}
patch: {creation: {energy_character: {effect: {after: 'roll_on(finds) actor.items += rope'}}}}"""
    game = start(house(tmp_path, rules, "energy, gear"))
    assert game.play("gm new Bo class=thief").ok and game.value("bo.items") == ("lamp_1", "rope_1")


def test_templates_can_be_bought_more_than_once(tmp_path):
    rules = """
items: {lamp: {}, rope: {}}
characters: {ann: {items: [lamp, rope]}}
patch: {creation: {energy_character: {effect: {after: 'actor.coins = buy(actor.items, 7, cost=2)'}}}}"""
    game = start(house(tmp_path, rules, "energy, gear"))
    assert game.play("gm new Bo class=thief items=lamp,rope items=lamp").ok
    assert game.value("count(bo.items) == 3 and bo.coins == 1 and count(ann.items) == 2") is True


def test_the_gm_or_the_new_player_answers_from_a_seat():
    game = rulewright.load("rickety_bridge")
    gm = game.seat("gm")
    assert game.seat("mira").play("gm new Bo").kind == "refused"
    assert gm.play("gm new Bo").kind == "asking" and gm.view().question.name == "class"
    assert game.seat("mira").answer("thief").error == "That is for Bo to answer."
    assert gm.answer("wizard").ok and not game.seat("mira").back().ok
    own = game.seat("bo")
    assert own.view().question.can_go_back and own.back().ok
    assert own.answer("thief").kind == "done" and "bo" in game.seats


def test_a_piped_game_takes_new(printed):
    replies = printed("play", "rickety_bridge", input="new Bo class=thief\n? bo.class\n")
    assert replies.splitlines()[-1] == "thief"


def test_the_odds_of_a_new_character_are_exact(tmp_path):
    rules = """
stats: {luck: {default: 0}}
creation: {mine: {effect: 'actor.luck = choose([3, 7], "Which?", default=3) + 1d2'}}"""
    odds = rulewright.load(house(tmp_path, rules, "core")).odds("gm new Bo", of="bo.luck")
    assert odds.outcomes == {4: Fraction(1, 2), 5: Fraction(1, 2)}


def test_the_odds_of_an_advancement_are_exact(tmp_path):
    rules = """
characters: {ann: {}}
actions: {grow: {advancement: true, effect: 'buy(actor.scrolls, 1d2 - 1)'}}"""
    odds = rulewright.load(house(tmp_path, rules)).odds("ann grow scrolls=knock", of="count(ann.scrolls)")
    assert odds.outcomes == {0: Fraction(1, 2), 1: Fraction(1, 2)}


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("ask_for(3)", "takes a stat of a character"),
        ("ask_for(actor.known_spells)", "not one with a formula"),
        ("buy(actor.energy, 3)", "adds to a list"),
        ("spend(spells, 3)", "declares `stat:`"),
        ("say(choose(3, 'Which?'))", "takes a list"),
        ("actor.class = choose(classes, 'Which?', name='a b')", "cannot answer by this name"),
    ],
)
def test_check_explains_a_misused_function(tmp_path, script, words):
    (found,) = rulewright.check(house(tmp_path, f'creation: {{mine: {{effect: "{script}"}}}}'))
    assert words in found.message


def test_a_procedure_can_still_name_the_answers_of_other_scripts(tmp_path):
    assert rulewright.check(house(tmp_path, "procedures: {lunge: {effect: 'play(test, bid=1)'}}")) == []


def test_a_draft_that_names_its_own_character_in_a_list_plays_in_the_real_game(tmp_path):
    rules = """
characters: {ann: {}}
stats: {pals: list of character}
creation: {mine: {effect: ask_for(actor.pals)}}"""
    game = start(house(tmp_path, rules, "core"))
    draft = Draft(game, 1, "Bo", ())
    assert draft.answer("ann, Bo", by_gm=False).ok
    assert game.play(draft.line("bo")).error == "" and game.value("bo.pals") == ("ann", "bo")
