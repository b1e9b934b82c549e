import pytest
from click.testing import CliRunner

from rulewright.cli import group


@pytest.fixture
def run_book():
    return lambda *args: CliRunner().invoke(group, ["book", *map(str, args)], catch_exceptions=False)


@pytest.fixture
def book(run_book, tmp_path):
    """The text of what `book` writes."""

    def write_book(path, *flags, out="book.md"):
        done = run_book(path, "--out", tmp_path / out, *flags)
        assert done.exit_code == 0, done.output
        return (tmp_path / out).read_text(encoding="utf-8")

    return write_book
