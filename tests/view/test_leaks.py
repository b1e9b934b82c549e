"""Each face keeps the same secrets: a condition's fields, an NPC's text, hidden entries and hands."""

import pytest

import rulewright
from rulewright.book.printing import print_book, print_sheets
from rulewright.cli.prompt.main_loop import Prompt
from rulewright.diagnostics import UsageError
from rulewright.game.game import new_game
from rulewright.game.hidden_entries import NOT_NOW
from rulewright.game.view import view
from rulewright.game.view.queries import value_for_gm
from rulewright.packs.setups import load_rules
from rulewright.saves.session import open_session
from rulewright.web.table.screens import Screens
from rulewright.web.table.settings import TableSettings
from rulewright.web.table.table import Table
from support import start, write
from support.prompts import Scripted, offered
from support.sandbox import play

CAMPAIGN = """
    campaign: {name: Plot, packs: [energy]}
    places:
      yard: {text: A pit lies under the straw.}
      crypt: {neighbours: [yard], gm_only: true}
    characters:
      ann: {place: yard, text: Tall and quiet.}
      bob: {place: yard, class: wizard, spells: [shield], learned: [curse]}
      ogre: {npc: true, place: yard, class: wizard, spells: [shield], text: It fears mice.}
      lurker: {npc: true, place: crypt, gm_only: true}
    spells:
      curse: {name: Curse, text: Ouch., cost: 1, gm_only: true}
    actions:
      skulk: {effect: stop}
    conditions:
      hexed:
        fields:
          depth: number
          itch: {type: number, seen_by: owner}
          glow: {type: number, seen_by: everyone}
          spell: spell or none
"""
HEX = "gm add ann hexed depth=71 itch=72 glow=73 spell=shield until=minutes(74)"


@pytest.fixture(scope="module")
def plot(tmp_path_factory):
    return write(tmp_path_factory.mktemp("plot"), {"plot.yaml": CAMPAIGN})


@pytest.fixture(scope="module")
def rules(plot):
    return load_rules(plot)


@pytest.fixture
def game(rules):
    return new_game(rules)


def at_prompt(campaign, keys, played=(), **settings):
    session, screen = open_session(campaign, seed=1, at_table=True, **settings), Scripted([*keys, EOFError, "no"])
    assert all(session.game.play(line).ok for line in played)
    Prompt(session, screen, "game").main_loop()
    return screen


def page_of(campaign, seat, played=()):
    table = Table(open_session(campaign, seed=1, at_table=True), TableSettings())
    for line in played:
        table.play("gm", line)
    return Screens(table, "", True).full_sections(seat, ())


@pytest.mark.parametrize(
    ("seat", "title"),
    [
        ("gm", "Hexed: Shield (depth 71, itch 72, glow 73, minutes left: 74)"),
        ("ann", "Hexed: Shield (itch 72, glow 73, minutes left: 74)"),
        ("bob", "Hexed: Shield (glow 73)"),
    ],
)
def test_a_conditions_fields_at_the_table_and_in_python(plot, seat, title):
    game = rulewright.load(plot)
    game.play(HEX)
    assert game.seat(seat).view().sheets["ann"].conditions == (title,)
    assert page_of(plot, seat, [HEX])["sheet ann"]["conditions"][0]["name"] == title


def test_a_conditions_fields_at_the_prompt_and_on_paper(plot, game):
    text = at_prompt(plot, ["sheet ann", "sheet ogre"], [HEX, HEX.replace("ann", "ogre")]).text
    assert "Hexed: Shield (itch 72, glow 73, minutes left: 74)" in text and "Hexed: Shield (glow 73)" in text
    assert "71" not in text
    game.play(HEX)
    assert "Hexed: Shield (glow 73)" in print_sheets(game) and "depth 71" in print_sheets(game, gm=True)


def test_the_text_of_an_npc_or_a_place_is_the_gms_in_every_face(plot, game):
    screen = at_prompt(plot, ["help ogre", "help yard", "help places", "sheet ogre", "secrets ogre", "secrets yard"])
    for_players = [screen.text, str(page_of(plot, "bob")), print_book(game)]
    for_gm = [str(screen.pages), str(page_of(plot, "gm")), print_book(game, gm=True)]
    for secret in ("fears mice", "A pit lies"):
        assert [secret in each for each in (*for_players, *for_gm)] == [False] * 3 + [True] * 3
    assert all("Tall and quiet" in each for each in for_players[1:])


@pytest.mark.parametrize(
    "line",
    ["ann move cry", "gm move ann cry", "lur", "gm set lur", "help cry", "why lur", "bob cast cur", "gm give ann cur"],
)
def test_tab_offers_a_hidden_entry_only_once_it_is_shown(game, line):
    assert offered(game, line) == []
    assert all(game.play(f"gm show {id}").ok for id in ("crypt", "lurker", "curse"))
    assert offered(game, line)


def test_tab_and_help_do_not_tell_what_an_npc_can_do(game):
    assert "fireball" in offered(game, "ogre cast ") and "fireball" not in offered(game, "bob cast ")
    assert "troll cast" in at_prompt("rickety_bridge", ["help troll"]).text


def test_a_hidden_spell_is_on_its_owners_sheet_alone(plot):
    screen = at_prompt(plot, ["sheet bob", "secrets bob"])
    assert "Curse" not in screen.text and "Curse" in dict(screen.pages)["Bob"]
    assert ["Curse" in str(page_of(plot, seat)["sheet bob"]) for seat in ("gm", "bob", "ann")] == [True, True, False]


