"""Any order of packs, files and entries gives the same rules, or the same errors."""

import json
import tempfile
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.diagnostics import PackError
from support import start, write

GOODS = ["rope", "lamp"]
tags = st.lists(st.sampled_from(["wet", "old", "thin"]), min_size=1, max_size=2, unique=True)
says = st.sampled_from(['say("One.")', 'say("Two.")'])
changes = st.fixed_dictionaries(
    {},
    optional={
        "price": st.integers(1, 2),
        "tags": st.one_of(tags, st.fixed_dictionaries({"add": tags}), st.just({"remove": ["thin"]})),
        "use": st.dictionaries(st.sampled_from(["before", "after"]), says, min_size=1),
    },
)
BASE = {
    "kinds": {"goods": {"fields": {"price": "number", "tags": "list of tag"}, "scripts": {"use": {}}}},
    "goods": {id: {"price": 5, "tags": ["thin"], "use": f'say("{id}")'} for id in GOODS},
    "actions": {"shop": {"by": "gm", "effect": "for each in goods do each.use() end announce(new_day)"}},
}


@st.composite
def families(draw):
    """Packs by id, each with what it requires and its sections."""
    packs = {"base": ([], BASE)}
    for id in ("north", "east", "west"):
        sections = {
            "patch": {"goods": draw(st.dictionaries(st.sampled_from(GOODS), changes))},
            "goods": {f"{id}_{n}": {"like": draw(st.sampled_from(GOODS)), **draw(changes)} for n in range(2)},
            "rules": {f"{id}_{n}": {"when": {"new_day": f'say("{id} {n}")'}} for n in range(2)},
        }
        packs[id] = (["base", *draw(st.sets(st.sampled_from(list(packs))))], sections)
    return packs


def shuffled(value, random):
    if not isinstance(value, dict):
        return value
    return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}


def outcome(packs, random):
    """Deals the entries to files at random, and gives the rules with a transcript, or else the errors."""
    folders = dict(zip(packs, random.sample(["a", "b", "c", "d"], len(packs)), strict=True))
    files = {"game.yaml": {"campaign": {"packs": [f"./{each}" for each in shuffled(folders, random).values()]}}}
    for id, (requires, sections) in packs.items():
        header = {"id": id, "name": id, "version": "1.0.0", "requires": dict.fromkeys(requires, ">=1")}
        files[f"{folders[id]}/pack.yaml"] = {"pack": header}
        for section, entries in sections.items():
            for key, entry in entries.items():
                name = f"{folders[id]}/{random.choice(['pack', 'one', 'zed', 'deep/two'])}.yaml"
                files.setdefault(name, {}).setdefault(section, {})[key] = entry
    with tempfile.TemporaryDirectory() as folder:
        try:
            game = start(
                write(Path(folder), {name: json.dumps(shuffled(each, random)) for name, each in files.items()})
            )
        except PackError as error:
            return sorted((each.code, each.span.source.pack, each.help) for each in error.diagnostics)
    kinds = game.rules.names.kinds
    rules = [
        (section, id, entry.node.plain()) for section in sorted(kinds) for id, entry in kinds[section].entries.items()
    ]
    return rules, [each.text for each in game.play("gm shop").messages]


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(families(), st.integers())
def test_order_means_nothing(packs, seed):
    assert outcome(packs, Random(seed)) == outcome(packs, Random(seed + 1))
