"""Writes a commented pack or campaign to start from. It picks a template from content/starters, and tests it first."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rulewright.authoring.columns import kind_called
from rulewright.authoring.example_values import example_keys
from rulewright.authoring.new_packs import (
    declaring_packs,
    kind_to_add,
    link_packs,
    pack_header,
    pack_id,
    path_from,
    required_pack,
    title_from,
)
from rulewright.authoring.output_files import save
from rulewright.authoring.schemas import schema_text
from rulewright.checking.checker import check
from rulewright.diagnostics import Report, UsageError, listing, nearest
from rulewright.lang.types import Form
from rulewright.lang.vocabulary import Kind, fold, name_from
from rulewright.packs.bundled import data_folder, usual_kinds
from rulewright.packs.loader import CORE, Loader, Pack, pack_file, real_path, yaml_files
from rulewright.packs.rules import Rules
from rulewright.packs.writing import to_yaml
from rulewright.scenarios.suite import run_all

PACK, CAMPAIGN = "pack.yaml", "campaign.yaml"
SCHEMA, WORKFLOW = "rulewright.schema.json", ".github/workflows/rulewright.yml"
# What can be started beside the entries of a kind.
_PROJECT_KINDS = {
    "campaign": "campaign",
    "adventure": "campaign",
    "game": "game",
    "whole_game": "game",
    "ruleset": "game",
}
_STARTERS = data_folder("content") / "starters"


@dataclass
class Starter:
    """The files of a new pack or campaign.

    `files` are by their paths in the folder, the one to edit first. `line` is one to type in play.
    """

    files: dict[str, str]
    line: str


def write_starter(folder: Path, requires: Sequence[str], kind: str | None) -> Starter:
    """Writes a starter into a folder, but only if it passes `check --strict` and `test`."""
    loader = Loader()
    plan = _StarterPlan(loader, folder, [required_pack(loader, word) for word in requires], kind)
    _check_folder_is_free(loader, folder)
    faults = []
    for template in plan.templates():
        with tempfile.TemporaryDirectory() as trial:
            if fault := _first_problem(loader, Path(trial), plan.render(template, Path(trial))):
                faults.append(fault)
                continue
            # The campaign's schema has all that the pack's has, and the ruleset too if the pack is only a mode.
            schema = schema_text(Path(trial, CAMPAIGN), loader)
        starter = plan.render(template, folder)
        starter.files[SCHEMA] = schema
        _write(folder, starter)
        return starter
    raise UsageError(
        f"no starter for {plan.what} fits the rules of {plan.rules.name}: {faults[0]}; "
        "start with another --kind, and add the entry by hand"
    )


def draft_starter(title: str, requires: Sequence[str], kind: str | None) -> dict[str, str]:
    """Returns the YAML files of the likeliest starter on built-in packs. It neither tests nor writes them."""
    loader, folder = Loader(), Path("new")
    plan = _StarterPlan(loader, folder, [required_pack(loader, word) for word in requires], kind)
    plan.name = plan.title = title
    files = plan.render(plan.templates()[0], folder).files
    return {name: text for name, text in files.items() if name != WORKFLOW}


def workflow_text(campaigns: Sequence[str], outside: Sequence[str] = ()) -> str:
    """Returns the CI workflow for a folder. `outside` are the ids of required packs that lie elsewhere."""
    # The names may be a stranger's, and this is a shell's line inside YAML, so only plain ones are written.
    plain = [name for name in campaigns if re.fullmatch(r"\w[\w./-]*", name)]
    return _jinja().get_template("workflow.yml.j2").render(targets=[".", *plain], outside=outside)


def _jinja() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(_STARTERS), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    jinja.filters |= {"yaml": to_yaml, "titled": name_from}
    return jinja


def _check_folder_is_free(loader: Loader, folder: Path) -> None:
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise UsageError(f"`{folder}` is a file; give the name of a new folder")
    files = (loader.file(path) for path in yaml_files(real_path(folder), [], Report()))
    taken = [path for name in (PACK, CAMPAIGN, SCHEMA, WORKFLOW) if os.path.lexists(path := folder / name)]
    # Any other YAML file would become a part of the new pack.
    if (
        found := next(iter(taken), None)
        or pack_file(folder)
        or next((f.path for f in files if not f.section("pack")), None)
    ):
        raise UsageError(f"`{folder}` already holds `{found.name}`, so nothing was written; give a new folder")


def _write(folder: Path, starter: Starter) -> None:
    for name, text in starter.files.items():
        save(folder / name, text.encode())


def _first_problem(loader: Loader, folder: Path, starter: Starter) -> str:
    _write(folder, starter)
    for found in check([folder, folder / CAMPAIGN], loader):
        # A warning about a required pack is not the starter's to mend.
        if found.severity == "error" or real_path(found.file).is_relative_to(real_path(folder)):
            return found.message
    return next((each.message for each in run_all([folder], loader).verdicts if not each.ok), "")


def _has_ruleset(rules: Rules) -> bool:
    return any(pack.header.get("default_mode") for pack in rules.choice.packs)


class _StarterPlan:
    """Decides what a starter builds on and holds, and renders its templates.

    `what` is a section, `campaign` or `game`. `mode` is that of a required pack which is only a mode.
    """

    def __init__(self, loader: Loader, folder: Path, required: list[Pack], word: str | None) -> None:
        self.loader, self.name = loader, real_path(folder).name
        self.title = title_from(self.name)
        whole = _PROJECT_KINDS.get(fold(word or "").removesuffix("s"))
        self.ruleset = loader.built_in[next(iter(usual_kinds()))]
        if not required and whole != "game":
            required = (declaring_packs(loader, word) if word else [])[:1] or [self.ruleset]
        self.required, self.rules = required, link_packs(loader, required)
        self.mode = None if _has_ruleset(self.rules) else self.rules.mode
        self.kind = None if whole else self._kind(word)
        self.what = whole or (self.kind.section if self.kind else "actions")
        if self.what == "game" and _has_ruleset(self.rules):
            raise UsageError(
                f"a whole game has rules of its own, and {self.rules.name} brings a ruleset; "
                "leave --requires out, or use --kind campaign to play by those rules"
            )
        if self.what == "campaign" and not _has_ruleset(self.rules):
            self.required = [self.ruleset, *required]
            self.rules = link_packs(loader, self.required)

    def _kind(self, word: str | None) -> Kind | None:
        """Picks the kind of the starter's entry.

        With no word, that is a ruleset's usual kind, a mode for a mode, or else a kind that the pack declares.
        """
        kinds = self.rules.names.kinds
        if word is not None:
            if not kind_called(self.rules, word) and (near := nearest(word, _PROJECT_KINDS)):
                raise UsageError(f"there is no kind called `{word}`; did you mean `{near}`?")
            return kind_to_add(self.loader, self.rules, word)
        usual = [section for id, section in usual_kinds().items() if id in self.rules.choice.below]
        own = [section for pack in self.required for section in pack.entries("kinds")]
        return next((kinds[each] for each in (*usual, *["modes"] * bool(self.mode), *own) if each in kinds), None)

    def templates(self) -> list[str]:
        """Lists the templates that may fit, the most particular first."""
        homes = [pack.id for pack in reversed(self.rules.choice.packs) if pack.built_in]
        found = [name for home in homes if (_STARTERS / (name := f"{home}/{self.what}.j2")).is_file()]
        if self.kind and self.kind.declaration:
            # A new row would overlap the others of a table of ranges.
            is_table = self.kind.entries and any(each.type.form == Form.RANGE for each in self.kind.fields.values())
            found += ["any/new.j2"] * (not is_table)
            found += ["any/like.j2"] * (not is_table) + ["any/patch.j2"] if self.kind.entries else []
        if not found:
            others = [f"--kind {path.stem}" for path in sorted((_STARTERS / CORE).glob("*.j2"))]
            raise UsageError(
                f"there is no starter for {self.what} by themselves; start with {listing(others, 'or')}, "
                f"and add `{self.what}:` to it; `rulewright show {CORE} {self.what}` lists their keys"
            )
        return found

    def render(self, template: str, folder: Path) -> Starter:
        jinja, facts = _jinja(), self._facts(folder)
        body = jinja.get_template(template).make_module(facts)
        facts |= {key: getattr(body, key) for key in ("line", "mode") if hasattr(body, key)}
        text = str(body).rstrip("\n")
        bodies = {PACK: text, CAMPAIGN: getattr(body, "cast", "").rstrip("\n")} if facts["header"] else {CAMPAIGN: text}
        files = {name: jinja.get_template(f"{name}.j2").render(facts, body=each) for name, each in bodies.items()}
        files[WORKFLOW] = workflow_text([CAMPAIGN] if facts["header"] else [], facts["outside"])
        return Starter({name: each.rstrip("\n") + "\n" for name, each in files.items()}, facts["line"])

    def _facts(self, folder: Path) -> dict[str, Any]:
        """Returns the variables that every template is given."""
        choice, ruled = self.rules.choice, _has_ruleset(self.rules)
        every = [*choice.packs, *choice.dormant, *([] if ruled else self.loader.built_in.values())]
        roots = [file.root for pack in every for file in pack.files if file.root]
        taken = {id for root in roots for name in root.mapping if name != "scenarios" for id in root.under(name)}

        def fresh(id: str) -> str:
            return fresh(f"my_{id}") if id in taken else id

        name, header = self.title, None
        packs = [pack.id if pack.built_in else path_from(folder, pack) for pack in self.required]
        if self.what != "campaign":
            id = pack_id(self.name, self.loader, [pack.id for pack in every])
            header = pack_header(id, name, self.required, folder)
            packs = ["./"] if ruled or self.what == "game" else [self.ruleset.id, "./"]
        declared = self.kind if self.kind and self.kind.declaration else None
        return {
            "what": self.what,
            "name": name,
            "header": header,
            "packs": packs,
            "mode": self.mode,
            "schema": SCHEMA,
            "fresh": fresh,
            "ruled": ruled,
            "linked": [pack.id for pack in choice.packs],
            "outside": [p.id for p in choice.packs if p.is_own and not p.path.is_relative_to(real_path(folder))],
            "kind": declared,
            "keys": declared and example_keys(self.rules, declared),
            "model": declared and next(iter(declared.entries), None),
        }
