"""The German files that ship hold exactly today's texts, all translated.

After a text changes, run `rulewright translate PATH --language de` or `tools/extract_messages.py`, and fill the gaps.
"""

import runpy
from pathlib import Path

import polib
import pytest

from rulewright.packs.loader import Loader
from rulewright.packs.translations.pack_texts import pack_texts
from rulewright.packs.translations.translator import placeholders

ROOT = Path(__file__).parents[2]
CONTENT = ROOT / "content"
PACKS = sorted(path.parent.name for path in CONTENT.glob("*/pack.yaml"))


def assert_translates_exactly(folder, texts):
    catalog = polib.pofile(str(folder / "locale/de.po"))
    assert catalog.metadata["X-Machine-Translated"] == "yes"
    assert {entry.msgid for entry in catalog} == set(texts)
    assert [entry.msgid for entry in catalog if not entry.translated()] == []
    assert [entry.msgid for entry in catalog if set(placeholders(entry.msgstr)) != set(placeholders(entry.msgid))] == []


@pytest.mark.parametrize("name", [*PACKS, "games"])
def test_a_built_in_folder_is_wholly_translated(name):
    folder = CONTENT / name
    paths = [folder] if name in PACKS else folder.glob("*.yaml")
    assert_translates_exactly(folder, {each.text for path in paths for each in pack_texts(path, Loader()).found})


def test_the_engine_is_wholly_translated():
    found = runpy.run_path(str(ROOT / "tools/extract_messages.py"))["engine_texts"]()
    assert_translates_exactly(CONTENT, {each.text for each in found})
