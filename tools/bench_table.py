"""How soon an action reaches every seat, against a bare request's round trip and the save's commit.

A GM and eight players sit at a real `rulewright serve`, in a process of its own, with a save on disk. The bare request
goes to a one-line Starlette app under plain uvicorn, in another. The commit is timed inside a game of the same
campaign that plays the same lines. All three take turns, so each meets the same machine. Figures are medians.
"""

import http.client
import json
import selectors
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from rulewright.saves.session import open_session

TARGET = 5
ROUNDS = 300
PLAYERS = [f"player_{number}" for number in range(1, 9)]
# Each line rolls, is told to everyone, and changes a sheet. Nobody is asked, so it is one action and one commit.
GAMES = {
    "energy": ("d10", "{class: fighter}", ["{who} attack {other}", "{who} rest", "{other} rest"]),
    "unisystem": ("cards", "{life: 9000, weapon: punch, brawling: 4}", ["{who} attack {other} punch"]),
}
BARE = """
import socket, uvicorn
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route

async def hello(request):
    return PlainTextResponse("ok")

bound = socket.create_server(("127.0.0.1", 0))
bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(bound.getsockname()[1], flush=True)
config = uvicorn.Config(Starlette(routes=[Route("/", hello)]), log_level="error", timeout_keep_alive=600)
uvicorn.Server(config).run([bound])
"""


class Seat:
    """A WebSocket with no thread of its own, so that nine of them do not queue for the interpreter."""

    def __init__(self, link):
        address = urlsplit(link)
        self.socket = socket.create_connection((address.hostname, address.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.protocol = ClientProtocol(parse_uri(f"ws://{address.netloc}{address.path}/live"), max_size=None)
        self.protocol.send_request(self.protocol.connect())
        self.flush()
        self.step = None

    def flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def send(self, **request):
        self.protocol.send_text(json.dumps({"id": 1, **request}).encode())
        self.flush()

    def read(self):
        self.protocol.receive_data(self.socket.recv(1 << 20))
        frames = [event for event in self.protocol.events_received() if isinstance(event, Frame)]
        messages = [json.loads(frame.data) for frame in frames if frame.opcode is Opcode.TEXT]
        if any(frame.opcode is Opcode.PING for frame in frames):
            self.flush()
        for message in messages:
            self.step = message.get("sections", {}).get("step", self.step)
        return messages


class Party:
    def __init__(self, links):
        self.seats = {name: Seat(link) for name, link in links.items()}
        self.selector = selectors.DefaultSelector()
        for seat in self.seats.values():
            self.selector.register(seat.socket, selectors.EVENT_READ, seat)
        for _ in self.messages(quiet=1):
            pass

    def messages(self, quiet):
        while ready := self.selector.select(quiet):
            for key, _ in ready:
                for message in key.data.read():
                    yield key.data, message

    def play(self, line):
        """The time until every seat has the action in its log, and until the last sheet and button has come too."""
        actor, waiting = self.seats[line.split()[0]], set(self.seats.values())
        start = perf_counter()
        actor.send(do="play", step=actor.step, line=line)
        for seat, message in self.messages(quiet=30):
            if error := message.get("reply", {}).get("error"):
                sys.exit(f"{line}: {error}")
            if message.get("log", {}).get("actions"):
                waiting.remove(seat)
            told = last = perf_counter()
            if not waiting:
                break
        else:
            sys.exit(f"{line}: it did not reach every seat")
        for _ in self.messages(quiet=0.03):
            last = perf_counter()
        return told - start, last - start


def start(stack, *arguments):
    process = stack.enter_context(subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE))
    stack.callback(process.terminate)
    return json.loads(process.stdout.readline())


def timed(call, times):
    def timing(*arguments):
        start = perf_counter()
        call(*arguments)
        times.append(perf_counter() - start)

    return timing


def measure(ruleset, folder, stack):
    mode, sheet, lines = GAMES[ruleset]
    campaign = folder / "campaign.yaml"
    cast = "".join(f"  {who}: {sheet}\n" for who in PLAYERS)
    campaign.write_text(f"campaign: {{packs: [{ruleset}], mode: {mode}, seed: 1}}\ncharacters:\n{cast}")
    links = start(stack, "-m", "rulewright", "serve", campaign, "--port", 0, "--save", folder / "table.save")["seats"]
    bare = http.client.HTTPConnection("127.0.0.1", start(stack, "-c", BARE))
    party, game = Party(links), stack.enter_context(open_session(campaign, folder / "alone.save")).game
    trips, commits, reached = [], [], []
    game.history.commit = timed(game.history.commit, commits)

    def request():
        bare.request("GET", "/")
        bare.getresponse().read()

    for turn in range(ROUNDS):
        pair = turn // len(lines)
        line = lines[turn % len(lines)].format(who=PLAYERS[pair % 8], other=PLAYERS[(pair + 1) % 8])
        timed(request, trips)()
        game.play(line)
        reached.append(party.play(line))
    return [1000 * median(times) for times in (trips, commits, *zip(*reached, strict=True))]


def main():
    for ruleset in GAMES:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            trip, commit, told, whole = measure(ruleset, Path(folder), stack)
        print(f"{ruleset}: a bare request {trip:.2f} ms, a commit {commit:.2f} ms")
        for what, time in (("in the log of all nine seats", told), ("with every sheet and button", whole)):
            print(f"  {what}: {time:.2f} ms")
            print(f"    {time / (trip + commit):.1f}× the request plus the commit (target: at most {TARGET}×)")
            print(f"    {(time - commit) / trip:.1f}× the request alone, once the commit is taken off")


if __name__ == "__main__":
    main()
