import pytest
from lsprotocol import types as lsp

import rulewright
from support import write

HEADER = 'pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}\n'


def spell(id, effect="damage(target, 1)", more=""):
    return f"  {id}:\n    name: A\n    cost: 1\n    params: {{target: character}}\n{more}    effect: {effect}\n"


def brief(diagnostics):
    return [(each.code, each.range.start.line, each.range.start.character) for each in diagnostics]


@pytest.mark.parametrize("dress", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "windows"])
def test_unsaved_text_is_checked_in_utf16_units(fresh, dress):
    text = HEADER + "# An editor ends no line at \u2028\n" + "spells:\n"
    write(fresh.folder, {"one.yaml": text + spell("lance")})
    fresh.type("one.yaml", dress(text + spell("lance", 'say("😀 {target}") damage(targt, 1)')))
    [found] = fresh.diagnostics("one.yaml")
    assert brief([found]) == [("unknown-name", 7, 38)]
    assert found.range.end.character == 43
    assert "did you mean `target`?" in found.message
    fresh.type("one.yaml", dress(text + spell("lance")))
    assert fresh.diagnostics("one.yaml") == []


def test_an_edit_shows_what_it_breaks_in_another_file_until_it_is_closed(fresh):
    header = HEADER.replace("frost", "sleet")
    classes = "classes:\n  witch: {name: W, spell_list: [lance]}\n"
    write(fresh.folder / "sleet", {"pack.yaml": header, "a.yaml": "spells:\n" + spell("lance"), "b.yaml": classes})
    fresh.type("sleet/a.yaml", "spells:\n" + spell("spear"))
    assert brief(fresh.diagnostics("sleet/b.yaml")) == [("unknown-entry", 1, 32)]
    fresh.close("sleet/a.yaml")
    assert fresh.diagnostics("sleet/b.yaml", 2) == []


def test_packs_of_the_workspace_find_one_another_and_other_yaml_is_left_alone(fresh):
    upper = 'pack: {id: upper, name: U, version: 1.0.0, requires: {lower: ">=1"}}\n'
    write(fresh.folder, {"lower/pack.yaml": HEADER.replace("frost", "lower"), "upper/pack.yaml": upper})
    fresh.type("compose.yaml", "services: [\n")
    fresh.type("upper/pack.yaml", upper)
    assert fresh.diagnostics("upper/pack.yaml") == fresh.diagnostics("upper/pack.yaml", 2) == []
    assert fresh.uri("compose.yaml") not in fresh.published


def test_an_editor_that_cannot_watch_files_is_not_asked_to(fresh):
    fresh.type("alone.yaml", HEADER + "spells:\n" + spell("lance", "damage(targt, 1)"))
    assert fresh.diagnostics("alone.yaml")
    assert fresh.registrations.empty()


def test_a_fix_is_offered_in_the_editors_units(fresh):
    fresh.type("fixes.yaml", HEADER + "spells:\n" + spell("hail", 'say("🌨 {targt}")'))
    [found] = fresh.diagnostics("fixes.yaml")
    [action] = fresh.code_actions("fixes.yaml", found.range)
    word = lsp.Range(lsp.Position(6, 21), lsp.Position(6, 26))
    assert (action.title, action.kind) == ("Change to target", "quickfix")
    assert list(action.edit.changes[fresh.uri("fixes.yaml")]) == [lsp.TextEdit(word, "target")]
    assert not fresh.code_actions("fixes.yaml", lsp.Range(lsp.Position(0, 0), lsp.Position(1, 0)))


def test_in_a_large_pack_the_quick_answer_is_that_of_a_whole_check(fresh):
    far = "".join(spell(f"far_{n}", more="    tags: [rare]\n" * (n == 300)) for n in range(400))
    old = spell("old", "damage(targt, 1)")
    files = {"pack.yaml": HEADER.replace("frost", "large"), "far.yaml": "spells:\n" + far, "a.yaml": "spells:\n" + old}
    write(fresh.folder / "large", files)
    fresh.type("large/a.yaml", files["a.yaml"])
    assert brief(fresh.diagnostics("large/a.yaml", 2)) == [("unknown-name", 5, 19)]
    new = spell("new", "if rare in far_399.tags then damage(target, far_7.cots) end") + "  copy: {like: far_200}\n"
    for text, codes in [
        ("spells:\n" + new + old, ["unknown-field", "unknown-name"]),
        ("spells:\n" + new + "\tbroken\n" + old, ["tab"]),
    ]:
        fresh.type("large/a.yaml", text)
        quick, whole = fresh.diagnostics("large/a.yaml"), fresh.diagnostics("large/a.yaml", 2)
        write(fresh.folder / "large", {"a.yaml": text})
        checked = rulewright.check(fresh.folder / "large")
        assert quick == whole
        assert brief(whole) == [(each.code, each.line - 1, each.column - 1) for each in checked]
        assert [each.code for each in whole] == codes
    found = fresh.ask("completion", "large/a.yaml", "spells:\n  copy:\n    like: far_39¦")
    assert found.is_incomplete
    assert "far_399" in [item.label for item in found.items]
