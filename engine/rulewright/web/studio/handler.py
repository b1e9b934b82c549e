"""Routes the page's requests to the functions that answer them. It knows nothing of HTTP or of web workers."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from importlib import import_module

from rulewright.diagnostics import PackError, UsageError
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, StudioRequest

Route = Callable[[Project, StudioRequest], Json]
# Each has a table of `ROUTES`, and is imported when it is first needed, since imports are slow in a browser.
_MODULES = (
    "analysis",
    "editor",
    "entries",
    "files",
    "forms",
    "preview",
    "sharing",
    "spreadsheets",
    "starting",
    "steps",
    "trials",
)


def handle(project: Project, values: object, report_progress: Callable[[Json], None] = lambda progress: None) -> Json:
    """Answers a request such as `{"do": "forms.entry", …}`. The reply has an `error` if nothing was done."""
    try:
        if not isinstance(values, dict):
            raise UsageError(NOT_UNDERSTOOD)
        request = StudioRequest(values, report_progress)
        return _route(request.get("do", str))(project, request)
    except PackError as error:
        problems = [project.describe(each) for each in error.diagnostics]
        return {"error": "The pack has mistakes. Mend them, and try again.", "problems": problems}
    except (UsageError, Refused, Invalid, ScriptError) as error:
        return {"error": str(error)}
    except Exception as error:
        # A fault of ours must not take the page down with it, since the page may hold work.
        message = f"The studio could not do that, because of a fault of its own ({type(error).__name__}: {error})."
        return {"error": f"{message} Your files are as they were.", "traceback": traceback.format_exc()}


def _route(name: str) -> Route:
    module, _, function = name.partition(".")
    routes: dict[str, Route] = import_module(f"{__package__}.{module}").ROUTES if module in _MODULES else {}
    if function not in routes:
        raise UsageError(NOT_UNDERSTOOD)
    return routes[function]
