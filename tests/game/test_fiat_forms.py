"""The GM's forms, and the lines that they come to."""

import pytest

from rulewright.game.game import new_game
from rulewright.game.gm.command_parser import verbs
from rulewright.game.view import view
from rulewright.lang.errors import Refused
from rulewright.packs.setups import load_rules
from support import PAIRINGS, start, write

HOUSE = """
campaign: {name: House, packs: [energy, gear]}
characters:
  ann: {class: fighter, place: camp, scrolls: [knock, charm, knock], favour: {bob: 2}}
  bob: {class: thief, place: camp}
  ogre: {npc: true, energy: 5}
places: {camp: {}}
items:
  arrows: {template: true, quantity: 20}
stats:
  favour: {type: map of character to number}
  motto: {type: text, default: '"Onward"'}
"""


@pytest.fixture
def bridge():
    return start("rickety_bridge")


@pytest.fixture(scope="module")
def house_rules(tmp_path_factory):
    return load_rules(write(tmp_path_factory.mktemp("house"), {"house.yaml": HOUSE}))


@pytest.fixture
def house(house_rules):
    return new_game(house_rules)


def fields(game, action, answers=None):
    return {slot.key: slot.question for slot in view(game, "gm").form("gm", action, answers or {}).slots}


def play(game, *lines):
    for line in lines:
        outcome = game.play(line)
        assert outcome.kind == "done", (line, outcome.error)
    return outcome


def submit(game, action, answers):
    return play(game, view(game, "gm").form("gm", action, answers).line)


def told(game, seat):
    return " ".join(message.text for action in view(game, seat).log() for message in action.messages)


def test_change_starts_from_the_present_value(bridge):
    answers, before = {"who": "mira", "stat": "spells"}, bridge.value("mira.spells")
    ticked = fields(bridge, "set", answers)["mira.spells"].default
    submit(bridge, "set", answers | {"mira.spells": f"fireball,{ticked}"})
    assert len(before) > 1 and list(bridge.value("mira.spells")) == [*before, "fireball"]


def test_change_keeps_what_a_list_holds_twice_and_edits_maps_and_texts(house):
    submit(house, "set", {"who": "ann", "stat": "scrolls", "ann.scrolls": "fireball,knock"})
    submit(house, "set", {"who": "ann", "stat": "favour", "ann.favour.ogre": "-1"})
    submit(house, "set", {"who": "ann", "stat": "motto", "ann.motto": ""})
    assert house.value("ann.scrolls == [knock, knock, fireball]")
    assert house.value('ann.favour[bob] == 2 and ann.favour[ogre] == -1 and ann.motto == ""')


def test_change_lists_no_working_state(bridge):
    stats = dict(fields(bridge, "set", {"who": "mira"})["stat"].choices)
    assert {"energy", "spells", "learned", "class"} <= stats.keys()
    assert not {"spell_at_work", "seen_today", "known_spells"} & stats.keys()


def test_no_form_shows_the_gm_a_hand():
    game = start("museum_job", mode="hand")
    assert not {"hand", "deck"} & dict(fields(game, "set", {"who": "raven"})["stat"].choices).keys()
    offered = fields(game, "take", {"who": "raven", "stat": "hand"})["entry"].choices
    assert len(offered) == len(game.rules.entries("cards"))


def test_make_has_the_fields_of_the_kind_and_a_name_is_only_a_name(bridge):
    assert "wizard" in dict(fields(bridge, "make", {"kind": "character"})["character.class"].choices)
    submit(bridge, "make", {"kind": "character", "name": "Zed class=wizard", "character.class": "thief"})
    assert bridge.value('last(characters).name == "Zed class=wizard" and last(characters).class == thief')


def test_give_and_take_an_amount(house):
    submit(house, "take", {"who": "ann", "stat": "energy", "amount": "4"})
    submit(house, "give", {"who": "ann", "stat": "energy"})
    submit(house, "give", {"who": "ann", "stat": "items", "entry": "arrows", "arrows.quantity": "7"})
    assert house.value("ann.energy == 7 and first(ann.items).quantity == 7")


def test_an_invented_item_has_a_description(house):
    submit(house, "make", {"kind": "item", "name": "Odd Key", "item.description": "It hums."})
    submit(house, "give", {"who": "ann", "stat": "items", "entry": "odd_key"})
    assert "It hums." in repr(view(house, "ann").sheet("ann"))


