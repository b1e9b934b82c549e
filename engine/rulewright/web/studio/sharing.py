"""Gives the files that a download holds beside the pack's own."""

from __future__ import annotations

from contextlib import suppress

from rulewright.authoring.schemas import schema_text
from rulewright.authoring.starters import SCHEMA, WORKFLOW, workflow_text
from rulewright.diagnostics import PackError, UsageError
from rulewright.web.studio.handler import Route
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import Json, StudioRequest


def extras(project: Project, request: StudioRequest) -> Json:
    """Returns the CI workflow and the editor's schema, as `rulewright new` writes them.

    A pack that is too broken to have a schema still gets the workflow. `outside` names required packs that the
    download lacks.
    """
    loader = project.loader()
    files, campaigns, outside = {}, [], []
    with suppress(PackError, UsageError):
        campaigns = [file.path for file in project.campaigns(loader)]
        # A campaign's schema has all that the pack's has, and the ruleset too if the pack is only a mode.
        files[SCHEMA] = schema_text(next(iter(campaigns), project.path), loader)
        packs = project.linked().rules.choice.packs
        outside = [pack.id for pack in packs if pack.is_own and not project.name_of(pack.path)]
    files[WORKFLOW] = workflow_text([project.name_of(path) or "" for path in campaigns], outside)
    return {"files": files, "outside": outside}


ROUTES: dict[str, Route] = {"extras": extras}
