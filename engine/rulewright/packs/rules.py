"""Links packs into `Rules`: all that a game needs to know, and nothing that changes in play."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rulewright.diagnostics import Diagnostic, Report, did_you_mean
from rulewright.lang.compiler import Compiler
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Entry, Field, Kind, Trigger, Vocabulary, fold
from rulewright.packs.added_names import added_names, give_way
from rulewright.packs.compile_scripts import ScriptCompiler
from rulewright.packs.declarations import Declarer
from rulewright.packs.dependencies import ResolvedPacks, resolve_packs
from rulewright.packs.entry_defaults import fill_defaults
from rulewright.packs.error_attribution import ErrorAttribution
from rulewright.packs.loader import Loader, Pack
from rulewright.packs.merging import MAX_COPIED, MergedEntry, Merger
from rulewright.packs.nodes import Node
from rulewright.packs.patching import Layer
from rulewright.packs.script_cache import CachingCompiler

# The answers through which a line supplies dice and cards.
CHANCE = ("rolls", "cards")


@dataclass(frozen=True)
class Setup:
    """The packs, mode and options to link.

    `overlays` are the sections of a campaign and then of a scenario, each with its label.
    """

    packs: tuple[Pack, ...]
    overlays: tuple[tuple[str, Node], ...] = ()
    mode: Node | None = None
    options: dict[str, Node] = field(default_factory=dict)
    deal: dict[str, Node] = field(default_factory=dict)
    # The `campaign:` section, if this is one.
    header: Node | None = None
    # The folder of the file that lists the packs, where the search for a lock starts.
    folder: Path | None = None


@dataclass(eq=False)
class Rules:
    """The linked packs: every kind, entry and compiled script of a game.

    `drafts` keeps each entry as first written and the patches that changed it, by section and id.
    """

    setup: Setup
    choice: ResolvedPacks
    names: Vocabulary
    drafts: dict[str, dict[str, MergedEntry]]
    dormant_stats: dict[str, Field]
    attribution: ErrorAttribution

    @property
    def name(self) -> str:
        header = self.setup.header
        return (header and header.text_of("name")) or " and ".join(pack.name for pack in self.setup.packs)

    @property
    def mode(self) -> str | None:
        return self.names.mode

    @property
    def seed(self) -> int | None:
        """The campaign's own seed, if it gives one."""
        node = self.setup.header and self.setup.header.get("seed")
        return int(node.value) if node else None

    @property
    def language(self) -> str | None:
        """The language that the campaign is played in, if it gives one."""
        return (self.setup.header and self.setup.header.text_of("language")) or None

    def entries(self, section: str) -> dict[str, Entry]:
        return self.names.entries(section)

    @cached_property
    def round_seconds(self) -> int:
        """How long a round of a fight is: as the campaign says, or else the last pack that does. 0 if none does."""
        headers = [
            *(pack.header for pack in self.choice.packs),
            self.setup.header,
            *(root for _, root in self.setup.overlays),
        ]
        said = [node.value for header in headers if header and (node := header.get("round_seconds"))]
        return max(0, said[-1]) if said and type(said[-1]) is int else 0

    @cached_property
    def live_kinds(self) -> list[Kind]:
        return [kind for kind in self.names.kinds.values() if kind.live]

    @cached_property
    def held_entry_stats(self) -> dict[str, list[tuple[Field, Kind]]]:
        """The stats of each live kind that hold entries which lend triggers and modifiers."""
        held = {kind.singular: kind for kind in self.names.kinds.values() if kind.held}
        return {
            kind.section: [
                (stat, held[type.name])
                for stat in kind.fields.values()
                for type in (stat.type.item if stat.type.form == Form.LIST else stat.type).alternatives
                if type.form == Form.ENTRY and type.name in held
            ]
            for kind in self.live_kinds
        }

    @cached_property
    def gm_only(self) -> frozenset[str]:
        """The labels of the entries that start hidden from the players."""
        entries = (entry for kind in self.names.kinds.values() if kind.can_be_hidden for entry in kind.entries.values())
        return frozenset(entry.label for entry in entries if entry.setting("gm_only"))

    @cached_property
    def entry_stats_for_owner(self) -> list[Field]:
        """The stats of a character that hold entries, and that its own player sees."""
        return [
            stat
            for stat in self.names.kinds["characters"].fields.values()
            if stat.setting("seen_by") not in ("gm", "nobody")
            and any(each.form == Form.ENTRY for each in (*stat.type.alternatives, *stat.type.item.alternatives))
        ]

    @cached_property
    def dynamic_bounds(self) -> dict[str, list[Field]]:
        """The stored stats of each live kind whose `min` or `max` is an expression."""
        return {
            kind.section: [
                stat
                for stat in kind.fields.values()
                if not stat.derived and any(isinstance(stat.setting(key), str) for key in ("min", "max"))
            ]
            for kind in self.live_kinds
        }

    @cached_property
    def instance_stats(self) -> frozenset[Field]:
        """The stats that hold nothing but instances."""
        live = {kind.singular for kind in self.live_kinds}
        stats = (stat for kind in self.live_kinds for stat in kind.fields.values())
        members = (
            (stat, (stat.type.item if stat.type.form == Form.LIST else stat.type).alternatives) for stat in stats
        )
        return frozenset(
            stat for stat, types in members if all(each.form == Form.ENTRY and each.name in live for each in types)
        )

    @cached_property
    def keeps_conditions(self) -> bool:
        """Whether any stat, or any field of a condition, holds active conditions."""
        owners = [
            *(kind.fields for kind in self.live_kinds),
            *(each.fields for each in self.entries("conditions").values()),
        ]
        return any(
            Form.ACTIVE in (each.type.form, each.type.item.form) for fields in owners for each in fields.values()
        )

    @cached_property
    def triggers(self) -> dict[str, list[Trigger]]:
        """Every trigger, by its event."""
        found: dict[str, list[Trigger]] = {}
        for kind in self.names.kinds.values():
            for entry in kind.entries.values():
                for event, triggers in entry.triggers.items():
                    found.setdefault(event, []).extend(triggers)
        return found

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """A hash of each pack's content, which comments, layout and scenarios do not change."""
        prints = {}
        for pack in self.choice.packs:
            roots = [file.root.plain() | {"scenarios": None} for file in pack.files if file.root]
            prints[pack.id] = hashlib.sha256(json.dumps(roots, sort_keys=True).encode()).hexdigest()[:16]
        return prints


