"""Fair comparison of modes, estimates in place of gaps, and the report on the modes."""

import csv
from itertools import permutations

import pytest

from rulewright.analysis import estimates
from rulewright.analysis.deals import AllDeals, DealMatters
from rulewright.analysis.odds import odds_of
from rulewright.analysis.queries import Query
from rulewright.analysis.trials import Subject
from support import write

JSON = "--format", "json"
TWINS = """\
campaign: {name: Twins, packs: [energy]}
characters: {ann: {}, bob: {}}
"""
# A game of its own, small enough for every deal to be played out. Duds are set aside in the deal, and count in play.
RUNES = """\
pack: {id: runes, name: Runes, version: 1.0.0, default_mode: story}
kinds:
  runes: {fields: {power: {default: 0}, dud: flag}}
runes:
  ash: {power: 1}
  birch: {power: 2}
  cedar: {power: 2}
  elm: {power: 4}
  fir: {power: 8}
  oak: {power: 8}
  yew: {power: 16, dud: true}
stats:
  bag: {type: pile of rune, default: runes}
  palm:
    type: pile of rune
    on_start: |
      while count(self.palm) < 2 do
        let rune = draw(self.bag)
        if not rune.dud then self.palm += rune end
      end
questions:
  held: {type: rune, one_of: who.palm}
actions:
  throw:
    effect: |
      let rune = ask(actor, held)
      actor.palm -= rune
      result.total = 100 * rune.power + draw(actor.bag).power
      result.success = result.total > 300
characters: {ann: {}}
"""


def runes(tmp_path, old="", new=""):
    assert old in RUNES
    return Query(str(write(tmp_path, {"runes.yaml": RUNES.replace(old, new)})))


def test_the_average_over_deals_equals_that_of_every_deal_played_out(tmp_path):
    game, subject = runes(tmp_path).game(), Subject("ann throw", of="result.total")
    whole, expected = sorted(game.rules.entries("runes")), {}
    orders = list(permutations(whole, 3))
    for order in orders:
        drawn = order if "yew" in order[:2] else order[:2]
        dealt = game.snapshot()
        dealt.world.set("ann", "palm", tuple(sorted(set(drawn) - {"yew"})))
        dealt.world.set("ann", "bag", tuple(sorted(set(whole) - set(drawn))))
        for value, chance in odds_of(dealt, subject, shortcuts=False).outcomes:
            expected[value] = expected.get(value, 0) + chance / len(orders)
    odds = AllDeals(game).odds(subject)
    assert dict(odds.outcomes) == expected
    assert odds.guessed == [("ann", "held")]


@pytest.mark.parametrize(
    ("old", "new", "line", "of"),
    [
        ("ask(actor, held)", "first(actor.palm)", "ann throw", None),
        ("100 * rune.power", "sum(actor.palm, it.power)", "ann throw", None),
        ("100 * rune.power", "count(actor.bag)", "ann throw", None),
        ("100 * rune.power", "(if rune == ash then 1 else 0 end)", "ann throw", None),
        ("100 * rune.power", "(if draw(actor.bag) == rune then 1 else 0 end)", "ann throw", None),
        ("actor.palm -= rune", "rune = ask(actor, held)", "ann throw", None),
        ("actor.palm -= rune", "actor.bag += rune", "ann throw", None),
        ("actor.palm -= rune", "while any(actor.bag) do draw(actor.bag) end", "ann throw", None),
        ("one_of: who.palm", "one_of: who.palm, check: 'require(answer.power > 1, \"Too weak.\")'", "ann throw", None),
        ("if not rune.dud then", "if not rune.dud and 1d2 > 0 then", "ann throw", None),
        ("default: runes", "default: runes + ash", "ann throw", None),
        ("", "", "ann throw held=ash", None),
        ("", "", "ann throw", "count(ann.palm where it.power > 2)"),
        ("", "", "ann throw", '"{ann.palm}"'),
    ],
)
def test_rules_that_look_at_the_deal_are_not_counted_exactly(tmp_path, old, new, line, of):
    with pytest.raises(DealMatters):
        AllDeals(runes(tmp_path, old, new).game()).odds(Subject(line, of=of))


def test_such_rules_are_estimated_over_many_deals(tmp_path, monkeypatch):
    monkeypatch.setattr(estimates, "DEALS", 300)
    query = runes(tmp_path)
    rules = query.rules()
    odds = estimates.OddsSource(query.game(rules), query.redeal(rules)).odds(Subject(of="ash in ann.palm"))
    assert estimates.runs_of(odds) == 300
    assert float(odds.chance_of(True)) == pytest.approx(1 / 3, abs=0.08)


