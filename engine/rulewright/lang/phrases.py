"""How scripts read in English. Each phrase is a whole template, so that a translation can reorder its blanks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from rulewright.lang.vocabulary import Entry, Field

BLANK = re.compile(r"\{([^{}]*)\}")
# As in `{count} [minute|minutes]`: the first form goes with a 1 in the blank before it, and the second with all else.
_NUMBER_FORMS = re.compile(r"\[([^\[\]|]*)\|([^\[\]|]*)\]")
# A translation may have more than two forms. The group is the last.
PLURAL_FORMS = re.compile(r"\[[^\[\]]*\|([^\[\]|]*)\]")

# A key that ends in `()` is a built-in function, and its blanks are its parameters. Where a call reads differently
# with an optional argument, the key lists that argument. One that starts with `alone` is for a call that is a
# whole step. A key that ends in `=` is an argument that no blank took.
PHRASES = {
    # Statements
    "let": "remember {name} as {value}",
    "assign =": "set {place} to {value}",
    "assign +=": "raise {place} by {value}",
    "assign -=": "lower {place} by {value}",
    "assign list +=": "add {value} to {place}",
    "assign list -=": "take {value} out of {place}",
    "if": "if {test}",
    "elif": "otherwise, if {test}",
    "else": "otherwise",
    "each": "for each {name} in {list}",
    "loop": "repeat while {test}",
    "return": "answer with {value}",
    "stop": "stop here",
    # Operators
    "+": "{left} plus {right}",
    "-": "{left} minus {right}",
    "*": "{left} times {right}",
    "/": "{left} divided by {right}",
    "list +": "{left} together with {right}",
    "list -": "{left} without {right}",
    "==": "{left} is {right}",
    "!=": "{left} is not {right}",
    "<": "{left} is less than {right}",
    "<=": "{left} is at most {right}",
    ">": "{left} is more than {right}",
    ">=": "{left} is at least {right}",
    "and": "{left} and {right}",
    "or": "{left} or {right}",
    "in": "{left} is among {right}",
    "not in": "{left} is not among {right}",
    "unary not": "it is not so that {value}",
    "unary -": "minus {value}",
    "unary +": "plus {value}",
    "is": "{value} is of the kind {kind}",
    "where": "those of {list} for which {test}",
    "choice": "{yes} if {test}, or else {no}",
    "field": "{owner}'s {field}",
    "field of a call": "the {field} of {owner}",
    "index": "{owner}'s value for {key}",
    "text": "“{text}”",
    "items": "{items}, {item}",
    "one item": "just {item}",
    "no items": "an empty list",
    # Names
    "true": "yes",
    "false": "no",
    "none": "none",
    "actor": "the actor",
    "gm": "the GM",
    "self": "this {kind}",
    "event": "the event",
    "result": "the result",
    "fight": "the fight",
    "mode": "the mode",
    "shared": "the table",
    "section": "all {section}",
    "option": "the option {option}",
    "left out": "the usual",
    "local": "{name}",
    # Further arguments
    "=": "with {name} {value}",
    "until=": "until {value}",
    "until a condition": "{condition} ends",
    "source=": "from {value}",
    "another": "and {value}",
    # Built-in functions
    "has()": "{who} has {condition}",
    "active()": "the conditions on {who}",
    "active(condition)": "each {condition} on {who}",
    "give()": "give {who} the condition {condition}",
    "reschedule()": "make {condition} last until {until}",
    "remove()": "end {who}",
    "remove(condition)": "end the condition {condition} on {who}",
    "minutes()": "{count} [minute has|minutes have] passed",
    "rounds()": "{count} more [round has|rounds have] passed",
    "turn_start()": "the next turn of {who} starts",
    "turn_end()": "the next turn of {who} ends",
    "pass_time()": "let {minutes} [minute|minutes] pass",
    "roll()": "a roll of {count}",
    "roll(sides)": "a roll of {count} [die|dice] with {sides} sides",
    "faces()": "the faces of a roll of {count}",
    "faces(sides)": "the faces of {count} [die|dice] with {sides} sides",
    "step()": "one step up from {value}",
    "step(by)": "{by} [step|steps] up from {value}",
    "draw()": "a draw from {pile}",
    "roll_on()": "a roll on the table {table}",
    "alone roll_on": "roll on the table {table}",
    "announce()": "announce the event {event}",
    "cancel()": "keep the event from happening",
    "play()": "choose the action {action}",
    "allies()": "the allies of {who}",
    "opponents()": "the opponents of {who}",
    "side_of()": "the side of {who}",
    "set_order()": "change the turn order to {characters}",
    "start_fight()": "start the fight {encounter}",
    "end_fight()": "end the fight",
    "take_turn()": "play this turn by its tactic",
    "extra_turn()": "give {who} an extra turn",
    "end_turn()": "end the turn",
    "keep_turn()": "do not use up the turn",
    "count()": "the number of {list}",
    "any()": "there are any of {list}",
    "first()": "the first of {list}",
    "last()": "the last of {list}",
    "pick()": "a random one of {list}",
    "unique()": "{list} without repeats",
    "reversed()": "{list} from last to first",
    "sum()": "the sum of {list}",
    "sum(by)": "the sum of {by} over {list}",
    "lowest()": "the lowest of {list}",
    "lowest(by)": "the one of {list} for which {by} is lowest",
    "highest()": "the highest of {list}",
    "highest(by)": "the one of {list} for which {by} is highest",
    "sorted()": "{list} in order",
    "sorted(by)": "{list} in order of {by}",
    "each()": "{value} for each of {list}",
    "either()": "{list} as alternatives",
    "numbers()": "the numbers from {from} to {to}",
    "look_up()": "the row of {table} for {number}",
    "make()": "put a new {what} in play",
    "vanish()": "take {who} out of the game",
    "uses()": "a script of {entry} mentions {name}",
    "sets()": "a script of {entry} can set {field}",
    "refuse()": "refuse, saying {reason}",
    "require()": "refuse unless {test}, saying {reason}",
    "warn()": "warn {text}",
    "reveal()": "show everyone the secret answers",
    "say()": "say {text}",
    "tell()": "tell only {who} {text}",
    "min()": "the smaller of {one} and {other}",
    "max()": "the larger of {one} and {other}",
    "round_down()": "{division}, rounded down",
    "round_up()": "{division}, rounded up",
    "round_nearest()": "{division}, rounded to the nearest",
    "abs()": "{number} without its sign",
    "remainder()": "the remainder of {number} divided by {by}",
    "ask()": "the answer of {who} to {question}",
    "ask_params()": "ask {who} the questions of {entry}",
    "named_in_params()": "each {kind} that {who} named for {entry}",
    "choose()": "the actor's choice among {options}, when asked {prompt}",
    "ask_for()": "ask for {stat}",
    "was_given()": "{stat} was given at the start",
    "reset()": "put {stat} back as it was at the start",
    "hide_from_players()": "hide {who} from the players",
    "buy()": "let the player buy {stat} with {points} [point|points]",
    "spend()": "let the player raise {stats} with {points} [point|points]",
    "keys()": "those who have a value in {map}",
    "base()": "{stat} without modifiers",
}

# What a printed rule says differently from the studio's steps, and what it needs besides.
BOOK_PHRASES = {
    "let": "let {name} be {value}",
    "return": "the answer is {value}",
    "local": "the {name}",
    "local who": "the character",
    "local it": "it",
    "local bearer": "the bearer",
    "each": "taking {list} one at a time as {name}",
    "field": "{owner}’s {field}",
    "index": "{owner} for {key}",
    "one item": "{item}",
    "no items": "nothing",
    "require()": "it is refused unless {test} ({reason})",
    "refuse()": "it is refused ({reason})",
    "flag": "“{field}” is true of {owner}",
    "branch": "{head}, {body}",
    "then": ", then ",
    "no steps": "nothing is seen to happen",
    "all untold": "The GM knows its effect.",
    "some untold": "The GM knows the rest of this rule.",
    "on_start": "When it starts",
    "on_end": "When it ends",
    "when": "On “{event}”",
    "when_anyone": "On anyone’s “{event}”",
}


def in_number(words: str, is_one: bool = False) -> str:
    """Picks the singular or the plural of each `[one|many]` in a phrase, or in a piece of one."""
    return _NUMBER_FORMS.sub(r"\1" if is_one else r"\2", words)


def translated_for_print(template: str, translate: Callable[[str], str]) -> str:
    """Translates a text whose values are not known yet, so each `[one|many]` takes its last form."""
    said = translate(template)
    return said if "[" in template else PLURAL_FORMS.sub(r"\1", said)


def translated_phrase(phrase: str, translate: Callable[[str], str]) -> str:
    """Returns a phrase's translation, unless that has other blanks than the phrase, or a stray brace."""
    said = translate(phrase) if phrase else ""
    fits = sorted(BLANK.findall(said)) == sorted(BLANK.findall(phrase)) and not set("{}") & set(BLANK.sub("", said))
    return said if fits else phrase


def is_optional(param: Field) -> bool:
    return "default" in param.spec or param.type.maybe


def phrase_faults(phrase: str, params: dict[str, Field]) -> Iterator[str]:
    """Yields what keeps a `reads` phrase from standing for every call of its procedure."""
    blanks = BLANK.findall(phrase)
    for blank in dict.fromkeys(blanks):
        if blank not in params:
            yield f"`{{{blank}}}` is not one of the names that this procedure is given"
        elif blanks.count(blank) > 1:
            yield f"`{{{blank}}}` is in this phrase twice"
    if set(blanks) <= params.keys():
        for id, param in params.items():
            if id not in blanks and not is_optional(param):
                yield f"this phrase has no blank for `{id}`, which every call must give"


def phrase_of(procedure: Entry) -> str:
    """Returns a procedure's `reads` phrase, or "" if it has none that fits its parameters."""
    phrase = " ".join(procedure.node.text_of("reads").split())
    return "" if not procedure.signature or any(phrase_faults(phrase, procedure.signature.given)) else phrase
