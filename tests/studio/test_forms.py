"""The outline and the forms, as the handler gives them."""

import pytest

from rulewright.checking.checker import check
from rulewright.packs.bundled import data_folder
from rulewright.web.studio.project import Project
from support import write
from support.studio import ask

CONTENT = data_folder("content")
PACKS = sorted(path.parent for top in (CONTENT, CONTENT.parent / "examples") for path in top.glob("*/pack.yaml"))
HEADER = 'pack: {id: frost, name: Frost, version: 1.10, requires: {energy: ">=1"}}\n'
SPELLS = """\
spells:
  hail:
    name: Hail
    cost: 2  # cheap
    deals: 1d4
    tags:
      - cold  # of course
      - sky
    params:
      target: character  # just one
  sleet: {like: hail, name: Sleet}
"""
CAMPAIGN = "campaign: {name: Winter, packs: [.]}\ncharacters:\n  ann: {class: fighter}\n  ogre: {npc: true}\n"


@pytest.fixture
def frost(tmp_path):
    write(tmp_path, {"pack.yaml": HEADER, "spells.yaml": SPELLS, "winter.yaml": CAMPAIGN})
    return Project(tmp_path)


def selection(section, id="", scope=""):
    return {"scope": scope, "section": section, "id": id}


def form(project, *where):
    return ask(project, {"do": "forms.entry", "selection": selection(*where)})


def edit(project, request):
    reply = ask(project, request)
    assert "error" not in reply, reply
    for name, text in reply["changes"].items():
        (project.root / name).write_text(text, encoding="utf-8")
    return reply


def set_key(project, where, key, value):
    return edit(project, {"do": "forms.set", "selection": selection(*where), "key": key, "value": value})


def fields_of(reply):
    return {field["key"]: field for field in reply["fields"]}


def ids_in(groups):
    return {group["section"]: [entry["id"] for entry in group["entries"]] for group in groups}


def without_a_control(control, value, path):
    """Lists the parts of a value that the page could show only as YAML."""
    type = control["type"]
    if type == "either":
        return min((without_a_control(each["control"], value, path) for each in control["options"]), key=len)
    if type == "record" and isinstance(value, dict):
        known = {field["key"]: field["control"] for field in control["fields"]}
        parts = [(known.get(key, {"type": "text"}), each, key) for key, each in value.items()]
    elif type == "map" and isinstance(value, dict):
        parts = [(control["item"], each, key) for key, each in value.items()]
    elif type == "list" and (isinstance(value, list) or control.get("lone")):
        parts = [(control["item"], each, "item") for each in (value if isinstance(value, list) else [value])]
    elif type == "record":
        return [] if ("list" if isinstance(value, list) else "text") in control.get("short", ()) else [path]
    else:
        return [path] if type in ("map", "list", "yaml") or isinstance(value, dict | list) else []
    return [found for inner, each, key in parts for found in without_a_control(inner, each, (*path, key))]


@pytest.mark.parametrize("folder", PACKS, ids=lambda folder: folder.name)
def test_every_entry_has_a_form_with_a_control_for_each_value(folder):
    project = Project(folder)
    outline = ask(project, {"do": "forms.outline"})
    wanted = []
    for owner in (outline["pack"], *outline["campaigns"]):
        wanted.append(("campaign" if owner["scope"] else "pack", "", owner["scope"]))
        for group in (*owner["own"], *owner["changed"]):
            # A pack's tests are many, and all have the same form.
            entries = group["entries"][: 2 if group["section"] == "scenarios" else None]
            wanted += [(group["section"], entry["id"], owner["scope"]) for entry in entries]
    assert len(wanted) > 1
    for where in wanted:
        reply = form(project, *where)
        assert "error" not in reply, where
        assert not reply["stale"]
        if where[0] != "scenarios":  # A test may hold any section of a pack, which is left to a YAML box.
            assert reply["values"].keys() <= fields_of(reply).keys(), where
            found = without_a_control({"type": "record", "fields": reply["fields"]}, reply["values"], where)
            assert [path for path in found if path[-1] != "default"] == []


