"""Finds scenarios, and says what each is to be played with."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.diagnostics import Report, Span, did_you_mean
from rulewright.packs.dependencies import find_pack
from rulewright.packs.discovery import SearchResult
from rulewright.packs.loader import File, Loader, Pack
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Setup
from rulewright.packs.schema_validation import definition, validator_for
from rulewright.packs.setups import campaign_setup


@dataclass(eq=False)
class Scenario:
    """One scenario as it is written in a file. `pack` is the pack that it stands in, if any."""

    id: str
    node: Node
    file: File
    loader: Loader
    pack: Pack | None = None

    @property
    def span(self) -> Span:
        return self.node.key_span

    def read(self, report: Report) -> tuple[Node, Setup | None]:
        """Validates the scenario. Returns its node without the mistaken keys, and the setup to link."""
        node, sound = validator_for("scenario").check(self.node, f"the scenario `{self.id}`", report)
        steps = node.value["steps"].items if "steps" in node.mapping else []
        if sound and not any(map(_can_fail, steps)):
            help = "add `expect:`, `refused:` or `odds:` to a step, so that it can fail"
            report.error("empty-scenario", self.span, f"the scenario `{self.id}` expects nothing", help)
        base = self._base(node, report)
        if base is None:
            return node, None
        own = definition("scenario")["properties"]
        sections = node.with_value({key: value for key, value in node.mapping.items() if key not in own})
        overlays = (*base.overlays, ("<scenario>", sections))
        options, deal = base.options | node.under("options"), base.deal | node.under("deal")
        return node, Setup(base.packs, overlays, node.get("mode") or base.mode, options, deal, base.header, base.folder)

    def _base(self, node: Node, report: Report) -> Setup | None:
        if listed := node.get("packs"):
            mode = node.text_of("mode")
            packs = [find_pack(self.loader, each, self.file.path.parent, report, self.pack) for each in listed.items]
            if self.pack and self.pack not in packs and mode in self.pack.entries("modes"):
                packs.append(self.pack)
            found = tuple(dict.fromkeys(pack for pack in packs if pack))
            return None if None in packs else Setup(found, folder=self.file.path.parent)
        if self.pack:
            return Setup((self.pack,))
        if self.file.section("campaign"):
            return campaign_setup(self.loader, self.file, report)
        if "packs" not in self.node.mapping:
            help = "list them, as in `packs: [a_pack]`, or move it into a pack or a campaign"
            report.error("missing-key", self.span, f"the scenario `{self.id}` needs `packs`", help)
        return None


def expected_refusal(step: Node) -> str | bool:
    """Returns the words that a step's refusal must contain, True for any refusal, or False."""
    node = step.get("refused")
    if node is None:
        return False
    return node.value if isinstance(node.value, bool) else node.text.strip() or True


def _can_fail(step: Node) -> bool:
    expected = step.get("expect")
    return bool((expected and expected.items) or expected_refusal(step) or step.get("odds"))


def scenarios_in(loader: Loader, work: SearchResult, report: Report) -> Iterator[Scenario]:
    homes: list[tuple[Pack | None, list[File]]] = [*work.packs.items()]
    for pack, files in [*homes, *((None, [file]) for file in (*work.campaigns, *work.loose))]:
        seen: dict[str, Node] = {}
        for file in files:
            if file in work.loose:
                _check_loose(file, report)
            section = file.section("scenarios")
            if section and section.value is not None and not isinstance(section.value, dict):
                help = "give each scenario an id, as `an_id:` with its keys indented below, and no `-` before it"
                report.error(
                    "wrong-value", section.key_span, "`scenarios` must be a mapping from ids to scenarios", help
                )
            for id, node in section.mapping.items() if section else ():
                if seen.setdefault(id, node) is not node:
                    message = f"there is already a scenario called `{id}`, at {seen[id].key_span}"
                    report.error("redefined", node.key_span, message, "give this one another id")
                yield Scenario(id, node, file, loader, pack)


def _check_loose(file: File, report: Report) -> None:
    report.extend(file.problems)
    for name, node in file.root.mapping.items() if file.root else ():
        if name != "scenarios":
            near = did_you_mean(name, ["pack", "campaign", "scenarios"], "")
            way_out = "move it into a scenario, or give this file a `pack:` or a `campaign:` section"
            help = near if "mean" in near else way_out
            report.error("unknown-section", node.key_span, f"`{name}` belongs to no pack or campaign", help)
            return
