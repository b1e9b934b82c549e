"""Words the reason why a line was not played, for the seat that reads it."""

from __future__ import annotations

from rulewright.game.answers.values import pieces
from rulewright.game.game import Game, Outcome
from rulewright.game.hidden_entries import NOT_NOW
from rulewright.game.records import Message
from rulewright.game.view import partial_lines
from rulewright.game.view.visibility import SHARED_SCREEN, Visibility
from rulewright.lang.errors import Invalid, LineError, ScriptError
from rulewright.lang.text import compose, translatable
from rulewright.lang.vocabulary import GM


def refusal_for(game: Game, seen: Visibility, outcome: Outcome, line: str) -> str:
    """Returns the outcome's error, or NOT_NOW if that names an entry which is hidden from the seat."""
    fault = outcome.fault
    if not isinstance(fault, LineError | ScriptError):
        return outcome.error
    named = game.run.hidden.named_in(fault) & seen.hidden
    if seen.seat == SHARED_SCREEN and line and isinstance(fault, LineError):
        words = partial_lines.words_of(game, line)
        for word in filter(partial_lines.is_secret, words):
            name = word.field.id if word.field else word.name
            if fault.answer == name or (isinstance(fault, Invalid) and fault.word in pieces(word.text)):
                return compose("The secret `{name}` will not do. Leave it out, and you are asked for it.", name=name)
        if game.run.seat_of(partial_lines.actor_of(game, line)) == GM:
            # What the GM's own line names is on the screen already. A player's may be a mere guess at an id.
            kinds, texts = game.rules.names.kinds.values(), [each for word in words for each in pieces(word.text)]
            named -= {f"{kind.section}.{kind.find(text)}" for kind in kinds for text in texts}
    return NOT_NOW if named else outcome.reason


def withheld_reasons(shown: str, outcome: Outcome) -> list[Message]:
    """Returns a notice for the GM of the real reason, if the refusal that was `shown` kept that back."""
    if not shown.endswith(NOT_NOW):
        return []
    return [
        Message.of(
            compose("A line was refused, for a reason that names something hidden: {reason}", reason=outcome.reason),
            (GM,),
        )
    ]


def refusal_notices(game: Game, line: str, outcome: Outcome) -> list[Message]:
    """Returns a notice for each seat that an action which had waited for answers was refused in the end.

    The reason goes to the seat that began the action, not to the last to answer. The GM hears of a broken script.
    """
    began = game.run.seat_of(partial_lines.actor_of(game, line))
    told = {began, GM} if isinstance(outcome.fault, ScriptError) else {began}
    return withheld_reasons(refusal_for(game, Visibility(game, began), outcome, line), outcome) + [
        Message.of(
            compose("Nothing happened. {reason}", reason=refusal_for(game, Visibility(game, seat), outcome, line)),
            (seat,),
        )
        if seat in told
        else Message(translatable("That action was refused, so nothing happened."), seats=(seat,))
        for seat in Visibility(game, GM).seats()
    ]
