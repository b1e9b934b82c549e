"""A table on loopback, and two ways to sit at it: a bare WebSocket, or a page in a browser."""

import json
import threading
from contextlib import ExitStack

from websockets.sync.client import connect

from rulewright.saves.session import open_session
from rulewright.web.serving import Listener
from rulewright.web.table.app import table_app
from rulewright.web.table.screens import Screens
from rulewright.web.table.settings import TableSettings
from rulewright.web.table.table import Table

PATIENCE = 60  # seconds; a test waits this long only when it is about to fail
PHONE, DESKTOP = {"width": 390, "height": 780}, {"width": 1280, "height": 800}


class Served(ExitStack):
    """Serves a campaign from a thread, until the `with` ends."""

    def __init__(self, campaign, save=None, port=0, seed=1, public=None, language=None, **settings):
        super().__init__()
        session = self.enter_context(open_session(campaign, save, seed=seed, at_table=True, **settings))
        self.listener, self.table = Listener(port=port, public=public), Table(session, TableSettings.of(session))
        screens = Screens(self.table, self.listener.url, self.listener.on_loopback, language)
        app = table_app(screens, self.listener.urls)
        thread = threading.Thread(target=self.listener.run, args=(app,), daemon=True)
        thread.start()
        self.callback(thread.join, PATIENCE)
        self.callback(self.listener.stop)

    def link(self, seat):
        return self.listener.url + self.table.path_of(seat)

    def sit(self, *seats):
        return [Socket(self.enter_context(dial(self.link(seat)))) for seat in seats]


def dial(link, **settings):
    return connect(f"ws{link.removeprefix('http')}/live", proxy=None, open_timeout=PATIENCE, max_queue=None, **settings)


class Socket:
    """Speaks as the page does. `heard` is every message that it was sent."""

    def __init__(self, connection):
        self.connection, self.heard, self.sections, self.actions = connection, [], {}, {}
        self.screen()

    def ask(self, do, **request):
        self.connection.send(json.dumps({"id": 1, "do": do, **request}))
        return self.reply()

    def reply(self):
        while True:
            self.heard.append(self.connection.recv(PATIENCE))
            message = json.loads(self.heard[-1])
            if "reply" in message:
                return message["reply"]
            self.sections |= message["sections"]
            if log := message.get("log"):
                self.actions = {n: said for n, said in self.actions.items() if n < log["from"]} | dict(log["actions"])

    def screen(self):
        """As it stands. By the second reply, all that was on its way has come."""
        self.ask("ping")
        self.ask("ping")
        return self.sections

    def move(self, do, **request):
        """Gives the error, if there is one."""
        return self.ask(do, step=self.screen()["step"], **request).get("error")

    def play(self, line):
        return self.move("play", line=line)

    def answer(self, text, **more):
        return self.move("answer", text=text, answers=more)

    def question(self):
        return (self.screen()["under_way"] or {}).get("question")

    def log(self):
        self.screen()
        return " ".join(line["text"] for said in self.actions.values() for line in said)

    def traffic(self):
        self.screen()
        return "\n".join(self.heard)


class Screen:
    """A seat's page in a browser of its own. It records all that it is sent, and all that goes wrong."""

    def __init__(self, browser, link, size=PHONE, **settings):
        self.context = browser.new_context(viewport=size, **settings)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = page = self.context.new_page()
        self.frames, self.responses, self.addresses, self.faults, self._fetched = [], [], [], [], []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)))
        page.on("request", lambda request: self.addresses.append(request.url))
        page.on("response", lambda response: self.responses.append(response))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.goto(link)
        self.dock, self.dialog, self.story = (page.locator(each) for each in ("#dock", "dialog", "#story"))
        self.dock.locator("*").first.wait_for()

    def traffic(self):
        # Each body is a round trip to the browser, so it is fetched once.
        self._fetched += [f"{each.headers}\n{each.text()}" for each in self.responses[len(self._fetched) :]]
        return "\n".join([*self.frames, *self._fetched])

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def pick(self, name, within=None):
        (within or self.dock).get_by_role("radio", name=name, exact=True).check()

    def act(self, action, *picks):
        self.press(action, self.dock)
        for name in picks:
            self.pick(name, self.dialog)
        self.confirm()

    def confirm(self):
        self.press("Do it")
        self.dialog.wait_for(state="hidden")

    def answer(self, name, button="Seal it"):
        self.pick(name)
        self.press(button)
