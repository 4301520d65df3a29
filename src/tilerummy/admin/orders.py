"""What `rummy admin` leaves for the server to do at a player's tables.

A table changes only through the server, which can tell those who sit at it. An order is saved in
the same commit as the host's decision. Any process carries it out, now or at its next start, and
doing so twice does no harm.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from ..profiles.directory import Directory
from ..store.database import StoreError, insert
from ..store.entries import Change
from ..store.schema.admin import orders
from ..tables import seating
from ..tables.background import Background
from ..tables.log import now_ms
from ..tables.refusals import Refusal
from ..tables.rooms import Rooms
from ..tables.state import TableState
from . import access, site
from .finding import name_of, unfinished_tables

logger = logging.getLogger(__name__)

Kind = Literal["rename", "forfeit", "deleted"]

SETTLED_MS = 3000
"""An order is repeated until it is this old. By then every process has seen the decision, and no
request that came before it can still seat the player."""


class Order(NamedTuple):
    player: str
    kind: Kind
    old_name: str
    given_ms: int


def give(connection: Connection, player: str, kind: Kind, old_name: str = "") -> None:
    values = {"old_name": old_name, "given_ms": now_ms()}
    row = insert(connection, orders).values(player=player, kind=kind, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["player", "kind"], set_=values))
    site.change(connection)


def withdraw(connection: Connection, player: str, kind: Kind) -> None:
    connection.execute(orders.delete().filter_by(player=player, kind=kind))


@asynccontextmanager
async def running(rooms: Rooms, directory: Directory, door: access.Access) -> AsyncIterator[None]:
    background = Background()
    background.spawn(_obey(rooms, directory, door))
    try:
        yield
    finally:
        await background.stop()


async def _obey(rooms: Rooms, directory: Directory, door: access.Access) -> None:
    """It asks the database only after a change, and while an order is left."""
    done_at = None
    while True:
        if (changes := door.site.changes) != done_at:
            with suppress(StoreError):
                if not await _carry_out_all(rooms, directory):
                    done_at = changes
        await asyncio.sleep(access.POLL_SECONDS / 2)


async def _carry_out_all(rooms: Rooms, directory: Directory) -> bool:
    """Whether there were any."""
    given = await rooms.store.read(lambda c: [Order(*row) for row in c.execute(orders.select())])
    for order in given:
        settled = abs(now_ms() - order.given_ms) > SETTLED_MS
        try:
            await _carry_out(rooms, directory, order)
        except StoreError:
            raise
        except Exception:  # One order must not hold up all the later ones.
            logger.exception("Cannot carry out the host's order to %s.", order.kind)
        if settled:
            await rooms.store.transact(partial(_remove, order))
    return bool(given)


def _remove(order: Order, connection: Connection) -> None:
    connection.execute(orders.delete().filter_by(**order._asdict()))


async def _carry_out(rooms: Rooms, directory: Directory, order: Order) -> None:
    player, store = order.player, rooms.store
    if order.kind == "deleted":
        await directory.follow_deletion(player)
        return
    name = await store.read(lambda connection: name_of(connection, player))
    for table in await store.read(lambda connection: unfinished_tables(connection, player)):
        with suppress(Refusal):  # It is damaged, or has just been removed.
            if order.kind == "rename":
                room = await rooms.room(table.id)
                await room.log.change(partial(_renamed, order, name), limited=False)
            elif table.setup.settings.among_strangers:
                await rooms.leave(table.id, player)


def _renamed(order: Order, name: str, state: TableState) -> list[Change]:
    """Of the seats on a shared device, only those that bear the old name."""
    setup = state.setup
    held = setup.held_by(order.player)
    own = [n for n in held if len(held) == 1 or setup.seats[n].name == order.old_name]
    setup = seating.with_seats(setup, own, name=name)
    if (reserved := setup.reserved_by(order.player)) is not None:
        waiting = setup.seats[reserved].newcomer
        renamed = waiting and waiting.model_copy(update={"name": name})
        setup = seating.with_seats(setup, [reserved], newcomer=renamed)
    return [] if setup == state.setup else [setup]
