"""Claiming and settling rows, with the time passed in."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from tests.support.databases import KINDS, empty_database
from tilerummy.notifications import deliveries, subscriptions, vapid
from tilerummy.notifications.courier import LONGEST_PAUSE_MS, paused_until
from tilerummy.notifications.deliveries import CLAIM_MS, MOST_AT_A_SERVICE, RETRY_SECONDS, Answer
from tilerummy.store import outbox
from tilerummy.store.database import connect, writing
from tilerummy.store.schema import notifications as schema

NEVER = 10**12


@pytest.fixture(scope="module", params=KINDS)
def engine(request, tmp_path_factory):
    with empty_database(request.param, tmp_path_factory.mktemp("outbox")) as address:
        engine = connect(address)
        yield engine
        engine.dispose()


@pytest.fixture
def run(engine):
    """`run(function, …)` calls it with a connection, in a transaction of its own."""

    def run(function, *arguments):
        with writing(engine) as connection:
            return function(connection, *arguments)

    for table in (schema.outbox, schema.subscriptions):
        run(lambda connection, table=table: connection.execute(table.delete()))
    return run


def queue(connection, players, tables="t", host="fcm.googleapis.com", due_ms=0, expires_ms=NEVER):
    for player in players:
        subscription = subscriptions.Subscription(f"https://{host}/{player}", "key", "auth")
        subscriptions.turn_on(connection, player, subscription, "en")
        outbox.add(
            connection, [outbox.Alert(player, t, "turn", 0, due_ms, expires_ms) for t in tables]
        )


def due_times(connection):
    return connection.scalars(select(schema.outbox.c.due_ms)).all()


def test_nothing_is_kept_for_a_player_with_no_subscription_nor_twice(run):
    run(outbox.invite, "ann", "t", 5)
    assert run(due_times) == []
    run(queue, ["ann"], "")
    for _ in range(2):
        run(outbox.invite, "ann", "t", 5)
    assert run(due_times) == [5]


def test_each_row_is_claimed_once_until_its_claim_runs_out(run):
    players = [f"p{number:02}" for number in range(20)]
    run(queue, players)
    with ThreadPoolExecutor(4) as threads:
        claims = threads.map(lambda _: run(deliveries.claim, 0, []), range(4))
    assert sorted(delivery.device for claim in claims for delivery in claim) == players
    assert not run(deliveries.any_due, CLAIM_MS - 1, [])
    assert len(run(deliveries.claim, CLAIM_MS, [])) == len(players)


def test_a_silent_device_or_service_keeps_no_other_waiting(run):
    run(queue, ["greedy"], [str(table) for table in range(2 * MOST_AT_A_SERVICE)])
    run(queue, [f"p{n}" for n in range(MOST_AT_A_SERVICE + 5)], "t", "fcm.googleapis.com", 1)
    run(queue, ["last"], "t", "web.push.apple.com", 2)
    under_way = []
    while run(deliveries.any_due, 2, under_way):
        under_way += run(deliveries.claim, 2, under_way)
    devices = [delivery.device for delivery in under_way]
    assert len(devices) == len({*devices}) == MOST_AT_A_SERVICE + 1 and "last" in devices


@pytest.mark.parametrize(("expires_ms", "retries"), [(NEVER, len(RETRY_SECONDS)), (60_000, 2)])
def test_failures_wait_ever_longer_and_then_give_up(run, expires_ms, retries):
    run(queue, ["ann"], "t", "fcm.googleapis.com", 0, expires_ms)
    times = []
    while due := run(due_times):
        times += due
        [delivery] = run(deliveries.claim, due[0], [])
        run(deliveries.settle, due[0], [(delivery, Answer("failed"))])
    assert times == [1000 * sum(RETRY_SECONDS[:n]) for n in range(retries + 1)]


def test_an_answer_about_an_old_subscription_leaves_its_renewal_alone(run):
    run(queue, ["ann"])
    [delivery] = run(deliveries.claim, 0, [])
    renewed = delivery.subscription._replace(endpoint="https://fcm.googleapis.com/new")
    run(subscriptions.renew, "ann", renewed, "en")
    run(deliveries.settle, 0, [(delivery, Answer("gone"))])
    assert run(subscriptions.setting, "ann") == (True, renewed.endpoint)


def test_processes_that_make_a_key_at_once_end_up_with_the_same(run):
    with ThreadPoolExecutor(4) as threads:
        assert len({*threads.map(lambda _: run(vapid.shared_key), range(4))}) == 1


@pytest.mark.parametrize(
    ("header", "until_ms"),
    [
        ("120", 121_000),
        ("Thu, 01 Jan 1970 01:00:00 GMT", 3_600_000),
        ("9" * 30, 1000 + LONGEST_PAUSE_MS),
        ("", None),
        ("-5", None),
        ("soon", None),
    ],
)
def test_retry_after_is_seconds_or_a_date(header, until_ms):
    assert paused_until(header, 1000) == until_ms
