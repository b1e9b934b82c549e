import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.game.answers.lines import quoted, split
from support import start, write
from support.phrases import mentions
from support.sandbox import play, said


@pytest.fixture
def game():
    return start("rickety_bridge")


@pytest.mark.parametrize(
    "line",
    [
        "bram test difficulty=6 bid=5 tags=physical,finesse adjust=+1",
        "  Bram   TEST\tDifficulty=Risky BID=5.0 tags=Physical;finesse adjust=1 ",
        "bram test difficulty = risky bid= 5 tags=finesse, physical adjust=+1",
        "bram\u00a0test gm.difficulty=6 bram.bid=5 physical adjust=+1",
        'bram test difficulty="risky" bid=“5” advantage=Yes adjust=+1 call=odd card=AS rolls=3 cards=2C',
    ],
)
def test_a_line_is_read_as_people_type_it(game, line):
    assert play(game, line).result == {"success": True, "total": 6, "margin": 0, "twist": "none"}


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("", "invalid", "ACTOR ACTION"),
        ("bram", "invalid", "ACTOR ACTION"),
        ("gm npc Old Tom 3", "invalid", '"Old Tom"'),
        ("test difficulty=3", "invalid", "start with who"),
        ("brom test", "invalid", "`bram`"),
        ("bram tset", "invalid", "`test`"),
        ("bram test difficulty=6 bdi=3", "invalid", "`bid`"),
        ("bram test difficulty=6 nobody.bid=3", "invalid", "nobody"),
        ("bram test difficulty=riksy bid=3", "invalid", "`risky`"),
        ("bram test difficulty=6 bid=many", "invalid", "a number"),
        ("bram test difficulty=6 bid=" + "9" * 5000, "invalid", "a number"),
        ("bram test difficulty=6", "invalid", "`bid` is left open"),
        ("bram rest 8 9", "invalid", "one value too many"),
        ("mira cast shiled bram", "invalid", "`shield`"),
        ('gm npc "Old Tom 4', "invalid", "never closed"),
        ("bram " + "x" * 20_000, "invalid", "longer than"),
        ("bram test difficulty=6 bid=11", "refused", "from 1 to 10"),
        ("bram new_day", "refused", "Only the GM"),
        ("gm pass", "refused", "for a character"),
        ("gm npc gm 3", "refused", "taken"),
        ("gm npc 🐉 3", "refused", "start with a letter"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_line_says_why_and_changes_nothing(game, line, kind, words):
    before = dict(game.world.stored)
    outcome = game.play(line)
    assert (outcome.kind, game.world.stored) == (kind, before)
    assert mentions(outcome.error, words)


def test_entries_go_by_their_names_too(game):
    play(game, 'bram move "The Far Bank"', "mira cast Magic-Missile Troll", "gm npc “Old Tom's Café” 3")
    assert game.value("bram.place == far_bank and troll.energy == 4") is True
    assert game.value("old_toms_cafe.name") == "Old Tom's Café"


def test_an_entry_may_be_a_value_of_its_own_parameter(tmp_path):
    campaign = """
    campaign: {packs: [energy]}
    characters: {ann: {class: wizard, spells: [echo]}}
    spells: {echo: {name: Echo, cost: 1, params: {spell: spell}, effect: 'say("{spell}")'}}
    """
    assert said(play(start(write(tmp_path, {"game.yaml": campaign})), "ann cast spell=echo knock"))[-1] == "Knock"


def test_a_question_with_one_legal_answer_takes_it(game):
    play(game, "mira learn", "mira move")
    assert game.value("knock in mira.learned and mira.place == far_bank") is True


def test_a_whisper_needs_no_quotes_and_reaches_one_seat(game):
    play(game, "gm set mira learned whisper")
    outcome = play(game, "mira cast whisper pip don't look {now}")
    assert (outcome.messages[-1].text, outcome.messages[-1].seats) == ("Mira whispers: don't look {now}", ("pip",))
    assert not any("look" in text for text in said(outcome)[:-1])


@pytest.mark.parametrize(
    ("chance", "kind", "words"),
    [
        ("rolls=10", "invalid", "too few"),
        ("rolls=5,5", "invalid", "does not use: 5"),
        ("rolls=11", "refused", "from 1 to 10"),
        ("rolls=x", "invalid", "not a roll"),
        ("rolls=10 rolls=7", "done", ""),
        ("raven.rolls=10,7 cards=AS", "done", ""),
    ],
)
def test_rolls_must_be_exactly_those_used(chance, kind, words):
    outcome = start("museum_job", "d10").play(f"raven simple_test strength {chance}")
    assert outcome.kind == kind
    assert mentions(outcome.error, words) if words else outcome.error == ""


@pytest.mark.parametrize(
    "card", ["10h", "TH", "10♥", "t♥\ufe0f", "10♡", "ten_of_hearts", "10 of Hearts", '"Ten of Hearts,2C"']
)
def test_cards_are_read_as_people_type_them(card):
    game = start("museum_job")
    play(game, f"raven simple_test strength cards={card}" + ",2C" * (card[0] != '"'))
    assert game.value("raven.discards") == ("ten_of_hearts", "two_of_clubs")


@settings(derandomize=True, deadline=None)
@given(st.text("ab ,;=\"'“”\\{é").map(lambda text: " ".join(text.split())))
def test_any_text_can_be_one_value_of_a_line(text):
    assert split(f"a={quoted(text)} b=1") == [("a", text), ("b", "1")]


@pytest.mark.parametrize("cards", ["K of clubs, 9 of clubs", '"king of clubs 9C"', "KC,9 of clubs"])
def test_cards_may_be_spelt_out(cards):
    game = start("museum_job")
    play(game, f"raven simple_test strength cards={cards}")
    assert game.value("raven.discards") == ("king_of_clubs", "nine_of_clubs")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pip move far bank", "pip move far_bank"),
        ("pip move The Far Bank", "pip move far_bank"),
        ("old tom move far bank", "old_tom move far_bank"),
        ("mira cast continual light", "mira cast continual_light"),
        ("mira cast spell=magic missile target=old tom", "mira cast magic_missile old_tom"),
        ("mira cast magic missile goblin 1", "mira cast magic_missile goblin_1"),
        ("mira cast fireball goblin_1 old_tom", "mira cast fireball goblin_1,old_tom"),
        ("mira cast fireball goblin 1 old tom pip", "mira cast fireball goblin_1,old_tom,pip"),
        ("mira cast fireball goblin 1, old tom", "mira cast fireball goblin_1,old_tom"),
        ("gm new day", "gm new_day"),
        ("gm move old tom the far bank", "gm move old_tom far_bank"),
        ("gm set goblin 1 energy 2", "gm set goblin_1 energy 2"),
        ("gm give mira scrolls magic missile", "gm give mira scrolls magic_missile"),
        ("gm bring old tom Tim place=far bank", "gm bring old_tom Tim place=far_bank"),
        # With one word for each name this makes sense, so `troll_1` is not meant.
        ("mira cast magic_missile troll 1 difficulty=1", "mira cast magic_missile troll extra=1 difficulty=1"),
    ],
)
def test_names_with_spaces_need_no_quotes(typed, meant):
    games = start("rickety_bridge"), start("rickety_bridge")
    for game, line in zip(games, (typed, meant), strict=True):
        play(game, 'gm npc "Old Tom" 9', "gm bring goblin place=here", "gm remove goblin", "gm bring troll")
        play(game, "gm give mira learned fireball", line)
    assert games[0].world.stored == games[1].world.stored


def test_an_action_may_start_with_a_verb_of_fiat(game):
    play(game, "gm fight troll toll", "gm end fight")
    assert not game.value("fight.on")
