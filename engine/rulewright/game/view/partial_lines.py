"""Reads lines that are half typed, waiting or refused: whose they are, and what each word answers.

Nothing here changes the game, and a half-typed line is no mistake.
"""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from rulewright.game.answers import word_grouping
from rulewright.game.answers.lines import Line, may_take, quoted, read_line, scan
from rulewright.game.answers.rolls_and_draws import CARDS
from rulewright.game.answers.values import pieces, read_typed, written
from rulewright.game.answers.word_grouping import Word
from rulewright.game.game import Game
from rulewright.game.gm import command_parser
from rulewright.game.stat_declarations import item_type, stored_stats
from rulewright.game.view.visibility import Visibility
from rulewright.lang.errors import Invalid, Refused
from rulewright.lang.text import translatable
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Kind, fold


class FormStart(NamedTuple):
    """Whose form to open, for which action, and the answers to fill it in with."""

    who: str
    action: str
    title: str
    answers: dict[str, str]


def is_secret(word: Word) -> bool:
    return word.name == CARDS or bool(word.field and word.field.setting("secret"))


def grouped_line(game: Game, line: str) -> word_grouping.GroupedLine:
    """Groups the words of a line. With white space at its end, the last word is the empty one that comes next."""
    names = game.rules.names
    words = scan(line)
    if not words or words[-1].end < len(line):
        words.append(Word("", "", len(line), len(line)))
    if command_parser.verb_of(line, names):
        return word_grouping.GroupedLine(words[:2], None, [], word_grouping.joined(words[2:], game.run.directory()))
    whole = word_grouping.read(words, game.run.directory())
    if whole.action:
        return whole
    # The prompt lets the actor be left out.
    short = word_grouping.read(words, game.run.directory(), with_actor=False)
    return short if short.action else whole


def words_of(game: Game, line: str) -> list[Word]:
    """Returns the words of a line, each with what it answers. A name of several words counts as one."""
    head, _, slots, left = grouped_line(game, line)
    words = [word._replace(field=slot.field, entry=slot.entry) for slot in slots for word in slot.words]
    params, questions = {slot.field.id: slot for slot in slots}, game.rules.entries("questions")
    for word in left:
        if slot := params.get(word.name):
            word = word._replace(field=slot.field, entry=slot.entry)
        elif word.name in questions:
            word = word._replace(field=questions[word.name].fields["answer"])
        words.append(word)
    return [*head, *sorted(words, key=lambda word: word.start)]


def secret_spans(game: Game, line: str) -> list[tuple[int, int]]:
    """Returns where the line gives secret answers. Several words of one answer are one span."""
    spans: list[tuple[int, int]] = []
    before = None
    for word in words_of(game, line):
        if is_secret(word) and word.end > word.start:
            goes_on = before and before.field is word.field and not (word.key or before.key)
            spans.append((spans.pop()[0] if goes_on else word.start, word.end))
        before = word
    return spans


def without_secrets(game: Game, line: str) -> str:
    """Returns the line as it may be recalled. Bare values after a secret one are named, to keep their meaning."""
    kept, shifted = [], False
    for word in words_of(game, line):
        key = word.key or (word.field.id if shifted and word.field else "")
        if is_secret(word):
            shifted |= not word.key
        else:
            kept.append(f"{key}=" * bool(key) + line[word.start : word.end])
    return " ".join(kept).strip()


def action_line(game: Game, line: str) -> Line | None:
    """Reads the whole line of an action. Returns None for fiat, for the set-up, and for a line with a mistake."""
    try:
        return None if command_parser.verb_of(line, game.rules.names) else read_line(line, game.run.directory())
    except Invalid:
        return None


def actor_of(game: Game, line: str) -> str:
    """Returns whose line it is. One that names nobody is the GM's."""
    head = grouped_line(game, line).head
    return (head and game.run.directory().find(game.rules.names.kinds["characters"], head[0].text)) or GM


