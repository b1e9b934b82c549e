from support import write
from support.phrases import mentions

# A whole game with no characters, whose words the engine has never seen.
KITCHEN = """
pack: {id: kitchen, name: Kitchen, version: 1.0.0}
kinds:
  recipes:
    scripts: {effect: {given: {cook: character}}}
  trades:
    held: true
    fields: {cooks: flag}
stats:
  trade: trade or none
  book: list of recipe
  eggs: {default: 0, min: 0}
trades:
  clerk: {modifiers: {eggs: {add: 1}}}
  chef: {cooks: true}
  taster: {when: {acted: bearer.eggs += 1}}
recipes:
  toast: {effect: 'give(cook, full)'}
  omelette:
    params: {guests: {min: 0, max: 3}}
    effect: cook.eggs = round_down(12 / (GUESTS))
conditions:
  full: {}
actions:
  cook:
    params:
      recipe: {type: recipe, one_of: actor.book}
    check: require(actor.trade.cooks, "Only a chef cooks.")
    effect: recipe.effect(actor)
"""
AWKWARD = """
  nap:
    check: require(has(actor, full), "Too hungry.")
    effect: remove(actor, full)
  fly:
    check: require(actor.eggs < 0, "Nobody flies.")
    effect: say("Whee.")
"""


def failures(said):
    return [each for each in said["scenarios"] if not each["ok"]]


def test_it_finds_who_can_play_each_entry_and_says_what_it_could_not(run, tmp_path):
    write(tmp_path, {"kitchen.yaml": KITCHEN.replace("GUESTS", "guests + 1") + AWKWARD})
    status, said = run("test", "--smoke")
    assert status == 0
    assert {each["id"].removeprefix("smoke_") for each in said["scenarios"]} == {
        *("recipes_toast", "recipes_omelette", "trades_clerk", "trades_taster", "actions_cook", "actions_nap")
    }
    assert [(each["entry"], each["reason"]) for each in said["unplayed"]] == [("actions.fly", "Nobody flies.")]
    assert 'skipped="1"' in run("test", "--smoke", format="junit")[1]


def test_what_breaks_comes_back_as_a_short_scenario_that_fails_until_it_is_mended(run, tmp_path):
    write(tmp_path, {"kitchen.yaml": KITCHEN.replace("GUESTS", "guests")})
    status, said = run("test", "--smoke", "--seed", 1)
    [failure] = failures(said)
    assert (status, failure["id"], failure["line"]) == (1, "smoke_recipes_omelette", 20)
    assert failure["scenario"].count("- do:") == 2
    assert mentions(failure["scenario"], "guests=0")
    assert run("test", "--smoke", "--seed", 1)[1] == said
    write(tmp_path, {"found.yaml": failure["scenario"]})
    assert "recipes.omelette.effect was stopped" in failures(run("test")[1])[0]["message"]
    write(tmp_path, {"kitchen.yaml": KITCHEN.replace("GUESTS", "guests + 1")})
    assert run("test")[0] == 0


def test_a_spell_that_breaks_in_one_mode_only(run, tmp_path):
    spell = "spells:\n  split:\n    name: Split\n    cost: 1\n    effect: heal(caster, round_down(1 / DIVISOR))\n"
    header = 'pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}\n'
    write(
        tmp_path, {"frost/pack.yaml": header + spell.replace("DIVISOR", "if mode.gives == verdict then 0 else 1 end")}
    )
    [failure] = failures(run("test", "frost", "--smoke")[1])
    assert "spells.split breaks in odds_and_evens:" in failure["message"]
    write(tmp_path, {"frost/found.yaml": failure["scenario"]})
    assert "spells.split.effect was stopped" in failures(run("test", "frost")[1])[0]["message"]


def test_a_smoke_test_that_plays_nothing_does_not_pass(run, tmp_path):
    never = "actions:\n  fly: {check: 'refuse(\"Never.\")', effect: 'say(\"Up.\")'}\n"
    write(tmp_path, {"p.yaml": "pack: {id: p, name: P, version: 1.0.0}\n" + never})
    status, said = run("test", "--smoke")
    assert status == 2
    assert "Never." in said


def test_a_set_up_that_only_some_seeds_break_comes_back_with_such_a_seed(run, tmp_path):
    campaign = """
        campaign: {name: Frail, packs: [core]}
        stats: {hp: {type: number, default: 1d4, check: 'require(self.hp > 1, "Too frail.")'}}
        actions: {wave: {effect: 'say("Hello.")'}}
        characters: {ann: {}}
    """
    write(tmp_path, {"frail.yaml": campaign})
    found = [each for seed in range(0, 12, 4) for each in failures(run("test", "--smoke", "--seed", seed)[1])]
    assert found and all("cannot be set up" in each["message"] and "Too frail." in each["message"] for each in found)


def test_what_nobody_holds_is_reached_through_an_entry_that_sets_it_off(run, tmp_path):
    campaign = """
        campaign: {name: Omens, packs: [core]}
        kinds:
          charms: {scripts: {effect: {}}}
          omens: {scripts: {effect: {}}}
        stats: {charms: list of charm}
        charms: {bell: {effect: crow.effect()}}
        omens: {crow: {effect: 'say("Caw.")'}}
        actions:
          ring: {params: {charm: {type: charm, one_of: actor.charms}}, effect: charm.effect()}
    """
    write(tmp_path, {"omens.yaml": campaign})
    status, said = run("test", "--smoke")
    assert (status, said["unplayed"]) == (0, [])
    assert "smoke_omens_crow" in [each["id"] for each in said["scenarios"]]
