"""Exact odds of a line, averaged over every opening deal.

There are far too many deals to list. But a card that nobody has looked at may as well be dealt later. So the dealt
cards go back into their deck, and the hand keeps placeholders. When a question picks from the hand at random, that one
card is dealt, as set-up would have dealt it. A random card of a random hand is then counted as one draw.

This holds only if the deal is a plain one, and nothing else looks at the piles. `_deal_of` and `pile_uses` check
that before the count, and `_LateDealExperiment` during it. Anything not known to be safe raises DealMatters.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulewright.analysis.budget import LATE_DEAL_COST, RestartCount
from rulewright.analysis.distributions import distribution_of
from rulewright.analysis.entry_overrides import ReadTrackingValues, overridden
from rulewright.analysis.markov_chains import Step
from rulewright.analysis.odds import Odds, OddsCalculation
from rulewright.analysis.pile_uses import looks_at_piles
from rulewright.analysis.sandbox import AnalysisRun, Position, Sandbox
from rulewright.analysis.snapshots import ReadTrackingState
from rulewright.analysis.trials import Experiment, Subject
from rulewright.diagnostics import UsageError
from rulewright.game.answers.chance import Chance, SeededChance
from rulewright.game.answers.question_context import QuestionContext
from rulewright.game.game import Game
from rulewright.game.run import Run
from rulewright.game.setup import CARDS
from rulewright.game.world.state import ABSENT, scratch_key
from rulewright.game.world.world import World
from rulewright.lang.errors import LineError, ScriptError
from rulewright.lang.piles import pile_of
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry, Field, Kind, fold

_MOST_DEALS = 500  # that differ in what the dealing script can see


class DealMatters(UsageError):
    def __init__(self) -> None:
        super().__init__("there are too many opening deals to count them all exactly; `--seed` or `deal` picks one")


@dataclass(frozen=True)
class _Deal:
    """A plain deal: `who` draws from `deck` until `hand` has `size` of the cards in `kept`, and sets the rest aside.

    `whole` is the deck before that.
    """

    who: str
    kind: Kind
    deck: Field
    hand: Field
    whole: tuple[str, ...]
    kept: frozenset[str]
    size: int

    @property
    def most_drawn(self) -> int:
        return len(self.whole) - len(self.kept) + self.size


def dealt_by_seed(game: Game) -> dict[str, list[str]]:
    """Gives the cards that set-up drew for each character whom the campaign's `deal` does not name."""
    drawn, named = dict[str, list[str]](), set(map(fold, game.rules.setup.deal))
    for answer in game.history.read(0, 1)[0].answers:
        if answer.name == CARDS and answer.who not in named:
            drawn.setdefault(answer.who, []).append(answer.text)
    return drawn


