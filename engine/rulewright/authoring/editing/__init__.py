"""Edits an author's YAML in place, so that comments, order, quoting and layout survive.

Each function takes a loader and a target, which is a pack or a campaign file. It returns an `Edit` and writes no file.
"""

from rulewright.authoring.editing.entry_fields import set_field
from rulewright.authoring.editing.own_files import Edit
from rulewright.authoring.editing.renaming import rename_entry
from rulewright.authoring.editing.uses import uses_elsewhere
from rulewright.authoring.editing.values import ABSENT
from rulewright.authoring.editing.whole_entries import (
    add_campaign,
    add_entry,
    copy_entry,
    delete_entry,
    new_id,
    restore_entry,
)

__all__ = [
    "ABSENT",
    "Edit",
    "add_campaign",
    "add_entry",
    "copy_entry",
    "delete_entry",
    "new_id",
    "rename_entry",
    "restore_entry",
    "set_field",
    "uses_elsewhere",
]
