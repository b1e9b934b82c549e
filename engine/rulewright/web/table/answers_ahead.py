"""The answers that the GM lays down for a player's next action, as actions are played, undone and redone."""

from __future__ import annotations

from rulewright.game.game import Game
from rulewright.game.records import Message, PlayedAction
from rulewright.game.view import view
from rulewright.lang.vocabulary import GM
from rulewright.web.table.settings import TableSettings, UsedAnswers


def drop_unfitting(settings: TableSettings, game: Game) -> list[Message]:
    """Drops the answers that no longer fit, and returns a notice of each for the GM."""
    notices = []
    for who, answers in settings.ahead.items():
        for key in [key for key, text in answers.items() if not view(game, GM).accepts_extra(key, text)]:
            answer, name = f"{key.rpartition('.')[2]}={answers.pop(key)}", view(game, GM).name(who)
            notices.append(Message(f"`{answer}` for {name}'s next action no longer fits, and is dropped.", seats=(GM,)))
    return notices


def record_use(settings: TableSettings, played: PlayedAction) -> None:
    """Takes away the answers with which a new action began. One laid down while it waited is for the next."""
    settings.used_ahead = [each for each in settings.used_ahead if each["number"] < played.number]
    given = {(reply.name, reply.text) for reply in played.replies if reply.nth is None}
    ahead = settings.ahead.get(played.actor, {})
    if used := {key: text for key, text in ahead.items() if (key.rpartition(".")[2], text) in given}:
        settings.used_ahead.append(UsedAnswers(number=played.number, line=played.line, answers=used))
        use_again(settings, played)


def bring_back(settings: TableSettings, undone: PlayedAction) -> None:
    """Lays down again what an action had used. An answer that the GM has given since then stands."""
    if used := _used_by(settings, undone):
        settings.ahead[undone.actor] = used | settings.ahead.get(undone.actor, {})


def use_again(settings: TableSettings, redone: PlayedAction) -> None:
    for key, text in _used_by(settings, redone).items():
        if settings.ahead.get(redone.actor, {}).get(key) == text:
            del settings.ahead[redone.actor][key]


def _used_by(settings: TableSettings, played: PlayedAction) -> dict[str, str]:
    # The line is compared too, since the save may have been played at the prompt in between.
    found = (each for each in settings.used_ahead if (each["number"], each["line"]) == (played.number, played.line))
    return next((each["answers"] for each in found), {})
