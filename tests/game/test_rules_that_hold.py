"""Defaults, copies, `one_of`, grants, fractions and bounds give the right values, and no script outruns the budget."""

import pytest
import yaml

import rulewright
from rulewright.lang import limits
from rulewright.saves.session import open_session
from rulewright.saves.to_scenario import as_scenario
from support import start, write
from support.sandbox import mistakes, play, said, sandbox, scripted


def test_a_default_is_rolled_once_whoever_reads_it(tmp_path):
    stats = """
        stats:
          a_copy: {type: number, default: self.might}
          might: {type: number, default: 3d6 + 10, max: 20}
          z_copy: {type: number, default: self.might}
          anns: {type: number, default: cal.might}
        """
    for seed in range(8):
        game = sandbox(tmp_path, stats, seed=seed)
        play(game, "gm make character Dee")
        assert (
            game.value("characters where it.a_copy != it.might or it.z_copy != it.might or it.anns != cal.might") == ()
        )


def test_an_entrys_fields_may_read_one_another_in_any_order(tmp_path):
    fields = "{price: {formula: self.worth * 2}, worth: {formula: self.size + 1}, size: {default: 3}}"
    kinds = f"kinds: {{gems: {{fields: {fields}}}}}"
    assert sandbox(tmp_path, kinds + "\ngems: {ruby: {}}").value("ruby.price") == 8


HELD = """
    kinds:
      perks: {held: true}
      rings:
        held: true
        live: true
        fields: {power: {default: 1}}
        scripts: {rub: {returns: number}}
    perks: {tough: {modifiers: {n: {add: 1}}, when: {new_day: bearer.days += 1}}}
    rings:
      band:
        template: true
        modifiers: {n: {add: self.power}}
        when: {new_day: self.power += 1}
        rub: return self.power
    stats: {n: number, days: number, perks: list of perk, bag: list of perk or ring, worn: ring or none}
    """


def test_each_copy_of_an_entry_counts(tmp_path):
    game = sandbox(tmp_path, HELD)
    play(game, "gm set ann perks tough,tough", "gm set ann bag tough", "gm new_day")
    assert game.value("[ann.n, ann.days]") == (3, 3)


def test_a_made_item_and_its_copy_work_as_their_entry_does_and_count_once(tmp_path):
    script = "let ring = make(band, power=5) ann.bag += ring ann.worn = ring ann.bag += make(ring)"
    game = sandbox(tmp_path, scripted(script, HELD))
    play(game, "ann go", "gm new_day")
    assert game.value("[ann.n, ann.worn.rub()]") == (12, 6)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("ann go", "Ann's size can be only 4, 6 or 8, not 5."),
        ("gm set ann size 7", "Ann's size can be only 4, 6 or 8, not 7."),
        ("gm make character Al size=7", "Al's size can be only 4, 6 or 8, not 7."),
        ("gm bring bob size=7", "Bob 1's size can be only 4, 6 or 8, not 7."),
        ("gm set ann sizes 4,5", "Ann's sizes can hold only 4 or 6, not 5."),
        ("gm add ann grown by=3", "The by can be only 1 or 2, not 3."),
    ],
)
def test_one_of_holds_in_play(tmp_path, line, error):
    sections = """
        stats:
          size: {type: number, default: 4, one_of: [4, 6, 8]}
          sizes: {type: list of number, one_of: [4, 6]}
        conditions: {grown: {fields: {by: {type: number, one_of: [1, 2]}}}}
        """
    game = sandbox(tmp_path, scripted("actor.size += 1", sections))
    assert game.play(line).error == error
    play(game, "gm set ann size 8", "gm add ann grown by=2")


@pytest.mark.parametrize(
    ("grants", "minutes"),
    [
        (["minutes(60)", "minutes(1)"], 60),
        (["minutes(1)", "minutes(60)"], 60),
        (["[minutes(60), new_scene]", "minutes(30)"], 30),
        (["minutes(5)", "new_day", "minutes(10)"], None),
        (["[]", "minutes(1)"], None),
    ],
)
def test_a_condition_lasts_until_its_last_grant_ends(tmp_path, grants, minutes):
    script = " ".join(f"give(ann, warm, until={each})" for each in grants)
    game = sandbox(tmp_path, scripted(script, "conditions: {warm: {}}"))
    play(game, "ann go", "gm new_scene", f"gm wait {(minutes or 500) - 1}")
    assert game.value("count(active(ann))") == 1
    play(game, "gm wait 1")
    assert game.value("has(ann, warm)") == (minutes is None)


