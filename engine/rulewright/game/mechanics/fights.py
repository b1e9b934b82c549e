"""Runs fights: their sides, rounds and turns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulewright.game.context import Context
from rulewright.game.mechanics.durations import Durations
from rulewright.game.mechanics.events import Events
from rulewright.lang.engine_contract import fits_engine
from rulewright.lang.errors import Refused, ScriptError
from rulewright.lang.script import Script
from rulewright.lang.text import Series, compose, translatable
from rulewright.lang.types import NOTHING
from rulewright.lang.vocabulary import GM, Entry

DRAW = "draw"
IDLE_ROUNDS = 100  # in which nobody can take a turn, before a fight is a draw


class Fights:
    def __init__(self, run: Context, events: Events, durations: Durations) -> None:
        self.run, self.world, self.events, self.durations = run, run.world, events, durations
        self.stats = run.names.kinds["characters"].fields

    @property
    def encounter(self) -> Entry | None:
        return self.run.names.entries("encounters").get(self.world.encounter or "")

    def summary(self) -> dict[str, Any]:
        """Gives the record that scripts know as `fight`."""
        world = self.world
        return {
            "on": world.fight_on,
            "round": world.round,
            "turn": world.turn,
            "order": world.fight_order,
            "winner": world.winner,
        }

    def stat(self, who: Any, id: str, otherwise: Any = None) -> Any:
        """Reads one of the core pack's stats, which a pack may have removed."""
        return self.run.stats.read(who, self.stats[id]) if id in self.stats else otherwise

    def stands(self, who: str) -> bool:
        standing = self.stats.get("standing")
        return standing is None or bool(self.run.stats.read(who, standing))

    def _side_of(self, who: str) -> str:
        """Gives someone's side, in a fight or out of one. A follower is on its leader's."""
        trail, side_of = [who], self.world.side_of
        while not (side := side_of(trail[-1])) and (leader := self.stat(trail[-1], "follows")) and leader not in trail:
            trail.append(leader)
            self.run.steps -= 1 + (len(trail) >> 5)
        return side or ("foes" if self.stat(trail[-1], "npc") else "party")

    def _others(self, who: Any, same: bool) -> tuple[str, ...]:
        everyone = self.world.lineup if self.world.side_of(who) else self.world.roster("characters")
        self.run.spend(len(everyone) >> 1)
        side = self._side_of(who)
        return tuple([id for id in everyone if id != who and (self._side_of(id) == side) == same and self.stands(id)])

    def allies(self, who: Any) -> tuple[str, ...]:
        return self._others(who, True)

    def opponents(self, who: Any) -> tuple[str, ...]:
        return self._others(who, False)

    def _script(self, id: str) -> Script | None:
        """Gives the encounter's own script, or else the procedure of that name."""
        own, shared = self.encounter, self.run.names.entries("procedures").get(id)
        if own and id in own.scripts:
            return own.scripts[id]
        if not (shared and shared.signature) or len(shared.signature.given) != (id == "initiative"):
            return None
        if id == "initiative" and shared.signature.returns is not NOTHING and not fits_engine(id, shared.signature):
            raise ScriptError("`initiative` must take a character and give back a number", shared.node.key_span)
        return shared.scripts["effect"]

    def start_fight(
        self,
        id: str | None,
        order: Sequence[str] | None = None,
        party: Sequence[str] | None = None,
        foes: Sequence[str] | None = None,
    ) -> None:
        """Starts an encounter. With none, it takes in those who are named, or else all who are present and not hidden.

        If only one of `party` and `foes` is given, the other side is filled as if nobody were named.
        """
        run, world = self.run, self.world
        if world.fight_on:
            raise Refused(translatable("A fight is under way."))
        present, encounter = world.roster("characters"), run.names.entries("encounters").get(id or "")
        picked = {side: ids for side, ids in (("party", party), ("foes", foes)) if ids is not None}
        if encounter and picked:
            raise Refused(
                translatable("An encounter has its own sides. Start it, and then use `gm join` to change them.")
            )
        if encounter:
            sides = self._sides_of(encounter)
        else:
            if hidden := run.hidden.labels():
                run.withheld()
                present = tuple(who for who in present if f"characters.{who}" not in hidden or run.seat_of(who) != GM)
            near = [who for who in present if (picked or not order) and self.stat(who, "present", True)]
            sides = {who: self._side_of(who) for who in order or sorted(near, key=self._side_of, reverse=True)}
            if picked:
                usual = {who: self._side_of(who) for who in near} | sides
                sides = self._picked_sides(picked, usual, order or ())
        run.spend(len(world.roster("characters")))
        for who, side in sides.items():
            world.set_side(who, side)
        world.winner, world.encounter = None, id
        world.lineup = world.fight_order = tuple(sides)
        for who in present:
            self.join(who)
        if len({world.side_of(who) for who in world.fight_order if self.stands(who)}) < 2 and not encounter:
            if picked:
                raise Refused(translatable("A fight needs someone standing on each of two sides."))
            raise Refused(
                translatable(
                    "A fight needs someone standing on each of two sides. Say who takes part, and on which side."
                )
            )
        is_order_open = not order or (picked and len(sides.keys() - order) > 1)
        if is_order_open and (initiative := self._script("initiative")):
            self.set_order(sorted(world.fight_order, key=lambda who: -(initiative(run, who) or 0)))
        if order:
            self.set_order(order)
        self.events.happens("fight_start")
        self._next_turn()

    def _picked_sides(
        self, picked: dict[str, Sequence[str]], usual: dict[str, str], order: Sequence[str]
    ) -> dict[str, str]:
        """Gives each fighter's side. `usual` fills a side that is not picked, and places the others in `order`."""
        named: dict[str, str] = {}
        for side, members in picked.items():
            for who in members:
                if named.setdefault(who, side) != side:
                    raise Refused(compose("{who} cannot be on both sides.", who=self.run.reference(who, start=True)))
        sides = {who: side for who, side in usual.items() if side not in picked or who in order} | named
        return dict(sorted(sides.items(), key=lambda pair: pair[1] != "party"))

    def _sides_of(self, encounter: Entry) -> dict[str, str]:
        """Gives each fighter's side, making a copy of each template and leaving out those who have left the game."""
        kind, present = self.run.names.kinds["characters"], self.world.roster("characters")
        sides = {who: side for side, members in encounter.values["sides"].items() for who in members}
        made = {
            who: self.run.entities.make(kind, None, who, {}) for who in sides if kind.entries[who].setting("template")
        }
        return {made.get(who, who): side for who, side in sides.items() if who in made or who in present}

    def join(self, who: str) -> None:
        """Puts a follower on its leader's side, to take its turn after the leader and its other followers."""
        world = self.world
        leader = self.stat(who, "follows") if world.fight_on and not world.side_of(who) else None
        if side := world.side_of(leader):
            world.set_side(who, side)
            self.run.spend(len(world.fight_order) >> 1)
            band = {id for id in world.fight_order if leader in (id, self.stat(id, "follows"))}

            def joined(ids: tuple[str, ...]) -> tuple[str, ...]:
                last = max((at for at, id in enumerate(ids, 1) if id in band), default=0)
                return (*ids[:last], who, *ids[last:]) if last or world.turn in band else ids

            world.lineup, world.fight_order, world.waiting = map(joined, self._lists())

    def enlist(self, who: str, side: str) -> None:
        """Puts someone on a side. A newcomer to the fight comes last in the order."""
        world = self.world
        if not world.side_of(who):
            world.lineup, world.fight_order, world.waiting = ((*ids, who) for ids in self._lists())
        world.set_side(who, side)

    def leave(self, who: str) -> None:
        world = self.world
        if world.side_of(who):
            self.durations.leaves(who)
            world.set_side(who, None)
            if world.fight_order == (who,):
                self.end_fight()
            world.lineup, world.fight_order, world.waiting = (
                tuple(id for id in ids if id != who) for ids in self._lists()
            )

    def _lists(self) -> tuple[tuple[str, ...], ...]:
        return self.world.lineup, self.world.fight_order, self.world.waiting

    def set_order(self, first: Sequence[str]) -> None:
        world = self.world
        order = world.fight_order = tuple(dict.fromkeys([*filter(world.side_of, first), *world.fight_order]))
        self.run.spend((len(first) + len(order) + len(world.waiting)) >> 3)
        places = {who: at for at, who in enumerate(order)}
        world.waiting = tuple(sorted(world.waiting, key=places.__getitem__))

    def extra_turn(self, who: Any) -> None:
        world = self.world
        if world.side_of(who):
            self.run.spend(len(world.waiting) >> 3)
            world.waiting = (who, *world.waiting)

    def decided(self) -> bool:
        """Ends the fight if it is won or drawn, and says whether it is over."""
        world = self.world
        if world.fight_on and (victory := self._script("victory")):
            victory(self.run)
        if order := world.fight_order:
            standing = None
            for who in order:
                if (side := world.side_of(who)) != standing and self.stands(who):
                    if standing:
                        return False
                    standing = side
            self.end_fight(standing)
        return not world.fight_on

    def end_fight(self, winner: str | None = None) -> None:
        world, encounter = self.world, self.encounter
        if not world.fight_on:
            return
        sides = list(encounter.values["sides"]) if encounter else ["party", "foes"]
        if winner not in (None, DRAW, *sides):
            raise ScriptError(f"`{winner}` is no side of this fight; the sides are {', '.join(sides)}")
        for who in world.fight_order:
            world.set_side(who, None)
        world.round, world.encounter, world.turn, world.winner = 0, None, None, str(winner or DRAW)
        world.fight_order = world.lineup = world.waiting = ()
        self.durations.fight_ends()
        self.events.happens("fight_end", winner=winner or DRAW)

    def _next_turn(self) -> None:
        """Goes on to the next character who can act, passing through the turns of those who cannot."""
        world, rounds = self.world, 0
        while not self.decided():
            self.run.spend(1)
            if not (waiting := world.waiting):
                rounds += 1
                self._new_round() if rounds <= IDLE_ROUNDS else self.end_fight()
                continue
            who = world.turn = waiting[0]
            world.waiting = waiting[1:]
            self.durations.turn_starts(who)
            skipped = self.events.happens("turn_start", who=who)
            if world.turn != who or self.decided():
                return
            if not skipped and world.side_of(who) and self.stands(who):
                return
            if self.run.recording and world.side_of(who):
                self._tell_of_passed_turn(who, skipped)
            self._close_turn(who)

    def _tell_of_passed_turn(self, who: str, skipped: bool) -> None:
        """Says that a turn is passed over, and names the conditions behind that which everyone can see."""
        run, world = self.run, self.world
        entries, hidden = run.names.entries("conditions"), run.hidden.labels()
        borne = dict.fromkeys(entries[world.condition_of(active)] for active in world.conditions_on(who))
        causes = tuple(
            each.name
            for each in borne
            if ("turn_start" in each.triggers if skipped else "standing" in each.modifiers)
            if each.setting("seen_by", "everyone") == "everyone" and each.label not in hidden
        )
        name = run.reference(who, start=True)
        if causes:
            run.tell(compose("{who}'s turn is passed over: {causes}.", who=name, causes=Series(causes, "and")))
        else:
            run.tell(compose("{who} cannot act, and the turn is passed over.", who=name))

    def _new_round(self) -> None:
        world = self.world
        if world.round:
            self.events.happens("round_end")
            self.durations.round_ends()
            if self.decided():
                return
        world.round, world.waiting = world.round + 1, world.fight_order
        self.durations.round_starts()
        self.events.happens("round_start")

    def _close_turn(self, who: str) -> None:
        if self.world.side_of(who):
            self.events.happens("turn_end", who=who)
        self.durations.turn_ends(who)
        self.world.turn = None

    def end_turn(self) -> None:
        world = self.world
        if who := world.turn:
            world.turn = None
            if not self.decided():
                world.turn = who
                self._close_turn(who)
                self._next_turn()

    def after_action(self) -> None:
        """Moves the fight on after any line, which may have ended it, or felled the one whose turn it is."""
        world = self.world
        if (
            world.fight_on
            and not self.decided()
            and (who := world.turn)
            and not (world.side_of(who) and self.stands(who))
        ):
            self.end_turn()
