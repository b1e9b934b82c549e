"""The rules that entries are tried under, the fights and checks that they are tried in, and who can hold them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulewright.analysis.balance.step_cache import SharedSteps
from rulewright.analysis.queries import Query
from rulewright.analysis.trials import encounter_called
from rulewright.diagnostics import PackError, Report, UsageError, did_you_mean
from rulewright.game.answers.chance import SeededChance
from rulewright.game.run import Run
from rulewright.game.world.world import World
from rulewright.lang.copies import makes_copies
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.types import Form, ids_in
from rulewright.lang.vocabulary import Entry, Field, Kind, fold
from rulewright.packs.bundled import data_folder
from rulewright.packs.loader import Loader
from rulewright.packs.rules import Rules, link

SET_ENCOUNTERS = "<set encounters>"
# What a file of `content/balance` may declare: the hero's stat that makes fights harder as it rises, the checks to
# make outside fights, and entries that each show what one point of cost should buy.
LEVEL, CHECKS, STANDARDS = "trial_level", "trial_checks", "trial_standards"
_MOST_EXTRAS = 3


@dataclass(frozen=True)
class BalanceRequest:
    """What to weigh and how hard, as plain data for a worker. With no `encounters`, the ruleset's set ones serve."""

    query: Query
    encounters: tuple[str, ...]
    runs: int


@dataclass(frozen=True)
class Loadout:
    """A hero who has been given some entries. `held` has each by the id that a line gives, which may be a copy's."""

    hero: str
    world: World
    held: dict[str, Entry]


class BalanceFixtures:
    """What a request is played with. `stats` has, for each section that can be ranked, the stats that hold it."""

    def __init__(self, request: BalanceRequest) -> None:
        loader = Loader()
        own = request.query.rules(loader)
        self.rules = own if request.encounters else _with_set_encounters(own, loader)
        self.game = request.query.game(self.rules)
        written = self.rules.entries("encounters").values()
        self.encounters = (
            [encounter_called(self.game, word) for word in dict.fromkeys(request.encounters)]
            or [each for each in written if each.pack == SET_ENCOUNTERS]
            or list(written)
        )
        if not self.encounters:
            raise UsageError("there are no fights to try anything in; name a campaign that has `encounters`")
        stored = [stat for stat in self.rules.names.kinds["characters"].fields.values() if not stat.derived]
        self.stats = {
            kind.section: stats
            for kind in self.rules.names.kinds.values()
            if kind.declaration and (not kind.live or makes_copies(kind))
            if (stats := [stat for stat in stored if _holds(stat, kind)])
        }
        self._standard_stats = self.stats.pop(STANDARDS, [])
        self.standards = list(self.rules.entries(STANDARDS).values()) if self._standard_stats else []
        self.level = next((stat for stat in stored if stat.id == LEVEL), None)
        used = list(filter(self.is_used_by_line, self.stats))
        self.shared_steps = SharedSteps(
            [entry for section in used for entry in self.rules.entries(section).values()],
            [stat for section in used for stat in self.stats[section]],
        )

    def kinds(self, wanted: Sequence[str]) -> list[Kind]:
        """Gives the kinds to rank: those `wanted`, else those that the homebrew adds to or changes, else all."""
        kinds = [self.rules.names.kinds[section] for section in self.stats]
        for word in wanted:
            if not any(fold(word) in (kind.section, kind.singular) for kind in kinds):
                help = did_you_mean(word, self.stats, "a stat must have it as its type")
                raise UsageError(f"`{word}` is no kind of entry that a character can hold; {help}")
        if not kinds:
            raise UsageError("there is nothing to rank: no stat of a character holds an entry")
        named = [kind for kind in kinds if {kind.section, kind.singular} & set(map(fold, wanted))]
        return named or [kind for kind in kinds if any(map(self.is_homebrew, self.entries(kind)))] or kinds

    def entries(self, kind: Kind) -> list[Entry]:
        own = [entry for entry in kind.entries.values() if entry.pack != SET_ENCOUNTERS]
        return [entry for entry in own if not self.game.world.exists(entry.id)] if kind.live else own

    def is_homebrew(self, entry: Entry) -> bool:
        draft = self.rules.drafts[entry.section][entry.id]
        return not all(layer.built_in for layer in (draft.layer, *(change.layer for change in draft.changes)))

    def is_used_by_line(self, section: str) -> bool:
        """Says whether entries of a kind have scripts that an action runs. Any other entry works by being held."""
        kind = self.rules.names.kinds[section]
        actions = self.rules.entries("actions").values() if kind.scripts else ()
        return any(param.type == kind.type for action in actions for param in action.params.values())

    def related(self, entry: Entry) -> list[Entry]:
        """Gives the entries that this one may need: those that it names, then those that name a condition it does."""
        words = _words(entry)
        conditions = words & self.rules.entries("conditions").keys()
        kinds = self.rules.names.kinds
        others = [each for section in self.stats for each in self.entries(kinds[section]) if each is not entry]
        named = [each for each in others if each.id in words]
        return named + [each for each in others if each not in named and conditions & _words(each)]

    def check_lines(self, section: str) -> list[str]:
        """Gives each sort of check to make with an entry of this section, as a line without its actor."""
        lines = []
        for check in self.rules.entries(CHECKS).values() if CHECKS in self.rules.names.kinds else ():
            line, over = check.values["line"], check.values["over"]
            action = self.rules.entries("actions").get(line.split()[0])
            if action and over in action.params:
                lines += [f"{line} {over}={value}" for value in self._values(action.params[over], section)]
            elif action and not over:
                lines.append(line)
        return lines

    def _values(self, param: Field, section: str) -> list[str]:
        """Gives every entry that a parameter can name, or else the words of its type that a section's entries use."""
        if param.type.form == Form.ENTRY:
            return list(self.rules.names.singulars[param.type.name].entries)
        kind = self.rules.names.kinds[section]
        fields = [each.id for each in kind.fields.values() if each.type == param.type]
        found = {word for entry in kind.entries.values() for id in fields for word in ids_in(entry.values.get(id))}
        return sorted(word for word in found if isinstance(word, str))

    def hero_for(self, encounter: Entry, entries: Sequence[Entry]) -> str:
        """Gives someone on the first side who can hold these entries, or raises Refused.

        It prefers someone who already has one of the last entry's kind.
        """
        members, section = next(iter(encounter.values["sides"].values())), entries[-1].section
        stats, reasons = self._stats_of(section), []
        for hero in sorted(members, key=lambda who: not any(self.game.world.get(who, each.id) for each in stats)):
            if self.game.world.exists(hero):
                try:
                    return self.loadout(hero, section, entries).hero
                except (Refused, Invalid, ScriptError) as fault:
                    reasons.append(str(fault))
        raise Refused(reasons[0] if reasons else f"The first side of `{encounter.id}` has only templates.")

    def loadout(self, hero: str, section: str, entries: Sequence[Entry] = (), extras: Sequence[Entry] = ()) -> Loadout:
        """Gives a hero some entries, after taking away their others of this section and all that a line could use.

        Of `extras` they get the first few that every stat of their kind will take, so that any budget applies.
        """
        run = Run(self.rules, self.game.world.copy(), recording=False)
        run.begin(SeededChance(self.game.seed, 0), run.tactics.answer)
        for each, stats in self.stats.items():
            for stat in stats if each == section or self.is_used_by_line(each) else ():
                if stat.type.form == Form.LIST:
                    run.stats.write(hero, stat, ())
        held = {_give(run, hero, entry, self._stats_of(entry.section)): entry for entry in entries}
        for entry in extras:
            if len(held) < len(entries) + _MOST_EXTRAS and entry not in held.values():
                mark = run.mark()
                try:
                    ids = [_give(run, hero, entry, [stat]) for stat in self._stats_of(entry.section)]
                    held[ids[0]] = entry
                except Refused:
                    run.back_to(mark)
        run.finish()
        return Loadout(hero, run.world, held)

    def _stats_of(self, section: str) -> list[Field]:
        return self.stats.get(section, self._standard_stats)


