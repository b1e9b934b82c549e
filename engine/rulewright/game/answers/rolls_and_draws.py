"""Rolls dice and draws cards: from the line, from the table's own dice and cards, or from chance."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rulewright.game.answers.question_context import AnswerNeeded, Question
from rulewright.game.answers.values import pieces, read_number, read_typed, written
from rulewright.game.answers.word_grouping import Word, joined
from rulewright.game.context import Context
from rulewright.game.records import Answer
from rulewright.lang.dice import Dice
from rulewright.lang.errors import Invalid, LineError, Refused
from rulewright.lang.text import Series, Text, compose, translatable
from rulewright.lang.vocabulary import GM, Field
from rulewright.packs.rules import CHANCE

ROLLS, CARDS = CHANCE


def _pieces(text: str) -> list[str]:
    """Splits typed rolls or cards. Spaces part them too, unless there are commas to do that."""
    return pieces(text) if "," in text else text.replace(";", " ").split()


def _examples(run: Context, pile: Field) -> str:
    """Gives ways to type an entry of a pile. It is always the same entry, so it tells nothing of what is left."""
    kind = run.names.singulars.get(pile.type.item.name)
    if not kind or not kind.entries:
        return ""
    entry = kind.entries[max(kind.entries)]
    ways = [f"`{way}`" for way in map(str, (entry.name, *entry.setting("also_called", ()))) if way.isascii()]
    return compose(". Type one like {names}", names=Series(tuple(ways[:3] or [f"`{entry.id}`"]), "or"))


class RollsAndDraws:
    def __init__(self, run: Context) -> None:
        self.run = run

    def take_from_line(self) -> None:
        """Moves the `rolls` and `cards` that the line gives from the attempt's answers to its typed chance."""
        run, attempt = self.run, self.run.attempt
        own = [item for item, _ in attempt.supplied.left if item.nth is None]
        queues: dict[tuple[str, str], tuple[str, ...]] = {}
        for item in (chance := [item for item in own if item.name in CHANCE]):
            if item.seat is not None and not run.typed_chance:
                raise Refused(compose("The engine does the `{name}` at this table.", name=item.name))
            texts = _pieces(item.text)
            if item.name == CARDS and "," not in item.text and ";" not in item.text:
                texts = [word.text for word in joined([Word("", text) for text in texts], run.directory(item.seat))]
            queues[item.name, item.who] = (*queues.get((item.name, item.who), ()), *texts)
        attempt.seat = own[0].seat if own else None
        if chance:
            attempt.typed_chance = tuple(queues.items())
            left = tuple(each for each in attempt.supplied.left if each[0] not in chance)
            attempt.supplied = attempt.supplied._replace(left=left)

    def roll(self, dice: Dice, who: str) -> int:
        run = self.run
        if run.attempt.typed_chance or run.recording:
            return dice.total(self._results(dice, who))
        if dice.rolls_again:
            run.spend(dice.usual_rolls >> 2)
        else:
            run.steps -= dice.number >> 2
        return run.attempt.chance.total(dice)

    def faces(self, dice: Dice, who: str) -> tuple[int, ...]:
        """Rolls dice, and gives those that are kept, highest first."""
        return tuple(sorted(dice.kept(self._results(dice, who)), reverse=True))

    def _results(self, dice: Dice, who: str) -> Sequence[int]:
        run = self.run
        run.spend(dice.usual_rolls >> 2)
        if not dice.number:
            return ()
        if not dice.rolls_again:
            return self._throw(dice, who, dice.number, False)
        if not run.recording and not any(name == ROLLS for (name, _), _ in run.attempt.typed_chance):
            run.attempt.has_shown = True
            return run.attempt.chance.faces(dice)
        return dice.results(partial(self._throw, dice, who))

    def _throw(self, dice: Dice, who: str, count: int, further: bool) -> Sequence[int]:
        """Gives the faces of `count` dice: all those of a roll, or the ones that it rolls again."""
        run, thrown = self.run, Dice(count, dice.low, dice.high)
        run.spend(further)

        def read(text: str) -> int:
            if dice.high == 100 and text.strip() == "00":
                return 100
            face = {"+": 1, "-": -1}.get(text) if dice.low < 0 and text in "+-" else read_number(text)
            if face is None:
                raise Invalid(
                    compose("`{text}` is not a roll", text=text),
                    translatable("give each die's face, with commas between"),
                    text,
                )
            if not dice.low <= face <= dice.high:
                raise Refused(
                    compose(
                        "A die of {dice} shows from {low} to {high}, not {face}.",
                        dice=str(dice),
                        low=dice.low,
                        high=dice.high,
                        face=face,
                    )
                )
            return face

        what = compose("{thrown} again for {dice}", thrown=str(thrown), dice=str(dice)) if further else str(dice)
        prompt = compose("Roll {dice}, and give each face" if count > 1 else "Roll {dice}", dice=what)
        faces: Sequence[int] = self._typed(ROLLS, who, count, read, prompt) or run.attempt.chance.faces(thrown)
        self._record(ROLLS, who, tuple(faces), f"rolls {what}")
        return faces

    def draw(self, who: str, pile: Field) -> Any:
        run = self.run
        items = run.stats.base(who, pile)
        if not items:
            return None

        def read(text: str) -> Any:
            item = read_typed(CARDS, text, pile.type.item, run.directory())
            if item not in items:
                raise Refused(
                    compose(
                        "{item} is not in {who}'s {pile}.",
                        item=run.describe(item, pile.type.item),
                        who=run.reference(who),
                        pile=pile.name,
                    )
                )
            return item

        def explain(fault: Exception) -> str:
            """Says why a draw was not accepted, without repeating it, since it may be a secret."""
            if isinstance(fault, Refused):
                return compose(
                    "That one is not in {who}'s {pile}. It may have been drawn already.",
                    who=run.name_of(who),
                    pile=pile.name,
                )
            return compose(
                "That is not a name that the {pile} knows{examples}.", pile=pile.name, examples=_examples(run, pile)
            )

        prompt = compose("Draw from your {pile}", pile=pile.name)
        typed = (run.attempt.typed_chance or run.recording) and self._typed(CARDS, who, 1, read, prompt, explain)
        item = typed[0] if typed else run.attempt.chance.draw(pile, items)
        at = items.index(item)
        run.stats.write(who, pile, items[:at] + items[at + 1 :])
        self._record(CARDS, who, (item,), f"draws from the {pile.name}")
        return item

    def _record(self, name: str, who: str, values: tuple[Any, ...], did: str) -> None:
        run = self.run
        run.attempt.has_shown = True
        if run.recording:
            # What is drawn may go to a hand. The pack says what is turned face up.
            hidden = (run.seat_of(who),) if name == CARDS else None
            run.attempt.answers.append(Answer(who, name, written(values), hidden))
            run.note(f"{run.name_of(who, start=True)} {did}" + ("" if hidden else f": {written(values)}"))

    def _typed(
        self,
        name: str,
        who: str,
        count: int,
        read: Callable[[str], Any],
        prompt: str,
        explain: Callable[[Exception], str] = str,
    ) -> list[Any] | None:
        """Gives what the line or the table says that the dice or the cards show, or None to leave it to chance."""
        run, attempt = self.run, self.run.attempt
        seat, nth, queues = run.seat_of(who), attempt.next_nth(who, name), dict(attempt.typed_chance)
        owners = (who, "", GM) if seat == GM else (who, "")
        given = [(name, owner) for owner in owners if (name, owner) in queues and attempt.seat in (None, seat)]
        attempt.used_chance |= {(name, who)}
        key = next((key for key in given if queues[key]), None)
        if key and len(queues[key]) >= count:
            attempt.typed_chance = tuple((queues | {key: queues[key][count:]}).items())
            try:
                return [read(text) for text in queues[key][:count]]
            except LineError as fault:
                fault.answer = name
                raise
        if run.typed_chance and attempt.at_table:
            if key:
                attempt.typed_chance = tuple((queues | {key: ()}).items())
            found, attempt.supplied = attempt.supplied.take(who, name, nth, False)
            problem = ""
            texts = (_pieces(found[0].text) if count > 1 else [found[0].text]) if found else []
            try:
                if len(texts) == count:
                    return [read(text) for text in texts]
                problem = compose("That takes {count} faces.", count=count) if found else ""
            except (Refused, Invalid) as fault:
                problem = explain(fault)
            raise AnswerNeeded(
                Question(who, seat, name, nth, prompt, name, secret=name == CARDS, problem=problem), found
            )
        if given and not attempt.top_up:
            asked = (
                Text.of(prompt.lower(), prompt.template, prompt.values) if isinstance(prompt, Text) else prompt.lower()
            )
            help = compose("give all that it uses, or none. Next is: {prompt}", prompt=asked)
            raise Invalid(compose("the line gives too few `{name}`", name=name), help)
        return None

    def check_all_used(self) -> None:
        """Raises Invalid if the line gives rolls or cards that the action did not use."""
        for (name, _), queue in self.run.attempt.typed_chance:
            if queue and any(used == name for used, _ in self.run.attempt.used_chance):
                raise Invalid(
                    compose("the line gives `{name}` that it does not use: {queue}", name=name, queue=",".join(queue)),
                    translatable("leave those out"),
                    queue[0],
                )