def link(loader: Loader, setup: Setup, report: Report) -> Rules | None:
    """Links a setup into rules that can be played. Returns None once the errors are reported."""
    rules, valid = link_despite_errors(loader, setup, report)
    return rules if valid else None


def link_despite_errors(loader: Loader, setup: Setup, report: Report) -> tuple[Rules | None, bool]:
    """Links as much as it can. Returns the rules, and whether they are free of errors and so may be played."""
    found = Report()
    choice = resolve_packs(loader, list(setup.packs), setup.mode, found, setup.folder)
    if choice is None:
        report.extend(found)
        return None, False
    layers = _layers(choice, setup, found)
    merger = Merger(loader, layers, choice.dormant, found)
    merger.merge()
    if merger.copied > MAX_COPIED or not {"characters", "modes"} <= merger.drafts["kinds"].keys():
        for key in ("characters", "modes"):
            if (draft := merger.removed.get(("kinds", key))) and draft.removed_by:
                found.error(
                    "removed", draft.removed_by.span, f"no game can do without `{key}`", "take it out of `remove`"
                )
        report.extend(found)
        return None, False
    names = Vocabulary(mode=choice.mode, sees={id: below | {id} for id, below in choice.below.items()})
    names.added = frozenset(".".join(each.path) for each in added_names() if _is_built_in(merger, each.path))
    names.reached = loader.reached
    declarer = Declarer(merger, names, found)
    declarer.declare_all()
    _add_dormant_answers(choice.dormant, names)
    _set_options(setup, choice, names, found)
    # Coverage needs every branch, also of the scripts that never run.
    compiler = CachingCompiler if names.reached is None else Compiler
    ScriptCompiler(names, found, compiler).compile_all(loader.track_progress)
    attribution = ErrorAttribution(layers, merger.drafts, merger.removed)
    rules = Rules(setup, choice, names, merger.drafts, declarer.dormant_stats, attribution)
    if can_be_set_up(rules, found.errors):
        fill_defaults(names, found)
    report.extend(attribution.reworded(found))
    return rules, not found.errors


def can_be_set_up(rules: Rules, errors: list[Diagnostic]) -> bool:
    """Returns whether the errors lie only in entries that set-up can do without, so that it can look for more."""
    harmless = {"actions", "encounters", "tactics", "conditions", *rules.entries("kinds")}
    setup = rules.setup
    settings = [node.span._replace(start=node.key_span.start) for node in (setup.mode, *setup.options.values()) if node]

    def is_harmless(error: Diagnostic) -> bool:
        place, at = rules.attribution.entry_at(error.span), error.span
        if place:
            return place[0] in harmless
        is_setting = any(span.source is at.source and span.start <= at.start <= span.end for span in settings)
        return is_setting or error.code in ("wrong-version", "bad-version", "duplicate-key")

    return all(map(is_harmless, errors))


def _layers(choice: ResolvedPacks, setup: Setup, report: Report) -> list[Layer]:
    layers: list[Layer] = []
    for pack in choice.packs:
        for file in pack.files:
            report.extend(file.problems)
        report.extend(pack.problems)
        roots = [file.root for file in pack.files if file.root]
        layers.append(Layer(pack.id, roots, choice.below[pack.id], len(layers), pack.built_in))
    for label, root in setup.overlays:
        layers.append(Layer(label, [root], frozenset(layer.id for layer in layers), len(layers)))
    give_way(layers)
    return layers


def _is_built_in(merger: Merger, path: tuple[str, ...]) -> bool:
    entry = merger.drafts.get(path[0], {}).get(path[1])
    return entry is not None and entry.layer.built_in


def _add_dormant_answers(dormant: list[Pack], names: Vocabulary) -> None:
    """Lets a line give the answers that only another mode asks for, so that one line works in every mode."""
    names.answers.update(CHANCE)
    for pack in dormant:
        names.answers.update(pack.entries("questions"))
        for section in ("actions", "modes"):
            names.answers.update(id for entry in pack.entries(section).values() for id in entry.under("params"))


def _set_options(setup: Setup, choice: ResolvedPacks, names: Vocabulary, report: Report) -> None:
    offered = {
        id: {value.text: value.value for value in listed.items}
        for pack in choice.dormant
        for id, node in pack.entries("options").items()
        if (listed := node.get("values"))
    } | {id: entry.values["values"] for id, entry in names.entries("options").items()}
    for id, node in setup.options.items():
        if id not in offered:
            help = did_you_mean(id, offered, "`rulewright packs` lists the options")
            report.error("unknown-option", node.key_span, f"there is no option called `{id}`", help, id)
            continue
        values = {fold(text): value for text, value in offered[id].items()}
        if fold(node.text) not in values:
            message = f"the option `{id}` cannot be `{node.text}`"
            report.error("wrong-value", node.span, message, did_you_mean(node.text, offered[id]))
        elif id in names.options:
            names.options[id] = values[fold(node.text)]
