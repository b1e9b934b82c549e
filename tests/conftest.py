import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from support.site import built_once, no_browser, serving

# As the command does: linking makes many objects that all stay alive, so frequent collections find nothing.
gc.set_threshold(200_000, 20)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if os.name == "nt" and item.get_closest_marker("posix"):
        pytest.skip("needs a POSIX system")


# Not for the whole session: Playwright keeps an event loop running, and other tests start their own.
@pytest.fixture(scope="module")
def browser():
    """A real Chromium: Playwright's own, or else the system's. The headless shell takes far less processor time."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        no_browser("Playwright is not installed")
    with sync_playwright() as playwright:
        system = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
        found = [path for path in (playwright.chromium.executable_path, *system) if path and Path(path).exists()]
        if not found:
            no_browser("Chromium is not installed; `playwright install chromium` gets it")
        try:
            chromium = playwright.chromium.launch(executable_path=found[0])
        except Error as error:
            no_browser(f"{found[0]} does not start: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A temporary folder that all workers of one run share."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session")
def site_folder(shared_folder):
    """The built static site."""
    if not shutil.which("npm"):
        no_browser("npm, which builds the site, is not installed")
    return built_once(shared_folder / "site")


@pytest.fixture(scope="module")
def site_url(browser, site_folder):
    """The address of the built site, which is under a sub-path."""
    with serving(site_folder) as url:
        yield url
