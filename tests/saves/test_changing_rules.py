"""Rules that change under a game."""

import pytest

from rulewright import PackError
from rulewright.saves.exports import GameExport, log_markdown
from rulewright.saves.file import SaveError
from rulewright.saves.session import open_session
from support import EXAMPLES
from support.phrases import mentions

both_ways = pytest.mark.parametrize("table", ["reload", "resume"], indirect=True)
PACK, CAMPAIGN = "frost.yaml", "campaign.yaml"
WITH, WITHOUT = "[energy, ./frost.yaml]", "[energy]"


@both_ways
def test_a_nerfed_spell_costs_its_new_price_and_the_budget_is_not_checked_again(table):
    table.edit(CAMPAIGN, "  wolf:", "  hag: {like: mira, template: true}\n  wolf:")
    table.change()
    table.play("mira cast ice_lance troll")
    table.edit(PACK, "cost: 4", "cost: 5")
    assert table.change() == "The spell Ice Lance: cost goes from 4 to 5. This touches Mira."
    table.play("mira cast ice_lance troll")
    table.holds("mira.energy == 1")
    with pytest.raises(PackError, match="budget"):
        open_session(table.folder / CAMPAIGN)


def test_what_changed_is_told_once_and_only_to_the_gm(table):
    table.edit(PACK, "cost: 4", "cost: 5")
    assert {each.seats for each in table.session.reload().messages} == {("gm",)}
    table.way = "resume"
    assert table.change() == ""
    assert mentions(log_markdown(table.game, "gm"), "cost goes from 4 to 5")
    assert "cost" not in log_markdown(table.game, "bram")


def test_comments_and_layout_are_no_change(table):
    table.edit(PACK, "cost: 4", "cost:   4   # dear")
    assert table.change() == "Nothing in the rules has changed."


@both_ways
def test_a_pack_that_goes_is_set_aside_and_comes_back(table):
    table.edit(PACK, "stats:", "sledges:\n  zephyr: {}\nstats:")
    table.change()
    table.play("gm make sledge Rosebud", "gm set bram rides rosebud", "gm give mira learned shield")
    table.play("mira cast ice_lance troll", "mira cast rime bram", "gm set bram warmth 5")
    before = dict(table.game.world.stored)
    table.edit(CAMPAIGN, WITH, WITHOUT)
    said = table.change()
    for warning in (
        "Ice Lance is set aside from the starting spells of Mira",
        "Chilled is set aside for Troll",
        "Active Spell is set aside for Mira",
        "the rules have no sledges now. Set aside until they do: Rosebud and Zephyr",
        "the rules store no warmth now",
        "the class cannot be Frost Witch now",
        "This game goes on, but a new one would not start",
    ):
        assert any(line.startswith("Warning: ") and warning in line for line in said.splitlines()), warning
    table.holds("mira.known_spells == [shield]", "not has(mira, active_spell)")
    assert "rosebud" in GameExport.of_game(table.game).yaml().partition("set_aside:")[2]
    assert table.game.play("mira cast ice_lance troll").error.startswith("there is no spell called `ice_lance`")
    table.edit(CAMPAIGN, WITHOUT, WITH)
    said = table.change()
    assert "Ice Lance is back" in said
    assert "Warning" not in said
    assert table.game.world.stored == before


def test_play_while_things_are_aside_is_kept_when_they_come_back(table):
    table.play("mira cast rime bram", "mira cast ice_lance troll")
    table.edit(CAMPAIGN, WITH, WITHOUT)
    table.change()
    table.play("gm set mira class wizard", "gm give mira spells shield", "mira cast shield mira", "gm remove troll")
    table.edit(CAMPAIGN, WITHOUT, WITH)
    table.change()
    table.holds("mira.class == wizard", "mira.spells == [shield, ice_lance, rime]", "has(mira, shielded)")
    # Her new spell took the place of the old one.
    table.holds("not has(bram, rimed)")
    assert not [key for key in table.game.world.stored if "aside" in str(key) or "@troll" in key[0]]