class AllDeals:
    """A game that has just been set up, with its opening hands left open."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def _deals(self) -> list[_Deal] | None:
        try:
            return [_deal_of(self.game, who, drawn) for who, drawn in dealt_by_seed(self.game).items()]
        except (DealMatters, LineError, ScriptError):
            return None

    def odds(self, subject: Subject, seconds: float | None = None, share: float = 1) -> Odds:
        """Counts a subject as `odds_of` does, over all deals. Raises DealMatters if that cannot be done exactly."""
        if subject.encounter or len(self.game.history) > 1 or self._deals is None:
            raise DealMatters
        world = self.game.world.copy()
        for deal in self._deals:
            world.set(deal.who, deal.deck.id, deal.whole)
        run = _LateDealRun(self.game.rules, World(ReadTrackingState(world.stored)))
        run.deals = self._deals
        return _LateDealExperiment(self.game, subject, run, self._deals).count(seconds, share)


class _LateDealRun(AnalysisRun):
    """Stops the count at a draw that the real deck, which lacks the dealt cards, might have been too short for."""

    deals: Sequence[_Deal]

    def draw(self, who: str, pile: Field) -> Any:
        for deal in self.deals:
            if who == deal.who and pile is deal.deck and len(self.world.get(who, pile.id)) <= deal.most_drawn + 1:
                raise DealMatters
        return super().draw(who, pile)


class _LateDealExperiment(Experiment):
    """A line in which each card of an opening hand is dealt only when it is picked."""

    def __init__(self, game: Game, subject: Subject, run: AnalysisRun, deals: Sequence[_Deal]) -> None:
        super().__init__(game, subject, Sandbox(run, lambda asking: run.tactics.answer(asking, self._answer)))
        self._deals, self._hands = deals, {deal.who: game.world.get(deal.who, deal.hand.id) for deal in deals}
        # The fields by which a picked card is told from others. They grow as scripts are seen to read more.
        self._fields_read: set[tuple[str, str]] = set()
        tactics = [run.tactics.of(who) for who in (*run.world.roster("characters"), GM)]
        in_use = [each for each in (*tactics, self.line and self.line.action) if isinstance(each, Entry)]
        for kind, deck, hand in {(deal.kind.singular, deal.deck.id, deal.hand.id) for deal in deals}:
            cards = run.names.singulars[kind]
            if any(map(cards.find, self.words())) or looks_at_piles(cards, deck, hand, run.names, in_use, self.of):
                raise DealMatters

    def count(self, seconds: float | None, share: float) -> Odds:
        calculation = OddsCalculation(self, seconds, share)
        self._counter = calculation.counter
        self._counter.on_read = self._note_read
        return calculation.solve()

    def step(self, position: Position | None, chance: Chance) -> Step:
        step, world = super().step(position, chance), self.run.world
        for deal in self._deals:
            if not Counter(self._placeholders(deal)) <= Counter(world.get(deal.who, deal.hand.id)):
                raise DealMatters
        return step

    def _note_read(self, singular: str, id: str) -> None:
        if (singular, id) not in self._fields_read and any(
            deal.kind.singular == singular and id in deal.kind.fields for deal in self._deals
        ):
            self._fields_read.add((singular, id))
            raise RestartCount

    def _placeholders(self, deal: _Deal) -> tuple[str, ...]:
        picked: int = self.run.world.stored.get(scratch_key(f"picked by {deal.who}"), 0)
        return tuple(self._hands[deal.who][picked:])

    def _answer(self, asking: QuestionContext) -> Any:
        run, world = self.run, self.run.world
        deals = [deal for deal in self._deals if deal.kind.singular in asking.field.type.kinds]
        choices = tuple(asking.get("one_of") or ()) if deals else ()
        deals = [deal for deal in deals if choices and choices == world.get(deal.who, deal.hand.id)]
        if not deals:
            return run.tactics.answer(asking)
        deal, *others = deals
        if others or choices != self._placeholders(deal) or asking.field.type.form != Form.ENTRY:
            raise DealMatters
        card = self._deal_one(deal)
        world.set(deal.who, deal.hand.id, pile_of((card, *choices[1:])))
        world.journal.put(scratch_key(f"picked by {deal.who}"), deal.size - len(choices) + 1)
        asking.overrides["one_of"] = world.get(deal.who, deal.hand.id)
        if asking.default is not ABSENT or not (asking.offers(card) and asking.allows(card)):
            raise DealMatters
        run.guessed.add((asking.who, asking.field.id))
        return card

    def _deal_one(self, deal: _Deal) -> str:
        world, singular = self.run.world, deal.kind.singular
        fields = sorted(id for kind, id in self._fields_read if kind == singular)
        for id in fields:
            self._counter.reads(singular, id)
        while deck := list(world.get(deal.who, deal.deck.id)):
            self._counter.budget.spend(LATE_DEAL_COST * len(deck))
            groups = _grouped(deck, lambda card: (card in deal.kept, *_values(deal.kind, card, fields)))
            card: str = self._counter.draw_from(distribution_of({group[0]: len(group) for group in groups}))
            deck.remove(card)
            world.set(deal.who, deal.deck.id, tuple(deck))
            if card in deal.kept:
                return card
        raise DealMatters


def _values(kind: Kind, card: str, fields: Iterable[str]) -> tuple[Any, ...]:
    return tuple(kind.entries[card].values.get(id) for id in fields)


def _grouped(cards: Iterable[str], key: Callable[[str], Hashable]) -> list[list[str]]:
    groups: dict[Hashable, list[str]] = {}
    for card in cards:
        groups.setdefault(key(card), []).append(card)
    return list(groups.values())


class _StackedDeck(SeededChance):
    """Draws `cards` from one pile, and after them the first card left. Any other chance raises DealMatters."""

    def __init__(self, deck: Field, cards: Sequence[str]) -> None:
        self.deck, self.cards = deck, list(cards)
        self.offered: list[tuple[str, ...]] = []

    def index(self, count: int) -> int:
        raise DealMatters

    def draw(self, pile: Field, items: tuple[Any, ...]) -> Any:
        if len(self.offered) == len(self.cards):
            self.cards.append(items[0])
        self.offered.append(items)
        if pile is not self.deck or (card := self.cards[len(self.offered) - 1]) not in items:
            raise DealMatters
        return card


def _deal_of(game: Game, who: str, drawn: Sequence[str]) -> _Deal:
    """Describes how someone was dealt `drawn`. Raises DealMatters unless every deal would have been a plain one."""
    names, world = game.rules.names, game.world.copy()
    stats = names.kinds[world.section_of(who) or "characters"].fields.values()
    piles = [stat for stat in stats if stat.type.name == "pile" and world.get(who, stat.id)]
    hands = [stat for stat in piles if "on_start" in stat.scripts]
    if len(hands) != 1 or len(piles) < 2 or hands[0].type.item.form != Form.ENTRY:
        raise DealMatters
    hand, kind, held = hands[0], names.singulars[hands[0].type.item.name], world.get(who, hands[0].id)
    deck = max((stat for stat in piles if stat is not hand), key=lambda stat: len(world.get(who, stat.id)))
    whole = pile_of((*world.get(who, deck.id), *drawn))
    if not kind.entries.keys() >= set(whole):
        raise DealMatters
    for stat in piles:
        world.set(who, stat.id, whole if stat is deck else _without(world.get(who, stat.id), drawn))
    run = Run(game.rules, world.copy(), recording=False)

    def deal_again(cards: Sequence[str]) -> _StackedDeck:
        run.world.journal.roll_back()
        run.begin(chance := _StackedDeck(deck, cards))
        hand.scripts["on_start"](run, who)
        return chance

    read: set[str] = set()
    with ExitStack() as overrides:
        for entry in kind.entries.values():
            overrides.enter_context(overridden(entry, "values", ReadTrackingValues(entry.values, read)))
        deal_again(drawn)
        fields = sorted(read)
        if run.world != game.world:
            raise DealMatters
        kept = [card for card in whole if _values(kind, card, fields) == _values(kind, held[0], fields)]
        deal = _Deal(who, kind, deck, hand, whole, frozenset(kept), len(held))
        waiting: list[list[str]] = [[]]
        for start in waiting:
            chance = deal_again(start)
            if len(waiting) > _MOST_DEALS or not _is_plain(deal, chance.cards, world, run.world, stats):
                raise DealMatters
            for at in range(len(start), len(chance.cards)):
                _, *others = _grouped(chance.offered[at], lambda card: _values(kind, card, fields))
                waiting += [[*chance.cards[:at], group[0]] for group in others]
    # A question offers two copies of one card as one answer, so they are not as likely as two others.
    if read != set(fields) or len(kept) > len(deal.kept):
        raise DealMatters
    return deal


def _is_plain(deal: _Deal, drawn: Sequence[str], before: World, after: World, stats: Iterable[Field]) -> bool:
    """Says whether a deal stopped at a full hand, took the drawn cards out of the deck, and changed only piles."""
    who, kept, rest = deal.who, [card for card in drawn if card in deal.kept], after.copy()
    for stat in stats:
        if stat.type == deal.hand.type:
            rest.set(who, stat.id, before.get(who, stat.id))
    return (
        len(kept) == deal.size
        and drawn[-1] in deal.kept
        and after.get(who, deal.hand.id) == pile_of(kept)
        and after.get(who, deal.deck.id) == _without(deal.whole, drawn)
        and rest == before
    )


def _without(pile: Collection[str], cards: Collection[str]) -> tuple[str, ...]:
    return pile_of(list((Counter(pile) - Counter(cards)).elements()))
