"""Finds the keys under which scripts are written, so that an editor can colour them."""

from __future__ import annotations

from rulewright.lang.vocabulary import Vocabulary
from rulewright.packs.nodes import Node
from rulewright.packs.script_sites import script_sites

# Keys that have a script as their value, or as each value below them, whatever the packs declare.
ALWAYS = ("effect", "expect")
PARENTS = ("when", "when_anyone", "modifiers")


def script_keys(names: Vocabulary) -> set[str]:
    """Returns the keys that hold a script or a formula somewhere in the linked packs. This spoils `names` for play."""
    passages = (site.passage for site in script_sites(names) if site.form != "text")
    written = {each.key.text for each in passages if isinstance(each, Node) and each.key}
    return written | {key for kind in names.kinds.values() for key in kind.scripts}
