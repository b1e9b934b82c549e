import pytest
from click.testing import CliRunner

from rulewright.cli import group
from rulewright.packs.translations import translator_for
from rulewright.saves.session import open_session
from rulewright.saves.session_commands import COMMANDS
from support import EXAMPLES, start, write
from support.phrases import mentions
from support.prompts import Scripted, offered
from support.shown_output import first_difference

HOUSE_RULES = """
    campaign: {name: House, packs: [energy], text: "Welcome, [red]friends[/red]."}
    characters: {ann: {}}
    bands: {tricky: {ds: 4}}
    patch: {bands: {risky: {ds: 5}}}
"""


def test_a_plain_test_asks_two_things_and_tells_the_outcome(play_at_prompt, tmp_path):
    screen = play_at_prompt(["ann test", "risky", "4"], write(tmp_path, {"house.yaml": HOUSE_RULES}))
    assert screen.text.count("  > ") == 2
    assert "Ann fails, with 4 against a DS of 5." in screen.text
    assert screen.game.value("ann.energy") == 9


def test_prompts_and_help_follow_a_patched_table(play_at_prompt, tmp_path):
    screen = play_at_prompt(["help risky", "ann test"], write(tmp_path, {"house.yaml": HOUSE_RULES}))
    assert mentions(screen.text, "DS  5")
    assert mentions(screen.text, "Tricky is 4, Risky is 5")
    assert "Welcome, [red]friends[/red]." in screen.text


def test_help_lists_only_what_can_be_done_now(play_at_prompt):
    before, after = play_at_prompt(["help", "gm fight troll_toll", "help"]).text.split("A fight begins")
    assert "mira cast SPELL" in before and "bram cast" not in before and " pass " not in before
    assert "bram pass" in after and "mira cast" not in after


@pytest.mark.parametrize("campaign", ["rickety_bridge", "museum_job", *sorted(EXAMPLES.glob("*/campaign.yaml"))[:2]])
def test_every_action_and_section_has_help(play_at_prompt, campaign):
    names = start(campaign).rules.names
    topics = ["gm", "commands", "rules", "options", "conditions", "characters", *names.entries("actions"), *COMMANDS]
    topics = [
        each
        for each in topics
        if not (each in names.entries("actions") and names.entries("actions")[each].setting("gm_only"))
    ]
    assert "no help on" not in play_at_prompt([f"help {topic}" for topic in topics], campaign).text.lower()


def test_the_actor_may_be_left_out(play_at_prompt):
    game = play_at_prompt(["rest", "9", "3", "fight troll_toll", "move far_bank", "dismiss"]).game
    assert [each.heading for each in game.history.last(4)] == ["pip rest", "gm fight", "bram move", "mira dismiss"]


def test_a_menu_is_answered_by_number_or_name_and_asks_again(play_at_prompt):
    screen = play_at_prompt(["mira cast", "", "fireball", "2", "Bram"])
    assert "This needs an answer" in screen.text and "Mira does not know Fireball" in screen.text
    assert screen.game.value("has(bram, shielded)") is True


def test_the_gm_adds_answers_to_an_answer(play_at_prompt):
    assert play_at_prompt(["mira test", "6 advantage=yes", "5", "+1"]).game.result == {
        "margin": 0,
        "success": True,
        "total": 6,
        "twist": "none",
    }


def test_backing_out_of_an_action_under_way_is_for_the_gm(play_at_prompt):
    screen = play_at_prompt(["mira test", KeyboardInterrupt, "mira test", "6", KeyboardInterrupt, "no", "5"])
    assert screen.text.count("do you cancel") == screen.text.count("Cancelled.") == 1
    assert screen.game.value("mira.energy") == 9


def test_a_sheet_can_be_seen_while_a_question_waits(play_at_prompt):
    screen = play_at_prompt(["mira test", "6", "sheet mira", "6"])
    assert "Magic Missile" in screen.text and screen.game.result == {
        "margin": 0,
        "success": True,
        "total": 6,
        "twist": "none",
    }


def test_what_a_line_names_is_made_where_the_actor_stands(play_at_prompt):
    game = play_at_prompt(
        ["bram move far_bank", "bram move attic", "y", "bram interact chest", "y", "bram attack orc", "y", "3", "5", ""]
    ).game
    assert (
        game.value("attic.neighbours == [far_bank] and chest.place == attic and chest.open and orc.energy == 1") is True
    )


def test_a_slip_makes_nothing(play_at_prompt):
    screen = play_at_prompt(
        ['gm npc "Old Tom" 3', "bram attack trol", "tom move far_bank", "pip move bank", "hello there"]
    )
    assert "do you make" not in screen.text and len(screen.game.history) == 2
    assert "Did you mean `old_tom`?" in screen.text and "mean `far_bank`?" in screen.text


def test_nothing_is_made_unasked_or_left_behind_by_a_line_that_fails(play_at_prompt):
    keys = ["pip move old mill", "", "bram attack orc bid=99", "y", "3", "bram attack orc", "y", "3", KeyboardInterrupt]
    screen = play_at_prompt(keys)
    assert "a place called old mill? [y/N]" in screen.text and screen.text.count("orc is taken back") == 2
    assert len(screen.game.history) == 1


