"""Edits the examples, which are laid out as authors write."""

import random
import re
from pathlib import Path

import pytest

from rulewright.authoring.editing import ABSENT, rename_entry, set_field
from rulewright.authoring.editing.own_files import OwnFiles
from rulewright.authoring.editing.uses import linked_scopes
from rulewright.authoring.editing.values import with_value
from rulewright.packs.loader import Loader
from rulewright.packs.merging import NOT_ENTRIES
from rulewright.scenarios.discovery import Scenario
from rulewright.scenarios.runner import play_scenario

EXAMPLES = sorted(path.parent for path in (Path(__file__).resolve().parents[3] / "examples").glob("*/pack.yaml"))


def entries_in(folder):
    for target in (folder, folder / "campaign.yaml"):
        for file in OwnFiles(Loader(), target).files:
            for section, entries in file.root.mapping.items():
                if section not in NOT_ENTRIES:
                    yield from ((target, file, section, id) for id in entries.mapping)


def one_entry_of_each_kind():
    found = {}
    for folder in EXAMPLES:
        for target, _, section, id in entries_in(folder):
            if (section, id) != ("tactics", "default"):
                found.setdefault(section, pytest.param(folder, target, section, id, id=f"{folder.name}-{section}-{id}"))
    return list(found.values())


@pytest.mark.parametrize(("folder", "target", "section", "id"), one_entry_of_each_kind())
def test_a_renamed_example_checks_and_its_scenarios_pass(folder, target, section, id):
    edit = rename_entry(Loader(), target, section, id, "Quite New")
    assert edit.id == "quite_new"
    # The old id would still be understood, and hide a use that was missed.
    texts = {path: re.sub(rf"renamed_from: {id}\b", "also_called: []", text) for path, text in edit.changes.items()}
    own = OwnFiles(Loader(texts), folder)
    assert [error.message for _, _, errors in linked_scopes(own) for error in errors] == []
    for file in own.files:
        for name, node in file.root.under("scenarios").items():
            if re.search(f"{id}|quite_new", str(node.plain()).lower()):
                assert play_scenario(Scenario(name, node, file, own.loader, own.pack), count_odds=False).message == ""


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_setting_a_field_changes_nothing_else_in_the_file(folder):
    chance, loader = random.Random(folder.name), Loader()
    for target, file, section, id in entries_in(folder):
        entry = file.root.under(section)[id]
        if entry.mapping and not entry.get("like"):
            key = chance.choice([*entry.mapping, "text"])
            value = chance.choice(["a: b ", "one\ntwo\n", ["x", {"y": "a\nb"}], ABSENT])
            text = set_field(loader, target, section, id, [key], value).changes.get(file.path, file.source.text)
            expected = with_value(file.root.plain(), (section, id, key), value)
            assert Loader({file.path: text}).file(file.path).root.plain() == expected
