"""The warnings that look through all scripts. In each case, «…» marks the place of the one warning that it must get."""

import pytest
from click.testing import CliRunner

from rulewright.checking import impure_values
from rulewright.checking.checker import check
from rulewright.cli import group
from rulewright.lang import side_effects
from rulewright.lang.functions import FUNCTIONS
from rulewright.lsp.incremental_check import check_incrementally
from rulewright.lsp.workspace import Workspace

HEADER = "campaign: {name: Sample, packs: [core]}\n"
STATS = """
kinds:
  things: {live: true}
  skills: {stat: {default: 1}}
skills: {climb: {}, swim: {}}
stats: {might: {default: 10}, grit: {default: 3}, friend: character or none, debts: number for each text}
conditions:
  raging: {modifiers: {might: {add: 2}, climb: {add: 1}}}
characters: {ann: {}, orc: {npc: true}}
encounters: {raid: {sides: {heroes: [ann], raiders: [orc]}}}
procedures:
  better: {given: {who: character}, returns: number, effect: return who.might + 1}
  plus_one: {given: {n: number}, returns: number, effect: return n + 1}
  set_might: {given: {who: character, n: number}, effect: who.might = n}
  tire: {given: {who: character}, effect: who.grit -= 1}
  tire_any: {given: {who: character}, effect: if who != gm then who.grit -= 1 end}
  tire_actor: {effect: actor.grit -= 1}
  win: {given: {side: text}, effect: end_fight(side)}
  team: {given: {who: character}, returns: text or none, effect: return side_of(who)}
"""


def action(effect, more=""):
    return f"{STATS}actions:\n  act:\n    {more}\n    effect: |\n      {effect}\n"


def mixed(effect):
    return action(effect, "params: {target: character or thing}")


def skill(effect):
    return action(effect, "params: {skill: skill}")


ROLLER = "procedures: {luck: {returns: number, effect: return 1d6}}\n"
ASKER = "questions: {how_many: number}\n"
FEATS = """kinds: {{feats: {{scripts: {{{script}}}}}}}
feats: {{dodge: {{}}, leap: {{allowed: return true}}}}
actions: {{learn: {{effect: 'if {test} then say("Yes.") end'}}}}
"""

