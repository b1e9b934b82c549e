"""The position that is found for trying an entry."""

import pytest

from rulewright.diagnostics import UsageError
from rulewright.lang.errors import ScriptError
from rulewright.packs.setups import load_rules
from rulewright.scenarios.trial_setup import trial_setup
from support import EXAMPLES, write

HEADER = 'pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}\n'


def rules_with(tmp_path, text):
    return load_rules(write(tmp_path, {"pack.yaml": HEADER + text}))


def played(trial, **settings):
    game = trial.game(**settings)
    outcome = game.play(trial.line)
    assert outcome.ok, (trial.line, outcome.error)
    return game


@pytest.mark.parametrize("does", ["deals: 3", "params: {target: character}, effect: 'damage(target, 3)'"])
def test_a_spell_is_cast_by_someone_who_knows_it_at_someone_else(tmp_path, does):
    params = "" if "params" in does else "params: {target: character}, "
    trial = trial_setup(
        rules_with(tmp_path, f"spells:\n  hail: {{name: Hail, cost: 4, {params}{does}}}"), "spells", "hail"
    )
    assert (trial.actor, trial.action, trial.target) == ("tester", "cast", "stranger")
    assert trial.characters["tester"]["class"] == "wizard"
    assert trial.characters.keys() == {"tester", "stranger"}
    for mode in (None, "d10", "cards"):
        game = played(trial, mode=mode, seed=7)
        assert (game.rules.mode, game.seed) == (mode or "fingers", 7)
        assert (game.value("tester.energy"), game.value("stranger.energy")) == (6, 7)


def test_healing_gets_someone_who_is_hurt(tmp_path):
    rules = rules_with(tmp_path, "spells:\n  mend: {name: Mend, cost: 1, params: {target: character}, heals: 2}")
    trial = trial_setup(rules, "spells", "mend")
    assert played(trial).value("stranger.energy") == trial.game().value("stranger.energy") + 2


@pytest.mark.parametrize(
    ("where", "label", "start", "claim"),
    [
        ("energy", "classes.thief", "tester test", "tester.class == thief"),
        ("energy", "bands.deadly", "tester test difficulty=deadly", "true"),
        ("energy", "actions.float", "tester float", "has(tester, levitating)"),
        ("energy", "conditions.shielded", "tester attack", "has(tester, shielded)"),
        ("energy", "conditions.peeked", "gm add tester peeked", "not has(tester, peeked)"),
        ("energy", "spells.knock", "tester cast spell=knock", "count(things) == 1"),
        ("unisystem", "weapons.magnum", "tester attack target=stranger weapon=magnum", "tester.weapon == magnum"),
        ("armour", "armours.kevlar_vest", "stranger wound target=tester", "tester.armour == kevlar_vest"),
        ("oracles", "tables.road", "gm roll road tester", "true"),
        ("ten_slots", "items.arrows", "tester use item=arrows_1", "count(tester.items) == 1"),
        ("tokens", "modes.tokens", "tester attack", "mode == tokens"),
        ("kennel", "characters.hound", "hound_1 attack", "hound_1.npc"),
        ("skirmish/campaign.yaml", "encounters.raid", "gm fight encounter=raid", "not fight.on"),
        ("skirmish/campaign.yaml", "spells.glimmer", "priest cast spell=glimmer", "count(characters) > 2"),
        ("pyromancer/campaign.yaml", "characters.cinder", "cinder attack target=troll", "count(characters) == 3"),
        ("pyromancer/campaign.yaml", "campaign.", "ash attack target=troll", "count(characters) == 3"),
    ],
)
def test_each_kind_of_entry_gets_a_line_that_uses_it(where, label, start, claim):
    rules = load_rules(EXAMPLES / where if (EXAMPLES / where).exists() else where)
    trial = trial_setup(rules, *label.split("."))
    assert trial.line.startswith(start)
    assert trial.game().value(claim) is True
    assert not (trial.characters and "campaign" in where)
    played(trial)


