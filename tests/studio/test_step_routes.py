"""The effect builder's routes: what is offered, and what an edit does to a script's text."""

import json

import pytest

from rulewright.packs.setups import load_rules
from rulewright.web.studio.handler import handle
from rulewright.web.studio.project import Project
from support import write

PACK = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  hail: {name: Hail, cost: 2, text: It hails.}
  jab:
    name: Jab
    cost: 1
    params: {foe: character}
    effect: damage(foe, 1)
conditions:
  chilled: {fields: {depth: number}}
stats:
  warmth: {default: 3}
tables:
  weather: {rows: [{text: Snow.}, Sleet.]}
procedures:
  chill_of: {reads: "the chill of {who}", given: {who: character}, returns: number, effect: return 1}
"""


class Builder:
    """Does what the page does, for one script."""

    def __init__(self, project, entry="spells.jab", field=("effect",), script=""):
        section, id = entry.split(".")
        self.project, self.script = project, script
        self.place = {"selection": {"scope": "", "section": section, "id": id}, "field": list(field)}

    def ask(self, route, **more):
        return handle(self.project, {"do": f"steps.{route}", "script": self.script, **self.place, **more})

    def edit(self, edit, **more):
        self.script = self.ask("edit", edit=edit, **more)["script"]
        return self.script

    def span(self, code):
        return {"start": self.script.rindex(code), "end": self.script.rindex(code) + len(code)}

    def labels(self, code):
        return [offer["label"] for offer in self.ask("values", **self.span(code))["offers"]]

    def pick(self, code, label):
        offer = next(each for each in self.ask("values", **self.span(code))["offers"] if each["label"] == label)
        return self.edit("replace", start=offer["start"], end=offer["end"], code=offer["code"])


def errors(steps):
    inner = [errors(clause["steps"] or []) for step in steps for clause in step["clauses"]]
    own = [each["message"] for step in steps for each in step["problems"] if each["severity"] == "error"]
    return own + [message for messages in inner for message in messages]


def spans(wording):
    inner = [span for part in wording["parts"] if isinstance(part, dict) for span in spans(part)]
    return [{"start": wording["start"], "end": wording["end"]}, *inner]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(write(tmp_path_factory.mktemp("frost"), {"pack.yaml": PACK}).parent)


def test_the_plainest_steps_of_the_game_come_first(project):
    labels = [offer["label"] for offer in Builder(project).ask("steps", at=0)["offers"]]
    assert {"deal 1 damage to foe", "heal foe by 1"} <= set(labels[:4])
    assert not any("keep the event" in label or "answer with" in label for label in labels)


@pytest.mark.parametrize(
    ("entry", "field", "given"),
    [
        ("spells.hail", ["effect"], "caster"),
        ("spells.jab", ["params", "foe", "check"], "answer"),
        ("spells.magic_missile", ["effect", "after"], "casting"),
        ("conditions.chilled", ["when", "turn_start"], "event.who"),
        ("conditions.chilled", ["on_end"], "self.depth"),
        ("stats.warmth", ["on_change"], "before"),
        ("tables.weather", ["rows", 0, "effect"], "row.text"),
        ("procedures.chill_of", ["effect"], "who"),
        ("kinds.spells", ["scripts", "backfire", "default"], "shortfall"),
    ],
)
def test_every_step_offered_for_an_absent_script_compiles(project, entry, field, given):
    builder = Builder(project, entry, field, f'say("{{{given}}}")\n')
    assert errors(builder.ask("read")["steps"]) == []
    offers = builder.ask("steps", at=len(builder.script))["offers"]
    assert len(offers) > 25
    for offer in offers:
        found = errors(builder.ask("edit", edit="insert", at=0, code=offer["code"])["steps"])
        assert found == [f"nothing here is called `{offer['new_param']}`"] * bool(offer["new_param"]), offer


def test_every_value_offered_compiles_when_the_pack_is_linked(project, tmp_path):
    scripts = [
        "damage(foe, (1 + 2) * 3, tags=[fire])",
        "give(foe, chilled, until=rounds(1))",
        "if foe.warmth > 1 and not has(foe, chilled) then foe.warmth -= 1 else stop end",
        "for x in opponents(caster) where it != foe do stop end",
        "foe.warmth += if extra > 1 then 1 elif extra > 0 then 2 else 3 end",
        "announce(new_scene)",
        "let amount = 2\nheal(foe, amount)",
        "give(foe, chilled, until=[new_day, casting])",
    ]
    made = set()
    for script in scripts:
        builder = Builder(project, script=script)
        for span in (span for clause in builder.ask("read")["steps"][0]["clauses"] for span in spans(clause["head"])):
            offers = builder.ask("values", **span)["offers"]
            made |= {script[: each["start"]] + each["code"] + script[each["end"] :] for each in offers}
    assert len(made) > 1000
    spells = "".join(f"  s{at}: {{like: jab, effect: {json.dumps(each)}}}\n" for at, each in enumerate(sorted(made)))
    rules = load_rules(write(tmp_path, {"pack.yaml": PACK.replace("spells:\n", f"spells:\n{spells}")}))
    assert len(rules.entries("spells")) > len(made)


def test_a_blank_offers_only_what_fits_and_is_in_scope(project):
    builder = Builder(project, script="if true then let inner = 1 end\nlet early = 2\ndamage(foe, 77)\nlet late = 3")
    numbers, people = set(builder.labels("77")), set(builder.labels("foe"))
    assert {"early", "extra", "1d6", "foe's warmth", "77 plus 1", "the chill of foe"} <= numbers
    assert not {"inner", "late", "caster", "yes", "foe's name"} & numbers
    assert {"caster", "the actor", "a random one of the opponents of foe"} <= people
    assert not {"early", "1d6", "someone chosen when it is used"} & people


def test_a_spell_with_no_target_can_gain_one(project):
    builder = Builder(project, "spells.hail", script="damage(caster, 1)")
    first = builder.ask("values", **builder.span("caster"))["offers"][0]
    assert (first["label"], first["new_param"]) == ("someone chosen when it is used", "target")
    step = builder.ask("steps", at=0)["offers"][0]
    assert (step["code"], step["new_param"]) == ("damage(target, 1)", "target")


@pytest.mark.parametrize(
    ("script", "code", "label", "after"),
    [
        ("heal(foe, 2 * 7)", "7", "7 plus 1", "heal(foe, 2 * (7 + 1))"),
        ("heal(foe, 2 * 7)", "2 * 7", "keep only 7", "heal(foe, 7)"),
        ("if extra > 1 then end", "extra > 1", "extra is at most 1", "if extra <= 1 then end"),
        ("if extra > 1 then end", "extra", "foe's name", 'if foe.name == "…" then end'),
        ("give(foe, chilled)", "give(foe, chilled)", "with depth …", "give(foe, chilled, depth=1)"),
        ("give(foe, chilled, until=casting)", "casting", "leave this out", "give(foe, chilled)"),
        ("damage(foe, 1, tags=[fire, mind])", "fire", "leave this out", "damage(foe, 1, tags=[mind])"),
        (
            "if true then\n  stop\nend",
            "if true then\n  stop\nend",
            'add "otherwise"',
            "if true then\n  stop\nelse\nend",
        ),
        ("if true then else stop end", "else stop end", "delete this branch and its steps", "if true then end"),
    ],
)
def test_picking_an_offer(project, script, code, label, after):
    assert Builder(project, script=script).pick(code, label) == after


def test_a_step_moves_through_blocks_with_its_comments(project):
    start = '# Why.\nsay("a\nb")  # Aside.\nif true then\n    heal(foe,  1)\nend\n'
    builder = Builder(project, script=start)
    assert builder.ask("read")["steps"][0]["comment"] == "Why. Aside."

    def move(way):
        return builder.edit(way, at=builder.script.index("say"))

    assert move("down") == 'if true then\n    # Why.\n    say("a\nb")  # Aside.\n    heal(foe,  1)\nend\n'
    move("down")
    assert move("down") == move("down") == 'if true then\n    heal(foe,  1)\nend\n# Why.\nsay("a\nb")  # Aside.\n'
    assert [move("up") for _ in range(4)][-1] == start
    assert builder.edit("delete", at=start.index("say")) == "if true then\n    heal(foe,  1)\nend\n"


def test_a_step_is_added_to_a_script_on_one_line(project):
    builder = Builder(project, script="if true then heal(foe, 1) end # Done.")
    builder.edit("insert", at=len(builder.script), code="stop")
    added = builder.edit("insert", at=builder.script.index("end"), code="if false then\nend")
    assert added == "if true then heal(foe, 1)\n  if false then\n  end\nend # Done.\nstop\n"


def test_a_name_is_renamed_with_its_uses(project):
    builder = Builder(project, script='let  v = 1\nv += 1\nsay("v is {v}")')
    assert "already" in builder.ask("edit", edit="type", entry="name", typed="foe", start=5, end=6)["error"]
    renamed = builder.edit("type", entry="name", typed="Cold snap", start=5, end=6)
    assert renamed == 'let  cold_snap = 1\ncold_snap += 1\nsay("v is {cold_snap}")'


def test_typed_words_are_quoted_and_checked(project):
    builder, words = Builder(project, script='say("x")'), 'A "cold" \\ wind\nhits {foe}.'
    assert "`fo`" in builder.ask("edit", edit="type", entry="text", typed="{fo}", **builder.span('"x"'))["error"]
    script = builder.edit("type", entry="text", typed=words, **builder.span('"x"'))
    assert builder.ask("values", start=4, end=len(script) - 1)["typed"] == words


@pytest.mark.parametrize("typed", ["", "lots", "1) stop heal(foe, 1", "1 # one", '"one"'])
def test_a_typed_value_that_does_not_fit_is_refused(project, typed):
    builder = Builder(project, script="heal(foe, 7)")
    assert builder.ask("edit", edit="type", entry="number", typed=typed, **builder.span("7"))["error"]


def test_a_mistake_is_shown_on_its_step_and_can_be_mended(project):
    builder = Builder(project, script="heal(fo, 1)")
    assert errors(builder.ask("read")["steps"]) == ["nothing here is called `fo`"]
    assert builder.pick("fo", "foe") == "heal(foe, 1)"
    assert "On line 2" in Builder(project, script="stop\nheal(foe,, 1)").ask("read")["error"]


def test_the_last_names_serve_while_the_file_cannot_be_read(tmp_path):
    builder = Builder(Project(write(tmp_path, {"pack.yaml": PACK}).parent), script="heal(foe, 1)")
    before = builder.ask("read", revision="1")
    write(tmp_path, {"pack.yaml": PACK.replace("foe", "enemy")})
    assert builder.ask("read", revision="1") == before
    assert errors(builder.ask("read", revision="2")["steps"])
    write(tmp_path, {"pack.yaml": PACK + "  : [oops"})
    assert builder.ask("read", revision="3")["steps"]


def test_a_spell_with_no_target_can_gain_several(project):
    builder = Builder(project, "spells.hail", script="for foe in opponents(caster) do end")
    first = builder.ask("values", **builder.span("opponents(caster)"))["offers"]
    assert [each["code"] for each in first if each["is_several"]] == ["targets"]
    step = next(each for each in builder.ask("steps", at=0)["offers"] if each["is_several"])
    assert (step["code"], step["new_param"]) == ("for target in targets do\n  damage(target, 1)\nend", "targets")


def test_a_loop_is_named_for_what_it_holds_and_its_steps_start_with_that(project):
    builder = Builder(project, script="let target = foe\n")
    codes = [each["code"] for each in builder.ask("steps", at=len(builder.script))["offers"]]
    builder.script += next(code for code in codes if code.startswith("for character in "))
    inside = [each["code"] for each in builder.ask("steps", at=builder.script.rindex("end"))["offers"]]
    assert {"damage(character, 1)", "give(character, chilled, until=rounds(2))"} <= set(inside)


def test_durations_come_first_for_how_long_a_condition_lasts(project):
    builder = Builder(project, script="give(foe, chilled, until=new_scene)")
    first = builder.ask("values", **builder.span("new_scene"))["offers"][0]
    assert (first["group"], first["code"]) == ("How long", "rounds(2)")
