"""`translate`, `check`, `play` and `log` on gettext files as translators leave them."""

import json

import polib
import pytest
from click.testing import CliRunner

from rulewright.checking.checker import check
from rulewright.cli import group
from rulewright.game.view import view
from rulewright.saves.session import open_session
from support import write

PACK = """
    pack: {id: orchard, name: Orchard, version: 1.0.0}
    actions:
      pick:
        text: Picks fruit.
        params:
          n: {type: number, prompt: "How many?"}
        effect: |
          require(n > 0, "Pick at least one.")
          say("{actor} picks {n} \\"apples\\".")
      greet:
        params: {loud: flag}
        effect: say("Hello, {characters}!")
"""
GAME = """
    campaign: {name: Harvest, packs: [./orchard]}
    characters: {ann: {}, bob: {}, cook: {}}
"""
PICKS = '{actor} picks {n} \\"apples\\".'
POLISH = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write(tmp_path, {"game.yaml": GAME, "orchard/pack.yaml": PACK})
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*args, input=""):
    return CliRunner().invoke(group, args, input=input, catch_exceptions=False)


def po(folder, text, name="orchard/locale/de.po", plural=""):
    header = f'msgid ""\nmsgstr "Plural-Forms: {plural}\\n"\n\n' if plural else ""
    return write(folder, {name: header + text + "\n"})


def entry(source, translation):
    return f'msgid "{source}"\nmsgstr "{translation}"\n'


def po_diagnostics(path):
    return [each for each in check([path]) if each.file.endswith(".po")]


def play(*lines, language="de"):
    return run("play", "game.yaml", "--language", language, input="\n".join(lines)).stdout.splitlines()


def test_translate_extracts_each_text_with_its_place(folder):
    assert run("translate", "orchard", "--language", "DE").exit_code == 0
    found = {each.msgid: each for each in polib.pofile(folder / "orchard/locale/de.po")}
    assert {"Orchard", "Pick", "Picks fruit.", "How many?", "Pick at least one."} <= found.keys()
    message = found['{actor} picks {n} "apples".']
    assert (message.occurrences, message.comment) == ([("pack.yaml", "9")], "a message in actions.pick.effect")


def test_updating_keeps_translations_and_sets_aside_those_whose_text_has_gone(folder):
    path = po(folder, entry("Picks fruit.", "Pflückt Obst.") + "#: pack.yaml:3\n" + entry("Gone.", "Weg."))
    run("translate", "orchard", "--language", "de")
    first, catalog = path.read_bytes(), polib.pofile(path)
    assert catalog.find("Picks fruit.").msgstr == "Pflückt Obst."
    assert [(each.msgid, each.msgstr) for each in catalog.obsolete_entries()] == [("Gone.", "Weg.")]
    run("translate", "orchard", "--language", "de")
    assert path.read_bytes() == first


def reword_after_translating(
    folder, old="Pick at least one.", new="Pick at least two.", said="Pflücke mindestens einen."
):
    run("translate", "orchard", "--language", "de")
    catalog = polib.pofile(folder / "orchard/locale/de.po")
    catalog.find(old).msgstr = said
    catalog.save()
    write(folder, {"orchard/pack.yaml": PACK.replace(old, new)})


def test_a_reworded_text_gets_its_old_translation_for_review_and_players_read_the_source(folder):
    reword_after_translating(folder)
    run("translate", "orchard", "--language", "de")
    proposed = polib.pofile(folder / "orchard/locale/de.po").fuzzy_entries()
    assert [(each.previous_msgid, each.msgid, each.msgstr) for each in proposed] == [
        ("Pick at least one.", "Pick at least two.", "Pflücke mindestens einen.")
    ]
    assert "Pick at least two." in run("play", "game.yaml", "--language", "de", input="ann pick 0").output


def test_check_warns_of_a_translation_whose_text_has_changed_until_the_file_is_updated(folder):
    reword_after_translating(folder)
    [stale] = po_diagnostics("orchard")
    assert (stale.code, stale.span.source.line_text(stale.span.line)) == (
        "stale-translation",
        'msgid "Pick at least one."',
    )
    run("translate", "orchard", "--language", "de")
    assert po_diagnostics("orchard") == []


def test_a_neighbours_translation_and_one_with_no_place_are_not_stale(folder):
    write(folder, {"other game.yaml": GAME.replace("Harvest", "Frost")})
    po(folder, "#: other%20game.yaml:1\n" + entry("Frost", "Reif") + entry("yes", "jawohl"), "locale/de.po")
    assert po_diagnostics("game.yaml") == []


def test_neighbours_share_a_file(folder):
    write(folder, {"other game.yaml": GAME.replace("Harvest", "Frost")})
    for name in ("other game.yaml", "game.yaml"):
        run("translate", name, "--language", "de")
    catalog = polib.pofile(folder / "locale/de.po")
    assert {each.msgid for each in catalog if not each.obsolete} == {"Harvest", "Frost", "Ann", "Bob", "Cook"}


@pytest.mark.parametrize("language", ["de", "DE", "de-DE", "de_AT"])
def test_values_can_be_reordered(folder, language):
    po(folder, entry(PICKS, "{n} Äpfel pflückt {actor}."))
    assert play("ann pick 3", language=language) == ["3 Äpfel pflückt Ann."]


