import json

import pytest

from rulewright.checking.checker import check
from rulewright.diagnostics import PackError
from rulewright.packs.merging import engine_sections
from rulewright.packs.setups import load_rules
from support import start, write


def pack(id, version="1.0.0", requires=None, **sections):
    return json.dumps({"pack": {"id": id, "name": id, "version": version, "requires": requires or {}}, **sections})


def campaign(folder, packs, **sections):
    """`packs` are built-in ids and the texts of packs."""
    files = {f"{at}.yaml": text for at, text in enumerate(packs) if text.startswith("{")}
    listed = [*files, *(text for text in packs if not text.startswith("{"))]
    return write(folder, {"game.yaml": json.dumps({"campaign": {"packs": listed}, **sections}), **files})


def errors(path):
    with pytest.raises(PackError) as error:
        load_rules(path)
    return error.value.diagnostics


def plain(rules, section, id):
    return rules.entries(section)[id].node.plain()


@pytest.mark.parametrize(
    ("wanted", "fits"),
    [
        *(
            (each, True)
            for each in (">=1,<2", ">= 1.2, < 1.10", "1", "1.2", "1.2.3", "==1.2.3", "~=1.2", "*", "!=1.3", None)
        ),
        *((each, False) for each in (">=2", "<1.2", "1.20", "1.2.4", "2", ">1.2.3")),
    ],
)
def test_ranges(wanted, fits, tmp_path):
    found = check([campaign(tmp_path, [pack("base", "1.2.3"), pack("top", requires={"base": wanted})])])
    assert [each.code for each in found] == ["wrong-version"] * (not fits)


ENGINE = {
    "kinds": {},
    "stats": {"type": "number"},
    "result": {"type": "number"},
    "questions": {"type": "number"},
    "actions": {"effect": "stop"},
    "procedures": {"effect": "stop"},
    "records": {"fields": {"size": "number"}},
    "events": {},
    "conditions": {},
    "rules": {},
    "options": {"values": [1, 2]},
    "tactics": {},
    "shared": {"type": "number"},
    "tables": {"rows": ["Rain"]},
    "tags": {},
    "creation": {"effect": "stop"},
    "encounters": {"sides": {"left": ["ada"], "right": ["bo"]}},
}
SECTIONS = [
    (ruleset, section)
    for ruleset in ("energy", "unisystem")
    for section in [*load_rules(ruleset).entries("kinds"), *engine_sections() * (ruleset == "energy")]
]


@pytest.mark.parametrize(("ruleset", "section"), SECTIONS)
def test_every_kind_of_entry_can_be_copied_patched_and_removed(ruleset, section, tmp_path):
    if section in engine_sections():
        first = ENGINE[section]
    else:
        first = {"like": model} if (model := next(iter(load_rules(ruleset).entries(section)), None)) else {}
    entries = {"first": first | {"name": "First", "text": "Old."}, "spare": {"like": "first"}}
    entries = {f"{id}_one": entry | ({"like": "first_one"} if id == "spare" else {}) for id, entry in entries.items()}
    sections = {"characters": {"ada": {}, "bo": {}}}
    sections[section] = sections.get(section, {}) | entries
    base = pack("base", requires={ruleset: ">=1"}, **sections)
    changes = {"patch": {section: {"first_one": {"text": "New."}}}, "remove": {section: ["spare_one"]}}
    top = pack(
        "top", requires={"base": ">=1"}, **changes, **{section: {"copy_one": {"like": "first_one", "name": "Copy"}}}
    )
    rules = load_rules(campaign(tmp_path, [base, top]))
    patched, copy = plain(rules, section, "first_one"), plain(rules, section, "copy_one")
    assert (patched["name"], patched["text"]) == ("First", "New.")
    assert {**copy, "like": None, "template": None, "also_called": None} == {
        **patched,
        "name": "Copy",
        "like": None,
        "template": None,
        "also_called": None,
    }
    assert "spare_one" not in rules.entries(section)


GOODS = {
    "kinds": {"goods": {"fields": {"price": "number", "tags": "list of tag"}, "scripts": {"use": {}}}},
    "goods": {
        "rope": {"price": 2, "tags": ["long", "thin"], "params": {"feet": "number"}, "use": 'say("{feet} feet.")'}
    },
}
BASE = pack("base", **GOODS)


def patcher(id, changes, requires=("base",)):
    return pack(id, requires=dict.fromkeys(requires, ">=1"), patch={"goods": {"rope": changes}})


