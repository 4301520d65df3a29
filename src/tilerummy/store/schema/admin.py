"""What the host decides: bans, membership, barred names, and orders left for the server."""

from sqlalchemy import BigInteger, Boolean, Column, ColumnElement, Integer, Table, Text, exists

from .base import MENTION, OWNER, WITHHELD, metadata

site = Table(
    "site",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("changes", BigInteger, nullable=False),
    Column("members_only", Boolean, nullable=False),
    Column("url", Text, nullable=False),
    Column("contact", Text, nullable=False),
    Column("door_code", Text, nullable=False),
    Column("expiry_from_ms", BigInteger),
    Column("backup_ms", BigInteger),
)
"""At most one row. `admin.site.Site` explains its columns."""

bans = Table(
    "bans",
    metadata,
    Column("player", Text, primary_key=True, info=MENTION),
    Column("reason", Text, nullable=False),
    Column("banned_ms", BigInteger, nullable=False),
)
"""A ban is the host's and not the player's, so deleting the profile leaves it."""

banned_devices = Table(
    "banned_devices",
    metadata,
    Column("device", Text, primary_key=True, info=WITHHELD),
    Column("player", Text, nullable=False, index=True, info=MENTION),
)
"""The devices that each ban covers, whichever player they have become since."""

memberships = Table(
    "memberships",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("joined_ms", BigInteger, nullable=False),
    Column("removed_at_code", Text, info=WITHHELD),
)
"""Who may use a server that is for members only.

A member whom the host has removed keeps their row, with the door code of that time. They need a
newer one to come back.
"""

barred_names = Table(
    "barred_names",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("folded_name", Text, primary_key=True),
)
"""What a player, or a bot of theirs, was called before the host renamed them."""

orders = Table(
    "orders",
    metadata,
    Column("player", Text, primary_key=True, info=MENTION),
    Column("kind", Text, primary_key=True),
    Column("old_name", Text, nullable=False),
    Column("given_ms", BigInteger, nullable=False),
)
"""What a server has yet to do at a player's tables, after a rename, a ban or a deletion."""


def not_banned(player: ColumnElement[str]) -> ColumnElement[bool]:
    return ~exists().where(bans.c.player == player)
