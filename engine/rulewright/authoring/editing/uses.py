"""Finds everything that names an entry: in a pack, in the campaigns beside it, and in their scenarios."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.authoring.editing.own_files import HEADERS, OwnFiles
from rulewright.authoring.editing.scenario_uses import ScenarioUses
from rulewright.authoring.editing.script_uses import SoughtEntry, uses_in_script
from rulewright.authoring.editing.value_uses import uses_in_declarations, uses_in_sections, uses_in_settings
from rulewright.authoring.editing.whole_entries import campaigns_beside
from rulewright.diagnostics import Diagnostic, Report, Span
from rulewright.lang.vocabulary import fold
from rulewright.packs.loader import Loader
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules, link_despite_errors
from rulewright.packs.setups import setup_at
from rulewright.scenarios.discovery import Scenario


@dataclass
class Uses:
    """What a search for the uses of an entry found.

    `ids` are the places that name it, and `refusals` the texts of tests, split at its name.
    `taken` holds the words that would mean something else in those places, such as the locals of a script.
    `errors` are those of the rules, and `unread` those among them that stop a script with the id in it from being read.
    """

    ids: set[Span] = field(default_factory=set)
    refusals: dict[Node, list[str]] = field(default_factory=dict)
    taken: set[str] = field(default_factory=set)
    errors: list[Diagnostic] = field(default_factory=list)
    unread: list[Diagnostic] = field(default_factory=list)
    # What the entry's kind calls one of its entries, if the entry is a kind.
    singular: str = ""


def linked_scopes(own: OwnFiles) -> Iterator[tuple[OwnFiles, Rules | None, list[Diagnostic]]]:
    """Links some files, and then each campaign beside them, as far as their errors allow."""
    for scope in (own, *campaigns_beside(own)):
        report = Report()
        setup = setup_at(own.loader, scope.target, report) if scope.main.root else None
        yield scope, link_despite_errors(own.loader, setup, report)[0] if setup else None, report.errors


class UseFinder:
    """Finds the uses of one entry, in each set of rules that some files are part of."""

    def __init__(self, own: OwnFiles, section: str, id: str) -> None:
        self.own, self.section, self.id = own, section, id
        self.uses = Uses()
        self._definition: Span | None = None
        self._spellings = {id}

    def find(self) -> Uses:
        if self.section in (*HEADERS, "scenarios"):
            return self.uses
        for scope, rules, errors in linked_scopes(self.own):
            self.uses.errors += errors
            if rules is None:
                self.uses.unread += errors[:1] if scope is self.own else []
                continue
            roots = [file.root for file in scope.files if file.root]
            headers = [header for root in roots for header in (root.get("pack"), root.get("campaign")) if header]
            self._in_rules(rules, roots, [*headers, *roots], errors)
            for file in scope.files:
                for id, node in file.root.under("scenarios").items() if file.root else ():
                    self._in_scenario(Scenario(id, node, file, scope.loader, scope.pack))
        return self.uses

    def _subject(self, rules: Rules) -> SoughtEntry | None:
        """Returns the entry in some rules, unless they lack it or have another of that id."""
        draft = rules.drafts.get(self.section, {}).get(self.id)
        entry = rules.entries(self.section).get(self.id)
        if draft is None or entry is None:
            return SoughtEntry(rules.names, self.section, self.id) if self.section == "modes" else None
        self._definition = self._definition or draft.original.key_span
        if draft.original.key_span != self._definition:
            return None
        others = (*entry.node.texts_of("also_called"), *entry.node.texts_of("renamed_from"))
        self._spellings.update(map(fold, (entry.name, *others)))
        return SoughtEntry(rules.names, self.section, self.id)

    def _in_rules(self, rules: Rules, roots: list[Node], settings: list[Node], errors: list[Diagnostic]) -> None:
        subject, uses = self._subject(rules), self.uses
        if subject is None:
            return
        uses.ids.update(use for root in roots for use in uses_in_sections(subject, root))
        uses.ids.update(use for header in settings for use in uses_in_settings(subject, header))
        uses.ids.update(uses_in_declarations(subject))
        uses.taken.update(rules.names.tags, rules.names.answers if self.section == "questions" else ())
        if subject.is_stat:
            uses.taken.update(rules.names.kinds["characters"].fields, ("text", "like", "template"))
        if self.section == "kinds":
            uses.singular = rules.names.kinds[self.id].singular
        for passage, root in (each for script in rules.names.scripts for each in script.typed):
            if self.id not in passage.text:
                continue
            if found := list(uses_in_script(subject, passage, root)):
                uses.ids.update(found)
            if any(use.source.text[use.start - 1] != "." for use in found):
                uses.taken.update(node.tree.word for node in root.walk() if node.slot)
            if errors and re.search(rf"\b{re.escape(self.id)}\b", passage.text) and not root.parts:
                whole = passage.span_at(0, len(passage.text))
                inside = (each for each in errors if each.span.source is whole.source)
                uses.unread += [each for each in inside if whole.start <= each.span.start <= whole.end]

    def _in_scenario(self, scenario: Scenario) -> None:
        text = fold(json.dumps(scenario.node.plain(), ensure_ascii=False))
        if not any(spelling in text for spelling in self._spellings):
            return
        report = Report()
        node, setup = scenario.read(report)
        rules, is_valid = link_despite_errors(scenario.loader, setup, report) if setup else (None, False)
        if rules and (subject := self._subject(rules)):
            self._in_rules(rules, [node], [node], report.errors)
            self.uses.taken.update(id for kind in rules.live_kinds for id in kind.entries)
            if self.id in rules.entries(self.section):
                steps = ScenarioUses(subject, rules, node, is_valid)
                self.uses.ids.update(steps.ids)
                self.uses.refusals |= steps.refusals


def uses_elsewhere(loader: Loader, target: Path, section: str, id: str) -> list[Span]:
    """Returns the places that name an entry from outside it, one for each line, in order."""
    own = OwnFiles(loader, target)
    if section in (*HEADERS, "scenarios"):
        return []
    going = [each.node for each in (own.entry(section, id), *own.patches(section, id)) if each]
    if not own.entry(section, id) and (node := own.merged_entry(section, id)):
        going.append(node)
    lines = {
        (use.source.path, use.line): use
        for use in sorted(UseFinder(own, section, id).find().ids, key=lambda use: -use.start)
        if not any(use.source is node.source and node.key_span.start <= use.start < node.end for node in going)
    }
    return [lines[key] for key in sorted(lines)]