def test_the_outline_sorts_entries_by_where_they_come_from(frost):
    write(frost.root, {"house.yaml": "patch: {spells: {fireball: {cost: 5}}}\nremove: {spells: [knock]}\n"})
    outline = ask(frost, {"do": "forms.outline"})
    assert ids_in(outline["pack"]["own"]) == {"spells": ["hail", "sleet"]}
    assert ids_in(outline["pack"]["changed"]) == {"spells": ["fireball", "knock"]}
    assert [ids_in(each["own"]) for each in outline["campaigns"]] == [{"characters": ["ann", "ogre"]}]
    built_in = ids_in(outline["built_in"])
    assert (next(iter(built_in)), list(built_in)[-1]) == ("spells", "procedures")
    assert "shield" in built_in["spells"]
    assert not {"hail", "knock"} & {*built_in["spells"]}
    assert form(frost, "spells", "knock")["removed"]


def test_controls_follow_the_declared_fields(frost):
    fields = fields_of(form(frost, "spells", "hail"))
    assert list(fields)[:3] == ["name", "text", "cost"]
    types = {key: fields[key]["control"]["type"] for key in ("cost", "deals", "grants", "quick", "effect", "params")}
    assert list(types.values()) == ["number", "dice", "choice", "flag", "script", "map"]
    assert (fields["cost"]["control"]["min"], fields["cost"]["needed"]) == (0, True)
    assert (fields["deals"]["more"], fields["backfire"]["more"]) == (False, True)
    assert "cold" in [each["value"] for each in fields["tags"]["control"]["item"]["choices"]]


def test_a_campaign_offers_its_packs_modes_and_options(frost):
    fields = fields_of(form(frost, "campaign", "", "winter.yaml"))
    assert fields["packs"]["control"]["item"]["choices"][0]["value"] == "."
    modes = {each["value"]: each["text"] for each in fields["mode"]["control"]["choices"]}
    assert fields["mode"]["default"] == "fingers"
    assert "fingers" in modes["fingers"]
    option = fields_of(fields["options"]["control"])["new_spell_ends_old"]
    assert [each["value"] for each in option["control"]["choices"]] == ["always", "if_lasting"]


def test_a_version_is_shown_as_it_was_typed(frost):
    assert form(frost, "pack")["values"]["version"] == "1.10"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("cost", 3),
        ("tags", ["cold"]),
        ("tags", ["cold", "sky", "ice"]),
        ("tags", ["cold", "wind"]),
        ("params", {"target": "character", "other": {"type": "thing", "prompt": "Which?"}}),
        ("text", "yes: no\n# not a comment\n"),
        ("deals", None),
    ],
)
def test_a_change_reads_back_and_keeps_the_comments(frost, key, value):
    set_key(frost, ("spells", "hail"), key, value)
    assert form(frost, "spells", "hail")["values"].get(key) == value
    text = (frost.root / "spells.yaml").read_text()
    assert all(comment in text for comment in ("# cheap", "# of course", "# just one"))


def test_a_built_in_entry_gets_a_patch_that_goes_when_the_value_is_put_back(frost):
    before = form(frost, "spells", "fireball")
    assert (before["pack"], before["places"]) == ("Energy", [])
    set_key(frost, ("spells", "fireball"), "cost", 9)
    after = form(frost, "spells", "fireball")
    assert (after["values"]["cost"], after["inherited"]) == (9, before["values"])
    set_key(frost, ("spells", "fireball"), "cost", before["values"]["cost"])
    assert form(frost, "spells", "fireball")["places"] == []


def test_an_entry_shows_what_it_takes_from_another(frost):
    sleet = form(frost, "spells", "sleet")
    assert (sleet["values"]["name"], sleet["values"]["cost"], sleet["inherited"]["name"]) == ("Sleet", 2, "Hail")


def test_a_wrong_value_is_shown_as_written_with_its_place(frost):
    write(frost.root, {"spells.yaml": SPELLS.replace("cost: 2", "cost: lots")})
    reply = form(frost, "spells", "hail")
    assert (reply["values"]["cost"], reply["stale"]) == ("lots", False)
    assert {"path": ["cost"], "file": "spells.yaml", "start": [4, 5], "end": [4, 15]} in reply["places"]


def test_a_broken_file_keeps_its_entries_and_says_that_they_are_stale(frost):
    form(frost, "spells", "hail")
    write(frost.root, {"spells.yaml": SPELLS + "  oops: [\n"})
    reply = form(frost, "spells", "hail")
    assert (reply["values"]["cost"], reply["stale"]) == (2, True)
    assert ids_in(ask(frost, {"do": "forms.outline"})["pack"]["own"]) == {"spells": ["hail", "sleet"]}


