import json

import pytest
from click.testing import CliRunner

from rulewright.cli import group


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder. Gives its exit status, and its output as `format` says."""
    monkeypatch.chdir(tmp_path)

    def run(*args, format="json"):
        done = CliRunner().invoke(group, [*map(str, args), "--format", format], catch_exceptions=False)
        if done.exit_code == 2:
            return 2, done.stderr
        return done.exit_code, json.loads(done.stdout) if format == "json" else done.stdout

    return run
