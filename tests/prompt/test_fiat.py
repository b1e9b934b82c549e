import random

import pytest

from rulewright.game.gm.command_parser import FIAT
from rulewright.game.gm.explanations import why
from rulewright.lang.errors import Invalid
from rulewright.packs.translations import translator_for
from support import PAIRINGS, start, write
from support.phrases import mentions

HOUSE = """
campaign: {name: House, packs: [energy]}
characters:
  ann: {class: fighter}
  rat: {template: true, energy: 2}
stats:
  might: {default: 3, min: 0, max: 20}
  reach: {formula: self.might * 2}
conditions:
  blessed: {modifiers: {might: {add: 2, group: holy}}}
  anointed: {modifiers: {might: {add: 1, group: holy}}}
  enraged: {modifiers: {might: {times: 2, if: bearer.energy < 5}}}
  poisoned: {fields: {dose: number}}
  immune: {when: {gaining: if event.condition == poisoned then cancel() end}}
  stubborn: {when_anyone: {acted: refuse("No.")}}
  endless: {when_anyone: {acted: while true do bearer.might = 4 end}}
actions:
  lift:
    effect: result.total = actor.might
  take:
    by: gm
    effect: say("The pack's own.")
"""


@pytest.fixture
def house(tmp_path):
    return start(write(tmp_path, {"house.yaml": HOUSE}))


def played(game, *lines):
    for line in lines:
        outcome = game.play(line)
        assert outcome.ok, outcome.error
    return game


@pytest.mark.parametrize(
    ("lines", "then"),
    [
        (["gm set bram energy 4"], "bram.energy == 4"),
        (["GM Set Bram.Energy=0"], "has(bram, down)"),
        (["gm set troll energy=99 place=tower"], "troll.energy == 7 and troll.place == tower"),
        (["gm take bram energy 4", "gm give bram 1 energy"], "bram.energy == 7"),
        (["gm set tower_door locked no"], "not tower_door.locked"),
        (["gm set bram name Bram the Bold"], 'bram.name == "Bram the Bold"'),
        (["gm move bram tower", "gm move bell here"], "bram.place == tower and bell.place == here"),
        (["gm add bram shielded until=minutes(10)", "gm wait 9"], "has(bram, shielded)"),
        (["gm add bram shielded until=rounds(9),minutes(10)", "gm wait 10"], "not has(bram, shielded)"),
        (["gm add bram shielded until=new_day", "gm new_day"], "not has(bram, shielded)"),
        (["gm add pip peeked", "gm add pip shielded until=peeked", "gm end pip peeked"], "not has(pip, shielded)"),
        (["gm fight troll_toll", "gm add bram shielded until=turn_start(pip)", "bram pass"], "not has(bram, shielded)"),
        (["gm give mira scrolls fireball", "gm take mira knock"], "mira.scrolls == [fireball]"),
        (["gm take bram fighter", "gm give pip fighter"], "bram.class == none and pip.class == fighter"),
        (["gm bring troll", "gm bring bram Evil Bram energy=3"], "troll_1.energy == 7 and evil_bram.npc"),
        (["gm make character Tom class=wizard spells=fireball,shield"], "not tom.npc and count(tom.spells) == 2"),
        (["gm make place Attic neighbours=tower"], "attic in tower.neighbours"),
        (["gm fight troll_toll", "gm join goblin monsters", "gm remove troll"], "opponents(bram) == [goblin]"),
        (["gm fight troll_toll", "gm remove troll"], 'fight.winner == "heroes"'),
    ],
)
def test_fiat_does_it_and_undo_takes_it_back(lines, then):
    game = start("rickety_bridge")
    before = game.world.copy()
    assert played(game, *lines).value(then) is True
    for _ in lines:
        game.undo()
    assert game.world == before


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("gm sett bram energy 1", "invalid", "did you mean `set`"),
        ("gm set bram enrgy=1", "invalid", "did you mean `energy`"),
        ("gm set bram energy", "invalid", "needs a value"),
        ("gm set mira known_spells none", "refused", "why mira.known_spells"),
        ("gm add bram", "invalid", "gm add WHO CONDITION"),
        ("gm add bram shielded until=later", "invalid", "minutes(10)"),
        ("gm add bram shielded untill=new_day", "invalid", "did you mean `until`"),
        ("gm add tower shielded", "refused", "is for a character"),
        ("gm end bram shielded", "refused", "does not have"),
        ("gm give mira fireball", "invalid", "`scrolls`"),
        ("gm give mira shielded", "invalid", "use `add`"),
        ("gm give bram npc yes", "invalid", "gm set WHO npc"),
        ("gm take bram knock", "refused", "has no"),
        ("gm make character Tom class=wizard spells=fireball,teleport", "refused", "budget"),
        ("gm make character Tom clas=wizard spells=fireball", "invalid", "did you mean `class`"),
        ("gm make character bram", "refused", "taken"),
        ("gm bring dragon", "invalid", "no template"),
        ("gm join goblin monsters", "refused", "no fight"),
    ],
)
def test_a_mistake_changes_nothing_and_says_why(line, kind, words):
    game = start("rickety_bridge")
    before, outcome = game.world.copy(), game.play(line)
    assert (outcome.kind, game.world) == (kind, before) and mentions(outcome.error, words)


def test_only_the_gm_has_fiat():
    assert start("rickety_bridge").play("gm set bram energy 1", "bram").kind == "refused"