def test_names_with_spaces_are_not_taken_for_commands(play_at_prompt):
    keys = ["gm new day", "new scene", 'gm npc "New Guy" 3', "new guy move far bank", "cast continual light"]
    headings = [each.heading for each in play_at_prompt(keys).game.history.last(5)]
    assert headings == ["gm new_day", "gm new_scene", "gm npc", "new_guy move", "mira cast"]


def test_a_wrong_answer_is_not_called_by_the_questions_id(play_at_prompt):
    text = play_at_prompt(["pip test", "8", "5", "no", "yes", "5", "7"]).text
    assert "The answer must be yes or no, not `5`" in text and mentions(text, "The answer must be from -1 to 1")


def test_a_wrong_card_gets_its_reason_and_is_not_repeated(play_at_prompt):
    keys = ["raven simple_test strength", "", "k of clbs", "K of clubs", "kc", "9 of clubs"]
    screen = play_at_prompt(keys, "museum_job", typed_chance=True)
    assert "Type one like `2S` or `2 of spades`" in screen.text and "drawn already" in screen.text
    assert "the rules call for another" in screen.text and "clbs" not in screen.text
    assert screen.game.value("raven.discards") == ("king_of_clubs", "nine_of_clubs")


def test_a_players_name_never_gets_the_gms_log(play_at_prompt, tmp_path):
    lines = ["gm set troll energy 6", "log pip", "log pipp", "log for_pip.md", "log Pip a.md", "log b.md"]
    screen = play_at_prompt(["bram rest", *lines])
    assert [whom for whom, _ in screen.pages] == ["Pip"] and "Bram rests" in screen.pages[0][1]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.md", "b.md"]
    assert "Troll" not in screen.pages[0][1] + (tmp_path / "a.md").read_text()
    assert "Troll" in (tmp_path / "b.md").read_text() and "secrets and all" in screen.text


def test_the_recap_gives_no_sign_of_what_was_not_told_aloud(play_at_prompt, tmp_path):
    play_at_prompt(["mira cast magic_missile troll", "gm set mira energy 10"], save=tmp_path / "a.save")
    text = play_at_prompt([], save=tmp_path / "a.save").text
    assert "Mira pays" in text and "Troll loses 3 Energy.\n`help`" in text


def test_a_scenario_that_is_shorter_than_was_asked_says_why(play_at_prompt):
    text = play_at_prompt(["bram rest", "scenario 2", "mode story", "pip rest", "scenario 3"], files=True).text
    assert mentions(text, "1 step, not 2: no more has been played so far")
    assert mentions(text, "1 step, not 3: no more has been played since the rules last changed")


def test_new_follows_the_script_and_goes_back(play_at_prompt):
    screen = play_at_prompt(
        ["new", "Bram", "Ana Lee", "wizard", "back", "3", "fireball, teleport", "fireball, shield", ""]
    )
    assert "That name is taken" in screen.text and mentions(screen.text, "you have 10 left")
    assert screen.text.count("Ana Lee: Which class?") == 2
    assert screen.game.value("ana_lee.spells == [fireball, shield] and not ana_lee.npc") is True


def test_new_shows_each_roll_and_takes_stats_on_its_line(play_at_prompt):
    screen = play_at_prompt(["new Zed experience=50", ""], EXAMPLES / "delvers" / "campaign.yaml")
    assert screen.text.count("Zed rolls 3d6") == 3 and screen.game.value("zed.experience") == 50


def test_new_needs_no_script(play_at_prompt, tmp_path):
    screen = play_at_prompt(["new Zed"], write(tmp_path, {"bare.yaml": "campaign: {name: Bare, packs: [core]}"}))
    assert screen.game.value("zed.npc") is False and mentions(screen.text, "These rules ask nothing more")


def test_real_dice_are_asked_for(play_at_prompt):
    screen = play_at_prompt(
        ["raven task dexterity stealth", "", "11", "10", "7"], "museum_job", mode="d10", typed_chance=True
    )
    assert mentions(screen.text, "not 11") and screen.game.result["total"] == 19


def test_leaving_offers_to_keep_the_game_and_its_open_question(play_at_prompt, tmp_path):
    screen = play_at_prompt(["bram rest", "mira test", "6", "quit", "", "no/such/folder", "", ""], files=True)
    assert "--save the_rickety_bridge.save" in screen.text
    assert mentions(play_at_prompt(["6"], save=tmp_path / "the_rickety_bridge.save").text, "Mira succeeds, with 6")


def test_one_key_too_many_does_not_lose_the_game(play_at_prompt, tmp_path):
    play_at_prompt(
        ["bram rest", EOFError, KeyboardInterrupt, KeyboardInterrupt, EOFError, EOFError, "y", "kept.save"], files=True
    )
    with open_session("rickety_bridge", tmp_path / "kept.save") as kept:
        assert [each.heading for each in kept.game.history.last(1)] == ["bram rest"]


