"""Searches for the plainest way to show one entry at work: a few set-up lines, and a last line that uses it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

from rulewright.game.answers.lines import may_take
from rulewright.game.game import Outcome
from rulewright.game.world.state import field_changes
from rulewright.lang.errors import ScriptError
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import GM, Entry
from rulewright.packs.rules import Rules
from rulewright.scenarios.smoke.entry_runner import EntryRunner, actions_taking, scripts_of
from rulewright.scenarios.smoke.line_generator import RANDOM_TEXT, Words, generate_line, holds
from rulewright.scenarios.smoke.setup_lines import make_line
from rulewright.scenarios.use_tracker import READ, UNUSED, UseTracker

_MOST_LINES = 700  # tried in one search, which someone is waiting for
_MOST_ATTEMPTS = 60
_MOST_OWN_USERS = 4
_MOST_LISTED = 4
_MOST_RUNAWAYS = 1  # lines that never end, each of which takes as long as hundreds of others
_SETTING_UP = ("make", "add", "bring")
_NAMED_IN_LINES = ("actions", "conditions", "encounters")


class Score(NamedTuple):
    """How well a line shows an entry. `use` and `parts` are those of `UseTracker.use`."""

    use: int
    parts: int
    names_it: bool
    by_user: bool
    has_target: bool
    has_result: bool


_NO_SCORE = Score(UNUSED, 0, False, False, False, False)


class _TooManyRunaways(Exception):
    """Ends a search in which too many lines have run out of steps."""


@dataclass(frozen=True)
class Demonstration:
    """Lines that play under a seed. The last uses the entry, or with `breaks` stops at a fault in a script."""

    lines: list[Words]
    seed: int
    score: Score
    breaks: bool = False


def values_in(words: Words) -> list[str]:
    return [value for word in words[2:] for value in word.rpartition("=")[2].split(",")]


class TrialSearch(EntryRunner):
    """Tries lines as a smoke test does, scores each by its use of the entry, and simplifies the best.

    It instruments the rules, as `UseTracker` does. With no `entry`, any line of a character will do.
    """

    follow_up_lines = 0

    def __init__(self, rules: Rules, entry: Entry | None) -> None:
        super().__init__(rules, 0)
        self.entry, self.tracker = entry, entry and UseTracker(rules, entry)
        self.rng = Random(0)
        self.own = list(self.game.world.roster("characters"))
        taken = {id for kind in rules.names.kinds.values() for id in kind.entries}
        self.made_up = [id + "_2" * (id in taken) for id in (self.user, self.ally, self.rival)]
        self.user, self.ally, self.rival = self.made_up
        # A character shows itself by whatever it does.
        self._any_line_will_do = entry is None or entry.section == "characters"
        self._to_hold = entry if entry and not self._any_line_will_do and self.setup_lines.holders(entry) else None
        self.has_scripts = bool(entry and scripts_of(rules.names.kinds[entry.section], entry))
        # The search ends at a line with this much use of the entry.
        self.least_use = max(READ, self.tracker.most) if self.tracker else READ
        self._best: Demonstration | None = None
        self._runaways_left: int | None = None
        self._lines_left, self._plain = _MOST_LINES, True

    def find(self) -> Demonstration | None:
        """Tries the game's own characters first, and then makes some up."""
        if self.tracker and not self.tracker.most and self.entry and self.entry.section not in _NAMED_IN_LINES:
            return None
        try:
            self._runaways_left = _MOST_RUNAWAYS
            if listed := self._of_what_it_lists():
                return listed
            self._search()
            return self._simplified()
        except _TooManyRunaways:
            crash = self.result.crashes[-1]
            return self._best or Demonstration(crash.lines, crash.seed, _NO_SCORE, breaks=True)
        finally:
            self._runaways_left = None

    def _of_what_it_lists(self) -> Demonstration | None:
        """Shows an entry with no script by one that it lists, as a class is shown by casting one of its spells."""
        entry = self._to_hold
        if entry is None or self.has_scripts:
            return None
        for id, field in self.rules.names.kinds[entry.section].fields.items():
            kind = self.rules.names.singulars.get(field.type.item.name) if field.type.form == Form.LIST else None
            if not (kind and kind.scripts and (ids := entry.values.get(id))):
                continue
            cast = self.cast()
            taking = actions_taking(kind, self.actions)
            for listed, action in product((kind.entries[each] for each in ids[:_MOST_LISTED]), taking):
                for held in ((), *((f"{stat}={listed.id}",) for stat in self.setup_lines.holders(listed))):
                    lines = [each + held * (each[3] == self.user) for each in cast]
                    self.replay(lines, self.seed)
                    target = self.target_for(self.user)
                    last = generate_line(self.game, self.rng, self.user, action, listed, target=target, plain=True)
                    if listed.id in values_in(last) and (found := self._play_last(last)):
                        return found
        return None

    def _search(self) -> None:
        for who in self._own_users():
            self.start(self.seed)
            self.user = who
            if any(self._use() for _ in range(2)):
                return
        for failures in range(_MOST_ATTEMPTS):
            self.user = self.made_up[0]
            self.start(self.seeds[failures % len(self.seeds)])
            self._plain = failures < 4 or failures % 3 == 0
            if self._attempt(self._to_hold or self.actions[0], failures) or self._lines_left < 0:
                return

    def _play(self, words: Words) -> Outcome:
        outcome = super()._play(words)
        if self._runaways_left is not None and isinstance(outcome.fault, ScriptError) and self.game.run.steps < 0:
            self._runaways_left -= 1
            if self._runaways_left < 0:
                raise _TooManyRunaways
        return outcome

    def cast(self) -> list[Words]:
        """Returns lines that make a user and a target, unless the game has such characters of its own."""
        self.start(self.seed)
        self.user = next(iter(self._own_users()), self.made_up[0])
        if self.user not in self.own:
            held = self._to_hold
            if not held or all(self._user(held, step / 20, fresh=True) is None for step in range(8)):
                self._make(self.setup_lines.characters, self.user, {}, 0)
        if self.target_for(self.user) is None:
            self._make(self.setup_lines.characters, self.rival, {"npc": True}, 0)
        return list(self.lines)

    def target_for(self, actor: str) -> str | None:
        """Returns someone else, by preference one of the game's own who is on the other side."""
        world = self.game.world
        others = [who for who in world.roster("characters") if who != actor]
        is_npc = actor != GM and world.get(actor, "npc")
        opposed = [who for who in others if who in self.own and world.get(who, "npc") != is_npc]
        return next((who for who in (*opposed, *self.own, self.rival, *others) if who in others), None)

    def _own_users(self) -> list[str]:
        entry = self.entry
        if entry and entry.section == "characters":
            return [entry.id] * (entry.id in self.own)
        able = [who for who in self.own if not self._to_hold or self._has(who, self._to_hold)]
        return sorted(able, key=lambda who: bool(self.game.world.get(who, "npc")))[:_MOST_OWN_USERS]

    def _use(self, entry: Entry | None = None) -> bool:
        """Tries each action that may use the entry, and keeps the best line. Returns whether that is good enough."""
        self._bring_in()
        for tier in self._candidates():
            accepted = [words for actor, action in tier if (words := self._try(actor, action))]
            if self._best and (self._best.breaks or self._best.score.use >= self.least_use):
                return True
            # One line that names it may open the way for another, as putting something on does.
            if (naming := [each for each in accepted if self._names(each)]) and self.rng.random() < 0.4:
                self._play(self.rng.choice(naming))
        return False

    def _bring_in(self) -> None:
        """Puts into play what no stat can hold: a thing to aim at, a condition, a fight, or a copy of a template."""
        entry, conditions = self.entry, list(self.rules.entries("conditions").values())
        if entry and entry.section == "actions" and conditions and not self._plain:
            # It may be open only to someone who has one.
            self._play(next(self.ways_to_add(self.rng.choice(conditions))))
        for param in entry.params.values() if entry else ():
            kind = self.rules.names.singulars.get(param.type.name)
            if kind and kind.live and not self.game.world.roster(kind.section):
                self._make(kind, f"test_{kind.singular}", {}, 0)
        if entry is None or any(words[1] in ("add", "bring") for words in self.lines):
            return
        if entry.section == "conditions":
            any(self._play(words).ok for words in self.ways_to_add(entry))
        elif entry.section == "tactics":
            self._play((GM, "fight"))
        elif entry.setting("template") and not self._to_hold:
            before = self.game.world.roster("characters")
            self._play((GM, "bring", entry.id))
            self.user = next((who for who in self.game.world.roster("characters") if who not in before), self.user)

    def ways_to_add(self, condition: Entry) -> Iterator[Words]:
        """Yields lines that give a condition to the user, or else to anything in play."""
        source, characters = self.target_for(self.user), self.setup_lines.characters
        fields = [each for id, each in condition.fields.items() if id != "bearer" and source]
        given = [f"{each.id}={source}" for each in fields if holds(each.type, characters.type)]
        for who in (self.user, *(id for kind in self.rules.live_kinds for id in self.game.world.roster(kind.section))):
            yield (GM, "add", who, condition.id, *given)

    def _candidates(self) -> Iterator[list[tuple[str, Entry]]]:
        """Yields who might take which action, in groups, the likeliest first."""
        entry, in_play = self.entry, self.game.world.roster("characters")
        user = self.user if self.user in in_play else self._pick_actor()

        def by(actor: str, actions: Sequence[Entry]) -> list[tuple[str, Entry]]:
            return [(actor if may_take(actor, each) else GM, each) for each in actions]

        if entry and entry.section == "actions":
            yield by(user, [entry]) + by(self._pick_actor(), [entry]) * (not self._plain)
            return
        if entry and not self._any_line_will_do:
            kind = self.rules.names.kinds[entry.section]
            taking = actions_taking(kind, self.actions)
            yield by(user, taking)
            if taking and kind.scripts and not entry.triggers and self.rng.random() < 0.9:
                return
        yield by(user, self.actions)
        if other := self.target_for(user):
            yield [(other, each) for each in self.actions if may_take(other, each)]

    def _try(self, actor: str, action: Entry) -> Words | None:
        """Makes up a line, notes it if it is the best so far, and leaves the game as it was."""
        if self._best and self._best.breaks:
            return None
        self._lines_left -= 1
        words = self.make_up(actor, action)
        if not (found := self._play_last(words)):
            return None
        if not found.breaks:
            self.game.undo()
            self.lines.pop()
        if found.score.use and (found.breaks or self._best is None or found.score > self._best.score):
            self._best = found
        return words

    def make_up(self, actor: str, action: Entry) -> Words:
        using = None if action is self.entry or self._any_line_will_do else self.entry
        aimed = self._plain or self.rng.random() < 0.5
        target = (self.target_for(actor) if actor in (self.user, GM) else self.user) if aimed else None
        target = target if target in self.game.world.roster("characters") else None
        return generate_line(self.game, self.rng, actor, action, using, target=target, plain=self._plain)

    def _names(self, words: Words) -> bool:
        values = values_in(words)
        return bool(self.entry and self.entry.id in (words[1], *values, *map(self.game.world.model_of, values)))

    def _play_last(self, words: Words) -> Demonstration | None:
        """Plays a line and scores it. Returns None if it is refused, or breaks without having run the entry."""
        lines, names_it = [*self.lines, words], self._names(words)
        if self.tracker:
            self.tracker.reset()
        outcome = self._play(words)
        use, parts = self.tracker.use() if self.tracker else (UNUSED, 0)
        breaks = isinstance(outcome.fault, ScriptError) and use >= self.least_use and not self._any_line_will_do
        if not outcome.ok and not breaks:
            return None
        if self._any_line_will_do:
            use, parts = (self.least_use if words[0] == self.user else UNUSED), 0
        others = set(self.game.world.roster("characters")) - {words[0]}
        has_result = outcome.ok and outcome.result != self.game.run.fresh_result()
        has_target = not others.isdisjoint(values_in(words))
        score = Score(max(use, READ * names_it), parts, names_it, words[0] == self.user, has_target, has_result)
        return Demonstration(lines, self.game.seed, score, breaks)

    def replay(self, lines: Sequence[Words], seed: int) -> Demonstration | None:
        """Plays lines from the start. Returns None unless there are some, and all of them play."""
        self.start(seed)
        return self._play_last(lines[-1]) if lines and all(self._play(each).ok for each in lines[:-1]) else None

    def _simplified(self) -> Demonstration | None:
        """Returns the best lines, without the lines and the stats that they can do without."""
        best = self._best
        if best is None or best.breaks:
            return best
        best = self._without_lead_up(self._with_plain_answers(best))
        needed = [self.user, self.rival] if not self.own else [self.user]
        for at in reversed(range(len(best.lines) - 1)):
            words = best.lines[at]
            if not (words[1] == "make" and words[3] in needed) and not (words[1] == "add" and self._names(words)):
                # One line fewer changes the dice, and with them the branches that are taken.
                lenient = replace(best, score=best.score._replace(parts=0))
                shorter = self._if_as_good(lenient, [*best.lines[:at], *best.lines[at + 1 :]])
                best = best if shorter is lenient else shorter
        for at in range(len(best.lines) - 1):
            for word in [each for each in best.lines[at] if "=" in each]:
                fewer = tuple(each for each in best.lines[at] if each != word)
                still_held = self._names(fewer) or not self._names(best.lines[at])
                if still_held and not (word == "npc=true" and self.rival in fewer):
                    best = self._if_as_good(best, [*best.lines[:at], fewer, *best.lines[at + 1 :]])
        return self._with_second_target(self._with_room_to_gain(self._with_readable_names(best)))

    def _with_plain_answers(self, best: Demonstration) -> Demonstration:
        """Makes up the last line again, with the usual target and the defaults, if it then still uses the entry."""
        *lines, (actor, action, *_) = best.lines
        self._plain = True
        self.replay(lines, best.seed)
        found = self._play_last(self.make_up(actor, self.rules.entries("actions")[action]))
        is_as_good = found and found.score.use >= best.score.use and found.score.names_it >= best.score.names_it
        return found if found and is_as_good and not found.breaks else best

    def _without_lead_up(self, best: Demonstration) -> Demonstration:
        """Has the user act at once if that will do. Earlier moves and a third character often only shift the dice.

        An entry with no script is shown well enough by a line that names it, even if the dice then fail.
        """
        *lines, (actor, action, *_) = best.lines
        needed = [each for each in lines if each[0] == GM and each[1] in _SETTING_UP and self.ally not in each]
        if needed == lines and best.score.by_user:
            return best
        for who in dict.fromkeys([self.user, actor] if actor != GM else [GM]):
            found = []
            for seed in self.seeds:
                if self.replay(needed, seed) or not needed:
                    found.append(self._play_last(self.make_up(who, self.rules.entries("actions")[action])))
            plain = max((each for each in found if each and not each.breaks), key=lambda each: each.score, default=None)
            if plain and (plain.score.use >= best.score.use or (plain.score.names_it and not self.has_scripts)):
                return plain
        return best

    def _with_second_target(self, best: Demonstration) -> Demonstration:
        """Aims the last line at one more character, where it takes a list of them."""
        *lines, last = best.lines
        params = self.rules.entries("actions")[last[1]].params | (self.entry.params if self.entry else {})
        for at, word in enumerate(last):
            key, _, first = word.partition("=")
            if key in params and params[key].type.form == Form.LIST and first in (*self.own, self.rival):
                second = next((who for who in self.own if who not in (first, last[0])), f"other_{self.rival}")
                made = [make_line(self.setup_lines.characters, second, {"npc": True})] * (second not in self.own)
                aimed = (*last[:at], f"{word},{second}", *last[at + 1 :])
                found = self.replay([*lines, *made, aimed], best.seed)
                return found if found and found.score.use >= best.score.use else best
        return best

    def _with_readable_names(self, best: Demonstration) -> Demonstration:
        """Names what a line has made after that line's action: `test_place` for `word_12`."""
        for words in best.lines[:-1]:
            for name in filter(RANDOM_TEXT.fullmatch, values_in(words)):
                rename = partial(re.compile(rf"\b{name}\b").sub, f"test_{words[1]}")
                best = self._if_as_good(best, [tuple(map(rename, each)) for each in best.lines])
        return best

    def _if_as_good(self, best: Demonstration, lines: list[Words]) -> Demonstration:
        found = self.replay(lines, best.seed)
        is_as_good = found and all(new >= old for new, old in zip(found.score, best.score, strict=True))
        return found if found and is_as_good and not found.breaks else best

    def _changed_stats(self, found: Demonstration) -> set[tuple[str, str]]:
        self.replay(found.lines, found.seed)
        return {(who, stat) for who, stat, _, _ in field_changes(self.game.history.last(1)[0].changes)}

    def _with_room_to_gain(self, best: Demonstration) -> Demonstration:
        """Lowers a stat first if the last line only then changes it, as healing does nothing to the unhurt."""
        changed, last = self._changed_stats(best), best.lines[-1]
        self.game.undo()
        world, stats = self.game.world, self.setup_lines.characters.fields.values()
        involved = [who for who in (*values_in(last), last[0]) if who in world.roster("characters")]
        if any(who == involved[0] for who, _ in changed) if involved else True:
            return best
        values = {stat.id: world.get(involved[0], stat.id) for stat in stats if "max" in stat.spec and not stat.derived}
        for stat, value in values.items():
            if type(value) is int and value > 1:
                lowered = (GM, "set", involved[0], stat, str((value + 2) // 3))
                found = self._if_as_good(best, [*best.lines[:-1], lowered, last])
                if found is not best and (involved[0], stat) in self._changed_stats(found):
                    # One line more changes the dice, so it may have been luck and not the lower stat.
                    unlowered = self.replay([*best.lines[:-1], (*lowered[:-1], str(value)), last], best.seed)
                    if not (unlowered and (involved[0], stat) in self._changed_stats(unlowered)):
                        return found
        return best
