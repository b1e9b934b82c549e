import json

import pytest
from click.testing import CliRunner

from rulewright.cli import group
from support import write

BRIDGE = """
campaign: {name: Bridge, packs: [energy]}
characters:
  bram: {energy: 8}
  pip: {class: thief}
  troll: {npc: true, energy: 7}
encounters:
  bridge:
    sides: {party: [bram], foes: [troll]}
"""


@pytest.fixture
def bridge(tmp_path):
    return write(tmp_path, {"bridge.yaml": BRIDGE})


@pytest.fixture
def cli():
    def run(*args, status=0):
        done = CliRunner(env={"COLUMNS": "300"}).invoke(group, [str(arg) for arg in args], catch_exceptions=False)
        assert done.exit_code == status, done.output
        return json.loads(done.stdout) if "json" in args and done.stdout else done.output

    return run