def test_like_characters_get_like_figures_unless_a_seed_or_a_deal_is_given(cli, tmp_path):
    path = write(tmp_path, {"twins.yaml": TWINS + "deal: {bob: [2C, 3C, 4C, 7C, 8C, 9C]}"})

    def row(who, *more):
        return cli("odds", path, f"{who} test difficulty=6", "--vary", "mode=hand", *more, *JSON)["rows"][0]

    assert row("ann")["outcomes"][1] == {"value": True, "probability": "96/221"}
    assert row("bob")["outcomes"][1] == {"value": True, "probability": "1/2"}
    seeded = row("ann", "--seed", 0)
    assert "all_deals" not in seeded
    assert seeded["outcomes"] == cli("odds", path, "ann test difficulty=6", "--mode", "hand", *JSON)["outcomes"]
    text = cli("odds", path, "ann test difficulty=6", "--vary", "mode=hand")
    assert "average over all opening deals" in text and "at random: ann.card" in text


def test_a_row_that_is_too_large_is_a_marked_estimate(cli, tmp_path):
    path = write(tmp_path, {"twins.yaml": TWINS})
    args = "odds", path, "ann test", "--mode", "d10", "--vary", "difficulty=6", "--seconds", "1e-9"
    (row,) = cli(*args, *JSON)["rows"]
    assert "outcomes" not in row and "too large" in row["error"]
    assert row["estimate"]["outcomes"][1]["count"] == pytest.approx(estimates.RUNS / 2, rel=0.1)
    text = cli(*args, "--chart", tmp_path / "chart.svg")
    assert "  ~" in text and "2,000 simulated runs" in text
    assert "is an estimate" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    _, true = csv.DictReader(cli(*args, "--format", "csv").splitlines())
    assert (true["chance"], true["runs"], float(true["estimated_chance"])) == ("", "2000", pytest.approx(0.5, abs=0.05))


def test_the_report_needs_only_a_ruleset(cli):
    report = cli("modes", "energy", "--only", "fingers,story", *JSON)
    fingers, story = (mode["checks"] for mode in report["modes"])
    assert dict(zip(report["values"], (check["chance"] for check in fingers), strict=True)) == {
        "easy": 0.8,
        "risky": 0.5,
        "deadly": 0.2,
    }
    # Against a DS of 6, bids of 1 to 5 lose 5 to 1, and each of the four higher bids loses 1.
    assert fingers[1] == {"chance": 0.5, "cost": 1.9, "total": {"low": 1, "median": 5, "high": 10}}
    assert story[1] == {"chance": 1, "cost": 1, "total": {"low": 10, "median": 10, "high": 10}}
    assert "“bid” at random" in report["notes"][0]


def test_the_report_as_text_csv_and_a_chart(cli, tmp_path):
    args = "modes", "museum_job", "--who", "Stacy", "--only", "d10,fingers", "--vary", "difficulty=challenging"
    text = cli(*args, "--chart", tmp_path / "modes.svg")
    assert text.startswith("Stacy: Simple Test Dexterity")
    assert ["d10", "60%"] in map(str.split, text.splitlines())
    assert ">Energy lost, on average<" in (tmp_path / "modes.svg").read_text(encoding="utf-8")
    d10, fingers = csv.DictReader(cli(*args, "--format", "csv").splitlines())
    assert (d10["cost"], fingers["cost"], fingers["chance"]) == ("", "1.5", "0.6")


def test_a_difficulty_on_the_line_is_kept(cli):
    report = cli("modes", "rickety_bridge", "bram test difficulty=3 bid=2", "--only", "fingers", *JSON)
    assert [check["chance"] for check in report["modes"][0]["checks"]] == [0]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["core"], "usual_check"),
        (["d10"], "list it beside a ruleset"),
        (["energy", "ann test"], "a campaign lists its characters"),
        (["rickety_bridge", "bram tset"], "did you mean `test`"),
        (["rickety_bridge", "bram test", "--who", "pip"], "leave out `--who`"),
        (["rickety_bridge", "--who", "troll", "--only", "story"], "NPCs make no tests"),
        (["rickety_bridge", "--cost", "enrgy"], "did you mean `energy`"),
        (["rickety_bridge", "--only", "card"], "did you mean `cards`"),
        (["rickety_bridge", "--vary", "bram.energy=1..3"], "varies an answer"),
    ],
)
def test_wrong_reports(cli, args, words):
    assert words in cli("modes", *args, status=2)
