"""Tries to play one entry under one set of rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random

from rulewright.diagnostics import Span
from rulewright.game.answers.lines import may_take
from rulewright.game.game import Outcome, new_game
from rulewright.lang import limits
from rulewright.lang.errors import ScriptError
from rulewright.lang.script import Script
from rulewright.lang.types import ids_in
from rulewright.lang.vocabulary import GM, Entry, Kind
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules
from rulewright.scenarios.smoke.line_generator import Words, generate_line, holds
from rulewright.scenarios.smoke.setup_lines import SetupLines, StatValues, make_line

PLAYS = 6  # of each entry in each mode
TRIES = 120  # at getting those; after the first play, a third as many
_TESTED_LAST = ("actions", "rules")
_SEEDS = 4
_COSTLY = 1_000  # steps; an action that takes more, such as a whole fight, is not picked at random again


@dataclass
class Crash:
    """A script error, with the lines that reproduce it. The last of `lines` stops with `fault`."""

    fault: ScriptError
    seed: int
    lines: list[Words]

    @property
    def place(self) -> tuple[Span | None, str]:
        return self.fault.span, self.fault.script


@dataclass
class EntryResult:
    """What came of trying to play one entry.

    `refusals` counts each reason, with how near to the entry its line had got.
    """

    plays: int = 0
    crashes: list[Crash] = field(default_factory=list)
    refusals: Counter[tuple[int, str]] = field(default_factory=Counter)


def scripts_of(kind: Kind, entry: Entry) -> list[Script]:
    """Returns the scripts of an entry that a line can set off."""
    own = [script for id, script in entry.scripts.items() if id in kind.scripts or id == "effect"]
    return own + [trigger.script for triggers in entry.triggers.values() for trigger in triggers]


def actions_taking(kind: Kind, actions: Iterable[Entry]) -> list[Entry]:
    """Returns the actions that have a parameter for an entry of a kind."""
    return [each for each in actions if any(holds(param.type, kind.type) for param in each.params.values())]


class EntryRunner:
    """Plays random lines until an entry's scripts have run.

    The rules must have been linked with `reached` set. Raises PackError if the game cannot be set up.
    """

    follow_up_lines = 4  # lines after each play, which set off what it left behind
    user, ally, rival = "tester", "bystander", "stranger"

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed, self.setup_lines = rules, seed, SetupLines(rules)
        self.seeds, self._opened = range(seed, seed + _SEEDS), cache(partial(new_game, rules))
        self.game, self.rng, self.result = self._opened(seed).snapshot(), Random(), EntryResult()
        self.actions = list(rules.entries("actions").values())
        self.lines: list[Words] = []
        # The blocks that the last attempt to use an entry ran.
        self._reached: list[Span] = []
        # What has worked for one entry of a kind is tried first for the next.
        self._worked: dict[str, tuple[str, StatValues]] = {}
        # How each entry came to be played. An action may need what one of them leaves behind.
        self._successes: dict[Entry, list[tuple[int, list[Words]]]] = {}

    def run_entry(self, entry: Entry) -> EntryResult:
        self.rng, self.result = Random(f"{self.seed} {entry.label}"), EntryResult()
        failures = 0
        is_last = entry.section in _TESTED_LAST
        earlier = [success for successes in self._successes.values() for success in successes] if is_last else []
        self.rng.shuffle(earlier)
        # What nobody can hold, such as the row of a table, may be set off by an entry that someone can.
        indirect_users = [] if is_last or self.setup_lines.holders(entry) else list(self._successes)
        scripts = scripts_of(self.rules.names.kinds[entry.section], entry)
        for number in range(TRIES):
            if indirect_users and number % 8:
                self.start(self.seeds[number % _SEEDS])
                # Chance goes by the action's number, so only a later action rolls differently.
                for extra in range(self.rng.randrange(8)):
                    self._make(self.setup_lines.characters, f"{self.ally}_{extra}", {}, 0)
                played = self._attempt(self.rng.choice(indirect_users), 1) and _any_ran(scripts, self._reached)
                # Those refusals were about the other entry.
                self.result.refusals.clear()
            elif failures > 2 and number % 2 and earlier:
                played = any(self._attempt_after(entry, *earlier.pop()) for _ in range(min(4, len(earlier))))
            else:
                self.start(self.seeds[number % _SEEDS])
                played = self._attempt(entry, failures)
            self.result.plays += played
            failures += not played
            plays = self.result.plays
            broken = any(each.fault.script.startswith(f"{entry.label}.") for each in self.result.crashes)
            if broken or plays >= PLAYS or (plays and number >= TRIES // 3) or len(self.result.crashes) >= TRIES // 3:
                break
        return self.result

    def start(self, seed: int) -> None:
        """Goes back to the game as a seed sets it up. Raises PackError if it cannot be set up so."""
        self.game, self.lines = self._opened(seed).snapshot(), []

    def _play(self, words: Words) -> Outcome:
        outcome = self.game.play(" ".join(words))
        if limits.STEPS - self.game.run.steps > _COSTLY and len(self.actions) > 1:
            self.actions = [each for each in self.actions if each.id != words[1]]
        if outcome.ok:
            self.lines.append(words)
        elif isinstance(outcome.fault, ScriptError):
            self.result.crashes.append(Crash(outcome.fault, self.game.seed, [*self.lines, words]))
        return outcome

    def _attempt(self, entry: Entry, failures: int) -> bool:
        """Makes new characters and tries to use the entry. Returns whether it was used.

        The more `failures` there have been, the more unusual the characters and the longer the lead-up.
        """
        rng, kinds = self.rng, self.rules.names.kinds
        variation = rng.random() * min(0.3, failures / 40)
        stats = self._user(entry, variation, fresh=failures > 0 and rng.random() < 0.6)
        self._make(kinds["characters"], self.ally, {}, variation)
        self._make(kinds["characters"], self.rival, {"npc": True}, variation)
        for _ in range(1 + rng.randrange(1 + min(failures, 12))):
            if self._use(entry):
                if stats is not None:
                    self._worked[entry.section] = entry.id, stats
                self._successes.setdefault(entry, []).append((self.game.seed, list(self.lines)))
                for _ in range(self.follow_up_lines):
                    self._play_random_line()
                return True
            others = [kind for kind in self.rules.live_kinds if kind.section != "characters"]
            if others and rng.random() < 0.4:
                kind = rng.choice(others)
                self._make(kind, f"{kind.singular}_{len(self.lines)}", {}, rng.random())
            else:
                self._play_random_line(GM if rng.random() < 0.5 else None)
        return False

    def _attempt_after(self, entry: Entry, seed: int, lines: list[Words]) -> bool:
        self.start(seed)
        return all(self._play(words).ok for words in lines) and self._use(entry)

    def _user(self, entry: Entry, variation: float, fresh: bool) -> StatValues | None:
        """Makes the character who is to use the entry, and returns their stats. None if the rules refuse every try."""
        earlier, worked = self._worked.get(entry.section, ("", None))
        for number in range(6):
            stats = self.setup_lines.user(self.game, self.rng, entry, variation)
            if worked is not None and not fresh and number == 0 and self.setup_lines.holders(entry):
                stats = {id: entry.id if value == earlier else value for id, value in worked.items()}
            outcome = self._play(make_line(self.setup_lines.characters, self.user, stats))
            if outcome.ok:
                return stats
        self.result.refusals[0, outcome.error] += 1
        return None

    def _make(self, kind: Kind, id: str, stats: StatValues, variation: float) -> None:
        for chance in (variation, 0, 0.5, 1):
            picked = self.setup_lines.random_stats(self.game, self.rng, kind, chance)
            if self._play(make_line(kind, id, picked | stats)).ok:
                return

    def _use(self, entry: Entry) -> bool:
        """Plays lines that may use the entry.

        Returns whether an accepted line ran one of its scripts or, if it has only modifiers, was its holder's.
        """
        kind, reached = self.rules.names.kinds[entry.section], self.rules.names.reached
        assert reached is not None
        user = self.user if self.user in self.game.run.world.roster("characters") else self._pick_actor()
        scripts = scripts_of(kind, entry)
        taking = actions_taking(kind, self.rules.entries("actions").values()) if kind.scripts else []
        direct = [entry] if entry.section == "actions" else taking
        # What no line names, such as a trigger, may be set off by any line and by anyone.
        indirect = not direct or (bool(entry.triggers) and self.rng.random() < 0.5)
        for _ in range(8 if indirect else 1):
            action = self.rng.choice(self.actions if indirect else direct)
            if not may_take(user, action):
                actor = GM
            else:
                actor = self._pick_actor() if self.rng.random() < (0.4 if indirect else 0.15) else user
            words = generate_line(self.game, self.rng, actor, action, None if action is entry else entry)
            reached.clear()
            outcome = self._play(words)
            self._reached = list(reached)
            ran = _any_ran(scripts, self._reached)
            if outcome.ok and (ran if scripts else actor == self.user and self._has(actor, entry)):
                return True
            if not outcome.ok and not indirect:
                named = any(word.endswith(f"={entry.id}") for word in words)
                self.result.refusals[ran + named, outcome.error] += 1
        return False

    def _has(self, who: str, entry: Entry) -> bool:
        values = (self.game.world.get(who, stat) for stat in self.setup_lines.holders(entry))
        held = [id for value in values for id in ids_in(value)]
        return entry.id in held or entry.id in map(self.game.world.model_of, held)

    def _pick_actor(self) -> str:
        run = self.game.run
        return run.world.turn or self.rng.choice(run.world.roster("characters") or (GM,))

    def _play_random_line(self, actor: str | None = None) -> None:
        for _ in range(3):
            who = actor or (GM if self.rng.random() < 0.25 else self._pick_actor())
            actions = [each for each in self.actions if may_take(who, each)]
            if actions and self._play(generate_line(self.game, self.rng, who, self.rng.choice(actions))).ok:
                return

    def shrink(self, found: Crash) -> Crash:
        """Returns the same crash, without the lines and the answers that it can do without."""
        for at in reversed(range(len(found.lines) - 1)):
            found = self._replay(found, [*found.lines[:at], *found.lines[at + 1 :]])
        for at in range(len(found.lines)):
            for word in reversed([word for word in found.lines[at] if "=" in word]):
                fewer = tuple(each for each in found.lines[at] if each != word)
                found = self._replay(found, [*found.lines[:at], fewer, *found.lines[at + 1 :]])
        return found

    def _replay(self, found: Crash, lines: list[Words]) -> Crash:
        """Plays `lines`, and returns their crash if it is the same as `found`. Otherwise returns `found`."""
        self.start(found.seed)
        self.result = EntryResult()
        if all(self._play(words).ok for words in lines[:-1]):
            self._play(lines[-1])
        return next((each for each in self.result.crashes if (each.place, each.lines) == (found.place, lines)), found)


def _any_ran(scripts: list[Script], reached: list[Span]) -> bool:
    nodes = [script.passage for script in scripts if isinstance(script.passage, Node)]
    return any(span.source is node.source and node.start <= span.start < node.end for node in nodes for span in reached)
