"""Trying an entry, keeping the trial as a test, and running the tests, through the studio's handler."""

import pytest

from rulewright.checking.checker import check
from rulewright.scenarios.suite import run_all
from rulewright.web.studio.project import Project
from support import write
from support.studio import ask

PACK = """\
pack: {id: frost, name: Frost, version: 1.0.0, license: MIT, requires: {energy: ">=1"}}

spells:
  hail:
    name: Hail
    cost: 4
    params: {target: character}
    effect: damage(target, 3)
"""
CAMPAIGN = """\
campaign: {name: Winter, packs: [.], mode: cards, seed: 5}
characters:
  mira: {class: wizard, spells: [hail, magic_missile, charm]}
  troll: {npc: true, energy: 9}
"""


class Trying:
    """Keeps a trial's state between requests, as the page does."""

    def __init__(self, folder, section="spells", id="hail", scope="", files=None, **state):
        self.folder = write(folder, files or {"pack.yaml": PACK}).parent
        self.project, self.state = Project(self.folder), {"selection": {"scope": scope, "section": section, "id": id}}
        self.open(**state)

    def ask(self, do, **values):
        reply = ask(self.project, {"do": f"trials.{do}", "trial": self.state, **values})
        if "trial" in reply:
            self.state, self.shown = reply["trial"], reply
        return reply

    def open(self, **changes):
        self.state |= changes
        return self.ask("open")

    def table(self, do, **values):
        return self.ask("table", request={"id": 1, "do": do, **values})["reply"]

    def play(self, line=None):
        """Plays a line, and gives each question its default or its last choice."""
        reply = self.table("play", line=line or self.shown["suggestion"]["line"])
        while self.shown["asking"]:
            question = self.shown["sections"]["under_way"]["question"]
            text = "" if question["default"] else question["choices"][-1][0] if question["choices"] else "2"
            reply = self.table("answer", text=text)
        return reply

    def change(self, old, new):
        path = self.folder / "pack.yaml"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def keep(self, name="Hail hurts", **values):
        reply = self.ask("keep", name=name, **values)
        write(self.folder, reply["changes"])
        return reply

    def energy(self, who):
        return self.shown["sections"][f"sheet {who}"]["meters"][0]["value"]

    def tests(self):
        return ask(self.project, {"do": "trials.run_tests"})


@pytest.fixture(scope="module")
def position(tmp_path_factory):
    """The search for a position is the slow part of a first trial, so the tests share one."""
    return Trying(tmp_path_factory.mktemp("hail")).state["setup"]


@pytest.fixture
def hail(tmp_path, position):
    return Trying(tmp_path, setup=position)


def test_the_suggested_move_is_played_again_under_changed_rules(hail):
    assert hail.shown["suggestion"]["label"] == "Tester: Cast · Hail · Stranger"
    hail.play()
    assert (hail.energy("tester"), hail.energy("stranger")) == (6, 7)
    hail.change("target, 3", "target, 2 + 3")
    hail.open()
    assert hail.energy("stranger") == 5


def test_a_restarted_engine_goes_on_from_an_open_question(hail):
    hail.table("act", who="tester", action="attack", answers={"target": "stranger"})
    question = hail.shown["sections"]["under_way"]["question"]
    assert question["for"] == "Tester"
    hail.project = Project(hail.folder)
    assert "error" not in hail.table("answer", text="3")
    assert hail.state["moves"][0][1][0][:3] == ["tester", question["key"], "3"]


def test_undo_stops_at_the_set_up(tmp_path):
    hail = Trying(tmp_path, files={"pack.yaml": PACK.replace("effect: damage(target, 3)", "heals: 2")})
    hail.play()
    assert hail.energy("stranger") == 6
    for _ in range(2):
        hail.table("undo")
        assert (hail.energy("stranger"), hail.state["moves"]) == (4, [])


def test_another_seed_rolls_again_and_another_mode_keeps_the_moves(hail):
    hail.change("target, 3", "target, 1d8")
    hail.open()
    hail.play()
    assert len({hail.open(seed=seed) and hail.energy("stranger") for seed in range(4)}) > 1
    assert hail.open(mode="cards")["mode"] == "cards"
    assert hail.energy("tester") == 6


def test_a_pack_with_mistakes_plays_its_last_good_version_and_keeps_no_test(hail):
    hail.change("damage(target", "damage(targt")
    assert hail.open()["stale"]
    hail.play()
    assert hail.energy("stranger") == 7
    assert "Mend them first" in hail.ask("propose")["error"]
    assert ask(hail.folder, {"do": "trials.open", "trial": hail.state})["problems"][0]["line"] == 8


@pytest.mark.parametrize(
    ("script", "why"),
    [("damage(target, round_down(6 / extra))", "divides by 0"), ("while true do say('x') end", "loop")],
)
def test_a_fault_has_its_place_and_the_move_plays_once_it_is_mended(hail, script, why):
    hail.change("damage(target, 3)", script)
    hail.open()
    error = hail.play()["error"]
    assert error.startswith("The script of Hail was stopped")
    assert why in error
    assert hail.shown["failure"]["place"].items() >= {"file": "pack.yaml", "line": 8, "own": True}.items()
    hail.change(script, "damage(target, 1)")
    assert hail.open()["failure"] is None
    assert hail.energy("stranger") == 9


