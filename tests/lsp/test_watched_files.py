from support import write

PACK = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: '>=1'}}
classes: {witch: {name: Witch, spell_list: [nip], spell_budget: 1}}
"""


def test_a_mark_goes_when_a_file_that_is_not_open_changes_on_disk(watching_editor):
    editor = watching_editor
    [registration] = editor.registrations.get(timeout=120)
    assert registration.method == "workspace/didChangeWatchedFiles"
    assert "yaml" in registration.register_options["watchers"][0]["globPattern"]
    write(editor.folder, {"pack.yaml": PACK, "spells.yaml": "spells: {}"})
    editor.type("pack.yaml", PACK)
    assert "`nip`" in editor.diagnostics("pack.yaml", 2)[0].message
    write(editor.folder, {"spells.yaml": "spells: {nip: {name: Nip, cost: 1, text: Cold.}}"})
    editor.report_change("spells.yaml")
    assert editor.diagnostics("pack.yaml", 3) == []
