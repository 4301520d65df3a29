"""Three people who play game after game together, and send what their browsers would."""

import asyncio
import json
from collections import Counter, deque
from functools import partial
from itertools import count

from tests.support.people import command_for, new_address, seen_in
from tests.support.server import secret_of
from tilerummy.bots import make_bot
from tilerummy.rules import Lay
from tilerummy.web.players import COOKIE

from .client import Socket

PEOPLE = ("Ann", "Bob", "Cy")
_PLAYER = make_bot("baseline")
_ids = count()


class Tally:
    """What all the circles have done and seen."""

    def __init__(self):
        self.moves, self.verdicts = [], []
        """The seconds that each waited for its answer."""
        self.counts, self.refusals = Counter(), Counter()
        self.finished_rounds = deque(maxlen=100)
        """Each with the circle that played it."""


class Circle:
    def __init__(self, name, level, settings, table_id, tally):
        """`level` is that of the bot in the fourth seat, if there is one."""
        self.name, self.level, self.settings, self.table_id = name, level, settings, table_id
        self._tally, self._sockets = tally, []
        self._latest = [b""] * len(PEOPLE)
        """Each seat's state. It is parsed only when somebody acts on it."""
        self._sent = {}
        """When each unanswered move and draft was sent, by its id or its serial."""
        self.busy = False

    async def open(self, server):
        for seat in range(len(PEOPLE)):
            await self._open_socket(server, seat)

    def close(self):
        assert not any(socket.lost for socket in self._sockets), "The server closed a socket."
        while self._sockets:
            self._sockets.pop().close()

    @property
    def unanswered(self):
        return len(self._sent)

    def state(self, seat=0):
        return json.loads(self._latest[seat])

    def move(self):
        """Each of these says whether it could be done now."""
        if not (state := self._on_turn()):
            return False
        self.busy, command = True, command_for(_PLAYER.act(seen_in(state)))
        self._command(state, "m", **command)
        return True

    def draft(self):
        """The best play, if there is one, and otherwise two tiles that are no meld."""
        state = self._on_turn()
        if not state or state["round"]["phase"] != "play":
            return False
        action = _PLAYER.act(seen_in(state))
        unfinished = [*state["round"]["table"], state["you"]["rack"][:2]]
        table = command_for(action)["table"] if isinstance(action, Lay) else unfinished
        serial = next(_ids)
        self._sent[serial] = self._send(state["you"]["seat"], "draft", serial=serial, table=table)
        return True

    def say(self):
        if self.settings.get("listed"):  # Strangers have no chat.
            return False
        self._command(self.state(next(_ids) % len(PEOPLE)), "s", "say", text="Καλό! Well played.")
        return True

    def react(self):
        self._send(next(_ids) % len(PEOPLE), "react", reaction="bravo")
        return True

    def ping(self):
        self._send(next(_ids) % len(PEOPLE), "ping")
        return True

    async def go_on(self, server, http):
        """After a round: deal the next, or else leave and meet at a new table."""
        state = self.state()
        self._tally.counts["rounds"] += 1
        self._tally.finished_rounds.append((self, self.table_id, state["round"]["number"]))
        if state["status"] == "playing":
            return self._command(state, "d", "next_round")
        self.close()
        seats = [{"kind": "me", "name": PEOPLE[0]}, {"kind": "open"}, {"kind": "open"}]
        seats += [{"kind": "bot", "level": self.level}] if self.level else []
        new = await self.ask(http, 0, "/tables", {"settings": self.settings, "seats": seats})
        self.table_id = new["id"]
        await self._open_socket(server, 0)
        for seat in (1, 2):
            await asyncio.sleep(1)  # Time enough for the club's list to show each step.
            await self.ask(http, seat, f"/tables/{self.table_id}/join", {"name": PEOPLE[seat]})
            await self._open_socket(server, seat)
        self._tally.counts["games"] += 1
        self.busy = not self.settings.get("listed")  # A listed table starts once it is full.
        if self.busy:
            self._command(self.state(), "d", "start")
        return None

    async def ask(self, http, seat, path, body=None):
        headers = {"Cookie": f"{COOKIE}={self._secret(seat)}", "X-Forwarded-For": new_address()}
        method = "GET" if body is None else "POST"
        async with http.request(method, f"/api{path}", json=body, headers=headers) as response:
            assert response.status == 200, await response.text()
            return await response.json()

    def _secret(self, seat):
        return secret_of(PEOPLE[seat], self.name)

    async def _open_socket(self, server, seat):
        self._sockets.append(socket := Socket(partial(self._hear, seat)))
        await socket.open(server.port, f"/api/tables/{self.table_id}/socket", self._secret(seat))
        self._send(seat, "listen")

    def _on_turn(self):
        """The state of the person who is to move, if it is the latest that any of them has."""
        first = self.state()
        seat = first["round"]["turn"]
        if first["round"]["phase"] == "over" or seat >= len(PEOPLE):
            return None
        states = [self.state(each) for each in range(len(PEOPLE))]
        return states[seat] if len({each["revision"] for each in states}) == 1 else None

    def _command(self, state, kind, type, **fields):
        """The id begins with `kind`: m for a move, d for a deal, s for a line and r for ready."""
        name, seat = f"{kind}{next(_ids)}", state["you"]["seat"]
        self._sent[name] = self._send(seat, type, id=name, revision=state["revision"], **fields)

    def _send(self, seat, type, **fields):
        self._tally.counts[type] += 1
        return self._sockets[seat].send(json.dumps({"type": type, **fields}).encode())

    def _hear(self, seat, text, arrived):
        if text.startswith(b'{"type":"state"'):
            self._latest[seat] = text
            if seat == 0 and self.level and b'"seat":3' in text and b'"first":false' in text:
                self._tally.counts["by bots"] += 1
            if b'"type":"dealt"' in text and (state := self.state(seat))["seats"][seat]["awaited"]:
                self._command(state, "r", "ready")
            return
        message = json.loads(text)
        match message["type"]:
            case "ack" | "refused" if message["id"]:
                kind, waited = message["id"][0], arrived - self._sent.pop(message["id"])
                self.busy = self.busy and kind not in "md"
                if kind == "m":
                    self._tally.moves.append(waited)
            case "verdict":
                self._tally.verdicts.append(arrived - self._sent.pop(message["serial"]))
            case "chat" if message["unread"] and message["lines"]:
                self._send(seat, "read", number=message["lines"][-1]["number"])
        if message["type"] == "refused":
            self._tally.refusals[message["code"]] += 1
