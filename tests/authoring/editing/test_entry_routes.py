import re

import pytest
import yaml

from rulewright.diagnostics import Report
from rulewright.packs.discovery import search
from rulewright.packs.loader import Loader
from rulewright.scenarios.discovery import scenarios_in
from rulewright.scenarios.runner import play_scenario
from rulewright.web.studio.handler import handle
from rulewright.web.studio.project import Project

PACK = """\
pack:
  id: frost
  name: Frost
  version: 1.0.0
  requires:
    energy: ">=1,<2"

stats:
  chill: {default: 0}

spells:
  # The first spell.
  hail:
    name: Hail
    cost: 1  # cheap
    tags: [icy]
    text: A hail of ice, for {hail.cost}.
    params:
      target: character
    effect: |
      freeze(target)  # hail
      if icy in self.tags and ask(caster, again) then give(target, numb) end

  sleet:
    like: hail
    name: Sleet

procedures:
  freeze:
    given: {who: character}
    effect: |
      let hail = 1
      who.chill += hail + spells.hail.cost
      announce(frozen, who=who)

events:
  frozen: {fields: {who: character}, about: [who]}

questions:
  again: {default: false}

tags: [icy]

conditions:
  numb:
    modifiers: {chill: {add: 10}}
    when:
      frozen: say("hail")

actions:
  shiver:
    effect: require(actor.chill > 0, "{actor} is warm.")
"""
CAMPAIGN = """\
campaign:
  name: Winter
  packs: [.]

characters:
  ada: {class: wizard, spells: [Hail, "sleet"], chill: 0}
  troll: {npc: true, energy: 9}

encounters:
  duel: {sides: {party: [ada], foes: [troll]}}

scenarios:
  cold:
    steps:
      - {do: ada shiver, refused: Ada is warm}
      - do: ada cast hail troll ada.again=yes
        expect: ["has(troll, numb)", troll.chill == 12, hail in ada.spells]
      - do: gm set ada chill 3
      - do: gm add ada numb
      - {do: gm fight duel, expect: [ada.chill == 13]}
"""


class Studio:
    def __init__(self, path):
        self.project = Project(path)

    def ask(self, route, entry="pack", scope="", **values):
        section, _, id = entry.partition(".")
        selection = {"scope": scope, "section": section, "id": id}
        do = route if "." in route else f"entries.{route}"
        reply = handle(self.project, {"do": do, "selection": selection, "scope": scope, "section": section} | values)
        for name, text in reply.get("changes", {}).items():
            path = self.project.root / name
            assert reply["before"][name] == (path.read_text("utf-8") if path.exists() else None)
            path.unlink() if text is None else path.write_text(text, "utf-8")
        self.project = Project(self.project.path)
        return reply

    def text(self, name="pack.yaml"):
        return (self.project.root / name).read_text("utf-8")

    def entry(self, section, id, scope=""):
        return self.project.linked(scope).rules.entries(section)[id]

    def failures(self):
        loader = Loader()
        scenarios = list(scenarios_in(loader, search(loader, [self.project.path], True), Report()))
        assert scenarios
        return [outcome.message for outcome in map(play_scenario, scenarios) if not outcome.ok]


@pytest.fixture
def studio(tmp_path):
    (tmp_path / "pack.yaml").write_text(PACK, "utf-8")
    (tmp_path / "game.yaml").write_text(CAMPAIGN, "utf-8")
    return Studio(tmp_path)


def test_set_changes_one_value_while_another_file_is_not_yaml(studio):
    (studio.project.root / "broken.yaml").write_text("rules:\n  a: [", "utf-8")
    studio.ask("set", "spells.hail", field=["cost"], value=2)
    assert studio.text() == PACK.replace("cost: 1", "cost: 2")
    refusal = studio.ask("set", "rules.a", field=["name"], value="A")
    assert "`broken.yaml` has a mistake at line 2" in refusal["error"]


@pytest.mark.parametrize("values", [{"field": [], "value": 1}, {"field": [None], "value": 1}, {"field": ["cost"]}])
def test_set_needs_a_field_and_a_value(studio, values):
    assert "did not understand" in studio.ask("set", "spells.hail", **values)["error"]


def test_a_short_form_is_spelt_out_to_take_a_key(studio):
    studio.ask("set", "spells.hail", field=["params", "target", "prompt"], value="Who?")
    assert studio.entry("spells", "hail").setting("params") == {"target": {"type": "character", "prompt": "Who?"}}


