"""What the host can do about a player.

Each function is one commit. What must change at the player's tables it leaves to `orders`.
"""

from sqlalchemy import ColumnElement, Connection, exists, select

from ..outside import owning
from ..profiles import details, devices, succession
from ..store import belongings, outside_bots
from ..store.schema.chat import chat_lines
from ..store.schema.open_tables import blocks
from ..store.schema.pairing import pairing_requests
from ..store.schema.results import invitations, results
from ..tables import barred_names
from . import bans, membership, orders
from .finding import name_of, unfinished_tables


def rename(connection: Connection, player: str, name: str) -> None:
    """Also in others' records and chats, since the old name may be an insult."""
    devices.lock(connection)
    old_name = name_of(connection, player)
    if outside_bots.is_outside(player):
        owning.rename(connection, player, name)
    else:
        details.change(connection, player, name=name)
    own_results = _own_results(player, old_name)
    sat_as = select(results.c.name).where(own_results).distinct()
    old_names = {old_name, *connection.scalars(sat_as)}
    for setup in (each.setup for each in unfinished_tables(connection, player)):
        own_seats = orders.seats_to_rename(setup, player, old_name)
        old_names.update(setup.seats[number].name for number in own_seats)
    barred_names.bar(connection, outside_bots.answerable_for(connection, player), old_names, name)
    for table, own in (
        (results, own_results),
        (chat_lines, (chat_lines.c.player == player) & (chat_lines.c.name == old_name)),
        (blocks, blocks.c.blocked == player),
    ):
        connection.execute(table.update().where(own).values(name=name))
    orders.give(connection, player, "rename", old_name)


def _own_results(player: str, old_name: str) -> ColumnElement[bool]:
    """The others who shared the player's device keep their names."""
    other = results.alias()
    shared = exists().where(
        other.c.table_id == results.c.table_id,
        other.c.player == player,
        other.c.seat != results.c.seat,
    )
    return (results.c.player == player) & ((results.c.name == old_name) | ~shared)


def ban(connection: Connection, player: str, reason: str) -> None:
    bans.impose(connection, player, reason)
    _show_out(connection, player)


def unban(connection: Connection, player: str) -> None:
    bans.lift(connection, player)
    for each in _with_bots(connection, player):
        orders.withdraw(connection, each, "forfeit")


def remove_member(connection: Connection, player: str) -> None:
    devices.lock(connection)
    membership.remove(connection, player)
    _show_out(connection, player)


def delete(connection: Connection, player: str) -> None:
    """As the player could do themselves, or an outside bot's owner."""
    devices.lock(connection)
    for each in _with_bots(connection, player):
        orders.give(connection, each, "deleted")
    if outside_bots.is_outside(player):
        owning.remove(connection, outside_bots.answerable_for(connection, player), player)
        return
    for device in bans.devices_of(connection, player):
        devices.enrol(connection, device, "")  # A device needs a row to be signed out.
    succession.delete(connection, player)


def _show_out(connection: Connection, player: str) -> None:
    """Nobody is to wait for them, and their devices are told of no more turns."""
    belongings.forget_devices(connection, bans.devices_of(connection, player))
    connection.execute(invitations.delete().where(invitations.c.sender == player))
    waiting = pairing_requests.update().filter_by(player=player, status="waiting")
    connection.execute(waiting.values(status="cancelled"))
    for each in _with_bots(connection, player):
        orders.give(connection, each, "forfeit")


def _with_bots(connection: Connection, player: str) -> list[str]:
    return [player, *(bot.id for bot in outside_bots.owned_by(connection, player))]