WRONG = {
    "circular-stats": [
        "stats: {a: {formula: «self.b» + 1}, b: {formula: self.c}, c: {formula: self.a}}",
        "stats: {a: {formula: «self.a»}}",
        "stats: {a: {formula: «base(self.b)»}, b: {formula: self.a}}",
        "stats: {a: {formula: «base(stat=self.b)»}, b: {formula: self.a}}",
        "stats: {a: {formula: 'sum(characters, «it.a»)'}}",
        "stats: {a: {formula: «ann.a» + 1}}\ncharacters: {ann: {}}",
        "kinds: {skills: {stat: {default: 1}}}\nskills: {climb: {}}\nstats: {all: {formula: 'sum(skills, self[it])'}}\n"
        "conditions: {c: {modifiers: {climb: {add: «bearer.all»}}}}",
        "stats: {a: {formula: «f(self)»}}\n"
        "procedures: {f: {given: {x: character}, returns: number, effect: let y = x return y.a}}",
        "stats: {a: {formula: 1, max: «self.b»}, b: {formula: self.a}}",
        "stats: {a: {default: 1}}\nconditions: {c: {modifiers: {a: {add: «bearer.a»}}}}",
        "stats: {a: {default: 1}, b: {formula: self.a}}\n"
        "conditions: {c: {modifiers: {a: {add: 1, if: «bearer.b» > 1}}}}",
        "stats: {a: {type: number, default: «self.b»}, b: {type: number, default: self.a}}",
        "kinds: {gems: {fields: {a: {formula: «self.b»}, b: {formula: self.a}}}}\ngems: {ruby: {}}",
        "kinds: {skills: {stat: {default: 1}}}\nskills: {climb: {}}\n"
        "conditions: {c: {modifiers: {climb: {add: '«bearer[climb]»'}}}}",
    ],
    "side-effect": [
        "stats: {a: {formula: 1 + «1d6»}}",
        ROLLER + "stats: {a: {formula: «luck()»}}",
        "stats: {a: {default: 1, max: '«roll(2, 6)»'}}",
        "stats: {a: {formula: '«pick([1, 2])»'}}",
        "stats: {a: {formula: «draw(self.deck)»}, deck: pile of number}",
        ASKER + "stats: {a: {formula: '«ask(self, how_many)»'}}",
        "stats: {a: {default: 1}}\nconditions: {c: {modifiers: {a: {add: «1d4»}}}}",
        "stats: {a: {default: 1}}\nconditions: {c: {modifiers: {a: {add: 1, if: «1d2» == 1}}}}",
        "stats: {a: {formula: «f(self)»}, n: number}\n"
        "procedures: {f: {given: {x: character}, returns: number, effect: x.n += 1 return 1}}",
        "stats: {a: {formula: '«choose([1, 2], \"Which?\")»'}}",
        "stats: {a: {formula: «f()»}}\nprocedures: {f: {returns: number, effect: end_turn() return 1}}",
        "kinds: {gems: {scripts: {worth: {returns: number, default: return 1}}}}\n"
        "gems: {jet: {}, opal: {worth: return 1d6}}\nstats: {gem: gem or none, a: {formula: «self.gem.worth()»}}",
        "questions: {q: {type: number, prompt: 'Beat {«1d6»}?'}}",
        ROLLER + "rules: {r: {text: 'Deals {«luck()»}.'}}",
        ASKER + "rules: {r: {text: 'Deals {«ask(gm, how_many)»}.'}}",
        "rules: {r: {text: Falls., ruling: [Plain., 'It deals {«1d6»}.']}}",
        "rules: {r: {text: Falls., gm_notes: 'It deals {«1d6»}.'}}",
        "campaign: {name: Sample, packs: [core], text: 'There are {«1d6»} orcs.'}",
        "kinds: {gems: {fields: {lore: text}}}\ngems: {ruby: {lore: 'Worth {«2d6»}.'}}",
    ],
    "modifier-stored": [
        action("let a = actor.might let b = max(a, 3) «actor.might = b»"),
        action("let a = 0 a += actor.might «actor.might = a»"),
        action("let me = actor «me.might = actor.might + 1»"),
        action("«actor.might = better(actor)»"),
        action("let a = actor.might «actor.might = plus_one(a)»"),
        action("«actor.might = actor.twice»").replace("stats: {", "stats: {twice: {formula: self.might * 2}, "),
        action("«set_might(actor, actor.might + 1)»"),
        action("for who in characters do let a = who.might «who.might = a + 1» end"),
        skill("«actor[skill] = actor[skill] + 1»"),
        action("«actor.climb = actor[climb] + 1»"),
    ],
    "gm-has-no-stats": [
        action("«gm.grit -= 1»"),
        action('say("{«gm.grit»}")'),
        action("let boss = gm «boss.grit = 1»"),
        action("«tire(gm)»"),
        action("«give(gm, raging)»"),
        action("«gm[climb] = 2»"),
        action("«actor.grit += 1»", "by: gm"),
        action("«tire_actor()»", "by: gm"),
    ],
    "may-be-wrong-kind": [
        mixed("give(«target», raging)"),
        mixed("let who = target give(«who», raging)"),
        mixed("tire(«target»)"),
        mixed("require() tire(«target»)").replace("procedures:", "procedures:\n  require: {effect: stop}"),
        mixed("«target».grit += 1"),
        mixed("if target is thing then give(«target», raging) end"),
        mixed("if target != none then give(«target», raging) end"),
        mixed('if target is thing then say("Odd.") end give(«target», raging)'),
        action("for each in targets do give(«each», raging) end", "params: {targets: list of character or thing}"),
    ],
    "unknown-side": [
        action('end_fight(«"heros"»)'),
        action('let side = «"heros"» end_fight(side)'),
        action('win(«"heros"»)'),
        action('end_fight(if actor.npc then «"radiers"» else "heroes" end)'),
        action('if side_of(actor) == «"prty"» then stop end'),
        action('if «"Party"» != fight.winner then stop end'),
        action('if team(actor) in ["heroes", «"bandits"»] then stop end'),
        "rules: {r: {when: {fight_end: 'if event.winner == «\"prty\"» then stop end'}}}",
        "characters: {ann: {}, orc: {}}\n"
        "encounters: {raid: {sides: {a: [ann], b: [orc]}, victory: 'end_fight(«\"party\"»)'}}",
    ],
    "engine-contract": [
        "procedures: {«initiative»: {returns: number, effect: return 1d20}}",
        "procedures: {«initiative»: {given: {who: character}, returns: text, effect: return who.name}}",
        "procedures: {«initiative»: {given: {who: character}, effect: say(who.name)}}",
        "procedures: {«victory»: {returns: flag, effect: return fight.round > 3}}",
        "procedures: {«victory»: {given: {side: text}, effect: end_fight(side)}}",
        "patch: {events: {time_passed: {fields: {minutes: «character»}}}}",
        "patch: {events: {acted: {fields: {action: «number»}}}}",
        "patch: {stats: {npc: {type: «number»}}}",
        "patch: {stats: {npc: {default: null, «formula»: true}}}",
        "patch: {stats: {tactic: {type: «text»}}}",
    ],
    "missing-script": [FEATS.format(script="«allowed»: {returns: flag}", test="any(feats where it.allowed())")],
    "missing-braces": [
        "stats: {a: {type: text, default: «self.name»}}",
        'stats: {a: {type: text, formula: \'«if self.npc then "it" else "they" end»\'}}',
        "stats: {a: {type: text, default: «first(characters).name»}}",
        "stats: {a: text}\nconditions: {c: {modifiers: {a: {set: «bearer.name»}}}}",
        "questions: {q: {type: text, default: «who.name»}}",
    ],
    "similar-groups": [
        "stats: {a: number}\nconditions:\n  b: {modifiers: {a: {add: 1, group: item}}}\n"
        f"  c: {{modifiers: {{a: {{add: 1, group: item}}}}}}\n  d: {{modifiers: {{a: [{{add: 1, group: «{typo}»}}]}}}}"
        for typo in ("itm", "items", "itme", "iten")
    ],
}

