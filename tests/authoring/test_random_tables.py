"""Random tables, dice, maps and labelled words in spreadsheets, schemas, starters and `show`."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from support.wild_game import WILD, write_wild

OMENS = {"roll": "d100", "rows": {"1-5": "A crow", "6-95": {"text": "{1d4} owls", "luck": 2}, "96-100": "Nothing"}}


@pytest.fixture
def table(take):
    def table(data, *more, status=0):
        said, pack = take(data, *more, name="omens.csv", kind="tables", requires="core", status=status)
        return said, pack and pack["tables"]["omens"]

    return table


@pytest.mark.parametrize(
    "data",
    [
        "d100,Result,Luck\n01–05,A crow,\n06–95,{1d4} owls,2\n96-00,Nothing,\n",
        "Omens;;\n\nRoll (d100);Effect;Luck\n1 to 5;A crow\n6 - 95;{1d4} owls;2\n96-0;Nothing\n",
        "Luck\tOmen\td100\n\tA crow\t1-5\n2\t{1d4} owls\t6-95\n\tNothing\t96-100\n",
    ],
)
def test_a_table_of_ranges(table, data):
    said, found = table(data)
    assert found == OMENS
    assert "warning" not in said


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("Result\nSmith, retired\nCook\n", {"rows": ["Smith, retired", "Cook"]}),
        ("Roll,Result\n1,Smith\n2-3,Cook\n", {"rows": {1: "Smith", "2-3": "Cook"}}),
        ("1,Smith\n2-3,Cook\n", {"rows": {1: "Smith", "2-3": "Cook"}}),
        ("Name,Dice\nAxe,1d8\nBow,d6\n", {"rows": [{"text": "Axe", "dice": "1d8"}, {"text": "Bow", "dice": "d6"}]}),
        ("Result\n{1d6} of {these}\n", {"rows": ["{1d6} of {{these}}"]}),
        (
            "d2,Name,Effect\n1,Fog,You get lost.\n2,Sun,\n",
            {
                "roll": "d2",
                "fields": {"its_effect": "text"},
                "rows": {1: {"text": "Fog", "its_effect": "You get lost."}, 2: "Sun"},
            },
        ),
    ],
)
def test_other_shapes_of_table(table, data, expected):
    assert table(data)[1] == expected


def test_a_value_that_is_nearly_a_number(table):
    said, found = table("Result,Luck\na,-1E+00\nb,２\nc,(3)\n")
    assert [row["luck"] for row in found["rows"]] == [-1, 2, "(3)"]
    assert "row 4, column B (Luck): `(3)` is not a whole number or dice, so its whole column is text" in said


def test_a_first_row_that_may_be_no_header_is_pointed_out(table):
    assert "row 1: `Smith` is read as the header" in table("Smith\nCook\nScribe\n")[0]


@pytest.mark.parametrize("date", ["5-Jan", "Jan-05", "05. Jan", "1/5/2026", "2026-01-05", "46027"])
def test_a_range_that_became_a_date(table, date):
    said, _ = table(f"d6,Result\n{date},A crow\n6,An owl\n", status=1)
    assert f"row 2, column A (d6): the spreadsheet has made a date of this range: `{date}`" in said


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("d6,Result\n1-2,a\n5-6,b\n", "row 1, column A (d6): this table has a gap: d6 can show 3 to 4"),
        ("d6,Result\n1-4,a\n3-6,b\n", "row 3, column A (d6): these rows overlap"),
        ("d2,Result\n1,a\n1,b\n2,c\n", "row 3, column A (d2): row 2 is for 1 too"),
        ("Roll,Result\n2-6,a\n7-12,b\n", "row 1, column A (Roll): this table needs its dice"),
        ("d2,Result,Roll on\n1,a,\n2,b,Nowhere\n", "row 3, column C (Roll on): there is no table called `nowhere`"),
        ("d2,Result,Table roll\n1,a,lots\n2,b,\n", "row 1, column A (d2)"),
        ("d2,Result,Table like\n1,a,nowhere\n2,b,\n", "row 2, column C (Table like)"),
        ("d2,Result\n1,a\n,b\n", "row 3, column A (d2): this is empty"),
        ("d4,Result,d4,Result\n1,a,3,c\n2,b,4,d\n", "column C (d4): column A gives `roll` already"),
    ],
)
def test_a_mistake_has_its_cell(table, data, message):
    assert message in table(data, status=1)[0]


def test_a_header_that_is_missed_for_its_encoding_names_that_cause(table):
    said, _ = table("d2,Účinek\n1,a\n2,b\n".encode("cp1250"), "--column", "text=Účinek", status=2)
    assert "the encoding is a guess" in said


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_tables_come_back_from_a_sheet(run, name):
    tables = {
        "omens": {
            "name": "Bad Omens",
            "roll": "2d6",
            "rows": {
                "6 or less": {"text": "=Coins", "coins": "1d6", "effect": 'say("{who} frowns.")\n'},
                "7-12": {"roll_on": ["trades", "trades"]},
            },
        },
        "trades": {"gm_only": True, "roll": "1d2", "rows": {1: "Smith", 2: "{1d4} cooks"}},
    }
    write_wild(Path(), yaml.safe_dump({"campaign": {"name": "Wild", "packs": ["core"]}, "tables": tables}))
    run("export", "wild.yaml", "--kind", "tables", "--out", name)
    run("import", name, "--kind", "tables", "--out", "back.yaml")
    assert yaml.safe_load(Path("back.yaml").read_text(encoding="utf-8"))["tables"] == tables


def test_dice_maps_and_labelled_words(run, take):
    header = "pack: {id: wild, name: Wild, version: 1.0.0, format: 1}\n"
    write_wild(Path(), header + WILD[WILD.index("kinds:") : WILD.index("characters:")])
    data = 'Name,Harm,Reach,Prices\nPike,2D8 + 1,a long way off,"Town 3; fair: -1"\nPin,1,near,\n'
    _, pack = take(data, kind="weapons", requires="wild.yaml")
    assert pack["weapons"] == {
        "pike": {"name": "Pike", "harm": "2D8 + 1", "reach": "far", "prices": {"town": 3, "fair": -1}},
        "pin": {"name": "Pin", "harm": 1, "reach": "near"},
    }
    run("export", "out.yaml", "--kind", "weapons", "--out", "out.csv")
    assert 'far,"town: 3, fair: -1"' in Path("out.csv").read_text(encoding="utf-8")
    Path("out.yaml").unlink()
    said, _ = take("Name,Harm,Reach,Prices\nPike,lots,near,town\n", kind="weapons", requires="wild.yaml", status=1)
    assert "column B (Harm): `lots` cannot be rolled" in said
    assert "column D (Prices): `town` is not a name with a value" in said


@pytest.mark.parametrize("bad", ["{1d6}", "{see below}", "{frost_rune}", "{self.cots}", "{"])
def test_bad_braces_leave_the_good_ones(take, bad):
    said, pack = take(f'name,cost,effect,text\nZap,2,say("Zap"),"Costs {{self.cost}}, deals {bad}."\n')
    assert pack["spells"]["zap"]["text"] == f"Costs {{self.cost}}, deals {bad.replace('{', '{{').replace('}', '}}')}."
    assert f"the braces of `{bad}` fill in no value" in said


def test_the_schema_takes_the_newer_sections_or_a_packs_own_kinds(run):
    own = "campaign: {name: Inn, packs: [core]}\nkinds: {tags: {fields: {n: number}}}\ntags: {a: {n: 1}}\n"
    listed = WILD.replace("{town: {text: Inside the walls.}, fair: {}}", "[town, fair]")
    for text, wrong in ((WILD, {"tables": {"t": {}}}), (listed, {"shared_state": {}}), (own, {"tags": ["a"]})):
        run("schema", write_wild(Path(), text), "--out", "schema.json")
        validator = jsonschema.Draft7Validator(json.loads(Path("schema.json").read_text(encoding="utf-8")))
        assert [each.message for each in validator.iter_errors(yaml.safe_load(text))] == []
        assert not validator.is_valid(yaml.safe_load(text) | wrong)


def test_show(run):
    game = write_wild(Path())
    assert "shared_state" not in run("show", game).output + run("show", game, "kinds").output
    assert json.loads(run("show", game, "characters", "ann", "--format", "json").output)["bonds"] == {"bob": 2}
    assert "number for each tag" in run("show", game, "weapons").output
    assert "roll_on: trades" in run("show", game, "tables", "omens").output
    assert "shown_as: segments" in run("show", game, "shared", "doom").output
    assert "There are no tables yet." in run("show", "core", "tables").output


def test_a_starter_of_tables(run):
    run("new", "oracles", "--kind", "tables")
    assert list(yaml.safe_load(Path("oracles/pack.yaml").read_text(encoding="utf-8"))["tables"]) == ["omens", "finds"]
