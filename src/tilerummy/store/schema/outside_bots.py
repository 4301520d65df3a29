"""Outside bots."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from .base import OWNER, WITHHELD, metadata

outside_bots = Table(
    "outside_bots",
    metadata,
    Column("bot", Text, primary_key=True, info=WITHHELD),
    Column("owner", Text, nullable=False, index=True, info=OWNER),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False, unique=True, info=WITHHELD),
    Column("made_ms", BigInteger, nullable=False),
    Column("connection", Text, info=WITHHELD),
    Column("online_until_ms", BigInteger, nullable=False, index=True, info=WITHHELD),
    Column("most_games", Integer, nullable=False, info=WITHHELD),
)
"""`bot` is a player id of its own, and the bot's token is that player's one row in `devices`.

The last three columns describe its latest connection. The process that holds it keeps moving
`online_until_ms` on, so the bots of a process that has died go offline by themselves.
"""
