"""Outside bots that a test drives by hand, a message at a time."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.people import PATIENCE, Tab, new_address


def new_id():
    return secrets.token_hex(6)


def ready(tab):
    """Turn to the deal, as a page does by itself."""
    tab.do("ready")
    return tab


def make_bot(person, owner=None):
    return Bot(owner or person())


class Bot:
    """Its name is new each time, since tests share a database."""

    def __init__(self, owner):
        self.owner, self.name = owner.visit(), f"Bot {new_id()}"
        self.address = new_address()
        self.token = owner.ask("POST", "/my-bots", {"id": new_id(), "bot_name": self.name})["token"]
        self.id = self.row["id"]

    @property
    def row(self):
        """As its owner's profile page has it."""
        return next(b for b in self.owner.ask("GET", "/my-bots")["bots"] if b["name"] == self.name)

    def socket(self, path, server=None):
        url = (server or self.owner.server).url.replace("http", "ws") + path
        headers = {"Authorization": f"Bearer {self.token}", "X-Forwarded-For": self.address}
        options = {"proxy": None, "open_timeout": PATIENCE, "max_queue": None}
        return Tab(self.owner.enter_context(connect(url, additional_headers=headers, **options)))

    def connect(self, games=1, server=None):
        self.link = self.socket(f"/api/bot/socket?games={games}", server)
        assert self.link.next("welcome", "refused") == {"type": "welcome", "name": self.name}
        return self

    def sit(self, table_id, server=None):
        tab = self.socket(f"/api/tables/{table_id}/socket", server)
        tab.next("state")
        return tab

    def answer(self, kind="accept"):
        offer = self.link.next("offer")
        self.link.send(type=kind, id=offer["id"])
        return offer

    def challenge(self, opponent, answer="accept", **terms):
        """Its `ack` or `refused`. `opponent` is a name, or a `Bot` that is to give `answer`."""
        name = getattr(opponent, "name", opponent)
        self.link.send(**{"type": "challenge", "id": new_id(), "opponent": name} | terms)
        if isinstance(opponent, Bot):
            opponent.answer(answer)
        return self.link.next("ack", "refused")


def challenge(person, bot, answer="accept", **terms):
    """The response to a person's challenge, which the bot answers unless `answer` is None."""
    body = {"id": new_id(), "opponent": bot.name} | terms
    with ThreadPoolExecutor(1) as thread:
        asked = thread.submit(person.http.post, "/api/challenges", json=body)
        if answer:
            bot.answer(answer)
        return asked.result()


def online(person, bot):
    """The bot's row in the club as this person sees it, or None."""
    return next((b for b in person.ask("GET", "/bots")["bots"] if b["name"] == bot.name), None)


def closed_for_good(tab):
    """The code of the refusal with which the server ends this socket."""
    code = tab.next("refused")["code"]
    with pytest.raises(ConnectionClosed) as closed:
        tab.next()
    assert closed.value.rcvd.code == 4404
    return code
