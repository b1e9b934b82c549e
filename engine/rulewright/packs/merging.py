"""Merges the packs, the campaign and the scenario into one set of entries, in a way that load order cannot change."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rulewright.diagnostics import Report, did_you_mean, nearest
from rulewright.diagnostics.suppression import suppress_names
from rulewright.packs import indentation_errors
from rulewright.packs.loader import Loader, Pack
from rulewright.packs.nodes import Node
from rulewright.packs.patching import Change, Layer, apply_change, changes_in, resolve_changes
from rulewright.packs.schema_errors import as_id, id_help
from rulewright.packs.schema_validation import definition, file_schema, validator_for

NOT_ENTRIES = ("pack", "campaign", "deal", "patch", "remove", "scenarios")
# The engine's sections that are newer than some packs. A pack's own kind of the same name takes its place.
NEWER_SECTIONS = ("tables", "shared", "tags", "creation")
# The live kind, and its one instance, that hold the stats declared under `shared`.
SHARED_KIND, SHARED = "shared_state", "shared"
LIKE_DEPTH = 50
MAX_COPIED = 10_000_000  # characters that all the `like`s of a game may stand for, since each copy is compiled anew
MAX_CHANGES = 500  # to one entry; each is compared with every other
_ID = re.compile(r"[a-z][a-z0-9_]*")
_NOT_COPIED = ("also_called", "renamed_from", "template", "unless")

_IF_MISSING = "require the pack that has it; if you do, see whether that pack has renamed or removed it"


@dataclass(eq=False)
class MergedEntry:
    """An entry during merging. `original` is as its own pack wrote it; `node` is after `like` and the patches."""

    layer: Layer
    original: Node
    node: Node
    changes: list[Change] = field(default_factory=list)
    removed_by: Node | None = None
    done: bool = False
    flawed: bool = False
    # How many `like`s lie behind it, and how many characters they stand for.
    depth: int = 0
    copied: int = 0


def engine_sections() -> list[str]:
    return [name for name in file_schema()["properties"] if name not in NOT_ENTRIES]


class Merger:
    """Collects the entries of every layer, then applies `remove`, `like` and `patch`."""

    def __init__(self, loader: Loader, layers: list[Layer], dormant: list[Pack], report: Report) -> None:
        self.loader, self.layers, self.dormant, self.report = loader, layers, dormant, report
        self.drafts: dict[str, dict[str, MergedEntry]] = {}
        self.removed: dict[tuple[str, str], MergedEntry] = {}
        self.copied = 0
        self._written: dict[str, dict[str, list[MergedEntry]]] = defaultdict(lambda: defaultdict(list))

    def merge(self) -> None:
        self._kinds = {
            id: node for layer in self.layers for root in layer.roots for id, node in root.under("kinds").items()
        }
        self.engine_sections = [
            name for name in engine_sections() if name not in NEWER_SECTIONS or name not in self._kinds
        ]
        self.sections = list(dict.fromkeys([*self.engine_sections, *self._kinds]))
        for layer in self.layers:
            for root in layer.roots:
                self._collect_entries(layer, root)
        for layer, section, item in self._sections_under("remove"):
            for node in item.items:
                self._remove(layer, section, node)
        for section in self.sections:
            self.drafts[section] = {
                id: d for id in sorted(self._written[section]) if (d := self._choose_definition(section, id))
            }
        for layer, section, item in self._sections_under("patch"):
            for id, node in item.mapping.items():
                self._patch(layer, section, id, node)
        for section, drafts in self.drafts.items():
            for id, draft in drafts.items():
                self._apply_like_and_patches(section, id, draft, ())
        if SHARED in self.engine_sections and self.drafts[SHARED]:
            self._add_shared_state()

    def _add_shared_state(self) -> None:
        """Adds the instance that has the `shared` stats, so that they are stored, shown and undone like others."""
        first = next(iter(self.drafts[SHARED].values()))

        def entry(**keys: object) -> MergedEntry:
            node = first.original.with_value({key: first.original.with_value(value, "") for key, value in keys.items()})
            return MergedEntry(first.layer, node, node, done=True)

        self.drafts["kinds"][SHARED_KIND] = entry(name="Shared", live=True, singular=SHARED_KIND)
        self.drafts[SHARED_KIND] = {SHARED: entry(name="The Table")}

    def _section(self, name: str, node: Node, known: list[str]) -> str | None:
        """Returns the section that a key means. A near miss is reported and then taken as meant."""
        if name in known:
            return name
        if any(name in pack.entries("kinds") for pack in self.dormant):
            return None
        near, packs = nearest(name, known), self.loader.built_in.values()
        # An entry that has lost its indent is only by chance like the name of a section.
        is_entry = bool(node.get("name") or node.get("effect")) and not node.get("version")
        if (
            near is None
            or is_entry
            or isinstance(node.value, list)
            or any(name in pack.entries("kinds") for pack in packs)
        ):
            indentation_errors.report_unknown_section(name, node, packs, self.report)
            return None
        message = f"there is no section called `{name}`"
        self.report.error("unknown-section", node.key_span, message, f"did you mean `{near}`?", name)
        return near

    def _keys(self, section: str) -> tuple[Collection[str], Collection[str]]:
        """Returns the keys that an entry of a section may have, and those among them that are scripts."""
        if section in self.engine_sections:
            schema = definition(section)
            return (schema["properties"] if schema["type"] == "object" else ()), ["effect"]
        kind = self._kinds[section]
        scripts = kind.under("scripts")
        stats = self._written["stats"] if section == "characters" else ()
        shared = [*definition("common")["properties"], *definition("held")["properties"], *["params"] * bool(scripts)]
        return {*shared, *kind.under("fields"), *scripts, *stats}, scripts

    def _collect_entries(self, layer: Layer, root: Node) -> None:
        known = [*self.sections, *NOT_ENTRIES]
        for name, node in root.value.items():
            if indentation_errors.belongs_in_header(name, root, known, self.report):
                continue
            if layer.built_in and name in NEWER_SECTIONS and name not in self.engine_sections:
                # The built-in entries are not of the kind that has taken the section's name.
                continue
            section = self._section(name, node, known)
            if section is None or section in NOT_ENTRIES or node.value is None:
                continue
            if section == "tags" and section in self.engine_sections and isinstance(node.value, list):
                node = node.with_value({item.text: item.with_value({}) for item in node.value})
            for id, entry in indentation_errors.entries_in(section, node, *self._keys(section), self.report).items():
                if not _ID.fullmatch(id) or id == "gm":
                    help = "`gm` is the GM; pick another id" if id == "gm" else id_help(id)
                    message = f"`{id}` cannot be an id"
                    self.report.error(
                        "bad-id", entry.key_span, message, help, hides=[suppress_names(as_id(id), *id.split())]
                    )
                self._written[section][id].append(MergedEntry(layer, entry, entry))

    def _sections_under(self, verb: str) -> Iterator[tuple[Layer, str, Node]]:
        for layer in self.layers:
            for node in (node for root in layer.roots if (node := root.get(verb))):
                written = {} if node.value is None else node.mapping or {each.text: each for each in node.items}
                named = {
                    section: item
                    for name, item in written.items()
                    if not self._lacks_section(verb, name, item)
                    and item.value is not None
                    and (section := self._section(name, item, self.sections) if node.mapping else name) is not None
                }
                checked = node.with_value(named) if node.mapping or not named else node
                for section, item in validator_for(verb).check(checked, f"`{verb}`", self.report)[0].mapping.items():
                    yield layer, section, item

    def _lacks_section(self, verb: str, name: str, item: Node) -> bool:
        """Reports an entry's id that stands directly under `patch` or `remove`, and returns whether it did."""
        section = next((each for each in self.sections if name in self._written[each]), None)
        if section is None or name in self.sections:
            return False
        help = f"put it under `{section}:`" if verb == "patch" else f"write `{section}: [{name}]` below `remove:`"
        self.report.error(
            "unknown-section", item.key_span, f"`{name}` is an entry, and its section must come first", help
        )
        return True

    def _targets(self, layer: Layer, section: str, word: Node, verb: str) -> list[MergedEntry]:
        """Returns the entries that `id` or `pack.id` names, among those that this layer may change."""
        pack, _, id = word.text.rpartition(".")
        named = [draft for draft in self._written[section].get(id, ()) if pack in ("", draft.layer.id)]
        own = [d for d in named if d.layer.id in layer.below or (d.layer is layer and verb != "remove")]
        if named and not own:
            other = named[0].layer.id
            message = f"`{id}` belongs to `{other}`, which this does not require"
            help = f"add `{other}` to this pack's `requires`"
            if other == layer.id:
                message = f"`remove` takes away the entries of other packs, and `{id}` is your own"
                help = "delete the entry instead"
            self.report.error("not-required", word.span, message, help, hides=True)
        elif not own and not any(id in each.entries(section) for each in self.dormant):
            help = did_you_mean(id, self._written[section], _IF_MISSING)
            self.report.error("unknown-entry", word.span, f"`{section}` has no `{word.text}` to {verb}", help, id)
        return own

    def _remove(self, layer: Layer, section: str, node: Node) -> None:
        for draft in self._targets(layer, section, node, "remove"):
            draft.removed_by = node
            self.removed[section, node.text.rpartition(".")[2]] = draft

    def _is_superseded(self, draft: MergedEntry) -> bool:
        """Returns whether another layer has an entry that this one's `unless` names."""
        unless = draft.original.get("unless")
        for item in unless.items if unless else ():
            section, _, id = item.text.partition(".")
            others = self._written[section].get(id, ())
            if any(r.layer is not draft.layer and not r.original.get("unless") and not r.removed_by for r in others):
                return True
        return False

    def _choose_definition(self, section: str, id: str) -> MergedEntry | None:
        drafts = [d for d in self._written[section][id] if not d.removed_by and not self._is_superseded(d)]
        if len(drafts) > 1 and section == "characters" and drafts[-1].layer.id == "<scenario>":
            return drafts[-1]
        drafts.sort(key=lambda draft: (not draft.layer.built_in, draft.layer.rank))
        for later in drafts[1:]:
            first = drafts[0]
            if first.layer is later.layer:
                help = "keep one, or give this one another id"
            elif first.layer.id in later.layer.below:
                help = f"to change it, move this under `patch:` and `{section}:`; or give this one another id"
            else:
                removal = f"remove: {{{section}: [{later.layer.id}.{id}]}}"
                help = f"give one another id, or leave one out in the campaign: `{removal}`"
            message = f"`{section}` already has `{id}`, from `{first.layer.id}` at {first.original.key_span}"
            self.report.error("redefined", later.original.key_span, message, help)
        return drafts[0] if drafts else None

    def _patch(self, layer: Layer, section: str, id: str, node: Node) -> None:
        targets = self._targets(layer, section, node.key or node, "patch")
        if like := node.get("like"):
            self.report.error(
                "bad-patch", like.key_span, "`like` cannot be patched", "remove the entry and write it anew"
            )
        for draft in targets:
            draft.changes += changes_in(layer, node)

    def _apply_like_and_patches(
        self, section: str, id: str, draft: MergedEntry, trail: tuple[MergedEntry, ...]
    ) -> None:
        if draft.done:
            return
        if like := draft.original.get("like"):
            self._apply_like(section, draft, like, (*trail, draft))
        draft.changes = resolve_changes(self._within_limit(draft.changes), (section, id), self.report)
        for change in draft.changes:
            draft.node = apply_change(draft.node, change, self.report)
        draft.done = True

    def _within_limit(self, changes: list[Change]) -> list[Change]:
        if len(changes) > MAX_CHANGES:
            message, help = f"this entry is changed in over {MAX_CHANGES} ways", "remove it, and write it anew"
            self.report.error("too-large", changes[MAX_CHANGES].node.key_span, message, help)
        return changes[:MAX_CHANGES]

    def _apply_like(self, section: str, draft: MergedEntry, like: Node, trail: tuple[MergedEntry, ...]) -> None:
        pack, _, id = like.text.rpartition(".")
        named = [self.drafts[section].get(id), self.removed.get((section, id)), *self._written[section].get(id, ())]
        # An entry that replaces a removed one may start from it.
        models = [each for each in named if each and pack in ("", each.layer.id)]
        model = next((each for each in models if each is not draft), draft if models else None)
        draft.flawed = True
        if model is None:
            help = did_you_mean(id, self.drafts[section], _IF_MISSING)
            self.report.error("unknown-entry", like.span, f"`{section}` has no `{like.text}` to start from", help, id)
            return
        if model in trail:
            ids = [each.original.key.text for each in (*trail[-8:], model) if each.original.key]
            message = f"these entries start from one another: {' -> '.join(ids)}"
            self.report.error("circular", like.span, message, "let one of them stand on its own")
            return
        if len(trail) <= LIKE_DEPTH:
            self._apply_like_and_patches(section, id, model, trail)
        patches = [change.node for change in model.changes]
        draft.depth = model.depth + 1
        draft.copied = model.copied + sum(node.end - node.start for node in (model.original, *patches))
        self.copied += draft.copied
        if max(draft.depth, len(trail)) > LIKE_DEPTH or self.copied > MAX_COPIED:
            if not model.flawed and self.copied - draft.copied <= MAX_COPIED:
                message = "`like` goes too deep here, or has copied too much"
                self.report.error("too-large", like.span, message, "move what they share into a procedure")
            return
        skipped = (*_NOT_COPIED, "name") if section == "characters" else _NOT_COPIED
        copied = {"type": model.node} if isinstance(model.node.value, str) else model.node.mapping
        draft.node = draft.original.with_value({key: node for key, node in copied.items() if key not in skipped})
        for change in self._within_limit(list(changes_in(draft.layer, draft.original))):
            draft.node = apply_change(draft.node, change, self.report)
        draft.flawed = model.flawed
