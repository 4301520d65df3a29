"""A server on a thread, with short ways to play at it."""

import asyncio
import threading
from contextlib import ExitStack

import uvicorn

from tests.coach.rounds import known_round
from tests.support.people import Person
from tests.support.server import deal, secret_of
from tilerummy.store.changes import Resignation
from tilerummy.store.database import connect
from tilerummy.store.store import Store
from tilerummy.tables.ids import new_id
from tilerummy.web.app import create_app
from tilerummy.web.host.addresses import listen
from tilerummy.web.host.listener import configure
from tilerummy.web.host.network import Network
from tilerummy.web.players import hashed


class Site(ExitStack):
    def __init__(self, address):
        super().__init__()
        self.engine, listener = connect(address), listen("127.0.0.1", 0)
        network = Network(*listener.getsockname(), None)
        app = create_app(Store(self.engine), network)
        self.url, self.family, self.services = network.own_url, "", app.state.services
        self._people, self._loop = {}, asyncio.new_event_loop()
        server = uvicorn.Server(configure(app))
        thread = threading.Thread(
            target=self._loop.run_until_complete, args=[server.serve([listener])]
        )
        thread.start()
        self.callback(self._loop.close)
        self.callback(thread.join)
        self.callback(setattr, server, "should_exit", True)

    def reset(self):
        self.family, self._people = new_id(), {}

    def __getitem__(self, name):
        if name not in self._people:
            self._people[name] = self.enter_context(Person(self, name))
        return self._people[name]

    def player(self, name):
        return hashed(secret_of(name, self.family))

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def deal(self, *seats, order=None, **settings):
        return deal(self.engine, order, seats, family=self.family, **settings)

    def won(self, winner, loser, **settings):
        """The first goes out, and the second is left with 61 points."""
        order, moves = known_round()
        return self.deal(winner, loser, order=order, moves=moves, **settings)

    def left_to(self, *seats, **settings):
        """All but the first resign."""
        moves = [Resignation(seat=seat) for seat in range(1, len(seats))]
        return self.deal(*seats, moves=moves, **settings)

    def merge(self, name, heir):
        """Sign the one's device in to the other's profile."""
        player = self.player(heir)
        self.run(self.services.directory.sign_in(self.player(name), "", lambda *_: player, True))
