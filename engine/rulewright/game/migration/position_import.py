"""Starts a game from a written position, in place of the set-up. Nobody is created, so no creation check runs."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any

from rulewright.diagnostics import Report, did_you_mean
from rulewright.game.ids import is_id
from rulewright.game.migration.orphaned_state import is_valid_value
from rulewright.game.run import Run
from rulewright.game.setup import report_failures
from rulewright.game.stat_declarations import stored_stats
from rulewright.lang import limits
from rulewright.lang.name_resolution import GLOBALS
from rulewright.lang.piles import pile_of
from rulewright.lang.runtime import End
from rulewright.lang.types import NUMBER, TEXT, Type, list_of
from rulewright.lang.vocabulary import Field, Kind, name_from
from rulewright.packs.nodes import Node

_CLOCKS = ("event", "with", "minutes", "seconds", "rounds", "turn_start", "turn_end")


def place(run: Run, position: Node, report: Report) -> None:
    """Fills an empty world from a position, and reports each mistake. A stat that is left out gets its default."""
    _PositionImporter(run, report).place(position)


def _plain(node: Node) -> Any:
    return tuple(map(_plain, node.value)) if isinstance(node.value, list) else node.value


class _PositionImporter:
    def __init__(self, run: Run, report: Report) -> None:
        self.run, self.world, self.report = run, run.world, report

    def place(self, position: Node) -> None:
        run, kinds = self.run, {kind.section: kind for kind in self.run.rules.live_kinds}
        in_play = position.get("in_play") or position.with_value({})
        everyone = [
            (kinds[section], id, node)
            for section, entries in self._keys(in_play, kinds).items()
            for id, node in self._keys(entries).items()
        ]
        for kind, id, node in everyone:
            self._enter(kind, id, node, position.under("copies").get(id))
        conditions = {id: node for id, node in position.under("conditions").items() if self._give(id, node)}
        if self.report.errors:
            return
        for kind, id, node in everyone:
            self._values(id, node, stored_stats(kind), run.rules.dormant_stats)
        for id, node in conditions.items():
            self._values(id, node, run.conditions.entry_of(id).fields, ["until"])
            until = node.value["until"].items if node.get("until") else []
            grants = (
                until if until and all(isinstance(each.value, list) for each in until) else [node.with_value(until)]
            )
            self.world.set_grants(id, [tuple(map(self._end, grant.items)) for grant in grants])
            report_failures(run, self.report, node.key_span, partial(run.conditions.fill, id))
        self.world.shown, self.world.concealed = (
            tuple(sorted({*position.texts_of(key)})) for key in ("shown", "hidden")
        )
        for name, pair in position.under("excess").items():
            who, _, stat = name.partition(".")
            if self.world.has(who, stat) and len(numbers := self._value(pair, list_of(NUMBER))) == 2:
                self.world.set_excess(who, stat, *numbers)
            else:
                self._wrong(pair, f"`{name}` cannot have this excess", "write `who.stat: [what was cut, the bound]`")
        if fight := position.get("fight"):
            self._fight(fight)
        fresh: dict[str, list[Field]] = {}
        for kind, id, node in everyone if not self.report.errors else ():
            fresh[id] = run.entities.lacking(kind, id)
            report_failures(run, self.report, node.key_span, partial(run.entities.fill, kind, id))
        for _, id, node in everyone if not self.report.errors else ():
            report_failures(run, self.report, node.key_span, partial(run.entities.start, id, fresh[id]))

    def _wrong(self, node: Node, message: str, help: str) -> None:
        self.report.error("wrong-value", node.span, message, help)

    def _keys(self, node: Node, known: Collection[str] | None = None) -> dict[str, Node]:
        if node.value is not None and not isinstance(node.value, dict):
            self._wrong(node, "this must be a mapping", "write it as `key: value`")
        for key, child in node.mapping.items():
            if known is not None and key not in known:
                self.report.error("unknown-key", child.key_span, f"there is no `{key}` here", did_you_mean(key, known))
        return {key: child for key, child in node.mapping.items() if known is None or key in known}

    def _value(self, node: Node, type: Type) -> Any:
        value = _plain(node)
        if isinstance(value, dict) or not is_valid_value(self.run, value, type) or _too_large(value):
            self._wrong(node, f"this must be {type}", "give ids, of what is in the rules or in this position")
            return type.empty
        return pile_of(value) if type.name == "pile" and value else value

    def _one_of(self, node: Node | None, known: Collection[str], within: Node, key: str) -> str:
        if node is None:
            self.report.error("missing-key", within.key_span, f"this needs `{key}`", f"add `{key}:`")
        elif node.text not in known:
            self._wrong(node, f"`{node.text}` cannot be the `{key}` here", did_you_mean(node.text, known))
        return node.text if node and node.text in known else ""

    def _enter(self, kind: Kind, id: str, node: Node, copied: Node | None) -> None:
        if not is_id(id) or id in GLOBALS or self.world.exists(id):
            self._wrong(node.key or node, f"`{id}` cannot be an id here", "use a free one, in snake_case")
            return
        # A model that has left the files since lends nothing, and is no mistake.
        model = copied.text if copied else None
        name = kind.entries[id].name if id in kind.entries else name_from(id)
        report_failures(
            self.run, self.report, node.key_span, partial(self.run.entities.enter, kind, id, {"name": name}, model)
        )

    def _give(self, id: str, node: Node) -> bool:
        run = self.run
        condition = self._one_of(node.get("condition"), run.conditions.entries, node, "condition")
        bearer = self._one_of(
            node.get("bearer"),
            [who for kind in run.rules.live_kinds for who in self.world.roster(kind.section)],
            node,
            "bearer",
        )
        if not condition or not bearer:
            return False
        if not self.world.is_active_id(id, condition, bearer):
            self._wrong(
                node.key or node, f"`{id}` is not its id", f"write `{self.world.free_active_id(condition, bearer)[0]}`"
            )
        self.world.set(id, "condition", condition)
        self.world.activate(id, bearer)
        return True

    def _values(self, id: str, node: Node, fields: dict[str, Field], passed_over: Collection[str]) -> None:
        for name, child in self._keys(node, [*fields, *passed_over]).items():
            if name in fields:
                self.world.set(id, name, self._value(child, fields[name].type))

    def _end(self, node: Node) -> End:
        run, keys = self.run, self._keys(node, [*_CLOCKS, "of"])
        durations = [clock for clock in _CLOCKS if clock in keys]
        if len(durations) != 1:
            self._wrong(node, "an end has one clock", "write it as `{minutes: 10}` or `{event: new_day}`")
            return "", "", 0
        clock = durations[0]
        if clock in ("event", "with"):
            known = run.events.entries if clock == "event" else self.world.active_conditions
            return clock, self._one_of(keys[clock], known, node, clock), 0
        whose = self._one_of(keys.get("of"), self.world.roster("characters"), node, "of") if "turn" in clock else ""
        return clock, whose, self._value(keys[clock], NUMBER)

    def _fight(self, node: Node) -> None:
        run, world = self.run, self.world
        keys = self._keys(node, ("round", "encounter", "sides", "order", "waiting", "turn", "winner", "seconds"))
        world.seconds = self._value(keys.pop("seconds"), NUMBER) if "seconds" in keys else 0
        if keys.keys() <= {"winner"}:
            world.winner = self._value(keys["winner"], TEXT) if keys else None
            return
        sides = self._keys(keys.get("sides") or node.with_value({}), self.world.roster("characters"))
        for who, side in sides.items():
            world.set_side(who, self._value(side, TEXT))
        world.lineup = tuple(sides)
        world.turn = self._one_of(keys.get("turn"), sides, node, "turn")
        world.round = self._value(keys["round"], NUMBER) if "round" in keys else 1
        if "encounter" in keys:
            world.encounter = self._one_of(keys["encounter"], run.names.entries("encounters"), node, "encounter")
        order, waiting = (
            [self._one_of(each, sides, node, key) for each in (keys[key].items if key in keys else ())]
            for key in ("order", "waiting")
        )
        world.fight_order = tuple(dict.fromkeys([*order, *sides]))
        world.waiting = tuple(waiting)


def _too_large(value: Any) -> bool:
    return (
        any(map(_too_large, value)) if isinstance(value, tuple) else type(value) is int and abs(value) > limits.NUMBER
    )