@both_ways
def test_renamed_from_carries_everything_over(table):
    table.play("gm make sledge Rosebud", "gm set bram rides rosebud", "gm set bram warmth 5")
    table.play("mira cast ice_lance troll", "mira cast rime bram", "gm fight ambush")
    for name, old, new in (
        (PACK, "  ice_lance:", "  ice_spear:\n    renamed_from: ice_lance"),
        (PACK, "chilled", "frozen"),
        (PACK, "  frozen:", "  frozen:\n    renamed_from: [cold, chilled]"),
        (PACK, "warmth", "heat"),
        (PACK, "heat: {default", "heat: {renamed_from: warmth, default"),
        (PACK, "sledge", "sled"),
        (PACK, "  sleds:", "  sleds:\n    renamed_from: sledges"),
        (CAMPAIGN, "mira", "myra"),
        (CAMPAIGN, "myra: {", "myra: {renamed_from: mira, "),
        (CAMPAIGN, "  ambush:", "  trap:\n    renamed_from: ambush"),
        (CAMPAIGN, "ice_lance", "ice_spear"),
    ):
        table.edit(name, old, new)
    said = table.change()
    assert "The spell `ice_lance` is renamed `ice_spear`" in said
    assert "Warning" not in said
    assert "New" not in said
    table.holds("myra.spells == [ice_spear, rime]", "myra.energy == 4", "has(troll, frozen)", "bram.heat == 5")
    table.holds("bram.rides.speed == 2", "myra in fight.order")
    assert "mira" not in str([*table.game.world.stored.items()])
    table.play("gm end myra active_spell", "gm wait 30")
    table.holds("not has(bram, rimed)", "not has(troll, frozen)")
    while table.game.undo().ok:
        pass
    table.holds("myra.energy == 10", "myra.spells == [ice_spear, rime]", "bram.heat == 3")


def test_a_stat_whose_type_changes(table):
    table.play("gm set bram warmth 5")
    table.edit(PACK, "warmth: {add: -1}", "standing: {set: true}")
    table.edit(PACK, "{default: 3, min: 0, max: 5}", "{one_of: [cosy, cold]}")
    assert "Warning: the warmth cannot be 5 now. That is set aside for Bram." in table.change()
    table.holds("bram.warmth == cosy")
    table.edit(PACK, "{one_of: [cosy, cold]}", "{type: list of number}")
    table.change()
    table.holds("bram.warmth == [5]")


def test_a_new_default_leaves_those_in_play_as_they_are(table):
    table.edit(PACK, "{default: 3, min: 0", "{default: 4, min: 0")
    said = table.change()
    assert "from 3 to 4. Those in play keep their value; to change one, use `gm set WHO warmth VALUE`." in said
    assert "touches" not in said
    table.play("gm set bram warmth 4")
    table.holds("mira.warmth == 3", "bram.warmth == 4")
    table.edit(PACK, "{default: 4, min: 0, max: 5", "{default: 2, min: 0, max: 6")
    assert "This touches Bram, Mira and Troll. Those in play keep" in table.change()


@pytest.mark.parametrize(
    ("written", "read", "kept"),
    [
        ("shared: {doom: {default: 1}}", "shared.doom", True),
        ("kinds: {knacks: {stat: {default: 1}}}\nknacks: {sewing: {}}", "bram.sewing", True),
        ("kinds: {carts: {live: true, fields: {axles: {default: 1}}}}\ncarts: {dray: {}}", "dray.axles", True),
        ("kinds: {hats: {fields: {brim: {default: 1}}}}\nhats: {cap: {}}", "cap.brim", False),
        ("stats: {debts: {type: number for each character, default: 1}}", "bram.debts[mira]", False),
    ],
)
def test_a_notice_says_that_a_value_is_kept_only_if_it_is(table, written, read, kept):
    table.edit(CAMPAIGN, "\ncharacters:", f"\n{written}\ncharacters:")
    table.change()
    table.edit(CAMPAIGN, written, written.replace("default: 1", "default: 2"))
    assert ("keep" in table.change()) == kept
    table.holds(f"{read} == {1 if kept else 2}")


