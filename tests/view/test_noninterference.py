"""Two games that differ only in a secret look the same to every other seat, in every face.

Each case plays the same seeded lines in both games, and compares all that each face shows after every line.
"""

import random

import pytest

import rulewright
from rulewright.book.printing import print_book, print_cards, print_sheets
from rulewright.cli.prompt.main_loop import Prompt
from rulewright.lang.errors import Invalid, Refused
from rulewright.saves.exports import log_markdown
from rulewright.saves.session import open_session
from rulewright.web.table import action_forms
from rulewright.web.table.screens import Screens
from rulewright.web.table.settings import TableSettings
from rulewright.web.table.table import Table
from support import write
from support.prompts import Scripted, offered

CAMPAIGN = """
campaign: {{name: Twins, packs: [energy], mode: {mode}, deal: {{{deal}}}}}
places:
  yard: {{}}
  hall: {{neighbours: [yard]}}
  {crypt}
characters:
  ann: {{class: thief, place: yard}}
  bob: {{class: wizard, place: yard, spells: [shield]}}
  ogre: {{npc: true, place: yard, doom: {doom}, text: Doomed in {doom}.}}
  {lurker}
spells:
  {spell}
stats:
  doom: {{default: 1, seen_by: gm}}
conditions:
  marked: {{fields: {{depth: {{default: {depth}}}}}}}
actions:
  brand: {{effect: 'give(actor, marked)'}}
"""
PLAIN = {
    "mode": "fingers",
    "deal": "",
    "crypt": "",
    "lurker": "",
    "spell": "glow: {name: Glow, text: Shine., cost: 1}",
    "doom": 3,
    "depth": 2,
}
HIDDEN = {
    "crypt": "crypt: {neighbours: [yard], gm_only: true}",
    "lurker": "lurker: {npc: true, place: yard, gm_only: true}",
    "spell": "glow: {name: Glow, text: Shine., cost: 1}\n  curse: {name: Curse, text: Ouch., cost: 1, gm_only: true}",
}
HAND = {"mode": "hand", "deal": "ann: [2H, 3H, 4H, 5H, 6H, 7H], bob: [AS, 2S, 3S, 4S, 5S, 6S]"}
# For each secret: how the two games are set up, and the seat that may know it.
SECRETS = {
    "a hidden entry": ({}, HIDDEN, "gm"),
    "a stat of the GM's": ({}, {"doom": 8}, "gm"),
    "a condition's field": ({}, {"depth": 7}, "gm"),
    "a hand": (HAND, HAND | {"deal": HAND["deal"].replace("H", "C")}, "ann"),
    "a sealed answer": ({}, {"bid": "7"}, "ann"),
}
LINES = ["ann move", "bob move", "ann brand", "bob brand", "ann rest", "bob attack", "bob cast shield", "bob cast"]
MISTAKES = ["ann move cryp", "bob attack lurkr", "bob cast curs", "ann attack nobody"]
COMMANDS = ["sheet", "sheet ogre", "sheet bob", "sheet lurker", "help", "help ogre", "help spells", "help places"]
COMMANDS += ["help curse", "log", "why", "why ogre.doom", "? ogre.doom", "? ann.hand", "odds ann rest of ogre.doom"]
HALF_LINES = ["", "l", "ann move ", "ann move cr", "bob attack ", "bob cast ", "gm set ", "gm give bob c", "help cu"]
HALF_LINES += ["gm move ann ", "ann test card=", "why l", "lurker ", "gm bring "]

# Each has a preview, and choices that are refused.
FORMS = [("move", {}), ("attack", {}), ("attack", {"target": "ogre"}), ("cast", {}), ("rest", {}), ("brand", {})]
FORMS += [("move", {"place": "hall"}), ("cast", {"spell": "shield", "target": "ogre", "extra": "2"})]


def script(seed):
    """Returns lines to play. The last stops at a question, with Ann's answer sealed if the mode has her bid."""
    rng = random.Random(seed)
    return [*rng.sample(LINES + MISTAKES, 8), "ann brand", "ann attack bob"]


def play(player, secret, seed):
    """Plays the script through one face, and yields after each step."""
    lines = script(seed)
    for line in lines:
        question = player.play(line)
        yield
        # An answer that would be shown, such as a card from the hand, is no secret any more. So that action stops.
        while question and not (question.secret and (question.seat != "ann" or question.name != "bid")):
            text = secret.get("bid", "3") if question.secret else question.choices[0][0] if question.choices else ""
            if line != lines[-1] and question.secret:
                break
            question = player.answer(text, question.seat)
            yield
        if question and line != lines[-1]:
            player.cancel()