@pytest.mark.parametrize("name", sorted(each.name for each in EXAMPLES.iterdir() if each.is_dir()))
def test_the_first_entry_of_each_kind_in_an_example_can_be_set_up(name):
    rules = load_rules(EXAMPLES / name / "campaign.yaml")
    own = {pack.id for pack in rules.setup.packs if not pack.built_in}
    kinds = [kind for kind in rules.names.kinds.values() if kind.scripts or kind.section in ("actions", "tables")]
    firsts = [next((each for each in kind.entries.values() if each.pack in own), None) for kind in kinds]
    labels = [(each.section, each.id) for each in firsts if each] or [("campaign", "")]
    trials = [trial_setup(rules, *label) for label in labels]
    assert [played(trial) for trial in trials if trial.line]


def test_a_scenario_stops_before_its_last_line(tmp_path):
    steps = "[{do: gm set ann energy 3}, {do: gm skip, refused: true}, {do: ann rest, expect: [ann.energy > 3]}]"
    rules = rules_with(tmp_path, f"scenarios:\n  nap: {{mode: d10, characters: {{ann: {{}}}}, steps: {steps}}}")
    trial = trial_setup(rules, "scenarios", "nap")
    assert (trial.line, trial.game().value("ann.energy"), trial.game().rules.mode) == ("ann rest", 3, "d10")


@pytest.mark.parametrize(
    "text",
    [
        "spells:\n  hail: {name: Hail, cost: 1, effect: 'while true do caster.energy = 5 end'}",
        "spells:\n  hail: {name: Hail, cost: 1, effect: say('Hail.')}\n"
        "rules:\n  spin: {when: {acting: 'while true do event.who.energy = 5 end'}}",
    ],
)
def test_a_script_that_never_ends_gives_the_line_that_shows_it(tmp_path, text):
    trial = trial_setup(rules_with(tmp_path, text), "spells", "hail")
    assert isinstance(trial.game().play(trial.line).fault, ScriptError)


def test_an_entry_that_nothing_uses_still_gets_characters():
    trial = trial_setup(load_rules("energy"), "options", "flee_failure")
    assert (trial.line, trial.actor, list(trial.characters)) == ("", None, ["tester", "stranger"])


def test_an_unknown_entry_is_named():
    with pytest.raises(UsageError, match="no `hail` among the spells"):
        trial_setup(load_rules("energy"), "spells", "hail")


def test_a_class_with_a_spell_list_casts_from_it(tmp_path):
    rules = rules_with(tmp_path, "classes:\n  icer: {name: Icer, spell_budget: 9, spell_list: [magic_missile]}")
    trial = trial_setup(rules, "classes", "icer")
    assert trial.line.startswith("tester cast spell=magic_missile")
    assert played(trial).value("tester.class == icer") is True


@pytest.mark.parametrize("fields", ["skill: acrobatics, die: 1", "skill: hand_weapon, die: 8"])
def test_a_new_weapon_is_used_at_once_by_its_holder(tmp_path, fields):
    pack = HEADER.replace("energy", "unisystem") + f"weapons:\n  pike: {{{fields}}}"
    trial = trial_setup(load_rules(write(tmp_path, {"pack.yaml": pack})), "weapons", "pike")
    assert (trial.line, trial.lines) == ("tester attack target=stranger weapon=pike", ())
    assert list(trial.characters) == ["tester", "stranger"]


def test_an_entry_that_hits_several_gets_two_targets(tmp_path):
    spell = "{name: Hail, cost: 1, params: {foes: list of character}, effect: 'for foe in foes do damage(foe, 2) end'}"
    game = played(trial_setup(rules_with(tmp_path, f"spells:\n  hail: {spell}"), "spells", "hail"))
    assert (game.value("stranger.energy"), game.value("other_stranger.energy")) == (8, 8)


def test_nobody_stays_hurt_once_the_entry_no_longer_heals(tmp_path):
    spell = "spells:\n  mend: {name: Mend, cost: 1, params: {target: character}, heals: 2}"
    healing = trial_setup(rules_with(tmp_path, spell), "spells", "mend")
    harming = trial_setup(rules_with(tmp_path, spell.replace("heals", "deals")), "spells", "mend", earlier=healing)
    assert [any(line.startswith("gm set") for line in each.lines) for each in (healing, harming)] == [True, False]
