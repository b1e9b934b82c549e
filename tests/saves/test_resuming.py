import pytest
from click.testing import CliRunner

from rulewright.cli import group
from support import write

CAMPAIGN = """
    campaign: {name: Saltmarsh, packs: [energy]}
    characters: {nell: {}}
"""


def play(*args, line="? nell.energy"):
    return CliRunner().invoke(group, ["play", *args], input=line)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").mkdir()
    write(tmp_path / "a", {"salt.yaml": CAMPAIGN})
    assert play("a/salt.yaml", "--save", "a/salt.save", line="gm set nell energy 3").exit_code == 0
    return (tmp_path / "a").rename(tmp_path / "b")


@pytest.mark.parametrize("args", [["b/salt.save"], ["--save", "b/salt.save"]])
def test_a_save_finds_its_campaign_though_the_two_have_moved(folder, args):
    assert play(*args).output == "3\n"


def test_a_save_finds_its_bundled_game(folder):
    play("museum_job", "--save", "m.save")
    assert play("m.save", line="? raven.npc").output == "false\n"


def test_a_save_that_has_lost_its_campaign_gives_the_command_and_learns_the_new_place(folder):
    (folder / "salt.yaml").rename("moved.yaml")
    lost = play("b/salt.save")
    assert lost.exit_code == 2 and "rulewright play CAMPAIGN --save b/salt.save" in lost.output
    assert play("moved.yaml", "--save", "b/salt.save").output == play("b/salt.save").output == "3\n"
