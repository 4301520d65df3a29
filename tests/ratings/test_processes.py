"""Counting results with two processes on one PostgreSQL database."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import psycopg
import pytest

from tests.multiplayer.test_processes import second
from tests.support.databases import needs_postgres
from tests.support.people import PATIENCE, Person
from tests.support.server import secret_of
from tilerummy.store.database import connect
from tilerummy.web.players import hashed

from .support import changes_of, mine

__all__ = ["second"]
pytestmark = needs_postgres
BLOCKED = "SELECT 1 FROM pg_locks WHERE relation = 'rating_changes'::regclass AND NOT granted"


@pytest.fixture
def database_kind():
    return "postgresql"


def test_games_of_the_same_players_end_at_once_on_both(server, second, person):
    second.family = server.family
    seatings = [("Ann", "Bob"), ("Bob", "Ann")] * 5
    tables = [server.deal(seats=seats, rated=True) for seats in seatings]
    with Person(second, "Bob") as bob:
        losers = [person("Ann"), bob] * 5
        games = [(loser, loser.open(table)) for loser, table in zip(losers, tables, strict=True)]

        def resign_and_look(game):
            loser, tab = game
            tab.do("resign")
            return mine(loser)

        with ThreadPoolExecutor(len(games)) as pool:
            assert all(pool.map(resign_and_look, games))
    engine = connect(server.database)
    ann, bob = (changes_of(engine, hashed(secret_of(n, server.family))) for n in ("Ann", "Bob"))
    engine.dispose()
    assert [row.table_id for row in ann] == [row.table_id for row in bob]
    assert sorted(row.table_id for row in ann) == sorted(tables)
    for rows in ann, bob:  # Each began from where the one before had ended.
        running = accumulate((row.change for row in rows), initial=1200)
        assert list(running)[1:] == [row.rating for row in rows]
    assert "Cannot" not in server.log + second.log


def test_a_process_that_is_killed_while_it_counts_leaves_the_match_to_the_next(server, person):
    table = server.deal(seats=("Ann", "Bob"), rated=True)
    playing = person("Cat").open(server.deal(seats=("Cat", "Dan"), rated=True))
    with psycopg.connect(server.database) as blocker:
        # The server gets as far as moving Ann's rating, and waits here to note the change.
        blocker.execute("LOCK TABLE rating_changes")
        playing.do("draw", stack=0)  # A plain move needs nothing of the ratings.
        person("Ann").open(table).do("resign")
        deadline = time.monotonic() + PATIENCE
        while not blocker.execute(BLOCKED).fetchone():
            assert time.monotonic() < deadline
            time.sleep(0.02)
        server.kill()
    server.start()
    ann, bob = mine(person("Ann")), mine(person("Bob"))
    assert ann["games"] == bob["games"] == 1
    assert ann["rating"] - 1200 == 1200 - bob["rating"] < 0
