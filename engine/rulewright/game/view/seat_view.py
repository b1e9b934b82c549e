"""`View`: everything that one seat may know of a game, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from rulewright.game.answers.lines import may_take
from rulewright.game.answers.question_context import Question
from rulewright.game.answers.values import pieces, read_typed, written
from rulewright.game.game import Game, Outcome
from rulewright.game.gm.command_parser import verbs
from rulewright.game.hidden_entries import NOT_NOW
from rulewright.game.records import PlayedAction
from rulewright.game.view import fiat_forms, fight_form, forms, moves, partial_lines
from rulewright.game.view.completion import Offers, Usages, offers_for
from rulewright.game.view.gear import OfferedItem, offered_items
from rulewright.game.view.pending import PendingView, chosen_so_far, pending_view, question_for
from rulewright.game.view.previews import Preview
from rulewright.game.view.refusals import refusal_for
from rulewright.game.view.sheets import Sheet, build_sheet
from rulewright.game.view.texts import TextEvaluator
from rulewright.game.view.told_changes import told_numbers
from rulewright.game.view.visibility import SeenMessage, Visibility, audiences, is_carried
from rulewright.game.world.state import conditions_gained
from rulewright.lang.errors import Invalid, Refused, suggestion
from rulewright.lang.text import compose, translatable
from rulewright.lang.vocabulary import GM, Entry, Kind
from rulewright.packs.merging import SHARED


class FightView(NamedTuple):
    """A fight, without those who are hidden. While it is the turn of one of them, `turn` is the GM."""

    round: int
    order: tuple[str, ...]
    turn: str | None


class LoggedAction(NamedTuple):
    """What a seat was told of one action, which may be nothing. Number 0 is the set-up."""

    number: int
    messages: tuple[SeenMessage, ...]


class View(Visibility):
    """Answers a face's questions about a game, for one seat. It never changes the state."""

    def find(self, word: str, section: str | None = None) -> str | None:
        """Returns the id of what a person means by a name, of what the seat knows to be in play."""
        kinds = (kind for kind in self.rules.live_kinds if section in (None, kind.section))
        found = (self._game.run.directory().find(kind, word) for kind in kinds)
        return next((id for id in found if id and id in self.in_play()), None)

    def require(self, word: str) -> str:
        """Returns what `find` does. Raises Invalid, in the same words for a hidden name as for an unknown one."""
        if id := self.find(word):
            return id
        raise Invalid(compose("nothing in play is called `{word}`", word=word), suggestion(word, self.in_play()), word)

    def name(self, who: str, start: bool = False) -> str:
        question = self._game.question
        return question.newcomer if question and question.newcomer and question.who == who else super().name(who, start)

    def sheet(self, who: str) -> Sheet:
        """Returns the sheet of something that the seat knows to be in play."""
        return build_sheet(self._game, self, who)

    def sheet_key(self, who: str) -> tuple[Any, ...]:
        """Returns a key that is equal for seats that see the same sheet of `who`, for a face's cache."""
        told = tuple(told_numbers(self._game, self, who))
        return who, audiences(self._game.world, self.seat, who), self.hidden, self.language, told

    def offered_items(self, who: str) -> dict[str, OfferedItem]:
        """Returns the items that the open actions of `who` can take, if this seat plays them."""
        has_items = any(map(is_carried, self.rules.live_kinds))
        items = offered_items(self._game, who, self.actions(who)) if has_items and who in self.actors() else {}
        return {id: item._replace(name=self.translator.text(item.name)) for id, item in items.items()}

    def fight(self) -> FightView | None:
        world = self._game.world
        if not world.fight_on:
            return None
        turn = world.turn if world.turn is None or self.knows(world.turn) else GM
        return FightView(world.round, tuple(filter(self.knows, world.fight_order)), turn)

    def actors(self) -> list[str]:
        """Returns those whom this seat plays."""
        return [who for who in (GM, *self._game.world.roster("characters")) if self.seat_of(who) == self.seat]

    def actions(self, who: str, any_turn: bool = False) -> list[Entry]:
        """Returns the actions that `who` could start now; with `any_turn`, if the GM let them act out of turn."""
        return moves.open_actions(self._game, self, who, any_turn)

    def offered_actions(self, who: str, any_turn: bool = False) -> list[Entry]:
        """Returns those of `actions` that have some way through, for one whom this seat plays."""
        return moves.offered_actions(self._game, self, who, any_turn)

    def legal_actions(self, who: str) -> list[Entry]:
        """Returns the actions that `who` could start now, whether or not their packs offer them."""
        return moves.open_actions(self._game, self, who, unoffered=True)

    def form(self, who: str, action: str, answers: Mapping[str, str]) -> forms.ActionForm:
        """Returns the form for an action or a verb of fiat. Raises Refused if it is not this seat's to fill in."""
        return self._source_form(who, action, answers).translated(self.translator)

    def _source_form(self, who: str, action: str, answers: Mapping[str, str]) -> forms.ActionForm:
        if who not in self.actors():
            raise Refused(translatable("That is not your character."))
        if who == GM and action in verbs(self.rules.names):
            return fiat_forms.with_hidden_marked(self._game.run, fiat_forms.fiat_form(self._game, action, answers))
        entry = self.rules.entries("actions").get(action)
        if entry is None or not may_take(who, entry) or entry.label in self.hidden:
            raise Refused(translatable("There is no such action."))
        if fight_form.starts_a_fight(entry):
            form = fight_form.fight_form(self._game, answers)
        else:
            form = forms.action_form(self._game, who, entry, answers, self)
        return fiat_forms.with_hidden_marked(self._game.run, form) if self.is_gm else form

    def previewed_form(self, who: str, action: str, answers: Mapping[str, str]) -> tuple[forms.ActionForm, Preview]:
        """Returns what `form` does, and what the move is sure to do. Fiat and the start of a fight have no preview."""
        form, entry = self._source_form(who, action, answers), self.rules.entries("actions").get(action)
        if entry is None or (who == GM and action in verbs(self.rules.names)) or fight_form.starts_a_fight(entry):
            return form.translated(self.translator), Preview()
        form, preview = forms.previewed(self._game, self, who, entry, form)
        return form.translated(self.translator), preview.translated(self.translator)

    def form_start(self, line: str) -> partial_lines.FormStart:
        """Returns the form that a partial line stands for, and the answers that it gives. Raises Refused."""
        return partial_lines.form_start(self._game, self, line)

    def gm_extras(self, under_way: bool = False) -> list[forms.FormField]:
        """Returns what the GM may add, unasked, to any action or to the one under way. Other seats get nothing."""
        pending = self._game.history.pending if under_way else None
        given = {item.name for item in pending.replies} if pending else set()
        found = forms.gm_extras(self._game, pending.line if pending else "") if self.is_gm else []
        return [slot.translated(self.translator) for slot in found if slot.field.id not in given]

    def accepts_extra(self, key: str, text: str) -> bool:
        """Returns whether this seat could add that answer, unasked, to an action."""
        slot = next((slot for slot in self.gm_extras() if slot.key == key), None)
        if slot is None:
            return False
        try:
            value, asked = read_typed(key, text, slot.field.type, self._game.run.directory()), slot.question
        except (Invalid, Refused):
            return False
        if asked.form == "number" and type(value) is int:
            return (asked.min is None or asked.min <= value) and (asked.max is None or value <= asked.max)
        return value is None or not asked.choices or set(pieces(written(value))) <= dict(asked.choices).keys()

    def conditions_gained(self, played: PlayedAction) -> list[tuple[str, str]]:
        """Returns who gained which condition in an action. Other seats than the GM's get nothing."""
        return conditions_gained(played.changes) if self.is_gm else []

    def question(self) -> Question | None:
        """Returns the open question, if this seat may see it."""
        question = question_for(self._game, self)
        return question and question.translated(self.translator)

    def pending(self) -> PendingView | None:
        return pending_view(self._game, self)

    def chosen_so_far(self) -> list[str]:
        """Returns what has been chosen for the character who is being made."""
        return list(map(self.translator.text, chosen_so_far(self._game, self)))

    def log(self, count: int | None = None) -> list[LoggedAction]:
        """Returns the last actions that stand, oldest first; all of them with no count."""
        return [LoggedAction(each.number, tuple(self.read(each.messages))) for each in self._game.history.last(count)]

    def knows_of(self, played: PlayedAction) -> bool:
        """Tells whether the seat knows of the actor and the action of something that was played."""
        return self.knows(played.actor) and played.action_label not in self.hidden

    def refusal(self, outcome: Outcome, line: str = "") -> str:
        """Returns why `line` was not played, in words that this seat may read."""
        return self.translator.text(refusal_for(self._game, self, outcome, line))

    def withholds(self, outcome: Outcome, line: str) -> bool:
        """Tells whether `refusal` keeps the reason back, because it names something hidden."""
        return refusal_for(self._game, self, outcome, line) == NOT_NOW != outcome.error

    def completions(self, line: str, commands: Usages) -> tuple[int, Offers]:
        """Returns where the line's last word starts, and what could stand there. `commands` are the face's own."""
        words = partial_lines.words_of(self._game, line)
        return words[-1].start, offers_for(self._game, self, line, words, commands)

    def unrevealed(self) -> dict[str, str]:
        """Returns the labels and the names of all that is hidden from the players. Only the GM is given any."""
        return fiat_forms.hidden_names(self._game.run) if self.is_gm else {}

    def entry(self, label: str) -> Entry:
        """Returns an entry that a sheet may name, for its description. Raises Refused."""
        section, _, id = label.partition(".")
        kind: Kind | None = self.rules.names.kinds.get(section)
        is_public = section in ("conditions", "rules", SHARED) or (section == "stats" and self._reads_of_stat(id))
        described = kind and (not kind.live or is_carried(kind)) and (kind.declaration or is_public or self.is_gm)
        if not kind or not described or id not in kind.entries or not self.shows_entry(kind.entries[id]):
            raise Refused(translatable("There is nothing more to say of that."))
        return kind.entries[id]

    def _reads_of_stat(self, id: str) -> bool:
        field = self.rules.names.kinds["characters"].fields.get(id)
        return field is not None and field.setting("seen_by") not in (GM, "nobody")

    def text_evaluator(self) -> TextEvaluator:
        return TextEvaluator(self._game, self)


def view(game: Game, seat: str, language: str | None = None) -> View:
    """Returns what `seat` may know: a player's character's id, GM, SHARED_SCREEN or ONLOOKER.

    With a `language`, its texts are in that language, and the game's lines may use that language's names.
    """
    if language:
        game.accept_language(language)
    return View(game, seat, language)
