"""Carries out a line that is typed on the GM's page: anyone's action, or one of the prompt's commands."""

from __future__ import annotations

from rulewright.book.blurbs import Describer
from rulewright.diagnostics import did_you_mean
from rulewright.game.answers.lines import quoted, split
from rulewright.game.answers.values import written
from rulewright.game.gm.command_parser import verb_of, verbs
from rulewright.game.gm.explanations import why
from rulewright.game.view import queries
from rulewright.game.view.completion import modes
from rulewright.game.view.partial_lines import actor_of, starts_with_actor_and_action
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.vocabulary import GM, fold
from rulewright.saves.session_commands import COMMANDS, is_action, prompt_command_in, read_options
from rulewright.web.table.announcements import option_value
from rulewright.web.table.parts import Json
from rulewright.web.table.table import Table

# The commands that a page has no use for, and what to do in their place.
_ELSEWHERE = {
    "secrets": "What one player alone may see is on their own page. `sheet WHO` shows the rest.",
    "log": "The log is on this page. `rulewright log` writes it out from the save.",
    "scenario": "A page writes no files. Type `scenario` at `rulewright play`, with the same save.",
    "save": "A page writes no files. With `--save FILE`, `rulewright serve` saves every action.",
    "quit": "To stop the table, press Ctrl-C in its terminal.",
}


def run_line(table: Table, line: str) -> Json | None:
    """Returns a `title` and `lines` to show if the line asks something, and None if it was a move."""
    game, line = table.game, line.strip()
    first, _, after = line.partition(" ")
    # The page's box starts with `gm`, whatever is then typed.
    if fold(first) == GM and (after.lstrip().startswith("?") or starts_with_actor_and_action(game, after.split())):
        line = line if is_action(game, after.split()) else after.strip()
    if line.startswith("?") and line != "?":
        return _shown("Value", [f"`{line[1:].strip()}` is `{written(queries.value_for_gm(game, line[1:]))}`."])
    word, rest = prompt_command_in(game, line)
    match word, rest:
        case "undo" | "redo" | "cancel" | "reload", text if text:
            raise Invalid(f"`{word}` takes nothing after it", f"write `{word}` alone")
        case "cancel", _ if not game.question:
            raise Refused("There is nothing to cancel.")
        case "undo" | "cancel", _:
            table.undo()
        case "redo", _:
            table.redo()
        case "reload", _:
            table.change_rules(None, {})
        case "mode", "":
            now = game.rules.mode
            return _shown(
                "Modes", [f"`mode {id}`: {name}{' (now)' * (id == now)}" for id, name in modes(game.rules).items()]
            )
        case "mode", _:
            table.change_rules(fold(rest), {})
        case "option", "":
            options = game.rules.entries("options").values()
            return _shown("Options", [f"{each.name}: `{each.id}={option_value(game.rules, each)}`" for each in options])
        case "option", _:
            table.change_rules(None, read_options(rest))
        case "why", _:
            return _shown("Why?", why(game, rest))
        case "odds", _:
            return table.odds.start(game, rest)
        case "help", _:
            return _shown("Help", _help(table, rest))
        case ("story", _) | ("notes", ""):
            text = Describer(game, gm=True).campaign_text("text" if word == "story" else "gm_notes")
            return _shown(word.capitalize(), text.splitlines())
        case "sheet" | "notes", _:
            return _shown("Sheet", _sheets(table, rest))
        case "new", _:
            given = split(rest)
            name = " ".join(text for key, text in given if not key)
            named = (f"{key}={quoted(text)}" for key, text in given if key)
            table.play(GM, " ".join([GM, "new", quoted(name) if name else "", *named]))
        case _ if word in _ELSEWHERE:
            raise Refused(_ELSEWHERE[word])
        case _:
            words = line.split()
            lacks_actor = words and is_action(game, words) and not starts_with_actor_and_action(game, words)
            table.play(GM, f"{GM} {line}" if lacks_actor else line)
    return None


def has_no_form(table: Table, line: str) -> bool:
    """Tells whether a line that a text mentions is offered to the GM as it stands: a command, fiat, or a player's."""
    game = table.game
    is_command = prompt_command_in(game, line)[0] in COMMANDS or verb_of(line, game.rules.names)
    return table.takes_commands and bool(is_command or actor_of(game, line) in table.seats[1:])


def _shown(title: str, lines: list[str]) -> Json:
    return {"title": title, "lines": lines or ["This game has none."]}


def _sheets(table: Table, name: str) -> list[str]:
    seen, lines = table.view(GM), []
    for who in [seen.require(name)] if name else seen.players():
        sheet = seen.sheet(who)
        lines += [sheet.name, *(f"  {stat.field.name}: {stat.words}" for stat in sheet.stats if stat.value)]
    return lines


def _help(table: Table, topic: str) -> list[str]:
    names, word = table.game.rules.names, fold(topic)
    commands = {id: f"`{usage}` {text}" for id, (usage, text) in COMMANDS.items() if id not in _ELSEWHERE}
    fiat = {id: f"`{verb.usage}` {verb.text}" for id, verb in verbs(names).items()}
    if word in ("", "commands"):
        return ["`WHO ACTION` Plays for anyone.", "`? EXPRESSION` Gives a value.", *commands.values()]
    if word == GM:
        return list(fiat.values())
    entries = [kind.entries[id] for kind in names.kinds.values() if (id := kind.find(word))]
    blurbs = map(Describer(table.game, gm=True).blurb, entries)
    lines = [each[word] for each in (commands, fiat) if word in each]
    lines += [f"{blurb.name}: {blurb.text}" for blurb in blurbs if blurb.text]
    if not lines:
        raise Invalid(f"there is no help on `{topic}`", did_you_mean(topic, [*commands, *fiat], "try `help`"))
    return lines
