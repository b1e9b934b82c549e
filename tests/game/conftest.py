import pytest
from click.testing import CliRunner

from rulewright.cli import group


@pytest.fixture
def printed():
    """Runs a command in this process, and gives what it printed."""
    return lambda *args, input="": CliRunner().invoke(group, [*map(str, args)], input, catch_exceptions=False).stdout
