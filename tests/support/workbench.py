"""A workbench on a free loopback port."""

import threading
from contextlib import contextmanager

import httpx

from rulewright.web.serving import Listener
from rulewright.web.workbench.app import Workbench
from rulewright.web.workbench.watching import find_pack


@contextmanager
def serving(pack):
    """Gives its link."""
    workbench, listener = Workbench(find_pack(pack)), Listener()
    thread = threading.Thread(target=listener.run, args=[workbench.app], daemon=True)
    thread.start()
    link = f"{listener.url}/{workbench.token}/"
    # It can be stopped only once it has started.
    httpx.get(link, trust_env=False, verify=False, timeout=60).raise_for_status()
    try:
        yield link
    finally:
        listener.stop()
        thread.join(60)