def test_the_header_can_be_mended_when_nothing_links(frost):
    write(frost.root, {"pack.yaml": HEADER.replace("energy", "no_such_pack")})
    assert form(frost, "pack")["stale"]
    set_key(frost, ("pack",), "requires", {"energy": ">=1"})
    assert not form(frost, "pack")["stale"]


def test_a_yaml_box_is_read_or_refused_with_a_place(frost):
    set_key(frost, ("spells", "hail"), "tags", {"(yaml)": "- a\n- b"})
    assert form(frost, "spells", "hail")["values"]["tags"] == ["a", "b"]
    request = {"do": "forms.set", "selection": selection("spells", "hail"), "key": "tags"}
    assert "line 2, column 4" in ask(frost, request | {"value": {"(yaml)": "a: 1\nb: [x"}})["error"]


def test_a_new_entry_of_every_kind_is_valid_but_for_a_spell_that_does_nothing(frost):
    for kind in ask(frost, {"do": "forms.kinds"})["kinds"]:
        scope = "winter.yaml" if kind["of_a_campaign"] or kind["section"] == "modes" else ""
        reply = edit(
            frost, {"do": "forms.add", "scope": scope, "section": kind["section"], "name": f"My {kind['label']}"}
        )
        assert ask(frost, {"do": "forms.entry", "selection": reply["select"]})["title"] == f"My {kind['label']}"
    errors = [each.message for each in check([frost.root]) if each.severity == "error"]
    assert errors == ["the spell `my_spell` needs `effect`, `text`, `deals`, `heals` or `grants`"]


@pytest.mark.parametrize(
    ("keys", "warns"),
    [('text: " "', True), ('effect: "# to do"', True), ("deals: none", True), ('text: "", deals: 2', False)],
)
def test_a_spell_whose_keys_are_all_blank_is_warned_of(tmp_path, keys, warns):
    write(tmp_path, {"pack.yaml": f"{HEADER}spells:\n  dud: {{name: Dud, cost: 1, {keys}}}\n"})
    found = [(each.severity, each.code) for each in check([tmp_path]) if "`dud`" in each.message]
    assert found == [("warning", "missing-key")] * warns


def test_a_new_weapon_starts_as_most_weapons_are_and_defaults_are_in_words(tmp_path):
    project = Project(write(tmp_path, {"pack.yaml": HEADER.replace("energy", "unisystem")}).parent)
    edit(project, {"do": "forms.add", "section": "weapons", "name": "Pike"})
    assert form(project, "weapons", "pike")["values"] == {"name": "Pike", "skill": "guns", "die": 8}
    edit(project, {"do": "forms.add", "section": "characters", "name": "Ann"})
    fields = form(project, "characters", "ann")["fields"]
    worded = {each["default"]: each["default_in_words"] for each in fields if each.get("default_in_words")}
    assert worded["self.natural_life"].lower() == "this character's natural life"


def test_help_says_more_than_the_label_and_agrees_with_needed(frost):
    name = form(frost, "spells", "hail")["fields"][0]
    assert name["needed"] and "left out" not in name["help"]
    assert [each for each in ask(frost, {"do": "forms.kinds"})["kinds"] if len(each["text"].split()) < 3] == []


def test_a_renamed_key_keeps_its_comment(frost):
    where = selection("spells", "hail")
    edit(frost, {"do": "forms.set", "selection": where, "key": "params", "value": {"foe": "character"}})
    assert (frost.root / "spells.yaml").read_text() == SPELLS.replace("target:", "foe:")


def test_a_patched_script_is_shown_whole_and_stays_a_patch_when_another_part_changes(frost):
    patch = "patch:\n  spells:\n    knock:\n      backfire: {after: stop}\n"
    write(frost.root, {"house.yaml": patch})
    assert form(frost, "spells", "knock")["values"]["backfire"] == "damage(caster, shortfall)\nstop\n"
    set_key(frost, ("spells", "knock"), "cost", 9)
    assert (frost.root / "house.yaml").read_text() == patch + "      cost: 9\n"


def test_a_mapping_that_changes_in_several_places_is_patched_by_its_difference(frost):
    params = form(frost, "spells", "fireball")["values"]["params"]
    set_key(frost, ("spells", "fireball"), "params", params | {"one": "number", "two": "flag"})
    patch = "patch: {spells: {fireball: {params: {one: number, two: flag}}}}\n"
    assert (frost.root / "pack.yaml").read_text() == HEADER + patch