def test_a_built_in_entry_gets_a_patch_which_goes_when_it_is_set_back(studio):
    field = ["params", "targets", "prompt"]
    prompt = studio.entry("spells", "fireball").setting("params")["targets"]["prompt"]
    studio.ask("set", "spells.fireball", field=field, value="Who?")
    patch = "\npatch:\n  spells:\n    fireball:\n      params:\n        targets:\n          prompt: Who?\n"
    assert studio.text() == PACK + patch
    studio.ask("set", "spells.fireball", field=field, value=prompt)
    assert studio.text() == PACK


@pytest.mark.parametrize("id", ["fireball", "sleet"])
def test_what_an_entry_inherits_can_be_added_to_and_removed(studio, id):
    tags = studio.entry("spells", id).setting("tags")
    studio.ask("set", f"spells.{id}", field=["tags", 1], value="loud")
    studio.ask("forms.set", f"spells.{id}", key="text")
    entry = studio.entry("spells", id)
    assert (entry.setting("tags"), entry.setting("text")) == ([*tags, "loud"], None)


def test_a_built_in_entry_is_removed_and_restored(studio):
    studio.ask("set", "spells.fireball", field=["cost"], value=1)
    studio.ask("delete", "spells.fireball")
    assert studio.text() == PACK + "\nremove:\n  spells: [fireball]\n"
    studio.ask("restore", "spells.fireball")
    assert studio.text() == PACK


def test_delete_cuts_an_entry_with_its_comments_and_tells_what_still_names_it(studio):
    uses = studio.ask("delete", "spells.hail")["uses"]
    assert "spells:\n  sleet:\n" in studio.text()
    lines = studio.text().split("\n")
    assert [lines[use["line"] - 1].strip() for use in uses if use["file"] == "pack.yaml"] == [
        "like: hail",
        "who.chill += hail + spells.hail.cost",
    ]
    assert [use["line"] for use in uses if use["file"] == "game.yaml"] == [6, 16, 17]


@pytest.mark.parametrize(
    ("section", "name", "id", "file"),
    [
        ("spells", "Éclair d'été", "eclair_dete", "pack.yaml"),
        ("spells", "Fireball", "fireball_2", "pack.yaml"),
        ("spells", "Troll", "troll_2", "pack.yaml"),
        ("spells", "End", "end_2", "pack.yaml"),
        ("spells", "7 Seals", "spell_7_seals", "pack.yaml"),
        ("tags", "Wet", "wet", "pack.yaml"),
        ("rules", "Cold", "cold", "rules.yaml"),
        ("aux", "Cold", "cold", "aux_2.yaml"),
    ],
)
def test_add_picks_an_id_and_a_file(studio, section, name, id, file):
    reply = studio.ask("forms.add", section, name=name)
    assert (reply["select"]["id"], list(reply["changes"])) == (id, [file])
    assert yaml.safe_load(studio.text(file))[section][id]["name"] == name


def test_adding_and_deleting_leaves_a_one_file_pack_as_it_was(tmp_path):
    (tmp_path / "frost.yaml").write_text(PACK, "utf-8")
    studio = Studio(tmp_path / "frost.yaml")
    for section in ("spells", "rules"):
        assert list(studio.ask("forms.add", section, name="Cold")["changes"]) == ["frost.yaml"]
        studio.ask("delete", f"{section}.cold")
        assert studio.text("frost.yaml") == PACK


def test_a_campaign_is_added_filled_and_deleted(studio):
    scope = studio.ask("forms.add", "campaign", name="Game")["select"]["scope"]
    studio.ask("forms.add", "characters", scope, name="Bo")
    studio.ask("set", "characters.bo", scope, field=["class"], value="wizard")
    studio.ask("set", "campaign", scope, field=["seed"], value=3)
    assert (scope, studio.project.linked(scope).rules.seed) == ("game_2.yaml", 3)
    assert studio.entry("characters", "bo", scope).name == "Bo"
    assert studio.ask("delete", "campaign", scope)["changes"] == {scope: None}


def test_a_copy_has_the_comments_of_an_own_entry_and_the_fields_of_a_built_in_one(studio):
    studio.ask("copy", "spells.hail", name="Snow")
    assert "  # The first spell.\n  snow:\n    name: Snow\n    cost: 1  # cheap\n" in studio.text()
    studio.ask("copy", "spells.fireball", name="Blaze")
    assert studio.entry("spells", "blaze").node.plain() == studio.entry("spells", "fireball").node.plain() | {
        "name": "Blaze"
    }


