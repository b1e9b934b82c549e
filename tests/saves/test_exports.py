import pytest
import yaml
from click.testing import CliRunner
from markdown_it import MarkdownIt

from rulewright import UsageError, run_scenarios
from rulewright.cli import group
from rulewright.game.records import Message
from rulewright.saves.exports import log_markdown, public_line
from rulewright.saves.session import open_session
from rulewright.saves.to_scenario import as_scenario
from support import write
from support.phrases import mentions


def log(table, *args):
    table.session.close()
    return CliRunner().invoke(group, ["log", str(table.session.path), *args])


def verdict(folder, text):
    (found,) = run_scenarios(write(folder, {"surprise.yaml": text}))
    return found.message or found.ok


def test_each_reads_only_what_they_saw(table):
    table.play("gm npc ogre 6", "gm set troll energy 2")
    table.change("hand")
    table.play("gm wait 5", "gm wait 7")
    table.game.undo()
    gm, mira = log(table).output, log(table, "--as", "Mira").output
    assert "**gm npc ogre 6**" in gm
    assert "**gm set troll energy 2**" in gm
    assert "new hand" not in gm
    assert "Mira's new hand" in mira
    assert "Ogre appears" in mira
    assert mentions(mira, "5 minutes pass")
    assert not [word for word in ("Bram's new hand", "energy", "gm ", "7 minutes") if word in mira]


def test_a_secret_that_was_never_shown_is_left_out_of_the_line(table):
    table.play("gm npc ogre 6")
    (played,) = table.game.history.last(1)
    assert public_line(played, "gm") == "gm npc ogre 6"
    assert public_line(played, "bram").startswith("gm npc id=ogre")
    assert "6" not in public_line(played, "bram")


@pytest.mark.parametrize(
    "text", ["<script>x</script>", "[a](http://b) ![c](d)", "# One\n# Two", "1. *a* _b_ `c` &amp;", "- x", "---", "> q"]
)
def test_users_words_stay_words(text, link_once):
    game = open_session("rickety_bridge").game
    game.history.last()[0].messages[:] = [Message(text)]
    inline = [each for each in MarkdownIt().parse(log_markdown(game, "gm")) if each.type == "inline"][-1]
    assert [(each.type, each.content) for each in inline.children] == [("text", " ".join(text.split()))]


def test_the_yaml_is_the_whole_save_and_needs_no_pack(table):
    table.play("mira cast ice_lance troll")
    table.game.at_table = True
    table.game.play("bram test difficulty=5")
    (table.folder / "frost.yaml").unlink()
    saved = yaml.safe_load(log(table, "--format", "yaml").output)
    assert (saved["save"]["format"], saved["save"]["packs"]["frost"]["version"]) == (3, "1.0.0")
    assert saved["position"]["in_play"]["characters"]["mira"]["energy"] == 6
    assert saved["position"]["conditions"]["chilled#1@troll"]["until"] == [{"minutes": 30}]
    assert saved["waiting"]["line"] == "bram test difficulty=5"
    assert saved["log"][1]["line"] == "mira cast ice_lance troll"


def test_wrong_calls(table):
    assert "did you mean `mira`" in log(table, "--as", "mria").output
    for result, words in [
        (log(table, "--as", "troll"), "no player in this game is called `troll`"),
        (log(table, "--as", "mira", "--format", "yaml"), "cannot be given `--as`"),
        (CliRunner().invoke(group, ["log", str(table.folder / "nothing.db")]), "there is no save at"),
    ]:
        assert result.exit_code == 2 and words in result.stderr
    assert not (table.folder / "nothing.db").exists()


def test_a_stretch_starts_amid_conditions_piles_a_fight_and_things_made_in_play(table):
    table.change("cards", {"jokers": "wild"})
    table.play("gm make sledge Rosebud", "gm set bram rides rosebud", "mira cast rime bram", "gm fight ambush")
    table.play("bram attack troll", "mira cast ice_lance wolf_1", "gm next", "gm set bram warmth 1", "gm fight_on")
    text = as_scenario(table.game, 4, table.folder)
    assert "packs: [energy, ./frost.yaml]" in text
    assert "has(wolf_1, chilled)" in text
    assert verdict(table.folder, text) is True
    assert verdict(table.folder / "elsewhere", as_scenario(table.game, 100)) is True
    # It is a test: it fails when the rule changes.
    table.edit("frost.yaml", "cost: 4", "cost: 3")
    assert "expected `mira.energy ==" in verdict(table.folder, text)


def test_a_stretch_has_the_answers_and_the_dice_that_the_table_gave(tmp_path):
    game = open_session("rickety_bridge", mode="d10", at_table=True, typed_chance=True).game
    outcome = game.play("bram test")
    while outcome.question:
        outcome = game.answer({"difficulty": "5", "rolls": "7"}.get(outcome.question.name, ""))
    text = as_scenario(game, 1)
    assert mentions(text, "difficulty=5")
    assert mentions(text, "rolls=7")
    assert verdict(tmp_path, text) is True


def test_a_stretch_does_not_reach_back_to_other_rules(table):
    table.play("mira cast ice_lance troll")
    table.change("d10")
    with pytest.raises(UsageError, match="since the rules last changed"):
        as_scenario(table.game, 5)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("{in_play: {character: {}}}", "did you mean `characters`"),
        ("{in_play: {characters: {bram: {enrgy: 3}}}}", "did you mean `energy`"),
        ("{in_play: {characters: {bram: {energy: [3]}}}}", "must be a number"),
        ("{in_play: {characters: {bram: {spells: [{a: b}]}}}}", "must be a list"),
        ("{in_play: {characters: {Bram: 3, gm: {}}}}", "cannot be an id"),
        ("{conditions: {x: {condition: down, bearer: zed}}}", "cannot be the `bearer`"),
        ("{conditions: {x: 3}}", "needs `condition`"),
        ("{in_play: {characters: {a: {}}}, conditions: {down#1@a: {condition: down, bearer: a, until: [3]}}}", "clock"),
        ("{in_play: {characters: {a: {}}}, fight: {sides: {a: party}, turn: b}}", "cannot be the `turn`"),
    ],
)
def test_a_mistake_in_a_position_has_its_place(tmp_path, position, words):
    text = f"scenarios:\n  s:\n    packs: [energy]\n    position: {position}\n    steps: [{{expect: [not fight.on]}}]"
    message = verdict(tmp_path, text)
    assert "surprise.yaml:4:" in message
    assert mentions(message, words)
