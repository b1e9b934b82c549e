"""A form says what its move is sure to do, offers only what makes sense, and tells no secret by either."""

import pytest

from rulewright.game.view.previews import BY_CHANCE, NOT_KNOWN
from rulewright.lang.errors import Refused
from rulewright.saves.session import open_session
from rulewright.web.table import action_forms
from rulewright.web.table.settings import TableSettings
from rulewright.web.table.table import Table
from support import write

PACK = """
pack: {id: shrine, name: Shrine, version: 1.0.0, format: 1, requires: {energy: ">=1"}}
stats:
  favour: {default: 2}
  doom: {default: 1, seen_by: gm}
conditions:
  hexed: {seen_by: gm, when: {losing_energy: event.amount += 1}}
spells:
  leech: {name: Leech, cost: 0, text: Hungry., gm_only: true}
procedures:
  meet_fate:
    effect: |
      require(actor.doom < 5, "Fate says no.")
      pay(actor, actor.doom)
actions:
  pray:
    effect: |
      pay(actor, 2)
      actor.favour += 1
      actor.favour += roll(1, 6)
  boast:
    effect: |
      require(actor.favour > 2, "{actor} has nothing to boast of.")
      say("{actor} boasts.")
  tempt_fate:
    effect: |
      actor.favour -= 1
      meet_fate()
  offer:
    params:
      gift: {one_of: [coin, gem]}
    effect: pay(actor, if gift == gem then 12 else 11 end)
"""
CAMPAIGN = """
campaign: {{packs: [energy, ./shrine.yaml], seed: {seed}}}
characters:
  ann: {{class: wizard, spells: [shield], doom: {doom}}}
  ogre: {{npc: true, energy: {energy}}}
rules:
  omen: {{gm_only: true, text: Something is wrong.{trigger}}}
actions:
  open_chest: {{effect: 'damage(actor, {trap})'}}
"""
PLAIN = {"seed": 1, "doom": 1, "energy": 5, "trigger": "", "trap": 1, "line": ""}
SECRETS = {
    "the next roll": {"seed": 2},
    "a stat of the GM's": {"doom": 7},
    "an NPC's stat": {"energy": 1},
    "a hidden rule's trigger": {"trigger": ", when: {losing_energy: event.amount += 3}"},
    "a hidden condition's trigger": {"line": "gm add ann hexed"},
    "a campaign's script": {"trap": 4},
}


def table_of(campaign, *lines):
    table = Table(open_session(campaign, at_table=True), TableSettings())
    for line in filter(None, lines):
        table.play("gm" if line.startswith("gm") else line.split()[0], line)
    return table


def shrine(folder, **settings):
    settings = PLAIN | settings
    write(folder, {"shrine.yaml": PACK, "game.yaml": CAMPAIGN.format(**settings)})
    return table_of(folder / "game.yaml", settings["line"])


def form(table, who, action, **answers):
    return action_forms.form(table, who, who, action, answers)


def offered(table, who):
    return [id for id, _ in action_forms.actors(table, table.view(who))[0]["actions"]]


def test_a_cast_shows_its_whole_price_and_the_spell_that_it_ends():
    table = table_of("rickety_bridge", "mira cast shield pip")
    before = table.game.world.copy()
    preview = form(table, "mira", "cast", spell="shield", target="bram", extra="4")["preview"]
    assert preview["changes"][0] == "Mira's Energy goes down by 7, from 7 to 0."
    assert {"Mira loses Active Spell: Shield.", "Pip loses Shielded."} <= set(preview["changes"])
    assert preview["uncertainty"] == "The GM picks the DS next, in secret, and the rest depends on it."
    assert table.game.world == before
    too_much = form(table, "mira", "cast", spell="shield", extra="5")
    assert too_much["preview"]["refusal"] == "That costs 8 Energy, and Mira has 7."
    assert "shield" in dict(too_much["slots"][0]["choices"])


def test_a_spell_that_cannot_be_paid_for_is_refused_with_the_reason():
    [spell] = form(table_of("rickety_bridge", "gm set mira energy 2"), "mira", "cast")["slots"]
    assert ("shield", "Shield", "That costs 3 Energy, and Mira has 2.") in spell["refused"]
    assert "shield" not in dict(spell["choices"])


def test_a_friend_is_not_picked_because_the_foe_is_out_of_reach():
    table = table_of("rickety_bridge", "mira move far_bank")
    [target] = form(table, "bram", "attack")["slots"]
    assert (target["choices"], target["must_pick"]) == ([("pip", "Pip")], True)
    assert [each.value for each in target["refused"]] == ["mira", "troll"]
    assert "Troll is not here" in target["refused"][1].reason
    assert table.view("bram").form("bram", "attack", {}).line == "bram attack"
    assert table.view("mira").form("mira", "attack", {}).line == "mira attack target=troll"