@pytest.mark.parametrize(
    "entry",
    [
        *("spells.hail", "stats.chill", "procedures.freeze", "events.frozen", "questions.again", "tags.icy"),
        *("conditions.numb", "actions.shiver", "characters.ada", "encounters.duel", "scenarios.cold"),
    ],
)
def test_a_rename_reaches_every_use(studio, entry):
    section, id = entry.split(".")
    scope = "game.yaml" if section in ("characters", "encounters", "scenarios") else ""
    assert studio.ask("rename", entry, scope, name="New Name")["select"]["id"] == "new_name"
    left = re.findall(rf"(?i)\b{id}\b", studio.text() + studio.text("game.yaml"))
    # One is under `renamed_from`. `hail` is also a local, and a word in a text, a comment and a message.
    assert len(left) == {"hail": 6, "cold": 0}.get(id, 1)
    assert studio.failures() == []


def test_a_rename_spares_locals_and_prose_and_records_the_old_id(studio):
    studio.ask("rename", "spells.hail", name="Ice")
    expected = PACK.replace("  hail:\n    name: Hail", "  ice:\n    name: Ice").replace("hail.cost", "ice.cost")
    expected = expected.replace("like: hail", "like: ice").replace("numb) end\n", "numb) end\n    renamed_from: hail\n")
    assert studio.text() == expected
    studio.ask("rename", "spells.ice", name="Hail")
    assert studio.entry("spells", "hail").setting("renamed_from") == "ice"


def test_a_built_in_entry_keeps_its_id(studio):
    assert studio.ask("rename", "spells.fireball", name="Boom")["select"]["id"] == "fireball"
    assert studio.entry("spells", "fireball").name == "Boom"


def test_a_rename_waits_for_a_script_that_cannot_be_read(studio):
    studio.ask("set", "actions.shiver", field=["effect"], value="if freeze(")
    assert "has a mistake at line 52" in studio.ask("rename", "procedures.freeze", name="Ice")["error"]


def test_a_campaign_is_copied_with_its_text_and_the_header_is_neither_copied_nor_deleted(studio):
    scope = studio.ask("copy", "campaign", "game.yaml", name="Spring")["select"]["scope"]
    assert studio.text(scope) == CAMPAIGN.replace("Winter", "Spring")
    assert "download it" in studio.ask("copy", name="Twin")["error"]
    assert "cannot do without" in studio.ask("delete")["error"]


@pytest.mark.parametrize("entry", ["stats.luck", "tags.icy", "rules.base", "rules.flow", "spells.magic_missile"])
def test_a_copy_of_a_short_form_an_anchor_or_a_patched_entry_loads(studio, entry):
    more = """\
stats: {luck: number}
rules:
  base: &base
    text: &words Cold.
  flow: *base
patch: {spells: {magic_missile: {backfire: {after: stop}}}}
"""
    (studio.project.root / "more.yaml").write_text(more, "utf-8")
    section = entry.partition(".")[0]
    assert studio.ask("copy", entry, name="Twin")["select"]["id"] == "twin"
    assert studio.entry(section, "twin").name == "Twin"


def test_deleting_an_own_entry_drops_its_patch_too(studio):
    (studio.project.root / "more.yaml").write_text("patch: {spells: {sleet: {cost: 2}}}\n", "utf-8")
    assert studio.ask("delete", "spells.sleet")["changes"]["more.yaml"] is None


def test_an_entry_is_not_restored_over_an_own_one(studio):
    more = "remove: {spells: [knock]}\nspells: {knock: {like: hail, name: Knock}}\n"
    (studio.project.root / "more.yaml").write_text(more, "utf-8")
    assert "of your own in its place" in studio.ask("restore", "spells.knock")["error"]
    renamed = studio.ask("rename", "spells.knock", name="Rap")
    assert renamed["note"] == "Its id is still `knock`, since the game looks for it under that id."


@pytest.mark.parametrize("entry", ["characters.troll", "conditions.numb", "stats.chill"])
def test_a_rename_reaches_a_written_position_and_what_a_line_makes(studio, entry):
    scenario = """\
  later:
    position:
      in_play:
        characters: {troll: {chill: 2}}
      conditions:
        numb#1@troll: {condition: numb, bearer: troll}
    steps:
      - expect: [troll.chill == 12]
      - do: gm make character Ogre chill=1
        expect: [ogre.chill == 1]
"""
    (studio.project.root / "game.yaml").write_text(CAMPAIGN + scenario, "utf-8")
    assert studio.failures() == []
    section, id = entry.split(".")
    studio.ask("rename", entry, "game.yaml" if section == "characters" else "", name="Other")
    # The old id would still be understood, and hide a use that was missed.
    for path in studio.project.root.iterdir():
        path.write_text(path.read_text("utf-8").replace(f"renamed_from: {id}", "also_called: []"), "utf-8")
    assert studio.failures() == []