@pytest.mark.parametrize(
    "line",
    ["odds pip test difficulty=6 of result.total", "odds pip test difficulty=6", "? pip.hand", "? count(pip.deck)"],
)
def test_nothing_is_worked_out_from_a_hand(line):
    screen = at_prompt("rickety_bridge", [line], mode="hand")
    assert "kept from the GM too" in screen.pages[-1][1] and "%" not in screen.text + screen.pages[-1][1]


def test_what_needs_no_hand_is_still_worked_out():
    screen = at_prompt("rickety_bridge", ["odds pip rest of pip.energy", "? pip.energy"], mode="hand")
    assert "100%" in screen.pages[-2][1] and screen.pages[-1][1].strip() == "10"


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("? troll.energy + 100", "107"),
        ("? characters", "goblin"),
        ("? goblni.energy", "goblin"),
        ("why troll.energy", "is 7"),
        ("odds bram rest of troll.energy + 100", "107"),
        ("help encounters", "troll_toll"),
    ],
)
def test_the_gms_questions_are_answered_on_a_private_page(line, secret):
    screen = at_prompt("rickety_bridge", [line])
    assert secret in dict(screen.pages)["the GM"] and secret not in screen.text


def test_a_reveal_lasts_and_is_undone_in_every_face(plot):
    shown = ["gm show lurker", *["gm set ann energy 5"] * 201]
    for played, is_seen in ((shown, True), (["gm show lurker", "gm hide lurker"], False)):
        assert ("lurker" in at_prompt(plot, ["sheet"], played).text) == is_seen
        assert ("sheet lurker" in page_of(plot, "ann", played)) == is_seen
    assert "lurker" not in at_prompt(plot, ["undo", "sheet"], shown[:1]).text


def test_old_settings_with_a_list_of_shown_entries_still_load(plot):
    session = open_session(plot)
    session.set_setting("table", '{"format": 1, "port": 8620, "tokens": {"gm": "x"}, "shown": ["places.crypt"]}')
    settings = TableSettings.of(session)
    assert (settings.port, settings.tokens) == (8620, {"gm": "x"})


def test_undo_at_the_prompt_does_not_name_a_hidden_actor(plot):
    screen = at_prompt(plot, ["undo", "undo", "redo", "redo"], ["ogre skulk", "lurker skulk"])
    assert screen.text.count("ogre skulk") == 2 and "lurker" not in screen.text and len(screen.pages) == 2


BROKEN = """
    campaign: {name: Broken, packs: [core]}
    stats: {spare: number or none, might: {default: 1}}
    characters: {ann: {}, lurker: {npc: true, gm_only: true}}
    kinds: {rocks: {live: true}}
    conditions:
      curse: {gm_only: true, modifiers: {might: {add: bearer.spare + 1}}}
      mossy: {on: rock}
    actions:
      lift: {effect: 'say("{actor.might}")'}
      smear: {effect: 'for who in characters where it.npc do give(who, first(conditions where it != curse)) end'}
"""


@pytest.mark.parametrize(("line", "secret"), [("ann lift", "curse"), ("ann smear", "lurker")])
def test_a_broken_script_names_what_is_hidden_to_the_gm_alone(tmp_path, line, secret):
    game = rulewright.load(write(tmp_path, {"game.yaml": BROKEN}))
    game.play("gm add ann curse")
    assert game.seat("ann").play(line).error == NOT_NOW
    assert [secret in repr(game.seat(seat).view().notices) for seat in ("gm", "ann")] == [True, False]


def test_a_stat_that_a_hidden_condition_breaks_does_not_name_it(tmp_path):
    game = start(write(tmp_path, {"game.yaml": BROKEN}))
    game.play("gm add ann curse")
    words = [" ".join(stat.words for stat in view(game, seat).sheet("ann").stats) for seat in ("gm", "ann")]
    assert ["curse" in each for each in words] == [True, False]


def test_a_hidden_active_condition_is_neither_offered_nor_on_a_sheet(tmp_path):
    campaign = """
    campaign: {packs: [core]}
    stats: {worst: active condition or none}
    characters: {ann: {}}
    conditions: {cut: {}, wet: {}, curse: {gm_only: true}}
    actions:
      shake_off: {params: {which: active condition}, effect: remove(which)}
      brood: {effect: 'actor.worst = first(active(actor, curse))'}
    """
    game = start(write(tmp_path, {"game.yaml": campaign}), at_table=True)
    play(game, "gm add ann cut", "gm add ann wet", "gm add ann curse", "ann brood")
    assert ["curse" in repr(view(game, seat).sheet("ann").stats[-1][1:]) for seat in ("gm", "ann")] == [True, False]
    assert [words for _, words in game.play("ann shake_off", "ann").question.choices] == ["Cut", "Wet"]


def test_a_players_secret_formula_is_not_worked_out_for_the_gm(tmp_path):
    stats = "stats: {plan: {formula: 40 + 2, seen_by: player}}"
    game = start(write(tmp_path, {"game.yaml": f"campaign: {{packs: [core]}}\n{stats}\ncharacters: {{ann: {{}}}}"}))
    with pytest.raises(UsageError, match="kept from the GM too"):
        value_for_gm(game, "ann.plan")