def test_an_only_scroll_is_picked_and_described():
    learn = form(table_of("rickety_bridge"), "mira", "learn")
    assert learn["slots"][0]["chosen"]["name"] == "Knock"
    assert learn["preview"]["changes"] == ("Mira's scrolls will lose Knock.",)


def test_homebrew_is_previewed_up_to_its_first_roll_or_secret(tmp_path):
    table = shrine(tmp_path)
    assert form(table, "ann", "pray")["preview"] == {
        "changes": ("Ann's Energy goes down by 2, from 10 to 8.", "Ann's favour goes up by 1, from 2 to 3."),
        "uncertainty": BY_CHANCE,
        "refusal": "",
    }
    assert form(table, "ann", "tempt_fate")["preview"] == {
        "changes": ("Ann's favour goes down by 1, from 2 to 1.",),
        "uncertainty": NOT_KNOWN,
        "refusal": "",
    }


def test_an_action_with_no_way_through_is_not_offered(tmp_path):
    table = shrine(tmp_path)
    assert {"pray", "attack"} <= set(offered(table, "ann"))
    assert {"boast", "offer"}.isdisjoint(offered(table, "ann"))
    table.play("gm", "gm set ann favour 3")
    table.play("gm", "gm kill ogre")
    assert "boast" in offered(table, "ann") and "attack" not in offered(table, "ann")


@pytest.mark.parametrize("secret", SECRETS)
def test_no_preview_or_offer_tells_a_secret(tmp_path, secret):
    def shown(table):
        forms = [form(table, "ann", action) for action in ("pray", "tempt_fate", "open_chest", "attack", "rest")]
        return offered(table, "ann"), forms, form(table, "ann", "cast", spell="shield", target="ogre")

    assert shown(shrine(tmp_path / "one")) == shown(shrine(tmp_path / "other", **SECRETS[secret]))


def test_a_partial_line_fills_in_a_form():
    table = table_of("rickety_bridge")
    start = table.view("mira").form_start("cast Magic Missile Troll extra=2")
    assert start == ("mira", "cast", "Cast", {"spell": "magic_missile", "target": "troll", "extra": "2"})
    assert table.view("gm").form_start("gm fight troll_toll").answers == {"encounter": "troll_toll"}
    assert table.view("bram").form_start("bram attack Goblin").answers == {"target": "Goblin"}
    for line, reason in (("bram test", "not your character"), ("dance", "no such action"), ("kill pip", "for the GM")):
        with pytest.raises(Refused, match=reason):
            table.view("mira").form_start(line)


def test_a_text_of_several_words_fills_in_a_form_as_it_was_typed():
    table = table_of("rickety_bridge", "gm set mira learned whisper")
    assert "meet me at dawn" in table.view("mira").form_start("cast whisper pip meet me at dawn").answers.values()


def test_a_copy_of_a_kind_that_is_not_held_gets_no_false_refusal(tmp_path):
    pack = """
    pack: {id: locks, name: Locks, version: 1.0.0}
    kinds: {keys: {live: true, templates: true}}
    keys: {brass: {}}
    stats: {ring: list of key}
    actions: {unlock: {effect: 'require(brass in actor.ring, "No key.")'}}
    """
    game = "campaign: {packs: [./locks.yaml]}\ncharacters: {ann: {ring: [brass]}}"
    table = table_of(write(tmp_path, {"game.yaml": game, "locks.yaml": pack}))
    assert form(table, "ann", "unlock")["preview"]["refusal"] == ""
    assert table.game.play("ann unlock").ok


def test_a_preview_does_not_tell_what_a_copy_under_another_name_is(tmp_path):
    def preview(item):
        items = "items: {tonic: {effect: actor.coins += 1}, poison: {effect: actor.coins += 2}}"
        path = write(tmp_path, {"game.yaml": f"campaign: {{packs: [gear]}}\n{items}\ncharacters: {{ann: {{}}}}"})
        table = table_of(path, f"gm bring {item} Flask", "gm give ann flask", f"gm give ann {item}")
        return [form(table, "ann", "use", item=id)["preview"] for id in ("flask", f"{item}_1")]

    tonic, poison = preview("tonic"), preview("poison")
    assert tonic[0] == poison[0] and tonic[1] != poison[1]


def test_a_view_that_is_kept_previews_by_what_is_hidden_now(tmp_path):
    table = shrine(tmp_path)
    seen, changes = table.view("ann"), []
    for line in ("gm wait 1", "gm hide favour", "gm show favour"):
        table.play("gm", line)
        changes.append(bool(seen.previewed_form("ann", "pray", {})[1].changes))
    assert changes == [True, False, True]