def with_own_actor(game: Game, seat: str, line: str) -> str:
    """Puts a player's character before their line, unless it seems to start with someone's name."""
    if seat == GM:
        return line
    known, words = game.run.directory(seat), scan(line)
    head, action, _, _ = word_grouping.read(words, known)
    if not head or fold(head[0].text) == GM or known.find(game.rules.names.kinds["characters"], head[0].text):
        return line
    is_misspelt_name = action and not word_grouping.read(words, known, with_actor=False).action
    return line if is_misspelt_name else f"{seat} {line}"


def form_start(game: Game, seen: Visibility, line: str) -> FormStart:
    """Reads a line as the start of a form. One that names no actor is the seat's own. Raises Refused.

    A hidden name is refused, or left unread, just as an unknown one is.
    """
    known = game.run.directory(seen.seat)
    words = scan(line)
    head, action, slots, left = word_grouping.read(words, known)
    who = (action and known.find(game.rules.names.kinds["characters"], head[0].text)) or seen.seat
    if not action:
        head, action, slots, left = word_grouping.read(words, known, with_actor=False)
    if not action or action.label in seen.hidden:
        raise Refused(translatable("There is no such action."))
    if seen.seat_of(who) != seen.seat:
        raise Refused(translatable("That is not your character."))
    if not may_take(who, action):
        raise Refused(
            translatable("That is for a character to do.") if who == GM else translatable("That is for the GM to do.")
        )
    fields = {slot.field.id: slot.field for slot in slots}
    answers = {slot.field.id: slot.text for slot in slots if slot.words}
    answers |= {word.name: word.text for word in left if word.name}
    for id in answers.keys() & fields.keys():
        # A form's choices go by id, while a line may give a name.
        with suppress(Invalid):
            answers[id] = written(read_typed(id, answers[id], fields[id].type, known))
    return FormStart(who, action.id, action.name, answers)


def starts_with_actor_and_action(game: Game, words: list[str]) -> bool:
    """Tells whether the words begin with a character's name and then an action."""
    names = game.rules.names
    return any(
        word_grouping.action_at(words[at:], names)
        and game.run.directory().find(names.kinds["characters"], " ".join(words[:at]))
        for at in range(1, min(len(words), word_grouping.LONGEST))
    )


def unknown_name_in(game: Game, line: str, fault: Exception | None) -> tuple[str, list[Kind]]:
    """Returns a name in a failed line that nothing in play has, and the live kinds of which it could be one.

    The fault alone does not always tell, since an action may be refused before its answers are read.
    """
    names = game.rules.names
    for word in words_of(game, line):
        if word.field is None or is_secret(word):
            continue
        wanted = [each.name for each in item_type(word.field).alternatives if each.form is Form.ENTRY]
        kinds = [names.singulars[name] for name in wanted if names.singulars[name].live]
        for piece in pieces(word.text) if kinds else ():
            try:
                read_typed(word.key, piece, word.field.type, game.run.directory())
            except Invalid:
                return piece, kinds
    if isinstance(fault, Invalid) and (kind := names.kinds.get(fault.section)) and kind.live:
        return fault.word, [kind]
    return "", []


def line_that_makes(game: Game, kind: Kind, name: str, near: str) -> str:
    """Returns a line that makes something new where `near` stands, by the pack's own action if it has one."""
    own = stored_stats(game.rules.names.kinds["characters"]).values()
    live = {each.type for each in game.rules.live_kinds if each.section != "characters"}
    whereabouts = {stat.type: at for stat in own if stat.type in live and (at := game.world.get(near, stat.id, None))}
    stats = {}
    for stat in stored_stats(kind).values():
        if where := whereabouts.pop(item_type(stat), None):
            stats[stat.id] = where
    is_character = kind.section == "characters"
    action = game.rules.entries("actions").get("npc" if is_character else kind.singular)
    if action and may_take(GM, action) and [each.type.form for each in action.params.values()][:1] == [Form.TEXT]:
        start, stats = f"{GM} {action.id}", {id: value for id, value in stats.items() if id in action.params}
    else:
        start, stats = f"{GM} make {kind.singular}", stats | ({"npc": "yes"} if is_character else {})
    return " ".join([start, quoted(name), *(f"{id}={value}" for id, value in stats.items())])
