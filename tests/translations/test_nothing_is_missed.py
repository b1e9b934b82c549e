"""Plays the bundled games in a made-up language, and looks for English."""

import random

import pytest

from rulewright.book.blurbs import Describer
from rulewright.cli.piped import play_piped
from rulewright.game.game import Game
from rulewright.game.view import view
from rulewright.packs.setups import load_rules
from rulewright.saves.session import Session
from support import start, write
from support.made_up_language import install, missed_words
from support.random_lines import random_line

# `random_line` types these as names, and they are shown as they were typed.
TYPED = {"ogre", "Ogre", "attic", "Attic", "Old", "Tom", "it", "It", "s", "S", "late", "Late"}
GAMES = [("rickety_bridge", "fingers"), ("rickety_bridge", "cards"), ("museum_job", "d10"), ("museum_job", "hand")]


def missed(texts):
    return sorted({text for text in texts if set(missed_words(text)) - TYPED})


@pytest.mark.parametrize(("campaign", "mode"), GAMES)
def test_piped_play_and_the_sheets_have_no_english(campaign, mode, capsys):
    game = Game(load_rules(campaign, mode), 1)
    session, language, rng = Session(campaign, game, {}), install(game.rules), random.Random(1)
    session.opening = game.open()
    play_piped(session, (random_line(game, rng) for _ in range(200)), False, language)
    said, seen = capsys.readouterr().out.splitlines(), view(game, "gm", language)
    assert len(game.history) > 20
    for sheet in map(seen.sheet, seen.in_play()):
        said += [sheet.name, *(each.title for each in sheet.conditions)]
        said += [text for stat in sheet.stats for text in (seen.translator.text(stat.field.name), stat.words)]
    assert not missed(said), "\n".join(missed(said))


@pytest.mark.parametrize(("campaign", "mode"), GAMES)
def test_questions_and_previews_have_no_english(campaign, mode):
    game = Game(load_rules(campaign, mode), 1, at_table=True, typed_chance=False)
    language, said = install(game.rules), []
    game.open()
    for who in view(game, "gm").players():
        seen = view(game, who, language)
        for action in seen.actions(who):
            form, preview = seen.previewed_form(who, action.id, {})
            said += [*preview.changes, preview.uncertainty, preview.refusal]
            questions = [slot.question for slot in form.slots]
            if game.play(f"{who} {action.id}").question:
                questions.append(view(game, game.question.seat, language).question())
                game.cancel()
            said += [text for each in questions for text in (each.prompt, each.help, *dict(each.choices).values())]
    assert len(said) > 50
    assert not missed(said), "\n".join(missed(said))


UNDESCRIBED = """
campaign: {name: Bog, packs: [energy]}
tables:
  finds: {rows: [A boot, A coin]}
conditions:
  thorny:
    fields: {thorns: {default: 2}}
    when:
      lost_energy: |
        if event.in_melee then damage(event.source, 2) end
        self.thorns -= 1
        if self.source != gm then heal(bearer, 1) end
spells:
  leech:
    name: Leech
    cost: 2
    params: {target: character}
    effect: |
      let blood_drawn = 1d4 + extra
      damage(target, blood_drawn)
      for friend in allies(caster) do heal(friend, 1) end
      give(caster, thorny, until=[casting, minutes(10)])
      say(roll_on(finds).text)
"""


def test_scripts_that_are_printed_as_sentences_have_no_english(tmp_path):
    game = start(write(tmp_path, {"bog.yaml": UNDESCRIBED}))
    describer = Describer(game, language=install(game.rules))
    blurbs = [
        describer.blurb(game.rules.entries(section)[id])
        for section, id in [("spells", "leech"), ("conditions", "thorny")]
    ]
    said = [text for each in blurbs for text in (each.text, *(part for note in each.notes for part in note))]
    assert len("".join(said)) > 300
    assert not missed(said), [missed_words(text) for text in said]