def test_only_those_who_may_see_a_stat_are_told_of_it():
    game = start("rickety_bridge")
    lines = {"gm set troll energy 3": ("gm",), "gm set bram energy 3": ("bram", "gm"), "gm set bram class thief": None}
    lines |= {"gm add goblin peeked": ("gm",), "gm set bell magical no": ("gm",)}
    assert {line: game.play(line).messages[0].seats for line in lines} == lines


def test_a_template_gives_npcs(house):
    assert played(house, "gm bring rat", "gm bring rat").value("rat_2.npc and rat_2.max_energy == 2") is True


def test_a_packs_own_action_wins(house):
    assert house.play("gm take").messages[0].text == "The pack's own."


def test_no_rule_leaves_the_gm_stuck(house):
    played(house, "gm add ann immune", "gm add ann poisoned dose=3", "gm add ann stubborn", "gm add ann endless")
    assert house.play("ann lift").error.startswith("conditions.endless.when_anyone.acted was stopped: it took more")
    played(house, "gm end ann stubborn", "gm end ann endless", "ann lift")
    assert house.value("first(active(ann, poisoned)).dose") == 3


@pytest.mark.parametrize(("campaign", "mode"), PAIRINGS)
def test_fiat_at_random_never_crashes(campaign, mode):
    game, rng = start(campaign, mode), random.Random(mode)
    kinds = game.rules.names.kinds
    done, title = 0, "Nothing has been played yet. For a number on a sheet, write `why WHO.STAT`."
    for _ in range(150):
        live = [id for kind in game.rules.live_kinds for id in game.world.roster(kind.section)] or ["nobody"]
        stat = rng.choice(list(kinds["characters"].fields))
        entry = rng.choice(list(rng.choice([kind for kind in kinds.values() if kind.entries]).entries))
        value = rng.choice(["0", "3", "-1", "none", "yes", entry, rng.choice(live)])
        condition = rng.choice(list(kinds["conditions"].entries))
        rest = rng.choice([[], [stat, value], [condition], [entry], [rng.choice(live)], [f"{stat}={value}"]])
        before, verb = game.world.copy(), rng.choice(list(FIAT))
        outcome = game.play(" ".join(["gm", verb, rng.choice(live), *rest]))
        done += outcome.ok
        assert outcome.ok or game.world == before
        if outcome.ok:
            title = f"How action {done}, `gm {verb}` came out:"
        # A line that fails leaves the last outcome as the one to explain.
        assert why(game)[0] == title
    assert done > 5


def test_why_explains_a_number_with_every_modifier_and_its_place(house):
    played(house, "gm add ann blessed", "gm add ann anointed", "gm add ann enraged", "gm set ann might 4")
    assert [" ".join(line.split()) for line in why(house, "ann.might")] == [
        "Ann's might is 6.",
        "Its own value is 4 [house.yaml:6]",
        "Blessed adds 2 [house.yaml:9]",
        "Anointed adds 1, but does not count: only the strongest of `holy` does [house.yaml:10]",
        "Enraged multiplies it by 2, but does not count: `bearer.energy < 5` is false [house.yaml:11]",
        "It is never below 0 [house.yaml:6]",
        "It is never above 20 [house.yaml:6]",
        "It last went from 3 to 4 in action 4, `gm set`",
    ]
    assert why(house, "Ann's reach")[1:4] == [
        "  The formula `self.might * 2` gives 12  [house.yaml:7]",
        "    might is 6",
        "      Blessed adds 2  [house.yaml:9]",
    ]


def test_why_names_the_modifiers_and_triggers_of_the_last_outcome(house):
    assert why(played(house, "gm add ann blessed", "ann lift")) == [
        "How action 2, `ann lift` came out:",
        "  Its total is 5",
        "  Blessed changes Ann's might: add 2  [conditions.blessed.modifiers.might, house.yaml:9]",
    ]
    lines = why(played(house, "gm add ann shielded", "ann test difficulty=9 bid=2"))
    assert lines[0] == "How action 4, `ann test` came out:"
    assert any("Shielded cancels it" in line and "pack energy, spell_effects.yaml:" in line for line in lines)


@pytest.mark.parametrize(
    ("subject", "error"),
    [
        ("raven.hand", "Raven's hand is kept from the GM too"),
        ("raven.deck", "Raven's deck is kept from the GM too"),
        ("raven", "`why` explains one stat at a time; write `why raven.STAT`"),
        ("raven.nothing", "a character has no stat called `nothing`; did you mean `throwing`?"),
        ("nobody.life", "nothing in play is called `nobody`; use `guard`, `raven` or `stacy`"),
    ],
)
def test_why_refuses_what_it_cannot_or_must_not_explain(subject, error):
    with pytest.raises(Invalid) as caught:
        why(start("museum_job", "hand"), subject)
    assert str(caught.value) == error


@pytest.mark.parametrize(
    ("until", "words"),
    [
        ("minutes(5),new_day", "5 Minuten vergangen sind oder neuer Tag"),
        ("rounds(1)", "1 weitere Runde vergangen ist"),
        ("turn_start(pip)", "der nächste Zug von Pip beginnt"),
        ("turn_end(pip,2)", "der 2. Zug von Pip ab jetzt endet"),
    ],
)
def test_a_translation_says_in_words_when_a_condition_ends(until, words):
    game = played(start("rickety_bridge"), "gm fight troll_toll")
    said = translator_for(game.rules, "de").message(game.play(f"gm add bram shielded until={until}").messages[0])
    assert said.casefold().endswith(f", bis {words}.".casefold())