@pytest.mark.parametrize(
    ("patches", "key", "value"),
    [
        ([{"price": 3}], "price", 3),
        ([{"price": 3}, {"price": 3}], "price", 3),
        ([{"tags": ["short"]}], "tags", ["short"]),
        ([{"tags": {"add": ["wet", "long"], "remove": ["thin"]}}], "tags", ["long", "wet"]),
        ([{"tags": {"add": ["wet"]}}, {"tags": {"add": ["old"]}}], "tags", ["long", "thin", "wet", "old"]),
        ([{"tags": {"remove": ["thin"]}}, {"tags": {"remove": ["thin"]}}], "tags", ["long"]),
        ([{"tags": {"remove": [tag]}} for tag in ("thin", "long", "thin")], "tags", []),
        ([{"tags": {"add": ["wet"]}}, {"tags": ["short"]}], "tags", ["short", "wet"]),
        ([{"params": {"knots": "number"}}], "params", {"feet": "number", "knots": "number"}),
        ([{"params": {"feet": {"max": 50}}}], "params", {"feet": {"type": "number", "max": 50}}),
        ([{"use": {"after": "stop"}}, {"use": {"before": "reveal()"}}], "use", 'reveal()\nsay("{feet} feet.")\nstop'),
        ([{"tags": None}], "tags", None),
    ],
)
def test_what_unrelated_patches_come_to(patches, key, value, tmp_path):
    packs = [BASE, *(patcher(f"p{at}", each) for at, each in enumerate(patches))]
    assert plain(load_rules(campaign(tmp_path, packs)), "goods", "rope").get(key) == value


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"price": 3}, {"price": 4}),
        ({"tags": ["wet"]}, {"tags": ["dry", "new"]}),
        ({"tags": {"add": ["thin"]}}, {"tags": {"remove": ["thin"]}}),
        ({"params": {"feet": {"max": 9}}}, {"params": {"feet": {"max": 50}}}),
        ({"use": "stop"}, {"use": "reveal()"}),
    ],
)
def test_a_conflict_names_both_places_and_its_patch_settles_it(one, other, tmp_path):
    packs = [BASE, patcher("north", one), patcher("south", other)]
    [conflict] = errors(campaign(tmp_path, packs))
    assert conflict.code == "conflict"
    assert all(word in conflict.message for word in ("`north`", "1.yaml:1:", "`south`", "2.yaml:1:"))
    path = tmp_path / "game.yaml"
    path.write_text(f"campaign: {{packs: [0.yaml, 1.yaml, 2.yaml]}}\n{conflict.help.split('`')[1]}", encoding="utf-8")
    assert "rope" in load_rules(path).entries("goods")


def test_a_pack_wins_over_what_it_requires_and_a_campaign_over_all(tmp_path):
    packs = [BASE, patcher("zed", {"price": 3}), patcher("abe", {"price": 4}, requires=["zed"])]
    assert plain(load_rules(campaign(tmp_path, packs)), "goods", "rope")["price"] == 4
    house = campaign(tmp_path, packs, patch={"goods": {"rope": {"price": 5}}})
    assert plain(load_rules(house), "goods", "rope")["price"] == 5


def test_a_qualified_id_picks_one_of_two_packs_entries(tmp_path):
    packs = [
        BASE,
        *(pack(id, requires={"base": "1"}, goods={"lamp": {"price": n}}) for id, n in (("north", 1), ("south", 9))),
    ]
    [clash] = errors(campaign(tmp_path, packs))
    assert (clash.code, "remove: {goods: [south.lamp]}" in clash.help) == ("redefined", True)
    changes = {"remove": {"goods": ["north.lamp"]}, "patch": {"goods": {"south.lamp": {"name": "Lantern"}}}}
    rules = load_rules(campaign(tmp_path, packs, **changes, goods={"torch": {"like": "south.lamp"}}))
    assert plain(rules, "goods", "lamp") == {"price": 9, "name": "Lantern"}
    assert plain(rules, "goods", "torch")["price"] == 9


def test_a_qualified_id_must_name_the_right_pack(tmp_path):
    changes = {"patch": {"goods": {"north.rope": {"price": 1}}}, "goods": {"cord": {"like": "north.rope"}}}
    assert [each.code for each in errors(campaign(tmp_path, [BASE], **changes))] == ["unknown-entry"] * 2


def test_a_pack_that_removes_its_own_entry_is_told_to_delete_it(tmp_path):
    [found] = errors(campaign(tmp_path, [pack("mine", conditions={"wet": {}}, remove={"conditions": ["wet"]})]))
    assert ("`wet` is your own" in found.message, found.help) == (True, "delete the entry instead")


def test_an_entry_can_be_removed_and_written_anew(tmp_path):
    rules = load_rules(campaign(tmp_path, [BASE], remove={"goods": ["rope"]}, goods={"rope": {"price": 7}}))
    assert plain(rules, "goods", "rope") == {"price": 7}
    rules = load_rules(campaign(tmp_path, [BASE], remove={"goods": ["rope"]}, goods={"rope": {"like": "base.rope"}}))
    assert plain(rules, "goods", "rope")["price"] == 2


def test_a_patch_is_played(tmp_path):
    patch = {"actions": {"wait": {"effect": {"before": 'say("Yawn.")', "after": 'say("Done.")'}}}}
    said = [each.text for each in start(campaign(tmp_path, ["core"], patch=patch)).play("gm wait 2").messages]
    assert said == ["Yawn.", "2 minutes pass.", "Done."]
