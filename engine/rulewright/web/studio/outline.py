"""Lists a pack's entries, its campaigns and the entries that it builds on, for the left of the page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from rulewright.authoring.columns import entry_schema, written_entries, written_kinds
from rulewright.authoring.editing.own_files import entries_under
from rulewright.diagnostics.wording import capitalized
from rulewright.lang.vocabulary import Kind, name_from
from rulewright.packs.merging import NOT_ENTRIES
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules
from rulewright.packs.schema_validation import file_schema
from rulewright.web.studio.form_sources import FormSources
from rulewright.web.studio.request import Json

# The engine's sections, as a homebrewer wants them. The kinds that packs declare come before both lists.
_EVERYDAY = ("conditions", "encounters", "tables", "rules", "stats", "shared", "options", "actions", "scenarios")
_MACHINERY = ("modes", "tactics", "creation", "tags", "questions", "kinds", "events", "result", "records", "procedures")
_LABELS = {
    "pack": ("Pack", "pack"),
    "campaign": ("Campaigns", "campaign"),
    "scenarios": ("Tests", "test"),
    "tables": ("Random tables", "random table"),
    "shared": ("Shared stats", "shared stat"),
    "creation": ("Ways to make a character", "way to make a character"),
    "result": ("Result fields", "result field"),
}
# What Add says of the sections that the schema describes only for someone who writes files.
_PURPOSES = {
    "campaign": "One game to play: its characters, its fights and its house rules.",
    "conditions": "A state that comes and goes, such as poisoned or asleep.",
    "encounters": "A fight that is ready to start: who is on which side.",
    "tables": "A list to roll on, such as weather or loot.",
    "rules": "A passage of the book, or something that always happens when an event does.",
    "stats": "A number or a fact that every character has, such as luck.",
    "shared": "A number or a fact that belongs to the whole table, such as doom.",
    "actions": "Something that a character can do, which gets a button at the table.",
    "scenarios": "Some moves and what must come of them, played again after each change.",
    "creation": "The questions and rolls by which a player makes a character.",
    "tags": "A word that marks entries or damage, such as fire.",
    "questions": "Something that an effect can ask a player or the GM.",
    "kinds": "A new sort of entry with its own form, such as potions or ships.",
    "events": "A moment that rules and conditions can react to, such as nightfall.",
    "result": "One more thing that each action reports, beside whether it succeeded.",
    "records": "Several values that scripts pass around as one, such as a roll and its margin.",
    "procedures": "Steps with a name, which any effect can then use as one step.",
}
# Sections whose entries are usually part of one game, and not of the rules.
_OF_A_CAMPAIGN = ("characters", "encounters")


def section_labels(rules: Rules, section: str) -> tuple[str, str]:
    """Returns what the page calls a section, and one of its entries."""
    kind = written_kinds(rules).get(section)
    if section in _LABELS and not (kind and kind.declaration):
        return _LABELS[section]
    return section.replace("_", " ").capitalize(), (kind.singular if kind else "entry").replace("_", " ")


def outline_of(sources: FormSources) -> Json:
    linked = sources.linked("")
    rules, pack = linked.rules, sources.pack
    built_in = {
        section: [
            {"id": id, "name": entry.name}
            for id, entry in written_entries(rules, kind).items()
            if entry.pack != pack.id
        ]
        for section, kind in written_kinds(rules).items()
    }
    campaigns = [
        {"scope": scope, "name": header.text_of("name", scope), "place": sources.place(header)}
        | _written_in(sources, scope, rules)
        for scope, file in sources.campaigns().items()
        if (header := file.section("campaign"))
    ]
    return {
        "pack": {"scope": "", "name": pack.name, "place": sources.place(pack.header)} | _written_in(sources, "", rules),
        "campaigns": campaigns,
        "built_in": _groups(rules, built_in),
        "stale": linked.stale,
    }


def kinds_to_add(rules: Rules) -> list[Json]:
    """Lists the sections in which an entry can be added, each with a line that says what it is for."""
    kinds = written_kinds(rules)
    return [
        {
            "section": section,
            "label": section_labels(rules, section)[1].capitalize(),
            "text": _description(rules, section, kinds.get(section)),
            "of_a_campaign": section in _OF_A_CAMPAIGN or (section in kinds and kinds[section].live),
        }
        for section in _in_order(rules, [*kinds, "scenarios", "campaign"])
    ]


def _description(rules: Rules, section: str, kind: Kind | None) -> str:
    if section in _PURPOSES and not (kind and kind.declaration):
        return _PURPOSES[section]
    schema = entry_schema(rules, kind) if kind and kind.declaration else file_schema()["properties"][section]
    return " ".join(schema["description"].split()).partition(". ")[0].rstrip(".") + "."


def _in_order(rules: Rules, sections: list[str]) -> list[str]:
    """Sorts sections. Of the declared kinds, those whose entries can do something come first."""
    fixed = ("campaign", *_EVERYDAY, *_MACHINERY)

    def rank(section: str) -> tuple[int, bool, bool, bool, str]:
        kind = rules.names.kinds.get(section) or Kind(section, section)
        place = fixed.index(section) if section in fixed else -1
        return place, not kind.scripts, not kind.held, not kind.live, section

    return sorted(sections, key=rank)


def _groups(rules: Rules, entries: dict[str, list[Json]]) -> list[Json]:
    return [
        {"section": section, "label": section_labels(rules, section)[0], "entries": entries[section]}
        for section in _in_order(rules, [section for section, listed in entries.items() if listed])
    ]


def _written_in(sources: FormSources, scope: str, rules: Rules) -> Json:
    """Returns a scope's own entries, and the entries of others that it changes or removes."""
    own: dict[str, list[Json]] = defaultdict(list)
    changed: dict[str, list[Json]] = defaultdict(list)
    for verb, section, id, node in _written_entries(sources.roots(scope)):
        known = rules.entries(section).get(id) if verb else None
        name = node.text_of("name") or (known.name if known else name_from(id))
        if section == "scenarios" and not node.get("name"):
            name = capitalized(name)
        entry = {"id": id, "name": name, "place": sources.place(node), "removed": verb == "remove"}
        (changed if verb else own)[section].append(entry)
    return {"own": _groups(rules, own), "changed": _groups(rules, changed)}


def _written_entries(roots: list[Node]) -> Iterator[tuple[str, str, str, Node]]:
    """Yields `patch`, `remove` or "", and the section, id and node, for each entry that some files mention."""
    for root in roots:
        for section, node in root.mapping.items():
            if section == "scenarios" or section not in NOT_ENTRIES:
                yield from (("", section, id, entry) for id, entry in entries_under(node).items())
        for verb in ("patch", "remove"):
            for section, node in root.under(verb).items():
                yield from ((verb, section, id.rpartition(".")[2], each) for id, each in entries_under(node).items())
