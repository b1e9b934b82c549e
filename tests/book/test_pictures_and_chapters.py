import base64
import re

import pytest

from rulewright.book.pictures import LARGEST
from rulewright.checking.checker import check
from support import EXAMPLES, write

GIF = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
HEADER = "pack: {id: art, name: Art, version: 1.0.0, book: {%s}}\n"


def pack_with(folder, body, book=""):
    pack = write(folder, {"art/pack.yaml": HEADER % book + body, "art/pics/fake.png": "<svg/>"}).parent
    for path in (pack / "pics/old map (1).gif", folder / "outside.gif"):
        path.write_bytes(GIF)
    (pack / "secret.gif").write_bytes(GIF + b"secret")
    return pack


def pictures_in(html):
    return [base64.b64decode(each) for each in re.findall(r'src="data:image/gif;base64,([^"]*)"', html)]


@pytest.mark.parametrize(
    "name",
    ["pics/old map (1).gif", "<./pics/old map (1).gif>", r"pics\old%20map%20(1).gif", 'pics/old map (1).gif "Map"'],
)
def test_a_picture_is_embedded_however_its_path_is_typed(book, tmp_path, name):
    pack = pack_with(tmp_path, f"rules: {{map: {{text: '![A map]({name})'}}}}")
    assert pictures_in(book(pack, out="book.html")) == [GIF] and check([pack]) == []


def test_a_hidden_entrys_picture_is_in_the_gms_copy_alone(book, tmp_path):
    body = "rules: {lair: {gm_only: true, text: '![Lair](secret.gif)'}}"
    pack = pack_with(tmp_path, body, "cover: pics/old map (1).gif")
    assert pictures_in(book(pack, out="book.html")) == [GIF]
    assert pictures_in(book(pack, "--gm", out="book.html")) == [GIF, GIF + b"secret"]


def test_a_campaigns_pictures_come_from_its_own_folder(book, tmp_path):
    pack_with(tmp_path, "")
    campaign = write(tmp_path, {"game.yaml": "campaign: {packs: [./art], book: {cover: outside.gif}}"})
    assert pictures_in(book(campaign, out="book.html")) == [GIF]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("gone.png", "is not there"),
        ("../outside.gif", "is outside"),
        ("FOLDER/outside.gif", "is outside"),
        ("https://a.example/a.png", "nothing is fetched"),
        pytest.param("link.gif", "through a link", marks=pytest.mark.posix),
        ("pics/fake.png", "is not a PNG"),
        ("huge.gif", "larger than 5 MB"),
    ],
)
def test_an_unusable_picture_is_reported_and_leaves_its_description(run_book, tmp_path, name, why):
    pack = pack_with(tmp_path, f"rules: {{map: {{text: '![A map]({name.replace('FOLDER', tmp_path.as_posix())})'}}}}")
    if name == "link.gif":
        (pack / name).symlink_to(tmp_path / "outside.gif")
    (pack / "huge.gif").write_bytes(GIF.ljust(LARGEST + 1))
    assert [(each.code, why in each.message) for each in check([pack])] == [("unusable-picture", True)]
    assert why in run_book(pack, "--out", tmp_path / "book.html").output
    html = (tmp_path / "book.html").read_text(encoding="utf-8")
    assert "<p>A map</p>" in html and "<img" not in html


def test_an_author_orders_the_chapters(book, tmp_path):
    body = "rules: {a: {text: A.}}\nkinds: {moons: {}}\nmoons: {new: {}}\ntables: {t: {rows: [a, b]}}"
    text = book(pack_with(tmp_path, body, "chapters: [Random Tables, moons]"))
    assert re.findall("(?m)^## (.*)", text) == ["Contents", "Random Tables", "Moons", "Rules", "Credits"]


def test_only_a_game_with_fights_prints_their_rules(book):
    assert "Fights" not in book(EXAMPLES / "delvers") and "# Fights" in book(EXAMPLES / "skirmish")
