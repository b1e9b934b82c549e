"""Works out what a move will do before it is made, as far as that is certain and the seat may know it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from rulewright.game.answers.chance import SeededChance
from rulewright.game.answers.lines import Line
from rulewright.game.answers.question_context import QuestionContext
from rulewright.game.answers.values import read_typed
from rulewright.game.game import Game
from rulewright.game.view.known_run import KnownRun, UnknownToSeat
from rulewright.game.view.visibility import Visibility, holds_rule_entries
from rulewright.game.world.state import ABSENT, field_changes
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.text import compose, translatable, worded
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry, Field
from rulewright.packs.translations import Translator

BY_CHANCE = translatable("A roll or a draw comes next, and the rest depends on it.")
NOTHING_KNOWN = translatable("What comes of it cannot be told beforehand.")
NOT_KNOWN = translatable("It may do more, which cannot be told beforehand.")


class Preview(NamedTuple):
    """The `changes` that come before anything uncertain, and what that `uncertainty` is; or else a `refusal`."""

    changes: tuple[str, ...] = ()
    uncertainty: str = ""
    refusal: str = ""

    def translated(self, translator: Translator) -> Preview:
        words = translator.text
        return Preview(tuple(map(words, self.changes)), words(self.uncertainty), words(self.refusal))


class StopDryRun(Exception):
    """A dry run has come to something that only playing can settle. `reason` says what, for a player to read."""

    def __init__(self, reason: str = "") -> None:
        super().__init__(reason)
        self.reason = reason


class NoChance(SeededChance):
    """Stops a dry run at its first roll or draw."""

    def index(self, count: int) -> int:
        raise StopDryRun(BY_CHANCE)


class Previewer:
    """Previews the moves of one seat, in one position."""

    def __init__(self, game: Game, seen: Visibility) -> None:
        self._game, self._seen, self._run = game, seen, KnownRun(game, seen)
        self._questions = set(game.rules.names.questions().values())
        self._answers: Mapping[str, str] = {}
        self._answered: set[str] = set()

    def preview(self, who: str, action: Entry, answers: Mapping[str, str]) -> Preview:
        run, uncertainty = self._run, ""
        self._answers, self._answered, run.has_acted = answers, set(), False
        before = run.world.active_conditions
        try:
            run.begin(NoChance(0, 0), self._answer)
            try:
                run.actions.act(Line(who, action, ()), takes_turn=False)
                run.conditions.end_unused()
            except StopDryRun as stop:
                uncertainty = stop.reason
            except UnknownToSeat:
                uncertainty = "" if run.has_acted else NOT_KNOWN
            changes = (*self._stat_changes(), *self._condition_changes(before))
            return Preview(changes, NOTHING_KNOWN if uncertainty == NOT_KNOWN and not changes else uncertainty)
        except Refused as fault:
            return Preview() if fault.mentions & self._seen.hidden else Preview(refusal=fault.text)
        except (Invalid, ScriptError, StopDryRun, UnknownToSeat):
            return Preview()  # Playing it says what is wrong.
        finally:
            run.roll_back()

    def _answer(self, asking: QuestionContext) -> Any:
        field, seen = asking.field, self._seen
        is_own = seen.seat_of(asking.who) == seen.seat
        is_extra = asking.typed_only and asking.default is not ABSENT
        if is_own and field.id not in self._answered and (is_extra or field not in self._questions):
            self._answered.add(field.id)
            if text := self._answers.get(field.id) or self._answers.get(f"{GM}.{field.id}"):
                value = read_typed(field.id, text, field.type, self._game.run.directory(seen.seat))
                with suppress(UnknownToSeat):
                    asking.verify(value)
                return value
            if asking.default is ABSENT:
                raise StopDryRun  # The form is still asking for it.
            return asking.default
        if is_extra:
            return asking.default
        if is_own:
            raise StopDryRun(translatable("You are asked something next, and the rest depends on your answer."))
        who = seen.name(seen.seat_of(asking.who), start=True)
        if field.setting("secret"):
            raise StopDryRun(
                compose(
                    "{who} picks the {field} next, in secret, and the rest depends on it.", who=who, field=field.name
                )
            )
        raise StopDryRun(compose("{who} is asked something next, and the rest depends on the answer.", who=who))

    def _stat_changes(self) -> Iterator[str]:
        run, seen, world = self._run, self._seen, self._game.world
        for who, id, old, new in sorted(field_changes(run.world.journal.changes()), key=lambda change: change[:2]):
            # What the move itself makes has no stats to compare with.
            if world.exists(who) and ABSENT not in (old, new) and seen.knows(who) and run.sees_stat(who, id):
                field = run.names.kinds[world.section_of(who) or ""].fields[id]
                yield from self._stat_change(seen.name(who, start=True), field, old, new)

    def _stat_change(self, who: str, field: Field, old: Any, new: Any) -> Iterator[str]:
        stat = field.name

        def words(value: Any) -> str:
            return worded(self._run.describe(self._seen.without_hidden(value, field.type), field.type))

        if type(old) is int and type(new) is int:
            template = translatable(
                "{who}'s {stat} goes down by {by}, from {old} to {new}."
                if new < old
                else "{who}'s {stat} goes up by {by}, from {old} to {new}."
            )
            yield compose(template, who=who, stat=stat, by=abs(new - old), old=old, new=new)
        elif field.type.form is Form.LIST:
            if lost := _without(old, new):
                yield compose("{who}'s {stat} will lose {lost}.", who=who, stat=stat, lost=words(lost))
            if gained := self._seen.without_hidden(_without(new, old), field.type):
                yield compose("{who}'s {stat} will gain {gained}.", who=who, stat=stat, gained=words(gained))
        else:
            yield compose("{who}'s {stat} becomes {new}.", who=who, stat=stat, new=words(new))

    def _condition_changes(self, before: tuple[str, ...]) -> Iterator[str]:
        run, world = self._run, self._run.world
        for id in (*before, *_without(world.active_conditions, before)):
            bearer = world.bearer_of(id)
            if (id in before) == world.is_active(id) or not run.sees_condition(world, id):
                continue
            entry, who = run.conditions.entry_of(id), self._seen.name(bearer, start=True)
            held = [
                self._seen.translator.text(run.describe(value, field.type))
                for name, field in entry.fields.items()
                if name != "condition" and holds_rule_entries(run.names, field) and run.sees_stat(id, name)
                if (value := self._seen.without_hidden(world.get(id, name), field.type))
            ]
            condition = compose("{name}: {held}", name=entry.name, held=", ".join(held)) if held else entry.name
            template = translatable("{who} loses {condition}." if id in before else "{who} gains {condition}.")
            yield compose(template, who=who, condition=condition)


def _without(items: tuple[Any, ...] | None, others: tuple[Any, ...] | None) -> tuple[Any, ...]:
    """Returns a list with each of `others` taken out once."""
    return tuple((Counter(items) - Counter(others)).elements())
