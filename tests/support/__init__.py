"""What several test files share."""

import shutil
import subprocess
import sys
import textwrap
from functools import cache
from pathlib import Path

from rulewright.game.game import Game
from rulewright.packs.setups import load_rules

ROOT = Path(__file__).resolve().parents[2]
CONTENT = ROOT / "content"
EXAMPLES = ROOT / "examples"
GAMES = {"energy": "rickety_bridge", "unisystem": "museum_job"}
MODES = ["fingers", "d10", "cards", "hand", "story", "odds_and_evens"]
PAIRINGS = [(game, mode) for game in GAMES.values() for mode in MODES]
# The installed command, as a user runs it.
COMMAND = [shutil.which("rulewright", path=str(Path(sys.executable).parent)) or "rulewright"]


def write(folder, files):
    """Writes {name: text} below a folder, without the text's common indent. Gives the first file's path."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return folder / next(iter(files))


@cache
def _bundled(name, mode, options):
    return load_rules(name, mode, dict(options))


def start(campaign, mode=None, options=None, seed=0, **settings):
    if campaign in GAMES.values():
        rules = _bundled(campaign, mode, tuple((options or {}).items()))
    else:
        rules = load_rules(campaign, mode, options)
    game = Game(rules, seed, **settings)
    game.open()
    return game


def command(*args, input="", cwd=None):
    """Runs `rulewright` in a process of its own."""
    line = [*COMMAND, *map(str, args)]
    return subprocess.run(line, input=input, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120)
