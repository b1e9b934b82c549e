"""Takes an action back, or puts it back, by its recorded changes. Neither runs a rule."""

from __future__ import annotations

from rulewright.game.history import History
from rulewright.game.migration.adaptation import adapt
from rulewright.game.records import Message, PlayedAction
from rulewright.game.run import Run
from rulewright.lang.text import compose
from rulewright.lang.vocabulary import GM


def undo_or_redo(run: Run, history: History, seed: int, played: PlayedAction, backwards: bool) -> list[Message]:
    """Moves the world and the history over one action, and gives the messages that say so.

    The state that an action left under earlier rules is adapted to the present ones. If that raises PackError, nothing
    has changed.
    """
    world = run.world.copy()
    world.apply(history.adapted, backwards=True)
    if not backwards:
        world.apply(played.adapted)
    # The state as the last action that will stand left it. `adapted` leads from there to the present rules.
    world.apply(played.changes, backwards)
    left = world.copy()
    if backwards:
        left.apply(played.adapted, backwards=True)
    count = played.number + (not backwards)
    told = adapt(Run(run.rules, world), seed, count, checks=False) if played.edition != history.edition else []
    changes = run.world.changes_to(world)
    history.move(count, left.changes_to(world), changes)
    run.world.apply(changes)
    return [_announcement(run, played, backwards), *told]


def _announcement(run: Run, played: PlayedAction, backwards: bool) -> Message:
    """Says what was undone or redone, without its answers. What the GM or an NPC did may be a secret in itself."""
    is_secret = played.action_label in run.hidden.labels() or run.seat_of(played.actor) == GM
    text = compose("Took back: {line}." if backwards else "Played again: {line}.", line=played.heading)
    return Message.of(text, (GM,) if is_secret else None)