def test_a_new_stat_takes_what_the_campaign_gives_and_a_new_limit_holds(table):
    table.edit(PACK, "max: 5}", "max: 2}\n  furs: {default: 1}")
    table.edit(PACK, "depth: {default: 1}", "bite: {default: 7}")
    table.edit(CAMPAIGN, "class: fighter", "class: fighter, furs: 4, energy: 2")
    said = table.change()
    table.holds("bram.furs == 4", "mira.furs == 1", "bram.warmth == 2", "bram.energy == 10")
    assert "The warmth is brought down to its limit for Bram, Mira and Troll." in said
    assert "Bram is in play already, so the files no longer set the Energy." in said


@both_ways
def test_newcomers_come_into_play_and_the_departed_stay_away(table):
    table.play("gm remove troll")
    table.change("hand")
    table.edit(CAMPAIGN, "  bram: {class: fighter}", "  pip: {class: thief, place: cave}")
    table.edit(CAMPAIGN, "party: [bram, mira]", "party: [mira]")
    table.edit(CAMPAIGN, "encounters:", "places:\n  cave: {}\nencounters:")
    said = table.change()
    assert "New in play: Pip and Cave." in said
    assert "Bram is no longer in the files, but stays in play." in said
    assert table.game.run.world.roster("characters") == ("bram", "mira", "pip")
    table.holds("count(pip.hand) == 6", "pip.place == cave")
    table.game.undo()
    assert table.game.run.world.roster("characters") == ("bram", "mira", "pip", "troll")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        (PACK, "damage(target, 1)", "damage(targt, 1)", "did you mean `target`"),
        (PACK, "cost: 4", "cost: [4", "frost.yaml"),
        (PACK, "max: 5}", "max: 5}\n  loop: {default: 1, on_start: while true do self.loop = 1 end}", "was stopped"),
        (CAMPAIGN, "  bram:", "  zed: {class: frost_witch, spells: [fireball, ice_lance]}\n  bram:", "budget"),
        (CAMPAIGN, "campaign:", "campain:", "neither a campaign nor a pack"),
    ],
)
def test_a_broken_edit_leaves_the_game_as_it_was(table, name, old, new, words):
    table.game.at_table = True
    question = table.game.play("mira cast ice_lance").question
    assert question.name == "target"
    before = table.session.path.read_bytes(), dict(table.game.world.stored), table.game.rules
    table.edit(name, old, new)
    outcome = table.session.reload()
    assert outcome.kind == "refused"
    assert mentions(outcome.error, words)
    assert (table.session.path.read_bytes(), table.game.world.stored, table.game.rules) == before
    assert table.game.question == question
    assert table.game.answer("troll").kind == "done"


@both_ways
def test_a_change_of_rules_cancels_the_action_that_waits(table):
    table.game.at_table = True
    assert table.game.play("mira cast ice_lance").question.name == "target"
    table.edit(PACK, "cost: 4", "cost: 3")
    assert "is cancelled" in table.change()
    assert (table.game.question, table.game.value("mira.energy")) == (None, 10)


def test_undo_reaches_back_past_a_reload_and_the_same_line_rolls_the_same(table):
    table.change("d10")
    table.play("mira cast ice_lance troll", "bram test difficulty=5")
    rolls = table.game.history.last(1)[0].answers
    table.edit(PACK, "cost: 4", "cost: 1")
    table.change()
    assert table.game.undo().ok and table.game.undo().ok
    table.holds("mira.energy == 10")
    table.game.redo()
    table.holds("mira.energy == 6")
    table.game.undo()
    table.play("mira cast ice_lance troll", "bram test difficulty=5")
    table.holds("mira.energy == 9")
    assert table.game.history.last(1)[0].answers == rolls