def test_renewing_piles_nothing_up_and_reschedule_can_shorten(tmp_path):
    script = "for i in numbers(1, 500) do give(ann, warm, until=minutes(i)) end"
    game = sandbox(tmp_path, scripted(script, "conditions: {warm: {}}"))
    play(game, "ann go")
    assert game.world.grants_of("warm#1@ann") == ((("minutes", "", 500),),)
    game = sandbox(tmp_path, scripted("reschedule(give(ann, warm), minutes(1))", "conditions: {warm: {}}"))
    play(game, "ann go", "gm wait 1")
    assert not game.value("has(ann, warm)")


MAGIC = """
campaign: {name: Magic, packs: [energy]}
spells:
  chill: {name: Chill, cost: 1, params: {target: character}, effect: "give(target, chilled, until=casting)"}
  skins:
    name: Skins
    cost: 1
    effect: give(ann, icy, until=[casting, minutes(10)]) give(bob, icy, until=[casting, minutes(20)])
  swap: {name: Swap, cost: 1, effect: "remove(give(ann, icy, until=casting)) give(bob, icy, until=casting)"}
  spy: {name: Spy, cost: 1, effect: 'give(make(thing, id="eye"), conjured, until=casting)'}
conditions: {chilled: {}, icy: {}, conjured: {on: thing, on_end: vanish(bearer)}}
characters:
  ann: {class: wizard, learned: [chill, skins, swap, spy]}
  bob: {class: wizard, learned: [chill, spy]}
"""


@pytest.fixture
def magic(tmp_path):
    return start(write(tmp_path, {"game.yaml": MAGIC}))


@pytest.mark.parametrize("order", [("ann", "bob"), ("bob", "ann")])
def test_a_condition_lasts_while_either_caster_keeps_it(magic, order):
    play(magic, "ann cast chill ann", "bob cast chill ann", f"{order[0]} dismiss")
    assert magic.value(f"has(ann, chilled) and has({order[1]}, active_spell)")
    play(magic, f"{order[1]} dismiss")
    assert not magic.value("has(ann, chilled)")


def test_a_spell_ends_with_the_last_thing_that_it_keeps_going(magic):
    play(magic, "ann cast skins", "gm wait 11")
    assert magic.value("has(ann, active_spell)")
    assert said(play(magic, "gm wait 11")) == ["11 minutes pass.", "Ann's Skins ends."]
    play(magic, "ann cast swap")
    assert magic.value("has(ann, active_spell) and has(bob, icy)")


def test_a_conjuration_can_be_cast_again_and_by_two(magic):
    play(magic, "ann cast spy", "ann cast spy")
    assert magic.value("things") == ("eye",)
    play(magic, "bob cast spy")
    assert magic.value("each(things, it.name)") == ("Eye", "Eye 2")
    assert magic.play("gm thing eye").error == "The name `eye` is taken."


@pytest.mark.parametrize(
    ("modifiers", "speed"),
    [
        ("{times: 1/2}", 3),
        ("{times: 1/2, round: up}", 4),
        ("{times: 0.5}", 3),
        ("{times: 150%}", 10),
        ("{times: 1/3, round: nearest}", 2),
        ("{times: (1 + 1) / bearer.share}", 4),
        ("[{times: 1/2}, {times: 2}]", 7),
        ("[{times: 1/2}, {add: 3}]", 5),
    ],
)
def test_a_modifier_can_multiply_by_a_fraction(tmp_path, modifiers, speed):
    stats = "stats: {speed: {default: 7}, share: {default: 3}}\n"
    game = sandbox(tmp_path, f"{stats}conditions: {{slow: {{modifiers: {{speed: {modifiers}}}}}}}")
    play(game, "gm add ann slow")
    assert game.value("[ann.speed, base(ann.speed)]") == (speed, 7)


def test_a_fraction_that_is_rounded_before_it_multiplies_gets_a_warning(tmp_path):
    (found,) = mistakes(tmp_path, "stats: {n: number}\nconditions: {slow: {modifiers: {n: {times: round_up(1/2)}}}}")
    assert (found.severity, found.help) == ("warning", "to round the result, write `times: 1/2, round: up`")