RIGHT = [
    "stats: {a: {type: number, default: ann.a}}\ncharacters: {ann: {a: 1}}\n"
    "conditions: {c: {modifiers: {a: {set: ann.a}}}}",
    "kinds: {feats: {scripts: {allowed: {returns: flag}, use: {}}}}\n"
    "feats: {dodge: {}, leap: {allowed: return true, use: if self.allowed() then stop end}}",
    "stats: {a: {formula: if self == ann then 1 else ann.a + 1 end}}\ncharacters: {ann: {}}",
    "stats: {a: {formula: 'sum(characters where it.follows == self, it.a)'}}",
    "stats: {a: {default: 1}}\nconditions: {c: {modifiers: {a: {add: base(bearer.a)}}}}",
    "stats: {a: {default: 1}, b: {formula: base(self.a)}}\nconditions: {c: {modifiers: {a: {add: bearer.b}}}}",
    action("let a = base(actor.might) actor.might = a + 1"),
    skill("actor[skill] = base(actor[skill]) + 1"),
    "stats: {boss: character or none, rank: {formula: self.boss.rank + 1}}",
    "stats: {hp: {default: 5, max: self.most}, most: {formula: self.hp + 1}}",
    "stats: {hp: {type: number, default: self.most}, most: {default: 9}}\n"
    "conditions: {c: {modifiers: {most: {add: bearer.hp}}}}",
    "stats: {a: {type: number, default: 3d6}}",
    "stats: {n: number, a: {type: dice, default: d4}, b: {type: flag, formula: 'step(self.a, self.n) > 1d6'}}",
    "kinds: {gems: {scripts: {worth: {returns: number, default: return 1}}}}\n"
    "gems: {jet: {}, opal: {worth: return 1d6}}\nstats: {a: {formula: jet.worth()}}",
    "actions: {act: {params: {n: {type: number, default: 1d6}}, effect: 'say(\"{n} and {1d6}\")'}}",
    "rules: {r: {text: 'Deals 1d6, or {2 * 3}.', gm_notes: 'Braces {of no meaning}.'}}",
    action("actor.might = actor.might + 1"),
    action("actor.might = plus_one(actor.might)"),
    action("actor.might = actor.friend.might"),
    action("actor.might = better(ann)"),
    action("let a = actor.might actor.might += a actor.grit = a"),
    action("let a = actor.might actor.might = if a > 3 then 1 else 2 end"),
    action("let a = actor.grit actor.grit = a + 1"),
    action("set_might(ann, actor.might)"),
    skill("actor[skill] += 1"),
    action("let debts = actor.debts debts[actor.name] = 1 actor.debts = debts actor.might = debts[ann.name]"),
    action('tell(gm, "{gm.name} {actor.grit}") tire_any(gm)'),
    action('say("{actor.name}") tire(who)', "by: gm\n    params: {who: character}"),
    mixed("if target is character then give(target, raging) end"),
    mixed("if target is thing then vanish(target) else give(target, raging) end"),
    mixed("if target is thing then stop end give(target, raging)"),
    mixed('require(target is character, "No.") let who = target tire(who)'),
    mixed("if not target is thing and target.grit > 1 then tire(target) end"),
    mixed("if target == none then stop elif target is thing then stop end tire(target)"),
    mixed("if target is character then actor.grit = 1 else stop end tire(target)"),
    mixed("if target in characters then tire(target) end"),
    mixed('if has(target, raging) then say("{target.name}") end'),
    action("for x in all where it is character do tire(x) end", "params: {all: list of character or thing}"),
    action("tire(target)", "params: {target: {type: character or thing, one_of: characters}}"),
    action('if side_of(actor) == "foes" or fight.winner == "draw" then win("raiders") end'),
    action('if actor.name == "prty" then end_fight(side_of(actor)) end'),
    "procedures: {initiative: {given: {who: character}, returns: number, effect: return count(allies(who))}}",
    "procedures: {victory: {given: {side: text}, effect: end_fight(side)}}\n"
    "actions: {win: {effect: 'victory(\"party\")'}}",
    "patch: {events: {acted: {fields: {loud: flag}}}}",
    FEATS.format(script="allowed: {returns: flag, default: return false}", test="dodge.allowed()"),
    FEATS.format(script="allowed: {returns: flag}", test="leap.allowed()"),
    "stats: {a: {type: text, default: pick (rusty)}, b: {type: text, default: bald}, c: {type: text, default: 1d6}}",
    "stats: {a: {type: text, default: sword(s)}, b: {type: text, default: example.org}}",
    "stats: {a: number}\nconditions: {b: {modifiers: {a: [{add: 1, group: ring}, {add: 1, group: wing}]}},"
    " c: {modifiers: {a: [{add: 1, group: tier_1}, {add: 1, group: tier_2}]}}}",
]