@pytest.mark.parametrize(("campaign", "mode"), PAIRINGS)
def test_every_form_can_be_filled_in_without_terminal_syntax(campaign, mode):
    game = start(campaign, mode=mode)
    play(game, "gm make character Rat hidden=yes", "gm kill rat")
    for verb in [*verbs(game.rules.names).keys() - {"join"}, "fight"]:
        answers = {}
        for _ in range(4):
            asked = fields(game, verb, answers)
            answers = {key: each.choices[0][0] for key, each in asked.items() if each.choices} | answers
        assert asked and not any(set("=_`") & set(each.prompt) for each in asked.values()), verb


@pytest.mark.parametrize(
    "line", ["gm npc Lurker 3 hidden=yes", "gm make character Lurker hidden=yes", "gm bring troll Lurker hidden=yes"]
)
def test_an_npc_is_made_hidden(bridge, line):
    play(bridge, line)
    assert "Lurker" not in told(bridge, "pip") and "lurker" not in view(bridge, "pip").in_play()
    assert dict(fields(bridge, "remove")["who"].choices)["lurker"] == "Lurker (hidden)"
    play(bridge, "gm show lurker")
    assert "lurker" in view(bridge, "pip").in_play()
    submit(bridge, "hide", {"id": "characters.lurker"})
    assert "lurker" not in view(bridge, "pip").in_play()


def test_the_gm_picks_sides_and_order(bridge):
    play(bridge, "gm npc Rat 2")
    submit(bridge, "fight", {"party": "bram,mira", "foes": "pip,rat", "turn_1": "rat", "turn_2": "mira"})
    assert bridge.value("fight.order == [rat, mira, bram, pip] and allies(pip) == [rat]")
    play(bridge, "gm end_fight", "gm fight foes=rat")
    assert bridge.value("fight.order == [bram, mira, pip, rat]")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("gm fight party=pip foes=pip,troll", "Pip cannot be on both sides"),
        ("gm fight troll_toll foes=pip", "its own sides"),
        ("gm make character Zed npc=no hidden=yes", "has a player"),
    ],
)
def test_what_makes_no_sense_is_refused(bridge, line, reason):
    assert reason in bridge.play(line).error


@pytest.mark.parametrize(("verb", "reason"), [("join", "no fight"), ("end", "Nobody has a condition")])
def test_a_form_with_nothing_to_choose_says_why(house, verb, reason):
    with pytest.raises(Refused, match=reason):
        fields(house, verb)


def test_a_fight_form_with_no_foe_takes_in_nobody(bridge):
    assert "each of two sides" in bridge.play(view(bridge, "gm").form("gm", "fight", {}).line).error


def test_a_new_character_starts_here_only_if_the_line_says_so(house):
    play(house, "gm new Zed class=thief place=here", "gm remove zed", "gm new Ida class=thief")
    assert house.value("ida.place == camp")
    play(house, "gm new Tam class=thief place=here")
    assert house.value("tam.place == here")


def test_a_shuffle_restores_a_patched_deck(tmp_path):
    text = """
campaign: {name: Short, packs: [unisystem], mode: cards}
characters: {ann: {}}
patch:
  stats: {deck: {default: cards where it != joker}}
"""
    game = start(write(tmp_path, {"short.yaml": text}))
    play(game, "gm shuffle")
    assert game.value("count(ann.deck)") == 52


def test_a_condition_is_added_until_a_turn_and_ended(bridge):
    submit(bridge, "add", {"who": "bram", "condition": "shielded", "until": "turn_end", "whose": "pip"})
    assert "until the end of a turn of Pip" in view(bridge, "gm").sheet("bram").conditions[0].title
    submit(bridge, "end", {"who": "bram"})
    assert not bridge.value("has(bram, shielded)")


def test_a_table_is_rolled_for_someone(tmp_path):
    text = "campaign: {packs: [core]}\ncharacters: {ann: {}}\ntables: {finds: {rows: ['{who} finds a lamp.']}}"
    game = start(write(tmp_path, {"game.yaml": text}))
    assert submit(game, "roll", {"who": "ann"}).messages[0].text == "Finds: Ann finds a lamp."
