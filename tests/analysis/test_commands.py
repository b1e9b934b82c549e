import csv
from fractions import Fraction

import pytest

from rulewright.analysis.gm_odds import read_subject
from rulewright.analysis.odds import percent
from rulewright.analysis.trials import Subject
from support import MODES, write

JSON = ("--format", "json")


def chance(answer, value=True):
    return sum(Fraction(each["probability"]) for each in answer["outcomes"] if each["value"] == value)


def test_json_holds_fractions(cli, bridge):
    answer = cli("odds", bridge, "pip test difficulty=8", *JSON)
    assert answer["outcomes"] == [{"value": False, "probability": "7/10"}, {"value": True, "probability": "3/10"}]
    assert (answer["unresolved"], answer["guessed"]) == ("0", [{"who": "pip", "question": "bid"}])


def test_a_histogram_has_the_mean_and_the_chance_of_at_least_each_value(cli):
    text = cli("odds", "--of", "2d6")
    assert text == cli("odds", "2d6")
    assert next(line for line in text.splitlines() if "1/6" in line).split()[:3] == ["7", "16.67%", "58.33%"]
    assert "Mean: 7.00" in text and "█" in text


def test_only_certainty_shows_as_certain():
    shown = [percent(Fraction(n, 10**6)) for n in (0, 1, 500_000, 999_999, 10**6)]
    assert shown == ["0%", "<0.01%", "50.00%", ">99.99%", "100%"]


def test_the_text_says_where_a_hand_comes_from(cli, tmp_path):
    campaign = """
        campaign: {name: Hands, packs: [energy], mode: hand, deal: {ann: [2C, 3C, 4C, 7C, 8C, 9C]}}
        characters: {ann: {}, bob: {}}
    """
    text = cli("odds", write(tmp_path, {"hands.yaml": campaign}), "ann", "test", "difficulty=8", "--seed", 4)
    assert "from `deal` for ann and from the seed, 4, for bob" in text
    assert "1/3" in text and "at random: ann.card" in text


def test_one_check_under_all_six_modes(cli, tmp_path):
    campaign = """
        campaign: {name: Thin, packs: [unisystem]}
        characters: {ann: {deck: [two_of_clubs, nine_of_clubs, six_of_clubs, six_of_hearts, two_of_hearts,
                                  four_of_clubs, four_of_hearts, nine_of_hearts]}}
    """
    rows = cli("odds", write(tmp_path, {"thin.yaml": campaign}), "ann simple_test strength", "--vary", "mode", *JSON)
    found = {row["settings"]["mode"]: chance(row) for row in rows["rows"]}
    assert sorted(found) == sorted(MODES)
    assert (found["story"], found["fingers"], found["cards"]) == (1, Fraction(3, 5), Fraction(1, 2))


def test_a_sweep_over_a_stat_and_an_answer(cli, bridge):
    args = "odds", bridge, "bram test difficulty=1", "--vary", "bram.energy=4,8", "--vary", "difficulty=2..4"
    rows = cli(*args, *JSON)["rows"]
    assert [chance(row) for row in rows] == [Fraction(e - d + 1, e) for e in (4, 8) for d in (2, 3, 4)]
    assert rows[1]["settings"] == {"bram.energy": 4, "difficulty": 3}
    assert ["8", "87.50%", "75.00%", "62.50%"] in [line.split() for line in cli(*args).splitlines()]
    table = list(csv.DictReader(cli(*args, "--format", "csv").splitlines()))
    assert [table[1][key] for key in ("value", "chance", "numerator", "denominator")] == ["true", "0.75", "3", "4"]


def test_a_varied_stat_carries_what_follows_from_it(cli):
    rows = cli("odds", "museum_job", "--of", "raven.life", "--vary", "raven.strength=1..2", *JSON)["rows"]
    assert [row["outcomes"][0]["value"] for row in rows] == [22, 26]


