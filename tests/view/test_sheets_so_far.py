"""What a sheet shows while an action waits, and of where others are."""

from rulewright.game.view import view
from support import start, write

GAME = """
campaign: {name: Toll, packs: [core]}
stats:
  grit: {default: 9, seen_by: everyone}
  luck: {default: 9, seen_by: everyone}
characters: {ann: {}, bob: {}}
questions:
  sure: {type: flag, prompt: "Sure?"}
actions:
  strive:
    effect: |
      actor.grit -= 2
      actor.luck -= 2
      tell(actor, "{actor} loses 2 grit.")
      if ask(actor, sure) then say("Done.") end
"""


def stat(game, seat, who, id):
    return next((each.value for each in view(game, seat).sheet(who).stats if each.field.id == id), None)


def test_a_sheet_shows_only_the_changes_that_its_reader_was_told_of(tmp_path):
    game = start(write(tmp_path, {"game.yaml": GAME}))
    game.at_table = True
    assert game.play("ann strive").kind == "asking"
    assert [stat(game, "ann", "ann", id) for id in ("grit", "luck")] == [7, 9]
    assert stat(game, "bob", "ann", "grit") == 9
    assert view(game, "ann").sheet_key("ann")[-1] != view(game, "bob").sheet_key("ann")[-1]
    game.cancel()
    assert stat(game, "ann", "ann", "grit") == 9


def test_players_see_where_each_other_are_but_not_where_an_absent_npc_is(tmp_path):
    text = """
campaign: {name: Far, packs: [energy]}
places: {cave: {}}
characters: {ann: {class: fighter}, bob: {class: fighter}, rat: {npc: true}, ogre: {npc: true, place: cave}}
"""
    game = start(write(tmp_path, {"game.yaml": text}))
    assert [stat(game, "ann", who, "place") for who in ("bob", "rat", "ogre")] == ["here", "here", None]
    assert stat(game, "gm", "ogre", "place") == "cave"