class ThroughTheApi:
    def __init__(self, path):
        self.game, self.outcomes = rulewright.load(path, seed=1), []

    def _move(self, seat, outcome):
        self.outcomes.append((seat, outcome))
        return self.game._game.question

    def play(self, line):
        return self._move(line[:3], self.game.seat(line[:3]).play(line))

    def answer(self, text, seat):
        return self._move(seat, self.game.seat(seat).answer(text))

    def cancel(self):
        self.game.seat("gm").cancel()

    def shown_to(self, seat):
        told = [outcome for whom, outcome in self.outcomes if whom == seat]
        return self.game.seat(seat).view(), told, log_markdown(self.game._game, seat)


class ThroughTheTable:
    def __init__(self, path):
        session = open_session(path, seed=1, at_table=True)
        self.table, self.errors = Table(session, TableSettings()), []
        self.screens = Screens(self.table, "", True)

    def _move(self, seat, move):
        try:
            move()
        except (Invalid, Refused) as fault:
            self.errors.append((seat, str(fault)))
        return self.table.game.question

    def play(self, line):
        return self._move(line[:3], lambda: self.table.play(line[:3], line))

    def answer(self, text, seat):
        return self._move(seat, lambda: self.table.answer(seat, text, {}))

    def cancel(self):
        self.table.undo()

    def shown_to(self, seat):
        sections = self.screens.quick_sections(seat) | self.screens.full_sections(seat, ())
        sections |= {"step": None, "gm": None}  # Both hold what is drawn at random for each table.
        forms = [
            action_forms.form(self.screens.table, seat, seat, action, answers)
            for action, answers in FORMS
            if seat != "gm"
        ]
        return sections, forms, [error for whom, error in self.errors if whom == seat], self.table.view(seat).log()


def campaigns(tmp_path, secret):
    for at, settings in enumerate(SECRETS[secret][:2]):
        yield write(tmp_path, {f"{at}/game.yaml": CAMPAIGN.format(**PLAIN | settings)}), settings


@pytest.mark.parametrize("face", [ThroughTheApi, ThroughTheTable])
@pytest.mark.parametrize("secret", SECRETS)
def test_only_its_owner_can_tell_a_secret(tmp_path, secret, face):
    runs = []
    for path, settings in campaigns(tmp_path, secret):
        player = face(path)
        runs.append(
            [{seat: player.shown_to(seat) for seat in ("gm", "ann", "bob")} for _ in play(player, settings, secret)]
        )
    owner, differing = SECRETS[secret][2], set()
    for one, other in zip(*runs, strict=True):
        differing |= {seat for seat in one if one[seat] != other[seat]}
        assert one | {owner: None} == other | {owner: None}
    # The API gives an answer back to nobody, not even to who sealed it.
    assert differing == {owner} or (secret, face) == ("a sealed answer", ThroughTheApi)


def shared_screen(path, settings, seed):
    """Types the script at the prompt, and returns the open screen and all that Tab offered."""
    session, offers = open_session(path, seed=1, at_table=True), []
    game, rng = session.game, random.Random(seed)
    lines = [each for line in script(seed) for each in (*rng.sample(COMMANDS, 2), line)]
    lines[-1:] = [*COMMANDS, lines[-1]]

    def next_key():
        if (question := game.question) is None:
            offers.extend(offered(game, line) for line in rng.sample(HALF_LINES, 3))
            return lines.pop(0) if lines else EOFError
        if not question.secret:
            return question.choices[0][0] if question.choices else ""
        if not lines:
            return settings.get("bid", "3") if (question.seat, question.name) == ("ann", "bid") else EOFError
        return "cancel"

    screen = Scripted(next_key)
    screen.confirm = lambda question, default: "cancel" in question
    Prompt(session, screen, "game").main_loop()
    return screen.text, offers


@pytest.mark.parametrize("secret", SECRETS)
def test_the_shared_screen_tells_no_secret(tmp_path, secret):
    one, other = (shared_screen(path, settings, secret) for path, settings in campaigns(tmp_path, secret))
    assert "Marked" in one[0] and any(one[1])
    assert one == other


@pytest.mark.parametrize("secret", [each for each in SECRETS if each != "a sealed answer"])
def test_the_players_book_tells_no_secret(tmp_path, secret):
    def printed(path):
        game = open_session(path, seed=1).game
        game.play("ann brand")
        return print_book(game, form="markdown"), print_sheets(game), print_cards(game, ["spells", "characters"])

    one, other = (printed(path) for path, _ in campaigns(tmp_path, secret))
    assert "Marked" in one[1]
    assert one == other
