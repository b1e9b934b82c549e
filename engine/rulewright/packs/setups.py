"""Reads what a campaign or a pack asks to have linked."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from rulewright.diagnostics import PackError, Report, Source, UsageError, did_you_mean
from rulewright.diagnostics.wording import SINGLE_QUOTES
from rulewright.packs import bundled
from rulewright.packs.dependencies import find_pack
from rulewright.packs.editor_mistakes import intended_name, misnamed_file_for
from rulewright.packs.loader import File, Loader, check_format, real_path, yaml_files
from rulewright.packs.nodes import Node
from rulewright.packs.rules import Rules, Setup, link
from rulewright.packs.schema_validation import validator_for

_COMMAND_LINE = "<command line>"
Target = str | os.PathLike[str]


def campaign_setup(loader: Loader, file: File, report: Report) -> Setup | None:
    report.extend(file.problems)
    written = file.section("campaign")
    if not file.root or not written:
        return None
    header = validator_for("campaign").check(written, "`campaign`", report)[0]
    listed = header.get("packs")
    if not listed or not check_format(header, report):
        return None
    packs = [find_pack(loader, node, file.path.parent, report) for node in listed.items]
    if not packs or None in packs:
        return None
    deal = header.under("deal")
    if top := file.section("deal"):
        deal = deal | validator_for("deal").check(top, "`deal`", report)[0].mapping
    found = tuple(dict.fromkeys(pack for pack in packs if pack))
    overlays = (("<campaign>", file.root),)
    return Setup(found, overlays, header.get("mode"), header.under("options"), deal, header, file.path.parent)


def locate(loader: Loader, target: Target) -> Path:
    """Resolves a path, or the name of a bundled game or a built-in pack."""
    word = os.fspath(target)
    # A campaign or scenarios are read under any name, but a pack's files are not.
    if intended_name(Path(word).name) and os.path.isfile(word):
        file = loader.file(Path(word))
        if not (file.section("campaign") or file.section("scenarios")) and (cause := misnamed_file_for(Path(word))):
            raise UsageError(cause)
    if os.path.exists(word) or real_path(word) in loader.unsaved:
        return real_path(word)
    named = bundled.games() | {id: pack.path for id, pack in loader.built_in.items()}
    if word in named:
        return named[word]
    message, near = (
        f"there is no file, folder, bundled game or built-in pack called `{word}`",
        did_you_mean(word, named),
    )
    if cause := misnamed_file_for(Path(word)) or (SINGLE_QUOTES if word.startswith("'") else None):
        raise UsageError(f"{message}: {cause}")
    raise UsageError(message + f"; {near}" * ("mean" in near))


def setup_at(loader: Loader, target: Target, report: Report) -> Setup | None:
    """Reads the setup of the campaign or the pack at a path. A folder that holds one campaign stands for it."""
    path = locate(loader, target)
    if path.is_file() and loader.file(path).section("campaign"):
        return campaign_setup(loader, loader.file(path), report)
    if pack := loader.pack(path) or (loader.owner(path) if path.is_file() else None):
        return Setup((pack,))
    problems = Report()
    files = [loader.file(each) for each in yaml_files(path, [], problems)] if path.is_dir() else []
    campaigns = [file for file in files if file.section("campaign")]
    if len(campaigns) == 1:
        return campaign_setup(loader, campaigns[0], report)
    # The campaign or the pack may be in a file that could not be read.
    problems.extend(each for file in files if file.root is None for each in file.problems)
    if not campaigns and problems.errors:
        report.extend(problems)
        return None
    which = "it holds several campaigns, so name one" if campaigns else "it has no `campaign:` or `pack:` section"
    if path.suffix.lower() == ".zip" and path.is_file():
        which = "it is a zip. Unpack it and name the folder, or list the zip under a campaign's `packs`"
    elif path.is_file() and loader.file(path).root is None:
        which += ". If it is a save, name its campaign here, or resume it with `rulewright play`"
    raise UsageError(f"`{os.fspath(target)}` is neither a campaign nor a pack: {which}")


def _command_line_node(text: str) -> Node:
    node = Node(Source(_COMMAND_LINE, text), 0, len(text), text, text)
    node.key = node
    return node


def with_settings(setup: Setup, mode: str | None, options: Mapping[str, object] | None) -> Setup:
    """Returns the same setup with another mode or other options, as `--mode` and `--set` give them."""
    changed = {
        id: _command_line_node(str(value).lower() if isinstance(value, bool) else str(value))
        for id, value in (options or {}).items()
    }
    return replace(setup, mode=_command_line_node(mode) if mode else setup.mode, options=setup.options | changed)


def load_rules(
    target: Target, mode: str | None = None, options: Mapping[str, object] | None = None, loader: Loader | None = None
) -> Rules:
    """Finds, reads and links a campaign or a pack.

    Raises PackError if the files have errors, and UsageError if the arguments do.
    """
    loader, report = loader or Loader(), Report()
    setup = setup_at(loader, target, report)
    rules = link(loader, with_settings(setup, mode, options), report) if setup else None
    if wrong := [each for each in report.errors if each.file == _COMMAND_LINE]:
        raise UsageError("\n".join(f"{each.message}; {each.help}" for each in wrong))
    if rules is None or report.errors:
        # What is missing may be in a file that was not read for its name.
        raise PackError(each for each in report if each.severity == "error" or each.code == "unreadable")
    return rules
