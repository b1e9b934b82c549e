from fractions import Fraction
from types import SimpleNamespace

import pytest

from rulewright.analysis.balance.cost_search import advice_on_cost
from rulewright.analysis.balance.step_cache import StepCache
from rulewright.analysis.balance.verdicts import STRONG, WEAK, Verdict
from support import write

FEW = """
pack: {id: few, name: Few, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  doom: {name: Doom, cost: 1, params: {target: character}, effect: "damage(target, 10)"}
  dud: {name: Dud, cost: 4, params: {target: character}, effect: "damage(target, 1)"}
  flowers: {name: Flowers, cost: 1, text: Flowers grow.}
  boast: {name: Boast, cost: 1, effect: say("Behold!")}
  dear: {name: Dear, cost: 11, effect: "heal(caster, 1)"}
remove:
  spells: [continual_light, whisper, detect_magic, push_pull, knock, charm, shield, mist_form, levitation,
           invisibility, lightning_bolt, teleport, wall_of_force]
"""
OWN_GAME = """
campaign: {name: Relics, packs: [core]}
kinds:
  relics: {held: true, fields: {price: number}}
stats:
  hp: {default: 3, min: 0}
  might: {default: 1}
  relics: list of relic
patch:
  stats:
    standing: {formula: self.hp > 0}
relics:
  axe: {price: 1, modifiers: {might: {add: 2}}}
  club: {price: 4, modifiers: {might: {add: 1}}}
  mace: {price: 5, modifiers: {might: {add: 1}}}
  ribbon: {price: 1}
actions:
  strike:
    effect: if 1d2 == 1 then first(opponents(actor)).hp -= actor.might end
tactics:
  default: {effect: play(strike)}
characters: {ann: {}, bob: {}}
encounters:
  duel: {sides: {first: [ann], second: [bob]}}
"""
QUICK = ("--jobs", 1, "--format", "json")


def test_a_pack_beside_the_built_in_entries(cli, tmp_path):
    answer = cli("balance", write(tmp_path, {"few.yaml": FEW}), "--runs", 30, "--strict", *QUICK, status=1)
    (kind,) = answer["kinds"]
    ranked, reasons = {each["id"]: each for each in kind["ranked"]}, {e["id"]: e["reason"] for e in kind["unjudged"]}
    assert next(iter(ranked)) == "doom" and ranked["doom"]["flag"] == "strong"
    assert ranked["dud"]["effect"] < ranked["magic_missile"]["effect"] and not ranked["magic_missile"]["homebrew"]
    assert 0.2 < ranked["doom"]["without"] < 0.8, "random bids would lose nearly every fight"
    assert reasons.keys() == {"flowers", "boast", "dear"}
    assert "no script" in reasons["flowers"] and "changed any" in reasons["boast"] and "costs 11" in reasons["dear"]


def test_a_game_of_ones_own_is_ranked_within_its_error_bars(cli, tmp_path):
    path = write(tmp_path, {"relics.yaml": OWN_GAME})
    (kind,) = cli("balance", path, "--cost", "price", "--runs", 1_000, *QUICK)["kinds"]
    axe, club, _ = kind["ranked"]
    plain, armed = (cli("odds", path, "--encounter", "duel", "--vary", "ann.relics=none,axe", *QUICK[2:]))["rows"]
    exact = [Fraction(row["outcomes"][0]["probability"]) for row in (plain, armed)]
    assert axe["effect"] == pytest.approx(exact[1] - exact[0], abs=1.5 * axe["error"])
    assert (axe["flag"], club["effect_per_cost"]) == ("strong", club["effect"] / 4)
    assert [each["id"] for each in kind["unjudged"]] == ["ribbon"]
    text = cli("balance", path, "--cost", "price", "--jobs", 1)
    assert cli("balance", path, "--only", "Axe", "--cost", "price", "--runs", 1_000, *QUICK)["kinds"][0]["ranked"] == [
        axe | {"flag": None}
    ]
    assert "STRONG" in text and "Could not judge ribbon" in text


