import pytest
from click.testing import CliRunner

import rulewright
from rulewright.cli import group
from support import write

GAME = """
campaign: {name: Hive, packs: [energy]}
characters:
  ada: {class: wizard, spells: [swarm, flock]}
spells:
  swarm: {name: Swarm, cost: 5, effect: 'say("{caster} calls {1 + 1} bees.")'}
  flock: {name: Flock, cost: 5, text: Birds.}
"""


def game(folder, translations):
    entries = "".join(f'msgid "{source}"\nmsgstr "{text}"\n\n' for source, text in translations.items())
    write(folder, {"game.yaml": GAME, "locale/de.po": entries})
    return str(folder / "game.yaml")


def play(path, line):
    return CliRunner().invoke(group, ["play", path, "--language", "de"], input=line)


@pytest.mark.parametrize("text", ["{caster ruft {1 + 1} Bienen.", "{caster} ruft {1 + 1} [Biene|Bienen."])
def test_an_unclosed_brace_or_bracket_is_reported_and_play_warns_of_it(tmp_path, text):
    path = game(tmp_path, {"{caster} calls {1 + 1} bees.": text})
    assert [each.code for each in rulewright.check(path)] == ["translation-values"]
    played = play(path, "ada cast swarm")
    assert "Ada calls 2 bees." in played.stdout and "de.po has mistakes" in played.stderr


def test_a_name_that_two_spells_share_picks_neither(tmp_path):
    assert "wirkt" in play(game(tmp_path / "one", {"Swarm": "Schwarm"}), "ada cast schwarm").output
    assert (
        "wirkt" not in play(game(tmp_path / "two", {"Swarm": "Schwarm", "Flock": "Schwarm"}), "ada cast schwarm").output
    )
