"""Tries each entry of a pack or a campaign in each mode, and reports the results."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from rulewright.diagnostics import PackError, Report, Source, Span, listing
from rulewright.lang.copies import makes_copies
from rulewright.lang.vocabulary import Entry
from rulewright.packs.loader import File, Loader, Pack
from rulewright.packs.reading import read_yaml
from rulewright.packs.rules import Rules, link
from rulewright.scenarios.discovery import Scenario
from rulewright.scenarios.runner import ScenarioOutcome, play_scenario
from rulewright.scenarios.smoke.entry_runner import Crash, EntryRunner, scripts_of

_NEVER_RAN = "no line that was tried set off its scripts"


@dataclass
class UnplayedEntry:
    """An entry that no line managed to play in some `modes`. `reason` is what the rules said."""

    entry: str
    span: Span
    modes: list[str]
    reason: str

    def __str__(self) -> str:
        return f"{self.span}: {self.entry}{_in(self.modes)}: {self.reason}"

    def as_json(self) -> dict[str, object]:
        place = {"file": self.span.source.path, "line": self.span.line}
        return {"entry": self.entry, **place, "modes": self.modes, "reason": self.reason}


@dataclass
class _EntryRecord:
    """The modes in which an entry was played, and those in which it was `missed` under some ruleset."""

    span: Span
    modes: set[str] = field(default_factory=set)
    missed: set[str] = field(default_factory=set)
    refusals: Counter[tuple[int, str]] = field(default_factory=Counter)


class _Configuration(NamedTuple):
    """The packs and the mode of one run, as a scenario would give them. A campaign's scenarios list no packs."""

    packs: tuple[str, ...]
    mode: str