def test_undo_never_brings_back_what_the_rules_cannot_read(table):
    table.play("mira cast ice_lance troll", "gm wait 30")
    table.edit(CAMPAIGN, WITH, WITHOUT)
    table.change()
    assert "Chilled is set aside for Troll" in " ".join(each.text for each in table.game.undo().messages)
    table.play("gm wait 30", "bram attack troll bid=9")
    table.edit(CAMPAIGN, WITHOUT, WITH)
    table.change()
    table.holds("has(troll, chilled)")


def test_a_fight_whose_encounter_is_gone_stops(table):
    table.play("gm fight ambush")
    table.edit(CAMPAIGN, "foes:", "beasts:")
    assert "its fight stops" in table.change()
    table.holds("not fight.on", "wolf_1.energy == 3")


@both_ways
def test_decks_and_hands_appear_and_wait(table):
    assert "Stats that come into play: deck, discards, hand and turned up." in table.change("hand")
    hand = table.game.value("bram.hand")
    assert len(hand) == 6
    said = table.change("d10")
    assert said.splitlines() == [
        f"The mode is now {table.game.rules.entries('modes')['d10'].name}; it was A Hand of Cards.",
        "Stats that wait for a mode that uses them: deck, discards, hand and turned up.",
    ]
    table.play("bram test difficulty=5", "gm set bram energy 4")
    table.change("hand")
    assert table.game.value("bram.hand") == hand
    table.holds("bram.energy == 4")


def test_a_pool_appears_and_waits():
    session = open_session("museum_job")
    session.reload("fingers")
    assert session.game.play("raven task dexterity lock_picking difficulty=7 bid=9").ok
    session.reload("cards")
    session.reload("fingers")
    assert (session.game.value("raven.energy"), session.game.value("stacy.energy")) == (9, 10)


@pytest.mark.parametrize("table", ["resume"], indirect=True)
def test_a_swap_is_remembered_until_the_file_says_otherwise(table):
    assert "The option overbid_loss is now difference" in table.change("cards", {"overbid_loss": "difference"})
    table.change()
    assert (table.game.rules.mode, table.game.value("options.overbid_loss")) == ("cards", "difference")
    table.edit(CAMPAIGN, "seed: 11", "seed: 11\n  mode: story")
    table.change()
    assert (table.game.rules.mode, table.game.value("options.overbid_loss")) == ("story", "difference")


def test_a_swap_that_the_packs_no_longer_offer_is_dropped(table):
    table.edit(PACK, "stats:", "options:\n  winter: {values: [mild, harsh]}\nstats:")
    table.change("d10", {"winter": "harsh"})
    table.edit(PACK, "harsh", "long")
    assert "Warning: the option winter can no longer be harsh" in table.change()
    assert table.game.rules.mode == "d10"
    assert "no mode called `dice`" in table.session.reload("dice").error


@pytest.mark.parametrize("table", ["resume"], indirect=True)
def test_a_campaign_may_change_its_name_but_not_its_cast_too(table):
    table.edit(CAMPAIGN, "The Long Winter", "The Thaw")
    table.change()
    table.edit(CAMPAIGN, "The Thaw", "Summer")
    table.edit(CAMPAIGN, "bram", "bert")
    with pytest.raises(SaveError, match="another campaign, The Thaw"):
        table.change()


@pytest.mark.parametrize("table", ["resume"], indirect=True)
def test_a_question_stays_open_when_the_files_change_and_the_rules_do_not(table):
    table.game.at_table = True
    question = table.game.play("mira cast ice_lance").question
    assert question.name == "target"
    table.edit(CAMPAIGN, "seed: 11", "seed: 11\n  gm_notes: The troll is lonely.")
    assert table.change("fingers") == ""
    assert table.game.question == question


def test_a_homebrew_mode_waits_as_a_built_in_one_does():
    outcome = open_session(EXAMPLES / "tokens/campaign.yaml").reload("story")
    assert [each.text for each in outcome.messages[1:]] == ["Stats that wait for a mode that uses them: tokens."]