@pytest.mark.parametrize(("scope", "target"), [("", "stranger"), ("winter.yaml", "troll")])
def test_a_kept_test_passes_until_the_effect_changes(tmp_path, scope, target):
    pack = PACK.replace("target, 3", "target, 1d4")
    hail = Trying(tmp_path, scope=scope, files={"pack.yaml": pack} | ({scope: CAMPAIGN} if scope else {}))
    hail.play()
    hail.play(f"{hail.state['setup']['line'].split()[0]} attack {target}")
    assert "rolls=" in "".join(hail.keep()["changes"].values())
    assert [each.ok for each in run_all([tmp_path / scope]).verdicts] == [True]
    assert list(check([tmp_path / scope])) == []
    hail.change("1d4", "1d4 + 1")
    (test,) = hail.tests()["tests"]
    assert test["why"].startswith(f"expected `{target}.energy == ")
    assert (test["ok"], test["selection"]) == (False, {"scope": scope, "section": "scenarios", "id": "hail_hurts"})


def test_a_kept_test_of_a_modifier_fails_when_that_changes(tmp_path):
    pack = PACK + "conditions:\n  frail: {modifiers: {max_energy: {add: -2}}}\n"
    frail = Trying(tmp_path, "conditions", "frail", files={"pack.yaml": pack})
    frail.play()
    frail.keep()
    assert frail.tests()["tests"][0]["ok"]
    frail.change("add: -2", "add: -1")
    assert not frail.tests()["tests"][0]["ok"]


def test_a_refusal_is_kept(hail):
    hail.play()
    hail.play()
    assert "costs 4" in hail.play()["error"]
    assert hail.ask("propose")["name"] == "Hail is refused"
    hail.keep()
    assert hail.tests()["tests"][0]["ok"]
    hail.change("cost: 4", "cost: 3 ")
    assert not hail.tests()["tests"][0]["ok"]


def test_what_is_unticked_is_not_expected(hail):
    assert "Make a move first" in hail.ask("propose")["error"]
    hail.play()
    expected = hail.ask("propose")["steps"][0]["expect"]
    assert ["stranger.energy == 7", "Stranger's Energy is 7"] in expected
    assert "could never fail" in hail.ask("keep", name="A", unticked=[[0, claim] for claim, _ in expected])["error"]
    hail.keep(unticked=[[0, "stranger.energy == 7"]])
    hail.change("target, 3", "target, 1 + 1")
    assert hail.tests()["tests"][0]["ok"]


def test_an_option_that_was_picked_is_kept(hail):
    option = next(each for each in hail.shown["sections"]["gm"]["options"] if each["id"] == "flee_failure")
    other = next(text for text in option["values"] if text != option["value"])
    hail.table("rules", mode="d10", answers={"flee_failure": other})
    hail.play()
    text = "".join(hail.keep()["changes"].values())
    assert "mode: d10" in text
    assert f"flee_failure: {other}" in text
    assert hail.tests()["tests"][0]["ok"]


def test_with_no_tests_it_says_how_to_make_one(hail):
    assert "Keep as a test" in hail.tests()["empty"]


def test_a_damaged_state_is_refused(hail):
    for damage in ({"moves": [1]}, {"moves": [["x", [[]]]]}, {"seed": "x"}, {"setup": {"lines": 3}}):
        assert "did not understand" in hail.ask("open", trial=hail.state | damage)["error"], damage


def test_the_log_labels_the_set_up_and_tells_of_a_condition(tmp_path):
    effect = "effect: heal(target, 2) give(target, chilled)\nconditions: {chilled: {}}"
    hail = Trying(tmp_path, files={"pack.yaml": PACK.replace("effect: damage(target, 3)", effect)})
    hail.play()
    first, *later = (line["text"] for _, lines in hail.shown["log"] for line in lines)
    assert first == "To set up the trial: The GM sets Stranger's Energy to 4."
    assert later[-1] == "Stranger now has the condition Chilled."
    assert not any("set up" in text for text in later)


@pytest.mark.parametrize("scope", ["", "winter.yaml"])
def test_an_entry_that_was_never_tried_plays_the_version_that_was_last_checked(tmp_path, scope):
    project = Project(write(tmp_path, {"pack.yaml": PACK, "winter.yaml": CAMPAIGN}).parent)
    ask(project, {"do": "editor.remember", "checked": ask(project, {"do": "editor.check"})["checked"]})
    write(tmp_path, {"pack.yaml": PACK.replace("damage(target", "damage(targt")})
    selection = {"scope": scope, "section": "spells", "id": "hail"}
    reply = ask(project, {"do": "trials.open", "trial": {"selection": selection}})
    assert (reply["stale"], "Cast · Hail" in reply["suggestion"]["label"]) == (True, True)