@pytest.mark.parametrize(
    ("keeps", "lines", "life"), [("false", [], 6), ("true", [], 10), ("true", ["gm take ann life 2"], 8)]
)
def test_a_stat_chooses_whether_a_bound_cuts_it_for_good(tmp_path, keeps, lines, life):
    sections = f"""
        stats: {{top: {{default: 10}}, life: {{default: 10, max: self.top, keeps_excess: {keeps}}}}}
        conditions: {{cursed: {{modifiers: {{top: {{add: -4}}}}}}}}
        """
    game = sandbox(tmp_path, sections)
    play(game, "gm add ann cursed", *lines)
    assert game.value("ann.life") == 6 - 2 * len(lines)
    play(game, "gm end ann cursed")
    assert game.value("ann.life") == life


@pytest.mark.parametrize(
    ("right", "wrong", "cut"),
    [("max: 1000", "max: 100", 100), ("min: 10", "min: 1000", 1000), ("max: self.bag * 10", "max: self.bag", 100)],
)
def test_what_a_mistyped_bound_cut_comes_back_when_it_is_mended(tmp_path, right, wrong, cut):
    def resume(bound):
        stats = f"stats: {{bag: {{default: 100}}, gold: {{default: 800, {bound}}}}}"
        path = write(
            tmp_path, {"game.yaml": f"campaign: {{name: G, packs: [core]}}\n{stats}\ncharacters: {{ann: {{}}}}"}
        )
        return open_session(path, tmp_path / "game.save")

    resume(right).close()
    with resume(wrong) as session:
        assert session.game.value("ann.gold") == cut
        play(session.game, "gm wait 1")
    with resume(right) as session:
        assert session.game.value("ann.gold") == 800
        assert f"The gold gets back the {abs(800 - cut)} that an earlier limit cut, for Ann." in said(session.opening)


def test_what_a_change_of_rules_cut_comes_back_as_soon_as_the_bound_does(tmp_path):
    def resume(curse):
        campaign = f"""
            campaign: {{name: G, packs: [core]}}
            stats: {{cap: {{default: 10}}, hp: {{default: 10, max: self.cap}}}}
            conditions: {{cursed: {{modifiers: {{cap: {{add: {curse}}}}}}}}}
            characters: {{ann: {{}}}}
            """
        return open_session(write(tmp_path, {"game.yaml": campaign}), tmp_path / "game.save")

    with resume(-1) as session:
        play(session.game, "gm add ann cursed")
    with resume(-5) as session:
        play(session.game, "gm end ann cursed")
        assert session.game.value("ann.hp") == 9
    with resume(-2) as session:
        assert session.game.value("ann.hp") == 9


def test_someone_whose_condition_gives_itself_again_can_be_removed(tmp_path):
    game = sandbox(tmp_path, "conditions: {sticky: {on_end: 'give(bearer, sticky)'}}")
    play(game, "gm add bob sticky", "gm remove bob")
    assert (game.value("characters"), game.world.active_conditions) == (("ann", "cal"), ())


@pytest.mark.parametrize(
    ("setup", "body", "most"),
    [
        ("", "give(ann, mark) remove(ann, mark)", 2_000),
        ("", 'vanish(make(bob, id="x{turns}"))', 4_000),
        ("for i in numbers(1, 1000) do give(ann, mark) end", "let _ = has(ann, mark)", 2_000),
        ("for i in numbers(1, 1000) do give(ann, mark) end", "let _ = ann.m", 1_000),
        ("let a = numbers(1, 19000) let b = numbers(1, 19000)", "let _ = a == b", 2_000),
        ("ann.bag = numbers(1, 19000)", "let _ = draw(ann.bag)", 1_000),
        ("", "give(ann, once, until=[minutes(turns), rounds(100000 - turns)])", 1_000),
    ],
)
def test_work_that_grows_with_the_state_is_charged_to_the_budget(tmp_path, setup, body, most):
    sections = """
        conditions: {mark: {stacks: true}, once: {modifiers: {m: {add: 1}}}}
        stats: {m: number, bag: pile of number}
        """
    script = f"{setup} let turns = 0 while turns < {most} do turns += 1 {body} end"
    assert f"more than {limits.STEPS:,} steps" in sandbox(tmp_path, scripted(script, sections)).play("ann go").error


