"""Files as people really save them give the same rules as a clean one."""

import pytest

from rulewright.checking.checker import check
from rulewright.packs.reading import decode
from rulewright.packs.setups import load_rules
from support import write

HEADER = "pack:\n  id: sample\n  name: Sample\n  version: 1.0.0\n"
ACTIONS = 'actions:\n  wave:\n    name: Café “€5”\n    effect: |\n      say("Olé")\n      say("Bye")\n'
SAVED = {
    "clean": lambda text: text.encode(),
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "document marks": lambda text: f"%YAML 1.2\n---\n{text}...\n---\n".encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "wider indents": lambda text: text.replace("  ", "    ").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_is_saved(how, tmp_path):
    folder = tmp_path / "Mes règles (v2)"
    folder.mkdir()
    (folder / "Pack.YML").write_bytes(SAVED[how](HEADER))
    (folder / "mes actions é.YAML").write_bytes(SAVED[how](ACTIONS))
    (folder / "empty.yaml").write_bytes(SAVED[how](""))
    (folder / "notes.yaml").write_bytes(SAVED[how]("# Nothing yet.\n"))
    (folder / "._Pack.YML").write_bytes(b"\0\5\26\7")
    wave = load_rules(folder).entries("actions")["wave"]
    assert (wave.name, wave.node.text_of("effect").split()) == ("Café “€5”", ['say("Olé")', 'say("Bye")'])
    assert check([tmp_path]) == []


@pytest.mark.parametrize("sign", ["€5", "½", "5°", "™", "♥♠", "🎲", "火球", "Шар"])
def test_utf_8_is_never_taken_for_another_encoding(sign):
    text = f"{HEADER * 3}text: {sign}\n"
    assert decode(text.encode()) == text


def test_what_older_yaml_would_change_stays_as_typed(tmp_path):
    words = ["No", "on", "3:1", "2026-12-21", "1.10", "0x1F", "1e3", "007"]
    conditions = "".join(f"  c{at}: {{name: {word}, priority: 010}}\n" for at, word in enumerate(words))
    rules = load_rules(write(tmp_path, {"sample.yaml": f"{HEADER}conditions:\n{conditions}"}))
    read = [(each.name, each.setting("priority")) for each in rules.entries("conditions").values()]
    assert read == [(word, 10) for word in words]


def test_a_folder_leaves_out_what_is_not_its_own(tmp_path):
    broken = "actions: {wave: {}}"
    files = {"pack.yaml": HEADER + "  exclude: [drafts, '*.old.yaml']\n", "a.old.yaml": broken, "drafts/a.yaml": broken}
    files |= {".github/ci.yml": broken, "other/pack.yaml": HEADER + broken, "game.yaml": "campaign: {}\n" + broken}
    assert "wave" not in load_rules(write(tmp_path, files)).entries("actions")


@pytest.mark.parametrize(("written", "seed"), [("", None), (", seed: 0", 0), (", seed: 7.0", 7)])
def test_a_campaign_may_give_its_seed(written, seed, tmp_path):
    assert load_rules(write(tmp_path, {"game.yaml": f"campaign: {{packs: [core]{written}}}"})).seed == seed