def test_a_sweep_over_an_option_with_best_play(cli, bridge):
    text = cli("odds", bridge, "pip test", "--of", "pip.energy", "--best", "bid", "--vary", "overbid_loss")
    rows = [line.split() for line in text.splitlines()]
    assert ["one", "9", "or", "10", "9.10"] in [row[:5] for row in rows]
    assert ["difference", "5", "or", "6", "7.50"] in [row[:5] for row in rows]


def test_a_row_that_cannot_be_counted_says_why(cli, bridge):
    rows = cli("odds", bridge, "bram test difficulty=5", "--vary", "bid=8..9", *JSON)["rows"]
    assert chance(rows[0]) == 1 and "from 1 to 8" in rows[1]["error"]


def test_a_spreadsheet_gets_no_formula(cli):
    assert "\n'=1+1," in cli("odds", "--of", '"=1+1"', "--format", "csv")


def test_charts(cli, bridge, tmp_path):
    cli("odds", bridge, "bram test", "--vary", "difficulty=1..3", "--chart", tmp_path / "sweep.svg")
    cli("odds", "2d6", "--chart", tmp_path / "dice.PNG")
    assert ">difficulty<" in (tmp_path / "sweep.svg").read_text(encoding="utf-8")
    assert (tmp_path / "dice.PNG").read_bytes().startswith(b"\x89PNG")


def test_simulate_gives_counts_and_never_fractions(cli, bridge):
    answer = cli("simulate", bridge, "pip test difficulty=8", "--runs", 1_001, "--jobs", 1, "--sample", *JSON)
    assert answer["runs"] == sum(each["count"] for each in answer["outcomes"]) == 1_001
    assert answer["intervals"][1]["low"] < 0.3 < answer["intervals"][1]["high"]
    assert "against a DS of 8" in " ".join(answer["sample"])


@pytest.mark.parametrize("command", [("odds",), ("simulate", "--runs", 5, "--jobs", 1)])
@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], "nothing to work on"),
        (["bram tset"], "did you mean `test`"),
        (["bram test bid=9"], "from 1 to 8"),
        (["bram test", "--of", "bram.enrgy"], "did you mean `energy`"),
        (["bram test", "--of", "result"], "cannot be counted"),
        (["gm npc"], "left open"),
        (["--encounter", "brige"], "did you mean `bridge`"),
        (["bram test", "--encounter", "bridge"], "not both"),
        (["--encounter", "bridge", "--tactic", "bram=al_in"], "did you mean `all_in`"),
    ],
)
def test_wrong_calls(cli, bridge, command, args, words):
    assert words in cli(*command, bridge, *args, status=2)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--vary", "energy=1..3"], "`WHO.energy`"),
        (["--vary", "bram.enrgy=1"], "did you mean `energy`"),
        (["--vary", "bram.energy=11"], "at most 10"),
        (["--vary", "difficulty"], "needs values"),
        (["--vary", "mode=card"], "did you mean `cards`"),
        (["--vary", "difficulty=1..999999999"], "at most 1,000 rows"),
        (["--chart", "odds.gif"], "`.svg` or a `.png`"),
        (["--mode", "cards", "--seconds", "0.01"], "simulate"),
    ],
)
def test_wrong_sweeps(cli, bridge, args, words):
    assert words in cli("odds", bridge, "bram test", *args, status=2)


@pytest.mark.parametrize(
    ("text", "line", "of"),
    [
        ("ann test  of ann.energy", "ann test", "ann.energy"),
        ('ann test --of="ann.energy > 1"', "ann test", "ann.energy > 1"),
        ('ann cast "Wall of Force"', 'ann cast "Wall of Force"', "result.success"),
        ("ann cast “Wall of Force” of ann.energy", "ann cast “Wall of Force”", "ann.energy"),
        ('ann say text=6" of ann.energy', 'ann say text=6"', "ann.energy"),
    ],
)
def test_the_gms_expression_starts_at_an_of_outside_quotes(text, line, of):
    assert read_subject(text) == Subject(line, of=of)


def test_a_line_that_cannot_fail_points_to_of(cli, bridge):
    assert "add `--of`" in cli("odds", "rickety_bridge", "mira cast magic_missile troll")
    assert "--of" not in cli("odds", bridge, "bram test")