def written(tmp_path, body):
    text = ("" if body.startswith("campaign:") else HEADER) + body + "\n"
    (path := tmp_path / "game.yaml").write_text(text.replace("«", "").replace("»", ""), encoding="utf-8")
    return path, text


@pytest.mark.parametrize(("code", "body"), [(code, body) for code, bodies in WRONG.items() for body in bodies])
def test_a_mistake_gets_one_warning_at_its_place(tmp_path, code, body):
    path, text = written(tmp_path, body)
    found = check([path])
    wanted = ("warning", code, text.index("«"), text.index("»") - 1)
    assert [(each.severity, each.code, each.span.start, each.span.end) for each in found] == [wanted], list(
        map(str, found)
    )


@pytest.mark.parametrize("body", RIGHT)
def test_a_correct_look_alike_gets_none(tmp_path, body):
    assert [str(each) for each in check([written(tmp_path, body)[0]])] == []


def test_every_built_in_function_is_known_to_have_an_effect_or_none():
    """If this fails, decide whether a formula that calls the new function should get the `side-effect` warning."""
    harmless = {*side_effects._HARMLESS_FUNCTIONS, *side_effects._DIVISIONS, "base", "was_given"}
    durations = {"minutes", "rounds", "turn_start", "turn_end"}
    unjudged = {"say", "tell", "warn", "reveal", "refuse", "require", "announce", "cancel", "play"}
    assert FUNCTIONS.keys() - harmless - durations - unjudged == impure_values._EFFECTS.keys()