def test_a_fight_of_two_hundred_is_played_out(tmp_path):
    cast = ", ".join(f"a{n}: {{}}, b{n}: {{npc: true, energy: 5}}" for n in range(100))
    game = rulewright.load(
        write(tmp_path, {"game.yaml": f"campaign: {{name: G, packs: [energy], seed: 1}}\ncharacters: {{{cast}}}"})
    )
    assert game.play("gm fight none").ok and game.play("gm fight_on").error == ""
    assert game.value("fight.winner") in ("party", "foes")


def test_a_written_position_keeps_grants_excess_copies_and_what_is_hidden(tmp_path):
    sections = """
        stats: {top: {default: 10}, life: {default: 10, max: self.top, keeps_excess: true}}
        conditions: {cursed: {modifiers: {top: {add: -4}}}}
        """
    game = sandbox(tmp_path, sections)
    play(game, "gm add ann cursed until=minutes(5)", "gm add ann cursed until=new_day", "gm bring bob", "gm hide cal")
    play(game, "gm new_scene", "gm wait 10", "gm new_day")
    path = write(tmp_path, {"again.yaml": as_scenario(game, 3, tmp_path)})
    position = yaml.safe_load(path.read_text())["scenarios"].popitem()[1]["position"]
    assert position["conditions"]["cursed#1@ann"]["until"] == [[{"event": "new_day"}], [{"minutes": 5}]]
    assert [position[key] for key in ("excess", "copies", "hidden")] == [
        {"ann.life": [4, 6]},
        {"bob_1": "bob"},
        ["characters.cal"],
    ]
    assert "ann.life == 10" in path.read_text() and [each.message for each in rulewright.run_scenarios(path)] == [""]


@pytest.mark.parametrize(
    ("sections", "error"),
    [
        (
            "procedures: {initiative: {given: {n: number}, returns: number, effect: return n + 1}}",
            "must take a character",
        ),
        ("patch: {stats: {tactic: {type: number, default: 1}}}", "`tactic` must hold a tactic"),
    ],
)
def test_what_the_engine_cannot_use_stops_a_fight_with_a_message(tmp_path, sections, error):
    game = sandbox(tmp_path, sections)
    assert error in (game.play("gm fight none").error or game.play("gm next").error)


def test_odd_values_that_pass_check_also_play(tmp_path):
    sections = """
        stats: {mix: pile of number or text, pal: character or none, pals: list of character}
        conditions: {warm: {}}
        """
    script = """
        give(ann, warm, until=if ann.npc then minutes(1) else none end)
        ann.mix += "x" ann.mix += 1 ann.pal = bob ann.pals = [bob, cal]
        """
    game = sandbox(tmp_path, scripted(script, sections))
    play(game, "gm remove bob", "ann go", "gm wait 5")
    assert [game.value(each) for each in ("has(ann, warm)", "ann.mix", "ann.pal", "ann.pals")] == [
        True,
        (1, "x"),
        None,
        ("cal",),
    ]


def test_a_formula_that_fails_for_someone_at_the_start_gets_a_warning(tmp_path):
    (found,) = mistakes(tmp_path, "stats: {spare: number or none, power: {formula: self.spare + 1}}")
    assert (found.severity, found.message.partition(":")[0]) == ("warning", "`power` cannot be worked out for `ann`")


@pytest.mark.parametrize(
    ("favour", "error"),
    [("bob:9", "Al's favour must be at most 5, not 9."), ("bob:3,cal:-9", "Al's favour must be at least -5, not -9.")],
)
def test_a_new_character_whose_map_is_out_of_bounds_is_told_the_number(tmp_path, favour, error):
    game = sandbox(tmp_path, "stats: {favour: {type: map of character to number, min: -5, max: 5}}")
    assert game.play(f"gm make character Al favour={favour}").error == error


def test_fiat_changes_a_list_that_may_be_none(tmp_path):
    sections = """
        stats:
          pals: list of character or none
          chums: {type: list of character or none, formula: self.pals}
        """
    game = sandbox(tmp_path, sections)
    assert "is worked out from other stats" in game.play("gm take ann chums bob").error
    play(game, "gm give ann pals bob")
    assert game.value("ann.chums") == ("bob",)
