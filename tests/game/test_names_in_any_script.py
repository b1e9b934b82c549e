import json

import pytest

from rulewright.game.answers.lines import split
from rulewright.game.game import new_game
from rulewright.game.ids import id_from, is_id
from rulewright.packs.setups import load_rules
from rulewright.saves.to_scenario import as_scenario
from support import write
from support.sandbox import play

IDS = {"李明": "李明", "Ярослав": "ярослав", "محمد": "محمد", "प्रिया": "प्रिया"}
CAMPAIGN = "campaign: {packs: [energy]}\ncharacters: {wang: {name: 王芳}, anna: {name: Анна Ли}}"


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    return write(tmp_path_factory.mktemp("campaign"), {"game.yaml": CAMPAIGN})


@pytest.fixture(scope="module")
def rules(campaign):
    return load_rules(campaign)


@pytest.fixture
def game(rules):
    return new_game(rules)


@pytest.mark.parametrize(
    ("name", "id"),
    [
        *IDS.items(),
        ("Ярослав Мудрый 2", "ярослав_мудрый_2"),
        ("И\u0306ован", "йован"),
        ("Мар’яна", "маряна"),
        ("علی\u200cرضا", "علیرضا"),
        ("3 李明!", "李明"),
        ("Οδυσσέας", "οδυσσέασ"),
    ],
)
def test_a_name_with_no_latin_letter_keeps_its_script(name, id):
    assert id_from(name) == id
    assert is_id(id)


def test_a_name_with_a_latin_letter_keeps_the_id_that_saves_have():
    names = ["Café Guard", "Søren", "Ярослав II", "3 Bears", "12", "🐉", "_"]
    assert list(map(id_from, names)) == ["cafe_guard", "sren", "ii", "bears", "", "", ""]


@pytest.mark.parametrize("word", ["", "Bob", "Ярослав", "2nd", "_a", "a b", "a-b", "a.b", "a/b"])
def test_what_is_not_snake_case_is_no_id(word):
    assert not is_id(word)


@pytest.mark.parametrize("making", ["gm npc {} energy=5", "gm make character {}"])
@pytest.mark.parametrize("name", IDS)
def test_someone_is_made_and_named_again(game, making, name):
    play(game, making.format(name), f"gm set {name} energy 3")
    assert (game.world.name(IDS[name]), game.world.get(IDS[name], "energy")) == (name, 3)
    assert game.play(making.format(name)).error == f"The name `{name}` is taken."


def test_a_name_from_a_file_can_be_typed(game):
    play(game, "gm set 王芳 energy 3", "gm set анна ли energy 4")
    assert game.value("[wang.energy, anna.energy]") == (3, 4)


def test_a_save_keeps_them_for_undo_and_the_log(campaign, printed, tmp_path):
    def resume(*lines):
        replies = printed("play", campaign, "--save", save, "--format", "json", input="\n".join(lines))
        return [json.loads(line) for line in replies.splitlines()]

    save = tmp_path / "game.save"
    resume(*(f"gm make character {name}" for name in IDS), "gm set प्रिया energy 2", "gm set 李明 energy 3")
    replies = resume("? 李明.energy", "undo", "? 李明.energy + ярослав.energy + محمد.energy")
    assert (replies[-3]["value"], replies[-1]["value"]) == (3, 30)
    assert "The GM sets प्रिया's Energy to 2." in printed("log", save, "--as", "प्रिया")


def test_an_exported_scenario_has_them_in_its_position(game, printed, tmp_path):
    play(game, *(f"gm make character {name}" for name in IDS), "gm set 李明 energy 3")
    text = as_scenario(game, 2)
    assert "李明.energy == 3" in text
    report = printed("test", write(tmp_path, {"kept/scenario.yaml": text}), "--format", "json")
    assert json.loads(report).get("passed") == 1, report


@pytest.mark.parametrize("name", IDS)
def test_the_id_works_in_an_expression_and_before_an_answer(game, name):
    play(game, f"gm make character {name} energy=4")
    assert game.value(f"{IDS[name]}.energy") == 4
    assert split(f"{name}.fingers=2") == [(f"{name}.fingers", "2")]


def test_names_that_share_only_their_latin_letters_are_both_free(game):
    play(game, 'gm make character "Ярослав II"', 'gm make character "Борис II"')
    assert game.value("[ii.name, борис_ii.name]") == ("Ярослав II", "Борис II")
    assert game.play('gm make character "Ярослав II"').error == "The name `Ярослав II` is taken."


def test_an_accent_may_be_typed_apart_from_its_letter(game):
    play(game, "gm make character Йован", "gm set И\u0306ован energy 3")
    assert game.value("йован.energy") == 3
