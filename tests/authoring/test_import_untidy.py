"""Sheets as people have them: in an old encoding, with a few bad rows, with tick boxes and with `<br>`."""

import json
from pathlib import Path

import pytest
import yaml
from openpyxl import Workbook

from support import COMMAND

SKIP = "--skip-bad-rows"
ONE_DUPLICATE = "name,cost,text\nJab,1,first\nHook,2,b\nJab,3,second\n"


@pytest.mark.parametrize(
    ("encoding", "text", "garbled"),
    [
        ("cp1250", "Ohnivá střela", "`støela`"),
        ("cp1254", "Güçlü ateş ışığı", "`ýþýðý`"),
        ("mac_roman", "Un éclair", "`Žclair`"),
        ("cp1252", "Un éclair", "`éclair`"),
    ],
)
def test_a_guessed_encoding_is_said_with_a_sample(take, encoding, text, garbled):
    data = f"name,cost,text\nJab,1,{text}\n".encode(encoding)
    said = take(data)[0]
    assert "warning: in.csv: the encoding is a guess" in said
    assert garbled in said
    assert "--encoding" in said
    said, pack = take(data, "--encoding", encoding, "--force")
    assert (pack["spells"]["jab"]["text"], "guess" in said) == (text, False)


@pytest.mark.parametrize(("encoding", "text"), [("utf-8", "é"), ("utf-8-sig", "é"), ("utf-16", "é"), ("cp1252", "e")])
def test_a_certain_encoding_gets_no_warning(take, encoding, text):
    assert "warning" not in take(f"name,cost,text\nJab,1,{text}\n".encode(encoding))[0]


def test_a_header_that_is_missed_for_its_encoding_names_that_cause(take):
    said = take("name,cost,Účinek\nJab,1,a\n".encode("cp1250"), "--column", "text=Účinek", status=2)[0]
    assert "the encoding is a guess: read as Windows-1252, this file has `Úèinek`" in said


def test_good_rows_are_written_only_when_asked(take):
    said = take(ONE_DUPLICATE, status=1)[0]
    assert f"To write the 2 good rows and leave out the 1 bad row, add {SKIP}." in said
    said, pack = take(ONE_DUPLICATE, SKIP)
    assert {id: spell["text"] for id, spell in pack["spells"].items()} == {"jab": "first", "hook": "b"}
    assert "row 4, column A (name): row 2 has the id `jab` too" in said
    assert "Wrote 2 spells to out.yaml.\nLeft out 1 bad row: 4." in said


def test_every_kind_of_bad_row_is_left_out_and_what_is_written_passes_check(take, run):
    rows = [
        "name,cost,text,effect,like",
        "Jab,1,a,,",
        "Cell,four,a,,",
        "Child,1,a,,Cell",
        "Grandchild,1,a,,Child",
        'Script,1,,"heal(castr, 1)",',
        "Fireball,1,taken,,",
        ",1,nameless,,",
        "Long,1,a,,,too many",
        'Quote,1,"never closed,,',
        'Hook,2,"two\nlines",,Jab',
    ]
    said, pack = take("\n".join(rows), SKIP)
    assert list(pack["spells"]) == ["jab", "hook"]
    assert "Left out 8 bad rows: 3, 4, 5, 6, 7, 8, 9, 10." in said
    assert [number for number in range(2, 12) if f"error: in.csv, row {number}" not in said] == [2, 11]
    run("check", "out.yaml")


@pytest.mark.parametrize("text", ["name,cost,text\nA,four,a\n", "name,cost,text,Cost\nA,1,a,2\n", "name,text\nA,a\n"])
def test_no_offer_is_made_if_no_row_can_be_written(take, text):
    assert SKIP not in take(text, status=1)[0]
    assert "Nothing was written" in take(text, SKIP, status=1)[0]


@pytest.mark.posix
@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("", 1)])
def test_a_terminal_is_asked(tmp_path, answer, status):
    import pexpect

    (tmp_path / "in.csv").write_text(ONE_DUPLICATE)
    line = ["import", "in.csv", "--kind", "spells", "--out", "out.yaml"]
    child = pexpect.spawn(COMMAND[0], line, cwd=tmp_path, encoding="utf-8", timeout=120)
    child.expect_exact("Write the 2 good rows and leave out the 1 bad row? [y/N]")
    child.sendline(answer)
    child.expect(pexpect.EOF)
    child.close()
    out = tmp_path / "out.yaml"
    written = list(yaml.safe_load(out.read_text())["spells"]) if out.exists() else None
    assert (child.exitstatus, written) == (status, None if status else ["jab", "hook"])


@pytest.mark.parametrize("row", [",,,FALSE", ",,,false,FALSE,FALSE", ",,<br>,☐", ",,,NEPRAVDA", ",,,FALSE,a note"])
def test_a_row_of_unticked_boxes_is_empty(take, row):
    pack = take(f"name,cost,text,lasting,notes\n{row}\nFaux,1,a,FALSE\n{row}\n")[1]
    assert pack["spells"] == {"faux": {"name": "Faux", "cost": 1, "lasting": False, "text": "a"}}


def test_a_workbooks_row_of_unticked_boxes_is_empty(take):
    book = Workbook()
    for row in (["name", "cost", "text", "lasting"], ["Jab", 1, "a", True], [None, None, None, False]):
        book.active.append(row)
    book.save("book.xlsx")
    assert list(take(Path("book.xlsx").read_bytes(), name="in.xlsx")[1]["spells"]) == ["jab"]


@pytest.mark.parametrize("row", [",,,TRUE", "Faux,,,FALSE"])
def test_a_ticked_box_or_a_name_is_not_empty(take, row):
    assert "error: in.csv, row 3" in take(f"name,cost,text,lasting\nJab,1,a,\n{row}\n", status=1)[0]


def test_br_is_a_line_break(take):
    row = 'Ice<br>Lance,1<br>,cold<BR>sharp,a<br/>b<br /><br>c,"let n = 1<br>say(""<br>{n}"")"'
    assert take(f"name,Mana<br>Cost,tags,text,effect\n{row}\n", "--column", "cost=mana cost")[1]["spells"] == {
        "ice_lance": {
            "name": "Ice Lance",
            "cost": 1,
            "tags": ["cold", "sharp"],
            "text": "a\nb\n\nc",
            "effect": 'let n = 1\nsay("<br>{n}")\n',
        }
    }


def test_rows_in_any_script_name_each_other(take, run):
    pack = take("name,cost,text,like\n火球,1,a,\nप्रिया,,,火球\nمحمد,,,प्रिया\nЯрослав,,,محمد\n")[1]
    assert [spell["name"] for spell in pack["spells"].values()] == ["火球", "प्रिया", "محمد", "Ярослав"]
    assert json.loads(run("show", "out.yaml", "spells", "ярослав", "--format", "json").stdout)["cost"] == 1


def test_a_new_pack_may_be_named_in_any_script(run):
    run("new", "李明", "--requires", "energy")
    assert yaml.safe_load(Path("李明/pack.yaml").read_text(encoding="utf-8"))["pack"]["name"] == "李明"
    run("check", "--strict", "李明")
