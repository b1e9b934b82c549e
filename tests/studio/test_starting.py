import base64
import io
import zipfile

import pytest

from rulewright.authoring.starters import SCHEMA, WORKFLOW, write_starter
from rulewright.checking.checker import check
from rulewright.packs import received_files
from rulewright.packs.bundled import data_folder
from rulewright.packs.setups import load_rules
from rulewright.scenarios.suite import run_all
from support import write

FROST = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  gel: {name: Gelée, cost: 2, text: Cold.}
"""
CAMPAIGN = "campaign:\n  name: Winter\n  packs: [energy]\ncharacters:\n  mira: {}\n"


def sent(data):
    return {"base64": base64.b64encode(data).decode()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def start(ask, tmp_path):
    """Asks with no pack open."""
    (tmp_path / "nothing").mkdir()
    return lambda route, of="starting", **values: ask(tmp_path / "nothing", {"do": f"{of}.{route}"} | values)


@pytest.fixture
def unpacked(tmp_path):
    def unpack(reply):
        write(tmp_path / "opened", reply["files"])
        return tmp_path / "opened"

    return unpack


@pytest.mark.parametrize("ruleset", ["energy", "unisystem", ""])
def test_a_new_pack_is_the_starter_of_new_and_passes_its_checks(start, unpacked, tmp_path, ruleset):
    reply = start("new", ruleset=ruleset, name="Frost")
    written = write_starter(tmp_path / "frost", [ruleset] if ruleset else [], None if ruleset else "game").files
    assert reply["files"] == {name: text for name, text in written.items() if name not in (SCHEMA, WORKFLOW)}
    assert all(each.ok for each in run_all([unpacked(reply)]).verdicts)


@pytest.mark.parametrize("name", ["Bob's: #1 / ../pack", "魔法 👩\u200d💻", "energy", "{cost}", "123"])
def test_a_pack_may_have_any_name(start, unpacked, name):
    folder = unpacked(start("new", ruleset="energy", name=name))
    assert load_rules(folder).name == name
    assert list(check([folder, folder / "campaign.yaml"])) == []


def test_the_choices_are_the_rulesets_and_the_examples(start):
    assert [each["name"] for each in start("choices")["rulesets"]] == ["Energy", "Unisystem"]
    assert "Toad" in [each["name"] for each in start("examples")["examples"]]
    toad = data_folder("examples") / "toad"
    assert start("example", id="toad")["files"] == {path.name: path.read_text("utf-8") for path in toad.iterdir()}
    assert "error" in start("example", id="../content/energy")


@pytest.mark.parametrize(
    "files",
    [
        {"pack.yaml": FROST},
        {"a/b/pack.yaml": FROST, "a/": "", "__MACOSX/a/b/._pack.yaml": "\0", "a/.DS_Store": "\0"},
        {"frost\\pack.yaml": FROST.replace("\n", "\r\n").encode("utf-8-sig")},
        {"/pack.yaml": FROST.encode("utf-16")},
        {"Frost spells.yml": FROST.encode("cp1252")},
    ],
)
def test_a_zip_gives_the_same_pack_however_it_was_made(start, files):
    reply = start("open", zip=sent(zipped(files)))
    assert reply == {"name": "Frost", "files": {"pack.yaml": FROST}, "wrapped": False, "left_out": []}


def test_a_name_from_a_mac_keeps_its_accents(start):
    data = zipped({"pack.yaml": FROST, "eXXpe.yaml": "spells: {}"}).replace(b"XX", "\u0301".encode())
    assert "épe.yaml" in start("open", zip=sent(data))["files"]


def test_only_data_is_kept_and_the_rest_is_named(start):
    unwanted = ["../up.yaml", "a/../../up.yaml", "C:/x.yaml", WORKFLOW, ".gitlab-ci.yml", "setup.py", "run.bat"]
    unwanted += ["a.svg", "nul.yaml", "PACK.yaml", "pack.yaml/x.yaml", "a\u202e.md"]
    files = {"pack.yaml": FROST, "LICENSE": "MIT", "art/map.png": sent(b"\x89PNG")}
    reply = start("open", files=files | dict.fromkeys(unwanted, "x"))
    assert (reply["files"], reply["left_out"]) == (files, unwanted)


def test_limits_are_applied_before_anything_is_unpacked(start, monkeypatch):
    monkeypatch.setattr(received_files, "MAX_BYTES", 1000)
    assert start("open", zip=sent(zipped({"pack.yaml": FROST, "map.png": "x" * 1000})))["left_out"] == ["map.png"]
    assert start("wanted", sizes={"pack.yaml": 1000, "rules.pdf": 10**9}) == {"wanted": ["pack.yaml"]}
    large = sent(zipped({"pack.yaml": "#" * 1001}))
    many = sent(zipped({f"{number}.yaml": "" for number in range(received_files.MAX_FILES + 1)}))
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert all("Open the pack's own folder" in start("open", zip=each)["error"] for each in (large, many))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"pack.yaml": FROST})[:-30], "damaged"),
        (zipped({"pack.yaml": FROST}, zipfile.ZIP_BZIP2), "Unpack it"),
        (zipped({"notes.md": "Hello"}), "no pack or campaign"),
        (zipped({}), "no pack or campaign"),
        (zipped({"pack.yaml.txt": FROST}), "Take `.txt` off"),
    ],
    ids=["cut", "bzip2", "notes", "empty", "txt"],
)
def test_a_zip_that_cannot_be_opened_says_why(start, data, message):
    assert message in start("open", zip=sent(data))["error"]


def test_a_pack_with_a_mistake_opens_so_that_it_can_be_mended(start):
    assert start("open", files={"frost.yaml": FROST + "  ["})["files"] == {"pack.yaml": FROST + "  ["}


@pytest.mark.parametrize("text", [CAMPAIGN, FROST.partition("\n")[2]])
def test_files_in_no_pack_get_one(start, unpacked, text):
    reply = start("open", name="winter.yaml", files={"winter.yaml": text})
    assert (reply["name"], reply["wrapped"], reply["files"]["winter.yaml"]) == ("Winter", True, text)
    assert list(check([unpacked(reply)])) == []


@pytest.mark.parametrize("need", ["{path: ../frost}", '{version: ">=1", path: "../frost/pack.yaml"}', '">=1"'])
def test_one_pack_of_several_brings_along_those_that_it_needs(start, unpacked, need):
    rime = f"pack:\n  id: rime\n  name: Rime\n  version: 1.0.0\n  requires:\n    frost: {need}  # kept\n"
    files = {"frost/pack.yaml": FROST, "rime/pack.yaml": rime, "other.yaml": FROST.replace("rost", "og")}
    assert [each["path"] for each in start("open", files=files)["packs"]] == ["frost", "rime", "other.yaml"]
    reply = start("open", files=files, pack="rime")
    assert list(reply["files"]) == ["pack.yaml", "required/frost/pack.yaml"]
    assert reply["files"]["pack.yaml"].endswith("  # kept\n")
    assert "gel" in load_rules(unpacked(reply)).entries("spells")


def test_a_campaign_keeps_the_packs_beside_it(start, unpacked):
    files = {"frost.yaml": FROST, "games/winter.yaml": CAMPAIGN.replace("energy", "../frost.yaml")}
    folder = unpacked(start("open", files=files, pack="games"))
    assert "gel" in load_rules(folder / "winter.yaml").entries("spells")
    assert list(check([folder])) == []


def test_a_sheet_becomes_a_pack_without_its_bad_rows(start, unpacked):
    assert start("kinds", of="spreadsheets", ruleset="unisystem")["kinds"][0] == "weapons"
    sheet = "Name;Cost;Blurb\nGelée;2;Cold.\nHail;lots;Hard.\n".encode("cp1252")
    asked = {"ruleset": "energy", "kind": "spells", "name": "My spells.csv", "content": sent(sheet)}
    helps = [each["help"] for each in start("read", of="spreadsheets", **asked)["findings"]]
    assert any("write “FIELD=Blurb” under Columns" in each for each in helps)
    assert not any("--" in each for each in helps)
    reply = start("read", of="spreadsheets", **asked, columns="text = Blurb")
    assert (reply["summary"], reply["left_out"]) == ("1 spell", [3])
    assert [each["place"] for each in reply["findings"] if each["severity"] == "error"] == ["row 3, column B (Cost)"]
    rules = load_rules(unpacked({"files": {reply["path"]: reply["text"]}}))
    assert rules.entries("spells")["gelee"].node.text_of("text") == "Cold."


def test_a_sheet_joins_the_open_pack_under_a_free_name(ask, tmp_path):
    write(tmp_path, {"pack.yaml": FROST, "spells.yaml": "spells: {}\n"})
    reply = ask(
        tmp_path,
        {"do": "spreadsheets.read", "kind": "spells", "name": "spells.csv", "content": "name,cost,text\nHail,3,Hard."},
    )
    assert reply["path"] == "spells_2.yaml"
    write(tmp_path, {reply["path"]: reply["text"]})
    assert {"gel", "hail"} <= load_rules(tmp_path).entries("spells").keys()


def test_an_unreadable_sheet_is_named_as_the_user_knows_it(start):
    error = start("read", of="spreadsheets", ruleset="energy", kind="spells", name="My spells.csv", content="")["error"]
    assert error.startswith("`My spells.csv` is empty")


def test_a_download_gets_the_ci_files_of_new(ask, tmp_path):
    written = write_starter(tmp_path / "frost", [], None).files
    assert ask(tmp_path / "frost", {"do": "sharing.extras"})["files"] == {
        name: written[name] for name in (SCHEMA, WORKFLOW)
    }


def test_a_broken_pack_gets_the_workflow_and_no_odd_name_enters_it(ask, tmp_path):
    write(tmp_path, {"pack.yaml": FROST + "  [", "a; b.yaml": CAMPAIGN, "game.yaml": CAMPAIGN})
    assert "check --strict . game.yaml\n" in ask(tmp_path, {"do": "sharing.extras"})["files"][WORKFLOW]
