"""Players, their devices, and their ways of signing in."""

from sqlalchemy import BigInteger, Boolean, Column, LargeBinary, Table, Text

from .base import DEVICE, OWNER, WITHHELD, metadata

profiles = Table(
    "profiles",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("name", Text, nullable=False),
    Column("picture", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("empty_since_ms", BigInteger, info=WITHHELD),
)
"""What a player has said of themselves. A player who has said nothing has no row.

`empty_since_ms` is when `admin.expiry` first found nothing else in the profile.
"""

devices = Table(
    "devices",
    metadata,
    Column("device", Text, primary_key=True, info=WITHHELD),
    Column("player", Text, nullable=False, index=True, info=WITHHELD),
    Column("label", Text, nullable=False),
    Column("added_ms", BigInteger),
    Column("seen_ms", BigInteger),
)
"""A device is the hash of its cookie. One with no row is a player of its own, under that hash.

So a row is never deleted. Signing out gives it to a new player, and blanks the rest.
"""

device_codes = Table(
    "device_codes",
    metadata,
    Column("code", Text, primary_key=True, info=WITHHELD),
    Column("player", Text, nullable=False, index=True, info=OWNER),
    Column("device", Text, nullable=False, info=DEVICE),
    Column("expires_ms", BigInteger, nullable=False),
    Column("used_by", Text, info=WITHHELD),
)
"""The hash of each code that adds a device, with the device that made it."""

recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("player", Text, primary_key=True, info=OWNER),
    Column("code", Text, nullable=False, unique=True, info=WITHHELD),
    Column("made_ms", BigInteger, nullable=False),
)
"""The hash of each player's recovery code."""

passkeys = Table(
    "passkeys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", Text, nullable=False, index=True, info=OWNER),
    Column("public_key", LargeBinary, nullable=False, info=WITHHELD),
    Column("sign_count", BigInteger, nullable=False),
    Column("label", Text, nullable=False),
    Column("added_ms", BigInteger, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    Column("device", Text, primary_key=True, info=DEVICE),
    Column("challenge", LargeBinary, nullable=False),
    Column("expires_ms", BigInteger, nullable=False, index=True),
)
"""What a device's passkey must sign next."""

successions = Table(
    "successions",
    metadata,
    Column("player", Text, primary_key=True),
    Column("heir", Text, index=True),
    Column("settled", Boolean, nullable=False, index=True),
)
"""Players who were merged into their heir, or deleted. Once `settled`, no table lists them.

The row stays, because a seat that they had left still bears their id when its match ends.
"""