def test_a_class_with_spells_needs_a_budget(tmp_path):
    body = "campaign: {name: Sample, packs: [energy]}\nclasses: {seer: {name: Seer, spell_list: [whisper]%s}}"
    [found] = check([written(tmp_path, body % "")[0]])
    assert (found.code, "no spell_budget" in found.message) == ("rules-advice", True)
    assert check([written(tmp_path, body % ", spell_budget: 0")[0]]) == []


def test_a_campaign_in_the_folder_of_a_pack_is_checked_unless_it_is_excluded(tmp_path):
    header = "pack: {id: mine, name: Mine, version: 1.0.0%s}\n"
    (tmp_path / "campaign.yaml").write_text("campaign: {name: Try, packs: [.]}\ncharacters: {ann: {hight: 3}}\n")
    (tmp_path / "pack.yaml").write_text(header % "")
    assert [(each.span.source.path.endswith("campaign.yaml"), each.line) for each in check([tmp_path])] == [(True, 2)]
    (tmp_path / "pack.yaml").write_text(header % ", exclude: [campaign.yaml]")
    assert check([tmp_path]) == []


def test_a_pack_may_name_a_side_that_a_campaign_is_to_bring(tmp_path):
    body = "pack: {id: mine, name: Mine, version: 1.0.0}\nactions: {win: {effect: 'end_fight(\"rebels\")'}}\n"
    (tmp_path / "pack.yaml").write_text(body)
    assert check([tmp_path]) == []


def test_reading_a_retyped_field_of_a_core_event_stops_with_the_cause(tmp_path):
    body = "patch: {events: {acted: {fields: {action: number}}}}\n"
    body += "rules: {r: {when: {acted: 'say(\"{event.action + 1}\")'}}}"
    played = CliRunner().invoke(
        group, ["play", str(written(tmp_path, body)[0]), "--format", "json"], input="gm wait 1\n"
    )
    assert "the engine puts an action in `action` of `acted`" in played.output


def test_long_chains_of_locals_and_procedures_are_survived(tmp_path):
    chain = " ".join(f"let t{n + 1} = t{n} and t{n}" for n in range(400))
    body = mixed(f"let t0 = target is character {chain} if t400 then tire(target) end actor.might = p0(actor)")
    calls = "".join(
        f"  p{n}: {{given: {{x: character}}, returns: number, effect: return p{n + 1}(x) + p{n + 1}(x)}}\n"
        for n in range(400)
    )
    last = "  p400: {given: {x: character}, returns: number, effect: return x.grit}\n"
    assert check([written(tmp_path, body.replace("procedures:\n", f"procedures:\n{calls}{last}"))[0]]) == []


def test_the_editor_shows_these_warnings_as_one_types(tmp_path):
    path, _ = written(tmp_path, "stats: {a: {formula: 3d6}}")
    assert [each.code for each in check_incrementally(Workspace(), path, {})] == ["side-effect"]