def test_an_unplayed_game_just_ends(play_at_prompt):
    assert "Keep this game" not in play_at_prompt(["quit"]).text


def test_a_stretch_of_play_becomes_a_scenario_that_passes(play_at_prompt, tmp_path):
    (tmp_path / "taken.yaml").write_text("mine")
    screen = play_at_prompt(
        ["mira test", "6", "4", "gm set pip energy 3", "scenario taken.yaml", "scenario 2", "log pip.md pip"]
    )
    assert "exists already" in screen.text and (tmp_path / "taken.yaml").read_text() == "mine"
    assert CliRunner().invoke(group, ["test", "surprise.yaml"]).exit_code == 0
    assert "Mira fails" in (tmp_path / "pip.md").read_text()


def test_odds_are_from_the_live_position(play_at_prompt):
    screen = play_at_prompt(
        ["gm set mira energy 4", "odds mira test difficulty=4", "odds mira test difficulty=4 bid=2 of mira.energy"]
    )
    (_, first), (_, second) = screen.pages
    assert first_difference("...\nfalse 75.00% 3/4 ...\ntrue 25.00% 1/4 ...\n...", first) is None
    assert first_difference("...\n2 100% 100% 1 ...\nMean: 2.00", second) is None


def test_rules_change_at_the_prompt(play_at_prompt):
    screen = play_at_prompt(
        ["mode storry", "mode story", "option overbid_loss difference", "bram rest", "undo", "redo"], files=True
    )
    assert "did you mean `story`" in screen.text and not screen.pages
    assert (screen.game.rules.mode, len(screen.game.history)) == ("story", 2)
    assert screen.game.rules.names.options["overbid_loss"] == "difference"


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("m", ["mira", "mode"]),
        ("mira c", ["cast"]),
        ("bram c", []),
        ("mira cast ", ["magic_missile", "shield", "charm", "continual_light"]),
        ("mira cast charm t", ["troll"]),
        ("bram attack ", ["mira", "pip"]),
        ("bram move ", ["far_bank"]),
        ("bram test adv", ["advantage="]),
        ("bram test tags=physical,loc", ["lockpicking"]),
        ("bram test difficulty=r", []),
        ("odds mira cast sh", ["shield"]),
        ("gm add bram shi", ["shielded"]),
        ("gm add bram shielded until=new_d", ["new_day"]),
        ("gm give mira scrolls fi", ["fireball"]),
        ("gm set bram class th", ["thief"]),
        ("gm make character Tom cl", ["class="]),
        ("why bram.en", ["bram.energy"]),
        ("mode st", ["story"]),
        ("option overbid_loss=d", ["difference"]),
        ("help fireb", ["fireball"]),
    ],
)
def test_completion(line, wanted):
    assert offered(start("rickety_bridge"), line) == wanted


def test_completion_ends_where_an_entry_asks_for_one_of_its_own_kind(tmp_path):
    campaign = """
        campaign: {name: Echoes, packs: [energy]}
        characters: {ann: {class: wizard, learned: [echo]}}
        spells: {echo: {name: Echo, cost: 1, params: {spell: spell}, effect: stop}}
    """
    assert offered(start(write(tmp_path, {"c.yaml": campaign})), "ann cast spell=echo firebal") == ["fireball"]


def test_no_half_typed_line_breaks_completion():
    game = start("rickety_bridge")
    before = game.world.copy()
    for line in (
        'mira cast whisper pip "a b" c=',
        "gm give x y z w",
        "gm set  . = ,",
        "undo now x=",
        "gm bring troll A b=c",
    ):
        for at in range(len(line) + 1):
            offered(game, line[:at])
    assert game.world == before


def test_a_word_alone_lists_what_it_could_take(play_at_prompt):
    screen = play_at_prompt(["mode", "option", "mira", "secrets", "notes troll", "mira test", "sheet zork"])
    for words in ("(now)", "overbid_loss", "`option OPTION=VALUE`", "mira cast SPELL", "Whose secrets?", "`zork`"):
        assert words in screen.text
    assert [whom for whom, page in screen.pages if mentions(page, "Energy 7")] == ["the GM"]


def test_a_resumed_question_comes_with_what_each_seat_was_told(play_at_prompt, tmp_path):
    play_at_prompt(["pip test", "8", "yes"], save=tmp_path / "a.save")
    screen = play_at_prompt([], save=tmp_path / "a.save")
    assert ("Pip", "The DS is 8.") in [(whom, page.strip()) for whom, page in screen.pages]
    assert "DS is 8" not in screen.text


@pytest.mark.parametrize(("typed", "meant"), [("j", True), ("ja", True), ("y", True), ("nein", False), ("", False)])
def test_yes_and_no_may_be_typed_in_the_language_of_play(typed, meant):
    screen = Scripted([typed])
    screen.current_translator = lambda: translator_for(start("rickety_bridge").rules, "de")
    assert screen.confirm("Speichern?", default=False) is meant
