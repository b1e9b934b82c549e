from contextlib import ExitStack

import pytest

import support.studio
from support import write

DESKTOP = {"width": 1400, "height": 900}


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

    The first file is the pack's main one. The page may throw no error. Other arguments are for the browser's context.
    """
    errors = []
    with ExitStack() as stack:

        def open_studio(files, **settings):
            main = write(tmp_path / "pack", files)
            link = stack.enter_context(support.studio.serving(main))
            context = stack.enter_context(browser.new_context(**{"viewport": DESKTOP} | settings))
            context.on("weberror", lambda each: errors.append(each.error))
            page = context.new_page()
            page.folder, page.link = main.parent, link
            page.goto(link)
            page.wait_for_selector("html[data-ready]", state="attached")
            return page

        yield open_studio
    assert errors == []
