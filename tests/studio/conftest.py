from contextlib import ExitStack

import pytest

import support.studio
from rulewright.web.studio.server import StudioServer
from support import write

DESKTOP = {"width": 1400, "height": 900}
# A frame with no origin of its own has no storage.
OPEN_TAB = """try { localStorage["rulewright:tab"] ??= '"TAB"'; } catch {}"""


@pytest.fixture
def ask():
    return support.studio.ask


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def studio(browser, expect, tmp_path):
    """`studio({name: text})` gives a page on the studio for a new pack, with its `folder` and `link`.

    The first file is the pack's main one, or `files` is the folder of a pack. The page may throw no error.
    The Balance `tab` is open unless another is named, since it alone does no work unasked. Jobs run in threads, unless
    `job_processes` is set. `routes` answer the requests that match their patterns, from the first load on.
    Other arguments are for the browser's context.
    """
    errors = []
    with ExitStack() as stack:

        def open_studio(files, tab="balance", job_processes=False, routes=None, **settings):
            main = write(tmp_path / "pack", files) if isinstance(files, dict) else files / "pack.yaml"
            server = StudioServer if job_processes else support.studio.ThreadJobServer
            link = stack.enter_context(support.studio.serving(main, server))
            context = stack.enter_context(browser.new_context(**{"viewport": DESKTOP} | settings))
            context.on("weberror", lambda each: errors.append(each.error))
            context.add_init_script(OPEN_TAB.replace("TAB", tab))
            for pattern, handler in (routes or {}).items():
                context.route(pattern, handler)
            page = context.new_page()
            page.folder, page.link = main.parent, link
            page.goto(link)
            page.wait_for_selector("html[data-ready]", state="attached")
            return page

        yield open_studio
    assert errors == []
