"""A campaign with spells, items and places of its own is as plain at the table as one that keeps them in a pack."""

import json

import pytest

from rulewright.book.printing import print_book
from rulewright.game.gm.explanations import why
from rulewright.game.view.previews import BY_CHANCE
from rulewright.saves.exports import log_markdown
from rulewright.saves.session import open_session
from rulewright.web.table import action_forms, gm_sections
from rulewright.web.table.screens import Screens
from rulewright.web.table.settings import TableSettings
from rulewright.web.table.solo import SoloTable
from rulewright.web.table.table import Table
from support import write

# Every secret has `hush` in it, or is 73 and something.
MILL = """
campaign: {name: The Mill, packs: [energy, gear]}
shared:
  flood: {name: Flood, default: 0, min: 0, max: 6, shown_as: clock}
places:
  yard: {name: Mill Yard}
stats:
  doom: {default: 0, seen_by: gm}
  curse: {type: curse or none, seen_by: gm}
kinds:
  traps: {scripts: {effect: {given: {who: character}}}}
  curses: {scripts: {effect: {given: {who: character}}}}
traps:
  pit: {effect: "damage(who, 731)"}
curses:
  rot: {effect: "damage(who, 732)"}
conditions:
  soggy: {on_end: "heal(self.bearer, 17)"}
  snared: {on_end: "damage(self.bearer, 733)"}
rules:
  damp: {when: {new_day: "for who in characters do damage(who, 734) end"}}
actions:
  pry: {effect: "damage(actor, 735)"}
spells:
  leech:
    name: Leech
    cost: 3
    params: {target: character}
    effect: |
      damage(target, 1d4)  # hush
      give(target, soggy)
      tell(gm, "hush snared")
      target.doom += 736
      damage(hush_eel, 737)
  hush_hex: {name: Hush Hex, cost: 1, gm_only: true, effect: "damage(caster, 738)"}
items:
  tonic: {name: Nettle Tonic, quantity: 2, effect: "heal(user, 3)"}
characters:
  ysa: {class: wizard, spells: [leech, shield], items: [tonic], energy: 6, place: yard}
  rat: {name: Giant Rat, npc: true, energy: 9, items: [tonic], place: yard}
  pup: {npc: true, template: true}
  hush_eel: {npc: true, gm_only: true}
"""


@pytest.fixture
def table(tmp_path):
    return Table(open_session(write(tmp_path, {"mill.yaml": MILL}), at_table=True), TableSettings())


def form(table, seat, action, /, **answers):
    return action_forms.form(table, seat, seat, action, answers)


def slot(drawn, key):
    return next(each for each in drawn["slots"] if each["key"] == key)


def test_the_players_book_words_what_they_can_hold_and_nothing_else(table):
    book = print_book(table.game, False, "markdown")
    assert "Deal 1d4 damage to the target." in book and "The GM knows the rest of this rule." in book
    assert "17" in book.partition("# Soggy")[2][:200]
    assert [word for word in ("hush", *map(str, range(731, 739))) if word in book.lower()] == []
    assert "lose turn" in book and "`" not in book and "lose_turn" not in book.replace("\\", "")


def test_a_form_words_and_previews_a_campaigns_item(table):
    drawn = form(table, "ysa", "use")
    assert "Ysa's Energy goes up by 3, from 6 to 9." in drawn["preview"]["changes"]
    assert "line" not in json.dumps(drawn["text"])
    cast = form(table, "ysa", "cast", spell="leech", target="rat")
    assert "1d4 damage" in json.dumps(slot(cast, "spell")["chosen"])
    assert slot(cast, "extra")["prompt"] == "Extra Energy"
    assert form(table, "ysa", "pry")["preview"]["changes"] == ()


def test_a_preview_goes_as_far_as_a_campaign_spells_roll(tmp_path):
    plain = MILL.replace("      target.doom += 736\n      damage(hush_eel, 737)\n", "")
    table = Table(open_session(write(tmp_path, {"mill.yaml": plain}), at_table=True), TableSettings())
    assert form(table, "ysa", "cast", spell="leech", target="rat")["preview"]["uncertainty"] == BY_CHANCE


@pytest.mark.parametrize(
    ("action", "answers", "key"),
    [
        ("npc", {"id": "imp", "energy": "3"}, "place"),
        ("make", {"kind": "character", "name": "imp"}, "character.place"),
        ("bring", {"template": "pup", "name": "imp"}, "pup.place"),
    ],
)
def test_a_newcomer_starts_where_the_players_are(table, action, answers, key):
    assert slot(form(table, "gm", action, **answers), key)["default"] == "yard"
    for chosen, place in (({}, "yard"), ({key: "here"}, "here")):
        table.play("gm", table.view("gm").form("gm", action, answers | chosen).line)
        assert table.game.world.get("imp", "place") == place
        table.undo()


def test_a_prompt_reads_well_before_a_name_is_typed(table):
    assert slot(form(table, "gm", "npc"), "energy")["prompt"] == "How much Energy does this one have?"


def test_a_player_is_told_of_new_spells_and_undo_names_the_change(table):
    table.play("gm", "gm set ysa spells leech,fireball")
    assert "The GM changes Ysa's spells to Leech and Fireball." in log_markdown(table.game, "ysa")
    assert gm_sections.history(table)["undo"] == "“The GM sets Ysa's starting spells to Leech and Fireball”"


def test_a_players_log_heads_their_moves_in_words(table):
    table.play("ysa", "ysa use tonic")
    assert "**Ysa: Use (item: Nettle Tonic)**" in log_markdown(table.game, "ysa", "en")


def test_a_test_states_its_stakes_in_its_form(table):
    assert "Bid lower, and you fail and lose the difference" in json.dumps(form(table, "ysa", "test")["text"])


def test_why_leads_with_the_sums(table):
    table.game.at_table = False
    table.game.play("ysa attack rat bid=5")
    assert why(table.game)[1:3] == ["  Its margin is -4", "  Its total is 5"]


def test_give_offers_only_holders_and_gifts(table):
    drawn = form(table, "gm", "give", who="ysa")
    assert not [id for id, _ in slot(drawn, "who")["choices"] if "tonic" in id]
    gifts = {id for id, _ in slot(drawn, "stat")["choices"]}
    assert gifts >= {"items", "coins", "learned"} and gifts.isdisjoint({"class", "tactic"})


def test_the_gm_and_the_studio_have_everyones_gear(table):
    def can_use(sections):
        items = {who: gear["held"][0]["items"][0] for who, gear in sections["gear_of"].items()}
        return {who: any(move["action"] == "use" for move in item["moves"]) for who, item in items.items()}

    screens = Screens(table, "", on_loopback=True)
    assert can_use(screens.full_sections("gm", ())) == {"ysa": False, "rat": True}
    assert "gear_of" not in screens.full_sections("ysa", ())
    assert can_use(SoloTable(table.game).sections([])) == {"ysa": True, "rat": True}
