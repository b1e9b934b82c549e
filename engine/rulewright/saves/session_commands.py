"""Commands that are no action in the game, such as `undo`. The prompt, a piped game and the GM's page share them."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.game.answers.lines import split
from rulewright.game.answers.word_grouping import action_at
from rulewright.game.game import Game, Outcome, failed
from rulewright.game.gm.command_parser import verbs
from rulewright.game.gm.explanations import why
from rulewright.game.records import Message
from rulewright.game.view.partial_lines import starts_with_actor_and_action
from rulewright.lang.errors import Invalid
from rulewright.lang.text import compose, translatable
from rulewright.lang.vocabulary import GM, fold
from rulewright.saves.session import Session

COMMANDS = {
    usage.split()[0]: (usage, text)
    for usage, text in (
        ("help [TOPIC]", translatable("Lists what can be done now, or explains an action, a rule or any entry.")),
        ("story", translatable("Tells the opening of the story again.")),
        ("sheet [WHO]", translatable("Shows the players' sheets, or one sheet.")),
        ("secrets WHO", translatable("Shows a whole sheet to the one who may see it, and nobody else.")),
        ("notes [WHO]", translatable("Shows the GM alone the GM's notes, or all that the GM may see of one sheet.")),
        ("new [NAME]", translatable("Makes a character, one question at a time.")),
        ("undo", translatable("Takes back the last action.")),
        ("redo", translatable("Puts back what was undone.")),
        ("why [WHO.STAT]", translatable("Explains the last outcome, or a number on a sheet. It is for the GM.")),
        ("odds LINE [of EXPRESSION]", translatable("Gives the GM the exact chances of a line, from here.")),
        ("mode [MODE]", translatable("Lists the modes, or swaps to one.")),
        ("option [OPTION=VALUE]", translatable("Lists the options, or sets one.")),
        ("reload", translatable("Reads the packs again, and tells what has changed.")),
        (
            "log [SEAT] [FILE.md]",
            translatable("Shows what the table or one seat saw lately, or writes all that a seat saw."),
        ),
        ("scenario [COUNT] [FILE]", translatable("Writes the last action, or several, as a test.")),
        ("save [FILE]", translatable("Keeps the game in a file from now on.")),
        ("quit", translatable("Leaves, and offers to keep the game.")),
    )
}
ALIASES = {"?": "help", "exit": "quit", "look": "sheet", "sheets": "sheet", "options": "option", "modes": "mode"}


def command_in(game: Game, line: str) -> tuple[str, str]:
    """Splits off the first word. It is empty if the line is an action of someone who has that word as a name."""
    words = line.split() or [""]
    if starts_with_actor_and_action(game, words):
        return "", line
    first = words[0]
    return fold(first), line.strip()[len(first) :].strip()


def is_action(game: Game, words: list[str]) -> bool:
    """Tells whether the words begin with an action or a verb of fiat."""
    names = game.rules.names
    return bool(action_at(words, names)) or fold(words[0]) in verbs(names)


def prompt_command_in(game: Game, line: str) -> tuple[str, str]:
    """Splits off the first word as a person means it: it may be an alias of a command, and may follow `gm`."""
    word, rest = command_in(game, line)
    # An action of one word gives way to a command, and one of several does not: `new day`.
    if action_at(line.split(), game.rules.names) > (word in COMMANDS):
        return "", line
    if word == GM and fold(rest.partition(" ")[0]) in COMMANDS and not is_action(game, rest.split()):
        return prompt_command_in(game, rest)
    return ALIASES.get(word, word), rest


def _alone(word: str, step: Callable[[Session], Outcome]) -> Callable[[Session, str], Outcome]:
    def control(session: Session, rest: str) -> Outcome:
        if rest:
            raise Invalid(
                compose("`{word}` takes nothing after it", word=word), compose("write `{word}` alone", word=word)
            )
        return step(session)

    return control


def _mode(session: Session, rest: str) -> Outcome:
    if not rest:
        raise Invalid(translatable("`mode` needs the mode to swap to"), translatable("write `mode ID`"))
    return session.reload(mode=fold(rest))


def read_options(rest: str) -> dict[str, str]:
    """Reads what follows `option`. Raises Invalid."""
    words = split(rest)
    if len(words) == 2 and not (words[0][0] or words[1][0]):
        words = [(words[0][1], words[1][1])]
    if not words or not all(key for key, _ in words):
        raise Invalid(
            translatable("`option` needs an option and its value"), translatable("write `option OPTION=VALUE`")
        )
    return {fold(key): value for key, value in words}


def _why(session: Session, rest: str) -> Outcome:
    return Outcome("done", messages=(Message("\n".join(why(session.game, rest)), seats=(GM,)),))


CONTROLS: dict[str, Callable[[Session, str], Outcome]] = {
    "undo": _alone("undo", lambda session: session.game.undo()),
    "redo": _alone("redo", lambda session: session.game.redo()),
    "cancel": _alone("cancel", lambda session: session.game.cancel()),
    "reload": _alone("reload", lambda session: session.reload()),
    "mode": _mode,
    "option": lambda session, rest: session.reload(options=read_options(rest)),
    "why": _why,
}


def control(session: Session, word: str, rest: str) -> Outcome:
    try:
        return CONTROLS[word](session, rest)
    except Invalid as fault:
        return failed(fault)
