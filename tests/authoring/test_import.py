import codecs
import datetime
import io
import json
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from rulewright.authoring import workbooks
from rulewright.packs.setups import load_rules
from support import write

CLEAN = 'Name,Cost,Tags,Text\nIce Lance,4,cold,"Sharp, and cold;\nvery cold."\nÉclair,2,,“Bang” for €3\n'
SPELLS = {
    "ice_lance": {"name": "Ice Lance", "cost": 4, "tags": ["cold"], "text": "Sharp, and cold;\nvery cold."},
    "eclair": {"name": "Éclair", "cost": 2, "text": "“Bang” for €3"},
}
HEADER = ["Name", "Cost", "Text"]


def separated(mark):
    return CLEAN.replace(", ", "\0").replace(",", mark).replace("\0", ", ")


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book, old=b"", new=b""):
    """The workbook's bytes, with a change to the XML of its sheets."""
    first, second = io.BytesIO(), io.BytesIO()
    book.save(first)
    with zipfile.ZipFile(first) as source, zipfile.ZipFile(second, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            data = source.read(name)
            assert old in data or "sheet1" not in name
            target.writestr(name, data.replace(old, new) if "sheet1" in name else data)
    return second.getvalue()


SAVED = {
    "clean": CLEAN,
    "semicolons": "sep=;\n" + separated(";").replace(";4;", ";4,0;"),
    "tabs in utf-16": codecs.BOM_UTF16_LE + separated("\t").replace("\n", "\r\n").encode("utf-16-le"),
    "windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "a mark and old line ends": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "a title and empty rows": "My spells; by name\n,,,\n" + CLEAN.replace("\nÉ", "\n\n,,,\nÉ") + "\n\n",
    "any case": CLEAN.replace("Name,Cost,Tags,Text", " NAME , cost,tags:,TEXT,,").replace(",4,", ",4.0,"),
    "a repeated header": CLEAN.replace("\nÉ", "\nName,Cost,Tags,Text\nÉ"),
    "fenced": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(take, form):
    said, pack = take(SAVED[form])
    assert pack["spells"] == SPELLS
    assert "column" not in said


def test_the_pack_is_tidy_passes_check_and_plays(take, run, tmp_path):
    take('name,cost,params,effect\nJab,1,target: character,"let harm = 2\ndamage(target, harm)"\n', kind="Spell")
    assert "    effect: |\n      let harm = 2\n      damage(target, harm)\n" in Path("out.yaml").read_text()
    run("check", "--strict", "out.yaml")
    game = "campaign: {packs: [./out.yaml]}\ncharacters: {a: {class: wizard, learned: [jab]}, b: {}}"
    played = run("play", write(tmp_path, {"game.yaml": game}), "--format", "json", input="a cast jab b\n? b.energy\n")
    assert json.loads(played.stdout.splitlines()[-1])["value"] == 8


def test_another_encoding_can_be_named(take):
    data = "name,cost,text\nFire,1,Огонь\n".encode("cp1251")
    assert "no encoding called" in take(data, "--encoding", "nope", status=2)[0]
    assert "not utf-8 text" in take(data, "--encoding", "utf-8", status=1)[0]
    assert take(data, "--encoding", "cp1251")[1]["spells"]["fire"]["text"] == "Огонь"


def test_tabs_need_no_quoting(take):
    assert take('name\tcost\ttext\nA\t1\t"Boom," it says\n')[1]["spells"]["a"]["text"] == '"Boom," it says'


def test_columns_can_be_renamed_and_the_rest_are_reported(take):
    text = "Заклинание,Mana Cost,Txet,Colour,,Text\nJab,1,a,red,stray,Ow\n"
    said, pack = take(text, "--column", "name=заклинание", "--column", "COST=mana cost")
    assert pack["spells"] == {"jab": {"name": "Jab", "cost": 1, "text": "Ow"}}
    for place in (
        "column C (Txet): this column matches no",
        "column D (Colour)",
        "row 2, column E: this column has no",
    ):
        assert place in said


def test_every_bad_cell_is_named_in_one_run(take):
    rows = [
        "Title",
        "Name,Cost,Lasting,Text,Effect,Like",
        'A,four,perhaps,"two\nlines",,',
        "",
        'B,-1,,,"heal(caster, 1)\nheal(castr, 1)",',
        "C,,,#NAME?,,",
        "a,1,,again,,",
        "Fireball,1,,mine,if then,",
        ",1,,nameless,,",
        "D,1,,,,firebal",
        "E,1,,,,",
        "F,1,,one,,,too many",
    ]
    said = take("\n".join(rows), status=1)[0]
    errors = [line.removeprefix("error: in.csv, ") for line in said.splitlines() if line.startswith("error")]
    wanted = [
        ("row 3, column B (Cost)", "`four`"),
        ("row 3, column C (Lasting)", "`perhaps`"),
        ("row 5, column B (Cost)", "at least 0"),
        ("row 5, column E (Effect)", "in `heal(castr, 1)`"),
        ("row 6, column B (Cost)", "empty"),
        ("row 6, column D (Text)", "formula that failed"),
        ("row 7, column A (Name)", "row 3 has the id `a`"),
        ("row 8, column A (Name)", "`energy` already has"),
        ("row 8, column E (Effect)", "`if`"),
        ("row 9, column A (Name)", "`id` or `name`"),
        ("row 10, column F (Like)", "`firebal`"),
        ("row 11, column E (Effect)", "needs `effect`, `text`, `deals`"),
        ("row 12, column G", "7 cells"),
    ]
    assert [error.partition(":")[0] for error in errors] == [place for place, _ in wanted]
    assert [error for error, (_, words) in zip(errors, wanted, strict=True) if words not in error] == []


@pytest.mark.parametrize(
    ("text", "more", "status", "words"),
    [
        ("", (), 2, "is empty"),
        ("name,cost\n", (), 2, "no spells below it"),
        ("Jab,1\nHook,2\n", (), 1, "no row names a field"),
        ("name,text\nA,a\nB,b\n", (), 1, "no column gives that\n  help: add such a column, or say which one it is"),
        ("cost,text\n1,a\n2,b\n", (), 1, "no column gives that"),
        ("name,cost,text\nA,1,a\nTotal,1,b\n", (), 0, "row 3, column A (name): this row is read as a spell"),
        ("name,cost,text,Cost\nA,1,a,2\n", (), 1, "column B gives `cost` already"),
        ('name,cost,text\nA,1,"open\nB,2,b\n', (), 1, "row 2: a cell opens with a quote"),
        (CLEAN, ("--column", "cots=Cost"), 2, "did you mean `cost`"),
        (CLEAN, ("--column", "cost=Cots"), 2, "did you mean `Cost`"),
        (CLEAN, ("--column", "cost"), 2, "FIELD=HEADER"),
        (CLEAN, ("--kind", "weapons"), 2, "--requires unisystem"),
        (CLEAN, ("--requires", "enrgy"), 2, "did you mean `energy`"),
        (CLEAN, ("--out", "out.csv"), 2, ".yaml"),
        (CLEAN, ("--out", "in.csv/out.yaml"), 2, "cannot be written"),
    ],
)
def test_what_is_amiss_is_said_once(take, text, more, status, words):
    assert take(text, *more, status=status)[0].count(words) == 1


def test_a_file_is_overwritten_only_when_asked(take, run):
    take(CLEAN)
    Path("out.yaml").write_text("mine")
    again = ("import", "in.csv", "--kind", "spells", "--out", "out.yaml")
    assert "--force" in run(*again, status=2).output
    assert Path("out.yaml").read_text() == "mine"
    run(*again, "--force")
    assert "eclair" in Path("out.yaml").read_text(encoding="utf-8")
    assert "requires" in run(*again, "--force", "--requires", "out.yaml", status=2).output


def test_any_name_gets_an_id_and_still_finds_its_entry(take, run):
    said, pack = take("name,cost,text\n3rd Eye,1,a\nОгонь II,2,b\nЛёд II,3,c\nGM,4,d\n")
    assert list(pack["spells"])[::3] == ["spell_3rd_eye", "spell_gm"]
    assert said.count("gets the id") == 4
    assert json.loads(run("show", "out.yaml", "spells", "лёд ii", "--format", "json").stdout)["cost"] == 3


def test_braces_fill_in_a_value_or_else_stay_as_they_stand(take, run):
    said = take("name,cost,text\nA,7,Costs {self.cost}\nB,1,Pay {X} or {\nC,1,Pay {2}\n")[0]
    texts = [json.loads(run("show", "out.yaml", "spells", id, "--format", "json").stdout)["text"] for id in "abc"]
    assert texts == ["Costs 7", "Pay {X} or {", "Pay {2}"]
    assert said.count("kept as they stand") == 2


def test_with_patch_a_row_changes_only_what_differs(take):
    pack = take("name,cost,text\nMagic Missile,2,\nWhisper,1,\nJab,1,Ow\n", "--patch")[1]
    assert (pack["patch"], list(pack["spells"])) == ({"spells": {"magic_missile": {"cost": 2}}}, ["jab"])


def test_a_homebrew_kind_is_imported_and_its_own_check_names_the_row(take, run, tmp_path):
    base = """
        pack: {id: base, name: Base, version: 2.1.0}
        kinds:
          omens:
            fields: {roll: range, mood: [good, bad], next: list of omen, weight: {default: 1}}
            check: require(self.weight != 13, "Too unlucky.")
    """
    write(tmp_path, {"lib/base/pack.yaml": base})
    text = "name;roll;mood;next;weight\nRed Moon;1 to 3;BAD;White Stag;\nWhite Stag;4+;good;;13\n"
    assert "row 3: Too unlucky." in take(text, kind="omens", requires="lib/base", status=1)[0]
    pack = take(text.replace("13", "2"), kind="omens", requires="lib/base")[1]
    assert pack["pack"]["requires"] == {"base": {"version": ">=2.1.0,<3", "path": "./lib/base"}}
    shown = json.loads(run("show", "out.yaml", "omens", "red_moon", "--format", "json").stdout)
    assert (shown["roll"], shown["mood"], shown["next"]) == ({"from": 1, "to": 3}, "bad", ["white_stag"])


def test_a_workbook_gives_what_its_cells_show(take):
    rows = [["Mine"], [], [*HEADER, "Tags", "Lasting"], ["A", 3.0, 0.5, "cold", True], ["B", "=1+1", "a_x000D_\nb"]]
    book = workbook(Sheet=rows)
    book.active["C4"].number_format = "0%"
    book.active.merge_cells("D4:D5")
    data = saved(book)
    assert "row 5, column B (Cost): this formula has never" in take(data, name="in.xlsx", status=1)[0]
    assert take(saved(book, b"</f>", b"</f><v>2</v>"), name="in.xlsx")[1]["spells"] == {
        "a": {"name": "A", "cost": 3, "tags": ["cold"], "lasting": True, "text": "50%"},
        "b": {"name": "B", "cost": 2, "tags": ["cold"], "text": "a\nb"},
    }


def test_a_date_is_a_bad_cell(take):
    data = saved(workbook(Sheet=[HEADER, ["A", 1, datetime.date(2026, 1, 5)]]))
    assert "row 2, column C (Text): the spreadsheet has made a date" in take(data, name="in.xlsx", status=1)[0]


def test_of_several_sheets_one_is_picked_and_the_rest_are_reported(take):
    fire, ice = [HEADER, ["Ember", 1, "a"]], [HEADER, ["Rime", 1, "b"]]
    data = saved(workbook(Notes=[["hello"]], Fire=fire, Ice=ice))
    assert "`Fire` and `Ice` could each" in take(data, name="in.xlsx", status=2)[0]
    said, pack = take(data, "--sheet", "ice", name="in.xlsx")
    assert list(pack["spells"]) == ["rime"]
    said, pack = take(saved(workbook(Old=fire, Spells=ice)), "--force", name="in.xlsx")
    assert (list(pack["spells"]), "the sheet `Old` is not read" in said) == (["rime"], True)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"</sheetData>", b"</sheetData>" + b" " * 200_000, "too large"),
        (b'<row r="2"', b'<row r="999999999"', "too large"),
        (b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>', "too large"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=["unpacked", "far row", "merged", "cut"],
)
def test_a_huge_or_damaged_workbook_is_refused(take, monkeypatch, old, new, words):
    monkeypatch.setattr(workbooks, "UNPACKED_SIZE", 100_000)
    monkeypatch.setattr(workbooks, "CELLS", 1_000)
    assert words in take(saved(workbook(Sheet=[HEADER, ["A", 1, "a"]]), old, new), name="in.xlsx", status=1)[0]


def test_a_file_of_another_format_says_so(take):
    assert "not an xlsx workbook" in take(CLEAN, name="in.xlsx", status=1)[0]
    assert "save it as xlsx or CSV" in take(CLEAN, name="in.ods", status=1)[0]
    assert "end its name in .xlsx" in take(saved(workbook(Sheet=[HEADER])), status=1)[0]


def test_rows_join_the_pack_in_whose_folder_they_are_written(run, tmp_path):
    header = 'pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}'
    write(tmp_path, {"frost/pack.yaml": header, "more.csv": "name,cost,text\nSleet,1,Wet."})
    line = ["more.csv", "--kind", "spells", "--requires", "./frost", "--out", "frost/more.yaml"]
    assert "part of the pack `frost`" in run("import", *line).stdout
    assert load_rules(tmp_path / "frost").entries("spells")["sleet"].pack == "frost"
