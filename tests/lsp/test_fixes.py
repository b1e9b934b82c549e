"""A fix turns a file with one mistake into the file that was meant, in each of YAML's styles."""

import pytest

from rulewright.checking.checker import check
from rulewright.lsp.editor_diagnostics import editor_diagnostic
from rulewright.lsp.fixes import fixes_in_file
from rulewright.packs.loader import Loader

HEADER = """\
pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}
spells:
  hail:
    name: Hail 🌨
    cost: 1
    params: {target: character}
"""


def block(*lines):
    return "    effect: |\n" + "".join(f"      {line}\n" for line in lines)


HIT, IF = "damage(target, 1)", "if target.npc then"
CASES = [
    (block("damage(targt, 1)"), block(HIT)),
    (block("damge(target, 1)"), block(HIT)),
    (block("damage(target, target.enrgy)"), block("damage(target, target.energy)")),
    (block("damage(target, energy)"), block("damage(target, caster.energy)")),
    (block('say("🌨 {targt}")'), block('say("🌨 {target}")')),
    (block(HIT).replace("effect", "efect"), block(HIT)),
    (block(IF, f"  {HIT}  # ouch", HIT), block(IF, f"  {HIT}  # ouch", "end", HIT)),
    (block(IF, f"  {HIT}", "else", f"  {HIT}"), block(IF, f"  {HIT}", "else", f"  {HIT}", "end")),
    (block(IF, HIT, HIT), block(IF, HIT, HIT, "end")),
    (block(IF, f"  {IF}", f"    {HIT}", "end"), block(IF, f"  {IF}", f"    {HIT}", "  end", "end")),
    (f"    effect: {IF} {HIT}\n", f"    effect: {IF} {HIT} end\n"),
    (f'    effect: "{IF} say(\\"a\\")"\n', f'    effect: "{IF} say(\\"a\\") end"\n'),
    (block("if target.npc", HIT, "end"), block(IF, HIT, "end")),
    (block(IF, HIT, "endif"), block(IF, HIT, "end")),
    (block("if target.energy = 1 then", HIT, "end"), block("if target.energy == 1 then", HIT, "end")),
    (block("if target.npc&&caster.npc then", HIT, "end"), block("if target.npc and caster.npc then", HIT, "end")),
    (block("damage(target, 1  # ouch"), block(f"{HIT}  # ouch")),
    (block("say(“It’s cold”)"), block('say("It’s cold")')),
    ('    effect: "say(“Cold”)"\n', '    effect: "say(\\"Cold\\")"\n'),
    ("    effect: 'say(“It’s cold”)'\n", "    effect: 'say(\"It’s cold\")'\n"),
    (f"    effect:\xa0{HIT}\n", f"    effect: {HIT}\n"),
    (block("damage(target, 2 × 3)"), block("damage(target, 2 * 3)")),
    (f"{block(HIT)}  sleet\n    like: hail\n", f"{block(HIT)}  sleet:\n    like: hail\n"),
    (f"\t\ttext: Cold.\n\t\teffect: {HIT}\n", f"    text: Cold.\n    effect: {HIT}\n"),
]


def found_in(path, text):
    loader = Loader({path: HEADER + text})
    errors = [each for each in check([path], loader) if each.severity == "error"]
    return errors, [fix for each in errors for fix in fixes_in_file(editor_diagnostic(each), loader.file(path))]


@pytest.mark.parametrize(("wrong", "right"), CASES)
def test_a_fix_gives_what_was_meant(tmp_path, wrong, right):
    errors, fixes = found_in(tmp_path / "frost.yaml", wrong)
    assert len(fixes) == 1, errors
    text = HEADER + wrong
    assert text[: fixes[0].start] + fixes[0].text + text[fixes[0].end :] == HEADER + right
    assert found_in(tmp_path / "frost.yaml", right) == ([], [])


@pytest.mark.parametrize(
    "script", ["damage(target, qqqq)", "unless target.npc then stop end", "damage(target's hp, 1)"]
)
def test_help_that_leaves_something_open_has_no_fix(tmp_path, script):
    errors, fixes = found_in(tmp_path / "frost.yaml", block(script))
    assert errors and not fixes


def test_a_range_gets_its_quotes(tmp_path):
    text = "pack:\n  requires:\n    energy: >=1\n"
    loader = Loader({tmp_path / "frost.yaml": text})
    file = loader.file(tmp_path / "frost.yaml")
    [[fix]] = [fixes_in_file(editor_diagnostic(each), file) for each in file.problems]
    assert text[: fix.start] + fix.text + text[fix.end :] == text.replace(">=1", '">=1"')
