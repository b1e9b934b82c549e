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


@pytest.mark.parametrize(
    "text",
    ["{caster ruft {1 + 1} Bienen.", "{caster} ruft {1 + 1} [Biene|Bienen.", "{caster} ruft {1 + 1} [Biene/Bienen]."],
)
def test_a_mistyped_brace_or_bracket_is_reported_and_play_warns_of_it(tmp_path, text):
    path = game(tmp_path, {"{caster} calls {1 + 1} bees.": text})
    assert [each.code for each in rulewright.check(path)] == ["translation-values"]
    played = play(path, "ada cast swarm")
    assert "Ada calls 2 bees." in played.stdout and "de.po has mistakes" in played.stderr


def test_a_name_that_two_spells_share_picks_neither(tmp_path):
    assert "wirkt" in play(game(tmp_path / "one", {"Swarm": "Schwarm"}), "ada cast schwarm").output
    assert (
        "wirkt" not in play(game(tmp_path / "two", {"Swarm": "Schwarm", "Flock": "Schwarm"}), "ada cast schwarm").output
    )


def test_plural_forms_need_a_number(tmp_path):
    [found] = rulewright.check(game(tmp_path, {"Birds.": "[Vogel|Vögel]."}))
    assert "no number" in found.message


def test_a_wrong_choice_is_answered_with_the_translated_choices_once(tmp_path):
    path = game(tmp_path, {"song": "ein Lied", "old tooth": "einen Zahn"})
    offer = "actions: {offer: {params: {gift: [song, old_tooth]}, effect: 'say(\"{gift}\")'}}"
    write(tmp_path, {"game.yaml": GAME + offer})
    assert play(path, "ada offer Hund").output.strip().endswith("muss ein Lied oder einen Zahn sein, nicht `Hund`")


def test_the_book_prints_a_plural_where_the_number_is_not_known_yet(tmp_path):
    rows = {"{caster} calls {1 + 1} bees.": "{1 + 1} [Biene|Bienen].", "{1d6} coins.": "{1d6} [Münze|Münzen]."}
    write(tmp_path, {"locale/de.po": "".join(f'msgid "{one}"\nmsgstr "{other}"\n\n' for one, other in rows.items())})
    path = write(tmp_path, {"game.yaml": GAME + "tables: {finds: {rows: ['{1d6} coins.', Mud.]}}"})
    CliRunner().invoke(group, ["book", str(path), "--gm", "--language", "de", "--out", str(tmp_path / "de.md")])
    text = (tmp_path / "de.md").read_text("utf-8")
    assert "1d6 Münzen." in text and "1 plus 1 Bienen." in text


def test_no_piece_of_a_notice_is_taken_for_a_text_with_a_translation(tmp_path):
    save = str(tmp_path / "game.save")
    for row in ("Mud.", "{{Wet}} mud."):
        path = write(tmp_path, {"game.yaml": GAME + f"tables: {{finds: {{rows: [Reeds., '{row}']}}}}"})
        CliRunner().invoke(group, ["play", str(path), "--save", save], input="ada rest")
    log = CliRunner().invoke(group, ["log", save, "--language", "de"]).output
    assert "The table Finds" in log and "{{Wet}}" in log
