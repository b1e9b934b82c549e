"""What the handler tells the code editor and the list of problems."""

import pytest

from rulewright.web.studio.project import Project
from support import write

HEADER = 'pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}\n'
SPELL = """\
  {id}:
    name: Hail {id} 🌨
    cost: 1
    params: {{target: character}}
    effect: |
      say("🌨")
      damage(target, 1)
"""
SPELLS = "spells:\n" + "".join(SPELL.format(id=f"hail_{number}") for number in range(40))
HAIL = {"scope": "", "section": "spells", "id": "hail_0"}


@pytest.fixture
def project(tmp_path):
    write(tmp_path, {"pack.yaml": HEADER, "spells.yaml": SPELLS})
    return Project(tmp_path)


def save(project, text, name="spells.yaml"):
    (project.root / name).write_text(text, encoding="utf-8")
    return {"do": "editor.check", "paths": [name]}


def test_a_problem_has_its_place_and_its_fix_in_the_file_and_in_the_script(ask, project):
    text = SPELLS.replace("damage(target", "damage(targt", 1)
    [problem] = ask(project, save(project, text))["problems"]
    assert [problem[key] for key in ("file", "own", "line", "column")] == ["spells.yaml", True, 8, 14]
    assert (problem["selection"], problem["field"]) == (HAIL, ["effect"])
    [fix] = problem["fixes"]
    assert text[: fix["start"]] + fix["text"] + text[fix["end"] :] == SPELLS
    script = problem["script"]
    assert script["text"][script["start"] : script["end"]] == "targt"
    assert script["fixes"] == [{"title": "Change to target", "start": 16, "end": 21, "text": "target"}]


def test_quick_checks_keep_what_a_full_check_found_elsewhere_and_agree_with_the_next(ask, project):
    save(project, "conditions:\n  chilled: {nme: Chilled}\n", "conditions.yaml")
    text = SPELLS[:-3] + "zzz)\n"
    save(project, text)
    # A job runs in another process, which shares nothing but the files.
    full = ask(project.path, {"do": "editor.check"})
    ask(project, {"do": "editor.remember", "checked": full["checked"]})
    quick = ask(project, save(project, text.replace("cost: 1\n", "cost: 1\n    txt: Cold.\n", 1)))["problems"]
    assert len(quick) == 3
    assert quick == ask(project.path, {"do": "editor.check"})["problems"]
    (project.root / "conditions.yaml").unlink()
    assert ask(project, {"do": "editor.check", "paths": ["conditions.yaml"]})["problems"] == quick[1:]


def test_a_full_check_of_an_older_text_is_not_remembered(ask, project):
    save(project, SPELLS.replace("cost", "cots", 1))
    old = ask(project.path, {"do": "editor.check"})
    assert old["problems"] and not ask(project, save(project, SPELLS + "\n"))["problems"]
    ask(project, {"do": "editor.remember", "checked": old["checked"]})
    assert ask(project, {"do": "editor.check", "paths": []})["problems"] == []


def test_a_mistake_in_a_header_a_patch_or_a_campaign_leads_to_its_form(ask, project):
    save(project, HEADER.replace("name:", "nme: X, name:"), "pack.yaml")
    save(project, "patch:\n  conditions:\n    fled: {nme: Gone}\n", "patches.yaml")
    save(project, "campaign: {name: Game, packs: [.]}\ncharacters:\n  ada: {nme: Ada}\n", "game.yaml")
    found = {tuple(each["selection"].values()) for each in ask(project, {"do": "editor.check"})["problems"]}
    assert ("", "pack", "") in found
    save(project, HEADER, "pack.yaml")
    found = {tuple(each["selection"].values()) for each in ask(project, {"do": "editor.check"})["problems"]}
    assert found >= {("", "conditions", "fled"), ("game.yaml", "characters", "ada")}


def test_other_files_have_no_problems_and_nonsense_is_refused(ask, project):
    assert ask(project, save(project, "a: [", "notes.md")) == {"problems": []}
    assert ask(project, {"do": "editor.check", "paths": ["../outside.yaml", "gone.yaml"]}) == {"problems": []}
    assert "did not understand" in ask(project, {"do": "editor.remember", "checked": {"found": 1}})["error"]


def at(ask, project, question, place, text):
    request = {"place": place, "text": text.replace("¦", ""), "offset": text.index("¦")}
    return ask(project, {"do": f"editor.{question}"} | request)


def names(reply):
    return [each["name"] for each in reply["options"]]


def test_completion_and_hover_use_the_editors_text_and_leave_the_file_alone(ask, project):
    place = {"file": "spells.yaml"}
    assert "energy" in names(at(ask, project, "complete", place, SPELLS.replace("target, 1", "target.¦", 1)))
    assert "text" in names(at(ask, project, "complete", place, SPELLS + "    te¦"))
    assert names(at(ask, project, "complete", place, SPELLS + "  sleet:\n    name: Te¦")) == []
    assert at(ask, project, "hover", place, SPELLS.replace("damage", "dam¦age", 1))["text"].startswith("damage(")
    assert ask(project, {"do": "editor.check"})["problems"] == []


@pytest.mark.parametrize("text", ['let chill = 2\nsay("🌨")\ndamage(target, ¦', "let chill = 2 damage(target, ch¦)"])
def test_a_script_gets_completion_for_text_that_is_not_in_its_file_yet(ask, project, text):
    assert "chill" in names(at(ask, project, "complete", {"selection": HAIL, "field": ["effect"]}, text))
    assert (project.root / "spells.yaml").read_text(encoding="utf-8") == SPELLS


def test_a_built_in_script_gets_completion_before_it_is_patched(ask, project):
    place = {"selection": {"scope": "", "section": "actions", "id": "cast"}, "field": ["effect"]}
    assert "energy" in names(at(ask, project, "complete", place, "let left = actor.¦"))
    place["selection"]["id"] = "no_such_action"
    assert at(ask, project, "complete", place, "¦")["options"] == []


def test_the_keys_of_scripts_come_from_the_packs(ask, project):
    save(project, "kinds:\n  omens:\n    singular: omen\n    scripts:\n      foretell: {}\n", "kinds.yaml")
    language = ask(project, {"do": "editor.language", "keys": True})
    assert {"effect", "foretell"} <= {*language["keys"]} and not {"name", "text"} & {*language["keys"]}
    assert "then" in language["keywords"]