class SmokeTest:
    """Plays every entry that the packs `under_test` define or patch.

    `file` is a campaign, or the main file of `pack`.
    """

    def __init__(self, loader: Loader, file: File, pack: Pack | None, under_test: set[str], seed: int) -> None:
        self.loader, self.file, self.pack, self.under_test, self.seed = loader, file, pack, under_test, seed
        self._records: dict[str, _EntryRecord] = {}
        # For each place that breaks: what was being played, where, and the shortest way to show it.
        self._crashes: dict[object, tuple[str, list[_Configuration], Crash]] = {}
        # For each reason why the game cannot be set up: where, and from which seed.
        self._setup_failures: dict[str, list[tuple[_Configuration, int]]] = defaultdict(list)

    def run(self) -> tuple[list[ScenarioOutcome], list[UnplayedEntry]]:
        self.loader.reached = {}
        for config in self._configurations():
            seed = self.seed
            try:
                runner = EntryRunner(self._link(config), seed)
                for seed in runner.seeds:
                    runner.start(seed)
            except PackError as error:
                self._setup_failures[str(error)].append((config, seed))
                continue
            entries = self._entries(runner.rules)
            held_first = sorted(entries.values(), key=lambda entry: not runner.setup_lines.holders(entry))
            for entry in self.loader.track_progress(f"Trying entries{_in([config.mode])}", held_first):
                self._run_and_record(runner, entry, config, entries)
        broken = {label for label, _, _ in self._crashes.values()}
        whole = {label: record for label, record in self._records.items() if label not in broken}
        passed = [ScenarioOutcome(_id(label), record.span) for label, record in whole.items() if record.modes]
        unplayed = [
            UnplayedEntry(label, each.span, sorted(filter(None, missed)), _reason(each.refusals))
            for label, each in whole.items()
            if (missed := each.missed - each.modes)
        ]
        return [*passed, *self._failures()], unplayed

    def _configurations(self) -> list[_Configuration]:
        packs = (self.pack.id,) if self.pack else ()
        choice = self._link(_Configuration(packs, "")).choice
        if any(map(is_ruleset, choice.packs)):
            return [_Configuration(packs, mode) for mode in sorted(choice.modes)]
        # A mode does nothing until a ruleset calls it.
        modes = sorted(self.pack.entries("modes")) if self.pack else []
        rulesets = [id for id, pack in self.loader.built_in.items() if is_ruleset(pack)]
        return [_Configuration((*packs, id), mode) for mode in modes for id in rulesets] or [_Configuration(packs, "")]

    def _scenario(self, id: str, config: _Configuration, seed: int, lines: list[str]) -> Scenario:
        steps: list[dict[str, Any]] = [{"do": line} for line in lines] or [{}]
        steps[-1]["expect"] = [True]
        keys = {"packs": list(config.packs), "mode": config.mode, "seed": seed, "steps": steps}
        written = {"scenarios": {id: {key: value for key, value in keys.items() if value}}}
        root = read_yaml(Source("<smoke>", yaml.safe_dump(written, sort_keys=False, width=2**20)), Report())
        assert root
        return Scenario(id, root.under("scenarios")[id], self.file, self.loader, self.pack)

    def _link(self, config: _Configuration) -> Rules:
        report = Report()
        setup = self._scenario("smoke", config, 0, []).read(report)[1]
        if not (rules := setup and link(self.loader, setup, report)):
            raise PackError(report.errors)
        return rules

    def _entries(self, rules: Rules) -> dict[str, Entry]:
        """Returns the entries to play. A pack with none of its own gets every action.

        Actions come late, since they may need what an entry leaves behind.
        """
        kinds = [
            kind for kind in rules.names.kinds.values() if kind.declaration and (not kind.live or makes_copies(kind))
        ]
        own = [
            entry
            for kind in (*kinds, rules.names.kinds["actions"], rules.names.kinds["rules"])
            for id, entry in kind.entries.items()
            if scripts_of(kind, entry) or entry.modifiers
            for changes in [rules.drafts[kind.section][id].changes]
            if {entry.pack, *(change.layer.id for change in changes)} & self.under_test
        ]
        entries = own or rules.entries("actions").values()
        return {each.label: each for each in entries if each.section != "modes" or each.id == rules.mode}

    def _run_and_record(
        self, runner: EntryRunner, entry: Entry, config: _Configuration, labels: Collection[str]
    ) -> None:
        result = runner.run_entry(entry)
        record = self._records.setdefault(entry.label, _EntryRecord(entry.node.key_span))
        (record.modes if result.plays else record.missed).add(config.mode)
        if not result.plays:
            record.refusals += result.refusals
        for found in result.crashes:
            if found.place not in self._crashes:
                # A line on the way to one entry may break in another.
                label = ".".join(found.fault.script.split(".")[:2])
                self._crashes[found.place] = label if label in labels else entry.label, [], runner.shrink(found)
            self._crashes[found.place][1].append(config)

    def _failures(self) -> Iterator[ScenarioOutcome]:
        for failures in self._setup_failures.values():
            first, seed = failures[0]
            scenario = self._scenario(_id(f"set_up_{first.mode}"), first, seed, [])
            verdict, modes = play_scenario(scenario), [config.mode for config, _ in failures]
            yield _failure(scenario, verdict.span, f"the game cannot be set up{_in(modes)}: {verdict.message}")
        ids: Counter[str] = Counter()
        for label, configs, found in self._crashes.values():
            ids[label] += 1
            id = _id(label) + f"_{ids[label]}" * (ids[label] > 1)
            scenario = self._scenario(id, configs[0], found.seed, [" ".join(words) for words in found.lines])
            span, modes = found.fault.span or self._records[label].span, [config.mode for config in configs]
            yield _failure(scenario, span, f"{label} breaks{_in(modes)}: {found.fault}")


def is_ruleset(pack: Pack) -> bool:
    return "default_mode" in pack.header.mapping


def _failure(scenario: Scenario, span: Span, message: str) -> ScenarioOutcome:
    text = scenario.node.source.text
    return ScenarioOutcome(
        scenario.id, span, False, f"{message}\nThis scenario shows it:\n{text.rstrip()}", scenario=text
    )


def _id(label: str) -> str:
    return f"smoke_{label.replace('.', '_')}".rstrip("_")


def _in(modes: list[str]) -> str:
    return f" in {listing(dict.fromkeys(modes))}" if any(modes) else ""


def _reason(refusals: Counter[tuple[int, str]]) -> str:
    """Returns the commonest refusal among those that came nearest to playing the entry."""
    return max(refusals, key=lambda each: (each[0], refusals[each]))[1] if refusals else _NEVER_RAN
