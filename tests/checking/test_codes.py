import ast
import re
import runpy

import pytest
from click.testing import CliRunner

from rulewright.checking.checker import check
from rulewright.checking.codes import codes
from rulewright.cli import group
from support import ROOT

HEADER = "pack: {id: example, name: Example, version: 1.0.0}\n"
REPORTERS = ("error", "warn", "_fail", "ScriptSyntaxError", "YamlSyntaxError")
MAY_REPORT = re.compile(rf"({'|'.join(REPORTERS)})\(|code[=,]")


def found_in(example, folder):
    first, *rest = re.split(r"(?m)^# file: ([\w./]+)(?:, saved as (\S+))?\n", example)
    if first:
        header = "" if re.search("(?m)^(pack|campaign):", first) else HEADER
        (folder / "example.yaml").write_text(header + first, encoding="utf-8")
    for name, encoding, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding=encoding or "utf-8")
    return check([folder / ("example.yaml" if first else rest[0])])


@pytest.mark.parametrize("code", codes())
def test_the_wrong_example_raises_its_code_and_nothing_else(code, tmp_path):
    found = found_in(codes()[code].wrong, tmp_path)
    assert [(each.code, each.severity) for each in found] == [(code, codes()[code].severity)]
    assert found[0].message and found[0].help


@pytest.mark.parametrize("code", codes())
def test_the_right_example_is_clean(code, tmp_path):
    assert [str(each) for each in found_in(codes()[code].right, tmp_path)] == []


def codes_in(path):
    """The words that a module reports as codes: first in a call that reports, or under the name `code`."""
    source = path.read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(source)) if MAY_REPORT.search(source) else ():
        given = []
        if isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) in REPORTERS:
            given = node.args[:1] if len(node.args) >= 3 else []
        elif isinstance(node, ast.keyword) and node.arg == "code":
            given = [node.value]
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
            is_code = getattr(node.targets[0].elts[0], "id", "") == "code"
            given = getattr(node.value, "elts", [])[:1] if is_code else []
        yield from (each.value for each in given if isinstance(each, ast.Constant) and isinstance(each.value, str))


def test_every_code_in_the_engine_has_its_examples():
    reported = {code for path in (ROOT / "engine").rglob("*.py") for code in codes_in(path)}
    assert len(reported) > 50
    assert reported - codes().keys() == set()


def test_the_page_is_current():
    tool = runpy.run_path(str(ROOT / "tools" / "write_diagnostics.py"))
    assert tool["PAGE"].read_text(encoding="utf-8") == tool["page"](), "run tools/write_diagnostics.py"


@pytest.mark.parametrize("typed", ["unknown-name", "UNKNOWN_NAME", "error[unknown-name]:"])
def test_explain_shows_both_examples(typed):
    shown = CliRunner().invoke(group, ["explain", typed]).output
    assert re.search(r"(?s)Wrong:.*tell\(freind.*Right:.*tell\(friend", shown)


def test_explain_lists_the_codes_and_offers_the_near_one():
    listed = CliRunner().invoke(group, ["explain"]).output
    assert all(f"  {code} " in listed for code in codes())
    missed = CliRunner().invoke(group, ["explain", "unkown-name"])
    assert (missed.exit_code, "did you mean `unknown-name`?" in missed.output) == (2, True)