def test_a_class_is_tried_with_what_it_can_use(cli, tmp_path):
    pack = FEW.split("spells:")[0] + "remove:" + FEW.split("remove:")[1].replace("[", "[fireball, ")
    pack += """
classes:
  brute: {name: Brute, when: {losing_energy: event.amount -= 1}}
"""
    (kind,) = cli("balance", write(tmp_path, {"few.yaml": pack}), "--runs", 24, *QUICK)["kinds"]
    effects = {each["id"]: each["effect"] for each in kind["ranked"]}
    companions = {each["id"]: each["with"] for each in kind["ranked"]}
    assert companions == {"brute": [], "fighter": [], "thief": [], "wizard": ["magic_missile"]}
    assert kind["kind"] == "classes" and effects["brute"] > 0 and effects["wizard"] > 0


def test_the_hero_is_one_who_has_such_entries(cli, tmp_path):
    game = OWN_GAME.replace("{ann: {},", "{cub: {hp: 0}, ann: {relics: [club]},").replace("[ann]", "[cub, ann]")
    (kind,) = cli("balance", write(tmp_path, {"relics.yaml": game}), "--runs", 100, *QUICK)["kinds"]
    assert kind["ranked"][0]["id"] == "axe" and kind["ranked"][0]["effect"] > 0


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["energy", "--only", "firebal"], "no entry called `firebal`"),
        (["core"], "no fights"),
        (["energy", "--kind", "spels"], "did you mean `spells`"),
        (["energy", "--cost", "price"], "a number called `price`"),
        (["rickety_bridge", "--encounter", "troll"], "troll_toll"),
    ],
)
def test_wrong_calls(cli, args, words):
    assert words in cli("balance", *args, status=2)


# The foe casts what the hero is trying, a turn costs more for each spell known, and one rule asks for the round.
ARCANA = """
campaign: {name: Arcana, packs: [core]}
kinds:
  spells: {fields: {cost: number}, scripts: {effect: {given: {target: character}}}}
stats: {hp: {default: 6, min: 0}, known: list of spell}
patch: {stats: {standing: {formula: self.hp > 0}}}
spells:
  zap: {cost: 1, effect: target.hp -= 1d3 + 2}
  hex: {cost: 2, effect: target.hp -= 2}
  jab: {cost: 2, effect: target.hp -= fight.round}
actions:
  cast:
    params: {spell: {type: spell, one_of: actor.known}, target: character}
    effect: actor.hp -= spell.cost spell.effect(target)
  strike:
    effect: first(opponents(actor)).hp -= 1d2 + count(actor.known where it == hex)
tactics: {default: {effect: play(strike)}}
characters: {ann: {}, bob: {known: [zap], hp: 11}}
encounters:
  duel: {sides: {first: [ann], second: [bob]}, tactics: {bob: cast zap ann}}
"""


def test_remembered_steps_change_no_figure(cli, tmp_path, monkeypatch):
    args = "balance", write(tmp_path, {"arcana.yaml": ARCANA}), "--runs", 10, *QUICK
    remembering = cli(*args)
    monkeypatch.setattr(StepCache, "remember", lambda *_: None)
    assert cli(*args) == remembering and len(remembering["kinds"][0]["ranked"]) == 3


@pytest.mark.parametrize(
    ("flag", "too_low", "too_high", "words"),
    [
        (STRONG, 8, 10, "at a cost of about 9, in place of 4"),
        (WEAK, 1, 3, "at a cost of about 2, in place of 4"),
        (STRONG, 999, 1_000, "still too strong"),
        (WEAK, 0, 1, "even at 1"),
        (STRONG, 6, 7, "too strong at 6, and not worth 7"),
    ],
)
def test_the_search_for_a_cost(flag, too_low, too_high, words):
    def flag_at(price):
        return STRONG if price <= too_low else WEAK if price >= too_high else ""

    one = SimpleNamespace(entry=SimpleNamespace(name="Zap"), cost=4)
    assert words in advice_on_cost(one, Verdict(flag, "", fair_cost=5, whose="the others"), flag_at)
