"""Profiles and their devices. Every earlier cookie is already a player, and needs no row."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, LargeBinary, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "profiles",
        Column("player", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("picture", Text, nullable=False),
        Column("language", Text, nullable=False),
    )
    op.create_table(
        "devices",
        Column("device", Text, primary_key=True),
        Column("player", Text, nullable=False, index=True),
        Column("label", Text, nullable=False),
        Column("added_ms", BigInteger),
        Column("seen_ms", BigInteger),
    )
    op.create_table(
        "device_codes",
        Column("code", Text, primary_key=True),
        Column("player", Text, nullable=False, index=True),
        Column("device", Text, nullable=False),
        Column("expires_ms", BigInteger, nullable=False),
        Column("used_by", Text),
    )
    op.create_table(
        "recovery_codes",
        Column("player", Text, primary_key=True),
        Column("code", Text, nullable=False, unique=True),
        Column("made_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "passkeys",
        Column("id", Text, primary_key=True),
        Column("player", Text, nullable=False, index=True),
        Column("public_key", LargeBinary, nullable=False),
        Column("sign_count", BigInteger, nullable=False),
        Column("label", Text, nullable=False),
        Column("added_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "challenges",
        Column("device", Text, primary_key=True),
        Column("challenge", LargeBinary, nullable=False),
        Column("expires_ms", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "successions",
        Column("player", Text, primary_key=True),
        Column("heir", Text, index=True),
        Column("settled", Boolean, nullable=False, index=True),
    )
