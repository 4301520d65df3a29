"""People who use a server as a browser would, through its routes and sockets."""

import json
import secrets
import time
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tilerummy.rules import Discard, Draw, Lay, Rules, SeatView, parse_table, parse_tiles
from tilerummy.tables import minding
from tilerummy.web.players import COOKIE

from .games import random_action
from .server import secret_of

# Generous, because a bot's first move may wait for Numba to compile on a busy machine.
PATIENCE = 120
AWAY_SECONDS = minding.AWAY_MS // 1000
"""Skip this long, and a bot may mind the seat of whoever has left a live table."""


def seen_in(state):
    """The seat's view that a `State` message holds."""
    played, you, rules = state["round"], state["you"], Rules(**state["rules"])
    return SeatView(
        rules=rules,
        seat=you["seat"],
        rack=parse_tiles(" ".join(you["rack"])),
        drawn=you["drawn"] and parse_tiles(you["drawn"])[0],
        table=parse_table(" | ".join(map(" ".join, played["table"])), rules),
        discards=parse_tiles(" ".join(played["discards"])),
        passes=0,
        **{key: played[key] and parse_tiles(played[key])[0] for key in ("takeable", "taken")},
        known=tuple(parse_tiles(" ".join(tiles)) for tiles in played["known"]),
        takes=played["takes"],
        **{key: played[key] for key in ("stack_sizes", "rack_sizes", "opened", "turn", "phase")},
    )


def command_for(action):
    match action:
        case Lay(table):
            return {"type": "lay", "table": [[str(tile) for tile in row] for row in table]}
        case Draw(stack):
            return {"type": "draw", "stack": stack}
        case Discard(tile):
            return {"type": "discard", "tile": str(tile)}
    return {"type": action.kind}


def on_turn(state):
    played = state["round"]
    return bool(played) and played["phase"] != "over" and played["turn"] == state["you"]["seat"]


def new_address():
    """For X-Forwarded-For, which the server believes from loopback. Nothing is sent to it."""
    return "127." + ".".join(map(str, secrets.token_bytes(3)))


class Person(ExitStack):
    """A device with its own cookie and, for the limits, its own address.

    With a name, it has the cookie under which `Server.deal` seats that name.
    """

    def __init__(self, server, name=None, **headers):
        super().__init__()
        self.server, self.headers = server, {"X-Forwarded-For": new_address(), **headers}
        client = httpx.Client(
            base_url=server.url,
            headers=self.headers,
            timeout=PATIENCE,
            trust_env=False,
            verify=False,
        )  # Plain http needs no certificates, and loading them is slow.
        self.http = self.enter_context(client)
        if name:
            self.http.cookies.set(COOKIE, secret_of(name, server.family), domain="127.0.0.1")

    def ask(self, method, path, body=None):
        """The answer of a route that must not refuse."""
        response = self.http.request(method, f"/api{path}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, method, path, body=None):
        response = self.http.request(method, f"/api{path}", json=body)
        return response.status_code, response.json().get("code")

    def poll(self, path, condition):
        """For what no socket announces."""
        deadline = time.monotonic() + PATIENCE
        while not condition(answer := self.ask("GET", path)):
            assert time.monotonic() < deadline, answer
            time.sleep(0.05)

    def create(self, *seats, **settings):
        """Each seat is `me`, `open` or a bot's level."""
        occupants = [
            {"kind": who} if who in ("me", "open") else {"kind": "bot", "level": who}
            for who in seats
        ]
        return self.ask("POST", "/tables", {"seats": occupants, "settings": settings})["id"]

    def code(self, table_id):
        return self.ask("GET", f"/tables/{table_id}/invite")["code"]

    def join(self, code, name=""):
        return self.ask("POST", f"/invitations/{code}", {"name": name})["id"]

    def socket(self, table_id, server=None, visible=True, **options):
        path = f"/api/tables/{table_id}/socket" + ("" if visible else "?visible=false")
        return self.socket_at(path, server, **options)

    def socket_at(self, path, server=None, **options):
        url = (server or self.server).url.replace("http", "ws") + path
        headers = self.headers | {"Cookie": f"{COOKIE}={self.http.cookies.get(COOKIE)}"}
        settings = {"proxy": None, "open_timeout": PATIENCE, "max_queue": None} | options
        return self.enter_context(connect(url, additional_headers=headers, **settings))

    def visit(self):
        """Open the home page, as a browser does before all else."""
        self.http.get("/").raise_for_status()
        return self

    def open(self, table_id, server=None, visible=True):
        tab = Tab(self.socket(table_id, server, visible))
        tab.next("state")
        return tab


class Tab:
    """An open table. `state` is the latest that has been read, and `heard` is every message."""

    def __init__(self, socket):
        self.socket, self.state, self.heard, self.events = socket, None, [], []
        self.chat = None
        """The latest `Chat`, with all the lines so far."""

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, *types):
        while True:
            self.heard.append(self.socket.recv(PATIENCE))
            message = json.loads(self.heard[-1])
            if message["type"] == "state":
                self.state = message
                self.events += message["events"]
            if message["type"] == "chat":
                earlier = [] if message["whole"] else self.chat["lines"]
                self.chat = message | {"lines": earlier + message["lines"]}
            if message["type"] in types:
                return message

    def until(self, condition):
        while not condition(self.state):
            self.next("state")
        return self.state

    def listen(self):
        self.send(type="listen")
        self.next("chat")
        return self

    @property
    def texts(self):
        return [line["text"] for line in self.chat["lines"]]

    def until_chat(self, condition):
        while not condition(self.chat):
            self.next("chat")
        return self.chat

    def until_said(self, text):
        self.until_chat(lambda _: text in self.texts)
        return self.texts

    def sync(self):
        """Read everything that the server has sent so far."""
        self.send(type="ping")
        self.next("pong")
        return self.state

    def attempt(self, type, **fields):
        """Send a command, and return its `Ack` or `Refused`."""
        self.send(
            **{"type": type, "id": secrets.token_hex(6), "revision": self.state["revision"]}
            | fields
        )
        return self.next("ack", "refused")

    def do(self, type, **fields):
        answer = self.attempt(type, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def move(self, rng):
        """Make one legal move. Tests outrun the rate limit, so it may have to be sent again."""
        command = command_for(random_action(seen_in(self.state), rng))
        while (answer := self.attempt(**command)).get("code") == "too-fast":
            pass
        assert answer["type"] == "ack", answer
        return answer


def play_round(tabs, rng):
    """Play until the round is over, with bots in the seats that no tab looks at."""
    revision = max(tab.state["revision"] for tab in tabs)
    while True:
        for tab in tabs:
            tab.until(lambda state, revision=revision: state["revision"] >= revision)
        if all(tab.state["round"]["phase"] == "over" for tab in tabs):
            return
        latest = max(tab.state["revision"] for tab in tabs)
        if latest > revision:
            revision = latest
        elif mover := next((tab for tab in tabs if on_turn(tab.state)), None):
            revision = mover.move(rng)["revision"]
        else:
            revision += 1
