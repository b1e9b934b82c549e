"""Plays a game from standard input. Each line gets one answer, private messages too, and nobody is asked."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from rulewright.cli.output import echo, echo_json
from rulewright.game.answers.values import as_json, written
from rulewright.game.answers.word_grouping import action_at
from rulewright.game.game import Game, Outcome, failed
from rulewright.game.view import View, view
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.text import Series, translatable
from rulewright.lang.vocabulary import GM
from rulewright.saves.file import SaveError
from rulewright.saves.session import Session
from rulewright.saves.session_commands import CONTROLS, command_in, control

# The prompt's commands that a piped game lacks, and what to do instead.
PROMPT_ONLY = {
    word: help
    for words, help in {
        "help": "run `rulewright play` in a terminal with no pipe; here, write `ACTOR ACTION`, or `? EXPRESSION`",
        "quit exit": "leave it out: a piped game ends where its input does",
        "sheet sheets look secrets": "ask for one stat with `? WHO.STAT`",
        "story notes": "run `rulewright play` in a terminal with no pipe, or read the campaign's file",
        "odds": "run `rulewright odds` on the campaign, or resume the save in a terminal",
        "log scenario": "play with `--save FILE`; then run `rulewright log FILE`, or resume it in a terminal",
        "save": "start the game with `--save FILE`",
        "modes": "swap to a mode with `mode ID`",
        "options": "set one with `option OPTION=VALUE`",
    }.items()
    for word in words.split()
}


def play_piped(session: Session, lines: Iterable[str], in_json: bool, language: str | None = None) -> None:
    """Plays the lines. Raises SaveError if an action cannot be kept, since the lines after it may count on it."""
    game = session.game
    seen = view(game, GM, language)
    if opening := _text(seen, session.opening):
        echo(opening, err=in_json)
    for line in map(_unquoted, lines):
        if not in_json and (not line or line.startswith("#")):
            continue
        try:
            if line.startswith("?"):
                value = game.value(line[1:])
                echo_json({"ok": True, "value": as_json(value)}) if in_json else echo(written(value))
                continue
            outcome = _play(session, line)
        except Invalid as fault:
            outcome = failed(fault)
        except SaveError as error:
            if in_json:
                echo_json(failed(Refused(str(error))).as_json())
            raise
        echo_json(_json(seen, outcome)) if in_json else echo(_text(seen, outcome) or seen.translator.format("Done."))


def _unquoted(line: str) -> str:
    """Strips a line, and drops the quotes around the whole of it, which `echo "…"` passes on in Windows' cmd."""
    return re.sub(r'^"([^"]*)"$', r"\1", line.strip()).strip()


def _play(session: Session, line: str) -> Outcome:
    if not line or line.startswith("#"):
        raise Invalid(
            translatable("this line has nothing to play"), translatable("write `ACTOR ACTION`, or `? EXPRESSION`")
        )
    word, rest = command_in(session.game, line)
    if word == "answer" and session.game.question:
        return session.game.answer(rest)
    if word == "back" and session.game.question:
        return session.game.back()
    if word == "new" and not _is_the_games_word(session.game, line):
        return session.game.play(f"{GM} {line}")
    if word in PROMPT_ONLY and not _is_the_games_word(session.game, line):
        raise Invalid(f"`{word}` works only at the prompt, and this game's lines are piped", PROMPT_ONLY[word])
    return control(session, word, rest) if word in CONTROLS else session.game.play(line)


def _is_the_games_word(game: Game, line: str) -> bool:
    """Says whether a line starts with a character, or with an action of several words such as `new day`."""
    words = line.split()
    return bool(view(game, GM).find(words[0], "characters")) or action_at(words, game.rules.names) > 1


def _json(seen: View, outcome: Outcome) -> dict[str, Any]:
    """Returns an outcome as JSON, with the open question if a save from a table holds one."""
    asked = outcome.question and outcome.question.translated(seen.translator)
    waits = {"question": {"who": asked.who, "name": asked.name, "prompt": asked.prompt}} if asked else {}
    return outcome.as_json(seen.translator) | waits


def _text(seen: View, outcome: Outcome) -> str:
    translator = seen.translator
    if not outcome.ok:
        is_refused = outcome.kind == "refused"
        return translator.format("Refused: {reason}" if is_refused else "Invalid: {reason}", reason=outcome.reason)
    lines = []
    for message in outcome.messages:
        text = translator.message(message)
        if message.seats is not None:
            whom = Series(tuple(map(seen.name, message.seats))) if message.seats else translatable("nobody")
            text = f"{translator.format('(To {whom})', whom=whom)} {text}"
        lines.append(text)
    if asked := outcome.question:
        lines += filter(None, [translator.text(asked.problem)])
        waits = translatable("A question waits for {who}: {prompt} (`answer …` or `cancel`)")
        lines.append(translator.format(waits, who=seen.name(asked.who), prompt=asked.prompt))
    return "\n".join(lines)
