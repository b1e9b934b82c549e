"""The real prompt, in a pseudo-terminal."""

import io
import os
import re

import pytest

from support import COMMAND

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.posix
PRIVATE_PAGE = re.compile(r"\x1b\[\?1049h.*?\x1b\[\?1049l", re.DOTALL)


def spawn(folder, *args, term="xterm"):
    # Nothing here answers a terminal's request for the cursor's position.
    env = os.environ | {"TERM": term, "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
    child = pexpect.spawn(
        COMMAND[0], ["play", *args], cwd=folder, env=env, encoding="utf-8", timeout=60, dimensions=(40, 200)
    )
    child.logfile_read = io.StringIO()
    return child


def talk(child, *steps):
    for awaited, keys in steps:
        child.expect_exact(awaited)
        child.send(keys)


def ended(child):
    """All that reached the terminal."""
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0
    return child.logfile_read.getvalue()


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_secret_answers_never_reach_the_screen(tmp_path, term):
    child = spawn(tmp_path, term=term)
    talk(
        child,
        ("Tab completes", "gm give mira learned whisper\r"),
        ("The GM gives", "mira test\r"),
        ("Type a number", "deadly\r"),
        ("How many fingers", "4711\r"),
        ("will not do", "5\r"),
        # Typed ahead, before the question is on the screen.
        ("Mira fails, with 5 against a DS of 9", "mira cast whisper pip\rXYZZY\r"),
        ("look away", "\r"),
        ("whispers", "\r"),
        ("\x1b[?1049l", "gm npc orc 0815\r"),
        ("will not do", "\x1b[A"),
        ("orc", "\r"),
        ("How much", "\x03"),
        ("Cancelled.", "\x1b[31mpip rest\r"),
        ("Pip rests", "\x04"),
        ("game?", "n\r"),
    )
    everything = ended(child)
    shared = PRIVATE_PAGE.sub("", everything)
    assert "XYZZY" in everything and not re.search("[XYZ]{2}|deadly|4711|0815", shared)
    assert not list(tmp_path.iterdir())


def test_a_hand_stays_on_its_private_page_and_the_game_is_kept(tmp_path):
    child = spawn(tmp_path, "museum_job", "--mode", "hand", "--seed", "1")
    talk(child, ("Raven only", "\r"), ("new hand is", ""))
    child.expect(r"(\S+), ")
    card = child.match[1]
    talk(
        child,
        ("hide", "\r"),
        ("look away", "\r"),
        ("new hand is", "\r"),
        ("\x1b[?1049l", "raven task dexterity lock_p"),
        ("icking", "\t\r"),
        ("How hard", "\r"),
        ("look away", "\r"),
        ("Which card", f"{card}\r"),
        (f"Raven turns up {card}", "quit\r"),
        ("game?", "\r"),
        ("file?", "\r"),
    )
    before, _, _ = PRIVATE_PAGE.sub("", ended(child)).partition("Raven turns up")
    assert not re.search("[♣♦♥♠]", before)
    assert (tmp_path / "the_museum_job.save").exists()
