"""Inviting a companion to a table in its lobby. `store.invitees` ends an invitation."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from ..store import blocks, outbox
from ..store.database import insert
from ..store.entries import Summary
from ..store.invitees import takes_invitees
from ..store.schema import tables
from ..store.schema.profiles import successions
from ..store.schema.results import invitations, stopped_senders
from ..tables.listing import sound_summary
from .refusals import RecordRefusal

MAX_UNANSWERED = 3
"""From one sender to one player."""
MAX_SHOWN = 5

State = Literal["open", "declined", "stopped"]

_OPEN = (
    select(tables.c.id, tables.c.summary, invitations.c.sender)
    .join(invitations)
    .where(invitations.c.player == bindparam("player"), invitations.c.state == "open")
    .where(~blocks.are_apart(invitations.c.player, invitations.c.sender))
    .order_by(invitations.c.sent_ms.desc())
    .limit(4 * MAX_SHOWN)
)


class Invitation(NamedTuple):
    sender: str
    table: Summary


def send(connection: Connection, table_id: str, sender: str, player: str, at_ms: int) -> None:
    """Only the first time for a table, so that neither a repeat nor a refusal rings again."""
    pair = {"player": player, "sender": sender}
    unanswered = select(func.count()).select_from(invitations).filter_by(**pair)
    others = unanswered.where(invitations.c.state != "declined", invitations.c.table_id != table_id)
    if connection.execute(others).scalar_one() >= MAX_UNANSWERED:
        raise RecordRefusal("too-many-invitations")
    stopped = connection.execute(stopped_senders.select().filter_by(**pair)).first()
    row = insert(connection, invitations).values(
        table_id=table_id, sent_ms=at_ms, state="stopped" if stopped else "open", **pair
    )
    is_new = connection.scalar(row.on_conflict_do_nothing().returning(invitations.c.state))
    # Across a block it is saved like any other, so that its sender can tell no difference.
    if is_new and not stopped and not connection.scalar(select(blocks.are_apart(player, sender))):
        outbox.invite(connection, player, table_id, at_ms)


def sent_by(connection: Connection, table_id: str, sender: str) -> dict[str, State]:
    rows = connection.execute(invitations.select().filter_by(table_id=table_id, sender=sender))
    return {row.player: row.state for row in rows}


def standing(connection: Connection, player: str) -> list[Invitation]:
    """Latest first, one for a table. A table may have filled just as its invitation was saved."""
    found: dict[str, Invitation] = {}
    for table_id, saved, sender in connection.execute(_OPEN, {"player": player}):
        table = sound_summary(table_id, saved)
        if table and takes_invitees(table.status, table.setup):
            seated = table.setup.members
            if sender in seated and player not in seated:
                found.setdefault(table_id, Invitation(sender, table))
    return [*found.values()][:MAX_SHOWN]


def decline(connection: Connection, table_id: str, player: str) -> None:
    mine = invitations.update().filter_by(table_id=table_id, player=player, state="open")
    connection.execute(mine.values(state="declined"))


def senders(connection: Connection, player: str) -> list[str]:
    return [*connection.scalars(select(invitations.c.sender).filter_by(player=player))]


def stopped_by(connection: Connection, player: str) -> list[str]:
    """But for those who have deleted their profile since."""
    query = select(stopped_senders.c.sender).filter_by(player=player)
    gone = select(successions).where(successions.c.player == stopped_senders.c.sender).exists()
    return [*connection.scalars(query.where(~gone).order_by(stopped_senders.c.sender))]


def stop(connection: Connection, player: str, sender: str) -> None:
    """The sender is not told: their invitations only seem to go unanswered."""
    pair = {"player": player, "sender": sender}
    connection.execute(insert(connection, stopped_senders).values(**pair).on_conflict_do_nothing())
    connection.execute(invitations.update().filter_by(**pair, state="open").values(state="stopped"))


def allow(connection: Connection, player: str, sender: str) -> None:
    pair = {"player": player, "sender": sender}
    connection.execute(stopped_senders.delete().filter_by(**pair))
    connection.execute(invitations.update().filter_by(**pair, state="stopped").values(state="open"))
