"""The end of a profile: merged into another, its *heir*, or deleted.

One commit moves its devices and belongings, and notes the succession. Its seats follow, a table at
a time, because each goes through that table's log. The note outlives a crash, so any process can
finish the work.
"""

from sqlalchemy import Connection, select

from ..store import belongings, outside_bots, ratings
from ..store.database import insert
from ..store.schema import members, tables
from ..store.schema.profiles import successions
from ..tables import merging
from ..tables.rooms import Rooms
from . import details, devices


def merge(connection: Connection, player: str, heir: str) -> list[str]:
    """Returns the devices that have changed hands."""
    moved = [device.id for device in devices.of_player(connection, player)]
    details.fill_in(connection, heir, details.known(connection, player))
    changed = devices.move(connection, moved, heir)
    _begin(connection, player, heir)
    return changed


def delete(connection: Connection, player: str) -> list[str]:
    """Returns the devices that have been signed out. The player's outside bots go too."""
    leaving = [device.id for device in devices.of_player(connection, player)]
    devices.sign_out(connection, leaving)
    for bot in outside_bots.owned_by(connection, player):
        leaving += delete(connection, bot.id)
    _begin(connection, player, None)
    return leaving


def unfinished(connection: Connection) -> list[str]:
    return list(connection.scalars(select(successions.c.player).where(~successions.c.settled)))


def tables_of(connection: Connection, player: str) -> list[str]:
    """Latest first."""
    query = select(tables.c.id).join(members).where(members.c.player == player)
    return list(connection.scalars(query.order_by(tables.c.updated_ms.desc())))


async def finish(rooms: Rooms, player: str) -> None:
    """Pass on or give up the player's seats. Several processes may do this at once."""
    store, mine = rooms.store, (successions.c.player == player) & ~successions.c.settled
    note = await store.read(lambda c: c.execute(successions.select().where(mine)).first())
    if note is None:
        return
    for table_id in await store.read(lambda connection: tables_of(connection, player)):
        if note.heir:
            await rooms.unlist(
                table_id, player, lambda state: merging.hand_over(state, player, note.heir)
            )
        else:
            await rooms.leave(table_id, player)

    def close(connection: Connection) -> None:
        # A match that ended meanwhile has left a result under the old player.
        _settle_belongings(connection, player, note.heir)
        # If the heir's own profile has ended meanwhile, what has just reached it must go on too.
        heirs = successions.update().where(successions.c.player == note.heir)
        connection.execute(heirs.values(settled=False))
        if not tables_of(connection, player):
            same = successions.update().where(mine, successions.c.heir == note.heir)
            connection.execute(same.values(settled=True))

    await store.transact(close)


def _begin(connection: Connection, player: str, heir: str | None) -> None:
    _settle_belongings(connection, player, heir)
    connection.execute(successions.update().where(successions.c.heir == player).values(heir=heir))
    note = insert(connection, successions).values(player=player, heir=heir, settled=False)
    connection.execute(note.on_conflict_do_nothing())


def _settle_belongings(connection: Connection, player: str, heir: str | None) -> None:
    if heir:
        ratings.drop_lesser(connection, player, heir)
        belongings.hand_over(connection, player, heir)
    else:
        belongings.erase(connection, player)
