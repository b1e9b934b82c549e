"""The German files that ship hold exactly today's texts, all translated.

After a text changes, run `rulewright translate PATH --language de` or `tools/extract_messages.py`, and fill the gaps.
"""

import runpy
from pathlib import Path

import polib
import pytest

from rulewright.cli.commands import translate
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
def test_a_built_in_folder_is_wholly_translated(name, tmp_path, monkeypatch):
    folder, texts = CONTENT / name, set()
    monkeypatch.setattr(translate, "locale_folder", lambda home: tmp_path)
    for path in [folder] if name in PACKS else folder.glob("*.yaml"):
        translate.command.callback(str(path), "de")
        texts |= {entry.msgid for entry in polib.pofile(str(tmp_path / "de.po"))}
    assert_translates_exactly(folder, texts)


def test_the_engine_is_wholly_translated():
    found = runpy.run_path(str(ROOT / "tools/extract_messages.py"))["engine_texts"]()
    assert_translates_exactly(CONTENT, {each.text for each in found})