@pytest.mark.parametrize(
    "text",
    [
        entry(PICKS, "{n} [jabłko|jabłka|jabłek]"),
        f'msgid "{PICKS}"\nmsgid_plural "{PICKS}"\n'
        'msgstr[0] "{n} jabłko"\nmsgstr[1] "{n} jabłka"\nmsgstr[2] "{n} jabłek"',
    ],
)
def test_plurals_follow_the_rule_of_the_file(folder, text):
    po(folder, text, "orchard/locale/pl.po", POLISH)
    run("translate", "orchard", "--language", "pl")
    assert play("ann pick 1", "ann pick 22", "ann pick 5", language="pl") == ["1 jabłko", "22 jabłka", "5 jabłek"]


@pytest.mark.parametrize(
    ("text", "mistakes"),
    [
        (entry(PICKS, ""), []),
        ("#, fuzzy\n" + entry(PICKS, "{n} Äpfel"), []),
        (entry("Pick", "Pflücken") + "\n#: a:1\n" + entry(PICKS, "{bob.name}"), [("translation-values", 6)]),
        (entry(PICKS, "{n}" * 50), [("translation-values", 2)]),
        (f'msgid "{PICKS}"\nmsgstr "{{n}} Äpfel', [("bad-translation-file", 2)]),
        ('# A note\nmsgstr "{n} Äpfel"', [("bad-translation-file", 2)]),
    ],
)
def test_what_cannot_be_used_falls_back_to_the_source(folder, text, mistakes):
    po(folder, text)
    assert [(each.code, each.span.line) for each in po_diagnostics("orchard")] == mistakes
    assert play("ann pick 3") == ['Ann picks 3 "apples".']


@pytest.mark.parametrize(("rule", "is_reported"), [("print(n)", True), ("9**9**9", True), ("n/0", False)])
def test_a_bad_plural_rule_does_not_stop_play(folder, rule, is_reported):
    po(folder, entry(PICKS, "{n} [Apfel|Äpfel]"), plural=f"nplurals=2; plural={rule};")
    assert any(each.code == "bad-translation-file" for each in check(["orchard"])) == is_reported
    assert play("ann pick 1") == ["1 Apfel"]


def test_translate_leaves_a_broken_file_alone(folder):
    path = po(folder, 'msgid "Pick"\nmsgstr "Pflü')
    before, ran = path.read_bytes(), run("translate", "orchard", "--language", "de")
    assert (ran.exit_code, path.read_bytes()) == (1, before) and "de.po:2" in ran.output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_a_windows_editor(folder, encoding):
    po(folder, "").write_text(entry(PICKS, "{n} Äpfel"), encoding=encoding, newline="\r\n")
    assert play("ann pick 3") == ["3 Äpfel"]


def test_a_language_is_a_code_and_no_path():
    ran = run("translate", "orchard", "--language", "../de")
    assert ran.exit_code == 2 and "not a language code" in ran.output


def test_lines_lists_refusals_and_one_save_in_two_languages(folder):
    texts = {"Pick": "Obst pflücken", "Hello, {characters}!": "Hallo, {characters}!", "Pick at least one.": "Mehr!"}
    po(folder, "\n".join(entry(*each) for each in texts.items()))
    own = {"Cook": "Köchin", "{left} and {right}": "{left} und {right}", "yes": "ja"}
    po(folder, "\n".join(entry(*each) for each in own.items()), "locale/de.po")
    write(folder, {"game.yaml": GAME.replace("name:", "language: de, name:")})
    lines = "köchin greet ja\nann obst pflücken 0\n? cook.name"
    ran = run("play", "game.yaml", "--save", "save", "--format", "json", input=lines)
    greeted, refused, name = map(json.loads, ran.stdout.splitlines())
    assert greeted["messages"][0]["text"] == "Hallo, Ann, Bob und Köchin!"
    assert (refused["kind"], refused["error"], name["value"]) == ("refused", "Mehr!", "Cook")
    assert "Hallo, Ann, Bob und Köchin!" in run("log", "save").stdout
    assert "Hello, Ann, Bob and Cook!" in run("log", "save", "--language", "en").stdout


def test_a_translated_line_that_waits_is_resumed_in_any_language(folder):
    po(folder, entry("Pick", "Pflücken") + entry("How many?", "Wie viele?"))
    with open_session("game.yaml", folder / "save", at_table=True) as session:
        seen = view(session.game, "ann", "de")
        session.game.play("ann pflücken")
        assert seen.question().prompt == "Wie viele?"
    with open_session("game.yaml", folder / "save", at_table=True) as session:
        assert session.game.answer("2").messages[0].text == 'Ann picks 2 "apples".'


def test_a_text_that_is_quite_new_still_gets_the_old_translation_of_its_key_for_review(folder):
    reword_after_translating(folder, "Picks fruit.", "Gathers the harvest.", "Pflückt Obst.")
    run("translate", "orchard", "--language", "de")
    assert [each.msgstr for each in polib.pofile(folder / "orchard/locale/de.po").fuzzy_entries()] == ["Pflückt Obst."]


def test_a_translation_that_was_set_aside_serves_only_where_no_other_does(folder):
    def set_aside(text):
        return "".join(f"#~ {line}\n" for line in entry("Pick at least one.", text).splitlines())

    def refusal():
        return run("play", "game.yaml", "--language", "de", input="ann pick 0").output

    po(folder, set_aside("Alt."), name="locale/de.po")
    assert "Alt." in refusal()
    po(folder, entry("Pick at least one.", "Neu."))
    assert "Neu." in refusal()
