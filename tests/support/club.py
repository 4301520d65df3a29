"""The club's list, blocks and reports, as a browser meets them."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tilerummy.store import database
from tilerummy.store.schema.open_tables import club_tables
from tilerummy.web.players import COOKIE

from .people import PATIENCE

PUBLIC = ("--public-url", "https://rummy.example.org")


@contextmanager
def database_of(server):
    """A transaction in the server's database."""
    engine = database.connect(server.database)
    try:
        with database.writing(engine) as connection:
            yield connection
    finally:
        engine.dispose()


def empty_the_list(server, person):
    """Of the tables that other tests have left on a shared server."""
    with database_of(server) as connection:
        connection.execute(club_tables.delete())
    listed(person(), lambda found: not found["rows"])


def listed(person, condition=lambda _: True):
    """The list, as soon as it meets a condition. The server's may be a moment old."""
    found = {}
    person.poll("/club/tables", lambda answer: found.update(answer) or condition(answer))
    return found


def open_table(host, name, *others, **settings):
    """A listed table, with one open seat unless `others` names the rest."""
    seats = [{"kind": "me", "name": name}, *({"kind": kind} for kind in others or ["open"])]
    body = {"seats": seats, "settings": {"listed": True, **settings}}
    return host.ask("POST", "/tables", body)["id"]


def people_at(person, table):
    return {each["name"]: each for each in person.ask("GET", f"/tables/{table}/people")["people"]}


def block(person, table, name):
    key = people_at(person, table)[name]["key"]
    person.http.put(f"/api/tables/{table}/blocks/{key}").raise_for_status()
    return key


class Follower:
    """Somebody with the list open. `rows` is the list as their browser would have it."""

    def __init__(self, person, server=None):
        url = f"{(server or person.server).url.replace('http', 'ws')}/api/club/socket"
        headers = person.headers | {"Cookie": f"{COOKIE}={person.http.cookies.get(COOKIE)}"}
        socket = connect(url, additional_headers=headers, proxy=None, open_timeout=PATIENCE)
        self.socket, self.heard, self.rows = person.enter_context(socket), [], {}
        self.next()

    def next(self):
        self.heard.append(self.socket.recv(PATIENCE))
        self.latest = json.loads(self.heard[-1])
        if self.latest["type"] == "tables":
            known = self.rows | {row["id"]: row for row in self.latest["rows"]}
            self.rows = {each: known[each] for each in self.latest["open"] + self.latest["games"]}
        return self.latest

    def until(self, condition):
        while not condition(self.latest):
            self.next()
        return self.latest