def _give(run: Run, hero: str, entry: Entry, stats: Sequence[Field]) -> str:
    """Puts an entry in every stat that will take it, since only the pack knows which counts. Gives the id held."""
    faults, ids = [], []
    for stat in stats:
        mark, before = run.mark(), run.stats.base(hero, stat)
        try:
            run.stats.write(hero, stat, (*before, entry.id) if stat.type.form == Form.LIST else entry.id)
            run.entities.verify(hero, stat)
            if "on_start" in stat.scripts:
                stat.scripts["on_start"](run, hero)
        except Refused as fault:
            run.back_to(mark)
            faults.append(fault)
            continue
        if run.names.kinds[entry.section].live:
            # One copy is enough.
            return next((str(id) for id in ids_in(run.stats.base(hero, stat)) if id not in ids_in(before)), entry.id)
        ids.append(entry.id)
    if not ids:
        raise faults[0]
    return entry.id


def _words(entry: Entry) -> set[str]:
    """Gives the words of an entry's fields and scripts, without its prose."""
    written = {key: value for key, value in entry.node.plain().items() if key not in ("like", "name", "text")}
    return set(re.findall(r"\w+", str(written).replace("\\n", " ")))


def _holds(stat: Field, kind: Kind) -> bool:
    type = stat.type.item if stat.type.form == Form.LIST else stat.type
    return stat.type.name != "pile" and (type.form, type.name) == (Form.ENTRY, kind.singular)


def _with_set_encounters(rules: Rules, loader: Loader) -> Rules:
    """Links the rules again with their ruleset's standard encounters, if it has any."""
    linked = rules.choice.built_in_ids
    for path in sorted((data_folder("content") / "balance").glob("*.yaml")):
        root = loader.file(path).root
        if root and linked.issuperset(root.plain()["campaign"]["packs"]):
            report = Report()
            more = link(loader, replace(rules.setup, overlays=((SET_ENCOUNTERS, root), *rules.setup.overlays)), report)
            if more is None:
                raise PackError(report.errors)
            return more
    return rules
