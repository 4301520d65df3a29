"""Push subscriptions, the outbox, and the key that the server signs with."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from .base import DEVICE, OWNER, WITHHELD, metadata

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("device", Text, primary_key=True, info=DEVICE),
    Column("player", Text, nullable=False, index=True, info=OWNER),
    Column("language", Text, nullable=False),
    Column("service", Text, nullable=False),
    Column("endpoint", Text, unique=True, info=WITHHELD),
    Column("p256dh", Text, info=WITHHELD),
    Column("auth", Text, info=WITHHELD),
    Column("paused_until_ms", BigInteger, nullable=False, info=WITHHELD),
)
"""Each device on which notifications are on.

When a push service says that a subscription is gone, its endpoint and keys are dropped. The row
stays, so that the browser may renew it without asking the player again.
"""

outbox = Table(
    "outbox",
    metadata,
    Column("device", Text, primary_key=True, info=DEVICE),
    Column("table_id", Text, primary_key=True, info=WITHHELD),
    Column("kind", Text, primary_key=True),
    Column("occasion", BigInteger, primary_key=True, autoincrement=False, info=WITHHELD),
    Column("player", Text, nullable=False, index=True, info=OWNER),
    Column("due_ms", BigInteger, nullable=False, index=True),
    Column("expires_ms", BigInteger, nullable=False),
    Column("attempts", Integer, nullable=False),
)
"""What each device has yet to be told. A row holds no text: it is worded when it is sent."""

push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private_pem", Text, nullable=False),
)
"""One row: the VAPID key, by which push services know this server. All processes share it."""
