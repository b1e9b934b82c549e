import runpy

from support import ROOT


def test_the_generated_pages_are_current():
    for path, text in runpy.run_path(str(ROOT / "tools" / "reference.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run: python tools/reference.py"
